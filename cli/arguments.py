"""Read a command line. Only the chosen command's parser is ever built."""

from __future__ import annotations

import argparse
from importlib import import_module
from typing import NoReturn

from myc.cli.command import Argument, Command, at_least
from myc.cli.commands import GROUPS
from myc.memory.service.paging import SMALLEST_BUDGET
from myc.workspace.errors import InputError

COMMANDS = {name: module for group in GROUPS.values() for name, module in group.items()}

_COMMON = (
    Argument("--json", action="store_true", help="print one JSON object"),
    Argument("-C", dest="directory", default=".", metavar="DIR", help="run as if started in DIR"),
)
_PAGING = (
    Argument("--limit", type=at_least(1), metavar="N", help="give at most N rows"),
    Argument("--offset", type=at_least(0), default=0, metavar="N", help="pass over the first N rows"),
    Argument("--budget", type=at_least(SMALLEST_BUDGET), metavar="BYTES", help="cut the rows to this size"),
)
_ALSO_UNDER_TASK = {"ready", "show", "update", "close"}

_INTRODUCTION = """\
usage: myc [-C DIR] COMMAND ... [--json]

Index a repository, and keep notes attached to the code they describe.
"""
_CLOSING = """\
Options
  -C DIR            run as if started in DIR
  --json            print one JSON object
  --version         print the version

A TARGET is path:START-END, path:LINE, path::Qualified.name, a unique name, or a path.
An anchor's TARGET may also be a folder, or a glob in quotes.
An id may be cut short. Colour is for terminals only, and NO_COLOR turns it off.
`myc COMMAND --help` gives a command's options and an example."""


# No argument from a shell can hold this, so it can mark those that follow `--`.
_LITERAL = "\0"


class Parser(argparse.ArgumentParser):
    def read(self, words: list[str]) -> argparse.Namespace:
        """Options may stand anywhere before `--`, which argparse forgets when it allows that."""
        options, literals = split_at_dashes(words)
        marked = [_LITERAL + word if word.startswith("-") else word for word in literals]
        parsed = self.parse_intermixed_args([*options, *marked])
        return argparse.Namespace(**{name: _unmarked(value) for name, value in vars(parsed).items()})

    def error(self, message: str) -> NoReturn:
        raise InputError("usage", f"{message.replace(_LITERAL, '')}. See `{self.prog} --help`.")


def split_at_dashes(words: list[str]) -> tuple[list[str], list[str]]:
    """The words that may be options, and those after `--`, which never are."""
    position = words.index("--") if "--" in words else len(words)
    return words[:position], words[position + 1 :]


def _unmarked(value: object) -> object:
    if isinstance(value, list):
        return list(map(_unmarked, value))
    return value.removeprefix(_LITERAL) if isinstance(value, str) else value


def load(name: str) -> Command:
    module = vars(import_module(f"myc.cli.commands.{COMMANDS[name]}"))
    function = name.replace(" ", "_").replace("-", "_")
    # A trailing underscore keeps a command such as `map` from hiding the built-in.
    found: Command = module.get(f"{function}_") or module[function]
    return found


def split_command(words: list[str]) -> tuple[str, list[str]]:
    """The command's name, or as much of it as was given, and all the other words."""
    position = 0
    while position < len(words) and words[position].startswith("-"):
        position += 2 if words[position] == "-C" else 1
    options, rest = words[:position], words[position:]
    match rest:
        case ["help", *others]:
            return split_command([*options, *others, "--help"])
        case ["task", name, *others] if name in _ALSO_UNDER_TASK:
            return name, options + others
        case [group, name, *others] if f"{group} {name}" in COMMANDS:
            return f"{group} {name}", options + others
        case [name, *others] if name in COMMANDS:
            return name, options + others
    given = [word for word in rest[:2] if not word.startswith("-")]
    if not given or (len(given) == 1 and _is_group(given[0])):
        return "".join(given), words
    raise _no_such_command(given)


def _is_group(word: str) -> bool:
    return any(name.startswith(f"{word} ") for name in COMMANDS)


def _no_such_command(given: list[str]) -> InputError:
    from difflib import get_close_matches

    firsts = get_close_matches(given[0], {name.split()[0] for name in COMMANDS}, n=1)
    # After a group, even a mistyped one, the next word is part of the name.
    typed = " ".join(given) if firsts and _is_group(firsts[0]) else given[0]
    close = "".join(f" Did you mean `myc {name}`?" for name in get_close_matches(typed, COMMANDS, n=1))
    return InputError("usage", f"There is no command {typed!r}.{close} `myc --help` lists them.")


def parser_for(name: str, command: Command) -> Parser:
    parser = Parser(
        prog=f"myc {name}",
        description=(command.run.__doc__ or "").replace("\n    ", "\n").strip(),
        epilog="example:\n  " + command.example.replace("\n", "\n  "),
        # A fixed width also spares argparse its import of shutil.
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=100, max_help_position=28),
        allow_abbrev=False,
    )
    for argument in arguments_of(command):
        parser.add_argument(*argument.names, **argument.settings)
    return parser


def arguments_of(command: Command) -> tuple[Argument, ...]:
    return (*command.arguments, *(_PAGING if command.paged else ()), *_COMMON)


def overview(prefix: str = "") -> str:
    sections = [_INTRODUCTION]
    for heading, group in GROUPS.items():
        summaries = {name: (load(name).run.__doc__ or "").split("\n")[0] for name in group if name.startswith(prefix)}
        if summaries:
            sections.append("".join([f"{heading}\n", *(f"  {name:17} {text}\n" for name, text in summaries.items())]))
    return "\n".join([*sections, _CLOSING])
