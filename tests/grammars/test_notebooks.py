"""The code cells of Jupyter notebooks. Lines are those of the JSON file."""

import pytest
from support.samples import TOTAL, notebook

from myc.anchors.core.document import Document

PROSE = {"cell_type": "markdown", "source": ["def prose(): total(0)\n"]}


def with_output(code, text):
    outputs = [{"output_type": "stream", "text": [text]}]
    return {"cell_type": "code", "execution_count": 9, "outputs": outputs, "source": code.splitlines(keepends=True)}


def line_of(text, words):
    return text[: text.index(words)].count("\n") + 1


@pytest.mark.parametrize("layout", [{}, {"indent": "\t", "ensure_ascii": False}], ids=str)
def test_only_the_code_of_code_cells_is_read(repo, layout):
    text = notebook(
        PROSE,
        "%load_ext autoreload\n!echo total(0)\nfiles = !ls\nfrom cart import total",
        "%%bash\ntotal(0)",
        with_output('def größe(rows):\n    return total(rows, "a\\n")', "total(0)"),
        "%time total([], 3)",
        **layout,
    )
    repo.write("cart.py", TOTAL)
    repo.write("sales.ipynb", text)
    assert repo.json("index")["partly_parsed"] == []
    found = {(call["line"], call["caller"], call["confidence"]) for call in repo.json("callers", "total")["calls"]}
    in_function, timed = line_of(text, "return total"), line_of(text, "%time")
    assert found == {(in_function, "größe", "resolved"), (timed, "<module>", "resolved")}
    assert repo.json("symbol", "prose")["symbols"] == []


def test_a_cell_may_be_one_string_and_a_notebook_one_line():
    cell = {"cell_type": "code", "source": "def first():\n    pass\ndef second():\n    pass"}
    assert [unit.name for unit in Document("a.ipynb", notebook(cell, indent=None)).units] == ["first", "second"]


def test_the_kernel_gives_the_language(repo):
    repo.write("a.ipynb", notebook("total <- function(n) n * 2", language="R"))
    repo.write("b.ipynb", notebook("total[n_] := n * 2", language="Wolfram Language"))
    assert [symbol["path"] for symbol in repo.json("symbol", "total")["symbols"]] == ["a.ipynb"]
    assert [problem["path"] for problem in repo.json("index")["skipped"]] == ["b.ipynb"]


def test_a_notebook_that_is_cut_short_is_named(repo):
    repo.write("a.ipynb", notebook(TOTAL)[:-40])
    assert repo.json("index")["partly_parsed"] == [{"path": "a.ipynb", "reason": "syntax error in its JSON"}]
    assert repo.json("symbol", "total")["symbols"]


@pytest.mark.parametrize("target", ["total", "a.ipynb"])
def test_running_a_notebook_changes_no_note_and_an_edit_does(repo, target):
    repo.write("a.ipynb", notebook(TOTAL))
    repo.remember("note", target)
    repo.write("a.ipynb", notebook(PROSE, with_output(TOTAL, "A picture. " * 10_000)))
    assert repo.anchor()["status"] == "fresh"
    repo.write("a.ipynb", notebook(TOTAL.replace(", 2)", ", 3)")))
    assert repo.anchor()["status"] == "unverified"


def test_an_anchor_follows_a_function_from_a_cell_to_a_module(repo):
    repo.write("a.ipynb", notebook("import math", TOTAL))
    repo.commit()
    repo.remember("note", "total")
    repo.write("a.ipynb", notebook("import math"))
    repo.write("cart.py", TOTAL)
    assert (repo.anchor()["status"], repo.anchor()["path"]) == ("moved", "cart.py")
