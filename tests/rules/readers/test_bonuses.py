"""A condition that names a bonus changes that number."""

import pytest

from rules.readers.bonuses import read_bonuses
from tests.table import Table


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("+1 AC", [("AC", 1)]),
        ("Ring of protection: AC +1", [("AC", 1)]),
        ("\N{MINUS SIGN}2 TO HIT and damage", [("attack", -2), ("damage", -2)]),
        ("cover +2 AC, -1 to hit", [("AC", 2), ("attack", -1)]),
        ("AC +2 STR -1", [("AC", 2), ("STR", -1)]),
        ("+1 to saves", [("save", 1)]),
        ("Strength +2", [("STR", 2)]),
        ("-1 to dexterity and wisdom", [("DEX", -1), ("WIS", -1)]),
        ("+1 armour class and saving throws", [("AC", 1), ("save", 1)]),
        ("+1 BAB, +2 DMG", [("attack", 1), ("damage", 2)]),
        ("prone", []),
        ("sword +1", []),
        ("+1 attack", []),
        ("+1 AC against arrows", []),
        ("burning -2 damage each round", []),
        ("+1d4 damage", []),
        ("damage +1d4", []),
        ("+1 acid", []),
        ("+1 AC +2", []),
    ],
)
def test_only_a_plain_bonus_is_read(name, expected):
    assert [(each.to[0], each.add) for each in read_bonuses(name)] == expected


def test_a_green_hack_bonus_counts_until_it_ends():
    t = Table().do("new Tam --class warrior --stats 10,10,10,10,10,10 --bare")
    t.do('condition Tam "+2 to saves for 1 turn"', "test Tam WIS --dice 12")
    assert "passes" in t.log[0]
    assert "fails" in t.do("wait", "test Tam WIS --dice 12").log[0]


def test_an_ace_bonus_counts_for_characters_and_foes():
    t = Table("ace").do("new Tam --class warrior --stats 10,10,10,10,10,10 --bare")
    t.do(
        "foe Bandit --hp 50",
        "set bandit ac 12",
        'condition Tam "ring +1 AC"',
        'condition bandit "AC -3"',
    )
    assert t["Tam"]["ac"] == 11
    assert ("Ring", 1) in t.play.game.armour_class(t.play["Tam"]).parts
    bab = t["Tam"]["bab"]
    assert "hits" in t.do(f"attack Tam bandit --dice {9 - bab},1").log[0]
    assert "misses" in t.do(f"attack Tam bandit --dice {8 - bab}").log[0]
