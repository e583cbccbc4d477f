"""How outdated references in the docs look."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from myc.cli.answer import Answer
from myc.cli.views.annotations import Annotation, Rule
from myc.workspace.text import counted, shortened, stacked

if TYPE_CHECKING:
    from myc.anchors.records import Place
    from myc.memory.docs.records import Reference
    from myc.memory.service.docs import DocsCheck

RULES = {
    "moved": Rule(
        "docs-moved",
        "The docs name code that has moved",
        "The docs name code that has moved or has another name now.",
        "`myc docs check --fix` rewrites what is certain.",
    ),
    "gone": Rule(
        "docs-gone",
        "The docs name code that is gone",
        "The docs name code that is gone, so the text may no longer hold.",
        "Rewrite the text, or have it say that the code was removed.",
    ),
}
_SUBJECT_CHARACTERS = 72


def checked(found: DocsCheck, since: str | None = None) -> Answer:
    data = {
        "references": list(map(reference_data, found.references)),
        "fixed": list(map(reference_data, found.fixed)),
        "pages": found.pages,
        "left_alone": found.left_alone,
    }
    fixed = [f"{each.path}:{each.line}  fixed  {each.text} → {each.replacement}" for each in found.fixed]
    # What was rewritten is in the footer, since no budget may hide it.
    past = f" Left alone: {counted(found.left_alone, 'page')} about the past or plans." if found.left_alone else ""
    footer = stacked(*fixed, _summary(found, since) + past)
    return Answer(data, map(_row, found.references), footer, pages="references", following=found.following)


def reference_data(reference: Reference) -> dict[str, Any]:
    return reference._asdict() | {
        "now": reference.now and reference.now.as_data(),
        "was": reference.was.as_data(),
        "commit": reference.commit and reference.commit._asdict(),
    }


def fate(reference: Reference) -> str:
    """Where it went, in words."""
    if reference.now is None:
        return f"gone from {reference.was.path}" if reference.was.symbol or reference.kind != "path" else "gone"
    return f"now {_where(reference.now, reference)}"


def annotate(references: Iterable[Reference], is_strict: bool) -> list[Annotation]:
    found = []
    seen: Counter[tuple[str, str]] = Counter()
    for each in references:
        remedy = f"`myc docs check --fix` writes {each.replacement}" if each.replacement else RULES["gone"].remedy
        message = stacked(
            f"{each.text} is {fate(each)}.",
            f"Since {_cause(each)}.",
            remedy if each.replacement or not each.now else "Check the text against the new code.",
        )
        place = each.was._replace(path=each.path, start=each.line, end=each.line, symbol=None)
        seen[each.path, each.text] += 1
        # No line is in it, so that an alert outlasts edits around it.
        fingerprint = {"reference/v1": f"{each.path}:{each.text}:{seen[each.path, each.text]}"}
        level = "error" if is_strict else "warning"
        found.append(Annotation(RULES[each.status], place, level, message, fingerprint, {"kind": each.kind}))
    return found


def _row(reference: Reference) -> str:
    first = f"{reference.path}:{reference.line}  {reference.status}  {reference.text}"
    fix = [f"    --fix writes {reference.replacement}"] if reference.replacement else []
    return stacked(first, f"    {fate(reference)}, since {_cause(reference)}", *fix)


def _where(now: Place, reference: Reference) -> str:
    if reference.kind != "lines" and not now.symbol:
        return now.path
    return (
        f"{now.symbol} at {now}" if reference.kind == "name" else f"{now}" + (f" in {now.symbol}" if now.symbol else "")
    )


def _cause(reference: Reference) -> str:
    commit = reference.commit
    return f"{commit.id[:10]} ({shortened(commit.subject, _SUBJECT_CHARACTERS)})" if commit else "an uncommitted change"


def _summary(found: DocsCheck, since: str | None) -> str:
    total = found.total
    scope = f"in {counted(found.pages, 'page')}" + (f", by the change since {since}" if since else "")
    if found.fixed:
        left = f"{total:,} left, to be rewritten by hand" if total else "none is left"
        return f"Rewrote {counted(len(found.fixed), 'outdated reference')} {scope}; {left}."
    if not total:
        return f"No outdated reference {scope}." if found.pages else "No page was checked."
    return f"{counted(total, 'outdated reference')} {scope}." + (
        f" --fix rewrites {found.fixable:,}." if found.fixable else ""
    )
