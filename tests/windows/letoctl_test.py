"""The letoctl of the portable zip: its streams, its console, and what it shares with Linux."""
import os
import pty
import re
import select
import socket
import struct
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from machine import LINUX, TOKEN, Command, Machine, wait_until

LINUX_LETOCTL: Command = [LINUX / 'letoctl']
AWKWARD = 'a\r\nb\nc\x1a 问候 😀\r'.encode()


class Console:
    """Wine gives a program on a terminal a Windows console."""

    def __init__(self, terminal: int, process: subprocess.Popen[bytes]) -> None:
        self.terminal = terminal
        self.process = process
        self.shown = b''

    def shows(self, text: str) -> bool:
        while select.select([self.terminal], [], [], 0)[0]:
            self.shown += os.read(self.terminal, 65536)
        return text.replace(' ', '').encode() in re.sub(rb'\x1b\[[0-9;?]*[A-Za-z]|\s', b'', self.shown)

    def answer(self, prompt: str, keys: str) -> None:
        wait_until(prompt, lambda: self.shows(prompt))
        os.write(self.terminal, keys.encode())

    def status(self) -> int:
        wait_until('the end of letoctl', lambda: self.shows('') and self.process.poll() is not None)
        return self.process.returncode


class Letoctl(Machine):
    def setUp(self) -> None:
        super().setUp()
        self.letoctl: Command = ['wine', self.unzip() / 'letoctl.exe']
        self.environment['LETO_CONNECT'] = '我的 store.leto'

    @contextmanager
    def console(self, *arguments: str) -> Iterator[Console]:
        terminal, far_end = pty.openpty()
        with subprocess.Popen(['setsid', '--ctty', *self.letoctl, *arguments], stdin=far_end, stdout=far_end,
                              stderr=far_end, cwd=self.folder, env=self.environment) as process:
            try:
                yield Console(terminal, process)
            finally:
                process.kill()
                os.close(far_end)
                os.close(terminal)

    def test_arguments_and_streams_are_exact(self) -> None:
        self.output(*self.letoctl, 'set', 'shop/dev', '键=值 "😀" \\ *', '--create')
        self.output(*self.letoctl, 'set', 'shop/dev', 'raw', '--stdin', given=AWKWARD)
        for letoctl in (self.letoctl, LINUX_LETOCTL):
            self.assertEqual('值 "😀" \\ *\n', self.text(*letoctl, 'get', 'shop/dev', '键'))
            self.assertEqual(AWKWARD + b'\n', self.output(*letoctl, 'get', 'shop/dev', 'raw'))

    def test_stores_backups_and_plans_pass_both_ways(self) -> None:
        for first, second, app in (self.letoctl, LINUX_LETOCTL, 'a'), (LINUX_LETOCTL, self.letoctl, 'b'):
            with self.subTest(app):
                self.environment |= {'LETO_CONNECT': f'{app} 库.leto', 'LETO_SECRET_KEY_FILE': f'{app} 密钥'}
                self.output(*first, 'set', 'shop/dev', 'password=秘密', '--secret', '--create')
                self.output(*first, 'set', 'shop/dev', 'pool=8', '-o', '计划 1.letoplan')
                self.assertEqual(self.output(*first, 'show', '计划 1.letoplan'),
                                 self.output(*second, 'show', '计划 1.letoplan'))
                self.assertIn('release 2', self.text(*second, 'submit', '计划 1.letoplan'))
                self.assertEqual('秘密\n', self.text(*second, 'get', 'shop/dev', 'password', '--reveal'))
                self.output(*first, 'backup', '备份.letobackup')
                self.environment['LETO_CONNECT'] = f'{app} restored.leto'
                self.output(*second, 'restore', '备份.letobackup')
                self.assertEqual('8\n', self.text(*first, 'get', 'shop/dev', 'pool'))
                self.assertIn('No damage', self.text(*first, 'check'))

    def test_a_folder_comes_back_byte_for_byte(self) -> None:
        text = '# 问候\r\nport: 80\r\n'.encode()
        (self.folder / '仓库/shop/dev').mkdir(parents=True)
        (self.folder / '仓库/shop/dev/app.yml').write_bytes(text)
        self.output(*self.letoctl, 'import', '.\\仓库\\', '--layout', 'tree')
        self.output(*self.letoctl, 'export', '*', '导出\\new', '--layout', 'tree')
        self.assertEqual(text, (self.folder / '导出/new/shop/dev/app.yml').read_bytes())

    def test_the_console_takes_and_shows_chinese_and_hides_a_secret(self) -> None:
        self.output(*self.letoctl, 'set', 'shop/dev', 'a=1', '--create')
        with self.console('set', 'shop/dev', '密码', '--secret', '--stdin') as console:
            console.answer('Value:', 'needle秘\r')
            console.answer('[y/N]', 'y\r')
            self.assertEqual(0, console.status())
            self.assertTrue(console.shows('密码'))
            self.assertFalse(console.shows('needle'))
        self.assertEqual('needle秘\n', self.text(*self.letoctl, 'get', 'shop/dev', '密码', '--reveal'))

    def test_ctrl_c_stops_a_watch_cleanly_and_a_question_with_nothing_written(self) -> None:
        self.output(*self.letoctl, 'set', 'shop/dev', 'a=1', '--create')
        (self.folder / 'a.properties').write_text('a=1\n')
        with self.console('drift', 'shop/dev', 'a.properties', '--watch') as console:
            console.answer('No drift', '\x03')
            self.assertEqual(0, console.status())
        with self.console('set', 'shop/dev', 'a=2') as console:
            console.answer('[y/N]', '\x03')
            self.assertNotEqual(0, console.status())
        self.assertEqual('1\n', self.text(*self.letoctl, 'get', 'shop/dev', 'a'))

    def test_run_and_sync_follow_releases_with_an_access_key(self) -> None:
        port = self.serve()
        self.trust('ca.pem')
        self.environment |= {'LETO_CONNECT': f'https://localhost:{port}', 'LETO_TOKEN': TOKEN, 'LETO_CA_FILE': 'ca.pem'}
        self.output(*LINUX_LETOCTL, 'set', 'shop/dev', 'db.size=8', '--create')
        self.environment['LETO_ACCESS_KEY'] = self.text(*LINUX_LETOCTL, 'access-key', 'create', 'shop/dev').strip()
        run: Command = [*self.letoctl, 'run', 'shop/dev']
        self.assertEqual('8', self.text(*run, '--', 'cmd', '/c', 'echo %DB_SIZE%').strip())
        self.output(*run, '--', 'cmd', '/c', 'exit 42', status=42)
        self.output(*run, '--', 'no-such-program', status=127)

        sync: Command = [*self.letoctl, 'sync', 'shop/dev', '配置 1.env']
        self.output(*sync, '--then', 'copy "%LETO_FILE%" copied')
        self.assertEqual('DB_SIZE=8\n', (self.folder / 'copied').read_text())
        with self.console('run', 'shop/dev', '--watch', '--grace', '2s', '--',
                          'cmd', '/c', 'echo size %DB_SIZE%& ping -n 99 127.0.0.1 >nul') as console:
            wait_until('the program', lambda: console.shows('size 8'))
            self.output(*LINUX_LETOCTL, 'set', 'shop/dev', 'db.size=9')
            console.answer('size 9', '\x03')
            self.assertNotEqual(0, console.status())
        self.assertIn('check has failed', self.text(*sync, '--check', 'exit 1', status=2))
        self.assertEqual('DB_SIZE=8\n', (self.folder / '配置 1.env').read_text())

    def test_a_server_is_trusted_only_with_its_authority_and_its_name(self) -> None:
        port = self.serve()
        self.environment |= {'LETO_CONNECT': f'https://localhost:{port}', 'LETO_TOKEN': TOKEN}
        self.assertIn('Cannot trust', self.text(*self.letoctl, 'list', status=5))
        self.trust('ca.pem')
        self.assertIn('release 1', self.text(*self.letoctl, 'set', 'shop/dev', 'a=1', '--create'))
        self.assertIn('shop', self.text(*self.letoctl, 'list', '--ca-file', 'ca.pem'))
        self.output('openssl', 'req', '-x509', '-newkey', 'rsa:2048', '-noenc', '-keyout', 'other.key',
                    '-out', 'other.pem', '-subj', '/CN=Another authority')
        requests = self.log().count('"status"')
        self.assertIn('CA file', self.text(*self.letoctl, 'set', 'shop/dev', 'a=2', '--ca-file', 'other.pem', status=5))
        self.assertEqual(requests, self.log().count('"status"'))
        self.assertGreater(requests, 0)
        self.assertIn('Cannot trust', self.text(*self.letoctl, 'list', '-c', f'https://127.0.0.1:{port}', status=5))

    def test_the_systems_proxy_is_used(self) -> None:
        port = self.serve()
        self.trust('ca.pem')
        proxy = self.enterContext(socket.create_server(('127.0.0.1', 0)))
        asked: list[bytes] = []
        threading.Thread(target=tunnel_all, args=(proxy, port, asked), daemon=True).start()
        address = f'127.0.0.1:{proxy.getsockname()[1]}'.encode()
        # As Windows stores a proxy that is set by hand: a version, a counter, the flags, and three counted strings.
        settings = struct.pack('<4I', 0x46, 1, 3, len(address)) + address + bytes(8)
        self.set_registry(r'HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings\Connections',
                          'DefaultConnectionSettings', settings.hex(), 'REG_BINARY')
        self.environment |= {'LETO_CONNECT': 'https://leto.test', 'LETO_TOKEN': TOKEN, 'LETO_CA_FILE': 'ca.pem'}
        self.assertIn('release 1', self.text(*self.letoctl, 'set', 'shop/dev', 'a=1', '--create'))
        self.assertTrue(asked[0].startswith(b'CONNECT leto.test:443 '))


def tunnel_all(proxy: socket.socket, port: int, asked: list[bytes]) -> None:
    """Answers every CONNECT with a tunnel to the one server."""
    while True:
        client = proxy.accept()[0]
        asked.append(client.recv(65536))
        client.sendall(b'HTTP/1.1 200 OK\r\n\r\n')
        server = socket.create_connection(('127.0.0.1', port))
        threading.Thread(target=relay, args=(client, server), daemon=True).start()


def relay(one: socket.socket, other: socket.socket) -> None:
    with one, other:
        while data := (source := select.select([one, other], [], [])[0][0]).recv(65536):
            (other if source is one else one).sendall(data)
