"""A real Spring Boot client gets the same properties from letod as from Spring Cloud Config's own server."""
import json
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import ServerTest, eventually, free_port

CORPUS = Path(__file__).parents[3] / "shared/corpus/documents"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "leto-interop"
SPRING = Path(os.environ.get("LETO_INTEROP_CACHE", CACHE)) / "java-spring-cloud/run"

AWKWARD = {
    "application.yml": "who: shared\nshared: 1\nlist: [a, b, c]\n---\n"
                       "spring.config.activate.on-profile: eu\nwho: shared-eu\nzone: shared-eu\n",
    "application-dev.yml": "who: shared-dev\nlevel: shared-dev\n",
    "shop.yml": """
who: shop
level: shop
zone: shop
list: [x]
spring.profiles.group.big: [eu, fast]
values:
  words: [yes, No, on, OFF, y, n, ~, null, "", 'true', 2027-01-02, 1.2.3, 早安]
  numbers: [0, -0, 010, 0x1F, 0b11, 1_000, 1:30, +5, 1.0, 1.50, 1e3, 1.0e+3, .5, 12345678901234567890, .inf, 08]
  empty: {list: [], map: {}, none: }
  "[a.b]": bracketed
  404: numbered
  text: |
    two
    lines
  folded: >-
    one
    line
  placeholder: ${who}:${absent:fallback}
base: &base {a: 1, b: 2}
derived: {<<: *base, b: 3}
again: *base
---
spring.config.activate.on-profile: fast & !eu
speed: fast-elsewhere
---
spring.config.activate.on-profile: [fast, quick]
quick: true
---
spring.config.activate.on-profile: "!eu"
zone: not-eu
---
spring.config.activate.on-profile: prod
level: prod-section
""",
    "shop-default.yml": "who: shop-default\n",
    "shop-dev.yml": "who: shop-dev\n---\nspring.config.activate.on-profile: eu\nwho: shop-dev-eu\n",
    "shop-prod.yml": "who: shop-prod\n",
    "mail.properties": "who=mail\nport=025\nempty=\n",
    "mail-dev.properties": "port=2525\n",
}


class SpringClientTest(ServerTest):
    def setUp(self) -> None:
        if not SPRING.exists() and not os.environ.get("LETO_TEST_ALL_CLIENTS"):
            print("SKIP: Spring Cloud Config's client is not tested: it needs Java and Maven")
            self.skipTest("no Spring")
        super().setUp()
        self.start_letod()
        self.repository = self.folder / "repository"

    def compare(self, apps: list[str], profile_lists: list[str]) -> None:
        self.letoctl("import", self.repository, "--layout", "spring", "--yes")
        self.letoctl("public", "add", "application", "application.yml", "--accept", "exposed-secrets")
        port = free_port()
        _, log = self.spawn(SPRING, f"--server.port={port}", "--server.address=127.0.0.1",
                            "--spring.profiles.active=native",
                            f"--spring.cloud.config.server.native.search-locations=file:{self.repository}/")
        eventually(lambda: "Started Main" in log.read_text())
        cases, lines, keys = [], [], {}
        for app in apps:
            for profiles in profile_lists:
                env = next((name for name in profiles.split(",") if name in ("dev", "prod")), "default")
                if (app, env) not in keys:
                    keys[app, env] = self.letoctl("access-key", "create", f"{app}/{env}")
                common = f"--spring.application.name={app} --spring.cloud.config.profile={profiles} " \
                         "--spring.cloud.config.enabled=true --spring.config.import=configserver: " \
                         "--spring.cloud.config.uri="
                cases.append((app, profiles))
                lines += [f"{common}http://127.0.0.1:{port}", f"{common}{self.url}/spring "
                          f"--spring.cloud.config.username=any --spring.cloud.config.password={keys[app, env]}"]
        printed = subprocess.check_output([SPRING], input="\n".join(lines), text=True, cwd=self.folder)
        results = [json.loads(line.removeprefix("RESULT ")) for line in printed.splitlines()
                   if line.startswith("RESULT ")]
        self.maxDiff = None
        for case, from_spring, from_leto in zip(cases, results[::2], results[1::2], strict=True):
            with self.subTest(case):
                self.assertNotIn("failure", from_spring)
                self.assertTrue(from_spring)
                self.assertEqual(from_leto, from_spring)

    def compare_corpus(self, name: str, profile_lists: list[str]) -> None:
        if not CORPUS.exists():
            print("SKIP: the public corpus is absent")
            self.skipTest("no corpus")
        shutil.copytree(CORPUS / name, self.repository)
        self.compare(sorted(path.stem for path in self.repository.iterdir()), profile_lists)

    def test_petclinic(self) -> None:
        self.compare_corpus("petclinic", ["default", "docker", "mysql", "chaos-monkey", "docker,mysql", "mysql,docker"])

    def test_piggymetrics(self) -> None:
        self.compare_corpus("piggymetrics", ["default", "docker"])

    def test_precedence_and_awkward_values(self) -> None:
        self.repository.mkdir()
        for name, text in AWKWARD.items():
            (self.repository / name).write_text(text)
        self.compare(["shop", "mail"],
                     ["default", "dev", "prod", "eu", "dev,eu", "eu,dev", "fast", "dev,big", "quick,prod"])


if __name__ == "__main__":
    unittest.main()
