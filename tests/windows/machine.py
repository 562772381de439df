"""What the tests of the Windows packages share. They run under scripts/wine, beside the Linux build."""
import hashlib
import os
import re
import shutil
import ssl
import struct
import subprocess
import tempfile
import time
import unittest
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / 'build'
PACKAGES = BUILD / 'windows/packages'
LINUX = BUILD / 'release/bin'
USERS = Path(os.environ['WINEPREFIX']) / 'drive_c/users'
TOKEN = 'the-admin-token'

Command = list[str | Path]


def windows_path(path: Path) -> str:
    return 'Z:' + str(path).replace('/', '\\')


def wait_until(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f'Waited in vain for {what}')
        time.sleep(0.1)


def xdotool(*arguments: str) -> str:
    """A window may be gone by the time it is asked, so failing is no error."""
    return subprocess.run(['xdotool', *arguments], capture_output=True, text=True).stdout


class Machine(unittest.TestCase):
    """A folder with spaces and Chinese in its name, which is the working folder and Linux's home."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix='配置 中心 ')))
        self.windows_data = next(USERS.glob('*/AppData/Local')) / 'leto'
        shutil.rmtree(self.windows_data, ignore_errors=True)
        self.linux_data = self.folder / '.local/share/leto'
        self.linux_data.mkdir(parents=True)
        # Without WINEPATH, the programs find only the libraries in their package.
        self.environment = {name: value for name, value in os.environ.items()
                            if not re.match('WINEPATH|LETO_|XDG_|DBUS_|(?i:.*_proxy)', name)}
        self.environment['HOME'] = str(self.folder)

    def unzip(self) -> Path:
        with zipfile.ZipFile(next(PACKAGES.glob('*.zip'))) as archive:
            archive.extractall(self.folder)
        return self.folder / 'Leto'

    def output(self, *command: str | Path, given: bytes = b'', status: int = 0) -> bytes:
        done = subprocess.run(command, input=given, capture_output=True, cwd=self.folder, env=self.environment,
                              timeout=60)
        self.assertEqual(status, done.returncode, (done.stdout + done.stderr).decode(errors='replace'))
        return done.stdout if status == 0 else done.stderr

    def text(self, *command: str | Path, given: bytes = b'', status: int = 0) -> str:
        return self.output(*command, given=given, status=status).decode()

    @contextmanager
    def running(self, *command: str | Path) -> Iterator[subprocess.Popen[bytes]]:
        with open(self.folder / 'log', 'ab') as log, \
                subprocess.Popen(command, cwd=self.folder, env=self.environment, stdin=subprocess.DEVNULL,
                                 stdout=log, stderr=log) as process:
            try:
                yield process
            finally:
                process.terminate()

    def focus(self, title: str) -> None:
        """Waits for a window with that in its title. There is no window manager to give it the keyboard."""
        def is_focused() -> bool:
            # Not a search by name, which misses the titles that have Chinese.
            for window in xdotool('search', '--onlyvisible', '--name', '').split():
                if title in xdotool('getwindowname', window):
                    xdotool('windowfocus', window)
                    return True
            return False

        wait_until(f'the window {title}', is_focused)
        # The title is there before the page has loaded.
        time.sleep(2)

    def log(self) -> str:
        return (self.folder / 'log').read_text(errors='replace')

    def serve(self) -> int:
        """Starts the Linux letod on server.leto, with TLS, and returns its port. ca.pem vouches for it."""
        new_key: Command = ['openssl', 'req', '-x509', '-newkey', 'rsa:2048', '-noenc', '-days', '2']
        self.output(*new_key, '-keyout', 'ca.key', '-out', 'ca.pem', '-subj', '/CN=Test authority')
        self.output(*new_key, '-keyout', 'tls.key', '-out', 'tls.pem', '-subj', '/CN=leto.test', '-CA', 'ca.pem',
                    '-CAkey', 'ca.key', '-addext', 'subjectAltName=DNS:leto.test,DNS:localhost',
                    '-addext', 'basicConstraints=CA:FALSE')
        self.enterContext(self.running('env', f'LETO_ADMIN_TOKEN={TOKEN}', LINUX / 'letod', '--store', 'server.leto',
                                       '--listen', '127.0.0.1:0', '--tls-cert', 'tls.pem', '--tls-key', 'tls.key'))
        ready = re.compile(r'"ready","url":"https://127.0.0.1:(\d+)')
        wait_until('letod', lambda: ready.search(self.log()))
        return int(ready.findall(self.log())[0])

    def trust(self, name: str) -> None:
        """Adds an authority to the user's roots. Wine cannot read the store that Qt makes of a CA file alone."""
        certificate = ssl.PEM_cert_to_DER_cert((self.folder / name).read_text())
        digest = hashlib.sha1(certificate).digest()
        properties = (3, digest), (32, certificate)
        blob = b''.join(struct.pack('<3I', kind, 1, len(value)) + value for kind, value in properties)
        self.set_registry(rf'HKCU\Software\Microsoft\SystemCertificates\Root\Certificates\{digest.hex().upper()}',
                          'Blob', blob.hex(), 'REG_BINARY')

    def set_registry(self, key: str, name: str, value: str, kind: str = 'REG_SZ') -> None:
        self.output('wine', 'reg', 'add', key, '/f', '/v', name, '/t', kind, '/d', value)
        self.addCleanup(self.output, 'wine', 'reg', 'delete', key, '/f', '/v', name)

    def registry(self, key: str) -> str:
        """The key as a .reg file has it, or nothing if there is no such key."""
        exported = self.folder / 'key.reg'
        exported.unlink(missing_ok=True)
        subprocess.run(['wine', 'reg', 'export', key, windows_path(exported)], capture_output=True)
        return exported.read_text(encoding='utf-16') if exported.exists() else ''
