"""Headless Chromium, kept off the network."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

NO_CHROMIUM = "Chromium was not found. Put it on PATH, or set CHROMIUM to its program."
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--host-resolver-rules=MAP * ~NOTFOUND"]


def find_chromium() -> str | None:
    """A `CHROMIUM` that is set is believed, so that a wrong one fails rather than skips."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def chromium(program: str) -> Iterator[Browser]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, sync_playwright() as playwright:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        # Chromium's sandbox refuses to start as root.
        with playwright.chromium.launch(
            executable_path=program, args=_OFFLINE, chromium_sandbox=os.geteuid() != 0, env=environment | {"HOME": home}
        ) as browser:
            yield browser
