"""The window of the portable zip, driven by its keys."""
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from machine import LINUX, TOKEN, Command, Machine, wait_until

TITLE = 'shop/dev/application'


class Window(Machine):
    def setUp(self) -> None:
        super().setUp()
        self.leto: Command = ['wine', self.unzip() / 'leto.exe', 'shop/dev']
        self.environment['LETO_CONNECT'] = '我的 store.leto'

    @contextmanager
    def window(self, *command: str | Path) -> Iterator[None]:
        with self.running(*command) as process:
            self.focus(TITLE)
            try:
                yield
            finally:
                if command[0] == 'wine':
                    # As when the user signs out of Windows.
                    self.output('wine', 'wineboot', '--end-session')
                    process.wait(60)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.output('xdotool', 'key', key)
            time.sleep(0.5)

    def type_row(self, key: str, value: str) -> None:
        """Leaves the value's editor open."""
        self.press('ctrl+n', *key, 'Tab', *value)

    def release(self, expected: str) -> None:
        def is_released() -> bool:
            self.press('ctrl+Return')
            return self.text(LINUX / 'letoctl', 'get', 'shop/dev') == expected

        self.press('ctrl+s')
        wait_until('the release', is_released)

    def test_it_releases_to_a_linux_server_over_tls(self) -> None:
        self.environment |= {'LETO_CONNECT': f'https://localhost:{self.serve()}', 'LETO_TOKEN': TOKEN,
                             'LETO_CA_FILE': 'ca.pem'}
        self.trust('ca.pem')
        self.output(LINUX / 'letoctl', 'set', 'shop/dev', 'a=1', '--create')
        with self.window(*self.leto):
            self.type_row('b', '2')
            self.release('a=1\nb=2\n')

    def test_a_draft_outlasts_signing_out_and_passes_both_ways(self) -> None:
        self.output(LINUX / 'letoctl', 'set', 'shop/dev', 'a=1', '--create')
        with self.window(*self.leto):
            self.type_row('b', '2')
        shutil.move(self.windows_data / 'drafts', self.linux_data / 'drafts')
        with self.window(LINUX / 'leto', 'shop/dev'):
            self.type_row('c', '3')
        shutil.move(self.linux_data / 'drafts', self.windows_data / 'drafts')
        with self.window(*self.leto):
            self.release('a=1\nb=2\nc=3\n')
