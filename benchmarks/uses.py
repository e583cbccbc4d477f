"""Precision and recall of the uses that are not calls, against jedi and the TypeScript checker.

    python -m benchmarks.uses [--faults] [PACKAGE...]
    python -m benchmarks.uses --speed

A PACKAGE is as in `benchmarks.callers`. `docs/uses.md` explains the method.
"""

from __future__ import annotations

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial

from benchmarks import harness
from benchmarks.callers import PACKAGES, indexed, kept, unpacked
from benchmarks.oracles import Declaration, Named, python, typescript
from myc.indexer.index import Index
from myc.indexer.records import Symbol, Use
from myc.indexer.uses.graph import UseGraph

TUNED = ("flask", "rich", "pytest", "rxjs", "ajv", "xterm", "blueprint", "undici", "mobx")
# No rule was written with these in view.
UNTUNED = ("httpx", "scrapy", "langium", "react-native-paper")

# From a rare name to a field with one of the commonest.
TIMED = (
    "django/utils/crypto.py::get_random_string",
    "django/conf/__init__.py::settings",
    "django/db/models/fields/__init__.py::Field.name",
)

# The checker takes these words for whatever is exported, or for the class.
_NO_NAMES = ("module", "exports", "this")

# A definition's or a field's path and qualified name.
Used = tuple[str, str]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("packages", nargs="*", default=[*TUNED, *UNTUNED], metavar="PACKAGE")
    parser.add_argument("--faults", action="store_true", help="list every use that is not right")
    parser.add_argument("--speed", action="store_true", help="time `myc refs` on Django instead")
    options = parser.parse_args()
    if options.speed:
        _time()
        return
    print("| Package | Uses | Precision | Recall | Listed at all | Unjudged | No target |", "|---" * 7 + "|", sep="\n")
    for package in options.packages:
        release = PACKAGES.get(package, package)
        counts: Counter[str] = Counter()
        with indexed(unpacked(release)) as index:
            for outcome, detail in _compare(index, _names(release)):
                counts[outcome] += 1
                if options.faults and outcome != "right":
                    print(outcome, detail)
        right = counts["right"]
        expected = right + counts["possible"] + counts["missed"]
        shares = [(right, right + counts["wrong"]), (right, expected), (right + counts["possible"], expected)]
        figures = " | ".join(f"{part / max(whole, 1):.1%}" for part, whole in shares)
        print(
            f"| {package} | {expected:,} | {figures} | {counts['unjudged']:,} | {counts['no-target']:,} |", flush=True
        )


def _time() -> None:
    with harness.repository(harness.wheel("django", "5.1")) as django:
        harness.myc(django, "index")
        refs = {f"refs {name.partition('::')[2]}": partial(harness.myc, django, "refs", name) for name in TIMED}
        costs = harness.compare({"bare parse": partial(harness.bare_parse, django), **refs}, times=3)
        print(", ".join(f"{len(costs[label].json['refs']):,}" for label in refs), "uses")


def _names(release: str) -> list[Named]:
    ask = python.names if release.startswith("pypi:") else typescript.names
    rows = kept(f"{release}-names", lambda: ask(unpacked(release)))
    return [Named(*site, [Declaration(*one) for one in found]) for *site, found in rows]


def _compare(index: Index, sites: list[Named]) -> Iterator[tuple[str, str]]:
    graph = UseGraph(index)
    targets = _Targets(index, graph, {site.name for site in sites})
    at: dict[tuple[str, int, int], list[Use]] = defaultdict(list)
    for symbol in targets.all:
        for use in graph.uses(symbol):
            at[use.path, use.line, use.column].append(use)
    for site in sites:
        if any(one[:3] == (site.path, site.line, site.name) for one in site.declarations):
            continue  # The oracle takes it for a declaration, as jedi does with most assignments.
        if site.name in _NO_NAMES:
            continue
        if not targets.is_member(site) and targets.defines(site):
            continue
        where = f"{site.path}:{site.line}:{site.column} {site.name}"
        uses = at[site.path, site.line, site.column]
        listed = {(use.used_path or "", use.used) for use in uses}
        resolved = {(use.used_path or "", use.used) for use in uses if use.confidence == "resolved"}
        expected = {used for one in site.declarations for used in targets.declared(one)}
        if expected:
            outcome = "right" if expected & resolved else "possible" if expected & listed else "missed"
            yield outcome, f"{where} {min(expected)}"
        elif targets.is_member(site) and any(one.path for one in site.declarations):
            yield "no-target", f"{where} {site.declarations[0][:3]}"
        for used in sorted(resolved - expected):
            # Where two classes of one family assign a field, an oracle may name either of them.
            is_same_field = any(targets.is_inherited(used, other) for other in expected)
            outcome = "wrong" if site.declarations and not is_same_field else "unjudged"
            yield outcome, f"{where} {used}, where the oracle says {[one[:3] for one in site.declarations[:2]]}"


class _Targets:
    """All that `myc refs` can be asked about: every symbol, and the fields that have one of some names."""

    def __init__(self, index: Index, graph: UseGraph, names: set[str]) -> None:
        self._index = index
        self._graph = graph
        self._lines = cache(lambda path: (index.text(path) or "").split("\n"))
        self._symbols = {path: index.symbols_in(path) for path in sorted(index.source_paths())}
        fields = [field for name in sorted(names) for field in graph.field_named(name)]
        self._fields = {(field.path, field.qualified_name) for field in fields}
        self.all = [*(symbol for symbols in self._symbols.values() for symbol in symbols), *fields]

    def declared(self, declaration: Declaration) -> Iterator[Used]:
        """Nothing for a local variable, a parameter, a module or the key of an object that has no named type."""
        path, line, name, _ = declaration
        around = [symbol for symbol in self._symbols.get(path, ()) if symbol.start <= line <= symbol.end]
        text = self._lines(path)[line - 1] if path and line else ""
        # Only decorators and modifiers may stand between the start of a definition and its name.
        named = [symbol for symbol in around if symbol.name == name and self._is_named_on(symbol, line)]
        if named:
            yield path, named[-1].qualified_name
            return
        fields = [field for field in self._graph.fields_at(path, line) if field.name == name]
        yield from ((path, field.qualified_name) for field in fields)
        if not fields and re.search(rf"\b(?:self|this|cls)\.{re.escape(name)}\b[^=(]*=(?!=)", text):
            classes = [symbol for symbol in around if symbol.kind == "class"][-1:]
            yield from ((path, f"{symbol.qualified_name}.{name}") for symbol in classes)

    def is_member(self, site: Named) -> bool:
        before = self._lines(site.path)[site.line - 1][: site.column - 1]
        return before.endswith(".") and not before.endswith("...")

    def defines(self, site: Named) -> bool:
        """Where a class's variable replaces its base's, jedi names the base's."""
        return any(
            symbol.start == site.line and symbol.name == site.name for symbol in self._symbols.get(site.path, ())
        )

    def is_inherited(self, one: Used, other: Used) -> bool:
        if one not in self._fields and other not in self._fields:
            return False
        first, second = (self._index.symbols_named(name.rpartition(".")[0], path) for path, name in (one, other))
        if not (first and second) or one[1].rpartition(".")[2] != other[1].rpartition(".")[2]:
            return False
        return first[0] in self._graph.implementations(second[0]) or second[0] in self._graph.implementations(first[0])

    def _is_named_on(self, symbol: Symbol, line: int) -> bool:
        before = self._lines(symbol.path)[symbol.start - 1 : line - 1]
        is_named_before = any(re.search(rf"(?<![\w@.]){re.escape(symbol.name)}\b", text) for text in before)
        return not before or (before[0].lstrip().startswith("@") and not is_named_before)


if __name__ == "__main__":
    main()
