"""The `myc fact` commands."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.cli.output import DEFAULT_BUDGET
from myc.cli.reading import given_text
from myc.memory.facts import asking, tiers
from myc.memory.facts.syntax import asked_term
from myc.workspace.text import counted, split_lines

_LINE = Argument("line", metavar="LINE", help="subject predicate object, then optionally ^owner and @when")


@command(
    Argument("line", metavar="LINE", help="subject predicate object [^owner] [@when], or - for lines on stdin"),
    Argument("--pin", action="store_true", help="never evict it"),
    Argument("--by-agent", action="store_true", help="mark it as an agent's, and keep it local until `myc sync`"),
    example='myc fact add "api retries 3 ^alice @2026-03-01"',
)
def fact_add(context: Context, options: Namespace) -> Answer:
    """Store an exact fact.

    A leading ! or ¬ denies it, and [brackets] around the three terms mean that it was only mentioned.
    """
    lines = [options.line]
    if options.line == "-":
        lines = [line for line in split_lines(given_text("-")) if line.strip() and not line.lstrip().startswith("#")]
    added = tiers.add(context.checkout, lines, pin=options.pin, by_agent=options.by_agent)
    return Answer({"added": added}, added, "" if added else "Nothing new.")


@command(
    *(Argument(name, metavar=name.upper(), help="a term, or ? for any") for name in ("subject", "predicate", "object")),
    Argument("--owner", metavar="O", help="only this owner's facts"),
    Argument("--at", metavar="DATE", help="what held on this day (default: today)"),
    Argument("--hops", type=at_least(0), default=1, metavar="N", help="follow assertions this far (default: 1)"),
    Argument("--budget", type=at_least(0), metavar="BYTES", help="drop whole lines to fit"),
    example="myc fact ask api '?' '?' --hops 2",
)
def fact_ask(context: Context, options: Namespace) -> Answer:
    """List the facts that match, with denials and mentions set apart."""
    subject, predicate, target = map(asked_term, (options.subject, options.predicate, options.object))
    budget = DEFAULT_BUDGET if options.budget is None and not options.json else options.budget
    owner = options.owner and asked_term(options.owner.removeprefix("^"))
    entries, conflicts, dropped = asking.ask(
        context.checkout, (subject, predicate, target), owner=owner, at=options.at, hops=options.hops, budget=budget
    )
    sections = {
        "facts": [entry for entry in entries if asking.is_assertion(entry.fact)],
        "negated": [entry for entry in entries if entry.fact.negated and not entry.fact.mentioned],
        "mentioned": [entry for entry in entries if entry.fact.mentioned],
    }
    for conflict in conflicts:
        context.warn(f"In conflict: {' / '.join(conflict)}")
    data = {name: [entry.fact.line for entry in found] for name, found in sections.items()}
    by_agent = [entry.fact.line for entry in entries if entry.by_agent]
    rows = [entry.text for found in sections.values() for entry in found]
    footer = f"# {counted(dropped, 'line')} dropped" if dropped else "" if entries else "# No fact matches."
    return Answer({**data, "conflicts": conflicts, "by_agent": by_agent, "dropped": dropped}, rows, footer)


@command(_LINE, Argument("--remove", action="store_true", help="unpin it"), example='myc fact pin "api retries 3"')
def fact_pin(context: Context, options: Namespace) -> Answer:
    """Keep a fact at the head of every session."""
    return _done(
        "unpinned" if options.remove else "pinned", tiers.pin(context.checkout, options.line, pinned=not options.remove)
    )


@command(_LINE, example='myc fact forget "api retries 3"')
def fact_forget(context: Context, options: Namespace) -> Answer:
    """Stop answering with a fact, here and after any merge."""
    return _done("forgotten", tiers.forget(context.checkout, options.line))


@command(_LINE, example='myc fact restore "api retries 3"')
def fact_restore(context: Context, options: Namespace) -> Answer:
    """Bring an evicted or forgotten fact back, verbatim."""
    return _done("restored", tiers.restore(context.checkout, options.line))


def _done(what: str, line: str) -> Answer:
    return Answer({what: [line]}, [f"{what.capitalize()}: {line}"])
