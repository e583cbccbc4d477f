"""A check that each overload and constructor has the callers that a fixture's comments give.

A definition's line ends in `// is NAME`. A call's ends in `// runs NAME`, or in `// may run NAME` once for each choice.
"""

import re

from support.repository import split_fixture


def check_overloads(repo, fixture):
    repo.write_files(fixture)
    marks = [
        (path, number, verb, name)
        for path, text in split_fixture(fixture).items()
        for number, line in enumerate(text.split("\n"), 1)
        for verb, name in re.findall(r"(?://|;) (is|runs|may run) (\w+)", line)
    ]
    found = {
        (call["path"], call["line"], "runs" if call["confidence"] == "resolved" else "may run", name)
        for path, number, verb, name in marks
        if verb == "is"
        for call in repo.json("callers", f"{path}:{number}")["calls"]
    }
    expected = {mark for mark in marks if mark[2] != "is"}
    assert found == expected, f"extra: {found - expected}, missing: {expected - found}"
