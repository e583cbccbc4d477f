"""The entry point: run one command, and turn each kind of failure into a message and an exit code."""

from __future__ import annotations

import atexit
import gc
import os
import signal
import sys
from contextlib import suppress

from myc.cli import arguments, output
from myc.workspace import VERSION
from myc.workspace.errors import InputError, MycError, StorageError
from myc.workspace.text import leave_out_css_selectors

BAD_INPUT = 2
STORAGE_TROUBLE = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(words: list[str] | None = None) -> int:
    # Parsing makes many small objects and hardly any cycles, so frequent collections only cost time.
    gc.set_threshold(100_000)
    # The collections at exit are wasted too, since every database has been closed by then.
    atexit.register(gc.freeze)
    leave_out_css_selectors()
    words = sys.argv[1:] if words is None else words
    output.prepare_streams()
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        with suppress(ValueError):  # Only the main thread may set a handler.
            signal.signal(signal.SIGINT, _interrupt)
    if words[:1] == ["hook"] and "--help" not in words:
        # No usage error, nor any other, may reach a host: it would block the user's prompt.
        from myc.cli.hosts.hooks import run_hook

        return run_hook(words[1:])
    flags = set(arguments.split_at_dashes(words)[0])
    try:
        return _run(words, flags)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as failure:
        if os.environ.get("MYC_TRACEBACK"):
            raise
        error = failure if isinstance(failure, MycError) else _internal_error(failure)
        with suppress(BrokenPipeError, StorageError):
            output.print_error(error, "--json" in flags)
        return BAD_INPUT if isinstance(error, InputError) else STORAGE_TROUBLE


def _run(words: list[str], flags: set[str]) -> int:
    name, rest = arguments.split_command(words)
    wants_help = not words or not {"-h", "--help"}.isdisjoint(arguments.split_at_dashes(rest)[0])
    if "--version" in flags:
        return _say("version", VERSION, flags, heading="myc ")
    if name not in arguments.COMMANDS:
        if not wants_help:
            raise _missing_command(name)
        return _say("help", arguments.overview(name), flags)
    command = arguments.load(name)
    parser = arguments.parser_for(name, command)
    if wants_help:
        return _say("help", parser.format_help().rstrip(), flags)
    options = parser.read(rest)
    context = command.context(options)
    answer = command.answer(context, options)
    output.print_answer(answer, context.paging, context.warnings, as_json=options.json)
    return answer.exit_code


def _interrupt(*_: object) -> None:
    """A second Ctrl-C ends the process at once. Raised during clean-up, it would leave us waiting on workers."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    raise KeyboardInterrupt


def _say(key: str, value: str, flags: set[str], heading: str = "") -> int:
    if "--json" in flags:
        output.print_json({key: value, "warnings": []})
    else:
        output.write(f"{heading}{value}\n")
    return 0


def _missing_command(group: str) -> InputError:
    choices = ", ".join(name.split()[1] for name in arguments.COMMANDS if group and name.startswith(f"{group} "))
    return InputError(
        "usage", f"`myc {group}` needs one of: {choices}." if group else "Give a command. `myc --help` lists them."
    )


def _internal_error(failure: Exception) -> MycError:
    """Left alone, Python would print no JSON and exit with 1, which means that a check found something."""
    from traceback import extract_tb

    frame = extract_tb(failure.__traceback__)[-1]
    return MycError(
        "internal",
        f"This is a bug in myc: {failure!r} at {os.path.basename(frame.filename)}:{frame.lineno}."
        " MYC_TRACEBACK=1 shows more.",
    )
