"""Captures, which are stored, and verdicts, which are derived from them."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from myc.anchors.differences.records import Difference

Status = Literal["fresh", "moved", "unverified", "gone"]

# The step of the relocator that settled a verdict, from the cheapest to the dearest.
Stage = Literal[
    "same file", "same definition", "same text", "same name", "block in place", "file", "same body", "similar body",
    "rewritten", "merged", "inlined", "block elsewhere", "last sighting", "history", "area",
    "tie", "broken file", "unreadable", "not found",
]  # fmt: skip

WEIGHTS: dict[Status, float] = {"fresh": 1.0, "moved": 0.64, "unverified": 0.5, "gone": 0.2}

# A capture's lists are cut at these lengths, so a list that is as long may not be complete.
MOST_LOOKALIKES = 24
MOST_SIBLINGS = 64
# The first and last line of an area, which is a folder or a glob.
NO_LINES = (0, 0)


class Place(NamedTuple):
    path: str
    start: int
    end: int
    # The definition at these lines, or else the innermost that holds them.
    symbol: str | None = None

    @property
    def identity(self) -> tuple[str, str]:
        """What stays the same when lines shift."""
        return self.path, self.symbol or ""

    @property
    def is_area(self) -> bool:
        """Whether it is a folder, whose path ends with a slash, or a glob."""
        return self.end == 0

    def holds(self, path: str) -> bool:
        """Whether it lies in this file, or is an area that covers it."""
        if not self.is_area:
            return self.path == path
        from myc.anchors.areas.patterns import covers

        return covers(self.path, path)

    def as_data(self) -> dict[str, Any]:
        return {**self._asdict(), "start": None, "end": None} if self.is_area else self._asdict()

    def __str__(self) -> str:
        if self.is_area:
            return self.path
        return f"{self.path}:{self.start}" + (f"-{self.end}" if self.end != self.start else "")


# A "field" is a value that the index does not list. A "counted" one follows from its position, as in an enum.
DependencyKind = Literal["function", "type", "value", "field", "counted", "file"]
VALUE_KINDS = ("value", "field", "counted")
# How fingerprints are made and stored. Those of any other method are passed over, so they raise no false alarm.
METHOD = 1


class Dependency(NamedTuple):
    """Something outside a span, as it was when the span was confirmed."""

    # Its qualified name. Empty for a file.
    name: str
    kind: DependencyKind
    start: int
    end: int
    fingerprint: str
    # False if the code does not use it, and only the text about the code names it.
    is_used: bool

    def place_in(self, path: str) -> Place:
        """The lines that it rests on. They are 0 if that is all of the file, as for a counted value."""
        return Place(path, 0, 0) if self.kind == "counted" else Place(path, self.start, self.end)


class UsedFile(NamedTuple):
    path: str
    # Git's id for its bytes.
    content: str
    dependencies: tuple[Dependency, ...]


class Dependencies(NamedTuple):
    method: int
    files: tuple[UsedFile, ...]


class ChangedDependency(NamedTuple):
    """A dependency whose change gives a note some doubt."""

    # Where it was at the confirmation, and git's id for that version of its file.
    origin: Place
    content: str
    # None if it is gone.
    place: Place | None


class Sample(NamedTuple):
    """One file of an area, as hashes."""

    # Of its name, and of its path from the area's folder, which has `depth` parts.
    name: str
    path: str
    depth: int
    # The start of git's id for it, and a summary of its words. That is empty if it has none.
    content: str
    words: str
    # Whether its name tells it from other files.
    is_unique: bool
    # Of the paths of the files that already resembled it. None if there were too many.
    twins: tuple[str, ...] | None
    # Whether one of those lay in a folder with the same name as its own.
    has_a_close_twin: bool


class Sketch(NamedTuple):
    # The area itself, or what precedes a glob's wildcards. Empty for the root.
    folder: str
    files: int
    samples: tuple[Sample, ...]


class Capture(NamedTuple):
    """Plain evidence of a span. No hash of ours is needed to find it again, so it outlives a change of method."""

    path: str
    start: int
    end: int
    symbol: str | None
    text: str
    # Lines around the span: enough for `before`, `text` and `after` to parse as a file.
    before: str
    after: str
    whole_file: bool
    # Git's id for the file's bytes, and for HEAD.
    content: str
    commit: str | None
    # The path and symbol of code that already resembled the span, and so can never be its destination.
    lookalikes: tuple[tuple[str, str], ...] = ()
    # The id of this checkout's record of what was uncommitted at the time. Other checkouts lack that record.
    baseline: str | None = None
    # The nearest other definitions in the symbol's container, as `sibling_name` gives them. None if not recorded.
    siblings: tuple[str, ...] | None = None
    # What the code uses, and what its note names. None if not recorded.
    uses: Dependencies | None = None
    # Set for a folder or a glob, which has no lines and no text.
    area: Sketch | None = None

    @property
    def place(self) -> Place:
        return Place(self.path, self.start, self.end, self.symbol)


def own_name(qualified_name: str) -> str:
    return qualified_name.rpartition(".")[2]


def sibling_name(name: str, is_function: bool) -> str:
    """A function is told from a variable, because a getter often takes the name that its property had."""
    return f"{name}()" if is_function else name


def as_stored(capture: Capture) -> dict[str, Any]:
    stored = capture._asdict()
    del stored["area"]
    if capture.area is None:
        return stored
    # To myc 0.1.0 this is a file that it cannot read. The text keeps it from taking an empty file for that.
    as_a_file = {"path": capture.area.folder[:-1] or "**", "start": 1, "end": 1, "whole_file": True}
    return (
        stored
        | as_a_file
        | {"text": f"area {capture.path!a}", "area": {"path": capture.path, **capture.area._asdict()}}
    )


def place_of(stored: dict[str, Any]) -> Place:
    """Of a stored capture."""
    if area := stored.get("area"):
        return Place(area["path"], *NO_LINES)
    return Place(stored["path"], stored["start"], stored["end"], stored["symbol"])


def area_capture(area: str, sketch: Sketch, commit: str | None) -> Capture:
    return Capture(area, *NO_LINES, None, "", "", "", False, "", commit, area=sketch)


def capture_from(stored: dict[str, Any]) -> Capture:
    """Keys that a later version adds are passed over."""
    if area := stored.get("area"):
        rows = map(Sample._make, area["samples"])
        samples = tuple(each._replace(twins=None if each.twins is None else tuple(each.twins)) for each in rows)
        return area_capture(area["path"], Sketch(area["folder"], area["files"], samples), stored["commit"])
    capture = Capture(**{key: value for key, value in stored.items() if key in Capture._fields})
    return capture._replace(
        lookalikes=tuple((path, symbol) for path, symbol in capture.lookalikes),
        siblings=None if capture.siblings is None else tuple(capture.siblings),
        uses=_dependencies_from(stored.get("uses")),
    )


def _dependencies_from(stored: Any) -> Dependencies | None:
    if not stored or stored[0] != METHOD:
        return None
    files = (UsedFile(path, content, tuple(map(Dependency._make, rows))) for path, content, rows in stored[1])
    return Dependencies(METHOD, tuple(files))


class CodeChange(NamedTuple):
    """One thing that differs from the confirmed code, in plain words."""

    kind: str
    text: str


class Renaming(NamedTuple):
    old: str
    new: str


class Sighting(NamedTuple):
    """Where an anchor's code was last seen, and in which version of that file."""

    place: Place
    content: str


class Verdict(NamedTuple):
    status: Status
    place: Place | None
    # From 0 to 1, between the confirmed code and what stands at `place`.
    similarity: float | None
    reason: str
    stage: Stage
    # Places that tie, or that came close and were turned down.
    candidates: tuple[Place, ...] = ()
    # Files that must be mended before there can be a better verdict.
    suspects: tuple[str, ...] = ()
    # Whether other files were searched for any of the anchor's captures, so that a change in any file may matter.
    took_a_search: bool = False
    # The places that a walk through the commits in between passed, whether or not it found the code in the end.
    trail: tuple[Place, ...] = ()
    # Which of the anchor's captures it is about, counting back from the latest.
    age: int = 0
    # Whether the time ran out during such a walk, so that the next command has to go on with it.
    is_unfinished: bool = False
    # For code that was edited, if the step that found it had both versions parsed.
    difference: "Difference | None" = None
