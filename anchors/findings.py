"""What was learnt from git's history about each capture, so that no later command has to read it again."""

from __future__ import annotations

import json
from typing import Any, Protocol

from myc.anchors.records import Capture


class Findings(Protocol):
    """JSON values by key. A plain dictionary will do where nothing is to be kept."""

    def get(self, key: str, /) -> Any: ...

    def __setitem__(self, key: str, value: Any, /) -> None: ...


def key_of(subject: str, capture: Capture) -> str:
    """Captures of the same lines, made in the same commit, share their findings."""
    lines = None if capture.whole_file else (capture.start, capture.end)
    return json.dumps([subject, capture.commit, capture.path, capture.content, lines])
