"""Every branch of a C# conditional compilation is code, whether or not it holds whole statements."""

import pytest
from support.language_cases import same_code

from myc.anchors.core.document import Document

# The text around the conditional, and its two branches. Each calls `A` or `B`, where it can call anything.
BRANCHES = {
    "statements": ("class C { void F() {…} }", "A();", "B();"),
    "members": ("class C {…}", "void F() { A(); }", "void F() { B(); }"),
    "loops": ("class C { void F() {… Go(); } } }", "while (A()) {", "for (;B();) {"),
    "conditions": ("class C { void F() {… { Go(); } } }", "if (A())", "if (B())"),
    "values": ("class C { int F() { var a =…; return a; } }", "A()", "B()"),
    "ended values": ("class C { int F() { return… } }", "A();", "B();"),
    "arguments": ("class C { void F() { Go(… 2); } }", "A(),", "B(),"),
    "bodies": ("class C { int F()… }", "{ return A(); }", "{ return B(); }"),
    "arrows": ("class C { int F()… }", "=> A();", "=> B();"),
    "cases": ("class C { void F(int a) { switch (a) { case 1:… break; } } }", "A();", "B();"),
    "heads": ("class C {… { Go(); } }", "void F(Span<A> a)", "void F(B[] a)"),
    "classes": ("… { void F() {} }", "class C : A", "class C : B"),
    "bases": ("class C… { void F() {} }", ": A", ": B"),
    "parameters": ("class C { void F(… int b) {} }", "A a,", "B a,"),
    "no body": ("interface C { void F()… }", "{ A(); }", "; // B"),
}


def source(name):
    around, first, second = BRANCHES[name]
    return around.replace("…", f"\n#if NEW\n  {first}\n#else\n  {second}\n#endif\n") + "\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("name", BRANCHES)
def test_it_parses_whole(name, line_end):
    document = Document("a.cs", source(name).replace("\n", line_end))
    assert not document.broken
    assert "C.F" in {unit.qualified_name for unit in document.units}


@pytest.mark.parametrize("name", [name for name in BRANCHES if name != "no body"])
def test_an_edit_in_either_branch_is_a_change(name):
    for word in "AB":
        assert not same_code("a.cs", source(name).replace(word, "…", 1), word, "Other")


def test_the_calls_in_both_branches_are_found(repo):
    calling = [name for name, (_, _, second) in BRANCHES.items() if "B(" in second]
    repo.write("Calls.cs", "static class Calls { static int A() => 1; static int B() => 2; }\n")
    for name in calling:
        repo.write(f"{name}.cs", f"using static Calls;\nnamespace N{len(name)}{name[:2]};\n{source(name)}")
    for target in ("Calls.A", "Calls.B"):
        calls = repo.json("callers", target)["calls"]
        assert sorted((call["path"], call["confidence"]) for call in calls) == sorted(
            (f"{name}.cs", "resolved") for name in calling
        )


def test_two_forms_of_a_parameter_are_one_parameter(repo):
    repo.write("C.cs", source("parameters") + "class User { void G(C c, A a) => c.F(a, 1); }\n")
    assert [call["confidence"] for call in repo.json("callers", "C.F")["calls"]] == ["resolved"]
