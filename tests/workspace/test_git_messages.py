from myc.workspace import git, git_messages

TOKEN = "ghp_" + "zB3dE5fG7hI9jK1lM3nO5pQ7rS9tU1vW3xY9"


def commit(repo, message):
    repo.git("add", "-A")
    repo.git("commit", "-q", "--allow-empty", "-m", message)
    return repo.git("rev-parse", "HEAD").strip()


def test_secrets_are_masked_in_every_part_of_a_message(repo):
    made = commit(repo, f"Use {TOKEN} to charge\n\nIt replaces {TOKEN}.\n\nReviewed-by: {TOKEN}")

    message = git_messages.messages(str(repo.root), [made])[made]

    assert message[:3] == ("Use [masked] to charge", "It replaces [masked].", ("Reviewed-by: [masked]",))
    assert git_messages.subject_of(str(repo.root), made) == message.subject
    assert git_messages.subject_of(str(repo.root), "0" * 40) == ""


def test_lists_of_files_that_tools_wrote_are_no_reasoning():
    lists = "Conflicts:\n\n\ta.py\n\tb.py\n\n# Conflicts:\n#\tc.py\n\n--HG--\nrename : a => b\nextra : revision : 1\n"
    prose = "Conflicts:\n    both sides changed the rate."

    assert git_messages.split_trailers(f"Rates differ.\n\n{lists}") == ("Rates differ.", ())
    assert git_messages.split_trailers(prose) == (prose, ())


def test_a_log_is_the_same_under_any_settings(repo):
    repo.write("a.txt", "one\n")
    commit(repo, "Café")
    repo.git("mv", "a.txt", "b.txt")
    commit(repo, "Move")
    repo.git("notes", "add", "-m", "A note")
    questions = [("--no-renames", "--raw", "--format=%C(auto)%H %s", "--", path) for path in ("a.txt", "b.txt")]
    plain = [git.log(str(repo.root), *question) for question in questions]

    for setting in ("log.follow=true", "log.showRoot=false", "color.ui=always", "i18n.logOutputEncoding=latin1"):
        repo.git("config", *setting.split("="))

    assert [git.log(str(repo.root), *question) for question in questions] == plain
