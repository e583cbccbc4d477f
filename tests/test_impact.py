import pytest

MONEY = (
    "class Money:\n    def round(self, cents):\n        return int(cents)\n\n    def show(self):\n        return 'x'\n"
)


@pytest.fixture
def shop(repo):
    repo.write("money.py", MONEY)
    repo.write_files("""
        #- cart.py
        from money import Money

        def total():
            return Money().round(1)
        #- tests/test_cart.py
        from cart import total

        def test_total():
            assert total()
    """)
    repo.commit()
    for text, target in (("on round `<b>`", "Money.round"), ("on total", "total"), ("on show", "Money.show")):
        repo.remember(text, target)
    return repo


def risks(answer):
    return [(note["text"], note["via"]) for note in answer["notes"]]


def test_an_edit_reaches_callers_tests_and_notes(shop):
    shop.write("money.py", MONEY.replace("int(", "float(").replace("'x'", '"x"'))
    answer = shop.json("impact")
    assert [(symbol["qualified_name"], symbol["change"]) for symbol in answer["symbols"]] == [("Money.round", "edited")]
    assert [call["caller"] for call in answer["callers"]] == ["total"]
    assert answer["tests"] == [{"path": "tests/test_cart.py", "name": "test_total", "depth": 2}]
    assert risks(answer) == [("on round `<b>`", "anchor"), ("on total", "callee")]
    assert "`` on round `<b>` (" in shop.run("impact", "--format", "markdown").out
    shop.commit()
    assert shop.json("impact")["notes"] == [] and risks(shop.json("impact", "HEAD~1")) == risks(answer)


def test_removed_code_risks_its_notes_and_says_that_it_is_still_used(shop):
    shop.remove("money.py")
    answer = shop.json("impact")
    assert {symbol["change"] for symbol in answer["symbols"]} == {"removed"}
    assert [via for _, via in risks(answer)] == ["anchor", "anchor"] and "still uses" in answer["warnings"][0]


def test_an_unknown_revision_is_refused(shop):
    assert shop.error("impact", "nowhere")["code"] == "bad_revision"
