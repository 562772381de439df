"""letoctl run, with real programs and signals."""
import json
import os
import pty
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from harness import ADMIN, PROGRAMS, eventually
from served import ServedTest, text_of

# Says what it was given and which signals come. It fails at once if its size is 0.
SERVICE = """
import os, signal, sys, time
def say(*words): os.write(1, (" ".join(words) + "\\n").encode())
def stop(number, frame):
    say("stopping")
    time.sleep(0.1)
    say("stopped")
    sys.exit(3)
signal.signal(signal.SIGTERM, signal.SIG_IGN if "stubborn" in sys.argv else stop)
for name in "SIGHUP", "SIGUSR1", "SIGINT":
    signal.signal(getattr(signal, name), lambda number, frame: say("got", signal.Signals(number).name))
say("started with", os.environ["DB_MAX_SIZE"], "as", str(os.getpid()))
if os.environ["DB_MAX_SIZE"] == "0":
    sys.exit(9)
while True:
    time.sleep(1)
"""


def has_ended(process_id: str) -> bool:
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except OSError:
        return True


class RunTest(ServedTest):
    def variables(self, *words: str, **variables: str) -> dict[str, str]:
        printed = self.as_application("run", *words, "--", "env", "-0", **variables)
        return dict(line.split("=", 1) for line in printed.split("\0") if line)

    def serve(self, *options: str | Path, mode: str = "") -> tuple[subprocess.Popen[bytes], Path]:
        process, log = self.watch("run", "shop/dev", *options, "--", sys.executable, "-c", SERVICE, mode)
        self.addCleanup(lambda: mode and os.kill(int(log.read_text().split(" as ")[-1].split()[0]), signal.SIGKILL))
        self.await_text(log, "started with")
        return process, log

    def test_keys_become_variables_with_secrets_in_clear_and_no_credential(self) -> None:
        self.letoctl("set", "shop/dev", "db.password=p$w\nd", "--secret")
        self.put("shop/dev/app.yml", "hosts: [a, {name: b}]\n2fa: on\nnothing: null\n")
        got = self.variables("shop/dev", "shop/dev/app.yml", DB_MAX_SIZE="inherited", OTHER="kept")
        self.assertLessEqual({"DB_MAX_SIZE": "8", "GREETING": "早安 'all'", "DB_PASSWORD": "p$w\nd", "OTHER": "kept",
                              "HOSTS_0": "a", "HOSTS_1_NAME": "b", "_2FA": "on", "NOTHING": ""}.items(), got.items())
        self.assertNotIn(self.key, got.values())
        self.assertEqual(self.variables("shop/dev", "--prefix", "APP_")["APP_DB_MAX_SIZE"], "8")

    def test_the_program_has_its_arguments_input_signals_and_status(self) -> None:
        for watch in [], ["--watch"]:
            run = ["run", "shop/dev", *watch, "--"]
            self.assertEqual(self.as_application(*run, "echo", "--json", "--", "a  b", "--help"),
                             "--json -- a  b --help")
            self.assertEqual(self.as_application(*run, "cat", stdin="piped"), "piped")
            self.as_application(*run, "sh", "-c", "exit 42", status=42)
            self.as_application(*run, "sh", "-c", "kill -PIPE $$", status=141 if watch else -signal.SIGPIPE)
            self.assertIn("no-such-program", self.as_application(*run, "no-such-program", status=127))
            self.as_application(*run, "./absent", status=127)
            self.as_application(*run, self.log, status=126)

    def test_what_cannot_be_a_variable_is_refused_before_anything_starts(self) -> None:
        def refusal(*words: str) -> str:
            return self.as_application("run", *words, "--", "touch", "started", status=2)

        self.put("shop/dev/twin", "db_max.size=1\n")
        self.assertRegex(refusal("shop/dev", "shop/dev/twin"), "db.max-size.*db_max.size.*DB_MAX_SIZE")
        for text, cause in ("path=/data", "PATH"), ("ld.preload=x", "LD_PRELOAD"), ("big=" + "x" * 140000, "128 KiB"):
            self.put("shop/dev/bad", text + "\n", "--accept", "lost-keys")
            self.assertIn(cause, refusal("shop/dev/bad"))
        self.assertIn("shop/dev/default/absent", refusal("shop/dev/absent"))
        self.assertIn("one app", refusal("shop/dev", "other/dev/db"))
        self.assertIn("-- COMMAND is missing", self.as_application("run", "shop/dev", "env", status=2))
        self.assertIn("ADDRESS is missing", refusal())
        self.assertNotIn("LETO_TOKEN",
                         self.as_application("run", "shop/dev", "--", "env", status=4, LETO_ACCESS_KEY="x"))
        self.assertFalse((self.folder / "started").exists())

    def test_a_profile_is_laid_over_the_common_sections(self) -> None:
        self.put("shop/dev/app.yml", "a: 1\nl: [x, y]\n---\nspring.config.activate.on-profile: eu\nl: [z]\n")
        self.assertIn("--section", self.as_application("run", "shop/dev/app.yml", "--", "env", status=2))
        self.assertIn("no section",
                      self.as_application("run", "shop/dev/app.yml", "--section", "ue", "--", "env", status=2))
        got = self.variables("shop/dev", "shop/dev/app.yml", "--section", "eu")
        self.assertEqual([got.get(name) for name in ("A", "L_0", "L_1", "DB_MAX_SIZE")], ["1", "z", None, "8"])
        self.assertEqual(self.variables("shop/dev/app.yml", "--section", "default")["L_1"], "y")

    def test_it_gets_gray_changes_overrides_and_cluster_fallback(self) -> None:
        self.put("infra/dev/mail", "host=shared\nport=25\n")
        self.letoctl("public", "add", "infra", "mail")
        self.put("shop/dev/mail", "host=own\n", "--accept", "inherited-keys")
        self.letoctl("set", "shop/dev", "db.max-size=9", "--gray-label", "canary", "--gray-ip", "10.1.1.1")
        addresses = "shop/dev/east/application", "shop/dev/east/mail"
        cases = [([], {}, "8"), (["--label", "canary"], {}, "9"), (["--ip", "10.1.1.1"], {}, "9"),
                 ([], {"LETO_ACCESS_KEY": "", "LETO_TOKEN": ADMIN}, "8")]
        for options, variables, size in cases:
            got = self.variables(*addresses, *options, **variables)
            self.assertEqual((got["DB_MAX_SIZE"], got["HOST"], got["PORT"]), (size, "own", "25"))
            self.assertNotIn(ADMIN, got.values())

    def test_a_release_restarts_it_gracefully_and_wait_means_started(self) -> None:
        process, log = self.serve()
        self.await_current()
        self.letoctl("set", "shop/dev", "db.max-size=9", "--wait")
        self.assertRegex(log.read_text(), "(?s)started with 8.*stopping.*stopped.*started with 9")
        self.letoctl("set", "shop/dev", "db.max-size=9", "--comment", "No variable changes", "--wait")
        self.assertIn("keys unusable", self.letoctl("set", "shop/dev", "db_max.size=1", "--wait", status=1))
        self.assertEqual(log.read_text().count("started"), 2)
        for number in signal.SIGHUP, signal.SIGUSR1:
            process.send_signal(number)
            self.await_text(log, f"got {number.name}")
        process.terminate()
        self.assertEqual(process.wait(), 3)

    def test_a_release_that_it_cannot_start_with_is_reported(self) -> None:
        process, _ = self.serve("--keep", self.folder / "kept.json", "--settle", "2s")
        self.await_current()
        self.assertIn("start failed", self.letoctl("set", "shop/dev", "db.max-size=0", "--wait", status=1))
        self.assertEqual(process.wait(), 9)
        self.assertEqual(json.loads((self.folder / "kept.json").read_text())["variables"]["DB_MAX_SIZE"], "8")

    def test_a_program_that_does_not_stop_is_killed(self) -> None:
        _, log = self.serve("--grace", "200ms", mode="stubborn")
        self.letoctl("set", "shop/dev", "db.max-size=9")
        self.await_text(log, "started with 9")
        self.assertIn("killed", log.read_text())

    def test_what_a_script_has_started_stops_too(self) -> None:
        process, log = self.watch("run", "shop/dev", "--", "sh", "-c", '"$0" -c "$1"; true', sys.executable, SERVICE)
        self.await_text(log, "started with 8")
        self.letoctl("set", "shop/dev", "db.max-size=9")
        self.await_text(log, "started with 9")
        self.assertRegex(log.read_text(), "(?s)stopped.*started with 9")
        process.terminate()
        process.wait()
        self.assertEqual(log.read_text().count("stopped"), 2)

    def test_the_program_does_not_outlive_a_killed_watch(self) -> None:
        process, log = self.serve()
        process.kill()
        eventually(lambda: has_ended(log.read_text().split(" as ")[1].split()[0]))
        self.assertIn("stopped", log.read_text())

    def test_a_signal_can_stand_in_for_the_restart(self) -> None:
        kept = self.folder / "kept.json"
        _, log = self.serve("--signal", "hup", "--keep", kept)
        self.await_current()
        self.letoctl("set", "shop/dev", "db.max-size=9", "--wait")
        self.assertEqual((log.read_text().count("started"), log.read_text().count("got SIGHUP")), (1, 1))
        self.assertEqual(json.loads(kept.read_text())["variables"]["DB_MAX_SIZE"], "9")

    def test_ctrl_c_reaches_it_once(self) -> None:
        process_id, terminal = pty.fork()
        if process_id == 0:
            os.execve(PROGRAMS / "letoctl",
                      ["letoctl", "run", "shop/dev", "--watch", "--", sys.executable, "-c", SERVICE],
                      self.environment | {"LETO_CONNECT": self.url, "LETO_ACCESS_KEY": self.key})
        seen = b""
        for wanted, act in (b"started", lambda: os.write(terminal, b"\x03")), \
                (b"got SIGINT", lambda: os.kill(process_id, signal.SIGTERM)), (b"stopped", lambda: None):
            while wanted not in seen:
                seen += os.read(terminal, 4096)
            act()
        self.assertEqual((os.waitstatus_to_exitcode(os.waitpid(process_id, 0)[1]), seen.count(b"got SIGINT")), (3, 1))
        os.close(terminal)

    def test_it_rides_out_an_outage_and_starts_from_a_kept_copy(self) -> None:
        kept = self.folder / "kept.json"
        self.variables("shop/dev", "--keep", str(kept))
        self.assertEqual(kept.stat().st_mode & 0o777, 0o600)
        self.as_application("run", "shop/dev", "--keep", kept, "--", "env", status=4, LETO_ACCESS_KEY="revoked")
        self.assertIn("not a copy", self.as_application("run", "shop/dev", "--keep", self.log, "--", "env", status=2))
        self.stop_letod()
        self.as_application("run", "shop/dev", "--", "env", status=5)
        self.assertIn("is a copy of", self.as_application("run", "shop/prod", "--keep", kept, "--", "env", status=2))
        self.assertEqual(self.variables("shop/dev", "--keep", str(kept))["DB_MAX_SIZE"], "8")
        _, from_copy = self.serve("--keep", kept)
        _, waiting = self.watch("run", "shop/dev", "--", sys.executable, "-c", SERVICE)
        self.await_text(waiting, "still trying")
        self.start_letod(port=self.port)
        self.await_text(waiting, "started with 8")
        self.await_text(from_copy, "works again")
        self.letoctl("set", "shop/dev", "db.max-size=9")
        self.await_text(from_copy, "started with 9")
        self.assertEqual(from_copy.read_text().count("started"), 2)
        eventually(lambda: '"9"' in text_of(kept))


if __name__ == "__main__":
    unittest.main()
