"""The offline corpus: seeded refactors of frozen sources, on which the relocator must not get worse."""

from pathlib import Path

import pytest
from support.repository import split_fixture

from myc.corpora.reading import source_files
from myc.corpora.refactors.generating import KINDS, refactored
from myc.corpora.scoring import score

CORPUS = Path(__file__).with_name("sources")
LANGUAGES = ("python", "typescript", "java")
# Today's wrong answers, as (kind, symbol). Take one out when it is mended; a new one is a regression.
KNOWN_FAULTS = {"python": set(), "typescript": set(), "java": set()}


def frozen(language):
    return {path: text.encode() for path, text in split_fixture((CORPUS / f"{language}.txt").read_text()).items()}


def seeded(language):
    """The small sources cannot hold every kind at once, so they take a few kinds at a time."""
    if language == "python":
        return list(refactored(language, frozen(language), count=2, rounds=2))
    return [pair for n in range(3) for pair in refactored(language, frozen(language), count=2, kinds=KINDS[n::3])]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_relocator_does_no_worse_than_it_did(language):
    report = score(seeded(language))
    assert {(result.case.kind, result.case.before.symbol) for result in report.faults} <= KNOWN_FAULTS[language]
    assert report.total.confidently_wrong == report.total.wrong_status == 0


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_change_of_one_token_is_fresh_or_moved(language):
    report = score(refactored(language, frozen(language), count=50, rounds=3, kinds=["one_token"]))
    assert len({result.case.tags for result in report.results}) >= 6
    assert {(result.outcome, result.anchor.status) for result in report.results} == {("correct", "unverified")}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_is_made_and_parses_and_its_labels_hold(language):
    pairs = seeded(language)
    assert {case.kind for pair in pairs for case in pair.cases} == set(KINDS)
    for pair in pairs:
        old, new = ({file.path: file for file in source_files(tree)} for tree in (pair.before, pair.after))
        assert not any(file.root.has_error for file in [*old.values(), *new.values()])
        for case in pair.cases:
            tokens = old[case.before.path].tokens_of(case.before)
            if case.after is None:
                assert all(found.tokens != tokens for file in new.values() for found in file.definitions)
                continue
            file = new[case.after.path]
            if case.kind in ("unchanged", "copied", "split") or (case.unit == "block" and case.kind != "one_token"):
                assert file.tokens_of(case.after) == tokens
            else:
                assert file.text_of(case.after) != old[case.before.path].text_of(case.before)
            if case.unit == "definition" and case.kind != "inlined":
                assert case.after[:3] in [found.place[:3] for found in file.definitions]


def test_a_seed_decides_the_refactors():
    first, again, other = (list(refactored("java", frozen("java"), seed=seed)) for seed in (4, 4, 5))
    assert first == again != other
