"""What a word of C or C++ is likely to be, where no header is at hand to say."""

from __future__ import annotations

import re
from functools import lru_cache


def _words(text: str) -> frozenset[bytes]:
    return frozenset(text.encode().split())


BUILT_IN_TYPES = _words("void char short int long float double signed unsigned bool _Bool auto __auto_type")
TAGS = _words("struct union enum class")
# They may stand anywhere among the words of a declaration.
MODIFIERS = _words(
    "static extern inline const volatile register typedef virtual explicit friend constexpr consteval constinit "
    "mutable thread_local typename restrict __restrict __restrict__ __inline __inline__ __thread __extension__ "
    "_Noreturn noreturn _Atomic"
)
# Those that are followed by parentheses, and are no part of a type.
ATTRIBUTES = _words("__attribute__ __attribute __declspec alignas _Alignas asm __asm __asm__ noexcept throw explicit")
TYPES_OF_VALUES = _words("decltype typeof __typeof __typeof__ typeof_unqual _Atomic")
# The parentheses after these hold no arguments.
NOT_CALLED = (
    BUILT_IN_TYPES
    | MODIFIERS
    | ATTRIBUTES
    | TYPES_OF_VALUES
    | _words(
        "if else for while do switch case return goto sizeof alignof _Alignof __alignof __alignof__ offsetof defined "
        "catch new delete typeid operator requires static_assert _Static_assert _Generic co_await co_return co_yield "
        "and or not __volatile__ __VA_OPT__ __VA_ARGS__"
    )
)

_LOOKS_LIKE_AN_ATTRIBUTE = re.compile(
    rb"(?:^|_)(?:\w*API|EXPORT|IMPORT|EXTERN|\w*INLINE|NORETURN|NODISCARD|CONSTEXPR|NOEXCEPT|UNUSED|DEPRECATED|\w*CALL|"
    rb"CALLBACK|C?DECL|ATTR|ATTRIBUTE|PUBLIC|PRIVATE|LOCAL|STATIC|FAR|CONST|RESTRICT|OVERRIDE|FINAL|BEGIN|END|OBJECT)"
    rb"(?:_|$)|^_[A-Z][a-z_]+_$|_(?:attr|decl)_(?!t$)\w*$|_(?:noexcept|noreturn|nodiscard)$|^(?:asmlinkage|notrace|noinstr|local|\w*inline\w*)$"
)
_RESERVED_TYPE = re.compile(rb"__\w*(?:\d|_t|sum)$")


@lru_cache(maxsize=4096)
def solidity(word: bytes) -> int:
    """How unlike a macro for an attribute a word looks, from 0 to 4. The least solid is the first to be left out."""
    if b"::" in word or b"<" in word:
        return 4
    if _LOOKS_LIKE_AN_ATTRIBUTE.search(word):
        return 0
    if word.startswith(b"__"):
        return 4 if _RESERVED_TYPE.match(word) else 1
    if word.isupper():
        return 2 if b"_" in word else 3
    return 4


def is_capitals(word: bytes) -> bool:
    return word.isupper() and len(word) > 2 and b":" not in word
