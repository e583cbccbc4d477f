"""Find the methods that a call names in symbols and strings, by the tables in `conventions.py`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.indirect import QUEUED, named_member, possible_call
from myc.grammars.readers import ancestors, children
from myc.grammars.ruby import conventions
from myc.grammars.rules import dotted, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

    # A possible call, after the node at which it is listed.
    Mention = tuple[Node, Expression]

_SPELLED = re.compile(r"""(?::|:?['"])?([@\w/#]+[?!=]?)['"]?""")
_LITERALS = ("simple_symbol", "delimited_symbol", "string", "bare_symbol", "bare_string", "hash_key_symbol")


def mentions(call: Node, receiver_of: Callable[[Node], Expression]) -> Iterator[Mention]:
    """`receiver_of` gives the object that a call is made on, which is `self` where none is written."""
    method, arguments = text(field(call, "method")), parts(field(call, "arguments"))
    for block in children(field(call, "arguments"), "block_argument"):
        yield from _methods_of(UNKNOWN, parts(block))
    if method in conventions.SENDERS:
        yield from _methods_of(receiver_of(call), arguments[:1])
    elif method in conventions.FOLDS:
        yield from _methods_of(UNKNOWN, children(field(call, "arguments"), "simple_symbol")[-1:])
    elif method in conventions.RUNS:
        job = receiver_of(_first_of_chain(call))
        yield _word_of(call), possible_call(("member", job, conventions.RUNS[method]), QUEUED)
    elif field(call, "receiver") or not arguments:
        return
    elif method in conventions.ROUTES or method in conventions.RESOURCE_ACTIONS:
        yield from _route(call, method, arguments)
    else:
        yield from _macro(call, method, arguments, receiver_of)


def associated(call: Node, name: Node) -> Expression:
    """The record that `belongs_to :blog_post` gives. Other options than its class's name may lead to any class."""
    options = _options(call)
    if "class_name" not in options and options.keys() & conventions.OPEN_ASSOCIATIONS:
        return UNKNOWN
    written = text(options.get("class_name")).strip("'\":") or _spelled(name).title().replace("_", "")
    return ("instance", dotted(written, "::")) if re.fullmatch(r"[A-Z][\w:]*", written) else UNKNOWN


def _macro(
    call: Node, method: str, arguments: list[Node], receiver_of: Callable[[Node], Expression]
) -> Iterator[Mention]:
    options = _options(call)
    named = []
    if method in conventions.OWN_METHOD_MACROS or method.startswith(conventions.OWN_METHOD_PREFIXES):
        named += [argument for argument in arguments if argument.type != "string"]
    elif method == "alias_method":
        named += arguments[1:]
    elif method == "delegate" and "to" in options:
        yield from _delegated(options["to"], arguments)
    elif method in ("def_delegator", "def_delegators"):
        yield from _delegated(arguments[0], arguments[1:2] if method == "def_delegator" else arguments[1:])
    given = [value for key, value in options.items() if key in conventions.OWN_METHOD_OPTIONS]
    if given and not any(ancestors(call, ("method", "singleton_method"))):
        named += [value for value in given if value.type != "string"]
    if named:
        yield from _methods_of(receiver_of(call), named)


def _delegated(target: Node, methods: list[Node]) -> Iterator[Mention]:
    name = _spelled(target)
    held: Expression = ("member", OWN_OBJECT, name)
    if not name.startswith("@"):
        yield from _methods_of(OWN_OBJECT, [target])
        held = ("call", held) if name else UNKNOWN
    yield from _methods_of(held, methods)


def _route(call: Node, method: str, arguments: list[Node]) -> Iterator[Mention]:
    options = _options(call)
    if method in conventions.RESOURCE_ACTIONS:
        actions = _words([options["only"]]) if "only" in options else conventions.RESOURCE_ACTIONS[method]
        left_out = _words([options["except"]]) if "except" in options else []
        for resource in _words(arguments):
            controller = _controller(call, _resource_controller(call, resource))
            for action in actions:
                if action not in left_out:
                    yield _word_of(call), named_member(controller, action)
        return
    values = [*arguments, *(field(pair, "value") or pair for pair in children(field(call, "arguments"), "pair"))]
    for value in values:
        path, _, action = _spelled(value).partition("#")
        if path and action:
            yield value, named_member(_controller(call, path), action)
            return
    # `get :preview` in the block of a resource, or `get "a", controller: :posts, action: :show`.
    action = _spelled(options.get("action") or options.get("to") or arguments[0])
    path = _spelled(options.get("controller")) or _controller_around(call)
    if path and action:
        yield _word_of(call), named_member(_controller(call, path), action)


def _controller_around(route: Node) -> str:
    for around in ancestors(route, ("call",)):
        method, words = text(field(around, "method")), _words(parts(field(around, "arguments")))
        if words and (method == "controller" or method in conventions.RESOURCE_ACTIONS):
            return _resource_controller(around, words[0])
    return ""


def _resource_controller(call: Node, resource: str) -> str:
    if text(field(call, "method")) == "resource" and not resource.endswith("s"):
        resource = re.sub(r"(?<![aeiou])y$", "ie", re.sub(r"(ch|sh|x)$", r"\1e", resource)) + "s"
    return _spelled(_options(call).get("controller")) or resource


def _controller(route: Node, path: str) -> Expression:
    """The class that `admin/blog_posts` names, within the namespaces around the route."""
    for around in () if path.startswith("/") else (route, *ancestors(route, ("call",))):
        modules = [_options(around).get("module")]
        if text(field(around, "method")) == "namespace":
            modules += parts(field(around, "arguments"))[:1]
        path = f"{next(filter(None, map(_spelled, modules)), '')}/{path}"
    names = (name.title().replace("_", "") for name in path.split("/") if name)
    return ("name", ".".join(names) + "Controller")


def _word_of(call: Node) -> Node:
    return field(call, "method") or call


def _first_of_chain(call: Node) -> Node:
    receiver = field(call, "receiver")
    return receiver if receiver and text(field(receiver, "method")) in conventions.RUN_OPTIONS else call


def _methods_of(owner: Expression, names: list[Node]) -> Iterator[Mention]:
    for name in _flattened(names):
        if spelled := _spelled(name):
            yield name, named_member(owner, spelled)


def _options(call: Node) -> dict[str, Node]:
    pairs = children(field(call, "arguments"), "pair")
    return {_spelled(field(pair, "key")): value for pair in pairs if (value := field(pair, "value"))}


def _words(nodes: list[Node]) -> list[str]:
    return [word for word in map(_spelled, _flattened(nodes)) if word]


def _flattened(nodes: list[Node]) -> list[Node]:
    return [item for node in nodes for item in (parts(node) if node.type.endswith("array") else [node])]


def _spelled(node: Node | None) -> str:
    """The word in a symbol or a string. Empty for any other node, and for one that is interpolated."""
    found = _SPELLED.fullmatch(text(node)) if node and node.type in _LITERALS else None
    return found[1] if found else ""
