"""For a target that names nothing today: say where the code that it once named has gone."""

from __future__ import annotations

import os
import re
import shlex

from myc.anchors.records import Place
from myc.memory.docs.whereabouts import Whereabouts
from myc.memory.service.docs_history import whereabouts_of
from myc.memory.service.request import Request
from myc.workspace.errors import InputError

_LINES = re.compile(r"(?<!:)(?::|#L)\d[-–:L\d]*$")


def what_became_of(request: Request, written: str) -> str | None:
    """None if recent history does not know the target either."""
    found = _look_up(request, _LINES.sub("", written))
    if found is None:
        return None
    was, now, commit = found
    change = f"{commit.id[:10]} ({commit.subject})" if commit else "a change that is not committed yet"
    if now is None:
        return f"{_as_target(was)} was removed by {change}, and `why` follows only code that is still there."
    from_here = now._replace(path=os.path.relpath(request.workspace.absolute(now.path), request.cwd))
    command = f"myc why {shlex.quote(_as_target(from_here))}"
    return f"{_as_target(was)} is now {_as_target(now)}, after {change}. Ask `{command}`."


def _look_up(request: Request, written: str) -> Whereabouts | None:
    before, _, after = written.partition("::")
    try:
        path = request.workspace.relative(before, request.cwd)
    except InputError:
        return None
    if after and ("/" in before or "." in before):
        # A file that was renamed takes no name away.
        return whereabouts_of(request, path, _parts(after)) or whereabouts_of(request, path, ())
    return whereabouts_of(request, path, ()) or whereabouts_of(request, None, _parts(written))


def _parts(name: str) -> tuple[str, ...]:
    return tuple(re.split(r"::|\.", name))


def _as_target(place: Place) -> str:
    return f"{place.path}::{place.symbol}" if place.symbol else place.path
