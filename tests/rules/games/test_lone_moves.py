"""What a lone player's keys do, and the rolls that they say are needed."""

import pytest

from rules.views.lone_moves import moves
from tests.green_hack import new, table, wield
from tests.rules.games.ace.heroes import hero, wielding


def shown(t, name, target=""):
    return {
        move.id: (move.offer.label, move.odds and move.odds.window, move.edge, move.detail)
        for move in moves(t.play, name, target)
    }


def arguments(t, name, target=""):
    return {move.id: move.offer.args for move in moves(t.play, name, target)}


def test_a_thief_against_a_listed_foe():
    t = table(new("thief", stats="10,9,10,10,10,12"), *wield("Pim", "sword"), "foe ogre")
    assert shown(t, "Pim", "Ogre") == {
        "attack": ("Sword", "4-13", 0, "d6"),
        "defend": ("Defend", "4-7", 0, ""),
        "special": ("Backstab", "4-13", 1, "d6+d6"),
        "manoeuvre": ("Manoeuvre", "1-12", 1, "CHA"),  # an ogre is easily fooled
    }
    aimed = {"who": "Pim", "target": "Ogre"}
    assert arguments(t, "Pim", "Ogre") == {
        "attack": aimed,
        "defend": {"who": "Pim", "hd": "4"},
        "special": aimed | {"behind": True},
        "manoeuvre": aimed | {"stat": "CHA"},
    }


def test_a_veteran_thief_needs_no_roll_and_triples_a_backstab():
    found = shown(table(new("thief", 12), "set Pim facing 2"), "Pim")
    assert found["attack"] == ("Sword", "always", 0, "d6")
    assert found["special"] == ("Backstab", "always", 0, "(d6+d6)x3")


def test_a_warrior_against_the_hd_last_called():
    t = table(new("warrior", 2, stats="9,12,10,10,10,10"), "set Brann facing 3")
    assert shown(t, "Brann")["manoeuvre"] == ("Manoeuvre", "1-12", 0, "DEX")
    t.do("item Brann sword plus 1")
    found = shown(t, "Brann")
    assert found["attack"] == ("Sword +1", "3-14", 0, "d8+1, 2 a go")
    assert found["manoeuvre"] == ("Manoeuvre", "1-13", 0, "DEX")
    assert arguments(t, "Brann")["sunder"] == {"who": "Brann", "sunder": True}
    assert [move.id for move in moves(t.play, "Brann") if move.hindrance] == ["sunder"]
    assert not any(m.hindrance for m in moves(t.do(*wield("Brann", "small shield")).play, "Brann"))
    held = moves(t.do("condition Brann paralysed").play, "Brann")
    assert [move.hindrance for move in held if move.id == "sunder"] == ["no way to move"]


@pytest.mark.parametrize(("called", "target", "need"), [(0, "", "1-10"), (5, "Ghoul", "2-10")])
def test_a_cleric_banishes_from_the_targets_hd(called, target, need):
    t = table(new("cleric"), "foe ghoul", f"set Odo facing {called}")
    assert shown(t, "Odo", target)["special"] == ("Banish", need, 0, "")


def test_in_ace_a_need_is_shown_once_an_ac_is_known():
    t = wielding("mace", level=3)
    assert shown(t, "Kael", "Dummy")["attack"] == ("Mace", "8+", 0, "1d6")
    assert arguments(t, "Kael", "Dummy")["attack"] == {"who": "Kael", "target": "Dummy"}
    assert shown(hero(level=3), "Kael") == {
        "attack": ("Unarmed", None, 0, "d20+2, d2"),
        "defend": ("Take a hit", None, 0, "(foes need 10+)"),
    }
    assert shown(t.do("set Kael facing 15"), "Kael")["attack"][1] == "13+"


def test_in_ace_an_ac_above_20_can_still_be_reached_with_bab():
    t = hero().do('condition Kael "+12 AC"', "condition Kael protection from evil")
    assert shown(t, "Kael")["defend"][3] == "(foes need 22+, or 24+ if evil)"
