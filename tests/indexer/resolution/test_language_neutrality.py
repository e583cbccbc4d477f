"""Extraction and resolution name no language, and use no word that belongs to one.

What differs between languages goes in `Rules`, or in a hook that the language's folder supplies.
"""

import ast
import io
import re
import tokenize
from pathlib import Path

import pytest

from myc.grammars import languages
from myc.grammars.rules import rules_of

INDEXER = Path(__file__).parents[3] / "indexer"
CORE = sorted(path for folder in ("extraction", "resolution") for path in (INDEXER / folder).rglob("*.py"))

LANGUAGE_NAMES = {*languages(), "commonjs", "jsdoc", "jsx", "golang"}
# "go" is also an English word, so in prose these two count only as capitals.
SHORT_NAMES = re.compile(r"\b(?:Go|C)\b")
KEYWORDS = {"self", "Self", "this", "super", "cls", "prototype", "Promise", "default", "constructor", "lambda", "new"}
DOUBLE_UNDERSCORES = re.compile(r"\b__\w*")
# Some language spells a method or a built-in like these, but in the core they name captures and kinds.
CORE_VOCABULARY = {"value", "items", "module"}


def words_of_the_rules():
    words = set()
    for language in languages().values():
        rules = rules_of(language.family)
        words.update(rules.constructors, rules.built_ins, rules.empty_bases, rules.interface_bases)
        words.update(rules.give_an_item, rules.give_items, rules.give_entries, rules.give_results)
        words.update(rules.built_in_callbacks, *rules.special_methods)
    return words - CORE_VOCABULARY


def faults(source):
    """The words in the source that only a language's folder may use."""
    tree = ast.parse(source)
    statements = (node.value for node in ast.walk(tree) if isinstance(node, ast.Expr))
    docstrings = [node for node in statements if isinstance(node, ast.Constant)]
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings)
    literals = {node.value for node in constants if isinstance(node.value, str)}
    tokens = list(tokenize.generate_tokens(io.StringIO(source).readline))
    comments = [token.string for token in tokens if token.type == tokenize.COMMENT]
    prose = " ".join([*comments, *(str(node.value) for node in docstrings), *literals])
    quoted_in_prose = {word for code in re.findall(r"`([^`]*)`", prose) for word in re.findall(r"\w+", code)}
    identifiers = {token.string for token in tokens if token.type == tokenize.NAME}

    found = {word for word in re.findall(r"[a-z]+", source.lower()) if word in LANGUAGE_NAMES - {"go", "c"}}
    found.update(SHORT_NAMES.findall(prose), DOUBLE_UNDERSCORES.findall(prose))
    found.update(literals & (LANGUAGE_NAMES | KEYWORDS | words_of_the_rules()))
    found.update(quoted_in_prose & KEYWORDS)
    found.update(identifiers & {keyword.upper() for keyword in KEYWORDS})
    found.update(re.findall(r"\b(?:[Pp]romise|prototype)s?\b", source))
    return found


@pytest.mark.parametrize("path", CORE, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_the_core_has_no_word_of_any_one_language(path):
    assert faults(path.read_text()) == set()


@pytest.mark.parametrize(
    ("source", "word"),
    [
        ("from myc.grammars.kotlin import rules", "kotlin"),
        ("is_special = file.family == 'go'", "go"),
        ("# As C++ does it.", "C"),
        ("def f():\n    '''What `this` means.'''", "this"),
        ("found = member(owner, '__init__')", "__init__"),
        ("is_visit = method == 'forEach'", "forEach"),
        ("kind = 'super'", "super"),
        ("is_own = value == SELF", "SELF"),
        ("# A Promise holds it.", "Promise"),
    ],
)
def test_a_word_of_a_language_is_noticed(source, word):
    assert word in faults(source)


def test_the_words_that_the_core_is_itself_written_in_are_allowed():
    assert len(CORE) > 10
    assert faults("class A:\n    def __init__(self):\n        super().__init__()  # Let this go on.\n") == set()
