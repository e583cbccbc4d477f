"""Tell from a file's path which platform it is for, as in `win/thread.c`, `env_posix.cc` or `arch/x86/irq.c`."""

from __future__ import annotations

import re
from functools import lru_cache

_BSD = ("freebsd", "openbsd", "netbsd", "dragonfly")
_UNIX = (*_BSD, "linux", "android", "darwin", "solaris", "aix", "haiku", "hurd", "qnx", "cygwin", "os390", "fuchsia")
_PROCESSORS = (
    *("x86", "arm", "arm64", "mips", "powerpc", "riscv", "s390", "sparc", "loongarch", "alpha", "arc", "csky"),
    *("hexagon", "m68k", "microblaze", "nios2", "openrisc", "parisc", "sh", "xtensa", "ia64"),
)
# What each word stands for. Files differ in their platform if they differ in either table.
_TABLES: tuple[dict[str, tuple[str, ...]], ...] = (
    {
        **{name: (name,) for name in (*_UNIX, "emscripten", "wasm")},
        **dict.fromkeys(("unix", "posix", "pthread"), _UNIX),
        **dict.fromkeys(("win", "win32", "win64", "windows", "w32", "winrt", "msvc", "mingw"), ("windows",)),
        **dict.fromkeys(("mac", "macos", "macosx", "osx", "apple", "cocoa", "ios"), ("darwin",)),
        "linux": ("linux", "android"),
        "sunos": ("solaris",),
        "bsd": (*_BSD, "darwin"),
    },
    {
        **{name: (name,) for name in _PROCESSORS},
        **dict.fromkeys(("x64", "amd64", "i386", "ia32"), ("x86",)),
        **dict.fromkeys(("ppc", "ppc64"), ("powerpc",)),
        "aarch64": ("arm64",),
    },
)


def is_for_a_platform(path: str) -> bool:
    return any(_platforms(path))


def may_be_built_together(path: str, other: str) -> bool:
    return all(own & theirs for own, theirs in zip(_platforms(path), _platforms(other), strict=True) if own and theirs)


@lru_cache(maxsize=4096)
def _platforms(path: str) -> tuple[frozenset[str], ...]:
    """The last word of each table counts, since `unix/linux.c` is narrower than its folder."""
    words = re.findall(r"[a-z\d]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", path.rpartition(".")[0]).lower())[::-1]
    return tuple(frozenset(next((table[word] for word in words if word in table), ())) for table in _TABLES)
