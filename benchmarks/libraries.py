"""What the decoder, the progress bar and the stemmer cost at start-up and on a cold index, as ratios in one run."""

from __future__ import annotations

import os
import sys
from functools import partial
from pathlib import Path

from benchmarks import harness
from benchmarks.harness import Cost

LIBRARIES = ("bs4", "rich", "snowballstemmer")

# Makes myc take standard error for a terminal, so that it draws its bar.
_TERMINAL = """
import io, os, sys
os.environ["TERM"] = "xterm"
sys.stderr = io.StringIO()
sys.stderr.isatty = lambda: True
"""
# The least that any decoder could do.
_NO_DECODER = """
from myc.workspace import text
text.decoded = lambda data: text.Decoded(data.decode(errors="replace"), False)
text.load_decoder = lambda: None
"""
_FIRST_USES = {
    "Beautiful Soup": "from myc.workspace import text; text.leave_out_css_selectors(); text.decode(b'text')",
    "rich": f"{_TERMINAL}from myc.cli.progress import ProgressBar; ProgressBar()._draw(1, 2)",
    "snowballstemmer": "from myc.workspace.search.terms import query_terms; query_terms('настройки')",
}


def index(folder: Path, setup: str = "") -> Cost:
    """Run some code and then `myc index`. The last line of the output names the libraries that were loaded."""
    script = (
        f"{setup}\nimport sys\nfrom myc.cli.main import main\nstatus = main(['index'])\n"
        f"print('loaded:', *(name for name in {LIBRARIES} if name in sys.modules))\nsys.exit(status)"
    )
    return harness.measure([sys.executable, "-c", script], folder)


def cold_index(folder: Path, setup: str = "") -> Cost:
    for file in folder.glob(".myc/local/index.db*"):
        file.unlink()
    return index(folder, setup)


def main() -> None:
    with harness.repository(harness.wheel("django", "5.1")) as folder:
        index(folder)
        print("Start-up: an index with nothing to do, after one use of a library")
        runs = {name: partial(index, folder, use) for name, use in {"no library": "", **_FIRST_USES}.items()}
        start_up = harness.compare(runs, 21)
        print("\nCold index")
        setups = {"no library": _NO_DECODER, "Beautiful Soup": "", "Beautiful Soup and rich": _TERMINAL}
        cold = harness.compare({name: partial(cold_index, folder, setup) for name, setup in setups.items()}, 9)
    print()
    for part, costs in (("start-up", start_up), ("cold index", cold)):
        for name, cost in costs.items():
            print(f"{part}, {name}, {cost.output.splitlines()[-1]}")
    print(f"load {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
