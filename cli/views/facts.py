"""How facts look."""

from __future__ import annotations

from myc.cli.answer import Answer
from myc.memory.facts.asking import Answered, is_assertion
from myc.workspace.text import counted


def added(lines: list[str]) -> Answer:
    return Answer({"added": lines}, lines, "" if lines else "Nothing new.")


def changed(what: str, line: str) -> Answer:
    return Answer({what: [line]}, [f"{what.capitalize()}: {line}"])


def answered(found: Answered) -> Answer:
    entries, conflicts, dropped = found
    sections = {
        "facts": [entry for entry in entries if is_assertion(entry.fact)],
        "negated": [entry for entry in entries if entry.fact.negated and not entry.fact.mentioned],
        "mentioned": [entry for entry in entries if entry.fact.mentioned],
    }
    data = {name: [entry.fact.line for entry in section] for name, section in sections.items()}
    by_agent = [entry.fact.line for entry in entries if entry.by_agent]
    rows = [entry.text for section in sections.values() for entry in section]
    footer = "" if entries else "# No fact matches."
    if dropped:
        footer = f"# {counted(dropped, 'line')} dropped"
    return Answer({**data, "conflicts": conflicts, "by_agent": by_agent, "dropped": dropped}, rows, footer)
