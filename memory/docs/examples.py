"""Read a page's examples: what they import, which names are their own, and which others they use.

Examples are scraps in any language, often with prompts and gaps, so they are read by patterns and not by a grammar.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from myc.memory.docs.spelling import CHAIN, IDENTIFIER, is_code_like, parts_of

_NAME = IDENTIFIER
_START = r"(?m)^[ \t]*(?:>>> |\.\.\. )?"
_FROM_IMPORT = re.compile(rf"{_START}from +([\w.]+) +import +(\([^()]*\)|.+)")
_IMPORT = re.compile(rf"{_START}import +(?:static +)?({_NAME}(?:\.{_NAME})*)(?: +as +(\w+))?(?:\.\*)?;?[ \t]*$")
_USE = re.compile(
    rf"{_START}(?:pub )?use +(?:function +)?\\?({_NAME}(?:(?:::|\\){_NAME})*)(?:::\{{([^;]*)\}}| +as +(\w+))?;"
)
_SCRIPT_IMPORT = re.compile(
    r"""\b(?:import|const|let|var)\s+(?:type\s+)?(?:\*\s+as\s+)?([\w$]+)?\s*,?\s*(?:\{([^{}]*)\})?\s*"""
    r"""(?:from\s*|=\s*require\(\s*)['"]([^'"\n]+)['"]"""
)
_ITEM = re.compile(rf"(?:type\s+)?({_NAME}(?:::{_NAME})*)(?:(?:\s+as\s+|:\s+)(\w+))?")
_DEFINES = re.compile(
    r"\b(?:def|class|function\*?|func|fn|fun|struct|enum|interface|trait|type|record|object|module|const|let(?: mut)?"
    rf"|var|val|as|for(?= +\$?\w+(?:,| +(?:in|of|:?=) ))|define)[ \t]+(?:\([^()\n]*\)[ \t]*)?\$?({_NAME})"
    rf"|(?<![\w.>])({_NAME})[ \t]*(?::[ \t]*[\w.\[\]]+[ \t]*)?(?::=|=(?![=~]))(?![^()\n]*[,)][ \t]*$|[^(\n]*\))"
    rf"|^[ \t]*(?!return\b|new\b|await\b|throw\b|else\b|if\b)"
    rf"(?:[\w<>\[\]*&:]+[ \t]+[*&]*)+({_NAME})\([^;\n]*\)[^;\n]*\s*\{{",
    re.MULTILINE,
)
_VARIABLE = re.compile(rf"(?m)(?:^(?:>>> )?|\b(?:const|let|var|val) +)({_NAME}) *:?= |({_NAME}) = [\w.]+\.\2\(")
_INSTANCE = re.compile(
    rf"(?<![\w.])({_NAME})[ \t]*:?=[ \t]*(?:new +|&)?((?:{_NAME}(?:\.|::))*?[A-Z]\w*)(?:\.new|::new)?"
    r"(?:\([^()\n]*\)|\{[^{}\n]*\});?[ \t]*$",
    re.MULTILINE,
)
_TYPE_NAME = re.compile(r"I?(?:[A-Z]+[a-z\d]+){2,}")
# Settings name classes in this way.
_DOTTED_STRING = re.compile(rf"""["']({_NAME}(?:\.{_NAME}){{2,}})["']""")
_STRING_OR_COMMENT = re.compile(
    r'''"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'|/\*[\s\S]*?\*/|(?<![^\s;])(?://|#(?= )).*'''
    r"|(?<![`\w])`(?!`)[^`]*`(?!`)"
)


class Origin(NamedTuple):
    """What a name stands for in the examples."""

    parts: tuple[str, ...]
    # The package, where it is written as a string.
    source: str = ""
    is_imported: bool = False


class Use(NamedTuple):
    position: int
    text: str
    origin: Origin
    is_import: bool = False
    is_call: bool = False
    is_key: bool = False


class Examples:
    def __init__(self, texts: list[str]) -> None:
        code = [without_text(text) for text in texts]
        self.own = {name for text in code for found in _DEFINES.findall(text) for name in found if name}
        origins: dict[str, set[Origin]] = defaultdict(set)
        for text in texts:
            for name, use in _imports(text):
                origins[name].add(use.origin)
        self._imported = {name: min(found) for name, found in origins.items() if name and len(found) == 1}
        self.own -= self._imported.keys()
        self._members = self.own - {"".join(found) for text in code for found in _VARIABLE.findall(text)}
        classes: dict[str, set[str]] = defaultdict(set)
        for text in code:
            for variable, made_by in _INSTANCE.findall(text):
                classes[variable].add(made_by)
        self._instances = {name: parts_of(min(found)) for name, found in classes.items() if len(found) == 1}

    def origin_of(self, parts: tuple[str, ...]) -> Origin | None:
        """A name in full, by the page's imports and assignments. None if it is one of the examples' own."""
        if len(parts) > 1 and (made_by := self._instances.get(parts[0])):
            parts = (*made_by, *parts[1:])
            if parts[0] in self.own:
                return None
        if imported := self._imported.get(parts[0]):
            return Origin((*imported.parts, *parts[1:]), imported.source, is_imported=True)
        if len(parts) > 1 and parts[-1] not in self._members:
            # In `total = Cart.total()` only the variable is the example's.
            return None if parts[0] in self.own and parts[0][0].isupper() else Origin(parts)
        is_own = parts[-1] in self.own or (parts[0] in self.own and parts[0][0].isupper())
        return None if is_own else Origin(parts)

    def uses(self, text: str) -> Iterator[Use]:
        """In one example."""
        imports = [use for _, use in _imports(text) if use.text]
        yield from imports
        code = without_text(text)
        for pattern in (_FROM_IMPORT, _IMPORT, _USE, _SCRIPT_IMPORT):
            for found in pattern.finditer(text):
                code = f"{code[: found.start()]}{' ' * len(found[0])}{code[found.end() :]}"
        for found in CHAIN.finditer(code):
            parts, is_call = parts_of(found[0]), code.startswith("(", found.end())
            # After a call or an index, as in `cart().total`, the name is a member of something unknown.
            is_member = code.endswith((".", "->"), 0, found.start())
            origin = Origin(("", *parts)) if is_member and parts[-1] not in self.own else self.origin_of(parts)
            is_keyword = re.match(r"=(?!=)|:(?!:)", code[found.end() : found.end() + 2])
            is_imported = parts[0] in self._imported and not is_keyword
            if (
                origin
                and (len(origin.parts) > 1 or is_call or is_imported or _TYPE_NAME.fullmatch(found[0]))
                and (len(parts) > 1 or not is_keyword)
            ):
                yield Use(found.start(), found[0], origin, is_call=is_call)
            elif origin and is_keyword and len(origin.parts) == 1 and is_code_like(found[0]):
                yield Use(found.start(), found[0], origin, is_key=True)
        for found in _DOTTED_STRING.finditer(text):
            yield Use(found.start(1), found[1], Origin(parts_of(found[1]), is_imported=True))


def without_text(code: str) -> str:
    """With spaces for its strings and comments. Code that a string has in braces stays."""

    def blank(found: re.Match[str]) -> str:
        text, prefix = found[0], code[found.start() - 1 : found.start()]
        holds_code = text[0] in "\"'`" and (prefix in ("f", "$") or "${" in text or "#{" in text)
        pieces = re.split(r"(?<=\{)([\w.()]+)(?=\})", text) if holds_code else [text]
        return "".join(piece if at % 2 else re.sub(r"[^\n]", " ", piece) for at, piece in enumerate(pieces))

    return _STRING_OR_COMMENT.sub(blank, code)


def comments_in(code: str) -> Iterator[tuple[int, str]]:
    """Each with its position. Comments on lines that follow one another are one, since a sentence may span them."""
    spans: list[list[int]] = []
    for found in _STRING_OR_COMMENT.finditer(code):
        if found[0][0] in "#/" and spans and not code[spans[-1][1] : found.start()].strip():
            spans[-1][1] = found.end()
        elif found[0][0] in "#/":
            spans.append(list(found.span()))
    return ((start, code[start:end]) for start, end in spans)


def _imports(text: str) -> Iterator[tuple[str, Use]]:
    """Each with the name that it binds, which is empty if it binds none."""
    if not re.search(r"import|require|use ", text):
        return
    code = without_text(text)
    for found in _FROM_IMPORT.finditer(code):
        # A relative import is of the reader's own package.
        module, source = parts_of(found[1]), "?" if found[1].startswith(".") else ""
        if module:
            yield "", Use(found.start(1), found[1], Origin(module, source), is_import=True)
        yield from _items(found, 2, module, source)
    for found in _IMPORT.finditer(code):
        parts = parts_of(found[1])
        name = found[2] or (parts[-1] if parts[-1][0].isupper() else "")
        yield name, Use(found.start(1), found[1], Origin(parts), is_import=True)
        if not name:
            yield parts[0], Use(found.start(1), "", Origin(parts[:1]))
    for found in _USE.finditer(code):
        parts = parts_of(found[1])
        yield "" if found[2] else found[3] or parts[-1], Use(found.start(1), found[1], Origin(parts), is_import=True)
        yield from _items(found, 2, parts, "")
    for found in _SCRIPT_IMPORT.finditer(text):
        if found[1]:
            yield found[1], Use(found.start(1), "", Origin((found[1],), found[3]))
        yield from _items(found, 2, (), found[3])


def _items(found: re.Match[str], group: int, module: tuple[str, ...], source: str) -> Iterator[tuple[str, Use]]:
    # What lies in inner braces, as in `use a::{b::{c}}`, is not directly in the module.
    listed = re.sub(r"[\w:]+\{[^}]*\}", lambda inner: " " * len(inner[0]), without_text(found[group] or ""))
    for item in _ITEM.finditer(listed):
        parts = parts_of(item[1])
        use = Use(found.start(group) + item.start(1), item[1], Origin((*module, *parts), source), is_import=True)
        yield item[2] or parts[-1], use
