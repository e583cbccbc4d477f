"""The table of levels in `docs/languages.md` must be true, and must account for every grammar in the pack."""

import re
from typing import get_args

from support.samples import TESTS
from tree_sitter_language_pack import SupportedLanguage

from myc.grammars import folder_names, language_named, parsing
from myc.grammars.detection import COMPONENTS, NOTEBOOK
from myc.grammars.general.table import GENERAL

PAGE = (TESTS.parent / "docs/languages.md").read_text()


def names_in_row(title):
    (row,) = re.findall(rf"^\| {title} \|.*\|(.*)\|$", PAGE, re.MULTILINE)
    return set(re.findall(r"`(\w+)`", row))


def test_each_language_is_at_its_level():
    with_symbols = {name for name in GENERAL if parsing.has_symbols(language_named(name))}
    assert names_in_row("Uses") == {*folder_names(), *COMPONENTS, NOTEBOOK}
    assert names_in_row("Symbols") == with_symbols
    assert names_in_row("Structure") == GENERAL.keys() - with_symbols


def test_no_grammar_of_the_pack_is_left_unsaid():
    parsed = {*folder_names(), *COMPONENTS, *GENERAL, "arduino", "starlark"}
    assert names_in_row("Text") == set(get_args(SupportedLanguage)) - parsed
