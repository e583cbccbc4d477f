"""What `myc search` goes by, besides a definition's own words."""

import random
import shutil

import pytest

from myc.memory.ranking.code.query import read_query

SEND = "def send(job):\n    connection.write(job.payload)\n\n\ndef close():\n    connection.shutdown(both_ways)\n"
PAUSED = SEND.replace("job.payload)\n", "job.payload)\n    clock.wait(job.pause * 2)\n")


def commit(repo, message, **files):
    for name, text in files.items():
        repo.write(f"{name}.py", text)
    repo.git("add", "--all")
    repo.git("commit", "-q", "-m", message)


def found(repo, query, *options):
    return [f"{row['path']}::{row['qualified_name']}" for row in repo.json("search", query, *options)["results"]]


@pytest.fixture
def mailer(repo):
    commit(repo, "Start", outbox=SEND, prices="def total(items):\n    return sum(items)\n")
    commit(repo, "Back off when the server is overloaded", outbox=PAUSED)
    return repo


def test_a_commits_words_lead_to_the_definition_that_it_changed(mailer):
    (row,) = mailer.json("search", "overloaded server")["results"]
    assert (row["name"], row["commit"]["subject"]) == ("send", "Back off when the server is overloaded")
    assert "Back off when the server" in mailer.run("search", "overloaded server").out


def test_a_commits_words_follow_its_file_through_a_rename(mailer):
    mailer.git("mv", "outbox.py", "delivery.py")
    commit(mailer, "Tidy up")
    assert [target.split("::")[0] for target in found(mailer, "overloaded")] == ["delivery.py"]


def test_a_line_that_a_commit_wrote_in_one_file_is_not_credited_in_another(mailer):
    prices = "def total(items):\n    connection.shutdown(both_ways)\n    return sum(items)\n"
    commit(mailer, "Hang up politely", outbox=f"import os\n{PAUSED}", prices=prices)
    rows = mailer.json("search", "hang up the connection politely")["results"]
    assert [row["name"] for row in rows if row["commit"]] == ["total"]


def test_a_secret_in_a_commits_subject_is_masked(mailer):
    token = "ghp_" + "Zq8vN2kLp4Xw7Rt1Ym5Bc9Hd3Fg6Js0AeUoI"
    commit(mailer, f"Rotate {token}", prices="def total(items):\n    return sum(items, start=0)\n")
    assert mailer.json("search", "rotate")["results"][0]["commit"]["subject"] == "Rotate [masked]"


def test_only_the_commits_of_this_branch_count(mailer):
    assert found(mailer, "overloaded")
    mailer.git("checkout", "-q", "HEAD~")
    assert found(mailer, "overloaded") == []


def test_a_sweeping_commit_leads_nowhere(repo):
    commit(repo, "Apply the formatter", **{f"part{number}": f"value = {number}\n" for number in range(31)})
    assert found(repo, "formatter") == []


@pytest.mark.parametrize("option", ["--depth=1", "--filter=blob:none"])
def test_a_clone_that_lacks_history_or_contents_still_answers(mailer, option):
    mailer.git("mv", "outbox.py", "delivery.py")
    commit(mailer, "Tidy up", delivery=PAUSED + "# Done.\n")
    mailer.git("config", "uploadpack.allowFilter", "true")
    answer = mailer.clone("clone", option).json("search", "send payload")
    assert answer["results"][0]["name"] == "send" and answer["warnings"] == []


def test_a_message_that_is_not_text_or_holds_operators_stays_text(mailer):
    commit(mailer, 'NEAR("x" \x1b[31m OR* \udcff zebra', prices="def total(items):\n    return sum(items, start=0)\n")
    text = mailer.run("search", 'zebra NEAR("x" OR*').out
    assert "total" in text and "\x1b" not in text


def test_the_product_comes_before_its_tests_unless_those_are_asked_for(repo):
    repo.write("src/upload.py", "def resend(job):\n    retry(job, limit)\n")
    repo.write("tests/test_upload.py", "def test_retry_limit():\n    assert retry(limit) == limit\n")
    repo.write("vendored/upload.py", "def resend(job):\n    retry(job, limit, limit)\n")
    repo.write("examples/demo.py", "def main():\n    retry(limit)\n")
    assert found(repo, "retry up to the limit")[0] == "src/upload.py::resend"
    assert found(repo, "tests for the retry limit")[0] == "tests/test_upload.py::test_retry_limit"
    assert found(repo, "example of retry")[0] == "examples/demo.py::main"


@pytest.mark.parametrize("query", ["parse header", "parse_header", "parseHeader", "why is `parse_header` slow"])
def test_a_name_finds_its_definition_before_its_users(repo, query):
    repo.write("wire.py", "def parse_header(line):\n    return line.split()\n")
    repo.write("client.py", "def headers(a, b):\n    return parse_header(a), parse_header(b)\n")
    assert found(repo, query) == ["wire.py::parse_header", "client.py::headers"]


def test_an_area_before_a_colon_chooses_among_equals(repo):
    for area in ("client", "server"):
        repo.write(f"{area}/link.py", "def close():\n    flush(client, server)\n")
    assert found(repo, "fix(server): flush for the client on close")[0] == "server/link.py::close"
    assert found(repo, "client: flush for the server on close")[0] == "client/link.py::close"


def test_a_file_is_listed_only_if_none_of_its_definitions_matches(repo):
    repo.write("setup.py", "configure(status=408)\n")
    repo.write("errors.py", "check(408)\n\ndef too_slow():\n    return 408\n")
    rows = repo.json("search", "408")["results"]
    assert {(row["kind"], row["name"]) for row in rows} == {("file", "setup.py"), ("function", "too_slow")}


def test_one_file_does_not_fill_the_page_and_pages_do_not_overlap(repo):
    repo.write("big.py", "".join(f"def step{number}():\n    cache.clear(cache)\n" for number in range(30)))
    repo.write("small.py", "def step():\n    cache.clear()\n")
    everything = found(repo, "cache", "--limit", "40")
    assert "small.py::step" in everything[:10]
    assert [*found(repo, "cache"), *found(repo, "cache", "--offset", "10", "--limit", "30")] == everything


@pytest.mark.parametrize(
    ("query", "asks"),
    [("test_retry", True), ("retry tests", True), ("the test that covers retries", True), ("latest retry", False)],
)
def test_a_query_asks_for_tests_by_its_form(query, asks):
    assert read_query(query).asks_for_tests == asks


def test_an_updated_search_equals_a_rebuilt_one(mailer):
    chance = random.Random(1)
    words = ["queue", "retry", "limit", "flush", "cache"]
    for step in range(12):
        name, other = chance.sample(words, 2)
        if chance.random() < 0.25 and (mailer.root / f"{name}.py").exists():
            (mailer.root / f"{name}.py").replace(mailer.root / f"{other}.py")
        else:
            mailer.write(f"{name}.py", f"def {other}_{step}(job):\n    return job.{name}(job.{other}, {step})\n")
        if chance.random() < 0.7:
            commit(mailer, f"Mend the {other} of {chance.choice(words)}")
        found(mailer, name)
    query = ("search", "mend the retry limit of the queue")
    updated = mailer.json(*query)
    shutil.rmtree(mailer.root / ".myc/local")
    assert mailer.json(*query) == updated and len(updated["results"]) > 2
