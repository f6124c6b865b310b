"""A plural names a whole group of foes."""

import pytest

from tests.green_hack import lost
from tests.meeting import ace, green
from tests.table import Table

GOBLINS = ["Goblin 1", "Goblin 2", "Goblin 3"]


@pytest.fixture
def t():
    return green("foe 3 goblin --hp 6", "foe 2 hobgoblin --hp 6")


@pytest.mark.parametrize("said", ["goblins", "GOBLINS", "the goblins", "all goblins"])
def test_damage_is_rolled_once_for_the_group(t, said):
    t.do(f"damage {said} d4 --dice 3")
    assert [lost(t, name) for name in (*GOBLINS, "Hobgoblin 1")] == [3, 3, 3, 0]


def test_the_singular_is_still_a_question(t):
    assert "could be Goblin 1" in t.refuses("heal goblin 5")


def test_conditions_settings_and_removal(t):
    t.do("condition goblins prone", "set goblins range close", "dismiss goblin 1 prone")
    assert [bool(t.effects(name)) for name in GOBLINS] == [False, True, True]
    assert not any(map(t.do("dismiss goblins prone").effects, GOBLINS))
    assert [foe.range for foe in t.party.foes] == ["Close"] * 3 + [""] * 2
    t.do("damage goblin 1 9", "remove goblins")
    assert t.play.foe_names == ["Hobgoblin 1", "Hobgoblin 2"]


def test_those_who_can_fight_attack_and_one_swing_takes_the_first_standing(t):
    t.do("condition goblin 2 asleep", "attack goblins Brann --dice 15,1,15,2,15,4")
    assert lost(t, "Brann") == 3
    t.do("damage goblin 1 9", "attack Brann goblins --dice 5,2")
    assert [lost(t, name) for name in GOBLINS] == [6, 2, 0]


def test_a_spell_takes_them_all():
    t = ace("foe 2 dire wolf", "cast Aldith silence --on wolves")
    assert all(t.effects(name) for name in t.play.foe_names)


def _party():
    t = Table().do(*(f"new {name} --class warrior --hp 30 --gold 50 --bare" for name in "ABCD"))
    return t.do("hire Tam --hp 30", "bench C", "condition D dead")


@pytest.mark.parametrize("word", ["party", "the party", "ALL", "everyone"])
def test_the_party_is_its_living_characters_and_hirelings_even_if_they_are_down(word):
    t = _party().do(f"damage {word} 2d6+20 --dice 7", "damage A 3", "heal party 20")
    assert [t[name]["hp"] for name in ("A", "B", "Tam", "C")] == [20, 23, 23, 30]
    assert t.play["D"].dead


def test_in_a_fight_all_could_be_either_side():
    t = _party().do("foe 2 goblin --hp 9", "damage all goblins 2")
    assert "either side" in t.refuses("damage all 3")
    assert [t.do("damage party 3")[name]["hp"] for name in ("A", "Goblin 2")] == [27, 7]


def test_the_party_is_asked_for_an_amount_once():
    t = _party().do("damage party", answers=["4"])
    assert [question.text for question in t.questions] == ["Damage to the party"]


def test_the_party_shares_conditions_purchases_meals_and_darkness():
    t = _party().do("condition party wet", "dismiss B wet")
    assert [list(t.effects(name)) for name in "AB"] == [["Wet"], []]
    assert not t.do("dismiss party wet").effects("A")
    t.do("earn Tam 9", "buy party torch", "light B torch", "light Tam torch", "douse party")
    assert not any(t.play.profile(name).lights for name in ("B", "Tam"))
    t.do("gain A wineskin", "gain Tam wineskin", "use party wineskin --dice 3,1")
    assert [line.partition("'")[0] for line in t.log] == ["A", "Tam"]
    assert "No item matches" in t.refuses("use party unicorn")


def test_a_roll_below_nothing_for_a_group_deals_nothing():
    t = green("foe 2 goblin --hp 5", "damage goblins d4-3 --dice 1")
    assert [foe.hp for foe in t.party.foes] == [5, 5]


def test_the_party_leaves_out_a_dead_hireling():
    t = green("hire Tam --wage 1", "condition Tam dead", "condition party blessed")
    assert t.effects("Tam") == {}


def test_a_word_for_the_party_that_starts_someones_name_means_them():
    t = green("rename Odo Allan", "damage all 3")
    assert [lost(t, name) for name in ("Brann", "Allan")] == [0, 3]


def test_a_partys_deed_passes_over_those_who_cannot_act():
    t = green("damage Odo 100", "buy party rope")
    assert [len(t.items(name)) - len(green().items(name)) for name in ("Brann", "Odo")] == [1, 0]


def test_a_party_with_nobody_to_do_it_is_refused():
    assert "fits nobody" in green().refuses("douse party")


@pytest.mark.parametrize(
    ("lines", "whose"),
    [
        (["condition goblin 1 asleep"], "Goblin 2"),
        (["next", "next", "next", "next"], "Goblin 2"),
        (["next", "next", "next", "attack goblin 1 Brann"], "Goblin 2"),
    ],
)
def test_a_groups_go_is_that_of_the_one_who_has_it_or_the_next_who_can(t, lines, whose):
    assert t.do("fight --dice 1,1,1", *lines, "turn goblins").party.fight.turn == whose


def test_the_fallen_of_a_group_are_not_healed_with_it(t):
    t.do("damage goblin 1 99", "damage goblins 3", "condition goblins prone")
    assert [bool(t.effects(name)) for name in GOBLINS] == [False, True, True]
