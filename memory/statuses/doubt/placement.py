"""The doubt that comes from where some code now stands, and not from what it says."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from posixpath import basename

from myc.anchors.core.document import Span
from myc.anchors.dependencies.naming import is_end_of, names_in, paths_in
from myc.anchors.records import CodeChange, Place, Renaming
from myc.memory.doubt.dependencies import CONTRADICTED, LIKELY
from myc.memory.doubt.vocabulary import roots_of
from myc.memory.doubt.weighing import Doubt
from myc.workspace.secrets.masking import mask

_LONGEST_HEADER = 60
_SECTION = re.compile(r"#{1,6} \S|\[+[\w.\"' -]+\]+$")


def of_old_names(text: str, origin: Place, place: Place) -> Doubt:
    """No doubt, unless the text names the symbol or the file that the code has left."""
    return of_renamings((*_old_symbols(text, origin, place), *_old_paths(text, origin, place)))


def of_renamings(renamings: Iterable[Renaming]) -> Doubt:
    """For old names that the text has."""
    renamed = tuple(dict.fromkeys(renamings))
    changes = tuple(CodeChange("name", f"`{old}` is now called `{new}`") for old, new in renamed)
    return Doubt(CONTRADICTED, True, changes, renamed) if renamed else Doubt(0.0, False)


def of_new_surroundings(text: str, old: Span, new: Span) -> Doubt:
    """For the same lines under another condition, key or heading. They may now run at other times."""
    before, after = headers_of(old), headers_of(new)
    left, entered = [each for each in before if each not in after], [each for each in after if each not in before]
    if entered:
        words = f"the same lines are now under {_quoted(entered[0])}" + (f", not {_quoted(left[0])}" if left else "")
    elif left:
        words = f"the same lines are no longer under {_quoted(left[0])}"
    else:
        words = f"the same lines are now in another part of {_quoted(after[0]) if after else 'the file'}"
    is_spoken_of = roots_of(text) & (roots_of(" ".join(left)) ^ roots_of(" ".join(entered)))
    return Doubt(CONTRADICTED if is_spoken_of else LIKELY, True, (CodeChange("condition", words),))


def _old_symbols(text: str, origin: Place, place: Place) -> Iterator[Renaming]:
    named = {word for name in names_in(text) for word in name.split(".")}
    # A sentence that starts in lower case starts with a name.
    named.update(re.findall(r"^[a-z]\w+", text))
    old_parts, new_parts = ((each.symbol or "").split(".") for each in (origin, place))
    for old, new in zip(reversed(old_parts), reversed(new_parts), strict=False):
        if old in named and new and old not in new_parts:
            yield Renaming(old, new)


def _old_paths(text: str, origin: Place, place: Place) -> Iterator[Renaming]:
    for written in paths_in(text):
        if is_end_of(written, origin.path) and not is_end_of(written, place.path):
            yield Renaming(written, place.path if "/" in written else basename(place.path))


def headers_of(span: Span) -> list[str]:
    """The lines that the span stands under, from the inside out. Indentation tells them, so nothing is parsed."""
    lines = span.document.lines
    indent = min((_indent(line) for line in lines[span.start - 1 : span.end] if line.strip()), default=0)
    is_prose = not span.document.has_grammar
    headers: list[str] = []
    for line in reversed(lines[: span.start - 1]):
        if is_prose and _SECTION.match(line):
            return [*headers, line.strip()]
        if re.match(r"\s*}?\s*[\w\"'<.@-]", line) and _indent(line) < indent:
            headers.append(line.strip("\t {}:"))
            indent = _indent(line)
    return headers


def words_in_code(span: Span) -> set[str]:
    """Those in comments do not count."""
    return set(re.findall(r"\w+", span.document.code_of(span.start, span.end)))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _quoted(header: str) -> str:
    shown = mask(header)
    return f"`{shown[:_LONGEST_HEADER]}{'…' * (len(shown) > _LONGEST_HEADER)}`"
