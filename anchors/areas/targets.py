"""Read a TARGET for an anchor, which may also be a folder or a glob."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from myc.anchors.areas.patterns import MOST_ALTERNATIVES, ROOT, alternatives, is_glob
from myc.anchors.records import NO_LINES
from myc.indexer.listing import NEVER_LISTED, is_folder_ignored
from myc.indexer.targets import Target, Targets
from myc.workspace.errors import InputError
from myc.workspace.root import Workspace

if TYPE_CHECKING:
    from myc.anchors.areas.files import WorkingFiles

_NOT_CODE = ("not_a_file", "no_such_file", "no_such_symbol", "bad_target")
_NO_ANCHOR = "Store the note without an anchor, or anchor it to the rule that ignores it."


def anchor_target(
    written: str, targets: Targets, workspace: Workspace, cwd: str, files: Callable[[], WorkingFiles]
) -> Target:
    """A file or a symbol comes first, so `app/[id].tsx` is a file, and `./build` the folder beside a function."""
    try:
        return targets.span(written)
    except InputError as error:
        is_folder = os.path.isdir(os.path.join(cwd, written))
        if error.code not in _NOT_CODE or not written.strip() or ("::" in written and not is_folder):
            raise
        refusal = error
    folder, pattern = _split(written, workspace, cwd)
    if not set(NEVER_LISTED).isdisjoint(f"{folder}{pattern}".lower().split("/")):
        raise InputError("not_project_file", f"{written} belongs to git or myc. Anchor to the project's own files.")
    area = folder + pattern or ROOT
    if files().first_in(area):
        return Target(area, NO_LINES)
    if not (is_folder or pattern):
        raise refusal
    if folder and is_folder_ignored(workspace, folder):
        which = f"{written} is" if is_folder else f"{written} lies in a folder that is"
        raise InputError(refusal.code, f"{which} ignored, so myc cannot follow it. {_NO_ANCHOR}")
    if is_folder:
        fault = f"{written} has no file of this repository: it is empty, or all that it holds is ignored or another's."
        raise InputError(refusal.code, f"{fault} Add a file to it first, such as .gitkeep.")
    if refusal.code != "no_such_file" and not ("/" in written or written.startswith("*") or "*." in written):
        # It may as well be a name, such as `valid?` or `operator[]`.
        raise InputError(refusal.code, f"{refusal.message} As a glob, it matches no file.")
    deeper = written.removesuffix(pattern) + f"**/{pattern}"
    hint = f" Did you mean {deeper}?" if written.endswith(pattern) and files().first_in(f"{folder}**/{pattern}") else ""
    rules = "A glob starts at the current folder, only `**` goes into folders, and ignored files do not count."
    raise InputError("no_such_file", f"No file matches {written}. {rules}{hint}")


def _split(written: str, workspace: Workspace, cwd: str) -> tuple[str, str]:
    """The folder from the root, which is empty for the root itself, and the glob that follows it, if any."""
    parts = written.split("/")
    fixed = 0
    while fixed < len(parts) and (
        not is_glob(parts[fixed]) or os.path.isdir(os.path.join(cwd, "/".join(parts[: fixed + 1])))
    ):
        fixed += 1
    folder = workspace.relative("".join(f"{part}/" for part in parts[:fixed]), cwd)
    rest = [part for part in parts[fixed:] if part not in ("", ".")]
    pattern = "/".join([*rest, "*"] if rest and written.endswith("/") else rest)
    if ".." in rest:
        raise InputError("bad_target", f"Cannot read {written}. In a glob, `..` may only come before the wildcards.")
    if len(alternatives(pattern)) > MOST_ALTERNATIVES:
        raise InputError("bad_target", f"{written} has more than {MOST_ALTERNATIVES} alternatives. Use `*` for some.")
    return "" if folder == "." else f"{folder}/", pattern
