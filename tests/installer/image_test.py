"""Runs the root of the container image as an engine would: read-only, as its user, with letod as the first process.

It needs root for that, and the image that scripts/package --image has built.
"""
import json
import os
import signal
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

PACKAGES = Path(__file__).parents[2] / "build/release/packages"
# Its arguments are the root, the volume, the user and the command.
START = """
ip link set lo up
root=$1 volume=$2 user=$3 && shift 3
mount --bind "$root" "$root" && mount -o remount,bind,ro "$root"
mount --bind "$root$volume" "$root$volume" && mount -o remount,bind,rw "$root$volume"
mount --rbind /dev "$root/dev" && mount -t proc proc "$root/proc"
exec chroot --userspec "$user" "$root" "$@"
"""


@unittest.skipUnless(os.geteuid() == 0, "The image's root is not run: that needs root")
class ImageTest(unittest.TestCase):
    def test_letod_serves_and_letoctl_runs_a_program(self) -> None:
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        root.chmod(0o755)
        with tarfile.open(next(PACKAGES.glob("leto-*-image.tar"))) as image:
            manifest = json.load(image.extractfile("manifest.json"))[0]
            config = json.load(image.extractfile(manifest["Config"]))["config"]
            for layer in manifest["Layers"]:
                with tarfile.open(fileobj=image.extractfile(layer)) as files:
                    self.assertEqual([each.name for each in files if each.isfile() and each.mode & 0o6000], [])
                    files.extractall(root, numeric_owner=True)
        self.assertEqual(config["User"], "990:990")
        inside = ["env", "--ignore-environment", "--chdir", config["WorkingDir"], *config["Env"]]
        container = subprocess.Popen(["unshare", "--mount", "--net", "--pid", "--kill-child", "sh", "-ec", START, "sh",
                                      root,
                                      *config["Volumes"], config["User"], *inside, *config["Cmd"]],
                                     stderr=subprocess.PIPE, text=True)
        self.enterContext(container)
        self.addCleanup(container.kill)
        self.assertTrue(any('"ready"' in line for line in container.stderr))
        letod = Path(f"/proc/{container.pid}/task/{container.pid}/children").read_text().strip()
        self.assertIn("CapEff:\t0000000000000000", Path(f"/proc/{letod}/status").read_text())

        script = """
            export LETO_TOKEN=$(tail -n 1 admin-token)
            echo 早安 | letoctl set shop/dev db.password --secret --stdin --create >&2
            LETO_ACCESS_KEY=$(letoctl access-key create shop/dev) letoctl run shop/dev --watch -- printenv DB_PASSWORD
        """
        printed = subprocess.check_output(["nsenter", "--target", letod, "--mount", "--net", "--pid", "--root",
                                           "--setuid", "990",
                                           "--setgid", "990", *inside, "sh", "-ec", script], text=True)
        self.assertEqual(printed, "早安\n")
        os.kill(int(letod), signal.SIGTERM)
        self.assertEqual(container.wait(10), 0)


if __name__ == "__main__":
    unittest.main()
