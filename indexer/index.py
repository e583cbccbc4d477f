"""One checkout's index. It is disposable: all of it can be read again from the files."""

import os
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars import language_named
from myc.indexer import language_setting, refresh, sources
from myc.indexer.records import DefinitionId, IndexSummary, Problem, Symbol
from myc.indexer.schema import SCHEMA
from myc.indexer.watching.barrier import watcher_vouches
from myc.workspace import state
from myc.workspace.derived import open_derived
from myc.workspace.root import Workspace

if TYPE_CHECKING:
    from myc.grammars.detection import LanguageMap
    from myc.grammars.language import Language
    from myc.indexer.sparse import SparseFiles

# How alike two names must be, out of 100, for one to be offered for the other.
SIMILAR_NAME = 72

_SYMBOLS = "SELECT name, qualified_name, kind, path, start, end FROM symbols JOIN files ON files.id = file"


class Moment(NamedTuple):
    """A state of the index. The epoch is new after each rebuild, and the generation after each update."""

    epoch: str
    generation: int


class Index:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.database = open_derived(workspace.local_file(state.INDEX), SCHEMA)

    def refresh(
        self,
        *,
        full: bool = False,
        alone: bool = False,
        only: Collection[str] | None = None,
        progress: refresh.Progress | None = None,
    ) -> int:
        """Catch up with the files, and return how many this process parsed.

        A running watcher is asked to do it, unless `alone` is set. `only` names all that may have changed.
        """
        may_ask = not (full or alone or only) and refresh.follows_settings(self.database, self.workspace)
        if may_ask and watcher_vouches(self.workspace, self.moment().epoch, lambda: refresh.toolchain(self.database)):
            return 0
        return refresh.refresh(self.database, self.workspace, full=full, only=only, progress=progress)

    def is_built(self) -> bool:
        """Whether a refresh would read only the files that have changed."""
        return refresh.is_built(self.database)

    def languages(self) -> "LanguageMap":
        """How this workspace tells the language of any text, such as an old version of a file."""
        return language_setting.as_map(language_setting.globs(self.database, self.workspace))

    def language_of(self, path: str) -> "Language | None":
        """The language that a file was indexed in. For one that is not listed, that which its path tells."""
        rows = self.database.rows("SELECT language FROM files WHERE path = ?", os.fsencode(path))
        if not rows:
            return self.languages().language_of(path)
        return language_named(rows[0][0]) if rows[0][0] else None

    def among(self, paths: Collection[str]) -> set[str]:
        """Those of the paths that the index lists."""
        return set(refresh.known_stamps(self.database, paths))

    def content(self, path: str) -> str | None:
        """The id of the bytes that a source file had when it was indexed."""
        content: str | None = self.database.value("SELECT content FROM files WHERE path = ?", os.fsencode(path))
        return content

    def with_content(self, starts: Collection[str]) -> list[tuple[str, str]]:
        """The path and the id of each source file whose id starts in one of these ways."""
        lengths = {len(start) for start in starts}
        sql = f"SELECT path, content FROM files WHERE substr(content, 1, ?) IN ({', '.join('?' * len(starts))})"
        rows = (row for length in lengths for row in self.database.rows(sql, length, *starts))
        return [(os.fsdecode(path), content) for path, content in rows]

    def summary(self, parsed: int) -> IndexSummary:
        files, other_files, symbols = self.database.rows(
            "SELECT (SELECT count(*) FROM summaries),"
            " (SELECT count(*) FROM files WHERE family IS NULL AND problem IS NULL), (SELECT count(*) FROM symbols)"
        )[0]
        return IndexSummary(
            files, parsed, symbols, self.problems(skipped=True), self.problems(skipped=False), other_files
        )

    def problems(self, *, skipped: bool) -> list[Problem]:
        """The files that were skipped, or else those that parsed only in part."""
        rows = self.database.rows(
            "SELECT path, problem FROM files WHERE problem IS NOT NULL"
            " AND EXISTS (SELECT 1 FROM summaries WHERE file = files.id) != ? ORDER BY path",
            skipped,
        )
        return [Problem(os.fsdecode(path), problem) for path, problem in rows]

    def sparse_files(self) -> "SparseFiles | None":
        """None where git looks for every tracked file on disk."""
        if not self.database.value("SELECT 1 FROM sparse_files LIMIT 1"):
            return None
        from myc.indexer.sparse import SparseFiles

        return SparseFiles(self.database, self.workspace)

    def with_assumed_encoding(self) -> list[str]:
        """The source files that are not Unicode, and were read as a Western European code page."""
        return sorted(self._paths("SELECT path FROM files WHERE is_assumed"))

    def moment(self) -> Moment:
        return Moment(*self.database.rows("SELECT epoch, generation FROM state")[0])

    def changed_since(self, moment: Moment) -> set[str] | None:
        """The paths that have appeared, changed or gone. None if the index was rebuilt in between."""
        if moment.epoch != self.moment().epoch:
            return None
        return self._paths("SELECT path FROM changes WHERE generation > ?", moment.generation)

    def paths(self) -> set[str]:
        # Every resolution of calls starts here, and one row is several times as quick to read as thousands.
        joined = self.database.value("SELECT CAST(group_concat(path, x'00') AS BLOB) FROM files")
        return set(os.fsdecode(joined).split("\0")) if joined else set()

    def source_paths(self) -> set[str]:
        return self._paths("SELECT path FROM summaries JOIN files ON files.id = file")

    def paths_in(self, family: str) -> set[str]:
        """The source files in one family of languages."""
        return self._paths("SELECT path FROM summaries JOIN files ON files.id = file WHERE family = ?", family)

    def paths_mentioning(self, name: str, most: int = -1) -> set[str]:
        """The files that call, pass or rename something of this name."""
        name = name.encode(errors="replace").decode()
        return self._paths("SELECT path FROM mentions JOIN files ON files.id = file WHERE name = ? LIMIT ?", name, most)

    def symbols_named(self, name: str, path: str | None = None) -> list[Symbol]:
        """With a path, `name` must be the whole qualified name."""
        name = name.encode(errors="replace").decode()
        if path is not None:
            return self._symbols("path = ? AND qualified_name = ?", os.fsencode(path), name)
        found = self._symbols("name IN (?, ?)", name, name.rpartition(".")[2])
        return [symbol for symbol in found if symbol.answers_to(name)]

    def symbols_in(self, path: str) -> list[Symbol]:
        return self._symbols("path = ?", os.fsencode(path))

    def definitions_in(self, path: str) -> dict[DefinitionId, Symbol]:
        """The file's symbols in source order, each under its identity."""
        rows = self.database.rows(
            "SELECT name, qualified_name, kind, start, end, signature, occurrence"
            " FROM symbols JOIN files ON files.id = file WHERE path = ? ORDER BY position",
            os.fsencode(path),
        )
        definitions = {}
        for name, qualified_name, kind, start, end, signature, occurrence in rows:
            identity = DefinitionId(path, qualified_name, signature, occurrence)
            definitions[identity] = Symbol(name, qualified_name, kind, path, start, end)
        return definitions

    def names_starting(self, start: str, most: int) -> list[str]:
        """Plain names, or once `start` has a dot, qualified ones."""
        start = start.encode(errors="replace").decode()
        column = "qualified_name" if "." in start else "name"
        sql = f"SELECT DISTINCT {column} FROM symbols WHERE {column} >= ? AND {column} < ? LIMIT ?"
        return [name for (name,) in self.database.rows(sql, start, f"{start}\U0010ffff", most)]

    def similar_names(self, name: str, most: int = 5) -> list[str]:
        from rapidfuzz import fuzz, process

        names = [known for (known,) in self.database.stream("SELECT DISTINCT name FROM symbols")]
        close = process.extract(
            name.rpartition(".")[2],
            names,
            scorer=fuzz.ratio,
            processor=str.lower,
            limit=most,
            score_cutoff=SIMILAR_NAME,
        )
        return [known for known, _, _ in close]

    def packed_summary(self, path: str) -> bytes | None:
        """What `summary_storage.unpack` makes a `FileSummary` of. None for a file that was not parsed."""
        data: bytes | None = self.database.value(
            "SELECT data FROM summaries JOIN files ON files.id = file WHERE path = ?", os.fsencode(path)
        )
        return data

    def packed_library(self, family: str) -> bytes | None:
        """The same for a family's standard library. None where that is not outlined."""
        data: bytes | None = self.database.value("SELECT data FROM libraries WHERE family = ?", family)
        return data

    def text(self, path: str) -> str | None:
        try:
            return sources.read_text(self.workspace.root, path)
        except (FileNotFoundError, sources.Unreadable):
            return None

    def close(self) -> None:
        self.database.close()

    def _symbols(self, condition: str, *parameters: object) -> list[Symbol]:
        rows = self.database.rows(f"{_SYMBOLS} WHERE {condition} ORDER BY path, position", *parameters)
        return [
            Symbol(name, qualified, kind, os.fsdecode(path), *lines) for name, qualified, kind, path, *lines in rows
        ]

    def _paths(self, sql: str, *parameters: object) -> set[str]:
        return {os.fsdecode(path) for (path,) in self.database.stream(sql, *parameters)}
