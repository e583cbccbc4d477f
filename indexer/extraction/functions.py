"""Read what functions take and give: their parameters, their results, and the types that comments state."""

from __future__ import annotations

from bisect import bisect_left

from tree_sitter import Node

from myc.grammars.expressions import CLASS_OF_OWN_OBJECT, OWN_OBJECT, OWN_OBJECT_NAME, UNKNOWN, Expression
from myc.indexer.extraction.bindings import Binder
from myc.indexer.extraction.draft import Draft
from myc.indexer.extraction.references import add_reference
from myc.indexer.file_summary import Binding, Placed, Taken


def read_parameters(draft: Draft, binder: Binder) -> None:
    for node in draft.nodes("parameters"):
        _read_parameter_list(draft, binder, node)


def read_results(draft: Draft, binder: Binder) -> None:
    """A function's result is its declared type, or else whatever it returns."""
    tree, results = draft.tree, draft.summary.results
    for node in draft.nodes("returns"):
        scope = _scope_of_result(draft, node)
        function = tree.outside_blocks(scope)
        declared = draft.read_type(node)
        # A name for an object's type has members of its own, as a class does, so it needs no result.
        names_an_object_type = declared[0] == "record" and tree.scopes[function].kind == "class"
        if function not in results and not names_an_object_type:
            results[function] = [Placed(scope, node.start_byte, declared)]
    with_declared_result = set(results)
    for node in draft.nodes("returned"):
        scope = _scope_of_result(draft, node)
        function = tree.outside_blocks(scope)
        value = draft.read_value(node)
        add_reference(draft, binder, "value", node, value)
        # An unnamed function can be followed only in the languages whose functions have types.
        can_be_followed = tree.scopes[function].definition >= 0 or draft.rules.expected
        if can_be_followed and function not in with_declared_result:
            results.setdefault(function, []).append(Placed(scope, node.start_byte, value))


def read_documentation(draft: Draft, binder: Binder) -> None:
    tree, comments = draft.tree, draft.nodes("documentation")
    starts = sorted(tree.starting_at) if comments else []
    for comment in comments:
        subject = comment.next_named_sibling or comment
        scope = tree.at(comment.start_byte)
        # Parameters and results belong to the first function that starts within the documented statement.
        first = bisect_left(starts, subject.start_byte)
        has_function = first < len(starts) and starts[first] < subject.end_byte
        for what, name, value in draft.rules.documented(comment):
            if what == "type":
                tree.scopes[scope].names.setdefault(name, [Binding(scope, 0, ("alias", value))])
            elif what == "variable":
                binder.declare(subject, scope, value)
            elif has_function:
                function = tree.starting_at[starts[first]]
                if what == "result":
                    draft.summary.results[function] = [Placed(function, starts[first], value)]
                elif name == OWN_OBJECT_NAME or name in tree.scopes[function].names:
                    binder.declare_parameter(function, name, Placed(scope, starts[first], value))


def _read_parameter_list(draft: Draft, binder: Binder, node: Node) -> None:
    tree, rules = draft.tree, draft.rules
    position = node.start_byte
    scope = tree.at(position)
    function = tree.scopes[scope]
    receiver = _receiver(draft, binder, function.definition)
    parameters = list(rules.parameters(node))
    has_expected_type = False
    if rules.expected and (function.kind == "unbound" or not all(parameter.type for parameter in parameters)):
        has_expected_type = _read_expected_type(draft, node, scope)
    keeps_types = rules.overloads or (rules.expected and any(parameter.type for parameter in parameters))
    types: list[Expression] = []
    for pattern, annotation, is_field, is_own_object, *_ in parameters:
        declared = draft.read_type(annotation) if annotation else UNKNOWN
        if annotation and _qualifies_with(annotation, pattern):
            # In `box: box.Box`, the second `box` is a module from outside the function, and not the parameter.
            declared = ("within", function.parent, declared)
        if is_own_object:
            tree.bind(function.names, OWN_OBJECT_NAME, pattern, scope, position, declared, is_declared=True)
            continue
        if receiver and not types:
            value = receiver
        elif has_expected_type and not annotation:
            value = ("parameter", scope, len(types))
        else:
            value = declared
        types.append(declared)
        binder.bind_pattern(function.names, pattern, scope, position, value, declared is not UNKNOWN)
        if is_field and tree.scopes[function.parent].kind == "class":
            binder.bind_pattern(tree.scopes[function.parent].names, pattern, scope, position, value, True)
    if has_expected_type and function.kind == "unbound" and OWN_OBJECT_NAME not in function.names:
        tree.bind(function.names, OWN_OBJECT_NAME, node, scope, position, ("parameter", scope, -1))
    if keeps_types:
        draft.summary.parameter_types[scope] = [Placed(scope, position, declared) for declared in types]
    if rules.overloading:
        taking = (each for each in parameters if not each.is_own_object)
        draft.summary.parameters[scope] = [
            Taken(each.label, each.is_optional, each.is_variadic, each.mode) for each in taking
        ]


def _qualifies_with(annotation: Node, name: Node) -> bool:
    written = annotation.text or b""
    return b"." in written and (name.text or b"") + b"." in written


def _read_expected_type(draft: Draft, parameters: Node, scope: int) -> bool:
    """Record the type that is expected of the function with these parameters, and return whether there is one."""
    function = parameters.parent
    if function is None or draft.rules.expected is None:
        return False
    expected = draft.rules.expected(function, draft.read_value)
    if expected is UNKNOWN:
        return False
    draft.summary.expected_types[scope] = Placed(draft.tree.scopes[scope].parent, function.start_byte, expected)
    return True


def _receiver(draft: Draft, binder: Binder, number: int) -> Expression | None:
    """What a definition's first parameter holds, where the language passes the object there."""
    if not draft.rules.explicit_self or number < 0:
        return None
    definitions = draft.summary.definitions
    method = definitions[number]
    if method.kind != "method" or method.role == "static":
        return None
    if method.role == "class":
        binder.aliases.add(definitions[method.parent].name, draft.rules.own_class_parameter, is_shared=False)
        return CLASS_OF_OWN_OBJECT
    return OWN_OBJECT


def _scope_of_result(draft: Draft, node: Node) -> int:
    """Where functions have types, a captured function may be the result of the function around it.

    In other languages, a captured function stands for its own result, and so lies in its own scope.
    """
    return draft.tree.around(node) if draft.rules.expected else draft.tree.at(node.start_byte)
