"""The MCP tools. Each calls the service and renders the result with the terminal's views, so the answers are the same.

No tool confirms a candidate: that is for a person. An anchor that a tool confirms is marked as confirmed by an agent.
"""

from __future__ import annotations

from typing import Annotated, Literal

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from myc.cli.answer import DEFAULT_BUDGET, Answer
from myc.cli.background import embed_the_rest
from myc.cli.mcp.calling import ToolRunner
from myc.cli.views import anchors as anchor_views
from myc.cli.views import code as code_views
from myc.cli.views import docs as doc_views
from myc.cli.views import facts as fact_views
from myc.cli.views import impact as impact_views
from myc.cli.views import items as item_views
from myc.cli.views import notes as note_views
from myc.cli.views import remembering as remembering_views
from myc.cli.views import search as search_views
from myc.cli.views import spans as span_views
from myc.cli.views import tasks as task_views
from myc.cli.views import triage as triage_views
from myc.cli.views import uses as use_views
from myc.cli.views import why as why_views
from myc.indexer.records import UseKind
from myc.memory.notes.writing import Draft
from myc.memory.records import is_task_id
from myc.memory.service import anchors as anchor_service
from myc.memory.service import (
    changes,
    code,
    definitions,
    docs,
    facts,
    items,
    notes,
    priming,
    remembering,
    search,
    spans,
    tasks,
    triage,
    uses,
    why,
)
from myc.memory.service.request import Request
from myc.memory.tasks.graph import Details
from myc.memory.triage.records import Action, TriageAnswer
from myc.workspace import VERSION

_INSTRUCTIONS = (
    "myc indexes this repository and keeps notes attached to its code. Recall before changing unfamiliar code, and"
    " remember decisions with their reasons. myc_read gives code with its notes, myc_why the docs and commits behind"
    " it, and myc_refs every use of a name."
    " A target is path:START-END, path::Qualified.name, a unique name or a path."
    " An anchor may also be on a folder or a glob."
    " When working in another worktree, pass it as `cwd`."
)
Cwd = Annotated[str | None, Field(description="A folder in the checkout or worktree to answer for")]
Target = Annotated[str, Field(description="path:START-END, path::Qualified.name, a unique name, or a path")]
AnchorTarget = Annotated[
    str, Field(description="path:START-END, path::Qualified.name, a unique name, a path, a folder or a glob")
]
NotSecret = Annotated[bool, Field(description="Share text that myc said might be a secret, if it is none")]
Offset = Annotated[int | None, Field(description="Rows to pass over, to go on where an answer was cut")]
Budget = Annotated[int | None, Field(description="The most bytes to answer with")]


class AnswerInput(BaseModel):
    model_config = ConfigDict(extra="forbid")

    anchor: str
    action: Action
    seen: Annotated[str, Field(description="As myc_triage gave it")]
    text: Annotated[str | None, Field(description="For edit")] = None
    target: Annotated[str | None, Field(description="For reanchor: where the code is now")] = None
    not_secret: bool = False


# Its schema is written out in place, since some hosts do not follow a `$ref`.
AnswerInputs = list[Annotated[AnswerInput, WithJsonSchema(AnswerInput.model_json_schema())]]


def build(directory: str) -> MCPServer:
    server = MCPServer("myc", version=VERSION, instructions=_INSTRUCTIONS, log_level="WARNING")
    reads = server.tool(structured_output=False, annotations=ToolAnnotations(read_only_hint=True))
    writes = server.tool(structured_output=False)
    run = ToolRunner(directory)

    @reads
    def myc_recall(
        query: str = "", near: Target | None = None, limit: int | None = None, offset: Offset = None, cwd: Cwd = None
    ) -> str:
        """Search the project's notes: why code is as it is, past decisions, pitfalls. Naming a function, or giving
        `near`, also finds the notes on it, its callers and its callees. A `[weak match]` may be beside the point.
        Passages of the project's docs and comments follow the notes. If nothing fits, there is no result."""

        def answer(request: Request) -> Answer:
            found = search.answer(request, query, near=near)
            if found.unembedded:
                embed_the_rest(request)
            return search_views.recalled(found, request.paging.offset, budget=request.paging.budget)

        return run(answer, cwd, offset, limit)

    @writes
    def myc_remember(
        text: str = "",
        anchors: list[AnchorTarget] | None = None,
        kind: Literal["note", "decision"] = "note",
        tags: list[str] | None = None,
        cwd: Cwd = None,
        not_secret: NotSecret = False,
        passage: str | None = None,
    ) -> str:
        """Store a lasting note: what, and why. Anchor it to the code it is about, and it follows that code. Or give
        a quoted `passage` as path:START-END, which brings its own text and anchors."""
        draft = Draft(text, anchors or (), kind=kind, tags=tags or (), not_secret=not_secret, passage=passage)
        return run(lambda request: remembering_views.one(remembering.store(request, [draft])[0]), cwd)

    @writes
    def myc_update(
        id: str,
        text: str | None = None,
        retract: bool = False,
        cwd: Cwd = None,
        restore: bool = False,
        not_secret: NotSecret = False,
    ) -> str:
        """Correct a note's text, or retract a note that no longer holds. Earlier texts are kept. `restore` undoes a
        retraction, or adopts a note from another branch."""
        if restore:
            if retract or text is not None:
                raise ToolError("Restore the note by itself, and then change it.")
            return run(lambda request: Answer({}, [f"Restored {notes.restore(request, id).note.id}."]), cwd)
        if not retract:
            changes = items.Changes(text)
            return run(lambda request: item_views.whole(items.update(request, id, changes, not_secret=not_secret)), cwd)
        # The note is not shown, because it might be one that still waits for review.
        run(lambda request: note_views.whole(notes.retract(request, id)), cwd)
        return f"Retracted {id}."

    @reads
    def myc_prime(budget: int | None = None, cwd: Cwd = None) -> str:
        """The project's most important notes, within a budget of bytes."""
        return run(lambda request: note_views.primed(priming.prime(request, budget)), cwd)

    @reads
    def myc_anchors(target: AnchorTarget | None = None, offset: Offset = None, cwd: Cwd = None) -> str:
        """The notes anchored to some code. Without a target, the status of every anchor, most doubtful first."""

        def answer(request: Request) -> Answer:
            if target:
                return anchor_views.at_target(anchor_service.at(request, target), target)
            return anchor_views.checked(anchor_service.check(request, most_doubtful_first=True))

        return run(answer, cwd, offset)

    @reads
    def myc_triage(
        since: str | None = None,
        all: bool = False,
        limit: int | None = None,
        offset: Offset = None,
        budget: Budget = None,
        cwd: Cwd = None,
    ) -> str:
        """The notes that a change of code may have made false, each with its diff. `since` keeps what changed since a
        revision: HEAD for uncommitted edits. `all` adds those that changed but are not suspect."""

        def answer(request: Request) -> Answer:
            found = triage.items(request, everything=all, since=since, commits=False)
            rows = triage.with_commits(request, found.rows, triage_views.most_shown(found, request.paging))
            return triage_views.listing(
                found._replace(rows=rows), request.paging, everything=all, advice="Answer with myc_settle."
            )

        return run(answer, cwd, offset, limit, budget)

    @writes
    def myc_settle(answers: AnswerInputs, cwd: Cwd = None) -> str:
        """Answer myc_triage, all or nothing: keep a note that is still true, edit its text, drop it, reanchor it, or
        detach it from this code. Leave out those that you cannot judge."""
        replies = [
            TriageAnswer(**each.model_dump(), label=f"answer {number}") for number, each in enumerate(answers, 1)
        ]
        return run(lambda request: triage_views.settled(triage.settle(request, replies)), cwd)

    @reads
    def myc_callers(
        target: Target, direction: Literal["in", "out"] = "in", depth: int = 1, offset: Offset = None, cwd: Cwd = None
    ) -> str:
        """Who calls a function or class, or with direction "out" what it calls. Calls marked ? are only possible.
        A name means all its overloads, and path:LINE one of them. For a constant, type or field, use myc_refs."""

        def answer(request: Request) -> Answer:
            return use_views.calls(uses.calls(request, target, direction, depth), direction, depth)

        return run(answer, cwd, offset)

    @reads
    def myc_refs(target: Target, kind: UseKind | None = None, offset: Offset = None, cwd: Cwd = None) -> str:
        """Every use of a function, type, constant or field, with its source line: ask before renaming or changing
        one. Unlike a text search, it leaves out namesakes. Uses marked ? are only possible."""
        return run(lambda request: use_views.refs(uses.refs(request, target, kind)), cwd, offset)

    @reads
    def myc_implementations(target: Target, offset: Offset = None, cwd: Cwd = None) -> str:
        """A class's or interface's subclasses and implementers, or a method's overrides, to any depth."""
        return run(lambda request: use_views.implementations(uses.implementations(request, target)), cwd, offset)

    @reads
    def myc_impact(
        revision: str | None = None,
        limit: int | None = None,
        depth: int | Literal["all"] | None = None,
        cwd: Cwd = None,
        staged: bool = False,
        budget: Budget = None,
    ) -> str:
        """What the uncommitted change, or all since a revision, puts at risk: its uses, tests to run, and notes.
        `limit` is the rows in each section, and `depth` how many calls away to look for tests. `staged` takes only
        what git has staged."""
        most_calls = None if depth == "all" else changes.DEFAULT_DEPTH if depth is None else depth

        def answer(request: Request) -> Answer:
            return impact_views.as_text(changes.impact(request, revision, most_calls, staged=staged), limit, budget)

        return run(answer, cwd, limit=limit, budget=budget)

    @reads
    def myc_docs_check(
        paths: list[str] | None = None, since: str | None = None, offset: Offset = None, cwd: Cwd = None
    ) -> str:
        """Names, paths and line links in the docs that no longer lead to the code, and where each went. `since`
        keeps what the change since that revision caused."""
        return run(lambda request: doc_views.checked(docs.check(request, paths or (), since=since), since), cwd, offset)

    @reads
    def myc_symbol(name: str, offset: Offset = None, cwd: Cwd = None) -> str:
        """Where a name, or a Qualified.name, is defined."""
        return run(lambda request: code_views.symbols(code.symbols(request, name), name), cwd, offset)

    @reads
    def myc_search(query: str, limit: int | None = None, offset: Offset = None, cwd: Cwd = None) -> str:
        """Find the code for a description or a task, by its names, docs, bodies, paths and past commits."""

        def answer(request: Request) -> Answer:
            found = definitions.search(request, query)
            if found.unembedded:
                embed_the_rest(request, code=True)
            return search_views.definitions(found, request.paging.offset)

        return run(answer, cwd, offset, limit)

    @reads
    def myc_skeleton(path: str, offset: Offset = None, cwd: Cwd = None) -> str:
        """A file's signatures without their bodies: far cheaper than reading it."""
        return run(lambda request: code_views.skeleton(code.skeleton(request, path), path), cwd, offset)

    @reads
    def myc_read(targets: list[Target], offset: Offset = None, budget: Budget = None, cwd: Cwd = None) -> str:
        """The code of functions, classes, line ranges or whole files, with the notes on it. A name gives all its
        overloads. `offset` counts lines."""

        def answer(request: Request) -> Answer:
            return span_views.as_text(spans.read(request, targets), request.paging)

        return run(answer, cwd, offset, budget=budget)

    @reads
    def myc_why(
        target: Target,
        deep: bool = False,
        all: bool = False,
        offset: Offset = None,
        budget: Budget = None,
        cwd: Cwd = None,
    ) -> str:
        """Why some code is as it is: its notes, the docs that speak of it, and the commits that shaped it, through
        moves and renames. With `deep`, extracted code is followed into its source. `all` adds the commits that only
        reformat it. `offset` counts commits."""

        def answer(request: Request) -> Answer:
            page = why.why(request, target, everything=all, deep=deep, seconds=why.SECONDS_FOR_AGENTS)
            return why_views.as_text(page, request.paging)

        return run(answer, cwd, offset, budget=budget)

    @reads
    def myc_grep(
        text: str,
        path: str | None = None,
        regex: bool = False,
        ignore_case: bool = False,
        offset: Offset = None,
        cwd: Cwd = None,
    ) -> str:
        """Every line that holds some text, with the definition around it and its notes. With `regex`, the text is a
        Python regular expression. `path` narrows the search to a file or folder."""

        def answer(request: Request) -> Answer:
            return code_views.grepped(code.grep(request, text, path, ignore_case=ignore_case, regex=regex))

        return run(answer, cwd, offset)

    @writes
    def myc_fact_add(line: str, cwd: Cwd = None) -> str:
        """Store an exact fact: `subject predicate object [^owner] [@2026-03-01]`. A leading ¬ denies it, [brackets]
        mean it was only mentioned, and a term with spaces goes in double quotes."""
        return run(lambda request: fact_views.added(facts.add(request, [line], by_agent=True)), cwd)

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

        def answer(request: Request) -> Answer:
            found = facts.ask(request, subject, predicate, object, owner=owner, at=at, hops=hops, budget=DEFAULT_BUDGET)
            return fact_views.answered(found)

        return run(answer, cwd)

    @writes
    def myc_task_add(
        title: str,
        priority: int | None = None,
        parent: str | None = None,
        blocked_by: list[str] | None = None,
        anchors: list[AnchorTarget] | None = None,
        cwd: Cwd = None,
    ) -> str:
        """Add a task. Priority 0 is the highest. It inherits its parent's blockers."""

        def answer(request: Request) -> Answer:
            added = tasks.add(
                request, title, priority=priority, parent=parent, blocked_by=blocked_by or (), anchors=anchors or ()
            )
            return task_views.whole(added)

        return run(answer, cwd)

    @writes
    def myc_tasks(
        which: Literal["ready", "claim", "open"] = "ready",
        holder: str | None = None,
        offset: Offset = None,
        cwd: Cwd = None,
    ) -> str:
        """List the tasks that are ready, or all open ones. "claim" takes the first ready task for an hour."""

        def answer(request: Request) -> Answer:
            if which == "open":
                return task_views.listing(tasks.listed(request))
            if which == "claim":
                return task_views.claimed(tasks.claim_next(request, holder))
            return task_views.ready(tasks.ready(request, task_views.most_rows(request.paging)), request.paging)

        return run(answer, cwd, offset)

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
        if not is_task_id(id):
            raise ToolError("A task's id starts with t-.")

        def act(request: Request) -> Details:
            match action:
                case "show":
                    return tasks.show(request, id)
                case "edit":
                    if title is None and priority is None and comment is None:
                        raise ToolError("To edit a task, give a title, a priority or a comment.")
                    return tasks.update(request, id, title=title, priority=priority, comment=comment)
                case "close":
                    return tasks.update(request, id, status="closed", comment=comment)
                case "renew":
                    return tasks.renew(request, id, holder)
                case "release":
                    return tasks.release(request, id, holder)
                case "block":
                    if blocker is None:
                        raise ToolError("To block a task, give the id of its blocker.")
                    return tasks.depend(request, id, blocker)

        return run(lambda request: task_views.whole(act(request)), cwd)

    return server
