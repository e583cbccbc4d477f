"""Anchors keep their status on files that myc 0.1.0 decoded by other rules than today's."""

import pytest

from myc.indexer import sources

CODE = 'def label(items):\n    title = "{}"\n    return report(title, sum(item.price for item in items))\n'

# The bytes of the first line, the encoding of the rest, and the words in it.
FILES = {
    "Latin-1": (b"# us\n", "latin-1", "café größe"),
    "Windows-1252": (b"# us\n", "cp1252", "café – “x”"),
    "Windows-1251": (b"# us\n", "cp1251", "привет мир"),
    "bytes that Windows-1252 lacks": (b"# us\n", "cp1251", "Ѓорѓи – мир"),
    "UTF-16": ("\ufeff# us\n".encode("utf-16-le"), "utf-16-le", "привет"),
    "a stray byte": (b"# \xa9 us\n", "utf-8", "café größe"),
    "a stray byte in Russian": (b"# \xa9 us\n", "utf-8", "всё просто"),
    "declared KOI8-R": (b"# coding: koi8-r\n", "koi8-r", "привет мир"),
    "declared Shift JIS": (b"# coding: shift_jis\n", "shift_jis", "設定を表示する"),
}


def anchor_as_0_1_0(repo, monkeypatch, data, text):
    """Store an anchor as a myc would that read this text from these bytes."""
    repo.write("a.py", data)
    with monkeypatch.context() as patch:
        patch.setattr(sources, "decode", lambda _: text)
        repo.remember("note", "a.py:2-4")
    for cache in repo.root.glob(".myc/local/index.db*"):
        cache.unlink()


@pytest.fixture(params=FILES)
def saved(request, repo, monkeypatch):
    """Anchors the code in a.py, and gives a function that saves other text in the same way."""
    first_line, encoding, words = FILES[request.param]
    code = CODE.format(words)
    # 0.1.0 read an undeclared code page as Windows-1252, and the bytes which that lacks as Latin-1.
    misread = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in code.encode(encoding))
    text = "# us\n" + (misread if encoding == "cp1251" else code)
    anchor_as_0_1_0(repo, monkeypatch, first_line + code.encode(encoding), text)
    return lambda path, template: repo.write(path, first_line + template.format(words, words[:-1]).encode(encoding))


@pytest.mark.parametrize("has_old_version", [True, False])
@pytest.mark.parametrize(
    ("template", "status"),
    [
        (CODE, "fresh"),
        (f"import os\n\n{CODE}", "fresh"),
        (CODE.replace("sum", "max"), "unverified"),
        (CODE.replace("{}", "{1}"), "unverified"),
        ("import os\n", "gone"),
    ],
    ids=["untouched", "shifted", "code edited", "words edited", "deleted"],
)
def test_an_anchor_has_the_status_that_it_had(repo, saved, template, status, has_old_version):
    if not has_old_version:
        for archive in repo.root.glob(".myc/local/evidence.db*"):
            archive.unlink()
    saved("a.py", template)
    assert repo.anchor()["status"] == status


def test_an_anchor_follows_its_code_to_another_file(repo, saved):
    saved("a.py", "import os\n")
    saved("b.py", CODE)
    assert (repo.anchor()["status"], repo.anchor()["path"]) == ("moved", "b.py")


def test_an_anchor_in_utf16_with_no_mark_is_fresh_until_the_file_changes(repo, monkeypatch):
    text = "# us\n" + CODE.format("café")
    anchor_as_0_1_0(repo, monkeypatch, text.encode("utf-16-le"), text)
    assert repo.anchor()["status"] == "fresh"
    repo.write("a.py", f"\n{text}".encode("utf-16-le"))
    assert (repo.anchor()["status"], repo.anchor()["reason"]) == ("unverified", "cannot tell: a.py is binary")
    repo.write("a.py", f"\n{text}".encode())
    assert repo.anchor()["status"] == "fresh"


@pytest.mark.parametrize("has_old_version", [True, False])
def test_a_name_that_reads_differently_has_not_moved(repo, monkeypatch, has_old_version):
    text = "# coding: koi8-r\n" + CODE.format("привет").replace("label", "имя")
    anchor_as_0_1_0(repo, monkeypatch, text.encode("koi8-r"), text)
    for archive in () if has_old_version else repo.root.glob(".myc/local/evidence.db*"):
        archive.unlink()
    repo.write("a.py", f"{text}import os\n".encode("koi8-r"))
    assert repo.anchor()["status"] == "fresh"
