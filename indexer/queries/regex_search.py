"""Match a user's regular expression within a bound on its time.

A match cannot be interrupted from another thread, and some take years, so they run in a process of their own.
"""

from __future__ import annotations

import marshal
import os
import subprocess
import sys
from contextlib import suppress

from myc.indexer import sources
from myc.workspace.errors import InputError

# Of CPU, so that a busy machine refuses no more than an idle one. A plain pattern takes 0.1 s on the largest file.
SECONDS_PER_FILE = 2
SECONDS_IN_ALL = 10

_WORKER = os.path.join(os.path.dirname(__file__), "regex_worker.py")


class RegexSearch:
    def __init__(self, pattern: str, *, ignore_case: bool = False) -> None:
        self._pattern = pattern
        self._ignore_case = ignore_case
        self._seconds_left: float = SECONDS_IN_ALL
        self._worker: subprocess.Popen[bytes] | None = None

    def check(self) -> None:
        """Refuse a bad pattern, even if there is no file to search."""
        self.columns("an empty text", "")

    def columns(self, path: str, text: str) -> dict[int, list[int]]:
        """Where the matches start, by line. Raises Unreadable for a minified file that takes too long."""
        seconds = min(SECONDS_PER_FILE, self._seconds_left)
        found = self._ask(text, seconds) if seconds > 0 else None
        if isinstance(found, str):
            advice = "The syntax is Python's. Without --regex, the text is taken literally."
            raise InputError("bad_pattern", f"That is no regular expression: {found}. {advice}")
        if found is not None:
            return found
        if seconds < SECONDS_PER_FILE:
            fault = f"The search took more than {SECONDS_IN_ALL} s, and was stopped at {path}."
            raise InputError("slow_pattern", f"{fault} Give a PATH to search, or a simpler pattern.")
        # On one very long line even `.*x` is slow, which is no fault of the pattern.
        if sources.is_minified(text):
            raise sources.Unreadable(f"minified, and the pattern took more than {SECONDS_PER_FILE} s on it")
        raise InputError(
            "slow_pattern",
            f"The pattern took more than {SECONDS_PER_FILE} s, or too much memory, on {path}, and was stopped."
            " A repeat inside a repeat, as in `(a+)+`, is the usual cause. Simplify it, or give another PATH.",
        )

    def close(self) -> None:
        if self._worker:
            # Leaving the block closes the pipes, of which one may hold bytes that can no longer be sent.
            with suppress(BrokenPipeError), self._worker:
                self._worker.kill()
            self._worker = None

    def _ask(self, text: str, seconds: float) -> dict[int, list[int]] | str | None:
        """None if the worker ran out of time or memory."""
        if self._worker is None:
            command = [sys.executable, "-I", "-S", _WORKER]
            pipe = subprocess.PIPE
            self._worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        assert self._worker.stdin and self._worker.stdout
        request = marshal.dumps((self._pattern, self._ignore_case, text, seconds))
        found: dict[int, list[int]] | str | None
        try:
            self._worker.stdin.write(b"%d\n%b" % (len(request), request))
            self._worker.stdin.flush()
            found, spent = marshal.load(self._worker.stdout)
        except (EOFError, BrokenPipeError):
            self.close()
            found, spent = None, seconds
        self._seconds_left -= spent
        return found
