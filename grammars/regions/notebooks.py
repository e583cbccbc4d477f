"""Read the code cells of a Jupyter notebook. Outputs, prose and metadata are left out, as comments would be.

The JSON is scanned here because a decoder gives no positions, and refuses an excerpt or a file with a merge conflict.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from myc.grammars.regions.joining import Frame, Joined, Joiner
from myc.workspace.text import split_lines

_TOKEN = re.compile(r'("(?:[^"\\\n]++|\\.)*+")(\s*:)?|[{}\[\]]|".*')
# All that comes before the next bracket that is not in a string, and that bracket.
_TO_BRACKET = re.compile(r'(?:[^"{}\[\]]++|"(?:[^"\\\n]++|\\.)*+"?)*+(.?)')
_PIECE = re.compile(r"[^\\]+|\\u[dD][89abAB]\w\w\\u\w{4}|\\u\w{4}|\\.")
_CELLS = (("", "cells", ""), ("", "worksheets", "", "cells", ""))
# Where the kernel's language is written, the most trusted first.
_LANGUAGE_KEYS = (("", "metadata", "kernelspec", "language"), ("", "metadata", "language_info", "name"))
_LANGUAGE_NAMES = {"c#": "csharp", ".net-csharp": "csharp", "f#": "fsharp", "c++": "cpp", "octave": "matlab"}

# IPython's own syntax. These magics run the rest of their line, or of their cell, as Python.
_RUNS_PYTHON = r"(?:time|timeit|prun|capture|debug|memit)\b"
_BEFORE_PYTHON = re.compile(rf"%{_RUNS_PYTHON}(?: +-[nr] *\d+| +-\w+)* +(?=\S)")
_MAGIC = re.compile(r"%%?[A-Za-z]|!(?!=)|\?|[\w.*]+\?\??\s*$")
_ASSIGNED_MAGIC = re.compile(r"[\w.]+(?:\s*,\s*[\w.]+)*\s*=\s*(?=!|%[A-Za-z])")
# The shell commands that IPython also takes without a mark.
_BARE_MAGIC = re.compile(r"(?:pip|conda|cd|ls|cat|mkdir|rm) +(?!(?:if|in|is|and|or|not|for)\b)(?:\w|-+\w|[.~/]\S)")

# Text of one line of code, piece by piece, each with its offset in the file.
_Line = list[tuple[str, int]]


class _Cell(NamedTuple):
    # Where each string of its source starts and ends, without the quotes.
    strings: list[tuple[int, int]]
    # The offsets of the brackets and keys that make it a code cell.
    landmarks: list[int]


class _Notebook(NamedTuple):
    cells: list[_Cell]
    language: str
    landmarks: list[int]
    is_whole: bool


def language_name(text: str) -> str:
    """A notebook that names no kernel is taken for Python."""
    written = _scan(text).language.lower() or "python"
    name = re.sub(r"[\d.]+$", "", written)
    return _LANGUAGE_NAMES.get(name, name)


def read(text: str) -> Joined:
    notebook = _scan(text)
    joiner = Joiner(text)
    is_python = language_name(text) == "python"
    for cell in notebook.cells:
        _add_cell(joiner, list(_lines(text, cell)), is_python)
        lines = tuple(map(joiner.line_at, cell.landmarks))
        joiner.frames.append(Frame(min(lines), max(lines), lines))
    for_any_cell = tuple(map(joiner.line_at, notebook.landmarks))
    joiner.frames[:] = [frame._replace(lines=frame.lines + for_any_cell) for frame in joiner.frames]
    return joiner.finish()._replace(problem=None if notebook.is_whole else "syntax error in its JSON")


def readable_lines(text: str) -> list[str]:
    """The file's lines. One that holds just a line of code, as Jupyter writes them, is given as that code."""
    lines = split_lines(text)
    number = counted_to = 0
    for start, end in (string for cell in _scan(text).cells for string in cell.strings):
        number += text.count("\n", counted_to, start)
        counted_to = start
        written = text[start - 1 : end + 1]
        if lines[number].strip().removesuffix(",") == written:
            code = "".join(map(_unescaped, _PIECE.findall(text, start, end))).rstrip("\r\n")
            # An escape may stand for half a character, which no output could hold.
            lines[number] = lines[number] if "\n" in code else code.encode(errors="replace").decode()
    return lines


@lru_cache(maxsize=1)
def _scan(text: str) -> _Notebook:
    cells: list[_Cell] = []
    cell, is_code = _Cell([], []), False
    languages: dict[tuple[str, ...], str] = {}
    landmarks: list[int] = []
    # The key of each object or array that is open, which is empty for an array's item.
    path: tuple[str, ...] = ()
    key = ""
    is_closed = False
    position = 0
    while token := _TOKEN.search(text, position):
        start, position = token.span()
        if not token[1] and token[0].startswith('"'):
            # A string that is cut short.
            continue
        if token[2]:
            key = token[1][1:-1]
            continue
        is_closer = token[0] in ("}", "]")
        here = path if is_closer else (*path, key)
        key = ""
        if here in _CELLS:
            cell.landmarks.append(start)
            if is_closer:
                cells += [cell] * is_code
                cell, is_code = _Cell([], []), False
        elif here[:-1] in _CELLS and here[-1] == "cell_type":
            is_code = token[0] == '"code"'
            cell.landmarks.append(start)
        elif _is_source(here) or _is_source(here[:-1]):
            if token[1]:
                cell.strings.append((start + 1, token.end() - 1))
            else:
                cell.landmarks.append(start)
        elif any(here == known[: len(here)] for known in (*_CELLS, *_LANGUAGE_KEYS)):
            landmarks.append(start)
            if token[1] and here in _LANGUAGE_KEYS:
                languages[here] = token[1][1:-1]
        elif token[0] in ("{", "["):
            position = _after_closer(text, position)
            continue
        if not token[1]:
            is_closed = is_closer and len(path) == 1
            path = path[:-1] if is_closer else here
    language = next((languages[keys] for keys in _LANGUAGE_KEYS if languages.get(keys)), "")
    return _Notebook(cells + [cell] * is_code, language, landmarks, is_closed or not text.strip())


def _after_closer(text: str, position: int) -> int:
    """Pass quickly over an object or array that holds no code. A cell's outputs may be most of the file."""
    depth = 1
    while depth and (found := _TO_BRACKET.match(text, position)) and found[1]:
        depth += 1 if found[1] in "{[" else -1
        position = found.end()
    return len(text) if depth else position


def _is_source(path: tuple[str, ...]) -> bool:
    return path[:-1] in _CELLS and path[-1] in ("source", "input")


def _lines(text: str, cell: _Cell) -> Iterator[_Line]:
    line: _Line = []
    for start, end in cell.strings:
        for piece in _PIECE.finditer(text, start, end):
            meant = _unescaped(piece[0])
            if meant == "\n":
                yield line or [("", piece.start())]
                line = []
            elif meant != "\r":
                line.append((meant, piece.start()))
    if line:
        yield line


def _unescaped(piece: str) -> str:
    try:
        return str(json.loads(f'"{piece}"')) if piece.startswith("\\") else piece
    except ValueError:
        return piece


def _add_cell(joiner: Joiner, lines: list[_Line], is_python: bool) -> None:
    written = ["".join(piece for piece, _ in line) for line in lines]
    first = next((text for text in written if text.strip()), "")
    is_other_language = first.startswith("%%") and not re.match(f"%%{_RUNS_PYTHON}", first)
    in_string = is_continued = False
    for line, text in zip(lines, written, strict=True):
        indent = len(text) - len(text.lstrip())
        if is_other_language or is_continued:
            _add_line(joiner, line, 0, len(text), "")
            is_continued = text.endswith("\\")
        elif not in_string and (magic := _magic(text, indent, is_python)):
            _add_line(joiner, line, *magic)
            is_continued = text.endswith("\\") and magic[1] == len(text)
        else:
            _add_line(joiner, line, 0, 0, "")
            in_string ^= (text.count('"""') + text.count("'''")) % 2 == 1
        joiner.break_line()


def _magic(text: str, indent: int, is_python: bool) -> tuple[int, int, str] | None:
    """The columns that are the kernel's syntax and not the language's, and the code that stands in for them."""
    if not is_python:
        return (0, len(text), "") if re.match(r"%%?[A-Za-z]", text) else None
    if prefix := _BEFORE_PYTHON.match(text, indent):
        return indent, prefix.end(), ""
    if _MAGIC.match(text, indent) or _BARE_MAGIC.match(text):
        return indent, len(text), "pass"
    if assigned := _ASSIGNED_MAGIC.match(text, indent):
        return assigned.end(), len(text), "..."
    return None


def _add_line(joiner: Joiner, line: _Line, hidden_from: int, hidden_to: int, stand_in: str) -> None:
    column = 0
    for piece, offset in line:
        start, end = (min(max(edge - column, 0), len(piece)) for edge in (hidden_from, hidden_to))
        joiner.add(piece[:start], offset)
        if stand_in and start < end:
            joiner.glue(stand_in)
            stand_in = ""
        joiner.add(piece[start:end], offset + start, is_parsed=False)
        joiner.add(piece[end:], offset + end)
        column += len(piece)
