"""Group a page's blocks into passages: a section each, with long sections cut between paragraphs."""

import re
from collections.abc import Iterator

from myc.indexer.prose.records import Block, Piece

# In characters. Three passages of this size still leave an answer most of its budget.
USUAL_SIZE = 1_000
LARGEST_SIZE = 1_500
# Sphinx describes one class, function or setting under each of these, often with no heading between them.
_DESCRIBED = re.compile(
    r"\s*(?:\.\. +|```\{)(?:\w+:)?(?:auto)?(?:class|exception|function|(?:class|static)?method|attribute|property|data"
    r"|decorator|option|envvar|confval|macro|struct|type)(?:::|\}) +([^\s(]+)"
)
# Blocks that only steer the tools: targets, tables of contents, indexes, pictures and definitions of links.
_STEERING = re.compile(
    r"\s*(?:\.\. +(?:[_|]|toctree::|(?:contents|index|image|figure|include|literalinclude|highlight|currentmodule"
    r"|module|setting|signal|reqmeta|command|templatetag|templatefilter|fieldlookup|rst-class|versionadded)"
    r"::\s*\S*\s*(?:\n\s+:|$))"
    r"|\[[^\]^]+\]: +\S+\s*(?:[\"(]|$)|\([\w-]+\)=$|(?:image|include|toc)::|:orphan:|\[\[toc\]\]|\[TOC\])"
)
_ADDRESS = re.compile(r"\]\([^()\s]*(?:\([^()\s]*\)[^()\s]*)?\)|\b(?:https?|link|xref):[^\s\[\]<>`]+")
_MARKUP = re.compile(r"</?[a-zA-Z][^<>\n]{0,300}>|(?<![\w:]):[a-z:]+:(?=`)|^ *\.\. +[\w:-]+::|&\w+;", re.MULTILINE)
_LINK = re.compile(r"\[[^\[\]]*\]\([^()\s]*\)|:(?:doc|ref):`[^`]*`|<<[^<>]*>>|<(?:a|img)\b[^<>]*>")
_MOST_LINKS = 0.75


def sections(lines: list[str], blocks: list[Block]) -> Iterator[Piece]:
    for trail, heading, body in _outline(lines, blocks):
        parts = _parts(lines, [part for block in body for part in _cut(lines, block)])
        for number, part in enumerate(parts):
            prose = "\n".join(_text(lines, block) for block in part if block.kind == "text")
            code = "\n".join(_text(lines, block) for block in part if block.kind == "code")
            # A passage's lines are quoted as they stand, so a heading far above its text is left to the trail.
            has_heading = heading is not None and heading.level > 0 and not number and part[0].start - heading.end <= 4
            start = heading.start if heading and has_heading else part[0].start
            yield Piece(start, part[-1].end, trail, plain(prose), code, not number)


def plain(text: str) -> str:
    """Without addresses, tags and the names of roles, whose words say nothing of the subject."""
    return _MARKUP.sub(" ", _ADDRESS.sub(" ", text))


def _outline(lines: list[str], blocks: list[Block]) -> Iterator[tuple[tuple[str, ...], Block | None, list[Block]]]:
    """Each section's trail of titles, its own heading, and its blocks."""
    above: list[Block] = []
    described: tuple[str, ...] = ()
    heading: Block | None = None
    body: list[Block] = []

    def trail() -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (*(_title(each.title) for each in above), *described))))

    for block in blocks:
        if block.kind == "heading":
            yield trail(), heading, body
            above = [*(each for each in above if each.level < block.level), block]
            described, heading, body = (), block, []
        elif block.kind == "text" and (found := _DESCRIBED.match(lines[block.start - 1])):
            # Several signatures may share one description.
            if body and not _DESCRIBED.match(lines[body[-1].start - 1]):
                yield trail(), heading, body
                heading, body = None, []
            described = (found[1],)
            body.append(block)
        elif block.kind == "code" or not _says_nothing(_text(lines, block)):
            body.append(block)
    yield trail(), heading, body


def _title(written: str) -> str:
    return " ".join(re.sub(r"(\[masked\])|[`*\[\]]", r"\1", plain(written)).split())[:120]


def _says_nothing(text: str) -> bool:
    """A list of links names many subjects, and explains none."""
    if _STEERING.match(text) or not any(map(str.isalnum, text)):
        return True
    return sum(map(len, _LINK.findall(text))) > _MOST_LINKS * len(text) and len(_LINK.sub("", text).split()) < 4


def _cut(lines: list[str], block: Block) -> Iterator[Block]:
    """A table or an example that is too long for one passage is cut between lines."""
    if _size(lines, block.start, block.end) <= LARGEST_SIZE:
        yield block
        return
    start, size = block.start, 0
    for number in range(block.start, block.end + 1):
        length = len(lines[number - 1]) + 1
        if size and size + length > USUAL_SIZE:
            yield block._replace(start=start, end=number - 1)
            start, size = number, 0
        size += length
    yield block._replace(start=start)


def _parts(lines: list[str], body: list[Block]) -> list[list[Block]]:
    """An example stays with the sentence that leads up to it, and a section's short end with what precedes it."""
    parts: list[list[Block]] = []
    for block in body:
        if parts:
            is_tail = _size(lines, block.start, min(body[-1].end, block.start + 20)) < LARGEST_SIZE - USUAL_SIZE
            belongs = block.kind == "code" or is_tail or lines[parts[-1][-1].end - 1].rstrip().endswith(":")
            if _size(lines, parts[-1][0].start, block.end) <= (LARGEST_SIZE if belongs else USUAL_SIZE):
                parts[-1].append(block)
                continue
        parts.append([block])
    return parts


def _size(lines: list[str], start: int, end: int) -> int:
    return sum(map(len, lines[start - 1 : end])) + end - start + 1


def _text(lines: list[str], block: Block) -> str:
    return "\n".join(lines[block.start - 1 : block.end])
