"""How a command is declared, and what it hands back."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

from myc.memory.storage.mending import with_mending

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout
    from myc.workspace.root import Workspace

Row = TypeVar("Row")
# Verbatim text is for another program, so it gets no colour and no remarks, even on a terminal.
Style = Literal["text", "diff", "verbatim"]


class Answer(NamedTuple):
    data: dict[str, Any]
    # The text form. Rows may be cut to the budget, each one whole, while the footer always shows.
    rows: Iterable[str] = ()
    footer: str = ""
    exit_code: int = 0
    style: Style = "text"
    # How many rows follow those that `--limit` let through.
    beyond_limit: int = 0


class Context:
    """One run of one command."""

    def __init__(self, cwd: str, options: argparse.Namespace) -> None:
        self.cwd = cwd
        self.options = options
        self.beyond_limit = 0
        self._warnings: list[str] = []

    @cached_property
    def checkout(self) -> Checkout:
        return self.open()

    @property
    def workspace(self) -> Workspace:
        return self.checkout.workspace

    def open(self, *, or_here: bool = False) -> Checkout:
        from myc.cli.progress import ProgressBar
        from myc.memory.checkout import Checkout

        self.checkout = Checkout(self.cwd, or_here=or_here, progress=ProgressBar() if sys.stderr.isatty() else None)
        session = getattr(self.options, "session", None) or self.checkout.session
        # SQLite cannot store the bytes of an argument that is not UTF-8.
        self.checkout.session = session and session.encode(errors="backslashreplace").decode()
        return self.checkout

    def path(self, written: str) -> str:
        return os.path.join(self.cwd, written)

    def warn(self, warning: str) -> None:
        self._warnings.append(warning)

    @property
    def warnings(self) -> list[str]:
        return (self.checkout.warnings if "checkout" in self.__dict__ else []) + self._warnings

    def page(self, rows: Sequence[Row]) -> Sequence[Row]:
        """The rows that `--offset` and `--limit` ask for."""
        first = self.options.offset
        last = len(rows) if self.options.limit is None else first + self.options.limit
        self.beyond_limit = max(len(rows) - last, 0)
        return rows[first:last]

    def close(self) -> None:
        if "checkout" in self.__dict__:
            self.checkout.close()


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
    # The key of the list that `--limit`, `--offset` and `--budget` apply to, if it has one.
    pages: str | None

    def answer(self, context: Context) -> Answer:
        answer = with_mending(lambda: self.run(context, context.options), context)
        return answer._replace(beyond_limit=context.beyond_limit)


def command(*arguments: Argument, example: str, pages: str | None = None) -> Callable[[Run], Command]:
    """The function's docstring is the command's help, and its first line the summary."""
    return lambda run: Command(run, arguments, example, pages)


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
