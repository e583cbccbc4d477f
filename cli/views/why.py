"""How the answer to `myc why` looks, and how its three parts share one budget."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Sequence
from itertools import filterfalse
from typing import TYPE_CHECKING, Any

from myc.anchors.records import Place
from myc.cli.answer import DEFAULT_BUDGET, Answer, count_within, left_out
from myc.cli.views.notes import note_data, note_text
from myc.cli.views.passages import passage_data, passage_text
from myc.workspace.text import Lines, counted, one_item, printable, quoted, stacked

if TYPE_CHECKING:
    from myc.memory.service.paging import Paging
    from myc.memory.service.why import ShapingCommit, Why, WhyPage

# Of the commits' budget, this share is kept for their reasoning, if they have that much.
_SHARE_FOR_BODIES = 0.5
# A shorter piece of a message says nothing.
_SHORTEST_BODY = 200
_LONGEST_SUBJECT = 160
# For the headings, and the remarks on what was cut.
_RESERVED = 400
# Trailers such as `Change-Id` and `git-svn-id` tell a reader nothing.
_IDENTIFIER = re.compile(r"[\w-]+-id:", re.IGNORECASE)
_WORDS = {
    "commented": "comments changed",
    "documented": "doc comment changed",
    "merged": "changed in a merge",
    "unclear": "arrived from an unclear place",
}


def as_text(page: WhyPage, paging: Paging) -> Answer:
    why = page.why._replace(commits=list(map(_with_a_short_subject, page.why.commits)))
    page = page._replace(why=why)
    notes = list(map(note_text, why.notes))
    passages = list(map(passage_text, why.passages))
    places = [why.places[0], *(commit.came_from or _place_of(commit) for commit in why.commits)]
    headings = [_heading(commit, newer) for commit, newer in zip(why.commits, places, strict=False)]
    bodies = [
        "\n\n".join(filter(None, (commit.body, "\n".join(filterfalse(_IDENTIFIER.match, commit.trailers)))))
        for commit in why.commits
    ]
    title, footer = _title(why.places), _footer(page, paging)
    budget = (paging.budget or DEFAULT_BUDGET) - _size([title, footer]) - _RESERVED
    wanted = [_size(notes), _size(passages), _size(headings) + _size([_body_row(body) for body in bodies if body])]
    for_notes, for_passages, _ = _shares(wanted, budget)
    rows = [title]
    for noun, part, share in (("note", notes, for_notes), ("passage", passages, for_passages)):
        if kept := _first_rows(part, share):
            is_whole = kept == part[: len(kept)]
            remarks = _cut(len(part) - len(kept), noun) or (
                [] if is_whole else ["… Cut by the budget. Raise --budget."]
            )
            rows += ["", f"{noun.title()}s", *kept, *remarks]
            budget -= _size(kept)
    if headings or why.uncommitted:
        rows += ["", "Commits", *([f"Not committed yet: {_actions(why.uncommitted)}"] if why.uncommitted else [])]
        rows += _commit_rows(page, paging, headings, bodies, budget)
    return Answer({}, [*rows, ""], footer)


def as_data(page: WhyPage, paging: Paging) -> Answer:
    """Only a budget that was asked for cuts anything. The commits' bodies go before any commit does."""
    why = page.why
    parts = {
        "notes": list(map(note_data, why.notes)),
        "passages": list(map(passage_data, why.passages)),
        "commits": list(map(_commit_data, why.commits)),
    }
    remarks = _cut_data(parts, paging.budget) if paging.budget else []
    kept = len(parts["commits"])
    data = {
        "places": [place.as_data() for place in why.places],
        **parts,
        "total": page.total,
        "uncommitted": why.uncommitted,
        "reformatted": why.reformatted,
        "documented": why.documented,
        "gaps": [gap._asdict() for gap in why.gaps],
    }
    answer = Answer(data, following=page.following)
    return answer._replace(json_warnings=remarks + left_out(answer, paging, kept, len(why.commits) - kept))


def _cut_data(parts: dict[str, list[dict[str, Any]]], budget: int) -> list[str]:
    """Cut the parts in place, and say what went."""
    remarks = []
    rows = {key: list(map(json.dumps, part)) for key, part in parts.items()}
    for key, share in zip(("notes", "passages"), _shares(list(map(_size, rows.values())), budget), strict=False):
        kept = count_within(rows[key], share)
        remarks += [remark.removeprefix("… ") for remark in _cut(len(rows[key]) - kept, key.removesuffix("s"))]
        del parts[key][kept:]
        budget -= _size(rows[key][:kept])
    if _size(rows["commits"]) <= budget:
        return remarks
    commits = parts["commits"]
    bare = [json.dumps(commit | {"body": "", "trailers": []}) for commit in commits]
    del commits[count_within(bare, budget) :]
    room = budget - _size(bare[: len(commits)])
    bodies = _fitted([commit["body"] for commit in commits], room, lambda body: len(json.dumps(body)) - 2)
    cut = sum(body != commit["body"] or bool(commit["trailers"]) for commit, body in zip(commits, bodies, strict=True))
    for commit, body in zip(commits, bodies, strict=True):
        commit.update(body=body, trailers=[])
    return remarks + _cut_messages(cut)


def _commit_rows(page: WhyPage, paging: Paging, headings: list[str], bodies: list[str], room: int) -> list[str]:
    commits = page.why.commits
    kept = max(count_within(headings, room), min(len(headings), 1))

    def for_reasons(count: int) -> int:
        return min(
            _size([_body_row(each.body) for each in commits[:count] if each.body]), int(room * _SHARE_FOR_BODIES)
        )

    while kept > 1 and _size(headings[:kept]) + for_reasons(kept) > room:
        kept -= 1
    room -= _size(headings[:kept])
    shown, cut = bodies[:kept], 0
    if kept < len(commits) or sum(map(_body_size, shown)) > room:
        # Trailers are the first to go.
        shown = _fitted([commit.body for commit in commits[:kept]], room, _body_size)
        cut = sum(body != commit.body for body, commit in zip(shown, commits, strict=False))
    rows: list[str] = []
    for heading, body in zip(headings, shown, strict=False):
        rows += [heading, _body_row(body)] if body else [heading]
    remarks = _cut_messages(cut) + left_out(Answer({}, following=page.following), paging, kept, len(commits) - kept)
    if not cut and shown != bodies[:kept]:
        remarks.insert(0, "Trailers left out by the budget.")
    return rows + [f"… {remark}" for remark in remarks]


def _shares(wanted: list[int], budget: int) -> list[int]:
    """Equal shares, except that what one does not need goes to the others."""
    shares = [0] * len(wanted)
    for done, number in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        shares[number] = min(wanted[number], max(budget, 0) // (len(wanted) - done))
        budget -= shares[number]
    return shares


def _fitted(bodies: list[str], room: int, size: Callable[[str], int]) -> list[str]:
    """The longest are cut first. If that would leave mere scraps, the oldest are dropped."""
    wanted = list(map(size, bodies))
    while wanted and sum(min(each, _SHORTEST_BODY) for each in wanted) > room:
        wanted.pop()
    fitted = []
    for body, share in zip(bodies, _shares(wanted, room), strict=False):
        if size(body) > share:
            body = body[:share]
            while body and (excess := size(f"{body} …") - share) > 0:
                body = body[: -max(excess // 6, 1)]
            body = f"{(body.rsplit(maxsplit=1) or [''])[0]} …"
        fitted.append(body)
    return fitted + [""] * (len(bodies) - len(fitted))


def _first_rows(rows: list[str], budget: int) -> list[str]:
    """A part that has anything to say is never left empty, so a first row that is too long is cut."""
    if not rows or _size(rows[:1]) <= max(budget, _SHORTEST_BODY):
        return rows[: max(count_within(rows, budget), 1)]
    start = printable(rows[0]).encode()[: max(budget, _SHORTEST_BODY)].decode(errors="ignore")
    return [Lines(f"{start.rstrip()} …")]


def _size(rows: Sequence[str]) -> int:
    return sum(len(printable(row).encode()) + 1 for row in rows)


def _body_size(body: str) -> int:
    return _size([_body_row(body)]) if body else 0


def _cut(count: int, noun: str) -> list[str]:
    return [f"… {counted(count, f'more {noun}')} left out by the budget. Raise --budget."] if count else []


def _cut_messages(count: int) -> list[str]:
    return [f"{counted(count, 'message')} cut by the budget. Raise --budget, or use `git show -s ID`."] if count else []


def _title(places: Sequence[Place]) -> str:
    first = places[0]
    lines = ", ".join(f"{place.start}-{place.end}" for place in places if place.end)
    overloads = f" ({len(places)} definitions)" if len(places) > 1 else ""
    return one_item(
        first.path + (f":{lines}" if lines else "") + (f"  {first.symbol}" if first.symbol else "") + overloads
    )


def _with_a_short_subject(commit: ShapingCommit) -> ShapingCommit:
    """Some people write all their reasoning in one paragraph, which git takes for the subject."""
    if len(commit.subject) <= _LONGEST_SUBJECT:
        return commit
    sentence_end = commit.subject.rfind(". ", 0, _LONGEST_SUBJECT) + 1
    cut = sentence_end or commit.subject.rfind(" ", 0, _LONGEST_SUBJECT) + 1 or _LONGEST_SUBJECT
    body = "\n\n".join(filter(None, (commit.subject[cut:].strip(), commit.body)))
    return commit._replace(subject=commit.subject[:cut].strip() + ("" if sentence_end else " …"), body=body)


def _heading(commit: ShapingCommit, newer: Place) -> str:
    """The code's place is named only where it is not what the row above implies."""
    here, did = _place_of(commit), _actions(commit.actions)
    if commit.came_from:
        did += f"{' from' if commit.actions == ('extracted',) else '; was'} {_name(commit.came_from, here)}"
    row = f"{commit.id[:10]} {commit.time[:10]} {commit.author}: {commit.subject} [{did}]"
    is_elsewhere = here.path != newer.path or (here.symbol != newer.symbol and newer.symbol)
    return stacked(row, f"    as {_name(here)}") if is_elsewhere else one_item(row)


def _body_row(body: str) -> str:
    return quoted(f"    > {body}")


def _actions(actions: Sequence[str]) -> str:
    return ", ".join(_WORDS.get(action, action) for action in actions)


def _name(place: Place, beside: Place | None = None) -> str:
    """Without what it has in common with the other place."""
    if beside and beside.path == place.path:
        return place.symbol or "at the top level"
    has_own_symbol = place.symbol and not (beside and beside.symbol == place.symbol)
    return f"{place.path}::{place.symbol}" if has_own_symbol else place.path


def _footer(page: WhyPage, paging: Paging) -> str:
    why, oldest = page.why, page.oldest
    counts = [] if paging.offset else [counted(len(why.notes), "note"), counted(len(why.passages), "passage")]
    sentences = [f"{', '.join([*counts, counted(page.total, 'commit')])}."]
    if oldest and oldest.came_from and "extracted" in oldest.actions:
        source = _name(oldest.came_from, _place_of(oldest))
        sentences.append(f"Extracted from {source} in {oldest.id[:10]}; --deep goes on with that.")
    elif oldest and "introduced" in oldest.actions and page.total > 1 and not why.gaps:
        sentences.append(f"Introduced in {oldest.id[:10]}, {oldest.time[:10]}.")
    elif "extracted" in why.uncommitted and not oldest:
        sentences.append("--deep goes on with the code that it was extracted from.")
    if minor := _minor_commits(why):
        sentences.append(f"Left out: {minor}; --all lists them.")
    return one_item(" ".join(sentences))


def _minor_commits(why: Why) -> str:
    kinds = ((why.reformatted, "reformatted it"), (why.documented, "edited its doc comment"))
    return " and ".join(f"{count:,} that only {what}" for count, what in kinds if count)


def _place_of(commit: ShapingCommit) -> Place:
    return Place(commit.path, commit.start, commit.end, commit.symbol)


def _commit_data(commit: ShapingCommit) -> dict[str, Any]:
    came_from = commit.came_from and commit.came_from.as_data()
    return commit._asdict() | _place_of(commit).as_data() | {"came_from": came_from}
