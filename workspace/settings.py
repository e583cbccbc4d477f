"""Settings come from the environment, then the project's `.myc/config.toml`, then the user's."""

from __future__ import annotations

import os

from myc.workspace.errors import InputError
from myc.workspace.root import STATE_FOLDER
from myc.workspace.text import decode


def setting(root: str | None, name: str) -> str | None:
    """`model` is also `MYC_MODEL`. A value that starts with `.` or `~` is a path, from where it was set."""
    if value := os.environ.get(f"MYC_{name.upper()}"):
        return _expanded(value, os.curdir)
    user_folder = user_path("XDG_CONFIG_HOME", ".config")
    for file, base in [(f"{root}/{STATE_FOLDER}/config.toml", root)] * bool(root) + [
        (f"{user_folder}/config.toml", user_folder)
    ]:
        if (found := _read(file).get(name)) is not None:
            if not isinstance(found, str):
                raise InputError("bad_setting", f"In {file}, {name} must be text in quotes.")
            return _expanded(found, base or os.curdir)
    return None


def user_path(variable: str, default: str) -> str:
    """myc's folder under one of the user's standard ones."""
    return os.path.join(os.environ.get(variable) or os.path.join(os.path.expanduser("~"), default), "myc")


def _expanded(value: str, base: str) -> str:
    return os.path.abspath(os.path.join(base, os.path.expanduser(value))) if value.startswith((".", "~")) else value


def _read(path: str) -> dict[str, object]:
    if not os.path.isfile(path):
        return {}
    import tomllib

    with open(path, "rb") as file:
        try:
            return tomllib.loads(decode(file.read()) or "")
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError("bad_setting", f"{path} is not valid TOML: {error}. Mend it or remove it.") from None
