# ruff: noqa: RUF001
import apsw
import pytest

from myc.workspace.search.terms import TOKENIZER, index_terms, query_terms


@pytest.mark.parametrize(
    ("query", "expected"),
    [("Настройками", '"настройк"*'), ("удалённых", '"удален"*'), ("ими", '"ими"*'), ("café", '"cafe"')],
)
def test_a_russian_word_is_asked_for_by_a_stem_of_three_letters_or_more(query, expected):
    assert query_terms(query) == [expected]


def finds(query, text):
    database = apsw.Connection(":memory:")
    database.execute(f"CREATE VIRTUAL TABLE texts USING fts5 (terms, tokenize = '{TOKENIZER}')")
    database.execute("INSERT INTO texts VALUES (?)", [index_terms(text)])
    return bool(database.execute("SELECT 1 FROM texts(?)", [" AND ".join(query_terms(query))]).fetchall())


@pytest.mark.parametrize(
    "spellings",
    [
        "πληρωμή ΠΛΗΡΩΜΗ πληρωμη",
        "λόγος ΛΟΓΟΣ λογοσ λόγος",
        "ἀρχῇ αρχη",
        "Płatność platnosc PŁATNOŚĆ",
        "Søknad soknad",
        "đường duong Đường",
        "ħażna hazna",
        "Straße strasse STRAẞE",
        "ışık isik IŞIK",
        "İzin izin",
        "cœur coeur",
        "café cafe\u0301 cafe",
        "Zahlungs\u00adart zahlungsart",
        "שָׁלוֹם שלום",
        "كِتَاب كتاب كتـــاب",
        "أحمد احمد",
        "ёлка елка",
        "замо\u0301к замок",
        "が か\u3099",
    ],
)
def test_a_word_is_found_with_or_without_its_accents(spellings):
    assert all(finds(query, text) for query in spellings.split() for text in spellings.split())


@pytest.mark.parametrize("pair", ["दिल दाल", "काम कम", "ปู ปี", "かき かぎ", "война воина", "її іі", "간 감", "கல் கால்"])
def test_a_mark_that_is_a_vowel_or_makes_another_letter_counts(pair):
    one, other = pair.split()
    assert finds(one, one) and finds(other, other)
    assert not finds(one, other) and not finds(other, one)


def test_a_name_with_accents_is_found_by_its_parts():
    assert finds("platnosc", "getPłatność")
