"""What a page mentions, and what has become of it."""

from typing import Any, Literal, NamedTuple

from myc.anchors.records import Place

Kind = Literal["name", "path", "lines"]

# How a mention is written, which says how much it takes to believe that it means the project's code:
# - `marked`: a Sphinx role or directive, or a link or an include, which a tool or a browser follows;
# - `import`: an import in an example;
# - `span`: what a code span starts with;
# - `word`: a word of prose, or a later word of a code span;
# - `key`: the name of an argument or a field that an example gives a value;
# - `example`: any other use in an example.
Form = Literal["marked", "import", "span", "word", "key", "example"]


class Mention(NamedTuple):
    line: int
    # Where `text` starts, in characters from 0.
    column: int
    text: str
    kind: Kind
    form: Form
    # A name's parts, with those that the page implies before those that `text` shows. Or else one path.
    parts: tuple[str, ...]
    is_call: bool = False
    # For a name: the package that an example takes it from, where that is no part of the name, as in JavaScript.
    # For a command-line flag: the program that it is given to, if the page says.
    # For a path: the address of the repository and the branch, if it is a link to a forge.
    source: str = ""
    # Of a line link.
    start: int = 0
    end: int = 0
    # Whether an example on the page imports the first of a name's parts.
    is_imported: bool = False
    # If it is among the words of a link to a forge: the repository's address, a space, and the branch with the path.
    link: str = ""
    # Of a name: the file that the page says it is in. `text` is then that path, alone or with `::` and the name.
    file: str = ""
    # Of a name: whose the sentence says it is, as in "urllib3's `parse_url`". A backtick first marks it as code.
    owner: str = ""


class Cause(NamedTuple):
    """The commit that outdated a reference."""

    id: str
    subject: str


class Reference(NamedTuple):
    """A mention that is outdated."""

    path: str
    line: int
    text: str
    status: Literal["moved", "gone"]
    # For a whole file or a folder, the lines are 0.
    now: Place | None
    # From 1, in characters.
    column: int
    kind: Kind
    # What it pointed at last.
    was: Place
    # None if the change is not committed yet.
    commit: Cause | None
    # What `text` should be, if that is certain.
    replacement: str | None = None

    @classmethod
    def from_stored(cls, row: list[Any]) -> "Reference":
        """The inverse of writing one as JSON."""
        path, line, text, status, now, column, kind, was, commit, replacement = row
        cause = commit and Cause(*commit)
        return cls(path, line, text, status, now and Place(*now), column, kind, Place(*was), cause, replacement)


def outdated(
    path: str, mention: Mention, was: Place, now: Place | None, cause: Cause | None, replacement: str | None
) -> Reference:
    status: Literal["moved", "gone"] = "moved" if now else "gone"
    column = mention.column + 1
    return Reference(path, mention.line, mention.text, status, now, column, mention.kind, was, cause, replacement)
