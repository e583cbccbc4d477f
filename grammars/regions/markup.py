"""Scan the markup of a component: its tags, its comments and the expressions in it.

It accepts any text, so that a half-typed tag or an excerpt costs only itself.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

# The elements whose content is no markup.
_RAW = ("script", "style")
_VOID = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
)
# The elements of HTML and SVG, and those of Vue itself, that are spelled as a component might be.
NATIVE_TAGS = _VOID.union(
    re.findall(
        r"\w+",
        """a abbr address article aside audio b blockquote body button canvas caption circle cite code component data
        dd details dialog div dl dt ellipse em fieldset figure filter footer form g h1 h2 h3 h4 h5 h6 head header html
        i iframe image label legend li line main map mark marker mask menu meter nav object ol option output p path
        pattern picture polygon polyline pre progress rect search section select slot small span stop strong style
        sub summary sup svg switch symbol table tbody td template text textarea tfoot th thead time title tr ul use
        video view""",
    )
)
_TAG = r"<!--|</?[A-Za-z][\w:.-]*"
_NEXT = {"{{": re.compile(rf"{_TAG}|\{{\{{"), "{": re.compile(rf"{_TAG}|\{{")}
_ATTRIBUTE = re.compile(r"""\s*(?:(/?>)|(\{)|((?:[^\s=>/"'{<]|/(?!>))+)(\s*=\s*)?|([^<]))""")
_UNQUOTED = re.compile(r"(?:[^\s>/]|/(?!>))*")
# An apostrophe after a letter is prose inside an expression's own markup, and `//` after a colon is an address.
_IN_SCRIPT = re.compile(
    r"""(?<!\w)'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"|/\*[\s\S]*?\*/|(?<![:\\])//.*"""
    r"""|(?<=[(,=])\s*/(?![*/>])(?:[^/\\\n]|\\.)++/|[{}`]"""
)
_IN_TEMPLATE_STRING = re.compile(r"\\.|`|\$\{")

# The offsets of some text's first character, and of the one after its last.
Extent = tuple[int, int]


class Attribute(NamedTuple):
    name: str
    start: int
    value: Extent | None
    # What stands between single braces in its value, in the formats that have those.
    expressions: list[Extent]


class Item(NamedTuple):
    kind: Literal["open", "close", "comment", "expression"]
    start: int
    end: int
    name: str = ""
    attributes: tuple[Attribute, ...] = ()
    # Whether no closing tag follows: it closes itself, never has one, or was read with its content.
    is_complete: bool = False
    # An expression without its braces, or the text of a script or a style.
    content: Extent | None = None

    def value_of(self, name: str, text: str) -> str:
        values = (each.value for each in self.attributes if each.name == name and each.value)
        return text[slice(*next(values, (0, 0)))]


def scan(text: str, position: int, braces: str) -> Iterator[Item]:
    """`braces` is what opens an expression: `{{` or `{`."""
    while found := _NEXT[braces].search(text, position):
        start = found.start()
        if found[0] == "<!--":
            item = Item("comment", start, _after(text, "-->", found.end()) or found.end())
        elif found[0].startswith("</"):
            item = Item("close", start, _after(text, ">", found.end()) or found.end(), found[0][2:])
        elif found[0].startswith("<"):
            item = _opening_tag(text, found, has_braces=braces == "{")
        else:
            end = _after(text, "}}", found.end()) if braces == "{{" else _after_braces(text, found.end())
            if end is None:
                # Nothing later can be closed either, so only the tags are left to read.
                yield from scan(text, found.end(), "{{") if braces == "{" else ()
                return
            item = Item("expression", start, end, content=(found.end(), end - len(braces)))
        yield item
        position = item.end


def _opening_tag(text: str, opening: re.Match[str], *, has_braces: bool) -> Item:
    name, position = opening[0][1:], opening.end()
    attributes = []
    closer = ""
    while not closer and (found := _ATTRIBUTE.match(text, position)):
        position, closer = found.end(), found[1]
        if found[2] and has_braces and (end := _after_braces(text, position)):
            attributes.append(Attribute("", position, None, [(position, end - 1)]))
            position = end
        elif found[4]:
            value, expressions, position = _value(text, position, has_braces)
            attributes.append(Attribute(found[3], found.start(3), value, expressions))
        elif found[3]:
            attributes.append(Attribute(found[3], found.start(3), None, []))
    item = Item("open", opening.start(), position, name, tuple(attributes), closer == "/>" or name in _VOID)
    if name not in _RAW or item.is_complete:
        return item
    closing = re.compile(rf"</{name}\s*>|\Z").search(text, position)
    assert closing
    return item._replace(end=closing.end(), is_complete=True, content=(position, closing.start()))


def _value(text: str, start: int, has_braces: bool) -> tuple[Extent, list[Extent], int]:
    """An attribute's value, the expressions in it, and where the tag goes on."""
    quote = text[start : start + 1]
    if has_braces and quote == "{" and (end := _after_braces(text, start + 1)):
        return (start, end), [(start + 1, end - 1)], end
    if quote not in ("'", '"'):
        unquoted = _UNQUOTED.match(text, start)
        assert unquoted
        return unquoted.span(), [], unquoted.end()
    expressions = []
    position = start + 1
    stops = re.compile(f"[{quote}{{]" if has_braces else quote)
    while (stop := stops.search(text, position)) and stop[0] != quote:
        end = _after_braces(text, stop.end())
        expressions += [(stop.end(), end - 1)] if end else []
        position = end or stop.end()
    return ((start + 1, stop.start()), expressions, stop.end()) if stop else ((start, start), [], start + 1)


def _after(text: str, closer: str, position: int) -> int | None:
    found = text.find(closer, position)
    return found + len(closer) if found >= 0 else None


def _after_braces(text: str, position: int) -> int | None:
    """The offset after the brace that closes the one before `position`."""
    opened = ["{"]
    while opened:
        in_string = opened[-1] == "`"
        found = (_IN_TEMPLATE_STRING if in_string else _IN_SCRIPT).search(text, position)
        if found is None:
            return None
        position = found.end()
        if found[0] == "}" or (found[0] == "`" and in_string):
            opened.pop()
        elif found[0] in ("{", "${", "`"):
            opened.append(found[0])
    return position
