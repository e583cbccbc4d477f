"""Identify the code that makes some derived state by its content, so that two installs of one version agree."""

from __future__ import annotations

import os
from binascii import crc32
from importlib.util import find_spec

# Tables and weights decide an answer as much as code does.
_CODE_SUFFIXES = (".py", ".scm", ".txt", ".json")
# A language's outline of its standard library is written in that language.
_LIBRARY = "library."
_NOT_CODE = ("__pycache__", "sample")


def code_digest(*paths: str) -> str:
    """Of these files, and of the code and queries in these folders."""
    digest = 0
    for path in paths:
        for file in sorted(_code_files(path)):
            with open(file, "rb", buffering=0) as opened:
                digest = crc32(opened.readall(), digest)
    return f"{digest:08x}"


def code_stamp(*paths: str) -> int:
    """Changes whenever their digest may have, and reads no file. It differs between two installs of one version."""
    return sum([os.stat(file).st_ctime_ns for path in paths for file in _code_files(path)])


def library_version(package: str) -> str:
    """The name of the record that its installer left beside it. `importlib.metadata` is too slow to import."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        return ""
    site = os.path.dirname(os.path.dirname(spec.origin))
    return " ".join(sorted(name for name in os.listdir(site) if name.startswith(f"{package}-")))


def _code_files(path: str) -> list[str]:
    if path.endswith(_CODE_SUFFIXES):
        return [path]
    files = []
    for name in os.listdir(path):
        if name.endswith(_CODE_SUFFIXES) or name.startswith(_LIBRARY):
            files.append(f"{path}/{name}")
        elif "." not in name and name not in _NOT_CODE and os.path.isdir(f"{path}/{name}"):
            files += _code_files(f"{path}/{name}")
    return files
