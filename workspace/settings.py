"""Settings come from the environment, then the project's `.myc/config.toml`, then the user's."""

from __future__ import annotations

import os

from myc.workspace.environment import Environment
from myc.workspace.errors import InputError
from myc.workspace.root import STATE_FOLDER
from myc.workspace.text import NOT_TEXT, decode

_NAMES = ("model", "models")


def setting(environment: Environment, root: str | None, name: str) -> str | None:
    """`model` is also `MYC_MODEL`. A value that starts with `.` or `~` is a path, from where it was set."""
    if value := environment.variables.get(f"MYC_{name.upper()}"):
        return _expanded(value, environment.folder)
    user_folder = environment.user_path("XDG_CONFIG_HOME", ".config")
    projects = [(f"{root}/{STATE_FOLDER}/config.toml", root)] if root else []
    for file, base in (*projects, (f"{user_folder}/config.toml", user_folder)):
        settings = _read(file)
        if (found := settings.get(name)) is None:
            _refuse_near_misses(file, settings, name)
        else:
            if not isinstance(found, str):
                raise InputError("bad_setting", f"In {file}, {name} must be text in quotes.")
            return _expanded(found, base)
    return None


def _refuse_near_misses(file: str, settings: dict[str, object], name: str) -> None:
    """Refuse a misspelt or misplaced setting. Other unknown keys are allowed, since a newer myc may use them."""
    for key, value in settings.items():
        from difflib import get_close_matches

        if isinstance(value, dict) and name in value:
            raise InputError("bad_setting", f"In {file}, {name} belongs at the top, above [{key}].")
        if key not in _NAMES and get_close_matches(key.lower(), [name], cutoff=0.8):
            raise InputError("bad_setting", f"In {file}, {key} is not a setting. Did you mean {name}?")


def _expanded(value: str, base: str) -> str:
    return os.path.abspath(os.path.join(base, os.path.expanduser(value))) if value.startswith((".", "~")) else value


def _read(path: str) -> dict[str, object]:
    if not os.path.isfile(path):
        return {}
    import tomllib

    with open(path, "rb") as file:
        text = decode(file.read())
    if text is None:
        raise InputError("bad_setting", f"{path} is {NOT_TEXT}. Save it as UTF-8.")
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError("bad_setting", f"{path} is not valid TOML: {error}. Mend it or remove it.") from None
