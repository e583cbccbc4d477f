import io
import subprocess
import sys

import pytest

from myc.indexer.refresh import toolchain
from myc.workspace import text
from myc.workspace.text import decode, open_text, split_lines

SOURCE = 'def greet(name):\n    return "café – " + name\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    assert decode(SOURCE.replace("\n", line_end).encode(encoding)) == SOURCE


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_a_big_endian_mark_is_understood(encoding):
    assert decode(f"\ufeff{SOURCE}".encode(encoding)) == SOURCE


@pytest.mark.parametrize(
    "written",
    [
        "",
        "é",
        "cafÃ©",
        "👩‍🎨",
        "\x1b[31mred\x1b[0m",
        "\x1b$B x \x1b(B",
        "+AGEAYgBj-",
        "%PDF-1 é",
        "# coding: cp1252\nx = 'é'\n",
        "<?xml version='1.0' encoding='koi8-r'?>é",
    ],
)
def test_valid_utf8_reads_as_such_whatever_it_resembles(written, caplog):
    assert decode(written.encode()) == written
    assert not caplog.records


def test_bytes_that_windows_1252_lacks_are_not_lost():
    assert decode(b"# coding: nonsense\n# \xe9\x81\n") == "# coding: nonsense\n# é\x81\n"


def test_known_misses_are_read_as_windows_1252():
    """The library follows no `coding:` comment, and reads a whole file in one encoding."""
    assert decode("# coding: koi8-r\n# имя\n".encode("koi8-r")) == "# coding: koi8-r\n# ÉÍÑ\n"
    assert decode(b"\xa9 " + "café".encode()) == "© cafÃ©"


@pytest.mark.parametrize("data", [bytes(range(256)), SOURCE.encode("utf-16-le"), SOURCE.encode("utf-16-be")])
def test_binary_data_and_utf16_with_no_mark_are_refused(data):
    assert decode(data) is None


@pytest.mark.parametrize("path", [".mycignore", ".myc/config.toml"])
def test_a_refused_file_of_rules_is_named_with_the_cause(repo, monkeypatch, path):
    monkeypatch.delenv("MYC_MODEL", raising=False)
    repo.write(path, "# vendor\n".encode("utf-16-le"))
    assert f"{path} is binary, or UTF-16 with no byte order mark" in repo.run("search", "anything", "--json").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_stream_reads_the_same_though_it_ends_inside_a_character(encoding):
    data = f"{SOURCE}é".replace("\n", "\r\n").encode(encoding)[:-1]
    assert open_text(io.BytesIO(data)).read() == f"{SOURCE}\ufffd"


def test_only_line_ends_end_a_line():
    assert split_lines("a\x0cb\u2028c\nd") == ["a\x0cb\u2028c", "d"]


@pytest.mark.parametrize("data", [SOURCE.replace("\n", "\r\n").encode("utf-16"), b"# \xa9 us\n" + SOURCE.encode()])
def test_another_encoding_or_a_stray_byte_leaves_an_anchor_fresh(repo, data):
    repo.write("a.py", SOURCE)
    repo.remember("note", "greet")
    repo.write("a.py", data)
    assert repo.anchor()["status"] == "fresh"


def test_text_that_an_editor_really_garbled_is_an_edit(repo):
    repo.write("a.py", SOURCE)
    repo.remember("note", "greet")
    repo.write("a.py", SOURCE.encode().decode("cp1252"))
    assert repo.anchor()["status"] == "unverified"


def test_another_version_of_the_library_outdates_the_index(monkeypatch):
    before = toolchain()
    monkeypatch.setattr(text, "decoder_files", lambda: [__file__])
    assert toolchain() != before


def test_each_library_is_loaded_only_when_it_is_needed(repo):
    def loaded(*words):
        script = "import sys; from myc.cli.main import main; main(sys.argv[1:]); print(*sys.modules)"
        done = subprocess.run([sys.executable, "-c", script, *words], cwd=repo.root, capture_output=True, text=True)
        return {"bs4", "rich", "snowballstemmer"} & set(done.stdout.split())

    repo.remember("light")
    assert loaded("recall", "light") == loaded("index") == set()
    assert loaded("recall", "настройки") == {"snowballstemmer"}
    repo.write("a.py", SOURCE)
    # Only workers read the file, so the library is here only if it was loaded before they forked.
    assert loaded("index") == {"bs4"}
