"""The blocks of Markdown, by a CommonMark parser, with what site generators add: front matter, MDX and admonitions."""

import re
from collections.abc import Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from myc.indexer.prose.records import Block

# MkDocs indents the content of notes and tabs, which CommonMark would take for code.
_INDENTING = re.compile(r'( *)(?:!!!|\?\?\?\+?|===) +["\w]')
_HTML_HEADING = re.compile(r"\s*<h([1-6])\b[^>]*>(.*)</h\1>\s*", re.DOTALL)
_MYST_CODE = ("code", "code-block", "code-cell", "sourcecode", "literalinclude", "math", "mermaid", "toctree")


def blocks(lines: list[str], *, is_mdx: bool) -> list[Block]:
    length, title = _front_matter(lines)
    shown = [""] * length + _without_admonition_indents(lines[length:])
    tokens = _parser(is_mdx).parse("\n".join(shown) + "\n")
    found = [title] if title else []
    for block in _read(tokens):
        end = min(block.end, len(lines))
        while end > block.start and not lines[end - 1].strip():
            end -= 1
        if not (block.kind == "text" and _is_unseen(lines[block.start - 1 : end], is_mdx)):
            found.append(block._replace(end=end))
    return found


@cache
def _parser(is_mdx: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"inline_definitions": True}).disable(["inline", "text_join"])
    # MDX has no indented code, and reads Markdown inside its tags.
    return parser.disable(["code", "html_block"]) if is_mdx else parser


def _read(tokens: list[Token]) -> Iterator[Block]:
    for position, token in enumerate(tokens):
        if token.map is None:
            continue
        start, end = token.map[0] + 1, token.map[1]
        if token.type == "heading_open":
            title = re.sub(r"\s*\{[#:/ ][^{}]*\}$", "", " ".join(tokens[position + 1].content.split()))
            yield Block("heading", start, end, int(token.tag[1]), title)
        elif token.type in ("fence", "code_block"):
            yield _fenced(token.info, start, end)
        elif token.type == "html_block" and (tag := _HTML_HEADING.fullmatch(token.content)):
            yield Block("heading", start, end, int(tag[1]), " ".join(re.sub(r"<[^<>]*>", "", tag[2]).split()))
        elif token.type == "html_block" and re.match(r"\s*<(?:pre|script|style)\b", token.content):
            yield Block("code", start, end)
        elif token.type in ("paragraph_open", "html_block", "definition"):
            yield Block("text", start, end)


def _fenced(info: str, start: int, end: int) -> Block:
    """MyST writes every directive as a fence, though most hold prose."""
    directive = re.match(r"\{([a-z][\w:-]+)\}(.*)", info.strip())
    if directive and directive[1] not in (*_MYST_CODE, "python", "julia", "bash", "sql"):
        return Block("text", start, end)
    language = re.search(r"[\w+#-]+", directive[2] if directive and directive[1] in _MYST_CODE else info)
    return Block("code", start, end, language=language[0].lower() if language else "")


def _is_unseen(lines: list[str], is_mdx: bool) -> bool:
    first, last = lines[0].lstrip(), lines[-1].rstrip()
    if first.startswith("<!--") and last.endswith("-->"):
        return sum(line.count("-->") for line in lines) == 1
    return is_mdx and (
        lines[0].startswith(("import ", "export ")) or (first.startswith("{/*") and last.endswith("*/}"))
    )


def _front_matter(lines: list[str]) -> tuple[int, Block | None]:
    """How many lines it takes, and its title. A page may also start with a rule, which no key follows."""
    mark = lines[0].rstrip() if lines else ""
    if mark not in ("---", "+++") or len(lines) < 2 or not re.match(r"""["']?[\w-]+["']?\s*[:=]|#|---|\[""", lines[1]):
        return 0, None
    title = None
    for number, line in enumerate(lines[1:], 2):
        if line.rstrip() in (mark, "..."):
            return number, title
        if named := re.match(r"title\s*[:=]\s*([^\s>|].*)", line):
            title = Block("heading", number, number, 0, named[1].strip().strip("\"'"))
    return 0, None


def _without_admonition_indents(lines: list[str]) -> list[str]:
    shown = []
    # The column at which the content of each open admonition starts.
    columns: list[int] = []
    for line in lines:
        if columns and line.strip():
            line = line.expandtabs(4)
            indent = len(line) - len(line.lstrip(" "))
            columns = [column for column in columns if column <= indent]
        shown.append(line[4 * len(columns) :])
        if opening := _INDENTING.match(line):
            columns.append(len(opening[1]) + 4)
    return shown
