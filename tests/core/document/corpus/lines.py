"""Which lines an edit may change."""

import re

import trees
from edits import Edit, Subject, Wrong, split_lines

COMMENT = {"yaml": r"#", "toml": r"#", "env": r"#", "properties": r"[#!]", "ini": r"[#;]", "json": r"//"}


class LineJudge:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.bytes = subject.text.encode()
        self.lines = split_lines(subject.text.removeprefix("\ufeff"))

    def is_comment(self, line: int) -> bool:
        return line > 0 and bool(re.match(r"\s*" + COMMENT[self.subject.suffix], self.lines[line - 1]))

    def with_comments(self, line: int) -> set[int]:
        return {line} | (self.with_comments(line - 1) if self.is_comment(line - 1) else set()) if line else set()

    def value_lines(self, place: dict) -> set[int]:
        first = place["lines"][-1]
        return set(range(first, max(first, self.bytes.count(b"\n", 0, place["end"]) + 1) + 1))

    def own_lines(self, edit: Edit) -> set[int]:
        """Those of the key that is set, of all that is deleted, or of the brackets that get a member."""
        root = self.subject.roots[edit.section]
        is_add = edit.action.startswith("add")
        path = edit.path[:-1] if edit.action == "add beside" else edit.path
        lines: set[int] = set()
        for place in (place for key in self.subject.keys_below(edit.section, path) for place in key["places"]):
            if edit.action == "set":
                lines |= self.value_lines(place)
            elif is_add:
                near = place["lines"][max(len(path) - 1, 0):len(path) + 1]
                # Empty brackets can stand below their key.
                near = [*near, *(self.value_lines(place) if len(place["lines"]) == len(path) else ())]
                lines |= {line for line in near if re.search(r"[\[{*]", self.lines[line - 1])}
            else:
                gone = trees.what_goes(root, path if edit.action == "remove" else tuple(place["path"]))
                starts = place["lines"][len(gone) - 1:]
                lines |= self.value_lines(place).union(*map(self.with_comments, starts))
                if self.subject.suffix in ("yaml", "json"):
                    lines |= {line for line in range(starts[0], starts[-1]) if not self.is_comment(line)}
                if len(gone) > 1 and (isinstance(gone[-1], int) or trees.is_borrowed(root, gone)):
                    lines.add(place["lines"][len(gone) - 2])
                elif isinstance(gone[-1], int) and len(trees.members(root)) == 1:
                    lines.add(starts[0] - 1)
        if edit.action in ("delete", "remove"):
            # An anchor that goes is handed to its first alias.
            for anchor in re.findall(r" &(\w+)", "".join(self.lines[line - 1] for line in lines)):
                lines.update([number for number, line in enumerate(self.lines, 1) if f" *{anchor}" in line][:1])
            # What closes a collection goes with it, as does the gap that parted a table from another.
            gap = "?" if self.subject.suffix in ("toml", "ini") else ""
            for line in sorted(lines):
                if gap and line > 1 and not self.lines[line - 2].strip():
                    lines.add(line - 1)
                while line < len(self.lines) and re.fullmatch(rf"\s*([\]}}]+,?){gap}\s*", self.lines[line]):
                    lines.add(line := line + 1)
        return lines

    def bare(self, line: str) -> str:
        """Without what a neighbour may hand over: a list's dash, a comma, or the line end of a last line."""
        if self.subject.suffix == "yaml":
            line = re.sub(r"^[ -]*- ", lambda dashes: " " * len(dashes[0]), line)
        elif self.subject.suffix in ("json", "toml"):
            line = re.sub(r",(?=\s*(//.*|#.*)?\s*$)", "", line)
        return line if line.endswith("\n") else line + ("\r\n" if "\r\n" in self.subject.text else "\n")

    def check(self, edit: Edit, text: str) -> None:
        if text.startswith("\ufeff") != self.subject.text.startswith("\ufeff"):
            raise Wrong("the byte order mark has changed")
        own = self.own_lines(edit)
        new = split_lines(text.removeprefix("\ufeff"))
        others = [line for number, line in enumerate(self.lines, 1) if number not in own]
        rest = iter(new)
        for line in others:
            if not any(line == found or self.bare(line) == self.bare(found) for found in rest):
                raise Wrong(f"the line {line!r} has changed\n" + self.subject.changes(text))
        most = len(own) + (edit.action.startswith("add") and 2 + 2 * len(edit.below))
        # An empty block scalar has no line for a value yet.
        most += edit.action == "set" and bool(re.search(r": [|>][-+]?\s*$", self.lines[max(own) - 1]))
        if len(new) - len(others) > most and not trees.is_borrowed(self.subject.roots[edit.section], edit.path):
            raise Wrong("lines have been added\n" + self.subject.changes(text))
