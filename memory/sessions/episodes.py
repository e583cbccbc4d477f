"""The raw record of a session, layer L0: masked, private, and never synced.

Saving one needs no database, so that nothing else that is wrong can cost the record. A transcript grows between
compactions, so an episode that a later one begins with becomes a hard link to it, and is read up to its own size.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from myc.workspace.errors import InputError, StorageError
from myc.workspace.masking import mask, mask_lines
from myc.workspace.processes import forked_map
from myc.workspace.root import LOCAL_FOLDER, Workspace
from myc.workspace.text import decode

MAX_TRANSCRIPT_BYTES = 2_000_000_000
_CHUNK = 2_000_000
_FOLDER = "episodes"
_PARTIAL = "partial-"
# No save that is still running has been silent for this long.
_ABANDONED_SECONDS = 3_600
_WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")


class Episode(NamedTuple):
    id: str
    path: str
    agent: str
    session: str
    reason: str
    time: str
    size: int


def save_file(workspace: Workspace, transcript: str, agent: str, session: str | None, reason: str) -> Episode:
    try:
        if not os.path.isfile(transcript):
            raise InputError("no_such_file", f"There is no transcript {transcript}. Give the host's JSONL file.")
        if os.path.getsize(transcript) > MAX_TRANSCRIPT_BYTES:
            raise InputError(
                "input_too_large", f"{transcript} is over {MAX_TRANSCRIPT_BYTES // 10**9} GB. Give its last part."
            )
        file = open(transcript, "rb")  # noqa: SIM115
    except OSError as error:
        raise InputError("no_such_file", f"Cannot read {transcript}: {error.strerror}.") from None
    with file:
        return _save(workspace, _masked_chunks(file), agent, session, reason)


def save_records(
    workspace: Workspace, records: Iterable[object], agent: str, session: str | None, reason: str
) -> Episode:
    """For a host that hands over its messages, and keeps no file."""
    return _save(workspace, _masked_records(records), agent, session, reason)


def find(workspace: Workspace, written: str) -> Episode:
    folders = {f"{checkout}/{LOCAL_FOLDER}/{_FOLDER}" for checkout in (workspace.home, workspace.root)}
    names = ((folder, name) for folder in sorted(folders) if os.path.isdir(folder) for name in os.listdir(folder))
    found = {name: f"{folder}/{name}" for folder, name in names if name.startswith(written) and name.endswith(".jsonl")}
    if len(found) != 1:
        fault = "Several episodes start with" if found else "There is no episode"
        raise InputError(
            "ambiguous" if found else "not_found", f"{fault} {written}. The rescue packet gives the whole id."
        )
    ((name, path),) = found.items()
    try:
        with open(path.removesuffix("l")) as file:
            return Episode(name.removesuffix(".jsonl"), path, *json.load(file))
    except (OSError, ValueError, TypeError):
        return Episode(
            name.removesuffix(".jsonl"), path, "unknown", "unknown", "unknown", "unknown", os.path.getsize(path)
        )


def read(episode: Episode) -> str:
    with open(episode.path, "rb") as file:
        return file.read(episode.size).decode(errors="replace")


def _masked_records(records: Iterable[object]) -> list[bytes]:
    return [mask_lines("".join(f"{json.dumps(record)}\n" for record in records).encode())]


def _exported_records(file: BinaryIO) -> list[object] | None:
    """An export is one document: a list of records, or an object whose `messages` are."""
    try:
        document = json.loads(file.read())
    except (ValueError, RecursionError):
        return None
    if isinstance(document, dict):
        return document["messages"] if isinstance(document.get("messages"), list) else [document]
    return list(document)


def _masked_chunks(file: BinaryIO) -> Iterable[bytes]:
    head = file.read(64)
    file.seek(0)
    if head.startswith(_WIDE_MARKS) or b"\0" in head:
        return [mask_lines((decode(file.read()) or "").encode(errors="replace"))]
    if re.match(rb"\s*(?:\[|\{\r?\n)", head) and (records := _exported_records(file)):
        return _masked_records(records)
    size = os.fstat(file.fileno()).st_size
    bounds = [3 * head.startswith(b"\xef\xbb\xbf")]
    while bounds[-1] < size:
        file.seek(bounds[-1] + _CHUNK)
        bounds.append(min(bounds[-1] + _CHUNK + len(file.readline()), size))

    def masked(index: int) -> bytes:
        data = os.pread(file.fileno(), bounds[index + 1] - bounds[index], bounds[index])
        return mask_lines(data.replace(b"\r\n", b"\n") if b"\r" in data else data)

    chunks = range(len(bounds) - 1)
    return forked_map(masked, chunks, masked) if len(chunks) > 1 else map(masked, chunks)


def _save(workspace: Workspace, chunks: Iterable[bytes], agent: str, session: str | None, reason: str) -> Episode:
    folder = _writable_folder(workspace)
    digest = hashlib.sha256()
    # Only masked text ever reaches the disk, so even what a kill leaves behind holds no secret.
    partial = f"{folder}/{_PARTIAL}{os.getpid()}"
    try:
        with open(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            for chunk in chunks:
                digest.update(chunk)
                file.write(chunk)
            file.flush()
            os.fsync(file.fileno())
        name = f"sess-{digest.hexdigest()[:12]}"
        now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        about = (agent, mask(session or name), mask(reason), now, os.path.getsize(partial))
        episode = Episode(name, f"{folder}/{name}.jsonl", *about)
        with open(os.open(f"{folder}/{name}.json", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as notes:
            json.dump(about, notes)
        os.replace(partial, episode.path)
    finally:
        if os.path.exists(partial):
            os.remove(partial)
    _reclaim_space(folder, episode, partial)
    return episode


def _reclaim_space(folder: str, latest: Episode, spare_name: str) -> None:
    """Nothing is lost if this fails, as it does where there are no hard links."""
    is_prefix: dict[int, bool] = {}
    for entry in list(os.scandir(folder)):
        with suppress(OSError):
            status = entry.stat()
            if entry.name.startswith(_PARTIAL) and status.st_mtime < time.time() - _ABANDONED_SECONDS:
                os.remove(entry)
            elif entry.name.endswith(".jsonl") and status.st_size <= latest.size:
                if status.st_ino not in is_prefix:
                    is_other = not os.path.samefile(entry, latest.path)
                    is_prefix[status.st_ino] = is_other and _begins_with(latest.path, entry.path)
                if is_prefix[status.st_ino]:
                    os.link(latest.path, spare_name)
                    os.replace(spare_name, entry)


def _begins_with(longer: str, shorter: str) -> bool:
    with open(longer, "rb") as whole, open(shorter, "rb") as start:
        return all(block == whole.read(len(block)) for block in iter(lambda: start.read(2**16), b""))


def _writable_folder(workspace: Workspace) -> str:
    """The main checkout's, so that episodes outlive a worktree, unless a sandbox forbids that."""

    def candidates() -> Iterator[str]:
        for locate in (workspace.shared_file, workspace.local_file):
            try:
                os.makedirs(folder := locate(_FOLDER), mode=0o700, exist_ok=True)
            except (StorageError, OSError):
                continue
            if os.access(folder, os.W_OK):
                yield folder

    for folder in candidates():
        return folder
    raise StorageError("cannot_write", f"Cannot write to {workspace.root}/{LOCAL_FOLDER}. Check its permissions.")
