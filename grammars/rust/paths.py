"""Read Rust's paths, and the `use` and `mod` items that say where they lead.

Modules have names of their own, so `config::load()` is untouched by a variable called `config`.
To keep the two apart, a module is bound as `config::`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_CLASS, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.rules import Link, Read, field, parts, text
from myc.grammars.rust.modules import CHILD, CRATES, FILE, MACRO

if TYPE_CHECKING:
    from tree_sitter import Node

_KEYWORDS = ("crate", "$crate", "self", "super")


def segments(node: Node | None) -> list[str]:
    """`<T as Trait>::f` is read as `T::f`. A part that is no name at all is empty."""
    found: list[str] = []
    while node:
        if node.type in ("scoped_identifier", "scoped_type_identifier"):
            found.append(text(field(node, "name")))
            node = field(node, "path")
        elif node.type == "bracketed_type":
            node = next(iter(parts(node)), None)
        elif inside := field(node, "type"):
            node = inside
        else:
            found.append("" if node.child_count else text(node))
            break
    return found[::-1]


def path(names: list[str], at: Node, *, is_module: bool = False) -> Expression:
    keywords = next((count for count, name in enumerate(names) if name not in _KEYWORDS), len(names))
    expression = _start(names[:keywords], at) if keywords else None
    for position, name in enumerate(names[keywords:], keywords + 1):
        goes_on = is_module or position < len(names)
        name = f"{name}::" if goes_on and not name[:1].isupper() else name
        if expression:
            expression = ("member", expression, name)
        elif name == "Self" and goes_on:
            expression = ("member", OWN_OBJECT, OWN_CLASS)
        else:
            expression = ("name", name)
    return expression if expression and all(names) else UNKNOWN


def _start(keywords: list[str], at: Node) -> Expression:
    """The module that a path starts in, which may be written inline."""
    if keywords[0].endswith("crate"):
        return ("module", "crate")
    inline = _inline_modules(at)
    steps = keywords.count("super") - len(inline)
    if steps < 0:
        return ("written", inline[steps + len(inline)].end_byte)
    return ("module", "::".join(["super"] * steps) or "self")


def _inline_modules(node: Node) -> list[Node]:
    """From the inside out."""
    found = []
    while parent := node.parent:
        found += [parent] * (parent.type == "mod_item")
        node = parent
    return found


def links(node: Node, read: Read) -> Iterator[Link]:
    for link in _links(node):
        is_item = link.name != "*" and node.type in ("use_declaration", "mod_item")
        yield link._replace(expression=_as_item(link.expression)) if is_item else link


def _as_item(imported: Expression) -> Expression:
    """A file with `package` links keeps its imports to itself. But other modules see a `use`, so it is not one."""
    if imported[0] == "member":
        return ("member", _as_item(imported[1]), imported[2])
    return ("either", (imported,)) if imported[0] == "module" else imported


def _links(node: Node) -> Iterator[Link]:
    name = text(field(node, "name"))
    if node.type == "source_file":
        yield Link("import", "*", ("module", CRATES))
        yield from _macros_from_elsewhere(text(node))
    elif node.type == "use_declaration":
        yield from _uses(node)
    elif node.type == "mod_item":
        yield Link("package", CHILD + name)
        yield Link("import", f"{name}::", _module(node, name))
    elif node.type == "macro_definition":
        if node.parent and node.parent.type == "source_file":
            yield Link("package", f"{MACRO}{name}!")
        if "macro_export" in _attributes(node):
            yield Link("package", f"exported {MACRO}{name}!")
    elif node.type == "declaration_list" and node.parent:
        yield Link("import", "Self", path(segments(field(node.parent, "type")), node))
    elif alias := field(node, "alias"):
        yield Link("import", f"{text(alias)}::", path([name], node, is_module=True))


def _macros_from_elsewhere(source: str) -> Iterator[Link]:
    """A macro needs no `use`, so a file is taken to import all those that it invokes and does not define."""
    defined = re.findall(r"^macro_rules!\s*(\w+)", source, re.MULTILINE)
    for name in sorted(set(re.findall(r"\b(\w+)!\s*[({\[]", source)).difference(defined)):
        yield Link("import", f"{name}!", ("member", ("module", f"{MACRO}{name}!"), f"{name}!"))


def _module(node: Node, name: str) -> Expression:
    if field(node, "body"):
        return ("written", node.end_byte)
    if explicit := re.search(r'#\[path\s*=\s*"([^"]+)"', _attributes(node)):
        return ("module", FILE + explicit[1])
    folders = [text(field(module, "name")) for module in reversed(_inline_modules(node))]
    return ("module", CHILD + "/".join([*folders, name]))


def _attributes(node: Node) -> str:
    written = ""
    while (before := node.prev_named_sibling) and (before.is_extra or before.type == "attribute_item"):
        written += "" if before.is_extra else text(before)
        node = before
    return written


def _uses(declaration: Node) -> Iterator[Link]:
    pending: list[tuple[list[str], Node | None]] = [([], field(declaration, "argument"))]
    while pending:
        prefix, node = pending.pop()
        if node is None:
            continue
        if node.type == "use_list":
            pending += [(prefix, part) for part in reversed(parts(node))]
        elif node.type == "scoped_use_list":
            pending.append((prefix + segments(field(node, "path")), field(node, "list")))
        elif node.type == "use_wildcard":
            module = path(prefix + segments(next(iter(parts(node)), None)), declaration, is_module=True)
            # Even a private `use` is seen by the modules inside.
            if module != ("module", "self"):
                yield from (Link("import", "*", module), Link("export", "*", module))
        else:
            is_renamed = node.type == "use_as_clause"
            names = prefix + segments(field(node, "path") if is_renamed else node)
            yield from _use(names, text(field(node, "alias")), declaration)


def _use(names: list[str], alias: str, at: Node) -> Iterator[Link]:
    only_module = len(names) > 1 and names[-1] == "self"
    names = names[:-1] if only_module else names
    name = alias or names[-1]
    if name[:1].isupper() or not (only_module or len(names) == 1):
        yield Link("import", name, path(names, at))
    # After `use log::log`, the name `log::` is still the crate's.
    if not name[:1].isupper() and name != names[0]:
        yield Link("import", f"{name}::", path(names, at, is_module=True))
