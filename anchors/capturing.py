"""Describe spans of the working tree, so that they can be found again."""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from heapq import nlargest
from posixpath import dirname, splitext

from myc.anchors.areas.files import WorkingFiles
from myc.anchors.areas.sketching import Sketcher
from myc.anchors.core.change import may_be_of_kind
from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.excerpts import context_of
from myc.anchors.core.similarity import in_order, of_names, overlap
from myc.anchors.core.tokens import words_of
from myc.anchors.dependencies.finding import Finder
from myc.anchors.dependencies.recording import Recorder
from myc.anchors.dependencies.states import Today
from myc.anchors.evidence import Overlay
from myc.anchors.records import MOST_LOOKALIKES, MOST_SIBLINGS, NO_LINES, Capture, area_capture, sibling_name
from myc.anchors.rescan_filter import stem_of
from myc.anchors.snapshots import WorkingTree
from myc.indexer import listing, sources
from myc.indexer.index import Index
from myc.indexer.targets import Target
from myc.workspace import git
from myc.workspace.errors import InputError
from myc.workspace.root import STATE_FOLDER
from myc.workspace.secrets.detection import find_secret

# Code this alike could later be taken for the span.
LOOKALIKE = 0.45
# How many other files are opened in search of lookalikes, and how rare a name must be to point at one.
_MOST_FILES_OPENED = 4
_RARE_NAME_FILES = 12
# How many files with its name or in its folder a whole file is compared with.
_MOST_FILES_COMPARED = 30
# How many of the files beside a definition's own, with the most similar names, are asked for similar definitions.
_MOST_FILES_BESIDE = 4
_SIMILAR_FILE_NAME = 0.5
_SIMILAR_NAME = 0.6
# With more uncommitted text than this, the rest goes unsaved and reads as new code later.
MOST_BYTES_PER_BASELINE = 64_000_000


class Capturer:
    """Captures spans from one state of the tree."""

    def __init__(self, index: Index) -> None:
        # The evidence that the captures refer to. Whoever stores them saves this too.
        self.versions: dict[str, bytes] = {}
        self.baselines: dict[str, Overlay] = {}
        self._index = index
        self._workspace = index.workspace
        self._tree = WorkingTree(index)
        self._symbols_named = cache(index.symbols_named)
        self._symbols_in = cache(index.symbols_in)
        self._by_size = cache(_by_size)
        self._has_secret_names = cache(_has_secret_names)
        self._named_alike = cache(self._files_named_alike)
        self._mentions: dict[str, set[str]] = {}
        self._finder = Finder(index)
        self._recorder = Recorder(Today(index, self._tree).version)

    def capture(self, target: Target) -> Capture:
        if target.lines == NO_LINES:
            return area_capture(target.path, self._sketcher.sketch(target.path), self._commit)
        span = self._span(target)
        baseline, _ = self._baseline
        content = self._keep(self._tree.data[target.path])
        # The symbol that stands for a component is all of its file.
        is_component = span.document.joined and span.document.joined.own_symbol
        if target.lines is None or (is_component and span.line_count == len(span.document.lines)):
            copies = tuple((path, "") for path in self._similar_files(span))[:MOST_LOOKALIKES]
            return Capture(
                target.path, 1, span.end, None, span.text, "", "", True, content, self._commit, copies, baseline
            )
        lookalikes = tuple(dict.fromkeys(self._lookalikes(span)))[:MOST_LOOKALIKES]
        capture = Capture(*span.place, span.text, *context_of(span), False, content, self._commit, lookalikes, baseline)
        return capture._replace(siblings=self._siblings(span.definition or span.host))

    def with_dependencies(self, capture: Capture, text: str) -> Capture:
        """Add the fingerprints of what the code uses, and of what `text` names."""
        if capture.area:
            return capture
        document = self._tree.document(capture.path)
        assert document
        if self._index.content(capture.path) not in (None, capture.content):
            # Another process is still indexing. Git can tell later what cannot be recorded now.
            return capture
        span = Span(document, capture.start, capture.end)
        return capture._replace(uses=self._recorder.record(self._finder.reached(span, text), span))

    def _span(self, target: Target) -> Span:
        path = target.path
        if {".git", STATE_FOLDER} & set(path.split("/")):
            raise InputError("not_project_file", f"{path} belongs to git or myc. Anchor to one of the project's files.")
        document = self._tree.document(path)
        if document is None:
            why = self._tree.refusals.get(path, "missing")
            if self._tree.unseen([path]):
                raise InputError("unreadable_file", f"Cannot anchor to {path}: it is {why}.")
            raise InputError(
                "unreadable_file", f"Cannot anchor to {path}: it is {why}. Anchor to code that uses it instead."
            )
        length = len(document.lines)
        start, end = target.lines or (1, max(length, 1))
        if target.lines and end > length:
            raise InputError(
                "bad_range", f"{path} has {length} lines, so there is no line {end}. Give a range within it."
            )
        span = Span(document, start, end)
        if len(span.text) > sources.MAX_FILE_BYTES:
            advice = "Anchor to a function or to the lines of a cell."
            raise InputError("unreadable_file", f"{span.place} is too large to keep with a note. {advice}")
        if target.lines and not span.text.strip():
            raise InputError(
                "empty_span", f"{span.place} is blank, so it could never be found again. Give lines with text."
            )
        return span

    @cached_property
    def _sketcher(self) -> Sketcher:
        return Sketcher(WorkingFiles(self._index))

    @cached_property
    def _commit(self) -> str | None:
        return git.head(self._workspace.root) if self._workspace.git_dir else None

    @cached_property
    def _baseline(self) -> tuple[str | None, list[str]]:
        """Keep whatever differs from the commit. Return the baseline's name and the files in it."""
        root = self._workspace.root
        paths = set(git.uncommitted_files(root) if self._commit else listing.list_files(self._workspace))
        if sparse := self._index.sparse_files():
            paths |= sparse.present()
        overlay: Overlay = {}
        room = MOST_BYTES_PER_BASELINE
        for path in sorted(paths):
            try:
                data = sources.read_bytes(root, path) if room > 0 else b""
                sources.as_text(data)
            except FileNotFoundError:
                overlay[path] = self._tree.outside_blob(path)
            except sources.Unreadable:
                continue
            else:
                room -= len(data)
                overlay[path] = self._keep(data)
        if not overlay:
            return None, []
        name = sources.content_id(json.dumps(overlay).encode())
        self.baselines[name] = overlay
        return name, [path for path, content in overlay.items() if content]

    def _keep(self, data: bytes) -> str:
        content = sources.content_id(data)
        self.versions[content] = data
        return content

    def _lookalikes(self, span: Span) -> Iterator[tuple[str, str]]:
        """Code that already resembles the span. A clone that lacks the old tree has no other way to know of it."""
        own = span.definition or span.host
        if own.kind == "file":
            yield from ((document.path, "") for document in self._other_files(span) if span.text in document.text)
            return
        for document in (span.document, *self._other_files(span)):
            alike = _resembling(own, self._by_size(document, own.is_function))
            yield from ((document.path, unit.qualified_name) for unit in alike)
        for path in self._named_alike(span.document.path):
            # The index has their names, so these files need not be parsed.
            for symbol in self._symbols_in(path):
                if symbol.kind == own.kind and _are_named_alike(symbol.qualified_name, own.qualified_name):
                    yield path, symbol.qualified_name
        namesakes = [s for s in self._symbols_named(own.name) if (s.path, s.qualified_name) != own.place.identity]
        namesakes.sort(key=lambda symbol: abs((symbol.end - symbol.start) - (own.end - own.start)))
        yield from ((symbol.path, symbol.qualified_name) for symbol in namesakes[:MOST_LOOKALIKES])

    def _siblings(self, own: Unit) -> tuple[str, ...] | None:
        if own.parent is None or self._has_secret_names(own.parent):
            return None
        nearest = sorted(own.parent.children, key=lambda unit: abs(unit.start - own.start))
        names = (sibling_name(unit.name, unit.is_function) for unit in nearest if unit.name != own.name)
        return tuple(dict.fromkeys(names))[:MOST_SIBLINGS]

    def _similar_files(self, span: Span) -> list[str]:
        """The files that could later be taken for this whole one, renamed."""
        own = span.document
        namesakes = [path for path in self._listed if stem_of(path) == stem_of(own.path)]
        near = [path for path in (*namesakes, *self._by_folder.get(dirname(own.path), ())) if path != own.path]
        near = [path for path in near if may_be_of_kind(path, own.kind, own.languages)]
        documents = [*self._other_files(span), *self._tree.documents(near[:_MOST_FILES_COMPARED]).values()]
        likeness = {
            other.path: 1.0 if other.text == own.text else overlap(own.words, other.words) for other in documents
        }
        alike = [path for path in likeness if likeness[path] >= LOOKALIKE or path in namesakes]
        return sorted(alike, key=lambda path: -likeness[path])

    def _files_named_alike(self, path: str) -> list[str]:
        """Files such as `mergeMap.ts` and `mergeMapTo.ts`, side by side, often began as copies."""
        stem, extension = stem_of(path), splitext(path)[1]
        beside = (other for other in self._by_folder.get(dirname(path), ()) if other.endswith(extension))
        likeness = {other: of_names(stem, stem_of(other)) for other in beside if other != path}
        return [
            other
            for other in nlargest(_MOST_FILES_BESIDE, likeness, key=likeness.__getitem__)
            if likeness[other] >= _SIMILAR_FILE_NAME
        ]

    @cached_property
    def _listed(self) -> list[str]:
        """The files that are listed for their names alone. A private draft's name must not reach git that way."""
        return sorted(self._index.paths().difference(self._baseline[1]))

    @cached_property
    def _by_folder(self) -> dict[str, list[str]]:
        by_folder: dict[str, list[str]] = {}
        for path in self._listed:
            by_folder.setdefault(dirname(path), []).append(path)
        return by_folder

    def _other_files(self, span: Span) -> list[Document]:
        """The few files that call the same rare names as the span, or were being edited with it."""
        path = span.document.path
        kind, languages = span.document.kind, span.document.languages
        votes = Counter(other for other in self._baseline[1][:100] if may_be_of_kind(other, kind, languages))
        for word in sorted(words_of(span.text))[:200]:
            if word not in self._mentions:
                self._mentions[word] = self._index.paths_mentioning(word, most=_RARE_NAME_FILES + 1)
            if len(self._mentions[word]) <= _RARE_NAME_FILES:
                votes.update(sorted(self._mentions[word]))
        del votes[path]
        return list(self._tree.documents([other for other, _ in votes.most_common(_MOST_FILES_OPENED)]).values())


def _resembling(own: Unit, by_size: list[Unit]) -> list[Unit]:
    size = len(own.body)
    near = by_size[bisect_left(by_size, size / 2, key=_size) : bisect_right(by_size, 2 * size, key=_size)]
    alike = sorted((unit for unit in near if in_order(own.body, unit.body) >= LOOKALIKE), key=lambda unit: unit.start)
    return [unit for unit in alike if unit.place.identity != own.place.identity and not own.is_nested_with(unit)]


def _are_named_alike(one: str, other: str) -> bool:
    """Top-level names need only be similar. Members have the same name in similar containers."""
    (outer, _, inner), (other_outer, _, other_inner) = one.partition("."), other.partition(".")
    return inner == other_inner and of_names(outer, other_outer) >= _SIMILAR_NAME


def _has_secret_names(container: Unit) -> bool:
    """These names lie outside the excerpt, and a secret among them would keep the whole capture private."""
    return find_secret("\n".join(unit.name for unit in container.children)) is not None


def _by_size(document: Document, functions: bool) -> list[Unit]:
    return sorted((unit for unit in document.units if unit.is_function == functions), key=_size)


def _size(unit: Unit) -> int:
    return len(unit.body)
