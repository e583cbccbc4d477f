"""Run a relocation case written as two marked snippets."""

from support.repository import split_fixture


def unmark(fixture):
    """Return the files without their markers, and the path and lines between « and »."""
    files, span = {}, None
    for path, text in split_fixture(fixture).items():
        if "«" in text:
            span = (path, text[: text.index("«")].count("\n") + 1, text[: text.index("»")].count("\n") + 1)
        files[path] = text.replace("«", "").replace("»", "")
    return files, span


def replace_tree(repo, old, new):
    for path in old.keys() - new.keys():
        repo.remove(path)
    for path, text in new.items():
        repo.write(path, text.encode())


def check(repo, before, after, status):
    """Anchor the first marked span, and expect the second. An `after` without markers expects no place."""
    (old, span), (new, expected) = unmark(before), unmark(after)
    replace_tree(repo, {}, old)
    if (repo.root / ".git").exists():
        repo.commit()
    repo.remember("note", "{}:{}-{}".format(*span))
    replace_tree(repo, old, new)
    anchor = repo.anchor()
    found = (anchor["path"], anchor["start"], anchor["end"]) if anchor["path"] else None
    assert (anchor["status"], found) == (status, expected), anchor["reason"]
    return anchor


def replay(repo, before, after):
    """Undo a checked change, and make it again with a query after each file."""
    (old, _), (new, _) = unmark(before), unmark(after)
    replace_tree(repo, new, old)
    assert repo.anchor()["status"] == "fresh"
    for path in sorted(old.keys() | new.keys()):
        repo.write(path, new[path].encode()) if path in new else repo.remove(path)
        anchor = repo.anchor()
    return anchor
