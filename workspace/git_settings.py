"""Tell, without starting git, whether its settings may have changed."""

import os
import time
from binascii import crc32
from contextlib import suppress

from myc.workspace import derived
from myc.workspace.root import Workspace
from myc.workspace.stamps import UNSETTLED, settled_stamp


def settings_sources(workspace: Workspace) -> derived.Sources:
    """Git is started with this process's variables, whoever the request is for."""
    variables, now = os.environ, time.time_ns()
    home = os.path.expanduser("~")
    paths = [
        f"{workspace.common_git_dir}/config",
        f"{workspace.git_dir}/config.worktree",
        variables.get("GIT_CONFIG_GLOBAL") or f"{home}/.gitconfig",
        f"{variables.get('XDG_CONFIG_HOME') or f'{home}/.config'}/git/config",
        variables.get("GIT_CONFIG_SYSTEM") or "/etc/gitconfig",
    ]
    stamps = {}
    for path in paths:
        with suppress(OSError):
            stamp = settled_stamp(os.stat(path), now)
            stamps[path] = now if stamp == UNSETTLED else stamp
    # Only a checksum is kept, since these variables may hold a credential.
    settings = sorted(pair for pair in variables.items() if pair[0].startswith("GIT_CONFIG"))
    return {"files": stamps, "variables": crc32(ascii(settings).encode())}
