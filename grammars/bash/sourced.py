"""Work out which file a script sources, through the usual ways in which a script finds its own folder."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename, dirname, join, normpath
from typing import TYPE_CHECKING

from myc.grammars.rules import DEEPEST_EXPRESSION, Files, Located, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

# A path may start at one of these places, and may hold a piece that is not known. No real path has these characters.
_SCRIPT, _REPOSITORY, _WORKING_FOLDER, _NOT_KNOWN = "\1", "\2", "\3", "\0"
_SET_BY_THE_SHELL = {
    **dict.fromkeys(("0", "BASH_SOURCE", "BASH_SOURCE[0]", "BATS_TEST_FILENAME"), _SCRIPT),
    "BATS_TEST_DIRNAME": f"{_SCRIPT}/..",
}
_CHANGE_FOLDER = ("cd", "pushd", "popd")
_SAME_PATH = ("readlink", "greadlink", "realpath", "grealpath", "echo")
_EXPANSION = re.compile(r"\$\{?(\w+(?:\[0\])?)(%/\*|:?[-=?].*?)?\}?", re.DOTALL)
# The nodes whose statements run in the script's own shell.
_GROUPS = (
    *("program", "declaration_command", "variable_assignments", "list", "redirected_statement", "compound_statement"),
    *("if_statement", "elif_clause", "else_clause", "while_statement", "for_statement", "do_group"),
    *("case_statement", "case_item", "function_definition"),
)


class Scripts:
    """Finds the files behind the paths that `sourced_paths` gives."""

    def __init__(self, files: Files) -> None:
        self._paths = files.paths

    def locate(self, specifier: str, importer: str) -> Located:
        start, rest = specifier[:1], specifier[1:]
        if start in (_SCRIPT, _REPOSITORY):
            path = normpath((importer if start == _SCRIPT else ".") + rest)
            return (path,) if path in self._paths else None
        fitting: set[str] = set()
        if start == _WORKING_FOLDER:
            # A script is usually run from its own folder or from the repository's.
            usual = (normpath(join(dirname(importer), rest)), normpath(rest))
            fitting = {path for path in usual if path in self._paths}
        if rest and not fitting:
            ending = "/" + re.sub(r"^(\.\./)+", "", normpath(rest))
            fitting = {path for path in self._paths if f"/{path}".endswith(ending)}
        return tuple(fitting) if len(fitting) == 1 else None

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return ()


def sourced_paths(program: Node) -> Iterator[str]:
    """The paths that a script sources, in order. Of one whose folder is not known, only the end is given."""
    shell = _Shell({}, _WORKING_FOLDER)
    for statement in _statements(program) if re.search(r"(?:source|load|\.)\s", text(program)) else ():
        name, arguments = _words(statement)
        if name in ("source", ".") and arguments:
            path = shell.path(arguments[0])
            if _NOT_KNOWN in path:
                path = _hinted_path(statement) or _known_end(path)
            if basename(path[1:]):
                yield path
        elif name == "load" and len(arguments) == 1:
            # Bats looks beside the test, and may add the extension.
            path = _Shell({}, f"{_SCRIPT}/..").path(arguments[0])
            yield from (path, f"{path}.bash") if _NOT_KNOWN not in path else ()
        elif name in _CHANGE_FOLDER or statement.type in ("variable_assignment", "variable_name"):
            shell.run(statement, is_sure=_always_runs(statement))


def _hinted_path(statement: Node) -> str | None:
    """The path in ShellCheck's `source=` comment on the line above."""
    above = statement.prev_named_sibling
    hint = re.match(r"#\s*shellcheck\s.*\bsource=([^\s/]\S*)", text(above))
    return _WORKING_FOLDER + hint[1] if hint else None


def _known_end(path: str) -> str:
    """The whole names that follow the last piece that is not known."""
    return _NOT_KNOWN + path.rpartition(_NOT_KNOWN)[2].partition("/")[2]


class _Shell:
    """What is known of the variables and of the working folder at one point in a script."""

    def __init__(self, variables: dict[str, str], folder: str, depth: int = 0) -> None:
        self._variables = variables
        self._folder = folder
        self._depth = depth

    def run(self, statement: Node, is_sure: bool = True) -> None:
        """A statement that may not run leaves in doubt whatever it would change."""
        name, arguments = _words(statement)
        if statement.type == "variable_assignment":
            variable, value = text(field(statement, "name")), self._value(field(statement, "value"))
            is_settled = is_sure or self._variables.get(variable, value) == value
            is_appended = any(child.type == "+=" for child in statement.children)
            self._variables[variable] = value if is_settled and not is_appended else _NOT_KNOWN
        elif statement.type == "variable_name":
            self._variables[text(statement)] = _NOT_KNOWN
        elif name in _CHANGE_FOLDER:
            self._folder = self.path(arguments[0]) if arguments and is_sure else _NOT_KNOWN

    def path(self, node: Node) -> str:
        value = self._value(node)
        if value.startswith((_SCRIPT, _REPOSITORY, _WORKING_FOLDER)):
            return value
        if value.startswith(("/", "~")):
            return _NOT_KNOWN
        return self._folder + value if self._folder == _WORKING_FOLDER else f"{self._folder}/{value}"

    def _value(self, node: Node | None) -> str:
        if node is None or self._depth > DEEPEST_EXPRESSION:
            return _NOT_KNOWN
        if node.type in ("word", "string_content", "raw_string", "number"):
            return text(node).strip("'")
        if node.type in ("string", "concatenation"):
            return "".join(map(self._deeper()._value, parts(node)))
        if node.type in ("simple_expansion", "expansion"):
            return self._expanded(node)
        return self._deeper()._output(node) if node.type == "command_substitution" else _NOT_KNOWN

    def _expanded(self, node: Node) -> str:
        written = _EXPANSION.fullmatch(text(node))
        if written is None:
            return _NOT_KNOWN
        name, operation = written[1], written[2] or ""
        value = self._variables.get(name) or _SET_BY_THE_SHELL.get(name)
        if name == "PWD":
            value = self._here()
        elif value is None and re.match(":?[-=]", operation):
            value = "".join(map(self._deeper()._value, parts(node)[1:]))
        return f"{value or _NOT_KNOWN}/.." if operation == "%/*" else value or _NOT_KNOWN

    def _output(self, substitution: Node) -> str:
        """What the commands print, for those that print a path."""
        output = _NOT_KNOWN
        for statement in (each for part in parts(substitution) for each in _statements(part)):
            name, arguments = _words(statement)
            if name == "pwd":
                output = self._here()
            elif name == "dirname" and arguments:
                output = self._value(arguments[0]) + "/.."
            elif name in _SAME_PATH and len(arguments) == 1:
                output = self._value(arguments[0])
            elif name == "git" and text(statement).split()[1:] == ["rev-parse", "--show-toplevel"]:
                output = _REPOSITORY
            elif statement.type == "pipeline":
                return _NOT_KNOWN
            else:
                self.run(statement)
        return output

    def _here(self) -> str:
        return f"{self._folder}." if self._folder == _WORKING_FOLDER else self._folder

    def _deeper(self) -> _Shell:
        return _Shell(self._variables, self._folder, self._depth + 1)


def _statements(node: Node) -> Iterator[Node]:
    pending = [node]
    while pending:
        node = pending.pop()
        if node.type in _GROUPS:
            pending += reversed(parts(node))
        else:
            yield node


def _always_runs(statement: Node) -> bool:
    around = statement.parent
    while around and around.type in ("declaration_command", "variable_assignments", "redirected_statement", "list"):
        if around.type == "list" and around.start_byte < statement.start_byte:
            return False
        around = around.parent
    return around is not None and around.type == "program"


def _words(statement: Node) -> tuple[str, list[Node]]:
    """A command's name, and its arguments without its options."""
    if statement.type != "command":
        return "", []
    name = text(field(statement, "name")).lstrip("\\")
    arguments = [each for each in statement.children_by_field_name("argument") if not text(each).startswith("-")]
    if name in ("builtin", "command") and arguments:
        return text(arguments[0]), arguments[1:]
    return name, arguments
