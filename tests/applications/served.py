"""A letod with the app shop, and letoctl as one of its applications."""
import json
import subprocess
from pathlib import Path
from typing import Any

from harness import PROGRAMS, ServerTest, eventually, free_port


def text_of(path: Path) -> str:
    return path.read_text() if path.exists() else ""


class ServedTest(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        self.port = free_port()
        self.start_letod(port=self.port)
        self.put("shop/dev", "db.max-size=8\ngreeting=早安 'all'\n")
        self.key = self.key_for("shop/dev")

    def key_for(self, scope: str) -> str:
        return self.letoctl("access-key", "create", scope)

    def put(self, address: str, text: str, *options: str, status: int = 0) -> str:
        return self.letoctl("apply", address, "-", "--create", "--prune", "--yes", *options, stdin=text, status=status)

    def as_application(self, *words: Any, status: int = 0, stdin: str = "", **variables: str) -> str:
        """Its output or, if it is expected to fail, its errors."""
        result = subprocess.run([PROGRAMS / "letoctl", *words], input=stdin, text=True, capture_output=True,
                                cwd=self.folder, timeout=60,
                                env=self.environment | {"LETO_CONNECT": self.url, "LETO_ACCESS_KEY": self.key}
                                | variables)
        self.assertEqual(result.returncode, status, result.stderr)
        return (result.stderr if status else result.stdout).strip()

    def watch(self, command: str, *words: Any, **variables: str) -> tuple[subprocess.Popen[bytes], Path]:
        return self.spawn(PROGRAMS / "letoctl", command, "--watch", *words,
                          **{"LETO_CONNECT": self.url, "LETO_ACCESS_KEY": self.key} | variables)

    def instances(self, address: str = "shop/dev") -> list[dict[str, Any]]:
        return json.loads(self.letoctl("instances", address, "--json"))

    def await_current(self, address: str = "shop/dev", count: int = 1) -> None:
        eventually(lambda: [one["current"] for one in self.instances(address)] == [True] * count)

    def await_text(self, path: Path, text: str) -> None:
        try:
            eventually(lambda: text in text_of(path))
        except AssertionError:
            self.assertIn(text, text_of(path))
