"""Read one file's facts from its syntax tree. `docs/languages.md` lists the captures handled here."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from functools import cache

from tree_sitter import Node

from myc.grammars import parsing
from myc.grammars.expressions import NAMES, OWN_CLASS, SELF, SUPER, THIS, UNKNOWN, Expression, last_name
from myc.grammars.language import Language
from myc.grammars.parsing import Captures
from myc.grammars.rules import Role, parts, reading, rules_of, text
from myc.indexer import file_summary
from myc.indexer.extraction.bindings import CLASS_OF_SELF, Binder
from myc.indexer.extraction.scopes import ScopeTree
from myc.indexer.file_summary import AROUND, BOUND, FILE_END, MODULE, OPENER, SCOPE_KIND, Facts, Placed, ScopeKind
from myc.indexer.outline import Outlined, outline
from myc.indexer.records import FUNCTION_KINDS

QUERIES = ("definitions", "references")

_SCOPE_CAPTURES: dict[str, ScopeKind] = {"scope": "closure", "scope.block": "block", "scope.unbound": "unbound"}
# Captures that only add to another in their match.
_DETAILS = frozenset(
    {"name", "content", "owner", "type", "value", "items", "initial", "entered", "receiver", "arguments"}
)
_REFERENCES = (*NAMES, "member")


def extract(language: Language, source: bytes, root: Node) -> Facts:
    return _Extraction(language, source, root).facts


@cache
def _main_capture(*names: str) -> str:
    return next((name for name in names if name not in _DETAILS and name[0] != "_"), "")


class _Extraction:
    def __init__(self, language: Language, source: bytes, root: Node) -> None:
        self._rules = rules_of(language.family)
        self._value = reading(self._rules.values)
        self._type = reading(self._rules.types)
        self._found: dict[str, list[Captures]] = defaultdict(list)
        self._definitions = outline(language, self._sort_matches(language, root))
        self._roles = [self._role(definition, source) for definition in self._definitions]
        self._tree = self._scope_tree()
        self.facts = file_summary.empty(self._tree.scopes, self._tree.of_definition)
        self._binder = Binder(self._rules, self._tree, self._definitions, self.facts, self._nodes("outer"))
        self._aliases = self._binder.aliases
        if self._rules.expected:
            self.facts.opened.update(self._tree.opened)

        self._read_definitions()
        self._read_links()
        self._read_parameters()
        self._read_bases()
        self._read_variables()
        self._read_results()
        self._read_documentation()
        self._read_references()
        self._read_guards()
        self._note_unlisted_exports(source)
        self._tree.finish()

    def _sort_matches(self, language: Language, root: Node) -> list[tuple[int, Captures]]:
        """File each match under its main capture, and return those of definitions."""
        definitions: list[tuple[int, Captures]] = []
        shelves: dict[int, list[Captures]] = {}
        for match in parsing.matches(language, QUERIES, root):
            pattern, captures = match
            if pattern in shelves:
                shelves[pattern].append(captures)
            elif (main := _main_capture(*captures)).startswith("definition."):
                definitions.append(match)
            elif main:
                shelves[pattern] = self._found[main]
                shelves[pattern].append(captures)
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
        for node in self._nodes("extension"):
            if (extension := tree.scopes[tree.at(node.start_byte)][OPENER]) >= 0:
                self._roles[extension] = "extension"
        for index, definition in enumerate(self._definitions):
            self.facts.definitions.append((*definition[:7], self._roles[index]))
            if definition.kind == "variable":
                continue
            self.facts.written[definition.content.end_byte] = index
            own = tree.of_definition[index]
            around, _, _, _, own_names = tree.scopes[own]
            if definition.kind not in FUNCTION_KINDS:
                self.facts.members[index] = own_names
            if definition.form == "expression":
                around = own
            elif definition.owner or (definition.form == "method" and tree.scopes[around][SCOPE_KIND] != "class"):
                continue
            elif definition.kind == "method" and self._is_named_as_its_class(definition):
                continue  # A constructor. Its name goes on meaning the class.
            position = definition.start_byte if around == own else definition.whole.end_byte
            tree.bind(
                tree.scopes[around][BOUND], definition.name, definition.whole, around, position, ("definition", index)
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
                if kind == "export" and scope != MODULE:
                    if any(outer[SCOPE_KIND] == "class" for outer in self._tree.outwards(scope)):
                        continue
                    expression = ("within", scope, expression)
                if name == "*":
                    (self.facts.star_imports if kind == "import" else self.facts.star_exports).append(expression)
                elif kind == "export":
                    self._aliases.note(name, expression[2] if scope != MODULE else expression, MODULE, shared=True)
                    self.facts.exports[name] = expression
                else:
                    self._aliases.note(name, expression, scope, self._binder.is_shared(scope))
                    position = node.start_byte if self._rules.shadowing else node.end_byte
                    self._tree.bind(self._tree.scopes[scope][BOUND], name, node, scope, position, expression)

    def _read_parameters(self) -> None:
        tree, rules = self._tree, self._rules
        for node in self._nodes("parameters"):
            position = node.start_byte
            scope = tree.at(position)
            around, kind, definition, _, names = tree.scopes[scope]
            receiver = self._receiver(definition)
            parameters = list(rules.parameters(node))
            needs_context = rules.expected and (kind == "unbound" or not all(each.type for each in parameters))
            has_context = needs_context and self._read_context(node, scope)
            signature: list[Placed] = []
            for pattern, annotation, is_field in parameters:
                declared = self._type(annotation) if annotation else UNKNOWN
                if annotation and f"{text(pattern)}." in text(annotation):
                    declared = ("within", around, declared)  # In `box: box.Box`, the second is the module.
                if pattern.type == THIS:
                    tree.bind(names, THIS, pattern, scope, position, declared, declared=True)
                    continue
                value = receiver or (
                    ("parameter", scope, len(signature)) if has_context and not annotation else declared
                )
                receiver = None
                signature.append((scope, position, declared))
                self._binder.bind_pattern(names, pattern, scope, position, value, declared is not UNKNOWN)
                if is_field and tree.scopes[around][SCOPE_KIND] == "class":
                    self._binder.bind_pattern(tree.scopes[around][BOUND], pattern, scope, position, value, True)
            if has_context and kind == "unbound" and THIS not in names:
                tree.bind(names, THIS, node, scope, position, ("parameter", scope, -1))
            if rules.overloads or (rules.expected and any(parameter.type for parameter in parameters)):
                self.facts.signatures[scope] = signature

    def _read_context(self, parameters: Node, scope: int) -> bool:
        """Whether anything is expected of the function that has these parameters."""
        if not self._rules.expected or not (function := parameters.parent):
            return False
        if (expected := self._rules.expected(function, self._value)) is not UNKNOWN:
            self.facts.contexts[scope] = (self._tree.scopes[scope][AROUND], function.start_byte, expected)
        return expected is not UNKNOWN

    def _receiver(self, definition: int) -> Expression | None:
        """What a function's first parameter holds, where the language passes the object there."""
        if not self._rules.explicit_self or definition < 0 or self._definitions[definition].kind != "method":
            return None
        role = self._roles[definition]
        if role == "class":
            self._aliases.add(self._definitions[self._definitions[definition].parent].name, "cls", shared=False)
            return CLASS_OF_SELF
        return None if role == "static" else SELF

    def _read_bases(self) -> None:
        written = [(captures["base"][0], self._value, captures) for captures in self._found["base"]]
        written += [(captures["base.type"][0], self._type, captures) for captures in self._found["base.type"]]
        for node, read, captures in sorted(written, key=lambda base: base[0].start_byte):
            scope = self._tree.at(node.start_byte)
            if "owner" in captures:
                definition = self._binder.classes_by_name.get(text(captures["owner"][0]).partition("<")[0], -1)
            else:
                around, _, definition, _, _ = self._tree.scopes[scope]
                # A base sees the class's type parameters, but must not be sought among its inherited members.
                scope = around if self._rules.implicit_self else scope
            expression = read(node)
            self.facts.bases.setdefault(definition, []).append((scope, node.start_byte, expression))
            if read is self._value and not self._rules.explicit_self and (name := last_name(expression)):
                self._aliases.add(name, "super", shared=False)

    def _read_variables(self) -> None:
        for capture in ("type.parameter", "field", "variable.hoisted", "variable", "assigned"):
            for captures in self._found[capture]:
                self._binder.read_variable(capture, captures)

    def _read_results(self) -> None:
        tree, results = self._tree, self.facts.results

        def scope_of(node: Node) -> int:
            """Where functions have types, one may be another's result. Elsewhere it stands for its own."""
            return tree.around(node) if self._rules.expected else tree.at(node.start_byte)

        for node in self._nodes("returns"):
            scope = scope_of(node)
            function = tree.outside_blocks(scope)
            declared = self._type(node)
            # A name for an object's type has members of its own, as a class does.
            if function not in results and not (
                declared[0] == "record" and tree.scopes[function][SCOPE_KIND] == "class"
            ):
                results[function] = [(scope, node.start_byte, declared)]
        with_declared = set(results)
        for node in self._nodes("returned"):
            scope = scope_of(node)
            function = tree.outside_blocks(scope)
            value = self._value(node)
            self._read_reference(node, value, is_call=False)
            if function not in with_declared and (tree.scopes[function][OPENER] >= 0 or self._rules.expected):
                results.setdefault(function, []).append((scope, node.start_byte, value))

    def _read_documentation(self) -> None:
        tree = self._tree
        starts = sorted(tree.opened) if self._found["documentation"] else []
        for comment in self._nodes("documentation"):
            subject = comment.next_named_sibling or comment
            scope = tree.at(comment.start_byte)
            first = bisect_left(starts, subject.start_byte)
            function = tree.opened[starts[first]] if first < len(starts) and starts[first] < subject.end_byte else None
            for what, name, value in self._rules.documented(comment):
                if what == "type":
                    tree.scopes[scope][BOUND].setdefault(name, [(scope, 0, ("alias", value), FILE_END, False)])
                elif what == "variable":
                    self._binder.declare(subject, (scope, comment.start_byte, value))
                elif function is not None and what == "result":
                    self.facts.results[function] = [(function, starts[first], value)]
                elif function is not None and (name == THIS or name in tree.scopes[function][BOUND]):
                    self._binder.declare_parameter(function, name, (scope, starts[first], value))

    def _read_references(self) -> None:
        for captures in self._found["call"]:
            node = captures["call"][0]
            if "receiver" in captures:
                self._read_reference(node, ("member", self._value(captures["receiver"][0]), text(node)), is_call=True)
            else:
                self._read_reference(node, self._value(node), is_call=True)
            if "arguments" in captures:
                self.facts.argument_counts[node.start_byte] = len(parts(captures["arguments"][0]))
        # These name a definition without handing it on.
        others = {*self._nodes("base"), *self._nodes("exported")}
        for node in self._nodes("reference"):
            if node not in others:
                self._read_reference(node, self._value(node), is_call=False)

    def _read_reference(self, node: Node, expression: Expression, is_call: bool) -> None:
        if expression[0] not in _REFERENCES and not (is_call and expression is SUPER):
            return
        position = node.start_byte
        scope = self._tree.at(position)
        name = expression[-1]
        if not is_call and expression[0] != "member" and self._binder.is_plain_local(name, scope):
            return
        if name == OWN_CLASS:
            self._binder.note_own_class(expression, scope)
        reference = (node.end_point[0] + 1, scope, position, expression, is_call)
        self.facts.references.setdefault(name, []).append(reference)

    def _read_guards(self) -> None:
        for node in self._nodes("guard"):
            for subject, value, start, end in self._rules.guards(node, self._value):
                if subject[0] in _REFERENCES:
                    test = (self._tree.at(node.start_byte), node.start_byte, value)
                    self.facts.guards.setdefault(subject[-1], []).append((subject, test, start, end))

    def _note_unlisted_exports(self, source: bytes) -> None:
        listed = self._rules.listed_exports
        if listed and self.facts.listed_exports and source.count(listed[0].encode()) > 1:
            self.facts.listed_exports.append("*")
