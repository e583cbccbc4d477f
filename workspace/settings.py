"""Settings come from the environment, then the project's `.myc/config.toml`, then the user's."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from typing import NamedTuple

from myc.workspace.environment import Environment
from myc.workspace.errors import InputError
from myc.workspace.root import STATE_FOLDER
from myc.workspace.stamps import settled_stamp
from myc.workspace.text import NOT_TEXT, decode
from myc.workspace.trust import SETTINGS_FILE

_PATH_NAMES = ("model", "models")
_NAMES = (*_PATH_NAMES, "default_branch", "languages", "confirmations")


class Setting(NamedTuple):
    value: str
    # The file that sets it. None for a variable.
    file: str | None


def setting(environment: Environment, root: str | None, name: str) -> str | None:
    """`model` is also `MYC_MODEL`. A model's value that starts with `.` or `~` is a path, from where it was set."""
    found = setting_with_source(environment, root, name)
    return found.value if found else None


def project_file(root: str) -> str:
    return f"{root}/{STATE_FOLDER}/{SETTINGS_FILE}"


def setting_with_source(environment: Environment, root: str | None, name: str) -> Setting | None:
    if value := environment.variables.get(f"MYC_{name.upper()}"):
        return Setting(_expanded(name, value, environment.folder), None)
    for file, base in _files(environment, root):
        settings = _read(file)
        if (found := settings.get(name)) is None:
            _refuse_near_misses(file, settings, name)
        else:
            if not isinstance(found, str):
                raise InputError("bad_setting", f"In {file}, {name} must be text in quotes.")
            if "\0" in found:
                raise InputError("bad_setting", f"In {file}, {name} holds a NUL character. Remove it.")
            return Setting(_expanded(name, found, base), file)
    return None


def confirmations_reserved_by(environment: Environment, root: str) -> str | None:
    """The file or variable that reserves confirmations for people, if any does. No other source can lift that."""
    variable = "MYC_CONFIRMATIONS"
    values: dict[str, object] = {variable: environment.variables.get(variable) or None}
    for file, _ in _files(environment, root):
        settings = _read(file)
        values[file] = settings.get("confirmations")
        if values[file] is None:
            _refuse_near_misses(file, settings, "confirmations")
    for source, value in values.items():
        if value not in (None, "anyone", "people"):
            raise InputError("bad_setting", f'In {source}, confirmations must be "people" or "anyone".')
    return next((source for source, value in values.items() if value == "people"), None)


def table(file: str, name: str, example: str) -> dict[str, object]:
    """A setting that is a table, from this one file."""
    settings = _read(file)
    if name not in settings:
        _refuse_near_misses(file, settings, name)
    found = settings.get(name, {})
    if not isinstance(found, dict):
        raise InputError(
            "bad_setting", f"In {file}, {name} must be a table: a line [{name}], then lines like {example}."
        )
    return found


def sources_of(environment: Environment, root: str, name: str) -> dict[str, object]:
    """These change whenever the setting may have. Reading a file loads the decoder, so its answer is worth keeping."""
    sources: dict[str, object] = {"variable": environment.variables.get(f"MYC_{name.upper()}")}
    now = time.time_ns()
    for file, _ in _files(environment, root):
        with suppress(OSError):
            sources[file] = settled_stamp(os.stat(file), now) or now
    return sources


def _files(environment: Environment, root: str | None) -> list[tuple[str, str]]:
    """Each comes with the folder that its paths start from."""
    user_folder = environment.user_path("XDG_CONFIG_HOME", ".config")
    projects = [(project_file(root), root)] if root else []
    return [*projects, (f"{user_folder}/{SETTINGS_FILE}", user_folder)]


def _refuse_near_misses(file: str, settings: dict[str, object], name: str) -> None:
    """Refuse a misspelt or misplaced setting. Other unknown keys are allowed, since a newer myc may use them."""
    for key, value in settings.items():
        from difflib import get_close_matches

        if isinstance(value, dict) and name in value:
            raise InputError("bad_setting", f"In {file}, {name} belongs at the top, above [{key}].")
        if key not in _NAMES and get_close_matches(key.lower(), [name], cutoff=0.8):
            raise InputError("bad_setting", f"In {file}, {key} is not a setting. Did you mean {name}?")


def _expanded(name: str, value: str, base: str) -> str:
    is_path = name in _PATH_NAMES and value.startswith((".", "~"))
    return os.path.abspath(os.path.join(base, os.path.expanduser(value))) if is_path else value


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
