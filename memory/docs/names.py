"""Find the mentioned names whose declarations were taken away, and that mean nothing in today's code."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from myc.indexer.layouts import has_shared_layout
from myc.indexer.records import CLASS_KINDS
from myc.memory.docs import authorship, following, rewording
from myc.memory.docs.authorship import Claim
from myc.memory.docs.declarations import EXPORT, FIELD, PARAMETER, Declared, declarations
from myc.memory.docs.following import Loss, Successor
from myc.memory.docs.history import Edit, History
from myc.memory.docs.pages import is_for_contributors, sample_folder
from myc.memory.docs.qualifiers import Fit, fit, module_of
from myc.memory.docs.records import Mention, Reference, outdated
from myc.memory.docs.spelling import is_code_like, parts_of, plain
from myc.memory.docs.survival import Survival
from myc.memory.docs.today import Today

# Of the edits that took one word out of the code, this many of the latest are parsed.
MOST_EDITS = 40
# After this many commits, code that still uses a lost name is taken to mean something else by it.
RECENT_STEPS = 5
_MOST_NAMESAKES = 4


class _Name(NamedTuple):
    """One part of a mention, with the parts before it."""

    qualifiers: tuple[str, ...]
    word: str
    is_call: bool


class _Suspect(NamedTuple):
    page: str
    mention: Mention
    name: _Name


class Names:
    def __init__(self, today: Today, history: History) -> None:
        self._today = today
        self._history = history
        self._survival = Survival(today)
        self._is_worth_a_look = cache(self._may_be_lost)
        self._is_used = cache(self._survival.is_used)
        self._fit_if_dead = cache(self._dead_fit)

    def outdated(self, pages: Mapping[str, list[Mention]]) -> list[Reference]:
        suspects = [
            each for page, mentions in pages.items() for mention in mentions for each in self._suspects(page, mention)
        ]
        names = {suspect.name for suspect in suspects}
        self._today.look_for({word for name in names for word in (name.word, *name.qualifiers[-1:]) if word})
        losses = self._losses({name: self._edits(name) for name in names})
        fitting = {each: [loss for loss in losses[each.name] if self._means(each, loss)] for each in suspects}
        chosen = self._written_before(fitting)
        found = following.successors(self._history, self._today, {loss for each in chosen.values() for loss in each})
        references: dict[tuple[str, Mention], Reference | None] = {}
        # The last part comes first, since it says most about where the whole name went.
        for suspect, lost in chosen.items():
            if suspect[:2] not in references:
                references[suspect[:2]] = self._reference(suspect, lost, [found[loss] for loss in lost])
        return list(filter(None, references.values()))

    def _suspects(self, page: str, mention: Mention) -> Iterator[_Suspect]:
        parts = mention.parts
        if mention.source and not self._is_own_package(mention.source):
            return
        for position in reversed(range(len(parts) - len(parts_of(mention.text)), len(parts))):
            name = _Name(parts[:position], parts[position], mention.is_call and position == len(parts) - 1)
            # The first word of `cart.total` is a variable or a module.
            is_receiver = position == 0 and len(parts) > 1 and not re.match(r"_*[A-Z]", name.word)
            if position >= 0 and not is_receiver and self._is_worth_a_look(name):
                yield _Suspect(page, mention, name)

    def _is_own_package(self, source: str) -> bool:
        package = "/".join(source.split("/")[: 2 if source.startswith("@") else 1])
        is_own_file = source.startswith(".") and any(
            part in self._today.paths for part in source.split("/") if part.strip(".")
        )
        return is_own_file or plain(package) in self._today.project_names

    def _may_be_lost(self, name: _Name) -> bool:
        if len(name.word) < 2 or re.fullmatch(r"__\w+__", name.word) or not self._history.has_lost(name.word):
            return False
        if name.qualifiers and self._today.modules(name.qualifiers):
            return not self._survival.is_in_module(name.qualifiers, name.word)
        if not name.qualifiers:
            return all(has_shared_layout(each.path) for each in self._today.symbols(name.word))
        return not self._survival.is_defined(name.qualifiers, name.word)

    def _edits(self, name: _Name) -> list[Edit]:
        """Those that may have taken away what the name meant."""
        edits = self._history.losses(name.word)
        if not self._is_used(name.word, name.is_call):
            return edits[:MOST_EDITS]
        recent = [] if self._today.symbols(name.word) else list(filter(self._is_recent, edits))
        if not any(name.qualifiers[-1:]):
            return recent[:MOST_EDITS]
        last = name.qualifiers[-1]
        spellings = {last, last[0].upper() + last[1:]}
        homes = {
            symbol.path
            for each in spellings
            for symbol in self._today.symbols(each)
            if symbol.kind in CLASS_KINDS or each == last
        }
        homes.update(edit.path for edit in self._history.losses(last) if last[0].isupper())
        related = [edit for edit in edits if edit.path in homes or fit(name.qualifiers, edit.path, (), ())]
        return list(dict.fromkeys(recent + related))[:MOST_EDITS]

    def _losses(self, edits: dict[_Name, list[Edit]]) -> dict[_Name, list[Loss]]:
        """The declarations that each name may have meant, that those edits removed, and that have no stand-in."""
        old = declarations(self._history, {(edit.path, edit.old, name.word) for name in edits for edit in edits[name]})
        had = {
            name: [
                (edit, declared)
                for edit in edits[name]
                for declared in old[edit.path, edit.old, name.word]
                if self._fit_if_dead(name, declared, self._is_recent(edit)) is not None
            ]
            for name in edits
        }
        new = declarations(self._history, {(e.path, e.new, name.word) for name in had for e, _ in had[name] if e.new})

        def is_kept(name: _Name, edit: Edit, declared: Declared) -> bool:
            return any(each.names == declared.names for each in new.get((edit.path, edit.new or "", name.word), ()))

        return {name: [loss for loss in had[name] if not is_kept(name, *loss)] for name in had}

    def _is_recent(self, edit: Edit) -> bool:
        return self._history.last_step.position - edit.step.position <= RECENT_STEPS

    def _dead_fit(self, name: _Name, declared: Declared, is_recent: bool) -> Fit | None:
        """How well the name fits the declaration. None if it cannot have meant that, or if it still resolves."""
        qualifiers, word, is_call = name
        found = fit(qualifiers, declared.path, declared.names[:-1], (*self._today.project_names, *declared.package))
        if declared.kind == EXPORT and found != Fit.MODULE and module_of(declared.path):
            return None
        if not (qualifiers and found):
            if qualifiers and not self._may_be_receiver(qualifiers, declared):
                return None
            is_alive = self._is_used(word, is_call, declared if is_recent else None)
        elif (
            qualifiers[0] in sys.stdlib_module_names
            and declared.path.endswith(".py")
            and not self._is_rooted(qualifiers, declared.path)
        ):
            return None
        elif found == Fit.OWNER:
            is_alive = self._survival.is_member(declared, is_call, is_recent)
            # `client.get` may be any client's.
            is_alive = is_alive or (
                qualifiers[-1] != declared.names[-2] and self._is_used(word, is_call, declared if is_recent else None)
            )
        elif found == Fit.MODULE and (len(qualifiers) > 1 or self._is_rooted(qualifiers, declared.path)):
            is_alive = self._survival.is_in_module(qualifiers, word)
        elif declared.kind == EXPORT and module_of(declared.path):
            return None
        else:
            is_alive = self._survival.is_in_package(qualifiers, declared, is_call, is_recent)
        return None if is_alive else found

    def _may_be_receiver(self, qualifiers: tuple[str, ...], declared: Declared) -> bool:
        """Whether they may name an object, or a subclass, that had the declaration as a member."""
        last = qualifiers[-1]
        if len(declared.names) < 2 and declared.kind != FIELD:
            return False
        if last[:1].isupper():
            return any(self._survival.fit_of(qualifiers[:-1], each) for each in self._today.symbols(last))
        is_alike = len(last) > 2 and plain(last) in plain("".join(declared.names[:-1]))
        return qualifiers[0] not in sys.stdlib_module_names and (is_alike or is_code_like(declared.names[-1]))

    def _is_rooted(self, qualifiers: tuple[str, ...], path: str) -> bool:
        return is_top_level(self._today, self._history, qualifiers[0], path)

    def _means(self, suspect: _Suspect, loss: Loss) -> bool:
        """Whether the way in which it is written leaves little doubt that it meant this declaration."""
        page, mention, name = suspect
        declared = loss[1]
        found = self._fit_if_dead(name, declared, self._is_recent(loss[0]))
        is_qualified = bool(name.qualifiers and found)
        is_imported = len(mention.parts) > len(parts_of(mention.text)) and mention.parts[0].islower()
        if not is_within_reach(page, declared.path, name.word) or (
            is_imported and not found and not name.qualifiers[-1][:1].isupper()
        ):
            return False
        if (
            is_imported
            and mention.form != "marked"
            and declared.path.endswith(".py")
            and not self._is_rooted(mention.parts, declared.path)
        ):
            return False
        if declared.kind == PARAMETER and (name.is_call or not is_code_like(name.word) or mention.form == "example"):
            return False
        if is_qualified or mention.form in ("marked", "import"):
            return mention.form != "import" or bool(name.qualifiers or mention.source)
        if mention.form == "span":
            return is_code_like(name.word) or (
                len(name.word) > 2 and (name.is_call or declared.kind not in (FIELD, EXPORT))
            )
        if mention.form == "word":
            # Products are written as classes are: GitHub, PostgreSQL.
            is_product_like = re.fullmatch(r"(?:[A-Z]+[a-z\d]*){1,2}|[a-z]+[A-Z]+", name.word) and len(name.word) < 11
            return name.is_call or (is_code_like(name.word) and not is_product_like)
        return bool(mention.source) or is_code_like(name.word) or bool(name.qualifiers)

    def _written_before(self, fitting: dict[_Suspect, list[Loss]]) -> dict[_Suspect, list[Loss]]:
        """For each, the losses of the latest step, if the page had the name before that."""
        lines = cache(lambda page: self._today.text(page).split("\n"))
        latest, claims = {}, {}
        for suspect, losses in fitting.items():
            if losses:
                step = max(edit.step for edit, _ in losses)
                in_step = [loss for loss in losses if loss[0].step == step]
                major = [loss for loss in in_step if loss[1].kind not in (EXPORT, PARAMETER)]
                latest[suspect] = (major or in_step)[:_MOST_NAMESAKES]
                claims[suspect] = Claim.of(
                    suspect.page, lines(suspect.page)[suspect.mention.line - 1], suspect.name.word, step
                )
        upheld = authorship.upheld(self._history, set(claims.values()))
        return {suspect: losses for suspect, losses in latest.items() if claims[suspect] in upheld}

    def _reference(self, suspect: _Suspect, losses: list[Loss], successors: list[Successor | None]) -> Reference | None:
        page, mention, name = suspect
        (edit, declared), successor = max(zip(losses, successors, strict=True), key=lambda pair: pair[1] is not None)
        successor = successor or self._only_namesake(name, declared)
        cause = self._history.cause(edit, name.word)
        if successor is None:
            return outdated(page, mention, declared.place, None, cause, None)
        position = len(name.qualifiers)
        rest = mention.parts[position + 1 :]
        new = successor.declared
        parts = rewording.renamed(mention.parts[: position + 1], declared, new)
        member = self._today.find(new.path, (*new.names, *rest)) if rest else None
        replacement = rewording.respelled(mention, (*parts, *rest)) if parts else None
        is_unchanged = len(parts_of(mention.text)) == 1 and new.names[-1] == name.word
        if is_unchanged and mention.form not in ("import", "marked"):
            # Only its import or its class is outdated, and those are mentioned elsewhere.
            return None
        agree = all(each and each.is_certain and each.declared.names[-1] == new.names[-1] for each in successors)
        is_public = name.word.startswith("_") or not new.names[-1].startswith("_")
        is_certain = agree and is_public and (not rest or member) and parts and self._resolves(parts, new)
        now = new._replace(names=(*new.names, *rest), start=member.start, end=member.end) if member else new
        return outdated(page, mention, declared.place, now.place, cause, replacement if is_certain else None)

    def _only_namesake(self, name: _Name, declared: Declared) -> Successor | None:
        """The relocator sees one commit at a time, and a definition may have been copied before it was removed."""
        others = [each for each in self._today.symbols(name.word) if not has_shared_layout(each.path)]
        alike = [each for each in others if parts_of(each.qualified_name) == declared.names]
        if (
            len(alike) != 1
            or declared.kind not in (alike[0].kind, EXPORT)
            or not (is_code_like(name.word) or name.word[0].isupper())
        ):
            return None
        return Successor(
            declared._replace(path=alike[0].path, start=alike[0].start, end=alike[0].end), is_certain=False
        )

    def _resolves(self, parts: tuple[str, ...], new: Declared) -> bool:
        if len(parts) > 1 and len(new.names) == 1 and self._today.modules(parts[:-1]):
            return self._survival.is_in_module(parts[:-1], parts[-1])
        return True


def is_top_level(today: Today, history: History, package: str, path: str) -> bool:
    """Whether `import package` could lead to this file, as it could not if that package lies in another."""
    above, found, _ = f"/{path.removesuffix('.py')}/".partition(f"/{package}/")
    marker = f"{above[1:]}/__init__.py".lstrip("/")
    return bool(found) and not (above and (marker in today.paths or marker in history.deletions))


def is_within_reach(page: str, path: str, name: str) -> bool:
    """Tests and examples define names such as `Article` that the docs use for the reader's own."""
    folder = page.rpartition("/")[0]
    sample = sample_folder(path)
    if not (sample or has_shared_layout(path)) or re.search(r"^(?:src/)?\w+/test/(?!.*test_)\w+\.py$", path):
        return True
    if (sample_folder(page) or has_shared_layout(page)) and path.startswith(f"{folder}/"):
        return True
    if sample:
        return is_for_contributors(page) and is_code_like(name)
    return bool(re.match(r"test_|[Tt]est[A-Z]", name)) or (is_for_contributors(page) and is_code_like(name))
