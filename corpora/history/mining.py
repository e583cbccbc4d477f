"""Follow each definition through a range of commits, and label where it ends up."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from myc.anchors.records import Place
from myc.corpora.cases import RELOCATED_KINDS, Case, Pair
from myc.corpora.history import step
from myc.corpora.history.commits import Commits, Step
from myc.corpora.reading import Definition, SourceFile, likeness, source_files, token_pairs

# Most code never changes. Without a cap for each kind, those easy cases would drown the rest.
DEFAULT_PER_KIND = 60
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
    lineages = _Lineages(source_files(before), random)
    for change in commits.steps():
        lineages.advance(change)
    groups = defaultdict(list)
    for case in lineages.cases(name):
        groups[case.unit, case.kind].append(case)
    cases = [case for group in groups.values() for case in random.sample(group, min(per_kind, len(group)))]
    return Pair(name, before, commits.tree(last), sorted(cases, key=lambda case: case.before), lineages.dropped)


class _Lineage:
    """One definition of the first commit, and one block in it."""

    def __init__(self, origin: Definition, block: Place | None) -> None:
        self.origin = origin
        self.first_block = self.block = block
        self.latest = origin
        self.evidence: list[str] = []


class _Lineages:
    def __init__(self, files: list[SourceFile], random: Random) -> None:
        self.dropped: Counter[str] = Counter()
        self._files = {file.path: file for file in files}
        self._first_paths = set(self._files)
        self._living: dict[Definition, _Lineage] = {}
        self._vanished: list[_Lineage] = []
        for file in files:
            spans = Counter(found.place[1:3] for found in file.definitions)
            for found in file.definitions:
                if spans[found.place[1:3]] > 1:
                    self.dropped["sharing its lines"] += 1
                else:
                    self._living[found] = _Lineage(found, _some_block(found, random))

    def advance(self, change: Step) -> None:
        old = [found for path in change.changes if path in self._files for found in self._files.pop(path).definitions]
        files = {path: SourceFile(path, data) for path, data in change.changes.items() if data is not None}
        self._files.update(files)
        for found, fate in step.fates(old, [new for file in files.values() for new in file.definitions]).items():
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
        renames = self._file_renames()
        for lineage in self._living.values():
            old, new = lineage.origin, lineage.latest
            kind = _relocation(old.place, new.place, renames)
            yield _survivor(pair, lineage, old.place, new.place, kind)
            if lineage.first_block:
                block = _survivor(pair, lineage, lineage.first_block, lineage.block, kind) if lineage.block else None
                if block and (block.similarity or 0) >= BLOCK_KEPT:
                    yield block._replace(unit="block")
                else:
                    self.dropped["block lost in its function"] += 1
        yield from self._deletions(pair)

    def _deletions(self, pair: str) -> Iterator[Case]:
        """Code may be copied in one commit and removed in another, or removed and brought back."""
        standing = [found for file in self._files.values() for found in file.definitions] if self._vanished else []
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
                if any(new.is_function and len(pairs & new.pairs) > LATER_LOOKALIKE * len(pairs) for new in standing):
                    self.dropped["deleted, with a later lookalike"] += 1
                else:
                    yield Case(pair, "deleted", "block", block, None, evidence=evidence)

    def _file_renames(self) -> set[tuple[str, str]]:
        """A file that is gone was renamed if most of its definitions went to one new file."""
        moves = Counter((each.origin.file.path, each.latest.file.path) for each in self._living.values())
        sizes = Counter(each.origin.file.path for each in self._living.values())
        return {
            (old, new)
            for (old, new), count in moves.items()
            if old not in self._files and new not in self._first_paths and count > sizes[old] / 2
        }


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


def _relocation(old: Place, new: Place, renames: set[tuple[str, str]]) -> str | None:
    is_same_file = old.path == new.path or (old.path, new.path) in renames
    if old.symbol != new.symbol:
        return "renamed" if is_same_file else "moved_renamed"
    if old.path != new.path:
        return "file_renamed" if is_same_file else "moved"
    return None


def _survivor(pair: str, lineage: _Lineage, before: Place, after: Place, kind: str | None) -> Case:
    old, new = lineage.origin.file, lineage.latest.file
    tokens = old.tokens_of(before), new.tokens_of(after)
    if kind not in RELOCATED_KINDS:
        is_same = old.text_of(before) == new.text_of(after)
        kind = "unchanged" if is_same else "reformatted" if tokens[0] == tokens[1] else "edited"
    similarity = round(likeness(*map(token_pairs, tokens)), 3)
    return Case(pair, kind, "definition", before, after, similarity, evidence=tuple(lineage.evidence))


def _may_succeed(old: Definition, new: Definition) -> bool:
    alike = likeness(old.pairs, new.pairs)
    return old.symbol == new.symbol or alike >= (step.LOOKALIKE if old.name == new.name else LATER_LOOKALIKE)


def _shown(end: str, commit: str) -> str:
    return commit[:8] if end == "HEAD" else end
