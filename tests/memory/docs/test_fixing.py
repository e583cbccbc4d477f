"""`--fix` changes the reference, and no other byte."""

import os

import pytest

from myc.anchors.records import Place
from myc.memory.docs.fixing import NotRewritten, rewrite
from myc.memory.docs.records import Reference

BODY = "(items):\n    return sum(item.price * item.count for item in items)\n"
PAGE = "Caf\xe9  \r\n\r\n\xe9\t`cart_total`, `cart_total`\rold Mac\n\x0c`cart_total`"
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")


def test_every_encoding_line_end_and_mode_stays(repo):
    def pages(name):
        text = PAGE.replace("cart_total", name)
        others = {"be.md": f"\ufeff{text}".encode("utf-16-be"), "sjis.md": f"\u8868\u793a `{name}`\n".encode("sjis")}
        return {f"{encoding}.md": text.encode(encoding) for encoding in ENCODINGS} | others

    repo.write("cart.py", f"def cart_total{BODY}")
    for path, data in pages("cart_total").items():
        repo.write(path, data)
    (repo.root / "utf-8.md").chmod(0o754)
    (repo.root / "link.md").symlink_to("utf-8.md")
    repo.commit()
    repo.write("cart.py", f"def cart_sum{BODY}")
    repo.commit()

    result = repo.run("docs", "check", "--fix", "--strict")

    assert result.code == 0 and "sjis.md:1  fixed  cart_total → cart_sum" in result.out
    assert {path: (repo.root / path).read_bytes() for path in pages("")} == pages("cart_sum")
    assert (repo.root / "utf-8.md").stat().st_mode & 0o777 == 0o754
    assert (repo.root / "link.md").is_symlink()


def reference(line=1, column=1):
    return Reference("a.rst", line, "old", "moved", None, column, "name", Place("a.py", 1, 1), None, "longer")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda page: page.write_text("old, and more\n"), "changed while"),
        (lambda page: page.chmod(0o444), "read-only"),
        (lambda page: os.link(page, page.with_name("b.rst")), "hard link"),
        (lambda page: page.symlink_to(page.rename(page.with_name("b.rst"))), "symbolic link"),
    ],
)
def test_a_page_that_cannot_be_rewritten_safely_is_left(tmp_path, spoil, reason):
    page = tmp_path / "a.rst"
    page.write_text("old\n")
    spoil(page)
    before = page.read_bytes(), sorted(tmp_path.iterdir())

    with pytest.raises(NotRewritten, match=reason):
        rewrite(str(tmp_path), "a.rst", "old\n", [reference()])

    assert (page.read_bytes(), sorted(tmp_path.iterdir())) == before


def test_titles_and_tables_whose_widths_count_are_left(tmp_path):
    text = "old\n===\n\n+-----+\n| old |\n+-----+\n\nold\n"
    (tmp_path / "a.rst").write_text(text)

    assert rewrite(str(tmp_path), "a.rst", text, [reference(), reference(5, 3), reference(8)]) == [reference(8)]
