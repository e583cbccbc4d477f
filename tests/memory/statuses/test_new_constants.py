"""A constant that took the place of a literal is read as its value."""

import pytest

TOP = "def top(rows):\n    n = 10\n    return rows[:n]\n"


def gate(repo):
    return repo.run("anchor", "check", "--since", "HEAD", "--fail-on", "suspect")


@pytest.mark.parametrize("home", ["a.py", "conf.py"])
def test_the_gate_fails_the_change_that_edits_an_extracted_constant(repo, home):
    def write(value, more=""):
        files = {"conf.py": "", "a.py": "import conf\n\n" + TOP.replace("10", "TOP" if home == "a.py" else "conf.TOP")}
        files[home] = f"TOP = {value}  # Rows.\n{more}{files[home]}"
        for path, text in files.items():
            repo.write(path, text)

    repo.write("a.py", TOP)
    repo.commit()
    repo.remember("Keeps the first 10 rows.", "top")
    write(10)
    assert gate(repo).code == 0
    assert repo.anchor()["changes"] == [{"kind": "constant", "text": "now uses `TOP`, which is 10"}]
    repo.commit()
    write(50)
    result = gate(repo)
    assert (result.code, "10 is now 50" in result.out) == (1, True)
    repo.commit()
    write(50, "OTHER = 1\n")
    assert gate(repo).code == 0
    write(60)
    assert gate(repo).code == 1


@pytest.mark.parametrize(
    ("path", "code", "definition"),
    [
        ("a.py", "@\ndef fetch(url, timeout=30):\n    return get(url, timeout)\n", "TIMEOUT = 30"),
        ("a.go", "package a\n@\nfunc fetch(url string) int {\n\treturn get(url, 30)\n}\n", "const TIMEOUT = 30"),
        ("a.c", "@\nint fetch(char *url) {\n  return get(url, 30);\n}\n", "#define TIMEOUT 30"),
        ("A.java", "class A {\n@\n  int fetch() {\n    return get(30);\n  }\n}\n", "  static final int TIMEOUT = 30;"),
    ],
)
def test_an_extracted_constant_counts_by_its_value(repo, path, code, definition):
    repo.write(path, code.replace("@", ""))
    repo.remember("The timeout is 30 seconds.", "fetch")
    extracted = code.replace("30", "TIMEOUT").replace("@", definition)
    repo.write(path, extracted)
    assert not repo.anchor()["suspect"]
    repo.write(path, extracted.replace("30", "45"))
    anchor = repo.anchor()
    assert (anchor["suspect"], "45" in anchor["changes"][0]["text"]) == (True, True)


@pytest.mark.parametrize(
    "new", [TOP.replace("10", "rows.limit"), TOP.replace("10", "limit").replace("(rows", "(rows, limit")]
)
def test_a_field_or_a_parameter_is_not_taken_for_a_constant_of_its_name(repo, new):
    repo.write("a.py", TOP)
    repo.remember("Keeps the first 10 rows.", "top")
    repo.write("a.py", f"limit = 10\n{new}")
    assert "which is 10" not in str(repo.anchor()["changes"])


def test_the_value_of_a_secret_is_not_shown(repo):
    code = 'def connect():\n    return login("guest")\n'
    repo.write("a.py", code)
    repo.remember("It logs in as guest.", "connect")
    repo.write("a.py", 'PASSWORD = "xK9mQ2vL7pR4wZ8n"\n' + code.replace('"guest"', "PASSWORD"))
    assert "xK9m" not in str(repo.anchor())
