"""The refactors. Each is given a function to start from, and gives None if that one does not suit it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from tree_sitter import Node

from myc.anchors.records import Place, Status
from myc.corpora.reading import Definition, leaves, likeness, lines_of
from myc.corpora.refactors import rewriting
from myc.corpora.refactors.changes import Change, Expected, Piece
from myc.corpora.refactors.dialects import dialect_of, indentation
from myc.corpora.refactors.project import Project
from myc.corpora.refactors.rewriting import Splice, over, spliced

Recipe = Callable[[Project, Definition], Change | None]

FRESH: tuple[Status, ...] = ("fresh",)
MOVED: tuple[Status, ...] = ("moved",)
CHANGED: tuple[Status, ...] = ("unverified",)
# The statements are the same, but what they mean in their new function is not certain to be.
NOT_FRESH: tuple[Status, ...] = ("moved", "unverified")

BLOCK_LINES = range(3, 16)
FEWEST_BLOCK_TOKENS = 20
# A lookalike resembles the deleted code, but not so closely that a person would take it for an edit of it.
LOOKALIKE_RANGE = (0.35, 0.65)
# Two long functions never share a skeleton by chance, so a person would call that a renaming.
MOST_SKELETON_TOKENS = 120
_JUMPS = frozenset({"return", "yield", "await", "super"})


def unchanged(project: Project, function: Definition) -> Change:
    return _in_place(function, function.text.split("\n"), FRESH)


def copied(project: Project, function: Definition) -> Change:
    file, change = function.file, unchanged(project, function)
    copy, _ = project.appended(project.elsewhere(file), file, function.text.split("\n"), in_class=_is_member(function))
    return change._replace(pieces=[*change.pieces, copy])


def reformatted(project: Project, function: Definition) -> Change | None:
    splices = rewriting.reformatting(function, project.random)
    return _in_place(function, spliced(function, splices), FRESH) if splices else None


def local_renamed(project: Project, function: Definition) -> Change | None:
    splices = rewriting.local_renaming(function, project.new_name(function.file), project.random)
    return _in_place(function, spliced(function, splices), FRESH) if splices else None


def one_token(project: Project, function: Definition) -> Change | None:
    if not (choices := rewriting.changes_of_meaning(function)):
        return None
    sort = project.random.choice(sorted(choices))
    splices = project.random.choice(choices[sort])
    lines = spliced(function, splices)
    if len(lines) != len(function.text.split("\n")):
        return None
    change = _in_place(function, lines, CHANGED, sort)
    line = function.file.source.count(b"\n", 0, splices[0].start) + 1
    blocks = [run for run in function.runs(3) if run.start <= line <= run.end and _is_sizeable(function, run)]
    # To a block, a parameter is a variable like any other. Its renaming need not count as a change there.
    if blocks and sort != "parameter":
        block = project.random.choice(blocks)
        within = _shifted(block, -function.place.start)
        change.expected.append(Expected("block", block, change.pieces[0], within, CHANGED, (sort,)))
    return change


def relocated(project: Project, function: Definition, *, move: bool, rename: bool, edit: bool) -> Change | None:
    file = function.file
    if rename and not _can_be_renamed(function):
        return None
    splices = _edits(project, function) if edit else []
    if edit and not splices:
        return None
    renames = {function.name: project.new_name(file)} if rename else {}
    lines = spliced(function, splices + [over(function.outlined.name_node, name) for name in renames.values()])
    statuses = CHANGED if edit else MOVED
    if not move:
        return _in_place(function, lines, statuses)._replace(renames=renames)
    comments = _comments_above(function)
    piece, skipped = project.appended(project.elsewhere(file), file, comments + lines, in_class=_is_member(function))
    expected = Expected("definition", function.place, piece, _from(skipped + len(comments), lines), statuses)
    return Change([_replacing(function, []), piece], [expected], renames=renames)


def split(project: Project, function: Definition) -> Change | None:
    """Up to three neighbouring definitions leave for a new file. In Java they are methods, and get a new class."""
    file = function.file
    first = function.parent if function.parent and dialect_of(file).has_free_functions else function
    level = [found for found in file.definitions if found.parent is first.parent and project.is_workable(found)]
    leaving = level[level.index(first) :][:3] if first in level else []
    if len(leaving) < 2 or len(leaving) == len(level):
        return None
    path, change = project.new_path(file), Change([], [])
    lines: list[str] = []
    shifts = []
    for found in leaving:
        lines += ["", *_comments_above(found)]
        shifts.append(len(lines) - found.place.start)
        lines += found.text.split("\n")
    piece, skipped = project.appended(path, file, lines, in_class=_is_member(first))
    for found, shift in zip(leaving, shifts, strict=True):
        change.pieces.append(_replacing(found, []))
        members = [inner for inner in file.definitions if inner.parent is found and project.is_workable(inner)]
        for place in (inner.place for inner in (found, *members[:1])):
            change.expected.append(Expected("definition", place, piece, _shifted(place, skipped + shift), MOVED))
    change.pieces.append(piece)
    return change


def stub_left(project: Project, function: Definition) -> Change | None:
    """The body goes to a new name, and the old name only forwards to it."""
    file, statements = function.file, function.statements
    start, end = lines_of(statements)
    if not _can_be_renamed(function) or not file.fills_lines(statements) or end - start < 3:
        return None
    name = project.new_name(file)
    call = f"return {name}({', '.join(rewriting.parameters(function))}){dialect_of(file).terminator}"
    stub = Piece(file.path, start, end, [indentation(file.lines[start - 1]) + call])
    lines = spliced(function, [over(function.outlined.name_node, name)])
    piece, skipped = project.appended(_near_or_far(project, function), file, lines, in_class=_is_member(function))
    return Change([stub, piece], [Expected("definition", function.place, piece, _from(skipped, lines), NOT_FRESH)])


def extracted(project: Project, function: Definition) -> Change | None:
    """Expects the block in its new function, then the function that it left."""
    file, dialect, statements = function.file, dialect_of(function.file), function.statements
    runs = [statements[first:last] for last in range(len(statements) + 1) for first in range(max(last - 5, 0), last)]
    runs = [run for run in runs if _can_be_extracted(function, Place(file.path, *lines_of(run)), run)]
    if not runs:
        return None
    run = project.random.choice(runs)
    block = Place(file.path, *lines_of(run), function.symbol)
    known = [*rewriting.parameters(function), "self"]
    known += filter(None, (rewriting.declared(function, node) for node in statements[: statements.index(run[0])]))
    arguments = [name for name in dict.fromkeys(known) if name in file.tokens_of(block)]
    later = file.tokens_of(function.place._replace(start=block.end + 1))
    # The helper returns the last variable that the block sets and that is used after it.
    declared = [rewriting.declared(function, node) for node in reversed(run)]
    result = next((name for name in declared if name in later), None)
    margin, name = indentation(file.lines[block.start - 1]), project.new_name(file)
    body = [line.removeprefix(margin) for line in file.text_of(block).split("\n")]
    helper = dialect.helper(name, arguments, body + [f"return {result}{dialect.terminator}"] * bool(result))
    piece, skipped = project.appended(_near_or_far(project, function), file, helper, in_class=False)
    call = f"{margin}{dialect.declaration.format(result) * bool(result)}{name}({', '.join(arguments)})"
    rest = [*file.lines[function.place.start - 1 : block.start - 1], call + dialect.terminator]
    host = _in_place(function, rest + file.lines[block.end : function.place.end], CHANGED, "the_function_it_left")
    moved = Expected("block", block, piece, _from(skipped + 1, body), NOT_FRESH)
    return Change([*host.pieces, piece], [moved, *host.expected])


def deleted(project: Project, function: Definition) -> Change:
    return Change([_replacing(function, [])], [_gone(function)])


def deleted_beside_lookalike(project: Project, function: Definition) -> Change | None:
    """In its place stands a new function: a variant of a surviving neighbour, or its own skeleton with other words."""
    file = function.file
    if not _can_be_renamed(function):
        return None
    low, high = LOOKALIKE_RANGE
    neighbours = [other for other in project.functions if other.file is file and other.parent is function.parent]
    models = [other for other in neighbours if low <= likeness(other.pairs, function.pairs) <= high]
    models = [model for model in models if _can_be_renamed(model)]
    if models:
        model = max(models, key=lambda other: likeness(other.pairs, function.pairs))
        lines = spliced(model, [over(model.outlined.name_node, project.new_name(file)), *_edits(project, model)])
        return Change([_replacing(function, lines)], [_gone(function, "variant_of_neighbour")], [model.place])
    if len(function.tokens) > MOST_SKELETON_TOKENS:
        return None
    lines = spliced(function, rewriting.disguise(function, project.new_names(file)))
    return Change([_replacing(function, lines)], [_gone(function, "same_skeleton")])


# Recipes that suit few functions come first, so that the others do not use those functions up.
RECIPES: dict[str, Recipe] = {
    "extracted": extracted,
    "split": split,
    "local_renamed": local_renamed,
    "stub_left": stub_left,
    "deleted_beside_lookalike": deleted_beside_lookalike,
    "renamed": partial(relocated, move=False, rename=True, edit=False),
    "renamed_edited": partial(relocated, move=False, rename=True, edit=True),
    "moved_renamed_edited": partial(relocated, move=True, rename=True, edit=True),
    "moved_edited": partial(relocated, move=True, rename=False, edit=True),
    "one_token": one_token,
    "reformatted": reformatted,
    "deleted": deleted,
    "copied": copied,
    "unchanged": unchanged,
}


def _edits(project: Project, function: Definition) -> list[Splice]:
    """New statements, a renamed local variable, and one changed token. Empty where no statement can be added."""
    random = project.random
    if splices := rewriting.additions(function, random):
        splices += rewriting.local_renaming(function, project.new_name(function.file), random)
        choices = rewriting.changes_of_meaning(function)
        if sorts := sorted(choices.keys() - {"indentation"}):
            splices += random.choice(choices[random.choice(sorts)])
    return splices


def _can_be_renamed(function: Definition) -> bool:
    """Not constructors, special methods, or functions that mention their own name."""
    name = function.name
    is_special = name.startswith("__") or name in ("constructor", function.parent and function.parent.name)
    return name.isidentifier() and not is_special and function.tokens.count(name) == 1


def _can_be_extracted(function: Definition, block: Place, run: Sequence[Node]) -> bool:
    file = function.file
    tokens = file.tokens_of(block)
    return (
        _is_sizeable(function, block)
        and file.fills_lines(list(run))
        # With more, the helper would be the function's successor, as with a stub.
        and len(tokens) <= len(function.tokens) / 2
        and not _JUMPS.intersection(tokens)
        # Indenting a string of several lines would change it.
        and not any("\n" in file.written(leaf) for node in run for leaf in leaves(node))
        and " ".join(function.tokens).count(" ".join(tokens)) == 1
    )


def _is_sizeable(function: Definition, block: Place) -> bool:
    return block.end - block.start + 1 in BLOCK_LINES and len(function.file.tokens_of(block)) >= FEWEST_BLOCK_TOKENS


def _is_member(found: Definition) -> bool:
    return found.parent is not None


def _near_or_far(project: Project, function: Definition) -> str:
    return function.file.path if project.random.random() < 0.6 else project.elsewhere(function.file)


def _comments_above(found: Definition) -> list[str]:
    file, start, node = found.file, found.place.start, found.outlined.whole.prev_sibling
    while node and node.type.endswith("comment") and lines_of([node])[1] == start - 1 and file.fills_lines([node]):
        start, node = lines_of([node])[0], node.prev_sibling
    return file.lines[start - 1 : found.place.start - 1]


def _replacing(found: Definition, lines: list[str]) -> Piece:
    """The comments above it go too."""
    return Piece(found.file.path, found.place.start - len(_comments_above(found)), found.place.end, lines)


def _in_place(function: Definition, lines: list[str], statuses: tuple[Status, ...], *tags: str) -> Change:
    piece = Piece(function.file.path, function.place.start, function.place.end, lines)
    return Change([piece], [Expected("definition", function.place, piece, _from(0, lines), statuses, tags)])


def _gone(function: Definition, *tags: str) -> Expected:
    return Expected("definition", function.place, None, range(0), ("gone", "unverified"), tags)


def _from(first: int, lines: Sequence[str]) -> range:
    return range(first, first + len(lines))


def _shifted(place: Place, shift: int) -> range:
    return range(place.start + shift, place.end + shift + 1)
