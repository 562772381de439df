"""Checks a page of the docs, its links and then its commands: run_page.py PAGE FOLDER_OF_PROGRAMS

Every relative link and picture must name a file that exists, and every #anchor a heading of its page.

The page's "sh" blocks run in order in one bash, in an empty folder with a home of its own. If there is a setup/NAME.sh,
it runs first, for NAME.md and its translations. Every command must succeed, unless its comment says "exits with N" or
"退出码为 N". One whose comment says "until stopped" runs beside the rest, and must stop cleanly at the end. Port 8080
becomes a free one.

A block marked "sh no-run" needs root, a display or a checkout. Its syntax is checked, and that its scripts exist.
"""
import os
import re
import socket
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BLOCK = re.compile(r'^ *```(?:sh|bash|shell)( no-run)?\n(.*?)^ *```$', re.M | re.S)
FENCED_BLOCK = re.compile(r'^ *```.*?^ *```$', re.M | re.S)
CODE_SPAN = re.compile(r'`[^`]*`')
HEADING = re.compile(r'^#+ +(.*)$', re.M)
LINK_TARGET = re.compile(r'\]\(([^)\s]+)[^)]*\)')


def prose_of(page: Path) -> str:
    return FENCED_BLOCK.sub('', page.read_text(encoding='utf-8'))


def anchors_of(page: Path) -> set[str]:
    """Names the headings as GitHub does, which numbers those that repeat."""
    titles = HEADING.findall(prose_of(page))
    names = Counter(re.sub(r'[^\w -]', '', title.lower()).replace(' ', '-') for title in titles)
    return {f'{name}-{repeat}' if repeat else name for name, count in names.items() for repeat in range(count)}


def broken_links(page: Path) -> list[str]:
    problems = []
    for link in LINK_TARGET.findall(CODE_SPAN.sub('', prose_of(page))):
        parts = urlsplit(link)
        if parts.scheme:
            continue
        target = page.parent / unquote(parts.path) if parts.path else page
        if not target.exists():
            problems.append(f'{link} does not exist')
        elif parts.fragment and (target.suffix != '.md' or unquote(parts.fragment) not in anchors_of(target)):
            problems.append(f'{link} names no heading')
    return problems


def with_expectation(line: str) -> str:
    if status := re.search(r' # .*(?:exits with|退出码为) (\d+)', line):
        return f'expect_status {status[1]} {line}'
    return f'start {line}' if re.search(r' # .*until stopped', line) else line


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(('127.0.0.1', 0))
        return int(probe.getsockname()[1])


def main(page: Path, programs: Path) -> int | str:
    if broken := broken_links(page):
        return '\n'.join(f'{page}: {problem}' for problem in broken)
    setup = HERE / 'setup' / (page.name.partition('.')[0] + '.sh')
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
