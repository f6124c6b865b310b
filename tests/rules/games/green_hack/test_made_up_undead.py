"""A foe that is not in the book is undead when its name or its notes say so."""

import pytest

from tests.green_hack import new, table


@pytest.mark.parametrize(
    ("block", "is_undead"),
    [
        ("Drowned Man (HD 1, undead)", True),
        ("Drowned Man: HD 1. Undead: makes no noise.", True),
        ("Skeleton (HD 1)", True),
        ("Zombie Ogre (HD 1)", True),
        ("Barrow Wraith (HD 1)", True),
        ("Vampire Moth (HD 1)", False),
        ("Witchfinder (HD 1, hates undead)", False),
        ("Ghost (HD 1, not undead)", False),
    ],
)
def test_who_can_be_banished(block, is_undead):
    t = table(new("cleric"), f'foe 2 --block "{block}"', "fight", "turn Odo")
    if is_undead:
        t.do("banish Odo --dice 5,4")
        assert all("Banished" in t.effects(name) for name in t.play.foe_names)
    else:
        assert "no undead" in t.refuses("banish Odo")


def test_a_note_added_in_the_fight_counts():
    t = table(new("cleric"), "foe Lurker --hd 1", "fight", "turn Odo")
    t.refuses("banish Odo")
    t.do("set Lurker notes undead", "banish Odo --dice 5,4")
    assert "Banished" in t.effects("Lurker")
