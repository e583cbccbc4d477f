"""Score doubt on notes that are labelled by whether a real change left them true."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from myc.anchors.records import Place
from myc.corpora.label_files import chosen_repos, malformed, objects_in, place_in, repository_in, words_in
from myc.corpora.repositories import mirror_of, resolved
from myc.corpora.scratch import Scratch
from myc.memory.notes.writing import Draft
from myc.memory.records import Anchor
from myc.memory.service import anchors, notes
from myc.memory.service.request import Request
from myc.workspace.grouping import grouped

LABELS = Path(__file__).parent / "labels" / "truth.jsonl"

_REQUIRED_KEYS = ("repo", "before", "after", "path", "start", "end", "text", "label")
_VERDICTS = ("holds", "false", "outdated_name", "unclear")


class LabelledNote(NamedTuple):
    # The file and line that it was read from.
    origin: str
    repo: str
    before: str
    after: str
    place: Place
    text: str
    label: str
    # Whether it was written without a look at the change.
    is_blind: bool

    @property
    def is_bad(self) -> bool:
        return self.label != "holds"


Judged = tuple[LabelledNote, Anchor]


class Figures(NamedTuple):
    """A figure is None if there is no bad note, or no good one, to take it from."""

    notes: int
    # How often a bad note has more doubt than a good one.
    auc: float | None
    # The share of bad notes that are suspect, and of good ones that are not.
    caught: float | None
    spared: float | None


def read_notes(file: Path, repos: Sequence[str] = ()) -> list[LabelledNote]:
    """Those labelled "unclear" are left out."""
    labelled = [_note(origin, data) for origin, data in objects_in(file, _REQUIRED_KEYS)]
    chosen = chosen_repos({note.repo for note in labelled}, repos)
    return [note for note in labelled if note.repo in chosen and note.label != "unclear"]


def judged(labelled: Sequence[LabelledNote], mirrors: Path) -> Iterator[Judged]:
    """Each note is anchored at its older commit, and checked at its newer one."""
    folders = mirror_of(mirrors, [note.repo for note in labelled])
    named = {(note.repo, revision) for note in labelled for revision in (note.before, note.after)}
    commits = {(repo, revision): resolved(folders[repo], revision) for repo, revision in sorted(named)}
    for of_repo in grouped(labelled, lambda note: note.repo):
        repo = of_repo[0].repo
        with tempfile.TemporaryDirectory(prefix="myc-eval-") as folder:
            scratch = Scratch.create(Path(folder))
            scratch.borrow_from(folders[repo])
            for own in grouped(of_repo, lambda note: (note.before, note.after)):
                found = _replayed(scratch, own, commits[repo, own[0].before], commits[repo, own[0].after])
                yield from zip(own, found, strict=True)


def figures(judged: Sequence[Judged]) -> Figures:
    bad, good = ([anchor for note, anchor in judged if note.is_bad == is_bad] for is_bad in (True, False))
    wins = sum((one.doubt > other.doubt) + (one.doubt == other.doubt) / 2 for one in bad for other in good)
    return Figures(
        len(judged),
        wins / len(bad) / len(good) if bad and good else None,
        sum(anchor.suspect for anchor in bad) / len(bad) if bad else None,
        sum(not anchor.suspect for anchor in good) / len(good) if good else None,
    )


def _note(origin: str, data: dict[str, Any]) -> LabelledNote:
    before, after, text, label = (words_in(origin, data, key) for key in ("before", "after", "text", "label"))
    if label not in _VERDICTS:
        raise malformed(origin, f'"label" is {label!r}. Choose from: {", ".join(_VERDICTS)}')
    repo, place = repository_in(origin, data), place_in(origin, data)
    return LabelledNote(origin, repo, before, after, place, text, label, data.get("blind") is True)


def _replayed(scratch: Scratch, labelled: list[LabelledNote], before: str, after: str) -> list[Anchor]:
    scratch.check_out(before)
    # A private note may hold text that looks like a secret, and is judged as any other.
    drafts = [Draft(note.text, [str(note.place)], private=True, label=note.origin) for note in labelled]
    with Request.open(scratch.root) as request:
        stored = notes.remember(request, drafts)
    scratch.check_out(after)
    with Request.open(scratch.root) as request:
        by_note = {anchor.note: anchor for anchor in anchors.check(request).anchors.rows}
        # The checkout and its index serve the next pair of commits, at which these would only cost time.
        for anchor in by_note.values():
            anchors.remove(request, anchor.id)
    return [by_note[note.id] for note in stored]
