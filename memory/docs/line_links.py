"""Find the links to lines whose code has moved since the link was written."""

from __future__ import annotations

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache, partial
from itertools import filterfalse, pairwise
from typing import Any, NamedTuple

from myc.anchors.records import Place
from myc.memory.docs.addresses import Address, Addresses, rewritten
from myc.memory.docs.authorship import blobs_at
from myc.memory.docs.following import SECONDS_FOR_A_STEP, change_of
from myc.memory.docs.history import History, Step
from myc.memory.docs.records import Cause, Mention, Reference, outdated
from myc.memory.docs.spelling import is_code_like
from myc.memory.docs.today import Today
from myc.workspace import git, git_history
from myc.workspace.text import split_lines

# Of the commits that changed a page, this many of the latest are searched for the one that wrote a link.
MOST_VERSIONS = 1_000


class _Link(NamedTuple):
    page: str
    mention: Mention
    address: Address
    # The commit that wrote it, and the file that it pointed at there.
    commit: str
    blob: str
    # The lines that it meant there.
    was: Place


class _Where(NamedTuple):
    place: Place | None
    is_same_text: bool = False


class LineLinks:
    def __init__(self, today: Today, history: History, addresses: Addresses) -> None:
        self._today = today
        self._history = history
        self._addresses = addresses
        self._root = history.root
        self._versions = cache(self._versions_of)
        # The links that were judged here, outdated or not.
        self.judged: set[tuple[str, Mention]] = set()

    def outdated(self, pages: Mapping[str, list[Mention]], since: str | None) -> list[Reference]:
        """With `since`, only those that were right in that commit, or were written after it."""
        links = [link for page, mentions in pages.items() for link in self._links(page, mentions, since)]
        self.judged = {link[:2] for link in links}
        places = self._places(links, None)
        stale = [link for link in links if link in places and not _is_right(link, places[link])]
        if since:
            unedited = (link for link in stale if link.was == _place_of(link))
            older = [link for link in unedited if not self._git("rev-list", "-1", link.commit, f"^{since}", "--")]
            then = self._places(older, since)
            stale = [link for link in stale if link not in then or _is_right(link, then[link])]
        # If nothing changed a link's first line, it still leads to what it did.
        edited = self._history.changes(self._history.last_step) if stale else {}
        return [self._reference(link, places[link]) for link in stale if link.was.path in edited or self._cause(link)]

    def _links(self, page: str, mentions: list[Mention], since: str | None) -> list[_Link]:
        links = []
        for mention in filterfalse(self._addresses.is_about_another, mentions):
            addresses = self._addresses.of(page, mention, self._is_known)
            tail = mention.parts[0]
            if mention.form != "marked" and not any(self._is_known(each.path) for each in addresses):
                ends = {
                    *self._today.ending_with(tail),
                    *(path for path in self._history.deletions if path.endswith(f"/{tail}")),
                }
                addresses = [Address(path, path.removesuffix(f"/{tail}")) for path in sorted(ends)]
                if len(self._today.ending_with(tail)) > 1:
                    continue
            addresses = [each for each in addresses if self._is_known(each.path)]
            if since and self._history.changed_paths(since).isdisjoint((page, *(each.path for each in addresses))):
                continue
            if not (addresses and 0 < mention.start <= mention.end):
                continue
            if commit := self._written_in(page, mention):
                blobs = self._history.memo.answers(
                    "blob",
                    [(commit, each.path) for each in addresses],
                    lambda new: [blob or "" for blob in blobs_at(self._root, new)],
                )
                for address in [each for each in addresses if blobs[commit, each.path]][:1]:
                    was = Place(address.path, mention.start, mention.end)
                    links.append(_Link(page, mention, address, commit, blobs[commit, address.path], was))
            elif aim := self._aim(page, mention.line, mention.text):
                links.append(_Link(page, mention, addresses[0], aim[0], aim[1], Place(*aim[2])))
        return links

    def _aim(self, page: str, line: int, text: str, link: _Link | None = None) -> Any:
        """What a replacement stands for. The code may shift again between the fix and its commit."""
        question = (self._history.last_step.parent, page, line, text)
        return self._history.memo.answer("aim", question, lambda: link and [link.commit, link.blob, link.was])

    def _is_known(self, path: str) -> bool:
        return path in self._today.paths or path in self._history.deletions

    def _written_in(self, page: str, mention: Mention) -> str | None:
        """The first commit of those that have had this link on its line. None if it is not committed."""
        lines, number = split_lines(self._today.text(page)), mention.line - 1
        written = None
        for commit, older in self._versions(page):
            if (here := _forerunner(lines, number, older, mention)) is None:
                break
            lines, number, written = older, here, commit
        if written and written in self._history.workspace.history_cut():
            self._history.undated_links += 1
        return written

    def _versions_of(self, page: str) -> list[tuple[str, list[str]]]:
        """Each commit that changed the page, latest first, with the lines that it left."""
        head, page = self._history.workspace.head(), self._as_committed(page)

        def ask() -> list[list[str]]:
            options = (f"-{MOST_VERSIONS}", "--follow")
            shown = ("--raw", "--no-abbrev", "-z", "--format=%H")
            listed = self._git("--literal-pathspecs", "log", *git.PLAIN_LOG, *options, *shown, head, "--", page)
            pairs = pairwise(re.findall(r"[^\n\0]+", listed))
            return [
                [commit, raw.split()[3]] for commit, raw in pairs if git.is_object_id(commit) and raw.startswith(":")
            ]

        versions = self._history.memo.answer("versions", (head, self._history.workspace.history_cut(), page), ask)
        texts = self._history.texts([(page, blob) for _, blob in versions if blob.strip("0")])
        return [(commit, split_lines(texts.get(blob, ""))) for commit, blob in versions]

    def _as_committed(self, page: str) -> str:
        """A page that is not committed yet is taken to have moved, if one of the same name has just gone."""
        is_new = self._history.changes(self._history.last_step).get(page, ("",))[0] is None
        gone = (path for path, edits in self._history.deletions.items() if is_new and not edits[0].step.commit)
        return next((path for path in gone if posixpath.basename(path) == posixpath.basename(page)), page)

    def _places(self, links: list[_Link], commit: str | None) -> dict[_Link, _Where]:
        """Where their lines are in a commit, or else today. Those that could not be followed are left out."""
        by_commit = defaultdict(list)
        for link in links:
            by_commit[link.commit].append(link)
        found = {}
        for written, group in by_commit.items():
            changes = self._changes(written, commit)
            found.update({link: _Where(link.was, True) for link in group if link.was.path not in changes})
            asked = {link: (link.blob, *link.was) for link in group if link not in found}
            state = (written, commit or self._history.identity(self._history.last_step))
            questions = [(*state, *each) for each in asked.values()]
            answers = self._history.memo.answers("lines", questions, partial(self._relocated, changes))
            for link, question in zip(asked, questions, strict=True):
                if answer := answers[question]:
                    found[link] = _Where(answer[0] and Place(*answer[0]), answer[1])
        return found

    def _changes(self, older: str, newer: str | None) -> git_history.Changes:
        last = self._history.last_step
        changes = (git_history.changes(self._root, [(older, newer or last.parent)]) or [{}])[0]
        for path, (old, new) in ({} if newer else self._history.changes(last)).items():
            changes[path] = (changes.get(path, (old,))[0], new)
        return {path: pair for path, pair in changes.items() if pair[0] != pair[1]}

    def _relocated(self, changes: git_history.Changes, questions: list[tuple[Any, ...]]) -> list[Any]:
        from myc.memory.docs.isolation import in_workers
        from myc.memory.docs.linked_lines import relocated

        places = [Place(*question[3:]) for question in questions]
        paths = {place.path for place in places}
        work = partial(relocated, places)
        change = change_of(self._history, changes)
        (found,) = in_workers(work, [change], SECONDS_FOR_A_STEP, self._history.languages, paths)
        self._history.unfollowed += len(places) * (found is None)
        return [None] * len(places) if found is None else [found.get(place, []) for place in places]

    def _reference(self, link: _Link, where: _Where) -> Reference:
        now = where.place
        is_certain = now and where.is_same_text and not self._means_other_code(link, now)
        replacement = rewritten(link.mention, link.address, now.path, now[1:3]) if now and is_certain else None
        if replacement:
            self._aim(link.page, link.mention.line, replacement, link)
        return outdated(link.page, link.mention, _place_of(link), now, self._cause(link), replacement)

    def _means_other_code(self, link: _Link, now: Place) -> bool:
        """Whether the text names definitions of that file, but none at these lines. The link was then never right."""
        line = link.mention.line
        near = " ".join(self._today.line(link.page, number) for number in range(max(line - 2, 1), line + 1))
        words = set(re.findall(r"\w+", near.replace(link.mention.text, "")))
        named = [
            each for word in words if is_code_like(word) for each in self._today.symbols(word) if each.path == now.path
        ]
        return bool(named) and not any(each.start <= now.end and now.start <= each.end for each in named)

    def _cause(self, link: _Link) -> Cause | None:
        """The first commit after which the link's first line was another. None if no commit did that."""
        path, head = link.was.path, self._history.last_step.parent

        def ask() -> str:
            span = f"{link.commit}..{head}"
            commits = self._git("--literal-pathspecs", "rev-list", "--reverse", span, "--", path).split()
            blobs = [link.blob, *blobs_at(self._root, [(commit, path) for commit in commits])]
            texts = self._history.texts([(path, blob) for blob in blobs if blob])
            first, *later = (split_lines(texts.get(blob or "", ""))[link.was.start - 1 :][:1] for blob in blobs)
            return next((commit for commit, line in zip(commits, later, strict=True) if line != first), "")

        found = self._history.memo.answer("shifted", (link.commit, head, path, link.was.start), ask)
        return self._history.cause(Step(position=0, parent="", commit=found))

    def _git(self, *arguments: str) -> str:
        return os.fsdecode(git.run(self._root, *arguments, may_fail=True))


def _place_of(link: _Link) -> Place:
    return Place(link.address.path, link.mention.start, link.mention.end)


def _is_right(link: _Link, where: _Where) -> bool:
    """Code that only grew or shrank is still where the link leads."""
    return where.place is not None and where.place[:2] == _place_of(link)[:2]


def _forerunner(lines: list[str], number: int, older: list[str], mention: Mention) -> int | None:
    """The older line that this one was made from, if that had the same link.

    Lines are paired without their digits, since a corrected link may get the very numbers that another had.
    """
    from rapidfuzz import fuzz
    from rapidfuzz.distance import Levenshtein

    now, then = (re.sub(r"\d+", "", "\n".join(each)).split("\n") for each in (lines, older))
    step = next(each for each in Levenshtein.opcodes(now, then) if each.src_start <= number < each.src_end)
    found = step.dest_start + number - step.src_start
    if step.tag != "equal":
        name = posixpath.basename(mention.parts[0])
        rows = [row for row, line in enumerate(older) if name in line]
        near = found
        found = max(rows, key=lambda row: (fuzz.ratio(now[number], then[row]), -abs(row - near)), default=len(older))
    # A link stays the same one when only the project's address or its branch gets another name.
    link = mention.text[mention.text.rfind(mention.parts[0].partition("/")[2]) :] if mention.source else mention.text
    return found if re.search(rf"{re.escape(link)}(?![\d-])", "".join(older[found : found + 1])) else None
