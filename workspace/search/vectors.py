"""A set of numbered texts, searchable by meaning. sqlite-vec scans one bit a dimension, and the best are rescored."""

from __future__ import annotations

import hashlib
import json
import math
import os
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import NamedTuple, TypeVar

import numpy as np

from myc.workspace import derived
from myc.workspace.search.embedding import Embedder, Vectors

RESCORED = 150
# sqlite-vec scans the texts once for each result that it picks, so limiting the distance makes it several times as
# fast. Each pair is a number of texts, and the share of bits that may differ up to that number. The last two shares
# stand for cosines of about 0.2 and 0.35.
_RADII = ((2_000, 1.0), (20_000, 0.44), (math.inf, 0.39))
# sqlite-vec scans one chunk at a time. This size halves the slowest searches, and smaller ones cost more to open.
_CHUNK = 256
# A centred cosine leaves out this share of the mean of this many nearest texts.
_SHARED = 0.75
_CROWD = 60

_PART = "vectors"
_SCHEMA = """
-- The texts have been embedded up to this mark.
CREATE TABLE progress (mark INTEGER NOT NULL);
INSERT INTO progress VALUES (0);
-- A negative number is left from an earlier numbering, and is kept only to be found by its digest.
CREATE TABLE vectors (number INTEGER PRIMARY KEY, digest BLOB NOT NULL, vector BLOB NOT NULL);
CREATE INDEX vectors_by_digest ON vectors (digest)
"""


Other = TypeVar("Other")


class Probe(NamedTuple):
    """A query's vector, and the texts whose bits are nearest to it."""

    vector: Vectors
    nearest: list[int]


class Nearness(NamedTuple):
    cosine: float
    # The cosine without what the nearest texts have in common, such as the project's subject. It tells them apart.
    centred: float


class VectorIndex:
    def __init__(self, path: str, embedder: Embedder) -> None:
        """Each model has a file of its own. Call `follow` before anything else."""
        self.embedder = embedder
        self.database = database = derived.open_derived(path, _SCHEMA)
        # Every search reads all the bits, which is more than SQLite's cache holds.
        database.run(f"PRAGMA mmap_size = {1 << 30}")
        package = find_spec("sqlite_vec")
        assert package and package.origin
        database.load_extension(os.path.join(os.path.dirname(package.origin), "vec0"))

    def follow(self, owner: str, numbering: str) -> None:
        """Say whose texts these are. A new owner's are embedded afresh, while new numbers reuse the old vectors."""
        sources = {"owner": owner, "numbering": numbering}
        if not derived.is_current(self.database, _PART, sources):
            self._start_again(sources)

    @property
    def mark(self) -> int:
        return int(self.database.value("SELECT mark FROM progress"))

    def put(self, items: Sequence[tuple[int, str]], mark: int) -> None:
        """A text that is here already, under any number, is not embedded again."""
        database = self.database
        digests = [hashlib.blake2b(text.encode(errors="replace"), digest_size=12).digest() for _, text in items]
        stored = {digest: database.value("SELECT vector FROM vectors WHERE digest = ?", digest) for digest in digests}
        new = {digest: text for digest, (_, text) in zip(digests, items, strict=True) if stored[digest] is None}
        vectors = self.embedder.embed(list(new.values())).astype(np.float16)
        stored.update(zip(new, (vector.tobytes() for vector in vectors), strict=True))
        with database.transaction():
            if self.mark >= mark:
                return  # Another process got there first, perhaps with newer texts.
            self.remove([number for number, _ in items])
            for (number, _), digest in zip(items, digests, strict=True):
                database.run("INSERT INTO vectors VALUES (?, ?, ?)", number, digest, stored[digest])
                database.run(
                    "INSERT INTO signs (rowid, bits) VALUES (?, vec_bit(?))", number, _signs(_vectors(stored[digest]))
                )
            database.run("UPDATE progress SET mark = ?", mark)

    def remove(self, numbers: Collection[int]) -> None:
        with self.database.transaction():
            for number in numbers:
                if self.database.value("DELETE FROM vectors WHERE number = ? RETURNING 1", number):
                    self.database.run("DELETE FROM signs WHERE rowid = ?", number)

    def numbers(self) -> set[int]:
        return {number for (number,) in self.database.stream("SELECT number FROM vectors INDEXED BY vectors_by_digest")}

    def probe(self, query: str) -> Probe:
        (vector,) = self.embedder.embed([query])
        size = self.database.value("SELECT max(number) FROM vectors") or 0
        radius = next(share for most, share in _RADII if size <= most) * len(vector)
        sql = "SELECT rowid FROM signs WHERE bits MATCH vec_bit(?) AND k = ? AND distance < ?"
        return Probe(vector, [number for (number,) in self.database.rows(sql, _signs(vector), RESCORED, radius)])

    def probe_during(self, query: str, other_work: Callable[[], Other]) -> tuple[Probe, Other]:
        """The model and SQLite both release the interpreter's lock, so two searches take as long as the slower."""
        with ThreadPoolExecutor(1) as pool:
            probing = pool.submit(self.probe, query)
            other = other_work()
            return probing.result(), other

    def cosines(self, probe: Probe, also: Collection[int] = ()) -> dict[int, float]:
        """To the query, of the nearest texts and of those numbered in `also`."""
        numbers, vectors = self._stored(probe, also)
        return dict(zip(numbers, _products(vectors, probe.vector).tolist(), strict=True))

    def nearness(
        self, probe: Probe, also: Collection[int] = (), stressed: Vectors | None = None
    ) -> dict[int, Nearness]:
        """Of the same texts as `cosines`. The centred cosine is to the `stressed` query, if there is one."""
        numbers, vectors = self._stored(probe, also)
        cosines = _products(vectors, probe.vector)
        nearest = vectors[np.argsort(-cosines)[:_CROWD]]
        # The mean of a few texts is mostly those texts themselves, so less of it is taken off.
        shared = _SHARED * nearest.sum(axis=0) / max(len(nearest), _CROWD)
        texts, query = vectors - shared, (probe.vector if stressed is None else stressed) - shared
        centred = _products(texts, query) / (np.linalg.norm(texts, axis=1) * np.linalg.norm(query))
        return dict(zip(numbers, map(Nearness, cosines.tolist(), centred.tolist()), strict=True))

    def _stored(self, probe: Probe, also: Collection[int]) -> tuple[list[int], Vectors]:
        sql = "SELECT number, vector FROM vectors WHERE number IN (SELECT value FROM json_each(?))"
        rows = self.database.rows(sql, json.dumps([*also, *probe.nearest]))
        vectors = _vectors(b"".join(data for _, data in rows)).reshape(-1, len(probe.vector))
        return [number for number, _ in rows], vectors

    def _start_again(self, sources: derived.Sources) -> None:
        database = self.database
        with database.transaction():
            if derived.is_current(database, _PART, sources):
                return  # Another process got there first.
            if derived.made_from(database, _PART).get("owner") == sources["owner"]:
                database.run("UPDATE OR REPLACE vectors SET number = -number WHERE number > 0")
            else:
                database.run("DELETE FROM vectors")
            database.run("DROP TABLE IF EXISTS signs; UPDATE progress SET mark = 0")
            derived.record(database, _PART, sources)
            bits = -(-self.embedder.dimensions // 8) * 8
            database.run(f"CREATE VIRTUAL TABLE signs USING vec0 (bits bit[{bits}], chunk_size={_CHUNK})")

    def close(self) -> None:
        self.database.close()


def _vectors(data: bytes) -> Vectors:
    return np.frombuffer(data, np.float16).astype(np.float32)


def _products(vectors: Vectors, vector: Vectors) -> Vectors:
    """`@` would wake the threads of BLAS, which then spin."""
    return np.asarray(np.einsum("ij,j", vectors, vector))


def _signs(vector: Vectors) -> bytes:
    return np.packbits(vector > 0).tobytes()
