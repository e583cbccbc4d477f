"""Say what happened to some code between two of its versions. Nothing here does I/O."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.equivalence import is_same_code, required_words, without_comments
from myc.anchors.core.normalize import normalized_tokens
from myc.anchors.lineage.indentation import depth
from myc.anchors.lineage.records import MINOR_ACTIONS, Action, Scope
from myc.anchors.records import own_name

_WORD = re.compile(r"\w+")
_SPACE = ord(" ")
# Each choice starts with a fixed character, which lets the search skip ahead.
_MAY_BE_A_COMMENT = re.compile(
    r"""\#.* | //.* | /\*[\s\S]*?\*/ | ""(?:"[^"]*+)+?"{3} | ''(?:'[^']*+)+?'{3}""", re.VERBOSE
)
_ENDS_A_DOCSTRING = re.compile(r"""^[^#/*]*["']\s*$|"{3}\s*$""")
_DOC_COMMENT = re.compile(r"/\*\*[\s\S]*?\*/|///.*")
_OPERATOR = re.compile(r"[-+*/%=<>!]")
_PACKAGE = re.compile(r"\npackage ([\w.]+);?\n")
# A package is declared within this many characters of the start of its file.
_HEAD = 5_000


class Located(NamedTuple):
    """Some code in one version of its file. Making one takes no parse."""

    span: Span
    scope: Scope
    symbol: str | None

    @classmethod
    def whole(cls, document: Document) -> Located:
        return cls(Span(document, 1, max(len(document.lines), 1)), "file", None)

    @classmethod
    def of(cls, unit: Unit) -> Located:
        """A definition is taken with the comment above it, unless that is the docstring of its class or module."""
        document, start = unit.document, unit.start
        while document.is_comment(start - 1) and not _ENDS_A_DOCSTRING.search(document.lines[start - 2]):
            start -= 1
        return cls(Span(document, start, unit.end), "definition", unit.qualified_name)

    @property
    def definition(self) -> Unit | None:
        """The name tells it from others that share its lines."""
        if self.scope != "definition":
            return None
        document, start, end = self.span
        named = [unit for unit in document.units if unit.qualified_name == self.symbol]
        inside = (unit for unit in named if start <= unit.start <= end)
        return next(inside, None) or self.span.definition

    @property
    def path(self) -> str:
        return self.span.document.path

    @property
    def home(self) -> tuple[str, str | None]:
        """Its file, and the package that the file declares, which is part of a definition's name for its users."""
        document = self.span.document
        declared = _PACKAGE.search(f"\n{document.text[:_HEAD]}") if self.scope == "definition" else None
        return document.path, declared and declared[1]


def actions(old: Located, new: Located) -> tuple[Action, ...]:
    found: list[Action] = []
    old_outer, _, old_name = (old.symbol or "").rpartition(".")
    new_outer, _, new_name = (new.symbol or "").rpartition(".")
    is_renamed = old.scope == new.scope == "definition" and old_name != new_name
    is_rehomed = old_outer != new_outer if new.scope == "definition" else _has_another_holder(old, new)
    if old.home != new.home or is_rehomed:
        found.append("moved")
    if is_renamed:
        found.append("renamed")
    edit = _edit(old.span, new.span, {old_name: new_name} if is_renamed else {}, new.scope == "definition")
    if edit and not (found and edit in MINOR_ACTIONS):
        found.append(edit)
    return tuple(found)


def _has_another_holder(old: Located, new: Located) -> bool:
    """A range that grew out of a method is held by the class, but has not moved."""
    shorter, longer = sorted((f"{each.symbol}." if each.symbol else "" for each in (old, new)), key=len)
    was_resized = longer.startswith(shorter) and old.span.line_count != new.span.line_count
    return shorter != longer and not was_resized


def actions_of_a_merge(olds: Sequence[Located], new: Located) -> tuple[Action, ...]:
    """A merge counts only for what none of its parents did, as when a conflict was settled by hand."""
    each = [actions(old, new) for old in olds]
    found: list[Action] = []
    if all(old.path != new.path for old in olds):
        found.append("moved")
    if new.scope == "definition" and all(own_name(old.symbol or "") != own_name(new.symbol or "") for old in olds):
        found.append("renamed")
    before, after = [_lines(old.span) for old in olds], _lines(new.span)
    has_own_lines = bool(after.difference(*before) or set.intersection(*before) - after)
    if has_own_lines and all("changed" in done for done in each):
        found.append("merged")
    return tuple(found)


def _lines(span: Span) -> set[str]:
    return {"".join(line.split()) for line in span.text.split("\n")} - {""}


def _edit(old: Span, new: Span, renamed: dict[str, str], is_a_definition: bool) -> Action | None:
    if old.text == new.text:
        return None
    if old.document.language is None or new.document.language is None:
        plain = (span._replace(document=span.document.prose) for span in (old, new))
        return "reformatted" if is_same_code(*plain) else "changed"
    if _plainly_differ(old, new, renamed):
        return "changed"
    old, new = _by_themselves(old, new) if is_a_definition else (old, new)
    if not _has_the_same_code(old, new, renamed):
        return "changed"
    before, after = ([renamed.get(word, word) for word in _comment_words(span)] for span in (old, new))
    if before == after:
        return "reformatted"
    return "documented" if is_a_definition and _remarks(old) == _remarks(new) else "commented"


def _remarks(definition: Span) -> list[str]:
    """The words of its comments, without the doc comment above it. That says how to use it, and seldom why it is so."""
    document, start, end = definition
    first = (definition.code or definition).start
    above = _DOC_COMMENT.sub("", document.source_of(start, first - 1)) if first > start else ""
    return _WORD.findall(above) + _comment_words(Span(document, first, end))


def _by_themselves(old: Span, new: Span) -> tuple[Span, Span]:
    """Two definitions without the rest of their files, which is far less to parse, if they are valid so."""
    texts = [textwrap.dedent(span.text) for span in (old, new)]
    is_shifted_alike = depth(old.text) == depth(new.text)
    if not is_shifted_alike or not new.document.has_grammar or old.document.joined or new.document.joined:
        return old, new
    before, after = (Document(new.document.path, f"{text}\n", new.document.languages) for text in texts)
    if any(not each.language or each.broken or not each.units for each in (before, after)):
        return old, new
    return before.root.span, after.root.span


def _plainly_differ(old: Span, new: Span, renamed: dict[str, str]) -> bool:
    """Most edits change a word that can be in no comment, and then neither version need be parsed."""
    if not new.document.has_grammar or new.document.joined:
        return False
    # The whole texts must differ too. A comment's mark may stand in a string, and then it hides more or less of its
    # line once that is wrapped anew.
    if not _differ(old.text, new.text, renamed):
        return False
    return _differ(_MAY_BE_A_COMMENT.sub(" ", old.text), _MAY_BE_A_COMMENT.sub(" ", new.text), renamed)


def _differ(old: str, new: str, renamed: dict[str, str]) -> bool:
    """Whether one text has words or operators that the other lacks, in any order."""
    before, after = old.split("\n"), new.split("\n")
    edits = Indel.editops(before, after)
    lost = "\n".join(before[edit.src_pos] for edit in edits if edit.tag == "delete")
    gained = "\n".join(after[edit.dest_pos] for edit in edits if edit.tag == "insert")

    def pieces(text: str) -> list[str]:
        return sorted([*(renamed.get(word, word).lower() for word in required_words(text)), *_OPERATOR.findall(text)])

    return pieces(lost) != pieces(gained)


def _has_the_same_code(old: Span, new: Span, renamed: dict[str, str]) -> bool:
    """To rename a variable is a choice that someone made, so here it counts, though it leaves a note true."""
    before, after = old.code, new.code
    if before is None or after is None:
        return before is after
    if without_comments(before) == without_comments(after):
        return True
    old_tokens, new_tokens = (
        [renamed.get(token.text, token.text) for token in normalized_tokens(span, _unchanged_members(span, other))]
        for span, other in ((before, after), (after, before))
    )
    # Where the parser is lost, equal tokens do not show that the indentation means the same.
    is_understood = before.document.has_grammar and not (before.document.broken or after.document.broken)
    return old_tokens == new_tokens and (is_understood or is_same_code(before, after))


def _unchanged_members(span: Span, other: Span) -> set[tuple[int, int]]:
    """The bytes of the definitions within a span that the other one has too, letter for letter and as often."""
    here, there = ([unit.node for unit in units_within(each) if unit.node] for each in (span, other))
    counts_here, counts_there = (Counter(node.text for node in nodes) for nodes in (here, there))
    return {node.byte_range for node in here if counts_here[node.text] == counts_there[node.text]}


def units_within(span: Span) -> list[Unit]:
    return [unit for unit in span.document.units if span.start <= unit.start and unit.end <= span.end]


def _comment_words(span: Span) -> list[str]:
    """The comments are what the document blanks to get its code."""
    document, start, end = span
    first, last = document.byte_range(start, end)
    assert document.syntax
    source, code = document.source[first:last], document.syntax.code[first:last]
    comments = bytearray()
    offset = 0
    for line in source.splitlines(keepends=True):
        blanked = code[offset : offset + len(line)]
        if blanked != line:
            comments += bytes(_SPACE if byte == kept else byte for byte, kept in zip(line, blanked, strict=True)) + b" "
        offset += len(line)
    return _WORD.findall(comments.decode(errors="replace"))
