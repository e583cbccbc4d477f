"""Which of a file's lines some past commits wrote. Lines are known by their text, so no history is walked."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from myc.indexer.index import Index
from myc.workspace import git

# A shorter line, such as `return None`, could have been written by any commit.
_SHORTEST_LINE = 12
_DIFF = ("diff-tree", "--stdin", *git.PLAIN_LOG, "-p", "-U0", "--no-renames")


def surviving_lines(index: Index, commits: Collection[str], path: str) -> Iterator[tuple[str, list[int]]]:
    """Each commit in turn, with the numbers that the lines which it added to the file have there today."""
    if not commits:
        return
    request = "".join(f"{commit}\n" for commit in commits).encode()
    # A partial clone may lack the old contents. The commits then count for the file alone.
    patches = git.run(index.workspace.root, *_DIFF, "--", f":(literal){path}", stdin=request, may_fail=True)
    added: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in patches.decode(errors="replace").split("\n"):
        if line in commits:
            lines = added[line] = []
        elif line.startswith("+"):
            lines.append(line[1:])
    today = distinctive_lines(index.text(path) or "")
    for commit, lines in added.items():
        yield commit, numbers_of(lines, today)


def distinctive_lines(text: str) -> dict[str, int]:
    """The number of each line that is long enough, and stands only once in the text."""
    lines = [line.strip() for line in text.split("\n")]
    counts = Counter(lines)
    return {line: number for number, line in enumerate(lines, 1) if len(line) >= _SHORTEST_LINE and counts[line] == 1}


def numbers_of(lines: Iterable[str], distinctive: dict[str, int]) -> list[int]:
    return [distinctive[line] for line in map(str.strip, lines) if line in distinctive]
