"""What a word is doing at each place in one file, as far as the file's syntax says."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from copy import copy
from functools import cached_property

from tree_sitter import Node

from myc.grammars.code import Code
from myc.grammars.expressions import UNKNOWN, Expression, bare_name, is_import, referenced_name
from myc.grammars.rules import reading, text
from myc.grammars.uses import Meant, use_rules_of
from myc.indexer.extraction.draft import Draft
from myc.indexer.file_summary import Reference
from myc.indexer.resolution.project import File
from myc.indexer.uses.places import places
from myc.indexer.uses.records import Occurrence
from myc.indexer.uses.texts import positions_of, word_of

_NAME_NODE = re.compile(r"identifier$|^name$|^constant$|variable(?:_name)?$|identifier_pattern$")
_OWNER = re.compile(rb"[\w$\x80-\xff]++\.\w")
_MARKS = "$@#!?`"
_DECLARING_CAPTURES = ("variable", "variable.hoisted", "field", "type.parameter")
# A member's name lies at most this far below the node that has its owner too.
_DEEPEST_MEMBER = 3


def parse_as_indexed(file: File, code: Code) -> ParsedFile | None:
    """None if no reading of the code has the scopes that the index holds. The code given is left unparsed."""
    code = copy(code)
    parsed = ParsedFile(file, code, code)
    if not code.root.has_error or parsed.is_as_indexed():
        return parsed
    mended = code.mended()
    return parsed if mended and (parsed := ParsedFile(file, mended, code)).is_as_indexed() else None


class ParsedFile:
    def __init__(self, file: File, code: Code, written: Code) -> None:
        """`written` differs from `code` only where broken statements were blanked, and gives the columns."""
        self.file = file
        self.source = code.source
        self._code = code
        self._written = written
        self._root = code.root
        self._rules = use_rules_of(file.family)
        self._read = reading(file.rules.values)

    def is_as_indexed(self) -> bool:
        return [scope.end for scope in self._draft.tree.scopes] == [scope.end for scope in self.file.summary.scopes]

    def occurrences(self, word: str, start: int = 0, end: int | None = None) -> list[Occurrence]:
        """Each place where the word refers to something. Comments, strings and declarations are left out."""
        found: list[Occurrence] = []
        for position in positions_of(word, self.source, start, end):
            try:
                found += self._at(position, word)
            except RecursionError:
                continue  # Only generated code is nested so deeply, and the index holds no references from it either.
        return self._with_calls(found)

    def declared_members(self, word: str) -> Iterator[tuple[int, str, int]]:
        """The owner's number, the name and the line of each such member that the file's summary may lack."""
        members, key_of = places(self._rules.members), self._rules.key_of
        for position in positions_of(word, self.source):
            chain = self._chain(position, word)
            if len(chain) < 2 or not _is_name(name := chain[-1], word):
                continue
            line = name.start_point[0] + 1
            if members.has(chain[-2], name):
                yield self.file.enclosing_definition(self._draft.tree.at(position)), text(name), line
            elif key_of and (variable := key_of(name)) and self._is_defined_by(variable):
                yield self._definitions[variable.end_byte], text(name), line

    def is_property(self, definition: int) -> bool:
        is_property = self._rules.is_property
        return is_property is not None and is_property(self._draft.outline[definition].name_node)

    def owner_of_base(self, position: int) -> Expression:
        """The type that is given the base which starts there, where that is written outside the type."""
        for capture in ("base", "base.type"):
            for captures in self._draft.matches[capture]:
                if captures[capture][0].start_byte == position and "owner" in captures:
                    return self._draft.read_type(captures["owner"][0])
        return UNKNOWN

    def _chain(self, position: int, word: str) -> list[Node]:
        """The nodes from the root down to the smallest that holds the word. Going up is much slower."""
        smallest = self._root.descendant_for_byte_range(position, position + len(word.encode()))
        chain = [self._root]
        while smallest and chain[-1] != smallest and (child := chain[-1].child_with_descendant(smallest)):
            chain.append(child)
        return chain

    def _at(self, position: int, word: str) -> Iterator[Occurrence]:
        line = bisect_right(self._code.line_starts, position)
        if (known := self._without_a_node(position, word)) is not None:
            scope, before = self._draft.tree.at(position), self._written.column(position) or 0
            for action, expression in known:
                yield Occurrence(action, line, before + 1, position, position, scope, scope, expression)
            return
        chain = self._chain(position, word)
        if len(chain) < 2:
            return
        node = chain[-1]
        reader = self._rules.words.get(node.type)
        meant = reader(node, word, self._read) if reader else None
        if meant is None:
            if not _is_name(node, word):
                return
            # A name starts at its mark, which some grammars give a node of its own.
            if len(chain) > 2 and chain[-2].start_byte < node.start_byte and _is_marked(chain[-2], word):
                chain.pop()
            position = chain[-1].start_byte
            chain, meant = self._classify(chain, word)
        elif _is_name(node, word):
            position = node.start_byte
        # What joins the parts of a component is not in the file, and has no column.
        column = self._written.column(position) if meant else None
        if column is None:
            return
        scope = lookup_scope = self._draft.tree.at(position)
        if outside := places(self._rules.read_outside).outermost(chain):
            head = self._draft.tree.at(chain[outside - 1].start_byte)
            lookup_scope = self._draft.tree.scopes[head].parent if head == scope and head else scope
        for action, expression in meant:
            found = Occurrence(
                action, line, column + 1, position, chain[-1].start_byte, scope, lookup_scope, expression
            )
            if action == "import":
                aliases = (around.child_by_field_name("alias") for around in chain[-3:-1])
                found = found._replace(alias=text(next(filter(None, aliases), None)))
            elif expression[0] == "name" and self._rules.implied_receiver:
                found = found._replace(implied_receiver=self._rules.implied_receiver(node, self._read))
            yield found

    def _without_a_node(self, position: int, word: str) -> Meant | None:
        """What a word stands for that the tree does not have. None for any other."""
        if self._rules.word_at:
            return self._rules.word_at(self.source, position)
        if not self._rules.reads_hidden_names or self._code.seen.startswith(word.encode(), position):
            return None
        is_a_member = self.source.endswith((b".", b"->"), 0, position)
        return [("read", ("member", UNKNOWN, word) if is_a_member else ("name", word))]

    def _classify(self, chain: list[Node], word: str) -> tuple[list[Node], Meant]:
        """Also give the chain as far as the whole expression that the name ends, as `b` ends `a.b`."""
        rules, name = self._rules, chain[-1]
        if self._is_defined_by(name) and not self._is_defined_again(chain):
            return chain, self._imported_into(name)
        if places(rules.imports).outermost(chain):
            return chain, [("import", expression) for expression in self._imported(chain, word)]
        chain, expression = self._whole(chain, word)
        parent, node = chain[-2:]
        if self._is_written(chain):
            return chain, [("write", expression)]
        if node == name and (self._is_declared(chain) or places(rules.members).has(parent, node)):
            return chain, self._imported_into(name)
        if self._is_base(chain):
            return chain, [("extends", expression)]
        if name.type == "type_identifier" or places(rules.types).outermost(chain):
            return chain, [("type", expression)]
        is_label = places(rules.labels).has(parent, node) and not places(rules.not_labels).has(parent, node)
        if node == name and is_label and name.start_byte not in self._called:
            return chain, []
        return chain, [("read", expression)]

    def _whole(self, chain: list[Node], word: str) -> tuple[list[Node], Expression]:
        name = chain[-1]
        for length in range(len(chain) - 1, max(len(chain) - 1 - _DEEPEST_MEMBER, 1), -1):
            node = chain[length - 1]
            if node.start_byte == name.start_byte:
                continue
            expression = self._read(node)
            if expression is UNKNOWN:
                expression = _named_in(self._draft.read_type(node))
            is_last = not re.search(rb"\b%b\b" % word.encode(), self.source[name.end_byte : node.end_byte])
            if expression[0] == "member" and word_of(expression[2]) == word and is_last:
                # An assignment may be read as what it assigns to, as `a.b = b` is.
                if self._read(node.named_child(0)) == expression and node.named_child(0) != chain[length]:
                    break
                return chain[:length], expression
            if node.end_byte != name.end_byte:
                break
        expression = self._read(name)
        if word_of(referenced_name(expression) or "") != word:
            expression = _named_in(self._draft.read_type(name))
        if word_of(referenced_name(expression) or "") != word and expression[0] != "member":
            expression = ("name", text(name))
        return chain, expression

    def _is_declared(self, chain: list[Node]) -> bool:
        """Whether the name is that of a variable, a field or a parameter in its declaration."""
        rules, start = self.file.rules, chain[-1].start_byte
        patterns = [node for node in chain if node.id in self._patterns]
        lists = (node for node in chain if node.id in self._parameter_lists)
        patterns += [parameter.pattern for node in lists for parameter in rules.parameters(node)]
        while patterns:
            pattern = patterns.pop()
            if not pattern.start_byte <= start < pattern.end_byte:
                continue
            expression = self._draft.read_value(pattern)
            if expression[0] == "member" and pattern.named_child_count > 1:
                continue  # Assigning `a.b` declares no `a`.
            if bare_name(expression) is None:
                patterns += [part for part, _ in rules.unpack(pattern, UNKNOWN)]
            elif pattern.start_byte == start and (
                not pattern.named_child_count or _is_name(pattern, word_of(text(pattern)))
            ):
                return True
        return False

    def _is_written(self, chain: list[Node]) -> bool:
        written, patterns = places(self._rules.written), places(self._rules.patterns)
        last = len(chain) - 1
        while last > 1 and patterns.has(chain[last - 1], chain[last]):
            last -= 1
        return written.has(chain[last - 1], chain[last]) and self._rules.is_written(chain[last])

    def _is_base(self, chain: list[Node]) -> bool:
        """Of `Outer.Base<Item>`, only `Base` is."""
        end = chain[-1].end_byte
        if re.match(rb"\s*(?:\.|::)", self.source[end : end + 8]):
            return False
        bases = places(self._rules.bases)
        for number in range(len(chain) - 1, 0, -1):
            node = chain[number]
            if re.search(rb"[<\[(,{]", self.source[node.start_byte : chain[-1].start_byte]):
                return False
            if node.id in self._bases or bases.has(chain[number - 1], node):
                return True
        return False

    def _imported(self, chain: list[Node], word: str) -> list[Expression]:
        """What a word in an import stands for. A new name that the import gives is no use of the old."""
        name = chain[-1]
        if chain[-2].child_by_field_name("alias") == name:
            return []
        statement = next((node for node in reversed(chain) if node.id in self._links), None)
        links = list(self.file.rules.links(statement, self._read)) if statement else []
        for link in links:
            expression = link.expression
            while expression[0] == "member" and word_of(expression[2]) != word:
                expression = expression[1]
            if word_of(referenced_name(expression) or "") == word:
                return [expression]
        return [link.expression for link in links if link.name == word and link.kind == "import"][:1]

    def _imported_into(self, name: Node) -> Meant:
        """A variable that is declared with an import as its value is that import."""
        scope = self.file.summary.scopes[self._draft.tree.at(name.start_byte)]
        bindings = scope.names.get(text(name), ())
        return [("import", binding.value) for binding in bindings[:1] if is_import(binding.value)]

    def _is_defined_by(self, name: Node) -> bool:
        return name.end_byte in self._definitions

    def _is_defined_again(self, chain: list[Node]) -> bool:
        """Where assigning a variable defines it, each assignment but the first is a write."""
        definition = self.file.summary.definitions[self._definitions[chain[-1].end_byte]]
        return definition.kind == "variable" and definition.occurrence > 0 and self._is_written(chain)

    def _with_calls(self, found: list[Occurrence]) -> list[Occurrence]:
        """Give each call in the file's summary to the occurrence that fits it best."""
        on_line: dict[int, list[int]] = {}
        for number, occurrence in enumerate(found):
            on_line.setdefault(occurrence.line, []).append(number)
        names = {referenced_name(occurrence.expression) or "" for occurrence in found}
        references = self.file.summary.references
        for reference in (each for name in sorted(names) for each in references.get(name, ()) if each.kind == "call"):
            free = [number for number in on_line.get(reference.line, ()) if self._may_be(found[number], reference)]
            if free:
                _, best = max((_fit(found[number], reference), number) for number in free)
                found[best] = found[best]._replace(call=reference)
        return found

    def _may_be(self, occurrence: Occurrence, call: Reference) -> bool:
        """In `task.delay()`, a library may call `task`, but it is read in any case."""
        is_an_owner = _OWNER.match(self.source, occurrence.position) is not None
        is_free = occurrence.call is None and occurrence.action != "given"
        return is_free and (occurrence.expression == call.expression or not is_an_owner)

    @cached_property
    def _draft(self) -> Draft:
        """A file that has a word only in its comments is spared the queries."""
        return Draft(self._code.language, self.source, self._root)

    @cached_property
    def _definitions(self) -> dict[int, int]:
        """Their numbers, by where their names end."""
        return {definition.name_node.end_byte: number for number, definition in enumerate(self._draft.outline)}

    @cached_property
    def _links(self) -> set[int]:
        return {node.id for node in self._draft.nodes("link")} - {self._root.id}

    @cached_property
    def _called(self) -> set[int]:
        return {node.start_byte for node in self._draft.nodes("call")}

    @cached_property
    def _bases(self) -> set[int]:
        """Some languages capture a whole class as its own base, or what an alias stands for. Those are left out."""
        draft = self._draft
        whole = {definition.content.id for definition in draft.outline}
        bases = set()
        for node in (*draft.nodes("base"), *draft.nodes("base.type")):
            derived = draft.tree.scopes[draft.tree.at(node.start_byte)].definition
            if node.id not in whole and (derived < 0 or draft.outline[derived].kind != "type"):
                bases.add(node.id)
        return bases

    @cached_property
    def _patterns(self) -> set[int]:
        return {node.id for capture in _DECLARING_CAPTURES for node in self._draft.nodes(capture)}

    @cached_property
    def _parameter_lists(self) -> set[int]:
        return {node.id for node in self._draft.nodes("parameters")}


def _is_name(node: Node, word: str) -> bool:
    return _NAME_NODE.search(node.type) is not None and word_of(text(node)) == word


def _is_marked(node: Node, word: str) -> bool:
    return _NAME_NODE.search(node.type) is not None and text(node).lstrip(_MARKS) == word


def _named_in(written_type: Expression) -> Expression:
    """The `a.B` of `a.B<T>`."""
    while written_type[0] == "instance" or written_type[0] == "applied" or written_type[0] == "library":
        written_type = written_type[1]
    return written_type


def _fit(occurrence: Occurrence, call: Reference) -> tuple[bool, bool, int]:
    starts_there = call.position in (occurrence.start, occurrence.position)
    return occurrence.expression == call.expression, starts_there, -abs(occurrence.position - call.position)
