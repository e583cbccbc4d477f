"""The stores as one request sees them. Each is brought up to date once, when the request first asks for it."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from myc.memory.records import Anchor, is_task_id
from myc.memory.service.stores import Stores
from myc.workspace.environment import Environment
from myc.workspace.errors import InputError

if TYPE_CHECKING:
    from myc.anchors.areas.files import WorkingFiles
    from myc.indexer.on_demand import OnDemandIndex
    from myc.indexer.queries.search import WordIndex
    from myc.indexer.targets import Target, Targets
    from myc.memory.facts.store import FactStore
    from myc.memory.notes.attaching import Attacher
    from myc.memory.notes.view import NoteView
    from myc.memory.notes.visible import VisibleNotes
    from myc.memory.records import Author, Warn
    from myc.memory.sharing.survey import Survey
    from myc.memory.statuses.noted_code import NotedCode
    from myc.memory.statuses.tracking import Tracker
    from myc.memory.storage.local_log import LocalLog


class Current:
    def __init__(
        self,
        stores: Stores,
        cwd: str,
        session: str | None,
        is_agent: bool,
        environment: Environment,
        warn: Warn,
        progress: Callable[[int, int], None] | None,
        without_rules: frozenset[str],
    ) -> None:
        self._stores = stores
        self._cwd = cwd
        self._session = session
        self._is_agent = is_agent
        self._environment = environment
        self._warn = warn
        self._progress = progress
        self._without_rules = without_rules

    @cached_property
    def writer(self) -> Author:
        """Who signs this request's notes, anchors and links."""
        from myc.memory.records import Author
        from myc.memory.storage.authorship import name_of_user

        return Author(name_of_user(self._stores.workspace, self._environment, self._stores.notes), self._is_agent)

    @property
    def log(self) -> LocalLog:
        """With all that the recovery copy, the spools and git's files have."""
        return self.survey.log

    @cached_property
    def survey(self) -> Survey:
        from myc.memory.sharing.survey import Survey
        from myc.memory.storage.local_log import LocalLog

        stores = self._stores
        log = LocalLog(stores.log, stores.workspace, self._warn, lambda: self.writer)
        log.synchronize()
        survey = Survey(log, stores.workspace, stores.notes, self._default_branch(), self._warn)
        survey.catch_up()
        if survey.taken_in:
            from myc.memory.tasks.claims import lost_claim_warnings

            for warning in lost_claim_warnings(log):
                self._warn(warning)
        return survey

    @property
    def view(self) -> NoteView:
        """It has caught up with the log, even if this request has written to that."""
        self._view.catch_up()
        return self._view

    @cached_property
    def _view(self) -> NoteView:
        from myc.memory.notes.view import NoteView

        return NoteView(self._stores.notes, self.log, lambda: self.survey.reach)

    @cached_property
    def index(self) -> OnDemandIndex:
        from myc.indexer.on_demand import OnDemandIndex

        return OnDemandIndex(lambda: self._stores.index, self._progress)

    @property
    def notes(self) -> VisibleNotes:
        from myc.memory.notes.visible import VisibleNotes

        return VisibleNotes(self.view, self._session)

    @cached_property
    def statuses(self) -> Tracker:
        from myc.memory.statuses.tracking import Tracker

        stores = self._stores
        return Tracker(self.view, stores.places, self.index, lambda: stores.evidence, self._without_rules)

    @cached_property
    def noted_code(self) -> NotedCode:
        from myc.memory.statuses.noted_code import NotedCode

        return NotedCode(self.statuses, self.notes)

    @cached_property
    def targets(self) -> Targets:
        from myc.indexer.targets import Targets

        return Targets(self._stores.workspace, self._cwd, self.index.current)

    @cached_property
    def targets_for_writing(self) -> Targets:
        """A write must not wait while another process indexes."""
        from myc.indexer.targets import TargetsWithoutWaiting

        if self.index.would_wait():
            return TargetsWithoutWaiting(self._cwd, self.index.as_left(), self.index.current, self._warn)
        return self.targets

    def anchor_target(self, written: str, targets: Targets | None = None) -> Target:
        """It may also be a folder or a glob. By default it is read as for a write."""
        from myc.anchors.areas.targets import anchor_target

        targets = targets or self.targets_for_writing
        return anchor_target(written, targets, self._stores.workspace, self._cwd, lambda: self.area_files)

    @cached_property
    def area_files(self) -> WorkingFiles:
        from myc.anchors.areas.files import WorkingFiles

        return WorkingFiles(self.index.as_left() if self.index.would_wait() else self.index.current())

    @cached_property
    def words(self) -> WordIndex:
        self._stores.words.catch_up(self.index.current())
        return self._stores.words

    @cached_property
    def facts(self) -> FactStore:
        from myc.memory.facts.store import FactStore

        return FactStore(self._stores.workspace, self.log, self._stores.quick_parts, self._warn)

    def new_attacher(self) -> Attacher:
        from myc.memory.notes.attaching import Attacher

        # The index only helps to list lookalikes, which is not worth waiting for another process.
        index = self.index.as_left() if self.index.would_wait() else self.index.current()
        return Attacher(self.view, index, self._stores.evidence, self._warn, self.check_may_confirm)

    def check_may_confirm(self) -> None:
        """Anchoring a note to new code is no confirmation, and is always allowed."""
        if self._confirmations_reserved_by:
            raise InputError(
                "needs_person",
                f"Confirmations are reserved for people, by {self._confirmations_reserved_by}. An agent can still"
                " correct a note's text (`myc update` without --confirm), drop a note and store new ones."
                " Ask a person to run `myc triage` for the rest.",
            )

    def check_may_detach(self, anchor: Anchor) -> None:
        """To take a suspect anchor off and add it again would confirm it. A task has nothing to vouch for."""
        if anchor.suspect and not is_task_id(anchor.note) and self._confirmations_reserved_by:
            raise InputError(
                "needs_person",
                f"{anchor.id} is suspect, so removing it counts as a confirmation, and those are reserved for people"
                f" by {self._confirmations_reserved_by}. An agent can still correct the note's text (`myc update`"
                " without --confirm), or drop the note. Ask a person to run `myc triage` for the rest.",
            )

    @cached_property
    def _confirmations_reserved_by(self) -> str | None:
        from myc.workspace.settings import confirmations_reserved_by

        return confirmations_reserved_by(self._environment, self._stores.workspace.root) if self._is_agent else None

    def warn_of_nested_projects(self, *, thorough: bool = False) -> None:
        from myc.memory.sharing import nested

        for folder in nested.nested_folders(self._stores.workspace, self._stores.notes, thorough=thorough):
            self._warn(f"{folder} {nested.NOT_READ}. {nested.remedy(folder)}")

    def _default_branch(self) -> str | None:
        from myc.workspace import derived, settings

        asked = (self._environment, self._stores.workspace.root, "default_branch")
        try:
            read = partial(settings.setting, *asked)
            chosen = derived.remembered(self._stores.notes, "default branch", settings.sources_of(*asked), read)
        except (InputError, OSError) as error:
            # A mistake in the settings must not keep anyone from their notes.
            self._warn(f"The usual default branch is assumed. {error}")
            return None
        return str(chosen) if chosen else None
