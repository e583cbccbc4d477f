"""Cut text into the tokens and words by which code is recognised."""

import re

# These tokens are for finding code, not for judging it. So they leave out whatever a change of style
# touches: quotes, separators, braces, modifiers, and the underscores of privacy.
_TOKEN = re.compile(r"[^\W_]\w*|[-+*/%=<>!&|^~?(\[]+")
_STYLE_WORDS = frozenset(
    {"const", "let", "var", "export", "public", "private", "protected", "final", "readonly", "function", "def"}
)
_WORD = re.compile(r"[^\W_]\w{2,}")


def tokenize(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if token not in _STYLE_WORDS]


def plain_tokens(text: str) -> list[str]:
    """For text with no grammar. Chinese, Japanese and Korean may have no spaces, so each such character is a token."""
    return re.findall(r"[\u2e80-\ud7ff]|\w+|[^\w\s]+", text)


def words_of(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text))
