"""Measure what each of the relocator's rules is worth, and print the columns of its table in docs/evaluation.md."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from benchmarks.evaluation import histories, refactors
from myc.anchors.core.change import Change
from myc.anchors.core.document import Document, Span
from myc.anchors.core.rules import RULE_NAMES, Choice, Rule, Rules, Subject
from myc.anchors.core.search import Sought, search
from myc.corpora.ablation import worth_of_each_rule
from myc.corpora.cases import Pair, Tree
from myc.corpora.labelled import labelled_pairs
from myc.corpora.scoring import score
from myc.workspace.errors import MycError

LONGEST_STATEMENT = 12


class ChangedSide:
    """The files of one tree that differ from the other's."""

    def __init__(self, tree: Tree, other: Tree) -> None:
        changed = [path for path in sorted(tree) if tree[path] != other.get(path)]
        self.all = {path: Document(path, tree[path].decode(errors="replace")) for path in changed}

    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        return {path: self.all[path] for path in paths if path in self.all}


def recording(applied: set[str]) -> Rules:
    """All the rules, made to add their names to `applied` when they pick something."""

    def recorded(rule: Rule[Subject, Choice]) -> Rule[Subject, Choice]:
        def pick(subject: Subject, candidates: list[Choice]) -> list[Choice]:
            picked = rule.pick(subject, candidates)
            if picked:
                applied.add(rule.name)
            return picked

        return Rule(rule.name, pick)

    class Recording(Rules):
        def first_pick(
            self, rules: Sequence[Rule[Subject, Choice]], subject: Subject, candidates: list[Choice]
        ) -> list[Choice]:
            return super().first_pick([recorded(rule) for rule in rules], subject, candidates)

        def survivors(
            self, rules: Sequence[Rule[Subject, Choice]], subject: Subject, candidates: list[Choice]
        ) -> list[Choice]:
            return super().survivors([recorded(rule) for rule in rules], subject, candidates)

    return Recording()


def spans_of(document: Document) -> Iterator[Span]:
    """Every definition, and every short statement that stands directly in a function's body."""
    for unit in document.units:
        yield unit.span
        body = unit.node.child_by_field_name("body") if unit.is_function and unit.node else None
        for statement in body.named_children if body else ():
            span = Span(document, statement.start_point[0] + 1, statement.end_point[0] + 1).code
            if span and span.line_count <= LONGEST_STATEMENT:
                yield span


def places_changed(pair: Pair, names: Collection[str]) -> Counter[str]:
    """Print and count the changed spans that get another place without each of these rules. No label is used."""
    before, after = ChangedSide(pair.before, pair.after), ChangedSide(pair.after, pair.before)
    change = Change(before, after, lambda _: {*before.all, *after.all})
    sought = []
    for path, document in before.all.items():
        new_text = after.all[path].text if path in after.all else ""
        sought += [Sought(span) for span in dict.fromkeys(spans_of(document)) if span.text not in new_text]
    applied: set[str] = set()
    with_all = search(sought, change, rules=recording(applied))
    counts = Counter({"all spans": len(sought)})
    for name in sorted(applied.intersection(names)):
        without = search(sought, change, rules=Rules(frozenset({name})))
        for item, on, off in zip(sought, with_all, without, strict=True):
            if on.span != off.span:
                counts[name] += 1
                places = [found.span and str(found.span.place) for found in (on, off)]
                print(f"{name}  {pair.id} {item.span.place}  with: {places[0]}  without: {places[1]}")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder with a full clone of each history, under its own name")
    parser.add_argument("--unlabelled", nargs="+", choices=RULE_NAMES, metavar="RULE", help="list what these change")
    options = parser.parse_args()
    corpus, mined = list(labelled_pairs()), list(histories(options.clones))
    if options.unlabelled:
        counts: Counter[str] = Counter()
        for pair in corpus + mined:
            counts.update(places_changed(pair, options.unlabelled))
        for name in ("all spans", *options.unlabelled):
            print(f"{name}: {counts[name]:,}")
        return
    sources = {"corpus": corpus, "shallow": corpus, "histories": mined, "refactors": list(refactors())}
    for title, pairs in sources.items():
        shallow = title == "shallow"
        for name, worth in worth_of_each_rule(pairs, score(pairs, shallow=shallow), shallow=shallow).items():
            print(title, name, worth, flush=True)


if __name__ == "__main__":
    try:
        main()
    except MycError as error:
        sys.exit(error.message)
