"""A note is suspect when something that it depends on has changed, though its own code has not."""

import json
import re
from pathlib import Path

import pytest
from support.repository import split_fixture

from myc.memory.sharing.validation import read_operation

CASES = dict(
    re.findall(r"^== (.*)\n((?:(?!== ).*\n)*)", Path(__file__).with_name("dependency_cases.txt").read_text(), re.M)
)
# What needs no old code is the same there, so these are the cases in which the fingerprint decides.
IN_A_SHALLOW_CLONE = [
    name for name in CASES if re.search("old value|by its name|type|default|relies|renamed|iota$", name)
]
FETCH = "from limits import MAX_RETRIES\n\n\ndef fetch(url):\n    return [get(url) for _ in range(MAX_RETRIES)]\n"


def run_case(repo, case, *, is_shallow):
    fixture, _, script = case.partition("\nnote on ")
    files = split_fixture(fixture)
    repo.write_files(fixture)
    repo.commit()
    target, _, text = script.partition("\n")[0].partition(": ")
    repo.remember(text, target)
    for old, new in re.findall(r"^edit: (.*?) -> (.*)", script, re.M):
        old, new = (each.replace("\\n", "\n").replace("\\t", "\t") for each in (old, new))
        files = {path: content.replace(old, new) for path, content in files.items()}
    for path, content in files.items():
        repo.write(path, content.encode())
    anchor = (shallow_clone(repo) if is_shallow else repo).anchor()
    if says := re.search(r"^says: (.*)", script, re.M):
        assert anchor["suspect"], anchor
        assert any(says[1] in change["text"] for change in anchor["changes"]), anchor["changes"]
    else:
        assert (anchor["suspect"], anchor["doubt"], anchor["changes"]) == (False, 0, [])


def shallow_clone(repo):
    repo.json("sync")
    repo.commit()
    return repo.clone("shallow", "--depth=1")


@pytest.fixture
def noted(repo):
    repo.write_files(f"#- limits.py\nMAX_RETRIES = 3\n#- a.py\n{FETCH}")
    repo.commit()
    repo.remember("It tries three times.", "fetch")
    return repo


def recorded(repo):
    repo.json("sync")
    return "".join(file.read_text() for file in (repo.root / ".myc/log").rglob("*") if file.is_file())


@pytest.mark.parametrize("name", CASES)
def test_case(repo, name):
    run_case(repo, CASES[name], is_shallow=False)


@pytest.mark.parametrize("name", IN_A_SHALLOW_CLONE)
def test_case_in_a_shallow_clone(repo, name):
    run_case(repo, CASES[name], is_shallow=True)


def test_keeping_the_note_clears_the_doubt_and_the_old_value_still_holds(noted):
    noted.write("limits.py", "MAX_RETRIES = 5\n")
    anchor = noted.anchor()
    assert (anchor["status"], anchor["suspect"]) == ("fresh", True)
    noted.json("anchor", "confirm", anchor["id"])
    assert (noted.anchor()["suspect"], noted.anchor()["doubt"]) == (False, 0)
    noted.write("limits.py", "MAX_RETRIES = 3\n")
    assert not noted.anchor()["suspect"]


def test_a_note_that_was_rewritten_for_the_new_value_is_suspect_when_the_old_one_returns(noted):
    noted.write("limits.py", "MAX_RETRIES = 5\n")
    anchor = noted.anchor()
    noted.json("update", anchor["note"], "--text", "It tries five times.")
    assert not noted.anchor()["suspect"]
    noted.json("anchor", "confirm", anchor["id"])
    noted.write("limits.py", "MAX_RETRIES = 3\n")
    assert noted.anchor()["changes"] == [{"kind": "constant", "text": "`MAX_RETRIES` is now 3, was 5"}]


@pytest.mark.parametrize("value", [3, 6])
def test_an_earlier_confirmation_does_not_clear_a_later_text(noted, value):
    noted.write("limits.py", "MAX_RETRIES = 5\n")
    (anchor,) = noted.json("anchor", "confirm", noted.anchor()["id"])["anchors"]
    noted.json("update", anchor["note"], "--text", "It tries five times.")
    noted.write("limits.py", f"MAX_RETRIES = {value}\n")
    assert noted.anchor()["suspect"]


def test_recall_notices_a_change_in_another_file(noted):
    assert not noted.json("recall", "tries")["results"][0]["anchors"][0]["suspect"]
    noted.write("limits.py", "MAX_RETRIES = 5\n")
    assert noted.json("recall", "tries")["results"][0]["anchors"][0]["suspect"]


def test_a_constant_is_followed_to_another_file(noted):
    noted.write_files("#- limits.py\nfrom settings import MAX_RETRIES\n#- settings.py\nMAX_RETRIES = 3")
    assert not noted.anchor()["suspect"]
    noted.write("settings.py", "MAX_RETRIES = 5\n")
    assert noted.anchor()["suspect"]


def test_a_file_that_the_note_names_is_followed(repo):
    repo.write_files(f"#- docs/retries.md\nWhy we retry.\n#- a.py\n{FETCH}")
    repo.commit()
    repo.remember("See docs/retries.md.", "fetch")
    repo.git("mv", "docs/retries.md", "docs/network.md")
    assert repo.anchor()["renamed"] == [{"old": "docs/retries.md", "new": "docs/network.md"}]
    repo.remove("docs/network.md")
    assert repo.anchor()["changes"] == [{"kind": "removed", "text": "`docs/retries.md` is gone"}]


def test_a_half_typed_edit_of_a_dependency_raises_no_alarm(repo):
    repo.write_files(f"#- limits.py\nMAX_RETRIES = 3\n#- a.py\n{FETCH}")
    repo.remember("`MAX_RETRIES` must stay small.", "fetch")
    repo.write("limits.py", "def half(\n")
    anchor = repo.anchor()
    assert (anchor["suspect"], anchor["changes"][0]["kind"]) == (False, "unknown")


def test_no_value_is_stored_and_nothing_of_a_secret_or_an_ignored_file(repo):
    key = "ghp_" + "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xYzA1b"
    code = "from local import HOST\nfrom limits import *\n\n\ndef fetch():\n    return get(HOST, KEY, GREETING)\n"
    limits = f'KEY = "{key}"\nGREETING = "good morning"'
    repo.write_files(f"#- .gitignore\nlocal.py\n#- local.py\nHOST = 'x'\n#- limits.py\n{limits}\n#- a.py\n{code}")
    repo.commit()
    repo.remember("It sends `KEY` and `GREETING` to `HOST`.", "fetch")
    log = recorded(repo)
    assert re.findall(r'"(\w+)", ?"value"', log) == ["GREETING"]
    assert "local.py" not in log
    assert "good morning" not in log
    repo.write("limits.py", f'KEY = "{key}"\nGREETING = "{key}"\n')
    anchor = repo.anchor()
    assert anchor["suspect"]
    assert key[4:14] not in json.dumps(anchor)


@pytest.mark.parametrize("uses", ["7", "[]", "[1]", '[1, [["../x", "c", []]]]', '[1, [["a", "c", [["X", "value"]]]]]'])
def test_a_malformed_record_is_refused(noted, uses):
    line = next(line for line in recorded(noted).splitlines() if '"uses"' in line)
    operation = json.loads(line)
    assert read_operation(line)
    operation["fields"]["capture"]["uses"] = json.loads(uses)
    with pytest.raises(ValueError, match="capture"):
        read_operation(json.dumps(operation))


def test_fingerprints_are_as_they_were_released(noted):
    """If this fails, colleagues with another version would get false alarms. Raise `METHOD`."""
    assert re.findall(r'"value", ?1, ?1, ?"(\w+)"', recorded(noted)) == ["f34f52ebe05cbc"]


@pytest.mark.parametrize("uses", ['"unused":[1,', '"uses":[2,'], ids=["myc 0.1.0", "a later method"])
def test_a_capture_without_usable_fingerprints_goes_by_git_or_says_so(repo, uses):
    repo.write_files(
        f"#- limits.py\nMAX_RETRIES = 3\n#- a.py\n{FETCH}\n#- b.py\ndef back_off(n):\n    sleep(2 ** n + jitter(n))"
    )
    repo.commit()
    repo.remember("It tries three times, and leaves waiting to back_off.", "fetch")
    repo.json("sync")
    for file in (repo.root / ".myc/log").rglob("*.jsonl"):
        file.write_text(re.sub(r'"uses": ?\[1,', uses, file.read_text()))
    repo.write_files("#- limits.py\nMAX_RETRIES = 5\n#- b.py\ndef pause(n):\n    sleep(2 ** n + jitter(n))")
    repo.commit()
    anchor = repo.clone("full").anchor()
    assert {change["text"] for change in anchor["changes"]} == {
        "`MAX_RETRIES` is now 5, was 3",
        "`back_off` is now called `pause`",
    }
    shallow = repo.clone("shallow", "--depth=1")
    answer = shallow.json("anchor", "check")
    assert (answer["anchors"][0]["suspect"], answer["anchors"][0]["changes"][0]["kind"]) == (False, "unknown")
    assert "cannot be told" in answer["warnings"][0]
    shallow.git("fetch", "-q", "--unshallow")
    assert shallow.anchor()["suspect"]
