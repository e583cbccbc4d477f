from myc.workspace.toolchain import code_digest, code_stamp


def test_the_stamp_follows_the_code_and_the_digest_only_its_content(tmp_path):
    for install in ("one", "other"):
        (tmp_path / install / "go/sample").mkdir(parents=True)
        for name in ("go/rules.py", "go/shape.scm", "go/library.go", "go/sample/main.py"):
            (tmp_path / install / name).write_text(name)
    one, other = str(tmp_path / "one"), str(tmp_path / "other")
    (tmp_path / "other/go/sample/main.py").write_text("no code of ours")
    assert code_digest(one) == code_digest(other)
    for name in ("rules.py", "shape.scm", "library.go"):
        before = code_stamp(one), code_digest(one)
        (tmp_path / "one/go" / name).unlink()
        assert code_stamp(one) != before[0] and code_digest(one) != before[1]
