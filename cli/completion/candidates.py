"""What may come next on a command line."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress

from myc.cli import arguments
from myc.cli.command import Argument
from myc.memory.service import completion
from myc.memory.service.request import Request
from myc.workspace.errors import MycError


def candidates(words: list[str]) -> list[str]:
    """For the last word, which may be empty. With none, the shell offers files."""
    *before, typed = words or [""]
    with suppress(MycError):
        # Shells read one candidate from each line, and would insert an escape as it stands.
        return sorted({word for word in _offered(before, typed) if word.startswith(typed) and word.isprintable()})
    return []


def _offered(before: list[str], typed: str) -> Iterable[str]:
    if before[-1:] == ["-C"] or "--" in before:
        return ()
    directory = os.path.expanduser(before[before.index("-C") + 1]) if "-C" in before else "."
    name, rest = arguments.split_command(before)
    rest = [word for word in rest if word != "--help"]
    prefix = f"{name} " if name else ""
    subcommands = [other.removeprefix(prefix).split()[0] for other in arguments.COMMANDS if other.startswith(prefix)]
    if name not in arguments.COMMANDS:
        return ["--help", "--version", "-C"] if typed.startswith("-") else subcommands
    known = arguments.arguments_of(arguments.load(name))
    options = {flag: argument for argument in known for flag in argument.names if flag.startswith("-")}
    if rest and _takes_a_value(options.get(rest[-1])):
        return _values(options[rest[-1]], typed, directory)
    if typed.startswith("-"):
        return [*options, "--help"]
    pairs = zip(["", *rest], rest, strict=False)
    given = sum(not word.startswith("-") and not _takes_a_value(options.get(previous)) for previous, word in pairs)
    positional = [argument for argument in known if argument.names[0] not in options]
    waiting = positional[given:] or [argument for argument in positional if argument.settings.get("nargs") == "+"]
    return _values(waiting[0], typed, directory) if waiting else subcommands


def _takes_a_value(option: Argument | None) -> bool:
    return option is not None and option.settings.get("action") != "store_true"


def _values(argument: Argument, typed: str, directory: str) -> Iterable[str]:
    if "choices" in argument.settings:
        return map(str, argument.settings["choices"])
    with Request.open(directory) as request:
        return [word for kind in argument.offers for word in completion.offers(request, kind, typed)]
