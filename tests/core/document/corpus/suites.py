"""Edits every key of the YAML and TOML test suites. An edit may be refused, seldom, but never gives wrong data."""

import functools
import json
from collections import Counter
from collections.abc import Callable

import yaml
from edits import Editor, Refused, Subject, Tally, Wrong, corpus, edits_of
from readers import Loader, plain_tree, read_toml, read_yaml
from trees import Map, Tree

MOST_REFUSED = 0.05
UNREAD = "more edits that cases without keys would have"


def documents_in(text: str) -> list[Tree]:
    roots = []
    while text := text.strip():
        data, end = json.JSONDecoder().raw_decode(text)
        roots.append(Map() if data is None else plain_tree(data))
        text = text[end:]
    return roots or [Map()]


def agrees(roots: list[Tree], suite: list[Tree]) -> bool:
    """The suite's JSON has numbers by value, so only the keys and the strings are compared."""
    got, expected = Subject.data_of(roots), Subject.data_of(suite)
    return got.keys() == expected.keys() and all(
        got[place].text == value.text for place, value in expected.items() if value.type == "str")


def yaml_reader_for(text: str) -> Callable[[str], list[Tree]]:
    """PyYAML's own scanner, or where that fails the case, its binding to libyaml."""
    try:
        read_yaml(text, Loader)
    except (yaml.YAMLError, TypeError):
        return functools.partial(read_yaml, loader=yaml.CSafeLoader)
    return functools.partial(read_yaml, loader=Loader)


def check_case(editor: Editor, tally: Tally, suffix: str, case: dict[str, str]) -> None:
    text = case[suffix]
    roots = documents_in(case["json"]) if suffix == "yaml" else read_toml(text.removeprefix("\ufeff"))
    edits = list(edits_of(roots, suffix))
    tally.count(suffix, "cases")
    try:
        subject = Subject(editor, suffix, text, yaml_reader_for(text) if suffix == "yaml" else read_toml)
        if not agrees(subject.roots, roots):
            print(f"{case['id']}: PyYAML, and so Leto, reads it otherwise than the suite")
            tally.count(suffix, "cases read as PyYAML does")
            edits = list(edits_of(subject.roots, suffix))
        tally.count(suffix, "edits", len(edits))
    except Refused as refusal:
        if edits:
            print(f"{case['id']}: {len(edits)} edits refused: {refusal}")
        tally.count(suffix, "cases without keys" if edits else "cases that are one scalar")
        return tally.count(suffix, UNREAD, len(edits))
    except Wrong as error:
        return tally.fail(suffix, f"{case['id']}: {error}\n{text!r}")
    for edit in edits:
        try:
            subject.make(edit)
            if edit.action == "set":
                subject.set_back(edit)
        except Refused as refusal:
            print(f"{case['id']}: {edit}: {refusal}")
            tally.count(suffix, "refused")
        except Wrong as error:
            tally.fail(suffix, f"{case['id']}: {edit}: {error}")


def main() -> None:
    editor, tally = Editor(), Tally()
    for suffix in ("yaml", "toml"):
        for line in (corpus() / f"documents/suites/{suffix}.jsonl").read_bytes().splitlines():
            check_case(editor, tally, suffix, json.loads(line))
        share = tally.counts[suffix]["refused"] / tally.counts[suffix]["edits"]
        print(f"{suffix}: {share:.1%} of the edits are refused")
        if share >= MOST_REFUSED:
            tally.fail(suffix, "too many are refused")
    total = sum(tally.counts.values(), Counter())
    share = (total["refused"] + total[UNREAD]) / (total["edits"] + total[UNREAD])
    print(f"Both, counting the cases without keys too: {share:.1%}")
    if share >= MOST_REFUSED:
        tally.fail("yaml", "too many cases have no keys")
    tally.finish()


main()
