import pytest


def recalled(repo, *arguments):
    return [row["text"] for row in repo.json("recall", *arguments)["results"]]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("We round per line", "why is it rounding?"),
        ("getUserName is cached", "get_user_name"),
        ("get_user_name is cached", "getUserName"),
        ("Le café est fermé", "CAFE"),
        ("缓存每小时刷新", "刷新"),
        ("Настройки кэша читаются при запуске", "где настройка кэш"),
        ("Пользователь удалён", "пользователями"),
        ("Đăng nhập bị khóa", "dang nhap"),
        ("यह किताब है", "किताब"),
        ("to be or not to be", "to be"),
        ("Never use ??= here", "??="),
        ("Ship it 🚀", "🚀"),
        ("Flaky ⚠️", "⚠️"),
        ("A NEAR miss", 'NEAR("miss* OR ^ col:'),
    ],
)
def test_a_query_finds_its_note_and_no_other(repo, text, query):
    repo.remember("unrelated बात")
    repo.remember(text)
    assert recalled(repo, query) == [text]


def test_more_of_the_query_ranks_higher(repo):
    for text in ("cache eviction order", "cache warming order", "deploy on monday"):
        repo.remember(text)
    assert recalled(repo, "cache eviction") == ["cache eviction order", "cache warming order"]


def test_ten_rows_come_first_and_the_rest_are_announced(repo):
    for number in range(12):
        repo.remember(f"rule {number}")
    assert "--offset 10" in repo.json("recall", "rule")["warnings"][0]
    first, rest = recalled(repo, "rule"), recalled(repo, "rule", "--offset", "10")
    assert (len(first), len({*first, *rest})) == (10, 12)


def test_an_empty_query_is_an_error_and_an_empty_answer_is_not(repo):
    assert repo.error("recall", " ")["code"] == "empty_query"
    assert recalled(repo, "anything") == recalled(repo, "\udcff") == []
