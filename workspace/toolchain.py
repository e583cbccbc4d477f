"""Identify the code that makes some derived state by its content, so that two installs of one version agree."""

from __future__ import annotations

import os
from binascii import crc32
from collections.abc import Iterator
from importlib.util import find_spec

_CODE_SUFFIXES = (".py", ".scm")
# A language's outline of its standard library is written in that language.
_LIBRARY = "library."
_NOT_CODE = ("__pycache__", "sample")


def code_digest(*paths: str) -> str:
    """Of these files, and of the code and queries in these folders."""
    digest = 0
    for path in paths:
        for file in _code_files(path) if os.path.isdir(path) else [path]:
            with open(file, "rb", buffering=0) as opened:
                digest = crc32(opened.readall(), digest)
    return f"{digest:08x}"


def library_version(package: str) -> str:
    """The name of the record that its installer left beside it. `importlib.metadata` is too slow to import."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        return ""
    site = os.path.dirname(os.path.dirname(spec.origin))
    return " ".join(sorted(name for name in os.listdir(site) if name.startswith(f"{package}-")))


def _code_files(folder: str) -> Iterator[str]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if entry.name.endswith(_CODE_SUFFIXES) or entry.name.startswith(_LIBRARY):
            yield entry.path
        elif entry.name not in _NOT_CODE and entry.is_dir():
            yield from _code_files(entry.path)
