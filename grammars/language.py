"""The record that describes a language. It is plain data, and cheap to import."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node


class Spelling(NamedTuple):
    """The node types behind differences that do not make code different."""

    # Parentheses are dropped from these. The tree's shape still tells `(a + b) * c` from `a + b * c`.
    optional_parentheses: tuple[str, ...] = ("parenthesized_expression",)
    # A last comma means something in these when it is the only one: `(a,)`.
    lone_comma_matters: tuple[str, ...] = ()
    # Tokens that are dropped wherever they stand, such as `export` or an optional `;`.
    optional_tokens: tuple[str, ...] = ()
    # The nodes in which those tokens do matter, such as the head of a `for` loop.
    exact_tokens_in: tuple[str, ...] = ()
    # Nodes whose members may be separated by either `,` or `;`.
    optional_separators: tuple[str, ...] = ()
    # Nodes that may start with their operator, as a union type does when it is set out in a column.
    leading_operators: tuple[str, ...] = ()
    # Literals for which the choice of quotes is style. In C it is not: `'a'` is a number.
    strings: tuple[str, ...] = ()
    # The opening quotes of those in which a backslash is only a backslash.
    raw_quotes: tuple[str, ...] = ()
    # Literals that compare as they are written, because the grammar gives their white space to no node.
    verbatim: tuple[str, ...] = ()
    # `{a}`, which is `{a: a}` with the variable's name used as the key.
    shorthands: tuple[str, ...] = ()
    # Nodes that can name a variable.
    variables: tuple[str, ...] = ("identifier",)
    # (parent, field) pairs where such a node names something else: an attribute, a keyword argument.
    # Where the grammar has no field, give the token that follows the node, or `*` for any child.
    labels: tuple[tuple[str, str], ...] = ()
    # Whether indentation alone puts a statement in a block.
    indentation_matters: bool = False
    # For a language whose tree is only an outline: each token of a source, with its first byte, as it is compared.
    tokens: Callable[[bytes], list[tuple[int, str]]] | None = None
    # Whether every token counts as it is written, even a list's last comma and the case of a number.
    is_exact: bool = False


class Language(NamedTuple):
    # The folder's name, and the grammar's in the language pack.
    name: str
    extensions: tuple[str, ...]
    # Languages of one family import each other, and a file may turn from one into another.
    family: str
    # The grammar's name, where the language is read with another's.
    grammar: str = ""
    # The folders that hold its queries, where it shares some. By default, its own.
    queries: tuple[str, ...] = ()
    # Nodes that belong to the one definition they hold: decorators, `export`, `const`.
    wrappers: tuple[str, ...] = ()
    # Nodes that belong to the definition that follows them, though they are its siblings.
    preludes: tuple[str, ...] = ()
    # Whether the family's `naming.py` has the last word on each definition, as no query can in C's declarators.
    has_naming: bool = False
    # False for a language with no folder, whose calls and other uses are not followed.
    has_uses: bool = True
    # A pattern for text that the parser must step over, such as a macro that stands for an attribute.
    # The text is the pattern's last group to match.
    unparsed: bytes = b""
    # For valid syntax that the grammar lacks. Given a source that did not parse, and its tree, it gives text of the
    # same length and lines that the grammar does know. Only the parser sees that: each node keeps its real text.
    disguise: Callable[[bytes, "Node"], bytes] | None = None
    # Whether a tree without errors needs the disguise all the same, because the grammar took one thing for another.
    is_misread: Callable[["Node"], bool] | None = None
    # A disguise for every file, before it is first parsed, where the grammar would misread some text without an error.
    preprocess: Callable[[bytes], bytes] | None = None
    spelling: Spelling = Spelling()


def late(function: str) -> Callable[..., Any]:
    """Every command loads each language's record, so a function `folder.module.name` is imported when it is called."""
    module, _, name = function.rpartition(".")
    return lambda *arguments: getattr(import_module(f"myc.grammars.{module}"), name)(*arguments)


class Naming(NamedTuple):
    """What `naming(definition, name, owner)` makes of the nodes that a query captured. None is no definition."""

    node: "Node"
    name: str
    owner: str = ""
    # The node that holds the definition's scope, where that is not the captured one.
    content: "Node | None" = None
    # These two hold where the capture, or what is written before the name, cannot tell.
    kind: str = ""
    is_getter: bool = False
    # The signature, where it is a sibling of the captured node. The definition and its scope then start there.
    head: "Node | None" = None
    # The first node after the signature, where the grammar calls none a body.
    body: "Node | None" = None
