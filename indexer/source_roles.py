"""Tell by its path whether a source file is part of the product, or only serves it."""

import re
from typing import Literal

from myc.grammars.language import Language
from myc.indexer.layouts import is_test
from myc.indexer.prose.paths import is_foreign

# An accessory is an example, a script, a benchmark, generated code or a copy of other people's code.
SourceRole = Literal["product", "declarations", "accessory", "test"]

_ACCESSORIES = r"/_?(?:docs?|examples?|samples?|demos?|scripts|bench(?:es|marks?)?|playgrounds?|testing)/"
# A package of Java's may well be called `com.example`.
_PACKAGE_FOLDERS = r"(?<=/)src/main/.*"
_DECLARATIONS = (".d.ts", ".pyi", ".h", ".hpp", ".hh")


def role_of(path: str, language: Language | None) -> SourceRole:
    if is_test(path, language):
        return "test"
    outside_packages = re.sub(_PACKAGE_FOLDERS, "", f"/{path}")
    if re.search(_ACCESSORIES, outside_packages) or is_foreign(outside_packages[1:]):
        return "accessory"
    return "declarations" if path.endswith(_DECLARATIONS) else "product"
