"""The failures that a user can act on. Each message names the cause and the way out."""


class MycError(Exception):
    """A failure with a stable `code` for programs and a message for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class InputError(MycError):
    """The request is at fault, and nothing was stored."""


class StorageError(MycError):
    """The workspace, git or a database is at fault."""


def unusable_workspace(cause: Exception) -> StorageError:
    return StorageError("storage", f"Cannot use the workspace: {cause}. Check its disk space and permissions.")
