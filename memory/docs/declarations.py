"""Which names a version of a file declares, in any way that the docs could mean."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.anchors.records import Place
from myc.memory.docs.history import History
from myc.memory.docs.spelling import is_code_like, parts_of
from myc.memory.docs.words import has_word, without_prose

if TYPE_CHECKING:
    from tree_sitter import Node

    from myc.anchors.core.document import Document, Unit

# These are not definitions to the index. An `export` is a name that a module takes from another, and a `key` is
# a string by which the code looks up an option.
FIELD, PARAMETER, EXPORT, KEY = MINOR_KINDS = "field", "parameter", "export", "key"

# A path, its blob, and a name.
Question = tuple[str, str, str]

_FIELD_NODE = re.compile(
    r"field_de(?:claration|finition)|property_(?:signature|declaration)|enum_(?:body|assignment|variant|entry|member_declaration)"
    r"|enumerator|class_parameter"
)
_PARAMETER_NODE = re.compile(r"(?!type_).*parameter(?:s|_declaration)?")
_IMPORT_NODE = re.compile(r"import_from_statement|export_statement|use_declaration")
_OVERRIDES = re.compile(r"\bsuper\b|@[Oo]verride\b|\boverride\b|\bparent::|\bbase\.")
_LOOKUP = r"(?i:settings|config|conf|options|opts|kwargs)(?:\[|\.(?:get\w*|pop|fetch)\()[\"']"
_FILES_AT_ONCE = 150


class Declared(NamedTuple):
    path: str
    # The parts of its qualified name.
    names: tuple[str, ...]
    kind: str
    start: int
    end: int
    # The words of the package or namespace that its file says it is in.
    package: tuple[str, ...] = ()
    # Whether it seems to override a method, so that its class still has one without it.
    overrides: bool = False
    # The first line of its class, which names the bases.
    heading: str = ""

    @classmethod
    def from_stored(cls, row: list[Any]) -> Declared:
        path, names, kind, start, end, package, overrides, heading = row
        return cls(path, tuple(names), kind, start, end, tuple(package), overrides, heading)

    @property
    def place(self) -> Place:
        return Place(self.path, self.start, self.end, ".".join(self.names))


def declarations(history: History, questions: Collection[Question]) -> dict[Question, list[Declared]]:
    answers = history.memo.answers_in_parts("declared", questions, lambda new: _read(history, new))
    return {question: list(map(Declared.from_stored, answers[question] or ())) for question in questions}


def declared_in(document: Document, name: str) -> list[Declared]:
    """Locals are left out."""
    units = [unit for unit in document.units if parts_of(unit.name)[-1:] == (name,)]
    found = [as_declared(unit) for unit in units if not _is_local(unit)]
    found += [] if units else _other_declarations(document, name)
    if not (found or units):
        lines = (number for number, line in enumerate(document.lines, 1) if name in line)
        looked_up = [line for line in lines if _looks_up(document.code_of(line, line), name)]
        return [Declared(document.path, (name,), KEY, line, line) for line in looked_up[:1]]
    return found


def as_declared(unit: Unit) -> Declared:
    overrides = unit.is_function and bool(_OVERRIDES.search(unit.span.text))
    heading = heading_of(unit.parent.span.text) if unit.parent and unit.parent.parent else ""
    names, package = parts_of(unit.qualified_name), package_of(unit.document.text)
    return Declared(unit.document.path, names, unit.kind, unit.start, unit.end, package, overrides, heading)


def heading_of(source: str) -> str:
    found = re.search(r"\b(?:class|struct|interface|trait|module)\b.*", source)
    return "".join(found[0].split()) if found else ""


def package_of(text: str) -> tuple[str, ...]:
    # A pattern that starts with a line break is searched for much more quickly than one that starts with `^`.
    found = re.search(r"\n(?:package|namespace) +([\w.\\:]+)", f"\n{text}")
    return parts_of(found[1]) if found else ()


def _read(history: History, questions: list[Question]) -> Iterator[dict[Question, list[Declared] | None]]:
    from myc.anchors.core.document import Document
    from myc.indexer.workers import MAX_PARSE_SECONDS
    from myc.memory.docs.isolation import in_workers

    wanted: dict[tuple[str, str], list[str]] = defaultdict(list)
    for path, blob, name in questions:
        wanted[path, blob].append(name)
    texts: dict[str, str] = {}

    def parse(version: tuple[str, str]) -> dict[str, list[Declared]]:
        document = Document(version[0], texts[version[1]], history.languages)
        return {name: declared_in(document, name) for name in wanted[version]}

    versions = sorted(wanted)
    report = history.progress("Parsing old code", "file")
    for start in range(0, len(versions), _FILES_AT_ONCE):
        report(start, len(versions))
        batch = versions[start : start + _FILES_AT_ONCE]
        texts = history.texts(batch)
        likely = [each for each in batch if each[1] in texts and _may_declare(each[0], texts[each[1]], wanted[each])]
        parsed = in_workers(parse, likely, MAX_PARSE_SECONDS, history.languages, [path for path, _ in likely])
        found = dict(zip(likely, parsed, strict=True))
        yield {
            (path, blob, name): (found.get((path, blob)) or {}).get(name, []) if blob in texts else None
            for path, blob in batch
            for name in wanted[path, blob]
        }
    report(len(versions), len(versions))


def _may_declare(path: str, text: str, names: list[str]) -> bool:
    """False if the file only has them as members of other things, or in its comments."""
    code = without_prose(path, text)
    return any(
        has_word(code, name, before=r"^|[^.\"']|self\.|\.\.")
        or has_word(code, name, after=r"\s*(?:=(?!=)|:)")
        or _looks_up(code, name)
        for name in names
    )


def _looks_up(code: str, name: str) -> bool:
    return is_code_like(name) and has_word(code, name, before=_LOOKUP, after="[\"']")


def _is_local(unit: Unit) -> bool:
    """In JavaScript, a function's inner functions are often what it returns or exports."""
    is_closure_api = unit.document.kind == "javascript" and (unit.is_function or unit.kind == "class")
    return not is_closure_api and any(holder.is_function for holder in unit.with_ancestors()[1:])


def _other_declarations(document: Document, name: str) -> Iterator[Declared]:
    from myc.anchors.core.document import Span

    if document.syntax is None:
        return
    seen = set()
    for found in re.finditer(rb"%b\b" % re.escape(name.encode()), document.source):
        node = document.syntax.root.descendant_for_byte_range(*found.span())
        if node is None or node.byte_range != found.span() or not (kind := _kind_of(node)):
            continue
        line = node.start_point[0] + 1
        host = Span(document, line, line).host
        if kind == FIELD:
            host = next(unit for unit in host.with_ancestors() if not unit.is_function)
        is_in_place = host.kind == "file" if kind == EXPORT else kind != PARAMETER or host.is_function
        names = (*parts_of(host.qualified_name), name)
        if is_in_place and not _is_local(host) and names not in seen:
            seen.add(names)
            yield Declared(
                document.path, names, kind, line, line, package_of(document.text), False, heading_of(host.span.text)
            )


def _kind_of(node: Node) -> str | None:
    if node.parent and node.parent.type == "variable_name":
        node = node.parent
    parent = node.parent
    if parent is None or parent.parent is None or "type" in node.type:
        return None
    if node in (parent.child_by_field_name(field) for field in ("type", "value", "default_value")):
        return None
    if _FIELD_NODE.fullmatch(parent.type):
        return FIELD
    if _PARAMETER_NODE.fullmatch(parent.type):
        return PARAMETER
    is_assigned = "assignment" in parent.parent.type and parent.parent.child_by_field_name("left") == parent
    if is_assigned and re.fullmatch(rb"(?:self|this)\.\w+", parent.text or b""):
        return FIELD
    if parent.type == "function_declarator" and parent.child_by_field_name("declarator") == node:
        return EXPORT
    holder: Node | None = parent
    while holder and re.search(r"import|export_(?:spec|clause)|dotted_name|use_|scoped_id", holder.type):
        if _IMPORT_NODE.fullmatch(holder.type):
            break
        holder = holder.parent
    if holder and _IMPORT_NODE.fullmatch(holder.type):
        module = holder.child_by_field_name("module_name")
        return None if module and module.end_byte >= node.end_byte else EXPORT
    return None
