"""Parsers that share no code with Leto. Each gives a tree for each section of a text."""

import configparser
import functools
import json
import pathlib
import re
import subprocess
import tomllib
from collections.abc import Callable
from typing import Any

import yaml
from trees import Alias, Map, Scalar, Tree, Value

CORE_TAG = "tag:yaml.org,2002:"
PLACEHOLDER = re.compile(r"(?<=[\s\[,])@(?=[\w.-]+@)")


class Loader(yaml.SafeLoader):
    """YAML lets an anchor's name be used again, which PyYAML by itself does not."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if not self.check_event(yaml.AliasEvent):
            self.anchors.pop(self.peek_event().anchor, None)
        return super().compose_node(parent, index)


def plain_tree(data: Any) -> Tree:
    if isinstance(data, dict):
        return Map({name: plain_tree(member) for name, member in data.items()})
    if isinstance(data, list):
        return [plain_tree(member) for member in data]
    if data is None:
        return Scalar(Value("null", ""))
    return Scalar(Value(type(data).__name__, str(data).lower() if isinstance(data, bool) else str(data)))


def yaml_tree(node: yaml.Node, seen: dict[int, Tree]) -> Tree:
    if id(node) in seen:
        return Alias(seen[id(node)])
    if isinstance(node, yaml.SequenceNode):
        tree: Tree = [yaml_tree(member, seen) for member in node.value]
    elif isinstance(node, yaml.MappingNode):
        tree = Map()
        for key, member in node.value:
            yaml_tree(key, seen)
            if key.tag == CORE_TAG + "merge":
                tree.merged.append(yaml_tree(member, seen))
            else:
                assert key.value not in tree.own, f"{key.value} is in its map twice"
                tree.own[key.value] = yaml_tree(member, seen)
    else:
        tag = node.tag
        if not tag.startswith(CORE_TAG) or tag == CORE_TAG + "binary":
            is_plain = not node.style and tag != CORE_TAG + "binary"
            tag = yaml.resolver.Resolver().resolve(yaml.ScalarNode, node.value, (is_plain, not is_plain))
        kind = tag.removeprefix(CORE_TAG)
        tree = Scalar(Value(kind, "" if kind == "null" else node.value.replace("\ufdd0", "@")))
    seen[id(node)] = tree
    return tree


def read_yaml(text: str, loader: Any = None, takes_placeholders: bool = False) -> list[Tree]:
    """PyYAML's own scanner is too slow for long texts, so they go through its binding to libyaml."""
    loader = loader or (Loader if len(text) < 2500 else yaml.CSafeLoader)
    text = PLACEHOLDER.sub("\ufdd0", text) if takes_placeholders else text
    roots = [yaml_tree(root, {}) for root in yaml.compose_all(text, loader)]
    return [Map() if isinstance(root, Scalar) and root.value.type == "null" else root for root in roots] or [Map()]


def read_json(text: str) -> list[Tree]:
    string = r'("(?:[^"\\]|\\.)*")'
    if re.search(r"(?m)(^|\s)/[/*]", text):
        text = re.sub(string + r"|//[^\n]*|/\*[\s\S]*?\*/", r"\1", text)
    return [plain_tree(json.loads(text))]


def read_toml(text: str) -> list[Tree]:
    return [plain_tree(tomllib.loads(text))]


def read_ini(text: str) -> list[Tree]:
    parser = configparser.RawConfigParser(default_section="\0")
    parser.optionxform = str  # type: ignore[assignment, method-assign]
    parser.read_string("[\1]\n" + text.replace("\r\n", "\n"))
    sections = {name: dict(parser[name]) for name in parser.sections()}
    return [plain_tree(sections.pop("\1") | sections)]


def read_env(text: str) -> list[Tree]:
    """What parse() of Node's dotenv does. It gives the corpus's expected files, which that library made."""
    line = (r"""(?m)^\s*(?:export\s+)?([\w.-]+)(?:\s*=\s*?|:\s+?)"""
            r"""(\s*'(?:\\'|[^'])*'|\s*"(?:\\"|[^"])*"|\s*`(?:\\`|[^`])*`|[^#\r\n]+)?\s*(?:#.*)?$""")
    values = {}
    for name, written in re.findall(line, re.sub(r"\r\n?", "\n", text)):
        value = re.sub(r"""(?m)^(['"`])([\s\S]*)\1$""", r"\2", written.strip())
        values[name] = value.replace("\\n", "\n").replace("\\r", "\r") if written.strip()[:1] == '"' else value
    return [plain_tree(values)]


@functools.cache
def java() -> "subprocess.Popen[str]":
    source = pathlib.Path(__file__).with_name("ReadProperties.java")
    return subprocess.Popen(["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", source],
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def read_properties(text: str) -> list[Tree]:
    print(text.encode().hex(), file=java().stdin, flush=True)
    pairs = ([bytes.fromhex(half).decode() for half in pair.split("=")] for pair in java().stdout.readline().split())
    return [plain_tree(dict(pairs))]


READERS: dict[str, Callable[[str], list[Tree]]] = {
    "yaml": read_yaml, "json": read_json, "toml": read_toml, "ini": read_ini, "env": read_env,
    "properties": read_properties,
}
