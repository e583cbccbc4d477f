"""The signs that a file is the one that a query is about. `python -m benchmarks.fit_search` fits their weights."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from myc.indexer.queries.descriptions import name_key
from myc.memory.ranking.code.matches import Matches, Tally
from myc.memory.ranking.code.project import Project
from myc.memory.ranking.code.query import CodeQuery
from myc.memory.ranking.code.signs import Signs, best_of, in_tens, relative, scaled

WEIGHTS = {
    "best definition": 0.8,
    "covered by a definition": 1.3,
    "bm25": 0.5,
    "bm25, without history": 1.8,
    "covered by the file": 0.9,
    # The fit gives 2.2, which suits docstrings and costs the tasks half a point.
    "words of a name": 1.2,
    "pairs": 1.1,
    "name spelled": 6.3,
    "defines name": 0.4,
    "uses name": 3.1,
    "path": 0.7,
    "path pairs": 0.7,
    "area": 2.7,
    "similar commits": 0.7,
    "past words": 1.3,
    "test": -4.3,
    "accessory": -1.0,
    "declarations": -1.4,
    "meaning": 6.4,
    # The rest are worked out only for the files that lead by the signs above.
    "file named": 0.3,
    "its test matches": 0.4,
    "recent work": 0.3,
    "size": 0.4,
    "size, without history": 0.8,
}
# A query of this many words describes a task. A shorter one is more likely a name, which priors must not outweigh.
_WORDS_OF_A_TASK = 6
# A file this many times as large gains one unit of the sign for size.
_SIZE_STEP = 20
# Recent work and commits' votes count on a logarithmic scale, from about these amounts up.
_LITTLE_WORK = 0.1
_FEW_VOTES = 1 / 3
# A commit's vote is its score, as a share of the best one's, to this power. The oldest commits keep a part of it.
_STEEPNESS = 3
_OLD_VOTE = 0.3
# At this BM25 score, a commit's message is much like the query. A higher one counts for more, up to a limit.
_ALIKE = 15.0
_MOST_ALIKE = 1.5
_MATCHING_TESTS = 10
# A file with one of these names goes by the name of its folder.
_UNNAMED_FILES = frozenset({"__init__", "index", "mod", "lib"})


def signs_of_all(project: Project, query: CodeQuery, matches: Matches, nearness: Mapping[int, float]) -> Signs:
    """For every file that matches in any way. `nearness` is that of entries to the query, by meaning."""
    of_files, of_entries, file_of = matches.of_files, matches.of_entries, matches.file_of
    plain = in_tens(best_of(of_entries["bm25"], file_of))
    return {
        "best definition": in_tens(best_of(of_entries["words"], file_of)),
        "covered by a definition": in_tens(best_of(of_entries["coverage"], file_of)),
        "bm25": plain,
        "bm25, without history": {} if project.has_history else plain,
        "covered by the file": relative(of_files["coverage"]),
        "words of a name": in_tens(best_of(of_entries["name"], file_of)),
        "pairs": relative(of_files["pairs"]),
        "name spelled": best_of(of_entries["spelled"], file_of),
        "defines name": relative(of_files["defines name"]),
        "uses name": in_tens(of_files["uses name"]),
        "path": relative(of_files["path"]),
        "path pairs": relative(of_files["path pairs"]),
        "area": relative(of_files["area"]),
        "similar commits": _by_similar_commits(project, matches),
        "past words": scaled(relative(of_files["past words"]), _share_of_a_task(query)),
        "test": {} if query.asks_for_tests else _with_role(project, "test"),
        "accessory": {} if query.asks_for_accessories else _with_role(project, "accessory"),
        "declarations": _with_role(project, "declarations"),
        "meaning": best_of(nearness, file_of),
    }


def signs_of_leaders(project: Project, query: CodeQuery, signs: Signs, files: Collection[int]) -> Signs:
    task = _share_of_a_task(query)
    sizes = {file: task * math.log(1 + project.files[file].size, _SIZE_STEP) for file in files}
    return {
        "file named": {file: 1.0 for file in files if _name(project, file) in query.names},
        "its test matches": _by_tests(project, signs["best definition"], files),
        "recent work": {file: task * math.log1p(project.activity[file].recent / _LITTLE_WORK) for file in files},
        "size": sizes,
        "size, without history": {} if project.has_history else sizes,
    }


def _share_of_a_task(query: CodeQuery) -> float:
    return min(len(query.words) / _WORDS_OF_A_TASK, 1.0)


def _with_role(project: Project, role: str) -> dict[int, float]:
    return {number: 1.0 for number, file in project.files.items() if file.role == role}


def _name(project: Project, file: int) -> str:
    path = PurePosixPath(project.files[file].path)
    name = path.name.partition(".")[0]
    return name_key(path.parent.name if name in _UNNAMED_FILES else name)


def _by_similar_commits(project: Project, matches: Matches) -> dict[int, float]:
    """Each commit votes for the product's files that it changed. The nearest ones have by far the most say."""
    if not matches.commits:
        return {}
    best = matches.commits[0].score
    votes: Tally = defaultdict(float)
    for commit in matches.commits:
        touches = [(file, touch) for file, touch in project.still_here(commit.touches) if file in project.product]
        for file, touch in touches:
            by_age = _OLD_VOTE + (1 - _OLD_VOTE) * touch.freshness
            votes[file] += (commit.score / best) ** _STEEPNESS * by_age / len(touches)
    return {file: math.log1p(vote / _FEW_VOTES) * min(best / _ALIKE, _MOST_ALIKE) for file, vote in votes.items()}


def _by_tests(project: Project, scores: Mapping[int, float], files: Collection[int]) -> dict[int, float]:
    """A test describes behaviour in a user's words, and its file is named after the one that it tests."""
    scores = relative(scores)
    tests = sorted(scores.keys() - project.product, key=lambda test: (scores[test], project.files[test].path))
    subjects = {
        re.sub("^tests?|(?:tests?|spec)$", "", _name(project, test)): scores[test] ** 2
        for test in tests[-_MATCHING_TESTS:]
    }
    return {file: subjects.get(_name(project, file), 0.0) for file in files if file in project.product}
