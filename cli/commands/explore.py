"""Commands for finding one's way in code that is not yet known."""

from __future__ import annotations

from argparse import Namespace

from myc.cli import searching
from myc.cli.command import Answer, Argument, Context, command
from myc.cli.views.code import notes_text, signature_text, symbol_data, symbol_text
from myc.memory import code
from myc.workspace.text import counted


@command(Argument("file", metavar="FILE", help="a source file"), example="myc skeleton src/cart.py", pages="symbols")
def skeleton(context: Context, options: Namespace) -> Answer:
    """Print a file's signatures without their bodies."""
    found = code.skeleton(context.checkout, options.file)
    shown = [(signature, code.noted(context.checkout, signature.symbol).notes) for signature in context.page(found)]
    data = [{**s.symbol._asdict(), "signature": s.text, "notes": notes} for s, notes in shown]
    rows = (signature_text(signature) + notes_text(notes) for signature, notes in shown)
    return Answer({"symbols": data}, rows, "" if found else f"{options.file} defines nothing.")


@command(
    Argument("folder", nargs="?", metavar="PATH", help="list only the files here"),
    example="myc map --limit 20",
    pages="files",
)
def map_(context: Context, options: Namespace) -> Answer:
    """List the most central files and symbols, ranked by the call graph."""
    files = code.central_files(context.checkout, options.folder)
    data, rows = [], []
    for file in context.page(files):
        symbols = [(code.noted(context.checkout, symbol), callers) for symbol, callers in file.symbols]
        entries = [{**symbol._asdict(), "callers": callers, "notes": notes} for (symbol, notes), callers in symbols]
        data.append({**file._asdict(), "symbols": entries})
        names = (
            f"{symbol.qualified_name}:{symbol.start} ×{callers}{notes_text(notes)}"
            for (symbol, notes), callers in symbols
        )
        rows.append(f"{file.path}  (used by {counted(file.dependents, 'file')})\n    {', '.join(names)}")
    return Answer(
        {"files": data}, rows, "Symbols are NAME:LINE ×CALLERS." if files else "No resolved call leads there."
    )


@command(
    Argument("words", nargs="+", metavar="WORDS", help="what the code or its docs might say"),
    searching.LEXICAL,
    example='myc search "retry failed upload"',
    pages="results",
)
def search(context: Context, options: Namespace) -> Answer:
    """Find definitions by the words in their names, docs and bodies.

    Ten results are given by default.
    """
    last = options.offset + (options.limit or searching.DEFAULT_RESULTS)
    mode, hits, has_more = code.search(context.checkout, " ".join(options.words), last, lexical=options.lexical)
    footer = searching.finish(context, mode, has_more and last, "" if hits else "No definition matches.")
    shown = [(hit, code.noted(context.checkout, hit.symbol)) for hit in hits[options.offset :]]
    data = [{**symbol_data(noted), "summary": hit.summary, "score": round(hit.score, 6)} for hit, noted in shown]
    rows = (symbol_text(noted) + (f"\n    {hit.summary}" if hit.summary else "") for hit, noted in shown)
    return Answer({"mode": mode, "results": data}, rows, footer)


@command(
    Argument("text", metavar="TEXT", help="taken literally"),
    Argument("path", nargs="?", metavar="PATH", help="search only this file or folder"),
    Argument("-i", "--ignore-case", action="store_true", help="let capitals match small letters"),
    example='myc grep "SECRET_KEY" django/conf',
    pages="matches",
)
def grep(context: Context, options: Namespace) -> Answer:
    """List every line that holds some text, with the symbol around it."""
    found = code.grep(context.checkout, options.text, options.path, ignore_case=options.ignore_case)
    shown = [(hit, code.notes_at(context.checkout, hit.path, hit.line)) for hit in context.page(found)]
    rows = (
        f"{hit.path}:{hit.line}  {f'[{hit.symbol}]  ' if hit.symbol else ''}{hit.text}{notes_text(notes)}"
        for hit, notes in shown
    )
    footer = f"{counted(len(found), 'line')} in {counted(len({hit.path for hit in found}), 'file')}."
    return Answer({"matches": [{**hit._asdict(), "notes": notes} for hit, notes in shown]}, rows, footer)
