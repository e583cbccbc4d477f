"""The command behind shell completion."""

from __future__ import annotations

import os
from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command
from myc.workspace.errors import InputError

_SHELLS = ("bash", "zsh", "fish")


@command(
    Argument("words", nargs="*", metavar="SHELL", help=f"one of: {', '.join(_SHELLS)}"),
    Argument(
        "--for", dest="asks", action="store_true", help="list what may follow the words after --, as the scripts do"
    ),
    example="myc completion bash",
)
def completion(context: Context, options: Namespace) -> Answer:
    """Print a script that completes commands, options, ids and names.

    In ~/.bashrc:                   eval "$(myc completion bash)"
    In ~/.zshrc, after compinit:    eval "$(myc completion zsh)"
    In ~/.config/fish/config.fish:  myc completion fish | source
    """
    from myc.cli.completion import candidates

    if options.asks:
        found = list(_SHELLS) if options.words[:-1] == ["completion"] else candidates.candidates(options.words)
        return Answer({"candidates": found}, found, style="verbatim")
    if len(options.words) != 1 or options.words[0] not in _SHELLS:
        raise InputError("usage", f"Name one shell: {', '.join(_SHELLS)}. See `myc completion --help`.")
    with open(f"{os.path.dirname(candidates.__file__)}/myc.{options.words[0]}") as file:
        script = file.read()
    return Answer({"script": script}, [script.rstrip()], style="verbatim")
