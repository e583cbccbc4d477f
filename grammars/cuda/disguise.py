"""Show the parser CUDA as the C++ that it extends."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars.c.containment import contained
from myc.grammars.c.preprocessing import shown
from myc.grammars.stand_ins import as_spaces

if TYPE_CHECKING:
    from tree_sitter import Node

# A kernel's launch configuration, and the qualifiers that say where code and data live.
_CUDA_SYNTAX = (
    rb"<<<[^;{}]*?>>>|\b__launch_bounds__\([^()]*\)"
    rb"|\b__(?:global|device|host|shared|constant|managed|forceinline|noinline)__\b"
)


def preprocess(source: bytes) -> bytes:
    return shown(_as_cpp(source))


def disguise(source: bytes, root: Node) -> bytes:
    return contained("cpp", _as_cpp(source), root)


def _as_cpp(source: bytes) -> bytes:
    return re.sub(_CUDA_SYNTAX, lambda found: as_spaces(found[0]), source)
