"""Installs the build into a prefix of its own, and uses what is there with the real tools."""
import os
import pty
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAMS = ('leto', 'letod', 'letoctl')


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.prefix = cls.home / 'any prefix'
        cls.share = cls.prefix / 'share'
        cls.environment = {'HOME': str(cls.home), 'LANG': 'C.UTF-8', 'TERM': 'dumb', 'MANWIDTH': '500',
                           'SHARE': str(cls.share), 'PATH': f'{cls.prefix}/bin:{os.environ["PATH"]}'}
        for program in PROGRAMS:
            cls.output(os.environ['LETO_CMAKE'], '--install', os.environ['LETO_BUILD'], '--prefix', cls.prefix,
                       '--component', program)

    @classmethod
    def output(cls, *command):
        return subprocess.check_output(command, cwd=cls.home, env=cls.environment, stderr=subprocess.STDOUT, text=True)


class Files(Installed):
    def test_manual_pages_hold_every_option_of_the_help(self):
        for command in (['leto'], ['letod'], ['letoctl'], ['letoctl', 'set'], ['letoctl', 'token', 'create']):
            page = self.output('man', '--warnings', '-l', self.share / f'man/man1/{command[0]}.1.gz')
            self.assertNotIn('troff:', page)
            self.assertIn(' '.join(command), page)
            options = re.findall(r'--[a-z-]+', self.output(*command, '--help'))
            self.assertIn('--version', options)
            self.assertEqual([], [option for option in options if option not in page])

    def test_server_and_command_line_need_no_gui_library(self):
        for program in PROGRAMS:
            self.assertEqual(program == 'leto', 'Qt6Gui' in self.output('ldd', self.prefix / 'bin' / program))

    def test_plans_open_in_the_window(self):
        self.assertEqual('', self.output('desktop-file-validate', self.share / 'applications/leto.desktop'))
        self.output('update-mime-database', self.share / 'mime')
        self.output('update-desktop-database', self.share / 'applications')
        mime_type = re.search(r':(.*):\*\.letoplan', (self.share / 'mime/globs2').read_text())[1]
        self.assertIn(f'{mime_type}=leto.desktop', (self.share / 'applications/mimeinfo.cache').read_text())


class Completion(Installed):
    CASES = {
        'letoctl rollb': 'letoctl rollback',
        'letoctl -c set tok\tcr': 'letoctl -c set token create',
        'letoctl set shop/dev --dry': 'letoctl set shop/dev --dry-run',
        'letoctl token create mei --js': 'letoctl token create mei --json',
        'letoctl get shop/dev --format ya': 'letoctl get shop/dev --format yaml',
        'letoctl get shop/dev --format=ya': 'letoctl get shop/dev --format=yaml',
        'letoctl grant mei rel': 'letoctl grant mei release',
        'letoctl apply -m title shop/dev sal': 'letoctl apply -m title shop/dev sale.letoplan',
        'letoctl get sal': 'letoctl get sal',
        'letod --tls-key sal': 'letod --tls-key sale.letoplan',
        'leto sal': 'leto sale.letoplan',
    }

    def check(self, shell, setup):
        """Types each line and Tab, then has the shell echo the line instead of running it."""
        (self.home / 'sale.letoplan').touch()
        process, terminal = pty.fork()
        if process == 0:
            os.chdir(self.home)
            os.execvpe(shell[0], shell, self.environment)
        self.addCleanup(os.waitpid, process, 0)
        self.addCleanup(os.close, terminal)

        def answer_to(keys):
            os.write(terminal, keys.encode())
            seen = b''
            while not (answer := re.search(rb'=>(.*?)\r\n.*ready:', seen, re.S)):
                seen += os.read(terminal, 4096)
            return answer[1].decode().strip()

        answer_to(f'{setup}; say() {{ echo "="">$*"; }}; PS1="ready"":"; say\n')
        for typed, completed in self.CASES.items():
            self.assertEqual(completed, answer_to(f'{typed}\t\x01say \n'))

    def test_bash(self):
        self.check(['bash', '--norc', '-i'], '. /usr/share/bash-completion/bash_completion; '
                   'for file in "$SHARE"/bash-completion/completions/*; do . "$file"; done')

    def test_zsh(self):
        self.check(['zsh', '-f', '-i'],
                   'bindkey -e; fpath=($SHARE/zsh/vendor-completions $fpath); autoload compinit; compinit -u -D')


if __name__ == '__main__':
    unittest.main()
