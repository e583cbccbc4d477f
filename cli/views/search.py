"""How the results of `myc recall` and `myc search` look."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from myc.cli.answer import DEFAULT_BUDGET, Answer, count_within
from myc.cli.views.code import symbol_data, symbol_text
from myc.cli.views.notes import note_data, note_text
from myc.cli.views.passages import explanation_text, passage_data, passage_text, within
from myc.workspace.text import shortened, stacked

if TYPE_CHECKING:
    from myc.memory.ranking.code_search import Hit
    from myc.memory.ranking.recall import Result
    from myc.memory.service.search import Found
    from myc.memory.statuses.noted_code import NotedSymbol

_LONGEST_SUBJECT = 100
_OFFER = "`myc models fetch` adds search by meaning, which finds other words for the same thing (24 MB, said once)."


def recalled(found: Found[Result], offset: int, *, explain: bool = False, budget: int | None = None) -> Answer:
    """The passages follow the notes, in what those leave of the budget."""
    data = []
    rows: list[str] = []
    for result in found.results:
        note, score, explanation = result
        extra: dict[str, Any] = {"explain": explanation} if explain else {}
        data.append({**note_data(note), "score": round(score, 6), "weak": result.weak, **extra})
        lines = _explanation_lines(score, explanation, in_full=explain)
        rows.append(stacked(note_text(note, weak=result.weak), *lines))
    only_weak = "Only weak matches: perhaps no note answers this." if data and all(row["weak"] for row in data) else ""
    when_empty = "No more notes match." if offset else "No note matches."
    # The offer of the model comes last, after the passages.
    answer = _answer(found._replace(offers_model=False), data, rows, when_empty, only_weak)
    passages = list(found.passages)
    in_text, text_remarks = within(passages, _left_of(budget or DEFAULT_BUDGET, rows))
    in_json, json_remarks = (
        within(passages, _left_of(budget, list(map(json.dumps, data))), as_json=True) if budget else (passages, [])
    )
    quotes = ["", "From the project's docs and comments:", *map(passage_text, in_text)] if in_text else []
    offer = [_OFFER] if found.offers_model else []
    explained = found.passage_explanations if explain else ()
    lines = [*filter(None, [answer.footer]), *quotes, *(f"… {remark}" for remark in text_remarks)]
    lines += [*map(explanation_text, explained), *offer]
    extra = {"explain_passages": [each._asdict() for each in explained]} if explain else {}
    return answer._replace(
        data={**answer.data, "passages": list(map(passage_data, in_json)), **extra},
        footer=stacked(*lines),
        json_warnings=[*answer.json_warnings, *json_remarks, *offer],
    )


def definitions(found: Found[tuple[Hit, NotedSymbol]], offset: int) -> Answer:
    data = [{**symbol_data(noted), **_hit_data(hit)} for hit, noted in found.results]
    rows = (stacked(symbol_text(noted), *_hit_lines(hit)) for hit, noted in found.results)
    return _answer(found, data, rows, "No more definitions match." if offset else "No definition matches.")


def _hit_data(hit: Hit) -> dict[str, Any]:
    commit = hit.commit and {"id": hit.commit, "subject": hit.subject}
    return {"summary": hit.summary, "score": round(hit.score, 6), "commit": commit}


def _hit_lines(hit: Hit) -> Iterator[str]:
    if hit.summary:
        yield f"    > {hit.summary}"
    if hit.commit:
        yield f"    commit {hit.commit[:8]}: {shortened(hit.subject, _LONGEST_SUBJECT)}"


def _answer(
    found: Found[Any], data: list[dict[str, Any]], rows: Iterable[str], when_empty: str, doubt: str = ""
) -> Answer:
    # Most searches have weaker matches, so in text this is a footer and not a warning.
    more = [f"Weaker matches were left out. Go on with --offset {found.next_offset}."] if found.next_offset else []
    offer = [_OFFER] if found.offers_model else []
    verdict = doubt if data else when_empty
    # A poor answer may be due to the wording, which is worth knowing before asking again.
    if verdict and found.mode == "lexical":
        verdict += " (lexical search)"
    footer = stacked(*filter(None, [verdict]), *more, *offer)
    return Answer({"mode": found.mode, "results": data}, rows, footer, pages="results", json_warnings=more + offer)


def _left_of(budget: int, rows: list[str]) -> int:
    return budget - sum(len(row.encode()) + 1 for row in rows[: count_within(rows, budget)])


def _explanation_lines(score: float, explanation: dict[str, Any], *, in_full: bool) -> list[str]:
    """Lines to follow a result. A note that the graph or its code brought in always says how."""
    lines = [f"via: {explanation['via']}"] if explanation["via"] else []
    if explanation["code_words"] and (in_full or not lines):
        lines.append(f"in its code: {', '.join(explanation['code_words'])}")
    if in_full:
        evidence = (
            f"{name} {explanation[name]:.2f}"
            for name in ("bm25", "coverage", "cosine")
            if explanation[name] is not None
        )
        factors = " × ".join(f"{name} {value:.2f}" for name, value in explanation["factors"].items())
        lines += [f"evidence: {', '.join(evidence) or 'the graph alone'}", f"score {score:.3f} = {factors}"]
    return [f"    {line}" for line in lines]
