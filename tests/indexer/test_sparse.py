import pytest
from support.checkouts import NARROWINGS, narrow_clone, share_note, write_shop

from myc.indexer.index import Index
from myc.workspace.root import find_workspace

GAP = "lib/pay.py is outside the sparse checkout. `git sparse-checkout add lib` at the root brings it in."


@pytest.fixture
def shop(repo):
    write_shop(repo)
    return repo


@pytest.mark.parametrize("narrowing", NARROWINGS)
def test_answers_about_code_say_what_is_outside_for_as_long_as_it_is(shop, narrowing):
    queries = [
        ("callers", "main"),
        ("callers", "main", "--direction", "out"),
        ("symbol", "charge"),
        ("grep", "debit"),
        ("search", "debit", "--lexical"),
        ("map",),
        ("index",),
        ("status",),
        ("doctor",),
    ]

    def those_that_tell():
        return [query for query in queries if GAP[:-1] in "".join(shop.run(*query)[1:])]

    assert those_that_tell() == []
    shop.git(*NARROWINGS[narrowing])
    assert those_that_tell() == queries
    shop.git("sparse-checkout", "disable")
    assert those_that_tell() == []


def test_only_files_that_an_answer_could_hold_are_mentioned(shop):
    shop.write_files("#- web/page.js\nfunction show() {}\n#- vendor/big.py\nx = 1\n#- .mycignore\nvendor/")
    shop.commit()
    shop.git("sparse-checkout", "set", "app", "lib")
    assert shop.run("callers", "charge").err == ""
    assert shop.run("grep", "charge", "app").err == ""
    assert "web/page.js is outside" in shop.run("grep", "charge").err
    shop.remove(".mycignore")
    assert "vendor/big.py and 1 other file are outside" in shop.run("grep", "charge").err


@pytest.mark.parametrize(
    "command",
    [
        ("skeleton", "lib/pay.py"),
        ("callers", "lib/pay.py::charge"),
        ("callers", "charge"),
        ("anchor", "of", "lib/pay.py:1-2"),
        ("remember", "It takes dollars.", "--anchor", "lib/pay.py"),
        ("grep", "debit", "lib"),
    ],
)
def test_a_target_outside_is_refused_with_the_way_out(shop, command):
    shop.git(*NARROWINGS["cone"])
    assert GAP.removeprefix("lib/pay.py") in shop.error(*command)["message"]
    assert shop.error("skeleton", "lib/other.py")["message"].startswith("There is no file")


@pytest.mark.parametrize("layout", [(), ("--index-version", "4"), ("--split-index",)])
def test_a_plain_skip_worktree_bit_tells_an_absent_file_from_a_deleted_one(shop, layout):
    shop.remove("lib/pay.py")
    assert shop.run("map").err == ""
    shop.git("update-index", "--skip-worktree", "lib/pay.py")
    shop.git("update-index", *layout)
    way_out = shop.run("map").err.split("`")[1]
    shop.git(*way_out.split()[1:])
    assert shop.run("map").err == ""
    assert len(shop.json("symbol", "charge")["symbols"]) == 1


def test_staging_a_file_outdates_nothing_that_is_made_from_the_index(shop):
    shop.git(*NARROWINGS["cone"])
    shop.write("app/main.py", "x = 1\n")
    index = Index(find_workspace(str(shop.root)))
    index.refresh()
    moment = index.moment()
    shop.git("add", "app/main.py")
    index.refresh()
    assert index.changed_since(moment) == set()
    shop.git("sparse-checkout", "disable")
    index.refresh()
    assert index.changed_since(moment) == {"lib/pay.py"}
    index.close()


def test_each_worktree_has_its_own_cone(shop):
    other = type(shop)(shop.root.with_name("other"), git=False)
    shop.git("worktree", "add", "-q", str(other.root))
    other.git(*NARROWINGS["cone"])
    assert GAP in other.run("map").err
    assert shop.run("map").err == ""


@pytest.mark.parametrize("left_out", ["blob:none", "tree:0", "blob:limit=10"])
def test_no_command_fetches(shop, left_out):
    shop.write_files("#- lib/.gitignore\n*.log\n*.tmp\n*.bak\n#- lib/.gitattributes\n*.py text eol=lf")
    share_note(shop, "charge")
    shop.write("lib/pay.py", "def other():\n    return 'something else'\n")
    shop.write("app/main.py", "def main():\n    return 'something else'\n")
    shop.commit()
    clone = narrow_clone(shop, f"--filter={left_out}")
    clone.write("app/new.py", "x = 1\n")
    before = clone.git("count-objects", "-v")
    for command in ("anchor check", "impact", "prime", "status", "doctor", "grep main", "remember x --anchor main"):
        assert clone.run(*command.split()).code == 0, command
    assert "git diff --stat" in clone.run("impact", "HEAD~1").err
    assert clone.git("count-objects", "-v") == before
