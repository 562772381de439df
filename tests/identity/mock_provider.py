"""An OpenID Connect provider that signs everyone in at once, and can be told to misbehave.

As a program, it prints its issuer and serves until it is stopped.
"""
import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Callable
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

Json = dict[str, Any]


def new_key() -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(65537, 2048)


def challenge_of(verifier: str) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).decode().rstrip("=")


class MockProvider(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.issuer = f"http://127.0.0.1:{self.server_port}"
        self.keys = {"first": new_key()}
        # Who signs in next, and the claims of everyone who exists.
        self.subject = "id-1"
        self.people: dict[str, Json] = {"id-1": {"preferred_username": "mei", "groups": ["dev"]}}
        self.metadata: Json = {}
        self.sign: Callable[[Json], str] = self.signed
        self.gives_refresh_tokens = True
        self.device_errors: list[str] = []
        self.answering = threading.Event()
        self.answering.set()
        self.refreshes = 0
        self._codes: dict[str, Json] = {}
        self._refresh_tokens: dict[str, str] = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def close(self) -> None:
        self.answering.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A client that has given up is no fault."""

    def signed(self, claims: Json) -> str:
        name, key = list(self.keys.items())[-1]
        return jwt.encode(claims, key, "RS256", {"kid": name})

    def answer(self, path: str, fields: Json) -> tuple[int, Json]:
        if path == "/.well-known/openid-configuration":
            names = ("authorization_endpoint", "token_endpoint", "device_authorization_endpoint", "jwks_uri")
            return 200, {"issuer": self.issuer} | {name: f"{self.issuer}/{name}" for name in names} | self.metadata
        if path == "/jwks_uri":
            return 200, {"keys": [json.loads(jwt.algorithms.RSAAlgorithm.to_jwk(key.public_key())) | {"kid": name}
                                  for name, key in self.keys.items()]}
        if path == "/authorization_endpoint":
            code = secrets.token_hex()
            self._codes[code] = fields
            return 303, {"location": fields["redirect_uri"] + "?" + urlencode({"code": code, "state": fields["state"]})}
        if path == "/device_authorization_endpoint":
            return 200, {"device_code": "device", "user_code": "ABCD-EFGH", "verification_uri": self.issuer,
                         "interval": 1, "expires_in": 60}
        return self._grant(fields) if path == "/token_endpoint" else (404, {})

    def _grant(self, fields: Json) -> tuple[int, Json]:
        subject, extra = self.subject, {}
        if fields["grant_type"] == "authorization_code":
            asked = self._codes.pop(fields["code"], None)
            if not asked or asked["code_challenge"] != challenge_of(fields["code_verifier"]):
                return 400, {"error": "invalid_grant"}
            extra = {"nonce": asked["nonce"]}
        elif fields["grant_type"] == "refresh_token":
            self.refreshes += 1
            subject = self._refresh_tokens.pop(fields["refresh_token"], "")
        elif self.device_errors:
            return 400, {"error": self.device_errors.pop(0)}
        if subject not in self.people:
            return 400, {"error": "invalid_grant"}
        now = int(time.time())
        claims = {"iss": self.issuer, "aud": "leto", "sub": subject, "iat": now, "exp": now + 300}
        reply = {"access_token": "unused", "id_token": self.sign(claims | self.people[subject] | extra)}
        if self.gives_refresh_tokens:
            reply["refresh_token"] = "refresh-" + secrets.token_hex()
            self._refresh_tokens[reply["refresh_token"]] = subject
        return 200, reply


class Handler(BaseHTTPRequestHandler):
    server: MockProvider

    def do_GET(self) -> None:
        self._answer(urlsplit(self.path).query)

    def do_POST(self) -> None:
        self._answer(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def _answer(self, form: str) -> None:
        if not self.server.answering.is_set():
            self.server.answering.wait()
            return
        status, reply = self.server.answer(urlsplit(self.path).path, dict(parse_qsl(form)))
        body = json.dumps(reply).encode()
        self.send_response(status)
        if status == 303:
            self.send_header("Location", reply["location"])
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments: Any) -> None:
        pass


if __name__ == "__main__":
    print(MockProvider().issuer, flush=True)
    threading.Event().wait()
