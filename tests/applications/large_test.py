"""Large replies, and a server with several threads for the network."""
import gzip
import json
import re
import unittest
import urllib.request
from concurrent.futures import ThreadPoolExecutor

from harness import fetch
from served import ServedTest


class LargeTest(ServedTest):
    def setUp(self) -> None:
        super().setUp()
        self.stop_letod()
        self.start_letod("--allow-unsigned", "127.0.0.1", "--threads", "4")
        self.items = {f"key.{number}": f"value {number}" for number in range(20000)}
        self.put("infra/dev/big", "".join(f"{key}={value}\n" for key, value in self.items.items()))
        self.letoctl("public", "add", "infra", "big")

    def read(self, app: str, encoding: str) -> dict[str, str]:
        request = urllib.request.Request(f"{self.url}/envs/dev/configs/{app}/default/big",
                                         headers={"Accept-Encoding": encoding})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            self.assertEqual(reply.headers["Content-Encoding"] or "identity", encoding)
            body = json.loads(gzip.decompress(reply.read()) if encoding == "gzip" else reply.read())
        self.assertEqual(body["appId"], app)
        return body["configurations"]

    def test_one_rendering_serves_every_app_plain_or_compressed(self) -> None:
        with ThreadPoolExecutor(8) as pool:
            for got in pool.map(self.read, [f"app{number}" for number in range(24)], ["gzip", "identity"] * 12):
                self.assertEqual(got, self.items)
        self.assertEqual(re.findall(r"\nleto_replies_rendered_total (\d+)", fetch(f"{self.url}/metrics").text), ["1"])

    def test_an_override_and_a_release_change_only_their_own_keys(self) -> None:
        self.put("bank/dev/big", "key.7000=own\n", "--accept", "inherited-keys")
        self.assertEqual(self.read("bank", "gzip"), self.items | {"key.7000": "own"})
        self.letoctl("set", "infra/dev/big", "key.1=new")
        self.assertEqual(self.read("mail", "gzip"), self.items | {"key.1": "new"})
        self.as_application("sync", "bank/dev/big", "big.json", LETO_ACCESS_KEY="")
        self.assertEqual(json.loads((self.folder / "big.json").read_text()),
                         self.items | {"key.1": "new", "key.7000": "own"})


if __name__ == "__main__":
    unittest.main()
