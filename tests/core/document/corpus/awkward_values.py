"""Writes seeded awkward values and names over every style of every syntax, with each sort of line end and a BOM."""

import random
import re
import shutil
import subprocess

from edits import IS_SLOW, SEED, Edit, Editor, Refused, Subject, Tally, Wrong, edits_of
from readers import READERS, plain_tree
from trees import Tree, Value

PIECES = [
    "no", "010", "a: b", "#x", " #x", "\n", "\n\n", " ", "\t", "\r\n", "'", '"', "\\", "x", "é😀", "- ", "[", "]", "{",
    "}", ",", "=", ":", ";", "!", "&a", "*a", "|", ">", "%", "@a@", "`", "$HOME", "---", "null", "~", "true", "1e3",
    "12:30", "'" * 3, '"' * 3, "\\n", "\x01", "\x7f", "\x85", "\u2028", "\ufeff", "//", "/*", "<<", "? ", ".",
]
TYPED = [Value("int", "42"), Value("bool", "true"), Value("null", "")]

TEXTS = {
    "yaml": [
        "plain: x # c\nsingle: 'x'\ndouble: \"x\"\nempty:\nnumber: 1\ntagged: !!str x\nown: !Ref x\nlong: a\n  b\n",
        "clip: |\n  x\n\nstrip: |- # c\n    x\n  # d\nkeep: |+\n  x\n\n"
        "fold: >\n  x\n  y\nstep: >2-\n   x\nlast: |\n  x\n",
        "plain: one two\n  three\n\n  four\nsingle: 'one two\n  it''s so'\ndouble: \"one two\n  a\\tb c\"\n"
        "fold: >\n  one two\n  three\n\n    four\n  five\n",
        "list:\n- x\n- 'x'\n- k: x\n  l: x\n- - x\n-\n- |\n  x\nmap:\n    k: {}\n    l: []\n",
        "list: [x, 'x', \"x\", [x], k: x]\nmap: {k: x, l, \"m\":1}\nlines: [\n  x, # c\n  y\n]\n",
        "a: &a x\nb: *a\nc: &c\n  k: x\n  l: [x]\nd: *c\ne:\n  <<: *c\n  m: x\n---\n? k\n: x\n",
    ],
    "json": [
        '{\n  // c\n  "a": "x", // d\n  "b": [\n    1,\n    {"k": null}\n  ],\n  "c": {}\n}\n',
        '{"a":"x","b":[true]}\n',
    ],
    "toml": [
        "basic = \"x\" # c\nliteral = 'x'\nlines = \"\"\"\nx\n\"\"\"\nraw = '''\nx\n'''\nnumber = 1\na.b = 'x'\n",
        "list = ['x', \"x\"]\ninline = {k = 'x'}\n\n[table]\nk = 'x'\n\n[[tables]]\nk = \"x\"\n\n[[tables]]\nk = 1\n",
    ],
    "ini": ["top = x\n\n[one]\n; c\nequals = x\ncolon: x\nempty =\nlines = x\n  y\n\n[two]\nk=x\n"],
    "env": ["# c\nBARE=x\nSINGLE='x' # c\nDOUBLE=\"x\"\nEMPTY=\nexport OUT=x\nLINES=\"x\ny\"\n"],
    "properties": ["# c\nequals=x\ncolon : x\nspace x\nempty\nlines=x\\\n  y\nescaped=\\u00e9\n"],
}


def read_with_shell(text: str) -> list[Tree]:
    """Leto takes a shell's side where dotenv differs. Nothing but builtins can run here, and variables stay as text."""
    script = "set -a\n" + text.replace("\r\n", "\n") + "\n"
    names = dict.fromkeys(re.findall(r"(?m)^(?:export )?([A-Z]+)=", text))
    script += "".join(f"printf '%s\\0' \"${name}\"\n" for name in names)
    done = subprocess.run(["/bin/sh"], input=script.encode(), capture_output=True, check=True,
                          env={"PATH": "/nonexistent", "HOME": "$HOME"})
    return [plain_tree(dict(zip(names, done.stdout.decode().split("\0"))))]


def cannot_hold(suffix: str, edit: Edit) -> bool:
    """INI has neither quotes nor escapes, and .env has no escape for a carriage return that a shell reads."""
    text = edit.value.text
    if suffix == "ini":
        return "\n" in text or text != text.strip()
    return suffix == "env" and "\r" in text


def awkward_text(chance: random.Random, suffix: str) -> str:
    # configparser also trims Unicode's spaces, which other readers of INI do not. A shell's output goes to files.
    unfit = {"ini": "\x85\u2028", "env": "<>\r"}.get(suffix, "")
    pieces = [piece for piece in PIECES if not set(piece) & set(unfit)]
    return "".join(chance.choices(pieces, k=chance.choice([0, 1, 1, 1, 2, 2, 3, 5])))


def check(subject: Subject, chance: random.Random, edit: Edit) -> str:
    has_types = subject.suffix in ("yaml", "json", "toml")
    edit.value = Value("str", awkward_text(chance, subject.suffix))
    if edit.action == "set" and (old := subject.data[edit.section, edit.path]).type == "str" and chance.random() < 0.4:
        at = chance.randint(0, len(old.text))
        edit.value = Value("str", old.text[:at] + edit.value.text + old.text[at + chance.randint(0, 2):])
    if has_types and chance.random() < 0.1:
        edit.value = chance.choice(TYPED[:2] if subject.suffix == "toml" else TYPED)
    if edit.step == "ADDED" and subject.suffix not in ("ini", "env") and chance.random() < 0.5:
        edit.step = awkward_text(chance, subject.suffix) + chance.choice(["z", "z" + awkward_text(chance, "")])
    try:
        text = subject.make(edit)
    except Refused:
        if cannot_hold(subject.suffix, edit):
            return "refused, since the syntax cannot hold the value"
        raise
    if text.startswith("\ufeff") != subject.text.startswith("\ufeff"):
        raise Wrong("the byte order mark has changed")
    if "\r\n" in subject.text and re.search(r"(?<!\r)\n", text):
        raise Wrong("the line ends are mixed\n" + subject.changes(text))
    if edit.action == "set":
        subject.set_back(edit)
    return "edits right"


def main() -> None:
    editor, tally = Editor(), Tally()
    chance = random.Random(SEED)
    for suffix, texts in TEXTS.items():
        if suffix == "properties" and not shutil.which("java"):
            tally.count(suffix, "skipped, since there is no java")
            continue
        for plain in texts:
            for text in (plain, plain[:-1], plain.replace("\n", "\r\n"), "\ufeff" + plain.replace("\n", "\r\n")[:-2]):
                subject = Subject(editor, suffix, text, read_with_shell if suffix == "env" else READERS[suffix])
                edits = [edit for edit in edits_of(subject.roots, suffix) if edit.action not in ("delete", "remove")]
                for edit in (Edit(**vars(chance.choice(edits))) for _ in range(1000 if IS_SLOW else 40)):
                    try:
                        tally.count(suffix, check(subject, chance, edit))
                    except (Refused, Wrong) as error:
                        tally.fail(suffix, f"{text!r}: {edit}: {type(error).__name__}: {error}")
    tally.finish()


main()
