"""How each language writes comments, and the strings that could be mistaken for them.

Parsing would find comments exactly, but takes ten times as long, and the first question of the day waits for this.
Every pattern also takes one that is left open, since a search would otherwise take quadratic time.
"""

import re
from functools import cache
from typing import NamedTuple


class Syntax(NamedTuple):
    # The characters with which its comments and strings can start.
    signs: str
    comments: str
    strings: str


def _between(opening: str, closing: str) -> str:
    return rf"{opening}[\s\S]*?(?:{closing}|\Z)"


_DOUBLE = r'"(?:[^"\\\n]++|\\[\s\S])*+"?'
_LONG_DOUBLE = r'"(?:[^"\\]++|\\[\s\S])*+"?'
_QUOTED = _DOUBLE + r"|'(?:[^'\\\n]++|\\.)*+'?"
# Where a lone quote is also a prime or a lifetime.
_CHARACTER = r"'(?:\\.[^'\n]{0,8}|[^'\\\n])'"
_TRIPLE = _between('"""', '"""')
_TRIPLES = r'"""(?:[^"\\]++|\\[\s\S]?|"(?!""))*+(?:""")?' + r"|'''(?:[^'\\]++|\\[\s\S]?|'(?!''))*+(?:''')?"
_STARRED = _between(r"/\*", r"\*/")
_SLASHES = rf"(?<![:\\])//.*|{_STARRED}"
_HASH = r"(?<![$\\{?])#(?![{\[]).*"
_TEMPLATE = r"`(?:[^`\\]++|\\[\s\S])*+`?"
_REGEX = r"(?:(?<=[(=,:!&|])|(?<=[(=,:!&|] ))/(?![/*])(?:[^/\\\n]++|\\.)++/"
_HEREDOC = r"<<[-~<]?['\"]?(?P<end>[A-Z_]{2,})['\"]?[^\n]*\n[\s\S]*?(?:^[ \t]*(?P=end)\b|\Z)"
_PARENTHESES = _between(r"\(\*(?!\))", r"\*\)")

_LANGUAGES = {
    Syntax("/\"'", _SLASHES, rf'(?<=R)"(?P<end>\w*)\([\s\S]*?(?:\)(?P=end)"|\Z)|{_TRIPLE}|{_DOUBLE}|{_CHARACTER}'): (
        "c cpp cuda objc csharp java kotlin scala swift zig bicep cairo d fsharp fsharp_signature func gleam glsl hare"
        " hlsl ispc linkerscript nqc odin pony prisma proto smithy tablegen typst verilog wgsl"
    ),
    Syntax("/\"'", _SLASHES, f"{_TRIPLES}|{_QUOTED}"): (
        "actionscript apex bsl dart groovy hack haxe jsonnet netlinx qmljs solidity squirrel thrift v"
    ),
    Syntax("/\"'", _SLASHES, rf'(?<=#)"[\s\S]*?(?:"#|\Z)|(?<=\br)"[^"]*+"?|{_LONG_DOUBLE}|{_CHARACTER}'): "rust",
    Syntax("/\"'`", _SLASHES, f"`[^`]*+`?|{_QUOTED}"): "go",
    Syntax("/\"'`", _SLASHES, f"{_TEMPLATE}|{_REGEX}|{_QUOTED}"): "javascript typescript tsx",
    Syntax("/\"'`<", f"{_SLASHES}|{_between('<!--', '-->')}", f"{_TEMPLATE}|{_QUOTED}"): "vue svelte astro",
    Syntax("/#\"'<", f"{_SLASHES}|{_HASH}", f"{_HEREDOC}|{_QUOTED}"): "php terraform hcl",
    # A string in triple quotes may be a docstring, which `comments.py` decides.
    Syntax("#\"'", f"#.*|{_TRIPLES}", _QUOTED): "python gdscript graphql",
    Syntax("#\"'", f"{_between('#=', '=#')}|{_HASH}|{_TRIPLE}", f"{_DOUBLE}|{_CHARACTER}"): "elixir julia nim",
    Syntax("#\"'=<", f"{_HASH}|{_between('^=(?:begin|pod|head1)', '^=(?:end|cut)')}", f"{_HEREDOC}|{_QUOTED}"): (
        "ruby perl"
    ),
    Syntax("#\"'<", rf"{_between('<#', '#>')}|(?<!\S)#.*", f"{_HEREDOC}|{_QUOTED}"): (
        "bash bitbake capnp cmake dockerfile fish gn janet magik make meson powershell puppet r rego smali sparql tcl"
    ),
    Syntax('#/"', rf"#.*|(?<!\S){_STARRED}", _DOUBLE): "nix",
    Syntax("-/'", f"--.*|{_STARRED}", r"'[^'\n]*+'?"): "sql",
    Syntax("-[\"'", _between(r"--\[=*\[", r"\]=*\]") + "|--.*", _between(r"\[=*\[", r"\]=*\]") + f"|{_QUOTED}"): (
        "lua luau"
    ),
    Syntax("-{\"'", _between(r"\{-(?!#)", r"-\}") + "|--.*", f"{_DOUBLE}|{_CHARACTER}"): (
        "ada agda elm haskell purescript vhdl"
    ),
    Syntax(';"', r"(?<!\\);.*", rf"(?<!\\){_LONG_DOUBLE}"): (
        "asm clarity clojure commonlisp elisp fennel firrtl llvm racket scheme wast wat yuck"
    ),
    Syntax('%"', _between(r"%\{", r"%\}") + r"|(?<!\$)%.*", _DOUBLE): "erlang matlab",
    Syntax("!\"'", "!.*", _QUOTED): "fortran",
    Syntax("(\"'", _PARENTHESES, f"{_LONG_DOUBLE}|{_CHARACTER}"): "ocaml ocaml_interface",
    Syntax("({/'", f"{_PARENTHESES}|//.*|" + _between(r"\{(?!\$)", r"\}"), r"'[^'\n]*+'?"): "pascal",
    Syntax('("', _between(r"\(\s", r"\s\)"), r'"\S*'): "uxntal",
    Syntax("\"'", r'(?<!\S)" [^"\n]*$', _QUOTED): "vim",
}
SYNTAXES = {name: syntax for syntax, names in _LANGUAGES.items() for name in names.split()}


@cache
def scanner(syntax: Syntax) -> re.Pattern[str]:
    """Each match steps over code and strings, and ends with the group `comment`, or with the text."""
    signs = re.escape(syntax.signs)
    code = rf"[^{signs}]++|(?!{syntax.comments})(?:{syntax.strings}|[{signs}])"
    return re.compile(rf"(?:{code})*+(?:(?P<comment>{syntax.comments})|\Z)", re.MULTILINE)
