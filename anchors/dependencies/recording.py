"""Take the fingerprints of what a span depends on."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache

from myc.anchors.core.document import Document, Span
from myc.anchors.dependencies import fingerprints
from myc.anchors.dependencies.extents import constructor_of, spans_named, unit_at
from myc.anchors.dependencies.finding import Reached
from myc.anchors.records import METHOD, Dependencies, Dependency, UsedFile
from myc.workspace.secrets.detection import find_secret

MOST_DEPENDENCIES = 24
_MOST_OVERLOADS = 3

# A file's document and the id of its content, in some state of the tree. None if it is not to be had, or is ignored.
Read = Callable[[str], tuple[Document, str] | None]


class Recorder:
    """Serves one state of the tree."""

    def __init__(self, read: Read) -> None:
        self._read = cache(read)
        self._described = cache(self._describe)

    def record(self, reached: Iterable[Reached], own: Span) -> Dependencies:
        """What lies inside the span, or holds it, is left out."""
        found: dict[tuple[str, str, int], Dependency] = {}
        for each in reached:
            if len(found) >= MOST_DEPENDENCIES:
                break
            for dependency in self._described(each):
                is_own = each.path == own.document.path and dependency.start <= own.end and own.start <= dependency.end
                key = (each.path, dependency.name, dependency.start)
                if not is_own and (key not in found or dependency.is_used):
                    found[key] = dependency
        files = []
        for path in sorted({path for path, _, _ in found}):
            version = self._read(path)
            assert version
            files.append(UsedFile(path, version[1], tuple(found[key] for key in sorted(found) if key[0] == path)))
        return Dependencies(METHOD, tuple(files))

    def _describe(self, reached: Reached) -> list[Dependency]:
        version = self._read(reached.path)
        if version is None:
            return []
        document, content = version
        if not reached.name:
            return [Dependency("", "file", 0, 0, "", False)]
        spans = spans_named(document, reached.name)
        spans = [span for span in spans if span.start == reached.line] or spans[-_MOST_OVERLOADS:]
        wanted = [(span, reached.name, reached.is_used) for span in spans]
        for span in spans if reached.is_used else ():
            # The defaults of a class are its constructor's, and so is that of a field which is set from a parameter.
            unit = unit_at(span, reached.name)
            maker = constructor_of(unit) if unit else span.host
            if maker and maker.is_function and not (unit and unit.is_function):
                wanted.append((maker.span, maker.qualified_name, True))
        described = (_dependency(span, name, is_used, content) for span, name, is_used in wanted)
        return [each for each in described if each]


def _dependency(span: Span, name: str, is_used: bool, content: str) -> Dependency | None:
    """A short secret could be guessed from its fingerprint, so it gets none."""
    kind = fingerprints.kind_at(span, name)
    if kind is None or find_secret(span.text):
        return None
    salt = fingerprints.salt_of(content, name)
    fingerprint = fingerprints.fingerprint(salt, span, fingerprints.tokens_of(span, name, kind))
    return Dependency(name, kind, span.start, span.end, fingerprint, is_used)
