"""What every source of truth yields: two trees, and where some spans of the first are in the second."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from myc.anchors.records import WEIGHTS, Place, Status

# Each file's bytes, by its path from the root.
Tree = Mapping[str, bytes]

RELOCATED_KINDS = ("renamed", "file_renamed", "moved", "moved_renamed")
# For a label that judges only the place.
ANY_STATUS = tuple(WEIGHTS)


class Case(NamedTuple):
    pair: str
    # What happened to the code, which is not the same as myc's status.
    kind: str
    # "definition", "block", "line" or "section". A file of labelled spans may use words of its own.
    unit: str
    before: Place
    # None for deleted code.
    after: Place | None
    similarity: float | None = None
    tags: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()
    # The statuses that are right, where the labeller knows more than the kind tells.
    statuses: tuple[Status, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.pair}:{self.before.path}:{self.before.start}-{self.before.end}"

    def allows(self, status: Status) -> bool:
        if self.statuses:
            return status in self.statuses
        if self.kind == "unchanged":
            return status == "fresh"
        return status != "fresh" or self.kind not in (*RELOCATED_KINDS, "deleted")


class RealCommits(NamedTuple):
    repository: str
    before: str
    after: str


class Pair(NamedTuple):
    id: str
    before: Tree
    after: Tree
    cases: list[Case]
    # How many spans were left without a label, for each reason.
    dropped: Mapping[str, int] = {}
    # For a pair that counts as one language. Otherwise each case has its file's.
    language: str | None = None
    # Where the two trees come from, if the relocator is to have their history. Otherwise they are one commit apart.
    commits: RealCommits | None = None


def case_data(case: Case) -> dict[str, Any]:
    data = {"pair": case.pair, "id": case.id, **case._asdict()}
    data.update(before=case.before._asdict(), after=case.after and case.after._asdict())
    if not case.statuses:
        del data["statuses"]
    return data


def read_cases(path: Path) -> list[Case]:
    return [_case(json.loads(line)) for line in path.read_text(encoding="utf-8").splitlines()]


def write_cases(path: Path, cases: Iterable[Case]) -> None:
    path.write_text("".join(f"{json.dumps(case_data(case))}\n" for case in cases), encoding="utf-8")


def _case(data: dict[str, Any]) -> Case:
    return Case(
        data["pair"],
        data["kind"],
        data["unit"],
        Place(**data["before"]),
        data["after"] and Place(**data["after"]),
        data["similarity"],
        tuple(data["tags"]),
        tuple(data["evidence"]),
        tuple(data.get("statuses", ())),
    )
