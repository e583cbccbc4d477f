"""Work out from git the dependencies of a capture that has none recorded, as those of myc 0.1.0 have not."""

from __future__ import annotations

from functools import cache, partial

from myc.anchors.baselines import Baseline, Baselines
from myc.anchors.core.document import Document, Span
from myc.anchors.dependencies.extents import spans_named
from myc.anchors.dependencies.finding import Finder, Reached
from myc.anchors.dependencies.naming import is_end_of, names_in, paths_in
from myc.anchors.dependencies.recording import Recorder
from myc.anchors.dependencies.states import Today
from myc.anchors.records import METHOD, Capture, Dependencies
from myc.indexer.index import Index


class FromHistory:
    def __init__(self, index: Index, today: Today, baselines: Baselines, base: str | None = None) -> None:
        """The commit `base` stands in for a tree that this clone lacks."""
        self._base = base
        self._today = today
        self._baselines = baselines
        self._finder = Finder(index)
        # Both are by the commit and the record of what was uncommitted.
        self._recorder = cache(lambda *old: Recorder(partial(self._old_version, baselines.since(*old))))
        self._changed_files = cache(lambda *old: self._read_changed_files(baselines.since(*old)))

    def dependencies(self, capture: Capture, span: Span, text: str) -> Dependencies | None:
        """What the code at `span` uses, as that was when it was confirmed. None if the clone lacks that tree."""
        reached = [each._replace(line=None) for each in self._finder.reached(span, text)]
        baseline = self._baselines.since(capture.commit, capture.baseline)
        if baseline.is_missing or not (baseline.is_complete or baseline.content(capture.path) == capture.content):
            if self._base is None:
                return None if reached else Dependencies(METHOD, ())
            baseline = self._baselines.since(self._base, None)
            capture = self._at_the_base(capture, span, baseline)
        reached = [*self._departed(capture, baseline, text, span), *reached]
        self._baselines.versions.load({(each.path, blob) for each in reached if (blob := baseline.content(each.path))})
        confirmed = Span(Document(capture.path, ""), capture.start, capture.end)
        return self._recorder(capture.commit, capture.baseline).record(reached, confirmed)

    def _at_the_base(self, capture: Capture, span: Span, base: Baseline) -> Capture:
        """The capture as if it had been made there. Its lines tell its own code from what that uses."""
        path, symbol = span.document.path, span.place.symbol
        version = self._old_version(base, path)
        own = next(iter(spans_named(version[0], symbol)), span) if version and symbol else span
        return capture._replace(path=path, start=own.start, end=own.end, commit=self._base, baseline=None)

    def _departed(self, capture: Capture, baseline: Baseline, text: str, span: Span) -> list[Reached]:
        """What the text names, and only the old tree has."""
        words = {word for name in names_in(text) for word in name.split(".")}
        unknown = sorted(word for word in words if word not in span.text and not self._today.symbols_named(word))
        written = paths_in(text)
        files = self._changed_files(capture.commit, capture.baseline) if unknown or written else {}
        found = [
            Reached(path, "", False)
            for path in files
            if any(is_end_of(each, path) for each in written) and self._today.content(path) is None
        ]
        for path, data in files.items():
            held = [word for word in unknown if word.encode() in data]
            if held and (version := self._old_version(baseline, path)):
                found += [Reached(path, unit.qualified_name, False) for unit in version[0].units if unit.name in held]
        return found

    def _read_changed_files(self, baseline: Baseline) -> dict[str, bytes]:
        """As bytes, since few of them are worth a parse."""
        versions = [(path, blob) for path in sorted(baseline.change.paths([])) if (blob := baseline.content(path))]
        changed = [(path, blob) for path, blob in versions if self._today.content(path) != blob]
        return {path: data for (path, _), data in self._baselines.versions.blobs.read(changed).items()}

    def _old_version(self, baseline: Baseline, path: str) -> tuple[Document, str] | None:
        content = baseline.content(path)
        if content is None or content == self._today.content(path):
            return self._today.version(path) if content else None
        document = baseline.change.before.documents([path]).get(path)
        return (document, content) if document else None
