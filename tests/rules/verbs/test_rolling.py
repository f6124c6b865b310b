"""`roll` and `odds`, which need no party."""

import pytest

from rules.verbs.call import read_line
from rules.verbs.catalog import VERBS


def run(line):
    return read_line(line, VERBS, attended=True, real_dice=True).run_alone()


@pytest.mark.parametrize(
    ("said", "text", "total"),
    [
        ("d12 to shove --dice 7", "d12 = 7 to shove", 7),
        ("d6 + d8 --dice 2,5", "d6 + d8 [2, 5] = 7", 7),
        ("3 + 4", "3 + 4 = 7", 7),
    ],
)
def test_a_roll_shows_its_dice_where_they_are_not_the_total(said, text, total):
    report = run(f"roll {said}")
    assert (report.lines[0].text, report.data["total"]) == (text, total)


def test_the_app_makes_the_roll_even_for_a_table_with_real_dice():
    assert run("roll 3d1").data["total"] == 3


def test_odds_take_a_label_too():
    assert run("odds 2d6 fire").data["mean"] == pytest.approx(7)
