"""Runs the installer silently, there and back."""
import subprocess
from pathlib import Path

from machine import PACKAGES, USERS, Machine, wait_until, windows_path

CLASSES = r'HKCU\Software\Classes'
UNINSTALL = r'HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Leto'
ENVIRONMENT = r'HKCU\Environment'


class Installer(Machine):
    def install(self, *options: str, status: int = 0) -> None:
        self.output('wine', next(PACKAGES.glob('*-setup.exe')), '/S', *options, status=status)

    def uninstall(self, folder: Path) -> None:
        # The uninstaller hands over to a copy of itself, and returns at once.
        self.output('wine', folder / 'uninstall.exe', '/S')
        wait_until('the uninstaller', lambda: not self.registry(UNINSTALL))

    def test_it_installs_for_the_user_and_leaves_only_their_data(self) -> None:
        before = self.registry(ENVIRONMENT)
        self.install()
        folder = next(USERS.glob('*/AppData/Local/Programs/Leto'))
        self.assertEqual(1, len(list(USERS.glob('*/**/Start Menu/Programs/Leto.lnk'))))
        self.assertIn('Leto.Plan', self.registry(CLASSES + r'\.letoplan'))
        self.assertIn(r'Leto\\leto.exe\" -- \"%1\"', self.registry(CLASSES + r'\Leto.Plan'))
        self.assertEqual(before, self.registry(ENVIRONMENT))
        self.assertEqual('', self.registry(r'HKLM' + UNINSTALL.removeprefix('HKCU')))
        self.output('wine', folder / 'letoctl.exe', 'set', 'shop/dev', 'kept=yes', '--create')
        self.output('wine', folder / 'letoctl.exe', 'set', 'shop/dev', 'a=1', '-o', 'friday 计划.letoplan')
        # Wine's shell ignores the file types of a single user, so this runs the registered command itself.
        with self.running('wine', folder / 'leto.exe', '--', windows_path(self.folder / 'friday 计划.letoplan')) as leto:
            self.focus('friday')
            self.output('wine', 'taskkill', '/im', 'leto.exe')
            leto.wait(60)

        self.uninstall(folder)
        self.assertFalse(folder.exists())
        self.assertEqual([], list(USERS.glob('*/**/Start Menu/Programs/Leto.lnk')))
        self.assertEqual('', self.registry(CLASSES + r'\.letoplan') + self.registry(CLASSES + r'\Leto.Plan'))
        self.assertTrue((self.windows_data / 'store.leto').exists())
        self.assertEqual('yes\n', self.text('wine', self.unzip() / 'letoctl.exe', 'get', 'shop/dev', 'kept'))

    def test_a_long_path_and_the_users_files_survive_an_upgrade_and_a_removal(self) -> None:
        entries = ';'.join(rf'%USERPROFILE%\工具 {number}' for number in range(200))
        self.set_registry(ENVIRONMENT, 'Path', entries + ';;', 'REG_EXPAND_SZ')
        before = self.registry(ENVIRONMENT)
        folder = self.folder / 'Leto'
        # /D takes the rest of the command line, without quotation marks.
        self.install('/PATH', *f'/D={windows_path(folder)}'.split(' '))
        installed = self.registry(ENVIRONMENT)
        self.assertGreater(len(installed), len(before))
        self.assertIn('letoctl 0.', self.text('wine', folder / 'letoctl.exe', '--version'))
        (folder / 'mine.letoplan').touch()

        self.install()
        self.assertEqual(installed, self.registry(ENVIRONMENT))
        with subprocess.Popen(['wine', folder / 'letoctl.exe', '-c', 's', 'set', 'a/b', 'k', '--stdin', '--create'],
                              stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, cwd=self.folder) as busy:
            wait_until('letoctl', lambda: 'letoctl.exe' in Path(f'/proc/{busy.pid}/maps').read_text())
            self.install(status=2)
            busy.communicate(b'value')

        self.uninstall(folder)
        self.assertEqual(before, self.registry(ENVIRONMENT))
        self.assertEqual(['mine.letoplan'], [file.name for file in folder.iterdir()])

    def test_the_zip_has_qt_as_libraries_and_every_licence(self) -> None:
        folder = self.unzip()
        for library in ('Core', 'Gui', 'Network', 'Widgets'):
            self.assertTrue((folder / f'Qt6{library}.dll').exists())
        self.assertTrue((folder / 'licences/qt6-base/LGPL-3.0-only.txt').exists())
        for package in ('qtkeychain', 'sqlite3', 'libsodium', 'libyaml', 'expat', 'libzip', 're2', 'libboost1.81-dev'):
            self.assertTrue((folder / 'licences' / package / 'copyright').exists(), package)
        self.assertEqual(['leto.exe', 'letoctl.exe'], sorted(file.name for file in folder.glob('*.exe')))
