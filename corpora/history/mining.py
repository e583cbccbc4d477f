"""Follow definitions, blocks and lines through a range of commits, and label where each ends up."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter
from random import Random
from statistics import mode

from myc.anchors.records import Place
from myc.corpora.cases import Case, Pair
from myc.corpora.history import step
from myc.corpora.history.commits import Commits, Step
from myc.corpora.history.kinds import Survivors
from myc.corpora.history.line_cases import HOST_DELETED, agrees_with_its_lines, line_cases
from myc.corpora.history.lines import Line, LineLineage, LineLineages
from myc.corpora.reading import Definition, File, kind_of_file, likeness, read_file, token_pairs

# Most code never changes. Without a cap for each kind, those easy cases would drown the rest.
DEFAULT_PER_KIND = 60
# A project has many scripts and formats beside its main language, so that gets this many turns for each of theirs.
MAIN_LANGUAGE_TURNS = 5
BLOCK_LINES = range(3, 13)
# A block has no name or brackets to hold it, so over many steps it can slide onto its neighbours.
BLOCK_KEPT = 0.75
# Across many commits there are more newcomers to resemble by chance, so this is laxer than one step's bar.
LATER_LOOKALIKE = 0.6


def mine(
    repository: str,
    start: str | None = None,
    end: str = "HEAD",
    *,
    folders: Sequence[str] = (),
    per_kind: int = DEFAULT_PER_KIND,
    seed: int = 0,
    name: str | None = None,
) -> Pair:
    """The trees at both ends of the range, and the cases. `folders` start at the repository's root."""
    commits = Commits(repository, start, end, folders)
    first, last = commits.ids[0], commits.ids[-1]
    name = name or f"{os.path.basename(commits.root).removesuffix('.git')}-{start or first[:8]}-{_shown(end, last)}"
    before = commits.tree(first)
    random = Random(seed)
    lineages = _Lineages([read_file(path, before[path]) for path in sorted(before)], random)
    for change in commits.steps():
        lineages.advance(change)
    cases = _sampled(lineages.cases(name), per_kind, random)
    return Pair(name, before, commits.tree(last), sorted(cases, key=lambda case: case.before), lineages.dropped)


def _sampled(cases: Iterable[Case], per_kind: int, random: Random) -> list[Case]:
    """Within a kind, each language and each tag takes its turn, so that rare ones are not drowned."""
    # Two units may have the same lines, as a definition of one line does. The first has the better evidence.
    distinct: dict[str, Case] = {}
    for case in cases:
        distinct.setdefault(case.id, case)
    shuffled = random.sample(list(distinct.values()), len(distinct))
    languages = [kind_of_file(case.before.path) for case in shuffled]
    main_language = mode(languages) if languages else None
    seen: Counter[Hashable] = Counter()
    groups = defaultdict(list)
    for case, language in zip(shuffled, languages, strict=True):
        stratum = case.unit, case.kind, case.tags, language
        seen[stratum] += 1
        turn = seen[stratum] * (1 if language == main_language else MAIN_LANGUAGE_TURNS)
        groups[case.unit, case.kind].append((turn, case))
    return [case for group in groups.values() for _, case in sorted(group, key=itemgetter(0))[:per_kind]]


class _Lineage:
    """One definition of the first commit, and one block in it."""

    def __init__(self, origin: Definition, block: Place | None) -> None:
        self.origin = origin
        self.first_block = self.block = block
        self.latest = origin
        self.evidence: list[str] = []


class _Lineages:
    def __init__(self, files: list[File], random: Random) -> None:
        self.dropped: Counter[str] = Counter()
        self._files = {file.path: file for file in files}
        self._first_paths = set(self._files)
        self._living: dict[Definition, _Lineage] = {}
        self._vanished: list[_Lineage] = []
        self._lines = LineLineages(files, self.dropped)
        for file in files:
            spans = Counter(found.place[1:3] for found in file.definitions)
            for found in file.definitions:
                if spans[found.place[1:3]] > 1:
                    self.dropped["sharing its lines"] += 1
                else:
                    self._living[found] = _Lineage(found, _some_block(found, random))

    def advance(self, change: Step) -> None:
        old = {path: self._files.pop(path) for path in change.changes if path in self._files}
        new = {path: read_file(path, data) for path, data in change.changes.items() if data is not None}
        self._files.update(new)
        fates = step.fates(_definitions(old.values()), _definitions(new.values()))
        self._lines.advance(change.commit, old, new, fates)
        for found, fate in fates.items():
            if (lineage := self._living.pop(found, None)) is None:
                continue
            if fate.why != "in-place":
                lineage.evidence.append(f"{change.commit[:10]} {fate.why}")
            if fate.successor:
                lineage.block = lineage.block and step.block_successor(lineage.block, found, fate.successor)
                lineage.latest = fate.successor
                self._living[fate.successor] = lineage
            elif fate == step.VANISHED:
                self._vanished.append(lineage)
            else:
                self.dropped[fate.why] += 1

    def cases(self, pair: str) -> Iterator[Case]:
        lines = self._lines.settled(self._files)
        moves = [(each.origin.file.path, each.latest.file.path) for each in self._living.values()]
        moves += [(each.origin.file.path, each.latest.file.path) for each in lines.values() if not each.is_deleted]
        survivors = Survivors(pair, moves, self._first_paths, self._files)
        for lineage in self._living.values():
            old, new = lineage.origin, lineage.latest
            yield survivors.case("definition", (old.file, old.place), (new.file, new.place), lineage.evidence)
            if lineage.first_block is None:
                continue
            block = None
            if lineage.block:
                ends = (old.file, lineage.first_block), (new.file, lineage.block)
                block = survivors.case("block", *ends, lineage.evidence)
            if block and (block.similarity or 0) >= BLOCK_KEPT and agrees_with_its_lines(block, old.file, lines):
                yield block
            else:
                self.dropped["block lost in its function"] += 1
        yield from self._deletions(pair, lines)
        yield from line_cases(lines, survivors, self.dropped)

    def _deletions(self, pair: str, lines: Mapping[Line, LineLineage]) -> Iterator[Case]:
        """Code may be copied in one commit and removed in another, or removed and brought back."""
        standing = _definitions(self._files.values()) if self._vanished else []
        newcomers = [found for found in standing if found not in self._living]
        for lineage in self._vanished:
            old, evidence = lineage.origin, tuple(lineage.evidence)
            has_namesake = any(new.place.identity == old.place.identity for new in standing)
            if has_namesake or any(_may_succeed(seen, new) for seen in (old, lineage.latest) for new in newcomers):
                self.dropped["deleted, with a later lookalike"] += 1
                continue
            yield Case(pair, "deleted", "definition", old.place, None, evidence=evidence)
            if block := lineage.first_block:
                pairs = token_pairs(old.file.tokens_of(block))
                case = Case(pair, "deleted", "block", block, None, tags=(HOST_DELETED,), evidence=evidence)
                shared = (len(pairs & new.pairs) for new in standing if new.is_function)
                has_lookalike = any(count > LATER_LOOKALIKE * len(pairs) for count in shared)
                if has_lookalike or not agrees_with_its_lines(case, old.file, lines):
                    self.dropped["deleted, with a later lookalike"] += 1
                else:
                    yield case


def _definitions(files: Iterable[File]) -> list[Definition]:
    return [found for file in files for found in file.definitions]


def _some_block(function: Definition, random: Random) -> Place | None:
    runs = [run for run in function.runs(3) if run.end - run.start + 1 in BLOCK_LINES]
    # A block's place is named by its function, so it must neither hold a definition nor lie in an inner one.
    inner = [found.place for found in function.file.definitions if found.parent is function] if runs else []
    runs = [
        run
        for run in runs
        if len(function.file.tokens_of(run)) >= step.DISTINCTIVE_TOKENS
        and not any(place.start <= run.end and run.start <= place.end for place in inner)
    ]
    return random.choice(runs) if runs else None


def _may_succeed(old: Definition, new: Definition) -> bool:
    alike = likeness(old.pairs, new.pairs)
    return old.symbol == new.symbol or alike >= (step.LOOKALIKE if old.name == new.name else LATER_LOOKALIKE)


def _shown(end: str, commit: str) -> str:
    return commit[:8] if end == "HEAD" else end
