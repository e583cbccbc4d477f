"""Turn one file into the rows that the index of passages holds. This runs in worker processes."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from myc.grammars.detection import COMPONENTS, NOTEBOOK, LanguageMap
from myc.indexer import layouts, sources
from myc.indexer.prose import paths, roles
from myc.indexer.prose.blocks import blocks, is_generated, markup_of
from myc.indexer.prose.comment_syntax import SYNTAXES, Syntax
from myc.indexer.prose.comments import reason_comments
from myc.indexer.prose.records import Block, Piece
from myc.indexer.prose.sections import LARGEST_SIZE, sections
from myc.workspace.processes import cpu_limit
from myc.workspace.search import terms
from myc.workspace.secrets.masking import mask, mask_each
from myc.workspace.text import shortened, split_lines

# A manual of 4 MB takes about two seconds.
MAX_READ_SECONDS = 5
TOO_SLOW = f"it took over {MAX_READ_SECONDS} seconds to read"
# Only a passage with one enormous line is longer than this.
_LONGEST_QUOTE = 2 * LARGEST_SIZE
_FEWEST_WORDS = 4


class Row(NamedTuple):
    start: int
    end: int
    role: str
    # One title to a line.
    trail: str
    is_opening: bool
    text: str
    title_terms: str
    # Of the titles further up, and of the path.
    above_terms: str
    prose_terms: str
    code_terms: str


class Read(NamedTuple):
    rows: list[Row]
    # Why it was skipped, if that is worth telling.
    problem: str | None = None


def is_wanted(path: str, languages: LanguageMap) -> bool:
    """Whether a file may hold passages."""
    if languages.format_of(path) in (*SYNTAXES, NOTEBOOK) or languages.may_be_script(path):
        return not paths.is_foreign(path) and ".min." not in path
    return paths.is_prose(path)


def read_file(root: str, languages: LanguageMap, path: str) -> Read:
    is_page = paths.is_prose(path) and languages.format_of(path) not in SYNTAXES
    try:
        if not is_page and languages.may_be_script(path) and not sources.first_line(root, path):
            return Read([])
        text = sources.read_text(root, path)
        with cpu_limit(MAX_READ_SECONDS):
            return Read([] if is_generated(text) else _page(path, text) if is_page else _source(path, text, languages))
    except FileNotFoundError:
        return Read([])
    except sources.Unreadable as refusal:
        # What a link points at is read under its own name, and `myc index` reports on source files.
        is_worth_telling = is_page and not os.path.islink(f"{root}/{path}")
        return Read([], str(refusal) if is_worth_telling else None)
    except Exception as bug:
        # One odd file must not stop every question in the repository.
        if os.environ.get("MYC_TRACEBACK"):
            raise
        return Read([], f"it met a bug in myc: {bug!r}")


def _page(path: str, text: str) -> list[Row]:
    if markup_of(path, text) in (paths.PLAIN, paths.MARKDOWN) and _is_data(path, text):
        return []
    written = split_lines(text)
    lines = mask_each(written)
    page = roles.role_of_page(path, text)
    # Masking keeps every line in its place, but may swallow the end of a fence, so the blocks are those of the text.
    pieces = sections(lines, [_with_masked_title(block, written, lines) for block in blocks(path, text)])
    return [_row(path, lines, piece, roles.role_of_section(page, piece.trail)) for piece in pieces]


def _with_masked_title(block: Block, written: list[str], masked: list[str]) -> Block:
    own = slice(block.start - 1, block.end)
    if not block.title or written[own] == masked[own]:
        return block
    # Some secrets are told only by the lines around them, so any word that masking took out is taken out here too.
    kept = " ".join(masked[own])
    return block._replace(title=" ".join(word if word in kept else "[masked]" for word in mask(block.title).split()))


def _is_data(path: str, text: str) -> bool:
    """Lists, logs and settings have few lines that are mostly words."""
    if not path.lower().endswith((".txt", ".text")) or "readme" in path.lower():
        return False
    lines = [line.split() for line in text[:20_000].split("\n") if any(map(str.isalnum, line))]
    return sum(map(_is_sentence, lines)) * 3 < len(lines)


def _is_sentence(words: list[str]) -> bool:
    if not all(map(str.isascii, words)) and sum(map(str.isalpha, "".join(words))) > 12:
        return True
    return len(words) >= _FEWEST_WORDS and sum(word.strip(".,:;()'\"`").isalpha() for word in words) >= 0.6 * len(words)


def syntax_of(path: str, text: str, languages: LanguageMap) -> tuple[str, Syntax | None]:
    """The text to look for comments in, and how they are written there. A notebook's code keeps the file's lines."""
    language, form = languages.language_of(path, text), languages.format_of(path)
    if language is None:
        return text, None
    if form == NOTEBOOK and (code := languages.code(path, text)):
        rows = (code.source[start:end].decode(errors="replace") for start, end in pairwise(code.line_starts))
        text = "\n".join(row.replace("\n", " ").rstrip() for row in rows)
    return text, SYNTAXES.get(form if form and form in COMPONENTS else language.name)


def _source(path: str, text: str, languages: LanguageMap) -> list[Row]:
    language = languages.language_of(path, text)
    text, syntax = syntax_of(path, text, languages)
    pieces = list(reason_comments(text, syntax)) if syntax and not sources.is_minified(text) else []
    if not pieces:
        return []
    role = "test comment" if layouts.is_test(path, language) else "comment"
    lines = text.split("\n")
    return [_row(path, lines, _masked(lines, piece), role) for piece in pieces]


def _masked(lines: list[str], piece: Piece) -> Piece:
    """Masks the piece's own lines in place. A secret's label may stand on the line before, and its value after."""
    around = slice(max(piece.start - 2, 0), piece.end + 1)
    masked = mask_each(lines[around])
    if masked == lines[around]:
        return piece
    lines[around] = masked
    return piece._replace(prose="\n".join(lines[piece.start - 1 : piece.end]), code="")


def _row(path: str, lines: list[str], piece: Piece, role: str) -> Row:
    text = shortened("\n".join(lines[piece.start - 1 : piece.end]), _LONGEST_QUOTE)
    place = os.path.splitext(path)[0].encode(errors="replace").decode()
    title, above = _terms(piece.trail[-1:]), _terms([*piece.trail[:-1], place])
    trail = "\n".join(piece.trail)
    prose, code = _terms([piece.prose[:_LONGEST_QUOTE]]), _terms([piece.code[:_LONGEST_QUOTE]])
    return Row(piece.start, piece.end, role, trail, piece.is_opening, text, title, above, prose, code)


def _terms(texts: Iterable[str]) -> str:
    return " ".join(map(_word_terms, " ".join(texts).split()))


_word_terms = lru_cache(maxsize=100_000)(terms.index_terms)
