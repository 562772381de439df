"""YAML texts and their keys, by PyYAML, which shares no code with Leto."""
from collections.abc import Callable, Iterator
from typing import Any

import yaml

Json = dict[str, Any]
PLACEHOLDER = "<leto:secret>"
compose: Callable[..., yaml.Node | None] = yaml.compose


def is_document(name: str) -> bool:
    return name.endswith(".yml")


def comment_for(value: str) -> str:
    """Half of all values have a comment, which goes wherever they do."""
    return f"note {value[1:5]}" if int(value) % 2 else ""


def leaves(node: yaml.Node, name: str = "") -> Iterator[tuple[str, yaml.Node]]:
    if isinstance(node, yaml.MappingNode) and (node.value or not name):
        for key, child in node.value:
            yield from leaves(child, f"{name}.{key.value}" if name else key.value)
    elif isinstance(node, yaml.SequenceNode) and node.value:
        for index, child in enumerate(node.value):
            yield from leaves(child, f"{name}[{index}]")
    else:
        yield name, node


def keys_in(text: str) -> list[tuple[str, yaml.Node]]:
    root = compose(text, yaml.CSafeLoader)
    return list(leaves(root)) if root else []


def values_in_text(text: str) -> dict[str, str]:
    """The model has only strings, so anything else shows with its tag."""
    return {key: node.value if node.tag.endswith(":str") else f"{node.tag} {node.value}" for key, node in keys_in(text)}


def states_of(stored: dict[str, Json]) -> dict[str, Json]:
    """From a document's stored rows to the state of each key, as a plan has it."""
    text = stored["content"]["value"] if stored else ""
    lines, states = ["", *text.splitlines()], {}
    for key, node in keys_in(text):
        above, own = lines[node.start_mark.line].strip(), lines[node.start_mark.line + 1]
        comment = own.partition(" # ")[2] or (above[2:] if above.startswith("# ") else "")
        state = stored[key] if node.value == PLACEHOLDER else {"value": node.value, "secret": False}
        states[key] = state | {"comment": comment}
    return states


def text_of(states: dict[str, Json]) -> str:
    """For keys of one or two names."""
    lines, parents = [], set()
    for key, state in sorted(states.items()):
        parent, _, name = key.rpartition(".")
        if parent and parent not in parents:
            parents.add(parent)
            lines.append(f"{parent}:")
        value = PLACEHOLDER if state.get("secret") else f'"{state["value"]}"'
        comment = f" # {state['comment']}" if state.get("comment") else ""
        lines.append(f"{'  ' * bool(parent)}{name}: {value}{comment}")
    return "".join(f"{line}\n" for line in lines)


def stored_form(text: str, states: dict[str, Json]) -> dict[str, Json]:
    return {"content": {"value": text}} | {key: state for key, state in states.items() if state.get("secret")}


def entry_between(key: str, base: Json | None, wanted: Json | None) -> Json:
    entry = {"key": key, "action": "create" if not base else "update" if wanted else "delete",
             "base": base, "wanted": wanted}
    return {member: value for member, value in entry.items() if value}


def entries_between(before: dict[str, Json], after: dict[str, Json]) -> list[Json]:
    """Of two stored forms: the whole text, and the sealed items that differ."""
    return [entry_between(key, before.get(key), after.get(key)) for key in before | after
            if key == "content" or before.get(key) != after.get(key)]
