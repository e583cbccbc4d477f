import re
from typing import TYPE_CHECKING

from myc.grammars.cpp import LANGUAGE as CPP

if TYPE_CHECKING:
    from tree_sitter import Node

# A kernel's launch configuration, and the qualifiers that say where code and data live.
_CUDA_SYNTAX = (
    rb"<<<[^;{}]*?>>>|\b__launch_bounds__\([^()]*\)"
    rb"|\b__(?:global|device|host|shared|constant|managed|forceinline|noinline)__\b"
)


def _as_cpp(source: bytes) -> bytes:
    return re.sub(_CUDA_SYNTAX, lambda found: re.sub(rb"[^\n]", b" ", found[0]), source)


def _preprocess(source: bytes) -> bytes:
    return CPP.preprocess(_as_cpp(source)) if CPP.preprocess else _as_cpp(source)


def _disguise(source: bytes, root: "Node") -> bytes:
    return CPP.disguise(_as_cpp(source), root) if CPP.disguise else source


# The pack's own grammar for CUDA descends from an older one for C++, which the queries do not fit.
LANGUAGE = CPP._replace(
    name="cuda", grammar="cpp", extensions=(".cu", ".cuh"), preprocess=_preprocess, disguise=_disguise
)
