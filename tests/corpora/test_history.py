import textwrap

from myc.corpora.history.mining import mine

TOTAL = """\
def total(items, rate):
    prices = [item.price * item.quantity for item in items]
    taxed = sum(prices) * (1 + rate)
    audit.record("total", taxed)
    return round(taxed, 2)
"""
GREET = 'def greet(user):\n    print("Hello", user.name, sep=", ")\n'


def mined(repo, *trees, **options):
    for tree in trees:
        for file in repo.root.rglob("*.py"):
            file.unlink()
        for path, text in tree.items():
            repo.write(path, text)
        repo.commit()
    return mine(str(repo.root), **options)


def labels(pair, unit="definition"):
    cases = [case for case in pair.cases if case.unit == unit]
    return {case.before.symbol: (case.kind, case.after and case.after.identity) for case in cases}


def test_a_move_an_edit_and_a_rename_add_up(repo):
    edited = TOTAL.replace("2)", "3)")
    last = {"a.py": GREET, "b.py": edited.replace("def total", "def gross")}
    pair = mined(repo, {"a.py": GREET + TOTAL}, {"a.py": GREET, "b.py": TOTAL}, {"a.py": GREET, "b.py": edited}, last)
    assert labels(pair) == {"greet": ("unchanged", ("a.py", "greet")), "total": ("moved_renamed", ("b.py", "gross"))}
    assert labels(pair, "block") == {"total": ("moved_renamed", ("b.py", "gross"))}
    assert [len(case.evidence) for case in pair.cases if case.unit == "definition"] == [0, 2]
    assert (list(pair.before), pair.after) == (["a.py"], {path: text.encode() for path, text in last.items()})


def test_a_renamed_file_and_a_deletion(repo):
    pair = mined(repo, {"a.py": GREET + TOTAL}, {"a.py": TOTAL}, {"b.py": TOTAL})
    assert labels(pair) == {"greet": ("deleted", None), "total": ("file_renamed", ("b.py", "total"))}


def test_layout_is_told_from_edits(repo):
    pair = mined(repo, {"a.py": GREET + TOTAL}, {"a.py": GREET.replace("(user)", "( user )") + TOTAL.replace("2", "3")})
    assert [kind for kind, _ in labels(pair).values()] == ["reformatted", "edited"]


def test_two_copies_leave_no_label(repo):
    pair = mined(repo, {"a.py": TOTAL}, {"b.py": TOTAL, "c.py": TOTAL})
    assert (pair.cases, pair.dropped) == ([], {"no clear successor": 1, "line in a doubtful definition": 5})


def test_a_stub_leaves_no_label(repo):
    stub = "def total(items, rate):\n    return gross(items, rate)\n"
    assert mined(repo, {"a.py": TOTAL}, {"a.py": stub + TOTAL.replace("def total", "def gross")}).cases == []


def test_code_copied_first_and_removed_later_is_not_called_deleted(repo):
    pair = mined(repo, {"a.py": TOTAL}, {"a.py": TOTAL, "b.py": TOTAL}, {"b.py": TOTAL})
    assert (pair.cases, pair.dropped) == ([], {"deleted, with a later lookalike": 1, "line with a later lookalike": 5})


def test_an_inner_function_that_was_inlined_is_not_called_deleted(repo):
    nested = f"def outer(items, rate):\n{textwrap.indent(TOTAL, '    ')}    return total(items, rate)\n"
    pair = mined(repo, {"a.py": nested}, {"a.py": TOTAL.replace("def total", "def outer")})
    assert (list(labels(pair)), pair.dropped["perhaps inlined"]) == (["outer"], 1)


def test_folders_and_the_cap_narrow_the_cases(repo):
    tree = {"src/a.py": GREET + GREET.replace("greet", "wave"), "src2/b.py": TOTAL}
    pair = mined(repo, tree, tree, folders=["./src/"], per_kind=1)
    assert (list(pair.before), sorted(case.unit for case in pair.cases)) == (["src/a.py"], ["definition", "line"])
