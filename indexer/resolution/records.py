"""Find a member of a record: an object or a type that is written as a list of its entries."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.indexer.resolution.values import UNKNOWN, Record, Values, is_found, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Records:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def member(self, record: Record, name: str) -> Values:
        key = (id(record.entries), record.position, name)
        return self._evaluator.memo.once(key, lambda: self._search(record, name), ())

    def _search(self, record: Record, name: str) -> Values:
        evaluator = self._evaluator
        file, scope, position, entries = record
        # A later entry replaces an earlier one of the same key.
        for key, entry in reversed(entries):
            if key == name:
                return evaluator.evaluate(file, scope, position, entry)
            if key == "*":
                for spread in evaluator.known(file, scope, position, entry):
                    found = evaluator.member(spread, name)
                    if is_found(found):
                        return found
        # A type that says what `object[key]` gives for any key says the same of `object.key`.
        results = []
        for key, entry in entries:
            if key in file.rules.special_methods.lookup:
                lookups = evaluator.evaluate(file, scope, position, entry)
                results += [evaluator.functions.result(file.rules, lookup) for lookup in lookups]
        return union(results) or UNKNOWN
