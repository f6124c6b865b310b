"""A creature's level is its row in the creature table, unless it is given one."""

import pytest

from tests.meeting import ace


@pytest.mark.parametrize(
    ("notes", "level"),
    [
        ("", 4),
        (", LVL 3", 3),
        (". She is a 3rd level mage.", 3),
        (". Casts as a level 7 priest.", 7),
        (". Serves a 9th level mage.", 4),
        (". A 9th level mage's pet.", 4),
        (". 1st level spells: Sleep.", 4),
    ],
)
def test_fireball_deals_a_d6_for_each_level(notes, level):
    table = ace(
        f'foe --block "Witch AC 11, HP 14, DMG 1d6{notes}"', "cast witch fireball --on Durn"
    )
    assert table.log[0] == f"Witch casts Fireball, as level {level}"
    assert f"({level}d6 " in table.log[1]
    assert not any("level" in line.players for line in table.lines if "Witch" in line.text)


def test_sleep_spares_a_foe_set_to_level_5():
    table = ace("foe goblin", "set goblin level 5", "cast Sael sleep")
    assert "Sleep cannot affect Goblin: too strong" in table.log


def test_the_referee_picks_who_is_in_reach_of_a_foes_sleep():
    table = ace("foe goblin").do("cast goblin sleep", answers=[["Durn"]])
    assert table.questions[0].text == "Sleep: who is in reach?"
