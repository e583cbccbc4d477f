import json

import pytest

CODE = "def {}(items):\n    return sum(item.{} * {} for item in items if item.is_{})\n"
ODD = "odd, name: 100%.py"


@pytest.fixture
def doubts(repo):
    """One anchor of each status."""
    for path, name in (("same.py", "price"), ("old.py", "weight"), (ODD, "volume")):
        repo.write(path, CODE.format(f"total_{name}", name, len(name), name))
        repo.remember(f"On {name}, 5% [up](1) {{0}}\n::error::forged", f"total_{name}")
    repo.write("lost.py", "class Ledger:\n    rows = read_every_row('ledger.csv')\n")
    repo.remember("On the ledger", "Ledger")
    repo.commit()
    repo.git("mv", "old.py", "new.py")
    repo.remove("lost.py")
    repo.write(ODD, CODE.format("total_volume", "volume", 99, "volume"))
    return repo


def test_github_gets_one_escaped_line_for_each_doubt(doubts):
    result = doubts.run("anchor", "check", "--strict", "--format", "github")
    *commands, footer = result.out.splitlines()
    assert result.code == 1 and footer.startswith("4 anchors")
    assert [line.partition(",title=")[0] for line in commands] == [
        "::error file=lost.py,line=1,endLine=2",
        "::error file=odd%2C name%3A 100%25.py,line=1,endLine=2",
        "::notice file=new.py,line=1,endLine=2",
    ]
    assert "::On volume, 5%25 [up](1) {0}%0A" in commands[1]


def test_sarif_has_a_result_for_each_doubt(doubts):
    result = doubts.run("anchor", "check", "--format", "sarif")
    (run,) = json.loads(result.out)["runs"]
    uris = [found["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for found in run["results"]]
    assert result.code == 0 and uris == ["lost.py", "odd%2C%20name%3A%20100%25.py", "new.py"]
    assert [found["level"] for found in run["results"]] == ["warning", "warning", "note"]
    assert {found["ruleId"] for found in run["results"]} == {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert "[up] (1) {{0}}" in run["results"][1]["message"]["text"]


@pytest.mark.parametrize("form", ["github", "sarif"])
@pytest.mark.parametrize("privacy", [["--private"], ["--reach", "session", "--session", "s1"]])
def test_a_private_note_fails_the_check_without_being_printed(repo, form, privacy):
    repo.write("a.py", CODE.format("total", "price", 1, "sold"))
    repo.json("remember", "my own words", "--anchor", "total", *privacy)
    repo.remove("a.py")
    result = repo.run("anchor", "check", "--strict", "--format", form)
    assert result.code == 1 and "my own" not in result.out + result.err and "1 private anchor" in result.err


def test_a_gate_with_nothing_to_check_says_so(repo):
    assert "myc sync" in repo.json("anchor", "check", "--strict")["warnings"][0]
