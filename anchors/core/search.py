"""Find where spans went in a change: in their own file first, and in the other changed files if need be."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from myc.anchors.core import blocks, features, matching
from myc.anchors.core.blocks import Blocks, Sighted
from myc.anchors.core.change import Change, ChangedFiles, Snapshot, kind_of
from myc.anchors.core.document import Document, Span, Unit, words_of
from myc.anchors.core.matching import Matching
from myc.anchors.records import Stage

# A candidate within this many log-odds of the bar is worth showing to a person.
NEAR_MISS = -2.5
MOST_CANDIDATES = 5
MOST_FILES_IN_A_BATCH = 40


class Sought(NamedTuple):
    span: Span
    whole_file: bool = False


class Found(NamedTuple):
    """Where a span is. With no span, `tied` says whether it is undecidable or just not there."""

    stage: Stage
    span: Span | None = None
    clues: tuple[str, ...] = ()
    candidates: tuple[Span, ...] = ()
    tied: bool = False
    # Whether a look at more files, or at the steps in between, could not change the answer.
    certain: bool = False
    # Changed files that may hide the span, because they do not parse.
    suspects: tuple[Document, ...] = ()


def search(sought: list[Sought], change: Change, preexisting: Collection[tuple[str, str]] = ()) -> list[Found]:
    found = search_own_files(sought, change.after, preexisting)
    missing = [index for index, result in enumerate(found) if not result.certain]
    for batch in plan([sought[index] for index in missing], change):
        for position, result in zip(batch.positions, batch.search(preexisting), strict=True):
            found[missing[position]] = result
    return found


class Batch(NamedTuple):
    """Spans that are searched for together, with the files that bear on them. Batches are independent."""

    positions: list[int]
    sought: list[Sought]
    files: ChangedFiles

    def search(self, preexisting: Collection[tuple[str, str]]) -> list[Found]:
        return list(map(_Finder(*self.files.related(), preexisting, thorough=True).find, self.sought))


def plan(sought: list[Sought], change: Change) -> Iterator[Batch]:
    """Divide spans by their kind of file, and very many of one kind by their place in the tree."""
    by_kind: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for position, (span, _) in enumerate(sought):
        by_kind[kind_of(span.document.path)][span.document.path].append(position)
    for by_path in by_kind.values():
        paths = sorted(by_path)
        size = math.ceil(len(paths) / math.ceil(len(paths) / MOST_FILES_IN_A_BATCH))
        for first in range(0, len(paths), size):
            positions = [position for path in paths[first : first + size] for position in by_path[path]]
            members = [sought[position] for position in positions]
            yield Batch(positions, members, ChangedFiles(change, [span for span, _ in members]))


def search_own_files(sought: list[Sought], now: Snapshot, preexisting: Collection[tuple[str, str]] = ()) -> list[Found]:
    """The cheap first pass. Only its certain answers count."""
    current = now.documents({span.document.path for span, _ in sought})
    finders = {
        document: _Finder([document], [current[document.path]], preexisting, thorough=False)
        for document in {span.document for span, _ in sought}
        if document.path in current
    }
    return [
        finders[item.span.document].find(item) if item.span.document in finders else Found("not found")
        for item in sought
    ]


class _Finder:
    def __init__(
        self, old: list[Document], new: list[Document], preexisting: Collection[tuple[str, str]], thorough: bool
    ) -> None:
        self._old, self._new, self._preexisting, self._thorough = old, new, preexisting, thorough
        self._matching = Matching(old, new, preexisting)
        if thorough:
            self._matching.match_the_rest()
        self._blocks = Blocks(self._matching)

    def find(self, sought: Sought) -> Found:
        span = sought.span
        if sought.whole_file:
            found = self._file(span.document)
        elif span.code is None and span.document.language:
            found = self._comment(span)
        elif definition := span.definition:
            found = self._definition(definition)
        else:
            found = self._block(span.code or span)
        return found if found.span or not self._thorough else found._replace(suspects=self._newly_broken())

    def _file(self, document: Document) -> Found:
        if successor := self._matching.mapping.forward.get(document.root):
            return Found("file", successor.span, certain=successor.document.path == document.path)
        copies = self._matching.tied_files.get(document, [])
        return Found(
            "tie" if copies else "not found", candidates=tuple(copy.root.span for copy in copies), tied=bool(copies)
        )

    def _comment(self, span: Span) -> Found:
        """Comments are invisible to the search for code, so these are looked for in the files' plain text."""
        home = self._matching.mapping.forward.get(span.host)
        if home and (same := blocks.untouched(span, span.host, home)):
            return Found("block in place", same, certain=True)
        words = words_of(span.text)
        paths = {span.document.path, *([home.document.path] if home else [])}
        earlier = {document.path: document for document in self._old}
        for document in self._new if self._thorough else ():
            if len(words & document.words_not_in(earlier.get(document.path))) > len(words) / 2:
                paths.add(document.path)
        old, new = ([document.prose for document in side if document.path in paths] for side in (self._old, self._new))
        found = _Finder(old, new, self._preexisting, self._thorough).find(
            Sought(span._replace(document=span.document.prose))
        )
        if found.span is None:
            return found
        parsed = next(document for document in self._new if document.prose is found.span.document)
        new_span = Span(parsed, found.span.start, found.span.end)
        if home and home not in new_span.host.with_ancestors():
            return found._replace(span=new_span, stage="block elsewhere", certain=False)
        return found._replace(span=new_span)

    def _definition(self, old: Unit) -> Found:
        matched = self._matching
        if new := matched.mapping.forward.get(old):
            if old in matched.merged:
                return Found("merged", new.span, ("a copy of it went there too",))
            if old not in matched.scored:
                return Found("same name", new.span, certain=True)
            best = matched.scored[old]
            clues = tuple(features.in_words(best.likeness, best.surroundings))
            return Found(_stage_of(best), new.span, clues, certain=best.score >= matching.ROUNDS[1])
        if not self._thorough:
            return Found("not found")
        options = matched.options(old)
        if options and options[0].score >= matching.ROUNDS[-1]:
            close = [option.unit for option in options if options[0].score - option.score < matching.MARGIN]
            return Found("tie", candidates=tuple(unit.span for unit in close[:MOST_CANDIDATES]), tied=True)
        if (body := _body(old)) and (inlined := self._blocks.elsewhere(body, old, linked_only=True)).windows:
            return _from_windows(inlined, "inlined")
        near = [option.unit for option in matched.options(old, claimed_too=True) if option.score > NEAR_MISS]
        return Found("not found", candidates=tuple(unit.span for unit in near[:MOST_CANDIDATES]))

    def _block(self, span: Span) -> Found:
        host = span.host
        home = self._matching.mapping.forward.get(host)
        if home and (same := blocks.untouched(span, host, home)):
            return Found("block in place", same, certain=True)
        near = self._blocks.at_home(span, host)
        likeness = near.windows[0].similarity if near.windows else 0.0
        if self._thorough and likeness < blocks.CERTAIN:
            far = self._blocks.elsewhere(span, host)
            if far.windows and far.windows[0].similarity > likeness + 0.1:
                return _from_windows(far, "block elsewhere")
        found = _from_windows(near, "block in place")
        return found._replace(certain=found.span is not None and likeness >= blocks.CERTAIN)

    def _newly_broken(self) -> tuple[Document, ...]:
        faults_before = {document.path: len(document.broken) for document in self._old}
        return tuple(document for document in self._new if len(document.broken) > faults_before.get(document.path, 0))


def _from_windows(sighted: Sighted, stage: Stage) -> Found:
    spans = tuple(window.span for window in sighted.windows)
    if len(spans) == 1:
        return Found(stage, spans[0], (f"it was {sighted.how}",) if sighted.how else ())
    return Found("tie" if spans else "not found", candidates=spans, tied=bool(spans))


def _stage_of(match: features.Candidate) -> Stage:
    if match.likeness.body == 1:
        return "same body"
    return "rewritten" if match.score < matching.ROUNDS[-1] else "similar body"


def _body(function: Unit) -> Span | None:
    body = function.node.child_by_field_name("body") if function.node and function.is_function else None
    if body is None or not body.named_children:
        return None
    return Span(
        function.document, body.named_children[0].start_point[0] + 1, body.named_children[-1].end_point[0] + 1
    ).code
