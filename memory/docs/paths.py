"""Find the mentioned files, folders and modules that were deleted or moved."""

from __future__ import annotations

import posixpath
import re
import sys
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from myc.anchors.records import Place
from myc.indexer.prose.roles import role_of_page
from myc.memory.docs import authorship, rewording
from myc.memory.docs.addresses import Address, Addresses, rewritten
from myc.memory.docs.authorship import Claim
from myc.memory.docs.following import whole_file
from myc.memory.docs.history import Edit, History
from myc.memory.docs.meaning import is_top_level
from myc.memory.docs.moves import Move, Moves
from myc.memory.docs.pages import is_for_contributors, is_own_code, is_test_code, is_within_reach, sample_folder
from myc.memory.docs.qualifiers import module_of
from myc.memory.docs.records import Mention, Reference, outdated
from myc.memory.docs.spelling import parts_of, plain
from myc.memory.docs.survival import Survival
from myc.memory.docs.today import Today, upwards
from myc.workspace import git

# The reader's own project has these too.
_ANYONES = re.compile(
    r"(?:\./)?(?:\.[\w./-]+|(?:src/|lib/|app/|tests?/)?(?:setup|main|index|app|server|config|settings|conftest|__\w+__|manage|tox"
    r"|pyproject|package(?:-lock)?|[tj]sconfig|requirements[\w-]*|composer|pom|build|yarn|poetry|pytest|mypy|MANIFEST|go|Cargo"
    r"|docker-compose|test|example|lib|mod|models|views|urls|[\w-]+\.config)\.\w+|\w+file(?:\.\w+)?"
    r"|(?:src|lib|app|bin|dist|build|tests?|docs?|public|static|vendor|node_modules|templates|config|examples?|scripts)/?)"
)
# Such as Node.js.
_FRAMEWORK = re.compile(r"[A-Z]\w*\.js|(?:node|vue|next|nuxt|three|express)\.js")


class _Lost(NamedTuple):
    page: str
    mention: Mention
    address: Address
    # For a folder, the edit that deleted its last file.
    edit: Edit
    # What the page has to have said before that.
    word: str


class Paths:
    def __init__(self, today: Today, history: History, addresses: Addresses) -> None:
        self._today = today
        self._history = history
        self._addresses = addresses
        self._survival = Survival(today)
        self._moves = Moves(today, history)

    def outdated(self, pages: Mapping[str, list[Mention]]) -> list[Reference]:
        """Names count as the modules that they start with."""
        if not self._history.deletions:
            return []
        found = (
            self._lost_module(page, mention) if mention.kind == "name" else self._lost_path(page, mention)
            for page, mentions in pages.items()
            for mention in filterfalse(self._addresses.is_about_another, mentions)
        )
        lost = list(filter(None, found))
        # What was once committed may now be built.
        asked = {path for each in lost for path in (each.address.path, each.edit.path)}
        ignored = git.ignored(self._history.root, asked) if asked else set()
        claims = {
            each: Claim.of(each.page, self._today.line(each.page, each.mention.line), each.word, each.edit.step)
            for each in lost
            if ignored.isdisjoint((each.address.path, each.edit.path))
        }
        # A link that leads nowhere is wrong whenever it was written.
        links = (each for each in claims if each.mention.form == "marked" and each.mention.kind != "name")
        sure = {each for each in links if not each.address.is_former}
        upheld = authorship.upheld(self._history, {claim for each, claim in claims.items() if each not in sure})
        references = (self._reference(each) for each, claim in claims.items() if each in sure or claim in upheld)
        return list(filter(None, references))

    def _lost_path(self, page: str, mention: Mention) -> _Lost | None:
        written = mention.parts[0].rstrip("/")
        name = posixpath.basename(written)
        if name not in self._by_name:
            return None
        addresses = self._addresses.of(page, mention, self._is_gone)
        is_followed = mention.form == "marked"
        if (
            is_followed
            and not mention.source
            and not written.startswith("/")
            and addresses
            and addresses[0].path in self._deleted
        ):
            addresses = addresses[:1]
        if any(self._today.exists(each.path) for each in addresses):
            return None
        if not is_followed:
            tail = written.removeprefix("./")
            # A whole path that has moved into a folder is outdated, though it is still the end of one.
            # A header is named from the folder that the compiler searches.
            is_whole = "/" in tail and tail in self._history.deletions and not tail.endswith((".h", ".hpp", ".hh"))
            if (self._today.ending_with(tail) and not is_whole) or (
                mention.form == "word" and _FRAMEWORK.fullmatch(written)
            ):
                return None
            ends = [
                path for path in self._by_name[name] if path.endswith(f"/{tail}") and _is_in_reach(page, path, tail)
            ]
            ends.sort(key=lambda path: self._deleted[path].step, reverse=True)
            addresses += [Address(path, path.removesuffix(f"/{tail}")) for path in ends if mention.form != "example"]
        for address in addresses:
            edit = self._deleted.get(address.path)
            if edit and not (edit.path != address.path and self._is_now_a_page(name)):
                is_meant = is_followed or not self._is_anyones(page, mention)
                return _Lost(page, mention, address, edit, name) if is_meant else None
        return None

    def _is_gone(self, path: str) -> bool:
        return path in self._deleted and not self._today.exists(path)

    def _is_anyones(self, page: str, mention: Mention) -> bool:
        """Whether it may be a file of the reader's, or one that the program itself reads or writes."""
        written = mention.parts[0]
        if _ANYONES.fullmatch(written) and not is_for_contributors(page) and not self._is_own_source(page, written):
            return True
        if role_of_page(written) == "changelog" and "/" in written:
            # It shows how to name an entry, and each release deletes those.
            return True
        if self._today.has_template_of(posixpath.basename(written.rstrip("/"))) and "." in written:
            return True
        is_source = self._history.languages.language_of(written) is not None
        if is_source and "/" in written:
            return False
        word = max(re.findall(r"\w+", posixpath.basename(written.rstrip("/"))), key=len, default="")
        quoted = re.compile(rf"""["'`](?:[^"'`\s]*/)?{re.escape(written.removeprefix("./").rstrip("/"))}/?["'`]""")
        holders = (path for path in self._today.holders(word) if self._history.languages.language_of(path))
        return not is_source and any(quoted.search(self._today.code(path)) for path in holders if is_own_code(path))

    def _is_own_source(self, page: str, written: str) -> bool:
        """A README that names `src/app.py`, in a repository that had just that file, means it."""
        is_source = self._history.languages.language_of(written) is not None and not re.search(
            r"setup\.|conftest|config\.", written
        )
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(page), written))
        return is_source and (beside in self._deleted or ("/" in written and written in self._deleted))

    def _is_now_a_page(self, name: str) -> bool:
        """A site serves `guide/` from `guide.md` or `Guide.md` too."""
        stems, extensions = (name, name.capitalize(), name.upper()), ("md", "mdx", "rst", "html")
        return any(self._today.ending_with(f"{stem}.{extension}") for stem in stems for extension in extensions)

    def _lost_module(self, page: str, mention: Mention) -> _Lost | None:
        parts = mention.parts
        if mention.file:
            return None
        if mention.form in ("example", "word", "key") and len(parts) < 3 and not mention.is_call:
            # As `shop.log` is, it may be the name of a file.
            return None
        first_shown = len(parts) - len(parts_of(mention.text))
        for count in range(len(parts), max(first_shown, 0), -1):
            module = parts[:count]
            if (
                mention.source
                or module[-1] not in self._by_module
                or (count == 1 and mention.form not in ("import", "marked"))
            ):
                continue
            if self._today.modules(module) or self._today.ending_with("/".join(module)):
                return None
            if count == 1 and mention.form == "marked" and self._today.symbols(module[0]):
                # A role with one word may well mean a definition.
                return None
            # A crate's folder need not have its name.
            if (
                "::" in mention.text
                and plain(module[0]) in self._today.project_names
                and self._today.modules(module[1:] or module)
            ):
                return None
            for edit in self._by_module[module[-1]]:
                is_meant = module_of(edit.path)[-count:] == module and is_within_reach(page, edit.path, "")
                if is_meant and self._is_importable(module, edit.path, mention):
                    if count > 1 and self._survival.is_in_module(module[:-1], module[-1]):
                        return None
                    if not self._history.is_recent(edit.step) and self._survival.is_module_used(module):
                        return None
                    is_package = edit.path.endswith((".java", "/__init__.py"))
                    path = posixpath.dirname(edit.path) if is_package else edit.path
                    return _Lost(page, mention, Address(path, ""), edit, module[-1])
        return None

    def _is_importable(self, module: tuple[str, ...], path: str, mention: Mention) -> bool:
        if not path.endswith(".py"):
            return len(module) > 1 and ("::" in mention.text or mention.form == "import" or len(module) > 2)
        if len(module) == 1 and module[0] in sys.stdlib_module_names:
            return False
        return is_top_level(self._today, self._history, module[0], path)

    def _reference(self, lost: _Lost) -> Reference | None:
        page, mention, address, edit, _ = lost
        is_folder = edit.path != address.path
        move = self._moves.of_folder(address.path, edit.step) if is_folder else self._moves.of_file(edit)
        is_only_the_end = mention.kind != "name" and address.base not in upwards(posixpath.dirname(page))
        # Such as `shop.py`, which has become the package `shop`.
        is_only_the_end |= (
            mention.form != "marked"
            and plain(mention.text.partition(".")[0]) in self._today.project_names
            and "/" not in mention.text
        )
        is_telling = (move and "/" in mention.parts[0]) or (is_for_contributors(page) and mention.form == "span")
        if is_only_the_end and self._history.is_long_ago(edit.step) and not is_telling:
            # A guide may well give the reader's file a name that one of the project's once had.
            return None
        was = Place(f"{address.path}/" if is_folder else address.path, 0, 0)
        replacement = None
        if move and move.is_certain and mention.kind == "name":
            replacement = _module_renamed(lost, move)
        elif move and move.is_certain and mention.kind == "path":
            replacement = rewritten(mention, address, move.path)
            if "/" not in mention.text and mention.form != "marked":
                replacement = posixpath.basename(move.path)
        now = move and whole_file(self._today, move.path)
        return outdated(page, mention, was, now, self._history.cause(edit.step), replacement)

    @cached_property
    def _deleted(self) -> dict[str, Edit]:
        """The last deletion of each file, and in each folder."""
        found: dict[str, Edit] = {}
        for edit in sorted(edits[0] for edits in self._history.deletions.values()):
            found.update(dict.fromkeys(upwards(edit.path), edit))
        return found

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in self._deleted:
            found[posixpath.basename(path)].append(path)
        return dict(found)

    @cached_property
    def _by_module(self) -> dict[str, list[Edit]]:
        found = defaultdict(list)
        for edit in sorted((edits[0] for edits in self._history.deletions.values()), reverse=True):
            if module := module_of(edit.path):
                found[module[-1]].append(edit)
        return dict(found)


def _is_in_reach(page: str, path: str, tail: str) -> bool:
    """Whether the end of a path, as a page gives it, is likely to mean this file."""
    if path.startswith(f"{posixpath.dirname(page)}/") and "/" in page:
        return is_own_code(path) and (bool(sample_folder(path)) or "/" in tail)
    is_elsewhere = (sample_folder(path) or is_test_code(path.removesuffix(tail))) and not is_for_contributors(page)
    return is_own_code(path) and not is_elsewhere and "." in posixpath.basename(tail)


def _module_renamed(lost: _Lost, move: Move) -> str | None:
    """Only where the module is all that is named. What is named inside one is followed by itself."""
    parts, extension = lost.mention.parts, posixpath.splitext(lost.edit.path)[1]
    before = module_of(lost.edit.path)
    after = module_of(f"{move.path}__init__{extension}" if move.path.endswith("/") else move.path)
    new = rewording.from_the_same_start(parts, before, after) if before[-len(parts) :] == parts else None
    if new is None or (extension == ".rs" and new[0] != parts[0]):
        return None
    return rewording.respelled(lost.mention, new)
