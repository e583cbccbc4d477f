"""Fit the weights of code search to the tuning projects of `benchmarks/search.py`, and say what each sign is worth.

    python -m benchmarks.fit_search MIRRORS [--model] [--keep DIR]

Besides tasks, it learns from queries that are a name or a docstring, and from clones without history. Which files are
candidates depends on the weights in force, so after pasting new weights run this again until they settle.
"""

from __future__ import annotations

import argparse
import random
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.logit import Choice, Vector, fit
from benchmarks.search import Checkout, Task, checkouts
from myc.corpora.ranking.docstrings import without_docstrings
from myc.corpora.ranking.scratch import scratch_request
from myc.indexer.index import Index
from myc.indexer.layouts import is_test
from myc.indexer.queries.commit_lines import distinctive_lines, numbers_of
from myc.indexer.queries.descriptions import FILE_KIND
from myc.indexer.queries.search import Entry, WordIndex
from myc.memory.ranking import semantics
from myc.memory.ranking.code import definition_signs, file_signs
from myc.memory.ranking.code.project import Project
from myc.memory.ranking.code.signs import Signs
from myc.memory.ranking.code_search import CANDIDATE_FILES, CodeSearch
from myc.memory.service import models
from myc.memory.service.request import Request
from myc.workspace import git
from myc.workspace.search import terms

TASKS = 200
TASKS_WITHOUT_HISTORY = 50
NAMES = 50
DOCSTRINGS = 150
# Tasks mostly change long functions in large files. Docstrings, which are fewer, must not be outvoted on that.
DOCSTRING_COPIES = 6
# Embedding takes long, and one weight needs little data.
MOST_FILES_WITH_THE_MODEL = 200
# People look for a test's name less often than for the product's.
ODDS_OF_A_TEST = 0.1
STIFFNESS = 0.5


class Choices:
    """Each choice's group is the kind of query that it came from."""

    def __init__(self, with_model: bool) -> None:
        self._with_model = with_model
        self.of_files: list[Choice] = []
        self.of_definitions: list[Choice] = []

    def add_project(self, checkout: Checkout, has_history: bool) -> None:
        with Request.open(checkout.folder) as request:
            index, words = request.current.index.current(), request.current.words
            search_for = self._searcher(request)
            for task in checkout.tasks[: TASKS if has_history else TASKS_WITHOUT_HISTORY]:
                search = search_for(task.subject)
                group = "tasks" if has_history else "no history"
                self._add(group, search, task.paths, _changed_by(index, words, search, task))
            entries = words.entries(words.numbers())
            for query, wanted in _names(entries, Project(words).product) if has_history else ():
                self._add("names", search_for(query), {entries[number].symbol.path for number in wanted}, wanted)

    def add_docstrings(self, checkout: Checkout) -> None:
        """Each query is a docstring's first sentence, and the copy that is searched has none."""
        python = {path: Path(checkout.folder, path).read_bytes() for path in checkout.sources if path.endswith(".py")}
        tree, queries = without_docstrings({path: text for path, text in python.items() if not is_test(path, None)})
        if len(queries) < DOCSTRINGS:
            return
        with scratch_request(tree) as request:
            search_for = self._searcher(request)
            entries = request.current.words.entries(request.current.words.numbers())
            targets = {number: f"{symbol.path}::{symbol.qualified_name}" for number, (symbol, *_) in entries.items()}
            for query in random.Random(1).sample(queries, DOCSTRINGS):
                wanted = {number for number, target in targets.items() if target in query.relevant}
                self._add("docstrings", search_for(query.text), {entries[one].symbol.path for one in wanted}, wanted)

    def _searcher(self, request: Request) -> Callable[[str], CodeSearch]:
        index, words = request.current.index.current(), request.current.words
        words.commits.catch_up()
        vectors = None
        if self._with_model:
            models.embed(request, code=True)
            vectors = models.open_vectors(request, semantics.definition_texts(words))
        return partial(CodeSearch, index, words, vectors)

    def _add(self, group: str, search: CodeSearch, paths: set[str], wanted: set[int]) -> None:
        files, signs = search.candidate_files(CANDIDATE_FILES)
        right = {search.project.numbers[path] for path in paths if path in search.project.numbers}
        copies = DOCSTRING_COPIES if group == "docstrings" else 1
        self.of_files += [_choice(group, files, signs, file_signs.WEIGHTS, right)] * copies
        entries, signs, _ = search.candidate_entries(sorted(right)[:1])
        listed = [number for number, entry in entries.items() if entry.symbol.kind != FILE_KIND]
        if wanted:
            self.of_definitions += [_choice(group, listed, signs, definition_signs.WEIGHTS, wanted)] * copies


def _choice(group: str, among: Sequence[int], signs: Signs, names: Collection[str], right: set[int]) -> Choice:
    rows = np.array([[1.0, *(signs[name].get(one, 0.0) for name in names)] for one in among])
    is_right = np.array([one in right for one in among], bool)
    return Choice(group, rows.reshape(-1, len(names) + 1), is_right, may_pick_none=False)


def _names(entries: Mapping[int, Entry], product: set[int]) -> Iterator[tuple[str, set[int]]]:
    """Half as they are written, and half as plain words. A name in a test is wanted only if the product lacks it."""
    numbers = [number for number, (symbol, *_) in entries.items() if symbol.kind != FILE_KIND and len(symbol.name) > 5]
    numbers.sort(key=lambda number: entries[number].symbol)
    odds = [1 if entries[number].file in product else ODDS_OF_A_TEST for number in numbers]
    for place, chosen in enumerate(random.Random(1).choices(numbers, odds, k=NAMES)):
        name = entries[chosen].symbol.name
        namesakes = {number for number in numbers if entries[number].symbol.name == name}
        spelled = " ".join(part.lower() for word in terms.words(name) for part in terms.parts(word))
        yield spelled if place % 2 else name, {one for one in namesakes if entries[one].file in product} or namesakes


def _changed_by(index: Index, words: WordIndex, search: CodeSearch, task: Task) -> set[int]:
    """The definitions in the first of the task's files that hold the lines which it changed, or those next to them."""
    files = sorted(search.project.numbers[path] for path in task.paths if path in search.project.numbers)[:1]
    entries = {number: entry.symbol for number, entry in words.entries_in(files).items()}
    if not entries:
        return set()
    path = search.project.files[files[0]].path
    patch = git.run(index.workspace.root, "diff-tree", "-p", "-U1", task.commit, "--", path).decode(errors="replace")
    old_lines = [line[1:] for line in patch.split("\n") if line.startswith(("-", " "))]
    changed = set()
    for line in numbers_of(old_lines, distinctive_lines(index.text(path) or "")):
        holders = [number for number, symbol in entries.items() if symbol.start <= line <= symbol.end]
        changed.add(min(holders, key=lambda number: (entries[number].end - entries[number].start, -number)))
    return {number for number in changed if entries[number].kind != FILE_KIND}


def _report(title: str, choices: list[Choice], in_force: Mapping[str, float]) -> None:
    weights = _fitted(choices)
    print(f"{title}: {_shares(choices, weights)}")
    for place, name in enumerate(in_force, 1):
        if name != "meaning":
            without = weights * (np.arange(len(weights)) != place)
            print(f'    "{name}": {weights[place]:.1f},  # Without it: {_shares(choices, without)}')


def _report_meaning(title: str, choices: list[Choice], in_force: Mapping[str, float]) -> None:
    """The other weights stay as they are, since they must also serve without the model."""
    is_meaning = np.array([False, *(name == "meaning" for name in in_force)])
    lexical = np.array([0.0, *in_force.values()]) * ~is_meaning
    columns = np.stack([np.arange(len(lexical)) == 0, lexical, is_meaning], axis=1)
    _, scale, meaning = _fitted([choice._replace(rows=choice.rows @ columns) for choice in choices])
    print(f"{title}: {_shares(choices, lexical + is_meaning * meaning / scale)}")
    print(f'    "meaning": {meaning / scale:.1f},  # Without it: {_shares(choices, lexical)}')


def _fitted(choices: list[Choice]) -> Vector:
    solvable = [choice for choice in choices if choice.is_true.any()]
    return fit(solvable, np.zeros(solvable[0].rows.shape[1]), STIFFNESS)


def _shares(choices: list[Choice], weights: Vector) -> str:
    """For each kind of query, how often the right answer is first, and among the first five."""
    texts = []
    for group in dict.fromkeys(choice.group for choice in choices):
        ranked = [one.is_true[np.argsort(-one.rows @ weights, kind="stable")] for one in choices if one.group == group]
        first, top_five = (np.mean([marks[:depth].any() for marks in ranked]) for depth in (1, 5))
        texts.append(f"{group} {first:.1%} / {top_five:.1%}")
    return ", ".join(texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mirrors", type=Path, help="a folder with each clone as OWNER+NAME/repo")
    parser.add_argument("--model", action="store_true", help="fit the weights of meaning instead")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the checkouts here for another run")
    options = parser.parse_args()
    choices = Choices(options.model)
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        for checkout in checkouts(options.mirrors, "tuning", folder):
            if not options.model or len(checkout.sources) <= MOST_FILES_WITH_THE_MODEL:
                choices.add_project(checkout, has_history=True)
                choices.add_docstrings(checkout)
        for checkout in () if options.model else checkouts(options.mirrors, "tuning", folder, with_history=False):
            choices.add_project(checkout, has_history=False)
    report = _report_meaning if options.model else _report
    report("Files", choices.of_files, file_signs.WEIGHTS)
    report("Definitions, given the file", choices.of_definitions, definition_signs.WEIGHTS)


if __name__ == "__main__":
    main()
