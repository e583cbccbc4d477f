"""Link SQL's names to their definitions. Names ignore case, so each file exports its own under keys in lower case."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from posixpath import commonprefix
from typing import TYPE_CHECKING

from myc.grammars.expressions import Expression
from myc.grammars.per_file import source_of
from myc.grammars.readers import offering
from myc.grammars.rules import Files, HiddenName, Link, Located, Read, Rules
from myc.grammars.sql.mentions import Mention, Sort, mentions, sort_of
from myc.grammars.sql.naming import written
from myc.grammars.sql.statements import Statement, statements_of
from myc.grammars.sql.tokens import Token

if TYPE_CHECKING:
    from tree_sitter import Node

# A name without a schema is sought in these first.
_DEFAULT_SCHEMAS = ("public", "dbo", "main")
_DEFAULT, _ANY = "", "*"
_MARKS: dict[Sort, str] = {"relation": "=", "routine": "()", "index": "[]", "trigger": "!"}


class _Definers:
    """A key is also the name of a module, which is made of the files that define it."""

    def __init__(self, files: Files) -> None:
        self._files = files

    def locate(self, specifier: str, importer: str) -> Located:
        """A repository may hold several databases, or one in several dialects. So only the nearest files count."""
        in_default_schema = specifier.removeprefix(_ANY) if specifier.startswith(_ANY) else specifier
        paths = self._files.in_package(in_default_schema) or self._files.in_package(specifier)
        nearness = {path: len(commonprefix([path.split("/"), importer.split("/")])) for path in paths}
        nearest = max(nearness.values(), default=0)
        return tuple(path for path in paths if nearness[path] == nearest)

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return ()


# A search goes through the same files for each name.
@lru_cache(maxsize=64)
def mentions_in(source: bytes) -> dict[int, Mention]:
    """By where their last names start, after any quote."""
    found = (mention for statement in statements_of(source) for mention in mentions(statement))
    return {mention.parts[-1].start + (mention.parts[-1].kind == "quoted"): mention for mention in found}


def meaning(mention: Mention) -> Expression:
    name = mention.parts[-1].text
    key = _key(_schema(mention.parts) if mention.parts[1:] else _ANY, name, mention.sort)
    exported: Expression = ("member", ("module", key), key)
    # The index lists a call under the name that its expression ends with.
    return ("member", offering(name, exported), name) if mention.action == "call" else exported


def _key(schema: str, name: str, sort: Sort) -> str:
    return f"{schema}.{name}{_MARKS[sort]}"


def _schema(parts: list[Token]) -> str:
    return _DEFAULT if len(parts) < 2 or parts[-2].text in _DEFAULT_SCHEMAS else parts[-2].text


def _calls(source: bytes) -> Iterator[HiddenName]:
    for position, mention in mentions_in(source).items():
        if mention.action == "call":
            yield HiddenName(position, meaning(mention), is_called=True)


def _links(program: Node, read: Read) -> Iterator[Link]:
    source = source_of(program)
    exported: dict[str, list[tuple[str, int]]] = defaultdict(list)
    chosen_schema = _DEFAULT
    for statement in statements_of(source):
        chosen_schema = _chosen_schema(statement) or chosen_schema
        if statement.defined:
            keyword, parts = statement.defined
            name = parts[-1].text
            schemas = {_ANY, _schema(parts), _schema(parts) if parts[1:] else chosen_schema}
            # The bare name tells a search that the definition may be written so.
            for key in (name, *(_key(schema, name, sort_of(keyword)) for schema in sorted(schemas))):
                exported[key].append((written(source, parts[-1]), statement.end))
    for key, definitions in exported.items():
        preferred = exported.get(key.removeprefix(_ANY)) or definitions
        name = preferred[-1][0]
        choices = tuple(offering(name, ("written", end)) for _, end in preferred)
        yield from (Link("package", key), Link("export", key, ("member", ("either", choices), name)))


def _chosen_schema(statement: Statement) -> str:
    """The `a` of `USE a` or `SET search_path = a`, in which the definitions after it are made."""
    tokens = statement.tokens
    if tokens[0].syntax == "use":
        return tokens[1].text
    return tokens[3].text if (tokens[0].syntax, tokens[1].syntax) == ("set", "search_path") else ""


RULES = Rules(
    values={}, types={}, links=_links, modules=_Definers, hidden_names=_calls, explicit_exports=True, rival_files=True
)
