"""Tell what a name is doing in SQL."""

from myc.grammars.sql.rules import meaning, mentions_in
from myc.grammars.uses import Meant, UseRules


def _at(source: bytes, position: int) -> Meant:
    mention = mentions_in(source).get(position)
    return [("read" if mention.action == "call" else mention.action, meaning(mention))] if mention else []


USES = UseRules(ignores_case=True, word_at=_at, not_code=rb"--.*|/\*[\s\S]*?(?:\*/|\Z)|'[^'\n]*'")
