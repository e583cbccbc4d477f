"""In any language, an edit to any token outside a comment is a change, and an edit to the layout is none.

That holds whether or not the parser understood the token, so each sample is also tried with a syntax error in it.
"""

import math
import random
import re

import pytest
from support.repository import split_fixture
from support.samples import TESTS, general_samples, notebook

from myc.anchors.core.document import Document, Span
from myc.anchors.core.equivalence import is_same_code
from myc.grammars import folder_names
from myc.grammars.detection import BY_DEFAULT, LanguageMap

# The share of tokens that are edited in each run. To edit all of them, set it to 1.
SHARE_EDITED = 0.1
# The samples' comments are told by their wording, so that no parser has a say in what is one.
COMMENT = re.compile(
    r"""(?:^|(?<=\s))(?://|/\*|\(\*|<!--|--|;;?|[#%!"(]) (?:is |calls |may call |[A-Z][a-z]* [a-z ]+\.).*"""
    r"|\s//.*|^#!.*",
    re.MULTILINE,
)
TOKEN = re.compile(r"\w+|[^\w\s]")
QUOTED = re.compile(r""""[^"\n]*"|'[^'\n]*'""")
# These may be left out without a change of meaning.
OPTIONAL = (";", ",", "(", ")", "export", "default")


def all_samples():
    for name in folder_names():
        folder = TESTS.parent / "grammars" / name / "sample"
        for file in sorted(folder.rglob("*")):
            if file.is_file() and BY_DEFAULT.language_of(file.name):
                yield pytest.param(Document(file.name, file.read_text()), id=f"{name}/{file.name}")
    for name, (path, text) in general_samples().items():
        yield pytest.param(Document(path, text, LanguageMap(((path, name),))), id=name)
    for path, text in split_fixture((TESTS / "anchors/core/unread_samples.txt").read_text()).items():
        yield pytest.param(Document(path, text), id=path)


SAMPLES = list(all_samples())


def with_text(document, text):
    return Document(document.path, text, document.languages)


def code_tokens(text):
    return list(TOKEN.finditer(COMMENT.sub(lambda comment: " " * len(comment[0]), text)))


def edited(text, token, chance):
    """A word becomes a number, since another word in its place could be a fair rename of a variable."""
    number = str(chance.randrange(100, 10_000))
    replacements = [number, f"{token[0]} {number}"] if token[0].isalnum() else ["^" if token[0] != "^" else "~"]
    replacement = chance.choice(replacements if token[0] in OPTIONAL else [*replacements, ""])
    return text[: token.start()] + replacement + text[token.end() :]


def is_unchanged(old, new, start, end):
    """As a verdict compares them, with the comments at both ends left out."""
    before, after = (Span(each, max(start, 1), min(end, len(each.lines))).code for each in (old, new))
    return before == after or (before and after and is_same_code(before, after))


@pytest.mark.parametrize("sample", SAMPLES)
def test_an_edit_to_any_token_is_a_change(sample):
    chance = random.Random(sample.text)
    broken = with_text(sample, edited(sample.text, chance.choice(code_tokens(sample.text)), chance))
    missed = []
    for old in (sample, broken):
        tokens = code_tokens(old.text)
        for token in chance.sample(tokens, math.ceil(SHARE_EDITED * len(tokens))):
            new = with_text(old, edited(old.text, token, chance))
            line = old.text.count("\n", 0, token.start()) + 1
            reach = chance.choice((0, 2, 100))
            # A definition under another name is the same code, but has moved.
            is_renamed = [unit.name for unit in old.units] != [unit.name for unit in new.units]
            if is_unchanged(old, new, line - reach, line + reach) and not is_renamed:
                missed.append((old.lines[line - 1], new.text.split("\n")[line - 1], reach))
    assert not missed


@pytest.mark.parametrize("sample", SAMPLES)
def test_layout_and_comments_are_no_change(sample):
    text = COMMENT.sub(lambda comment: re.sub(r"\b(is|calls|Twice|One|The)\b", r"\1 now", comment[0]), sample.text)
    text = re.sub(f"{QUOTED.pattern}|, ", lambda found: ",  " if found[0] == ", " else found[0], text)
    if sample.language.name not in ("bitbake", "make"):
        # The lines of those two are another language's, which their grammars keep as text.
        text = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0] * 2, text)
    assert is_unchanged(sample, with_text(sample, f"{text}\n"), 1, 1000)


def test_an_edit_to_any_token_of_a_notebooks_code_is_a_change():
    cells = ["%matplotlib inline\n!make data LIMIT=3\nrows = !ls data", "%%bash\necho 4", "%time total(rows, 2)"]
    old = Document("a.ipynb", notebook(*cells))
    chance = random.Random(0)
    for at, cell in enumerate(cells):
        for token in TOKEN.finditer(cell):
            new = with_text(old, notebook(*cells[:at], edited(cell, token, chance), *cells[at + 1 :]))
            assert not is_unchanged(old, new, 1, 1000), token
