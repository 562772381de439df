"""Signs in through the provider as the window does."""
import secrets
from typing import Callable
from urllib.parse import parse_qsl, urlsplit

from harness import Reply, ServerTest
from mock_provider import challenge_of


class SignInTest(ServerTest):
    window_port = 49999

    def sign_in_as_window(self, visit: Callable[[str], str]) -> Reply:
        """`visit` takes a browser from the provider's page to where letod sends it in the end."""
        verifier = secrets.token_urlsafe(32)
        begun = self.api("POST", "/sign-in/browser", {"challenge": challenge_of(verifier), "port": self.window_port})
        if begun.status != 200:
            return begun
        back = urlsplit(visit(begun.json["url"]))
        fields = dict(parse_qsl(back.query))
        self.assertEqual((back.netloc, fields["state"]), (f"127.0.0.1:{self.window_port}", begun.json["state"]))
        return self.api("POST", "/sign-in/browser/session", {"code": fields["code"], "verifier": verifier})
