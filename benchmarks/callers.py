"""Precision and recall of resolved calls, against jedi and the TypeScript checker.

    python -m benchmarks.callers [--faults] [PACKAGE...]

A PACKAGE is one of those named below, `pypi:NAME:VERSION`, or `npm:NAME:VERSION:FOLDER`.
`docs/callers.md` explains the method.
"""

from __future__ import annotations

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from benchmarks import harness
from benchmarks.oracles import Answer, Declaration, python, typescript
from myc.corpora.releases import default_cache
from myc.indexer.index import Index
from myc.indexer.records import Call, Direction, Symbol
from myc.indexer.resolution.calls import MODULE_LEVEL, CallGraph
from myc.workspace.root import find_workspace

PACKAGES = {
    "django": "pypi:django:5.1",
    "flask": "pypi:flask:3.0.3",
    "rich": "pypi:rich:13.9.4",
    "rxjs": "npm:rxjs:7.8.1:src",
    "xterm": "npm:@xterm/xterm:5.5.0:src",
    "ajv": "npm:ajv:8.17.1:lib",
    "mongoose": "npm:mongoose:8.8.0:lib",
    "blueprint": "npm:@blueprintjs/core:5.14.0:src",
    "prosemirror-view": "npm:prosemirror-view:1.36.0:src",
    # No rule was written with these in view.
    "httpx": "pypi:httpx:0.27.2",
    "scrapy": "pypi:scrapy:2.11.2",
    "pytest": "pypi:pytest:8.3.3",
    "mobx": "npm:mobx:6.13.5:src",
    "langium": "npm:langium:3.2.0:src",
    "undici": "npm:undici:6.21.0:lib",
    "fastify": "npm:fastify:5.1.0:lib",
    "react-native-paper": "npm:react-native-paper:5.12.5:src",
}

_CONSTRUCTORS = ("__init__", "__new__", "constructor")

# A definition's path and qualified name.
Callee = tuple[str, str]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("packages", nargs="*", default=list(PACKAGES), metavar="PACKAGE")
    parser.add_argument("--faults", action="store_true", help="list every call that is not right")
    options = parser.parse_args()
    print(
        "| Package | Calls | Precision | Recall | Listed at all | Unjudged | In and out differ |",
        "|---" * 7 + "|",
        sep="\n",
    )
    for package in options.packages:
        tree, answers = _load(PACKAGES.get(package, package))
        counts: Counter[str] = Counter()
        for outcome, detail in _compare(tree, answers):
            counts[outcome] += 1
            if options.faults and outcome != "right":
                print(outcome, detail)
        right = counts["right"]
        expected = right + counts["possible"] + counts["missed"]
        shares = [(right, right + counts["wrong"]), (right, expected), (right + counts["possible"], expected)]
        figures = " | ".join(f"{part / max(whole, 1):.1%}" for part, whole in shares)
        print(f"| {package} | {expected:,} | {figures} | {counts['unjudged']:,} | {counts['one-way']:,} |", flush=True)


def unpacked(release: str) -> Path:
    registry, name, version, *folder = release.split(":")
    return (
        harness.wheel(name, version) if registry == "pypi" else typescript.npm_package(name, version).joinpath(*folder)
    )


def kept(name: str, ask: Callable[[], Iterable[object]]) -> Any:
    """An oracle's rows as plain lists. It is asked only once."""
    saved = default_cache() / "oracles" / f"{name.replace('/', '+').replace(':', '-')}.json"
    if not saved.exists():
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps(list(ask())))
    return json.loads(saved.read_text())


@contextmanager
def indexed(tree: Path) -> Iterator[Index]:
    with harness.repository(tree) as folder:
        # The checker is given the same setting.
        (folder / "tsconfig.json").write_text('{"compilerOptions": {"baseUrl": "."}}')
        with closing(Index(find_workspace(str(folder)))) as index:
            index.refresh()
            yield index


def _load(release: str) -> tuple[Path, list[Answer]]:
    tree, ask = unpacked(release), python.answers if release.startswith("pypi:") else typescript.answers
    rows = kept(release, lambda: ask(tree))
    return tree, [Answer(path, line, name, [Declaration(*one) for one in found]) for path, line, name, found in rows]


def _compare(tree: Path, answers: list[Answer]) -> Iterator[tuple[str, str]]:
    with indexed(tree) as index:
        symbols = {path: index.symbols_in(path) for path in sorted(index.paths())}
        inward, outward = (_all_calls(index, symbols, direction) for direction in ("in", "out"))
    for call in sorted(_resolved(inward) ^ _resolved(outward)):
        if call.caller != MODULE_LEVEL or call in outward:
            yield "one-way", f"{call.path}:{call.line} {call.callee}: {'in' if call in inward else 'out'} only"
    on_line: dict[tuple[str, int], list[Call]] = defaultdict(list)
    for call in sorted(inward, key=lambda call: call[:5]):
        on_line[call.path, call.line].append(call)
    sites: dict[tuple[str, int], list[Answer]] = defaultdict(list)
    for answer in answers:
        sites[answer.path, answer.line].append(answer)
    for (path, line), asked in sites.items():
        for outcome, detail in _judge_line(asked, on_line[path, line], symbols):
            yield outcome, f"{path}:{line} {detail}"


def _all_calls(index: Index, symbols: dict[str, list[Symbol]], direction: Direction) -> set[Call]:
    """Ask about every definition, as `myc callers` would."""
    graph = CallGraph(index)
    return {call for in_file in symbols.values() for symbol in in_file for call in graph.calls(symbol, direction)}


def _resolved(calls: Iterable[Call]) -> set[Call]:
    return {call for call in calls if call.confidence == "resolved"}


def _judge_line(asked: list[Answer], calls: list[Call], symbols: dict[str, list[Symbol]]) -> Iterator[tuple[str, str]]:
    listed = {(call.callee_path or "", call.callee) for call in calls}
    resolved = {(call.callee_path or "", call.callee) for call in _resolved(calls)}
    expected = [frozenset(filter(None, (_callee(one, symbols) for one in site.declarations))) for site in asked]
    for choices in filter(None, dict.fromkeys(expected)):
        yield "right" if choices & resolved else "possible" if choices & listed else "missed", str(min(choices))
    for callee in sorted(resolved.difference(*expected)):
        if _constructs(callee, expected):
            continue
        # A call carries no column. Under an alias, it may be any site on its line.
        sites = [site for site in asked if site.name == callee[1].rpartition(".")[2]] or asked
        is_judged = all(any(one.is_code or not one.path for one in site.declarations) for site in sites)
        said = [one[:3] for site in sites for one in site.declarations[:2]]
        yield "wrong" if is_judged else "unjudged", f"{callee}, where the oracle says {said}"


def _constructs(callee: Callee, expected: list[frozenset[Callee]]) -> bool:
    """Whether it is the constructor of a class that the oracle names. That call has been counted for the class."""
    path, qualified_name = callee
    owner, _, name = qualified_name.rpartition(".")
    return name in _CONSTRUCTORS and any((path, owner) in choices for choices in expected)


def _callee(declaration: Declaration, symbols: dict[str, list[Symbol]]) -> Callee | None:
    """The symbol that is declared there. A function that myc has no symbol for still counts, as a miss."""
    path, line, name, is_code = declaration
    around = [symbol for symbol in symbols.get(path, ()) if symbol.start <= line <= symbol.end]
    fitting = [symbol for symbol in around if symbol.name == name and (is_code or symbol.start == line)]
    if is_code and not fitting:
        fitting = [symbol for symbol in around if symbol.start == line][:1]
    if fitting:
        return path, fitting[-1].qualified_name
    return (path, f"{name} on line {line}") if path and is_code else None


if __name__ == "__main__":
    main()
