"""Recognise credentials, in text and by file name.

A false alarm only asks for `--private`, while a miss publishes a secret. Even so prose has to stay
prose: a keyword counts only when it is given a value that looks like one.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple


class Secret(NamedTuple):
    kind: str
    start: int
    end: int


def find_secret(text: str) -> Secret | None:
    return next(_secrets(text), None)


def is_credential_file(path: str) -> bool:
    """Such a file is never opened."""
    name = path.rpartition("/")[2].lower()
    if name == ".env" or name.startswith(".env."):
        return not name.endswith(_TEMPLATE_SUFFIXES)
    return name in _CREDENTIAL_NAMES or name.endswith(_CREDENTIAL_SUFFIXES) or f"/{path}".endswith(_CREDENTIAL_PATHS)


_TEMPLATE_SUFFIXES = (".example", ".sample", ".template", ".dist")
_CREDENTIAL_SUFFIXES = (".pem", ".key", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kdbx", ".env", ".tfstate")
_CREDENTIAL_PATHS = ("/.aws/credentials", "/.docker/config.json", "/.kube/config")
_CREDENTIAL_NAMES = frozenset(
    {
        *(".envrc", ".git-credentials", ".htpasswd", ".netrc", "_netrc", ".npmrc", ".pgpass", ".pypirc"),
        *("id_dsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk", "id_rsa"),
        *("credentials.json", "secrets.json", "secrets.toml", "secrets.yaml", "secrets.yml"),
    }
)

# Each shape comes with text that it must contain, so that most input compiles no pattern at all.
_SHAPES = (
    (
        "a private key",
        ("private key",),
        r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[\s\S]*?(?:-----END [A-Z ]*-----|\Z)",
    ),
    ("an AWS key", ("akia", "asia"), r"\b(?:AKIA|ASIA)[0-9A-Z]{16}\b"),
    ("a GitHub token", ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "_pat_"), r"\b(?:gh[pousr]|github_pat)_\w{20,}"),
    ("a GitLab token", ("glpat-",), r"\bglpat-[\w-]{20,}"),
    ("a Slack token", ("xox",), r"\bxox[abeprs]-[\w-]{10,}"),
    ("a Slack webhook", ("hooks.slack.com",), r"hooks\.slack\.com/services/T\w+/B\w+/\w+"),
    ("an API key", ("sk-",), r"\bsk-(?=[\w-]{0,80}\d)[\w-]{20,}"),
    ("a Stripe key", ("k_live_", "k_test_"), r"\b[sr]k_(?:live|test)_\w{16,}"),
    ("a Google API key", ("aiza",), r"\bAIza[\w-]{35}"),
    ("a registry token", ("npm_", "hf_", "pypi-"), r"\b(?:(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-Ag[\w-]{30,})"),
    ("a JSON web token", ("eyj",), r"\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}"),
    ("a bearer token", ("bearer ",), r"(?i)\bbearer (?=[\w.~+/-]{0,80}\d)(?P<value>[\w.~+/=-]{16,})"),
    ("basic credentials", ("basic ",), r"(?i)\bauthorization\W{1,4}basic (?P<value>[\w+/=]{12,})"),
    ("a password in a URL", ("://",), r"://[^\s/:@]{0,200}:(?P<value>[^\s/@]{1,200})@"),
)
_KEYWORD_HINTS = ("pass", "pwd", "secret", "token", "key")
_ASSIGNMENT = r"""(?x)
    (?: (?<![A-Za-z]) | (?<=[a-z])(?=[A-Z]) | (?<=PG) )
    (?i: pass(?:word|wd|phrase) | pwd | secret | token | (?:api|access|secret|private|signing)[_-]?key )
    ["']? (?P<sign> [ \t]{0,8} (?: =>|:=|=(?!=)|: ) [ \t]{0,8} )
    (?: (?P<quote>["']) (?P<quoted>[^\n]{1,500}?) (?P=quote) | (?P<bare>[^\s"'`,;&]+) )
"""
_PLACEHOLDER = (
    r"(?i)[$<{%\[(*…]|\.\.\.|(?:x+|none|null|nil|true|false|undefined|pass(?:word)?|secret|token|your[\w-]*)\W*$"
)


def _secrets(text: str) -> Iterator[Secret]:
    lowered = text.lower()
    for kind, hints, pattern in _SHAPES:
        if any(hint in lowered for hint in hints):
            for found in re.finditer(pattern, text):
                group = "value" if "value" in found.re.groupindex else 0
                if not re.match(_PLACEHOLDER, found[group]):
                    yield Secret(kind, *found.span(group))
    if ("=" in text or ":" in text) and any(hint in lowered for hint in _KEYWORD_HINTS):
        for found in re.finditer(_ASSIGNMENT, text):
            if _assigns_a_secret(found):
                yield Secret("a password or key", *found.span("quoted" if found["quoted"] else "bare"))


def _assigns_a_secret(found: re.Match[str]) -> bool:
    value = found["quoted"] or found["bare"].rstrip(".):")
    if len(value) < 4 or re.match(_PLACEHOLDER, value):
        return False
    if found["quoted"]:
        return True
    if re.match(r"[A-Za-z_][\w.]*[(\[]|[A-Za-z_]+(?:\.[A-Za-z_]\w*)+$|[a-z]+(?:_[a-z]+)+$", value):
        return False  # Code that fetches the secret: a call, an attribute, a variable.
    if found["sign"] == "=":
        return value.lower() not in found.string[max(0, found.start() - 40) : found.start("sign")].lower()
    # After a colon or a spaced sign, a plain word is a sentence going on, or a type.
    return len(value) >= 6 and re.search(r"\d", value) is not None and re.search(r"[A-Za-z]", value) is not None
