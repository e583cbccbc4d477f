"""Find the folders to which a sketch's files have gone, and decide whether one of them is the area's new place."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename, commonpath, dirname
from typing import NamedTuple

from myc.anchors.areas.files import CommittedFiles
from myc.anchors.areas.patterns import covers, rebased
from myc.anchors.areas.sketching import Imprint, Sketcher, digest, likeness
from myc.anchors.records import Sample, Sketch

# How alike a file must be to count as the sample. Less will do if no other file had its name.
_ALIKE = 0.65
_ALIKE_WITH_A_UNIQUE_NAME = 0.25
# What a file counts for if it may be the sample, but may as well be another.
_WEAK = 0.5
# The same where a copy of the sample has left its place too, and may be what was found.
_MAY_BE_A_TWIN = 0.4
# The share of the samples that makes a folder the new place, and the share that makes it a candidate.
_MOST = 0.5
_SOME = 0.25
# Without history, a folder with this many times as many files is taken to have been there before.
_MUCH_LARGER = 4
_MOST_FILES_READ = 2_000


class History(NamedTuple):
    """Each is None if this clone lacks it."""

    # The commit from which the sketch was made, and the last one that had the area.
    sketched: CommittedFiles | None
    last: CommittedFiles | None


class Outcome(NamedTuple):
    place: str | None = None
    candidates: tuple[str, ...] = ()


class _Find(NamedTuple):
    path: str
    weight: float


class Search:
    def __init__(self, area: str, sketch: Sketch, today: Sketcher, history: History) -> None:
        self._area = area
        self._sketch = sketch
        self._today = today
        self._history = history

    def outcome(self) -> Outcome:
        # A file that had many copies says nothing, unless history tells which of them are old.
        samples = [each for each in self._sketch.samples if each.twins is not None or self._history.sketched]
        finds: dict[str, dict[Sample, _Find]] = {}
        for sample, folder, find in self._finds(samples):
            own = finds.setdefault(folder, {})
            if sample not in own or own[sample].weight < find.weight:
                own[sample] = find
        self._join_subfolders(finds)
        shares = {folder: sum(find.weight for find in own.values()) / len(samples) for folder, own in finds.items()}
        ranked = sorted((each for each in shares if shares[each] >= _SOME), key=lambda each: (-shares[each], each))
        # Copies that moved along with the area, as when their parent was renamed, are told apart by their names.
        namesakes = [folder for folder in ranked if self._has_the_name(folder)]
        if len(namesakes) == 1 and all(finds[each].keys() <= finds[namesakes[0]].keys() for each in ranked):
            ranked = namesakes if shares[namesakes[0]] == shares[ranked[0]] else ranked
        if len(ranked) == 1 and shares[best := ranked[0]] >= _MOST and self._is_new(best):
            is_proven = self._has_the_name(best) or any(find.weight > _WEAK for find in finds[best].values())
            if is_proven:
                return Outcome(self._at(best))
        return Outcome(None, tuple(dict.fromkeys(self._candidate(folder, finds[folder]) for folder in ranked)))

    def _finds(self, samples: list[Sample]) -> Iterator[tuple[Sample, str, _Find]]:
        files, names = self._today.files, {sample.name for sample in samples}
        named = [(digest(name), paths) for name, paths in files.by_name.items() if digest(name) in names]
        copies = files.with_content({sample.content for sample in samples if sample.words})
        for sample in samples:
            paths = {path for name, own in named if name == sample.name for path in own}
            paths = {path for path in paths if digest(_split(path, sample.depth)[1]) == sample.path}
            paths.update(path for path, content in copies if sample.words and content.startswith(sample.content))
            paths = set(filter(files.exists, paths))
            has_lost_a_twin = self._has_lost_a_twin(sample, paths)
            new = sorted(path for path in paths if not self._was_there(sample, path))[:_MOST_FILES_READ]
            imprints = self._today.imprints(new)
            for path in new:
                folder = _split(path, sample.depth)[0]
                weight = self._weight(sample, path, folder, imprints.get(path))
                if has_lost_a_twin and (sample.has_a_close_twin or not self._has_the_name(folder)):
                    weight = min(weight, _MAY_BE_A_TWIN)
                if weight and covers(self._at(folder), path):
                    yield sample, folder, _Find(path, weight)

    def _has_lost_a_twin(self, sample: Sample, paths: set[str]) -> bool:
        if sample.twins is not None:
            return not set(sample.twins) <= set(map(digest, paths))
        assert self._history.sketched
        named = (own for name, own in self._history.sketched.by_name.items() if digest(name) == sample.name)
        others = (path for own in named for path in own if not covers(self._area, path))
        return any(digest(_split(path, sample.depth)[1]) == sample.path and path not in paths for path in others)

    def _was_there(self, sample: Sample, path: str) -> bool:
        """Whether the file stood there before, unless the sample has since overwritten it."""
        if digest(path) in (sample.twins or ()):
            return True
        old = self._history.sketched and self._history.sketched.blobs.get(path)
        if not old:
            return False
        return old.startswith(sample.content) or not sample.words or not self._is_identical(sample, path)

    def _is_identical(self, sample: Sample, path: str) -> bool:
        return any(each.content == sample.content for each in self._today.imprints([path]).values())

    def _weight(self, sample: Sample, path: str, folder: str, imprint: Imprint | None) -> float:
        if imprint and imprint.content == sample.content:
            if sample.words or sample.is_unique:
                return 1.0
            # All empty files are alike.
            return _WEAK if self._count(folder) == self._sketch.files else 0.0
        last = self._history.last
        if last and last.exists(path) and last.exists(self._sketch.folder + path.removeprefix(folder)):
            # The two stood side by side, so this is a relative of the sample.
            return 0.0
        needed = _ALIKE_WITH_A_UNIQUE_NAME if sample.is_unique else _ALIKE
        if imprint and likeness(sample, imprint) >= needed:
            return 1.0
        return _WEAK if sample.is_unique and self._is_new(folder) else 0.0

    def _join_subfolders(self, finds: dict[str, dict[Sample, _Find]]) -> None:
        """Files that went deeper into the new folder are still in it."""
        for folder in sorted(finds, key=len, reverse=True):
            for outer in _folders_above(folder):
                if outer in finds and self._is_new(outer):
                    if all(covers(self._at(outer), find.path) for find in finds[folder].values()):
                        finds[outer] = finds.pop(folder) | finds[outer]
                    break

    def _is_new(self, folder: str) -> bool:
        area = self._at(folder)
        if self._history.sketched:
            return self._history.sketched.first_in(area) is None
        is_above = self._area.endswith("/") and self._sketch.folder.startswith(folder)
        return not is_above and (self._has_the_name(folder) or self._count(folder) <= _MUCH_LARGER * self._sketch.files)

    def _candidate(self, folder: str, finds: dict[Sample, _Find]) -> str:
        """Of a folder that was there before, only the part that took the files."""
        if self._area.endswith("/") and not self._is_new(folder):
            shared = commonpath([dirname(find.path) for find in finds.values()])
            folder = shared and f"{shared}/"
        return self._at(folder)

    def _has_the_name(self, folder: str) -> bool:
        return basename(folder[:-1]) == basename(self._sketch.folder[:-1])

    def _count(self, folder: str) -> int:
        return sum(1 for _ in self._today.files.inside(self._at(folder)))

    def _at(self, folder: str) -> str:
        return rebased(self._area, self._sketch.folder, folder)


def _split(path: str, depth: int) -> tuple[str, str]:
    """The folder that has the file so many levels down, and its path from there."""
    inner = "/".join(path.split("/")[-depth:])
    return path.removesuffix(inner), inner


def _folders_above(folder: str) -> Iterator[str]:
    while folder:
        folder = folder[: folder.rfind("/", 0, -1) + 1]
        yield folder
