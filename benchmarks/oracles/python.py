"""Ask jedi's `goto` at each call site, or each other name, that Python's own parser finds."""

from __future__ import annotations

import ast
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.oracles import Answer, Declaration, Named

# jedi takes tens of milliseconds a site, so a larger tree is sampled. Lines are taken whole.
MOST_LINES = 6000
MOST_LINES_OF_NAMES = 2500
SEED = 1

# A name's line, its column in characters from 0, and its text.
_Site = tuple[int, int, str]


def answers(tree: Path) -> Iterator[Answer]:
    for path, line, _, name, declarations in _ask(tree, _call_sites, MOST_LINES):
        yield Answer(path, line, name, declarations)


def names(tree: Path) -> Iterator[Named]:
    return _ask(tree, _other_sites, MOST_LINES_OF_NAMES)


def _ask(tree: Path, sites: Callable[[bytes], Iterator[_Site]], most_lines: int) -> Iterator[Named]:
    import jedi  # type: ignore[import-untyped,import-not-found,unused-ignore]

    # jedi carries stubs for an older Django, and would answer with those instead of the tree's own code.
    jedi.inference.gradual.typeshed.DJANGO_INIT_PATH = tree / "no stubs.pyi"
    lines: dict[tuple[Path, int], list[tuple[int, str]]] = defaultdict(list)
    for file in sorted(tree.rglob("*.py")):
        for line, column, name in sites(file.read_bytes()):
            lines[file, line].append((column, name))
    # Without site-packages, the answers do not depend on what else is installed.
    environment = jedi.InterpreterEnvironment()
    standard = [entry for entry in environment.get_sys_path() if "python3" in entry and "-packages" not in entry]
    project = jedi.Project(tree, sys_path=[str(tree), *standard], smart_sys_path=False)
    script = None
    for file, line in sorted(random.Random(SEED).sample(sorted(lines), min(most_lines, len(lines)))):
        if script is None or script.path != file:
            script = jedi.Script(path=file, project=project, environment=environment)
        for column, name in lines[file, line]:
            try:
                found = script.goto(line, column, follow_imports=True)
            except Exception:  # jedi fails in many ways on unusual code, and each is silence.
                found = []
            path = file.relative_to(tree).as_posix()
            yield Named(path, line, column + 1, name, [_declaration(tree, one) for one in found])


def _call_sites(source: bytes) -> Iterator[_Site]:
    """The line, last column and text of each called name."""
    lines = source.splitlines()
    for callee in _callees(ast.parse(source)):
        if isinstance(callee, ast.Name | ast.Attribute) and callee.end_lineno:
            column = len(lines[callee.end_lineno - 1][: callee.end_col_offset].decode(errors="replace")) - 1
            yield callee.end_lineno, column, callee.id if isinstance(callee, ast.Name) else callee.attr


def _other_sites(source: bytes) -> Iterator[_Site]:
    """The line, first column and text of each variable, attribute and imported name that is not called."""
    lines, module = source.splitlines(), ast.parse(source)
    called = set(_callees(module))
    for node in ast.walk(module):
        if isinstance(node, ast.Name | ast.Attribute) and node not in called and node.end_lineno:
            name = node.id if isinstance(node, ast.Name) else node.attr
            end = len(lines[node.end_lineno - 1][: node.end_col_offset].decode(errors="replace"))
            yield node.end_lineno, end - len(name), name
        elif isinstance(node, ast.ImportFrom):
            yield from ((alias.lineno, alias.col_offset, alias.name) for alias in node.names if alias.name != "*")


def _callees(module: ast.Module) -> Iterator[ast.expr]:
    """A bare decorator is a call."""
    for node in ast.walk(module):
        yield from [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", ())


def _declaration(tree: Path, found: Any) -> Declaration:
    inside = found.module_path and found.module_path.is_relative_to(tree)
    path = found.module_path.relative_to(tree).as_posix() if inside else ""
    return Declaration(path, found.line or 0, found.name, found.type in ("function", "class"))
