"""Turn what a component's template does into statements: its tags, its expressions and the variables that it binds."""

from __future__ import annotations

import re
from functools import cached_property

from myc.grammars.regions.joining import Joiner
from myc.grammars.regions.markup import NATIVE_TAGS, Attribute, Extent, Item

_PATH = re.compile(r"\s*[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*\s*")
_DECLARATION = re.compile(r"""\bimport\s([^;'"]+)|\b(?:const|let|var|function|class)\s+([{\[][^=;]*|[\w$]+)""")
_BOUND_NAME = re.compile(r"(?<![\w$])[\w$]++(?!\s+as\b)")
# No file has this name, so what is taken from it may be any definition of that name.
_REGISTERED_ELSEWHERE = 'require("#components").'


def pascal_case(name: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", name))


class Template:
    """What the formats' templates share."""

    def __init__(self, joiner: Joiner, script: str, component: str) -> None:
        self._joiner = joiner
        self._text = joiner.text
        self._script = script
        bindings = (found[1] or found[2] for found in _DECLARATION.finditer(script))
        self._declared = {name for written in bindings for name in _BOUND_NAME.findall(written)}
        self._component = component
        # Each element or block that is open, with the code that closes the scopes that it opened.
        self._open: list[tuple[str, str]] = []

    def is_declared(self, name: str) -> bool:
        """Whether the scripts seem to import or declare the name."""
        return name in self._declared

    def add(self, item: Item, *, is_script: bool) -> None:
        if item.kind == "comment":
            self._joiner.comment(item.start, item.end)
        elif item.kind == "close":
            self._joiner.unparsed_until(item.end)
            self._close(item.name)
        elif item.kind == "expression" and item.content:
            self._interpolation(item.content)
        elif is_script and item.content:
            self._wrapped("{", item.content, "}")
        else:
            self._element(item)
        self._joiner.unparsed_until(item.end)

    def close_all(self) -> None:
        while self._open:
            self._joiner.glue(self._open.pop()[1])

    def _element(self, item: Item) -> None:
        self._tag(item)
        closers = [self._attribute(attribute) for attribute in item.attributes]
        self._open.append((item.name, "".join(reversed(closers))))
        if item.is_complete:
            self._close(item.name)

    def _tag(self, item: Item) -> None:
        if (item.name[0].isupper() or "." in item.name) and _PATH.fullmatch(item.name):
            self._wrapped("", (item.start + 1, item.start + 1 + len(item.name)), "();")

    def _attribute(self, attribute: Attribute) -> str:
        """Return the code that closes any scope that it opens."""
        for expression in attribute.expressions:
            self._interpolation(expression)
        return ""

    def _interpolation(self, content: Extent) -> None:
        self._expression(content)

    def _expression(self, extent: Extent) -> None:
        """As an array's item, it may be a spread or only a comment, and a bare name in it is handed on."""
        self._wrapped("[", extent, "];")

    def _wrapped(self, before: str, extent: Extent, after: str) -> None:
        self._joiner.unparsed_until(extent[0])
        self._joiner.glue(before)
        self._code(*extent)
        if self._text.find("//", *extent) >= 0:
            self._joiner.end_region()
        self._joiner.glue(after)

    def _code(self, start: int, end: int) -> None:
        self._joiner.code(start, end)

    def _bind(self, parameters: Extent) -> str:
        self._wrapped("((", parameters, ")=>{")
        return "});"

    def _close(self, name: str) -> None:
        """Also close what was left open inside it, as a `<li>` may be."""
        while any(name == opened for opened, _ in reversed(self._open)):
            opened, closer = self._open.pop()
            self._joiner.glue(closer)
            if opened == name:
                return


class VueTemplate(Template):
    _LOOP = re.compile(r"\s*(?:\((?P<several>.*?)\)|(?P<one>.+?))\s+(?:in|of)\s+(?P<items>.+)", re.DOTALL)
    _NAME = re.compile(r"""'[^']*'|"[^"]*"|(?<![\w$.])[A-Za-z_$][\w$]*(?=\s*(?:[(.\[?|&<>!+*/%-]|==|$))""")
    _MEMBER = re.compile(r"^[ \t]*(?:async +)?(?!(?:if|for|while|switch|return)\b)([\w$]+) *[(:]", re.MULTILINE)
    # Stands for an element whose content is not compiled.
    _VERBATIM = "/**/"

    def add(self, item: Item, *, is_script: bool) -> None:
        if item.kind in ("open", "expression") and any(closer == self._VERBATIM for _, closer in self._open):
            self._open += [(item.name, "")] * (item.kind == "open" and not item.is_complete)
            self._joiner.unparsed_until(item.end)
        elif item.kind == "open" and not item.is_complete and self._is_verbatim(item):
            self._open.append((item.name, self._VERBATIM))
            self._joiner.unparsed_until(item.end)
        else:
            super().add(item, is_script=is_script)

    def _is_verbatim(self, item: Item) -> bool:
        is_custom_block = not self._open and item.name in ("docs", "i18n")
        return is_custom_block or any(attribute.name == "v-pre" for attribute in item.attributes)

    def _tag(self, item: Item) -> None:
        name = pascal_case(item.name)
        if "." in item.name:
            super()._tag(item)
        elif name.isidentifier() and self._is_component(item.name):
            spellings = (name, name[0].lower() + name[1:])
            declared = next(filter(self.is_declared, spellings), None)
            self._joiner.unparsed_until(item.start + 1)
            self._joiner.glue("" if declared or name == self._component else _REGISTERED_ELSEWHERE)
            self._joiner.add(declared or name, item.start + 1)
            self._joiner.glue("();")

    def _is_component(self, tag: str) -> bool:
        """`<pager>` is the imported `Pager`, but `<button>` is the browser's even beside a `Button`."""
        return tag[0].isupper() or "-" in tag or (tag not in NATIVE_TAGS and self.is_declared(pascal_case(tag)))

    def _attribute(self, attribute: Attribute) -> str:
        name, value = attribute.name, attribute.value
        if value is None or not self._text[slice(*value)].strip():
            return ""
        if name == "v-for" and (loop := self._LOOP.fullmatch(self._text, *value)):
            if loop["one"] and "," not in loop["one"]:
                self._wrapped("for(const ", loop.span("one"), " of ")
                self._wrapped("", loop.span("items"), "){")
                return "}"
            closer = self._bind(loop.span("one" if loop["one"] else "several"))
            self._expression(loop.span("items"))
            return closer
        if name.startswith(("#", "v-slot")) or name == "slot-scope":
            return self._bind(value)
        if name.startswith(("@", "v-on:")):
            self._wrapped("{", value, "()}" if _PATH.fullmatch(self._text, *value) else "}")
        elif name.startswith((":", "v-")) and name != "v-for":
            self._expression(value)
        return ""

    def _code(self, start: int, end: int) -> None:
        """A template names the methods of its component's options without `this`."""
        for found in self._NAME.finditer(self._text, start, end) if self._members else ():
            if found[0] in self._members:
                self._joiner.code(start, found.start())
                self._joiner.glue("this.")
                start = found.start()
        self._joiner.code(start, end)

    @cached_property
    def _members(self) -> set[str]:
        has_options = re.search(r"\b(?:methods|computed)\s*:", self._script)
        return set(self._MEMBER.findall(self._script)) - self._declared if has_options else set()


class SvelteTemplate(Template):
    _BLOCK = re.compile(r"\s*([#:/@])(\w+)(?:\s+if\b)?\s*")
    _EACH = re.compile(r"(?P<items>.+)\sas\s+(?P<names>.+?)(?:\s*\((?P<key>.*)\))?\s*", re.DOTALL)
    _AWAIT = re.compile(r"(?P<items>.+?)\s(?:then|catch)\b(?P<names>.*)(?P<key>)", re.DOTALL)
    _CALLED_DIRECTIVE = re.compile(r"(?:use|transition|in|out|animate):([\w$.]+)")

    def _attribute(self, attribute: Attribute) -> str:
        if called := self._CALLED_DIRECTIVE.match(self._text, attribute.start):
            self._wrapped("", called.span(1), "();")
        if attribute.name.startswith("let:") and attribute.name[4:].isidentifier():
            own_name = (attribute.start + 4, attribute.start + len(attribute.name))
            return self._bind(attribute.expressions[0] if attribute.expressions else own_name)
        return super()._attribute(attribute)

    def _interpolation(self, content: Extent) -> None:
        block = self._BLOCK.match(self._text, *content)
        if block is None:
            self._expression(content)
            return
        mark, word = block.groups()
        rest = (block.end(), content[1])
        if mark == "/":
            self._close(f"#{word}")
        elif mark == "#":
            self._open.append((f"#{word}", self._open_block(word, rest)))
        elif word in ("then", "catch"):
            self._open.append((f":{word}", self._bind(rest)))
        elif word == "const":
            self._wrapped("const ", rest, ";")
        else:
            self._expression(rest)

    def _open_block(self, word: str, rest: Extent) -> str:
        if word == "snippet":
            self._wrapped("function ", rest, "{")
            return "}"
        pattern = {"each": self._EACH, "await": self._AWAIT}.get(word)
        parts = pattern.fullmatch(self._text, *rest) if pattern else None
        if parts is None:
            self._wrapped("[", rest, "];{")
            return "}"
        self._expression(parts.span("items"))
        closer = self._bind(parts.span("names"))
        if parts["key"]:
            self._expression(parts.span("key"))
        return closer


class AstroTemplate(Template):
    # What Astro allows in an expression's own markup, and JSX does not.
    _NOT_JSX = re.compile(r"(<!--)|<(script|style)\b[^<>]*(?<!/)>")

    def _attribute(self, attribute: Attribute) -> str:
        """Braces between quotes are text."""
        is_quoted = attribute.value and self._text[attribute.value[0] - 1] in "'\""
        return "" if is_quoted else super()._attribute(attribute)

    def _code(self, start: int, end: int) -> None:
        while found := self._NOT_JSX.search(self._text, start, end):
            closer = self._text.find("-->" if found[1] else f"</{found[2]}", found.end(), end)
            if closer < 0:
                break
            self._joiner.code(start, found.start() if found[1] else found.end())
            if found[1]:
                self._joiner.comment(found.start(), closer + len("-->"))
            else:
                self._joiner.unparsed_until(closer)
            start = self._joiner.done
        self._joiner.code(start, end)


TEMPLATES = {"vue": VueTemplate, "svelte": SvelteTemplate, "astro": AstroTemplate}
