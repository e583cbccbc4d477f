"""Follow a declaration from the step that took it away to today's tree, by the relocator."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.anchors.records import Place
from myc.memory.docs.declarations import MINOR_KINDS, Declared, as_declared, declarations, declared_in
from myc.memory.docs.history import Edit, History, Step
from myc.memory.docs.today import Today
from myc.memory.docs.words import has_word
from myc.workspace.text import decode

if TYPE_CHECKING:
    from myc.anchors.core.change import Change
    from myc.anchors.core.document import Document, Unit
    from myc.anchors.core.search import Found

# How many times one definition is followed through a move or a new name.
MOST_HOPS = 12
# CPU time for one commit, which may have moved every file.
SECONDS_FOR_A_STEP = 120
# Out of 1, how much of its code a renamed definition must keep for `--fix` to trust the match.
SURELY_THE_SAME = 0.8

Loss = tuple[Edit, Declared]


class Successor(NamedTuple):
    declared: Declared
    is_certain: bool


class Side:
    """The files on one side of a change. It uses no database, and so works in a worker."""

    def __init__(self, history: History, blobs: Mapping[str, str | None]) -> None:
        self._history = history
        self._blobs = blobs
        self._documents: dict[str, Document | None] = {}

    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        from myc.anchors.core.document import Document

        unread = {path: self._blobs.get(path) for path in paths if path not in self._documents}
        texts = self._history.texts([(path, blob) for path, blob in unread.items() if blob])
        for path, blob in unread.items():
            self._documents[path] = Document(path, texts[blob], self._history.languages) if blob in texts else None
        return {path: document for path in paths if (document := self._documents[path])}


def change_of(history: History, changes: Mapping[str, tuple[str | None, str | None]]) -> Change:
    from myc.anchors.core.change import Change

    before, after = (Side(history, {path: pair[side] for path, pair in changes.items()}) for side in (0, 1))
    return Change(before, after, lambda spans: changes)


def successors(history: History, today: Today, losses: Collection[Loss]) -> dict[Loss, Successor | None]:
    """None for what is gone."""
    found: dict[Loss, Successor | None] = dict.fromkeys(losses)
    under_way = {loss: (loss, True) for loss in losses}
    for _ in range(MOST_HOPS):
        hops = _hops(history, {loss for loss, _ in under_way.values()})
        arrived = {}
        for first, (loss, was_certain) in under_way.items():
            if hop := hops[loss]:
                is_certain = was_certain and hop.is_certain
                if here := _as_it_is_today(history, today, hop.declared):
                    found[first] = Successor(here, is_certain)
                else:
                    arrived[first] = (loss[0].step, hop.declared, is_certain)
        later = _next_losses(history, {(step, declared) for step, declared, _ in arrived.values()})
        under_way = {first: (later[each[:2]], each[2]) for first, each in arrived.items() if each[:2] in later}
    return found


def _as_it_is_today(history: History, today: Today, declared: Declared) -> Declared | None:
    if symbol := today.find(declared.path, declared.names):
        return declared._replace(start=symbol.start, end=symbol.end)
    if declared.kind not in MINOR_KINDS or not has_word(today.code(declared.path), declared.names[-1]):
        return None
    question = (declared.path, history.add(today.data(declared.path)), declared.names[-1])
    return next((each for each in declarations(history, [question])[question] if each.names == declared.names), None)


def _next_losses(history: History, arrivals: set[tuple[Step, Declared]]) -> dict[tuple[Step, Declared], Loss]:
    """The first later edit that took each away again. A member also goes when its class gets another name."""
    edits = {}
    for step, declared in arrivals:
        losses = {edit for name in declared.names for edit in history.losses(name)}
        edits[step, declared] = sorted(each for each in losses if each.path == declared.path and each.step > step)
    questions = {
        (edit.path, blob, declared.names[-1])
        for (_, declared), later in edits.items()
        for edit in later
        for blob in (edit.old, edit.new)
        if blob
    }
    known = declarations(history, questions)
    found = {}
    for (step, declared), later in edits.items():
        for edit in later:
            old, new = (
                [
                    each
                    for each in known.get((edit.path, blob or "", declared.names[-1]), ())
                    if each.names == declared.names
                ]
                for blob in (edit.old, edit.new)
            )
            if old and not new:
                found[step, declared] = (edit, old[0])
                break
    return found


def _hops(history: History, losses: set[Loss]) -> dict[Loss, Successor | None]:
    """What each became in its own step."""

    def question_of(loss: Loss) -> tuple[Any, ...]:
        return history.identity(loss[0].step), loss[1]

    asked = {question_of(loss): loss for loss in losses}

    def work(questions: list[tuple[Any, ...]]) -> list[Any]:
        from myc.memory.docs.isolation import in_workers

        by_step = defaultdict(list)
        for question in questions:
            by_step[asked[question][0].step].append(asked[question][1])
        changes = {step: history.changes(step) for step in by_step}

        def relocate(step: Step) -> list[Successor | None]:
            return _relocated(change_of(history, changes[step]), by_step[step])

        paths = [declared.path for each in by_step.values() for declared in each]
        results = in_workers(relocate, list(by_step), SECONDS_FOR_A_STEP, history.languages, paths)
        answers: dict[tuple[Step, Declared], Any] = {}
        for (step, sought), result in zip(by_step.items(), results, strict=True):
            history.unfollowed += len(sought) * (result is None)
            answers.update({(step, each): hop or [] for each, hop in zip(sought, result or (), strict=False)})
        return [answers.get((asked[question][0].step, asked[question][1])) for question in questions]

    answers = history.memo.answers("hop", asked, work)
    hops = {loss: answers[question_of(loss)] for loss in losses}
    return {loss: Successor(Declared.from_stored(hop[0]), hop[1]) if hop else None for loss, hop in hops.items()}


def _relocated(change: Change, sought: list[Declared]) -> list[Successor | None]:
    from myc.anchors.core.document import Span
    from myc.anchors.core.search import Sought, search

    documents = change.before.documents({declared.path for declared in sought})
    spans = {}
    for declared in sought:
        if document := documents.get(declared.path):
            span = Span(document, declared.start, declared.end)
            # A field or a parameter is looked for in what its holder became.
            spans[declared] = Sought(span.host.span, span.host.kind == "file") if _is_minor(declared) else Sought(span)
    found = dict(zip(spans, search(list(spans.values()), change), strict=True))
    results: list[Successor | None] = []
    for declared in sought:
        if declared not in found:
            results.append(None)
        elif found[declared].span is None:
            results.append(_with_its_value(declared, documents[declared.path], change))
        elif _is_minor(declared):
            results.append(_in_holder(declared, documents[declared.path], found[declared]))
        else:
            results.append(_as_definition(declared, documents[declared.path], found[declared], change))
    return results


def _is_minor(declared: Declared) -> bool:
    return declared.kind in MINOR_KINDS


def _as_definition(declared: Declared, old: Document, found: Found, change: Change) -> Successor | None:
    from rapidfuzz.distance import Indel

    assert found.span
    before = next((unit for unit in old.units if as_declared(unit)[:5] == declared[:5]), None) if old.units else None
    after: Unit | None = found.span.definition
    # Several definitions may share a line, and the relocator gives the outermost.
    if before is None or after is None or before.span.definition is not before or found.stage == "inlined":
        return None
    earlier = change.before.documents([after.document.path]).get(after.document.path)
    is_new = earlier is None or after.qualified_name not in earlier.units_by_name()
    if before.name == after.name:
        return Successor(as_declared(after), is_certain=True)
    kept = Indel.normalized_similarity(before.header + before.body, after.header + after.body)
    # Two unrelated stubs or constants can be alike in all but their names.
    is_telling = len(before.body) > 3 or (
        before.document.path == after.document.path and _has_same_place(before, after)
    )
    is_same = kept >= SURELY_THE_SAME and not found.candidates and not _means_otherwise(before, after)
    return Successor(as_declared(after), is_new and is_telling and is_same)


def _means_otherwise(before: Unit, after: Unit) -> bool:
    """Whether the word that changed in its name changed in its code too, as from `max_price` to `min_price`."""
    old, new = (set(_words(unit.span.text.replace(unit.name, " "))) for unit in (before, after))
    dropped, added = (
        set(_words(one.name)) - set(_words(other.name)) for one, other in ((before, after), (after, before))
    )
    return bool(dropped & (old - new) and added & (new - old))


def _with_its_value(declared: Declared, old: Document, change: Change) -> Successor | None:
    """A constant has too little code for the relocator. Its line may stand in the same place with another name."""
    new = change.after.documents([declared.path]).get(declared.path)
    if new is None or _is_minor(declared) or declared.end - declared.start > 1:
        return None
    head, _, tail = old.lines[declared.start - 1].partition(declared.names[-1])
    words = re.findall(rf"(?m)^{re.escape(head)}(\w+){re.escape(tail)}$", "\n".join(new.lines))
    others = [each for word in words if not has_word(old.text, word) for each in declared_in(new, word)]
    if len(others) != 1 or others[0].names[:-1] != declared.names[:-1] or not re.search(r"\w", tail):
        return None
    is_in_place = old.lines[: declared.start - 1][-1:] == new.lines[: others[0].start - 1][-1:]
    return Successor(others[0], is_certain=False) if is_in_place else None


def _has_same_place(before: Unit, after: Unit) -> bool:
    names = ([each and each.name for each in unit.neighbours] for unit in (before, after))
    return next(names) == next(names) and bool(set(_words(before.name)) & set(_words(after.name)))


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)]


def _in_holder(declared: Declared, old: Document, found: Found) -> Successor | None:
    """It has the same name there, or its line is there with just that name changed."""
    assert found.span
    new, start, end = found.span
    name = declared.names[-1]

    def within(word: str) -> list[Declared]:
        return [each for each in declared_in(new, word) if start <= each.start <= end and each.kind == declared.kind]

    if same := within(name):
        return Successor(same[0], is_certain=True)
    tokens = re.findall(r"\w+|[^\w\s,;]", old.lines[declared.start - 1])
    others = set()
    for line in new.lines[start - 1 : end]:
        changed = re.findall(r"\w+|[^\w\s,;]", line)
        pairs = {pair for pair in zip(tokens, changed, strict=False) if pair[0] != pair[1]}
        if len(changed) == len(tokens) and len(pairs) == 1 and min(pairs)[0] == name:
            others.add(min(pairs)[1])
    renamed = [each for word in others if not has_word(old.text, word) for each in within(word)]
    if len(renamed) != 1:
        return None
    is_alike = bool(set(_words(name)) & set(_words(renamed[0].names[-1])))
    return Successor(renamed[0], is_alike) if is_alike or renamed[0].start - start < 2 else None


def whole_file(today: Today, path: str) -> Place:
    """Or a folder, which has no lines."""
    text = decode(today.data(path)) if not path.endswith("/") else None
    return (
        Place(path, 1, max(text.count("\n") + (not text.endswith("\n")), 1)) if text is not None else Place(path, 0, 0)
    )
