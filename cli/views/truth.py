"""How the scores of doubt look."""

from __future__ import annotations

from myc.cli.answer import Answer
from myc.cli.views.anchors import anchor_data
from myc.corpora.truth import Figures, Judged, figures
from myc.workspace.grouping import grouped
from myc.workspace.text import stacked


def truth_scores(judged: list[Judged], with_misses: bool) -> Answer:
    by_repo = {own[0][0].repo: figures(own) for own in grouped(judged, lambda each: each[0].repo)}
    totals = {"blind": figures([each for each in judged if each[0].is_blind]), "all": figures(judged)}
    data: dict[str, object] = {name: total._asdict() for name, total in totals.items()}
    data["repos"] = {repo: own._asdict() for repo, own in by_repo.items()}
    width = max(map(len, (*by_repo, *totals)))
    rows = [f"{'':{width}}  notes    AUC  bad caught  good spared"]
    rows += (f"{name:{width}}  {_cells(own)}" for name, own in (*by_repo.items(), *totals.items()) if own.notes)
    if with_misses:
        misses = [(note, anchor) for note, anchor in judged if note.is_bad != anchor.suspect]
        data["misses"] = [
            {"origin": note.origin, "text": note.text, "label": note.label, "anchor": anchor_data(anchor)}
            for note, anchor in misses
        ]
        for note, anchor in misses:
            heading = f"{note.origin}: {note.label}, with doubt {anchor.doubt:.2f}"
            rows.append(stacked(heading, f"    > {note.text}", *(f"    {change.text}" for change in anchor.changes)))
    return Answer(data, rows)


def _cells(own: Figures) -> str:
    auc = "-" if own.auc is None else f"{own.auc:.3f}"
    caught, spared = ("-" if share is None else f"{share:.1%}" for share in (own.caught, own.spared))
    return f"{own.notes:5,}  {auc:>5}  {caught:>10}  {spared:>11}"
