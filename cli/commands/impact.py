"""The command that says what a change puts at risk."""

from __future__ import annotations

import re
from argparse import Namespace

from myc.cli import views
from myc.cli.command import Answer, Argument, Context, at_least, command

_HEADINGS = {
    "notes": "Notes at risk",
    "symbols": "Changed symbols",
    "callers": "Callers",
    "tests": "Tests that reach them",
}


@command(
    Argument(
        "revision", nargs="?", metavar="REV", help="everything since this commit; by default, what is uncommitted"
    ),
    Argument("--format", choices=("text", "markdown"), default="text", help="markdown suits a pull request comment"),
    Argument("--rows", type=at_least(1), default=20, metavar="N", help="rows in each section of the text (default 20)"),
    example="myc impact main --format markdown",
)
def impact(context: Context, options: Namespace) -> Answer:
    """Show what a change puts at risk: symbols, callers, tests and notes.

    A note is at risk when its own code changed, or when its code calls something that did.
    """
    from myc.memory.impact import impact

    symbols, callers, tests, notes = impact(context.checkout, options.revision)
    data = {
        "symbols": [{**symbol._asdict(), "change": change} for symbol, change in symbols],
        "callers": [call._asdict() for call in callers],
        "tests": [test._asdict() for test in tests],
        "notes": [{**views.note_data(note), "via": via, "reason": reason} for note, via, reason in notes],
    }
    # Each row is a place or an id, and the words about it.
    sections = {
        "notes": [(note.id, f"{' '.join(views.preview(note).split())} ({reason})") for note, _, reason in notes],
        "symbols": [(f"{s.path}:{s.start}", f"{s.qualified_name} ({change})") for s, change in symbols],
        "callers": [
            (f"{c.path}:{c.line}", f"{c.caller} {'may call' if c.reason else 'calls'} {c.callee}") for c in callers
        ],
        "tests": [(test.path, test.name) for test in tests],
    }
    is_markdown = options.format == "markdown"
    lines = []
    for name, rows in sections.items():
        if rows:
            lines.append(f"{'### ' * is_markdown}{_HEADINGS[name]} ({len(rows):,})")
            lines += [
                f"- {_code(at)} {_code(words)}" if is_markdown else f"  {at}  {words}"
                for at, words in rows[: options.rows]
            ]
            if len(rows) > options.rows:
                lines.append(f"{'-' if is_markdown else ' '} and {len(rows) - options.rows:,} more, which --rows shows")
    return Answer(data, lines, "" if lines else "No symbol has changed, and no note is at risk.")


def _code(text: str) -> str:
    """In a code span, a user's text can be neither markup nor a mention."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * (len(fence) > 1)
    return f"{fence}{padding}{' '.join(text.split())}{padding}{fence}"
