"""Blank some code in a version of a file, even where that code has been edited a little."""

from collections.abc import Collection, Iterator

# A shorter line, such as `else:`, does not show whose it is.
_SHORTEST_TELLING_LINE = 8
# Up to this many other lines between two of the code's own are taken for edits of it.
_LONGEST_GAP = 3


def without(code: Collection[str], text: str, spared: Collection[str]) -> str:
    """Lines keep their numbers. Those in `spared`, which is given without indentation, are left as they are."""
    lines = text.split("\n")
    for piece in code:
        own = {line.strip() for line in piece.split("\n")} - {""}
        telling = {line for line in own if len(line) >= _SHORTEST_TELLING_LINE} or own
        for first, last in _runs([number for number, line in enumerate(lines) if line.strip() in own]):
            found = telling.intersection(line.strip() for line in lines[first : last + 1])
            # One line in common with long code is chance.
            if found and len(found) >= min(len(telling) / 2, 2):
                lines[first : last + 1] = [line if line.strip() in spared else "" for line in lines[first : last + 1]]
    return "\n".join(lines)


def _runs(numbers: list[int]) -> Iterator[tuple[int, int]]:
    """The first and last of each group of numbers that lie close together."""
    start = 0
    for position, number in enumerate(numbers):
        if position == len(numbers) - 1 or numbers[position + 1] - number > _LONGEST_GAP + 1:
            yield numbers[start], number
            start = position + 1
