"""Recognise credentials, in text and by file name.

A false alarm only asks for `--private`, while a miss publishes a secret. Even so prose has to stay
prose: a keyword counts only when it is given a value that looks like one.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple


class Secret(NamedTuple):
    kind: str
    start: int
    end: int


def find_secret(text: str) -> Secret | None:
    return next(find_secrets(text), None)


def is_credential_file(path: str) -> bool:
    """Such a file is never opened."""
    path = f"/{path.lower()}"
    while path.endswith(_BACKUP_SUFFIXES):
        path = path[:-1] if path.endswith("~") else path.rpartition(".")[0]
    name = path.rpartition("/")[2]
    if name.startswith((".env.", ".env-", ".env_")):
        return not name.endswith(_TEMPLATE_SUFFIXES)
    if name.startswith(_SSH_KEY_PREFIXES):
        return "." not in name
    if name.startswith(_CLOUD_KEY_PREFIXES):
        return name.endswith(".json")
    return name in _CREDENTIAL_NAMES or path.endswith(_CREDENTIAL_ENDINGS)


_BACKUP_SUFFIXES = ("~", ".bak", ".backup", ".old", ".orig")
_TEMPLATE_SUFFIXES = ("example", "sample", "template", ".dist")
_SSH_KEY_PREFIXES = ("id_dsa", "id_ecdsa", "id_ed25519", "id_rsa")
_CLOUD_KEY_PREFIXES = ("client_secret", "service-account", "service_account", "serviceaccountkey")
_CREDENTIAL_ENDINGS = (
    *(".pem", ".key", ".p8", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kdbx", ".env", ".tfstate"),
    *("/.aws/credentials", "/.docker/config.json", "/.kube/config", "/.cargo/credentials.toml"),
)
_CREDENTIAL_NAMES = frozenset(
    {
        *(".envrc", ".git-credentials", ".htpasswd", ".netrc", "_netrc", ".npmrc", ".pgpass", ".pypirc"),
        *(".dev.vars", ".vault-token", "credentials.json"),
        *("secrets.json", "secrets.toml", "secrets.yaml", "secrets.yml"),
    }
)

# Each shape comes with text that it must contain, so that most input compiles no pattern at all.
_SHAPES = (
    (
        "a private key",
        ("private key",),
        # Documentation quotes the header alone, so it counts only if a run of base64 follows.
        r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?=[\s\S]{0,200}?[A-Za-z0-9+/]{40}|(?:\s|\\n)+(?:MI|b3B))"
        r"[\s\S]*?(?:-----END [A-Z ]*-----|\Z)",
    ),
    ("a webhook", ("hooks.slack.com",), r"hooks\.slack\.com/services/T\w+/B\w+/\w+"),
    ("a webhook", ("/api/webhooks/",), r"/api/webhooks/\d{10,}/[\w-]{40,}"),
    ("a bearer token", ("bearer ",), r"(?i)\bbearer (?=(?:[\w.~+/-]{0,80}?\d){2})(?P<value>[\w.~+/=-]{16,})"),
    ("basic credentials", ("basic ",), r"(?i)\bauthorization\W{1,4}basic (?P<value>[\w+/=]{12,})"),
    ("a password in a URL", ("://",), r"://[^\s/:@]{0,200}:(?!\d+[?#])(?P<value>[^\s/\"]{1,200})@"),
    ("a token in a URL", ("://",), r"https?://(?P<value>[A-Za-z0-9]{32,200})@"),
    ("a cookie", ("cookie",), r"""(?i)\bcookie["']?: ["']?(?P<value>[\w.-]+=(?=[^\r\n"']{0,200}?\d)[^\r\n"']{16,})"""),
    ("a password", ("mysql",), r"""\bmysql\w* [^\r\n|;&]{0,200}?(?<= )-p["']?(?P<value>[^\s"']{4,})"""),
    ("a password", ("curl ",), r"""\bcurl [^\n]{0,300}?(?:-u|--user) ["']?[^\s:]{1,100}:(?P<value>[^\s"']{4,})"""),
)

# Each of these holds a long word, with the hint in it or just before it.
_TOKENS = (
    ("a private key", ("age-secret-key-",), r"AGE-SECRET-KEY-1\w{40,}"),
    ("an AWS key", ("akia", "asia"), r"\b(?:AKIA|ASIA)[0-9A-Z]{16}\b"),
    ("a GitHub token", ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "_pat_"), r"\b(?:gh[pousr]|github_pat)_\w{20,}"),
    ("a GitLab token", ("glpat-",), r"\bglpat-[\w-]{20,}"),
    ("a Slack token", ("xox", "xapp-"), r"\b(?:xox[abeprs]|xapp-\d)-[\w-]{10,}"),
    ("an API key", ("sk-",), r"\bsk-(?=[\w-]{0,80}(?:[A-Z]|[a-z0-9]{16}))[\w-]{20,}"),
    ("a Stripe key", ("k_live_", "k_test_", "whsec_"), r"\b(?:[sr]k_(?:live|test)|whsec)_\w{16,}"),
    ("a SendGrid key", ("sg.",), r"\bSG\.[\w-]{20,}\.[\w-]{40,}"),
    ("a Google key", ("aiza", "ya29.", "gocspx-"), r"\b(?:AIza[\w-]{35}|(?:ya29\.|GOCSPX-)[\w-]{24,})"),
    ("a registry token", ("npm_", "hf_", "pypi-"), r"\b(?:(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,})"),
    ("a JSON web token", ("eyj",), r"(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}"),
)
_LONG_WORD = b"w" * 15
_WORD_BYTES = bytes(b" w"[chr(byte).isalnum() or byte in b"_-"] for byte in range(256))
_KEY_END = r"-----END [A-Z ]*PRIVATE KEY"
_KEY_BODY = r"(?:[\s\S]{0,80}?[A-Za-z0-9+/=]{40,})+"

# How far before its hint a match may start.
_LEAD = 24
_KEYWORD_HINTS = ("pass", "pwd", "secret", "token", "key", "credential")
_KEY_KINDS = ("api", "access", "account", "auth", "encryption", "master", "secret", "private", "signing")
# This pattern starts at its hint, which is far quicker than trying every position before the hint.
_ASSIGNMENT = r"""(?x)
    (?P<keyword> (?i:
        pass(?:word|wd|phrase) | (?<=[a-z]_)pass | (?<![a-z])pwd | secret(?:_key_base)? | token
        | (?=key)(?:AFTER_A_KIND)key
    ) | (?P<vague> (?<=[A-Z]_)KEY | (?i:credentials?) ))
    # What may close the name: quotes, Markdown, a subscript, a type, a field for its value.
    ["'`*\]]{0,3} (?: :[ ](?:str|string|bytes)(?=[ ]=) | [,:\r\n][\s{"]{1,40}value"? )?
    (?P<sign>
        (?P<wrapped> :[\r\n]{1,2}[ \t]{1,40} ) | [ \t]{0,8} (?: =>|:=|=(?!=)|:\*{0,2} ) [ \t]{0,8}
        | [ ](?:is|was):?[ ] | >(?=[^\s<]{1,200}</) | (?P<gap> [ ] | (?<=["']),[ ]? )
    )
    (?=
        (?:[bru]|\[)? (?: (?P<double>["“]) | ['‘] ) (?P<quoted> (?:\\.|[^\\\r\n]){0,500}? )
        (?(double)["”]|['’]) (?!\w)
        # A separator belongs to a bare value unless another setting follows it. The quote is for a line cut short.
        | [`"']? (?P<whole_bare> (?P<bare>[^\s"'`,;&<]{1,4000}) (?: [,;&](?![\w.-]+=) [^\s"'`,;&<]{1,200} ){0,8} )
    )
""".replace("AFTER_A_KIND", "|".join(f"(?<={kind})|(?<={kind}[ _-])" for kind in _KEY_KINDS))  # noqa: RUF001
_PLACEHOLDER = r"""(?xi)
    [<{\[(…] | \$[{(] | \$[a-z_]\w*$ | %[s(] | %\w+%$ | \*{3} | \.\.\. | [\W_]+$
    | (?: x+ | none | null | nil | true | false | undefined | redacted | required | optional | str(?:ing)?
        | pass(?:word)? | secret | token | your[\w -]* ) \W*$
"""
# A call, a subscript, an attribute, a variable or a path: it says where the secret is, not what it is.
_REFERENCE = r"""(?x)
    [A-Za-z_][\w.$]*[(\[] | [A-Za-z_]+(?:\??\.[A-Za-z_]\w*)+$ | [a-z_]+_[a-z]+\d?$ | [A-Z_]+_[A-Z]+\d?$
    | [a-z]+(?:[A-Z][a-z]+)+$ | (?:~|\.{0,2})/[a-z._-]+(?:/[\w.-]+)*$ | \w+://
"""
# These mix letters and digits, as secrets do.
_TECHNICAL_TERM = r"""(?xi)
    (?: (?:sha|md|aes|rsa|hs|rs|es|ed|utf|base|u?int|float|argon|pbkdf|oauth|erc|rfc|x) -?\d+ [a-z_-]* (?:sha\d+)?
        | \d+ -? (?:m?s|[mhd]|(?:sec|min|hour|day|bit|byte|char|digit)[a-z]*) ) $
"""


def find_secrets(text: str) -> Iterator[Secret]:
    """In no particular order, and they may overlap."""
    # Unlike `str.lower`, this keeps every character at its position.
    lowered = text.encode("ascii", "replace").lower()
    # Looking for every token's hint in all of a transcript would be most of the cost of saving it.
    words = b" ".join(_long_words(lowered))
    tokens = [token for token in _TOKENS if any(hint.encode() in words for hint in token[1])]
    positions = _Positions(lowered)
    for kind, hints, pattern in (*_SHAPES, *tokens):
        for found in _near_hints(pattern, positions.of(hints), text):
            group = "value" if "value" in found.re.groupindex else "whole"
            if not re.match(_PLACEHOLDER, found[group]):
                yield Secret(kind, *found.span(group))
    for found in _near_hints(_ASSIGNMENT, positions.of(_KEYWORD_HINTS), text, lead=0):
        if found["quoted"] != "" and _assigns_a_secret(found):
            yield Secret("a password or key", *found.span("quoted" if found["quoted"] else "whole_bare"))
    # A key whose beginning was cut off is known by its end, and is read backwards from there.
    for found in _near_hints(_KEY_END, positions.of(("private key",)), text):
        end = found.start("whole")
        if body := re.match(_KEY_BODY, text[max(0, end - 8_000) : end][::-1]):
            yield Secret("a private key", end - body.end(), end)


class _Positions(dict[str, list[int]]):
    """Where each hint occurs, found once."""

    def __init__(self, lowered: bytes) -> None:
        self._lowered = lowered

    def of(self, hints: tuple[str, ...]) -> list[int]:
        return sorted(position for hint in hints for position in self[hint])

    def __missing__(self, hint: str) -> list[int]:
        found = self[hint] = []
        position, wanted = -1, hint.encode()
        while (position := self._lowered.find(wanted, position + 1)) >= 0:
            found.append(position)
        return found


def _long_words(lowered: bytes) -> Iterator[bytes]:
    """Each long word, with the few bytes before it."""
    shape = lowered.translate(_WORD_BYTES) + b" "
    end = 0
    while (start := shape.find(_LONG_WORD, end)) >= 0:
        end = shape.find(b" ", start)
        yield lowered[max(start - 20, 0) : end]


def _near_hints(pattern: str, hints: list[int], text: str, lead: int = _LEAD) -> Iterator[re.Match[str]]:
    """Try a pattern only just before each hint. Searching a long transcript with it would take many seconds."""
    reached = 0
    for position in hints:
        if position >= reached and (found := _leading(pattern, lead).match(text, max(position - lead, reached))):
            reached = found.end()
            yield found


@cache
def _leading(pattern: str, lead: int) -> re.Pattern[str]:
    flags, body = (pattern[:4], pattern[4:]) if re.match(r"\(\?[ix]\)", pattern) else ("", pattern)
    return re.compile(rf"{flags}(?s:.){{0,{lead}}}?(?P<whole>{body})")


def _assigns_a_secret(found: re.Match[str]) -> bool:
    keyword, sign, quoted = found["keyword"].lower(), found["sign"], found["quoted"]
    value = quoted or found["bare" if len(found["bare"]) >= 4 else "whole_bare"].rstrip(".):]}")
    if len(value) < 4 or re.match(_PLACEHOLDER, value) or re.match(_TECHNICAL_TERM, value):
        return False
    if not quoted and re.match(_REFERENCE, value):
        return False
    before = found.string[max(0, found.start() - 40) : found.start()]
    if keyword == "key" and (kind := re.search(rf"(?:{'|'.join(_KEY_KINDS)})[ _-]?$", before.lower())):
        keyword = kind[0] + keyword
    if found["vague"] or found["wrapped"]:
        # A plain `key` may be a cache's, and a colon may only open a block.
        return not found["gap"] and any(map(_looks_random, re.findall(r"[A-Za-z0-9+=]{16,}", value)))
    if found["gap"]:
        # With no `=` or `:`, it is a secret only after a command-line option, or if it is long and random.
        is_long = len(value) >= (12 if keyword == "password" and value != value.lower() else 20)
        return _looks_random(value) and (is_long or re.search(r"(?<![\w-])--[\w-]*$", before) is not None)
    if _looks_random(value):
        return True
    if keyword in ("token", "pass"):
        # Parsers, pagers and compilers have tokens too, and those have plain words as values.
        return len(value) >= 16 and value.isalnum() and keyword not in value.lower() and (sign == "=" or bool(quoted))
    if value.isdigit():
        return len(value) >= 6 or sign == "="
    if quoted:
        # A value that repeats such a word is a label, a message or a field's name, and not the secret.
        return not re.search(rf"(?i)(?<![a-z]){re.escape(keyword)}s?(?![a-z])|\s.*[.:!?]$", value)
    # After a colon or a spaced sign, a plain word is a sentence going on, a type or a variable.
    return sign in ("=", ">") and value.lower() not in f"{before.lower()}{keyword}"


def _looks_random(value: str) -> bool:
    if len(value) < 6 or " " in value:
        return False
    if re.search(r"\d", value) and re.search(r"[A-Za-z]", value):
        return True
    # Names are made of words, while base64 changes case every letter or two.
    runs = re.findall(r"[a-z]+|[A-Z]", value)
    return re.fullmatch(r"[A-Za-z+/=]{20,}", value) is not None and len(runs) > len(value) / 2 and not value.isupper()
