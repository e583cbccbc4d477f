"""Source that several tests share."""

import json
from pathlib import Path

from support.repository import split_fixture

TESTS = Path(__file__).parents[1]

# One function in several versions, and another that is unlike it.
TOTAL = """def total(items, rate):
    net = sum(item.price * item.quantity for item in items)
    if net < MINIMUM_ORDER:
        raise OrderTooSmall(net)
    return round(net * (1 + rate), 2)"""
SUBTOTAL = TOTAL.replace("def total", "def subtotal")
EDITED = SUBTOTAL.replace("net < ", "net <= ").replace(", 2)", ", DIGITS)")
OTHER = "def describe(order):\n    return ', '.join(line.title for line in order.lines)"


def general_samples():
    """The path and the text of a small file in each language that has no folder."""
    files = split_fixture((TESTS / "grammars/general_samples.txt").read_text())
    return {title.partition(": ")[0]: (title.partition(": ")[2], text) for title, text in files.items()}


def notebook(*cells, language="python", **dump_options):
    """A notebook as Jupyter saves it. A cell is its code, or else its whole record."""

    def record(code):
        return {"cell_type": "code", "execution_count": 1, "outputs": [], "source": code.splitlines(keepends=True)}

    records = [record(cell) if isinstance(cell, str) else cell for cell in cells]
    whole = {"cells": records, "metadata": {"kernelspec": {"language": language}}, "nbformat": 4}
    return json.dumps(whole, **{"indent": 1, **dump_options}) + "\n"
