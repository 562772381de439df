"""Makes edits with Leto, and judges each result by what another parser reads in it."""

import copy
import json
import os
import pathlib
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import trees
from trees import Map, Path, Scalar, Tree, Value

IS_SLOW = bool(os.environ.get("LETO_TEST_SLOW"))
SEED = int(os.environ.get("LETO_TEST_SEED", "1"))
NEW = Value("str", "changed")
# Leto's names for the types that tests write.
TYPES = {"str": "string", "int": "number", "bool": "boolean", "null": "json"}

Json = dict[str, Any]


def corpus() -> pathlib.Path:
    shared = os.environ.get("LETO_SHARED") or pathlib.Path(__file__).resolve().parents[5] / "shared"
    if not (folder := pathlib.Path(shared, "corpus")).is_dir():
        print("Skipped: the public test files are not beside the source tree (../shared)")
        sys.exit(77)
    return folder


class Editor:
    """The program of editor.cpp."""

    def __init__(self) -> None:
        self.process = subprocess.Popen([sys.argv[1]], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(self, **request: Any) -> Json:
        self.process.stdin.write(json.dumps(request).encode() + b"\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())


@dataclass
class Edit:
    """`path` is that of the key to set or delete, or of the collection that gets the member `step`."""

    action: str
    section: int
    path: Path
    step: str | int = ""
    value: Value = NEW
    # The names of new maps or keys below the new member.
    below: tuple[str, ...] = ()


def edits_of(roots: list[Tree], suffix: str) -> Iterator[Edit]:
    """Sets and deletes each key, adds one to each map and below it, and inserts everywhere in each list."""
    has_depth = suffix in ("yaml", "json", "toml")
    for section, root in enumerate(roots):
        for path, node in trees.walk(root):
            size = len(trees.members(node))
            if path and size == 0 and (has_depth or isinstance(node, Scalar)):
                yield Edit("set", section, path)
                yield Edit("delete", section, path)
                if isinstance(path[-1], str):
                    yield Edit("add beside", section, path, "ADDED")
            if isinstance(node, Map):
                yield Edit("add", section, path, "ADDED")
                if has_depth or (suffix == "ini" and not path):
                    yield Edit("add", section, path, "ADDED", below=("inner",))
            elif isinstance(node, list):
                for index in range(size + 1):
                    is_map = size > 0 and isinstance(trees.resolved(node[min(index, size - 1)]), Map)
                    yield Edit("add", section, path, index, below=("inner",) if is_map else ())
                yield from (Edit("remove", section, (*path, i)) for i in range(size) if trees.members(node[i]))


class Wrong(Exception):
    pass


class Refused(Exception):
    pass


class Subject:
    """One text, open in Leto and read by another parser."""

    def __init__(self, editor: Editor, suffix: str, text: str, read: Callable[[str], list[Tree]]) -> None:
        self.editor, self.suffix, self.text = editor, suffix, text
        self.read = lambda text: read(text.removeprefix("\ufeff"))
        answer = editor.ask(suffix=suffix, text=text)
        if "fault" in answer:
            raise Refused(answer["fault"])
        self.roots = self.read(text)
        self.keys: dict[tuple[int, Path], Json] = {}
        for key in answer["keys"]:
            for place in key["places"]:
                self.keys[key["section"], tuple(place["path"])] = key
        self.data = self.data_of(self.roots)
        self.compare_keys()

    @staticmethod
    def data_of(roots: list[Tree]) -> dict[tuple[int, Path], Value]:
        return {(i, path): value for i, root in enumerate(roots) for path, value in trees.leaves(root).items()}

    def compare_keys(self) -> None:
        if missed := self.keys.keys() ^ {place for place in self.data if place[1]}:
            raise Wrong(f"the keys differ: {missed}")
        for place, key in self.keys.items():
            # Leto reads a .env file as a shell does, where that differs from dotenv.
            if self.data[place].type == "str" and self.data[place].text != key["value"] and self.suffix != "env":
                raise Wrong(f"{key['name']} is {key['value']!r}, not {self.data[place].text!r}")

    def keys_below(self, section: int, path: Path) -> list[Json]:
        if (section, path) in self.keys:
            return [self.keys[section, path]]
        return list({id(key): key for (i, other), key in self.keys.items()
                     if i == section and other[:len(path)] == path}.values())

    def plan(self, edit: Edit, root: Tree) -> list[Json]:
        """Carries the edit out on the tree, and gives the entries that ask Leto for it."""
        wanted = {"value": edit.value.text or ("null" if edit.value.type == "null" else ""),
                  "type": TYPES[edit.value.type]}
        if edit.action.startswith("add"):
            parent = edit.path[:-1] if edit.action == "add beside" else edit.path
            member: Tree = Scalar(edit.value)
            for name in reversed(edit.below):
                member = Map({name: member})
            is_before = isinstance(edit.step, int) and edit.step < len(trees.members(trees.reach(root, parent)))
            trees.add(root, parent, edit.step, member)
            after = {"after": self.keys[edit.section, edit.path]["name"]} if edit.action == "add beside" else {}
            return [{"section": edit.section, "path": [*parent, [edit.step] if is_before else edit.step, *edit.below],
                     **wanted, **after}]
        keys = self.keys_below(edit.section, edit.path)
        # A key that is written in two ways, as "a.b" and as "b" below "a", is edited in both.
        paths = [edit.path] if edit.action == "remove" else {tuple(place["path"]) for place in keys[0]["places"]}
        for path in paths:
            if edit.action == "set":
                trees.set_value(root, path, edit.value)
            else:
                trees.remove(root, trees.what_goes(root, path))
        return [{"key": key["name"], **(wanted if edit.action == "set" else {})} for key in keys]

    def make(self, edit: Edit) -> str:
        """The new text, which has exactly the data that is expected."""
        roots = copy.deepcopy(self.roots) if len(self.text) < 500 else self.read(self.text)
        answer = self.editor.ask(entries=self.plan(edit, roots[edit.section]))
        if "refused" in answer:
            raise Refused(answer["refused"])
        try:
            got = self.data_of(self.read(answer["text"]))
        except Exception as error:
            raise Wrong(f"it cannot be read: {error}\n{self.changes(answer['text'])}") from error
        if got != (expected := self.data_of(roots)):
            raise Wrong(f"it has {got.items() - expected.items()} for {expected.items() - got.items()}\n"
                        + self.changes(answer["text"]))
        return answer["text"]

    def set_back(self, edit: Edit) -> str:
        key = self.keys[edit.section, edit.path]
        answer = self.editor.ask(entries=[{"key": key["name"], **key}], again=True)
        if "refused" in answer:
            raise Refused("setting it back: " + answer["refused"])
        if answer["text"] != self.text and self.data_of(self.read(answer["text"])) != self.data:
            raise Wrong("setting it back gives other data\n" + self.changes(answer["text"]))
        return answer["text"]

    def changes(self, text: str) -> str:
        old, new = split_lines(self.text), split_lines(text)
        same = len(os.path.commonprefix([old, new]))
        tail = len(os.path.commonprefix([old[same:][::-1], new[same:][::-1]]))
        return "".join(f"    {sign} {line!r}\n" for sign, lines in (("-", old), ("+", new))
                       for line in lines[same:len(lines) - tail][:12])


def split_lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


class Tally:
    """Counts outcomes by syntax, and prints the failures."""

    def __init__(self) -> None:
        self.counts: dict[str, Counter[str]] = {}

    def count(self, suffix: str, outcome: str, number: int = 1) -> None:
        self.counts.setdefault(suffix, Counter())[outcome] += number

    def fail(self, suffix: str, message: str) -> None:
        self.count(suffix, "FAILED")
        print(f"FAILED {message}")

    def finish(self) -> None:
        for suffix, counts in self.counts.items():
            print(f"{suffix}: " + ", ".join(f"{number} {outcome}" for outcome, number in counts.items()))
        sys.exit(1 if not self.counts or any(counts["FAILED"] for counts in self.counts.values()) else 0)
