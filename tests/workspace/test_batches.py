"""Items travel to workers in batches, which must not show in the results."""

import subprocess
import sys

SCRIPT = """
import os
from myc.workspace.processes import forked_map

def work(item):
    if item in (5, 6, 700):
        os._exit(1)
    return item * 2

print(list(forked_map(work, range(1000), lambda item: None)))
"""


def test_a_crash_costs_one_item_of_its_batch():
    printed = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)
    assert printed.strip() == str([None if item in (5, 6, 700) else item * 2 for item in range(1000)])
