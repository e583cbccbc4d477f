"""Commands that say how things stand."""

from __future__ import annotations

from argparse import Namespace

from myc.cli import watcher_process
from myc.cli.command import Answer, Context, command
from myc.memory.service import health
from myc.memory.service.health import Finding
from myc.workspace.root import Workspace
from myc.workspace.text import counted, stacked


@command(example="myc status")
def status(context: Context, options: Namespace) -> Answer:
    """Show the index, the notes, their anchors and the watcher at a glance."""
    workspace = context.request.workspace
    index, notes, private, anchors, suspect_notes, suspect_tasks = health.overview(context.request)
    watcher = watcher_process.running(workspace)
    gaps = f"{len(index.skipped):,} skipped, {len(index.partly_parsed):,} partly parsed"
    rows = {
        "root": workspace.root
        + (f" (notes are shared with {workspace.home})" if workspace.home != workspace.root else ""),
        "index": f"{counted(index.files, 'file')}, {counted(index.symbols, 'symbol')}; {gaps}",
        "notes": f"{notes:,}, of which {private:,} private",
        "anchors": ", ".join(f"{count:,} {status}" for status, count in anchors.items()),
        "suspect": _suspects(suspect_notes, suspect_tasks),
        "watcher": f"running ({watcher})" if watcher else "not running",
    }
    data = {
        "root": workspace.root,
        "files": index.files,
        "symbols": index.symbols,
        "skipped": [problem._asdict() for problem in index.skipped],
        "partly_parsed": [problem._asdict() for problem in index.partly_parsed],
        "notes": notes,
        "private_notes": private,
        "suspect_notes": suspect_notes,
        "suspect_tasks": suspect_tasks,
        "anchors": anchors,
        "watcher": watcher and watcher._asdict(),
    }
    return Answer(data, (f"{label:9}{text}" for label, text in rows.items()))


@command(example="myc doctor", paged=True)
def doctor(context: Context, options: Namespace) -> Answer:
    """Check the databases, grammars and watcher, and say how to mend what is wrong.

    It lists every file that was skipped or partly parsed, and exits with 1 if it finds a fault.
    """
    from myc.cli.hosts.wiring import examine

    findings = [
        *health.examine(context.request),
        _watcher(context.request.workspace),
        *examine(context.request.workspace),
    ]
    findings.sort(key=lambda finding: ("fault", "ok", "warning").index(finding.level))
    shown, _, following = context.paging.page(findings)
    rows = []
    for previous, (subject, level, detail, remedy) in zip([None, *shown], shown, strict=False):
        is_new = remedy and remedy != (previous and previous.remedy)
        rows.append(stacked(f"{level:8} {subject}: {detail}", *([f"         → {remedy}"] if is_new else [])))
    faults, warnings = (sum(finding.level == level for finding in findings) for level in ("fault", "warning"))
    data = {"healthy": not faults, "findings": [finding._asdict() for finding in shown]}
    footer = f"{counted(faults, 'fault')}, {counted(warnings, 'warning')}."
    return Answer(data, rows, footer, exit_code=int(faults > 0), pages="findings", following=following)


def _suspects(notes: int, tasks: int) -> str:
    counts = [counted(count, noun) for count, noun in ((notes, "note"), (tasks, "task")) if count]
    return f"{' and '.join(counts)}, which `myc triage` settles" if counts else "none"


def _watcher(workspace: Workspace) -> Finding:
    watcher, words = watcher_process.running(workspace), watcher_process.last_words(workspace)
    state = f"running ({watcher})" if watcher else "not running, and not required"
    if words:
        remedy = f"{'`myc watch --stop`, then ' if watcher else ''}`myc watch --detach` starts it afresh."
        return Finding("watcher", "warning", f"{state}; it last said: {words}", remedy)
    return Finding("watcher", "ok", state)
