"""Find the names, paths and line links that a page mentions. What they point at is not known here."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from urllib.parse import unquote

from myc.indexer.prose.blocks import blocks, markup_of
from myc.indexer.prose.paths import ASCIIDOC, RESTRUCTURED
from myc.memory.docs.examples import Examples, Origin, comments_in, without_text
from myc.memory.docs.pages import is_for_contributors
from myc.memory.docs.past_tense import present_blocks, tells_of_the_past
from myc.memory.docs.records import Form, Mention
from myc.memory.docs.spelling import CHAIN, is_code_like, is_path_like, parts_of
from myc.workspace.text import split_lines

# Longer lines are data, such as a picture written out as text.
LONGEST_LINE = 5_000

_URL = re.compile(r"\b[a-z][a-z+]*://[^\s<>\"'`)\]\[]*[^\s<>\"'`)\]\[.,;:!?*_]")
_FORGE_URL = re.compile(
    r"https?://(?:www\.)?(?P<home>raw\.githubusercontent\.com/[^/]+/[^/]+(?:/refs/heads)?(?=/)"
    r"|[^/]+(?:/[^/]+){2,5}?(?=/(?:-/)?(?:blob|tree|raw|src)/))(?:/(?:-/)?(?:blob|tree|raw|src/branch|src)(?:/refs/heads)?)?"
    r"/(?P<path>[^#?]+)(?:\?[^#]*)?(?:#(?P<fragment>.*))?"
)
_LINKS = re.compile(
    r"\]\(\s*<([^<>\n]+)>|\]\(\s*([^\s()]+)(?=[\s)])|(?m:^ {0,3}\[[^\]^\n]+\]:[ \t]*<?([^\s<>]+))"
    r"""|\b(?:href|src|srcset)=["']([^"'\s]+)["']|<([^\s<>`]+)>`_|\b(?:link|xref|image):(?!:)([^\s\[]+)\["""
)
# The words of a link to another site are about that site.
_OUTWARD_LINK = re.compile(r"\[[^\[\]]*\]\(https?://[^()\s]*\)|`[^`<>]*<https?://[^<>]*>`_|\.\. _.*: https?:.*")
_LABELLED_LINK = re.compile(r"\[([^\[\]]+)\]\((https?://[^()\s]*)\)")
_QUOTATION = re.compile(r'(?<!\S)"\w[^"\s]*(?:\s+[^"\s]+){3,}"')
_EMPHASIS = re.compile(r"(?<![^\s(\[])(\*{1,2})([\w./-]+)\1(?![\w./*]\w)")
_FLAG = re.compile(r"(?<![^\s\[(])--[a-z][a-z\d]+(?:[-_][a-z\d]+)*(?![\w-])")
_IS_A_FOLDER = re.compile(r"\s+(?:sub-?)?(?:folder|directory)\b")
_GO_PACKAGE = re.compile(r'"((?:github|gitlab)\.com/[\w.-]+/[\w.-]+)(?:/v\d+)?/([\w/-]+)"')
_IS_A_SETTING = re.compile(r"(?:`+|</\w+>)\s+(?:setting|option|environment variable)\b")
# A paragraph with none of these has no link, include or directive.
_LINK_SIGNS = ("://", "::", "[", "<", "{", ":members:", ":pyobject:")
_MARKUP = re.compile(r"</?\w[^<>]*>|<<[^<>]*>>|(?m:^ *\.\. .*)|\{[#%{][^{}]*\}")
# Any word but those of plain prose.
_ODD_WORD = re.compile(r"(?<!\S)(?!\(?[A-Z]?[a-z'-]*(?<!file)\)?[.,:;?!]?(?!\S))\S+")
_INCLUDES = re.compile(
    r"(?m)(?:^[ \t]*\.\. +(?:\|[^|]+\| +)?(?:literalinclude|include|image|figure|mdinclude)::"
    r"|^[ \t]*[`:]{3,}\{(?:literalinclude|include|image|figure)\}|^[ \t]*(?:include|image)::|--8<--|^<<< +@?|\{!>?"
    r"""|\{\{#(?:rustdoc_)?include|\{% *include(?:_relative|-markdown)?|<!-- *@include:)[ \t]*["']?([\w./@+-]+)"""
)
_DIRECTIVE = re.compile(
    r"(?m)^([ \t]*)(?:\.\. +|[`:]{3,}\{)(?:(?:py|c|cpp|js):)?(?:auto)?"
    r"(currentmodule|module|class|exception|function|decorator|method|classmethod|staticmethod|attribute|property"
    r"|data|macro|type|member|struct|enum)(?:::|\})[ \t]+(.+)"
)
_SETTING = re.compile(r"(?m)^[ \t]*\.\. +(?:setting|confval|envvar|signal):: +([^\W\d]\w*)[ \t]*$")
_OPTION = re.compile(r"(?m)^[ \t]*\.\. +(?:cmd|django-admin-)?option:: +(.+)")
_BREATHE = re.compile(r"(?m)^[ \t]*\.\. +doxygen(?!file|group|page|index)\w+:: +(\w+(?:::\w+)*)")
_MKDOCSTRINGS = re.compile(r"(?m)^::: +(\w+(?:\.\w+)+)[ \t]*$")
_MEMBERS = re.compile(r"(?m)^[ \t]+:(?:members|pyobject):(.*(?:\n[ \t]+\w.*)*)")
_SPAN = re.compile(
    r"(?::(?P<role>[\w:+-]+):|\{(?P<myst>[\w:]+)\})?(?P<ticks>`+)(?P<code>[^`](?:.|\n)*?)(?<!`)(?P=ticks)(?!`)"
    r"|<(?P<tag>code|tt)>(?P<html>[^<>]+)</(?P=tag)>"
)
_CODE_ROLE = re.compile(r"(?:\w+:)?(?:class|func|meth|attr|mod|exc|data|const|obj|any|type|macro|member|struct|deco)")
_WITH_ITS_FILE = re.compile(r"(?<![\w./-])([\w./-]+\.[a-z]{1,5})::([^\W\d]\w*(?:(?:::|\.)[^\W\d]\w*)*)")
_IN_A_FILE = re.compile(
    r",?\s+(?:(?:function|method|class)\s+)?(?:(?:is|lives)\s+)?(?:(?:defined|implemented|declared)\s+)?in\s+"
    r"`+([\w./-]+\.[a-z]{1,5})`"
)
_GO_METHOD = re.compile(r"(?:\w+\.)?\(\*\w+\)\.\w+")
_POSSESSOR = re.compile(
    r"(?i)(\b(?:the|an?|each|every|this|that|its|y?our) )?([\w.-]+)`*(?:['\u2019]s|(?<=s)['\u2019]) (?:own )?$"
)
_SUPPLIER = re.compile(
    r"\s+(?:from\s+(?!the\b)(`*[\w.-]*\w)|(?:from|in|of)\s+the\s+(`*[\w.-]+)`*\s+(?:library|package|gem|crate))"
)
# Chinese, Japanese and Korean put no space around a name.
_UNSPACED = re.compile(r"[\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af\uff00-\uffef]+")
_PATH_ROLES = ("file", "download", "source", "src", "blob", "repo")
_PATH = re.compile(
    r"(?<![\w./@+~$:}>*\\-])([\w./@+-]*[\w/])(?:(?::|#L)(\d{1,7})(?:[-\u2013]L?(\d{1,7}))?)?(?![\w/*{<$])"
)
_FRAGMENT = re.compile(r"(?:L|lines-)(\d{1,7})(?:C\d+)?(?:[-:]L?(\d{1,7})(?:C\d+)?)?")
_SHELLS = re.compile(r"(?:ba|z|fi)?sh|shell.*|console|terminal|powershell|cmd|bat|doscon")
_NOT_PROGRAMS = re.compile(
    r"te?xt|plain.*|none|output|log|json.*|ya?ml|toml|ini|cfg|http|sql|md|markdown|rst|mermaid|css"
)
_RUNNERS = r"python[\d.]*|node|ruby|php|npx|uvx|bash|sh|sudo"
# A line with a prompt in one of these is most often help text.
_HAVE_LONG_STRINGS = ("go", "rust", "java", "ts", "typescript")
_PROMPT = re.compile(r"(?m)^[ \t]*(?:\(\w+\) )?[$%] (.*)")
_COMMAND = re.compile(r"(?m)^[ \t]*((?:\./|(?:python3?|pytest|node|ruby|go|cargo|bash|sh|cd|cp|source|pip|php) ).*)")
_INCLUDED_HEADER = re.compile(r"(?m)^[ \t]*# *include *[<\"]([\w./-]+)")
_TRACE = re.compile(r"Traceback \(most|^\s+at [\w.$<>]+ ?\(|^goroutine \d|^=+ (?:test session|FAILURES)", re.MULTILINE)


def mentions(path: str, text: str) -> list[Mention]:
    """In the page's order. Those in parts that speak of the past are left out."""
    lines = [line if len(line) <= LONGEST_LINE else "" for line in split_lines(text)]
    found = blocks(path, "\n".join(lines))
    texts = {block: "\n".join(lines[block.start - 1 : block.end]) for block in found}
    examples = Examples([texts[block] for block in found if block.kind == "code"])
    page = _Page(markup_of(path, text), examples, is_for_contributors(path))
    every = []
    for block in present_blocks(found, lines):
        starts = [0, *accumulate(len(line) + 1 for line in lines[block.start - 1 : block.end])]
        read = page.example(texts[block], block.language) if block.kind == "code" else page.prose(texts[block])
        if block.kind == "heading":
            # A heading that is just a name is about that name.
            read = (
                each._replace(form="span") if each.text == block.title and "_" in each.text else each for each in read
            )
        for mention in read:
            # Until here, the column counts from the start of the block.
            is_followed = mention.form == "marked" and mention.kind != "name"
            if block.kind == "code" or is_followed or not tells_of_the_past(texts[block], mention.column):
                row = bisect_right(starts, mention.column) - 1
                every.append(mention._replace(line=block.start + row, column=mention.column - starts[row]))
    return sorted(set(every))


class _Page:
    """Reads blocks in order, since a directive says which module or class the later ones are about."""

    def __init__(self, markup: str, examples: Examples, is_for_contributors: bool) -> None:
        self._is_for_contributors = is_for_contributors
        self._markup = markup
        self._examples = examples
        self._module: tuple[str, ...] = ()
        # The last class that a directive described, and how far that was indented.
        self._class: tuple[str, ...] = ()
        self._class_indent = 0

    def prose(self, text: str) -> Iterator[Mention]:
        if any(sign in text for sign in _LINK_SIGNS):
            yield from _followed_paths(text)
            yield from self._directives(text)
            yield from self._labels(text)
            for pattern in (_OUTWARD_LINK, _INCLUDES, _LINKS, _URL, _DIRECTIVE, _MKDOCSTRINGS, _MEMBERS):
                text = _blanked(text, pattern)
        if "`" in text or "<" in text:
            for span in _SPAN.finditer(text):
                group = "code" if span["code"] else "html"
                if not text.startswith("_", span.end()):
                    said = self._span(span[group], span.start(group), span["role"] or span["myst"])
                    owner = _owner_of(text, span)
                    yield from (each._replace(owner=owner) for each in said) if owner else said
                    yield from _said_to_be_in(text, span, span[group])
                if _IS_A_FOLDER.match(text, span.end()) and re.fullmatch(r"[\w.-]+", span[group]):
                    yield Mention(0, span.start(group), span[group], "path", "span", (f"{span[group]}/",))
                yield from self._overridden(text, span.start(group), span.end(group))
            text = _blanked(text, _SPAN)
        text = _EMPHASIS.sub(lambda found: found[0].replace("*", " "), _blanked(text, _MARKUP))
        text = _blanked(text, _QUOTATION)
        text = text if text.isascii() else _blanked(text, _UNSPACED)
        for word in _ODD_WORD.finditer(text):
            yield from _written_paths(word[0], word.start(), "word")
            for found in CHAIN.finditer(_without_paths(word[0])):
                is_call = word[0].startswith("()", found.end())
                if is_call or any(map(is_code_like, parts_of(found[0]))):
                    yield from self._name(word.start() + found.start(), found[0], "word", is_call)

    def example(self, text: str, language: str) -> Iterator[Mention]:
        yield from (Mention(0, at.start(1), at[1], "path", "marked", (at[1],)) for at in _INCLUDES.finditer(text))
        yield from _forge_links(text)
        for package in _GO_PACKAGE.finditer(text):
            yield _link(package.start(1), package[0].strip('"'), f"HEAD/{package[2]}", "", package[1])
        text = _blanked(_blanked(text, _INCLUDES), _URL)
        if _TRACE.search(text):
            return
        is_session = language not in _HAVE_LONG_STRINGS and _PROMPT.search(text) is not None
        yield from self._paths_in_example(text, language, is_session)
        if not (is_session or _SHELLS.fullmatch(language) or _NOT_PROGRAMS.fullmatch(language)):
            for at, comment in comments_in(text):
                said = (each for each in self.prose(comment) if not tells_of_the_past(comment, each.column))
                # A file's name alone most often says where the reader should put the example.
                kept = (each for each in said if each.kind == "name" or (each.form == "span" and "/" in each.text))
                yield from (each._replace(column=at + each.column) for each in kept)
            for position, written, origin, is_import, is_call, is_key in self._examples.uses(text):
                form: Form = "import" if is_import else "key" if is_key else "example"
                if is_import or is_call or not re.search(r"\.(?:py|js|ts|go|rs|rb|txt|md|html|h|c)$", written):
                    yield _named(
                        position, written, form, origin._replace(is_imported=is_import or origin.is_imported), is_call
                    )

    def _paths_in_example(self, text: str, language: str, is_session: bool) -> Iterator[Mention]:
        """Those in commands. What a command prints, and a program's strings, are most often made up."""
        for header in _INCLUDED_HEADER.finditer(text):
            yield Mention(0, header.start(1), header[1], "path", "import", (header[1],))
        is_listing = self._is_for_contributors and language in ("", "text", "txt", "plain")
        if not is_session and (is_listing or _SHELLS.fullmatch(language)):
            commands = [(text, 0)]
        else:
            commands = [(each[1], each.start(1)) for each in (_PROMPT if is_session else _COMMAND).finditer(text)]
        for command, at in commands:
            yield from _flags(command, at, "example")
            yield from (
                each for each in _written_paths(command, at, "example") if each.kind == "path" and "/" in each.text
            )

    def _overridden(self, text: str, start: int, end: int) -> Iterator[Mention]:
        """A setting or a hook is the project's, though an example gives it a value or a body."""
        name, _, arguments = text[start:end].partition("(")
        is_hook = arguments.startswith("self") and is_code_like(name)
        if name in self._examples.own and (is_hook or _IS_A_SETTING.match(text, end)):
            yield Mention(0, start, name, "name", "span", (name,), is_call=is_hook)

    def _labels(self, text: str) -> Iterator[Mention]:
        """The words of links to a forge, which may be the project's own."""
        for found in _LABELLED_LINK.finditer(text):
            for target in _forge_links(found[2]):
                link = f"{target.source} {target.parts[0]}"
                for each in self.prose(found[1]):
                    yield each._replace(column=found.start(1) + each.column, link=link)

    def _directives(self, text: str) -> Iterator[Mention]:
        for found in _MKDOCSTRINGS.finditer(text):
            self._class = parts_of(found[1])
            yield Mention(0, found.start(1), found[1], "name", "marked", self._class)
        for found in _OPTION.finditer(text):
            yield from (each._replace(source="") for each in _flags(found[1], found.start(1), "marked"))
        for found in _BREATHE.finditer(text):
            yield Mention(0, found.start(1), found[1], "name", "marked", parts_of(found[1]))
        for found in _SETTING.finditer(text):
            yield Mention(0, found.start(1), found[1], "name", "marked", (found[1],))
        for found in _DIRECTIVE.finditer(text):
            indent, what = len(found[1]), found[2]
            # In C the name follows its type.
            chains = list(CHAIN.finditer(re.split(r"[(\[=]", found[3])[0]))
            if not chains:
                continue
            for word in CHAIN.finditer(without_text(found[3]), chains[-1].end()):
                if is_code_like(word[0]):
                    yield Mention(0, found.start(3) + word.start(), word[0], "name", "word", parts_of(word[0]))
            parts = parts_of(chains[-1][0])
            if what.endswith("module"):
                self._module = self._class = parts = () if parts == ("None",) else parts
            elif self._class and indent > self._class_indent and len(parts) == 1:
                parts = (*self._class, *parts)
            else:
                is_whole = (
                    len(parts) > 1 and parts[0].islower() and (what != "attribute" or parts[:1] == self._module[:1])
                )
                parts = parts if is_whole else (*self._module, *parts)
                self._class, self._class_indent = (parts if what in ("class", "exception") else ()), indent
            if parts:
                yield Mention(0, found.start(3) + chains[-1].start(), chains[-1][0], "name", "marked", parts)
        for listed in _MEMBERS.finditer(text):
            owner = () if ":pyobject:" in listed[0] else self._class
            for name in CHAIN.finditer(listed[1]):
                yield Mention(
                    0, listed.start(1) + name.start(), name[0], "name", "marked", (*owner, *parts_of(name[0]))
                )

    def _span(self, code: str, at: int, role: str | None) -> Iterator[Mention]:
        if role and (target := re.search(r"<([^<>]+)>$", code)):
            code, at = target[1], at + target.start(1)
        if role and _CODE_ROLE.fullmatch(role):
            if name := CHAIN.search(code):
                yield Mention(0, at + name.start(), name[0], "name", "marked", parts_of(name[0]), "(" in code)
            return
        if role and role not in (*_PATH_ROLES, "code", "samp", "literal", "setting", "envvar", "confval"):
            return
        if self._markup == ASCIIDOC and re.fullmatch(r"\+.*\+", code):
            code, at = code[1:-1], at + 1
        yield from _written_paths(code, at, "span")
        yield from _flags(code, at, "span")
        if role in _PATH_ROLES:
            return
        for found in _WITH_ITS_FILE.finditer(code) if "::" in code else ():
            yield Mention(0, at + found.start(), found[0], "name", "marked", parts_of(found[2]), file=found[1])
            code = code.replace(found[0], " " * len(found[0]), 1)
        if found_method := _GO_METHOD.match(code):
            yield from self._name(at, found_method[0], "span", is_call=False)
            return
        # `cart.total` could be a file or a name, and history tells which.
        names = without_text(_without_paths(code) if "/" in code or " " in code else code)
        is_phrase = re.match(r"\s*[\w.-]+ +[\w-]", code) and not re.match(r"new |await |def |class ", code)
        names = re.sub(r"^(?:new|await|def|class) ", lambda keyword: " " * len(keyword[0]), names)
        for position, found in enumerate(CHAIN.finditer(names)):
            is_call = names.startswith("(", found.end())
            if "*_" in names[max(found.start() - 1, 0) : found.start() + 1] or names.startswith("_*", found.end() - 1):
                # It is a pattern for many names.
                continue
            if position == 0 and not is_phrase and not re.search(r"\.(?:py|js|ts|go|rs|rb|txt|md|h|c)$", found[0]):
                yield from self._name(at + found.start(), found[0], "span", is_call)
            elif any(map(is_code_like, parts_of(found[0]))):
                yield from self._name(at + found.start(), found[0], "word", is_call)

    def _name(self, position: int, text: str, form: Form, is_call: bool) -> Iterator[Mention]:
        if self._markup == RESTRUCTURED and form == "word" and text.endswith("_"):
            return
        if origin := self._examples.origin_of(parts_of(text)):
            yield _named(position, text, form, origin, is_call)


def _named(position: int, text: str, form: Form, origin: Origin, is_call: bool) -> Mention:
    parts, source, is_imported = origin
    return Mention(0, position, text, "name", form, parts, is_call, source, is_imported=is_imported)


def _followed_paths(text: str) -> Iterator[Mention]:
    """Links and includes. One that a code span only shows is not followed."""
    yield from _forge_links(text)
    text = _SPAN.sub(lambda span: span[0] if text.startswith("_", span.end()) else " " * len(span[0]), text)
    for found in (*_LINKS.finditer(text), *_INCLUDES.finditer(text)):
        group = found.lastindex or 0
        path, _, fragment = found[group].partition("#")
        path = path.partition("?")[0]
        if path and not re.match(r"[a-z][a-z+]*:(?!\d)|//", path):
            numbered = re.fullmatch(r"(.+):(\d{1,7}(?:-\d{1,7})?)", path)
            path, fragment = (numbered[1], f"L{numbered[2]}") if numbered else (path, fragment)
            yield _link(found.start(group), found[group], path, fragment, "")


def _forge_links(text: str) -> Iterator[Mention]:
    for url in _URL.finditer(text):
        if found := _FORGE_URL.fullmatch(url[0]):
            home = found["home"].replace("raw.githubusercontent.com", "github.com").removesuffix("/refs/heads")
            yield _link(url.start(), url[0], found["path"], found["fragment"] or "", home.removesuffix("/-"))


def _link(position: int, text: str, path: str, fragment: str, source: str) -> Mention:
    mention = Mention(0, position, text, "path", "marked", (unquote(path),), source=source)
    if lines := _FRAGMENT.fullmatch(fragment):
        return mention._replace(kind="lines", start=int(lines[1]), end=int(lines[2] or lines[1]))
    return mention


def _written_paths(text: str, at: int, form: Form) -> Iterator[Mention]:
    for found in _PATH.finditer(text):
        if is_path_like(found[1]):
            mention = Mention(0, at + found.start(), found[0], "path", form, (found[1],))
            if found[2]:
                mention = mention._replace(kind="lines", start=int(found[2]), end=int(found[3] or found[2]))
            yield mention


def _owner_of(text: str, span: re.Match[str]) -> str:
    if supplier := _SUPPLIER.match(text, span.end()):
        return supplier[1] or supplier[2]
    before = text[max(span.start() - 40, 0) : span.start()].replace("\n", " ")
    possessor = _POSSESSOR.search(before) if "'" in before or "\u2019" in before else None
    return possessor[2] if possessor and not possessor[1] else ""


def _said_to_be_in(text: str, span: re.Match[str], code: str) -> Iterator[Mention]:
    """As in "`total` is in `cart.py`"."""
    if (file := _IN_A_FILE.match(text, span.end())) and CHAIN.fullmatch(code.removesuffix("()")):
        yield Mention(0, file.start(1), file[1], "name", "span", parts_of(code), file=file[1])


def _flags(commands: str, at: int, form: Form) -> Iterator[Mention]:
    for found in _FLAG.finditer(commands):
        command = re.split(r"(?<!\\)\n|[|;&]", commands[: found.start()])[-1]
        words = [word.removeprefix("./") for word in command.split() if re.fullmatch(r"[\w.][\w./-]*", word)]
        is_bare = command.strip()[:1] in ("", "-")
        # In `pip install shop --user`, the program is not `shop`.
        program = words[1:2] if words and re.fullmatch(_RUNNERS, words[0]) else words[:1]
        if (is_bare and form != "example") or (program and not is_bare):
            yield Mention(
                0, at + found.start(), found[0], "name", form, (found[0],), source="" if is_bare else program[0]
            )


def _without_paths(text: str) -> str:
    """`.total` stays, since it may be a member as well as a hidden file."""

    def blank(found: re.Match[str]) -> str:
        return " " * len(found[0]) if is_path_like(found[1]) and not re.fullmatch(r"\.\w+", found[1]) else found[0]

    return _PATH.sub(blank, text)


def _blanked(text: str, pattern: re.Pattern[str]) -> str:
    """Positions stay as they were."""
    return pattern.sub(lambda found: " " * len(found[0]), text)
