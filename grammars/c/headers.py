"""Find the files that an `#include` may take in. Any folder may be on the build's search path."""

from __future__ import annotations

import re
from collections import defaultdict
from posixpath import basename, commonprefix, dirname, join, normpath

from myc.grammars.c.platforms import may_be_built_together
from myc.grammars.rules import Files, Located

# In angle brackets these are the system's, whatever the project calls its own files.
_OF_THE_SYSTEM = re.compile(
    r"(?:assert|complex|ctype|errno|fenv|float|inttypes|limits|locale|math|setjmp|signal|std\w+|string|strings|threads|"
    r"time|wchar|dirent|dlfcn|elf|error|fcntl|getopt|glob|grp|io|link|malloc|memory|netdb|poll|process|pthread|pwd|"
    r"regex|sched|search|semaphore|syslog|termios|unistd|util|windows)\.h|\w+"
)


def is_header(path: str) -> bool:
    return not path.endswith((".c", ".C", ".cc", ".cpp", ".cxx", ".c++", ".cu", ".m", ".mm"))


class Headers:
    def __init__(self, files: Files) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in files.paths:
            self._by_name[basename(path)].append(path)

    def locate(self, specifier: str, importer: str) -> Located:
        """A specifier that was in angle brackets starts with `<`. Of several files, each is some build's."""
        is_angled, written = specifier.startswith("<"), specifier.removeprefix("<")
        namesakes = self._by_name.get(basename(written), [])
        if not namesakes or (is_angled and _OF_THE_SYSTEM.fullmatch(written)):
            return ()
        if not is_angled and (beside := normpath(join(dirname(importer), written))) in namesakes:
            return (beside,)
        ending = "/" + re.sub(r"^(\.\.?/)+", "", normpath(written))
        found = [path for path in namesakes if f"/{path}".endswith(ending) and path != importer]
        found = [path for path in found if may_be_built_together(path, importer)] or found
        nearness = {path: len(commonprefix([path.split("/"), importer.split("/")])) for path in found}
        nearest = [path for path in found if nearness[path] == max(nearness.values())]
        # A project's own headers lie higher up than the copies that its tools and tests keep.
        least = min((path.count("/") for path in nearest), default=0)
        return tuple(sorted(path for path in nearest if path.count("/") == least))

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return ()
