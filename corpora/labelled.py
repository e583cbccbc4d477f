"""Read the labelled corpus: the labels from this package, and the sources from the cache of releases."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from myc.corpora.cases import Pair, Tree, read_cases
from myc.corpora.releases import Release, default_cache, unpacked
from myc.workspace.errors import InputError

LABELS = Path(__file__).parent / "labels"


def labelled_pairs(wanted: Sequence[str] = (), cache: Path | None = None, labels: Path = LABELS) -> Iterator[Pair]:
    """Each of `wanted` is the start of a pair's id. A pair's sources are fetched only when its turn comes."""
    listed = json.loads((labels / "pairs.json").read_text(encoding="utf-8"))
    for prefix in wanted:
        if not any(about["id"].startswith(prefix) for about in listed):
            choices = "".join(f"\n  {about['id']}" for about in listed)
            raise InputError("no_such_pair", f"No pair starts with {prefix!r}. Choose from:{choices}")
    cases = read_cases(labels / "cases.jsonl")
    for about in listed:
        if about["id"].startswith(tuple(wanted) or ""):
            before, after = (_sources(about, side, cache or default_cache()) for side in ("before", "after"))
            own = [case for case in cases if case.pair == about["id"]]
            yield Pair(about["id"], before, after, own, language=about["language"])


def _sources(about: dict[str, Any], side: str, cache: Path) -> Tree:
    """No compiled copies, vendored code or tests: the labels say nothing about those."""
    end = about[side]
    root = unpacked(Release(about["registry"], about["package"], end["version"], end["file"], end["sha256"]), cache)
    paths = (file.relative_to(root).as_posix() for file in root.rglob("*") if file.is_file())
    return {
        path: (root / path).read_bytes()
        for path in sorted(paths)
        if path.startswith(tuple(end["roots"]))
        and path.endswith(tuple(about["extensions"]))
        and not any(part in path for part in about["exclude"])
    }
