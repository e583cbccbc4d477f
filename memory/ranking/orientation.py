"""What `prime` says while there are no notes: what the project is made of, where its why is written, how to begin.

It goes by the files' names and the README alone, so a session never waits for an index.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence

from myc.grammars.detection import LanguageMap
from myc.indexer import layouts
from myc.indexer.prose import paths, roles
from myc.indexer.prose.records import Block
from myc.workspace.text import counted, one_item, shortened

_MOST_NAMED = 4
_LONGEST_SUMMARY = 240
# A part with less of the code than this is not worth a newcomer's first look.
_LEAST_SHARE = 0.03
_KEY_PAGES = r"(?i)architecture|design|internals|contributing|hacking|development|faq"
_INTRODUCING = r"(?i)\W*(?:about|overview|intro(?:duction)?|description|summary|synopsis|what(?: is|'s) (?!new))\b"
_TEST_FOLDER = r"(?:.*?/)??(?:[Tt]ests?|specs?|__tests__)/"
# The files that hosts load by themselves, in which the summary may already stand.
_LOADED = ("AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md")


def sources_among(listed: Collection[str], languages: LanguageMap) -> dict[str, str]:
    """The project's own source files, each with its language."""
    formats = ((path, languages.format_of(path)) for path in listed)
    return {path: name for path, name in formats if name and name != "text" and not paths.is_foreign(path)}


def describe(
    listed: Collection[str], sources: dict[str, str], central: Sequence[str], read: Callable[[str], str | None]
) -> list[str]:
    """Whole lines, the most useful first."""
    pages: dict[str, list[str]] = {}
    for path in sorted(filter(paths.is_prose, listed), key=lambda path: (path.count("/"), path)):
        if path not in sources:
            pages.setdefault(roles.role_of_page(path), []).append(path)
    docs, decisions = pages.get("docs", []), pages.get("decision", [])
    facts = {
        "About": _summary(docs, [name for name in _LOADED if name in pages.get("instructions", ())], read),
        "Code": _code(sources),
        "Docs": _docs(docs),
        "Decision records": _places(decisions, "page"),
        "Most used": ", ".join(central),
    }
    return [one_item(f"- {label}: {text}") for label, text in facts.items() if text]


def _summary(docs: list[str], loaded: list[str], read: Callable[[str], str | None]) -> str:
    """The README's first paragraph, unless the host has it already."""
    readme = next((path for path in docs if re.fullmatch(r"(?i)(?:\.github/)?readme(?:\.\w+)?", path)), None)
    text = read(readme) if readme else None
    if not (readme and text):
        return ""
    from myc.indexer.prose.blocks import blocks
    from myc.indexer.prose.sections import plain
    from myc.workspace.secrets.masking import mask_each

    lines = text[:20_000].split("\n")
    masked = mask_each(lines)
    instructions = " ".join(" ".join((read(name) or "").split()) for name in loaded)
    for block in _introduction(blocks(readme, "\n".join(lines))):
        own = masked[block.start - 1 : block.end]
        written = " ".join(" ".join(own).split())
        if not re.match(r"(?!image:)(?:> )?[*_`\[\"]*\w", written) or "<http" in written:
            continue
        unquoted = plain(" ".join(line.lstrip("> ") for line in own))
        words = re.sub(r"[*`]|\[(?!masked)|(?<!masked)\](?:\[[^\]]*\])?", "", unquoted).split()
        summary = re.sub(r" (?=[,.](?: |$))", "", " ".join(words))
        # Badges, menus and slogans come first, and are not sentences.
        if (len(words) >= 4 and re.search(r"\w\)?\.(?: |$)", summary)) or "\u3002" in summary:
            is_loaded = f"@{readme}" in instructions or written[:80] in instructions or summary[:80] in instructions
            return "" if is_loaded else f"{_opening(summary)} ({readme})"
    return ""


def _introduction(blocks: list[Block]) -> Iterator[Block]:
    """The paragraphs before the first subheading, and those of a section such as "Overview"."""
    headings = [block for block in blocks if block.kind == "heading" and block.level]
    levels = [heading.level for heading in headings]
    # A first heading of a lower level is the title only if all the others are beneath it.
    has_title = levels[:1] == [1] or (len(levels) > 1 and levels[0] < min(levels[1:]))
    is_introducing = True
    for block in blocks:
        if block.kind == "heading" and block.level:
            is_introducing = (has_title and block == headings[0]) or bool(re.match(_INTRODUCING, block.title))
        elif block.kind == "text" and is_introducing:
            yield block


def _opening(paragraph: str) -> str:
    """As many whole sentences as fit."""
    end = f"{paragraph} ".rfind(". ", 0, _LONGEST_SUMMARY)
    return paragraph[: end + 1] if end > 0 else shortened(paragraph, _LONGEST_SUMMARY)


def _code(sources: dict[str, str]) -> str:
    if not sources:
        return ""
    tests = {path for path in sources if layouts.has_shared_layout(path)}
    common = Counter(sources.values()).most_common(_MOST_NAMED)
    made_of = ", ".join(f"{name} {count:,}" for name, count in common if count >= _LEAST_SHARE * len(sources))
    parts = [f"{counted(len(sources), 'file')} ({made_of})."]
    product = sources.keys() - tests
    at_the_root = sum("/" not in path for path in product)
    places = _folders(product)
    if places and at_the_root >= max(_LEAST_SHARE * len(product), places[0][1] / 2):
        places = sorted([("the root", at_the_root), *places], key=lambda place: -place[1])
    if places:
        parts.append(f"Mostly in {', '.join(place for place, _ in places)}.")
    suites = Counter(found[0] for path in sorted(tests) if (found := re.match(_TEST_FOLDER, path)))
    if testing := [folder for folder, count in suites.most_common(2) if 5 * count >= len(tests)]:
        parts.append(f"Tests in {', '.join(testing)}.")
    elif 2 * suites.total() < len(tests):
        parts.append("Tests lie beside the code.")
    return " ".join(parts)


def _docs(docs: list[str]) -> str:
    key = [path for path in docs if path.count("/") <= 1 and re.fullmatch(_KEY_PAGES, _stem(path))]
    at_the_root = [path for path in docs if "/" not in path]
    readmes = [path for path in at_the_root if _stem(path).lower() == "readme"]
    named = list(dict.fromkeys([*readmes, *key, *at_the_root]))[: _MOST_NAMED + 1]
    rest = [path for path in docs if path not in named and _stem(path).lower() != "readme" and path[0] != "."]
    return ", ".join(filter(None, [*named, _places([path for path in rest if "/" in path], "page")]))


def _places(files: list[str], noun: str) -> str:
    alone = [path for path in files if "/" not in path][:_MOST_NAMED]
    return ", ".join([*alone, *(f"{folder} ({counted(count, noun)})" for folder, count in _folders(files))])


def _folders(files: Collection[str]) -> list[tuple[str, int]]:
    """The top folders that hold most of the files, each followed down to where its files branch."""
    groups: dict[str, list[str]] = {}
    for path in sorted(files):
        if "/" in path:
            groups.setdefault(path.partition("/")[0], []).append(os.path.dirname(path))
    largest = sorted(groups.values(), key=len, reverse=True)[:_MOST_NAMED]
    return [
        (f"{os.path.commonpath(group)}/", len(group)) for group in largest if len(group) >= _LEAST_SHARE * len(files)
    ]


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]
