import json

import pytest

from myc.memory.api import Repository


@pytest.fixture
def shop(repo):
    repo.write_files("""
        #- Cart.java
        class Cart {
          int total() {
            return total(0);
          }
          int total(int tip) { return tip; }
          void pay() { total(); }
        }
        #- empty.py
        #- .env
        TOKEN=1
        #- .gitignore
        private.txt
        #- private.txt
        mine
    """)
    return repo


def test_a_name_gives_its_overloads_with_their_notes(shop):
    note = shop.remember("No tip\nby default", "Cart.java:3")["id"]
    shop.remember("elsewhere", "pay")
    assert shop.run("read", "total", "empty.py").out.split("\n") == [
        "Cart.java:2-4  Cart.total",
        f"  {note} (3-3) No tip",
        "    > by default",
        "2|   int total() {",
        "3|     return total(0);",
        "4|   }",
        "Cart.java:5-5  Cart.total",
        "5|   int total(int tip) { return tip; }",
        "empty.py  (empty)",
        "",
    ]
    answer = shop.json("read", "Cart.java:3")
    assert [(span["text"], span["notes"]) for span in answer["spans"]] == [("    return total(0);", [note])]
    assert [each["id"] for each in answer["notes"]] == [note]
    assert len(Repository(shop.root).read("Cart.java")[0].notes) == 2


def test_pages_are_counted_in_lines_through_all_the_targets(shop):
    answer = shop.json("read", "total", "pay", "--offset=2", "--limit=2")
    assert [(span["start"], span["end"]) for span in answer["spans"]] == [(4, 4), (5, 5)]
    assert "--offset 4" in answer["warnings"][0]
    answer = shop.json("read", "Cart.java", "--budget=150")
    (span,) = answer["spans"]
    assert span["text"].count("\n") + 1 == span["end"] < 7 and f"--offset {span['end']}" in answer["warnings"][0]
    assert "3 more left out by the budget. Go on with --offset 4" in shop.run("read", "Cart.java", "--budget=100").out
    assert "past the end" in shop.json("read", "pay", "--offset=1")["warnings"][0]


def test_text_cannot_steer_a_terminal_and_json_is_exact(repo):
    repo.write("odd.txt", b"\xef\xbb\xbfred \x1b[31m\r\n" + b"x" * 3000)
    text = repo.run("read", "odd.txt").out
    assert "1| red \\x1b[31m\n" in text and "2,000 more characters" in text
    assert repo.json("read", "odd.txt")["spans"][0]["text"] == "red \x1b[31m\n" + "x" * 3000


def test_private_files_stay_shut(shop):
    (shop.root / "link.txt").symlink_to(".env")
    for target in (".env", ".env:1", "link.txt", "private.txt", ".git/config"):
        assert shop.error("read", target)["code"] == "unreadable_file"


def test_a_row_of_callers_shows_its_line_and_the_notes_on_its_far_end(repo):
    repo.write("a.py", f"def low(): ...\ndef cheap():\n    return [{'0, ' * 200}low(), {'0, ' * 200}]\n")
    on_low, on_cheap = (repo.remember(name, name)["id"] for name in ("low", "cheap"))
    (inwards,), (outwards,) = (
        repo.json("callers", "low")["calls"],
        repo.json("callers", "cheap", "--direction=out")["calls"],
    )
    assert (inwards["notes"], outwards["notes"]) == ([on_cheap], [on_low])
    assert (
        "low()" in inwards["text"] and inwards["text"][0] == inwards["text"][-1] == "…" and len(inwards["text"]) < 170
    )


def test_a_notebook_shows_its_code_under_the_lines_of_its_file(repo):
    code = ["def greet():\n", "\n", '    return "é\\n"\n', "greet()"]
    cells = [{"cell_type": "code", "source": code}, {"cell_type": "code", "source": "x = 1\ny = 2"}]
    repo.write("a.ipynb", json.dumps({"cells": cells}, indent=1))
    (span,) = repo.json("read", "greet")["spans"]
    assert (span["start"], span["end"], span["text"]) == (6, 8, 'def greet():\n\n    return "é\\n"')
    assert [ref["text"] for ref in repo.json("refs", "greet")["refs"]] == ["greet()"]
    assert repo.json("read", "y")["spans"][0]["text"].strip() == r'"source": "x = 1\ny = 2"'
