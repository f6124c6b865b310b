"""What is offered unasked, and on menus: only what the rules allow just then."""

import pytest

from rules.engine.circumstances import How
from rules.views.game_view import view_of
from tests.green_hack import new, table, wield

FIGHT = ("foe ghoul", "fight --dice 1")
TWO_SLOTS_SPENT = ("slot Ysolde 5 --spend", "slot Ysolde 1 --spend")


@pytest.mark.parametrize(
    ("class_", "level", "lines", "offered"),
    [
        ("warrior", 1, ["damage Brann 1"], []),
        ("warrior", 1, FIGHT, ["manoeuvre"]),
        ("warrior", 1, [*FIGHT, "damage Brann 1"], ["feature", "manoeuvre"]),
        ("warrior", 1, [*FIGHT, "damage Brann 50", "feature Brann second wind"], ["manoeuvre"]),
        ("warrior", 1, [*FIGHT, "attack Brann ghoul --dice 19"], []),
        ("warrior", 1, [*FIGHT, "next"], []),
        ("warrior", 1, [*FIGHT, "condition Brann asleep"], []),
        ("warrior", 1, [*FIGHT, "damage ghoul 99"], []),
        ("warrior", 1, ["fight --dice 1"], ["manoeuvre"]),
        ("warrior", 1, [*FIGHT, "damage Brann 100"], []),
        ("warrior", 1, ["damage Brann 100"], ["recover"]),
        ("thief", 1, FIGHT, ["attack", "manoeuvre"]),
        ("cleric", 1, FIGHT, ["banish"]),
        ("cleric", 1, [*FIGHT, "next"], []),
        ("cleric", 1, ["foe ogre", "fight --dice 1"], []),
        ("cleric", 3, [], []),
        ("cleric", 4, [], ["feature"]),
        ("cleric", 4, ["foe ogre"], []),
        ("cleric", 4, ["feature Odo acolyte"], []),
        ("conjurer", 8, ["slot Ysolde 1 --spend"], []),
        ("conjurer", 8, ["slot Ysolde 5 --spend"], ["feature"]),
    ],
)
def test_what_the_moment_calls_for(class_, level, lines, offered):
    play = table(new(class_, level), *lines).play
    assert [o.verb for o in view_of(play.game).offers(play, play.roster[0])] == offered


def test_the_offered_backstab_is_from_behind():
    play = table(new("thief"), *FIGHT).play
    assert view_of(play.game).offers(play, "Pim")[0].args == {"who": "Pim", "behind": True}


@pytest.mark.parametrize(
    ("lines", "name", "verbs"),
    [
        ([], "Odo", ["contest"]),
        (["bench Pim"], "Odo", []),
        (["foe ghoul"], "Odo", ["banish", "contest"]),
        (["foe ghoul"], "Pim", ["manoeuvre", "contest"]),
        (["foe ghoul", "bench Pim"], "Pim", []),
        (["foe ghoul", "damage Odo 100"], "Odo", []),
        (["foe ghoul"], "Ghoul", []),
        (["foe 2 ghoul"], "Ghoul 1", ["swarm"]),
        (["foe 2 ghoul", "damage ghoul 1 99"], "Ghoul 1", []),
        (["foe 20 ghoul --swarm"], "Ghoul Swarm", ["split"]),
    ],
)
def test_a_menu_has_the_verbs_that_apply(lines, name, verbs):
    play = table(new("cleric"), new("thief"), *lines).play
    entries = view_of(play.game).menu_entries(play, play[name])
    assert [entry.verb for entry in entries if entry.applies] == verbs


def test_tests_are_offered_against_whatever_changes_them():
    play = table(new("cleric"), "gain Odo holy symbol", "foe ogre").play
    special = {o.label: o.detail for o in play.game.tests(play, "Odo") if "against" in o.label}
    assert list(special) == ["CON against poison", "CON against paralysis", "CHA against Ogre"]
    assert all(detail.startswith("1-10 75%") for detail in special.values())


def test_the_ways_to_attack_an_unlisted_foe_use_the_hd_called():
    t = table(new("warrior"), *wield("Brann", "sword"), "gain Brann dagger", "foe goblin")
    play = t.do("equip Brann dagger --off-hand", "set Brann facing 3").play
    for target, need in (("", "hits 3-13"), ("Goblin", "hits 1-13")):
        *_, last = play.game.ways_to_attack(play, "Brann", target)
        assert (last.value, last.detail[:9]) == (How(off_hand=True), need)


def test_the_fallen_are_offered_their_roll_beside_a_friends_features():
    play = table(new("cleric", 4), new("thief"), "damage Pim 100").play
    assert [o.verb for o in view_of(play.game).offers(play, "Odo")] == ["recover", "feature"]
