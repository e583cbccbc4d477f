"""Write the command reference from each command's `--help`. `make docs` runs this, and a test checks for drift."""

from __future__ import annotations

import re

from myc.cli import arguments
from myc.cli.commands import GROUPS

_INTRODUCTION = """\
# Commands

`make docs` writes this page from `myc COMMAND --help`. Every command also takes `--json` and `-C DIR`.
[Usage](usage.md) explains targets, exit codes, and paging with `--limit`, `--offset` and `--budget`."""
_COMMON_OPTIONS = (
    r"^  (?:-h, --help|--json|-C DIR|--limit N +give at most N rows$|--offset N|--budget BYTES +cut).*\n"
    r"|\s+\[(?:-h|--json|-C DIR)\]"
)


def reference() -> str:
    sections = [_INTRODUCTION]
    for heading, group in GROUPS.items():
        sections.append(f"## {heading}")
        sections += [f"### myc {name}\n\n```text\n{_help(name)}```" for name in group]
    return "\n\n".join(sections)


def _help(name: str) -> str:
    text = arguments.parser_for(name, arguments.load(name)).format_help()
    return re.sub(_COMMON_OPTIONS, "", text, flags=re.MULTILINE).replace("options:\n\n", "")


if __name__ == "__main__":
    print(reference())
