"""Which changes make which notes suspect."""

import pytest

from myc.anchors.core.document import Document, Span
from myc.anchors.differences.pairing import difference
from myc.memory.doubt.mentions import Mentions, rewritten
from myc.memory.doubt.weighing import MOST_CHANGES, weigh

FETCH = """\
def fetch(url, retries=3, timeout_ms=30000):
    if not url.startswith("https://"):
        raise ValueError("plain HTTP is refused")
    headers = {"Accept": "application/json"}
    for attempt in range(retries):
        response = session.get(url, headers=headers, timeout=timeout_ms)
        if response.status < 500:
            cache.store(url, response)
            return response
        sleep(2**attempt)
    raise GaveUp(url)
"""


def doubt(note, old, new, code=FETCH, path="a.py"):
    assert old in code
    before, after = Document(path, code), Document(path, code.replace(old, new))
    return weigh(note, difference(Span(before, 1, len(before.lines)), Span(after, 1, len(after.lines))))


NOTES_AND_EDITS = [
    ("Tries three times before it gives up.", "retries=3", "retries=5"),
    ("Each request may take 30 seconds.", "30000", "10000"),
    ("A URL that is not https raises `ValueError`.", "ValueError", "InsecureUrl"),
    ("Good responses are stored in the cache.", "            cache.store(url, response)\n", ""),
    ("We ask for application/json, since the default is XML.", "application/json", "text/csv"),
]


@pytest.mark.parametrize(("note", "old", "new"), NOTES_AND_EDITS)
def test_a_note_is_suspect_for_the_change_that_it_is_about_and_for_no_other(note, old, new):
    suspected = [edit for _, *edit in NOTES_AND_EDITS if doubt(note, *edit).suspect]

    assert suspected == [[old, new]]


@pytest.mark.parametrize("note", [note for note, *_ in NOTES_AND_EDITS])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(url, retries=3, timeout_ms=30000):", "(url: str, retries: int = 3, timeout_ms: int = 30000) -> Response:"),
        ("        sleep(", '        logger.debug("waiting")\n        sleep('),
        ("attempt", "n"),
    ],
)
def test_types_logging_and_local_names_make_no_note_suspect(note, old, new):
    found = doubt(note, old, new)

    assert 0 < found.level < 0.5
    assert not found.suspect


def test_the_change_that_bears_on_the_note_comes_first():
    edited = FETCH.replace("retries=3", "retries=5").replace("application/json", "text/csv")

    assert "`retries`" in doubt("Tries three times.", FETCH, edited).changes[0].text
    assert "text/csv" in doubt("We ask for application/json.", FETCH, edited).changes[0].text


def test_a_renamed_name_is_offered_only_where_the_note_writes_it_as_code():
    note = "`retries` counts the first try, so no retries means 1."

    found = doubt(note, "retries", "tries")

    assert found.suspect
    assert found.changes[0].text == "`retries` is now called `tries`"
    assert rewritten(note, found.renamed) == "`tries` counts the first try, so no retries means 1."
    assert doubt("Few retries are needed.", "retries", "tries").renamed == ()


def test_a_path_and_a_name_with_an_underscore_are_rewritten_wherever_they_stand():
    renamed = [("src/cart.py", "src/basket.py"), ("add_item", "add")]

    assert rewritten("add_item in src/cart.py, not add_items.", renamed) == "add in src/basket.py, not add_items."


def test_a_note_that_shares_no_word_with_one_changed_line_is_suspect():
    assert doubt("Finance signed off on this.", "0.19", "0.21", code="RATE = 0.19\n").suspect


@pytest.mark.parametrize(
    ("note", "path", "code", "old", "new"),
    [
        (
            "The cookie is httpOnly.",
            "a.js",
            "set(res, {\n  httpOnly: true,\n  path: '/',\n  age: 5,\n})\n",
            "true",
            "false",
        ),
        (
            "It times out after 30 seconds.",
            "a.go",
            "package a\nfunc f() {\n\tc := New()\n\tc.Wait = 30 * time.Second\n\tc.Run()\n}\n",
            "Second",
            "Minute",
        ),
        (
            "Returns -1 when not found.",
            "a.c",
            "int f(int *a) {\n  if (a[2]) return 0;\n  g(a);\n  return -1;\n}\n",
            "-1",
            "1",
        ),
        (
            "The commit comes once, after the loop.",
            "a.py",
            "def f(rows):\n    for r in rows:\n        add(r)\n    commit()\n",
            "    commit",
            "        commit",
        ),
        (
            "The sum is 64-bit.",
            "A.java",
            "class A {\n  void f() {\n    long sum = 0;\n    g(sum);\n  }\n}\n",
            "long",
            "int",
        ),
    ],
)
def test_one_token_is_enough_where_the_note_is_about_it(note, path, code, old, new):
    assert doubt(note, old, new, code=code, path=path).suspect


def test_a_string_that_the_note_quotes_may_not_even_grow():
    assert doubt('Headers ask for "application/json".', "application/json", "application/json; v=2").suspect


def test_a_note_on_the_other_line_of_a_short_function_is_spared():
    code = "def charge(a, fee=3):\n    check(a)\n    return a + fee\n"

    assert not doubt("Amounts are checked first.", "fee=3", "fee=4", code=code).suspect


def test_a_new_method_is_one_change():
    code = "class A:\n    def add(self, item):\n        self.items.append(item)\n"

    found = doubt("Items only grow.", code, f"{code}    def clear(self):\n        self.items = []\n", code=code)

    assert [change.text for change in found.changes] == ["the definition `def clear(…)` is new"]


def test_work_that_moved_to_a_helper_raises_less_doubt_than_work_that_was_dropped():
    old = Document("a.py", "def save(row):\n    validate_row(row)\n    db.insert(row)\n")
    helper = "def save(row):\n    prepare(row)\n    db.insert(row)\n\ndef prepare(row):\n    {}(row)\n"
    kept, dropped = (Span(Document("a.py", helper.format(name)), 1, 3) for name in ("validate_row", "tidy"))

    levels = [
        weigh("Rows go through `validate_row`.", difference(Span(old, 1, 3), new)).level for new in (kept, dropped)
    ]

    assert levels[0] < levels[1]


def test_changes_that_are_left_out_are_counted():
    code = "".join(f"a{number} = 1\n" for number in range(MOST_CHANGES + 3))

    assert doubt("All are 1.", "= 1", "= 2", code=code).changes[-1] == ("more", "and 3 other changes")


@pytest.mark.parametrize("note", ["", "…", "Платёж повторяется 3 раза", "`" * 99, "word. " * 5000])
def test_any_text_can_be_weighed(note):
    assert 0 < doubt(note, "retries=3", "retries=5").level < 1


def test_numbers_are_read_as_people_write_them():
    said = Mentions("Three tries, 1,000 rows, 0x10 flags, and 2 minutes in v1.")

    assert said.numbers == {3, 1000, 16, 2}
    assert 120 in said.quantities
