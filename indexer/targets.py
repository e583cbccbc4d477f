"""Read a TARGET: `path:START-END`, `path:LINE`, `path::Qualified.name`, a unique name, or a path."""

import os
import re
from collections.abc import Callable
from itertools import filterfalse
from typing import NamedTuple

from myc.indexer import sources
from myc.indexer.index import Index
from myc.indexer.records import CLASS_KINDS, FUNCTION_KINDS, Symbol
from myc.workspace import git
from myc.workspace.errors import InputError
from myc.workspace.root import Workspace
from myc.workspace.text import counted, split_lines, stacked

_MOST_CHOICES_SHOWN = 12
# Also as tools print them: `path:LINE:COLUMN`, `path#L1-L5`, and with a typographic dash.
_RANGE = r"(.*?[^:])(?::|#L)(\d{1,12})(?:[-–]L?(\d{1,12})|:\d+)?"


class Target(NamedTuple):
    path: str
    # None for the whole file.
    lines: tuple[int, int] | None
    # Set where the target was given by name.
    symbol: Symbol | None = None


class Chosen(NamedTuple):
    symbol: Symbol
    # Whether it stands for itself alone, and not for all its overloads.
    is_by_line: bool = False
    # The others that start on the line which was given, and that might have been meant as well.
    neighbours: tuple[Symbol, ...] = ()


# Given a name and perhaps a path, and given a path and a line.
FieldsNamed = Callable[[str, str | None], list[Symbol]]
FieldsAt = Callable[[str, int], list[Symbol]]


class Targets:
    def __init__(self, workspace: Workspace, cwd: str, index: Callable[[], Index]) -> None:
        """`index` is called only for targets that name a symbol, so the others never wait for it."""
        self._workspace = workspace
        self._cwd = cwd
        self._index = index
        self._lengths: dict[str, int] = {}

    def span(self, written: str) -> Target:
        """Overloads share a name but not a span, so here they are ambiguous, unless only one has any code."""
        found = self._file_or_symbols(written)
        if isinstance(found, Target):
            return found
        symbol = _only(written, self._implementation(found))
        return Target(symbol.path, (symbol.start, symbol.end), symbol)

    def spans(self, written: str, fields_named: FieldsNamed) -> list[Target]:
        """A name stands for all its overloads, and for a property's getter and setter."""
        try:
            found = self._file_or_symbols(written)
        except InputError as error:
            found = self._fields_instead(error, written, fields_named)
        if isinstance(found, Target):
            return [found]
        _one_name(written, found)
        return [Target(symbol.path, (symbol.start, symbol.end), symbol) for symbol in found]

    def definition(self, written: str) -> Symbol:
        """A line stands for the innermost definition that holds it. Overloads count as one."""
        return self.chosen(written).symbol

    def chosen(
        self, written: str, fields_named: FieldsNamed | None = None, fields_at: FieldsAt | None = None
    ) -> Chosen:
        """The two functions find fields that are no symbols. A symbol of that name, or on that line, comes first."""
        try:
            found = self._namesakes_of_file(written) or self._read(written)
        except InputError as error:
            found = self._fields_instead(error, written, fields_named)
        if not isinstance(found, Target):
            return Chosen(_one_name(written, found))
        if found.lines is None:
            raise InputError(
                "not_a_symbol", f"{written} is a file. Name a symbol in it: {written}::NAME or {written}:LINE."
            )
        return self._on_lines(written, found.path, *found.lines, fields_at)

    def _fields_instead(self, error: InputError, written: str, fields_named: FieldsNamed | None) -> list[Symbol]:
        """The fields of a name that no symbol has. If there is none, the error stands."""
        if fields_named is None or error.code != "no_such_symbol":
            raise error
        path, name = self._split(written)
        if not (fields := fields_named(name, path)):
            raise error
        return [field for field in fields if path and field.qualified_name == name] or fields

    def _on_lines(self, written: str, path: str, start: int, end: int, fields_at: FieldsAt | None) -> Chosen:
        holders = [symbol for symbol in self._index().symbols_in(path) if symbol.start <= start <= end <= symbol.end]
        here = [symbol for symbol in holders if symbol.start == start]
        column = re.search(r":\d+:(\d+)$", written, re.ASCII)
        if fields_at and start == end and (column or not here):
            here += fields_at(path, start)
        if not (here or holders):
            raise InputError("no_such_symbol", f"No definition holds {written}. Give a line inside one, or its name.")
        if len(here) < 2:
            return Chosen((here or holders)[-1], is_by_line=True)
        # A function is likelier to be meant than the class around it, and a class than the fields in its heading.
        symbol = next((each for each in here if each.kind in FUNCTION_KINDS), here[0])
        if column:
            line = split_lines(self._index().text(path) or "")[start - 1 : start]
            symbol = _named_before("".join(line), int(column[1]), here) or symbol
        others = () if column else tuple(each for each in here if not _is_nested(each, symbol))
        # Overloads that share a line cannot be told apart by it.
        return Chosen(symbol, [each.qualified_name for each in here].count(symbol.qualified_name) == 1, others)

    def named(self, written: str) -> list[Symbol]:
        """Every definition that a name, or `path::name`, may mean."""
        if not written.strip():
            raise InputError("bad_target", "The name is empty. Give a name, Qualified.name or path::Qualified.name.")
        path, name = self._split(written)
        found = self._symbols(path, name) or ([] if path else self._in_module(name)) or self._in_any_case(path, name)
        # With a path, a whole qualified name wins over the names that only end in it.
        exact = [symbol for symbol in found if path and symbol.qualified_name == name]
        return exact or found

    def suggestion(self, written: str) -> str | None:
        close = self._index().similar_names(self._split(written)[1])
        return f"Did you mean {', '.join(close)}?" if close else None

    def _file_or_symbols(self, written: str) -> Target | list[Symbol]:
        found = self._read(written)
        if isinstance(found, Target) and (namesakes := self._namesakes_of_file(written)):
            raise _ambiguity(f"{written} names both a file and code", namesakes, f"./{written}  (the file)")
        return found

    def _any_index(self) -> Index:
        """For a question that a slightly stale index answers as well."""
        return self._index()

    def _implementation(self, symbols: list[Symbol]) -> list[Symbol]:
        """In Python and TypeScript, overloads only declare the one function that follows them."""
        first = symbols[0]
        places = {(symbol.path, symbol.qualified_name, symbol.kind) for symbol in symbols}
        if len(symbols) == 1 or len(places) > 1 or first.kind not in FUNCTION_KINDS:
            return symbols
        from myc.grammars.rules import rules_of
        from myc.indexer.queries.skeleton import skeleton

        language = self._any_index().language_of(first.path)
        if language is None or rules_of(language.family).overloads:
            return symbols
        declarations = {each.symbol for each in skeleton(self._any_index(), first.path) if each.only_declares}
        return [symbol for symbol in symbols if symbol not in declarations] or symbols

    def _without_imports_and_test_locals(self, symbols: list[Symbol]) -> list[Symbol]:
        """Neither `const total = require("./total")` nor a local in some test makes the name `total` ambiguous."""
        if len(symbols) == 1:
            return symbols
        from myc.indexer.layouts import is_test
        from myc.indexer.summary_storage import unpack

        def is_import_or_test_local(symbol: Symbol) -> bool:
            is_in_a_test = is_test(symbol.path, self._any_index().language_of(symbol.path))
            if not is_in_a_test and symbol.kind != "variable":
                return False
            packed = self._any_index().packed_summary(symbol.path)
            if packed is None:
                return False
            summary = unpack(packed)
            if symbol.kind == "variable" and summary.is_imported(symbol.qualified_name):
                return True
            return is_in_a_test and any(
                summary.is_local(number)
                for number, definition in enumerate(summary.definitions)
                if definition.qualified_name == symbol.qualified_name and definition.start == symbol.start
            )

        return list(filterfalse(is_import_or_test_local, symbols)) or symbols

    def _symbols(self, path: str | None, name: str) -> list[Symbol]:
        return [symbol for symbol in self._index().symbols_named(name) if path in (None, symbol.path)]

    def _in_any_case(self, path: str | None, name: str) -> list[Symbol]:
        """Where names ignore case, a file is in a package for each name that it defines, in lower case."""
        from myc.grammars.uses import use_rules_of
        from myc.indexer.file_summary import package_mention

        index, folded = self._index(), name.lower()
        found: list[Symbol] = []
        for defining in sorted(index.paths_mentioning(package_mention(folded.rpartition(".")[2]))):
            language = index.language_of(defining)
            if path in (None, defining) and language and use_rules_of(language.family).ignores_case:
                found += index.symbols_in(defining)
        return [symbol for symbol in found if f".{symbol.qualified_name}".lower().endswith(f".{folded}")]

    def _in_module(self, name: str) -> list[Symbol]:
        """Read the start of a name as imports write it: `shop.cart.total` is `total` in or under `shop/cart`."""
        words = name.split(".")
        for cut in range(1, len(words)):
            module, rest = "/".join(words[:cut]), ".".join(words[cut:])
            namesakes = (symbol for symbol in self._index().symbols_named(rest) if symbol.qualified_name == rest)
            found = [symbol for symbol in namesakes if f"/{module}/" in f"/{os.path.splitext(symbol.path)[0]}/"]
            if found:
                return found
        return []

    def _namesakes_of_file(self, written: str) -> list[Symbol]:
        """A script called `build` must not hide a function called `build`."""
        is_both = written.isidentifier() and os.path.isfile(os.path.join(self._cwd, written))
        return self.named(written) if is_both else []

    def _split(self, written: str) -> tuple[str | None, str]:
        """`Type::method` is a qualified name, and `file.rs::Type::method` one with its path."""
        path, _, name = written.partition("::")
        if name and ("/" in path or "." in path or os.path.isfile(os.path.join(self._cwd, path))):
            return self.file(path), name.replace("::", ".")
        return None, written.replace("::", ".")

    def _read(self, written: str) -> Target | list[Symbol]:
        if not written.strip():
            raise InputError("bad_target", "The target is empty. Give path:START-END, path::Name, a name or a path.")
        if os.path.isfile(os.path.join(self._cwd, written)):
            return Target(self.file(written), None)
        if numbered := re.fullmatch(_RANGE, written, re.DOTALL | re.ASCII):
            start, end = int(numbered[2]), int(numbered[3] or numbered[2])
            if not 1 <= start <= end:
                raise InputError("bad_range", f"{written} is no range. Lines start at 1, and START comes before END.")
            return self._range(self.file(numbered[1]), start, end)
        if self._split(written)[0]:
            return self._required(written)
        if re.search(r"(?<!:):(?!:)|::$", written) and not self.named(written):
            raise InputError("bad_target", f"Cannot read {written}. Give path:LINE, path:START-END or path::Name.")
        if "/" in written or (os.path.isdir(os.path.join(self._cwd, written)) and not self.named(written)):
            return Target(self.file(written), None)
        return self._required(written)

    def _range(self, path: str, start: int, end: int) -> Target:
        if end > (length := self._length(path, end)):
            raise InputError(
                "bad_range", f"{path} has {counted(length, 'line')}, so there is no line {end}. Give a range within it."
            )
        return Target(path, (start, end))

    def _length(self, path: str, wanted: int) -> int:
        """A file is read again only if it seems too short, so a batch reads each one once."""
        if self._lengths.get(path, 0) < wanted:
            try:
                self._lengths[path] = len(split_lines(sources.read_text(self._workspace.root, path)))
            except sources.Unreadable:
                return wanted  # Whoever needs its text will say why it cannot be had.
        return self._lengths[path]

    def file(self, written: str) -> str:
        path = self._workspace.relative(written, self._cwd)
        if os.path.isdir(self._workspace.absolute(path)):
            raise InputError("not_a_file", f"{written} is a folder. Name a file in it.")
        if not os.path.exists(self._workspace.absolute(path)):
            self.refuse_if_outside(written)
            # Output gives paths from the root, and they get pasted back in other folders.
            from_root = self._workspace.absolute(written)
            hint = f" Did you mean {os.path.relpath(from_root, self._cwd)}?" if os.path.isfile(from_root) else ""
            raise InputError("no_such_file", f"There is no file {written}. Paths start at the current folder.{hint}")
        return path

    def refuse_if_outside(self, written: str) -> None:
        """For a file or folder that is not on disk: say so if a sparse checkout is the cause."""
        git_dir = self._workspace.git_dir
        sparse = self._index().sparse_files() if git_dir and git.may_skip_files(git_dir) else None
        if sparse and (path := sparse.first_under(self._workspace.relative(written, self._cwd))):
            raise InputError("no_such_file", f"{written} is outside the sparse checkout. {sparse.way_out(path)}.")

    def _required(self, written: str) -> list[Symbol]:
        if found := self.named(written):
            # A constructor may have its class's name, which then means the class.
            constructors = {
                (symbol.path, f"{symbol.qualified_name}.{symbol.name}")
                for symbol in found
                if symbol.kind in CLASS_KINDS
            }
            return self._without_imports_and_test_locals(
                [each for each in found if (each.path, each.qualified_name) not in constructors]
            )
        path, name = self._split(written)
        elsewhere = self.named(name) if path else []
        if elsewhere:
            advice = f"There is one in {elsewhere[0].path}."
        else:
            advice = self.suggestion(written) or "Check the name, or give path:START-END."
        missing = f"{path} has no symbol named {name}" if path else f"There is no symbol or file named {name}"
        if not path and (sparse := self._index().sparse_files()):
            if name.isprintable() and name.strip("."):
                self.refuse_if_outside(name)
            if gap := sparse.gap():
                advice += f" Not searched: {gap}."
        raise InputError("no_such_symbol", f"{missing}. {advice}")


class TargetsWithoutWaiting(Targets):
    """For a write, which must not wait while another process indexes. It parses the files in question itself."""

    def __init__(self, cwd: str, busy: Index, index: Callable[[], Index], warn: Callable[[str], None]) -> None:
        super().__init__(busy.workspace, cwd, index)
        self._busy = busy
        self._warn = warn

    def _any_index(self) -> Index:
        return self._busy

    def _symbols(self, path: str | None, name: str) -> list[Symbol]:
        from myc.indexer.queries.skeleton import skeleton

        paths = [path] if path else sorted({symbol.path for symbol in self._busy.symbols_named(name)})
        in_a_language = filter(self._busy.language_of, paths)
        present = (path for path in in_a_language if os.path.isfile(self._workspace.absolute(path)))
        symbols = (signature.symbol for path in present for signature in skeleton(self._busy, path))
        found = [symbol for symbol in symbols if symbol.answers_to(name)]
        if found and not path:
            self._warn(f"The index is being updated, so a definition of {name} that is new would not have been seen.")
        return found or super()._symbols(path, name)


def _named_before(line: str, column: int, symbols: list[Symbol]) -> Symbol | None:
    """The one whose name is the last to start at or before the column."""
    by_name = {symbol.name: symbol for symbol in reversed(symbols)}
    words = [word[0] for word in re.finditer(r"[\w$]+", line) if word.start() < column and word[0] in by_name]
    return by_name[words[-1]] if words else None


def _is_nested(one: Symbol, other: Symbol) -> bool:
    """Whether either is the other, or holds it."""
    first, second = f"{one.qualified_name}.", f"{other.qualified_name}."
    return first.startswith(second) or second.startswith(first)


def _only(written: str, symbols: list[Symbol]) -> Symbol:
    if len(symbols) == 1:
        return symbols[0]
    raise _ambiguity(f"{written} names {len(symbols)} definitions", symbols)


def _one_name(written: str, symbols: list[Symbol]) -> Symbol:
    """The last of the symbols, which must all be overloads of one another."""
    last_overloads = {(symbol.path, symbol.qualified_name): symbol for symbol in symbols}
    return _only(written, list(last_overloads.values()))


def _ambiguity(fault: str, symbols: list[Symbol], *others: str) -> InputError:
    """Each choice starts with a target that names it alone."""
    names = [f"{symbol.path}::{symbol.qualified_name}" for symbol in symbols]
    choices = list(others)
    for name, symbol in zip(names[:_MOST_CHOICES_SHOWN], symbols, strict=False):
        lines = f"{symbol.path}:{symbol.start}-{symbol.end}"
        choices.append(f"{name}  ({lines})" if names.count(name) == 1 else f"{lines}  ({name})")
    if len(symbols) > _MOST_CHOICES_SHOWN:
        choices.append(f"and {len(symbols) - _MOST_CHOICES_SHOWN} more, which `myc symbol` lists")
    return InputError("ambiguous", stacked(f"{fault}. Choose one:", *(f"  {choice}" for choice in choices)))
