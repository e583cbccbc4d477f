"""How the answer to `myc why` looks, and how its three parts share one budget."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from myc.cli.answer import DEFAULT_BUDGET, Answer, count_within, left_out
from myc.cli.views.budgets import first_rows, fitted, shares, size_of
from myc.cli.views.notes import note_data, note_text
from myc.cli.views.passages import passage_data, passage_text
from myc.cli.views.why_commits import CommitList, actions_text, messages_cut, place_text
from myc.workspace.text import counted, one_item

if TYPE_CHECKING:
    from myc.anchors.records import Place
    from myc.memory.service.paging import Paging
    from myc.memory.service.why import ShapingCommit, Why, WhyPage

# For the parts' headings, and the remarks on what was cut.
_RESERVED = 400
# The commits get up to this share of the budget if they can then all be listed.
_MOST_FOR_A_WHOLE_LIST = 0.7

Rows = list[dict[str, Any]]


def as_text(page: WhyPage, paging: Paging) -> Answer:
    why = page.why
    notes, passages = list(map(note_text, why.notes)), list(map(passage_text, why.passages))
    commits = CommitList(page, paging)
    title, footer = _title(why.places), _footer(page, paging)
    budget = (paging.budget or DEFAULT_BUDGET) - size_of([title, footer]) - _RESERVED
    wanted = [size_of(notes), size_of(passages)]
    *_, for_commits = shares([*wanted, commits.size], budget)
    if for_commits < commits.size_of_headings <= _MOST_FOR_A_WHOLE_LIST * budget:
        for_commits = commits.size_of_headings
    for_notes, for_passages = shares(wanted, budget - for_commits)
    rows = [title]
    for noun, part, share in (("note", notes, for_notes), ("passage", passages, for_passages)):
        if kept := first_rows(part, share):
            remarks = _left_out(len(part) - len(kept), noun)
            if kept != part and not remarks:
                remarks = ["Cut by the budget. Raise --budget."]
            rows += ["", f"{noun.title()}s", *kept, *(f"… {remark}" for remark in remarks)]
            budget -= size_of(kept)
    if why.commits or why.uncommitted:
        rows += ["", "Commits"]
        if why.uncommitted:
            rows.append(f"Not committed yet: {actions_text(why.uncommitted)}")
        rows += commits.rows(max(budget, for_commits))
    return Answer({}, [*rows, ""], footer)


def as_data(page: WhyPage, paging: Paging, warnings: Sequence[str]) -> Answer:
    """Only a budget that was asked for cuts anything. The `warnings` that will be printed with it count too."""
    why = page.why
    whole: dict[str, Any] = {
        "places": [place.as_data() for place in why.places],
        "notes": list(map(note_data, why.notes)),
        "passages": list(map(passage_data, why.passages)),
        "commits": list(map(_commit_data, why.commits)),
        "total": page.total,
        "uncommitted": why.uncommitted,
        "reformatted": why.reformatted,
        "documented": why.documented,
        "gaps": [gap._asdict() for gap in why.gaps],
    }
    data, room = whole, paging.budget or 0
    remarks: list[str] = []
    while True:
        answer = Answer(data, following=page.following)
        kept = len(data["commits"])
        remarks += left_out(answer, paging, kept, len(why.commits) - kept)
        size = size_of([json.dumps(data | {"warnings": [*warnings, *remarks]})])
        if not paging.budget or size <= paging.budget or room <= 0:
            return answer._replace(json_warnings=remarks)
        # What the remarks take is known only after the cut, so it may take a few rounds.
        room = sum(_json_size(data[key]) for key in ("notes", "passages", "commits")) - (size - paging.budget)
        parts, remarks = _cut_data(whole["notes"], whole["passages"], whole["commits"], room)
        data = whole | parts


def _cut_data(notes: Rows, passages: Rows, commits: Rows, room: int) -> tuple[dict[str, Rows], list[str]]:
    """The parts that fit, and remarks on what went. The commits' messages go before any commit does."""
    for_notes, for_passages, _ = shares([_json_size(part) for part in (notes, passages, commits)], room)
    kept_notes, kept_passages = _first_data(notes, for_notes), _first_data(passages, for_passages)
    remarks = _left_out(len(notes) - len(kept_notes), "note") + _left_out(len(passages) - len(kept_passages), "passage")
    room -= _json_size(kept_notes) + _json_size(kept_passages)
    if _json_size(commits) > room:
        bare = _first_data([commit | {"body": "", "trailers": []} for commit in commits], room)
        bodies = [commit["body"] for commit in commits[: len(bare)]]
        bodies = fitted(bodies, room - _json_size(bare), lambda body: len(json.dumps(body)) - len('""'))
        cut = [commit | {"body": body} for commit, body in zip(bare, bodies, strict=True)]
        pairs = zip(cut, commits, strict=False)
        remarks += messages_cut(sum(each["body"] != was["body"] or bool(was["trailers"]) for each, was in pairs))
        commits = cut
    return {"notes": kept_notes, "passages": kept_passages, "commits": commits}, remarks


def _first_data(rows: Rows, room: int) -> Rows:
    return rows[: count_within(list(map(json.dumps, rows)), room)]


def _json_size(rows: Rows) -> int:
    return size_of(list(map(json.dumps, rows)))


def _commit_data(commit: ShapingCommit) -> dict[str, Any]:
    came_from = commit.came_from and commit.came_from.as_data()
    return commit._asdict() | commit.place.as_data() | {"came_from": came_from}


def _left_out(count: int, noun: str) -> list[str]:
    return [f"{counted(count, f'more {noun}')} left out by the budget. Raise --budget."] if count else []


def _title(places: Sequence[Place]) -> str:
    title = places[0].path
    if lines := ", ".join(f"{place.start}-{place.end}" for place in places if place.end):
        title += f":{lines}"
    if places[0].symbol:
        title += f"  {places[0].symbol}"
    if len(places) > 1:
        title += f" ({len(places)} definitions)"
    return one_item(title)


def _footer(page: WhyPage, paging: Paging) -> str:
    why, oldest = page.why, page.oldest
    counts = [] if paging.offset else [counted(len(why.notes), "note"), counted(len(why.passages), "passage")]
    sentences = [f"{', '.join([*counts, counted(page.total, 'commit')])}."]
    if oldest and oldest.came_from and "extracted" in oldest.actions:
        source = place_text(oldest.came_from, oldest.place)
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
