"""Follow every line of the first commit, and with them the statements and sections that they begin."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from myc.anchors.records import Place
from myc.corpora.history import step
from myc.corpora.history.line_step import REMOVED, LineFate, LineStep, Words, has_lookalike, words_of
from myc.corpora.reading import Definition, File

# A brace or a lone keyword says too little for a person to tell which one it became.
FEWEST_WORDS = 2
# A removed line may have moved if a line this alike appeared anywhere, in that commit or by the last.
LOOKALIKE_ANYWHERE = 0.6
# The share of their lines that a removed file and a new one must have in common to count as one file.
SAME_FILE = 0.6


class Line(NamedTuple):
    file: File
    number: int

    @property
    def text(self) -> str:
        return self.file.lines[self.number - 1]

    @property
    def place(self) -> Place:
        host = self.file.host_of(self.number)
        return Place(self.file.path, self.number, self.number, host.symbol if host else None)


class LineLineage:
    def __init__(self, origin: Line) -> None:
        self.origin = self.latest = origin
        self.evidence: list[str] = []
        self.is_deleted = False
        # Whether its whole definition or file went with it.
        self.lost_its_host = False


class LineLineages:
    def __init__(self, files: list[File], dropped: Counter[str]) -> None:
        self._dropped = dropped
        self._first_files = {file.path: file for file in files}
        self._living = {file.path: [LineLineage(line) for line in _lines_worth_a_note(file)] for file in files}
        self._removed: list[LineLineage] = []

    def advance(
        self, commit: str, old: Mapping[str, File], new: Mapping[str, File], fates: Mapping[Definition, step.Fate]
    ) -> None:
        """`old` and `new` have the two versions of the files that the commit changed."""
        by_host = defaultdict(list)
        for path, file in old.items():
            for lineage in self._living.pop(path, ()):
                by_host[file.host_of(lineage.latest.number) or file].append(lineage)
        next_files = _next_files(old, new)
        removed = []
        for host, lineages in by_host.items():
            successor: Definition | File | None
            if isinstance(host, File):
                successor = next_files.get(host)
            else:
                successor, why = fates[host]
                if successor is None and why != step.VANISHED.why:
                    self._dropped["line in a doubtful definition"] += len(lineages)
                    continue
            if successor is not None:
                removed += self._follow(lineages, host, successor, commit)
                continue
            for lineage in lineages:
                lineage.lost_its_host = True
            removed += lineages
        for lineage in self._without_lookalikes(removed, old, new, "line perhaps moved"):
            lineage.is_deleted = True
            lineage.evidence.append(f"{commit[:10]} {REMOVED.why}")
            self._removed.append(lineage)

    def settled(self, last_files: Mapping[str, File]) -> dict[Line, LineLineage]:
        """The lines whose fate is known, as they were in the first commit."""
        deleted = self._without_lookalikes(self._removed, self._first_files, last_files, "line with a later lookalike")
        living = [lineage for lineages in self._living.values() for lineage in lineages]
        return {lineage.origin: lineage for lineage in (*living, *deleted)}

    def _follow(
        self, lineages: list[LineLineage], host: Definition | File, successor: Definition | File, commit: str
    ) -> list[LineLineage]:
        """Move the lines into their host's next version, and return those that were removed."""
        (old_file, old_start, old_lines), (new_file, new_start, new_lines) = _region(host), _region(successor)
        changes = LineStep(old_lines, new_lines, has_keys=old_file.has_keys) if old_lines != new_lines else None
        removed = []
        for lineage in lineages:
            position = lineage.latest.number - old_start
            fate = changes.fate(position) if changes else LineFate(position, "kept")
            if fate == REMOVED:
                removed.append(lineage)
            elif fate.successor is None:
                self._dropped[fate.why] += 1
            elif (new_file.host_of(new_start + fate.successor) or new_file) is not successor:
                self._dropped["line taken into an inner definition"] += 1
            else:
                lineage.latest = Line(new_file, new_start + fate.successor)
                if fate.why != "kept":
                    lineage.evidence.append(f"{commit[:10]} {fate.why}")
                self._living.setdefault(new_file.path, []).append(lineage)
        return removed

    def _without_lookalikes(
        self, removed: list[LineLineage], old: Mapping[str, File], new: Mapping[str, File], reason: str
    ) -> Iterator[LineLineage]:
        gained = _gained_lines(old, new) if removed else []
        for lineage in removed:
            versions = {words_of(lineage.origin.text), words_of(lineage.latest.text)}
            if any(has_lookalike(words, gained, LOOKALIKE_ANYWHERE) for words in versions):
                self._dropped[reason] += 1
            else:
                yield lineage


def is_worth_a_note(line: Line) -> bool:
    return len(words_of(line.text)) >= FEWEST_WORDS and line.file.has_substance(line.number)


def _lines_worth_a_note(file: File) -> Iterable[Line]:
    """A heading counts even if it is one word, because its section is followed through it."""
    lines = (Line(file, number) for number in range(1, len(file.lines) + 1))
    return [line for line in lines if is_worth_a_note(line) or (line.number in file.parts and words_of(line.text))]


def _region(host: Definition | File) -> tuple[File, int, list[str]]:
    if isinstance(host, File):
        return host, 1, host.lines
    return host.file, host.place.start, host.file.lines[host.place.start - 1 : host.place.end]


def _gained_lines(old: Mapping[str, File], new: Mapping[str, File]) -> list[Words]:
    """The lines that each definition or file has and did not have. So a line that moved within a file is among them."""
    gained: set[Words] = set()
    for path, file in new.items():
        if old.get(path) is not file:
            had = _lines_by_host(old[path]) if path in old else Counter()
            gained.update(words_of(text) for _, text in _lines_by_host(file) - had)
    return list(gained)


def _lines_by_host(file: File) -> Counter[tuple[str | None, str]]:
    return Counter((Line(file, number).place.symbol, text.strip()) for number, text in enumerate(file.lines, 1))


def _next_files(old: Mapping[str, File], new: Mapping[str, File]) -> dict[File, File]:
    """A file keeps its path, or else becomes the new file that shares most lines with it, if no other comes close."""
    found = {file: new[path] for path, file in old.items() if path in new}
    removed = {file: _distinct_lines(file) for path, file in old.items() if path not in new}
    added = {file: _distinct_lines(file) for path, file in new.items() if path not in old} if removed else {}
    for file, lines in removed.items():
        successor = _clear_best(lines, added)
        if successor is not None and _clear_best(added[successor], removed) is file:
            found[file] = successor
    return found


def _distinct_lines(file: File) -> set[str]:
    return {line.strip() for line in file.lines}


def _clear_best(lines: set[str], among: Mapping[File, set[str]]) -> File | None:
    shares = {file: 2 * len(lines & other) / max(len(lines) + len(other), 1) for file, other in among.items()}
    best, second, *_ = *sorted(shares.values(), reverse=True), 0, 0
    return max(shares, key=shares.__getitem__) if best >= SAME_FILE and best - second >= step.MARGIN else None
