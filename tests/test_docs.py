"""The manual must stay true: its examples run, and what it names exists."""

import doctest
import os
import re
import subprocess
from pathlib import Path

import pytest
from support.repository import MYC

from myc.cli import arguments
from myc.cli.reference import reference
from myc.memory import api

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CART = "def total(items):\n    return sum(round(item.price * item.quantity) for item in items)\n"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def shell(repo, line, **variables):
    environment = {**os.environ, "PATH": f"{Path(MYC).parent}{os.pathsep}{os.environ['PATH']}", **variables}
    return subprocess.run(["bash", "-c", line], cwd=repo.root, env=environment, capture_output=True, text=True)


def without_ids(text):
    return re.sub(r"\b([nat])-[0-9a-f]{12}\b", r"\1-ID", text)


def test_the_readme_s_sessions_print_what_they_show(repo):
    steps = [
        step.partition("\n") for block in blocks("README.md", "console") for step in f"\n{block}".split("\n$ ")[1:]
    ]
    assert len(steps) > 3
    for line, _, shown in steps:
        if line.startswith("cat ") and not (repo.root / line[4:]).exists():
            repo.write(line[4:], f"{shown}\n")
        done = shell(repo, line)
        assert without_ids(done.stdout + done.stderr).strip() == without_ids(shown).strip(), line


def test_the_api_s_example_runs(repo, monkeypatch):
    repo.write("cart.py", CART)
    monkeypatch.chdir(repo.root)
    failed, tried = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False)
    assert tried and not failed


def test_the_api_s_page_names_all_that_is_public_and_nothing_else():
    page = (ROOT / "docs/api.md").read_text()
    methods = {name for name in vars(api.Repository) if not name.startswith("_")}
    assert set(re.findall(r"`([a-z_]+)\(", page)) == methods
    assert [name for name in api.__all__ if not re.search(rf"`{name}\b", page)] == []
    for record, fields in re.findall(r"^\| `([A-Z]\w+)` \| (.*) \|$", page, re.MULTILINE):
        assert [field for field in re.findall(r"`(\w+)`", fields) if not hasattr(getattr(api, record), field)] == []


def test_the_ci_recipes_fail_a_branch_that_outdates_a_note(repo, tmp_path):
    repo.write("cart.py", CART)
    repo.remember("Round per line", "total")
    repo.json("sync")
    repo.commit()
    clone = repo.clone("clone")
    commands = re.findall(r"(?:run|entry): (myc .*)", "".join(blocks("docs/ci.md", "yaml")))
    variables = {"GITHUB_BASE_REF": "main", "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    assert [shell(clone, line, **variables).returncode for line in commands] == [0, 0, 0, 0, 0]
    clone.write("cart.py", CART.replace("round(", "int("))
    assert shell(clone, commands[0]).returncode == 1
    clone.commit()
    assert [shell(clone, line, **variables).returncode for line in commands] == [0, 0, 0, 1, 0]
    assert "Round per line" in (tmp_path / "summary").read_text()


def test_the_ci_recipes_fail_a_branch_that_outdates_the_docs(repo):
    repo.write("cart.py", CART)
    repo.write("README.md", "Call `total()`.")
    repo.commit()
    clone = repo.clone("clone")
    hook, action = re.findall(r"(?:run|entry): (myc docs .*)", "".join(blocks("docs/ci.md", "yaml")))
    clone.write("cart.py", CART.replace("def total", "def amount"))
    assert shell(clone, hook).returncode == 1
    clone.commit()
    assert [shell(clone, line, GITHUB_BASE_REF="main").returncode for line in (hook, action)] == [0, 1]


def test_the_command_reference_matches_the_help():
    # Python versions wrap a usage line in different places.
    assert (ROOT / "docs/commands.md").read_text().split() == reference().split(), "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_commands_and_flags_exist(page):
    text = page.read_text()
    for target, _, heading in (link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]*)\)", text)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings]
    for mention in re.findall(r"`myc ([a-z][^`]*)`", text):
        name, rest = arguments.split_command(mention.split())
        known = arguments.arguments_of(arguments.load(name)) if name in arguments.COMMANDS else ()
        flags = set(re.findall(r"--\w[\w-]*", " ".join(arguments.split_at_dashes(rest)[0])))
        assert flags <= {"--help", *(flag for argument in known for flag in argument.names)}, mention


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in PAGES[0].read_text()] == []


@pytest.mark.parametrize("page", [ROOT / "CONTRIBUTING.md", *PAGES], ids=lambda page: page.name)
def test_the_source_files_that_a_page_names_exist(page):
    folders = "workspace|grammars|indexer|anchors|memory|corpora|cli|tests|benchmarks|docs"
    named = re.findall(rf"`((?:{folders})/[\w/.]*)`", page.read_text())
    assert [path for path in named if not (ROOT / path).exists()] == []
