"""Find the mentioned names whose declarations were taken away, and say where those went.

Each stage is cheap next to the following one, and hands on only what it cannot clear.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator, Mapping
from functools import cache, partial
from itertools import filterfalse, takewhile
from typing import NamedTuple

from myc.indexer.records import CLASS_KINDS
from myc.memory.docs import authorship, following, rewording
from myc.memory.docs.addresses import Addresses
from myc.memory.docs.authorship import Claim
from myc.memory.docs.declarations import EXPORT, KEY, PARAMETER, Declared, declarations
from myc.memory.docs.extraction import is_said_to_be_anothers, says_so, was_handed_over
from myc.memory.docs.following import Loss, Successor
from myc.memory.docs.history import Edit, History
from myc.memory.docs.literals import Literals
from myc.memory.docs.located import Located
from myc.memory.docs.meaning import Meanings, Name
from myc.memory.docs.pages import is_for_contributors, is_test_code, is_within_reach
from myc.memory.docs.qualifiers import Fit, placed_by
from myc.memory.docs.records import Mention, Reference, outdated
from myc.memory.docs.spelling import TELLING_LENGTH, is_code_like, parts_of, plain
from myc.memory.docs.survival import Survival
from myc.memory.docs.today import Today
from myc.memory.docs.words import has_word

# Of the edits that took one word out of the code, this many of the latest are parsed.
MOST_EDITS = 40
_MOST_NAMESAKES = 4
# In these languages every class that goes takes its file with it.
_CLASS_FILES = (".java", ".kt", ".cs", ".php", ".swift")
_SCRIPTS = (".js", ".mjs", ".cjs", ".ts")


class _Suspect(NamedTuple):
    page: str
    mention: Mention
    name: Name


class Names:
    def __init__(self, today: Today, history: History) -> None:
        self._today = today
        self._history = history
        self._survival = Survival(today)
        self._meanings = Meanings(today, history, self._survival)
        self._edits = cache(self._edits_of)

    def outdated(self, pages: Mapping[str, list[Mention]]) -> list[Reference]:
        addresses = Addresses(self._history.root, self._today)
        pages = {page: list(filterfalse(addresses.is_about_another, mentions)) for page, mentions in pages.items()}
        located = Located(self._today, self._history, addresses, self._survival).outdated(pages)
        rest = {
            page: [each for each in mentions if not (each.file or self._is_anothers(each.owner))]
            for page, mentions in pages.items()
        }
        return located + self._declared(rest) + Literals(self._today, self._history).outdated(rest)

    def _is_anothers(self, owner: str) -> bool:
        """A plain word, as in "from anywhere", is taken for a library only if the code imports one of that name."""
        if not owner or self._is_ours(owner):
            return False
        is_plain = owner.isalpha() and owner.islower()
        return not is_plain or owner in sys.stdlib_module_names or self._survival.is_module_used((owner,))

    def _is_ours(self, owner: str) -> bool:
        owner = owner.strip("`")
        today, last = self._today, owner.rpartition(".")[2]
        titles = (today.line(page, 1) for page in ("README.md", "README.rst") if page in today.listed)
        words = (os.path.basename(today.root), *(word for title in titles for word in title.split()))
        is_project = plain(owner) in today.project_names or plain(owner) in map(plain, words)
        is_file = today.ending_with(owner) or owner in self._history.deletions
        was_class = last[:1].isupper() and self._history.has_lost(last) and not today.holders(last)
        return bool(is_project or is_file or was_class or today.symbols(last) or today.modules((last,)))

    def _declared(self, pages: Mapping[str, list[Mention]]) -> list[Reference]:
        suspects: list[_Suspect] = []
        for page, mentions in pages.items():
            found_on_page = [each for mention in mentions for each in self._suspects(page, mention)]
            foreign = self._foreign_words(mentions) if found_on_page else set()
            suspects += [each for each in found_on_page if each.name.qualifiers or each.name.word not in foreign]
        edits: dict[Name, set[Edit]] = {suspect.name: set() for suspect in suspects}
        for page, name in {(suspect.page, suspect.name) for suspect in suspects}:
            edits[name].update(edit for edit in self._edits(name) if is_within_reach(page, edit.path, name.word))
        losses = self._losses(edits)
        meant = {
            each: [loss for loss, found in losses[each.name] if self._meanings.is_meant(*each, loss[1], found)]
            for each in suspects
        }
        chosen = self._written_before(meant)
        found = following.successors(self._history, self._today, {loss for each in chosen.values() for loss in each})
        vague = {each for each, lost in chosen.items() if self._is_vague(each, *_followed(lost, found))}
        # A page that clearly means the lost name in one place means it in the others too.
        clear = {(each.page, _followed(lost, found)[0]) for each, lost in chosen.items() if each not in vague}
        references: dict[tuple[str, Mention], Reference | None] = {}
        # The last part comes first, since it says most about where the whole name went.
        for suspect, lost in chosen.items():
            is_clear = is_code_like(suspect.name.word) and (suspect.page, _followed(lost, found)[0]) in clear
            if suspect[:2] not in references:
                is_meant = is_clear or suspect not in vague
                references[suspect[:2]] = self._reference(suspect, lost, found) if is_meant else None
        return list(filter(None, references.values()))

    def _suspects(self, page: str, mention: Mention) -> Iterator[_Suspect]:
        parts = mention.parts
        if mention.text.startswith("--") or (mention.source and not self._is_own_package(mention.source)):
            return
        shown = parts_of(mention.text)
        first = max(len(parts) - len(shown), 0)
        # A variable stands for its class, which is mentioned where the variable is made.
        for position in reversed(range(first + (len(shown) > 1 and shown[0] != parts[first]), len(parts))):
            name = Name(parts[:position], parts[position], mention.is_call and position == len(parts) - 1)
            # The first word of `cart.total` is a variable or a module.
            is_receiver = position == 0 and len(parts) > 1 and not re.match(r"_*[A-Z]", name.word)
            if not is_receiver and self._edits(name):
                yield _Suspect(page, mention, name)

    def _foreign_words(self, mentions: list[Mention]) -> set[str]:
        """The names that a page's examples take from other packages."""
        imported = (each for each in mentions if each.is_imported and len(each.parts) > 1 and not each.source)
        return {each.parts[-1] for each in imported if self._meanings.is_foreign(each.parts[0])}

    def _is_own_package(self, source: str) -> bool:
        if source.startswith("."):
            path = re.sub(r"^[./]+", "", source)
            return any(each.startswith(path) for each in (*self._today.listed, *self._history.deletions))
        return plain("/".join(source.split("/")[: 2 if source.startswith("@") else 1])) in self._today.project_names

    def _edits_of(self, name: Name) -> list[Edit]:
        """Those that may have taken away what the name meant. None at all if it plainly resolves."""
        qualifiers, word, is_call = name
        if len(word) < 2 or re.fullmatch(r"__\w+__", word) or not self._history.has_lost(word) or self._resolves(name):
            return []
        edits = self._history.losses(word)
        if not self._survival.is_used(word, is_call, None):
            return edits[:MOST_EDITS]
        recent = [] if self._today.symbols(word) else self._with_left_overs(word, edits)
        if not any(qualifiers[-1:]):
            return recent[:MOST_EDITS]
        last = qualifiers[-1]
        homes = {each.path for each in self._today.symbols(last) if each.kind in CLASS_KINDS or last[0].isupper()}
        homes.update(edit.path for edit in (self._history.losses(last) if last[0].isupper() else ()))
        homes.update(placed_by(qualifiers, {edit.path for edit in edits}))
        return list(dict.fromkeys(recent + [edit for edit in edits if edit.path in homes]))[:MOST_EDITS]

    def _resolves(self, name: Name) -> bool:
        qualifiers, word, _ = name
        if not qualifiers:
            return not all(is_test_code(each.path) for each in self._today.symbols(word))
        if self._today.modules(qualifiers):
            return self._survival.is_in_module(qualifiers, word)
        return self._survival.is_defined(qualifiers, word) or self._survival.has_member(qualifiers[-1], word) is True

    def _losses(self, edits: dict[Name, set[Edit]]) -> dict[Name, list[tuple[Loss, Fit]]]:
        """The declarations that each name may have meant, that those edits removed, and that have no stand-in."""
        old = declarations(self._history, {(edit.path, edit.old, name.word) for name in edits for edit in edits[name]})
        had = [
            (name, edit, declared, found)
            for name in edits
            for edit in sorted(edits[name])
            for declared in old[edit.path, edit.old, name.word]
            if (found := self._meanings.fit_if_dead(name, declared, self._may_be_left_over(name.word, edit)))
            is not None
        ]
        new = declarations(self._history, {(edit.path, edit.new, name.word) for name, edit, _, _ in had if edit.new})
        losses: dict[Name, list[tuple[Loss, Fit]]] = {name: [] for name in edits}
        for name, edit, declared, found in had:
            if all(each.names != declared.names for each in new.get((edit.path, edit.new or "", name.word), ())):
                losses[name].append(((edit, declared), found))
        return losses

    def _with_left_overs(self, word: str, edits: list[Edit]) -> list[Edit]:
        """Of edits that are given latest first. A common word has thousands, so most are not looked at."""
        fitting = partial(self._may_be_left_over, word)
        return list(filter(fitting, edits) if self._survival.import_lines(word) else takewhile(fitting, edits))

    def _may_be_left_over(self, word: str, edit: Edit) -> bool:
        """Whether code that still has the word may just not have been updated since the edit."""
        return self._history.is_recent(edit.step) or self._survival.is_only_imported_from(word, edit.path)

    def _written_before(self, meant: dict[_Suspect, list[Loss]]) -> dict[_Suspect, list[Loss]]:
        """For each, the losses of the latest step, if the page had the name before that."""
        latest, claims = {}, {}
        for suspect, losses in meant.items():
            if losses:
                page, mention, name = suspect
                step = max(edit.step for edit, _ in losses)
                in_step = [loss for loss in losses if loss[0].step == step]
                major = [loss for loss in in_step if loss[1].kind not in (EXPORT, PARAMETER, KEY)]
                latest[suspect] = (major or in_step)[:_MOST_NAMESAKES]
                # A name in full can have meant nothing else, whenever it was written.
                declared = latest[suspect][0][1]
                is_placed = (
                    is_code_like(name.word)
                    and self._is_placed(name, *latest[suspect][0])
                    and declared.kind not in (PARAMETER, KEY)
                )
                if not (is_placed or self._meanings.is_in_full(name, declared)):
                    claims[suspect] = Claim.of(page, self._today.line(page, mention.line), name.word, step)
        upheld = authorship.upheld(self._history, set(claims.values()))
        return {each: losses for each, losses in latest.items() if each not in claims or claims[each] in upheld}

    def _reference(
        self, suspect: _Suspect, losses: list[Loss], found: Mapping[Loss, Successor | None]
    ) -> Reference | None:
        page, mention, name = suspect
        (edit, declared), successor = _followed(losses, found)
        cause = self._history.cause(edit.step)
        is_asked_of_us = mention.form in ("marked", "import") or self._meanings.is_in_full(name, declared)
        if successor is None and says_so(cause) and not is_asked_of_us:
            return None
        successor = successor or self._only_namesake(name, declared)
        if successor is None:
            is_others = self._survival.may_be_inherited(declared) or (
                not self._is_placed(name, edit, declared)
                and mention.form != "import"
                and was_handed_over(self._history, edit.step, cause, declared.path)
            )
            if not is_others and self._history.is_long_ago(edit.step):
                is_others = self._survival.has_left_with_its_class(declared) or (
                    not is_asked_of_us and is_said_to_be_anothers(self._today, page, mention.line)
                )
            return None if is_others else outdated(page, mention, declared.place, None, cause, None)
        new = successor.declared
        if len(parts_of(mention.text)) == 1 and new.names[-1] == name.word and mention.form not in ("import", "marked"):
            # Only its import or its class is outdated, and those are mentioned elsewhere.
            return None
        position = len(name.qualifiers)
        rest = mention.parts[position + 1 :]
        parts = rewording.renamed(mention.parts[: position + 1], declared, new)
        member = self._today.find(new.path, (*new.names, *rest)) if rest else None
        now = new._replace(names=(*new.names, *rest), start=member.start, end=member.end) if member else new
        successors = [found[loss] for loss in losses]
        agree = all(each and each.is_certain and each.declared.names[-1] == new.names[-1] for each in successors)
        is_public = _is_private(declared) or not _is_private(new)
        replacement = None
        agree = agree and (not mention.owner or self._is_ours(mention.owner))
        if parts and agree and is_public and (member or not rest) and self._is_reachable(parts, new):
            replacement = rewording.respelled(mention, (*parts, *rest))
        return outdated(page, mention, declared.place, now.place, cause, replacement)

    def _is_placed(self, name: Name, edit: Edit, declared: Declared) -> bool:
        """Whether its qualifiers say where the declaration was."""
        return bool(
            name.qualifiers and self._meanings.fit_if_dead(name, declared, self._may_be_left_over(name.word, edit))
        )

    def _is_vague(self, suspect: _Suspect, loss: Loss, successor: Successor | None) -> bool:
        """Whether it could mean something else. Such a mention has lasted because it is right, more often than not."""
        (page, mention, name), (edit, declared) = suspect, loss
        if mention.form in ("marked", "import") or not self._history.is_long_ago(edit.step):
            return False
        successor = successor or self._only_namesake(name, declared)
        holders = [each for each in declared.names[:-1] if not each.startswith("__")]
        is_code = mention.form == "span" or name.is_call
        if successor is None and edit.new is None and not declared.path.endswith(_CLASS_FILES):
            # A file that goes whole has often become a plug-in, and in JavaScript that may still add the very name.
            is_own = self._meanings.is_in_full(name, declared) and not declared.path.endswith(_SCRIPTS)
            is_plain_to_see = (is_code and not holders) or len(name.word) >= TELLING_LENGTH
            is_telling = is_plain_to_see and is_code_like(name.word) and not name.qualifiers
            if not (is_own or is_telling or is_for_contributors(page)):
                return True
        if self._is_placed(name, edit, declared):
            return False
        if not is_code_like(name.word):
            # `Context` may well be the name of an idea, which has outlived its class.
            new = successor.declared.names[-1] if successor and successor.is_certain else name.word
            is_renamed = is_code and not holders and plain(new) != plain(name.word)
            is_forgotten = is_code and not holders and name.word[0].isupper() and not self._today.holders(name.word)
            return bool(name.qualifiers) or not (name.is_call or is_renamed or is_forgotten)
        if mention.form == "word":
            return len(name.word) < TELLING_LENGTH and not (name.is_call or "_" in name.word)
        return mention.form == "key" and not any(has_word(self._today.text(page), holder) for holder in holders)

    def _only_namesake(self, name: Name, declared: Declared) -> Successor | None:
        """The relocator sees one commit at a time, and a definition may have been copied before it was removed."""
        others = [each for each in self._today.symbols(name.word) if not is_test_code(each.path)]
        alike = [each for each in others if parts_of(each.qualified_name) == declared.names]
        is_telling = is_code_like(name.word) or name.word[0].isupper()
        if len(alike) != 1 or declared.kind not in (alike[0].kind, EXPORT) or not is_telling:
            return None
        return Successor(declared._replace(path=alike[0].path, start=alike[0].start, end=alike[0].end), False)

    def _is_reachable(self, parts: tuple[str, ...], new: Declared) -> bool:
        """A package that passed on the old name may not pass on the new one."""
        if len(parts) > 1 and len(new.names) == 1 and self._today.modules(parts[:-1]):
            return self._survival.is_in_module(parts[:-1], parts[-1])
        return True


def _followed(losses: list[Loss], found: Mapping[Loss, Successor | None]) -> tuple[Loss, Successor | None]:
    """The first that went somewhere, or else the first."""
    loss = max(losses, key=lambda each: found[each] is not None)
    return loss, found[loss]


def _is_private(declared: Declared) -> bool:
    name = declared.names[-1]
    return name.startswith("_") or (declared.path.endswith(".go") and name[0].islower())
