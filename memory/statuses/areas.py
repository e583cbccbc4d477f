"""The doubt of an anchor on a folder or a glob. What happens inside gives none."""

from __future__ import annotations

from myc.anchors.areas.files import Files
from myc.anchors.areas.naming import old_paths_in
from myc.anchors.areas.patterns import new_folder
from myc.anchors.records import Capture, CodeChange, Renaming
from myc.memory.doubt.dependencies import CONTRADICTED, LIKELY
from myc.memory.records import Anchor
from myc.memory.statuses import texts


def with_doubt(anchor: Anchor, capture: Capture, text: str, files: Files) -> Anchor:
    """`capture` is the one that the verdict is about."""
    assert capture.area
    if anchor.place is None:
        kind = "removed" if anchor.status == "gone" else "unknown"
        return anchor._replace(doubt=1.0, suspect=True, changes=(CodeChange(kind, anchor.reason),))
    if anchor.reason == texts.UNCONFIRMED:
        change = CodeChange("text", f"this text was not written for {anchor.place}")
        return anchor._replace(doubt=LIKELY, suspect=True, changes=(change,))
    old = capture.area.folder
    new = new_folder(capture.path, old, anchor.place.path)
    renamed = tuple(dict.fromkeys(old_paths_in(text, old, new, lambda folder: bool(files.first_in(folder)))))
    if not (renamed or old) and f"`{capture.path}`" in text:
        renamed = (Renaming(capture.path, anchor.place.path),)
    changes = tuple(CodeChange("name", f"`{was}` is now called `{now}`") for was, now in renamed)
    return anchor._replace(doubt=CONTRADICTED, suspect=True, changes=changes, renamed=renamed) if renamed else anchor
