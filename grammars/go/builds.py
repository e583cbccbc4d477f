"""Tell whether two Go files can be in one build, by their names and their `//go:build` lines."""

from __future__ import annotations

import re
from itertools import product
from posixpath import basename

from myc.grammars.rules import Files

_UNIXES = (
    "aix",
    "android",
    "darwin",
    "dragonfly",
    "freebsd",
    "illumos",
    "ios",
    "linux",
    "netbsd",
    "openbsd",
    "solaris",
)
_SYSTEMS = (*_UNIXES, "js", "plan9", "wasip1", "windows", "zos")
_PROCESSORS = (
    *("386", "amd64", "arm", "arm64", "loong64", "mips", "mipsle", "mips64", "mips64le"),
    *("ppc64", "ppc64le", "riscv64", "s390x", "wasm"),
)
# A system also builds the files of the one that it stems from.
_STEMS_FROM = {"android": "linux", "illumos": "solaris", "ios": "darwin"}
# Each other tag doubles the builds to try, and each pair of parentheses deepens the stack.
_MOST_OTHER_TAGS = 6
_MOST_TOKENS = 200


def built_together(files: Files, one: str, other: str) -> bool:
    """Constraints that are too many to try out are taken to agree."""
    own, others = _constraint(files, one), _constraint(files, other)
    tokens = ["(", *own, ")", "&&", "(", *others, ")"]
    tags = {token for token in tokens if token[0].isalnum()}
    free = sorted(tags.difference(_SYSTEMS, _PROCESSORS, ["unix"]))
    if not own or not others or len(free) > _MOST_OTHER_TAGS or len(tokens) > _MOST_TOKENS:
        return True
    processors = [*tags.intersection(_PROCESSORS), ""]
    for system, processor, *chosen in product(_SYSTEMS, processors, *((tag, "") for tag in free)):
        build = {system, processor, _STEMS_FROM.get(system, ""), "unix" if system in _UNIXES else "", *chosen}
        if _any_holds(tokens[::-1], build):
            return True
    return False


def _constraint(files: Files, path: str) -> list[str]:
    """The tokens of a condition that holds in the builds which have this file."""
    terms = []
    words = basename(path).removesuffix(".go").removesuffix("_test").split("_")[1:]
    for known in (_PROCESSORS, _SYSTEMS):
        if words and words[-1] in known:
            terms.append(words.pop())
    head = re.split(r"(?m)^package\b", files.read(path) or "", maxsplit=1)[0]
    terms += [f"({line})" for line in re.findall(r"(?m)^//go:build (.*)", head)]
    return re.findall(r"[\w.]+|&&|\|\||[!()]", " && ".join(terms))


def _any_holds(tokens: list[str], build: set[str]) -> bool:
    """Take `a && b || c` from the end of the list."""
    holds = all_hold = False
    operator = "||"
    while operator in ("&&", "||"):
        holds = holds or (operator == "||" and all_hold)
        all_hold = _one_holds(tokens, build) and (all_hold or operator == "||")
        operator = tokens.pop() if tokens else ""
    return holds or all_hold


def _one_holds(tokens: list[str], build: set[str]) -> bool:
    token = tokens.pop() if tokens else ""
    if token == "!":
        return not _one_holds(tokens, build)
    return _any_holds(tokens, build) if token == "(" else token in build
