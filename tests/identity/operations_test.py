"""What an operator does and watches: a new certificate, and the metrics."""
import re
import signal
import socket
import ssl
import time
import unittest
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

from harness import ServerTest, eventually, fetch, make_certificate


def gauge(metrics: str, name: str) -> int:
    return int(re.findall(rf"^{name} (\d+)$", metrics, re.MULTILINE)[0])


class OperationsTest(ServerTest):
    def days_left(self, authority: Path) -> int:
        handler = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=authority))
        with urllib.request.build_opener(handler, urllib.request.ProxyHandler({})).open(f"{self.url}/metrics") as reply:
            expiry = gauge(reply.read().decode(), "leto_certificate_expiry_timestamp_seconds")
        return round((expiry - time.time()) / 86400)

    def test_a_certificate_is_replaced_without_a_restart(self) -> None:
        certificate, key = make_certificate(self.folder, "server", days=3)
        self.start_letod("--tls-cert", certificate, "--tls-key", key)
        self.assertEqual(self.days_left(certificate), 3)
        older = self.enterContext(ssl.create_default_context(cafile=certificate).wrap_socket(
            socket.create_connection(("127.0.0.1", urlsplit(self.url).port)), server_hostname="127.0.0.1"))

        make_certificate(self.folder, "server", days=90)
        self.letod.send_signal(signal.SIGHUP)
        eventually(lambda: '"reloaded"' in self.log.read_text())
        self.assertEqual(self.days_left(certificate), 90)
        older.sendall(b"GET /health HTTP/1.1\r\nHost: x\r\n\r\n")
        self.assertTrue(older.recv(100).startswith(b"HTTP/1.1 200"))

        make_certificate(self.folder, "other")[1].replace(key)
        self.letod.send_signal(signal.SIGHUP)
        eventually(lambda: '"cannot-reload"' in self.log.read_text())
        self.assertEqual(self.days_left(certificate), 90)
        self.stop_letod()

    def test_a_held_schedule_is_counted(self) -> None:
        self.start_letod()

        def held() -> int:
            return gauge(fetch(f"{self.url}/metrics").text, "leto_held_schedules")

        self.letoctl("set", "shop/prod", "--create", "a=1")
        self.letoctl("set", "shop/prod", "a=2", "--propose")
        self.letoctl("proposal", "schedule", "1", "+1h")
        self.assertIn("Proposal 1 is scheduled within", self.letoctl("freeze", "shop", "--until", "+2h"))
        self.assertIn("shop is frozen until", self.letoctl("proposal", "release", "1", status=4))
        self.letoctl("unfreeze", "shop")
        self.assertEqual(held(), 0)
        self.letoctl("proposal", "schedule", "1", "+5s")
        self.letoctl("freeze", "shop", "--until", "+2h")
        eventually(lambda: held() == 1)
        self.letoctl("proposal", "withdraw", "1")
        self.assertEqual(held(), 0)


if __name__ == "__main__":
    unittest.main()
