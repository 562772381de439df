"""A proposal's page, in Chromium. LETO_TEST_SHOTS names a folder for screenshots."""
import json
import os
import threading
import unittest
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Optional
from urllib.parse import quote, urlencode

from browser import Browser
from harness import ADMIN, ServerTest, eventually, fetch

HOSTILE = """</textarea></title><script>document.title='ran'</script><img src=x onerror="alert(1)">%1 &amp;"""


class OtherSite(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


class PageTest(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        self.start_letod()
        self.letoctl("set", "shop/prod", "--create", "db.pool=4", "db.url=jdbc:postgresql://db-1/shop", "old=1")
        self.letoctl("set", "shop/prod", "--secret", "db.password=first-hunter2")
        self.letoctl("approval", "require", "shop/prod")
        self.tokens = {}
        for user, role, scope in (("mei", "modify", "shop"), ("ravi", "release", "shop"), ("viewer", "view", "shop"),
                                  ("outsider", "admin", "other")):
            self.letoctl("user", "add", user)
            self.letoctl("grant", user, role, scope)
            self.tokens[user] = self.letoctl("token", "create", user)

    def propose(self, *words: str) -> str:
        return json.loads(self.letoctl("set", "shop/prod", *words, "--propose", "--json",
                                       token=self.tokens["mei"]))["link"]

    def proposal(self) -> dict[str, Any]:
        return self.api("GET", "/proposals/1", token=ADMIN).json["proposal"]

    def open_as(self, user: str, link: str, phone_width: Optional[int] = None) -> Browser:
        browser = Browser(self, self.folder, phone_width)
        browser.driver.get(link)
        browser.all("summary")[0].click()
        browser.type(token=self.tokens[user])
        browser.all("button[value=use-token]")[0].click()
        eventually(lambda: browser.all("header"))
        return browser

    def shoot(self, browser: Browser, name: str) -> None:
        if folder := os.environ.get("LETO_TEST_SHOTS"):
            browser.driver.save_screenshot(f"{folder}/{name}.png")

    def test_signing_in_and_approving(self) -> None:
        link = self.propose("db.pool=8", "db.password=second-hunter2", "--delete", "old", "-m", "A larger pool",
                            "--description", "The sale starts on Friday.\nWe ran out last year.")
        self.letoctl("user", "password", "ravi", stdin="from the admin\n")
        browser = Browser(self, self.folder)
        browser.driver.get(link)
        self.assertNotIn("pool", browser.driver.page_source)
        browser.type(user="ravi", password="a wrong one")
        browser.press("Sign in")
        self.assertIn("password is wrong", browser.text)
        browser.type(password="from the admin")
        browser.press("Sign in")
        self.shoot(browser, "sign-in")
        browser.type(password="from the admin", new="one of my own", again="one of my own")
        browser.press("Sign in")

        self.shoot(browser, "proposal")
        for text in ("A larger pool", "starts on Friday.\nWe ran", "needs 1 approval", "db.pool", "db.password"):
            self.assertIn(text, browser.text)
        self.assertNotRegex(browser.driver.page_source, "hunter2|leto1[cs]")
        self.assertEqual(browser.buttons, ["Open in Leto", "Sign out", "Approve", "Reject", "Comment"])
        self.assertEqual(browser.all("a")[0].get_attribute("href"), "leto://open?proposal=" + quote(link, safe=""))
        self.assertEqual(browser.driver.execute_script("return document.cookie"), "")
        browser.type(text="Looks\nright")
        browser.press("Approve")
        self.assertEqual((self.proposal()["approvers"], self.proposal()["events"][0]["text"]),
                         (["ravi"], "Looks\nright"))
        self.assertNotIn("Approve", browser.buttons)
        self.assertEqual([entry for entry in browser.driver.get_log("browser") if entry["source"] == "security"], [])

        session = browser.driver.get_cookie("leto_session")["value"]
        browser.press("Sign out")
        self.assertIn("Sign in to Leto", browser.text)
        self.assertIsNone(self.roles_of(session))

    def test_an_approval_is_for_what_was_shown(self) -> None:
        browser = self.open_as("ravi", self.propose("db.pool=8"))
        self.letoctl("set", "shop/prod", "db.pool=8000", "--revise", "1", token=self.tokens["mei"])
        browser.type(text="Fine")
        browser.press("Approve")
        self.assertEqual(self.proposal()["approvers"], [])
        for text in ("has changed since you read it", "8000"):
            self.assertIn(text, browser.text)
        self.assertEqual(browser.all("textarea")[0].get_attribute("value"), "Fine")
        browser.press("Reject")
        self.assertEqual(self.proposal()["state"], "rejected")

    def test_users_text_stays_text_and_fits_a_phone(self) -> None:
        link = self.propose("k" * 200 + "=" + HOSTILE, "<b>=" + "v" * 500, "db.url=jdbc:postgresql://db-2/shop",
                            "-m", HOSTILE, "--description", HOSTILE)
        self.letoctl("proposal", "comment", "1", "-m", HOSTILE)
        self.letoctl("freeze", "shop", "--until", "+1h", "-m", HOSTILE)
        browser = self.open_as("ravi", link, phone_width=360)
        self.shoot(browser, "phone")
        self.assertEqual(browser.all("script, img, b"), [])
        self.assertEqual(browser.driver.title, "Proposal 1: " + HOSTILE)
        self.assertGreaterEqual(browser.text.count(HOSTILE), 4)
        self.assertEqual(browser.driver.execute_script("return document.documentElement.scrollWidth"), 360)
        self.assertGreaterEqual(min(button.size["height"] for button in browser.all("button")), 36)
        browser.press("Approve")
        self.shoot(browser, "phone-approved")
        self.assertEqual(self.proposal()["approvers"], ["ravi"])

    def test_another_site_can_neither_post_nor_frame(self) -> None:
        link = self.propose("db.pool=8")
        browser = self.open_as("ravi", link)
        key = browser.all("input[name=key]")[0].get_attribute("value")
        fields = {"action": "approve", "fingerprint": self.proposal()["fingerprint"], "key": key}
        inputs = "".join(f'<input name="{name}" value="{value}">' for name, value in fields.items())
        (self.folder / "trap.html").write_text(
            f'<iframe src="{link}"></iframe><form method="post" action="{link}">{inputs}<button>Go</button></form>')
        site = ThreadingHTTPServer(("127.0.0.1", 0), partial(OtherSite, directory=str(self.folder)))
        threading.Thread(target=site.serve_forever, daemon=True).start()
        self.addCleanup(site.server_close)
        self.addCleanup(site.shutdown)
        # Another port is the same site to a cookie, and another name is not.
        for host in ("127.0.0.1", "localhost"):
            browser.driver.get(f"http://{host}:{site.server_port}/trap.html")
            browser.driver.switch_to.frame(0)
            self.assertNotIn("db.pool", browser.driver.page_source)
            browser.driver.switch_to.default_content()
            browser.press("Go")
            self.assertIn("Nothing was done", browser.text)

        cookie = {"Cookie": "leto_session=" + self.tokens["ravi"]}
        for wrong in ({"key": ""}, {"key": "0" * len(key)}):
            self.assertEqual(fetch(link, "POST", urlencode(fields | wrong), cookie).status, 403)
        self.assertEqual(fetch(link, "POST", urlencode({"action": "use-token", "token": ADMIN})).status, 403)
        self.assertEqual(fetch(f"{self.url}/api/v1/catalog", headers=cookie).status, 401)
        self.assertEqual(self.proposal()["events"], [])
        self.assertEqual(fetch(link, "POST", urlencode(fields), cookie).status, 303)
        self.assertEqual(self.proposal()["approvers"], ["ravi"])

    def test_each_sees_what_their_roles_allow(self) -> None:
        link = self.propose("db.pool=8")
        pages = {user: fetch(link, headers={"Cookie": f"leto_session={token}"}) for user, token in self.tokens.items()}
        offered = {user: [action for action in ("approve", "reject", "comment") if f'value="{action}"' in page.text]
                   for user, page in pages.items()}
        self.assertEqual(offered, {"mei": ["comment"], "ravi": ["approve", "reject", "comment"], "viewer": [],
                                   "outsider": []})
        self.assertEqual(pages["outsider"].status, 404)
        self.assertNotIn("shop", pages["outsider"].text)
        self.assertRegex(pages["ravi"].headers["Content-Security-Policy"], "^default-src 'none'; style-src 'sha256-")
        self.assertEqual(pages["ravi"].headers["Cache-Control"], "no-store")

    def test_links_and_cookies_behind_a_proxy(self) -> None:
        self.stop_letod()
        self.start_letod("--public-url", "https://tools.example.com/leto/")
        self.assertEqual(self.propose("db.pool=8"), "https://tools.example.com/leto/proposals/1")
        self.assertRegex(fetch(f"{self.url}/proposals/1").headers["Set-Cookie"],
                         "; Path=/leto/proposals; .*HttpOnly; SameSite=Lax; Secure$")


if __name__ == "__main__":
    unittest.main()
