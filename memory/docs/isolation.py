"""Parse old versions of files in workers, where one that crashes or hangs its parser does no harm."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from myc.grammars import parsing
from myc.grammars.code import Code
from myc.grammars.detection import LanguageMap
from myc.workspace.processes import cpu_limit, forked_map
from myc.workspace.text import load_decoder

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_workers(
    work: Callable[[Item], Result], items: Sequence[Item], seconds: float, languages: LanguageMap, paths: Iterable[str]
) -> list[Result | None]:
    """None for an item that crashed, or took more than `seconds`. `paths` are those of the files to be parsed."""

    def limited(item: Item) -> Result | None:
        with cpu_limit(seconds):
            return work(item)

    if not items:
        return []
    # What is loaded here is ready in every worker, now and later.
    load_decoder()
    for language in filter(None, set(map(languages.language_of, paths))):
        parsing.matches(language, ("definitions", "shape"), Code(language, "").root)
    return list(forked_map(limited, items, lambda item: None))
