"""Turn a `FileSummary` into the bytes that the index stores, and back.

Records are stored as plain tuples, because `marshal` takes nothing else and loads those very fast. A question touches
only a few functions in each of many files, so the bulky parts are stored entry by entry and loaded on demand. Nothing
outside this file sees the stored form.
"""

from __future__ import annotations

import marshal
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from functools import partial
from itertools import repeat
from operator import itemgetter
from typing import Any, TypeVar

from myc.grammars.linking import Heading, Unit
from myc.grammars.overloading import Argument
from myc.indexer.file_summary import (
    Binding,
    Bindings,
    Definition,
    FileSummary,
    Invocation,
    Placed,
    Reference,
    Scope,
    Taken,
    TypeGuard,
)

Key = TypeVar("Key")
Entry = TypeVar("Entry")
Record = TypeVar("Record", bound=tuple[object, ...])

# Later versions write back-references, whose use depends on memory layout. With this one, equal summaries give equal
# bytes. They are not compressed: that would save two thirds of the index's size, but cost 6% more time to build the
# index and 25% more to ask it.
_MARSHAL_VERSION = 2

# A module or a class may bind hundreds of names, of which a question reads a few. A function binds only a handful.
_MOST_NAMES_CONVERTED_AT_ONCE = 4

# A slice of a whole record is a plain tuple, and is made in half the time that `tuple(record)` takes.
_plain_tuple = itemgetter(slice(None))

# The parts that hold no records, and are stored as they are.
_PLAIN_PARTS = (
    "definitions_by_name",
    "aliases",
    "exports",
    "star_imports",
    "star_exports",
    "listed_exports",
    "packages",
    "definition_ending_at",
    "scope_starting_at",
)


def pack(summary: FileSummary) -> bytes:
    """Raises ValueError if an expression is nested too deeply to be stored."""
    stored = {name: getattr(summary, name) for name in _PLAIN_PARTS}
    stored.update(
        definitions=[marshal.dumps(_plain_tuple(definition), _MARSHAL_VERSION) for definition in summary.definitions],
        scopes=[marshal.dumps(_plain_scope(scope), _MARSHAL_VERSION) for scope in summary.scopes],
        scope_of=summary.scope_of,
        references=_pack_entries(summary.references, _plain_list),
        members=_pack_entries(summary.members, _plain_bindings),
        bases=_pack_entries(summary.bases, _plain_list),
        results=_pack_entries(summary.results, _plain_list),
        parameter_types=_pack_entries(summary.parameter_types, _plain_list),
        expected_types=_pack_entries(summary.expected_types, tuple),
        guards=_pack_entries(summary.guards, _plain_guards),
        parameters=_pack_entries(summary.parameters, _plain_list),
        invocations=_pack_entries(summary.invocations, _plain_invocation),
    )
    if summary.unit:
        stored["unit"] = (_pack_entries(summary.unit.headings, _plain_list), *summary.unit[1:])
    return marshal.dumps(stored, _MARSHAL_VERSION)


def unpack(data: bytes) -> FileSummary:
    stored = marshal.loads(data)
    summary = FileSummary(_LazyList(stored["scopes"], _scope), stored["scope_of"])
    for name in _PLAIN_PARTS:
        setattr(summary, name, stored[name])
    summary.definitions = _LazyList(stored["definitions"], Definition._make)
    summary.references = _unpack_entries(stored["references"], _references)
    summary.members = _unpack_entries(stored["members"], _bindings)
    summary.bases = _unpack_entries(stored["bases"], _placed_list)
    summary.results = _unpack_entries(stored["results"], _placed_list)
    summary.parameter_types = _unpack_entries(stored["parameter_types"], _placed_list)
    summary.expected_types = _unpack_entries(stored["expected_types"], Placed._make)
    summary.guards = _unpack_entries(stored["guards"], _guards)
    summary.parameters = _unpack_entries(stored["parameters"], partial(_records, Taken))
    summary.invocations = _unpack_entries(stored["invocations"], _invocation)
    if unit := stored.get("unit"):
        summary.unit = Unit(_unpack_entries(unit[0], partial(_records, Heading)), *unit[1:])
    return summary


def _pack_entries(entries: Mapping[Key, Entry], to_plain: Callable[[Entry], Any]) -> dict[Key, bytes]:
    return {key: marshal.dumps(to_plain(entry), _MARSHAL_VERSION) for key, entry in entries.items()}


def _unpack_entries(packed: dict[Key, bytes], from_plain: Callable[[Any], Entry]) -> MutableMapping[Key, Entry]:
    return _LazyEntries(packed, lambda data: from_plain(marshal.loads(data))) if packed else {}


def _plain_list(records: Iterable[tuple[object, ...]]) -> list[tuple[object, ...]]:
    return [*map(_plain_tuple, records)]


def _plain_bindings(names: Bindings) -> dict[str, list[tuple[object, ...]]]:
    return {name: [*map(_plain_tuple, bindings)] for name, bindings in names.items()}


def _plain_scope(scope: Scope) -> tuple[Any, ...]:
    return scope.parent, scope.kind, scope.definition, scope.end, _plain_bindings(scope.names)


def _plain_guards(guards: list[TypeGuard]) -> list[tuple[object, ...]]:
    return [(guard.subject, tuple(guard.proven), guard.start, guard.end) for guard in guards]


def _plain_invocation(call: Invocation) -> tuple[object, ...]:
    return _plain_tuple(call.callee), _plain_list(call.arguments), call.type_arguments


def _records(record_type: type[Record], rows: list[Any]) -> list[Record]:
    """The rows were made from such records, so the record's own constructor, which is slower, has nothing to check."""
    return list(map(tuple.__new__, repeat(record_type), rows))


_references = partial(_records, Reference)
_placed_list = partial(_records, Placed)
_binding_list = partial(_records, Binding)


def _scope(row: tuple[Any, ...]) -> Scope:
    parent, kind, definition, end, names = row
    return Scope(parent, kind, definition, end, _bindings(names))


def _bindings(names: dict[str, list[Any]]) -> Bindings:
    if len(names) > _MOST_NAMES_CONVERTED_AT_ONCE:
        return _LazyEntries(names, _binding_list)
    return {name: _records(Binding, rows) for name, rows in names.items()}


def _guards(rows: list[Any]) -> list[TypeGuard]:
    return [TypeGuard(subject, Placed._make(proven), start, end) for subject, proven, start, end in rows]


def _invocation(row: tuple[Any, ...]) -> Invocation:
    callee, arguments, types = row
    return Invocation(Placed._make(callee), _records(Argument, arguments), types)


class _LazyList(dict[int, Entry]):
    """Loads each item when it is first asked for by its number.

    It derives from `dict`, so that an item which is already loaded is found without a call of any method here.
    """

    def __init__(self, packed: list[bytes], from_plain: Callable[[Any], Entry]) -> None:
        self._packed = packed
        self._from_plain = from_plain

    def __missing__(self, number: int) -> Entry:
        item = self[number] = self._from_plain(marshal.loads(self._packed[number]))
        return item

    def __iter__(self) -> Iterator[Entry]:  # type: ignore[override]  # It gives its items, as a list does.
        return map(self.__getitem__, range(len(self._packed)))

    def __len__(self) -> int:
        return len(self._packed)


class _LazyEntries(MutableMapping[Key, Entry]):
    """Loads each entry when it is first asked for.

    It then keeps giving the same object, because resolution remembers its answers by the identity of a record.
    """

    def __init__(self, packed: dict[Key, Any], load: Callable[[Any], Entry]) -> None:
        self._packed = packed
        self._load = load
        self._loaded: dict[Key, Entry] = {}

    def __getitem__(self, key: Key) -> Entry:
        entry = self._loaded.get(key)
        if entry is None:
            entry = self._loaded[key] = self._load(self._packed[key])
        return entry

    def get(self, key: Key, default: Any = None) -> Any:
        """Most keys that are asked for are missing, and the inherited method would raise an error for each."""
        if key not in self._packed:
            return default
        return self._loaded.get(key) or self[key]

    def __contains__(self, key: object) -> bool:
        return key in self._packed

    def __iter__(self) -> Iterator[Key]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)

    def __setitem__(self, key: Key, entry: Entry) -> None:
        raise TypeError("A stored summary is for reading only.")

    def __delitem__(self, key: Key) -> None:
        raise TypeError("A stored summary is for reading only.")
