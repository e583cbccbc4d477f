"""Find the function that a call wraps, loads or selects, so that a call of the result can be listed for it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.expressions import WHOLE_EXPORT, Expression, referenced_name
from myc.grammars.indirect import LOADED_LAZILY, wrapping
from myc.grammars.javascript import conventions
from myc.grammars.javascript.links import required_module
from myc.grammars.javascript.syntax import FUNCTIONS, SEE_THROUGH, arguments_of, is_at_the_top, unwrapped
from myc.grammars.rules import Read, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_MAY_BE_WRAPPED = (*FUNCTIONS, "class", "identifier", "member_expression", "call_expression")
# The nodes that give a value a name by which other code may call it.
_NAMING = ("export_statement", "field_definition", "public_field_definition")
_MOST_WRAPPED = 4


def result(call: Node, callee: Expression, arguments: list[Node], plain: Expression, read: Read) -> Expression:
    """What a call gives. `plain` is what it gives if it wraps nothing."""
    name = referenced_name(callee) or ""
    if name == "bind" and callee[0] == "member":
        return wrapping(plain, callee[1])
    if text(field(call, "function")) == "Object.assign" and arguments and arguments[0].type in _MAY_BE_WRAPPED:
        # It gives its first argument, which is often a component that is given its parts.
        return wrapping(plain, _wrapped(arguments[0], read))
    if arguments and (known := _known_result(name, callee, arguments, plain, read)):
        return known
    candidates = [each for each in arguments if each.type in _MAY_BE_WRAPPED][-_MOST_WRAPPED:]
    if not candidates:
        # In `styled(Button)({...})` and `styled(Button).attrs({...})`, an earlier call did the wrapping.
        earlier = callee[1] if callee[0] == "member" else callee
        return ("perhaps", plain, earlier[2], earlier[3]) if earlier[0] == "perhaps" else plain
    is_known = name in conventions.WRAPPERS or name in conventions.OTHER_WRAPPERS
    if is_known or (plain[0] == "call" and name not in conventions.RUN_AT_ONCE and _may_be_called_elsewhere(call)):
        return wrapping(plain, ("either", tuple(_wrapped(each, read) for each in candidates)))
    return plain


def _known_result(
    name: str, callee: Expression, arguments: list[Node], plain: Expression, read: Read
) -> Expression | None:
    first, last = arguments[0], arguments[-1]
    if name in conventions.TRANSPARENT_WRAPPERS or (name in conventions.WRAPPERS and first.type in FUNCTIONS):
        wrapped = _wrapped(first, read)
        return ("library", callee, wrapped, wrapping(plain[3] if plain[0] == "library" else plain, wrapped))
    if name in conventions.STORE_FACTORIES and last.type in FUNCTIONS:
        return ("library", callee, read(last), plain)
    runner = callee[1] if callee[0] == "member" and name == "extend" and first.type == "object" else None
    if runner and re.fullmatch(conventions.EXTENDED_RUNNER, referenced_name(runner) or ""):
        return ("both", (read(first), runner))
    if first.type in FUNCTIONS and (loaded := _loaded(first)):
        return ("perhaps", plain, loaded, LOADED_LAZILY)
    if last.type == "arrow_function" and re.fullmatch(conventions.SELECTING_HOOK, name):
        selected = _selected(last, ("call", callee))
        return wrapping(plain, ("picked", selected)) if selected else None
    return None


def _wrapped(argument: Node, read: Read) -> Expression:
    if argument.type == "function_expression" and field(argument, "name"):
        return ("written", argument.end_byte)
    return read(argument)


def _may_be_called_elsewhere(call: Node) -> bool:
    """Whether the result is exported, or kept in a field or at the top of the file, perhaps in an object."""
    holder = call.parent
    while holder and holder.type in (*SEE_THROUGH, "arguments"):
        holder = holder.parent.parent if holder.type == "arguments" and holder.parent else holder.parent
    if holder and holder.type == "pair" and holder.parent:
        holder = holder.parent.parent
    if holder is None:
        return False
    if holder.type == "assignment_expression":
        target = text(field(holder, "left"))
        return target.startswith(("exports.", "module.exports", "this.")) or is_at_the_top(holder)
    return holder.type in _NAMING or (holder.type == "variable_declarator" and is_at_the_top(holder))


def _loaded(loader: Node) -> Expression | None:
    """The export that `() => import("a")` or `() => import("a").then((a) => a.B)` gives."""
    body = _returned(loader)
    if body is None or body.type != "call_expression":
        return None
    if module := required_module(body):
        return ("member", module, WHOLE_EXPORT)
    callee, callbacks = field(body, "function"), arguments_of(body)
    loading = field(callee, "object") if callee and text(field(callee, "property")) == "then" else None
    if loading and callbacks and (module := required_module(loading)):
        return _selected(callbacks[0], module)
    return None


def _selected(selector: Node, whole: Expression) -> Expression | None:
    """The part of `whole` that `(a) => a.b.c` or `(a) => ({ default: a.b })` gives."""
    body = _returned(selector)
    if body and body.type == "object" and len(parts(body)) == 1 and text(field(parts(body)[0], "key")) == WHOLE_EXPORT:
        body = field(parts(body)[0], "value")
    if body is None or body.type != "member_expression":
        return None
    parameter = field(selector, "parameter") or next(iter(parts(field(selector, "parameters"))), None)
    start, *names = re.split(r"\??\.", text(body))
    if parameter is None or start != text(field(parameter, "pattern") or parameter):
        return None
    for name in names:
        whole = ("member", whole, name)
    return whole


def _returned(function: Node) -> Node | None:
    """The expression that a function ends by returning."""
    body = field(function, "body")
    if body and body.type == "statement_block":
        body = next((each for each in parts(body)[-1:] if each.type == "return_statement"), None)
        body = next(iter(parts(body)), None)
    return unwrapped(body) if body else None
