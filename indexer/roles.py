"""Tell by its path whether a source file is part of the product, or only serves it."""

import re
from typing import Literal

from myc.grammars.language import Language
from myc.indexer.layouts import is_test

# An accessory is an example, a script, a benchmark or a copy of other people's code.
Role = Literal["product", "declarations", "accessory", "test"]

_ACCESSORIES = (
    r"/_?(?:docs?|examples?|samples?|demos?|scripts|bench(?:es|marks?)?|playgrounds?|fixtures|testdata|testing"
    r"|vendor|third_party)/"
)
# A package of Java's may well be called `com.example`.
_PACKAGE_FOLDERS = r"(?<=/)src/main/.*"
_DECLARATIONS = (".d.ts", ".pyi", ".h", ".hpp", ".hh")


def role_of(path: str, language: Language | None) -> Role:
    if is_test(path, language):
        return "test"
    if re.search(_ACCESSORIES, re.sub(_PACKAGE_FOLDERS, "", f"/{path}")):
        return "accessory"
    return "declarations" if path.endswith(_DECLARATIONS) else "product"
