"""The blocks of AsciiDoc. No maintained parser of it for Python gives their lines."""

import re

from myc.indexer.prose.records import Block

_HEADING = re.compile(r"(={1,6}|#{1,6}) +(\S.*)")
_UNDERLINES = "=-~^+"
_VERBATIM = re.compile(r"-{4,}|\.{4,}|\+{4,}|/{4,}|```.*")
# These open and close blocks whose content is read as usual, or join a block to a list's item.
_FRAME = re.compile(r"={4,}|\*{4,}|_{4,}|--|\+|[|,:!]={3,}|'{3}|<<<")
_UNSEEN = re.compile(r"//.*|:!?[\w-]+!?:(?: .*)?|(?:ifn?def|ifeval|endif)::.*")
_ATTRIBUTES = re.compile(r"\[.*\]")


def blocks(lines: list[str]) -> list[Block]:
    lines = [line.rstrip() for line in lines]
    found = []
    # Set by a line such as `[source,java]`, for the block that follows it.
    language: str | None = None
    at = 0
    while at < len(lines):
        line, end = lines[at], at + 1
        if _ATTRIBUTES.fullmatch(line):
            if source := re.match(r"\[(?:source|listing|literal|(?=,))[^,\]]*(?:, *([\w+#-]+))?", line):
                language = (source[1] or "").lower()
        elif _VERBATIM.fullmatch(line):
            closing = "```" if line.startswith("```") else line
            end = next((number + 1 for number in range(end, len(lines)) if lines[number] == closing), len(lines))
            if not line.startswith("/"):
                found.append(Block("code", at + 1, end, language=language or line.removeprefix(closing).lower()))
            language = None
        elif heading := _heading(lines, at):
            found.append(heading)
            end = heading.end
        elif re.match(r"\.[^\s.]", line):
            found.append(Block("text", at + 1, end))
        elif line and not _FRAME.fullmatch(line) and not _UNSEEN.fullmatch(line):
            while end < len(lines) and not _ends_paragraph(lines[end]):
                end += 1
            is_literal = line[0].isspace() and not re.match(r"\s+(?:[-*.]+|\d+\.) ", line)
            is_code = is_literal or language is not None
            found.append(Block("code" if is_code else "text", at + 1, end, language=language or ""))
            language = None
        at = end
    return found


def _heading(lines: list[str], at: int) -> Block | None:
    line = lines[at]
    if marked := _HEADING.fullmatch(line):
        return Block("heading", at + 1, at + 1, len(marked[1]), marked[2].removesuffix(f" {marked[1]}"))
    # The older style underlines a title. Only its length tells such a line from the start of a listing.
    under = lines[at + 1] if at + 1 < len(lines) else ""
    is_underline = len(under) > 1 and under[0] in _UNDERLINES and under == under[0] * len(under)
    if is_underline and line[:1].isalnum() and abs(len(under) - len(line)) <= 1:
        return Block("heading", at + 1, at + 2, _UNDERLINES.index(under[0]) + 1, line)
    return None


def _ends_paragraph(line: str) -> bool:
    return not line or any(pattern.fullmatch(line) for pattern in (_VERBATIM, _FRAME, _ATTRIBUTES))
