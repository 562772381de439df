"""letod against a provider that misbehaves. Each fault must keep the person out, and say why."""
import base64
import hashlib
import hmac
import json
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from typing import Callable

import jwt
from cryptography.hazmat.primitives import serialization

from harness import ADMIN, PROGRAMS, Reply, eventually, fetch
from mock_provider import Json, MockProvider, challenge_of, new_key
from window_sign_in import SignInTest


def follow_twice(url: str) -> str:
    return fetch(fetch(url).headers["Location"]).headers["Location"]


def encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


class OidcFaultsTest(SignInTest):
    def setUp(self) -> None:
        super().setUp()
        self.provider = MockProvider()
        self.addCleanup(self.provider.close)

    def start(self, interval: int = 300, timeout: int = 15) -> None:
        self.start_letod("--oidc-issuer", self.provider.issuer, "--oidc-client", "leto", "--provider-interval",
                         str(interval), "--provider-timeout", str(timeout))

    def sign_in(self) -> Reply:
        return self.sign_in_as_window(follow_twice)

    def token(self) -> str:
        reply = self.sign_in()
        self.assertEqual(reply.status, 200, reply.text)
        return reply.json["secret"]

    def signed_with_public_key_as_secret(self, claims: Json) -> str:
        secret = self.provider.keys["first"].public_key().public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
        text = encoded(b'{"alg":"HS256","kid":"first"}') + "." + encoded(json.dumps(claims).encode())
        return text + "." + encoded(hmac.digest(secret, text.encode(), hashlib.sha256))

    def test_bad_id_tokens_are_refused(self) -> None:
        self.start()

        def changed(**changes: object) -> Callable[[Json], str]:
            return lambda claims: self.provider.signed({k: v for k, v in (claims | changes).items() if v is not None})

        def tampered(claims: Json) -> str:
            header, _, signature = self.provider.signed(claims).split(".")
            return ".".join((header, encoded(json.dumps(claims | {"sub": "other"}).encode()), signature))

        stranger = new_key()
        faults: list[tuple[str, Callable[[Json], str]]] = [
            ("issuer", changed(iss="https://elsewhere.example")),
            ("audience", changed(aud="another-client")),
            ("audience", changed(aud=["leto", "another-client"])),
            ("audience", changed(azp="another-client")),
            ("nonce", changed(nonce="another")),
            ("nonce", changed(nonce=None)),
            ("expired", changed(exp=int(time.time()) - 120)),
            ("expired", changed(exp=None)),
            ("not valid yet", changed(nbf=int(time.time()) + 3600)),
            ("no person", changed(sub=None)),
            ("signature", tampered),
            ("signature", lambda claims: jwt.encode(claims, stranger, "RS256", {"kid": "first"})),
            ("signature", lambda claims: jwt.encode(claims, stranger, "RS256")),
            ("algorithm", lambda claims: jwt.encode(claims, None, "none")),
            ("algorithm", self.signed_with_public_key_as_secret),
            ("malformed", lambda claims: "nonsense"),
        ]
        for number, (cause, self.provider.sign) in enumerate(faults):
            with self.subTest(number=number, cause=cause):
                reply = self.sign_in()
                self.assertEqual(reply.status, 401, reply.text)
                self.assertIn(cause, reply.message)
        self.assertEqual([user["name"] for user in self.api("GET", "/users", token=ADMIN).json], ["admin"])
        self.provider.sign = changed(aud=["leto", "another-client"], azp="leto")
        self.assertEqual(self.roles_of(self.token()), [])

    def test_keys_are_rotated(self) -> None:
        self.start()
        self.token()
        old = self.provider.keys.pop("first")
        self.provider.keys["second"] = new_key()
        self.token()
        self.provider.sign = lambda claims: jwt.encode(claims, old, "RS256", {"kid": "first"})
        self.assertIn("signature", self.sign_in().message)

    def test_metadata_must_be_the_issuers_and_secure(self) -> None:
        for metadata, cause in (({"issuer": "https://elsewhere.example"}, "calls its issuer"),
                                ({"authorization_endpoint": "http://elsewhere.example/"}, "not an https URL")):
            self.provider.metadata = metadata
            self.start()
            self.assertIn(cause, self.sign_in().message)
            self.stop_letod()
        refused = subprocess.run([PROGRAMS / "letod", "--store", self.folder / "store.leto", "--listen", "127.0.0.1:0",
                                  "--oidc-issuer", "http://elsewhere.example", "--oidc-client", "leto"],
                                 capture_output=True, text=True, env=self.environment, timeout=60)
        self.assertEqual(refused.returncode, 2)
        self.assertIn("not an https URL", refused.stderr)

    def test_a_code_is_of_no_use_without_its_verifier(self) -> None:
        self.start()
        begun = self.api("POST", "/sign-in/browser", {"challenge": challenge_of("mine"), "port": 40000})
        code = follow_twice(begun.json["url"]).split("code=")[1]
        self.assertEqual(self.api("POST", "/sign-in/browser/session", {"code": code, "verifier": "guess"}).status, 401)
        for port in (0, 80, 70000):
            self.assertEqual(self.api("POST", "/sign-in/browser", {"challenge": "a" * 43, "port": port}).status, 400)

    def test_a_page_takes_only_the_sign_in_that_its_browser_began(self) -> None:
        self.start()
        mine, theirs = fetch(f"{self.url}/sso/start?proposal=1"), fetch(f"{self.url}/sso/start?proposal=1")
        callback = fetch(theirs.headers["Location"]).headers["Location"]
        for headers in ({}, {"Cookie": mine.headers["Set-Cookie"].split(";")[0]}):
            refused = fetch(callback, headers=headers)
            self.assertEqual(refused.status, 403)
            self.assertNotIn("leto_session", str(refused.headers))
        taken = fetch(callback, headers={"Cookie": theirs.headers["Set-Cookie"].split(";")[0]})
        self.assertEqual(taken.headers["Location"], "../proposals/1")

    def test_names(self) -> None:
        self.start()
        self.letoctl("set", "shop/dev", "--create", "a=1")
        self.token()
        self.letoctl("grant", "mei", "release", "shop")
        people = {
            "id-2": ({"preferred_username": "MEI"}, "MEI-2"),
            "id-3": ({"preferred_username": "admin"}, "admin-2"),
            "id-4": ({"preferred_username": "\u6885", "email": "o'neil@example.com"}, "o'neil@example.com"),
            "id-5": ({"email": "boss@example.com", "email_verified": False, "name": "Ravi <b>"}, "Ravi-b"),
            "id-6": ({"preferred_username": "@dev"}, "dev"),
            "id-7": ({}, "user"),
        }
        for self.provider.subject, (claims, name) in people.items():
            self.provider.people[self.provider.subject] = claims
            reply = self.sign_in()
            self.assertEqual(reply.json["info"]["user"], name)
            self.assertEqual(self.roles_of(reply.json["secret"]), [])
        self.provider.subject = "id-1"
        self.provider.people["id-1"] = {"preferred_username": "renamed"}
        self.assertEqual(self.roles_of(self.token()), ["release shop"])
        self.letoctl("user", "disable", "mei")
        self.assertIn("disabled", self.sign_in().message)

    def test_a_provider_that_hangs(self) -> None:
        self.start(interval=1, timeout=1)
        session = self.token()
        self.letoctl("user", "password", "admin", stdin="a local password\n")
        self.provider.answering.clear()
        with ThreadPoolExecutor(8) as pool:
            waiting = [pool.submit(self.api, "POST", "/sign-in/device", {}) for _ in range(8)]
            self.assertEqual(self.roles_of(self.letoctl("login", "admin", stdin="a local password\n")), ["admin *"])
            for reply in waiting:
                self.assertIn("did not answer within 1 s", reply.result().message)
        self.assertIn("did not answer", self.letoctl("login", "--sso", status=5))
        eventually(lambda: self.roles_of(session) is None)
        self.assertIn("has not confirmed", self.api("GET", "/catalog", token=session).message)
        self.assertNotIn("leto_identity_provider_faults_total 0", fetch(f"{self.url}/metrics").text)
        self.provider.answering.set()
        eventually(lambda: self.roles_of(session) == [])

    def test_a_provider_that_hangs_holds_up_no_shutdown(self) -> None:
        self.start()
        self.provider.answering.clear()
        with ThreadPoolExecutor(1) as pool:
            waiting = pool.submit(self.api, "POST", "/sign-in/device", {})
            time.sleep(0.5)
            self.stop_letod()
            self.assertEqual(waiting.result().status, 503)

    def test_a_new_refresh_token_is_kept_when_its_reply_is_refused(self) -> None:
        self.start(interval=1)
        session = self.token()
        self.provider.sign = lambda claims: "nonsense"
        eventually(lambda: self.roles_of(session) is None)
        self.provider.sign = self.provider.signed
        eventually(lambda: self.roles_of(session) == [])
        self.assertNotIn(b"refresh-", b"".join(path.read_bytes() for path in self.folder.glob("store.leto*")))

    def test_two_nodes_never_use_one_refresh_token_twice(self) -> None:
        self.start(interval=1)
        self.start(interval=1)
        session = self.token()
        eventually(lambda: self.provider.refreshes >= 5)
        self.assertEqual(self.audit("removed-by-provider"), [])
        eventually(lambda: self.roles_of(session) == [])

    def test_without_a_refresh_token_access_lapses(self) -> None:
        self.provider.gives_refresh_tokens = False
        self.start(interval=1)
        session = self.token()
        eventually(lambda: self.roles_of(session) is None)
        self.assertIn("offline_access", self.log.read_text())

    def test_device_flow(self) -> None:
        self.start()
        self.provider.device_errors = ["authorization_pending"]
        self.assertEqual(self.roles_of(self.letoctl("login", "--sso")), [])
        for error in ("access_denied", "expired_token"):
            self.provider.device_errors = [error]
            self.assertIn(error, self.letoctl("login", "--sso", status=4))
        self.provider.device_errors = ["slow_down"]
        self.assertEqual(self.api("POST", "/sign-in/device/session", {"deviceCode": "device"}).json,
                         {"token": None, "slowDown": True})


if __name__ == "__main__":
    unittest.main()
