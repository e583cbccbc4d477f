"""What a syntax node is to a difference. Grammars name their nodes much alike, so one table serves them all."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import NamedTuple

from myc.anchors.differences.records import ClauseKind, Role

# Each child of these is a clause.
_LIST_OF_CLAUSES = re.compile(
    r"(block|body|statements|_statement_list|^statement_list|compound_statement|body_statement|declaration_list"
    r"|^module|^program|^source_file|^translation_unit|^compilation_unit|^chunk|^then|^else|^do|^document|^stream"
    r"|^object|^dictionary|^hash|^literal_value|enumerator_list|variant_list)$"
)
_CLAUSE = re.compile(
    r"(_statement|^el(se|if|sif)(_if)?(_clause)?|^(except|catch|finally|case)_(clause|block)|^rescue|^ensure|^when"
    r"|_case|^switch_(default|section|rule|label|entry)|^match_arm|^when_entry|^decorator|^(marker_)?annotation"
    r"|^attribute_(item|list)|^(const|var)_spec|^command|^table|^pair|^arrow_expression_clause|^(property|method)_signature|^method_elem)$"
)
_PARAMETERS = re.compile(r"(parameters|parameter_list|parameter_clause|param_decl_list)$")
# In these, all after the first child is about its type.
_CAST = re.compile(r"^(as|satisfies|non_null|type_assertion)_expression$")
_TYPE = re.compile(r"^type$|_type$|^type_(identifier|arguments|parameters?|parameter_list|argument_list|annotation)$")
# A type in these says what is made, caught or defined, which is more than an annotation.
_USES_ITS_TYPE = re.compile(
    r"creation|^new_|composite_literal|struct_expression|^catch|instanceof|type_case|^type_(spec|alias)|^is_"
)
_STRING = re.compile(
    r"^((\w+_)?string(_literal)?|char(acter)?(_literal)?|rune_literal|regex(_literal)?|\w+_quote_scalar)$"
)
_INTERPOLATION = re.compile(r"interpolation|substitution|expansion|^variable_name$")
_NUMBER = re.compile(r"(^|_)(number|integer|int|float|real|floating_point|long)(_literal|_scalar)?$")
_CONSTANTS = frozenset({"true", "false", "none", "null", "nil", "undefined", "nullptr"})
_DECORATOR = re.compile(r"decorator|annotation$|^attribute_(item|list)")

_BY_KEYWORD: dict[str, ClauseKind] = {
    **dict.fromkeys(("if", "elif", "elsif", "elseif", "else", "unless", "guard", "#if", "#ifdef"), "condition"),
    **dict.fromkeys(("switch", "match", "case", "default", "when", "select", "#ifndef", "#else"), "condition"),
    **dict.fromkeys(("for", "foreach", "while", "until", "loop", "do"), "loop"),
    **dict.fromkeys(("try", "except", "catch", "rescue", "finally", "ensure", "begin"), "handler"),
    **dict.fromkeys(("return", "yield", "break", "continue"), "return"),
    **dict.fromkeys(("raise", "throw", "panic", "bail", "abort"), "raise"),
    **dict.fromkeys(("assert", "assert_eq", "debug_assert"), "assertion"),
}
_LOGGING = re.compile(
    r"_*(s?log|logg(er|ing)|console|warnings|(debug|trace|info|warn|warning|e?print)(f|ln|w)?)$", re.I
)


class NodeKind(NamedTuple):
    lists_clauses: bool
    is_clause: bool
    lists_parameters: bool
    is_cast: bool
    is_type: bool
    uses_its_type: bool
    is_string: bool
    is_interpolation: bool
    is_number: bool
    is_decorator: bool
    is_comment: bool
    has_branches: bool
    is_parenthesized: bool


@cache
def kind_of(node_type: str) -> NodeKind:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", node_type).lower()
    return NodeKind(
        lists_clauses=bool(_LIST_OF_CLAUSES.search(name)),
        is_clause=bool(_CLAUSE.search(name)),
        lists_parameters=bool(_PARAMETERS.search(name)),
        is_cast=bool(_CAST.search(name)),
        is_type=bool(_TYPE.search(name)),
        uses_its_type=bool(_USES_ITS_TYPE.search(name)),
        is_string=bool(_STRING.search(name)),
        is_interpolation=bool(_INTERPOLATION.search(name)),
        is_number=bool(_NUMBER.search(name)),
        is_decorator=bool(_DECORATOR.search(name)),
        is_comment="comment" in name,
        has_branches=node_type.startswith(("if_", "preproc_")),
        is_parenthesized=node_type == "parenthesized_expression",
    )


def role_of(text: str, *, is_keyword: bool = False) -> Role:
    if text.lower() in _CONSTANTS:
        return "constant"
    if text[0].isdigit():
        return "number"
    if not (text[-1].isalnum() or text[-1] == "_" or text[0].isalpha()):
        return "symbol"
    return "keyword" if is_keyword else "name"


def kind_by_words(words: list[str]) -> ClauseKind:
    """From a statement's first tokens."""
    if kind := _BY_KEYWORD.get(words[0]):
        return kind
    called = words[: words.index("(")] if "(" in words else []
    return "log" if "=" not in called and ":=" not in called and any(map(is_about_logging, called)) else "statement"


@lru_cache(maxsize=20_000)
def is_about_logging(name: str) -> bool:
    return _LOGGING.match(name) is not None
