"""Ask jedi's `goto` at each call site that Python's own parser finds."""

from __future__ import annotations

import ast
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.oracles import Answer, Declaration

# jedi takes tens of milliseconds a site, so a larger tree is sampled. Lines are taken whole.
MOST_LINES = 6000
SEED = 1


def answers(tree: Path) -> Iterator[Answer]:
    import jedi  # type: ignore[import-untyped,import-not-found,unused-ignore]

    # jedi carries stubs for an older Django, and would answer with those instead of the tree's own code.
    jedi.inference.gradual.typeshed.DJANGO_INIT_PATH = tree / "no stubs.pyi"
    lines: dict[tuple[Path, int], list[tuple[int, str]]] = defaultdict(list)
    for file in sorted(tree.rglob("*.py")):
        for line, column, name in _call_sites(file.read_bytes()):
            lines[file, line].append((column, name))
    # Without site-packages, the answers do not depend on what else is installed.
    environment = jedi.InterpreterEnvironment()
    standard = [entry for entry in environment.get_sys_path() if "python3" in entry and "-packages" not in entry]
    project = jedi.Project(tree, sys_path=[str(tree), *standard], smart_sys_path=False)
    script = None
    for file, line in sorted(random.Random(SEED).sample(sorted(lines), min(MOST_LINES, len(lines)))):
        if script is None or script.path != file:
            script = jedi.Script(path=file, project=project, environment=environment)
        for column, name in lines[file, line]:
            try:
                found = script.goto(line, column, follow_imports=True)
            except Exception:  # jedi fails in many ways on unusual code, and each is silence.
                found = []
            yield Answer(file.relative_to(tree).as_posix(), line, name, [_declaration(tree, one) for one in found])


def _call_sites(source: bytes) -> Iterator[tuple[int, int, str]]:
    """The line, last column and text of each called name. A bare decorator is a call."""
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        for callee in [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", ()):
            if isinstance(callee, ast.Name | ast.Attribute) and callee.end_lineno:
                column = len(lines[callee.end_lineno - 1][: callee.end_col_offset].decode(errors="replace")) - 1
                yield callee.end_lineno, column, callee.id if isinstance(callee, ast.Name) else callee.attr


def _declaration(tree: Path, found: Any) -> Declaration:
    inside = found.module_path and found.module_path.is_relative_to(tree)
    path = found.module_path.relative_to(tree).as_posix() if inside else ""
    return Declaration(path, found.line or 0, found.name, found.type in ("function", "class"))
