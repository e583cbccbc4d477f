"""Anchors on folders and globs."""

import json
import random
import shutil

import pytest

from myc.anchors.areas.naming import old_paths_in
from myc.anchors.areas.patterns import covers
from myc.memory.api import Repository
from myc.memory.sharing.validation import fault_in_fields

RULE = "Nothing in `app/migrations/` is edited by hand"
FILES = """
#- app/cart.py
def total(items):
    return sum(items)
#- app/migrations/__init__.py
#- app/migrations/0001_users.sql
create table users (id integer primary key, name text);
#- app/migrations/0002_orders.sql
create table orders (number integer, buyer integer references users);
#- app/migrations/0003_prices.sql
alter table orders add column cents bigint;
#- app/migrations/0004_index.sql
create unique index by_name on users (name);
#- lib/__init__.py
#- lib/index.ts
export * from "./all";
#- .gitignore
*.pyc
dist/
"""


@pytest.fixture
def shop(repo):
    repo.write_files(FILES)
    repo.commit()
    return repo


def move(repo, old, new):
    (repo.root / new).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / old).rename(repo.root / new)


def standing(repo):
    anchor = repo.anchor()
    return anchor["status"], anchor["path"] or [each["path"] for each in anchor["candidates"]], anchor["suspect"]


def shallow_clone(repo):
    repo.json("sync")
    repo.commit()
    return repo.clone("shallow", "--depth=1")


def stored_captures(repo):
    repo.json("sync")
    lines = (line for file in (repo.root / ".myc/log").rglob("*.jsonl") for line in file.read_text().splitlines())
    return [row["fields"] for row in map(json.loads, lines) if "capture" in row.get("fields", ())]


@pytest.mark.parametrize(
    ("area", "covered", "other"),
    [
        ("db/", "db/a/b.sql", "db2/a.sql"),
        ("*.lock", ".a.lock", "web/a.lock"),
        ("src/**/*.sql", "src/a.sql", "a.sql"),
        ("src/**/*.{js,ts}", "src/a/b/c.ts", "src/a/b/c.tsx"),
        ("packages/*/test", "packages/a/test/b/c.py", "packages/a/b/test/c.py"),
        ("app/[id]/*.tsx", "app/[id]/page.tsx", "app/id/page.tsx"),
        ("*a" * 40 + "b", "a" * 90 + "b", "a" * 90),
    ],
)
def test_what_an_area_covers(area, covered, other):
    assert covers(area, covered) and not covers(area, other)


def test_targets_start_at_the_current_folder_and_files_and_symbols_come_first(shop):
    shop.write_files("#- app/[id].tsx\nexport const a = 1;\n#- app/[slug]/page.tsx\nlet b;\n#- total/a.txt\nText")
    meanings = {
        "migrations": "app/migrations/",
        "./migrations/": "app/migrations/",
        ".": "app/",
        "..": "./",
        "**/*.sql": "app/**/*.sql",
        "../*/index.ts": "*/index.ts",
        f"{shop.root}/lib/*": "lib/*",
        "[slug]": "app/[slug]/",
        "[slug]/*.tsx": "app/[slug]/*.tsx",
    }
    made = shop.json("-C", str(shop.root / "app"), "remember", "A", *(f"--anchor={each}" for each in meanings))
    assert [(a["path"], a["start"], a["end"]) for a in made["anchors"]] == [
        (path, None, None) for path in dict.fromkeys(meanings.values())
    ]
    made = shop.remember("B", "app/[id].tsx", "total", "total/")
    assert [(a["path"], a["start"]) for a in made["anchors"]] == [
        ("app/[id].tsx", 1),
        ("app/cart.py", 1),
        ("total/", None),
    ]
    assert {anchor["status"] for anchor in shop.json("anchor", "check")["anchors"]} == {"fresh"}


def test_what_is_no_area_is_refused_with_the_reason(shop):
    shop.write("dist/a/b.js", "let a;\n")
    (shop.root / "empty").mkdir()
    reasons = {
        "*.sql": "Did you mean **/*.sql?",
        "dist": "is ignored",
        "dist/a/*.js": "is ignored",
        "empty/": "it is empty",
        "missing/": "There is no file",
        "../*": "outside the workspace",
        "/": "outside the workspace",
        ".git/": "belongs to git",
        ".myc/*": "belongs to git",
        "*/../a": "before the wildcards",
        "{a,b}" * 9: "alternatives",
        "valid?": "no symbol",
        "a\0*": "",
    }
    for target, reason in reasons.items():
        assert reason in shop.error("remember", "A", f"--anchor={target}")["message"], target
    assert shop.json("notes")["notes"] == []


@pytest.mark.parametrize("state", ["uncommitted", "committed", "shallow"])
def test_edits_inside_give_no_doubt_and_a_rename_is_followed(shop, state):
    shop.remember(RULE, "app/migrations")
    shop.remember("Lower case only", "app/**/*.sql")
    shop.remove("app/migrations/0001_users.sql")
    shop.write("app/migrations/0002_orders.sql", "create table orders (number bigint, buyer integer, day date);\n")
    shop.write("app/migrations/0005_new.sql", "drop table users;\n")
    assert [(a["status"], a["doubt"]) for a in shop.json("anchor", "check")["anchors"]] == [("fresh", 0)] * 2
    move(shop, "app", "core")
    shop.write("app/migrations/left.pyc", b"\0")
    if state == "committed":
        shop.commit()
    repo = shallow_clone(shop) if state == "shallow" else shop
    folder, glob = repo.json("anchor", "check")["anchors"]
    assert (folder["status"], folder["path"], folder["suspect"]) == ("moved", "core/migrations/", True)
    assert folder["renamed"] == [{"old": "app/migrations/", "new": "core/migrations/"}]
    assert (glob["status"], glob["path"], glob["doubt"]) == ("moved", "core/**/*.sql", 0)
    (item,) = repo.json("triage")["items"]
    assert (item["uncommitted"], len(item["commits"])) == (state == "uncommitted", int(state == "committed"))
    repo.json("update", item["note"], "--text", item["offered"], "--confirm")
    repo.json("anchor", "confirm", "--moved")
    assert [(a["status"], a["doubt"]) for a in repo.json("anchor", "check")["anchors"]] == [("fresh", 0)] * 2


def test_a_folder_whose_files_were_all_replaced_is_followed_through_git(shop):
    shop.remember("Generated", "app/migrations")
    shutil.rmtree(shop.root / "app/migrations")
    shop.write("app/migrations/squashed.sql", "select everything;\n")
    shop.commit()
    move(shop, "app/migrations", "db")
    assert standing(shop) == ("moved", "db/", False)
    shop.commit()
    move(shop, "db/squashed.sql", "db/again.sql")
    shop.write("db/again.sql", "drop all;\n")
    shop.commit()
    move(shop, "db", "schema")
    shop.commit()
    assert standing(shop) == ("moved", "schema/", False)


def test_a_link_under_the_old_name_is_not_the_folder(shop):
    shop.remember("No side effects", "lib")
    move(shop, "lib", "web")
    (shop.root / "lib").symlink_to("web")
    assert standing(shop) == ("moved", "web/", False)


def test_a_deleted_folder_does_not_go_with_its_moved_copy(shop):
    shutil.copytree(shop.root / "lib", shop.root / "vendor/lib")
    shop.commit()
    shop.remember("No side effects", "vendor/lib")
    shutil.rmtree(shop.root / "vendor")
    move(shop, "lib", "src/lib")
    assert standing(shop) == ("unverified", ["src/lib/"], True)


def test_a_split_lists_candidates_and_triage_takes_one(shop):
    shop.remember(RULE, "app/migrations")
    for name, folder in {"1_users": "a", "2_orders": "a", "3_prices": "b", "4_index": "b"}.items():
        move(shop, f"app/migrations/000{name}.sql", f"{folder}/000{name}.sql")
    shutil.rmtree(shop.root / "app/migrations")
    assert standing(shop) == standing(shallow_clone(shop)) == ("unverified", ["a/", "b/"], True)
    (item,) = shop.json("triage")["items"]
    reply = {"anchor": item["anchor"], "action": "reanchor", "target": item["candidates"][1]["target"]}
    shop.write("../replies", json.dumps(reply | {"seen": item["seen"]}))
    shop.json("triage", "--batch", str(shop.root / "../replies"))
    assert standing(shop) == ("fresh", "b/", False)


@pytest.mark.parametrize("others", ["old copy", "many old copies", "later relative", "new with the same names"])
def test_a_deleted_folder_is_not_bound_to_one_that_is_like_it(shop, others):
    if others == "many old copies":
        for number in range(9):
            shutil.copytree(shop.root / "lib", shop.root / f"copy{number}")
    elif others == "old copy":
        shutil.copytree(shop.root / "lib", shop.root / "vendor/lib")
    shop.commit()
    shop.remember("No side effects", "lib")
    if others == "later relative":
        shop.write_files('#- ui/__init__.py\n#- ui/index.ts\nexport * from "./button";')
        shop.commit()
    shutil.rmtree(shop.root / "lib")
    if others == "new with the same names":
        shop.write_files("#- ui/__init__.py\n#- ui/index.ts\nconst theme = 1;")
    assert standing(shop) == standing(shallow_clone(shop)) == ("gone", [], True)


def test_a_folder_that_was_already_there_is_only_a_candidate(shop):
    shop.remember(RULE, "app/migrations")
    for file in (shop.root / "app/migrations").iterdir():
        file.rename(shop.root / "lib" / file.name)
    assert standing(shop) == ("unverified", ["lib/"], True)


def test_copies_that_move_together_keep_their_own_anchors(shop):
    shutil.copytree(shop.root / "lib", shop.root / "ui/a")
    shutil.copytree(shop.root / "lib", shop.root / "ui/b")
    shop.commit()
    shop.remember("No side effects", "ui/b")
    move(shop, "ui", "web")
    assert standing(shop) == ("moved", "web/b/", False)
    shutil.rmtree(shop.root / "web/b")
    assert standing(shop)[0] != "moved"


def test_a_folder_outside_a_sparse_checkout_is_there(shop):
    shop.remember("Generated", "app/migrations")
    shop.git("sparse-checkout", "set", "lib", ".myc")
    assert standing(shop) == ("fresh", "app/migrations/", False)
    shop.git("sparse-checkout", "disable")
    move(shop, "app/migrations", "db")
    shop.commit()
    shop.git("sparse-checkout", "set", "lib", ".myc")
    assert standing(shop) == ("moved", "db/", False)


def test_an_anchor_can_go_from_a_folder_to_code_and_back(folder):
    folder.write_files(FILES)
    anchor = folder.remember("A", "lib")["anchors"][0]["id"]
    move(folder, "lib", "web")
    assert standing(folder) == ("moved", "web/", False)
    shutil.rmtree(folder.root / "web")
    folder.json("anchor", "confirm", anchor, "total")
    assert standing(folder) == ("fresh", "app/cart.py", False)
    folder.remove("app/cart.py")
    folder.json("anchor", "confirm", anchor, "app")
    assert standing(folder) == ("fresh", "app/", False)


def test_kept_statuses_equal_those_judged_afresh(shop):
    shop.remember(RULE, "app/migrations", "app/**/*.sql", "lib", ".")
    dice = random.Random(5)
    for step in range(16):
        files = sorted(each for each in shop.root.glob("[!.]*/**/*") if each.is_file())
        file = dice.choice(files)
        action = dice.choice(["edit", "delete", "rename", "rename", "commit", "back"])
        if action == "edit":
            file.write_text(f"select {step};\n")
        elif action == "delete":
            file.unlink()
        elif action == "rename":
            file.parent.rename(shop.root / f"folder{step}")
        else:
            shop.commit() if action == "commit" else shop.git("checkout", "--", ".")
        kept = shop.json("anchor", "check")["anchors"]
        for database in (shop.root / ".myc/local").glob("places.db*"):
            database.unlink()
        assert kept == shop.json("anchor", "check")["anchors"], step


def test_the_capture_is_small_and_names_no_file(shop):
    for number in range(300):
        shop.write(f"data/customer{number}.txt", f"confidential {number}\n")
    shop.write("data/.env", "A=1\n")
    shop.remember("Generated", "data")
    (fields,) = stored_captures(shop)
    written = json.dumps(fields)
    assert len(written) < 4_000 and not any(word in written for word in ("customer", "confidential", ".env"))
    # This is what myc 0.1.0 requires of a capture.
    capture = fields["capture"]
    assert (capture["path"], capture["start"], capture["end"], capture["text"].count("\n")) == ("data", 1, 1, 0)
    for fault in ({"path": "../"}, {"folder": "other/"}, {"samples": [[1]]}, {"files": None}):
        assert fault_in_fields("anchor", fields | {"capture": capture | {"area": capture["area"] | fault}})


def test_a_folder_that_is_ignored_by_the_time_of_the_sync_stays_private(shop):
    shop.write("drafts/plan.txt", "Plan\n")
    shop.remember("Unfinished", "drafts")
    shop.write(".gitignore", "drafts/\n")
    assert stored_captures(shop) == []


def test_a_dependency_that_is_ignored_by_the_time_of_the_sync_stays_private(repo):
    repo.write_files("#- local.py\nLIMIT = 3\n#- cart.py\nfrom local import LIMIT\ndef cap(n):\n    return n < LIMIT")
    repo.remember("`cap` keeps to `LIMIT`", "cap")
    repo.write(".gitignore", "local.py\n")
    assert stored_captures(repo) == []


def test_the_note_shows_with_the_files_inside_and_has_no_lines(shop):
    note = shop.remember(RULE, "app/migrations")["id"]
    inside = "app/migrations/0003_prices.sql"
    assert f"{note} (app/migrations/)" in shop.run("read", inside).out
    for target in (inside, f"{inside}:1", "app", "app/migrations/", "**/*.sql"):
        assert [anchor["note"] for anchor in shop.json("anchor", "of", target)["anchors"]] == [note]
    assert shop.json("anchor", "of", "app/cart.py")["anchors"] == []
    assert [each["id"] for each in shop.json("recall", "--near", inside, "--lexical")["results"]] == [note]
    assert shop.remember(RULE.lower(), "./app/migrations/")["id"] == note
    assert Repository(shop.root).anchors(inside)[0].place.is_area
    shop.json("sync")
    assert "`app/migrations/`." in "".join(file.read_text() for file in (shop.root / ".myc/changes").rglob("*.md"))
    move(shop, "app/migrations", "db")
    commands = ["notes", "prime", f"show {note}", f"anchor show {note}", "triage", "impact", "doctor"]
    for command in (*commands, "anchor check --format github", "anchor check --format sarif"):
        code, out, _ = shop.run(*command.split())
        assert code == 0 and not any(fake in out for fake in ("/:0", "/:1", "line=", "startLine")), command
    shop.json("report", "--output", str(shop.root / "../report.html"))
    assert '"is_area":true' in (shop.root / "../report.html").read_text()


def test_a_change_inside_is_no_risk_and_a_rename_counts_once(shop):
    note = shop.remember(RULE, "app/migrations")["id"]
    shop.commit()
    shop.write("app/migrations/diagram.png", b"\x89PNG\0\0")
    found = shop.json("impact")
    assert (found["notes"], [each["id"] for each in found["applying"]]) == ([], [note])
    shop.commit()
    move(shop, "app/migrations", "db")
    found = shop.json("impact")
    assert ([each["id"] for each in found["notes"]], found["applying"]) == ([note], [])
    assert shop.json("impact", "--staged")["notes"] == []
    gate = ("anchor", "check", "--since", "HEAD", "--fail-on", "suspect")
    assert shop.run(*gate).code == 1
    shop.commit()
    assert shop.run(*gate).code == 0
    shutil.rmtree(shop.root / "db")
    assert shop.run(*gate).code == 1


@pytest.mark.parametrize(
    ("text", "new", "renamed"),
    [
        ("See app/migrations/1.sql.", "db/", {"app/migrations/1.sql": "db/1.sql"}),
        ("All of `migrations`", "app/schema/", {"migrations": "schema"}),
        ("All of ./app/migrations", "db/app/migrations/", {"./app/migrations": "./db/app/migrations"}),
        ("All of app/", "core/migrations/", {"app/": "core/"}),
        ("All of migrations/", "core/migrations/", {}),
        ("Our migrations, and other/migrations/", "db/", {}),
    ],
)
def test_where_a_text_names_the_old_path(text, new, renamed):
    assert dict(old_paths_in(text, "app/migrations/", new, lambda _: False)) == renamed


def test_a_task_takes_a_folder_and_a_purge_leaves_the_others(shop):
    task = shop.json("task", "add", "Squash app/migrations/", "--anchor=app/migrations")["id"]
    note = shop.json("remember", "Zebra crossings are generated", "--private", "--anchor=app/**/*.sql")["id"]
    shop.json("anchor", "add", note, "lib")
    move(shop, "app/migrations", "db")
    assert "Zebra" not in shop.run("impact", "--format", "markdown").out
    shop.json("purge", note)
    anchor = shop.anchor()
    assert (anchor["note"], anchor["path"], anchor["suspect"]) == (task, "db/", True)
    assert shop.json("doctor")["healthy"]
