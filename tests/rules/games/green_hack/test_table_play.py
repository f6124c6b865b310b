"""House rules, real dice, and how much is asked."""

import pytest

from rules.engine import circumstances
from tests.green_hack import EVERY_CLASS, fork, lost, new, rolls_asked, table, wield
from tests.meeting import green


def test_house_rules_start_off():
    assert table(new("thief")).party.house == ()


@pytest.mark.parametrize(
    ("line", "as_ruled"),
    [
        ("attack Odo ghoul --dice 2", True),
        ("attack cube Odo --dice 4", False),
        ("banish Odo --dice 2", True),
        ("test Odo STR --hd 5 --dice 5", True),
    ],
)
def test_beat_hd(line, as_ruled):
    t = table(new("cleric"), "foe ghoul", "foe cube")
    assert fork(t).do(line).data["success"] == as_ruled
    assert t.do("house beat-hd on", line).data["success"] != as_ruled
    assert t.do("test Odo STR --dice 1 --yes").data["success"]


def test_low_die_advantage():
    t = table(new("thief"), "foe ogre", "house low-die-advantage on")
    assert not t.do("attack Pim ogre --adv --dice 3,8").data["success"]
    assert t.do("attack Pim ogre --dis --dice 3,8").data["success"]


def test_two_handed_bonus():
    t = table(new("warrior"), *wield("Brann", "maul"), "foe ogre --hp 50")
    assert lost(fork(t).do("attack Brann ogre --dice 5,3"), "Ogre") == 3
    assert lost(t.do("house two-handed-bonus on", "attack Brann ogre --dice 13,3"), "Ogre") == 10


def test_single_torches():
    t = table(new("thief"), "gain Pim torches --count 7")
    assert t["Pim"]["load"] == 3
    assert t.do("house single-torches on")["Pim"]["load"] == 8


def test_cleric_casts_at_2():
    t = table(new("cleric", 1, "light"), new("conjurer"), "house cleric-casts-at-2 on")
    t.refuses("cast Odo light")
    assert (t["Ysolde"]["slots"], t.do("level Odo")["Odo"]["slots"]) == ([2], [3])


def test_fixed_damage_leaves_listed_dice_alone():
    t = table(new("thief"), "foe ogre", "foe cockatrice", "house fixed-damage on")
    t.do("attack ogre Pim --dice 20", "attack cockatrice Pim --dice 19,1,1")
    assert lost(t, "Pim") == 11


def test_a_prompt_says_what_to_roll_and_what_is_needed():
    t = table(new("thief"), "foe ogre --hp 50")
    assert rolls_asked(t, "attack Pim ogre --behind", "2 9", "4 5") == ["d20 and d20", "d6 and d6"]
    assert "4-13 75%" in t.questions[0].hint
    assert lost(t, "Ogre") == 9


def test_an_outcome_can_be_stated_or_left_to_the_app():
    t = table(new("thief"), "foe ogre --hp 50")
    rolls_asked(t, "attack Pim ogre", "pass", 6)
    rolls_asked(t, "attack Pim ogre", "fail")
    rolls_asked(t, "attack ogre Pim", "pass")
    rolls_asked(t, "attack ogre Pim", "fail", "")
    assert lost(t, "Ogre") == 6
    assert 1 <= lost(t, "Pim") <= 10


@pytest.mark.parametrize("line", ["test Pim DEX --hd 5", "attack Pim ogre --bonus -20"])
def test_choosing_how_keeps_the_options_already_given(line):
    t = table(new("thief"), "foe ogre")
    assert not t.do(f"{line} --how --dice 4,4", answers=["With Advantage"]).data["success"]


def test_a_whole_party_tests_in_order():
    t = table(new("warrior"), new("thief"), "test party DEX --dice 11,10")
    assert t.data["results"] == {"Brann": False, "Pim": True}


@pytest.mark.parametrize("level", [1, 10])
@pytest.mark.parametrize("class_", EVERY_CLASS)
def test_an_attack_asks_only_for_a_target_and_only_among_several(class_, level):
    t = table(new(class_, level, name="Ada"), "foe ogre --hp 99")
    assert not t.do("attack Ada", answers=[]).do("attack ogre --dice 19", answers=[]).questions
    assert len(t.do("foe bear --hp 99").do("attack Ada", answers=["Ogre"]).questions) == 1


@pytest.mark.parametrize(
    ("cast", "foes", "answers"),
    [
        ("Odo bless", 3, []),
        ("Odo cure light wounds", 3, ["Ysolde"]),
        ("Odo hold person --dice 3", 3, []),
        ("Odo hold person --dice 2", 3, [["Ogre 1", "Ogre 3"]]),
        ("Odo holy word", 1, []),
        ("Ysolde magic missile", 1, []),
        ("Ysolde magic missile", 3, ["Ogre 2"]),
        ("Ysolde sleep", 3, []),
        ("Ysolde fireball --dice 6", 3, []),
        ("Ysolde feeblemind", 1, []),
        ("Ysolde stone to flesh", 3, ["Ogre 2"]),
        ("Ysolde dispel magic", 0, ["Someone not listed"]),
        ("Ysolde web", 0, []),
    ],
)
def test_a_cast_asks_only_its_real_choices(cast, foes, answers):
    spell = cast.partition(" ")[2].partition(" --")[0]
    known = {name: [spell] * cast.startswith(name) for name in ("Odo", "Ysolde")}
    t = table(new("cleric", 10, *known["Odo"]), new("conjurer", 10, *known["Ysolde"]))
    t.do(*[f"foe {foes} ogre"] * bool(foes))
    assert len(t.do(f"cast {cast}", answers=answers).questions) == len(answers)


def test_the_two_handed_bonus_adds_to_a_weapons_plus():
    t = table(new("warrior"), "house two-handed-bonus on", "foe ogre --hp 50")
    t.do("gain Brann maul --plus 1", "equip Brann maul", "attack Brann ogre --dice 9,4")
    assert lost(t, "Ogre") == 4 + 1 + 2


@pytest.mark.parametrize(
    ("line", "way", "option"),
    [
        ("attack Pim wight", "From behind", "--behind"),
        ("attack Pim wight", "Ignoring its immunity", "--overrule"),
        ("attack Pim wight", "Shooting at Close range", "--close"),
        ("attack wight Pim", "Defend with Advantage", "--adv"),
        ("attack wight Pim", "Defend with Disadvantage", "--dis"),
        ("defend Pim --hd 3", "With Disadvantage", "--dis"),
        ("test Pim STR", "Using the background", "--background"),
        ("test Pim STR", "Against HD 2", "--hd 2"),
    ],
)
def test_a_way_picked_from_the_list_is_that_of_its_option(line, way, option):
    t = table(new("thief", 3), *wield("Pim", "bow"), "gain Pim quiver", "foe wight")
    picked = fork(t).do(f"{line} --how --dice 5,4 --seed 1", answers=[way])
    typed = fork(t).do(f"{line} {option} --dice 5,4 --seed 1")
    assert (picked.log, picked.party) == (typed.log, typed.party)


def test_a_matchup_gives_the_swings_and_each_edge():
    t = table(new("warrior", 2), "foe berserker", "attack Brann --hd 3 --dice 19")
    play = t.play
    listed = play.game.matchup(play, "Brann", "Human Berserker")
    assert (listed.swings, listed.hit_edge, listed.defence_edge) == (2, 0, -1)
    play = t.do("set Brann STR 1", "gain Brann rope").play
    for burdened in (
        play.game.unlisted_matchup(play, "Brann"),
        play.game.matchup(play, "Brann", "Human Berserker"),
    ):
        assert (burdened.swings, burdened.hit_edge, burdened.defence_edge) == (2, -1, -1)


@pytest.mark.parametrize(("hd", "windows"), [(2, ["always"] * 2), (3, ["3-16", "3-7"])])
def test_a_veterans_odds_against_an_unlisted_foe(hd, windows):
    play = table(new("warrior", 10), f"attack Brann --hd {hd}").play
    matchup = play.game.unlisted_matchup(play, "Brann")
    assert [odds.window for odds in matchup[:2]] == windows
    assert (matchup.hit_edge, matchup.defence_edge) == (0, 0)


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("test Pim STR --dice 10", "passes"),
        ("test Pim STR --dice 11", "fails"),
        ("attack Pim ogre --dice 12", "hits"),
        ("attack Pim ogre --dice 13", "critical!"),
        ("attack Pim ogre --dice 14", "misses"),
        ("attack ogre Pim --dice 7", "holds"),
        ("attack ogre Pim --dice 8", "is hit"),
        ("attack ogre Pim --dice 20", "is hit hard"),
        ("attack leech ogre --dice 12", "hits"),
        ("attack leech ogre --dice 13", "misses"),
    ],
)
def test_the_log_gives_the_outcome_that_the_die_did(line, verdict):
    t = table(new("thief"), "foe ogre", "foe leech --ally", line)
    assert t.log[0].endswith(f" {verdict}")


def test_a_target_is_offered_with_the_test_that_decides_its_fate():
    t = table(new("cleric", 9, "finger"), "foe ogre", "foe goblin")
    t.do("cast Odo finger --dice 19", answers=["Ogre"])
    assert "needs 4-10" in t.questions[0].options[0].detail


def test_a_quiver_is_rolled_only_after_a_fight_in_which_it_was_used():
    t = table(new("warrior"), *wield("Brann", "bow"), "gain Brann quiver", "foe ogre --hp 99")
    t.do("attack Brann ogre --dice 20", "end --dice 9", "foe ogre", "end --dice 1")
    assert [item["usage_die"] for item in t["Brann"]["items"] if item["usage_die"]] == [10]


def test_a_background_that_is_given_is_kept():
    assert table(f"{new('thief')} --background Smith").party.characters[0].background == "Smith"


def test_a_manoeuvre_is_a_test_against_its_target():
    t = table(new("thief"), "foe ogre", "manoeuvre Pim ogre --stat CHA --dice 19,5")
    assert t.data["success"]


def test_a_swarm_that_was_made_up_keeps_its_kind():
    t = table(new("cleric"), "foe 10 Husk --hd 1 --swarm")
    assert [foe.name for foe in t.do("split swarm 2").party.foes] == ["Husk 1", "Husk 2"]


def test_a_failed_test_against_someone_unlisted_beats_nothing():
    t = table(new("cleric"), "banish Odo --dice 15")
    assert "up_to_hd" not in t.data
    assert t.do("attack Odo --dice 19").log[0].endswith("[19] needs 1-13, misses")


@pytest.mark.parametrize("what", ["MEL", "AC"])
def test_with_no_foe_in_it_a_1_passes_even_when_hd_must_be_beaten(what):
    assert table(new("thief"), "house beat-hd on", f"test Pim {what} --dice 1").data["success"]


def test_a_matchup_shows_an_edge_only_where_a_die_is_rolled():
    play = table(new("warrior", 10), "gain Brann anvil --load 11", "foe goblin", "foe ogre").play
    assert play.game.matchup(play, "Brann", "Goblin")[-2:] == (0, 0)
    assert play.game.matchup(play, "Brann", "Ogre")[-2:] == (-1, -1)
    assert play.game.matchup(play, "Ogre", "Goblin").foe_rolls


def test_a_spell_on_the_unlisted_tests_the_stat_that_it_names():
    t = green(
        "set Ysolde WIS 5", "cast Ysolde wall of fire --variation fire --elsewhere --dice 9,8"
    )
    assert any("tests WIS" in line and line.endswith("fails") for line in t.log)


def test_a_spell_on_the_unlisted_lapses_when_its_caster_cannot_keep_it_up():
    t = green("cast Ysolde charm --elsewhere")
    assert "Charm" in fork(t).do("wait --dice 1").effects("Ysolde")
    assert "Charm" not in t.do("condition Ysolde asleep", "wait --dice 1").effects("Ysolde")


def test_cleave_is_halved_once_however_many_mummies_it_passes_through():
    t = table(
        new("warrior", 7), "item Brann sword plus 12", "foe mummy --hp 1", "foe goblin --hp 1"
    )
    t.do("foe mummy --hp 50", "attack Brann mummy --dice 9,8")
    assert sum(lost(t, name) for name in t.play.foe_names) == 20 // 2


def test_a_contest_has_no_criticals_and_each_side_can_test_its_own_stat():
    t = green("set Odo DEX 15")
    assert t.do("contest Brann Odo STR --rival-stat DEX --dice 10,14").data["winner"] == "Odo"
    assert "two different" in t.refuses("contest Odo Odo STR")


@pytest.mark.parametrize(("weapon", "edge"), [("bow", -1), ("sword", 0)])
def test_a_foe_marked_close_hinders_a_shot_and_not_a_blow(weapon, edge):
    t = table(new("warrior"), *wield("Brann", weapon), "foe goblin", "set goblin range Close")
    assert t.play.game.matchup(t.play, "Brann", "Goblin").hit_edge == edge


def test_the_two_handed_bonus_is_not_for_one_hand():
    t = table(
        new("warrior"),
        *wield("Brann", "sword"),
        "house two-handed-bonus on",
        "foe Ox --hd 1 --hp 99",
    )
    assert lost(t.do("attack Brann Ox --dice 5,3"), "Ox") == 3


def test_a_thief_with_a_weapon_in_one_hand_only_has_one_attack():
    t = table(new("thief", 4), "gain Pim dagger", "equip Pim dagger --off-hand", "stow Pim sword")
    assert t.play.game.swings(t.play, "Pim") == 1


def test_a_thiefs_first_swing_is_the_main_hands_whoever_else_has_swung():
    t = table(new("warrior", 2), new("thief", 4), *wield("Pim", "sword +1"), "gain Pim dagger")
    t.do("equip Pim dagger --off-hand", "foe Ox --hd 1 --hp 99", "fight --dice 1,1")
    t.do("attack Brann Ox --dice 19", "attack Pim Ox --dice 5,3")
    assert lost(t, "Ox") == 3 + 1
    assert "Dagger" not in t.log[0]


def test_excess_damage_does_not_carry_on_to_a_charmed_foe():
    t = table(new("warrior", 7), new("conjurer", 1, "charm"), "foe 2 goblin --hp 2")
    t.do("cast Ysolde charm --on goblin 2", "attack Brann goblin 1 --dice 5,6")
    assert (t["Goblin 1"]["hp"], t["Goblin 2"]["hp"]) == (0, 2)


def test_an_overruled_immunity_is_overruled_for_the_excess_too():
    t = table(new("warrior", 7), "foe 2 werewolf --hp 4")
    assert t.do("attack Brann werewolf 1 --overrule --dice 5,6")["Werewolf 2"]["hp"] == 2


def test_a_veteran_still_rolls_to_save_against_the_outclassed():
    t = table(new("warrior", 10), "foe goblin", "test Brann DEX --against goblin --dice 19")
    assert not t.data["success"]


def test_a_dead_acolyte_gains_no_level():
    t = table(new("cleric", 4), "feature Odo acolyte")
    acolyte = t.party.characters[1].name
    assert t.do(f"set {acolyte} status dead", "level Odo")[acolyte]["level"] == 1


def test_a_party_that_falls_with_the_last_foe_is_not_lost():
    t = table(new("thief"), "foe goblin", "fight", "damage goblin 99", "damage Pim 100")
    assert t.do("end --dice 1,3", answers=[])["Pim"]["hp"] == 3


def test_only_the_fallen_roll_on_the_out_of_action_table():
    t = green("set Odo status dead")
    assert "not Out of Action" in t.refuses("recover Brann")
    assert "dead" in t.refuses("recover Odo")


def test_only_a_spell_in_the_book_is_memorised():
    assert "not in Ysolde's book" in table(new("conjurer", 1, "sleep")).refuses(
        "memorise Ysolde charm"
    )


def test_a_banishing_says_how_many_it_is_against():
    assert green("foe 3 ghoul", "banish Odo --dice 19").log[0].startswith("Odo banishes 3 x Ghoul:")


def test_a_background_is_offered_until_it_is_used():
    def is_offered(t):
        ways = t.play.game.ways_to_test(t.play, "Odo", circumstances.Test("STR"))
        return any(way.value.background for way in ways)

    assert (is_offered(green()), is_offered(green("test Odo STR --background"))) == (True, False)


def test_an_invented_weapon_deals_its_own_damage():
    t = green("foe ogre --hp 50", "invent Brann weapon Spike --damage d20", "equip Brann spike")
    assert lost(t.do("attack Brann ogre --dice 10,19"), "Ogre") == 19


def test_banishing_a_group_must_reach_the_highest_hd_in_it():
    t = green("foe 2 ghoul", "set ghoul 2 hd 6")
    assert not t.do("banish Odo ghoul --dice 5").data["success"]
    assert t.do("banish Odo ghoul --dice 6,2").data["success"]


def test_a_dead_acolyte_can_be_replaced():
    t = green("feature Odo acolyte")
    t.do(f"condition {t.party.characters[-1].name} dead", "feature Odo acolyte")
    assert [c.master for c in t.party.characters[3:]] == ["Odo", "Odo"]


def test_an_acolyte_does_not_lower_a_newcomers_level():
    t = green("remove Brann", "remove Ysolde", "feature Odo acolyte")
    t.do("new Pim --class thief --bare", answers=["Level 10"])
    assert t["Pim"]["level"] == 10


@pytest.mark.parametrize(("has_shield", "taken"), [(False, 3), (True, 0)])
def test_sundering_against_an_unlisted_foe_needs_a_shield(has_shield, taken):
    t = green(*["gain Brann small shield", "equip Brann small shield"] * has_shield)
    t.do("defend Brann --hd 1 --damage 3 --sunder --dice 19")
    assert lost(t, "Brann") == taken
    assert any("no shield" in line for line in t.log) is not has_shield


def test_a_level_names_only_what_it_brings():
    t = green("new Pim --class thief --level 3 --bare", "level Pim")
    (brought,) = [line for line in t.log if "now has" in line]
    assert "Two Weapons" in brought
    assert "Backstab" not in brought
    assert not any("Two Weapons" in line for line in t.do("level Pim").log)
