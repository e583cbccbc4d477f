"""Each tool runs the command of the same name, so answers and budgets are those of the command line.

No tool confirms a candidate or an anchor: vouching is for a person.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from typing import Annotated, Literal

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from myc.cli import arguments, output
from myc.cli.command import Context
from myc.workspace import VERSION
from myc.workspace.errors import MycError
from myc.workspace.text import printable

_INSTRUCTIONS = (
    "myc indexes this repository and keeps notes attached to its code. Recall before changing unfamiliar code, and"
    " remember decisions with their reasons. A target is path:START-END, path::Qualified.name, a unique name or a path."
    " When working in another worktree, pass it as `cwd`."
)
Cwd = Annotated[str | None, Field(description="A folder in the checkout or worktree to answer for")]
Target = Annotated[str, Field(description="path:START-END, path::Qualified.name, a unique name, or a path")]
Offset = Annotated[int | None, Field(description="Rows to pass over, to go on where an answer was cut")]
Option = str | int | list[str] | None

_one_at_a_time = threading.Lock()


def build(directory: str) -> MCPServer:
    server = MCPServer("myc", version=VERSION, instructions=_INSTRUCTIONS, log_level="WARNING")
    reads = server.tool(structured_output=False, annotations=ToolAnnotations(read_only_hint=True))
    writes = server.tool(structured_output=False)

    def run(name: str, cwd: str | None, *given: str | None, **options: Option) -> str:
        return _run(name, directory, cwd, [word for word in given if word is not None], options)

    @reads
    def myc_recall(
        query: str = "", near: Target | None = None, limit: int | None = None, offset: Offset = None, cwd: Cwd = None
    ) -> str:
        """Search the project's notes: why code is as it is, past decisions, pitfalls. Naming a function, or giving
        `near`, also finds the notes on it, its callers and its callees. Nothing stored means no result."""
        return run("recall", cwd, query, near=near, limit=limit, offset=offset)

    @writes
    def myc_remember(
        text: str,
        anchors: list[Target] | None = None,
        kind: Literal["note", "decision"] = "note",
        tags: list[str] | None = None,
        cwd: Cwd = None,
    ) -> str:
        """Store a lasting note: what, and why. Anchor it to the code it is about, and it follows that code."""
        return run("remember", cwd, _not_stdin(text), anchor=anchors, kind=kind, tag=tags)

    @writes
    def myc_update(id: str, text: str | None = None, retract: bool = False, cwd: Cwd = None) -> str:
        """Correct a note's text, or retract a note that no longer holds. Earlier texts are kept."""
        if not retract:
            return run("update", cwd, id, text=_not_stdin(text))
        # The command prints the note, which might be one that still waits for review.
        run("retract", cwd, id)
        return f"Retracted {id}."

    @reads
    def myc_prime(budget: int | None = None, cwd: Cwd = None) -> str:
        """The project's most important notes, within a budget of bytes."""
        return run("prime", cwd, budget=budget)

    @reads
    def myc_anchors(target: Target | None = None, offset: Offset = None, cwd: Cwd = None) -> str:
        """The notes anchored to some code. Without a target, the status of every anchor, most doubtful first."""
        return run("anchor of" if target else "anchor check", cwd, target or None, offset=offset)

    @reads
    def myc_callers(
        target: Target, direction: Literal["in", "out"] = "in", depth: int = 1, offset: Offset = None, cwd: Cwd = None
    ) -> str:
        """Who calls a function or class, or with direction "out" what it calls. Calls marked ? are only possible."""
        return run("callers", cwd, target, direction=direction, depth=depth, offset=offset)

    @reads
    def myc_impact(
        revision: str | None = None,
        limit: int | None = None,
        depth: int | Literal["all"] | None = None,
        cwd: Cwd = None,
    ) -> str:
        """What the uncommitted change, or all since a revision, puts at risk: callers, tests to run, and notes.
        `limit` is the rows in each section, and `depth` how many calls away to look for tests."""
        return run("impact", cwd, revision, limit=limit, depth=depth)

    @reads
    def myc_symbol(name: str, offset: Offset = None, cwd: Cwd = None) -> str:
        """Where a name, or a Qualified.name, is defined."""
        return run("symbol", cwd, name, offset=offset)

    @reads
    def myc_search(query: str, limit: int | None = None, offset: Offset = None, cwd: Cwd = None) -> str:
        """Find definitions by words in their names, docs and bodies, when the name is not known."""
        return run("search", cwd, query, limit=limit, offset=offset)

    @reads
    def myc_skeleton(path: str, offset: Offset = None, cwd: Cwd = None) -> str:
        """A file's signatures without their bodies: far cheaper than reading it."""
        return run("skeleton", cwd, path, offset=offset)

    @writes
    def myc_fact_add(line: str, cwd: Cwd = None) -> str:
        """Store an exact fact: `subject predicate object [^owner] [@2026-03-01]`. A leading ¬ denies it, [brackets]
        mean it was only mentioned, and a term with spaces goes in double quotes."""
        return run("fact add", cwd, _not_stdin(line), by_agent=True)

    @reads
    def myc_fact_ask(
        subject: str = "?",
        predicate: str = "?",
        object: str = "?",
        owner: str | None = None,
        at: str | None = None,
        hops: int = 1,
        cwd: Cwd = None,
    ) -> str:
        """The stored facts that match exactly, where ? matches anything. Lines with ¬ are denials, and lines in
        [brackets] were only mentioned. More hops follow assertions onwards."""
        return run("fact ask", cwd, subject, predicate, object, owner=owner, at=at, hops=hops)

    @writes
    def myc_task_add(
        title: str,
        priority: int | None = None,
        parent: str | None = None,
        blocked_by: list[str] | None = None,
        anchors: list[Target] | None = None,
        cwd: Cwd = None,
    ) -> str:
        """Add a task. Priority 0 is the highest. It inherits its parent's blockers."""
        return run("task add", cwd, title, priority=priority, parent=parent, anchor=anchors, blocked_by=blocked_by)

    @writes
    def myc_tasks(
        which: Literal["ready", "claim", "open"] = "ready",
        holder: str | None = None,
        offset: Offset = None,
        cwd: Cwd = None,
    ) -> str:
        """List the tasks that are ready, or all open ones. "claim" takes the first ready task for an hour."""
        if which == "open":
            return run("task list", cwd, offset=offset)
        return run("ready", cwd, offset=offset, claim=which == "claim", as_=holder)

    @writes
    def myc_task_update(
        id: str,
        action: Literal["show", "edit", "close", "renew", "release", "block"],
        title: str | None = None,
        priority: int | None = None,
        comment: str | None = None,
        blocker: str | None = None,
        holder: str | None = None,
        cwd: Cwd = None,
    ) -> str:
        """Act on a task: show it; edit its title or priority or add a comment; close it; renew or release your claim;
        or block it on another task."""
        if not id.startswith("t-"):
            raise ToolError("A task's id starts with t-.")
        if action == "edit":
            return run("update", cwd, id, title=title, priority=priority, comment=comment)
        if action in ("renew", "release"):
            return run(f"task {action}", cwd, id, as_=holder)
        if action == "block":
            return run("task dep", cwd, id, blocker)
        return run("close", cwd, id, comment=comment) if action == "close" else run("show", cwd, id)

    return server


def _run(name: str, directory: str, cwd: str | None, given: list[str], options: dict[str, Option]) -> str:
    """The workspace is opened afresh for each call, so no answer is stale or for another checkout."""
    command = arguments.load(name)
    try:
        parsed = arguments.parser_for(name, command).read([*_flags(options), "--", *given])
        context = Context(os.path.join(directory, cwd or ""), parsed)
        with _one_at_a_time:
            text = output.as_text(command.answer(context), command.pages, parsed)
    except MycError as error:
        raise ToolError(printable(error.message)) from None
    return text + "".join(f"warning: {printable(warning)}\n" for warning in context.warnings)


def _flags(options: dict[str, Option]) -> Iterator[str]:
    for name, given in options.items():
        flag = f"--{name.rstrip('_').replace('_', '-')}"
        for value in given if isinstance(given, list) else [given]:
            if value is True:
                yield flag
            elif value is not None and value is not False:
                yield f"{flag}={value}"


def _not_stdin(text: str | None) -> str | None:
    """To a command a dash means standard input, which here is the protocol's."""
    return "- " if text == "-" else text
