"""The map, recall and the report follow uses that are not calls."""

import pytest
from support.use_cases import indexed

from myc.memory.ranking import neighbours
from myc.memory.report.neighbours import definitions, graphs

SHOP = '''
    #- limits.py
    MOST_TRIES = 3
    class Policy: ...
    def logged(function): return function
    #- retry.py
    import limits
    from limits import MOST_TRIES, Policy, logged
    @logged
    def may_retry(n, policy: Policy):
        return n < limits.MOST_TRIES
    def run_all():
        return may_retry(1, None)
    def unrelated():
        """MOST_TRIES is
        only mentioned."""
        return "MOST_TRIES"  # MOST_TRIES
    def shadowed(MOST_TRIES):
        return MOST_TRIES
'''


def mapped(repo):
    files = repo.json("map")["files"]
    return {each["qualified_name"]: (each["callers"], each["users"]) for each in files[0]["symbols"]}


def test_the_map_counts_reads_types_and_imports_but_no_mere_mention(repo):
    repo.write_files(SHOP)
    assert mapped(repo) == {"MOST_TRIES": (0, 2), "Policy": (0, 2), "logged": (1, 1)}


@pytest.mark.parametrize(
    "fixture",
    [
        "#- a.ts\nexport const Most = 1;\n#- b.ts\nimport * as a from './a';\nfunction f() { return a.Most; }",
        "#- A.java\nclass A {\nstatic int Most; }\n#- B.java\nclass B {\nint f() { return A.Most; }\n// A.Most\n}",
        "#- a.go\npackage a\nconst Most = 1\n#- b.go\npackage a\nfunc f() int { return Most }\nfunc g() { Most := 1 }",
        "#- a.h\n#define Most 1\n#- b.c\nint f(void) { return Most; }\nint g(int Most) { return Most; }",
        "#- a.cs\nclass A {\npublic const int Most = 1; }\n#- b.cs\nclass B {\nint F() => A.Most;\n}",
        "#- a.rb\nclass A\nMost = 1\nend\n#- b.rb\ndef f\nA::Most\nend\n# A::Most",
    ],
)
def test_the_map_finds_a_constant_that_no_import_names(repo, fixture):
    repo.write_files(fixture)
    assert [counts for name, counts in mapped(repo).items() if name.endswith("Most")] == [(0, 1)]


@pytest.mark.parametrize("most_files", [1, 300])
def test_recall_goes_from_a_constant_to_its_readers_and_back(repo, monkeypatch, most_files):
    monkeypatch.setattr(neighbours, "MOST_FILES_SEARCHED", most_files)
    repo.write_files(SHOP)
    for text, name in {"Vendor": "MOST_TRIES", "Reader": "may_retry", "Far": "run_all", "No": "unrelated"}.items():
        repo.remember(text, name)

    def ways(query):
        rows = repo.json("recall", query, "--lexical", "--explain")["results"]
        return {row["text"]: row["explain"]["via"] for row in rows}

    assert ways("MOST_TRIES") == {
        "Vendor": "anchored to MOST_TRIES",
        "Reader": "anchored to may_retry, which uses MOST_TRIES",
        "Far": "anchored to run_all, which calls may_retry",
    }
    assert ways("may_retry")["Vendor"] == "anchored to MOST_TRIES, which is used by may_retry"


def test_the_reports_graph_has_every_kind_of_use(repo):
    with indexed(repo, SHOP) as index:
        noted = definitions(index, [("limits.py", "MOST_TRIES"), ("retry.py", "may_retry")])
        constant, function = graphs(index, noted, seconds=600)
    assert [each.name for each in constant.callers.neighbours] == ["may_retry"]
    assert {each.name for each in function.callees.neighbours} == {"MOST_TRIES", "Policy"}
    assert constant.has_all_uses and function.has_all_uses
