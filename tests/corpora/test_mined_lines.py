"""What `myc eval history` makes of lines, blocks and sections."""

from pathlib import Path

import pytest

from myc import grammars
from myc.corpora.history.line_step import LineStep
from myc.corpora.history.mining import mine
from myc.corpora.text_formats import sections

SHIP = """\
func ship(order Order) error {
	weight := order.TotalWeight()
	audit.Record("shipping", order.ID)
	if weight > maxParcelWeight {
		parcels := splitIntoParcels(order, maxParcelWeight)
		return courier.BookAll(parcels)
	}
	return courier.Book(order, weight)
}
"""
FUNCTIONS = {
    "a.go": "package a\nfunc f(a int) {\n  if a > limit {\n    first(a, 1, 2)\n    second(a, 3, 4)\n  }\n}\n",
    "a.c": "void f(int a)\n{\n  if (a > limit) {\n    first(a, 1, 2);\n    second(a, 3, 4);\n  }\n}\n",
    "a.rb": "# A\ndef f(a)\n  if a > limit\n    first(a, 1, 2)\n    second(a, 3, 4)\n  end\nend\n",
    "a.rs": "// A\nfn f(a: u8) {\n  if a > limit {\n    first(a, 1, 2);\n    second(a, 3, 4);\n  }\n}\n",
    "a.kt": "// A\nfun f(a: Int) {\n  if (a > limit) {\n    first(a, 1, 2)\n    second(a, 3, 4)\n  }\n}\n",
    "a.swift": "// A\nfunc f(a: Int) {\n  if a > limit {\n    first(a, 1, 2)\n    second(a, 3, 4)\n  }\n}\n",
    "a.php": "<?php\nfunction f($a) {\n  if ($a > LIMIT) {\n    first($a, 1, 2);\n    second($a, 3, 4);\n  }\n}\n",
    "a.lua": "-- A\nfunction f(a)\n  if a > limit then\n    first(a, 1, 2)\n    second(a, 3, 4)\n  end\nend\n",
    "a.ex": "# A\ndef f(a) do\n  if a > limit do\n    first(a, 1, 2)\n    second(a, 3, 4)\n  end\nend\n",
    "a.sh": "# A\nf() {\n  if test $a -gt 9; then\n    first $a 1 2\n    second $a 3 4\n  fi\n}\n",
    "a.jl": "# A\nfunction f(a)\n  if a > limit\n    first(a, 1, 2)\n    second(a, 3, 4)\n  end\nend\n",
    "a.vue": "<script>\nfunction f(a) {\n  if (a > 9) {\n    first(a, 1, 2)\n    second(a, 3, 4)\n  }\n}\n</script>\n",
}


def mined(repo, *trees):
    """Each case's kind and new lines, by its unit, path and old lines. And the counts of what was dropped."""
    for tree in trees:
        repo.git("rm", "-rq", "--ignore-unmatch", ".")
        for path, text in tree.items():
            repo.write(path, text.encode())
        repo.commit()
    pair = mine(str(repo.root), per_kind=10_000)
    cases = {f"{case.unit} {case.before}": (case.kind, case.after and str(case.after)) for case in pair.cases}
    return cases, pair.dropped


def test_a_line_is_followed_through_edits_and_a_move(repo):
    edited = SHIP.replace("Book(order, weight)", "Book(ctx, order, weight)")
    shortened = edited.replace('\taudit.Record("shipping", order.ID)\n', "")
    cases, _ = mined(repo, {"a.go": SHIP}, {"a.go": edited}, {"a.go": shortened})
    assert cases["line a.go:2"] == ("unchanged", "a.go:2")
    assert cases["line a.go:3"] == ("deleted", None)
    assert cases["line a.go:8"] == ("edited", "a.go:7")
    assert "line a.go:7" not in cases
    cases, _ = mined(repo, {"a.go": "package a\n", "b.go": shortened})
    assert cases["line a.go:8"] == ("moved", "b.go:7")


def test_a_line_that_went_to_another_function_is_not_called_deleted(repo):
    line = '\taudit.Record("shipping", order.ID)\n'
    caller = "func handle(order Order) {\n\tvalidate(order, strictRules)\n\tship(order)\n}\n"
    after = SHIP.replace(line, "") + caller.replace("\tship", f"{line}\tship")
    cases, dropped = mined(repo, {"a.go": SHIP + caller}, {"a.go": after})
    assert "line a.go:3" not in cases and dropped["line perhaps moved"] == 1


@pytest.mark.parametrize("path", FUNCTIONS)
def test_a_block_that_grows_is_labelled_whole(repo, path):
    lines = FUNCTIONS[path].splitlines(keepends=True)
    grown = [*lines[:5], lines[4].replace("second", "third").replace("3", "5"), *lines[5:]]
    cases, _ = mined(repo, {path: FUNCTIONS[path]}, {path: "".join(grown)})
    assert cases[f"block {path}:3-6"] == ("edited", f"{path}:3-7")
    assert cases[f"line {path}:4"] == ("unchanged", f"{path}:4")


def test_the_start_of_a_chain_of_calls_is_no_block(repo):
    tree = {"a.rs": 'fn f() {\n  Arg::new("shell")\n    .long("shell")\n    .short("S")\n    .help("A shell");\n}\n'}
    cases, _ = mined(repo, tree, tree)
    assert [name for name in cases if name.startswith("block")] == ["block a.rs:2-5"]


def test_the_sample_of_every_language_gives_lines(repo):
    root = Path(grammars.__file__).resolve().parent
    files = [file for file in root.glob("*/sample/**/*") if file.is_file()]
    tree = {file.relative_to(root).as_posix(): file.read_text() for file in files}
    cases, _ = mined(repo, tree, tree)
    with_lines = {name.split()[1].partition("/")[0] for name in cases if name.startswith("line ")}
    assert with_lines == set(grammars.folder_names())


def test_settings_are_followed_by_their_keys(repo):
    before = "server:\n  host: localhost\n  retries: 3\n  banner: hello there\nlogging:\n  level: debug\n"
    after = (
        "name: shop\nserver:\n  host: api.example.org\n  retries: 3\n  banner: hello there\nlogging:\n  depth: debug\n"
    )
    cases, dropped = mined(repo, {"a.yml": before}, {"a.yml": after}, {"b.yml": after})
    assert cases["line a.yml:2"] == ("file_renamed", "b.yml:3")
    assert cases["section a.yml:1-4"] == ("file_renamed", "b.yml:2-5")
    assert "line a.yml:6" not in cases and dropped["line rewritten"] == 1


def test_a_section_of_prose_is_deleted_with_all_its_lines(repo):
    usage = "# Usage\n\nRun the tool in a folder.\n\n"
    support = "# Support\n\nWrite to us on paper, and we will answer within three or four working weeks.\n"
    cases, _ = mined(repo, {"a.md": usage + support}, {"a.md": usage})
    assert (cases["section a.md:1-3"], cases["section a.md:5-7"]) == (("unchanged", "a.md:1-3"), ("deleted", None))


@pytest.mark.parametrize(
    ("new", "fate"),
    [
        ("total = price(item, rate) + fee", (1, "edited")),
        ("", (None, "removed")),
        ("banner.show()", (None, "line rewritten")),
        ("total = price(item,\nrate)", (None, "line split or joined")),
        ("total = price(item, rate) + a\ntotal = price(item, rate) + b", (None, "line rewritten")),
        ("total = price(item, rate)\nlog()\ntotal = price(item, rate)", (None, "repeated line")),
    ],
)
def test_one_commit_settles_a_line_or_says_why_not(new, fate):
    old = ["begin()", "total = price(item, rate)", "finish()"]
    assert LineStep(old, [old[0], *new.split("\n"), old[2]]).fate(1) == fate


@pytest.mark.parametrize(
    ("format_name", "text", "expected"),
    [
        ("yaml", "a:\n- x: 1\n  y: 2\n- z\n\nb: 1", {1: 4, 2: 3}),
        ("json", '{\n  "a": [\n    1\n  ],\n  "b": 2\n}', {1: 6, 2: 4}),
        ("toml", "[a]\nx = [\n[1, 2]\n]\n\n[[b]]\ny = 1", {1: 4, 6: 7}),
        ("markdown", "# A\n```\n# no\n```\n## B\ntext\n\n# C", {1: 6, 5: 6, 8: 8}),
        ("rst", "One\n===\nTwo\n---\ntext\n\nThree\n=====", {1: 5, 3: 5, 7: 8}),
    ],
)
def test_sections_end_where_their_format_says(format_name, text, expected):
    assert sections(format_name, text.split("\n")) == expected
