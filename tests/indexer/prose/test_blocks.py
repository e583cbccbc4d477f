"""Pages as headings, paragraphs and examples, and which files are pages."""

import textwrap

import pytest

from myc.indexer.prose.blocks import blocks, is_generated, is_prose
from myc.indexer.prose.roles import role_of_page
from myc.indexer.prose.sections import LARGEST_SIZE, sections


def outline(path, text):
    found = blocks(path, textwrap.dedent(text).lstrip("\n"))
    return [
        " ".join(
            filter(
                None,
                (each.kind, f"{each.start}-{each.end}", each.title and f"{each.level} {each.title}", each.language),
            )
        )
        for each in found
    ]


def test_markdown():
    page = """
    ---
    title: "Money"
    ---
    # Rounding {#rounding}
    We round per line.
    <!-- Not for readers. -->

    ```Python title="cart.py"
    # Not a heading
    ```
    Taxes
    -----
    !!! note
        Indented, but prose.

    <h3 name="x">
    Refunds
    </h3>

    [cart]: src/cart.py
    """
    assert outline("a.md", page) == [
        *("heading 2-2 0 Money", "heading 4-4 1 Rounding", "text 5-5", "code 8-10 python", "heading 11-12 2 Taxes"),
        *("text 13-14", "heading 16-18 3 Refunds", "text 20-20"),
    ]


def test_mdx_has_markdown_inside_its_tags():
    page = """
    import Tabs from "@theme/Tabs"

    <Tabs>
    ## Inside

        Indented, but prose.
    </Tabs>
    """
    assert outline("a.mdx", page) == ["text 3-3", "heading 4-4 2 Inside", "text 6-7"]


def test_a_rule_at_the_top_is_not_front_matter():
    assert outline("a.md", "---\nSome words here.\n\n---\n") == ["text 2-2"]


@pytest.mark.parametrize("path", ["a.rst", "docs/a.txt"])
def test_restructured_text(path):
    page = """
    =====
    Money
    =====

    .. A comment
       of two lines.

    Rounding
    ========

    Like this::

        total(items)

    .. note::

        Indented, but prose.

    .. code-block:: python

        Title
        -----

    >>> total([])
    """
    assert outline(path, page) == [
        *("heading 1-3 1 Money", "heading 8-9 2 Rounding", "text 11-11", "code 13-13", "text 15-15", "text 17-17"),
        *("code 19-22 python", "code 24-24 pycon"),
    ]


def test_asciidoc():
    page = """
    = Money
    :toc:

    // A comment
    == Rounding
    We round per line.
    [source,java]
    ----
    == Not a heading
    ----

    Taxes
    -----
    ////
    Hidden
    ////
    """
    assert outline("a.adoc", page) == [
        *("heading 1-1 1 Money", "heading 5-5 2 Rounding", "text 6-6", "code 8-10 java", "heading 12-13 2 Taxes")
    ]


def test_plain_text():
    page = "ROUNDING\n\nWe round per line.\n\n2. Taxes\n\nThey are added last.\n"
    assert outline("README", page) == ["heading 1-1 1 ROUNDING", "text 3-3", "heading 5-5 1 2. Taxes", "text 7-7"]


@pytest.mark.parametrize("path", ["a.md", "a.mdx", "a.rst", "a.adoc", "README"])
@pytest.mark.parametrize("text", ["", "\n", "---", "```", "----\nx", "..", "x::", "=\n=\n=", "> " * 500, "\f\n\tx\n"])
def test_odd_pages_give_blocks_within_their_lines(path, text):
    assert all(1 <= each.start <= each.end <= text.count("\n") + 1 for each in blocks(path, text))


def test_a_long_section_is_cut_between_paragraphs_and_keeps_its_trail():
    lines = ["# Money", "", "## Rounding", "", *["word " * 80, "word", ""] * 10]
    pieces = list(sections(lines, blocks("a.md", "\n".join(lines))))

    assert len(pieces) > 2
    assert {piece.trail for piece in pieces} == {("Money", "Rounding")}
    assert [piece.is_opening for piece in pieces[:2]] == [True, False]
    assert all(lines[piece.end - 1] == "word" and len(piece.prose) <= LARGEST_SIZE for piece in pieces)


def test_lists_of_links_are_no_passages():
    lines = ["# Contents", "", "- [Rounding](#rounding)", "- [Taxes](#taxes)"]
    assert not list(sections(lines, blocks("a.md", "\n".join(lines))))


def test_which_files_are_prose():
    prose = """README docs/ref/models.txt notes.txt a.MD a.adoc .cursor/rules/money.mdc .cursorrules AGENTS.md
    docs/latest/a.txt docs/adr/0001-license-keys.md tests/README.md docs/requirements.md"""
    others = """requirements.txt requirements/dev.txt CMakeLists.txt LICENSE LICENSE.md LICENSE-MIT.txt install a.py
    vendor/x/README.md node_modules/x/README.md tests/input.txt testdata/a.md .myc/changes/a.md robots.txt"""
    assert [path for path in prose.split() if not is_prose(path)] == []
    assert [path for path in others.split() if is_prose(path)] == []


@pytest.mark.parametrize(
    ("path", "text", "role"),
    [
        ("docs/adr/0001-money.md", "Status: accepted", "decision"),
        ("docs/decisions/0001-money.md", "## Status\n\nSuperseded by 2", "old decision"),
        ("CLAUDE.md", "", "instructions"),
        ("docs/releases/1.5.txt", "", "changelog"),
        ("README.zh-CN.md", "", "translation"),
        ("docs/ja/guide.md", "", "translation"),
        ("docs/en/ship-it.md", "", "docs"),
        ("docs/history-api.md", "", "docs"),
        ("docs/history/api.md", "", "docs"),
        ("docs/upgrade-button.md", "", "docs"),
        ("docs/1.2-setup.md", "", "docs"),
        ("HISTORY.rst", "", "changelog"),
        ("docs/relnotes.md", "", "changelog"),
        ("docs/news.d/a.md", "", "changelog"),
        ("UPGRADING.md", "", "upgrade guide"),
        ("UPGRADE-2.0.md", "", "upgrade guide"),
        ("docs/breaking-changes.md", "", "upgrade guide"),
        ("docs/archive/x.md", "", "old docs"),
        ("docs/v1.0/x.md", "", "old docs"),
    ],
)
def test_roles(path, text, role):
    assert role_of_page(path, text) == role


def test_generated_files_say_so():
    assert is_generated("// Code generated by protoc. DO NOT EDIT.\n")
    assert is_generated("<!-- This file is auto-generated. -->\n")
    assert not is_generated("# Ids\n\nIds are generated by the server.\n")
