"""Checks that the tests of single languages share. A fixture's comments read as those of a language's sample do."""

import re
from collections import Counter

from support.repository import split_fixture

from myc.anchors.core.document import Document, Span
from myc.anchors.core.equivalence import is_same_code

_CALL = re.compile(r"(?://|#|;) (calls|may call) ([^\s;]+)")
_VERBS = {"resolved": "calls", "possible": "may call"}


def check_calls(repo, fixture, *targets):
    """The callers of the targets must be exactly those that the fixture's comments give, as in a `sample/`."""
    repo.write_files(fixture)
    repo.commit()
    assert repo.json("index")["partly_parsed"] == []
    calls = (call for target in targets for call in repo.json("callers", target)["calls"])
    found = {(call["path"], call["line"], _VERBS[call["confidence"]], call["callee"]) for call in calls}
    assert found == _written_calls(fixture)


def check_all_calls(repo, fixture):
    """As `check_calls`, of every symbol. A callee is written `path::name` where several files define that name."""
    repo.write_files(fixture)
    files = split_fixture(fixture)
    symbols = {(path, name) for path, text in files.items() for name, _ in definitions(path, text)}
    counts = Counter(name for _, name in symbols)
    found = {
        (call["path"], call["line"], _VERBS[call["confidence"]], f"{path}::{name}" if counts[name] > 1 else name)
        for path, name in symbols
        for call in repo.json("callers", f"{path}::{name}")["calls"]
    }
    expected = _written_calls(fixture)
    assert found == expected, f"extra: {found - expected}, missing: {expected - found}"


def check_both_directions(repo, fixture):
    """Also ask what each definition calls. Together they must make the same calls, save those outside any."""
    check_all_calls(repo, fixture)
    targets = {
        f"{path}::{name}" for path, text in split_fixture(fixture).items() for name, _ in definitions(path, text)
    }
    keys = ("path", "line", "caller", "callee", "callee_path", "confidence")
    inward, outward = (
        {
            tuple(call[key] for key in keys)
            for target in targets
            for call in repo.json("callers", target, "--direction", direction)["calls"]
            if call["caller"] != "<module>"
        }
        for direction in ("in", "out")
    )
    assert inward == outward, f"only in: {inward - outward}, only out: {outward - inward}"


def definitions(path, text):
    return [(unit.qualified_name, unit.kind) for unit in Document(path, text).units]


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


def _written_calls(fixture):
    return {
        (path, number, *written)
        for path, text in split_fixture(fixture).items()
        for number, line in enumerate(text.split("\n"), 1)
        for written in _CALL.findall(line)
    }
