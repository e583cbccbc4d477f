"""Gather the orientation that `prime` gives while there are no notes, and keep it until the files change."""

from __future__ import annotations

import os
from functools import partial

from myc.indexer import listing
from myc.memory.service.request import Request
from myc.workspace import VERSION, derived, git

# Up to this much code, indexing it and ranking it takes about a second.
MOST_INDEXED_FILES = 60
MOST_INDEXED_BYTES = 400_000
# Git's index of about 50,000 files. In a larger tree, the search for untracked files can take seconds.
_LARGE_GIT_INDEX = 5_000_000
_MOST_CENTRAL = 4
_PART = "orientation"

_OPENING = "No notes yet. `myc remember` stores one.\n"
_HOW_TO_BEGIN = (
    "To begin: `myc recall QUESTION` quotes the docs and comments that answer it, and `myc why TARGET` gives the"
    " history of some code. Keep what you learn with `myc remember TEXT --anchor TARGET`, or keep a quoted passage"
    " with `myc remember --passage PATH:START-END`.\n"
)
_SHORTEST_ADVICE = "Try `myc recall QUESTION`.\n"


def orientation(request: Request, budget: int) -> str:
    """Whole lines within so many bytes."""
    facts = [f"{fact}\n" for fact in _facts(request)]
    advice = _HOW_TO_BEGIN if 2 * len(_HOW_TO_BEGIN) <= budget else _SHORTEST_ADVICE
    for count in range(len(facts), -1, -1):
        cut = f"{len(facts) - count} lines over budget\n" if count < len(facts) else ""
        text = "".join([_OPENING, *facts[:count], advice, cut])
        if len(text.encode(errors="replace")) <= budget:
            return text
    return ""


def _facts(request: Request) -> list[str]:
    workspace = request.workspace
    if workspace.git_dir is None:
        return _gather(request)
    # New files in folders further down are seen once they are staged.
    watched = ("", "README.md", "README.rst", "AGENTS.md", "CLAUDE.md", "docs", "src", listing.EXCLUSIONS, ".gitignore")
    database = request.stores.quick_parts
    sources = {
        "stamps": [listing.stamp_of(workspace.absolute(path)) for path in watched],
        "staged": listing.stamp_of(f"{workspace.git_dir}/index"),
        "map": derived.made_from(database, "map"),
        "version": VERSION,
    }
    facts = list(derived.remembered(database, _PART, sources, partial(_gather, request)))
    # Gathering may have made the map, which must not count as a change next time.
    return list(
        derived.remembered(database, _PART, sources | {"map": derived.made_from(database, "map")}, lambda: facts)
    )


def _gather(request: Request) -> list[str]:
    from myc.indexer import language_setting
    from myc.memory.ranking import orientation

    listed = _listed(request)
    languages = language_setting.as_map(language_setting.globs(request.stores.quick_parts, request.workspace))
    sources = orientation.sources_among(listed, languages)
    return orientation.describe(listed, sources, _central(request, sources), partial(_text, request.workspace.root))


def _listed(request: Request) -> list[str]:
    workspace = request.workspace
    staged = f"{workspace.git_dir}/index"
    if not (workspace.git_dir and os.path.isfile(staged) and os.path.getsize(staged) > _LARGE_GIT_INDEX):
        return listing.list_files(workspace)
    tracked = os.fsdecode(git.run(workspace.root, "ls-files", "-z")).split("\0")[:-1]
    excluded = listing.exclusion_rules(workspace)
    return [path for path in tracked if not (excluded and excluded(path))]


def _central(request: Request, sources: dict[str, str]) -> list[str]:
    """From the last `myc map`, or from a new one if the project is small."""
    from myc.indexer.layouts import has_shared_layout
    from myc.indexer.queries import centrality

    files = centrality.last_central_files(request.stores.quick_parts)
    if len(sources) > 1 and _is_small(request, sources) and not request.current.index.would_wait():
        files = centrality.central_files(request.current.index.current(), request.stores.quick_parts)
    used = [file for file in files if file.dependents and file.path in sources and not has_shared_layout(file.path)]
    return [file.path for file in used[:_MOST_CENTRAL]]


def _is_small(request: Request, sources: dict[str, str]) -> bool:
    if len(sources) > MOST_INDEXED_FILES:
        return False
    files = filter(os.path.isfile, map(request.workspace.absolute, sources))
    return sum(map(os.path.getsize, files)) <= MOST_INDEXED_BYTES


def _text(root: str, path: str) -> str | None:
    from myc.indexer import sources

    try:
        return sources.read_text(root, path)
    except (FileNotFoundError, sources.Unreadable):
        return None
