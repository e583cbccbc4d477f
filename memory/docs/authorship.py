"""Whether a line of a page was there before a step.

A line that was written afterwards never pointed at what the step took away. It means something else, or it speaks of
the past on purpose.
"""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from typing import NamedTuple

from myc.indexer.prose.paths import format_of
from myc.memory.docs.history import History, Step
from myc.memory.docs.pages import is_checked
from myc.memory.docs.records import Mention
from myc.memory.docs.spelling import is_code_like
from myc.memory.docs.today import Today
from myc.memory.docs.words import has_word
from myc.workspace import git
from myc.workspace.text import decode, split_lines

# Out of 100, how alike an older line on another page must be to count as the same line, moved.
MOVED_LINE = 70
# The same for a line on the same page.
REWORDED_LINE = 55


class Claim(NamedTuple):
    """That the line `text`, or its forerunner, had `word` before the step."""

    page: str
    text: str
    word: str
    parent: str
    commit: str

    @classmethod
    def of(cls, page: str, text: str, word: str, step: Step) -> Claim:
        return cls(page, text.strip(), word, step.parent, step.commit)


def upheld(history: History, claims: Collection[Claim]) -> set[Claim]:
    """Nothing tells the order of two uncommitted edits, so a claim about those is believed."""
    committed = {claim for claim in claims if claim.commit}
    answers = history.memo.answers("written", committed, lambda new: _judged(history, new))
    return {claim for claim in claims if not claim.commit or answers[claim]}


def added_since(
    today: Today, history: History, pages: Mapping[str, list[Mention]], commit: str
) -> dict[str, list[Mention]]:
    """The mentions that these pages lacked in that commit, and that today's code does not plainly have."""
    changed = sorted(history.changed_paths(commit).intersection(pages))
    blobs = (
        dict(zip(changed, blobs_at(history.root, [(commit, page) for page in changed]), strict=True)) if changed else {}
    )
    texts = history.texts([(page, blob) for page, blob in blobs.items() if blob])

    def may_be_dead(mention: Mention) -> bool:
        last = mention.parts[-1]
        if mention.kind == "name":
            return not today.symbols(last)
        return mention.kind == "path" and not today.ending_with(last.rstrip("/").rpartition("/")[2])

    added = {
        page: [each for each in pages[page] if each.text not in texts.get(blob or "", "") and may_be_dead(each)]
        for page, blob in blobs.items()
    }
    return {page: mentions for page, mentions in added.items() if mentions}


def _judged(history: History, claims: list[Claim]) -> list[bool | None]:
    root = history.root
    pages = sorted({(claim.parent, claim.page) for claim in claims})
    blobs = dict(zip(pages, blobs_at(root, pages), strict=True))
    texts = history.texts({(page, blob) for (_, page), blob in blobs.items() if blob})
    found = {claim for claim in claims if _had(texts.get(blobs[claim.parent, claim.page] or "", ""), claim)}
    by_step = defaultdict(list)
    for claim in set(claims) - found:
        by_step[claim.parent, claim.commit].append(claim)
    for (parent, _), rest in by_step.items():
        older = _lines_with(root, parent, {claim.word for claim in rest})
        found.update(claim for claim in rest if any(_is_forerunner(line, claim) for line in older))
    written_in = cache(lambda page: _written_in(root, page, {each.text for each in claims if each.page == page}))
    for claim in set(claims) - found:
        # It may have been written on a branch that had not seen the step.
        if (written := written_in(claim.page).get(claim.text)) and _is_before(root, written, claim):
            found.add(claim)
    lacking = {page for page, blob in blobs.items() if blob and blob not in texts}
    return [claim in found or (None if (claim.parent, claim.page) in lacking else False) for claim in claims]


def blobs_at(root: str, places: list[tuple[str, str]]) -> list[str | None]:
    """For each commit and path, the blob. None if there is no such file."""
    request = "".join(f"{commit}:{path if path.isprintable() else '/'}\n" for commit, path in places)
    rows = git.run(root, "cat-file", "--batch-check=%(objectname)", stdin=os.fsencode(request), may_fail=True)
    found = [row if git.is_object_id(row) else None for row in os.fsdecode(rows).split("\n")[:-1]]
    # In a partial clone, git stops at the first blob that it lacks, but it can still list the trees.
    return found if len(found) == len(places) else [_listed_blob(root, *place) for place in places]


def _listed_blob(root: str, commit: str, path: str) -> str | None:
    fields = git.run(root, "--literal-pathspecs", "ls-tree", commit, "--", path, may_fail=True).split()
    return fields[2].decode() if fields[1:2] == [b"blob"] else None


def _lines_with(root: str, commit: str, words: set[str]) -> list[str]:
    patterns = (part for word in sorted(words) for part in ("-e", word))
    options = ("-F", "-I", "-z", "--no-color", "--no-line-number", "--no-column", "--threads=1")
    names = {path.rpartition("/")[2] for path in git.tree(root, commit) or ()}
    endings = sorted({f"*{os.path.splitext(name)[1] or name}" for name in names if format_of(name)})
    if not endings:
        return []
    rows = git.run(root, "grep", *options, *patterns, commit, "--", *endings, may_fail=True).split(b"\n")
    pairs = (row.partition(b"\0")[::2] for row in rows)
    return [decode(line) or "" for name, line in pairs if line and is_checked(os.fsdecode(name).partition(":")[2])]


def _had(page: str, claim: Claim) -> bool:
    """A plain word may have been on the page in any sense, so for that the line must be much the same."""
    if is_code_like(claim.word) or re.search(r"[.-]", claim.word):
        return has_word(page, claim.word)
    return any(_is_forerunner(line, claim, REWORDED_LINE) for line in page.split("\n") if claim.word in line)


def _is_forerunner(line: str, claim: Claim, least: int = MOVED_LINE) -> bool:
    from rapidfuzz import fuzz

    return has_word(line, claim.word) and fuzz.ratio(line.strip(), claim.text) >= least


def _written_in(root: str, page: str, texts: set[str]) -> dict[str, str]:
    """The commit that last wrote each of these lines, for those that are committed."""
    committed = split_lines(decode(git.run(root, "cat-file", "blob", f"HEAD:{page}", may_fail=True)) or "")
    numbers = {number: line.strip() for number, line in enumerate(committed, 1) if line.strip() in texts}
    if not numbers:
        return {}
    ranges = (f"-L{number},{number}" for number in numbers)
    options = ("--incremental", "-w", "--no-textconv", "--ignore-revs-file=")
    blamed = git.run(root, "blame", *options, *ranges, "HEAD", "--", page, may_fail=True).decode(errors="replace")
    runs = re.findall(r"(?m)^([0-9a-f]{40,64}) \d+ (\d+) (\d+)$", blamed)
    lines = ((line, commit) for commit, first, count in runs for line in range(int(first), int(first) + int(count)))
    return {numbers[line]: commit for line, commit in lines if line in numbers}


def _is_before(root: str, written: str, claim: Claim) -> bool:
    """A commit that was rebased onto the step keeps the time at which it was written."""
    if git.run(root, "rev-list", "-1", claim.commit, f"^{written}", "--", may_fail=True):
        return True
    times = (
        git.log(root, "-1", f"--format={time}", commit, "--", may_fail=True)
        for time, commit in (("%at", written), ("%ct", claim.commit))
    )
    wrote, removed = (int(time.strip() or 0) for time in times)
    return 0 < wrote < removed
