"""Whether a name still means something in today's code, though one declaration of it has gone."""

from __future__ import annotations

import builtins
import re
from collections.abc import Iterable
from functools import cache

from myc.indexer.records import CLASS_KINDS, Symbol
from myc.memory.docs.declarations import Declared, heading_of, package_of
from myc.memory.docs.pages import is_test_code, sample_folder
from myc.memory.docs.qualifiers import Fit, fit
from myc.memory.docs.spelling import is_code_like, parts_of, plain
from myc.memory.docs.today import Today
from myc.memory.docs.words import has_word

_EMPTY_BASES = {
    "object",
    "Object",
    "Generic",
    "Protocol",
    "ABC",
    "Serializable",
    "Cloneable",
    "Any",
    "NamedTuple",
    "TypedDict",
    "Enum",
}
_CATCHES_ALL = re.compile(r"__getattr(?:ibute)?__|method_missing|function __(?:call|get)\w*\(|\bDeref\b")
_PASSES_ALL_ON = re.compile(r"import \*|::\*|^def __getattr__|sys\.modules\[|globals\(\)", re.MULTILINE)
_HOLDERS = {*CLASS_KINDS, "namespace"}
_QUOTE = r"[\"'`]"


class Survival:
    def __init__(self, today: Today) -> None:
        self._today = today
        self.is_used = cache(self._is_used)
        self.import_lines = cache(self._import_lines_of)
        self.has_member = cache(self._has_member)
        self._catches_all = cache(lambda symbol: bool(_CATCHES_ALL.search(today.source_of(symbol))))
        self._passes_all_on = cache(lambda path: bool(_PASSES_ALL_ON.search(today.code(path))))
        self._bases = cache(today.bases)
        self._package_of = cache(lambda path: package_of(today.text(path)))

    def is_defined(self, qualifiers: tuple[str, ...], name: str, least: Fit = Fit.PACKAGE) -> bool:
        return any(self.fit_of(qualifiers, symbol) >= least for symbol in self._today.symbols(name))

    def fit_of(self, qualifiers: tuple[str, ...], symbol: Symbol) -> Fit:
        owners = parts_of(symbol.qualified_name)[:-1]
        found = fit(qualifiers, symbol.path, owners, self._today.project_names)
        # The file is read only if the package that it declares could make the difference.
        if found or fit(qualifiers, symbol.path, owners, qualifiers[: 1 if not owners else -1]) == Fit.NONE:
            return found
        package = self._package_of(symbol.path)
        return fit(qualifiers, symbol.path, owners, (*self._today.project_names, *package)) if package else found

    def _is_used(self, name: str, is_call: bool, left_over: Declared | None) -> bool:
        """In any way that the docs could mean: as an option, an attribute, a key, a command, or another library's name.

        Code that only uses the declaration `left_over` may be waiting to be updated, and does not count.
        """
        if not is_call and any(not is_test_code(path) for path in self._today.modules((name,))):
            return True
        return self._is_used_in(self._today.likely_holders(name), name, is_call, left_over)

    def _is_used_in(self, paths: Iterable[str], name: str, is_call: bool, left_over: Declared | None) -> bool:
        for path in paths:
            code = self._today.code(path)
            if left_over and _is_left_over(path, code, name, left_over):
                continue
            if is_test_code(path) and not _is_used_by_a_test(code, name):
                continue
            if _may_be_called(code, name) if is_call else has_word(code, name) and not _is_only_local(code, name):
                return True
        return False

    def is_only_imported_from(self, name: str, path: str) -> bool:
        """Whether all code that has the name asks this very file for it, and so is as outdated as the docs."""
        lines = self.import_lines(name)
        if not lines or path in lines:
            return False
        *folders, stem = path.rpartition(".")[0].removeprefix("src/").split("/")
        start = rf"{re.escape(folders[-1])}[./]" if folders else r"(?<![\w./])"
        source = re.compile(rf"(?:{start}|from \.+|\./){re.escape(stem)}\b(?!/)")
        return all(source.search(line) for each in lines.values() for line in each)

    def _import_lines_of(self, name: str) -> dict[str, list[str]]:
        """By file. Empty if any file has the name without importing it."""
        found = {}
        for path in self._today.likely_holders(name):
            if has_word(code := self._today.code(path), name):
                lines = (line for line in code.split("\n") if name in line and has_word(line, name))
                found[path] = [line for line in lines if re.search(r"\b(?:import|require)\b", line)]
                if not found[path]:
                    return {}
        return found

    def is_written(self, qualifier: str, name: str, left_over: Declared | None) -> bool:
        """Whether today's code has just these two words in a row, so that they still mean something."""
        joined = rf"\b{qualifier}(?:\.prototype)?(?:\.|::)"
        for path in set(self._today.holders(name)).intersection(self._today.holders(qualifier)):
            code = self._today.code(path)
            if has_word(code, name, joined) and not (left_over and _is_left_over(path, code, name, left_over)):
                return True
        return False

    def is_module_used(self, module: tuple[str, ...]) -> bool:
        """Whether today's code still imports or names it. It is then another library's, or a command."""
        if len(module) == 1:
            return self._is_imported(module[0])
        paths = (path for path in self._today.holders(module[-1]) if not sample_folder(path))
        return any(has_word(self._today.code(path), ".".join(module)) for path in paths)

    def is_in_module(self, module: tuple[str, ...], name: str) -> bool:
        if self.is_defined(module, name, Fit.MODULE) or self._today.modules((*module, name)):
            return True
        for path in self._today.modules(module):
            code = "" if path.endswith(".java") else self._today.code(path)
            is_bound = has_word(code, name, before=rf"(?:import|use|as) .*|^|{_QUOTE}") or has_word(
                code, name, before=r"^\s*(?:\w+, *)*", after=r" *(?:[,)}\n]|=[^=])"
            )
            if is_bound or (code and self._passes_all_on(path) and self.is_used(name, False, None)):
                return True
        return False

    def is_in_package(
        self, package: tuple[str, ...], declared: Declared, is_call: bool, left_over: Declared | None
    ) -> bool:
        name, today = declared.names[-1], self._today
        if today.symbols(name) and any(self._passes_all_on(path) for path in today.modules(package)):
            return True
        folder = declared.path.rpartition("/")[0]
        is_lone = len(package) == 1 and folder and folder not in today.paths and not today.ending_with(package[0])
        if is_lone and plain(package[0]) not in today.project_names and self._is_imported(package[0]):
            # The project had a copy of another library, and now uses the library itself.
            return True
        inside = (
            path
            for path in today.holders(name)
            if path.rpartition("/")[0] == folder or fit(package, path, (), today.project_names)
        )
        if declared.path.endswith(".go"):
            # After a dot it is another package's.
            inside = (path for path in inside if has_word(today.code(path), name, before=r"(?<!\.)"))
        return self.is_defined(package, name) or self._is_used_in(inside, name, is_call, left_over)

    def is_member(self, declared: Declared, is_call: bool, left_over: Declared | None) -> bool:
        """Whether the class that had it has it still, of its own or by inheritance."""
        *_, owner, name = declared.names
        classes = self._classes(owner)
        if not classes:
            # The class is gone, or it is some object that the index does not list.
            return self.is_used(owner, False, left_over) and self.is_used(name, is_call, left_over)
        found = self._is_asked_for(name) or self.has_member(owner, name)
        # A class of that name in another file may be another class.
        if found is None or (not found and all(each.path != declared.path for each in classes)):
            return self.is_used(name, is_call, left_over)
        return found

    def may_be_inherited(self, declared: Declared) -> bool:
        """Whether its class may now have it from another library, as after an override was removed."""
        if len(declared.names) < 2 or not self._classes(declared.names[-2]):
            return False
        *_, owner, name = declared.names
        if self.has_member(owner, name) is not None:
            return False
        headings = {heading_of(self._today.source_of(each)) for each in self._classes(owner)}
        return declared.overrides or not is_code_like(name) or declared.heading not in headings

    def has_left_with_its_class(self, declared: Declared) -> bool:
        """Whether its class is gone, and today's code has that class, or imports one of its bases, from elsewhere."""
        if len(declared.names) < 2 or self._classes(declared.names[-2]):
            return False
        if is_code_like(declared.names[-2]) and self.is_used(declared.names[-2], False, None):
            return True
        heading = re.sub(r"extends|implements|^class|^interface", " ", declared.heading)
        types = {declared.names[-2], *re.findall(r"\b[A-Z]\w+", heading)} - _EMPTY_BASES
        return any(
            has_word(self._today.code(path), name, before=r"^\s*(?:import|use|from) .*")
            for name in types
            if not self._today.symbols(name)
            for path in self._today.holders(name)
        )

    def _has_member(self, owner: str, name: str) -> bool | None:
        return self._inherits(owner, name, set()) if self._classes(owner) else False

    def _is_asked_for(self, name: str) -> bool:
        """A member that users may add to a class is looked up by its name."""
        codes = map(self._today.code, self._today.holders(name) if is_code_like(name) else ())
        return any(has_word(code, name, before=rf"(?:get|has)attr\(\w+, *{_QUOTE}") for code in codes)

    def _is_imported(self, package: str) -> bool:
        codes = map(self._today.code, self._today.holders(package))
        return any(has_word(code, package, before=r"^\s*(?:import |from |use |\"[\w./-]*)") for code in codes)

    def _classes(self, name: str) -> list[Symbol]:
        """Those in tests and examples count only if there is no other."""
        # A member that holds a class is no other name for it.
        found = [each for each in self._today.symbols(name) if each.kind in _HOLDERS or each.qualified_name == name]
        return [each for each in found if not (is_test_code(each.path) or sample_folder(each.path))] or found

    def _inherits(self, owner: str, name: str, seen: set[str]) -> bool | None:
        """None if a base is another library's, or makes members up as they are asked for."""
        if owner in seen or owner in _EMPTY_BASES:
            return False
        if isinstance(getattr(builtins, owner, None), type) and not self._classes(owner):
            return hasattr(getattr(builtins, owner), name)
        seen.add(owner)
        holders = {holder for each in self._today.symbols(name) for holder in parts_of(each.qualified_name)[-2:-1]}
        if holders & {owner, f"{owner}Extensions"}:
            return True
        extensions = (self._today.source_of(each) for each in self._today.symbols(name) if each.path.endswith(".cs"))
        if any(re.search(rf"\(\s*this {owner}\b", source) for source in extensions):
            return True
        answers: set[bool | None] = set() if self._classes(owner) else {None}
        for symbol in self._classes(owner):
            source = self._today.source_of(symbol)
            if _declares_member(source, name):
                return True
            bases = set(self._bases(symbol))
            if symbol.kind not in CLASS_KINDS or symbol.kind == "type" or (symbol.start == symbol.end and not bases):
                # It may be another name for a class.
                bases |= set(re.findall(r"\b[A-Z]\w+", source.partition("{")[0]))
            if symbol.kind == "variable" and not any(base != owner and self._classes(base) for base in bases):
                # It stands for another library's class.
                answers.add(None)
            if self._catches_all(symbol) or owner in self._bases(symbol):
                answers.add(None)
            answers.update(self._inherits(base, name, seen) for base in sorted(bases))
        return True in answers or (None if None in answers else False)


def _declares_member(source: str, name: str) -> bool:
    return (
        has_word(source, name, before=r"(?:self|this|cls)(?:\.|->)", after=r"\s*(?::[^=\n]+)?=[^=]")
        or has_word(source, name, before=rf"{_QUOTE}|\s:|@", after=r"[\"'`,\s]")
        or has_word(source, name, before=r"^\s*(?!return\b)(?:[\w<>\[\]*&?,]+ +)*", after=r"\??\s*[:=;,{\n]|\s+[\w*\[]")
        or has_word(source, name, before=r"^\s*", after=r"\(.*\),?\n")
        or has_word(source, name, before=r"def __init__\(.*, ", after="=")
    )


def _may_be_called(code: str, name: str) -> bool:
    """A variable of that name is not what `name()` means."""
    return (
        has_word(code, name, after=r"[!?]?\s*[(<]|\??:\s*(?:async|function|\()|\s*=\s*(?:async|function|lambda|\()")
        or has_word(code, name, before=rf"[.:>@]|{_QUOTE}|^|\b(?:import|export|use|as|def|define) .*")
        or has_word(code, name, before=r"^\s*", after=r",?\n")
    )


def _is_only_local(code: str, name: str) -> bool:
    """Whether the file has it as a function's own variable, and as nothing that the docs could mean."""
    return (
        is_code_like(name)
        and not name.isupper()
        and has_word(code, name, before=r"^\s+(?:(?:const|let(?: mut)?|var|val) )?", after=r" :?= ")
        and not has_word(code, name, before=rf"[.:@-]|->|{_QUOTE}|^|\b(?:import|export|def|func?|fn|function) .*")
        and not has_word(code, name, after=r"[(=]|\??:[^\n]")
        and not has_word(code, name, before=r"^\s*|\{.*", after=r" ?(?:[,}]|\n)")
    )


def _is_used_by_a_test(code: str, name: str) -> bool:
    """A test's titles and its own variables keep old names for years."""
    return has_word(code, name, before=r"\.|::|->|\bimport .*") or has_word(code, name, after=r"[(.]|=[^=]|:")


def _is_left_over(path: str, code: str, name: str, lost: Declared) -> bool:
    """Whether the file only calls or imports the name, and seems to mean the declaration that was lost."""
    if (
        lost.kind not in (*CLASS_KINDS, "function", "method", "variable")
        or path.rpartition(".")[2] != lost.path.rpartition(".")[2]
    ):
        return False
    folder, _, file = lost.path.rpartition("/")
    stem = file.partition(".")[0]
    homes = {*lost.names[:-1], stem, *folder.split("/")[-1:]} - {""}
    is_bound = has_word(code, name, before=rf"{_QUOTE}|\bas ") or has_word(code, name, after=r"\s*=[^=]|\??: ")
    imports = re.findall(rf"(?m)^.*\b(?:import|use|require|export)\b.*\b{name}\b.*", code)
    if is_bound or (path == lost.path and has_word(code, name, before=r"^\s*", after=",")):
        return False
    if imports:
        return path != lost.path and all(homes & set(parts_of(line)) for line in imports)
    return path.rpartition("/")[0] == folder or any(has_word(code, home) for home in homes)
