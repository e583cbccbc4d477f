"""Find the parts of a page that speak of the past on purpose."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache

from myc.indexer.prose.records import Block

_HEADING = re.compile(
    r"change ?log|release notes|what['\u2019]?s new|breaking change|^(?:version |release )?history$|^changes\b"
    r"|\bmigrating\b|migration (?:guide|from|to|notes)|^migration$|migrate (?:from|to)|\bupgrad(?:e|ing)\b|deprecat"
    r"|^removed\b|\(removed|\brenamed\b|\bobsolete\b|^\W*(?:version |release |v)?\d+\.\d+\.[\dx]+\b"
    r"|^\W*(?:version |release |v)\d+\.\d+\b|^(?:before|old\b.*)$",
    re.IGNORECASE,
)
# In the front matter, where it is no heading to every generator.
_RELEASE_TITLE = re.compile(
    r"(?im)\A(?:---|\+\+\+)\n(?:.*\n)*?title *[:=].*(?:\d\S* release|release notes|change ?log)"
)
_TITLE_WITHIN = 12
_GONE = "removed|dropped|deleted|replaced|moved|merged|split|retired|folded|changed"
_SENTENCE = re.compile(
    rf"\b(?:was|were|been|got|we|we['\u2019]ve|now) (?:\w+ )?(?:{_GONE})\b"
    rf"|\b(?:{_GONE}) (?:in|since|as of) (?:\w+ )?v?\d"
    rf"|[(\[*](?:removed|old)\b|^\W*remove(?:d\b|s the `)|\brenamed\b|deprecat|\bobsolete|supersede|\bformerly\b"
    r"|\bthe (?:old|former) (?:name|`)|\bpreviously\b(?! \w+ed\b)|\bpreviously (?:called|named|provided|used|exposed)"
    r"|\bno longer (?:exists?|available|supported|present|provided|has|have|part|used|exported)|\b(?:is|are) gone\b"
    r"|\b(?:was|were) (?:once |originally )?(?:called|named|known as)\b|\bused to (?:be|live|have|exist|provide)\b"
    r"|`\s+used to\b|\b(?:older|earlier|previous|prior|old) (?:\w+ )?(?:versions?|releases?)\b|\bhistorically\b"
    r"|\b(?:prior to|before|until|up to) (?:\w+ )?(?:v\d|\d+\.[\dx])|\breplace(?:s|ment for) (?:the )?(?:old |`)"
    r"|(?:^\W*| - )(?-i:Added|Fixed) (?!in\b|to\b|by\b)(?:\w+ ){0,3}(?:for|to|`)"
    r"|\bnow an alias\b|\d\.[\dx]+ (?:and|or) (?:earlier|older|below|lower)",
    re.IGNORECASE,
)
# As in "`total` skips items that were removed".
_OF_OTHER_THINGS = re.compile(r"\b\w+ \w+ (?:that|which) (?:was|were|ha(?:s|ve) been) \w+\b(?! (?:in|since|as of)\b)")
_STEMS = re.compile(
    f"{_GONE}|old|renamed|deprecat|obsolete|supersede|former|previous|longer|gone|called|named|known|used|earlier"
    "|prior|before|until|historically|replace|lower|below|up to|alias|added|fixed"
)
_NOTICE = re.compile(r"\s*(?:\.\. +|!!! +|:::+ *\{?|```+\{)(?:version-?(?:added|changed|removed)|deprecated)\b", re.I)
_OLD_EXAMPLE = re.compile(
    r"(?im)^\s*(?:#|//|--|/\*)\s*(?:before|old|previously|deprecated|legacy)\W*(?:way\W*|api\W*)?$"
)
_ITEM = re.compile(r"\s*(?:[-*+]|\d+[.)])\s")
_BREAK = re.compile(r"(?<!\be\.g)(?<!\bi\.e)[.!?]\s+(?=[A-Z`*:\[])|\n\s*(?:[-*+]|\d+[.)])\s|\n\s*\||\|[ \t]*\n")
_REFERS_BACK = re.compile(r"\s+(?:It|They|This|These|That|Both|Deprecated|Removed)\b")


def present_blocks(blocks: Sequence[Block], lines: Sequence[str]) -> Iterator[Block]:
    """Those that are not under a heading or a notice about the past, nor examples of how things were."""
    if _RELEASE_TITLE.search("\n".join(lines[:_TITLE_WITHIN])):
        return
    past_level: int | None = None
    notice_indent: int | None = None
    lead_in = ""
    for block in blocks:
        first = lines[block.start - 1]
        indent = len(first) - len(first.lstrip())
        text = "\n".join(lines[block.start - 1 : block.end])
        if block.kind == "heading" and (past_level is None or block.level <= past_level):
            past_level = block.level if _HEADING.search(re.sub(r"`[^`]*`", "code", block.title)) else None
        if notice_indent is not None and indent <= notice_indent:
            notice_indent = None
        if notice_indent is None and _NOTICE.match(first):
            notice_indent = indent
        is_old_example = block.kind == "code" and (
            block.language in ("diff", "patch") or _OLD_EXAMPLE.search(text) or _leads_to_the_past(lead_in)
        )
        is_item = block.kind == "text" and _ITEM.match(first) is not None
        if is_item and _leads_to_the_past(lead_in):
            continue
        lead_in = text if block.kind == "text" else ""
        if past_level is None and notice_indent is None and not is_old_example:
            yield block


def tells_of_the_past(text: str, position: int) -> bool:
    """Whether the sentence, list item or table row around a position says that something was removed or renamed."""
    if not _may_say_so(text):
        return False
    starts, ends = _sentences(text)
    number = bisect_right(starts, position) - 1
    is_listed = position >= _list_of_the_past(text)
    return is_listed or _says_so(text[starts[number] : ends[number]]) or _is_taken_up(text, ends[number])


@lru_cache(maxsize=1)
def _list_of_the_past(text: str) -> int:
    """Where the items start that follow a line such as "These were removed:". Past the end if there are none."""
    colon = re.search(r":[ \t]*\n\s*(?:[-*+]|\d+[.)])\s", text)
    is_led_in = colon and not _ITEM.match(text) and _says_so(_BREAK.split(text[: colon.start()])[-1])
    return colon.end() if colon and is_led_in else len(text) + 1


@lru_cache(maxsize=1)
def _sentences(text: str) -> tuple[list[int], list[int]]:
    """Where each starts and ends. One table may have thousands of names, so it is split only once."""
    breaks = list(_BREAK.finditer(text))
    return [0, *(each.end() for each in breaks)], [*(each.start() + 1 for each in breaks), len(text)]


def _is_taken_up(text: str, position: int) -> bool:
    """As in "There was `total`. It has been removed."."""
    if not _REFERS_BACK.match(text, position):
        return False
    following = _BREAK.split(text[position:], maxsplit=1)[0]
    return bool(_REFERS_BACK.match(following)) and _says_so(following)


def _leads_to_the_past(paragraph: str) -> bool:
    if re.fullmatch(r"(?i)\W*(?:before|old)\W*", paragraph):
        return True
    # After "It replaces `total`:" comes the new way.
    is_new_way = re.search(r"\breplace(?:s|ment)\b", paragraph) is not None
    return paragraph.rstrip().endswith(":") and not is_new_way and tells_of_the_past(paragraph, len(paragraph) - 1)


@lru_cache(maxsize=1)
def _may_say_so(text: str) -> bool:
    """Most paragraphs have many names, and none of these words."""
    return _STEMS.search(text.lower()) is not None


@lru_cache(maxsize=8)
def _says_so(sentence: str) -> bool:
    # A name such as `deprecated_call` says nothing of the past.
    words = re.sub(r"(`+)[^`]+\1|\w*_\w*|\]\([^)]*\)|[A-Z]\w+Warning", lambda found: "`x`", sentence)
    return _SENTENCE.search(_OF_OTHER_THINGS.sub("", " ".join(words.split()))) is not None
