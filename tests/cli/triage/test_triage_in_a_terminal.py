import json
import signal

import pytest
from support.terminal import Terminal

from myc.cli.triage.diff_rows import diff_rows

NAMES = ["apple", "brick", "cloud", "daisy", "eagle", "flute", "grape", "house", "igloo", "jelly"]


def code(names, fee=3, add="sum"):
    return "\n\n".join(f"def {name}({name}s, fee={fee}):\n    return {add}({name}s) + fee\n" for name in names)


def remember(repo, notes):
    lines = (json.dumps({"text": text, "anchors": [target]}) for text, target in notes)
    (repo.root.parent / "notes").write_text("\n".join(lines))
    repo.json("remember", "--batch", "../notes")


def shop(repo, count):
    names = NAMES[:count]
    repo.write("cart.py", code(names))
    repo.commit()
    remember(repo, [(f"`fee` defaults to 3, and is added to the `sum` for {name}", name) for name in names])
    repo.write("cart.py", code(names, 4, "max"))
    repo.git("commit", "-qam", "Raise the fees")
    return [item["text"] for item in repo.json("triage")["items"]]


def texts(repo):
    return {note["text"]: note["status"] for note in repo.json("notes")["notes"]}


def test_ten_notes_take_ten_keys_and_one_to_leave(repo):
    notes = shop(repo, 10)
    with Terminal(repo.root, "triage") as terminal:
        terminal.wait_for(notes[0], "now defaults to 4", "fee=3", "fee=4", "Raise the fees")
        assert {"red", "green"} <= {cell.fg for row in terminal.screen.buffer.values() for cell in row.values()}
        for number, key in enumerate("kdk", 1):
            terminal.press(key, then=notes[number])
        # Keys that are typed ahead count too.
        terminal.press("kkdkkkk", then="8 kept, 2 dropped")
        terminal.press("q")
        assert terminal.end() == 0 and "8 kept, 2 dropped" in terminal.farewell
    assert texts(repo) == dict.fromkeys(set(notes) - {notes[1], notes[5]}, "fresh")


def test_editing_skipping_and_undoing(repo, tmp_path):
    notes = shop(repo, 3)
    (editor := tmp_path / "editor").write_text('#!/bin/sh\necho "From the editor" > "$1"\n')
    editor.chmod(0o755)
    with Terminal(repo.root, "triage", VISUAL="", EDITOR=str(editor)) as terminal:
        terminal.wait_for(notes[0])
        terminal.press("du", then="Undone")
        terminal.press("e, in cénts\x0fA second line\r", then="edited")
        terminal.press("sk", then="That was the last one")
        terminal.press("uu", then="2 of 3")
        terminal.press("E", then="From the editor")
        terminal.press("\r", then="3 of 3")
        terminal.press("e half typed\x03")
        assert terminal.end() == 130
        assert f"not stored: {notes[2]} half typed" in terminal.farewell and "1 anchor left" in terminal.farewell
    expected = {f"{notes[0]}, in cénts\nA second line": "fresh", "From the editor": "fresh", notes[2]: "unverified"}
    assert texts(repo) == expected


def test_one_key_takes_the_new_name_for_all_the_notes_that_it_hit(repo):
    text = "def total(items):\n    subtotal = sum(items)\n    log(subtotal)\n    return subtotal\n"
    repo.write("cart.py", text)
    remember(repo, [("`subtotal` is in cents", "total"), ("`subtotal` is logged", "total")])
    repo.write("cart.py", text.replace("subtotal", "net").replace("(items):", "(items: list):"))
    with Terminal(repo.root, "triage", "--all") as terminal:
        terminal.wait_for("all 2", "`net` is in cents", "`net` is logged")
        terminal.press("A", then="2 edited")
        terminal.press("\x04")
        assert terminal.end() == 0
    assert texts(repo) == {"`net` is in cents": "fresh", "`net` is logged": "fresh"}


def test_lost_code_is_re_anchored_by_number_or_by_name(repo):
    body = "def total(items):\n    prices = [item.price for item in items]\n    return round(sum(prices), 2)\n"
    repo.write_files(
        f"#- cart.py\n{body}\n#- old.py\ndef legacy():\n    raise Obsolete\n#- sub/new.py\ndef other(): pass"
    )
    repo.commit()
    remember(repo, [("Rounds once", "total"), ("Is obsolete", "legacy")])
    repo.remove("cart.py")
    repo.remove("old.py")
    repo.write_files(f"#- one.py\n{body}\n#- two.py\n{body}")
    with Terminal(repo.root / "sub", "triage") as terminal:
        terminal.wait_for("Is obsolete")
        terminal.press("k", then="Its code was not found")
        terminal.press("rabsent\r", then="There is no symbol")
        terminal.press("\rrother\r", then="2 may be at two.py")
        terminal.press("2q")
        assert terminal.end() == 0
    anchors = repo.json("anchor", "check")["anchors"]
    assert [(each["status"], each["path"]) for each in anchors] == [("fresh", "two.py"), ("fresh", "sub/new.py")]


def test_code_that_changes_on_the_screen_is_shown_again_and_later_keys_wait(repo):
    notes = shop(repo, 2)
    with Terminal(repo.root, "triage") as terminal:
        terminal.wait_for(notes[0])
        repo.write("cart.py", code(NAMES[:2], 5, "max"))
        terminal.press("kkd", then="has changed since it was shown")
        terminal.wait_for("fee=5")
        terminal.press("\rkq")
        assert terminal.end() == 0
    assert texts(repo) == {notes[0]: "fresh", notes[1]: "unverified"}


def test_a_long_diff_scrolls_in_a_small_terminal_that_is_resized(repo):
    repo.write("rates.py", text := "".join(f"RATE_{number} = {number}\n" for number in range(100)))
    repo.remember("税率 \x1b[31m are whole", "rates.py")
    repo.write("rates.py", text.replace("0\n", "0.5\n"))
    with Terminal(repo.root, "triage", "--all", columns=40, rows=10) as terminal:
        terminal.wait_for("20 changed", "\\x1b[31m are whole", "? help")
        terminal.press("n", then="+RATE_0 = 0.5")
        terminal.press("\x1b[F", then="Confirmed on")
        terminal.resize(120, 40)
        terminal.wait_for("+RATE_70 = 70.5")
        terminal.press("?", then="Undo the last answer")
        terminal.process.send_signal(signal.SIGTERM)
        assert terminal.end() == 130


def test_answers_outlast_the_terminal(repo):
    notes = shop(repo, 2)
    with Terminal(repo.root, "triage") as terminal:
        terminal.wait_for(notes[0])
        terminal.press("k", then="kept")
        terminal.hang_up()
    assert texts(repo) == {notes[0]: "fresh", notes[1]: "unverified"}


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ("    return x", "\treturn x", ["····", "→   "]),
        ("return x", "return x  ", ["··"]),
        (f"f({'word, ' * 900}1)", f"f({'word, ' * 900}2)", ["1", "2"]),
    ],
    ids=["indentation", "trailing", "far out"],
)
def test_the_change_within_a_line_is_marked(old, new, marked):
    rows = diff_rows(f"-{old}\n+{new}", 80)
    assert [text for row in rows for style, text in row.fragments if "reverse" in style and text] == marked
    assert len(rows) <= 6
