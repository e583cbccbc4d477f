"""Tell a comment that says why from one that says what."""

import re

_SUBJECT = r"(?:we|it|i|they|you|this|these|those|the|there|an?|some|no|nothing|our|its|each|every|all|any|users?)\b"
_GIVES_A_REASON = (
    r"\b(?:because|b/c|reasons?\b(?! (?:phrase|string|code))|rationale|why|hence|therefore|thus|lest|due to|owing to"
    r"|in order (?:to|for)|so (?:that|as (?:not )?to)|or else|on purpose|by design|intentional|deliberate"
    rf"|since (?![\dv]|version|then|(?:the )?(?:last|epoch|start))\S|so {_SUBJECT}"
    r"|(?:to|this|which|that|it) (?:also )?(?:avoid|prevent|ensure|guarantee|protect|guard|preserve|reduce|save)s?\b"
    r"|to (?:keep|stop|allow|support|match|satisfy|speed up|make sure)\b"
    r"|this (?:allows|lets|keeps|makes|means|way|helps)"
    r"|work(?:s|ing)?[- ]?arounds?\b|hack\b|trade-?off|bug in|race condition|deadlock"
    r"|otherwise\b[^.]{0,80}\b(?:would|will|could|might|can|may|\w+n't|breaks?|fails?)\b"
    r"|\b(?:would|will|could|might) (?:otherwise|cause|break|fail|leak|crash|hang|lose)|without (?:this|it)\b"
    r"|(?:needed|necessary|required|kept|important) (?:for|to|by|so|as|that)\b"
    r"|for (?:backwards?[- ]compat|compatibility|performance|speed|security|safety|historical|consistency|simplicity)"
    r"|we (?:can(?:'t|not)|must|have to|need|do(?:n't| not) want|cho[o]?se|decided|prefer)|must (?:not|never)"
    # Other languages, by their commonest conjunctions.
    r"|weil\b|damit\b|sonst\b|deshalb|parce que?|sinon\b|afin d|porque|para evitar|perch[eé]|omdat|ponieważ"
    r"|потому что|так как|поскольку|поэтому|чтобы|иначе)"
    r"|因为|由于|为了|否则|避免|防止|ため|なぜなら|때문"
)
# These give a reason in a remark on the code, but only describe it in its documentation.
_IN_A_REMARK = (
    r"\b(?:otherwise(?=[^.]{12})(?!,? (?:return|use|just|we|it's|fall))|instead of|rather than|avoids?\b|prevents?\b"
    r"|too (?:slow|expensive|costly)|do(?:es)?(?:n't| not) (?:support|allow|accept|work)|^(?:do(?:n't| not)|never) \w"
    r"|so (?:\w+ ){1,3}(?:is|are|can|do|does|will|never|always|stays?|\w+n't)\b"
    r"|(?:must|has to|needs to) (?:be|come|run|happen|stay|match)|would\b|can(?:'t|not)\b)"
    rf"|, (?:so|as) \w|\bas {_SUBJECT} \w+ (?:is|are|do|does|may|can|will|has|have)\b"
    r"|^\W*(?:note|nb|n\.b\.|important|warning|caution|safety|invariant|security|perf)\b\W*:"
)
_LEGAL = (
    r"copyright|spdx-license|licensed under|is hereby|warrant(?:y|ies)|public license|redistributions? (?:and|of|in)"
)
_FEWEST_WORDS = 4

_REASON = re.compile(_GIVES_A_REASON)
_REMARK = re.compile(_IN_A_REMARK)


def gives_reason(text: str, *, is_documentation: bool) -> bool:
    """`text` is a paragraph on one line, without the marks of a comment."""
    if text.isascii() and text.count(" ") < _FEWEST_WORDS - 1:
        return False
    lower = text.lower().replace("\u2019", "'")
    if not (_REASON.search(lower) or (not is_documentation and _REMARK.search(lower))):
        return False
    is_code = sum(map(text.count, "=;{}()")) > text.count(" ") / 2 + 2
    return not is_code and not re.search(_LEGAL, lower)
