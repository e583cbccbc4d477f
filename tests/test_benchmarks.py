"""The benchmarks are too slow for CI, so only this notices when code that they import has moved."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
NEEDS_THE_BENCH_EXTRA = {"fit_weights", "fit_line_weights", "fit_search", "logit"}


def test_the_benchmarks_load():
    names = {file.stem for file in (ROOT / "benchmarks").glob("[a-z]*.py")} - NEEDS_THE_BENCH_EXTRA
    program = "import " + ", ".join(f"benchmarks.{name}" for name in sorted(names))

    loaded = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=False)

    assert loaded.returncode == 0, loaded.stderr
