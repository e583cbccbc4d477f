"""Every language is checked against its own `sample/` folder, whose comments say what is expected.

    def area(self):       # is method Shape.area
    size = self.area()    # calls Shape.area; may call Circle.area

`is` stands on the line of the definition's name. Symbols and calls must be exactly those that are written.
"""

import re
import shutil
from pathlib import Path

import pytest

from myc.grammars import languages

GRAMMARS = Path(__file__).parents[2] / "grammars"
EXPECTATION = re.compile(r"(?://|#|--|;) (is \w+|calls|may call) ([^\s;]+)")


@pytest.fixture(params=languages())
def sample(request, repo):
    """The repository, and each expectation as (path, line, verb, name)."""
    shutil.copytree(GRAMMARS / request.param / "sample", repo.root, dirs_exist_ok=True)
    repo.commit()
    return repo, [
        (path, number, *found)
        for path in repo.git("ls-files").split()
        for number, line in enumerate((repo.root / path).read_text().split("\n"), 1)
        for found in EXPECTATION.findall(line)
    ]


def symbols(sample):
    return {(path, name): (line, verb[3:]) for path, line, verb, name in sample[1] if verb.startswith("is ")}


def functions_of(sample):
    return [key for key, (_, kind) in symbols(sample).items() if kind in ("function", "method")]


def test_symbols(sample):
    repo, expected = sample
    summary = repo.json("index")
    assert (summary["skipped"], summary["partly_parsed"]) == ([], [])
    definitions = [(path, line, verb[3:], name) for path, line, verb, name in expected if verb.startswith("is ")]
    for path, line, kind, name in definitions:
        found = repo.json("symbol", f"{path}::{name}")["symbols"]
        assert (name, kind) in [(s["qualified_name"], s["kind"]) for s in found if s["start"] <= line <= s["end"]]
    assert summary["symbols"] == len(definitions)


def test_calls(sample):
    repo, expected = sample
    verbs = {"resolved": "calls", "possible": "may call"}
    found = {
        (call["path"], call["line"], verbs[call["confidence"]], call["callee"])
        for path, name in symbols(sample)
        for call in repo.json("callers", f"{path}::{name}")["calls"]
    }
    assert found == {row for row in expected if row[2] in verbs.values()}
    from_other_files = [
        name for path, _, verb, name in found if verb == "calls" and (path, name) not in symbols(sample)
    ]
    assert bool(from_other_files) == bool(functions_of(sample))


def test_an_anchor_makes_a_round_trip(sample):
    """On the longest function that holds a number. In a language without functions, on any definition."""
    repo, _ = sample
    functions = [
        (found, "\n".join((repo.root / path).read_text().split("\n")[found["start"] - 1 : found["end"]]))
        for path, name in functions_of(sample) or symbols(sample)
        for found in repo.json("symbol", f"{path}::{name}")["symbols"]
    ]
    number = re.compile(r"(?<![\w$.])\d+\b")
    symbol, code = max((pair for pair in functions if number.search(pair[1])), key=lambda pair: len(pair[1]))
    path = symbol["path"]
    text = (repo.root / path).read_text()
    repo.remember("note", f"{path}:{symbol['start']}-{symbol['end']}")

    def status_with(replacement, new_path=path):
        repo.remove(path)
        repo.write(new_path, text.replace(code, replacement).encode())
        status = repo.anchor()["status"]
        repo.remove(new_path)
        repo.write(path, text.encode())
        return status

    reformatted = re.sub(r"(//|#|--) (is|calls|may call) .*", r"\1 Reworded.", code).replace(", ", ",  ")
    assert status_with("\n" + reformatted.replace("\n", "\n\n")) == "fresh"
    assert status_with(code, f"elsewhere/{Path(path).name}") == "moved"
    assert status_with(number.sub("777", code, count=1)) == "unverified"
    assert status_with("") == "gone"
    assert repo.anchor()["status"] == "fresh"
