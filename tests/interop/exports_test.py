"""Exports awkward values, and reads each file with the programs that it is for."""
import argparse
import configparser
import json
import os
import random
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

import yaml

PIECES = ["a", "München", "早安", "🙂", " ", "\t", "\n", "\r", "\\", "\\n", "\\u0041", "'", '"', "#", "!", "=", ":",
          ": ", "- ", "---", "#---", "[", "{", "&", "*", "%", "@", "`", "$", "~", "|", ">", ",", ";", "\x85", "\xa0",
          "\u2028", "\ufeff", "\x1b", "no", "null", "010", "1e3", "1_000", "0x1F", "1:30", "2027-01-02", ".inf"]
Items = dict[str, str]


def flattened(tree: object, name: str = "") -> Iterator[tuple[str, object]]:
    if isinstance(tree, dict):
        for key, value in tree.items():
            yield from flattened(value, f"{name}.{key}" if name else key)
    else:
        yield name, tree


def as_spring_reads(path: Path) -> Items | None:
    cache = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "leto-interop"
    program = Path(os.environ.get("LETO_INTEROP_CACHE", cache)) / "java-spring/run"
    if not program.exists() and not os.environ.get("LETO_TEST_ALL_CLIENTS"):
        print("SKIP: Spring Boot's loaders are not tested: they need Java and Maven")
        return None
    pairs = (line.split("=") for line in subprocess.check_output([program, path], text=True).splitlines())
    return {bytes.fromhex(key).decode(): bytes.fromhex(value).decode() for key, value in pairs}


def as_configparser_reads(path: Path) -> Items:
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(path, "utf-8")
    return {f"{section}.{key}": value for section in parser.sections() for key, value in parser[section].items()}


class Exporter:
    def __init__(self, letoctl: Path, folder: Path) -> None:
        self._command = [str(letoctl), "-c", str(folder / "store.leto")]
        self._folder = folder

    def write(self, items: Items, name: str, *options: str) -> Path:
        address, path = f"shop/dev/{name.replace('.', '-')}", self._folder / name
        subprocess.run([*self._command, "apply", address, "-", "--format", "json", "--create"], check=True,
                       input=json.dumps(items).encode(), capture_output=True)
        get = [*self._command, "get", address, "--format", path.suffix[1:], *options]
        path.write_bytes(subprocess.check_output(get))
        return path


def compare(reader: str, got: object, items: Items) -> None:
    if isinstance(got, dict):
        wrong = [(key, value, got.get(key)) for key, value in items.items() if got.get(key) != value]
        assert not wrong and len(got) == len(items), f"{reader}: {len(wrong)} differ, such as {wrong[:5]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--letoctl", type=Path, default="build/release/bin/letoctl")
    draw = random.Random(1)
    values = ["", *PIECES, *("".join(draw.choices(PIECES, k=draw.randint(2, 4))) for _ in range(1500))]
    items = {f"group{n % 7}.key{n}": value for n, value in enumerate(values)}
    odd_keys = items | {f"{piece}k{piece}{n}": "1" for n, piece in enumerate(PIECES) if piece.isprintable()}
    with tempfile.TemporaryDirectory() as folder:
        exporter = Exporter(parser.parse_args().letoctl, Path(folder))
        # Spring trims a key, and takes one that starts with a comment's sign for a comment even if that is escaped.
        spring_keys = {key: value for key, value in odd_keys.items() if key == key.strip() and key[0] not in "#!"}
        compare("Spring, properties", as_spring_reads(exporter.write(spring_keys, "a.properties")), spring_keys)
        flat, nested = exporter.write(odd_keys, "flat.yaml"), exporter.write(items, "nested.yaml", "--nested")
        for path, wanted in ((flat, odd_keys), (nested, items)):
            compare(f"Spring, {path.name}", as_spring_reads(path), wanted)
            compare(f"PyYAML, {path.name}", dict(flattened(yaml.safe_load(path.read_bytes()))), wanted)
        compare("json", json.loads(exporter.write(odd_keys, "a.json").read_bytes()), odd_keys)
        compare("tomllib", dict(flattened(tomllib.loads(exporter.write(items, "a.toml").read_bytes().decode()))), items)
        one_line = {key: value for key, value in items.items() if value.isprintable() and value == value.strip()}
        compare("configparser", as_configparser_reads(exporter.write(one_line, "a.ini")), one_line)


if __name__ == "__main__":
    main()
