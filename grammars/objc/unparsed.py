"""Find the macros of Apple's frameworks that the parser must step over, besides what it must in C."""

from __future__ import annotations

import re

_ARGUMENTS = rb"(?:\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\))"
_MACROS = (
    rb"\b(NS_ASSUME_NONNULL_(?:BEGIN|END)|NS_NOESCAPE|NS_REQUIRES_\w+|NS_DESIGNATED_INITIALIZER|NS_UNAVAILABLE"
    rb"|NS_VALID_UNTIL_END_OF_SCOPE|[CN][FS]_RETURNS_\w+|__(?:unused|kindof)|FOUNDATION_(?:EXPORT|EXTERN))\b",
    rb"\b((?:API_|NS_SWIFT_|NS_AVAILABLE|NS_DEPRECATED|__deprecated_msg)\w*" + _ARGUMENTS + rb")",
    # `@weakify(self);` is read as a call.
    rb"(@)(?:weakify|strongify|unsafeify)\b",
    rb"(?m)^[ \t]*(#[ \t]*pragma\b.*)",
)


def unparsed(source: bytes) -> list[tuple[int, int]]:
    stretches = [found.span(1) for pattern in _MACROS for found in re.finditer(pattern, source)]
    return sorted(stretches)
