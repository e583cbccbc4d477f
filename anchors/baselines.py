"""A capture's baseline: what the tree was like when it was made, and which files have changed since.

That tree is a commit, overlaid with this checkout's record of what was uncommitted at the time.
"""

from __future__ import annotations

from functools import cached_property
from posixpath import splitext
from typing import NamedTuple

from myc.anchors import commit_diff
from myc.anchors.core.change import Change, kind_of
from myc.anchors.core.document import Span
from myc.anchors.core.tokens import words_of
from myc.anchors.evidence import Evidence
from myc.anchors.records import Place
from myc.anchors.routes import Routes
from myc.anchors.snapshots import OldTree, OldVersions, WorkingTree
from myc.grammars.detection import LanguageMap
from myc.indexer.index import Index
from myc.workspace import git

# Without the old tree, candidates are the files that mention a name this rare.
_RARE_NAME_FILES = 20


class Baseline(NamedTuple):
    change: Change
    # False when the commit, or what was uncommitted at the time, is not to be had in this checkout.
    is_complete: bool
    # True when nothing of the old tree is to be had, as in a shallow clone.
    is_missing: bool = False

    def content(self, path: str) -> str | None:
        assert isinstance(self.change.before, OldTree)
        return self.change.before.content(path)

    def had(self, place: Place) -> bool:
        """Whether the old tree shows the file, and the symbol in it."""
        document = self.change.before.documents([place.path]).get(place.path)
        return document is not None and (not place.symbol or place.symbol in document.units_by_name())

    def refusal(self, path: str) -> str | None:
        """Why the old version of a file is not to be had, though the old tree lists it."""
        assert isinstance(self.change.before, OldTree)
        return self.change.before.refusal(path)

    def has_read(self, path: str) -> bool:
        """Whether it is known what the file held, so that old code in it can be told from new."""
        return not self.is_missing and self.refusal(path) is None


class Baselines:
    """Loads each baseline once, for one state of the working tree."""

    def __init__(self, index: Index, evidence: Evidence, tree: WorkingTree) -> None:
        self.versions = OldVersions(index, evidence)
        self.routes = Routes(index.workspace)
        self._index = index
        self._evidence = evidence
        self._tree = tree
        self._in_git = index.workspace.git_dir is not None
        self._root = index.workspace.root
        self._loaded: dict[tuple[str | None, str | None], Baseline] = {}

    def since(self, commit: str | None, baseline: str | None) -> Baseline:
        if (commit, baseline) not in self._loaded:
            self._loaded[commit, baseline] = self._load(commit, baseline)
        return self._loaded[commit, baseline]

    @cached_property
    def at_head(self) -> Baseline:
        return self.since(git.head(self._root), None)

    @property
    def uncommitted(self) -> Change:
        """The change from HEAD to the working tree."""
        return self.at_head.change

    def has_state_between(self, commit: str | None, path: str) -> bool:
        """Whether the file's code had some state between the commit and the working tree."""
        route = self.routes.since(commit)
        steps = route.steps
        first = next(iter(route.touching(path)), None)
        if first is None:
            return False
        if first < len(steps) - 1:
            return True
        # Only the last commit changed it, so that version lies in between only if the file was edited again. Its
        # content is compared too, because git also lists files that were only touched, as all are in a copied checkout.
        return steps[-1][path][1] != self._tree.content(path) and path in self.uncommitted.paths([])

    def is_excluded(self, path: str) -> bool:
        """Whether the file exists, but is left out of the index."""
        return path not in self._listed and path not in self._tree.outside and self._tree.exists(path)

    def _load(self, commit: str | None, baseline: str | None) -> Baseline:
        committed = git.tree(self._root, commit) if commit and self._in_git else None
        overlay = self._evidence.baseline(baseline) if baseline else None
        if committed is None and (commit or overlay is None):
            change = Change(OldTree(self.versions, {}), self._tree, self._paths_by_words)
            return Baseline(change, is_complete=False, is_missing=True)
        contents = {**(committed or {}), **(overlay or {})}
        tracked, filtered = commit_diff.compare(self._index, self.versions.blobs, commit, committed or {})
        paths = {*tracked, *(overlay or ()), *(self._listed - contents.keys())}
        # Code is not followed into an excluded file. Deleted files stay, so that their code can claim its successors.
        paths = {path for path in paths if not self.is_excluded(path)}
        old = OldTree(self.versions, contents, filtered.difference(overlay or ()))
        change = Change(old, self._tree, lambda spans: paths)
        return Baseline(change, is_complete=baseline is None or overlay is not None)

    @cached_property
    def _listed(self) -> set[str]:
        return self._index.paths()

    def _paths_by_words(self, spans: list[Span]) -> set[str]:
        """With no old tree to compare, ask the index where a span's name and its rare words occur."""
        paths: set[str] = set()
        for span in spans:
            own = span.definition or span.host
            # The index lists no mentions for a language whose uses are not followed.
            if own.kind == "file" or not span.document.has_grammar:
                languages = self._tree.languages
                own_type = type_of(span.document.path, languages)
                paths.update(path for path in self._listed if type_of(path, languages) == own_type)
                continue
            for unit in own.with_ancestors()[:-1]:
                paths.update(symbol.path for symbol in self._index.symbols_named(unit.name))
            mentions = [self._index.paths_mentioning(word) for word in sorted(words_of(own.source.decode()))]
            rarest_first = sorted(filter(None, mentions), key=len)
            # The two rarest words count even if they are not rare.
            paths.update(*rarest_first[:2])
            paths.update(*(files for files in rarest_first if len(files) <= _RARE_NAME_FILES))
        return paths


def type_of(path: str, languages: LanguageMap) -> str:
    """Its family of languages, or else its extension."""
    return kind_of(path, languages) or splitext(path)[1]
