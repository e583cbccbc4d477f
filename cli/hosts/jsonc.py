"""Edit JSON in place, so that everyone else's layout, order and comments stay as they are."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

_SKIP = re.compile(r"(?:[\s\ufeff]|//[^\n]*|/\*[\s\S]*?\*/)*")
_SCALAR = re.compile(r'"(?:\\.|[^"\\\n])*"|[-+.\w]+')


class Node(NamedTuple):
    value: Any
    # For a member of an object, `start` is that of its key.
    start: int
    end: int
    key: str | None
    children: list[Node]


def parse(text: str) -> Node:
    """Comments and trailing commas are allowed. Raises ValueError."""
    root = _node(text, _skip(text, 0), None, None)
    if _skip(text, root.end) != len(text) or not isinstance(root.value, dict):
        raise _fault(text, root.end, "one object")
    return root


def add(text: str, path: Sequence[str], value: Any, *, append: bool) -> str:
    """Set the member at the path, or append to the list there. Missing objects on the way are made."""
    node = parse(text)
    for depth, key in enumerate(path):
        if not isinstance(node.value, dict):
            raise ValueError(f"{'.'.join(path[:depth])} is not an object")
        child = _member(node, key)
        if child is None or child.value is None or (depth == len(path) - 1 and not append):
            nested = [value] if append else value
            for inner in reversed(path[depth + 1 :]):
                nested = {inner: nested}
            return (
                add(_without(text, node, child), path, value, append=append)
                if child
                else _insert(text, node, key, nested)
            )
        node = child
    if not isinstance(node.value, list):
        raise ValueError(f"{'.'.join(path)} is not a list")
    return _insert(text, node, None, value)


def remove(text: str, is_ours: Callable[[tuple[str, ...], Any], bool]) -> str:
    """Take out each value that `is_ours` claims by its path, and any container that holds nothing else."""

    def is_all_ours(node: Node, path: tuple[str, ...]) -> bool:
        rest = [child for child in node.children if child.key != "matcher"]
        return is_ours(path, node.value) or (bool(rest) and all(is_all_ours(c, (*path, c.key or "")) for c in rest))

    def first(node: Node, path: tuple[str, ...]) -> tuple[Node, Node] | None:
        for child in node.children:
            inner = (*path, child.key or "")
            if found := (node, child) if is_all_ours(child, inner) else first(child, inner):
                return found
        return None

    while found := first(parse(text), ()):
        text = _without(text, *found)
    return text


def _member(node: Node, key: str) -> Node | None:
    return next((child for child in reversed(node.children) if child.key == key), None)


def _insert(text: str, parent: Node, key: str | None, value: Any) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    step = found[1] if (found := re.search(r'\n([ \t]+)"', text)) else "  "
    close = parent.end - 1
    line = text[text.rfind("\n", 0, parent.start) + 1 : parent.start]
    outer = line[: len(line) - len(line.lstrip(" \t"))]
    written = (f"{json.dumps(key)}: " if key else "") + json.dumps(value, indent=step)
    entry = "".join(f"{newline}{outer}{step}{row}" for row in written.split("\n"))
    before = text[:close].rstrip()
    if parent.children and text[_skip(text, last := parent.children[-1].end)] != ",":
        before = f"{before[:last]},{before[last:]}"
    return f"{before}{entry}{newline}{outer}{text[close:]}"


def _without(text: str, parent: Node, child: Node) -> str:
    before, after = text[: child.start], text[child.end :]
    if text[following := _skip(text, child.end)] == ",":
        after = text[child.end : following] + text[following + 1 :]
    elif (position := parent.children.index(child)) > 0:
        comma = _skip(text, parent.children[position - 1].end)
        before = before[:comma] + before[comma + 1 :]
    # The line goes too, if nothing else is on it.
    return (re.sub(r"\r?\n[ \t]*\Z", "", before) if re.match(r"[ \t]*\r?\n", after) else before) + after


def _node(text: str, position: int, key: str | None, start: int | None) -> Node:
    start = position if start is None else start
    closer = {"{": "}", "[": "]"}.get(text[position : position + 1])
    if closer is None:
        if not (scalar := _SCALAR.match(text, position)):
            raise _fault(text, position, "a value")
        try:
            return Node(json.loads(scalar[0]), start, scalar.end(), key, [])
        except ValueError:
            raise _fault(text, position, "a value") from None
    children = []
    position = _skip(text, position + 1)
    while not text.startswith(closer, position):
        child = _node(text, position, None, None)
        if closer == "}":
            if not isinstance(child.value, str) or not text.startswith(":", colon := _skip(text, child.end)):
                raise _fault(text, position, "a key and a colon")
            child = _node(text, _skip(text, colon + 1), child.value, child.start)
        children.append(child)
        position = _skip(text, child.end)
        if text.startswith(",", position):
            position = _skip(text, position + 1)
        elif not text.startswith(closer, position):
            raise _fault(text, position, f"a comma or {closer}")
    value = {child.key: child.value for child in children} if closer == "}" else [child.value for child in children]
    return Node(value, start, position + 1, key, children)


def _skip(text: str, position: int) -> int:
    found = _SKIP.match(text, position)
    return found.end() if found else position


def _fault(text: str, position: int, expected: str) -> ValueError:
    return ValueError(f"expected {expected} at line {text.count(chr(10), 0, position) + 1}")
