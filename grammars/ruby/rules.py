"""Read Ruby's expressions. `require` binds nothing: every file sees every other's constants."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import (
    BASE_OBJECT,
    CLASS_OF_OWN_OBJECT,
    FOREIGN,
    NOTHING,
    OWN_CLASS,
    OWN_OBJECT,
    UNKNOWN,
    Expression,
)
from myc.grammars.indirect import named_member
from myc.grammars.readers import ancestors, children
from myc.grammars.ruby import conventions
from myc.grammars.ruby.mentions import associated, mentions
from myc.grammars.rules import Parameter, Read, Reader, Rules, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_METHODS = ("method", "singleton_method")
_CLASSES = ("class", "module")
# No local variable is seen across these.
_GATES = (*_METHODS, *_CLASSES, "singleton_class", "program")
# The scope of the file itself. Methods of the classes in between are not seen.
_TOP_LEVEL = 0
_BLOCKS = ("block", "do_block")
# A block that is given to one of these runs with another `self`.
_REBINDING = frozenset({"instance_eval", "instance_exec", "class_eval", "class_exec", "module_eval", "module_exec"})
_CLASS_MAKERS = ("Class", "Module", "Struct", "Data")
# Every word directly in one of these is being bound.
_PATTERNS = frozenset(
    {
        *("method_parameters", "block_parameters", "lambda_parameters", "destructured_parameter"),
        *("splat_parameter", "hash_splat_parameter", "block_parameter", "exception_variable"),
        *("left_assignment_list", "destructured_left_assignment", "rest_assignment"),
        *("array_pattern", "find_pattern", "as_pattern", "keyword_pattern", "in_clause"),
    }
)
# And the first word in one of these.
_BINDERS = frozenset({"assignment", "operator_assignment", "optional_parameter", "keyword_parameter", "for"})


def _bound_in(node: Node) -> list[Node]:
    return node.named_children if node.type in _PATTERNS else node.named_children[:1] if node.type in _BINDERS else []


@lru_cache(maxsize=4)
def _locals(gate: Node) -> frozenset[str]:
    names: set[str] = set()
    pending = list(gate.named_children)
    while pending:
        node = pending.pop()
        if node.child_count and node.type not in _GATES:
            names.update(text(word) for word in _bound_in(node) if word.type in ("identifier", "hash_key_symbol"))
            pending += node.named_children
    return frozenset(names)


def _is_local(word: Node) -> bool:
    gate = next(ancestors(word, _GATES), None)
    return gate is not None and text(word) in _locals(gate)


def _self(node: Node) -> Expression:
    """What `self` is at a node. It is not known in a block outside any method, which is often a DSL's."""
    is_in_block = is_in_method = False
    for around in ancestors(node, (*_METHODS, *_CLASSES, *_BLOCKS)):
        if around.type in _CLASSES:
            return ("either", (OWN_OBJECT, UNKNOWN)) if is_in_block else OWN_OBJECT
        if around.type in _METHODS:
            is_in_block, is_in_method = False, True
        elif is_in_method or (around.parent and _rebinds(around.parent)):
            return UNKNOWN
        else:
            is_in_block = True
    return UNKNOWN if is_in_block else NOTHING


def _rebinds(call: Node) -> bool:
    receiver = field(call, "receiver")
    makes_class = receiver is not None and receiver.type == "constant" and text(receiver) in _CLASS_MAKERS
    return makes_class or text(field(call, "method")) in _REBINDING


def _own_method(word: Node) -> Expression:
    """A call without a receiver is of a method of `self`, or of one defined at the top level."""
    name, own = text(word), _self(word)
    if name == "new":
        return CLASS_OF_OWN_OBJECT if own is OWN_OBJECT else UNKNOWN
    if own is NOTHING:
        return ("name", name)
    top_level: Expression = ("within", _TOP_LEVEL, ("function", name))
    return ("member", ("either", (own, readers.offering(name, ("library", top_level, NOTHING, top_level)))), name)


def _callee(call: Node, read: Read) -> Expression:
    receiver, method = field(call, "receiver"), field(call, "method")
    if method is None or receiver is None:
        return _own_method(method) if method and method.type != "super" else UNKNOWN
    name, owner = text(method), _operand(receiver, read)
    may_be_class = receiver.type in ("constant", "scope_resolution") or owner in (OWN_OBJECT, CLASS_OF_OWN_OBJECT)
    if name == "new" and may_be_class:
        return CLASS_OF_OWN_OBJECT if owner is OWN_OBJECT else owner
    around = call.parent
    is_assigned = around is not None and around.type == "assignment" and field(around, "left") == call
    return ("member", owner, name + "=" * is_assigned)


def _word(node: Node, read: Read) -> Expression:
    """Read a word where it is bound or called. `_operand` reads it as a value."""
    parent = node.parent
    if parent and parent.type == "call" and field(parent, "method") == node:
        return _callee(parent, read)
    if node.type == "constant" or (parent and node in _bound_in(parent)):
        return ("name", text(node))
    return UNKNOWN if _is_local(node) else _own_method(node)


def _operand(node: Node | None, read: Read) -> Expression:
    if node is None or node.type in ("super", "simple_symbol"):
        return UNKNOWN
    if node.type == "identifier":
        if _is_local(node):
            return ("name", text(node))
        return _self(node) if text(node) in ("dup", "clone") else ("call", _own_method(node))
    return read(node)


def _call(node: Node, read: Read) -> Expression:
    name, receiver = text(field(node, "method")), field(node, "receiver")
    if receiver and name in ("freeze", "dup", "clone", "tap"):
        return _operand(receiver, read)
    if receiver and name == "class":
        return ("member", _operand(receiver, read), OWN_CLASS)
    if name == "new" and not _rebinds(node):
        return ("instance", _callee(node, read))
    return NOTHING if name == "raise" else ("call", _callee(node, read))


def _mentions(node: Node, read: Read) -> Iterator[tuple[Node, Expression]]:
    def receiver_of(call: Node) -> Expression:
        receiver = field(call, "receiver")
        return _operand(receiver, read) if receiver else _self(call)

    if node.type == "alias":
        yield node, named_member(_self(node), text(field(node, "alias")).lstrip(":"))
    else:
        yield from mentions(node, receiver_of)


def _super(node: Node, read: Read) -> Expression:
    method = next(ancestors(node, _METHODS), None)
    return ("member", BASE_OBJECT, text(field(method, "name"))) if method and _self(node) is OWN_OBJECT else UNKNOWN


def _assignment(node: Node, read: Read) -> Expression:
    gives_right = node.type == "assignment" or text(field(node, "operator")) == "||="
    return _operand(field(node, "right"), read) if gives_right else UNKNOWN


def _last_statement(node: Node, read: Read) -> Expression:
    return _operand(parts(node)[-1], read) if parts(node) else NOTHING


def _return(node: Node, read: Read) -> Expression:
    values = parts(readers.child(node, "argument_list"))
    return FOREIGN if len(values) > 1 else ("either", tuple(_operand(value, read) for value in values))


def _scope_resolution(node: Node, read: Read) -> Expression:
    scope, name = field(node, "scope"), text(field(node, "name"))
    if scope is None:
        return ("name", name)
    owner = _operand(scope, read)
    if scope.type == "constant":
        # Rails makes a module of each folder, so `class Admin::User` may be written with no `module Admin` anywhere.
        owner = ("library", owner, readers.offering(name, ("name", f"{text(scope)}.{name}")), owner)
    return ("member", owner, name)


def _bases(node: Node, read: Read) -> Expression:
    """The mixins, of which the last to be included comes first, and then the superclass."""
    body = field(node, "body")
    nested = {text(field(module, "name")): module for module in children(body, "module")}
    mixins: list[Expression] = [
        ("written", nested[text(mixin)].end_byte) if text(mixin) in nested else _operand(mixin, read)
        for call in reversed(children(body, "call"))
        if not field(call, "receiver") and text(field(call, "method")) in ("include", "extend", "prepend")
        for mixin in parts(field(call, "arguments"))
        if mixin.type != "self"
    ]
    return readers.bases(node, mixins + [_operand(base, read) for base in parts(field(node, "superclass"))])


def _reader_result(symbol: Node, read: Read) -> Expression:
    """What the method gives that `attr_reader :name` or `belongs_to :name` makes."""
    call = next(ancestors(symbol, ("call",)), None)
    if call and text(field(call, "method")) in conventions.SINGLE_ASSOCIATIONS:
        return associated(call, symbol)
    return ("either", (("member", OWN_OBJECT, "@" + text(symbol)[1:]),))


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    return ((part, UNKNOWN) for part in _bound_in(node))


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("identifier", "constant", "hash_key_symbol"), _word),
    **dict.fromkeys(("string", "array", "hash", "integer", "float", "regex", "true", "false"), rules.constant(FOREIGN)),
    **dict.fromkeys(("assignment", "operator_assignment"), _assignment),
    **dict.fromkeys(("body_statement", "parenthesized_statements"), _last_statement),
    **dict.fromkeys(_METHODS, lambda node, read: ("either", (_operand(field(node, "body"), read),))),
    **dict.fromkeys(_CLASSES, _bases),
    "nil": rules.constant(NOTHING),
    "self": lambda node, read: UNKNOWN if (own := _self(node)) is NOTHING else own,
    "super": _super,
    "call": _call,
    "return": _return,
    "scope_resolution": _scope_resolution,
    "instance_variable": lambda node, read: ("member", OWN_OBJECT, text(node)),
    "simple_symbol": _reader_result,
}

RULES = Rules(
    _VALUES,
    {},
    lambda node, read: (),
    rules.Packages,
    lambda node: (Parameter(field(part, "name") or part) for part in parts(node)),
    _unpack,
    one_namespace=True,
    open_classes=True,
    reopened_classes=True,
    constructors=("initialize",),
    implicit_self=True,
    implied=_mentions,
)
