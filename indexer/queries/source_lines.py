"""The line of source that a row of an answer shows."""

from myc.indexer.index import Index
from myc.workspace.text import split_lines

# A row also has a place and a name, so it shows less of a line than `grep` does.
LONGEST_IN_A_ROW = 160


class SourceLines:
    """Serves one request, and reads each file once."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._lines: dict[str, list[str]] = {}

    def around(self, path: str, line: int, name: str, column: int | None = None) -> str:
        """Of a long line, the part around the column, or else around the name. Empty if the file has since gone."""
        if path not in self._lines:
            self._lines[path] = readable_lines(path, self._index.text(path) or "")
        text = "".join(self._lines[path][line - 1 : line])
        return shortened(text, column or text.find(name.rpartition(".")[2]) + 1, LONGEST_IN_A_ROW)


def readable_lines(path: str, text: str) -> list[str]:
    """A notebook's code is taken out of its JSON. Each line keeps its number."""
    if not path.endswith(".ipynb"):
        return split_lines(text)
    from myc.grammars.regions import notebooks

    return notebooks.readable_lines(text)


def shortened(line: str, column: int, longest: int) -> str:
    if len(line.strip()) <= longest:
        return line.strip()
    first = max(column - longest // 3, 0)
    before, kept, after = line[:first], line[first : first + longest], line[first + longest :]
    return f"{'…' * bool(before.strip())}{kept.strip()}{'…' * bool(after.strip())}"
