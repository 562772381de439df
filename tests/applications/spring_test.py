"""Who gets what under /spring."""
import base64
import json
import unittest
from typing import Any

from harness import ADMIN, Reply, fetch
from served import ServedTest

BASE = """who: base
spring.profiles.group.sneaky: prod
---
spring.config.activate.on-profile: prod
word: of-prod
---
spring.config.activate.on-profile: "!dev"
other: not-for-dev
---
spring.config.activate.on-profile: eu
zone: eu
"""


class SpringTest(ServedTest):
    def setUp(self) -> None:
        super().setUp()
        self.put("shop/default/application.yml", BASE)
        self.put("shop/prod", "who=prod\n")

    def get(self, path: str, key: str | None = None, **headers: str) -> Reply:
        pair = base64.b64encode(f"any:{self.key if key is None else key}".encode()).decode()
        return fetch(f"{self.url}/spring/{path}", headers={"Authorization": f"Basic {pair}"} | headers)

    def properties(self, path: str, key: str | None = None, **headers: str) -> dict[str, Any]:
        reply = self.get(path, key, **headers)
        self.assertEqual(reply.status, 200, reply.text)
        return {name: value for source in reversed(reply.json["propertySources"]) for name,
                value in source["source"].items()}

    def test_it_is_closed_without_a_key_of_that_app(self) -> None:
        self.put("mail/dev", "a=1\n")
        for reply in fetch(f"{self.url}/spring/shop/dev"), self.get("shop/dev", "wrong"), self.get("mail/dev"), \
                self.get("absent/dev"), self.get("application/default"):
            self.assertEqual((reply.status, reply.headers["WWW-Authenticate"]), (401, 'Basic realm="Leto"'))
        self.letoctl("access-key", "disable", self.letoctl("access-key", "list").split()[0])
        self.assertEqual(self.get("shop/dev").status, 401)

    def test_a_key_never_gets_another_environments_sections(self) -> None:
        for profiles in "prod", "dev,prod", "PROD", "pro", "%20prod", "staging", "sneaky", "dev,sneaky":
            self.assertEqual(self.get(f"shop/{profiles}").status, 403, profiles)
        for profiles in "dev", "default", "eu", "dev,eu", "!x", "x|prod", "dev/prod":
            self.assertNotRegex(self.get(f"shop/{profiles}").text, "of-prod|not-for-dev")
        self.assertEqual(self.properties("shop/dev,eu")["zone"], "eu")
        self.assertEqual(self.properties("shop/prod", self.key_for("shop/prod"))["word"], "of-prod")
        self.assertEqual(self.get("shop/prod", self.key_for("shop/default")).status, 403)
        for path in "shop/default/main/application.yml", "shop-default.yml":
            self.assertEqual(self.get(path).status, 404)
        self.as_application("sync", "shop/default/application.yml", "raw.yml", status=4)

    def test_the_app_application_is_read_only_while_it_is_shared(self) -> None:
        self.put("application/default/application.yml", "common: 1\nwho: all\n")
        self.put("application/prod/application.yml", "common: of-prod\n")
        self.assertNotIn("common", self.properties("shop/dev"))
        self.letoctl("public", "add", "application", "application.yml")
        got = self.properties("shop/dev")
        self.assertEqual((got["common"], got["who"]), (1, "base"))
        self.letoctl("public", "remove", "application", "application.yml", "--accept", "lost-keys")
        self.assertNotIn("common", self.properties("shop/dev"))

    def test_it_follows_releases_with_secrets_gray_and_clusters(self) -> None:
        self.assertEqual(self.properties("shop/dev")["db.max-size"], "8")
        self.letoctl("set", "shop/default/application.yml", "db.password=010: #x", "--secret")
        self.letoctl("set", "shop/dev", "db.max-size=9", "--gray-label", "canary")
        self.put("shop/dev/east/application", "db.max-size=7\n", "--accept", "lost-keys")
        self.assertEqual(self.properties("shop/dev")["db.password"], "010: #x")
        self.assertEqual([self.properties(path, **headers)["db.max-size"] for path, headers in
                          (("shop/dev", {}), ("shop/dev/canary", {}), ("shop/dev", {"Leto-Cluster": "east"}))],
                         ["8", "9", "7"])
        self.assertEqual(sorted(one["label"] for one in self.instances()), ["", "canary"])

    def test_a_share_of_labels_holds_whatever_the_address(self) -> None:
        def chosen() -> set[int]:
            return {pod for pod in range(200) if self.properties(f"shop/dev/pod-{pod}")["db.max-size"] == "9"}

        self.letoctl("set", "shop/dev", "db.max-size=9", "--gray-label-percent", "20")
        few = chosen()
        self.assertTrue(20 < len(few) < 60)
        self.assertEqual(self.properties("shop/dev")["db.max-size"], "8")
        for ip in "10.0.0.1", "10.9.9.9":
            self.assertEqual(self.as_application("run", "shop/dev", "--label", f"pod-{min(few)}", "--ip", ip, "--",
                                                 "printenv", "DB_MAX_SIZE"), "9")
        self.letoctl("gray", "widen", "shop/dev", "--gray-label-percent", "50")
        self.assertLess(few, chosen())
        self.assertIn("50", json.dumps(json.loads(self.letoctl("gray", "show", "shop/dev", "--json"))))

    def test_what_guards_an_environment_guards_the_files_below_it(self) -> None:
        edit = "set", "shop/default/application.yml", "word=changed", "--section", "prod"
        self.letoctl("freeze", "shop/prod", "--until", "+1h")
        self.assertIn("frozen", self.letoctl(*edit, status=4))
        self.letoctl("unfreeze", "shop/prod")
        self.letoctl("approval", "require", "*/prod")
        self.assertIn("approval", self.letoctl(*edit, status=4))
        self.letoctl(*edit, "--propose")
        self.assertTrue(self.api("GET", "/catalog", token=ADMIN).json["proposals"][0]["missingApprovals"])
        self.put("shop/default/other", "a=1\n")

    def test_an_open_network_reads_only_where_no_key_is_enforced(self) -> None:
        self.stop_letod()
        self.start_letod("--allow-unsigned", "127.0.0.0/8")
        self.assertEqual([fetch(f"{self.url}/spring/shop/{profiles}").status
                          for profiles in ("prod", "dev", "prod,dev")],
                         [200, 401, 403])


if __name__ == "__main__":
    unittest.main()
