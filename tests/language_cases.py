"""Checks that the tests of single languages share."""

import re

from myc.anchors.core.document import Document, Span
from myc.anchors.core.sameness import is_same_code

_CALL = re.compile(r"(?://|#|;) (calls|may call) ([^\s;]+)")
_VERBS = {"resolved": "calls", "possible": "may call"}


def check_calls(repo, fixture, *targets):
    """The callers of the targets must be exactly those that the fixture's comments give, as in a `sample/`."""
    repo.write_files(fixture)
    repo.commit()
    assert repo.json("index")["partly_parsed"] == []
    expected = {
        (path, number, *found)
        for path in repo.git("ls-files").split()
        for number, line in enumerate((repo.root / path).read_text().split("\n"), 1)
        for found in _CALL.findall(line)
    }
    calls = (call for target in targets for call in repo.json("callers", target)["calls"])
    assert {(call["path"], call["line"], _VERBS[call["confidence"]], call["callee"]) for call in calls} == expected


def same_code(path, template, old, new):
    """Whether two pieces of code are the same, where each is put in the place of the template's `…`."""
    documents = [Document(path, template.replace("…", code) + "\n") for code in (old, new)]
    assert not any(document.broken for document in documents)
    before, after = (Span(document, 1, len(document.lines)) for document in documents)
    assert is_same_code(before, after) == is_same_code(after, before)
    return is_same_code(before, after)


def check_rename_and_move(repo, extension, template):
    """The template is a file whose one function is named `NAME`."""
    repo.write(f"old.{extension}", template.replace("NAME", "subtotal"))
    repo.commit()
    repo.remember("note", "subtotal")
    repo.remove(f"old.{extension}")
    renamed = template.replace("NAME", "amount")
    for code, status in ((renamed, "moved"), (renamed.replace("100", "101"), "unverified")):
        repo.write(f"new.{extension}", code)
        anchor = repo.anchor()
        assert (anchor["status"], anchor["path"]) == (status, f"new.{extension}")
        assert anchor["symbol"].endswith("amount")
