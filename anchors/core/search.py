"""Find where spans went in a change: in their own file first, and in the other changed files if need be."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from myc.anchors.core import blocks, features
from myc.anchors.core.blocks import BlockFinder
from myc.anchors.core.change import Change, ChangedFiles, Snapshot
from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.features import MARGIN, MATCH_SCORE, SURE_SCORE, Candidate
from myc.anchors.core.lines.placement import Placement
from myc.anchors.core.matching import Matching
from myc.anchors.core.rescues import LostDefinition
from myc.anchors.core.rules import ALL_RULES, STATEMENT_RESCUES, Rules
from myc.anchors.core.tokens import words_of
from myc.anchors.records import Stage

# A candidate that scores above this is no match, but is worth showing to a person.
NEAR_MISS = -2.5
# A place in another host wins over one in the block's own only if it is this much more similar,
# with a link between the two hosts and without one.
LINKED_HOST_LEAD = 0.1
UNLINKED_HOST_LEAD = 0.4
# A comment that stood in more files than this is not looked for in others.
MOST_COPIES = 2
MOST_CANDIDATES = 5
MOST_FILES_IN_A_BATCH = 60

# The path and qualified name of definitions that already existed when a span was confirmed.
Preexisting = Collection[tuple[str, str]]


class Sought(NamedTuple):
    span: Span
    whole_file: bool = False


class Found(NamedTuple):
    """Where a span is. With no span, `tied` says whether it is undecidable or just not there."""

    stage: Stage
    span: Span | None = None
    # The evidence for the place, in words.
    clues: tuple[str, ...] = ()
    candidates: tuple[Span, ...] = ()
    tied: bool = False
    # True if a look at more files, or at the commits in between, could not change the answer.
    certain: bool = False
    # Changed files that may hide the span, because they do not parse.
    suspects: tuple[Document, ...] = ()
    # Whether a block has left the statement, key or heading that it stood under.
    is_rehomed: bool = False


def search(
    sought: list[Sought], change: Change, preexisting: Preexisting = (), rules: Rules = ALL_RULES
) -> list[Found]:
    found = search_own_files(sought, change.after, preexisting, rules)
    uncertain = [index for index, result in enumerate(found) if not result.certain]
    for batch in plan([sought[index] for index in uncertain], change):
        for position, result in zip(batch.positions, batch.search(preexisting, rules), strict=True):
            found[uncertain[position]] = result
    return found


def search_own_files(
    sought: list[Sought], now: Snapshot, preexisting: Preexisting = (), rules: Rules = ALL_RULES
) -> list[Found]:
    """The cheap first pass, which compares each span's file with today's version. Only its certain answers count."""
    current = now.documents({span.document.path for span, _ in sought})
    finders = {}
    for document in {span.document for span, _ in sought}:
        if document.path in current:
            finders[document] = _Finder([document], [current[document.path]], preexisting, rules, thorough=False)
    found = []
    for item in sought:
        finder = finders.get(item.span.document)
        found.append(finder.find(item) if finder else Found("not found"))
    return found


class Batch(NamedTuple):
    """Spans that are searched for together, with the files that bear on them. Batches do not depend on each other."""

    # Where each span stands in the list that was given to `plan`.
    positions: list[int]
    sought: list[Sought]
    files: ChangedFiles

    def search(self, preexisting: Preexisting, rules: Rules) -> list[Found]:
        old, new = self.files.related()
        finder = _Finder(old, new, preexisting, rules, thorough=True)
        return [finder.find(item) for item in self.sought]


def plan(sought: list[Sought], change: Change) -> Iterator[Batch]:
    """Divide spans by their kind of file. Very many files of one kind are divided evenly, in order of their paths."""
    by_kind: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for position, (span, _) in enumerate(sought):
        by_kind[span.document.kind][span.document.path].append(position)
    for by_path in by_kind.values():
        paths = sorted(by_path)
        batch_count = math.ceil(len(paths) / MOST_FILES_IN_A_BATCH)
        size = math.ceil(len(paths) / batch_count)
        for first in range(0, len(paths), size):
            positions = [position for path in paths[first : first + size] for position in by_path[path]]
            members = [sought[position] for position in positions]
            yield Batch(positions, members, ChangedFiles(change, [span for span, _ in members]))


class _Finder:
    """Finds spans of some old files in some new ones. Unless it is thorough, it follows only what kept its name."""

    def __init__(
        self, old: list[Document], new: list[Document], preexisting: Preexisting, rules: Rules, thorough: bool
    ) -> None:
        self._old, self._new = old, new
        self._preexisting = preexisting
        self._rules = rules
        self._thorough = thorough
        self._matching = Matching(old, new, rules, preexisting)
        if thorough:
            self._matching.match_the_rest()
        self._mapping = self._matching.mapping
        self._blocks = BlockFinder(self._matching, rules)

    def find(self, sought: Sought) -> Found:
        span = sought.span
        if span.document.is_plain_excerpt and any(document.language for document in (*self._old, *self._new)):
            return self._in_prose(self._old, self._new).find(sought)
        if sought.whole_file:
            found = self._file(span.document)
        elif span.code is None and span.document.language:
            found = self._comment(span)
        elif definition := span.definition:
            found = self._definition(definition)
        else:
            found = self._block(span.code or span)
        if found.span is None and self._thorough:
            return found._replace(suspects=self._newly_broken())
        return found

    def _file(self, document: Document) -> Found:
        if successor := self._mapping.forward.get(document.root):
            return Found("file", successor.span, certain=successor.document.path == document.path)
        if copies := self._matching.tied_files.get(document):
            return Found("tie", candidates=tuple(copy.root.span for copy in copies), tied=True)
        return Found("not found")

    def _comment(self, span: Span) -> Found:
        """The search for code does not see comments, so these are looked for in the files read as plain text."""
        new_host = self._mapping.forward.get(span.host)
        if new_host and (same := blocks.untouched(span, span.host, new_host)):
            return Found("block in place", same, certain=True)
        in_place = self._blocks.in_own_host(span, span.host)
        if in_place and not in_place[0].is_tied:
            return Found("block in place", in_place[0].span, certain=in_place[0].similarity >= blocks.CERTAIN)
        if new_host and (trailing := blocks.at_the_end_of_a_line(span, new_host)):
            return Found("block in place", trailing)
        paths = {span.document.path}
        if new_host:
            paths.add(new_host.document.path)
        if self._thorough and not self._is_boilerplate(span):
            paths.update(self._paths_that_gained(words_of(span.text)))
        old = [document for document in self._old if document.path in paths]
        new = [document for document in self._new if document.path in paths]
        found = self._in_prose(old, new).find(Sought(span._replace(document=span.document.prose)))
        if found.span is None:
            return found
        parsed = next(document for document in self._new if document.prose is found.span.document)
        new_span = found.span._replace(document=parsed)
        if new_span.code == new_span and new_span.text.strip() not in span.text:
            # Code that only shares some words with the comment is not what it became.
            return Found("not found")
        if new_host and new_host not in new_span.host.with_ancestors():
            return found._replace(span=new_span, stage="block elsewhere", certain=False)
        return found._replace(span=new_span)

    def _is_boilerplate(self, comment: Span) -> bool:
        """A licence stands in every file, so one in a new file did not come from this one."""
        return sum(comment.text in document.text for document in self._old) > MOST_COPIES

    def _in_prose(self, old: list[Document], new: list[Document]) -> _Finder:
        old, new = [document.prose for document in old], [document.prose for document in new]
        return _Finder(old, new, self._preexisting, self._rules, self._thorough)

    def _paths_that_gained(self, words: frozenset[str]) -> Iterator[str]:
        """The files whose new lines hold more than half of these words."""
        old_versions = {document.path: document for document in self._old}
        for document in self._new:
            gained = document.words_not_in(old_versions.get(document.path))
            if len(words & gained) > len(words) / 2:
                yield document.path

    def _definition(self, old: Unit) -> Found:
        if new := self._mapping.forward.get(old):
            return self._matched_definition(old, new)
        if not self._thorough:
            return Found("not found")
        candidates = self._matching.candidates(old)
        if candidates and candidates[0].score >= MATCH_SCORE:
            close = [each for each in candidates if candidates[0].score - each.score < MARGIN]
            return Found("tie", candidates=_spans_to_show(close), tied=True)
        lost = LostDefinition(
            old,
            partial(self._blocks.in_other_hosts, host=old, linked_only=old.is_function),
            partial(self._blocks.in_own_host, host=old.parent or old),
        )
        if statements := self._rules.first_pick(STATEMENT_RESCUES, lost, []):
            return _from_placements(statements, "inlined" if old.is_function else "block elsewhere")
        near = [each for each in self._matching.candidates(old, claimed_too=True) if each.score > NEAR_MISS]
        return Found("not found", candidates=_spans_to_show(near))

    def _matched_definition(self, old: Unit, new: Unit) -> Found:
        if old in self._mapping.merged:
            return Found("merged", new.span, ("a copy of it went there too",))
        match = self._mapping.scored.get(old)
        if match is None:
            return Found("same name", new.span, certain=True)
        clues = tuple(features.in_words(match.likeness, match.surroundings))
        return Found(_stage_of(match), new.span, clues, certain=match.score >= SURE_SCORE)

    def _block(self, span: Span) -> Found:
        host = span.host
        new_host = self._mapping.forward.get(host)
        if new_host and (same := blocks.untouched(span, host, new_host)):
            return Found("block in place", same, certain=True)
        in_place = self._blocks.in_own_host(span, host)
        similarity = in_place[0].similarity if in_place else 0.0
        if self._thorough and similarity < blocks.CERTAIN and not (in_place and _names_its_host(span)):
            elsewhere = self._blocks.in_other_hosts(span, host)
            lead = LINKED_HOST_LEAD if elsewhere and elsewhere[0].link else UNLINKED_HOST_LEAD
            if elsewhere and (not in_place or elsewhere[0].similarity > similarity + lead):
                return _from_placements(elsewhere, "block elsewhere")
        found = _from_placements(in_place, "block in place")
        return found._replace(certain=found.span is not None and similarity >= blocks.CERTAIN)

    def _newly_broken(self) -> tuple[Document, ...]:
        faults_before = {document.path: len(document.broken) for document in self._old}
        return tuple(document for document in self._new if len(document.broken) > faults_before.get(document.path, 0))


def _from_placements(best: list[Placement], stage: Stage) -> Found:
    if not best:
        return Found("not found")
    if len(best) > 1 or best[0].is_tied:
        return Found("tie", candidates=tuple(placement.span for placement in best), tied=True)
    placement = best[0]
    return Found(
        stage, placement.span, (f"it was {placement.link}",) if placement.link else (), is_rehomed=placement.is_rehomed
    )


def _names_its_host(span: Span) -> bool:
    """A definition's header is wherever the definition is."""
    name = span.host.name_node
    return name is not None and span.start <= name.start_point[0] + 1 <= span.end


def _spans_to_show(candidates: list[Candidate]) -> tuple[Span, ...]:
    return tuple(candidate.unit.span for candidate in candidates[:MOST_CANDIDATES])


def _stage_of(match: Candidate) -> Stage:
    if match.likeness.body == 1:
        return "same body"
    # Only a rescue makes a match that scores too low.
    return "rewritten" if match.score < MATCH_SCORE else "similar body"
