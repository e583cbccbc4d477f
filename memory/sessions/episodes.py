"""The raw record of a session, layer L0: masked, private, and never synced.

Saving one needs no database, so that nothing else that is wrong can cost the record.
"""

from __future__ import annotations

import hashlib
import json
import os
import time
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from myc.workspace.errors import InputError, StorageError
from myc.workspace.masking import mask, mask_lines
from myc.workspace.processes import forked_map
from myc.workspace.root import LOCAL_FOLDER, Workspace
from myc.workspace.text import decode

MAX_TRANSCRIPT_BYTES = 2_000_000_000
_CHUNK = 2_000_000
_FOLDER = "episodes"
_WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")


class Episode(NamedTuple):
    id: str
    path: str
    agent: str
    session: str
    reason: str
    time: str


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
    lines = "".join(f"{json.dumps(record)}\n" for record in records)
    return _save(workspace, [mask_lines(lines.encode())], agent, session, reason)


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
        return Episode(name.removesuffix(".jsonl"), path, *["unknown"] * 4)


def read(episode: Episode) -> str:
    with open(episode.path, encoding="utf-8", errors="replace") as file:
        return file.read()


def _masked_chunks(file: BinaryIO) -> Iterable[bytes]:
    head = file.read(64)
    file.seek(0)
    if head.startswith(_WIDE_MARKS) or b"\0" in head:
        return [mask_lines((decode(file.read()) or "").encode(errors="replace"))]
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
    partial = f"{folder}/partial-{os.getpid()}"
    try:
        with open(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            for chunk in chunks:
                digest.update(chunk)
                file.write(chunk)
            file.flush()
            os.fsync(file.fileno())
        name = f"sess-{digest.hexdigest()[:12]}"
        os.replace(partial, f"{folder}/{name}.jsonl")
    finally:
        if os.path.exists(partial):
            os.remove(partial)
    about = (agent, mask(session or name), mask(reason), time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()))
    with open(os.open(f"{folder}/{name}.json", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as notes:
        json.dump(about, notes)
    return Episode(name, f"{folder}/{name}.jsonl", *about)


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
