"""Time `myc docs check`, beside a cold index of the same tree.

    python -m benchmarks.docs_speed CHECKOUT FILE

FILE is a source file in it, to which each timed edit adds a line. The work is done in a clone, with the whole history.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.harness import Cost, git, median, myc, report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("file")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        git(folder, "clone", "--quiet", "--shared", str(options.checkout.resolve()), ".")
        myc(folder, "init")
        yardstick = myc(folder, "index")

        def check() -> Cost:
            return myc(folder, "docs", "check")

        def first() -> Cost:
            for path in folder.glob(".myc/local/docs.db*"):
                path.unlink()
            return check()

        def after_an_edit() -> Cost:
            with (folder / options.file).open("a") as file:
                file.write("\n")
            return check()

        report("Cold index", yardstick, yardstick)
        for label, run in (("The first", first), ("Again", check), ("After an edit", after_an_edit)):
            report(label, median(run, 3), yardstick)


if __name__ == "__main__":
    main()
