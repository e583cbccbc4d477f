"""The command that checks the docs against the code."""

from __future__ import annotations

import sys
from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command
from myc.cli.commands.options import CI_FORMAT, SINCE
from myc.cli.progress import ProgressBar
from myc.cli.views import docs as views
from myc.memory.docs.progress import unreported
from myc.memory.service import docs


@command(
    Argument("paths", nargs="*", metavar="PATH", help="pages, or folders of them (default: all)"),
    SINCE,
    Argument("--strict", action="store_true", help="exit with 1 if any reference is left outdated"),
    Argument("--fix", action="store_true", help="rewrite the references whose new form is certain"),
    CI_FORMAT,
    example="myc docs check --fix README.md\nmyc docs check --since origin/main --strict --format github",
    paged=True,
)
def docs_check(context: Context, options: Namespace) -> Answer:
    """Find names, paths and line links in the docs that no longer lead to the code.

    Git's history shows what each once pointed at, and where that went. Changelogs, other libraries' names and the
    examples' own are left alone.
    """
    progress = ProgressBar if sys.stderr.isatty() else unreported
    found = docs.check(context.request, options.paths, since=options.since, fix=options.fix, progress=progress)
    answer = views.checked(found, options.since)._replace(exit_code=int(options.strict and found.total > 0))
    if options.format == "text" or options.json:
        return answer
    from myc.cli.views.annotations import for_ci

    return for_ci(answer, options.format, views.annotate(found.references, options.strict), views.RULES)
