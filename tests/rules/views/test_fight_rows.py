"""A fight as the GM sees it."""

from rules.views.fight import fight_row, foe_groups, group_row
from tests.meeting import green

FOES = ("foe 4 goblin --hp 5", "foe ogre --hp 20")


def goblins(t, against=""):
    return group_row(t.play, foe_groups(t.play)["Goblin"], against)


def test_a_foes_row_has_its_numbers_and_a_characters_the_odds_against_it():
    t = green(*FOES, "fight --dice 1,20,20", "attack Brann ogre --dice 1")
    brann, odo, ogre = (fight_row(t.play, name, "Ogre") for name in ("Brann", "Odo", "Ogre"))
    assert (brann.has_the_go, brann.swings_made, odo.has_the_go, odo.swings_made) == (
        True,
        1,
        False,
        0,
    )
    assert brann.matchup == t.play.game.matchup(t.play, "Brann", "Ogre")
    assert (ogre.matchup, ogre.numbers, ogre.routine) == (None, "HD 4", "d10")
    assert "CHA" in ogre.special
    assert fight_row(t.play, "Brann").matchup is None


def test_the_fallen_have_no_odds_and_no_numbers():
    t = green(*FOES, "damage Odo 100", "damage ogre 20")
    odo, ogre = (fight_row(t.play, name, "Goblin 1") for name in ("Odo", "Ogre"))
    assert (odo.standing, odo.matchup, ogre.standing, ogre.numbers) == (False, None, False, "")


def test_the_gm_is_told_what_the_players_cannot_see():
    t = green(*FOES, "reveal goblin 1", "hide goblin 2", "hide goblin 3 --as Child")
    rows = [fight_row(t.play, f"Goblin {number}") for number in (1, 2, 3)]
    assert [(row.unseen, row.alias) for row in rows] == [
        ("", ""),
        ("hidden", ""),
        ("unseen", "Child 1"),
    ]
    t.do("hide goblin 4 --as Child")
    assert (goblins(t).unseen, goblins(t).hidden) == (2, 1)
    assert goblins(t).aliases == {"Child": 2}


def test_a_group_gives_the_hp_of_those_who_stand_and_counts_each_state_with_the_fallen_last():
    t = green(*FOES, "damage goblin 1 5", "damage goblin 2 1", "set goblin 4 range Distant")
    row = goblins(t.do("condition goblin 2 Prone", "condition goblin 3 Prone"))
    assert (row.count, row.hp, row.numbers) == (4, [4, 5, 5], "HD 1")
    assert [(state.text, count) for state, count in row.states] == [
        ("Prone", 2),
        ("Distant", 1),
        ("Down", 1),
    ]


def test_a_group_has_the_numbers_of_the_member_who_is_chosen():
    t = green(*FOES, "set goblin 3 hd 2")
    assert (goblins(t, "Goblin 3").numbers, goblins(t, "Ogre").numbers) == ("HD 2", "HD 1")


def test_a_group_says_whose_go_it_is_and_how_many_have_acted():
    t = green(*FOES, "fight --dice 1,20,20")
    assert (goblins(t).whose_go, goblins(t).acted) == ("", 0)
    t.do("next", "attack goblin 3 Odo --dice 1")
    assert (goblins(t).whose_go, goblins(t).acted) == ("Goblin 1", 1)
