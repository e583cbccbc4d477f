"""Run a command, and turn trouble with storage into an error that says what to do."""

from __future__ import annotations

from myc.cli.command import Answer, Command, Context
from myc.workspace.errors import StorageError


def answer_of(command: Command, context: Context, *, may_mend: bool = True) -> Answer:
    from myc.workspace.database import DAMAGE, DatabaseError

    try:
        return command.run(context, context.options)
    except DAMAGE as error:
        from myc.memory.health import discard_damaged

        context.close()
        discarded = discard_damaged(context.checkout.workspace)
        if not (discarded and may_mend):
            raise StorageError("storage", f"A database is damaged: {error}. Run `myc doctor`.") from error
    except BrokenPipeError:
        raise
    except (DatabaseError, OSError) as error:
        advice = "Check its disk space and permissions."
        raise StorageError("storage", f"Cannot use the workspace: {error}. {advice}") from error
    finally:
        context.close()
    context.warn(f"{' and '.join(discarded)} was damaged, and has been built again.")
    return answer_of(command, context, may_mend=False)
