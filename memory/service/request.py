"""All that varies between callers, and the decorator that makes a function a use case."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Concatenate, NoReturn, ParamSpec, Self, TypeVar

from myc.memory.service.current import Current
from myc.memory.service.paging import Paging
from myc.memory.service.stores import Stores
from myc.workspace.environment import Environment
from myc.workspace.errors import StorageError, unusable_workspace
from myc.workspace.root import Workspace, find_workspace

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_EVERY_ROW = Paging()


class Request:
    """One question or write. It sees one state of the files, so a long-lived caller makes a new one each time."""

    def __init__(
        self,
        stores: Stores,
        cwd: str | None = None,
        *,
        environment: Environment | None = None,
        session: str | None = None,
        by_agent: bool = False,
        paging: Paging = _EVERY_ROW,
        progress: Callable[[int, int], None] | None = None,
        without_rules: frozenset[str] = frozenset(),
    ) -> None:
        """`cwd` is absolute, and is the root by default. `without_rules` switches off rules of the relocator."""
        paging.check()
        stores.close_if_replaced()
        self.stores = stores
        self.cwd = cwd or stores.workspace.root
        self.environment = environment or Environment.of_this_process()
        session = session or self.environment.session
        # The asking agent session sees its own notes too. SQLite cannot store an id whose bytes are not UTF-8.
        self.session = session and session.encode(errors="backslashreplace").decode()
        # Only agents have sessions. A host does not always tell its MCP servers of theirs.
        self.is_agent = by_agent or bool(session)
        self.paging = paging
        self.progress = progress
        # Whatever was skipped, stale, cut or degraded.
        self.warnings: list[str] = []
        self._without_rules = without_rules

    @classmethod
    def open(
        cls,
        cwd: str | os.PathLike[str] = ".",
        *,
        or_here: bool = False,
        session: str | None = None,
        by_agent: bool = False,
        paging: Paging = _EVERY_ROW,
        progress: Callable[[int, int], None] | None = None,
    ) -> Self:
        """A request from this process, with stores of its own. With `or_here`, any folder serves as a workspace."""
        stores = Stores(find_workspace(os.fspath(cwd), or_here=or_here))
        return cls(stores, os.path.realpath(cwd), session=session, by_agent=by_agent, paging=paging, progress=progress)

    def renewed(self) -> Request:
        """The same caller's next request, which looks at the files afresh."""
        return Request(
            self.stores, self.cwd, environment=self.environment, session=self.session, by_agent=self.is_agent
        )

    @property
    def workspace(self) -> Workspace:
        return self.stores.workspace

    @property
    def author(self) -> str:
        """The name that claims and comments carry."""
        return self.session or self.environment.user

    @cached_property
    def current(self) -> Current:
        return Current(
            self.stores,
            self.cwd,
            self.session,
            self.is_agent,
            self.environment,
            self.warn,
            self.progress,
            self._without_rules,
        )

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def close(self) -> None:
        """Close the stores. A later use case opens them again, and looks at the files afresh."""
        self.stores.close()
        vars(self).pop("current", None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def use_case(
    function: Callable[Concatenate[Request, Arguments], Result],
) -> Callable[Concatenate[Request, Arguments], Result]:
    """If a derived database proves damaged, discard it and run the function once more.

    A function that writes and then reads derived state must do that reading in a second use case, so that a repair
    repeats only the reading.
    """

    @wraps(function)
    def run(request: Request, /, *arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        try:
            return function(request, *arguments, **options)
        except Exception as error:
            _repair_or_raise(request, error)
        try:
            return function(request, *arguments, **options)
        except Exception as error:
            _raise(error)

    return run


def _repair_or_raise(request: Request, error: Exception) -> None:
    from myc.memory.storage.repair import discard_damaged
    from myc.workspace.database import DAMAGE

    if not isinstance(error, DAMAGE):
        _raise(error)
    request.close()
    warnings = discard_damaged(request.workspace, error)
    if not warnings:
        _raise(error)
    for warning in warnings:
        request.warn(warning)


def _raise(error: Exception) -> NoReturn:
    """Trouble with storage becomes an error that says what to do. Any other is raised as it is."""
    from myc.workspace.database import DAMAGE, DatabaseError

    if isinstance(error, DAMAGE):
        raise StorageError("storage", f"A database is damaged: {error}. Run `myc doctor`.") from error
    if isinstance(error, (DatabaseError, OSError)) and not isinstance(error, BrokenPipeError):
        raise unusable_workspace(error) from error
    raise error
