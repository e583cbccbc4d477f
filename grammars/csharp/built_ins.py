"""C#'s own types, and which of them convert to which."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.rules import text

if TYPE_CHECKING:
    from tree_sitter import Node

CLASS_OF_KEYWORD = {
    "bool": "Boolean",
    "char": "Char",
    "string": "String",
    "object": "Object",
    "sbyte": "SByte",
    "short": "Int16",
    "int": "Int32",
    "long": "Int64",
    "nint": "IntPtr",
    "byte": "Byte",
    "ushort": "UInt16",
    "uint": "UInt32",
    "ulong": "UInt64",
    "nuint": "UIntPtr",
    "float": "Single",
    "double": "Double",
    "decimal": "Decimal",
}
OF_EVERY_OBJECT = {"Equals", "GetHashCode", "GetType", "ToString", "MemberwiseClone", "ReferenceEquals"}
ARITHMETIC = ("Int32", "UInt32", "Int64", "UInt64", "Single", "Double", "Decimal", "String")

_REAL = ("Single", "Double", "Decimal")
_NUMBERS = {
    "SByte": ("Int16", "Int32", "Int64", *_REAL),
    "Byte": ("Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", *_REAL),
    "Int16": ("Int32", "Int64", *_REAL),
    "UInt16": ("Int32", "UInt32", "Int64", "UInt64", *_REAL),
    "Char": ("UInt16", "Int32", "UInt32", "Int64", "UInt64", *_REAL),
    "Int32": ("Int64", *_REAL),
    "UInt32": ("Int64", "UInt64", *_REAL),
    "Int64": _REAL,
    "UInt64": _REAL,
    "Single": ("Double",),
    "Double": (),
    "Decimal": (),
    # A whole number that is written out also fits the narrower types.
    "whole number": ("Int32", "SByte", "Byte", "Int16", "UInt16", "UInt32", "Int64", "UInt64", *_REAL),
}
CONVERSIONS = {
    **{name: (*wider, "IComparable", "IFormattable", "IConvertible") for name, wider in _NUMBERS.items()},
    "Boolean": ("IComparable", "IConvertible"),
    "String": (),
    "void": (),
}
# `int?` is read as `int`, so no type is known to refuse null.
NEVER_NULL: tuple[str, ...] = ()

_TYPE_OF_SUFFIX = {"ul": "UInt64", "lu": "UInt64", "l": "Int64", "u": "UInt32"}
_REAL_TYPE_OF_SUFFIX = {"f": "Single", "m": "Decimal"}


def literal_type(number: Node) -> str:
    written = text(number).lower()
    if number.type == "real_literal":
        return _REAL_TYPE_OF_SUFFIX.get(written[-1], "Double")
    plain = "whole number" if number.parent and number.parent.type == "argument" else "Int32"
    return next((name for suffix, name in _TYPE_OF_SUFFIX.items() if written.endswith(suffix)), plain)
