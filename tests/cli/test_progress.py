import io
import re
import sys
import threading
import time

import pytest

from myc.cli.progress import ProgressBar


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def drawn(monkeypatch):
    """Gives what a bar wrote for these steps, each a time in seconds and the work done of 2,000."""

    def draw(*steps):
        bar, terminal = ProgressBar(), Terminal()
        with monkeypatch.context() as patch:
            patch.setenv("TERM", "xterm")
            patch.setattr(sys, "stderr", terminal)
            for seconds, done in steps:
                patch.setattr(time, "monotonic", lambda now=seconds: now)
                bar(done, 2000)
        return terminal.getvalue()

    return draw


def test_quick_work_shows_nothing(drawn):
    assert drawn((0, 1), (0.1, 1500), (5, 2000)) == ""


def test_slow_work_shows_a_bar_and_clears_it(drawn):
    shown = drawn((0, 1), (1, 1500), (1.01, 1501), (2, 2000))
    assert re.search("Indexing .*━.* 1,500 of 2,000 files", shown) and "1,501" not in shown
    assert shown.endswith("\x1b[2K")


def test_a_bar_can_be_used_again(drawn):
    shown = drawn((0, 1), (1, 5), (2, 2000), (3, 6), (4, 7), (5, 2000))
    assert "7 of" in shown and "6 of" not in shown


def test_a_bar_that_is_showing_has_no_thread_and_leaves_the_cursor_visible(drawn):
    threads = set(threading.enumerate())
    shown = drawn((0, 1), (1, 1500))
    assert set(threading.enumerate()) <= threads
    assert shown.rfind("\x1b[?25h") > shown.rfind("\x1b[?25l")
