"""A file's language comes from the settings, its name or its first line."""

import pytest
from support.samples import TOTAL

from myc.grammars.detection import BY_DEFAULT

PHP = "<?php\nfunction total($n) { return $n * 2; }\n"


def paths_defining(repo, name):
    return [symbol["path"] for symbol in repo.json("symbol", name)["symbols"]]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("blink.ino", "", "cpp"),
        ("grid.cuh", "", "cuda"),
        ("LEGACY.CPP", "", "cpp"),
        ("old.C", "", "cpp"),
        ("views/index.jbuilder", "", "ruby"),
        ("app/Rakefile", "", "ruby"),
        ("CMakeLists.txt", "", "cmake"),
        ("notes.txt", "#!/bin/sh\n", None),
        ("bin/run", "#!/bin/sh -e\n", "bash"),
        ("bin/run", "#! /usr/bin/python3.12\n", "python"),
        ("bin/run", "#!/usr/bin/env -S NODE_ENV=test node --trace-warnings\n", "javascript"),
        ("bin/run", "#!/usr/bin/env -S uv run --script\n", "python"),
        ("bin/run", "#!/usr/bin/env -u HOME bundle exec ruby\n", "ruby"),
        ("bin/run-1.2", "#!/usr/bin/perl\n", "perl"),
        ("form.cgi", "#!/usr/bin/php\n", "php"),
        ("bin/run", "#!/usr/bin/awk -f python\n", None),
        ("bin/run", "#!\n", None),
        ("LICENSE", "python\n", None),
    ],
)
def test_by_default(path, text, expected):
    language = BY_DEFAULT.language_of(path, text)
    assert (language and language.name) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_is_indexed_while_it_has_its_first_line(repo, encoding):
    script = "#!/usr/bin/env ruby\r\ndef total(n)\r\n  n * 2\r\nend\r\ntotal(1)\r\n"
    repo.write("bin/report", script.encode(encoding))
    assert [call["line"] for call in repo.json("callers", "total")["calls"]] == [5]
    repo.write("bin/report", script.partition("\n")[2].encode(encoding))
    assert paths_defining(repo, "total") == []


def test_an_anchor_follows_a_function_from_a_script_to_a_module(repo):
    repo.write("report", f"#!/usr/bin/python\n{TOTAL}\n")
    repo.commit()
    repo.remember("note", "total")
    repo.write("report", "#!/usr/bin/python\n")
    repo.write("cart.py", TOTAL)
    assert (repo.anchor()["status"], repo.anchor()["path"]) == ("moved", "cart.py")


def test_the_setting_maps_extensions_and_globs_and_the_last_wins(repo):
    for path in ("a.module", "b.php", "hooks/start", "made/c.module"):
        repo.write(path, PHP)
    assert paths_defining(repo, "total") == ["b.php"]
    repo.write(".myc/config.toml", '[languages]\n".module" = "PHP"\n"hooks/*" = "php"\n"made/**" = "text"\n')
    assert paths_defining(repo, "total") == ["a.module", "b.php", "hooks/start"]
    repo.remove(".myc/config.toml")
    assert paths_defining(repo, "total") == ["b.php"]


def test_a_note_outlives_a_change_of_the_setting(repo):
    repo.write("a.module", PHP)
    repo.remember("note", "a.module:2")
    repo.write("a.module", PHP.replace("\n", "\n\n").replace(" * ", "*"))
    assert repo.anchor()["status"] == "unverified"
    repo.write(".myc/config.toml", '[languages]\n"*.module" = "php"\n')
    assert repo.anchor()["status"] == "fresh"


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ('[languages]\n"*.module" = "pyton"', "Did you mean python?"),
        ('[languages]\n"*.module" = "qqq"', "Choose from actionscript, ada,"),
        ('[languages]\n"*.module" = 3', "in quotes"),
        ('[languages]\n"!*.module" = "php"', "no extension or glob"),
        ('[language]\n"*.module" = "php"', "Did you mean languages?"),
        ('languages = "php"', "must be a table"),
        ('[languages]\n*.module = "php"', "not valid TOML"),
    ],
)
def test_a_bad_setting_is_refused_with_the_way_out(repo, settings, advice):
    repo.write(".myc/config.toml", settings)
    error = repo.error("index")
    assert error["code"] == "bad_setting" and advice in error["message"]


def test_an_included_file_is_told_by_how_it_begins(repo):
    repo.write("ops.c", '#define OP(name) name,\nenum op {\n#include "ops.def"\n};\n')
    repo.write("ops.def", "/* Every operation. */\nOP(add)\nOP(drop)\n")
    repo.write("cart.inc", "<?php\nfunction total() {}\n")
    repo.write("exports.def", "LIBRARY shop\nEXPORTS OP(add)\n")
    calls = repo.json("callers", "OP")["calls"]
    assert [(call["path"], call["line"]) for call in calls] == [("ops.def", 2), ("ops.def", 3)]
    assert [symbol["path"] for symbol in repo.json("symbol", "total")["symbols"]] == ["cart.inc"]
