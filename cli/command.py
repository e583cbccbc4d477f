"""How a terminal command is declared, and what it runs with."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.cli.answer import Answer
from myc.memory.service.paging import Paging
from myc.workspace.errors import unusable_workspace

if TYPE_CHECKING:
    from myc.memory.service.request import Request

__all__ = ["Answer", "Argument", "Command", "Context", "at_least", "command", "depth"]


class Context:
    """One run of one command. Some commands need no workspace, so the request is made only when it is asked for."""

    def __init__(self, cwd: str, session: str | None, paging: Paging) -> None:
        self.cwd = cwd
        self.paging = paging
        self._session = session
        self._request: Request | None = None
        self._warnings: list[str] = []

    @property
    def request(self) -> Request:
        return self._request or self.open()

    def open(self, *, or_here: bool = False) -> Request:
        """With `or_here`, the current folder becomes a workspace if it is in none."""
        from myc.cli.progress import ProgressBar
        from myc.memory.service.request import Request

        progress = ProgressBar() if sys.stderr.isatty() else None
        self._request = Request.open(
            self.cwd, or_here=or_here, session=self._session, paging=self.paging, progress=progress
        )
        return self._request

    def path(self, written: str) -> str:
        return os.path.join(self.cwd, written)

    def warn(self, warning: str) -> None:
        self._warnings.append(warning)

    @property
    def warnings(self) -> list[str]:
        return (self._request.warnings if self._request else []) + self._warnings

    def close(self) -> None:
        if self._request:
            self._request.close()


Run = Callable[[Context, argparse.Namespace], Answer]


class Argument:
    """The arguments of one call of argparse's `add_argument`."""

    def __init__(self, *names: str, offers: tuple[str, ...] = (), **settings: Any) -> None:
        """`offers` has what completion may offer: kinds of item, "definition" or "revision"."""
        self.names = names
        self.offers = offers
        self.settings = settings


class Command(NamedTuple):
    run: Run
    arguments: tuple[Argument, ...]
    example: str
    # Whether it takes `--limit`, `--offset` and `--budget`.
    paged: bool

    def context(self, options: argparse.Namespace) -> Context:
        paging = Paging(options.offset, options.limit, options.budget) if self.paged else Paging()
        return Context(options.directory, getattr(options, "session", None), paging)

    def answer(self, context: Context, options: argparse.Namespace) -> Answer:
        try:
            return self.run(context, options)
        except BrokenPipeError:
            raise
        except OSError as error:
            raise unusable_workspace(error) from error
        finally:
            context.close()


def command(*arguments: Argument, example: str, paged: bool = False) -> Callable[[Run], Command]:
    """The function's docstring is the command's help, and its first line the summary."""
    return lambda run: Command(run, arguments, example, paged)


def depth(written: str) -> int | None:
    try:
        return None if written == "all" else at_least(1)(written)
    except argparse.ArgumentTypeError:
        raise argparse.ArgumentTypeError(f"expected `all` or a whole number of 1 or more, not {written!r}") from None


def at_least(smallest: int) -> Callable[[str], int]:
    def whole_number(written: str) -> int:
        if not (written.isascii() and written.isdigit() and len(written) < 16 and int(written) >= smallest):
            raise argparse.ArgumentTypeError(f"expected a whole number of {smallest} or more, not {written!r}")
        return int(written)

    return whole_number
