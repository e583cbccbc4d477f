"""Turn trouble with storage into a repair, or else into an error that says what to do."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, TypeVar

from myc.workspace.errors import StorageError

if TYPE_CHECKING:
    from myc.workspace.root import Workspace

Answer = TypeVar("Answer")


class Holder(Protocol):
    """Whatever has a request's databases open."""

    @property
    def workspace(self) -> Workspace: ...
    def warn(self, warning: str) -> None: ...
    def close(self) -> None: ...


def with_mending(request: Callable[[], Answer], holder: Holder, *, may_mend: bool = True) -> Answer:
    """A damaged cache is discarded, and the request made once more. The databases are closed either way."""
    from myc.workspace.database import DAMAGE, DatabaseError

    try:
        return request()
    except DAMAGE as error:
        from myc.memory.health import discard_damaged

        holder.close()
        discarded = discard_damaged(holder.workspace)
        if not (discarded and may_mend):
            raise StorageError("storage", f"A database is damaged: {error}. Run `myc doctor`.") from error
    except BrokenPipeError:
        raise
    except (DatabaseError, OSError) as error:
        advice = "Check its disk space and permissions."
        raise StorageError("storage", f"Cannot use the workspace: {error}. {advice}") from error
    finally:
        holder.close()
    for name in discarded:
        holder.warn(f"{name} was damaged, and has been built again.")
    return with_mending(request, holder, may_mend=False)
