"""Read which pytest fixtures a file provides, and which ones its functions ask for."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from tree_sitter import Node

from myc.grammars import parsing
from myc.grammars.python import LANGUAGE
from myc.grammars.rules import field, parts, text
from myc.grammars.suites import Declarations, Declared

# Statements whose blocks open no scope.
_BRANCHES = ("if_statement", "elif_clause", "else_clause", "try_statement", "except_clause", "with_statement", "block")
_QUOTED = re.compile(r"""["']([\w.]+)["']""")


def declarations(path: str, source: str) -> Declarations:
    root = parsing.parse(LANGUAGE, source.encode(errors="replace")).root_node
    found = Declarations([], {}, list(_imports(path, root)))
    _read_scope(root, "", [], found)
    return found


def _read_scope(body: Node, prefix: str, outer_marks: list[str], found: Declarations) -> None:
    marks = [*outer_marks, *_assigned(body, "pytestmark")]
    for statement in _statements(body):
        definition = field(statement, "definition") or statement
        decorators = [text(part) for part in parts(statement) if part.type == "decorator"]
        name = prefix + text(field(definition, "name"))
        if definition.type == "function_definition":
            found.functions.append(_function(statement, definition, name, decorators, marks))
        elif definition.type == "class_definition" and (members := field(definition, "body")):
            found.bases[name] = list(map(text, parts(field(definition, "superclasses"))))
            _read_scope(members, f"{name}.", marks + decorators, found)


def _function(whole: Node, definition: Node, name: str, decorators: list[str], outer_marks: list[str]) -> Declared:
    # A parameter with a default is never given a fixture.
    plain = (each for each in parts(field(definition, "parameters")) if each.type in ("identifier", "typed_parameter"))
    asked = {text(each).partition(":")[0].strip() for each in plain}
    asked.update(re.findall(r"""\b(?:getfixturevalue|lazy_fixture|lf)\(\s*["'](\w+)["']""", text(whole)))
    start, end = whole.start_point[0] + 1, whole.end_point[0] + 1
    if fixture := next((each for each in decorators if re.match(r"@(?:\w+\.)*(?:yield_)?fixture\b", each)), None):
        alias = re.search(r"""\bname\s*=\s*["'](\w+)["']""", fixture)
        is_automatic = re.search(r"\bautouse\s*=\s*True\b", fixture) is not None
        provides = alias[1] if alias else name.rpartition(".")[2]
        return Declared(name, start, end, frozenset(asked), provides, is_automatic)
    for mark in outer_marks + decorators:
        for names in re.findall(r"\busefixtures\(([^)]*)\)", mark):
            asked.update(_QUOTED.findall(names))
        # A parameter that is given its values directly hides the fixture of that name.
        given = re.search(r"""\bparametrize\(\s*("[^"]*"|'[^']*'|[(\[][^)\]]*)""", mark)
        if given and "indirect" not in mark:
            asked.difference_update(re.findall(r"\w+", given[1]))
    return Declared(name, start, end, frozenset(asked))


def _imports(path: str, root: Node) -> Iterator[tuple[str, str]]:
    for plugins in _assigned(root, "pytest_plugins"):
        yield from (("*", module.replace(".", "/")) for module in _QUOTED.findall(plugins))
    for statement in _statements(root):
        if statement.type == "import_from_statement":
            module = _module_path(path, text(field(statement, "module_name")))
            names = [text(name) for name in statement.children_by_field_name("name") if name.type == "dotted_name"]
            is_star = any(part.type == "wildcard_import" for part in parts(statement))
            yield from ((name, module) for name in (["*"] if is_star else names))


def _module_path(path: str, written: str) -> str:
    name = written.lstrip(".")
    upwards = [".."] * (len(written) - len(name))
    return posixpath.normpath(posixpath.join(path if upwards else "", *upwards, name.replace(".", "/")))


def _assigned(body: Node, name: str) -> list[str]:
    """The text of each statement that gives the name a value."""
    simple = (each for each in _statements(body) if each.type in ("expression_statement", "assignment"))
    return [written for written in map(text, simple) if re.match(rf"{name}\b", written)]


def _statements(body: Node) -> Iterator[Node]:
    for statement in parts(body):
        if statement.type in _BRANCHES:
            yield from _statements(statement)
        else:
            yield statement
