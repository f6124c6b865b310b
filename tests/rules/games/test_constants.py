"""The books' small numbers and words: which die, which bound, which name."""

import pytest

from rules.engine.circumstances import How
from rules.engine.port import Asked
from rules.engine.registry import game_class
from rules.games.ace.numbers import modifier
from rules.mechanics.creatures import reach
from rules.verbs.call import read_line
from rules.verbs.catalog import VERBS
from tests.meeting import ace, green
from tests.random_play import attempt


@pytest.mark.parametrize(
    ("party", "lines", "dice"),
    [
        (
            green,
            ["foe 5 goblin --swarm", "bench Brann", "bench Odo", "attack swarm Ysolde"],
            ["d20", "d6"],
        ),
        (green, ["foe ogre", "morale"], ["2d6"]),
        (ace, ["foe goblin", "set goblin INI 9", "fight"], ["d6", "d6"]),
        (ace, ["foe goblin", "reaction"], ["2d6"]),
        (ace, ["foe Ox --hp 9", "attack Ox Durn"], ["d20", "d6"]),
    ],
)
def test_the_dice_that_are_called_for(party, lines, dice):
    start, asked = party(*lines[:-1]).party, []
    call = read_line(lines[-1], VERBS, attended=True, real_dice=True)
    while True:
        try:
            attempt(start, call)
            break
        except Asked as stop:
            asked.append(stop.question.text.rpartition("roll ")[2])
            call.port.answer([19] if asked[-1] == "d20" else None)
    assert asked == dice


@pytest.mark.parametrize(
    ("party", "given", "dice"),
    [(green, "", "3d6"), (ace, "", "2d6"), (green, "--stats 9,9,9,9,9,9 --hp 5", "3d6")],
)
def test_the_dice_of_a_new_characters_scores_and_gold(party, given, dice):
    assert dice in party().refuses(f"new Zed {given} --dice 99")


def test_aces_table_of_modifiers():
    assert [*map(modifier, range(3, 19))] == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]


def test_an_ace_foes_numbers_go_by_their_printed_names_and_keep_their_bounds():
    t = ace(
        "foe goblin", "set goblin ML 2", "set goblin INI 3", "set goblin MV 0", "set goblin xp 0"
    )
    (goblin,) = t.party.foes
    assert (goblin.morale, goblin.initiative, goblin.move, goblin.xp) == (2, 3, 0, 0)
    assert t.refuses("set goblin morale 13")


def test_a_rogue_hides_by_stealth():
    assert "Stealth" in ace("set Durn class rogue", "test Durn hide").log[0]


def test_the_green_hack_goes_down_to_0_hp_and_1_hd():
    t = green("set Brann hp 0", "foe ogre", "set ogre hd 1")
    assert (t["Brann"]["status"], t["Ogre"]["hd"]) == ("down", 1)


def test_a_pack_may_grant_whatever_the_book_does():
    features = (f for class_ in green().play.book.classes.values() for f in class_.features)
    assert set(game_class("green-hack").grants) == {f.grants for f in features if f.grants}


def test_the_edges_offered_for_a_test_are_those_named():
    play = green().play
    ways = play.game.ways_to_test(play, "Brann", play.game.tests(play, "Brann")[0].value)
    assert [way.value for way in ways[:3]] == [How(), How(adv=True), How(dis=True)]


@pytest.mark.parametrize(
    ("band", "feet", "reaches"),
    [("far-away", 119, False), ("far-away", 120, True), ("distant", 9999, False)],
)
def test_far_away_is_120_feet(band, feet, reaches):
    play = green("foe ogre", f"set ogre range {band}").play
    assert bool(reach.within(play, "Odo", ["Ogre"], feet)) == reaches


def test_the_typical_foe_of_a_plan_stops_at_10_hd():
    levels = green().do("plan Brann --to 11").report.data["levels"]
    assert [level["foe"] for level in levels[-2:]] == [{"HD": 10}] * 2


@pytest.mark.parametrize("spell", ["maze", "silence", "charm person"])
def test_whoever_keeps_a_spells_timer_is_not_bound_by_it(spell):
    caster = "Aldith" if spell == "silence" else "Nim"
    (timer,) = ace(f"cast {caster} {spell} --elsewhere").play[caster].effects
    assert not {"away", "silence", "charm"} & set(timer.tags)


def test_a_new_character_has_nothing_of_the_other_game():
    assert "no races" in green().refuses("new Zed --race elf")
    assert "plays The Green Hack" in green().refuses("new Zed --game ace")
