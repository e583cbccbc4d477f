"""Download a published release, check that it is the one that was labelled, and cache it unpacked.

Downloads go through the ordinary pip and npm clients, so their configuration applies. Nothing from a
package is built or run.
"""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from myc.workspace.errors import StorageError


class Release(NamedTuple):
    registry: str
    package: str
    version: str
    file: str
    sha256: str


def default_cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "myc-corpus")


def unpacked(release: Release, cache: Path) -> Path:
    """The release's root folder. It is downloaded on first use."""
    cache = cache.resolve()
    folder = cache / f"{release.file}-{release.sha256[:12]}"
    if folder.is_dir():
        return folder
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        archive = _download(release, Path(scratch))
        if (found := hashlib.sha256(archive.read_bytes()).hexdigest()) != release.sha256:
            raise StorageError(
                "wrong_release",
                f"{archive.name} has the sha256 {found}, but the labels are for {release.sha256}."
                " Check which registry your package client uses.",
            )
        staging = Path(scratch, "tree")
        for name, data in _members(archive):
            target = (staging / name).resolve()
            if staging not in target.parents:
                raise StorageError("wrong_release", f"{archive.name} holds {name}, which lies outside its root.")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(data)
        # The folder appears whole or not at all. Another run may have got there first.
        if not folder.is_dir():
            staging.rename(folder)
    return folder


def _download(release: Release, empty_folder: Path) -> Path:
    if release.registry == "pypi":
        # Environments made by uv or pipx have no pip of their own.
        pip = [sys.executable, "-m", "pip"] if find_spec("pip") else [shutil.which("pip3") or "pip"]
        command = [*pip, "download", "--quiet", "--no-deps", "--only-binary", ":all:", "--platform", "any"]
        command += ["--ignore-requires-python", "--dest", ".", f"{release.package}=={release.version}"]
    else:
        command = ["npm", "pack", "--ignore-scripts", f"{release.package}@{release.version}"]
    failure = f"Cannot download {release.package} {release.version}"
    try:
        done = subprocess.run(command, cwd=empty_folder, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise StorageError(
            "download", f"{failure}: cannot run {command[0]} ({error.strerror}). Install it, or mend PATH."
        ) from error
    files = list(empty_folder.iterdir())
    if done.returncode != 0 or len(files) != 1:
        raise StorageError("download", f"{failure}: {done.stderr.strip()[-500:]}")
    return files[0]


def _members(archive: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    """Regular files: a wheel's as they are, a tarball's without the top folder."""
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            for entry in wheel.infolist():
                if not entry.is_dir():
                    yield PurePosixPath(entry.filename), wheel.read(entry)
        return
    with tarfile.open(archive) as tarball:
        for member in tarball:
            if member.isfile() and (stream := tarball.extractfile(member)):
                yield PurePosixPath(*PurePosixPath(member.name).parts[1:]), stream.read()
