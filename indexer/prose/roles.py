"""What a passage is for, as far as its place tells. Ranking and the orientation both go by this."""

import re
from collections.abc import Sequence
from typing import Literal

from myc.indexer.prose.past import Past, past_of

Role = Past | Literal["docs", "decision", "old decision", "instructions", "translation", "comment", "test comment"]

_INSTRUCTIONS = (
    r"/(?:agents?|claude|gemini|qwen|warp|crush|copilot-instructions)(?:\.local|\.override)?\.md$|\.instructions\.md$"
    r"|/\.(?:cursorrules|windsurfrules|clinerules|goosehints|rules)$"
    r"|/\.(?:cursor|claude|windsurf|clinerules|roo|continue|kiro|junie|amazonq|augment|agents)/"
)
_DECISIONS = (
    r"/(?:adrs?|(?:architecture[-_]|design[-_])?decisions?(?:[-_]records?|[-_]log)?|rfcs?|proposals)/"
    r"|/(?:adr[-_]?\d+[^/]*|decisions\.\w+)$"
)
_RELEASE_TITLE = (
    r"(?i)(?:change ?log|release (?:notes|history)|version history)$|(?:version |v)?\d+\.\d+\.\d+\b.{0,4}(?:\d|$)"
)
# The codes that are seldom anything else in a path. `cs`, `id`, `pl` and `sv` count only with a region.
_TONGUES = "ar|bn|cn|de|es|fa|fr|he|hi|hu|it|ja|jp|ko|kr|nl|pt|ru|th|tr|tw|uk|vi|zh"
_LOCALE = rf"(?:{_TONGUES})(?:[-_][a-z]{{2,4}})?|(?:cs|id|pl|sv)[-_](?:cz|id|pl|se)"
_TRANSLATION = (
    rf"/(?:{_LOCALE})/|(?:\.|readme[-_])(?:{_LOCALE})\.\w+$|[-_](?:zh|cn|ja|ko|ru)(?:[-_][a-z]{{2,4}})?\.\w+$"
    r"|/(?:translations?|i18n|l10n|locales?)/(?!en\b)[a-z]{2}\b"
)
_STATUS = r"(?im)^[\s#*_=:|-]*status[\s*_=:|\"'~-]*(?:superseded|deprecated|rejected|obsolete|withdrawn)\b"


def role_of_page(path: str, text: str = "") -> Role:
    lower = f"/{path.lower()}"
    if re.search(_INSTRUCTIONS, lower):
        return "instructions"
    if re.search(_TRANSLATION, lower):
        return "translation"
    if re.search(_DECISIONS, lower):
        return "old decision" if re.search(_STATUS, text[:2_000]) else "decision"
    return past_of(path) or "docs"


def role_of_section(page: Role, trail: Sequence[str]) -> Role:
    """A README may end with its own changelog."""
    return "changelog" if page == "docs" and any(re.match(_RELEASE_TITLE, title) for title in trail) else page
