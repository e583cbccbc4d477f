"""How names and paths are written."""

import re
from functools import lru_cache

from myc.indexer.prose.code_like import is_code_like as is_code_like

IDENTIFIER = r"[^\W\d][\w]*"
SEPARATOR = r"\?\.|\.|::|#|->|\\"
# A name with all that qualifies it, such as `shop.Cart.total`, `Cart#total` or `$cart->total`.
CHAIN = re.compile(rf"(?<![\w/-]){IDENTIFIER}(?:(?:{SEPARATOR})\$?{IDENTIFIER})*(?!\w|-\w|/\w)")

# Two libraries seldom share a name of several words that is this long.
TELLING_LENGTH = 16

# The same few thousand names come up again and again.
_REMEMBERED = 50_000
_EXTENSIONS = (
    "py|pyi|pyx|js|jsx|mjs|cjs|ts|tsx|mts|cts|vue|svelte|astro|go|rs|java|kt|kts|scala|groovy|gradle|rb|rake|gemspec"
    "|php|c|h|cc|cpp|cxx|hh|hpp|cu|cs|csproj|sln|fs|swift|m|mm|dart|ex|exs|erl|hs|lua|zig|pl|pm|r|jl|sh|bash|zsh|fish"
    "|ps1|bat|cmd|sql|tf|proto|md|mdx|rst|adoc|txt|html|css|scss|json|jsonl|ya?ml|toml|ini|cfg|conf|xml|properties|lock"
    "|cmake|mk|in|am|ac|ipynb|png|jpe?g|gif|svg|pdf|csv|scm|tmpl"
)
_FILE_NAME = re.compile(rf"[\w.@+-]*\w\.(?:{_EXTENSIONS})|\.[a-z][\w.-]+|(?:Make|Docker|Rake|Gem|Just|Jenkins)file")


@lru_cache(maxsize=_REMEMBERED)
def parts_of(chain: str) -> tuple[str, ...]:
    return tuple(re.findall(IDENTIFIER, chain))


def is_path_like(word: str) -> bool:
    return ("/" in word.strip("/") or word.endswith("/") or bool(_FILE_NAME.fullmatch(word))) and any(
        map(str.isalpha, word)
    )


@lru_cache(maxsize=_REMEMBERED)
def plain(name: str) -> str:
    """The same for a class and its usual variable, and for a package and its folder."""
    return re.sub(r"[-_$@]", "", name).lower()
