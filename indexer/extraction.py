"""Read one file's facts from its syntax tree. `docs/languages.md` lists the captures handled here."""

from __future__ import annotations

from collections import defaultdict

from tree_sitter import Node

from myc.grammars import parsing
from myc.grammars.expressions import SELF, SUPER, UNKNOWN, UNSET, Expression
from myc.grammars.language import Language
from myc.grammars.parsing import Captures
from myc.grammars.rules import Role, reading, rules_of, text
from myc.indexer.facts import Bindings, Facts, ScopeKind
from myc.indexer.outline import Outlined, outline
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.scopes import MODULE, ScopeTree

QUERIES = ("definitions", "references")

_SCOPE_CAPTURES: dict[str, ScopeKind] = {"scope": "closure", "scope.block": "block", "scope.unbound": "unbound"}
# Captures that only add to another in their match.
_DETAILS = frozenset({"name", "content", "owner", "type", "value", "items", "entered", "receiver"})
_OWN_CLASS: Expression = ("member", SELF, "__class__")


def extract(language: Language, source: bytes, root: Node) -> Facts:
    return _Extraction(language, source, root).facts


class _Extraction:
    def __init__(self, language: Language, source: bytes, root: Node) -> None:
        self._rules = rules_of(language.family)
        self._value = reading(self._rules.values)
        self._type = reading(self._rules.types)
        self._found: dict[str, list[Captures]] = defaultdict(list)
        self._definitions = outline(language, self._sort_matches(language, root))
        self._roles = [self._role(definition, source) for definition in self._definitions]
        self._tree = self._scope_tree()
        self._variables: dict[int, int] = {}
        self._outer_names = {(self._tree.at(node.start_byte), text(node)) for node in self._nodes("outer")}
        self.facts = Facts([], self._tree.scopes, {}, {}, {}, [], [], [], [], {}, {}, {}, {})

        self._read_definitions()
        self._read_links()
        self._read_parameters()
        self._read_bases()
        self._read_variables()
        self._read_results()
        self._read_references()
        self._tree.finish()

    def _sort_matches(self, language: Language, root: Node) -> list[tuple[int, Captures]]:
        """File each match under its main capture, and return those of definitions."""
        definitions = []
        main_captures: dict[int, str] = {}
        for match in parsing.matches(language, QUERIES, root):
            pattern, captures = match
            if (main := main_captures.get(pattern)) is None:
                main = next((name for name in captures if name not in _DETAILS and name[0] != "_"), "")
                if not main:
                    continue
                main_captures[pattern] = main
            if main.startswith("definition."):
                definitions.append(match)
            else:
                self._found[main].append(captures)
        return definitions

    def _nodes(self, capture: str) -> list[Node]:
        return [captures[capture][0] for captures in self._found[capture]]

    def _role(self, definition: Outlined, source: bytes) -> Role:
        if definition.kind not in FUNCTION_KINDS:
            return "plain"
        header = source[definition.start_byte : definition.name_node.start_byte].decode()
        return self._rules.role(header, definition.name)

    def _scope_tree(self) -> ScopeTree:
        marked = {node.id: (node, kind) for capture, kind in _SCOPE_CAPTURES.items() for node in self._nodes(capture)}
        regions: list[tuple[int, int, ScopeKind, int]] = []
        for index, definition in enumerate(self._definitions):
            if definition.kind != "variable":
                node = definition.content
                kind: ScopeKind = "function" if definition.kind in FUNCTION_KINDS else "class"
                if marked.pop(node.id, (node, kind))[1] == "closure" and kind == "function":
                    kind = "closure"
                regions.append((node.start_byte, node.end_byte, kind, index))
        regions += [(node.start_byte, node.end_byte, kind, -1) for node, kind in marked.values()]
        return ScopeTree(regions)

    def _read_definitions(self) -> None:
        tree = self._tree
        for index, definition in enumerate(self._definitions):
            self.facts.definitions.append((*definition[:7], self._roles[index]))
            if definition.kind == "variable":
                self._variables[definition.name_node.start_byte] = index
                continue
            self.facts.written[definition.content.end_byte] = index
            own = tree.of_definition[index]
            around, _, _, _, own_names = tree.scopes[own]
            if definition.kind not in FUNCTION_KINDS:
                self.facts.members[index] = own_names
            if definition.form == "expression":
                around = own
            elif definition.owner or (definition.form == "method" and tree.scopes[around][1] != "class"):
                continue
            elif definition.kind == "method" and self._is_named_as_its_class(definition):
                continue  # A constructor. Its name goes on meaning the class.
            position = definition.start_byte if around == own else definition.whole.end_byte
            tree.bind(
                tree.scopes[around][4], definition.name, definition.whole, around, position, ("definition", index)
            )

    def _is_named_as_its_class(self, method: Outlined) -> bool:
        return self._rules.implicit_self and method.name == self._definitions[method.parent].name

    def _read_links(self) -> None:
        for node in self._nodes("link"):
            scope = self._tree.at(node.start_byte)
            for kind, name, expression in self._rules.links(node, self._value):
                if kind == "package":
                    self.facts.packages.append(name)
                    continue
                if name == "*":
                    (self.facts.star_imports if kind == "import" else self.facts.star_exports).append(expression)
                    continue
                self._note_alias(name, expression, scope)
                if kind == "export" and scope == MODULE:
                    self.facts.exports[name] = expression
                elif kind == "import":
                    self._tree.bind(self._tree.scopes[scope][4], name, node, scope, node.end_byte, expression)

    def _read_parameters(self) -> None:
        tree = self._tree
        for node in self._nodes("parameters"):
            scope = tree.at(node.start_byte)
            around, _, definition, _, names = tree.scopes[scope]
            receiver = self._receiver(definition)
            for pattern, annotation, is_field in self._rules.parameters(node):
                value = receiver or (self._type(annotation) if annotation else UNKNOWN)
                receiver = None
                self._bind_pattern(names, pattern, scope, node.start_byte, value, annotation is not None)
                if is_field and tree.scopes[around][1] == "class":
                    self._bind_pattern(tree.scopes[around][4], pattern, scope, node.start_byte, value, True)

    def _receiver(self, definition: int) -> Expression | None:
        """What a function's first parameter holds, where the language passes the object there."""
        if not self._rules.explicit_self or definition < 0 or self._definitions[definition].kind != "method":
            return None
        role = self._roles[definition]
        if role == "class":
            self._add_alias(self._definitions[self._definitions[definition].parent].name, "cls", False)
            return _OWN_CLASS
        return None if role == "static" else SELF

    def _read_bases(self) -> None:
        written = [(node, self._value(node)) for node in self._nodes("base")]
        written += [(node, self._type(node)) for node in self._nodes("base.type")]
        for node, expression in sorted(written, key=lambda base: base[0].start_byte):
            around, _, definition, _, _ = self._tree.scopes[self._tree.at(node.start_byte)]
            # `Base[T]` is `Base`.
            expression = expression[1] if expression[0] == "lookup" else expression
            self.facts.bases.setdefault(definition, []).append((around, node.start_byte, expression))
            if expression[0] in ("name", "member") and not self._rules.explicit_self:
                self._add_alias(expression[-1], "super", False)

    def _read_variables(self) -> None:
        for capture in ("type.parameter", "field", "variable.hoisted", "variable", "assigned"):
            for captures in self._found[capture]:
                self._read_variable(capture, captures)

    def _read_variable(self, capture: str, captures: Captures) -> None:
        tree = self._tree
        target = captures[capture][0]
        scope = home = tree.at(target.start_byte)
        source, value = self._assigned_value(captures)
        position = max(target.end_byte, source.end_byte if source else 0)
        declared = "type" in captures and value is not UNKNOWN
        named = self._value(target)
        if capture == "type.parameter":
            position, value = 0, ("member", value, "__class__")
        elif named[0] == "member":
            if (fields := self._fields_of(named[1], scope)) is not None:
                tree.bind(fields, named[2], target, scope, position, value, declared)
            return
        elif capture == "variable.hoisted":
            home = tree.outside_blocks(scope)
        elif named[0] == "name" and (capture == "assigned" or (scope, named[1]) in self._outer_names):
            search_from = scope if capture == "assigned" else tree.scopes[scope][0]
            home = max(tree.binding_scope(named[1], search_from), MODULE)
        if source and (listed := self._rules.listed_exports) and named == ("name", listed[0]):
            self.facts.listed_exports.extend(listed[1](source) or ())
        if value[0] != "written" or value[1] not in self.facts.written or capture == "assigned":
            self._bind_pattern(tree.scopes[home][4], target, scope, position, value, declared)

    def _assigned_value(self, captures: Captures) -> tuple[Node | None, Expression]:
        source = next((captures[name][0] for name in ("value", "items", "entered") if name in captures), None)
        if "type" in captures and (declared := self._type(captures["type"][0])) is not UNKNOWN:
            return source, declared
        if source is None:
            return None, UNKNOWN if len(captures) > 1 or "field" in captures else UNSET
        if "value" in captures:
            return source, self._value(source)
        return source, ("item" if "items" in captures else "entered", self._value(source))

    def _bind_pattern(
        self, names: Bindings, pattern: Node, scope: int, position: int, value: Expression, declared: bool
    ) -> None:
        pending = [(pattern, value)]
        while pending:
            node, value = pending.pop()
            named = self._value(node)
            if named[0] == "name":
                self._note_alias(named[1], value, scope)
                if node.start_byte in self._variables:
                    value = ("variable", self._variables[node.start_byte], value)
                self._tree.bind(names, named[1], node, scope, position, value, declared)
            elif named[0] != "member":
                pending += self._rules.unpack(node, value)
            elif (fields := self._fields_of(named[1], scope)) is not None:
                self._tree.bind(fields, named[2], node, scope, position, value)

    def _fields_of(self, owner: Expression, scope: int) -> Bindings | None:
        """The members that `owner.name = ...` adds to, if `owner` is the object that a method runs on."""
        tree = self._tree
        if owner[0] == "name":
            scope = tree.binding_scope(owner[1], scope)
            if scope < 0 or tree.scopes[scope][4][owner[1]][0][2] not in (SELF, _OWN_CLASS):
                return None
        elif owner is not SELF:
            return None
        for around, kind, definition, _, _ in tree.outwards(scope):
            if kind == "function" and tree.scopes[around][1] == "class":
                continue
            if kind in ("function", "class"):
                return self.facts.members.setdefault(definition, {})
            if kind == "unbound":
                break
        return None

    def _read_results(self) -> None:
        tree = self._tree
        declared = set()
        for capture, read in (("returns", self._type), ("returned", self._value)):
            for node in self._nodes(capture):
                scope = tree.at(node.start_byte)
                function = tree.scopes[tree.outside_blocks(scope)][2]
                if capture == "returned" and node.named_child_count < 3:
                    self._read_reference(node, read(node), is_call=False)
                if function >= 0 and function not in declared:
                    self.facts.results.setdefault(function, []).append((scope, node.start_byte, read(node)))
                    if capture == "returns":
                        declared.add(function)

    def _read_references(self) -> None:
        for captures in self._found["call"]:
            node = captures["call"][0]
            if "receiver" in captures:
                self._read_reference(node, ("member", self._value(captures["receiver"][0]), text(node)), is_call=True)
            else:
                self._read_reference(node, self._value(node), is_call=True)
        bases = set(self._nodes("base"))
        for node in self._nodes("reference"):
            if node not in bases:
                self._read_reference(node, self._value(node), is_call=False)

    def _read_reference(self, node: Node, expression: Expression, is_call: bool) -> None:
        if expression[0] not in ("name", "member") and not (is_call and expression is SUPER):
            return
        position = node.start_byte
        scope = self._tree.at(position)
        if not is_call and expression[0] == "name" and self._is_plain_local(expression[1], scope):
            return
        name = expression[-1]
        if name == "__class__" and (fields := self._fields_of(SELF, scope)) is not None:
            owner = next(index for index, members in self.facts.members.items() if members is fields)
            self._add_alias(self._definitions[owner].name, name, False)
        reference = (node.end_point[0] + 1, scope, position, expression, is_call)
        self.facts.references.setdefault(name, []).append(reference)

    def _is_plain_local(self, name: str, scope: int) -> bool:
        home = self._tree.binding_scope(name, scope)
        if home <= MODULE:
            return False
        value = self._tree.scopes[home][4][name][0][2]
        return value[0] != "definition" and not (value[0] == "member" and value[1][0] == "module")

    def _note_alias(self, name: str, value: Expression, scope: int) -> None:
        """Remember `name` as a way to reach something else, so that its callers can be found by name."""
        shared = scope == MODULE or self._tree.scopes[scope][1] == "class"
        kind = value[0]
        if kind in ("name", "member") and value[-1] != name:
            self._add_alias(value[-1], name, shared)
        elif kind == "module" and self._rules.explicit_exports:
            self._add_alias("default", name, shared)
        elif kind == "written" and value[1] in self.facts.written:
            self._note_alias(name, ("name", self._definitions[self.facts.written[value[1]]].name), scope)
        elif kind == "either":
            for choice in value[1:]:
                self._note_alias(name, choice, scope)
        elif kind == "record":
            for key, entry in value[1]:
                self._note_alias(key, entry, scope)

    def _add_alias(self, original: str, alias: str, shared: bool) -> None:
        known = self.facts.aliases.setdefault(original, [])
        if (alias, shared) not in known[-8:]:
            known.append((alias, shared))
