"""Repositories to report on, and ways to use the page."""

import json
import re
import subprocess
from collections.abc import Callable
from typing import NamedTuple

from playwright.sync_api import Locator, Page
from support.repository import Repo

Visit = Callable[..., Page]

DECISION = "We decided to keep `total` in cents because floats drift."
SHOP = """
#- shop/cart.py
from shop.tax import rate

def total(items):
    net = sum(item.price * item.quantity for item in items)
    return round(net * rate("standard"), 2)

def coupon_is_valid(coupon, today):
    return coupon.starts <= today < coupon.expires and not coupon.redeemed

class Basket:
    def weigh(self):
        return sum(parcel.grams for parcel in self.parcels)
#- shop/tax.py
def rate(band):
    return {"standard": 1.2, "reduced": 1.05}[band]

def invoice_number(year, serial):
    return f"INV-{year:04d}-{serial:06d}".upper()
#- web/views.py
from shop.cart import Basket, total

def checkout(request):
    return total(request.items)

def postage(basket: Basket):
    return basket.weigh()

def estimate(anything):
    return anything.weigh()
"""
# The contrast ratio of the least legible text on the page, as WCAG defines it.
WORST_CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (value) => (value <= 10.31 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const behind = (node) => {
    const colour = channels(getComputedStyle(node).backgroundColor);
    return colour[3] === 0 ? behind(node.parentElement) : colour;
  };
  const hasText = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
  const worded = [...document.body.querySelectorAll("*")].filter((node) => hasText(node) && node.checkVisibility());
  const ratios = worded.map((node) => light(channels(getComputedStyle(node).color)) / light(behind(node)));
  return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}"""


class Served(NamedTuple):
    url: str
    process: subprocess.Popen[str]


Serve = Callable[..., Served]


def raise_fees(repo: Repo, count: int) -> None:
    """Leave that many suspect notes, each of which names a default that has changed."""
    code = "".join(f"def charge_{n}(order, fee=3):\n    return order.part_{n} + fee\n\n" for n in range(count))
    repo.write("fees.py", code)
    repo.commit()
    remember_all(repo, {f"In `charge_{n}`, `fee` defaults to 3": [f"charge_{n}"] for n in range(count)})
    repo.write("fees.py", code.replace("fee=3", "fee=4").replace("+ fee", "- fee"))


def tie(repo: Repo) -> None:
    """Leave a note whose code is now in two files."""
    code = "def total(items):\n    net = sum(item.price * item.quantity for item in items)\n    return round(net, 2)\n"
    repo.write("cart.py", code)
    repo.commit()
    repo.remember("Round once", "total")
    repo.remove("cart.py")
    repo.write("left.py", code)
    repo.write("right.py", code)


def texts(repo: Repo) -> list[str]:
    return sorted(note["text"] for note in repo.json("notes")["notes"])


def statuses(repo: Repo) -> dict[str, int]:
    counts = repo.json("status")["anchors"]
    return {status: counts[status] for status in ("fresh", "moved", "unverified", "gone") if counts[status]}


def remember_all(repo: Repo, notes: dict[str, list[str]]) -> None:
    batch = repo.root.with_name("batch.jsonl")
    batch.write_text("\n".join(json.dumps({"text": text, "anchors": anchors}) for text, anchors in notes.items()))
    repo.json("remember", "--batch", str(batch))


def propose(repo: Repo, decision: str) -> None:
    transcript = repo.root.with_name("transcript.jsonl")
    transcript.write_text(json.dumps({"type": "user", "message": {"role": "user", "content": decision}}) + "\n")
    repo.json("absorb-session", "--reason", "compact", "--transcript", str(transcript), "--agent", "claude")


def edit(repo: Repo, path: str, pattern: str, new: str) -> None:
    file = repo.root / path
    file.write_text(re.sub(pattern, new, file.read_text(), count=1))


def written(repo: Repo, *options: str) -> str:
    return (repo.root / repo.json("report", *options)["path"]).read_text()


def listed(page: Page) -> Locator:
    return page.locator("#list .preview")


def choose(page: Page, text: str) -> Locator:
    page.get_by_role("option").filter(has_text=text).click()
    return page.locator("#detail")


def tile(page: Page, name: str) -> Locator:
    return page.locator("#map").get_by_role("button", name=re.compile(f"^{name}".replace("/", r"\/")))
