"""letoctl sync, with real commands and a real nginx."""
import json
import subprocess
import unittest

import yaml
from harness import ADMIN, eventually, fetch, free_port
from served import ServedTest, text_of

DOCUMENT = "# Kept.\ndb:\n  pool: 8   # and this\n  hosts: [a, b]\n"


class SyncTest(ServedTest):
    def synced(self, address: str, name: str, *options: str, **variables: str) -> str:
        self.as_application("sync", address, name, *options, **variables)
        return (self.folder / name).read_text()

    def hidden_files(self) -> list[str]:
        return sorted(path.name for path in self.folder.glob(".*leto-*"))

    def test_a_document_keeps_its_text_and_keys_go_in_any_format(self) -> None:
        self.put("shop/dev/app.yml", DOCUMENT)
        tree = {"db": {"pool": 8, "hosts": ["a", "b"]}}
        self.assertEqual(self.synced("shop/dev/app.yml", "app.yaml"), DOCUMENT)
        self.assertEqual(self.synced("shop/dev/app.yml", "app.conf"), DOCUMENT)
        self.assertEqual(json.loads(self.synced("shop/dev/app.yml", "app.json")), tree)
        self.assertEqual(self.synced("shop/dev/app.yml", ".env"), "DB_POOL=8\nDB_HOSTS_0=a\nDB_HOSTS_1=b\n")
        self.assertIn("db.hosts[1]=b\n", self.synced("shop/dev/app.yml", "app.properties"))
        self.assertEqual(json.loads(self.synced("shop/dev", "t.json")), {"db.max-size": "8", "greeting": "早安 'all'"})
        self.assertEqual(yaml.safe_load(self.synced("shop/dev", "t.yml", "--nested"))["db"], {"max-size": "8"})
        self.assertIn("export DB_MAX_SIZE='8'", self.synced("shop/dev", "t.conf", "--format", "shell"))
        for name in "t.toml", "t.ini", "t.csv", "t.tsv":
            self.assertIn("max-size", self.synced("shop/dev", name))

    def test_a_file_is_replaced_whole_and_only_if_it_differs(self) -> None:
        path, link = self.folder / "real.properties", self.folder / "link.properties"
        path.write_text("old")
        path.chmod(0o640)
        link.symlink_to(path)
        with path.open() as reader:
            self.assertTrue(json.loads(self.as_application("sync", "shop/dev", link, "--json", "--then",
                                                           "echo x"))["changed"])
            self.assertEqual(reader.read(), "old")
        before = path.stat()
        self.assertIn("is equal", self.as_application("sync", "shop/dev", link, "--check", "false", "--then", "false"))
        self.assertEqual((path.stat().st_ino, before.st_mode & 0o777, link.is_symlink()), (before.st_ino, 0o640, True))
        for name in "-", ".", "absent/a.yml", "/dev/null":
            self.as_application("sync", "shop/dev", name, status=2)
        self.as_application("sync", "shop/dev/absent", path, "--watch", status=2)

    def test_a_file_with_a_secret_is_its_owners_alone(self) -> None:
        self.put("shop/dev/app.yml", DOCUMENT)
        for name, variables in ("key.yml", {}), ("account.yml", {"LETO_ACCESS_KEY": "", "LETO_TOKEN": ADMIN}):
            self.letoctl("set", "shop/dev/app.yml", "db.word=hush", "--unmark", "--accept", "exposed-secrets")
            self.synced("shop/dev/app.yml", name, **variables)
            (self.folder / name).chmod(0o644)
            self.letoctl("set", "shop/dev/app.yml", "db.word", "--secret")
            self.assertEqual(yaml.safe_load(self.synced("shop/dev/app.yml", name, **variables))["db"]["word"], "hush")
            self.assertEqual((self.folder / name).stat().st_mode & 0o777, 0o600)

    def test_a_failed_check_keeps_the_old_file(self) -> None:
        path = self.folder / "a.properties"
        for check in 'grep -q =8 "$LETO_FILE"', "grep -q =8 a.properties":
            words = "sync", "shop/dev", path, "--check", check, "--then", "echo >> reloads"
            self.letoctl("set", "shop/dev", "db.max-size=7")
            self.assertIn("check has failed", self.as_application(*words, status=2))
            self.assertFalse(path.exists())
            self.letoctl("set", "shop/dev", "db.max-size=8")
            self.as_application(*words)
            good = path.read_text(), path.stat().st_ino
            self.letoctl("set", "shop/dev", "db.max-size=9")
            self.as_application(*words, status=2)
            self.assertEqual((path.read_text(), path.stat().st_ino), good)
            self.assertEqual((self.instances()[0]["failure"], self.hidden_files()), ("check", []))
            path.unlink()
        self.assertEqual((self.folder / "reloads").read_text(), "\n\n")
        self.assertIn("in time", self.as_application("sync", "shop/dev", path, "--check", "sleep 99", "--timeout",
                                                     "100ms", status=2))

    def test_a_later_run_finishes_what_was_cut_short(self) -> None:
        path = self.folder / "a.properties"
        path.write_text("old")
        self.as_application("sync", "shop/dev", path, "--check", "kill -9 $PPID", status=-9)
        self.as_application("sync", "shop/dev", path, "--check", "false", status=2)
        self.assertEqual(path.read_text(), "old")
        self.assertIn("--then", self.as_application("sync", "shop/dev", path, "--then", "false", status=2))
        self.assertEqual(self.instances()[0]["failure"], "reload")
        self.as_application("sync", "shop/dev", path, "--then", "touch reloaded")
        self.assertTrue((self.folder / "reloaded").exists())
        self.assertEqual((self.instances()[0]["current"], self.hidden_files()), (True, []))

    def test_wait_means_applied_by_each_on_a_machine(self) -> None:
        self.watch("sync", "shop/dev", self.folder / "quick.properties")
        self.watch("sync", "shop/dev", self.folder / "slow.properties", "--then",
                   f'sleep 2; cp "$LETO_FILE" {self.folder}/applied')
        self.await_current(count=2)
        self.letoctl("set", "shop/dev", "db.max-size=9", "--wait")
        self.assertIn("=9", (self.folder / "applied").read_text())

    def test_it_keeps_its_file_through_an_outage_and_a_deletion(self) -> None:
        paths = self.folder / "key.properties", self.folder / "account.properties"
        watches = (self.watch("sync", "shop/dev", paths[0]),
                   self.watch("sync", "shop/dev", paths[1], LETO_ACCESS_KEY="", LETO_TOKEN=ADMIN))

        def expect(content: str, said: str) -> None:
            for path, (_, log) in zip(paths, watches):
                self.await_text(log, said)
                self.await_text(path, content)

        expect("=8", "Wrote")
        self.stop_letod()
        self.await_text(watches[0][1], "still trying")
        self.as_application("sync", "shop/dev", paths[0], status=5)
        self.start_letod(port=self.port)
        self.letoctl("set", "shop/dev", "db.max-size=9")
        expect("=9", "")
        # The keys of an app end with its last namespace.
        self.put("shop/dev/other", "a=1\n")
        self.letoctl("delete", "shop/dev/application", "--yes", "--accept", "lost-keys")
        expect("=9", "Nothing is released")
        self.put("shop/dev", "db.max-size=10\n")
        expect("=10", "works again")
        for process, _ in watches:
            process.terminate()
            self.assertEqual(process.wait(), 0)

    def test_it_follows_a_store_with_no_server(self) -> None:
        own = {"LETO_ACCESS_KEY": "", "LETO_CONNECT": str(self.folder / "own.leto")}
        path = self.folder / "a.properties"
        self.as_application("set", "shop/dev", "a=1", "--create", **own)
        self.watch("sync", "shop/dev", path, **own)
        self.await_text(path, "a=1")
        self.as_application("set", "shop/dev", "a=2", **own)
        self.await_text(path, "a=2")
        self.assertIn("no Leto server", self.as_application("sync", "shop/dev", path, status=2, LETO_CONNECT=""))

    def test_nginx_reloads_and_never_gets_a_broken_file(self) -> None:
        port, site, main = free_port(), self.folder / "site.conf", self.folder / "nginx.conf"
        folders = " ".join(f"{kind}_temp_path temp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        main.write_text("daemon off; pid nginx.pid; events {} "
                        f"http {{ access_log off; {folders} include site.conf; }}")
        nginx = ["/usr/sbin/nginx", "-p", str(self.folder), "-e", "stderr", "-c", str(main)]

        def release(statement: str, *options: str, status: int = 0) -> str:
            return self.put("shop/dev/site.txt", f"server {{ listen 127.0.0.1:{port}; {statement}; }}\n", *options,
                            status=status)

        release("return 200 one")
        self.as_application("sync", "shop/dev/site.txt", site)
        server, _ = self.spawn(*nginx)
        self.addCleanup(lambda: (server.terminate(), server.wait()))
        eventually(lambda: text_of(self.folder / "nginx.pid"))
        _, log = self.watch("sync", "shop/dev/site.txt", site, "--check", subprocess.list2cmdline([*nginx, "-t"]),
                            "--then", subprocess.list2cmdline([*nginx, "-s", "reload"]))
        self.await_text(log, "is equal")
        release("return 200 two", "--wait")
        eventually(lambda: fetch(f"http://127.0.0.1:{port}/").text == "two")

        self.assertRegex(release("retrun 200 three", "--wait", status=1), "site.conf.* has release 2: check failed")
        self.assertIn("unknown directive", log.read_text())
        self.assertIn("return 200 two", site.read_text())
        self.assertEqual(fetch(f"http://127.0.0.1:{port}/").text, "two")
        release("return 200 four", "--wait")
        eventually(lambda: fetch(f"http://127.0.0.1:{port}/").text == "four")


if __name__ == "__main__":
    unittest.main()
