"""Describe an area by a few of its files, so that it can be recognised under another name.

A sketch holds short hashes alone. It has no file's name and none of its text, and its size is bounded.
"""

from __future__ import annotations

import os
import re
from binascii import crc32
from collections.abc import Collection
from hashlib import blake2b
from struct import Struct
from typing import NamedTuple

from myc.anchors.areas.files import Files
from myc.anchors.areas.patterns import ROOT, is_glob
from myc.anchors.records import Sample, Sketch
from myc.indexer import sources
from myc.workspace.secrets.detection import find_secret, is_credential_file

MOST_SAMPLES = 24
CONTENT_DIGITS = 8
# A file that is this alike already could later be taken for the sample.
_TWIN = 0.4
_MOST_TWINS = 6
_MOST_NAMESAKES_READ = 200
_BYTES_COMPARED = 16_000
_MINIMA = Struct("<32H")
# Any folder may have one of these.
_COMMON_NAME = re.compile(r"(|__\w+__|index|main|mod|lib|readme|license|makefile|package|doc)(\..*)?", re.IGNORECASE)


class Imprint(NamedTuple):
    """See `Sample`."""

    content: str
    words: str


class Sketcher:
    """Serves one set of files, and reads each at most once."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self._imprints: dict[str, Imprint | None] = {}
        self._sketches: dict[tuple[str, str], Sketch] = {}

    def sketch(self, area: str, folder: str | None = None) -> Sketch:
        folder = self._folder_of(area) if folder is None else folder
        if (area, folder) not in self._sketches:
            inside = list(self.files.inside(area))
            # Chosen by hash, the samples are spread over the whole area. The root cannot move, and needs none.
            shuffled = sorted(inside, key=lambda path: digest(path.removeprefix(folder))) if area != ROOT else []
            chosen = [path for path in shuffled[: 2 * MOST_SAMPLES] if not is_credential_file(path)]
            data = self.files.read(chosen)
            chosen = [path for path in chosen if not _may_hold_a_secret(data.get(path, b""))]
            telling = [path for path in chosen if data.get(path, b"").strip() or not _has_a_common_name(path)]
            chosen = (telling or chosen)[:MOST_SAMPLES]
            copies = self.files.with_content({each.content for each in self.imprints(chosen).values() if each.words})
            samples = tuple(self._sample(path, folder, copies) for path in chosen)
            self._sketches[area, folder] = Sketch(folder, len(inside), samples)
        return self._sketches[area, folder]

    def imprints(self, paths: Collection[str]) -> dict[str, Imprint]:
        new = [path for path in paths if path not in self._imprints]
        data = self.files.read(new)
        self._imprints.update((path, _imprint(data[path]) if path in data else None) for path in new)
        return {path: imprint for path in paths if (imprint := self._imprints[path])}

    def _folder_of(self, area: str) -> str:
        """The part of an area that can be renamed: all of a folder, and of a glob what precedes its wildcards."""
        if area.endswith("/"):
            return "" if area == ROOT else area
        folder = ""
        for part in area.split("/")[:-1]:
            if is_glob(part) and not self.files.first_in(f"{folder}{part}/"):
                break
            folder += f"{part}/"
        return folder

    def _sample(self, path: str, folder: str, copies: list[tuple[str, str]]) -> Sample:
        name, inner = path.rpartition("/")[2], path.removeprefix(folder)
        own = self.imprints([path]).get(path, Imprint("", ""))
        namesakes = [other for other in self.files.by_name[name] if other != path and f"/{other}".endswith(f"/{inner}")]
        twins, alike = None, set(namesakes)
        if len(namesakes) <= _MOST_NAMESAKES_READ:
            alike = {other for other, its in self.imprints(namesakes).items() if likeness(own, its) >= _TWIN}
            alike.update(other for other, content in copies if own.words and content.startswith(own.content))
            alike.discard(path)
            twins = tuple(sorted(map(digest, alike))) if len(alike) <= _MOST_TWINS else None
        ending = f"/{folder[:-1].rpartition('/')[2]}/{inner}"
        is_close = any(f"/{other}".endswith(ending) for other in alike)
        is_unique = not namesakes and not _has_a_common_name(path)
        return Sample(digest(name), digest(inner), inner.count("/") + 1, *own, is_unique, twins, is_close)


def digest(path: str) -> str:
    return f"{crc32(os.fsencode(path)):08x}"


def likeness(one: Imprint | Sample, other: Imprint) -> float:
    """An estimate of the share of their words that two files have in common."""
    if one.content == other.content:
        return 1.0
    same = sum(one.words[at : at + 2] == other.words[at : at + 2] for at in range(0, len(one.words), 2))
    return 2 * same / max(len(one.words), 1)


def _imprint(data: bytes) -> Imprint:
    """The words are summed up by MinHash, keeping one byte of each minimum."""
    words = set(re.findall(rb"[\w\x80-\xff]+", data[:_BYTES_COMPARED]))
    rows = (_MINIMA.unpack(blake2b(word, digest_size=_MINIMA.size).digest()) for word in words)
    minima = bytes(min(column) % 256 for column in zip(*rows, strict=True))
    return Imprint(sources.content_id(data)[:CONTENT_DIGITS], minima.hex())


def _has_a_common_name(path: str) -> bool:
    return _COMMON_NAME.fullmatch(path.rpartition("/")[2]) is not None


def _may_hold_a_secret(data: bytes) -> bool:
    """A short file could be guessed from its hashes."""
    return len(data) <= _BYTES_COMPARED and find_secret(data.decode(errors="replace")) is not None
