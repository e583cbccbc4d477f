import pytest
from support.language_cases import check_all_calls, check_calls, definitions, same_code

SAME = [
    ("f() { if a; then b; fi; }", "f() {\n  # Why.\n  if a\n  then\n    b\n  fi\n}"),
    ("f() { a b c; }", "f() {\n  a \\\n    b c\n}"),
    ("f() { local a=1; echo $a ${a:-2}; }", "f() { local b=1; echo $b ${b:-2}; }"),
]
DIFFERENT = [
    ("f() { a b; }", "f() { a; b; }"),
    ("f() { a & b; }", "f() { a; b; }"),
    ('f() { echo "$a"; }', "f() { echo $a; }"),
    ('f() { echo "$a"; }', "f() { echo '$a'; }"),
    ('f() { echo "$a $b"; }', 'f() { echo "$a$b"; }'),
    ('f() { IFS=" "; }', 'f() { IFS=""; }'),
    ('f() { echo "a" "b"; }', 'f() { echo "a""b"; }'),
    ("f() { a=1; echo $a; }", "f() { b=1; echo $b; }"),
    ('f() { local a=1; echo "$a"; }', 'f() { local b=1; echo "$a"; }'),
    ("f() { a; }", "f() ( a; )"),
    ("f() {\ncat <<E\na b\nE\n}", "f() {\ncat <<E\na  b\nE\n}"),
]


@pytest.mark.parametrize(("old", "new"), SAME)
def test_style_is_no_change(old, new):
    assert same_code("a.sh", "…", old, new)


@pytest.mark.parametrize(("old", "new"), DIFFERENT)
def test_meaning_is_a_change(old, new):
    assert not same_code("a.sh", "…", old, new)


def test_definitions():
    source = "readonly A=1\nfunction lib::f { B=2; }\n"
    assert definitions("a.sh", source) == [("A", "variable"), ("lib::f", "function")]


def test_sourced_scripts(repo):
    check_all_calls(
        repo,
        """
        #- lib/log.sh
        log() { :; }
        #- lib/all.sh
        . "${BASH_SOURCE%/*}/log.sh"
        #- other/log.sh
        log() { :; }
        #- main.sh
        source "$ROOT"/lib/all.sh
        log=1
        log started # calls lib/log.sh::log
        #- plugin.sh
        source "$ANYTHING"
        log loaded # may call lib/log.sh::log; may call other/log.sh::log
        """,
    )


def test_a_sourced_path_is_not_taken_for_its_namesake(repo):
    fixture = """
        #- lib/u.sh
        greet() { :; }
        #- bin/lib/u.sh
        greet() { :; }
        #- bin/parent.sh
        here=$(dirname "$(readlink -f "$0")")
        . "${here%/*}/lib/u.sh"
        greet # calls greet
        trap 'greet; exit' INT # may call greet
        #- bin/own.sh
        cd "$(dirname "$0")" || exit
        source lib/u.sh
        greet
        #- bin/top.sh
        source "$(git rev-parse --show-toplevel)/lib/u.sh"
        greet # calls greet
        #- bin/either.sh
        source lib/u.sh
        greet # may call greet
        #- bin/unknown.sh
        source "$ROOT/lib/u.sh"
        greet # may call greet
        #- tools/hinted.sh
        # shellcheck source=lib/u.sh
        source "$LIBRARY"
        greet # calls greet
        #- lib/u.bats
        load u.sh
        greet # calls greet
    """
    check_calls(repo, fixture, "lib/u.sh::greet")
