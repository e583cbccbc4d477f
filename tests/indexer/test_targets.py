import pytest


@pytest.fixture
def shop(repo):
    repo.write_files("""
        #- src/cart.py
        class Cart:
            @property
            def size(self):
                return 1
            @size.setter
            def size(self, value):
                build()
        def build():
            return 2
        #- build
        make all
        #- odd:1
        text
    """)
    return repo


@pytest.mark.parametrize(
    ("target", "place"),
    [
        ("src/cart.py:8-9", ("src/cart.py", 8, 9)),
        ("src/cart.py:8–9", ("src/cart.py", 8, 9)),
        ("src/cart.py#L8-L9", ("src/cart.py", 8, 9)),
        ("src/cart.py:4", ("src/cart.py", 4, 4)),
        ("src/cart.py:4:9", ("src/cart.py", 4, 4)),
        ("src/cart.py::build", ("src/cart.py", 8, 9)),
        ("src/../src/cart.py", ("src/cart.py", 1, 9)),
        ("Cart", ("src/cart.py", 1, 7)),
        ("./build", ("build", 1, 1)),
        ("odd:1", ("odd:1", 1, 1)),
    ],
)
def test_each_form_names_its_place(shop, target, place):
    (anchor,) = shop.remember("note", target)["anchors"]
    assert (anchor["path"], anchor["start"], anchor["end"]) == place


@pytest.mark.parametrize("command", [("remember", "note", "--anchor"), ("anchor", "of"), ("callers",)])
@pytest.mark.parametrize(
    ("target", "code"),
    [
        ("", "bad_target"),
        ("src/cart.py::", "bad_target"),
        ("src/cart.py:build", "bad_target"),
        ("src/cart.py:0", "bad_range"),
        ("src/cart.py:5-2", "bad_range"),
        ("src/cart.py:10", "bad_range"),
        ("src/cart.py::absent", "no_such_symbol"),
        ("a\0/b.py", "bad_path"),
        ("\ud800/b.py", "bad_path"),
    ],
    ids=ascii,
)
def test_every_command_refuses_a_bad_target_alike(shop, command, target, code):
    assert shop.error(*command, target)["code"] == code


@pytest.mark.parametrize("name", ["Cart.size", "build"])
def test_every_choice_for_an_ambiguous_name_can_be_used(shop, name):
    choices = [line.split()[0] for line in shop.error("remember", "note", "--anchor", name)["message"].split("\n")[1:]]
    assert len(shop.remember("note", *choices)["anchors"]) == 2


def test_a_file_does_not_hide_a_function_from_callers(shop):
    assert [call["line"] for call in shop.json("callers", "build")["calls"]] == [7]


def test_paths_start_at_the_current_folder(shop):
    assert shop.json("-C", str(shop.root / "src"), "remember", "note", "--anchor", "cart.py:1")["anchors"]
    error = shop.error("-C", str(shop.root / "src"), "remember", "note", "--anchor", "src/cart.py:1")
    assert "Did you mean cart.py?" in error["message"]


def test_a_link_opens_nothing_that_its_target_would_not(shop, tmp_path):
    (tmp_path / "outside.py").write_text("x = 1\n")
    shop.write(".env", "A=1\n")
    (shop.root / "out.py").symlink_to(tmp_path / "outside.py")
    (shop.root / "env.txt").symlink_to(".env")
    assert shop.error("remember", "note", "--anchor", "out.py:1")["code"] == "outside_workspace"
    assert shop.error("remember", "note", "--anchor", "env.txt:1")["code"] == "unreadable_file"


@pytest.mark.parametrize(
    ("path", "code", "lines"),
    [
        ("a.ts", "function pick(a: string): void\nfunction pick(a: number): void\nfunction pick(a) {\n}\n", (3, 4)),
        ("a.py", "@typing.overload\ndef pick(a: str): ...\ndef pick(a):\n    return a\n", (3, 4)),
    ],
)
def test_an_overloaded_name_means_its_implementation(repo, path, code, lines):
    repo.write(path, code)
    (anchor,) = repo.remember("On picking", "pick")["anchors"]
    assert (anchor["start"], anchor["end"]) == lines and len(repo.json("search", "pick")["results"]) == 1


def test_overloads_that_are_different_functions_stay_ambiguous(repo):
    repo.write("A.java", "abstract class A {\n  abstract void pick(int a);\n  void pick() {}\n}\n")
    assert repo.error("remember", "On picking", "--anchor", "pick")["code"] == "ambiguous"


def test_a_required_name_is_no_rival_to_its_definition(repo):
    repo.write("total.js", "function total() {}\nmodule.exports = total\n")
    repo.write("main.js", "const total = require('./total')\ntotal()\n")
    answer = repo.json("callers", "total")
    assert answer["target"]["path"] == "total.js" and [call["path"] for call in answer["calls"]] == ["main.js"]


def test_a_local_that_holds_a_default_or_memoised_function_can_be_named(repo):
    repo.write(
        "a.js",
        "function Form(given) {\n  const read = given || (() => 1)\n"
        "  const save = React.useCallback(() => read(), [])\n"
        "  save()\n}\n",
    )
    assert [[call["line"] for call in repo.json("callers", name)["calls"]] for name in ("read", "save")] == [[3], [4]]


def test_a_local_in_a_test_is_no_rival_but_a_test_s_own_definition_is(repo):
    repo.write_files("""
        #- lib.py
        def echo(): pass
        def delay(): pass
        #- tests/test_a.py
        def test_a():
            class Fake:
                def echo(self): pass
        #- a.test.js
        test("waits", () => { const echo = () => 1 })
        function delay() {}
    """)
    assert repo.remember("On echo", "echo")["anchors"][0]["path"] == "lib.py"
    assert repo.error("remember", "On delay", "--anchor", "delay")["code"] == "ambiguous"


@pytest.mark.parametrize("command", ["read", "callers", "skeleton"])
def test_a_folder_is_no_target_where_code_is_meant(shop, command):
    assert shop.error(command, "src")["code"] == "not_a_file"
