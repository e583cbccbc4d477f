"""Record a file's definitions, bind their names, and read the bases of its classes."""

from __future__ import annotations

from myc.grammars.expressions import BASE_OBJECT_NAME, last_name
from myc.grammars.rules import Role, text
from myc.indexer.extraction.bindings import Binder
from myc.indexer.extraction.draft import Draft
from myc.indexer.file_summary import Definition, Placed
from myc.indexer.outline import Outlined
from myc.indexer.records import FUNCTION_KINDS

_CAPTURED_ROLES: tuple[Role, ...] = ("extension", "fallback")


def read_definitions(draft: Draft) -> None:
    tree, summary, rules = draft.tree, draft.summary, draft.rules
    # Only the languages whose functions have types refer to a function by where it starts.
    if rules.expected:
        summary.scope_starting_at = tree.starting_at
    captured_roles = {
        tree.scopes[tree.at(node.start_byte)].definition: role for role in _CAPTURED_ROLES for node in draft.nodes(role)
    }
    definitions = []
    occurrences: dict[tuple[str, str], int] = {}
    for number, outlined in enumerate(draft.outline):
        is_function = outlined.kind in FUNCTION_KINDS
        role = captured_roles.get(number) or _role(draft, outlined)
        signature = rules.signature(outlined.content) if is_function and rules.signature else ""
        occurrence = occurrences.get((outlined.qualified_name, signature), 0)
        occurrences[outlined.qualified_name, signature] = occurrence + 1
        summary.definitions_by_name.setdefault(outlined.qualified_name, []).append(number)
        definitions.append(
            Definition(
                outlined.name,
                outlined.qualified_name,
                outlined.kind,
                outlined.start,
                outlined.end,
                outlined.parent,
                outlined.owner,
                role,
                signature,
                occurrence,
            )
        )
        if outlined.kind == "variable":
            continue
        summary.definition_ending_at[outlined.content.end_byte] = number
        if not is_function:
            summary.members[number] = tree.scopes[tree.of_definition[number]].names
        _bind_name(draft, number, outlined, role)
    summary.definitions = definitions


def read_bases(draft: Draft, binder: Binder) -> None:
    tree = draft.tree
    written = [(name, captures) for name in ("base", "base.type") for captures in draft.matches[name]]
    bases = [(captures[name][0], name == "base", captures) for name, captures in written]
    for node, is_value, captures in sorted(bases, key=lambda base: base[0].start_byte):
        scope = tree.at(node.start_byte)
        if "owner" in captures:
            name_without_type_arguments = text(captures["owner"][0]).partition("<")[0]
            derived = binder.classes_by_name.get(name_without_type_arguments, -1)
        else:
            derived = tree.scopes[scope].definition
        expression = draft.read_value(node) if is_value else draft.read_type(node)
        draft.summary.bases.setdefault(derived, []).append(Placed(scope, node.start_byte, expression))
        # A constructor may call its base without naming it, and a search for the base's callers must find that call.
        may_be_called = is_value or draft.rules.overloading
        if may_be_called and not draft.rules.explicit_self and (name := last_name(expression)):
            binder.aliases.add(name, BASE_OBJECT_NAME, is_shared=False)


def _role(draft: Draft, outlined: Outlined) -> Role:
    if outlined.kind not in FUNCTION_KINDS:
        return "plain"
    if outlined.named.is_getter:
        return "getter"
    header = draft.source[outlined.start_byte : outlined.name_node.start_byte].decode()
    return draft.rules.role(header, outlined.name)


def _bind_name(draft: Draft, number: int, outlined: Outlined, role: Role) -> None:
    """Bind a definition's name in the scope from which a bare name can reach it, if there is one."""
    tree = draft.tree
    own_scope = tree.of_definition[number]
    scope, position = tree.scopes[own_scope].parent, outlined.whole.end_byte
    if outlined.form == "expression":
        # The name of a function that is written as an expression is seen only inside that function.
        scope, position = own_scope, outlined.start_byte
    elif (outlined.owner and role != "extension") or (outlined.form == "method" and tree.scopes[scope].kind != "class"):
        return  # It is reached only through the type or the object that it is attached to.
    elif (
        outlined.kind == "method"
        and draft.rules.implicit_self
        and outlined.parent >= 0
        and outlined.name == draft.outline[outlined.parent].name
    ):
        return  # It is a constructor, and its name goes on meaning the class.
    tree.bind(tree.scopes[scope].names, outlined.name, outlined.whole, scope, position, ("definition", number))
