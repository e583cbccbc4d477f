import pytest

from myc.workspace.text import decode, split_lines

SOURCE = 'def greet(name):\n    return "café – " + name\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding, line_end):
    assert decode(SOURCE.replace("\n", line_end).encode(encoding)) == SOURCE


def test_a_declared_encoding_is_used_if_it_exists():
    assert decode("# coding: koi8-r\n# привет\n".encode("koi8-r")) == "# coding: koi8-r\n# привет\n"
    assert decode(b"# coding: nonsense\n# \xe9\x81\n") == "# coding: nonsense\n# é\x81\n"


def test_only_line_ends_end_a_line():
    assert split_lines("a\x0cb\u2028c\nd") == ["a\x0cb\u2028c", "d"]


@pytest.mark.parametrize("data", [SOURCE.replace("\n", "\r\n").encode("utf-16"), b"# \xa9 us\n" + SOURCE.encode()])
def test_another_encoding_or_a_stray_byte_leaves_an_anchor_fresh(repo, data):
    repo.write("a.py", SOURCE)
    repo.remember("note", "greet")
    repo.write("a.py", data)
    assert repo.anchor()["status"] == "fresh"
