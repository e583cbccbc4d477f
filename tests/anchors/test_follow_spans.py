"""Spans that are no definition: blocks, lines, constants, files and prose."""

import pytest
from support.marked import check

LOOP = """for line in order.lines:
        if warehouse.count(line.sku) < line.quantity:
            raise OutOfStock(line.sku)"""
HEAD = "def place(order):\n    audit.record(order)\n    "
TAIL = "\n    return queue.submit(order)"
PLACE = f"#- a.py\n{HEAD}«{LOOP}»{TAIL}"
FIRST = "def area(box):\n    return box.width * box.height"
SECOND = "def perimeter(box):\n    return 2 * (box.width + box.height)"
SECTION = "## Retries\n\nA failed upload is tried three times,\nwith a pause that doubles each time."
JOB = "  deploy:\n    needs: build\n    timeout: 30\n    script: ./ship.sh --canary"
BUILD = "  build:\n    timeout: 10\n    script: make all"

CASES = {
    "block shifted": (PLACE, f"#- a.py\n{HEAD}validate(order)\n    «{LOOP}»{TAIL}", "fresh"),
    "block edited": (PLACE, f"#- a.py\n{HEAD}«{LOOP.replace(' < ', ' <= ')}»{TAIL}", "unverified"),
    "block with a local renamed": (
        PLACE,
        f"#- a.py\n{HEAD}«{LOOP.replace('line.', 'row.').replace('line in', 'row in')}»{TAIL}",
        "fresh",
    ),
    "block in a renamed function": (PLACE, PLACE.replace("def place", "def submit_order"), "moved"),
    "block extracted": (
        PLACE,
        f"#- a.py\n{HEAD}check_stock(order){TAIL}\n#- b.py\ndef check_stock(order):\n    «{LOOP}»",
        "moved",
    ),
    "block deleted": (PLACE, f"#- a.py\n{HEAD}pass{TAIL}", "gone"),
    "block deleted, with a copy in another function": (
        f"{PLACE}\ndef quote(order):\n    {LOOP}\n    return 1",
        f"#- a.py\n{HEAD}pass{TAIL}\ndef quote(order):\n    {LOOP}\n    return 2",
        "gone",
    ),
    "block deleted, with a copy in its own function": (
        f"#- a.py\n{HEAD}«{LOOP}»\n    reserve(order, timeout=30)\n    notify(order.owner)\n    {LOOP}{TAIL}",
        f"#- a.py\n{HEAD}reserve(order, timeout=30)\n    notify(order.owner)\n    {LOOP}{TAIL}",
        "gone",
    ),
    "second of two equal lines": (
        "#- a.py\ndef f():\n    flush()\n    write(header)\n    «flush()»\n    close(stream)",
        "#- a.py\ndef f():\n    start()\n    flush()\n    write(header)\n    «flush()»\n    close(stream)",
        "fresh",
    ),
    "line that returns another local": (
        "#- a.py\ndef f():\n    low, high = bounds()\n    log(low, high)\n    «return clamp(low)»",
        "#- a.py\ndef f():\n    low, high = bounds()\n    log(low, high)\n    «return clamp(high)»",
        "unverified",
    ),
    "line indented into a block": (
        "#- a.py\ndef f(a):\n    if a:\n        start(a)\n    «commit(session)»",
        "#- a.py\ndef f(a):\n    if a:\n        start(a)\n        «commit(session)»",
        "unverified",
    ),
    "short line edited": (
        "#- a.py\ndef f(a):\n    start(a)\n    «tries = 3»\n    run(a, tries)",
        "#- a.py\ndef f(a):\n    start(a)\n    «tries = 5»\n    run(a, tries)",
        "unverified",
    ),
    "head of a statement": (
        "#- a.py\ndef f(a):\n    «if a.ready and not a.locked:»\n        start(a)",
        "#- a.py\ndef f(a):\n    log(a)\n    «if a.ready and not a.locked:»\n        begin(a)",
        "fresh",
    ),
    "entry of a dictionary": (
        "#- a.py\nLIMITS = {\n    'files': 10,\n    «'upload_bytes': 5000»\n}",
        '#- a.py\nLIMITS = {\n    «"upload_bytes": 5000,»\n    "files": 10,\n}',
        "fresh",
    ),
    "constant edited": ("#- a.py\n«RETRIES = 3»\nDELAY = 3", "#- a.py\nDELAY = 3\n«RETRIES = 5»", "unverified"),
    "constant moved": ("#- a.py\n«RETRIES = 3»\nDELAY = 3", "#- a.py\nDELAY = 3\n#- b.py\n«RETRIES = 3»", "moved"),
    "constant deleted": ("#- a.py\n«RETRIES = 3»\nDELAY = 3", "#- a.py\nDELAY = 3", "gone"),
    "constant replaced by another": ("#- a.py\n«RETRIES = 3»\nDELAY = 1", "#- a.py\nWORKERS = 8\nDELAY = 1", "gone"),
    "two functions moved": (
        f"#- a.py\nX = 1\n«{FIRST}\n\n{SECOND}»",
        f"#- a.py\nX = 1\n#- b.py\nimport math\n«{FIRST}\n\n\n{SECOND}»",
        "moved",
    ),
    "two functions, one deleted": (
        f"#- a.py\nX = 1\n«{FIRST}\n\n{SECOND}»",
        f"#- a.py\nX = 1\n«{SECOND}»",
        "unverified",
    ),
    "function with the comment above it": (
        f"#- a.py\n«# In pixels.\n{FIRST}»",
        f"#- a.py\nX = 1\n«# In points.\n{FIRST}»",
        "fresh",
    ),
    "comment shifted": (
        f"#- a.py\n«# Never cache this: it leaks.»\n{FIRST}",
        f"#- a.py\nX = 1\n«# Never cache this: it leaks.»\n{SECOND}",
        "fresh",
    ),
    "comment reworded": (
        f"#- a.py\n«# Never cache this: it leaks.»\n{FIRST}",
        f"#- a.py\n«# Always cache this: it leaks.»\n{FIRST}",
        "unverified",
    ),
    "section shifted": (f"#- a.md\n# Guide\n\n«{SECTION}»", f"#- a.md\n# Guide\n\nHello.\n\n«{SECTION}»", "fresh"),
    "section edited": (f"#- a.md\n«{SECTION}»", f"#- a.md\n«{SECTION.replace('three', 'five')}»", "unverified"),
    "section moved": (f"#- a.md\n# Guide\n«{SECTION}»", f"#- a.md\n# Guide\n#- b.md\n# More\n«{SECTION}»", "moved"),
    "section deleted": (f"#- a.md\n# Guide\n«{SECTION}»", "#- a.md\n# Guide\n## Limits\n\nA file is small.", "gone"),
    "section deleted beside a copy": (f"#- a.md\n«{SECTION}»\n#- b.md\n{SECTION}", f"#- b.md\nHi\n{SECTION}", "gone"),
    "yaml reordered": (f"#- ci.yml\njobs:\n{BUILD}\n«{JOB}»", f"#- ci.yml\njobs:\n«{JOB}»\n{BUILD}", "fresh"),
    "yaml edited": (f"#- ci.yml\n{BUILD}\n«{JOB}»", f"#- ci.yml\n{BUILD}\n«{JOB.replace('30', '45')}»", "unverified"),
    "yaml deleted": (f"#- ci.yml\njobs:\n{BUILD}\n«{JOB}»", f"#- ci.yml\njobs:\n{BUILD}", "gone"),
    "no grammar": ("#- Dockerfile\nFROM a\n«RUN make -j4»", "#- Dockerfile\nFROM a\nUSER b\n«RUN make -j4»", "fresh"),
}


@pytest.mark.parametrize("case", CASES)
def test_span(repo, case):
    check(repo, *CASES[case])


@pytest.mark.parametrize("name", ["shapes.py", "shapes.txt"])
def test_a_whole_file_is_followed_as_it_moves_and_grows(repo, name):
    repo.write(name, f"{FIRST}\n{SECOND}\n")
    repo.commit()
    repo.remember("note", name)
    repo.remove(name)
    repo.write(f"lib/{name}", f"{FIRST}\n\n{SECOND}\n")
    assert (repo.anchor()["status"], repo.anchor()["path"]) == ("moved", f"lib/{name}")
    repo.write(f"lib/{name}", f"{FIRST}\n{SECOND}\nX = 1\n")
    assert (repo.anchor()["status"], repo.anchor()["end"]) == ("unverified", 5)
    repo.remove(f"lib/{name}")
    assert repo.anchor()["status"] == "gone"
