"""A document's data as another parser reads it, and what an edit must make of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, Union

Step = str | int
Path = tuple[Step, ...]
Tree = Union["Scalar", "Alias", "Map", list["Tree"]]


class Value(NamedTuple):
    type: str
    text: str


@dataclass(eq=False)
class Scalar:
    value: Value


@dataclass(eq=False)
class Alias:
    target: Tree


@dataclass(eq=False)
class Map:
    own: dict[str, Tree] = field(default_factory=dict)
    merged: list[Tree] = field(default_factory=list)


def resolved(tree: Tree) -> Tree:
    return tree.target if isinstance(tree, Alias) else tree


def members(tree: Tree) -> dict[Step, Tree]:
    tree = resolved(tree)
    if not isinstance(tree, Map):
        return dict(enumerate(tree)) if isinstance(tree, list) else {}
    found: dict[Step, Tree] = dict(tree.own)
    for merge in tree.merged:
        for source in members(merge).values() if isinstance(resolved(merge), list) else [merge]:
            for name, member in members(source).items():
                found.setdefault(name, member)
    return found


def walk(tree: Tree, path: Path = ()) -> Iterator[tuple[Path, Tree]]:
    yield path, resolved(tree)
    for step, member in members(tree).items():
        yield from walk(member, (*path, step))


def leaves(tree: Tree) -> dict[Path, Value]:
    return {path: node.value if isinstance(node, Scalar) else Value("empty", "[]" if isinstance(node, list) else "{}")
            for path, node in walk(tree) if not members(node)}


def unshared(tree: Tree) -> Tree:
    tree = resolved(tree)
    if isinstance(tree, Scalar):
        return Scalar(tree.value)
    copies = {step: unshared(member) for step, member in members(tree).items()}
    return list(copies.values()) if isinstance(tree, list) else Map({str(name): copies[name] for name in copies})


def is_borrowed(tree: Tree, path: Path) -> bool:
    for step in path:
        if isinstance(tree, Map) and step not in tree.own:
            return step in members(tree)
        tree = members(tree).get(step, Map())
        if isinstance(tree, Alias):
            return True
    return False


def put(parent: Tree, step: Step, member: Tree) -> None:
    if isinstance(parent, Map):
        parent.own[str(step)] = member
    elif isinstance(parent, list):
        parent[int(step):int(step) + 1] = [member]


def reach(tree: Tree, path: Path) -> Tree:
    """The node at the path, made its parent's own, so that changing it overrides what an alias gave."""
    for step in path:
        member = members(tree)[step]
        if isinstance(member, Alias) or (isinstance(tree, Map) and step not in tree.own):
            member = unshared(member)
            put(tree, step, member)
        tree = member
    return tree


def set_value(root: Tree, path: Path, value: Value) -> None:
    """Aliases of a scalar follow it."""
    leaf = reach(root, path)
    if isinstance(leaf, Scalar):
        leaf.value = value
    else:
        put(reach(root, path[:-1]), path[-1], Scalar(value))


def add(root: Tree, parent: Path, step: Step, member: Tree) -> None:
    container = reach(root, parent)
    if isinstance(container, list):
        container.insert(int(step), member)
    elif isinstance(container, Map):
        container.own[str(step)] = member
    else:
        put(reach(root, parent[:-1]), parent[-1], Map({str(step): member}))


def what_goes(root: Tree, path: Path) -> Path:
    """Deleting a key takes the maps and list elements that it empties, but leaves a key's list as []."""
    nodes = [root]
    for step in path:
        nodes.append(members(nodes[-1])[step])
    top = len(path)
    while top > 1 and len(members(nodes[top - 1])) == 1:
        top -= 1
    return path[:next((end for end in range(top, len(path) + 1) if isinstance(path[end - 1], int)), top)]


def remove(root: Tree, path: Path) -> None:
    parent = reach(root, path[:-1])
    if isinstance(parent, list):
        del parent[int(path[-1])]
    elif isinstance(parent, Map):
        if path[-1] not in parent.own:
            parent.own, parent.merged = {str(name): member for name, member in members(parent).items()}, []
        del parent.own[str(path[-1])]
