"""Headless Chromium and Firefox, kept off the network."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.geckoinstance import DesktopInstance, GeckoInstance
from marionette_driver.marionette import Marionette
from playwright.sync_api import Browser, sync_playwright

NO_CHROMIUM = "Chromium was not found. Put it on PATH, or set CHROMIUM to its program."
NO_FIREFOX = "Firefox was not found. Put it on PATH, or set FIREFOX to its program."
_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# Mozilla's settings for tests switch off updates and telemetry. With no lookup of names, nothing else gets out either.
_FIREFOX_SETTINGS = {
    **GeckoInstance.required_prefs,
    **DesktopInstance.desktop_prefs,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "marionette.port": 0,
    "dom.ipc.processPrelaunch.enabled": False,
    "general.smoothScroll": False,
}


def find_chromium() -> str | None:
    """A `CHROMIUM` that is set is believed, so that a wrong one fails rather than skips."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def find_firefox() -> str | None:
    return os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def chromium(program: str) -> Iterator[Browser]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, sync_playwright() as playwright:
        environment = _environment(home)
        # Chromium's sandbox refuses to start as root.
        with playwright.chromium.launch(
            executable_path=program, args=_OFFLINE, chromium_sandbox=os.geteuid() != 0, env=environment
        ) as browser:
            yield browser


@contextmanager
def firefox(program: str) -> Iterator[Marionette]:
    """Playwright needs a Firefox of its own making, so this one is driven by Mozilla's protocol."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _FIREFOX_SETTINGS.items())
        Path(home, "user.js").write_text("\n".join(settings))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", home]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, env=_environment(home), stdout=quiet, stderr=quiet) as process:
            try:
                port = Path(home, "MarionetteActivePort")
                while not (port.exists() and port.read_text()):
                    assert process.poll() is None, "Firefox ended before it could be driven."
                    time.sleep(0.05)
                driver = Marionette(port=int(port.read_text()))
                driver.start_session()
                yield driver
                driver.cleanup()
            finally:
                process.kill()


def _environment(home: str) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {"HOME": home}
