import pytest

from myc.workspace.search.terms import query_terms


@pytest.mark.parametrize(
    ("query", "expected"),
    [("Настройками", '"настройк"*'), ("удалённых", '"удален"*'), ("ими", '"ими"*'), ("café", '"café"')],
)
def test_a_russian_word_is_asked_for_by_a_stem_of_three_letters_or_more(query, expected):
    assert query_terms(query) == [expected]
