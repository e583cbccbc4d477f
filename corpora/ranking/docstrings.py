"""Make queries of Python's docstrings, and a copy of the code that no longer holds them."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator

from myc.corpora.cases import Tree
from myc.corpora.ranking.corpus import Query
from myc.workspace.text import decode

# A shorter sentence, such as "Deprecated.", describes no function in particular.
FEWEST_WORDS = 3
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)[.!?](?=\s)|\n\s*\n|\n\s*:(?:param|return|raise)")
_MARKUP = re.compile(r":[\w:]+:(?=`)|\s<[^<>`]+>(?=`)|[`~]")


def without_docstrings(tree: Tree) -> tuple[Tree, list[Query]]:
    """Only Python files that parse are kept. Functions with the same first sentence share one query."""
    stripped = {}
    described: dict[str, list[str]] = {}
    for path in sorted(tree):
        if not path.endswith(".py") or not (parsed := _parsed(tree[path])):
            continue
        source, module = parsed
        stripped[path] = _stripped(source, module)
        for name, docstring in _documented_functions(module):
            if len((sentence := first_sentence(docstring)).split()) >= FEWEST_WORDS:
                described.setdefault(sentence, []).append(f"{path}::{name}")
    return stripped, [Query(f"docstring-{n}", "docstring", *entry) for n, entry in enumerate(described.items(), 1)]


def first_sentence(docstring: str) -> str:
    """Without Sphinx's markup, which nobody would type into a search."""
    sentence = _SENTENCE_END.split(docstring.strip(), maxsplit=1)[0]
    return " ".join(_MARKUP.sub("", sentence).split()).rstrip(".:")


def _parsed(data: bytes) -> tuple[bytes, ast.Module] | None:
    """With the source as UTF-8, in which the parser counts its columns."""
    if (text := decode(data)) is None:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return text.encode(), ast.parse(text)
    except (SyntaxError, ValueError, RecursionError):
        return None


def _documented_functions(node: ast.AST, prefix: str = "") -> Iterator[tuple[str, str]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            if not isinstance(child, ast.ClassDef) and (docstring := ast.get_docstring(child)):
                yield prefix + child.name, docstring
            yield from _documented_functions(child, f"{prefix}{child.name}.")
        elif not isinstance(child, ast.expr):
            yield from _documented_functions(child, prefix)


def _stripped(source: bytes, module: ast.Module) -> bytes:
    """Every string that stands alone goes, an attribute's too. `...` takes its place, so that no body is left empty."""
    lines = source.splitlines(keepends=True)
    strings = [
        (node.lineno - 1, node.col_offset, (node.end_lineno or node.lineno) - 1, node.end_col_offset)
        for node in ast.walk(module)
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str)
    ]
    for first, start, last, end in sorted(strings, reverse=True):
        lines[first : last + 1] = [lines[first][:start] + b"..." + lines[last][end:]]
    return b"".join(lines)
