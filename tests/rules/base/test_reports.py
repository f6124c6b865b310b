"""How a need, a sum and a line of the log are written."""

import pytest

from rules.base.reports import ALWAYS, Derived, Line, Odds


@pytest.mark.parametrize(
    ("odds", "text"),
    [
        (Odds(4, 13, 0.5), "4-13 50%"),
        (Odds(7, 7, 0.05), "7 5%"),
        (Odds(12, None, 0.45), "12+ 45%"),
        (Odds(9, 7, 0.0), "never"),
        (ALWAYS, "always"),
    ],
)
def test_a_need_has_a_chance_only_when_a_die_decides(odds, text):
    assert str(odds) == text


def test_a_sum_leaves_out_the_parts_that_add_nothing():
    ac = Derived.of("AC", ("Leather", 9), ("DEX", 0), ("Curse", -1), ("Curse", -1))
    assert (ac.value, ac.working) == (7, "Leather 9 - Curse 2")
    assert ac._replace(note="as a statue").working == "as a statue"


def test_only_the_first_line_of_a_players_action_is_signed():
    line = Line(0, "Pim hides", by="Pim")
    assert line.signed == "Pim hides (by Pim)"
    assert line._replace(follows=True).signed == line._replace(by="").signed == "Pim hides"
