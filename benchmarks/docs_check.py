"""Score `myc docs check` against model-labelled cases from real projects.

    python -m benchmarks.docs_check recall|precision CLONES [--set tuning|held-out] [--only NAME...]

CLONES is a folder with a full clone of each project, named `owner+name`. Commits are checked out in those clones, so
they must be scratch copies. `recall` runs the check one commit before each real fix, and `precision` at the commits
whose findings were labelled. At most 10 findings of a commit, and 5 of a page, have a label.
"""

import argparse
import json
import subprocess
from collections import Counter
from itertools import groupby
from pathlib import Path

from benchmarks.harness import MYC, measure

HERE = Path(__file__).parent


def references_at(clone: Path, commit: str, *pages: str) -> list[dict]:
    subprocess.run(["git", "checkout", "-q", "--force", "--detach", commit], cwd=clone, check=True)
    return measure([MYC, "docs", "check", "--json", *pages], clone).json["references"]


def recall(clone: Path, labels: list[dict]) -> Counter:
    counts = Counter()
    for commit, group in groupby(labels, key=lambda label: label["commit"]):
        fixes = list(group)
        try:
            found = references_at(clone, f"{commit}^", *{fix["path"] for fix in fixes})
        except subprocess.CalledProcessError:
            print(f"  left out: the commit before {commit[:10]} cannot be checked out")
            continue
        for fix in fixes:
            here = (each["text"] for each in found if (each["path"], each["line"]) == (fix["path"], fix["line"]))
            is_found = any(fix["name"] in text or text in fix["name"] for text in here)
            counts["right" if is_found else "wrong"] += 1
            if not is_found:
                print(f"  missed {fix['name']} at {fix['path']}:{fix['line']} before {commit[:10]}")
    return counts


def precision(clone: Path, labels: list[dict]) -> Counter:
    counts = Counter()
    for commit, group in groupby(labels, key=lambda label: label["commit"]):
        verdicts = {(label["path"], label["line"], label["name"]): label["outdated"] for label in group}
        for each in references_at(clone, commit):
            verdict = verdicts.get((each["path"], each["line"], each["text"]))
            result = "unlabelled" if verdict is None else "right" if verdict else "wrong"
            counts.update([result, f"{result} {each['kind']}"])
            if verdict is False:
                print(f"  wrong: {each['text']} at {each['path']}:{each['line']}")
    return counts


def summary(counts: Counter) -> str:
    total = counts["right"] + counts["wrong"]
    unlabelled = f", and {counts['unlabelled']} unlabelled" if counts["unlabelled"] else ""
    names = counts["right name"] + counts["wrong name"]
    of_names = f", of names {counts['right name']} of {names}" if names else ""
    return f"{counts['right']} of {total} ({counts['right'] / max(total, 1):.0%}){of_names}{unlabelled}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=("recall", "precision"))
    parser.add_argument("clones", type=Path)
    parser.add_argument("--set", choices=("tuning", "held-out"), default="held-out")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="the projects' names, without their owners")
    options = parser.parse_args()
    score, file = (recall, "doc_fixes.jsonl") if options.measure == "recall" else (precision, "doc_findings.jsonl")
    labels = [each for each in map(json.loads, (HERE / file).read_text().splitlines()) if each["set"] == options.set]
    total = Counter()
    for repository, group in groupby(labels, key=lambda label: label["repository"]):
        if not options.only or repository.partition("/")[2] in options.only:
            counts = score(options.clones / repository.replace("/", "+"), list(group))
            print(f"{repository}: {summary(counts)}", flush=True)
            total += counts
    print(f"{options.measure}: {summary(total)}")


if __name__ == "__main__":
    main()
