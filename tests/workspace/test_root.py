from myc.workspace.root import find_workspace


def test_head_is_read_however_git_stores_it(repo, tmp_path):
    def head(root=repo.root):
        return find_workspace(str(root)).head()

    assert head() == ""
    repo.commit()
    repo.git("branch", "also/main")
    repo.commit()
    commit = repo.git("rev-parse", "HEAD").strip()
    assert head() == commit
    repo.git("pack-refs", "--all")
    assert head() == commit
    repo.git("worktree", "add", "-q", str(tmp_path / "side"), "also/main")
    assert head(tmp_path / "side") == repo.git("rev-parse", "HEAD~").strip()
    repo.git("switch", "-q", "--detach")
    assert head() == commit
