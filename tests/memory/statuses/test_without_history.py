"""A shallow clone has only the captures to tell old code from new."""

import json

import pytest
from support.samples import EDITED, OTHER, SUBTOTAL, TOTAL

from myc.anchors.records import MOST_SIBLINGS, capture_from


def in_a_shallow_clone(repo, target, before, after):
    repo.write_files(before)
    repo.commit()
    repo.remember("note", target)
    repo.json("sync")
    repo.git("rm", "-rq", ".")
    repo.write_files(after)
    repo.commit()
    anchor = repo.clone("shallow", "--depth=1").anchor()
    return anchor["status"], anchor["path"], anchor["symbol"]


def shape(name, *sides, body="self.redraw()"):
    setters = (f"    def set_{side}(self, value):\n        self.{side} = value\n        {body}\n" for side in sides)
    return f"class {name}:\n{''.join(setters)}"


def test_a_sibling_that_is_edited_to_look_like_deleted_code_does_not_take_its_anchor(repo):
    before = f"#- a.py\n{TOTAL}\ndef subtotal(items):\n    return cache.lookup(items.key)"
    assert in_a_shallow_clone(repo, "total", before, f"#- a.py\n{EDITED}") == ("gone", None, None)


def test_a_newcomer_in_its_place_does(repo):
    verdict = in_a_shallow_clone(repo, "total", f"#- a.py\n{OTHER}\n{TOTAL}", f"#- a.py\n{OTHER}\n{EDITED}")
    assert verdict == ("unverified", "a.py", "subtotal")


def test_a_function_may_take_the_name_of_a_variable_beside_it(repo):
    verdict = in_a_shallow_clone(repo, "total", f"#- a.py\n{TOTAL}\nsubtotal = property(total)", f"#- a.py\n{SUBTOTAL}")
    assert verdict == ("moved", "a.py", "subtotal")


def test_code_is_sought_first_in_the_file_of_its_name_in_another_folder(repo):
    before = f"#- old/box.py\n{shape('Box', 'x', 'y')}"
    after = f"#- new/box.py\n{shape('Box', 'x', 'y', body='mark(self, DIRTY)')}\n#- new/dot.py\n{shape('Dot', 'x')}"
    assert in_a_shallow_clone(repo, "Box.set_x", before, after) == ("unverified", "new/box.py", "Box.set_x")


def test_a_renamed_file_is_known_by_the_members_that_it_kept(repo):
    before = f"#- box_node.py\n{shape('BoxNode', 'x', 'y', 'width', 'height')}"
    after = f"#- a.py\n{shape('Pane', 'x', 'y', 'width', 'height')}\n#- b.py\n{shape('Dot', 'x', 'radius')}"
    assert in_a_shallow_clone(repo, "BoxNode.set_x", before, after) == ("moved", "a.py", "Pane.set_x")


@pytest.mark.parametrize("twin", [TOTAL, SUBTOTAL])
def test_a_lookalike_stays_old_when_its_file_moves(repo, twin):
    before = f"#- old/cart.py\n{TOTAL}\n#- old/bill.py\n{twin}"
    assert in_a_shallow_clone(repo, "old/cart.py::total", before, f"#- new/bill.py\n{twin}") == ("gone", None, None)


def test_of_two_files_with_one_name_the_nearer_is_the_old_one(repo):
    before = f"#- old/math/sums.py\n{TOTAL}\n#- old/sums.py\n{TOTAL}"
    verdict = in_a_shallow_clone(repo, "old/math/sums.py::total", before, f"#- new/math/sums.py\n{TOTAL}")
    assert verdict == ("moved", "new/math/sums.py", "total")


@pytest.mark.parametrize(
    ("path", "twin", "text"),
    [("a.py", "b.py", f"{TOTAL}\n{OTHER}"), ("test/ci.yml", "live/ci.yml", "image: debian\nscript: make all")],
)
def test_a_deleted_file_is_not_taken_to_be_its_old_copy(repo, path, twin, text):
    before = f"#- {path}\n{text}\n#- {twin}\n{text}"
    assert in_a_shallow_clone(repo, path, before, f"#- {twin}\n{text}") == ("gone", None, None)


def published_capture(repo):
    repo.json("sync")
    lines = (line for file in repo.root.glob(".myc/**/*.jsonl") for line in file.read_text().splitlines())
    (capture,) = (json.loads(line)["fields"]["capture"] for line in lines if '"capture"' in line)
    return capture


def test_only_the_nearest_siblings_are_kept(repo):
    repo.write("a.py", "".join(f"LIMIT_{number} = {number}\n" for number in range(200)) + f"{OTHER}\n{TOTAL}\n")
    repo.remember("note", "total")
    siblings = published_capture(repo)["siblings"]
    assert (len(siblings), siblings[:2]) == (MOST_SIBLINGS, ["describe()", "LIMIT_199"])


def test_a_sibling_whose_name_seems_to_be_a_secret_is_not_published(repo):
    repo.write("a.py", f"{'AKIA' + 'Q7ZP3M2XK9WD4RTB'} = 1\n{TOTAL}\n")
    repo.remember("note", "total")
    assert published_capture(repo)["siblings"] is None


def test_a_capture_that_lists_no_siblings_is_read_as_not_knowing_them(repo):
    repo.write("a.py", f"{OTHER}\n{TOTAL}\n")
    repo.remember("note", "total")
    stored = published_capture(repo)
    del stored["siblings"]
    assert capture_from(stored).siblings is None


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("a.yml", "jobs:\n  test:\n" + "".join(f"    key{number}: {number}\n" for number in range(20)), 15),
        ("a.rs", "// Keep this fast.\nfn a() { one() }\n\n// Keep this fast.\nfn b() { two() }\n", 4),
    ],
)
def test_an_untouched_line_stays_fresh_though_its_excerpt_lacks_its_surroundings(repo, path, text, line):
    repo.write(path, text)
    repo.commit()
    repo.remember("note", f"{path}:{line}")
    repo.json("sync")
    repo.write(path, f"{text}\n")
    repo.commit()
    anchor = repo.clone("shallow", "--depth=1").anchor()
    assert (anchor["status"], anchor["start"], anchor["end"]) == ("fresh", line, line)


def test_an_unrelated_draft_is_not_published_for_its_name(repo):
    repo.write("docs/plan.md", "Ship the importer first.\n")
    repo.commit()
    repo.write("takeover/plan.md", "Nobody may know about this yet.\n")
    repo.remember("note", "docs/plan.md")
    repo.json("sync")
    published = "".join(file.read_text() for file in (repo.root / ".myc" / "log").rglob("*") if file.is_file())
    assert "docs/plan.md" in published
    assert "takeover" not in published


def test_a_deleted_line_does_not_go_to_its_copy_in_a_sibling(repo):
    def store(sync_body):
        session = "        HashMap temp = (HashMap) properties.clone();\n        temp.put(qualifiedName, newValue);\n"
        methods = f"    void setSession() {{\n{session}    }}\n    void setSync() {{\n{sync_body or session}"
        return f"#- Info.java\nclass Info {{\n{methods}        notifyListeners(this, SYNC_CHANGED);\n    }}\n}}"

    assert in_a_shallow_clone(repo, "Info.java:7", store(""), store("        lock();\n")) == ("gone", None, None)
