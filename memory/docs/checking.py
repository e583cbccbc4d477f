"""Check pages against one history."""

from __future__ import annotations

import json
import os
from collections.abc import Collection, Mapping

from myc.indexer import sources
from myc.memory.docs.addresses import Addresses
from myc.memory.docs.history import History
from myc.memory.docs.line_links import LineLinks
from myc.memory.docs.names import Names
from myc.memory.docs.paths import Paths
from myc.memory.docs.progress import Progress, unreported
from myc.memory.docs.records import Mention, Reference
from myc.memory.docs.spelling import is_code_like
from myc.memory.docs.today import Today
from myc.workspace.database import Database
from myc.workspace.text import load_decoder

# More pages than this are read in workers.
_FEW_PAGES = 20
# So many are stored together, so that an interrupted run keeps what it has done.
_PAGES_AT_ONCE = 50


def mentions_in(
    database: Database, today: Today, pages: Collection[str], progress: Progress = unreported
) -> dict[str, list[Mention]]:
    """A page is read again only if its bytes have changed."""
    found, changed = {}, {}
    for page in pages:
        content = sources.content_id(today.data(page))
        stored = database.value("SELECT mentions FROM pages WHERE path = ? AND content = ?", os.fsencode(page), content)
        if stored:
            found[page] = [Mention._make((*row[:5], tuple(row[5]), *row[6:])) for row in json.loads(stored)]
        else:
            changed[page] = content
    if changed:
        from myc.memory.docs.mentions import mentions
        from myc.workspace.processes import forked_map

        def read(page: str) -> list[Mention]:
            return mentions(page, today.text(page))

        if len(changed) > _FEW_PAGES:
            load_decoder()
        results = forked_map(read, list(changed), read) if len(changed) > _FEW_PAGES else map(read, changed)
        report = progress("Reading the docs", "page")
        rows = []
        for done, (page, on_page) in enumerate(zip(changed, results, strict=True), 1):
            found[page] = on_page
            rows.append((os.fsencode(page), changed[page], json.dumps(on_page)))
            if len(rows) == _PAGES_AT_ONCE or done == len(changed):
                with database.transaction(durable=False):
                    database.run_many("INSERT OR REPLACE INTO pages VALUES (?, ?, ?)", rows)
                rows = []
            report(done, len(changed))
    return found


def check(
    today: Today, history: History, pages: Mapping[str, list[Mention]], since: str | None = None
) -> list[Reference]:
    """In order of page and line. With `since`, the history starts at that commit."""
    addresses = Addresses(history.root, today)
    found = Names(today, history).outdated(_of_kind(pages, "name"))
    links = LineLinks(today, history, addresses)
    found += links.outdated(_of_kind(pages, "lines"), since)
    rest = {page: [each for each in mentions if (page, each) not in links.judged] for page, mentions in pages.items()}
    lost_files = Paths(today, history, addresses).outdated(rest)
    found = [each for each in found if not _goes_with_its_module(each, lost_files)] + lost_files
    # One text may have been read both as a name and as a path.
    by_place: dict[tuple[str, int, int], Reference] = {}
    for reference in found:
        by_place.setdefault((reference.path, reference.line, reference.column), reference)
    return [by_place[place] for place in sorted(by_place)]


def _of_kind(pages: Mapping[str, list[Mention]], kind: str) -> dict[str, list[Mention]]:
    return {page: [each for each in mentions if each.kind == kind] for page, mentions in pages.items()}


def _goes_with_its_module(name: Reference, lost_files: list[Reference]) -> bool:
    """In `from cart import total`, only `cart` is outdated if the whole file has moved."""
    if name.kind != "name" or name.now is None or name.text != name.now.symbol:
        return False
    return any(
        (each.path, each.kind, each.was.path) == (name.path, "name", name.was.path)
        and each.now
        and each.now.path == name.now.path
        for each in lost_files
    )


def has_unknown_names(today: Today, pages: Mapping[str, list[Mention]]) -> bool:
    """Whether older history could matter, since a name that looks like code is nowhere in today's."""
    names = {
        each.parts[-1]
        for mentions in pages.values()
        for each in mentions
        if each.kind == "name" and each.form != "example"
    }
    unknown = {name for name in names if is_code_like(name) and not today.symbols(name)}
    return not all(map(today.holders, unknown))
