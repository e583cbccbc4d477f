"""skeleton, map, search, grep, and callers as a tree."""

import pytest


@pytest.fixture
def shop(repo):
    repo.write_files('''
        #- money.py
        CURRENCY = "EUR"

        def round_cents(amount: float,  # never negative
                        digits=2) -> float:
            """Round half up, as the tax office does."""
            return int(amount * 10**digits + 0.5) / 10**digits
        #- cart.py
        from money import round_cents

        class Cart:
            def __init__(self):
                self.fee = round_cents(1.5)

            @property
            def total(self):
                return round_cents(self.fee)
        #- checkout.py
        from cart import Cart
        from money import round_cents

        def pay(tries):
            round_cents(Cart().fee)
            return retry(tries - 1)

        def retry(tries):
            return pay(tries)
        #- upload.ts
        /** Sends the file again after a network failure. */
        export async function resendWithBackoff(file: File): Promise<void> {
          await sleep(jitter())
        }
        #- README.md
        Call round_cents, then round_cents again.
    ''')
    return repo


def test_a_skeleton_has_signatures_and_no_bodies(shop):
    note = shop.remember("Half up", "round_cents")["id"]
    rows = [(s["signature"], s["notes"]) for s in shop.json("skeleton", "money.py")["symbols"]]
    assert rows == [('CURRENCY = "EUR"', []), ("def round_cents(amount: float, digits=2) -> float", [note])]
    assert "7-9    @property def total(self)\n" in shop.run("skeleton", "cart.py").out
    assert shop.error("skeleton", "README.md")["code"] == "no_grammar"


@pytest.mark.parametrize(
    ("path", "code", "signatures"),
    [
        ("a.c", "char *name(int id);\nint (*hook)(void);", ["char *name(int id)", "int (*hook)(void)"]),
        ("a.c", "typedef struct {\n  int x;\n} point;", ["typedef struct {…} point"]),
        (
            "a.h",
            "class A {\n  A(int n);\n  const B& get() const;\n  int n_;\n  void f() { Lock l(m); }\n};",
            ["class A", "A(int n)", "const B& get() const", "void f()"],
        ),
        ("a.go", "package a\ntype A struct {\n  B int\n  C int\n}", ["type A struct {…}"]),
        ("a.py", 'def f(\n  pad="  ",\n  end=", )",\n): pass', ['def f(pad="  ", end=", )")']),
        ("a.swift", "struct A {\n  var n: Int { return 1 }\n}", ["struct A", "var n: Int"]),
        ("a.cs", "class A { int N { get; set; } }", ["class A", "int N"]),
    ],
)
def test_a_skeleton_shows_prototypes_and_hides_fields_and_accessors(repo, path, code, signatures):
    repo.write(path, code + "\n")
    assert [row["signature"] for row in repo.json("skeleton", path)["symbols"]] == signatures


def test_a_skeleton_names_the_owner_of_a_method_written_outside_its_type(repo):
    repo.write("a.rs", "impl Cart { fn new() -> Cart {} }\n")
    repo.write("a.cpp", "void Cart::clear() {}\n")
    assert repo.run("skeleton", "a.rs").out.endswith("fn new() -> Cart  (of Cart)\n")
    assert repo.run("skeleton", "a.cpp").out.endswith("void Cart::clear()\n")


def test_a_skeleton_goes_on_past_an_unclosed_bracket(repo):
    repo.write(
        "a.py", "def first():\n    x = g(1,\n    return x\n\ndef second():\n    pass\n\ndef third():\n    pass\n"
    )
    found = repo.json("skeleton", "a.py")
    assert [row["qualified_name"] for row in found["symbols"]] == ["first", "second", "third"]
    assert "syntax error" in found["warnings"][0]


def test_an_ignored_folder_is_not_passed_off_as_searched(shop):
    shop.write(".gitignore", "build/\n")
    shop.write("build/cart.py", "round_cents")
    assert "reads no file in build" in shop.json("grep", "round_cents", "build")["warnings"][0]


def test_a_deep_tree_stops_indenting(repo):
    repo.write("chain.py", "".join(f"def f{n}(): f{n + 1}()\n" for n in range(41)))
    rows = repo.run("callers", "f40", "--depth", "all").out.split("\n")
    assert rows[39] == " " * 24 + "[depth 40] chain.py:1  f0  | def f0(): f1()"


def test_the_map_leads_with_what_most_code_leans_on_and_follows_edits(shop):
    first = shop.json("map")["files"][0]
    assert (first["path"], first["dependents"], first["symbols"][0]["callers"]) == ("money.py", 2, 3)
    shop.write("money.py", "")
    assert shop.json("map")["files"][0]["path"] == "cart.py"


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("backoff", "resendWithBackoff"),
        ("network failures", "resendWithBackoff"),
        ("jitter", "resendWithBackoff"),
        ('tax "OR* rounding', "round_cents"),
    ],
)
def test_search_reads_names_docs_and_bodies(shop, words, name):
    assert shop.json("search", words)["results"][0]["name"] == name


def test_search_follows_edits(shop):
    assert shop.json("search", "zebra")["results"] == []
    shop.write("upload.ts", "function feedZebra() {}")
    assert [row["name"] for row in shop.json("search", "zebra backoff")["results"]] == ["feedZebra"]


def test_grep_names_the_symbol_around_each_line(shop):
    shop.write(".env", "round_cents")
    found = shop.json("grep", "round_cents")
    rows = {(row["path"], row["line"]): (row["symbol"], row["columns"]) for row in found["matches"]}
    assert rows["README.md", 1] == (None, [6, 24])
    assert rows["cart.py", 9] == ("Cart.total", [16])
    assert len(rows) == 7 and ".env" in found["warnings"][0]
    assert len(shop.json("grep", "-i", "CART(", "checkout.py")["matches"]) == 1


def test_callers_form_a_tree_that_survives_a_cycle(shop):
    rows = shop.run("callers", "round_cents", "--depth", "all").out.split("\n")[:-2]
    assert [row.partition("  | ")[0] for row in rows] == [
        "cart.py:5  Cart.__init__",
        "  checkout.py:5  pay  ↺",
        "cart.py:9  Cart.total",
        "checkout.py:5  pay",
        "  checkout.py:9  retry",
        "    checkout.py:6  pay  ↺",
    ]
    out = shop.json("callers", "retry", "--direction", "out", "--depth", "3")["calls"]
    assert [(call["depth"], call["callee"]) for call in out][:3] == [(1, "pay"), (2, "Cart"), (3, "round_cents")]


def test_a_near_miss_is_suggested(shop):
    assert "round_cents" in shop.json("symbol", "roundCents")["warnings"][0]


def test_a_name_may_start_with_its_module(repo):
    for path in ("shop/cart.py", "bank/cart.py"):
        repo.write(path, "def total(): pass\n")
    assert repo.json("callers", "shop.cart.total")["target"]["path"] == "shop/cart.py"
    assert [row["path"] for row in repo.json("symbol", "bank::total")["symbols"]] == ["bank/cart.py"]
    assert repo.json("symbol", "hop.cart.total")["symbols"] == []
