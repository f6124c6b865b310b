"""The grade that a place's fight is given."""

from random import Random

import pytest

from rules.model.progress import FoeGroup
from rules.verbs.danger import Danger, estimate, worst_first
from tests.green_hack import new, table


@pytest.mark.parametrize(
    ("win", "fallen", "grade"),
    [
        (0.49, 0, "deadly"),
        (0.5, 0, "hard"),
        (0.89, 3, "hard"),
        (0.9, 0.5, "risky"),
        (0.9, 0.49, "easy"),
    ],
)
def test_the_grade_goes_by_wins_and_then_by_the_fallen(win, fallen, grade):
    assert Danger(win, fallen).grade == grade


def test_the_worst_come_first_and_the_unknown_last():
    ranked = [Danger(0.2, 1), Danger(1, 2), Danger(1, 0), None]
    assert sorted((ranked[at] for at in (3, 2, 1, 0)), key=worst_first) == ranked


def test_an_estimate_counts_the_fallen_of_an_average_fight():
    play = table(new("thief", hp=1), new("cleric", hp=1)).play
    golems = (FoeGroup("9 golems", "9", "Stone Golem", "stone-golem"),)
    assert [*filter(None, estimate(play, golems, Random(1).random))] == [Danger(0, 2)]


def test_a_fight_that_cannot_be_lost_is_won_every_time_whoever_else_is_listed():
    t = table(new("warrior", 10), "foe dragon")
    *_, danger = estimate(
        t.play,
        (FoeGroup(text="a goblin", name="Goblin", count="1", monster="goblin"),),
        Random(1).random,
    )
    assert danger == Danger(win=1, fallen=0)
