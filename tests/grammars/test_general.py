"""The languages that have no folder. In `general_samples.txt`, a comment `is KIND NAME` marks each symbol."""

import re

import pytest
from support.marked import check
from support.samples import general_samples

from myc.anchors.core.document import Document
from myc.grammars import folder_names, parsing
from myc.grammars.detection import LanguageMap
from myc.grammars.general.table import GENERAL

SAMPLES = general_samples()
HASKELL = """
total :: [Item] -> Int
total [] = minimumOrder
total (item : rest) = price item * quantity item + total rest

describe order = unwords (map title order)
"""


def test_each_has_a_sample_and_no_folder():
    assert SAMPLES.keys() == GENERAL.keys()
    assert not GENERAL.keys() & set(folder_names())


@pytest.mark.parametrize("name", SAMPLES)
def test_symbols(name):
    path, text = SAMPLES[name]
    document = Document(path, text, LanguageMap(((path, name),)))
    expected = re.findall(r"\bis (\w+) (\S+)(?: \*\))?$", text, re.MULTILINE)
    assert not document.broken
    assert [(unit.kind, unit.qualified_name) for unit in document.units] == expected
    assert parsing.has_symbols(document.language) == bool(expected)


def test_a_function_of_several_clauses_is_one_symbol(repo):
    repo.write("Cart.hs", HASKELL)
    repo.write("cart.erl", "total(0) -> 0;\n% More.\ntotal(N) -> total(N, 2).\ntotal(N, Rate) -> N * Rate.\n")
    found = [(symbol["path"], symbol["start"], symbol["end"]) for symbol in repo.json("symbol", "total")["symbols"]]
    assert found == [("Cart.hs", 1, 3), ("cart.erl", 1, 3), ("cart.erl", 4, 4)]
    assert "total :: [Item] -> Int\n" in repo.run("skeleton", "Cart.hs").out


def test_an_anchor_goes_through_every_status(repo):
    repo.write("Cart.hs", HASKELL)
    repo.commit()
    repo.remember("note", "total")

    def status_with(text):
        repo.write("Cart.hs", text)
        return repo.anchor()["status"]

    assert status_with(HASKELL.replace(" + ", "  +  ").replace("total []", "-- Empty.\ntotal []")) == "fresh"
    assert status_with(HASKELL.replace("total", "amount")) == "moved"
    assert status_with(HASKELL.replace(" + ", " - ")) == "unverified"
    assert status_with(HASKELL.partition("\n\n")[2]) == "gone"


def test_an_edit_that_the_grammar_cannot_read_keeps_its_place(repo):
    before = "#- Cart.hx\nclass Cart {\n  «function total(n:Int):Int {\n    return twice(n, rate);\n  }»\n}"
    anchor = check(repo, before, before.replace("rate)", "rate) * 2"), "unverified")
    assert anchor["reason"].startswith("edited in place")


def test_callers_says_that_uses_are_not_followed(repo):
    repo.write("Cart.hs", HASKELL)
    answer = repo.json("callers", "total")
    assert answer["calls"] == [] and any("haskell" in warning for warning in answer["warnings"])


def test_a_syntax_error_is_named_only_where_it_may_cost_a_symbol(repo):
    repo.write_files("#- Dockerfile\nFROM\n}{\n#- cart.jl\nfunction total(\n")
    assert [problem["path"] for problem in repo.json("index")["partly_parsed"]] == ["cart.jl"]
