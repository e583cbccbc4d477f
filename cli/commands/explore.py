"""Commands for finding one's way in code that is not yet known."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command
from myc.cli.commands.options import LEXICAL, TARGET_FORMS
from myc.cli.views import code as views
from myc.memory.service import code


@command(
    Argument("targets", nargs="+", metavar="TARGET", offers=("definition",), help=TARGET_FORMS),
    example="myc read Session.commit src/cart.py:10-40",
    paged=True,
)
def read(context: Context, options: Namespace) -> Answer:
    """Print code, with the notes on it.

    A name gives all its overloads. The rows that --limit and --offset count are lines.
    Credential files and ignored files are never read.
    """
    from myc.cli.views import spans as span_views
    from myc.memory.service import spans

    view = span_views.as_data if options.json else span_views.as_text
    return view(spans.read(context.request, options.targets), context.paging)


@command(Argument("file", metavar="FILE", help="a source file"), example="myc skeleton src/cart.py", paged=True)
def skeleton(context: Context, options: Namespace) -> Answer:
    """Print a file's signatures without their bodies."""
    return views.skeleton(code.skeleton(context.request, options.file), options.file)


@command(
    Argument("folder", nargs="?", metavar="PATH", help="list only the files here"),
    example="myc map --limit 20",
    paged=True,
)
def map_(context: Context, options: Namespace) -> Answer:
    """List the most central files and symbols, ranked by their uses."""
    return views.central_files(code.central_files(context.request, options.folder))


@command(
    Argument("words", nargs="+", metavar="WORDS", help="what the code does, or what is to be done"),
    LEXICAL,
    example='myc search "retry failed upload"',
    paged=True,
)
def search(context: Context, options: Namespace) -> Answer:
    """Find definitions from a name, a description or a task.

    It goes by names, docs, bodies, paths and the messages of past commits. Ten results are given by default.
    """
    from myc.cli.background import embed_the_rest
    from myc.cli.views import search as search_views
    from myc.memory.service import definitions

    found = definitions.search(context.request, " ".join(options.words), lexical=options.lexical)
    if found.unembedded:
        embed_the_rest(context.request, code=True)
    return search_views.definitions(found, options.offset)


@command(
    Argument("text", metavar="TEXT", help="taken literally, unless --regex is given"),
    Argument("path", nargs="?", metavar="PATH", help="search only this file or folder"),
    Argument("-i", "--ignore-case", action="store_true", help="let capitals match small letters"),
    Argument("-E", "--regex", action="store_true", help="read TEXT as a regular expression, in Python's syntax"),
    example='myc grep "SECRET_KEY" django/conf\nmyc grep --regex "def (get|set)_\\w+"',
    paged=True,
)
def grep(context: Context, options: Namespace) -> Answer:
    """List every line that holds some text, with the symbol around it.

    A regular expression is matched line by line. It is refused if it takes more than 2 s of CPU
    on one file, or 10 s in all.
    """
    found = code.grep(context.request, options.text, options.path, ignore_case=options.ignore_case, regex=options.regex)
    return views.grepped(found)
