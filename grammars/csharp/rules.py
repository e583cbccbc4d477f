"""What is particular to C#."""

from myc.grammars.csharp import functions, namespaces, values
from myc.grammars.csharp.built_ins import ARITHMETIC, CONVERSIONS, NEVER_NULL, OF_EVERY_OBJECT
from myc.grammars.csharp.mentions import mentions
from myc.grammars.overloading import Overloading
from myc.grammars.rules import Rules, SpecialMethods

RULES = Rules(
    values.VALUES,
    values.TYPES,
    namespaces.links,
    namespaces.Namespaces,
    functions.parameters,
    values.unpack,
    role=functions.role,
    open_classes=True,
    implicit_self=True,
    overloads=True,
    signature=functions.signature,
    reopened_classes=True,
    overloading=Overloading(
        functions.arguments,
        functions.type_arguments,
        conversions=CONVERSIONS,
        any_type=("Object",),
        never_null=NEVER_NULL,
        arithmetic=ARITHMETIC,
        exact_type_parameters=True,
        infers_from_arguments=True,
        generic_namesakes=True,
    ),
    implied=mentions,
    expected=values.expected,
    library_modules=("System",),
    special_methods=SpecialMethods(
        call=("Invoke",), lookup=("this",), iterate=("GetEnumerator",), advance=("Current",)
    ),
    is_universal_member=OF_EVERY_OBJECT.__contains__,
)
