"""Check every use of some names in a fixture against its comments.

A line that ends in `=> read Order.total, write? limit` has those uses, and `?` marks one that is only possible.
"""

import re
from collections import Counter
from contextlib import closing, contextmanager

from support.repository import split_fixture

from myc.indexer.index import Index
from myc.indexer.uses.graph import UseGraph
from myc.workspace.root import find_workspace

_EXPECTED = re.compile(r" *(?://|#|--) => (.*)")


@contextmanager
def indexed(repo, fixture):
    """The expectations are left out of the files, so that no test passes or fails by the words in them."""
    repo.write_files(_EXPECTED.sub("", fixture))
    with closing(Index(find_workspace(str(repo.root)))) as index:
        index.refresh()
        yield index


def target(index, graph, name):
    """The symbol or field that has this very name, which may follow `path::`."""
    path, _, name = name.rpartition("::")
    found = index.symbols_named(name, path or None)
    for candidates in (found, graph.field_named(name, path or None)):
        if exact := [each for each in candidates if each.qualified_name == name]:
            return exact[0]
    raise AssertionError(f"nothing is named {name}: {[each.qualified_name for each in found + candidates]}")


def check_uses(repo, fixture):
    """Each name that a comment gives must have exactly the uses that the comments give, at the column of a word."""
    files = split_fixture(fixture)
    expected = Counter(
        (path, number, *use.split())
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        for uses in _EXPECTED.findall(line)
        for use in uses.split(", ")
    )
    found = Counter()
    with indexed(repo, fixture) as index:
        assert index.problems(skipped=False) == []
        graph = UseGraph(index)
        for name in {name for *_, name in expected}:
            for use in graph.uses(target(index, graph, name)):
                found[use.path, use.line, use.kind + "?" * (use.confidence == "possible"), name] += 1
                line = files[use.path].split("\n")[use.line - 1]
                assert re.compile(r"(?<!\w)[$@#]*\w").match(line, use.column - 1), use
        assert graph.problems() == []
    assert found == expected, f"extra: {sorted(found - expected)}, missing: {sorted(expected - found)}"
