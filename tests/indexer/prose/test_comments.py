"""Which comments give a reason, in each way of writing them."""

import pytest

from myc.grammars.detection import COMPONENTS, language_names
from myc.indexer.prose.comment_syntax import SYNTAXES
from myc.indexer.prose.comments import reason_comments, without_marks

REASON = "Round here because the tax office does"


def found(language, text):
    return [(piece.start, piece.end) for piece in reason_comments(text, SYNTAXES[language])]


def test_every_language_has_a_syntax():
    assert language_names().union(COMPONENTS) == SYNTAXES.keys()


@pytest.mark.parametrize(
    ("language", "comment", "lookalike"),
    [
        ("python", "# %s", "x = '# %s'"),
        ("python", '"""%s"""', 'x = """%s"""'),
        ("go", "// %s", "x := `\n// %s`"),
        ("java", "/* %s */", 'x = "/* %s */";'),
        ("cpp", "int x = 1'000; // %s", 'x = R"a(\n// %s)a";'),
        ("rust", "fn f<'a>() {} // %s", 'let x = r#"\n" // %s"#;'),
        ("typescript", "x = /[`']/; // %s", "x = `\n// %s`"),
        ("vue", "<!-- %s -->", "<p>http://x %s</p>"),
        ("ruby", "# %s", "x = <<~TEXT\n# %s\nTEXT"),
        ("bash", "x=1 # %s", "echo $# %s"),
        ("php", "# %s", "#[Attribute] %s"),
        ("elixir", '@doc """%s"""', 'x = "#{a} %s"'),
        ("lua", "--[[ %s ]]", "x = [[\n-- %s]]"),
        ("sql", "-- %s", "select '-- %s'"),
        ("haskell", "f x' = 1 -- %s", 'x = "-- %s"'),
        ("clojure", ";; %s", '(def x "\n; %s")'),
        ("erlang", "%% %s", 'X = "%% %s".'),
        ("ocaml", "(* %s *)", 'let x = "(* %s *)"'),
        ("fortran", "! %s", "x = '! %s'"),
        ("vim", '" %s', 'let x = " %s"'),
    ],
)
def test_a_comment_counts_and_a_string_does_not(language, comment, lookalike):
    assert found(language, f"\n{comment % REASON}\n") == [(2, 2)]
    assert found(language, f"\n{lookalike % REASON}\n") == []


@pytest.mark.parametrize(
    ("comment", "is_reason"),
    [
        ("# Sorted, so that the output is stable.", True),
        ("# Workaround for the driver's lost rows.", True),
        ("# Close it first, otherwise Windows would keep the lock.", True),
        ("# Округляем здесь, потому что так делает налоговая.", True),
        ("# Add up the items of the cart.", False),
        ('"""Return True if it is paid, and False otherwise."""', False),
        ("# Unless required by applicable law, it comes without warranties.", False),
        ("# x = f(because); y = g(x); z = h(y)", False),
    ],
)
def test_reasons(comment, is_reason):
    assert bool(found("python", comment)) == is_reason


def test_a_long_docstring_gives_only_the_paragraph_with_the_reason():
    text = f'def total():\n    """Add up.\n\n    {"Some words. " * 50}\n\n    {REASON}.\n\n    More words.\n    """\n'
    assert found("python", text) == [(6, 6)]


@pytest.mark.parametrize("syntax", sorted(set(SYNTAXES.values())))
def test_open_strings_and_comments_end_with_the_file(syntax):
    for sign in syntax.signs:
        assert not list(reason_comments(f"{sign}* a \\" * 200, syntax))


def test_a_note_keeps_the_words_and_drops_the_marks():
    assert without_marks('  # (a) is "first"\n  # - b', SYNTAXES["python"]) == '(a) is "first"\n- b'
    assert without_marks("x = 1;  // because", SYNTAXES["c"]) == "because"
    assert without_marks("/** Why\n * not. */", SYNTAXES["java"]) == "Why\nnot."
