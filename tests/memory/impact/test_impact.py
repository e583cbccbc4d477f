import pytest

MONEY = """\
class Money:
    def __init__(self):
        self.unit = "cent"

    def round(self, cents):
        return int(cents + self.bias(cents) * 0.5)

    def show(self):
        return 'x'
"""
TAX = "def tax(amount, region):\n    rate = RATES.get(region, 0.2)\n    return amount * rate + surcharge(region)\n"


@pytest.fixture
def shop(repo):
    repo.write("money.py", MONEY)
    repo.write("tax.py", TAX)
    repo.write_files("""
        #- cart.py
        from money import Money
        from tax import tax

        def total():
            return Money().round(1)

        def gross():
            return tax(1, "eu")
        #- tests/test_cart.py
        from cart import gross, total

        def helper():
            return total()

        def test_total():
            assert helper()

        def test_gross():
            assert gross()
    """)
    repo.commit()
    for name in ("Money.round", "Money.show", "total", "gross", "tax.py::tax"):
        repo.remember(f"on {name}", name)
    return repo


def risks(answer):
    return [(note["text"], note["via"]) for note in answer["notes"]]


def changes(answer):
    return [(symbol["qualified_name"], symbol["change"]) for symbol in answer["symbols"]]


def calls(answer):
    return [(call["caller"], call["line"], call["change"]) for call in answer["callers"]]


def reached(answer):
    return [(test["name"], test["depth"]) for test in answer["tests"]]


def test_an_edit_reaches_callers_tests_and_notes(shop):
    shop.write("money.py", MONEY.replace("int(", "float(").replace("'x'", '"x"'))
    answer = shop.json("impact")
    assert changes(answer) == [("Money.round", "edited")]
    assert calls(answer) == [("total", 5, "edited")]
    assert reached(answer) == [("test_total", 3)]
    assert risks(answer) == [("on Money.round", "anchor"), ("on total", "callee")]
    shop.commit()
    assert shop.json("impact")["notes"] == [] and risks(shop.json("impact", "HEAD~1")) == risks(answer)


def test_a_search_for_tests_that_was_cut_short_says_so(shop):
    shop.write("money.py", MONEY.replace("int(", "float("))
    answer = shop.json("impact", "--depth", "1")
    assert reached(answer) == [] and "--depth all" in answer["warnings"][0]
    assert shop.json("impact", "--depth", "all")["warnings"] == []


def test_a_constructor_is_reached_through_its_class(shop):
    shop.write("money.py", MONEY.replace('cent"', 'euro"'))
    assert risks(shop.json("impact")) == [("on total", "callee")]


def test_calls_of_removed_code_are_resolved_as_they_were_at_todays_lines(shop):
    shop.remove("tax.py")
    shop.write("cart.py", "# Carts\n" + (shop.root / "cart.py").read_text())
    shop.write("other.py", "def tax(): pass\ndef unrelated(): tax()\n")
    answer = shop.json("impact")
    assert ("tax", "removed") in changes(answer) and calls(answer)[0] == ("gross", 9, "removed")
    assert reached(answer) == [("test_gross", 2)]
    assert risks(answer) == [("on tax.py::tax", "anchor"), ("on gross", "callee")]


def test_a_move_risks_only_the_callers_that_it_leaves_behind(shop):
    shop.git("mv", "tax.py", "duty.py")
    answer = shop.json("impact")
    assert changes(answer) == [("tax", "moved")] and answer["symbols"][0]["was"]["path"] == "tax.py"
    assert ("gross", 8, "removed") in calls(answer) and ("on gross", "callee") in risks(answer)
    shop.write("cart.py", (shop.root / "cart.py").read_text().replace("from tax", "from duty"))
    answer = shop.json("impact")
    assert calls(answer) == [("gross", 8, "moved")] and risks(answer) == [("on tax.py::tax", "anchor")]


def test_doubts_from_before_the_change_are_not_blamed_on_it(shop):
    edited = MONEY.replace("int(", "float(").partition("\n    def show")[0]
    shop.write("money.py", edited)
    shop.commit()
    shop.write("money.py", "import os\n" + edited.replace("(cents + ", "(\n            cents + "))
    answer = shop.json("impact")
    assert (changes(answer), risks(answer)) == ([], [])


def test_code_that_moved_earlier_and_is_removed_now_risks_its_note(shop):
    shop.git("mv", "tax.py", "duty.py")
    shop.commit()
    shop.remove("duty.py")
    assert risks(shop.json("impact")) == [("on tax.py::tax", "anchor")]


def test_a_note_on_new_code_is_not_at_risk_and_a_new_test_is_listed(shop):
    shop.write("tests/test_new.py", "def test_new():\n    assert 1 + 1 == 2\n")
    shop.remember("new", "test_new")
    answer = shop.json("impact")
    assert reached(answer) == [("test_new", 0)] and risks(answer) == []


def test_a_call_that_an_import_points_at_a_successor_is_not_left_behind(shop):
    shop.write("tax.py", "def levy(value, where):\n    return TABLE[where](value)\n")
    shop.write("cart.py", (shop.root / "cart.py").read_text().replace("import tax", "import levy as tax"))
    assert calls(shop.json("impact")) == [("gross", 8, "added")]


def test_a_callback_is_named_by_its_title_and_members_of_a_new_class_are_folded(repo):
    repo.write_files("""
        #- sum.ts
        export const sum = (a: number) => a
        #- sum.test.ts
        import { sum } from './sum'
        describe('sums', () => {
          it('adds nothing', () => {})
          it("adds one", () => {
            const twice = () => sum(1) * 2
            expect(twice())
          })
        })
    """)
    repo.commit()
    repo.write("sum.ts", "export const sum = (a: number) => a + 1\nclass Fresh { member() {} }\n")
    assert reached(repo.json("impact")) == [("adds one", 1)]
    assert "Fresh.member" in repo.run("impact", "--json").out and "Fresh.member" not in repo.run("impact").out


def test_prose_and_types_count_as_changes(repo):
    repo.write("notes.md", "# Limits\n\nAt most three retries are made.\n")
    repo.write("shape.ts", "export interface Shape {\n  size: number\n  area(): number\n}\n")
    repo.commit()
    repo.remember("on prose", "notes.md:3")
    repo.write("notes.md", "# Limits\n\nAt most five retries are made.\n")
    repo.write("shape.ts", "export interface Shape {\n  size: string\n  area(): number\n}\n")
    answer = repo.json("impact")
    assert changes(answer) == [("Shape", "edited")] and risks(answer) == [("on prose", "anchor")]


def test_a_branch_is_compared_from_where_it_parted(shop):
    shop.git("checkout", "-q", "-b", "ahead")
    shop.write("money.py", MONEY.replace("int(", "float("))
    shop.commit()
    shop.git("checkout", "-q", "main")
    answer = shop.json("impact", "ahead")
    assert changes(answer) == [] and "parted" in answer["warnings"][0]


def test_markdown_keeps_notes_as_text_and_private_ones_out(shop):
    shop.remember("ask @admin about <b>#12</b> *now*", "total")
    shop.json("remember", "my own", "--private", "--anchor", "total")
    shop.write("money.py", MONEY.replace("int(", "float("))
    markdown = shop.run("impact", "--format", "markdown").out
    assert "ask `@admin` about `<b>#12</b>` `*now*`" in markdown
    assert "my own" not in markdown and "1 private note" in markdown and "3 notes at risk" in markdown
    assert "my own" in shop.run("impact").out


def test_broken_and_unreadable_files_are_named(shop):
    shop.write("money.py", MONEY.replace("self, cents)", "self, cents"))
    shop.write("tax.py", b"\0\1\2")
    answer = shop.json("impact")
    assert ("tax", "removed") not in changes(answer) and ("on tax.py::tax", "anchor") in risks(answer)
    assert "tax.py can no longer be read" in answer["warnings"][0] and "money.py no longer" in answer["warnings"][1]


def test_before_the_first_commit_everything_is_new(repo):
    repo.write("tax.py", TAX)
    assert changes(repo.json("impact")) == [("tax", "added")]


@pytest.mark.parametrize(
    ("revision", "advice"),
    [("nowhere", "fetched"), ("main..HEAD", "not a range"), ("", "a tag"), ("tax.py", "not a path")],
)
def test_an_unknown_revision_is_refused(shop, revision, advice):
    error = shop.error("impact", revision)
    assert error["code"] == "bad_revision" and advice in error["message"]


def test_a_shallow_clone_is_told_how_to_get_the_commit(shop):
    shop.commit()
    assert "--unshallow" in shop.clone("shallow", "--depth=1").error("impact", "HEAD~1")["message"]


def test_new_and_edited_callbacks_are_changed_tests_and_restyled_ones_are_not(repo):
    same = "it('stays', () => {\n  expect(f('a'))\n})\n"
    repo.write("a.test.ts", same + "it('shrinks', () => {\n  expect(1)\n  expect(2)\n})\n")
    repo.commit()
    restyled = same.replace("'", '"').replace("))", "));")
    repo.write("a.test.ts", restyled + "it('shrinks', () => {\n  expect(1)\n})\nit('is new', () => {})\n")
    assert reached(repo.json("impact")) == [("shrinks", 0), ("is new", 0)]


def test_a_new_python_helper_is_no_test_and_nothing_calls_it_by_name_alone(repo):
    repo.write("app.py", "def stop(anything):\n    anything.shut()\n")
    repo.commit()
    repo.write("tests/test_app.py", "class Fake:\n    def shut(self):\n        return 1\n")
    answer = repo.json("impact")
    assert (reached(answer), calls(answer)) == ([], [])


def test_an_overload_that_comes_or_goes_is_a_change(repo):
    one = "class Cart {\n  int total() { return 1; }\n  void pay() { total(); }\n}\n"
    repo.write("Cart.java", one)
    repo.commit()
    repo.write("Cart.java", one.replace("  void", "  int total(int tip) { return tip + 2; }\n  void"))
    assert changes(repo.json("impact")) == [("Cart.total", "added")]
    repo.commit()
    repo.write("Cart.java", one)
    assert changes(repo.json("impact")) == [("Cart.total", "edited")]


def test_markdown_keeps_code_spans_whole_and_lets_no_other_backtick_out(shop):
    shop.remember("run `make all`, see a_b: `x`@admin ` ` :tada:", "Money.round")
    shop.write("money.py", MONEY.replace("int(", "float("))
    assert (
        "run `make all`, see `a_b`: `` `x`@admin `` `` ` `` `` ` `` `:tada`:"
        in shop.run("impact", "--format=markdown").out
    )
