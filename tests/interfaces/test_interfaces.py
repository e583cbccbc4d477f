"""A program written against a release must keep working. README.md says how a release is recorded."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RELEASES = sorted(HERE.glob("*.json"))
DOWNLOADS = HERE.parent.parent / ".corpus_cache"
# Input that a release refused, and that now has a meaning.
NOW_ACCEPTED = {"remember Note --anchor docs/"}


def read(text):
    """Write out the subjects that are given as being like another."""
    return {
        part: {name: subjects[said[3:]] if isinstance(said, str) else said for name, said in subjects.items()}
        for part, subjects in json.loads(text).items()
    }


def breaks(released, today):
    for part, subjects in released.items():
        for name, before in subjects.items():
            if (now := today.get(part, {}).get(name)) is None:
                yield f"{part}: `{name}` is missing"
                continue
            # Asking less of a caller breaks nothing.
            lost = [said for said in before if said not in now and not said.startswith("requires ")]
            yield from (f"{part}: `{name}` has lost `{said}`" for said in lost)
            # Only an answer is written `key: type`. One that was seen as null alone has no known type.
            typed = {said.partition(": ")[0] for said in before if ": " in said and not said.endswith(": null")}
            for said in now:
                if said not in before and (said.startswith("requires ") or said.partition(": ")[0] in typed):
                    yield f"{part}: `{name}` now has `{said}`"


def check(parts, *arguments):
    done = subprocess.run([sys.executable, HERE / "record.py", *arguments], capture_output=True, text=True)
    assert done.stdout, done.stderr
    today, found = read(done.stdout), []
    for release in RELEASES:
        released = {part: subjects for part, subjects in read(release.read_text()).items() if part in parts}
        if "exits" in released:
            released["exits"] = {name: said for name, said in released["exits"].items() if name not in NOW_ACCEPTED}
        found += [f"{release.stem} {problem}" for problem in breaks(released, today)]
    if found or done.returncode:
        pytest.fail("\n".join([done.stderr, *found]).strip(), pytrace=False)


def test_all_that_was_released_is_still_there(model):
    check(("commands", "json", "exits", "hooks", "mcp", "api"), model.folder)


@pytest.mark.skipif(not DOWNLOADS.is_dir(), reason="it downloads Flask; `mkdir .corpus_cache` allows that")
def test_the_commands_that_download_keep_their_keys(model):
    check(("downloads",), model.folder, "--cache", DOWNLOADS, "--only-downloads")


def test_each_record_is_whole():
    assert RELEASES
    for release in RELEASES:
        record = read(release.read_text())
        assert all(record.values()), release
        # These speak another protocol, or pass on what another program prints.
        assert record["commands"].keys() - record["json"].keys() - record["downloads"].keys() == {"hook", "mcp", "run"}


@pytest.fixture
def first():
    return read((HERE / "0.1.0.json").read_text())


def test_any_removal_fails_and_is_named(first):
    for part, subjects in first.items():
        for name, before in subjects.items():
            released = {part: {name: before}}
            assert list(breaks(released, {part: {}})) == [f"{part}: `{name}` is missing"]
            for said in before:
                found = list(breaks(released, {part: {name: [other for other in before if other != said]}}))
                assert found == ([] if said.startswith("requires ") else [f"{part}: `{name}` has lost `{said}`"])


@pytest.mark.parametrize(
    ("part", "name", "said", "is_break"),
    [
        ("commands", "index", "--quiet", False),
        ("commands", "index", "requires --full", True),
        ("commands", "map", "requires argument 1", True),
        ("commands", "new command", "requires argument 1", False),
        ("json", "status", "colour: string", False),
        ("json", "status", "files: string", True),
        ("json", "status", "root: null", True),
        ("mcp", "myc_prime", "budget takes string", False),
        ("mcp", "myc_prime", "requires budget", True),
        ("api", "Note", "author: str", False),
        ("api", "Note", "text: None", True),
        ("api", "Repository.prime", "budget takes None", False),
        ("api", "Repository.prime", "requires session", True),
    ],
)
def test_an_addition_passes_unless_it_is_required_or_changes_an_answer_s_type(first, part, name, said, is_break):
    today = {**first, part: {**first[part], name: [*first[part].get(name, ()), said]}}
    assert list(breaks(first, today)) == ([f"{part}: `{name}` now has `{said}`"] if is_break else [])
