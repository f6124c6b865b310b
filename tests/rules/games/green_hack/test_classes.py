"""Every class feature, and what all characters share."""

import pytest

from rules.games.green_hack.offers import offers
from tests.green_hack import fork, lost, new, rolls_asked, table, wield


def swings(t, name):
    play = t.play
    return play.game.swings(play, name)


def test_second_wind_is_for_a_conscious_warrior_in_a_fight_once_an_hour():
    t = table(new("warrior"), "damage Brann 20")
    assert "fight" in t.refuses("feature Brann second wind")
    t.do("foe goblin")
    assert "Out of Action" in fork(t).do("damage Brann 99").refuses("feature Brann second wind")
    assert rolls_asked(t, "feature Brann second wind", 8) == ["d8"]
    assert "1m" in t.do("wait 59 minutes").refuses("feature Brann second wind")
    assert lost(t.do("wait 1 minute", "feature Brann second wind --dice 3"), "Brann") == 9


@pytest.mark.parametrize(
    ("class_", "free"), [("warrior", "STR DEX"), ("thief", "DEX CHA"), ("cleric", "")]
)
def test_a_manoeuvre_costs_the_attack_unless_the_class_has_it(class_, free):
    t = table(new(class_, name="Ada"), "foe goblin", "fight --dice 1")
    for stat in ("STR", "DEX", "CHA"):
        tried = fork(t).do(f"manoeuvre Ada goblin --stat {stat} --dice 10")
        assert tried.data["success"]
        assert tried.party.fight.swings == (stat not in free)


def test_sundering_is_offered_with_the_damage_and_stops_the_side_effect():
    t = table(new("warrior", 2), *wield("Brann", "small shield"), "foe wight")
    t.do("attack wight Brann --dice 19,7", answers=["Sunder the Small Shield"])
    assert "7" in t.questions[0].text
    assert (lost(t, "Brann"), t["Brann"]["level"], t["Brann"]["ac"]) == (0, 2, 7)


def test_a_sundered_shield_stops_one_blow_and_guards_no_more():
    t = table(new("warrior"), *wield("Brann", "large shield"), "foe bear")
    assert lost(t.do("attack bear Brann --sunder --dice 19,3,9,2"), "Brann") == 2


def test_only_a_warrior_who_can_move_sunders():
    t = table(new("warrior"), new("cleric"), "foe ogre", "foe ghoul")
    t.do(*wield("Brann", "small shield"), *wield("Odo", "small shield"))
    t.do("attack ghoul Brann --dice 19,1,5,5,19")
    for name, before in (("Odo", 0), ("Brann", 1)):
        t.do(f"attack ogre {name} --sunder --dice 19,6")
        assert (lost(t, name), t[name]["ac"]) == (before + 6, 8)
        assert "no shield that they can sunder" in t.log[0]


def test_interposing_takes_the_blow_and_the_next_go_once_a_fight():
    t = table(new("warrior"), new("thief"), *wield("Brann", "small shield"), "foe ogre")
    t.do("fight --dice 19,19").do("attack ogre Pim --dice 19,9", answers=["Brann interposes"])
    assert (lost(t, "Brann"), lost(t, "Pim")) == (9, 0)
    assert "cannot act" in t.do("next").refuses("attack Brann ogre")
    assert lost(t.do("feature Brann second wind --dice 2"), "Brann") == 7
    assert t.do("next").effects("Brann") == {}
    assert "cannot interpose" in t.refuses("attack ogre Pim --interpose Brann")
    assert lost(fork(t).do("attack ogre Pim --interpose Brann --yes --dice 19,1"), "Brann") == 8
    t.do("end", "foe ogre", "attack ogre Pim --interpose Brann --dice 20,2")
    assert (lost(t, "Brann"), lost(t, "Pim")) == (11, 0)


def test_who_attacks_twice():
    t = table(new("warrior"), new("thief", 3), "gain Pim dagger", "equip Pim dagger --off-hand")
    assert (swings(t, "Brann"), swings(t, "Pim")) == (1, 1)
    t.do("level party")
    assert (swings(t, "Brann"), swings(t, "Pim")) == (2, 2)
    assert swings(t.do("stow Pim dagger"), "Pim") == 1


@pytest.mark.parametrize(("level", "left"), [(6, [0, 3, 3]), (7, [0, 0, 1])])
def test_spare_damage_carries_over_from_level_7(level, left):
    t = table(new("warrior", level), "foe 3 goblin --hp 3", "attack Brann goblin 1 --dice 5,8")
    assert [foe.hp for foe in t.party.foes] == left


def test_spare_damage_reaches_only_what_is_close():
    t = table(new("warrior", 7), "foe 2 goblin --hp 3", "set goblin 2 range nearby")
    assert lost(t.do("attack Brann goblin 1 --dice 5,8", answers=[]), "Goblin 2") == 0


@pytest.mark.parametrize(
    ("level", "d20s", "damage"),
    [(1, "19,5", 7), (1, "5,13", 14), (9, "19,5", 7), (10, "19,5", 21), (10, "16,5", 42)],
)
def test_backstab(level, d20s, damage):
    t = table(new("thief", level), "foe ogre --hp 99")
    assert lost(t.do(f"attack Pim ogre --behind --dice {d20s},1,6"), "Ogre") == damage


def test_only_a_thief_gains_from_behind():
    t = table(new("warrior"), "foe ogre")
    assert not t.do("attack Brann ogre --behind --dice 19,5").data["success"]


@pytest.mark.parametrize("feature", ["climb", "hide"])
def test_a_thief_tests_dex(feature):
    t = table(new("thief", stats="3,14,3,3,3,3"))
    assert t.do(f"feature Pim {feature} --dice 14", answers=[]).data["success"]
    assert not t.do(f"feature Pim {feature} --dice 15").data["success"]


@pytest.mark.parametrize(
    ("feature", "word"), [("danger sense", "trap"), ("cant", "language"), ("tools", "lock")]
)
def test_a_thief_is_reminded(feature, word):
    assert word in table(new("thief"), f"feature Pim {feature}").log[-1]


@pytest.mark.parametrize(
    ("class_", "test", "helped"),
    [
        ("cleric", "CON --against poison", True),
        ("cleric", "CON --against paralysis", True),
        ("cleric", "CON", False),
        ("cleric", "INT --against magic", False),
        ("conjurer", "INT --against magic", True),
        ("conjurer", "WIS --against magic", False),
        ("conjurer", "INT", False),
    ],
)
def test_class_advantages(class_, test, helped):
    t = table(new(class_, name="Ada"), f"test Ada {test} --dice 19,5")
    assert t.data["success"] == helped


def test_banishing_tests_once_for_each_group_of_undead():
    undead = ["Ghoul 1", "Ghoul 2", "Shadow", "Wight", "Mummy", "Banshee", "Spectre"]
    t = table(new("cleric"), "foe 2 ghoul", "foe ogre", *(f"foe {name}" for name in undead[2:]))
    asked = rolls_asked(t, "banish Odo", 2, 8, 2, 11, 6, 2, 6, 8, 3)
    assert asked.count("d20") == 6
    assert set(asked) == {"d20", "2d4"}
    left = [t.effects(name).get("Banished") for name in undead]
    assert left == [480, 480, None, None, 120, None, 180]
    assert "cannot act" in t.refuses("attack mummy Odo")
    assert "not undead" in t.refuses("banish Odo ogre")


@pytest.mark.parametrize("initiative", [1, 19])
def test_the_banished_lose_a_go_for_each_round(initiative):
    t = table(new("cleric"), "foe ghoul", f"fight --dice {initiative}")
    if initiative == 19:
        t.do("next")
    t.do("banish Odo --dice 5,2")
    fleeing = [bool(t.do("next", *["next"] * bool(go)).effects("Ghoul")) for go in range(3)]
    assert fleeing == [True, True, False]


def test_banishing_reaches_only_what_is_nearby():
    t = table(new("cleric"), "foe 2 ghoul", "set ghoul 2 range distant", "banish Odo --dice 5,2")
    assert (t.effects("Ghoul 1"), t.effects("Ghoul 2")) == ({"Banished": 120}, {})


def test_one_holy_symbol_helps_banishing_alone():
    t = table(new("cleric"), new("thief"), "gain Odo holy symbol --count 2", "foe ghoul")
    assert fork(t).do("banish Odo --dice 12").data["success"]
    assert not t.do("banish Odo --dice 13").data["success"]
    assert not t.do("test Odo WIS --dice 11").data["success"]
    assert "no power" in t.refuses("banish Pim")


def test_the_acolyte_is_asked_for_and_levels_with_the_master():
    t = table(new("cleric", 3))
    assert "level 4" in t.refuses("feature Odo acolyte")
    assert len(t.do("level Odo").party.characters) == 1
    acolyte = t.do("feature Odo acolyte").party.characters[1]
    assert (acolyte.classes, acolyte.level) == (("cleric",), 1)
    assert "already" in t.refuses("feature Odo acolyte")
    t.do("level Odo", "level party", "level Odo")
    assert (t["Odo"]["level"], t[acolyte.name]["level"]) == (7, 4)
    assert "none of their own" in t.refuses(f"feature {acolyte.name} acolyte")


def test_detect_magic_is_free_from_level_4():
    t = table(new("conjurer", 3, "detect magic"), "cast Ysolde detect magic")
    assert t["Ysolde"]["slots"] == [3, 2]
    t.do("sleep", "level Ysolde", "drop Ysolde spellbook")
    for line in ("cast Ysolde detect magic", "feature Ysolde sense magic"):
        used = fork(t).do(line)
        assert (used["Ysolde"]["slots"], used.effects("Ysolde")) == ([4, 3], {"Detect Magic": 300})


def test_blood_buys_a_slot_of_any_level_until_sleep():
    t = table(new("conjurer", 7, "shield"), "cast Ysolde shield")
    assert "level 8" in t.refuses("feature Ysolde blood")
    t.do("level Ysolde").do("feature Ysolde blood", answers=["Level 5"])
    assert (lost(t, "Ysolde"), t["Ysolde"]["slots"]) == (2, [3, 3, 3, 2, 2])
    assert t.do("sleep")["Ysolde"]["slots"] == [4, 3, 3, 2, 1]
    assert "fell" in t.do("set Ysolde hp 2").refuses("feature Ysolde blood")


def test_levelling_says_what_it_brought_and_what_comes_next():
    log = table(new("warrior"), "level Brann").log
    assert "Two Attacks" in log[1]
    assert "level 4" in log[2]


def test_drained_levels_come_back_with_their_rolls():
    t = table(new("warrior", 2, hp=10), new("cleric", 10, "restoration"))
    t.do("level Brann --dice 3", "level Brann --dice 9", "drain Brann")
    assert [t["Brann"][key] for key in ("level", "hp", "max_hp", "mel")] == [3, 13, 13, 13]
    assert t.do("drain Brann")["Brann"]["max_hp"] == 10
    t.do("cast Odo restoration", answers=[])
    assert [t["Brann"][key] for key in ("level", "hp", "max_hp", "mel")] == [4, 22, 22, 14]


def test_a_drain_at_level_1_asks():
    t = table(new("thief"), "drain Pim")
    assert (t["Pim"]["level"], t["Pim"]["status"]) == (1, "up")
    assert t.do("drain Pim", answers=["Dies"])["Pim"]["status"] == "dead"


def test_a_background_comes_back_with_a_game_session():
    t = table(new("thief"), "test Pim STR --background", "wait 30 days")
    assert "next session" in t.refuses("test Pim STR --background")
    assert t.do("session", "test Pim STR --background --dice 19,2").data["success"]


@pytest.mark.parametrize(
    ("called", "winner"),
    [
        ("--dice 10,9", "Brann"),
        ("--dice 11,1", "Pim"),
        ("--dice 7,7", None),
        ("--dice 11,20", None),
        ("--adv --dice 2,9,8", "Brann"),
        ("--rival-dis --dice 3,9,12", "Brann"),
    ],
)
def test_opposed_rolls(called, winner):
    t = table(new("warrior"), new("thief"), f"contest Brann Pim STR {called}")
    assert t.data["winner"] == winner


def test_magic_gear():
    t = table(new("thief"), *wield("Pim", "sword +2"), *wield("Pim", "leather +1"))
    t.do("foe ogre --hp 99")
    assert (t["Pim"]["mel"], t["Pim"]["ac"]) == (13, 10)
    assert lost(fork(t).do("attack Pim ogre --dice 15,1"), "Ogre") == 6
    assert lost(fork(t).do("attack Pim ogre --behind --dice 14,1,1,1"), "Ogre") == 6
    assert t.do("manoeuvre Pim --stat DEX --dice 12").data["success"]
    assert t.do("test Pim MEL --dice 15").data["success"]
    assert not t.do("test Pim RAN --dice 14").data["success"]


def test_shooting():
    t = table(new("warrior", stats="7,17,10,10,10,10"), *wield("Brann", "small shield"))
    t.do(*wield("Brann", "crossbow"), "foe ogre --hp 99")
    assert t["Brann"]["ac"] == 9
    assert "Quiver" in t.refuses("attack Brann ogre")
    t.do("gain Brann quiver")
    assert fork(t).do("end --dice 1").items("Brann")["Quiver of Arrows / Bolts"]["usage_die"] == 10
    assert t.do("attack Brann ogre --dice 14,1").data["success"]
    assert not t.do("attack Brann ogre --close --dice 14,16").data["success"]


def test_encumbrance_hinders_every_test():
    t = table(new("warrior"), "gain Brann Rock --count 10", "foe goblin")
    assert not t.do("attack Brann goblin --dice 5,19").data["success"]
    assert t.do("attack goblin Brann --dice 5,19").data["success"]
    assert t.do("fight --dice 5,19").party.fight.turn == "Goblin"


def test_a_magic_bow_and_a_magic_quiver_both_add():
    t = table(new("thief"), "gain Pim bow --plus 2", "equip Pim bow", "gain Pim quiver --plus 1")
    assert lost(t.do("foe golem", "attack Pim golem --dice 15,1"), "Stone Golem") == 4


@pytest.mark.parametrize(("weapon", "most"), [("sword", 10), ("sword --plus 2", 12)])
def test_a_manoeuvre_adds_only_the_weapons_plus(weapon, most):
    t = table(new("warrior"), "drop Brann sword", f"gain Brann {weapon}", "equip Brann sword --yes")
    for roll in (most, most + 1):
        assert t.do(f"manoeuvre Brann --stat STR --dice {roll}").data["success"] == (roll == most)
    assert not t.do("drop Brann sword", "manoeuvre Brann --stat STR --dice 11").data["success"]


def test_the_last_point_of_spare_damage_carries_over():
    t = table(new("warrior", 7), "foe 2 ogre --hp 4", "attack Brann Ogre 1 --dice 9,5")
    assert lost(t, "Ogre 2") == 1
    assert t["Ogre 2"]["seen"]


def test_a_spare_shield_has_to_be_taken_up_after_a_sunder():
    t = table(new("warrior"), "gain Brann small shield --count 2", "equip Brann shield", "foe ogre")
    t.do("set Brann hp 1", "attack ogre Brann --sunder --dice 19,1")
    assert (t["Brann"]["hp"], t["Brann"]["ac"], t.items("Brann")["Small Shield"]["count"]) == (
        1,
        7,
        1,
    )


def test_a_warrior_who_is_out_of_action_sunders_nothing():
    t = table(new("warrior"), *wield("Brann", "small shield"), "damage Brann 100")
    assert "Small Shield" in t.do("defend Brann --hd 4 --sunder --yes --dice 19,1").items("Brann")


def test_a_warrior_who_stops_the_asking_is_asked_again_of_a_felling_blow():
    t = table(new("warrior"), *wield("Brann", "small shield"), "fight", "set Brann hp 9")
    blow = "defend Brann --hd 4 --dice 19,3"
    t.do(blow, answers=["Take 3, and stop asking"]).do(blow, answers=[])
    assert t.do(blow, answers=["Sunder the Small Shield"])["Brann"]["hp"] == 3


def test_banishing_uses_the_go_and_passes_over_those_already_fleeing():
    t = table(new("cleric"), "foe ghoul", "fight --dice 1")
    assert fork(t).do("banish Odo --hd 2 --dice 5").party.fight.swings == 1
    assert t.do("banish Odo --dice 5").party.fight.swings == 1
    assert "no undead" in t.refuses("banish Odo")


def test_a_holy_symbol_helps_to_banish_the_unlisted():
    t = table(new("cleric"), "gain Odo holy symbol")
    assert [t.do(f"banish Odo --hd 2 --dice {n}").data["success"] for n in (12, 13)] == [
        True,
        False,
    ]


@pytest.mark.parametrize("line", ["banish Odo ghoul", "manoeuvre Odo ghoul --stat STR"])
def test_banishing_or_shoving_shows_the_foe_and_is_not_for_the_charmed(line):
    t = table(new("cleric"), "foe ghoul")
    assert fork(t).do(f"{line} --dice 19")["Ghoul"]["seen"]
    assert "would not attack" in t.do("condition Odo charmed").refuses(line)


def test_memory_holds_a_spell_for_each_level():
    t = table(new("conjurer", 1, "sleep", "charm"), "memorise Ysolde sleep")
    assert "can hold 1 spell" in t.refuses("memorise Ysolde charm")
    t.do("memorise Ysolde sleep --off", "memorise Ysolde charm")
    assert t["Ysolde"]["memorised"] == ["Charm"]


def test_no_level_is_gained_unwarned_by_the_dead():
    t = table(new("warrior"), "damage Brann 100", "recover Brann --dice 6")
    assert "is dead" in t.refuses("level Brann")


def test_restoration_gives_a_level_back_once():
    t = table(new("warrior", 3), new("cleric", 10, "restoration"), "drain Brann")
    t.do(*["cast Odo restoration --on Brann --yes"] * 2)
    assert t["Brann"]["level"] == 3


def test_second_wind_is_for_the_paralysed_and_not_the_sleeping():
    t = table(new("warrior"), "damage Brann 9", "fight")
    assert (
        lost(fork(t).do("condition Brann paralysed", "feature Brann second wind --dice 4"), "Brann")
        == 5
    )
    assert "cannot act" in t.do("condition Brann asleep").refuses("feature Brann second wind")


def test_a_thief_with_two_weapons_strikes_with_each_in_turn_and_a_warrior_with_the_one():
    for class_, name, harm in (("thief", "Pim", 1 + 3), ("warrior", "Brann", 1 + 1)):
        t = table(new(class_, 4), f"gain {name} dagger --plus 2", f"equip {name} dagger --off-hand")
        t.do("foe ogre --hp 50", "fight --dice 1", *[f"attack {name} ogre --dice 9,1"] * 2)
        assert lost(t, "Ogre") == harm


def test_nobody_carries_more_than_twice_their_str():
    t = table(new("warrior"), "drop Brann sword", "gain Brann ingot --count 20")
    assert "the limit is 20" in t.refuses("gain Brann rope")


def test_a_manoeuvre_counts_what_its_target_imposes():
    t = table(new("thief"), "foe ogre")
    assert rolls_asked(t, "manoeuvre Pim ogre --stat CHA", "5 5") == ["d20 and d20"]


def test_a_third_swing_is_the_main_hands():
    t = table(new("thief", 4), *wield("Pim", "sword"), "gain Pim dagger --plus 2")
    t.do("equip Pim dagger --off-hand", "foe ogre --hp 99", "fight --dice 1")
    t.do(*["attack Pim ogre --dice 5,1 --yes"] * 3)
    assert lost(t, "Ogre") == 1 + 3 + 1


def test_a_veteran_on_1_hp_still_deflects_and_one_who_is_down_does_not():
    t = table(new("warrior", 10), "foe goblin", "set Brann hp 1")
    assert not t.do("attack goblin Brann --dice 15,1").data["success"]
    assert t.do("damage Brann 1", "attack goblin Brann --dice 15,1 --yes").data["success"]


def test_a_veteran_still_rolls_against_a_foe_of_unknown_hd():
    t = table(new("warrior", 10))
    assert not t.do("attack Brann --dice 20").data["success"]
    assert not t.do("defend Brann --dice 19").data["success"]


def test_a_drain_takes_only_the_last_roll_and_leaves_1_hp():
    t = table(new("warrior"), *(f"level Brann --dice {n}" for n in (2, 3, 4)), "drain Brann")
    assert t.party.characters[0].hp_rolls == (2, 3)
    brann = t.do("set Brann max_hp 3", "drain Brann")["Brann"]
    assert (brann["level"], brann["max_hp"]) == (2, 1)


def test_a_level_does_not_heal_the_dead():
    t = table(new("warrior"), "set Brann status dead", "level Brann --yes --dice 5")
    assert (t["Brann"]["hp"], t["Brann"]["max_hp"]) == (0, 105)


def test_a_casting_says_how_many_slots_are_left():
    t = table(new("cleric", 3, "bless"), "cast Odo bless")
    assert t.log[0] == "Odo casts Bless (level 2: 1 slot left)"
    t = table(new("cleric", 3, "bless"), "cast Odo bless", "cast Odo bless")
    assert t.log[0] == "Odo casts Bless (level 2: the last slot)"


def test_second_wind_is_not_offered_to_one_who_cannot_act():
    t = table(new("warrior"), "foe goblin", "fight", "damage Brann 5")
    assert "Second Wind" in str(offers(t.play, "Brann"))
    t.do("condition Brann paralysed")
    assert "Second Wind" not in str(offers(t.play, "Brann"))
