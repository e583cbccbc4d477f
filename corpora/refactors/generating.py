"""Apply many refactors to one tree at once, as a real change would, and label the result."""

from __future__ import annotations

import ast
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from myc.anchors.records import Place
from myc.corpora.cases import Case, Pair, Tree
from myc.corpora.reading import SourceFile
from myc.corpora.refactors import recipes
from myc.corpora.refactors.changes import Change, Expected, Piece, applied
from myc.corpora.refactors.project import Project
from myc.corpora.refactors.recipes import RECIPES, Recipe
from myc.workspace.errors import InputError

KINDS = (*RECIPES, "inlined")
DEFAULT_COUNT = 8
# Calls are updated by their spelling alone, and a shorter name is too likely to be a library's too.
_SHORTEST_RENAMED_CALL = 7


def refactored(
    name: str, tree: Tree, *, count: int = DEFAULT_COUNT, rounds: int = 1, seed: int = 0, kinds: Sequence[str] = ()
) -> Iterator[Pair]:
    """Each round applies up to `count` refactors of each kind to the tree as given. Round `n` uses `seed + n`."""
    if unknown := set(kinds).difference(KINDS):
        raise InputError("no_such_kind", f"There is no refactor {min(unknown)!r}. Choose from: {', '.join(KINDS)}.")
    for own_seed in range(seed, seed + rounds):
        project = Project(tree, Random(own_seed))
        forward = _Round(project, {kind: RECIPES[kind] for kind in RECIPES if kind in (kinds or KINDS)}, count)
        evidence = (f"seed {own_seed}",)
        yield Pair(
            name, tree, {**tree, **forward.files}, [forward.case(name, *one, evidence) for one in forward.truths]
        )
        if "inlined" in (kinds or KINDS):
            # Undoing an extraction is an inlining, whose outcome is real code.
            undone = _Round(project, {"inlined": recipes.extracted}, count)
            yield Pair(name, {**tree, **undone.files}, tree, list(_inlinings(name, undone, evidence)))


class _Round:
    def __init__(self, project: Project, chosen: Mapping[str, Recipe], count: int) -> None:
        self._project = project
        self._pieces: dict[str, list[Piece]] = defaultdict(list)
        self._claimed: dict[str, set[int]] = defaultdict(set)
        self._renames: dict[str, str] = {}
        self.truths: list[tuple[str, Expected]] = []
        waiting = {kind: iter(project.random.sample(project.functions, len(project.functions))) for kind in chosen}
        for _ in range(min(count, len(project.functions))):
            for kind, recipe in chosen.items():
                for function in waiting[kind]:
                    change = recipe(project, function) if self._is_free(function.place) else None
                    if change and self._take(change):
                        self.truths += [(kind, expected) for expected in change.expected]
                        break
        self.files: dict[str, bytes] = {}
        self._starts: dict[Piece, int] = {}
        for path in dict.fromkeys([*project.files, *self._pieces]):
            lines, starts = applied(self._with_calls_renamed(path), self._pieces[path])
            self._starts.update(starts)
            if lines != self._lines(path):
                self.files[path] = _joined(lines)

    def case(self, pair: str, kind: str, expected: Expected, evidence: tuple[str, ...]) -> Case:
        unit, before, piece, lines, statuses, tags = expected
        after = Place(piece.path, self._starts[piece] + lines[0], self._starts[piece] + lines[-1]) if piece else None
        return Case(pair, kind, unit, before, after, None, tags, evidence, statuses)

    def _take(self, change: Change) -> bool:
        places = [Place(piece.path, piece.start, piece.end) for piece in change.pieces]
        places += [*change.relies_on, *(expected.before for expected in change.expected)]
        if not all(map(self._is_free, places)):
            return False
        for path in {piece.path for piece in change.pieces}:
            pieces = self._pieces.get(path, []) + [piece for piece in change.pieces if piece.path == path]
            old = self._lines(path)
            if not _parses(path, applied(old, pieces)[0], old):
                return False
        for place in places:
            self._claimed[place.path].update(range(place.start, place.end + 1))
        for piece in change.pieces:
            self._pieces[piece.path].append(piece)
        for old_name, new_name in change.renames.items():
            if self._project.names[old_name] == 1 and len(old_name) >= _SHORTEST_RENAMED_CALL:
                self._renames[old_name] = new_name
        return True

    def _is_free(self, place: Place) -> bool:
        return self._claimed[place.path].isdisjoint(range(place.start, place.end + 1))

    def _lines(self, path: str) -> list[str]:
        return self._project.files[path].lines if path in self._project.files else []

    def _with_calls_renamed(self, path: str) -> list[str]:
        """Claimed lines are left alone, since their truth is already settled."""
        if not self._renames:
            return self._lines(path)
        call = re.compile(rf"\b(?:{'|'.join(self._renames)})(?=\()")
        return [
            line if number in self._claimed[path] else call.sub(lambda found: self._renames[found[0]], line)
            for number, line in enumerate(self._lines(path), 1)
        ]


def _inlinings(pair: str, extractions: _Round, evidence: tuple[str, ...]) -> Iterator[Case]:
    """Both the helper and the statements in it should be found in its former caller."""
    for kind, expected in extractions.truths:
        case = extractions.case(pair, kind, expected, evidence)
        if case.unit == "block" and (inside := case.after):
            file = SourceFile(inside.path, extractions.files[inside.path])
            helper = next(found.place for found in file.definitions if found.place.start == inside.start - 1)
            case = case._replace(before=inside._replace(symbol=helper.symbol), after=case.before)
            yield case
            yield case._replace(unit="definition", before=helper, statuses=recipes.CHANGED)


def _parses(path: str, lines: list[str], original: list[str]) -> bool:
    """Tree-sitter forgives an empty or badly indented Python block, so Python has the last word where it can."""
    if SourceFile(path, _joined(lines)).root.has_error:
        return False
    return not path.endswith(".py") or _is_python(lines) or not _is_python(original)


def _is_python(lines: list[str]) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse("\n".join(lines))
    except (SyntaxError, ValueError, RecursionError):
        return False
    return True


def _joined(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")
