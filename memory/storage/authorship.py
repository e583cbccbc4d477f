"""Record who wrote an operation."""

from __future__ import annotations

import re
import time

from myc.memory.records import Author, Edit
from myc.workspace import derived, git
from myc.workspace.database import Database
from myc.workspace.environment import Environment
from myc.workspace.git_settings import settings_sources
from myc.workspace.root import Workspace

# Tasks name their authors in claims and comments, and facts their owners.
_SIGNED_ENTITIES = ("note", "anchor", "link")
_LONGEST_NAME = 80
_PART = "user name"
# A file that git includes from another is not watched, so a change there shows after this long.
_SECONDS_KEPT = 3600


def is_signed(edit: Edit) -> bool:
    """A decision to withhold is myc's own."""
    return edit.entity in _SIGNED_ENTITIES and "withheld" not in edit.fields


def signed(edit: Edit, author: Author) -> Edit:
    """Read it with `author_of`, from one operation. In an item's fold, `agent` could be an earlier author's."""
    signature = {"by": author.name, "agent": True} if author.is_agent else {"by": author.name}
    return edit._replace(fields=edit.fields | signature)


def name_of_user(workspace: Workspace, environment: Environment, kept: Database) -> str:
    """Git's `user.name`, or else the login. `kept` holds git's answer, since asking costs as much as the write."""
    configured = _configured_name(workspace, kept) if workspace.git_dir else ""
    return configured or _fit_to_share(environment.user) or "someone"


def _configured_name(workspace: Workspace, kept: Database) -> str:
    def ask_git() -> tuple[str, float]:
        answer = git.run(workspace.root, "config", "user.name", may_fail=True)
        return _fit_to_share(answer.decode(errors="replace")), time.time()

    last = derived.last_value(kept, _PART)
    if last and not 0 <= time.time() - last[1] < _SECONDS_KEPT:
        derived.forget(kept, _PART)
    return str(derived.remembered(kept, _PART, settings_sources(workspace), ask_git)[0])


def _fit_to_share(name: str) -> str:
    """One printable line with no e-mail address. A name that is only an address keeps its part before the @."""
    name = "".join(character if character.isprintable() else " " for character in name)
    without_addresses = re.sub(r"\S+@\S+", "", name).strip() or name.partition("@")[0].strip(" <(")
    return " ".join(without_addresses.split())[:_LONGEST_NAME]
