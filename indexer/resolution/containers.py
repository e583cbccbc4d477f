"""What comes out of a value that holds others: in a loop, by a key, or through a built-in method."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.rules import CallbackArgument, Rules
from myc.indexer.resolution.values import FOREIGN, UNKNOWN, Value, Values, as_returned, sequence_of, tuple_of, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator
    from myc.indexer.resolution.functions import Arguments

COLLECTIONS = ("sequence", "mapping")


class Containers:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def item(self, rules: Rules, collection: Value) -> Values:
        """What a loop over the collection yields."""
        if collection.kind == "sequence":
            return collection.inside
        if collection.kind == "tuple":
            return union(collection.parts)
        if collection.kind == "mapping" and rules.loops_over_entries:
            return tuple_of(UNKNOWN, collection.inside)
        iterators = self._evaluator.functions.special_result(rules, collection, rules.special_methods.iterate)
        return union(self._next_item(rules, iterator) for iterator in iterators) or UNKNOWN

    def _next_item(self, rules: Rules, iterator: Value) -> Values:
        if iterator.kind == "sequence":
            return iterator.inside
        items = []
        for name in rules.special_methods.advance:
            by_method = self._evaluator.functions.special_result(rules, iterator, (name,))
            items.append(by_method or as_returned(self._evaluator.read(iterator, name)))
        return union(items) or UNKNOWN

    def looked_up(self, rules: Rules, collection: Value) -> Values:
        """What `collection[key]` gives, whatever the key is."""
        if collection.kind in COLLECTIONS:
            return collection.inside
        if collection.kind == "tuple":
            return union(collection.parts)
        if found := self._evaluator.functions.special_result(rules, collection, rules.special_methods.lookup):
            return found
        return union(self.looked_up(rules, each) for each in self._evaluator.members.forwarded(collection)) or UNKNOWN

    def element(self, rules: Rules, collection: Value, index: int) -> Values:
        if collection.kind == "tuple":
            return collection.parts[index] if index < len(collection.parts) else UNKNOWN
        return self.looked_up(rules, collection)

    def entered(self, rules: Rules, manager: Value) -> Values:
        """What a context manager gives to the block that it guards."""
        if manager.kind == "sequence":
            # It is a generator that was made into a context manager, and gives what it yields.
            return manager.inside
        return self._evaluator.functions.special_result(rules, manager, rules.special_methods.enter) or UNKNOWN

    def method_result(self, rules: Rules, collection: Value, method: str, arguments: Arguments) -> Values:
        """What a built-in method of a sequence or a mapping gives."""
        items = collection.inside
        if method in rules.give_an_item:
            return items
        if method in rules.give_items:
            return sequence_of(items) if method in rules.give_a_sequence else (Value(collection.kind, inside=items),)
        if method in rules.give_entries:
            return sequence_of(tuple_of(UNKNOWN, items))
        if method in rules.give_results and arguments.values:
            callbacks = arguments.evaluate(arguments.values[0])
            return sequence_of(union(self._evaluator.functions.result(rules, callback) for callback in callbacks))
        return UNKNOWN


def built_in_callback(rules: Rules, receiver: Value, method: str) -> Values:
    """A tuple of what a built-in method passes to its callback, or nothing if that is not known."""
    passed = rules.built_in_callbacks.get(method)
    if passed is None or ("item" in passed and receiver.kind not in COLLECTIONS):
        return ()
    meanings: dict[CallbackArgument, Values] = {
        "receiver": (receiver,),
        "item": receiver.inside,
        "foreign": FOREIGN,
        "unknown": UNKNOWN,
    }
    return tuple_of(*(meanings[each] for each in passed))
