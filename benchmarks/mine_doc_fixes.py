"""List commits that may have fixed an outdated reference in the docs, for a reader to label.

    python -m benchmarks.mine_doc_fixes CHECKOUT

It shares no code with `myc docs check`. A candidate is a word or a path that a commit, which changes only docs, takes
off a page, and that an earlier commit had put into the code. Either the code lacks it by then, or it is a qualified
name and the commit's subject speaks of a correction.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator

PAGE = re.compile(r"\.(?:md|mdx|rst|adoc)$|^docs?/.*\.txt$")
CHANGELOG = re.compile(r"change|history|news|release|upgrad|migrat|whatsnew|version|blog", re.IGNORECASE)
CODE = ("py", "js", "mjs", "ts", "tsx", "go", "rs", "java", "kt", "rb", "php", "c", "h", "cc", "cpp", "cs", "swift")
CORRECTION = re.compile(
    r"outdated|stale|obsolete|no longer|renam|moved|wrong|incorrect|fix.*(?:ref|import|name|path)", re.I
)
TOKEN = re.compile(r"[\w.-]+(?:/[\w.-]+)+|\w+(?:\.\w+)*")
# A commit that takes out more lines rewrites the docs, and corrects nothing in particular.
MOST_LINES = 40
MOST_FROM_A_COMMIT = 2


def git(root: str, *arguments: str) -> str:
    return subprocess.run(["git", "-C", root, *arguments], capture_output=True).stdout.decode(errors="replace")


def commits(root: str) -> Iterator[tuple[str, str, dict[str, list[tuple[str, int, str]]]]]:
    """Oldest first, each with its subject and, by file, the sign, old number and text of each changed line."""
    options = ("--reverse", "--no-merges", "--no-renames", "-p", "-U0", "--format=%x00%H %s")
    kinds = (f"*.{extension}" for extension in (*CODE, "md", "mdx", "rst", "adoc", "txt"))
    log = subprocess.Popen(["git", "-C", root, "log", *options, "--", *kinds], stdout=subprocess.PIPE)
    heading, files, lines, number = "", {}, [], 0
    for raw in log.stdout:
        line = raw.decode(errors="replace").rstrip("\n")
        if line.startswith("\0"):
            if heading:
                yield heading[:40], heading[41:], files
            heading, files = line[1:], {}
        elif line.startswith("diff --git"):
            lines = files.setdefault(line.rpartition(" b/")[2], [])
        elif line.startswith("@@ -"):
            number = int(re.split(r"[, ]", line[4:])[0])
        elif line[:1] in ("+", "-") and not line.startswith(("+++ ", "--- ")):
            lines.append((line[0], number, line[1:400]))
            number += line[0] == "-"
    yield heading[:40], heading[41:], files


def candidates(root: str) -> Iterator[dict]:
    # The last line of code that lost each word, and the paths that there have been.
    lost: dict[str, str] = {}
    paths: set[str] = set()
    for commit, subject, files in commits(root):
        code = [path for path in files if not PAGE.search(path)]
        paths.update(code)
        for path in code:
            for sign, _, text in files[path]:
                if sign == "-" and not re.match(r"\s*(?:#\s|//|/?\*)", text):
                    lost.update(dict.fromkeys(re.findall(r"\w{4,}", text), f"{path}: {text.strip()}"))
        removed = [
            (path, *row[1:]) for path in files for row in files[path] if row[0] == "-" and not CHANGELOG.search(path)
        ]
        if code or not 0 < len(removed) <= MOST_LINES:
            continue
        added = {
            token for rows in files.values() for sign, _, text in rows if sign == "+" for token in TOKEN.findall(text)
        }
        added |= {word for token in added for word in re.findall(r"\w+", token)}
        found = {}
        for path, number, text in removed:
            for token in sorted(set(TOKEN.findall(text)) - added):
                if len(found) < MOST_FROM_A_COMMIT and (
                    hit := _outdated(root, commit, subject, token, text, lost, paths, added)
                ):
                    row = {"commit": commit, "path": path, "line": number, "name": hit[0]}
                    found.setdefault(hit[0], row | {"subject": subject, "text": text.strip(), "code": hit[1]})
        yield from found.values()


def _outdated(root, commit, subject, token, text, lost, paths, added) -> tuple[str, str] | None:
    """The name, and what the code had."""
    if "/" in token:
        ends = [token.split("/", skipped)[-1] for skipped in range(token.count("/"))]
        path = next((end for end in ends if end in paths), None)
        return (path, "a file") if path and not git(root, "ls-tree", f"{commit}^", "--", path) else None
    is_marked = re.search(rf"`[^`\s]*{re.escape(token)}|{re.escape(token)}\(|(?:import|::) .*{re.escape(token)}", text)
    for word in token.split("."):
        is_candidate = word in lost and word not in added and (is_marked or re.search(r"\w_\w|[a-z][A-Z]", word))
        if is_candidate and not git(root, "grep", "-lw", "-e", word, f"{commit}^", "--", *(f"*.{e}" for e in CODE)):
            return word, lost[word]
    last = token.rpartition(".")[2]
    return (token, lost[last]) if is_marked and "." in token and last in lost and CORRECTION.search(subject) else None


if __name__ == "__main__":
    for candidate in candidates(sys.argv[1]):
        print(json.dumps(candidate))
