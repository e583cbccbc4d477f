"""Find the functions and methods that are named in strings, by the tables in `conventions.py`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.indirect import NAMED_IN_A_STRING, named_member, possible_call
from myc.grammars.php import conventions
from myc.grammars.php.names import NAMES, fully_named, named
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import HiddenName, Read, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_STRINGS = ("string", "encapsed_string")
_CALLS = ("function_call_expression", "scoped_call_expression", "member_call_expression")
_CLASS_AND_METHOD = re.compile(r"([\w\\]+)(::|@)(\w+)")
_METHOD_TAG = re.compile(rf"@(?:{'|'.join(conventions.METHOD_TAGS)}) +(?:([\w\\]+)::)?(\w+)".encode())


def mentions(node: Node, read: Read) -> Iterator[tuple[Node, Expression]]:
    if node.type in _STRINGS:
        yield from ((node, _possibly(callee)) for callee in _in_string(node, read))
    else:
        word = field(node, "name") or field(node, "function") or node
        yield from ((word, _possibly(callee)) for callee in _in_call(node, read))


def in_tags(source: bytes) -> Iterator[HiddenName]:
    """The methods that PHPUnit's tags name in comments."""
    for tag in _METHOD_TAG.finditer(source):
        owner = (tag[1] or b"").decode()
        named_class: Expression = ("either", (fully_named(owner), ("name", owner))) if owner else OWN_OBJECT
        yield HiddenName(tag.start(), named_member(named_class, tag[2].decode()), is_called=True)


def _possibly(callee: Expression) -> Expression:
    return named_member(callee[1], callee[2]) if callee[0] == "member" else possible_call(callee, NAMED_IN_A_STRING)


def _in_string(string: Node, read: Read) -> Iterator[Expression]:
    spelled, holder = _spelled(string), string.parent
    if holder is None:
        return
    if both := _CLASS_AND_METHOD.fullmatch(spelled):
        yield ("member", _class_in_string(both[1], string), both[3])
    elif holder.type == "binary_expression":
        yield from _after_a_prefix(holder, spelled, read)
    elif not re.fullmatch(r"[\w\\]+", spelled):
        return
    elif _is_callback(string):
        yield fully_named(spelled)
    elif holder.type == "argument":
        yield from _in_argument(holder, spelled, read)
    elif holder.type == "array_element_initializer" and parts(holder)[-1] == string:
        items = parts(holder.parent)
        if len(items) == 2 and items[1] == holder and len(parts(holder)) == len(parts(items[0])) == 1:
            if (owner := _owner(parts(items[0])[0], read)) not in (NOTHING, FOREIGN):
                yield ("member", owner, spelled)
        elif text(_method_name_around(string)) in conventions.LISTS_OWN_METHODS:
            yield ("member", OWN_OBJECT, spelled)


def _after_a_prefix(joined: Node, spelled: str, read: Read) -> Iterator[Expression]:
    """`__NAMESPACE__ . '\\f'`, or `A::class . '@f'`."""
    left = parts(joined)[0]
    if text(left) == "__NAMESPACE__" and re.fullmatch(r"\\\w+", spelled):
        yield ("name", spelled[1:])
    elif method := re.fullmatch(r"(?:::|@)(\w+)", spelled):
        yield ("member", _owner(left, read), method[1])


def _is_callback(string: Node) -> bool:
    holder = string.parent
    if holder is None or holder.type not in ("argument", "array_element_initializer"):
        return False
    first = parts(holder)[0]
    if first != string:
        return (_spelled(first) or text(first)).endswith(conventions.CALLBACK_KEY_ENDINGS)
    call = holder.parent.parent if holder.parent and holder.type == "argument" else None
    position = conventions.CALLBACK_AT.get(_called(call)) if call else None
    return position is not None and parts(holder.parent)[position:][:1] == [holder]


def _in_argument(argument: Node, method: str, read: Read) -> Iterator[Expression]:
    arguments = parts(argument.parent)
    call = argument.parent.parent if argument.parent else None
    if call is None or argument != arguments[-1]:
        return
    called = _called(call)
    if call.type == "attribute" and called in conventions.OWN_METHOD_ATTRIBUTES:
        yield ("member", OWN_OBJECT, method)
    elif called in conventions.TAKE_OWNER_AND_NAME and len(arguments) > 1:
        yield ("member", _owner(parts(arguments[0])[-1], read), method)
    elif called in conventions.ROUTES and len(arguments) > 1:
        # `Route::controller(A::class)->group(function () { Route::get('/', 'show'); })`.
        for group in ancestors(call, ("member_call_expression",)):
            for earlier in _chain(group):
                if _called(earlier) == "controller" and (given := _arguments(earlier)):
                    yield ("member", _owner(given[0], read), method)
                    return


def _in_call(call: Node, read: Read) -> Iterator[Expression]:
    called = _called(call)
    if called in conventions.DISPATCHERS:
        jobs = [argument for argument in _arguments(call)[:1] if argument.type == "object_creation_expression"]
        for job in jobs or filter(None, [field(call, "scope")]):
            yield ("member", read(job), conventions.JOB_METHOD)
    elif called in conventions.ROUTES or called in conventions.RESOURCE_ACTIONS:
        arguments = _arguments(call)
        if arguments and text(arguments[-1]).endswith("::class") and _is_on_the_router(call):
            controller = _owner(arguments[-1], read)
            yield from (("member", controller, action) for action in _actions(call, called))


def _actions(route: Node, called: str) -> list[str]:
    actions = list(conventions.RESOURCE_ACTIONS.get(called, ("__invoke",)))
    later = route.parent
    while later and later.type == "member_call_expression":
        if _called(later) in ("only", "except"):
            listed = re.findall(r"\w+", text(field(later, "arguments")))
            actions = [action for action in actions if (action in listed) == (_called(later) == "only")]
        later = later.parent
    return actions


def _is_on_the_router(call: Node) -> bool:
    first = _chain(call)[-1]
    return text(field(first, "scope") or field(first, "object")).endswith(("Route", "router"))


def _chain(call: Node) -> list[Node]:
    """A call, and those before it in `a()->b()->c()`, from the last to the first."""
    calls = [call]
    while (earlier := field(calls[-1], "object")) and earlier.type in _CALLS:
        calls.append(earlier)
    return calls


def _owner(node: Node, read: Read) -> Expression:
    """The object or class in a callable. Data that only looks like one leads nowhere."""
    if text(node) in ("__CLASS__", "get_called_class()"):
        return OWN_OBJECT
    if node.type == "class_constant_access_expression" and text(node).endswith("::class"):
        return read(parts(node)[0])
    if node.type in _STRINGS:
        # By convention a class has a capital, and a pair of plain words is data.
        return NOTHING if _spelled(node).islower() else _class_in_string(_spelled(node), node)
    return read(node)


def _class_in_string(written: str, place: Node) -> Expression:
    """PHP takes the name for a full one. Frameworks also look among their controllers, and beside the test."""
    if not re.fullmatch(r"[\w\\]+", written):
        return NOTHING if written else UNKNOWN
    return ("either", (fully_named(written), fully_named(conventions.CONTROLLERS + written), named(written, place)))


def _method_name_around(node: Node) -> Node | None:
    method = next(ancestors(node, ("method_declaration",)), None)
    return field(method, "name") if method else None


def _called(call: Node) -> str:
    return text(field(call, "name") or field(call, "function") or child(call, *NAMES)).rpartition("\\")[2]


def _arguments(call: Node) -> list[Node]:
    return [parts(argument)[-1] for argument in children(field(call, "arguments"), "argument") if parts(argument)]


def _spelled(node: Node) -> str:
    return text(node)[1:-1].replace("\\\\", "\\") if node.type in _STRINGS else ""
