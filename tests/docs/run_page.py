"""Runs the commands that a page of the docs shows: run_page.py PAGE FOLDER_OF_PROGRAMS

The page's "sh" blocks run in order in one bash, in an empty folder with a home of its own, after setup/PAGE.sh if there
is one. Every command must succeed, unless its comment says "exits with N". One whose comment says "until stopped" runs
beside the rest, and must stop cleanly at the end. Port 8080 becomes a free one.

A block marked "sh no-run" needs root, a display or a checkout. Its syntax is checked, and that its scripts exist.
"""
import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BLOCK = re.compile(r'^ *```(?:sh|bash|shell)( no-run)?\n(.*?)^ *```$', re.M | re.S)


def with_expectation(line):
    if status := re.search(r' # .*exits with (\d+)', line):
        return f'expect_status {status[1]} {line}'
    return f'start {line}' if re.search(r' # .*until stopped', line) else line


def free_port():
    with socket.socket() as probe:
        probe.bind(('127.0.0.1', 0))
        return probe.getsockname()[1]


def main(page, programs):
    setup = HERE / 'setup' / f'{page.stem}.sh'
    lines = [(HERE / 'prelude.sh').read_text(), setup.read_text() if setup.exists() else '']
    for is_skipped, block in BLOCK.findall(page.read_text(encoding='utf-8')):
        subprocess.run(['bash', '-n'], input=block.encode(), check=True)
        for script in re.findall(r'\bscripts/[\w.-]+', block):
            if not (ROOT / script).exists():
                return f'{page.name} names {script}, which does not exist'
        if not is_skipped:
            lines += map(with_expectation, block.splitlines())
    script = '\n'.join(lines + ['stop_started']).replace(':8080', f':{free_port()}')
    with tempfile.TemporaryDirectory() as folder:
        environment = {'HOME': folder, 'LANG': 'C.UTF-8', 'PATH': f'{programs}:{os.environ["PATH"]}'}
        return subprocess.run(['bash', '-c', script], cwd=folder, env=environment, stdin=subprocess.DEVNULL).returncode


if __name__ == '__main__':
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2]).resolve()))
