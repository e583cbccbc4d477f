"""Read Rust's paths, and the `use` and `mod` items that say where they lead.

Modules have names of their own, so `config::load()` is untouched by a variable called `config`.
To keep the two apart, a module is bound as `config::`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import CLASS_OF_OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.readers import ancestors
from myc.grammars.rules import Link, field, parts, text
from myc.grammars.rust.modules import CHILD, CRATES, FILE, MACRO

if TYPE_CHECKING:
    from tree_sitter import Node

_KEYWORDS = ("crate", "$crate", "self", "super")
PRIMITIVES = frozenset(
    (
        "bool",
        "char",
        "str",
        "f32",
        "f64",
        *(sign + size for sign in "iu" for size in ("8", "16", "32", "64", "128", "size")),
    )
)
# The member of an inline module that holds the modules whose every name it takes.
GLOBS = "<globs>"
# No crate declares one name for more builds than this.
_MOST_BUILDS = 8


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
    if len(names) == 2 and names[0] in PRIMITIVES and not is_module:
        # In `char::from(x)`, it is the type that is meant, unless the project has a module of that name.
        module: Expression = ("name", f"{names[0]}::")
        return ("member", ("library", module, ("built_in", names[0]), module), names[1])
    keywords = next((count for count, name in enumerate(names) if name not in _KEYWORDS), len(names))
    expression = _start(names[:keywords], at) if keywords else None
    for position, name in enumerate(names[keywords:], keywords + 1):
        goes_on = is_module or position < len(names)
        name = f"{name}::" if goes_on and not name[:1].isupper() else name
        if expression:
            expression = ("member", expression, name)
        elif name == "Self" and goes_on:
            expression = ("name", name) if impl_around(at) else CLASS_OF_OWN_OBJECT
        else:
            expression = ("name", name)
    return expression if expression and all(names) else UNKNOWN


def impl_around(node: Node) -> Node | None:
    """The `impl` that says what `Self` is, unless a trait or a type does."""
    item = next(ancestors(node, ("impl_item", "trait_item", "struct_item", "enum_item")), None)
    return item if item and item.type == "impl_item" else None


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


def path_links(node: Node) -> Iterator[Link]:
    if node.type not in ("use_declaration", "mod_item"):
        yield from _links(node)
        return
    rivals = [link for item in _for_other_builds(node) for link in _links(item) if link.kind == "import"]
    for link in _links(node):
        if link.name == "*" or link.kind == "package":
            yield link
        else:
            choices = tuple(_as_item(each.expression) for each in (*rivals, link) if each.name == link.name)
            yield link._replace(expression=("either", choices) if len(choices) > 1 else choices[0])


def _for_other_builds(item: Node) -> Iterator[Node]:
    """An item under a `cfg` may have the same name as those just before it."""
    before = item.prev_named_sibling if "cfg" in _attributes(item) else None
    room = _MOST_BUILDS
    while before and room:
        if before.type in ("use_declaration", "mod_item"):
            yield before
        room -= not (before.is_extra or before.type == "attribute_item")
        before = before.prev_named_sibling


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
        # Every glob counts for the whole file, and the last wins. A function's `use Enum::*` must hide no other name.
        for enum in re.findall(r"^[ \t]+use ((?:\w+::)*[A-Z]\w*)::\*;", text(node), re.MULTILINE):
            yield Link("import", "*", path(enum.split("::"), node))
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
            names = prefix + segments(next(iter(parts(node)), None))
            module = path(names, declaration, is_module=True)
            is_in_a_function = declaration.parent is not None and declaration.parent.type == "block"
            if is_in_a_function and not prefix and "".join(names[-1:])[:1].isupper():
                continue  # It is among the links of the whole file.
            # Even a private `use` is seen by the modules inside.
            if module != ("module", "self"):
                yield from (Link("import", "*", module), Link("export", "*", module))
                if declaration.parent and declaration.parent.type == "declaration_list":
                    yield Link("import", GLOBS, module)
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
