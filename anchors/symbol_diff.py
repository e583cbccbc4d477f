"""What differs between a commit and the working tree, in definitions rather than bytes."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property
from typing import Literal, NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from myc.anchors import commit_diff
from myc.anchors.core.change import Change
from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.equivalence import is_same_code, is_same_comment
from myc.anchors.core.normalize import normalized_without_members
from myc.anchors.core.search import Sought, search
from myc.anchors.evidence import Evidence
from myc.anchors.records import Capture, Place
from myc.anchors.snapshots import NOT_TEXT, OldTree, OldVersions, WorkingTree
from myc.anchors.staging import StagedTree
from myc.indexer.index import Index
from myc.indexer.records import Symbol
from myc.workspace import git
from myc.workspace.errors import StorageError
from myc.workspace.root import STATE_FOLDER

How = Literal["added", "edited", "moved", "removed"]
Side = Literal["old", "new"]


class ChangedSymbol(NamedTuple):
    # For one that was removed, the lines are those it had.
    symbol: Symbol
    change: How
    # Its former self, if that had another file or name.
    was: Symbol | None = None


class Revision:
    """One file before and after. A side on which it does not exist is empty."""

    def __init__(self, old: Document, new: Document) -> None:
        self.old, self.new = old, new

    @cached_property
    def kept_lines(self) -> dict[int, int]:
        """Today's number for each old line that was left alone."""
        blocks = Indel.opcodes(self.old.lines, self.new.lines).as_matching_blocks()
        return {block.a + step: block.b + step for block in blocks for step in range(1, block.size + 1)}

    def side(self, side: Side) -> Document:
        return self.old if side == "old" else self.new

    def own_changed_lines(self, qualified_name: str, side: Side) -> list[int]:
        """The lines of a definition that only one side has. Its members do not count, and nor does restyling."""
        document, other = (self.old, self.new) if side == "old" else (self.new, self.old)
        counterparts = other.units_by_name().get(qualified_name, [])
        unchanged = {_bare(other, line) for unit in counterparts for line in range(unit.start, unit.end + 1)}
        own = (line for unit in document.units_by_name().get(qualified_name, []) for line in _own_lines(unit))
        return [line for line in own if _bare(document, line) not in unchanged]

    @cached_property
    def changed_loose_lines(self) -> dict[Side, list[int]]:
        """The same for the code outside any definition. Empty for a file that came or went."""
        if not (self.old.text and self.new.text and self.old.has_grammar and self.new.has_grammar):
            return {}
        kept: dict[Side, Collection[int]] = {"old": self.kept_lines, "new": set(self.kept_lines.values())}
        lines: dict[Side, list[int]] = {}
        spellings = set()
        for side, unchanged in kept.items():
            document = self.side(side)
            own = (line for line in _own_lines(document.root) if line not in unchanged)
            lines[side] = [line for line in own if document.has_code(line)]
            # A formatter wraps lines, adds commas and swaps quotes.
            spellings.add("".join(_bare(document, line) for line in lines[side]).replace("'", '"').replace(",", ""))
        return lines if len(spellings) > 1 else {}


class SymbolDiff:
    def __init__(self, index: Index, evidence: Evidence, commit: str | None, *, staged_in: str | None = None) -> None:
        """Without a commit, everything is new. What git's file `staged_in` lists stands in for the working tree."""
        committed = _files_of(index.workspace.root, commit) if commit else {}
        listed = index.paths()
        self._versions = OldVersions(index, evidence)
        tracked, filtered = commit_diff.compare(index, self._versions.blobs, commit, committed)
        self._before = OldTree(self._versions, committed, filtered)
        self._after = self._on_disk = WorkingTree(index)
        paths = tracked | (listed - committed.keys())
        # The files whose compared version may not be the one on disk.
        self._unstaged: set[str] = set()
        if staged_in:
            self._after = tree = StagedTree(index, staged_in)
            paths = {path for path, _ in committed.items() ^ tree.blobs.items()}
            listed = listed | {path for path in tree.unstaged if not self._on_disk.exists(path)}
            self._unstaged = tree.unstaged & listed
        self._committed, self._may_differ = committed, paths
        # The changed files outside a sparse checkout. They are read from git.
        self.outside = paths & self._after.outside
        paths = {path for path in paths if path in listed or path in self.outside or not self._after.exists(path)}
        self._olds, news = self._before.documents(paths), self._after.documents(paths)
        # Files that exist but cannot be read now. They are left out, or their definitions would be listed as removed.
        self.unreadable = sorted(self._olds.keys() & self._after.refusals.keys() - self._after.unseen(paths))
        # Changed files of which one version is not to be had, each with the reason. They are left out too.
        self.uncompared = {path: why for path in sorted(paths) if (why := self._why_uncompared(path))}
        self.files: dict[str, Revision] = {}
        for path in sorted((self._olds.keys() | news.keys()).difference(self.unreadable, self.uncompared)):
            old, new = (side.get(path) or Document(path, "") for side in (self._olds, news))
            if old.text != new.text or (path in self._olds) != (path in news):
                self.files[path] = Revision(old, new)

    def touched(self) -> set[str]:
        """All the changed files, those that are not text included."""
        found = {*self.files, *self.unreadable, *self.uncompared}
        for path in self._may_differ - found:
            if path.startswith(f"{STATE_FOLDER}/") or path.endswith("/"):
                continue
            is_new_or_gone = (path in self._committed) != self._after.exists(path)
            is_binary = self._after.document(path) is None and self._after.content(path) is not None
            if is_new_or_gone or (is_binary and self._after.content(path) != self._committed.get(path)):
                found.add(path)
        return found

    def earlier_texts(self) -> dict[str, str | None]:
        changed = {path: self._olds[path].text if path in self._olds else None for path in self.files}
        return {**self.texts_not_on_disk, **changed}

    @cached_property
    def texts_not_on_disk(self) -> dict[str, str | None]:
        """The compared text of each file for which the index has another or none. None if it is not to count."""
        texts: dict[str, str | None] = {
            path: each.new.text for path, each in self.files.items() if path in self.outside
        }
        for path in self._unstaged:
            if not self._after.exists(path):
                texts[path] = None
            elif (staged := self._after.document(path)) and not self._is_on_disk(staged):
                texts[path] = staged.text
        return texts

    def has_unstaged_edits(self, path: str) -> bool:
        return path in self._unstaged and path in self.texts_not_on_disk

    def as_compared(self, place: Place) -> Place | None:
        """Where lines on disk are in the version that is compared. None if that has none of them."""
        if not self.has_unstaged_edits(place.path):
            return place
        on_disk, staged = self._on_disk.document(place.path), self._after.document(place.path)
        if not (on_disk and staged):
            return None
        namesakes = staged.units_by_name().get(place.symbol or "", [])
        if len(namesakes) == 1 and Span(on_disk, place.start, place.end).definition:
            return namesakes[0].place
        lines: list[int] = []
        for step in Levenshtein.opcodes(on_disk.lines, staged.lines):
            for offset, line in enumerate(range(step.src_start + 1, step.src_end + 1), 1):
                if step.tag != "delete" and place.start <= line <= place.end:
                    lines.append(step.dest_start + offset)
        return place._replace(start=lines[0], end=lines[-1]) if lines else None

    def symbols(self) -> list[ChangedSymbol]:
        revisions = self.files.values()
        changed = [symbol for each in revisions for symbol in _among_namesakes(each.old, each.new)]
        added = dict.fromkeys(unit for each in revisions for unit in _only_in(each.new, each.old))
        lost = [unit for each in revisions for unit in _only_in(each.old, each.new)]
        # If no name was added then nothing can have moved, and the search is skipped.
        sought = [Sought(unit.span) for unit in lost] if added else []
        found = search(sought, Change(self._before, self._after, self._paths))
        successors = {unit: result.span and result.span.definition for unit, result in zip(lost, found, strict=False)}
        for old in lost:
            new = successors.get(old)
            if new and new in added:
                del added[new]
                changed.append(ChangedSymbol(_symbol(new), "moved" if _is_same(old, new) else "edited", _symbol(old)))
            else:
                changed.append(ChangedSymbol(_symbol(old), "removed"))
        changed += [ChangedSymbol(_symbol(unit), "added") for unit in added]
        return sorted(changed, key=lambda each: (each.symbol.path, each.symbol.start))

    def fates(self, places: Sequence[tuple[Place, bool]]) -> list[How | None]:
        """What the change did to the code at each place, which may be a whole file. None if it did nothing."""
        spans = (Span(self.files[path].new, start, end) for (path, start, end, _), _ in places)
        return list(map(fate_of, self.earlier(places), spans))

    def earlier(self, places: Sequence[tuple[Place, bool]]) -> list[Span | None]:
        """Where the code at each place was before the change. None if the change added it."""
        sought = [Sought(Span(self.files[path].new, start, end), whole) for (path, start, end, _), whole in places]
        return [found.span for found in search(sought, Change(self._after, self._before, self._paths))]

    def earlier_versions(self) -> dict[str, tuple[Document, str] | None]:
        """Each changed file as it was, with the id of its content. None for one that is new."""
        contents = {path: self._before.content(path) if path in self._olds else None for path in self.files}
        return {path: (self._olds[path], content) if content else None for path, content in contents.items()}

    def had(self, captures: Sequence[Capture]) -> list[bool]:
        """Whether each capture's code, which has no place today, still stood in lines that the change took away."""
        sought = [Sought(self._versions.excerpt_span(capture), capture.whole_file) for capture in captures]
        lookalikes = {twin for capture in captures for twin in capture.lookalikes}
        lookalikes -= {capture.place.identity for capture in captures}
        found = search(sought, Change(OldTree(self._versions, {}), self._before, self._paths), lookalikes)
        return [each.span is not None and self._has_lost_lines(each.span) for each in found]

    def _is_on_disk(self, document: Document) -> bool:
        on_disk = self._on_disk.document(document.path)
        return on_disk is not None and on_disk.text == document.text

    def _why_uncompared(self, path: str) -> str | None:
        if self._after.unseen([path]):
            return f"it is {self._after.refusals[path]}"
        refusal = self._before.refusal(path)
        # A file that is not text, such as a picture, has nothing to compare.
        is_code = self._after.languages.language_of(path)
        may_have_been_text = refusal != NOT_TEXT and (is_code or not self._after.exists(path))
        return f"its old version {refusal}" if refusal and (self._after.document(path) or may_have_been_text) else None

    def _has_lost_lines(self, old: Span) -> bool:
        revision = self.files.get(old.document.path)
        return revision is not None and not revision.kept_lines.keys() >= set(range(old.start, old.end + 1))

    def _paths(self, spans: list[Span]) -> Collection[str]:
        return self.files.keys()


def _files_of(root: str, commit: str) -> dict[str, str]:
    files = git.tree(root, commit)
    if files is None:
        raise StorageError(
            "git_failed",
            f"This clone lacks the files of commit {commit[:10]}, so no file can be compared, and myc never fetches."
            f" In a partial clone, `git diff --stat {commit[:10]}` fetches them.",
        )
    return files


def _own_lines(unit: Unit) -> list[int]:
    in_members = {line for member in unit.children for line in range(member.start, member.end + 1)}
    return [line for line in range(unit.start, unit.end + 1) if line not in in_members]


def _bare(document: Document, line: int) -> str:
    """A line without its comments and spaces, or the separator that a member gains when another follows it."""
    return "".join(document.code_of(line, line).split()).rstrip(",;")


def fate_of(old: Span | None, new: Span) -> How | None:
    if old is None:
        return "added"
    is_same = is_same_code(old.code, new.code) if old.code and new.code else is_same_comment(old, new)
    if not is_same:
        return "edited"
    return None if old.place.identity == new.place.identity else "moved"


def _only_in(document: Document, other: Document) -> list[Unit]:
    names = {unit.qualified_name for unit in other.units}
    return [unit for unit in document.units if unit.qualified_name not in names]


def _among_namesakes(old: Document, new: Document) -> Iterator[ChangedSymbol]:
    """Changes under the names that both versions have. Overloads, and locals of unnamed callbacks, share a name."""
    old_by_name, is_same = old.units_by_name(), cache(_is_same)
    for name, news in new.units_by_name().items():
        olds = old_by_name.get(name)
        if not olds:
            continue
        arrived = [after for after in news if not any(is_same(before, after) for before in olds)]
        if not arrived and len(news) >= len(olds):
            continue
        has_lost_one = not all(any(is_same(before, after) for after in news) for before in olds)
        if has_lost_one and not arrived:
            # The calls of an overload that is gone now lead to one that is left, so that one counts as edited.
            arrived = news[-1:]
        for unit in arrived:
            yield ChangedSymbol(_symbol(unit), "edited" if has_lost_one else "added")


def _is_same(old: Unit, new: Unit) -> bool:
    """A class is compared without its members, because a change to one of those is listed by itself."""
    if old.source == new.source or new.is_function or not (old.children or new.children):
        return is_same_code(old.span, new.span)
    before, after = ([token for token in normalized_without_members(unit) if token != unit.name] for unit in (old, new))
    return before == after


def _symbol(unit: Unit) -> Symbol:
    return Symbol(unit.name, unit.qualified_name, unit.kind, unit.document.path, unit.start, unit.end)
