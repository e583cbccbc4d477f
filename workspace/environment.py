"""What a caller's process inherits. A front end reads it once, so that one process can answer for many callers."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import NamedTuple

_SESSION_VARIABLES = ("MYC_SESSION", "CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID")


class Environment(NamedTuple):
    variables: Mapping[str, str]
    # Where relative paths in the variables start.
    folder: str

    @classmethod
    def of_this_process(cls) -> Environment:
        return cls(os.environ, os.curdir)

    @property
    def session(self) -> str | None:
        """The agent session that the caller runs in, if its host says."""
        return next(filter(None, map(self.variables.get, _SESSION_VARIABLES)), None)

    @property
    def user(self) -> str:
        return self.variables.get("USER") or self.variables.get("LOGNAME") or "someone"

    def user_path(self, variable: str, default: str) -> str:
        """myc's folder under one of the user's standard ones, such as `XDG_CACHE_HOME` or else `~/.cache`."""
        home = self.variables.get("HOME") or os.path.expanduser("~")
        return os.path.join(self.variables.get(variable) or os.path.join(home, default), "myc")
