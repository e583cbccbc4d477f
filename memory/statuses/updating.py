"""Work out which verdicts a change could have touched, and replace those.

A verdict is judged again if a file that it watches has changed, or if its anchor has. The search of other files is
repeated only if something that its lookout describes has happened.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from posixpath import basename
from typing import TYPE_CHECKING

from myc.anchors.rescan_filter import FileEdit, stem_of
from myc.indexer import sources
from myc.indexer.index import SIMILAR_NAME, Index, Moment
from myc.memory.notes import captures
from myc.memory.notes.view import NoteView
from myc.memory.statuses.grounds import ANY_FILE
from myc.memory.statuses.lookouts import Lookout, Surveyor
from myc.memory.statuses.places import Places
from myc.memory.statuses.scanned_texts import ScannedTexts
from myc.workspace import git, git_history
from myc.workspace.derived import Sources

if TYPE_CHECKING:
    from myc.memory.statuses.judging import Judge

# After a change of more files than this, every search is repeated without a look at the edits.
MOST_FILES_SCANNED = 200
# A change to one of these changes which files there are, without an edit to any of them.
_IGNORE_FILES = (".gitignore", ".mycignore")
# If one of these sources has changed, no earlier verdict is of any use.
_FOUNDATIONS = ("view", "epoch", "code", "history_cut")


def update(places: Places, now: Sources, view: NoteView, index: Index, open_judge: Callable[[], Judge]) -> list[str]:
    """Return the anchors that were judged again. The caller holds the transaction."""
    then = places.made_from()
    open_judge = cache(open_judge)
    is_new = any(then.get(name) != now[name] for name in _FOUNDATIONS) or then["revision"] > now["revision"]
    if is_new:
        places.clear()
    changed = set() if is_new else index.changed_since(Moment(then["epoch"], then["generation"])) or set()
    lookouts = {anchor: Lookout.from_json(stored) for anchor, stored in places.lookouts().items()}
    scanned = ScannedTexts(places.database, index)
    can_scan = (
        bool(lookouts)
        and len(changed) <= MOST_FILES_SCANNED
        and not any(basename(path) in _IGNORE_FILES for path in changed)
    )

    to_search = set(captures.written_after(view, 0 if is_new else then["revision"]))
    to_search |= places.watching(places.changed_unlisted(index.workspace))
    to_search |= places.unfinished()
    to_search.update(_disturbed_by_edits(lookouts, changed, index, scanned) if can_scan else lookouts)
    if then.get("last_fetch") != now["last_fetch"]:
        to_search |= places.doubt_sources.awaiting_history()
    if changed or any(then.get(name) != now[name] for name in ("head", "last_fetch")):
        to_search |= places.watching([ANY_FILE])
    if lookouts:
        to_search.update(_disturbed_by_history(lookouts, then, now, index))
    stale = captures.with_fellows(
        view, to_search | places.watching(changed) | _with_other_answers(places, changed, index)
    )

    followed = captures.followed(view, stale)
    dropped = stale - {anchor.id for anchor in followed}
    places.drop(dropped)
    if followed:
        undisturbed = places.named((stale - to_search) & lookouts.keys())
        standing = [(anchor, lookouts[anchor.id]) for anchor in undisturbed]
        entries = open_judge().judge_again(followed, standing, places.grounds(stale))
        places.put(entries)
        view.record_present({entry.anchor.id: entry.anchor.confirmation for entry in entries if entry.chooses_text})
    dependent = places.doubt_sources.depending_on(changed) | _with_a_new_lead(places, changed, index)
    if dependent := (dependent | _with_other_old_versions(places, then, now, index)) - stale:
        places.put_doubts(open_judge().look_out_again(places.named(dependent), places.grounds(dependent)))
    if is_new or captures.has_ended_among(view, dropped):
        open_judge().collect_evidence()
    if not can_scan:
        scanned.forget()
        if places.has_lookouts():
            scanned.start()
    places.record(now)
    return sorted(stale)


def _with_other_answers(places: Places, changed: set[str], index: Index) -> set[str]:
    """The anchors whose doubt rests on the definitions of some name, where those have changed."""
    paths = changed if places.doubt_sources.has_answers() else ()
    rows = {row for path in paths for row in places.doubt_sources.answers_about(path, _names_in(index, path))}
    if not rows:
        return set()
    from myc.memory.statuses.doubt.helper_lookup import Consultant

    consultant = Consultant(index)
    return {anchor for anchor, name, digest in rows if consultant.answer(name).digest != digest}


def _with_other_old_versions(places: Places, then: Sources, now: Sources, index: Index) -> set[str]:
    """The anchors that sought an old version of a dependency in the history, where HEAD now has another of its file."""
    waiting = places.doubt_sources.awaiting_history() if then.get("head") != now["head"] else set()
    if not (waiting and then.get("head")):
        return waiting
    gained = git_history.versions_between(index.workspace.root, then["head"], now["head"])
    lost = git_history.versions_between(index.workspace.root, now["head"], then["head"])
    return waiting if gained is None or lost is None else waiting & places.doubt_sources.depending_on({*gained, *lost})


def _with_a_new_lead(places: Places, changed: set[str], index: Index) -> set[str]:
    """The anchors that have lost a dependency, where a changed file defines something with a similar name."""
    sought = places.doubt_sources.sought_names() if changed else {}
    if not sought or len(changed) > MOST_FILES_SCANNED:
        return set(sought)
    from rapidfuzz import fuzz, process

    defined = [name for path in changed for name in _names_in(index, path)]

    def may_be_defined(name: str) -> bool:
        similar = process.extractOne(name, defined, scorer=fuzz.ratio, processor=str.lower, score_cutoff=SIMILAR_NAME)
        return not name or similar is not None

    return {anchor for anchor, names in sought.items() if any(map(may_be_defined, names))}


def _names_in(index: Index, path: str) -> set[str]:
    return {symbol.name for symbol in index.symbols_in(path)}


def _disturbed_by_edits(
    lookouts: dict[str, Lookout], changed: set[str], index: Index, scanned: ScannedTexts
) -> Iterator[str]:
    listed = index.among(changed)
    broken = {problem.path for problem in index.problems(skipped=False)}
    text_of = cache(lambda path: (index.text(path) or "") if path in listed else "")
    surveyor = Surveyor(index, text_of)
    waiting = dict(lookouts)
    family_of = cache(lambda path: _family(index, path))

    def may_be_akin(path: str, home: str) -> bool:
        return family_of(path) == family_of(home) or None in (family_of(path), family_of(home))

    for path in changed:
        before, after = scanned.exchange(path, text_of(path)), text_of(path)
        # Code is followed only between files of one family of languages.
        concerned = [anchor for anchor in waiting if any(may_be_akin(path, home) for home in waiting[anchor].homes)]
        if not concerned:
            continue
        edit = FileEdit(before or "", after, index.symbols_in(path))
        is_broken = path in broken or "\n=======\n" in after
        for anchor in concerned:
            homes, clues, spots, *_ = waiting[anchor]
            if (
                before is None
                or any(surveyor.has_changed(spot) for spot in spots if spot.place.path == path)
                # A file that has the same name needs little else to count as the old one, moved.
                or (not (before and after) and stem_of(path) in map(stem_of, homes))
                or (is_broken and (path in homes or any(map(edit.has_words_of, clues))))
                or any(map(edit.may_matter_to, clues))
            ):
                del waiting[anchor]
                yield anchor


def _disturbed_by_history(lookouts: dict[str, Lookout], then: Sources, now: Sources, index: Index) -> Iterator[str]:
    """Lost code is followed commit by commit, so a verdict can change with HEAD while the files stay as they are."""
    root = index.workspace.root
    if (then["head"], then["last_fetch"]) == (now["head"], now["last_fetch"]):
        return
    awaited = {commit for lookout in lookouts.values() for commit in lookout.missing_commits}
    arrived = awaited - git.missing_objects(root, awaited)
    has_moved = then["head"] != now["head"]
    gained = git_history.versions_between(root, then["head"], now["head"]) if has_moved else {}
    lost = git_history.versions_between(root, now["head"], then["head"]) if has_moved else {}

    @cache
    def has_other_history(path: str) -> bool:
        """A new commit that only records the file as it is now shows no new state of it."""
        if gained is None or lost is None:
            return True
        return path in lost or (path in gained and gained[path] != {_content(root, path)})

    for anchor, lookout in lookouts.items():
        if arrived.intersection(lookout.missing_commits) or any(map(has_other_history, lookout.homes)):
            yield anchor


def _content(root: str, path: str) -> str | None:
    try:
        return sources.content_id(sources.read_bytes(root, path))
    except (FileNotFoundError, sources.Unreadable):
        return None


def _family(index: Index, path: str) -> str | None:
    """None if only its text tells, since that may have been another, or be gone."""
    languages = index.languages()
    if languages.is_told_by_text(path):
        return None
    language = languages.language_of(path)
    return language.family if language else ""
