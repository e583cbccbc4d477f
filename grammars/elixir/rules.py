"""Read Elixir's calls. A function is known by its name and its arity, so modules also bind `name/arity`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.elixir import syntax
from myc.grammars.elixir.mentions import in_templates, mentions
from myc.grammars.elixir.modules import directives, in_force, whole_name
from myc.grammars.expressions import FOREIGN, UNKNOWN, Expression
from myc.grammars.indirect import NAMED_IN_A_STRING, possible_call
from myc.grammars.readers import ancestors, child, offering
from myc.grammars.rules import HiddenName, Link, Parameter, Read, Reader, Rules, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_SPECIAL_FORMS = {
    *syntax.MODULES,
    *syntax.FUNCTIONS,
    *("alias", "import", "require", "use", "quote", "unquote", "case", "cond", "for", "with", "try", "receive"),
}
_TYPE_ATTRIBUTES = ("spec", "type", "typep", "opaque", "callback", "macrocallback")


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "source":
        for module in directives(node):
            if module.keyword == "defmodule" and module.module:
                yield Link("package", module.module)
                yield Link("export", module.module, ("written", module.end))
            elif module.alias and module.alias != module.module.rpartition(".")[2]:
                # This tells a search that the module also goes by that name here.
                yield Link("import", module.alias, module_called(module.module))
        return
    # The last clause stands for the function, and the head that has the default values may be an earlier one.
    clauses = [(text(name), clause) for name, clause in _clauses(node)]
    last = {(name, syntax.arities(clause)[-1]): clause for name, clause in clauses}
    ends = {
        f"{name}/{arity}": last[name, syntax.arities(clause)[-1]].end_byte
        for name, clause in clauses
        for arity in syntax.arities(clause)
    }
    yield from (Link("import", key, ("written", end)) for key, end in ends.items())


def _clauses(body: Node) -> Iterator[tuple[Node, Node]]:
    """Each clause with its name, also inside an `if` or a `for`."""
    pending = parts(body)[::-1]
    while pending:
        node = pending.pop()
        keyword = syntax.macro(node)
        if keyword in syntax.FUNCTIONS:
            if (written := syntax.arguments(node)) and (name := syntax.name_in(written[0])):
                yield name, node
        elif keyword not in (*syntax.MODULES, "quote"):
            pending += parts(node)[::-1]


def module_called(name: str) -> Expression:
    return ("member", ("module", name), name) if name else UNKNOWN


def module_named(node: Node | None) -> Expression:
    if node is None or node.type == "atom":
        return FOREIGN  # One of Erlang's.
    return module_called(whole_name(text(node), in_force(node)))


def _function(module: Expression, name: str, arity: int) -> Expression:
    return ("member", offering(name, ("member", module, f"{name}/{arity}")), name)


def _local(node: Node, name: str, arity: int) -> Expression:
    """The module's own function, or else an imported one. What `use` adds to a module cannot be seen."""
    key = f"{name}/{arity}"
    holding = in_force(node)
    own = next((each for each in holding if each.keyword in ("defmodule", "quote")), None)
    # Quoted code runs in some other module.
    sources: list[Expression] = [("written", own.end) if own.module else UNKNOWN] if own else []
    for each in holding:
        if each.keyword == "import" and key not in each.excepted and (each.only is None or key in each.only):
            sources.append(module_called(each.module))
        elif each.keyword == "use":
            sources.append(("library", module_called(each.module), FOREIGN, UNKNOWN))
    return _function(("both", tuple(sources)), name, arity) if sources else FOREIGN


def _arity(call: Node) -> int:
    """A pipe adds a first argument, and a `do` block a last one."""
    around, written = call.parent, syntax.arguments(call)
    if around and _is_captured(call):
        return int(text(field(around, "right")))
    is_piped = around is not None and syntax.operator(around) == "|>" and field(around, "right") == call
    has_block = child(call, "do_block") is not None and not (written and written[-1].type == "keywords")
    return len(written) + is_piped + has_block


def _is_captured(function: Node) -> bool:
    """Whether it is the `f` of `&f/1`."""
    around = function.parent
    if around is None or syntax.operator(around) != "/" or syntax.operator(around.parent) != "&":
        return False
    return text(field(around, "right")).isdigit() and not child(function, "arguments")


def _is_declaration(call: Node) -> bool:
    """Whether what looks like a call is the head of a function, or a type."""
    written = call
    while written.parent and syntax.operator(written.parent) == "when" and field(written.parent, "left") == written:
        written = written.parent
    listed = written.parent
    if listed and listed.type == "arguments" and syntax.macro(listed.parent) in syntax.FUNCTIONS:
        return True
    return type_attribute(call) is not None


def type_attribute(node: Node) -> Node | None:
    """The `spec ...` or `type ...` after an `@` that a node stands in."""
    attributes = (field(each, "operand") for each in ancestors(node, ("unary_operator",)))
    return next((attribute for attribute in attributes if syntax.macro(attribute) in _TYPE_ATTRIBUTES), None)


def _identifier(node: Node, read: Read) -> Expression:
    around = node.parent
    if around is None:
        return UNKNOWN
    if around.type == "dot" and around.parent and field(around, "right") == node:
        return _remote(around, around.parent)
    if syntax.operator(around) == "@":
        return ("name", f"@{text(node)}")
    if around.type == "call":
        is_no_call = text(node) in _SPECIAL_FORMS or syntax.operator(around.parent) == "@" or _is_declaration(around)
        return UNKNOWN if is_no_call else _local(node, text(node), _arity(around))
    if _is_captured(node) or (syntax.operator(around) == "|>" and field(around, "right") == node):
        return _local(node, text(node), _arity(node))
    return ("name", text(node))


def _dot(node: Node, read: Read) -> Expression:
    call = node.parent
    if call is None or call.type != "call" or _is_captured(call) or _is_declaration(call):
        return UNKNOWN
    return _remote(node, call)


def _remote(dot: Node, call: Node) -> Expression:
    left, name = field(dot, "left"), text(field(dot, "right"))
    module = module_named(left)
    # Without parentheses, `user.name` reads a map's field.
    if not name or module == FOREIGN or (module == UNKNOWN and not child(call, "arguments") and not _arity(call)):
        return UNKNOWN
    return _function(module, name, _arity(call))


def _delegate(options: Node, read: Read) -> Expression:
    call = options.parent.parent if options.parent else None
    if call is None or syntax.macro(call) != "defdelegate" or not (name := syntax.name_in(syntax.arguments(call)[0])):
        return UNKNOWN
    called = text(syntax.option(call, "as")).lstrip(":") or text(name)
    return _function(module_named(syntax.option(call, "to")), called, syntax.arities(call)[-1])


def _mentioned(node: Node, read: Read) -> Iterator[tuple[Node, Expression]]:
    for place, module, name, arity in mentions(node):
        function = _local(place, name, arity) if module is None else _function(module_called(module), name, arity)
        yield place, possible_call(function, NAMED_IN_A_STRING, name)


def _in_templates(source: bytes) -> Iterator[HiddenName]:
    """Components are mostly imported by a `use`, so any module may have them."""
    for position, name in in_templates(source):
        yield HiddenName(position, ("member", UNKNOWN, name), is_called=True)


def _parameters(node: Node) -> Iterator[Parameter]:
    return map(Parameter, syntax.parameters(node.parent or node))


def _unpack(pattern: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    """A pinned variable, a guard and a default value bind nothing."""
    if syntax.operator(pattern) in ("^", "@") or pattern.type == "call":
        return
    inside = parts(pattern)
    yield from (
        (part, UNKNOWN) for part in (inside[:1] if syntax.operator(pattern) in ("when", "\\\\", "::") else inside)
    )


def _attribute(call: Node, read: Read) -> Expression:
    """The name that `@limit 3` binds."""
    return ("name", f"@{syntax.macro(call)}") if syntax.operator(call.parent) == "@" else UNKNOWN


_VALUES: dict[str, Reader] = {
    "identifier": _identifier,
    "dot": _dot,
    "keywords": _delegate,
    "call": _attribute,
    "alias": lambda node, read: module_named(node),
}

RULES = Rules(
    values=_VALUES,
    types={},
    links=_links,
    modules=rules.Packages,
    parameters=_parameters,
    unpack=_unpack,
    implied=_mentioned,
    hidden_names=_in_templates,
    explicit_exports=True,
    signature=lambda definition: f"/{len(syntax.parameters(definition))}",
    # A function that a module is not seen to define was made by a macro, and is no other module's.
    is_universal_member=lambda name: True,
)
