"""Edits every key of the real files in the corpus, or a sample of a big file's unless LETO_TEST_SLOW is set."""

import functools
import json
import pathlib
import random
import re
import shutil

import trees
from edits import IS_SLOW, SEED, Edit, Editor, Refused, Subject, Tally, Wrong, corpus, edits_of
from lines import LineJudge
from readers import PLACEHOLDER, READERS, read_yaml

BYTES_FOR_A_FILE = 200_000
# What a value's spelling can have that the one written over it cannot keep.
LOST_SPELLINGS = {
    # A null's spelling, the header of an empty block scalar, and where the lines were wrapped.
    "yaml": r"\A(|~|null|\|\s*)\Z|\A[^|].*\n",
    # Wrapping, escapes that are not needed, and the lack of a separator before no value.
    "properties": r"\\|\A\Z",
    # What a shell would not read as it is: spaces without quotes, an escape within single quotes, an expansion.
    "env": r"\A[^'\"].* |\A'[\s\S]*\\'|\$\w|`",
}


def check(subject: Subject, judge: LineJudge, edit: Edit) -> list[str]:
    is_borrowed = trees.is_borrowed(subject.roots[edit.section], edit.path)
    try:
        judge.check(edit, subject.make(edit))
    except Refused as refusal:
        if edit.action == "delete" and is_borrowed and '"<<"' in str(refusal):
            return ["deletes through << refused"]
        raise
    if edit.action != "set":
        return ["edits right"]
    key = subject.keys[edit.section, edit.path]
    if subject.suffix == "env" and key["value"] != subject.data[edit.section, edit.path].text:
        return ["edits right", "not set back, since a shell and dotenv differ"]
    restored = subject.set_back(edit)
    if restored == subject.text:
        return ["edits right", "set back to the same bytes"]
    written = judge.bytes[key["places"][0]["begin"]:key["places"][0]["end"]].decode()
    if not is_borrowed and not re.search(LOST_SPELLINGS.get(subject.suffix, "(?!)"), written):
        raise Wrong("setting it back gives other bytes\n" + subject.changes(restored))
    return ["edits right", "set back to the same data only"]


def check_file(editor: Editor, tally: Tally, file: pathlib.Path, suffix: str) -> None:
    text = file.read_bytes().decode()
    read = READERS[suffix]
    if suffix == "yaml" and PLACEHOLDER.search(text):
        read = functools.partial(read_yaml, takes_placeholders=True)
    try:
        subject = Subject(editor, suffix, text, read)
    except (Refused, Wrong) as error:
        if "duplicate-key" in file.name and "twice" in str(error):
            return tally.count(suffix, "file with a duplicate key refused")
        return tally.fail(suffix, f"{file.name}: {error}")
    if suffix == "env":
        expected = json.loads(file.with_suffix(".expected.json").read_bytes())
        assert {path[0]: value.text for (_, path), value in subject.data.items()} == expected, file
    tally.count(suffix, "files")
    judge = LineJudge(subject)
    edits = list(edits_of(subject.roots, suffix))
    if not IS_SLOW:
        edits = random.Random(SEED).sample(edits, min(len(edits), max(6, BYTES_FOR_A_FILE // (len(text) + 2000))))
    for edit in edits:
        try:
            for outcome in check(subject, judge, edit):
                tally.count(suffix, outcome)
        except (Refused, Wrong) as error:
            tally.fail(suffix, f"{file.name}: {edit}: {type(error).__name__}: {error}")


def main() -> None:
    editor, tally = Editor(), Tally()
    for file in sorted(corpus().rglob("*")):
        suffix = file.suffix[1:].replace("yml", "yaml")
        if suffix == "properties" and not shutil.which("java"):
            tally.count(suffix, "files skipped, since there is no java")
        elif suffix in READERS and ".expected" not in file.suffixes:
            check_file(editor, tally, file, suffix)
    tally.finish()


main()
