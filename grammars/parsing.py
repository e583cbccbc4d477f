"""Parsers and compiled queries, each made once per process and only when it is needed."""

from __future__ import annotations

import os
import re
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, cast

import tree_sitter
from tree_sitter import Node, Query, QueryCursor, Range, Tree

from myc.grammars import FOLDER
from myc.grammars.language import Language

Captures = dict[str, list[Node]]


def parse(language: Language, source: bytes) -> Tree:
    """For source that is all in one language. `LanguageMap.code` takes any file."""
    return parse_as_shown(language, source)[0]


def parse_as_shown(language: Language, source: bytes, ranges: list[Range] | None = None) -> tuple[Tree, bytes]:
    """The tree, and the text that the parser saw. With `ranges`, it reads only those."""
    parser = tree_sitter.Parser(_grammar(language.grammar or language.name))
    if ranges is not None:
        parser.included_ranges = ranges
    elif language.unparsed:
        stretches = [found.span(found.lastindex or 0) for found in re.finditer(language.unparsed, source)]
        parser.included_ranges = _ranges_around(stretches, source)
    shown = language.preprocess(source) if language.preprocess else source
    tree = parser.parse(source) if shown is source else _parse_in_disguise(parser, shown, source)
    root = tree.root_node
    if language.disguise and (root.has_error or (language.is_misread and language.is_misread(root))):
        disguised = language.disguise(source, root)
        if disguised not in (source, shown):
            return _parse_in_disguise(parser, disguised, source), disguised
    return tree, shown


def broken_lines(root: Node) -> list[tuple[int, int]]:
    """The first and last line of each stretch that does not parse, in order."""
    broken = []
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        faulty = [] if node.is_error else [child for child in node.children if child.has_error]
        if faulty:
            pending += faulty
        else:
            broken.append((node.start_point[0] + 1, node.end_point[0] + 1))
    return sorted(broken)


def matches(language: Language, queries: tuple[str, ...], node: Node) -> list[tuple[int, Captures]]:
    """Run the named `.scm` files as one query. Each match comes with the number of its pattern."""
    return QueryCursor(compiled(language, queries)).matches(node)


def has_symbols(language: Language) -> bool:
    return language.has_uses or compiled(language, ("definitions",)).pattern_count > 0


@cache
def compiled(language: Language, queries: tuple[str, ...]) -> Query:
    grammar = _grammar(language.grammar or language.name)
    if not language.has_uses:
        from myc.grammars.general.queries import query_text

        return Query(grammar, "\n".join(query_text(language.name, grammar, query) for query in queries))
    paths = [f"{FOLDER}/{folder}/{query}.scm" for query in queries for folder in language.queries or (language.name,)]
    return Query(grammar, "\n".join(_read(path) for path in paths if os.path.exists(path)))


@cache
def _grammar(name: str) -> tree_sitter.Language:
    from tree_sitter_language_pack import get_language

    return get_language(cast(Any, name))


def _parse_in_disguise(parser: tree_sitter.Parser, disguised: bytes, source: bytes) -> Tree:
    """A tree takes a node's text from the buffer that it was parsed from, which by then holds the real source."""
    assert len(disguised) == len(source), "a disguise must keep every position"
    shown = bytearray(disguised)
    tree = parser.parse(shown)
    shown[:] = source
    return tree


def _ranges_around(stretches: list[tuple[int, int]], source: bytes) -> list[Range]:
    """The text stays in the source, so an edit to it still changes the node that holds it."""
    # The running maximum folds a stretch into one that it overlaps.
    edges = list(accumulate([0, *(edge for stretch in stretches for edge in stretch), len(source)], max))
    points, row = [], 0
    for before, edge in pairwise([0, *edges]):
        row += source.count(b"\n", before, edge)
        points.append((row, edge - source.rfind(b"\n", 0, edge) - 1))
    return [Range(points[at], points[at + 1], edges[at], edges[at + 1]) for at in range(0, len(edges), 2)]


def _read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()
