import json
import subprocess
from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser, Page
from support.browser import NO_CHROMIUM, chromium, find_chromium
from support.reports import DECISION, SHOP, Serve, Served, Visit, edit, propose, remember_all
from support.repository import MYC, Repo


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with chromium(find_chromium() or pytest.skip(NO_CHROMIUM)) as running:
        yield running


@pytest.fixture
def visit(browser: Browser, repo: Repo) -> Iterator[Visit]:
    """Write the report and open it. Every test fails if its page logs an error, or asks for anything but itself."""
    faults: list[str] = []
    with browser.new_context(offline=True, viewport={"width": 1300, "height": 1000}) as context:

        def open_report(*options: str) -> Page:
            address = (repo.root / repo.json("report", *options)["path"]).as_uri()
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda message: faults.append(message.text))
            page.on("request", lambda request: request.url == address or faults.append(request.url))
            page.goto(address)
            return page

        yield open_report
    assert faults == []


@pytest.fixture
def shop(repo: Repo) -> Repo:
    """It has a note of each status, and a candidate."""
    repo.write_files(SHOP)
    repo.commit()
    notes = {
        "Round once, at the end": ["total"],
        "Coupons expire at midnight": ["coupon_is_valid"],
        "Bands come from the tax office": ["rate"],
        "Auditors rely on this format": ["invoice_number"],
        "Weights are in grams": ["Basket.weigh"],
        "Never cache this view": ["checkout"],
        "Release on Tuesdays": [],
    }
    remember_all(repo, notes)
    edit(repo, "shop/cart.py", r", 2\)", ", 3)")
    edit(repo, "shop/cart.py", r"def coupon_is_valid.*\n.*\n", "")
    edit(repo, "shop/tax.py", "invoice_number", "reference")
    propose(repo, DECISION)
    return repo


@pytest.fixture
def serve(repo: Repo) -> Iterator[Serve]:
    """Start the installed command. Every test fails if its server complains."""
    processes = []

    def start(*options: str) -> Served:
        command = [MYC, "report", "--serve", *options]
        process = subprocess.Popen(command, cwd=repo.root, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        processes.append(process)
        return Served(json.loads(process.stdout.readline())["url"], process)

    yield start
    for process in processes:
        process.terminate()
    assert [process.communicate(timeout=60) for process in processes] == [("", "")] * len(processes)
