from myc.anchors.redaction import without

CODE = "def unlock(door):\n    code = read_code(door)\n    door.wait(17)\n    door.open(code)\n    return None"


def test_edited_code_is_blanked_and_lines_keep_their_numbers():
    text = f"import os\n{CODE.replace('17', '18')}\nX = 1"
    assert without([CODE], text, spared=()) == "import os\n\n\n\n\n\nX = 1"


def test_other_code_that_shares_one_line_by_chance_is_left():
    text = "def other():\n    return None\n"
    assert without([CODE], text, spared=()) == text


def test_spared_lines_stay():
    assert without([CODE], CODE, spared={"door.wait(17)"}).split() == ["door.wait(17)"]
