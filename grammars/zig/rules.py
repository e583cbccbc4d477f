"""Read Zig's expressions, types and imports. A pointer or an optional is read as what it holds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from posixpath import dirname, join, normpath
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import FOREIGN, NOTHING, OWN_MODULE, UNKNOWN, WHOLE_EXPORT, Expression, referenced_name
from myc.grammars.per_file import descendants, per_file
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Files, Link, Located, Parameter, Read, Reader, Rules, field, parts, text
from myc.grammars.uses import parent_type
from myc.grammars.zig.syntax import container_of, is_enum_member, value_of

if TYPE_CHECKING:
    from tree_sitter import Node

_FILE: Expression = ("module", OWN_MODULE)
_STANDARD_LISTS = ("ArrayList", "ArrayListUnmanaged")


class _Imports:
    def __init__(self, files: Files) -> None:
        self._files = files

    def locate(self, specifier: str, importer: str) -> Located:
        if specifier.endswith(".zig"):
            path = normpath(join(dirname(importer), specifier))
            return (path,) if path in self._files.paths else None
        if specifier in ("std", "builtin"):
            return ()
        # Only running `build.zig` would tell for sure. By convention, a module's root file has its name.
        roots = [path for path in self._files.paths if f"/{path}".endswith(f"/src/{specifier}.zig")]
        return (roots[0],) if len(roots) == 1 and roots[0] != importer else None

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return ()


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "source_file":
        # Used as a type, a file stands for its own fields and functions.
        yield Link("import", WHOLE_EXPORT, ("alias", _FILE))
    else:
        yield from (Link("import", "*", rules.inner(node, read)), Link("export", "*", rules.inner(node, read)))


def _own_type(container: Node) -> Expression:
    if container.type == "source_file":
        return _FILE
    declarations = ancestors(container, ("Decl", "VarDecl"))
    definition = next((each for each in declarations if container_of(each) == container), None)
    return ("written", definition.end_byte) if definition else UNKNOWN


@per_file
def _declarations(root: Node) -> dict[str, list[tuple[int, int, Expression]]]:
    """For each name that a type declares, the bytes in which it is seen and what it means there.

    Zig lets no name shadow another, but a field may share one, and a bare name never means the field.
    """
    found: dict[str, list[tuple[int, int, Expression]]] = {}
    for container in descendants(root, "ContainerDecl"):
        own_type = _own_type(container)
        for declaration in children(container, "Decl") if own_type != UNKNOWN else ():
            name = text(child(child(declaration, "FnProto", "VarDecl"), "IDENTIFIER"))
            found.setdefault(name, []).append((*container.byte_range, ("member", own_type, name)))
    for function in descendants(root, "Decl"):
        if (prototype := child(function, "FnProto")) and container_of(function):
            for parameter in _parameters(child(prototype, "ParamDeclList") or prototype):
                found.setdefault(text(parameter.pattern), []).append((*function.byte_range, UNKNOWN))
            for statement in parts(child(function, "Block")):
                name = text(child(child(statement, "VarDecl"), "IDENTIFIER"))
                found.setdefault(name, []).append(
                    (*function.byte_range, ("member", ("written", function.end_byte), name))
                )
    return found


def _identifier(node: Node, read: Read) -> Expression:
    around = node.parent
    if around and around.type == "FieldOrFnCall" and around.parent:
        links = parts(around.parent)
        return ("member", _chain(links[: links.index(around)], read), text(node))
    if around is None or around.type != "SuffixExpr" or is_enum_member(around.parent):
        return ("name", text(node))
    if field(around, "field_constant") == node:
        return ("member", _expected_type(around), text(node))
    seen = [entry for entry in _declarations(node).get(text(node), ()) if entry[0] <= node.start_byte < entry[1]]
    return max(seen)[2] if seen else ("name", text(node))


def _expected_type(literal: Node) -> Expression:
    """The type that a `.name` or a `.{ ... }` is of, where its place tells."""
    whole = literal.parent
    if whole and parent_type(whole) == "UnaryExpr":
        whole = whole.parent
    around = whole.parent if whole else None
    if whole is None or around is None:
        return UNKNOWN
    if around.type in ("VarDecl", "ContainerField"):
        return _declared(around, _read_type)
    if around.type == "FieldInit" and around.parent:
        return ("member", initialized(around.parent), text(field(around, "field_member")))
    if around.type == "SwitchItem":
        return _read_value(parts(next(ancestors(around, ("SwitchExpr",)), around))[0])
    if child(around, "return"):
        prototype = child(next(ancestors(around, ("Decl",)), None), "FnProto")
        return _returns(prototype, _read_type) if prototype else UNKNOWN
    is_beside = child(around, "AssignOp") or text(field(around, "operator")) in ("==", "!=")
    return _read_value(parts(around)[0]) if is_beside and parts(around)[0] != whole else UNKNOWN


def initialized(fields: Node) -> Expression:
    """What the braces of `T{ ... }` or `.{ ... }` make."""
    if fields.parent and fields.parent.type == "SuffixExpr":
        return _expected_type(fields.parent)
    return _read_type(fields.prev_named_sibling)


def _chain(links: Sequence[Node], read: Read) -> Expression:
    """The grammar keeps `a.b(c)[d]` as a flat list."""
    if not links or len(links) > rules.DEEPEST_EXPRESSION:
        return UNKNOWN
    first, *rest = links
    value = read(first)
    if first.type == "BUILTINIDENTIFIER" and rest:
        value = _built_in(first, parts(rest.pop(0)))
    for link in rest:
        if link.type == "FieldOrFnCall":
            value = ("member", value, text(child(link, "IDENTIFIER")))
        if arguments := link if link.type == "FnCallArguments" else child(link, "FnCallArguments"):
            value = _result(value, parts(arguments))
        elif link.type == "SuffixOp" and child(link, "[") and not child(link, ".."):
            value = ("lookup", value)
    return value


def _result(callee: Expression, arguments: list[Node]) -> Expression:
    name = referenced_name(callee) or ""
    if name in _STANDARD_LISTS and arguments:
        return ("alias", readers.offering("items", ("sequence", _read_type(arguments[0]))))
    if name == "create" and len(arguments) == 1 and text(arguments[0]).rpartition(".")[2][:1].isupper():
        return _read_type(arguments[0])  # An allocator's, which is given a type.
    # By convention, a function that gives a type is named as one.
    return callee if name[:1].isupper() else ("call", callee)


def _built_in(function: Node, arguments: list[Node]) -> Expression:
    if text(function) == "@This":
        # It is wrapped, since a variable whose value is written in place is taken to be that very definition.
        return ("either", (_own_type(next(ancestors(function, ("ContainerDecl", "source_file")), function)),))
    if text(function) == "@import" and arguments:
        return ("module", text(arguments[0]).strip('"'))
    return _read_type(arguments[0]) if text(function) == "@as" and arguments else UNKNOWN


def _type_in(written: Sequence[Node]) -> Expression:
    """A type is its prefixes, such as `?`, `*` and `[]const`, and then an expression."""
    last = next((part for part in written if part.type != "PrefixTypeOp"), None)
    if last is None:
        return UNKNOWN
    kind = _read_type(last)
    for prefix in written[: written.index(last)]:
        if text(prefix).startswith("["):
            kind = ("sequence", kind)
    return kind


def _type_expression(node: Node, read: Read) -> Expression:
    if mark := child(node, "!"):
        return _type_in([part for part in parts(node) if part.start_byte > mark.start_byte])
    return ("instance", _read_value(node))


def _declared(node: Node, read: Read) -> Expression:
    colon = child(node, ":")
    return _type_in([part for part in parts(node) if part.start_byte > colon.start_byte]) if colon else UNKNOWN


def _returns(prototype: Node, read: Read) -> Expression:
    return _type_in(children(prototype, "PrefixTypeOp", "ErrorUnionExpr"))


def _initial_value(declaration: Node, read: Read) -> Expression:
    definition = declaration.parent if declaration.parent and declaration.parent.type == "Decl" else declaration
    if container_of(definition):
        return ("written", definition.end_byte)
    value = value_of(declaration)
    return _read_type(value) if child(declaration, "InitList") else read(value)


def _binary(node: Node, read: Read) -> Expression:
    """What follows `orelse` or `catch` has the type of what comes before."""
    return read(field(node, "left")) if child(field(node, "operator"), "orelse", "catch") else UNKNOWN


def _unary(node: Node, read: Read) -> Expression:
    operand = field(node, "left")
    if text(field(node, "operator")) not in ("try", "&"):
        return UNKNOWN
    return _read_type(operand) if child(node, "InitList") else read(operand)


def _unwrapped(payload: Node, read: Read) -> Expression:
    return read(parts(payload.parent)[0])


def _item(payload: Node, read: Read) -> Expression:
    return ("item", rules.inner(child(child(payload.parent, "ForArgumentsList"), "ForItem") or payload, read))


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in children(node, "ParamDecl"):
        if name := field(parameter, "parameter"):
            yield Parameter(name, child(parameter, "ParamType"))


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("ErrorUnionExpr", "GroupedExpr"), rules.inner),
    **dict.fromkeys(("STRINGLITERALSINGLE", "INTEGER", "BuildinTypeExpr"), rules.constant(FOREIGN)),
    "IDENTIFIER": _identifier,
    "SuffixExpr": lambda node, read: NOTHING if child(node, "null", "undefined") else _chain(parts(node), read),
    "VarDecl": _initial_value,
    "BinaryExpr": _binary,
    "UnaryExpr": _unary,
    "PtrPayload": _unwrapped,
    "PtrListPayload": _item,
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("VarDecl", "ContainerField"), _declared),
    "ErrorUnionExpr": _type_expression,
    "ParamType": lambda node, read: _type_in(parts(node)),
    "FnProto": _returns,
}
_read_value: Read = rules.reading(_VALUES)
_read_type: Read = rules.reading(_TYPES)

RULES = Rules(_VALUES, _TYPES, _links, _Imports, _parameters, give_an_item=(), give_items=())
