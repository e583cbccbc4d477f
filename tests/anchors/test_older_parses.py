"""Anchors that myc 0.1.0 made on files which it read as plain text, or in which it found fewer definitions."""

import pytest

from myc.anchors.core import document
from myc.grammars.detection import LanguageMap

BODY = "local_total = price * quantity"
# The anchor is on the line that holds BODY.
FILES = {
    "cart.lua": f"local M = {{}}\n\nfunction M.total(price, quantity)\n  check()\n  {BODY}\n  show()\nend\n",
    "cart.dart": f"class Cart {{\n\n  void total() {{\n\n\n    check();\n\n    {BODY};\n    show();\n  }}\n}}\n",
    "cart.jl": f"#=\nA\nlong\ncomment.\n=#\nfunction total(price, quantity)\n  {BODY}\n  show()\nend\n",
    "Cart.vue": f"<template />\n<script>\n\n\n\n\nfunction total() {{\n  {BODY}\n  show()\n}}\n</script>\n",
    "cart.c": f"API int\ntotal(int price) NOTHROW {{\n  check();\n  {BODY};\n  show();\n}}\n",
    "report": f"#!/usr/bin/python\n\n\n\n\ndef total():\n    {BODY}\n    show()\n",
}


@pytest.mark.parametrize("has_old_version", [True, False])
@pytest.mark.parametrize("path", FILES)
def test_it_is_fresh_until_an_edit_and_is_followed(repo, monkeypatch, path, has_old_version):
    text = FILES[path]
    line = text[: text.index(BODY)].count("\n") + 1
    repo.write(path, text)
    with monkeypatch.context() as patch:
        if path.endswith(".c"):
            patch.setattr(document, "outline", lambda *_: [])
        else:
            patch.setattr(LanguageMap, "format_of", lambda *_: "text")
        repo.remember("note", f"{path}:{line}")
    for lost in ("index", "places") if has_old_version else ("index", "places", "evidence"):
        for file in repo.root.glob(f".myc/local/{lost}.db*"):
            file.unlink()

    def found_in(new_text):
        repo.write(path, new_text)
        anchor = repo.anchor()
        return anchor["status"], anchor["start"]

    assert found_in(text) == ("fresh", line)
    assert found_in(text.replace("\n", "\n\n", 1)) == ("fresh", line + 1)
    assert found_in(text.replace("* quantity", "* quantity * 2")) == ("unverified", line)
