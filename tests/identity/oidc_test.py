"""letod against a real provider, npm's oidc-provider, through a real browser."""
import json
import os
import re
import sys
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from browser import Browser
from harness import ADMIN, PROGRAMS, eventually, free_port
from window_sign_in import SignInTest

CACHE = Path(os.environ.get("LETO_INTEROP_CACHE")
             or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "leto-interop") / "oidc-provider"


class Window(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"Back in the window")

    def log_message(self, *arguments: Any) -> None:
        pass


class OidcTest(SignInTest):
    def setUp(self) -> None:
        super().setUp()
        self.set_people({"1001": {"preferred_username": "mei", "groups": ["Site Reliability"]}})
        secret = self.folder / "client.secret"
        secret.write_text("a secret: with + and %\n")
        port = free_port()
        self.start_letod("--oidc-issuer", f"http://127.0.0.1:{port}", "--oidc-client", "leto", "--oidc-secret-file",
                         secret, "--oidc-parameter", "prompt=consent", "--provider-interval", "3")
        _, log = self.spawn(CACHE / "run", str(port), f"{self.url}/sso/callback", self.folder / "people.json")
        eventually(lambda: re.search("^ready", log.read_text(), re.MULTILINE))
        self.letoctl("set", "shop/prod", "--create", "db.pool=4")
        self.letoctl("group", "add", "sre", "--provider-group", "Site Reliability")
        self.letoctl("grant", "@sre", "release", "shop")
        self.browser = Browser(self, self.folder)

    def set_people(self, people: dict[str, Any]) -> None:
        (self.folder / "people.new").write_text(json.dumps(people))
        (self.folder / "people.new").replace(self.folder / "people.json")

    def pass_provider(self) -> None:
        self.browser.type(login="1001", password="any")
        self.browser.press("Sign-in")
        self.browser.press("Continue")

    def test_the_windows_flow_and_removal(self) -> None:
        window = ThreadingHTTPServer(("127.0.0.1", 0), Window)
        threading.Thread(target=window.serve_forever, daemon=True).start()
        self.addCleanup(window.server_close)
        self.addCleanup(window.shutdown)
        self.window_port = window.server_port

        def visit(url: str) -> str:
            self.browser.driver.get(url)
            self.pass_provider()
            return self.browser.driver.current_url

        session = self.sign_in_as_window(visit).json["secret"]
        token = self.letoctl("token", "create", "mei", token=session)
        self.assertEqual(self.roles_of(token), ["release shop"])
        self.set_people({"1001": {"preferred_username": "mei", "groups": []}})
        eventually(lambda: self.roles_of(token) == [])
        self.set_people({})
        eventually(lambda: self.audit("removed-by-provider"))
        self.assertEqual((self.roles_of(session), self.roles_of(token)), (None, None))
        self.assertEqual(self.api("GET", "/users/mei/tokens", token=ADMIN).json, [])

    def test_the_device_flow(self) -> None:
        login, log = self.spawn(PROGRAMS / "letoctl", "-c", self.url, "login", "--sso")
        url, code = eventually(lambda: re.search(r"Open (\S+)\nand confirm the code (\S+)\n", log.read_text())).groups()
        self.browser.driver.get(url)
        eventually(lambda: "Continue" in self.browser.driver.page_source and code in self.browser.text)
        self.browser.press("Continue")
        self.pass_provider()
        self.assertEqual(login.wait(60), 0, log.read_text())
        self.assertIn("Signed in as mei", log.read_text())
        self.assertEqual(self.roles_of(re.findall(r"leto_\w+", log.read_text())[0]), ["release shop"])

    def test_an_approver_follows_a_link(self) -> None:
        self.letoctl("approval", "require", "shop/prod", "--group", "sre")
        proposed = json.loads(self.letoctl("set", "shop/prod", "db.pool=8", "--propose", "--json"))
        self.browser.driver.get(proposed["link"])
        self.browser.press("Sign in with SSO")
        self.pass_provider()
        self.browser.press("Approve")
        self.assertIn("You have approved it", self.browser.text)
        self.letoctl("proposal", "release", "1")
        self.assertEqual(self.letoctl("get", "shop/prod", "db.pool"), "8")


if __name__ == "__main__":
    if (CACHE / "missing").exists() and not os.environ.get("LETO_TEST_ALL_CLIENTS"):
        print("SKIP:", (CACHE / "missing").read_text())
        sys.exit()
    unittest.main()
