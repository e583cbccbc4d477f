"""Say which notes are anchored to some code, so that answers about code can name them."""

from typing import NamedTuple

from myc.indexer.records import Symbol
from myc.memory.notes.visible import VisibleNotes
from myc.memory.records import Anchor
from myc.memory.statuses.tracking import Tracker


class NotedSymbol(NamedTuple):
    symbol: Symbol
    notes: list[str]


class NotedCode:
    """Serves one request. It remembers each file's anchors, since an answer has many rows from one file."""

    def __init__(self, tracker: Tracker, notes: VisibleNotes) -> None:
        self._tracker = tracker
        self._notes = notes
        self._by_path: dict[str, list[Anchor]] = {}

    def anchors_in(self, path: str) -> list[Anchor]:
        """Only the anchors of notes that the asker may be shown."""
        if path not in self._by_path:
            anchors = self._tracker.current().in_file(path)
            if anchors:
                visible = {note.id for note in self._notes.with_ids([anchor.note for anchor in anchors])}
                anchors = [anchor for anchor in anchors if anchor.note in visible]
            self._by_path[path] = anchors
        return self._by_path[path]

    def paths(self) -> set[str]:
        """The files that may have notes."""
        return self._tracker.current().paths()

    def on_line(self, path: str, line: int) -> list[str]:
        return self.on_lines(path, line, line)

    def on_lines(self, path: str, start: int, end: int) -> list[str]:
        return list(dict.fromkeys(anchor.note for anchor in self.anchors_in(path) if anchor.overlaps(start, end)))

    def on_symbols(self, symbols: list[Symbol]) -> list[str]:
        return list(dict.fromkeys(note for symbol in symbols for note in self.on_symbol(symbol).notes))

    def on_symbol(self, symbol: Symbol) -> NotedSymbol:
        """The notes on the definition or on lines inside it, but not those on a larger span that holds it."""
        notes = []
        for anchor in self.anchors_in(symbol.path):
            if anchor.place and anchor.overlaps(symbol.start, symbol.end):
                is_inside = symbol.start <= anchor.place.start and anchor.place.end <= symbol.end
                if is_inside or anchor.place.symbol == symbol.qualified_name:
                    notes.append(anchor.note)
        return NotedSymbol(symbol, list(dict.fromkeys(notes)))
