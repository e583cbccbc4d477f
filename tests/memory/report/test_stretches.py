"""Whatever is left out of a comparison, the change is not."""

import random

from myc.memory.report.stretches import MOST_CHANGED_ROWS, Version, line_up


def changed(old: list[str], new: list[str]) -> tuple[list[str], list[str]]:
    stretches, _ = line_up(Version(old, old), Version(new, new))
    assert sum(part.old_count for part in stretches) == len(old)
    assert sum(part.new_count for part in stretches) == len(new)
    parts = [part for part in stretches if part.kind == "changed"]
    return [line for part in parts for line in part.old], [line for part in parts for line in part.new]


def test_every_edit_shows_wherever_it_is():
    for seed in range(40):
        chance = random.Random(seed)
        old = [f"    step_{n}({'wide, ' * chance.choice([0, 0, 0, 150])})" for n in range(chance.randint(1, 300))]
        new, marks = list(old), []
        for row in chance.sample(range(len(old)), chance.randint(1, len(old))):
            column = chance.randint(4, len(old[row]))
            marks.append(f"<{row}>")
            new[row] = old[row][:column] + marks[-1] + old[row][column:]
        shown = "\n".join(changed(old, new)[1])
        assert [mark for mark in marks if mark not in shown] == [], seed


def test_indentation_is_shown_where_it_is_the_change():
    assert changed(["    save()"], ["        save()"]) == (["save()"], ["    save()"])
    assert changed(["\tsave()"], ["    save()"]) == (["\tsave()"], ["    save()"])
    assert changed(["    check()", "    save()"], ["    check()", "save()"]) == (["    save()"], ["save()"])


def test_a_method_that_became_a_function_differs_only_where_it_was_edited():
    old, new = ["    def f(self):", "        return 1"], ["def f():", "    return 1"]
    assert changed(old, new) == (["def f(self):"], ["def f():"])
    assert line_up(Version(old, old), Version(new, new))[1] == ("    ", "")


def test_a_changed_secret_counts_as_a_change():
    masked = ["key = [masked]"]
    ((stretch,), _) = line_up(Version(["key = one"], masked), Version(["key = two"], masked))
    assert (stretch.kind, stretch.old, stretch.new) == ("changed", tuple(masked), tuple(masked))


def test_changes_past_the_limit_are_said_to_be_changes():
    old, new = ([f"{word} {n}" for n in range(MOST_CHANGED_ROWS + 5)] for word in ("old", "new"))
    assert line_up(Version(old, old), Version(new, new))[0][-1][:3] == ("cut changes", 5, 5)
    assert len(changed(old, new)[1]) == MOST_CHANGED_ROWS
