"""The entry point: run one command, and turn each kind of failure into a message and an exit code."""

from __future__ import annotations

import io
import os
import sys

from myc.cli import arguments, output
from myc.cli.command import Context
from myc.workspace import VERSION
from myc.workspace.errors import InputError, MycError, StorageError

BAD_INPUT = 2
STORAGE_TROUBLE = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(words: list[str] | None = None) -> int:
    words = sys.argv[1:] if words is None else words
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    as_json = "--json" in (words[: words.index("--")] if "--" in words else words)
    try:
        return _run(words, as_json)
    except MycError as error:
        output.print_error(error, as_json)
        return BAD_INPUT if isinstance(error, InputError) else STORAGE_TROUBLE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED


def _run(words: list[str], as_json: bool) -> int:
    name, rest = arguments.split_command(words)
    if name not in arguments.COMMANDS:
        return _without_command(name, rest, as_json)
    command = arguments.load(name)
    options = arguments.parser_for(name, command).parse_intermixed_args(rest)
    from myc.workspace.database import DatabaseError

    context = Context(options.directory, options)
    try:
        answer = command.run(context, options)
    except (DatabaseError, OSError) as error:
        if isinstance(error, BrokenPipeError):
            raise
        raise StorageError(
            "storage", f"Cannot use the workspace: {error}. Check its disk space and permissions."
        ) from error
    finally:
        context.close()
    output.print_answer(answer, command.pages, options, context.warnings)
    return answer.exit_code


def _without_command(group: str, words: list[str], as_json: bool) -> int:
    if "--version" in words:
        output.print_json({"version": VERSION, "warnings": []}) if as_json else print(f"myc {VERSION}")
    elif not words or {"-h", "--help"} & set(words):
        print(arguments.overview(group))
    else:
        choices = ", ".join(name.split()[1] for name in arguments.COMMANDS if group and name.startswith(f"{group} "))
        raise InputError(
            "usage", f"`myc {group}` needs one of: {choices}." if group else "Give a command. `myc --help` lists them."
        )
    return 0
