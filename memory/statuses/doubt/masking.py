"""Keep secrets out of the words that describe a change. Those words reach agents, reports and the logs of CI."""

from __future__ import annotations

from myc.anchors.differences.records import Clause, Difference, Pair
from myc.memory.statuses.hunks import Code, secrets_in
from myc.workspace.secrets.detection import find_secrets
from myc.workspace.secrets.masking import MARK


def without_secrets(difference: Difference, old: Code, new: Code) -> Difference:
    """This comes before the describing, which cuts a value off from the name that shows it to be a secret."""
    changed = [pair for pair in difference.pairs if pair.fate != "kept" or pair.entered or pair.left]
    # In plain text a secret may span lines, of which only one has changed.
    is_plain = any(clause.kind == "line" for pair in changed[:1] for clause in _clauses(pair))
    looked_at = difference.pairs if is_plain else changed
    sides = [
        *(pair.old for pair in looked_at),
        *(pair.new for pair in looked_at),
        *(clause for pair in changed for clause in (*pair.entered, *pair.left)),
        *(pair.passed[0] for pair in changed if pair.passed),
    ]
    text = "\n".join(clause.text for clause in sides if clause)
    pieces = [*(text[secret.start : secret.end] for secret in find_secrets(text)), *secrets_in(old, new)]
    # Only the secrets in clauses that may be quoted matter.
    found = {line for piece in pieces for line in map(str.strip, piece.split("\n")) if line and line in text}
    if not found:
        return difference
    secrets = sorted(found, key=len, reverse=True)

    def masked(written: str) -> str:
        for secret in secrets:
            written = written.replace(secret, MARK)
        return written

    def clean(clause: Clause) -> Clause:
        own = [secret for secret in secrets if secret in clause.text]
        tokens = tuple(
            token._replace(text=MARK if any(token.text in each for each in own) else masked(token.text))
            for token in clause.tokens
        )
        return clause._replace(text=masked(clause.text), tokens=tokens)

    pairs = tuple(
        pair._replace(
            old=pair.old and clean(pair.old),
            new=pair.new and clean(pair.new),
            entered=tuple(map(clean, pair.entered)),
            left=tuple(map(clean, pair.left)),
            passed=pair.passed and (clean(pair.passed[0]), pair.passed[1]),
        )
        for pair in difference.pairs
    )
    renamed, replaced = (
        tuple(names for names in each if not any(name in secret for name in names for secret in secrets))
        for each in (difference.renamed, difference.replaced)
    )
    return difference._replace(pairs=pairs, renamed=renamed, replaced=replaced)


def _clauses(pair: Pair) -> list[Clause]:
    return [clause for clause in (pair.old, pair.new) if clause]
