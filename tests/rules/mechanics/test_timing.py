"""When things end and recur, whoever won initiative, and what a long wait brings."""

from collections import Counter
from random import Random

import pytest

from rules.base.errors import Refused
from rules.base.quantities import DAY
from rules.mechanics import clock
from rules.mechanics.creatures import conditions, effects
from tests.green_hack import fork, lost, new, table
from tests.meeting import ace, green, until_go_of


def goes_under(t, effect, bearers, rounds, between=lambda t: None):
    """How many goes each bearer begins with the effect on them."""
    goes, last = Counter(), t.party.fight.round + rounds + 2
    while t.party.fight.round < last:
        between(t)
        turn = t.do("next").party.fight.turn
        goes[turn] += turn in bearers and effect in t.effects(turn)
    return {name: goes[name] for name in bearers}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("party", ["green", "ace", "ace, rolled each round"])
def test_everyone_has_as_many_goes_under_an_effect_as_it_has_rounds(party, seed):
    random = Random(f"{party} {seed}")
    t = green() if party == "green" else ace()
    if "each round" in party:
        t.do("house initiative-each-round on")
    t.steps = seed * 1000
    t.do("foe 3 goblin", "fight", *["next"] * random.randrange(12))
    rounds, everyone = random.randint(1, 4), list(t.play.creatures)
    t.do(*(f"condition {name} Dazzled --for {rounds} rounds" for name in everyone))
    assert goes_under(t, "Dazzled", everyone, rounds) == dict.fromkeys(everyone, rounds)


@pytest.mark.parametrize("fate", ["damage Goblin 2 99", "remove Goblin 2", "rename Goblin 2 Snag"])
def test_an_effect_ends_in_the_place_of_a_go_that_is_no_longer_taken(fate):
    t = until_go_of(green("foe 3 goblin", "fight --dice 1,20,20"), "Goblin 2")
    t.do("condition Brann Dazzled --for 2 rounds", "condition Odo Dazzled --for 2 rounds", fate)
    assert goes_under(t, "Dazzled", ["Brann", "Odo"], 2) == {"Brann": 2, "Odo": 2}


@pytest.mark.parametrize("initiative", ["1,1,1", "20,20,20"])
def test_a_one_round_prayer_covers_one_attack_by_each_foe(initiative):
    t = until_go_of(green("foe 2 goblin", f"fight --dice {initiative}"), "Odo")
    t.do("cast Odo prayer --dice 1")
    covered = [t.party.fight.turn for _ in range(12) if "Prayer" in t.do("next").effects("Brann")]
    assert sorted(covered) == ["Brann", "Goblin 1", "Goblin 2", "Odo", "Ysolde"]


@pytest.mark.parametrize("initiative", ["6,1", "1,6"])
def test_command_costs_its_target_one_attack(initiative):
    t = until_go_of(ace("foe goblin", f"fight --dice {initiative}"), "Aldith")
    until_go_of(t.do("cast Aldith command --on goblin --dice 1"), "Goblin")
    assert "Command" in t.refuses("attack goblin Durn")
    until_go_of(t.do("next"), "Goblin").do("attack goblin Durn --dice 20,3")
    assert lost(t, "Durn") == 3


@pytest.mark.parametrize("initiative", ["6,1", "1,6"])
def test_a_web_holds_for_four_goes_before_its_first_luck_roll(initiative):
    t = until_go_of(ace("foe goblin", f"fight --dice {initiative}"), "Sael")
    t.do("cast Sael web --on goblin --dice 1")
    held = [t.party.fight.turn for _ in range(30) if t.do("next --dice 20").effects("Goblin")]
    assert held.count("Goblin") == 4


def test_an_effect_in_its_last_round_ends_with_the_fight():
    t = until_go_of(green("foe goblin", "fight --dice 20,20,20"), "Ysolde")
    t.do("condition Brann Dazzled --for 1 round", "next")
    assert t.effects("Brann") == {"Dazzled": 0}
    assert fork(t).do("end").effects("Brann") == fork(t).do("wait 1 round").effects("Brann") == {}


def test_interposing_after_acting_costs_the_next_go():
    t = green("foe ogre --hp 50", "fight --dice 1,1,1", "attack Brann ogre --dice 20")
    t.do("attack ogre Odo --interpose Brann --dice 15,3", "next")
    assert "Interposed" in until_go_of(t, "Brann").effects("Brann")
    assert t.do("next").effects("Brann") == {}


def test_a_second_bite_does_not_put_off_the_sickness():
    bite = ("foe rat", "attack rat Durn --dice 19,1,1", "end")
    t = ace(*bite, "wait 23 hours", *bite, "wait 1 hour")
    assert t["Durn"]["stats"]["STR"] == 9


def test_a_second_shriek_never_shortens_the_first():
    t = green("foe banshee", "feature banshee shriek --on Brann --dice 20,12")
    t.do("feature banshee shriek --on Brann --dice 20,2")
    assert t.effects("Brann") == {"Paralysed": 12 * 60}


def test_a_ghouls_paralysis_is_no_way_out_of_a_banshees():
    t = green("foe banshee", "foe ghoul", "feature banshee shriek --on Brann --dice 20,12")
    t.do("attack ghoul Brann --dice 15,1,5,5,20", "wait 1 round --dice 1")
    assert t.effects("Brann") == {"Paralysed": 11 * 60}


def test_a_second_plague_does_not_put_off_the_first_ones_toll():
    plague = "cast Odo plague --on ogre --dice 5,6"
    t = green("foe ogre --hp 90", plague, "wait 9 minutes", plague, "wait 1 minute --dice 7")
    assert lost(t, "Ogre") == 7


def test_naming_a_spell_as_a_condition_only_retimes_it():
    t = green("cast Odo bless", "condition Brann bless --for 2 rounds")
    assert t.effects("Brann") == {"Bless": 120}
    assert t.do("test Brann STR --dice 11").data["success"]


def test_each_night_of_a_long_wait_heals_and_restores_slots():
    t = green("damage Brann 50", "cast Odo light", "cast Ysolde shield")
    assert fork(t).do("wait 47 hours").party.characters[0].hp == 50
    t.do("wait 3 days --dice 1,2,3")
    assert (t["Brann"]["hp"], t.party.clock) == (56, 3 * DAY + 8 * 3600)
    assert t["Odo"]["slots"] == t["Odo"]["max_slots"]
    assert t.effects("Ysolde") == {}


def test_a_long_wait_heals_a_d3_a_night_in_ace():
    t = ace("damage Durn 50", "cast Aldith light", "wait 2 days --dice 3,3")
    assert t["Durn"]["hp"] == 56
    assert t["Aldith"]["slots"] == t["Aldith"]["max_slots"]


def test_the_last_meal_says_that_the_food_has_run_out():
    t = ace("gain Durn rations --count 4", "bench Nim", "bench Sael")
    nights = [t.do("sleep --eat").log.count("The party's food has run out") for _ in range(3)]
    assert nights == [0, 1, 0]


def test_a_long_wait_asks_once_about_food():
    t = ace("gain Durn rations --count 10", "bench Nim", "bench Sael")
    assert fork(t).do("wait 3 days").items("Durn") == t.items("Durn")
    t.do("wait 3 days", answers=["Yes"])
    assert [item["count"] for item in t.items("Durn").values()] == [4]
    assert t.do("wait 9 days --eat").log.count("The party's food has run out") == 1
    assert "two days" in t.refuses("wait 1 hour --eat")


def test_a_long_wait_heals_only_from_when_it_can():
    t = table(new("warrior"), "damage Brann 50", "condition Brann petrified --for 10 days")
    assert t.do("wait 12 days --dice 1,1,1,1")["Brann"]["hp"] == 52


def test_centuries_pass_once_everyone_is_well():
    assert green("damage Brann 50", "wait 900 years")["Brann"]["hp"] == 100
    t = table(new("warrior", hp=1_000_000), "damage Brann 999999")
    assert "1,000 nights" in t.refuses("wait 900 years")


@pytest.mark.parametrize("bearer", ["Durn", "Tam"])
def test_a_long_wait_puts_out_anyones_lantern_on_the_first_night(bearer):
    t = ace("hire Tam --yes", f"gain {bearer} lantern", f"gain {bearer} oil", "wait 13 hours")
    t.do(f"light {bearer} lantern", "wait 3 days")
    # From 21:00 to 22:00, of a flask's four hours.
    assert ("Oil" in t.items(bearer), t.play.profile(bearer).lights) == (True, [])


def test_a_follow_up_comes_when_time_passes_with_no_goes():
    t = green("foe bat", "attack bat Brann --dice 19,1", "wait 1 round --yes --dice 5")
    assert lost(t, "Brann") == 6


@pytest.mark.parametrize(("hours", "healed"), [(69, 2), (70, 3)])
def test_each_night_of_a_long_wait_ends_at_six(hours, healed):
    t = ace("damage Durn 50", f"wait {hours} hours --dice 1,1,1")
    assert lost(t, "Durn") == 50 - healed


@pytest.mark.parametrize("line", ["slot Ysolde 1 --spend", "cast Ysolde shield", "damage Tam 2"])
def test_a_long_wait_has_its_nights_for_any_one_who_needs_them(line):
    rested = green("hire Tam --hp 5")
    t = fork(rested).do(line, "wait 3 days")
    assert (t["Ysolde"], t["Tam"]) == (rested["Ysolde"], rested["Tam"])


def test_a_long_wait_eats_nothing_unasked():
    t = ace("gain Durn 5 rations", "damage Durn 50", "wait 3 days")
    assert t.items("Durn")["Rations"]["count"] == 5


def test_a_repeat_that_falls_due_in_a_fight_comes_once():
    t = ace("foe Ox --hp 50", "set Ox luck -30", "fight --dice 1,6")
    until_go_of(t, "Sael").do("cast Sael web --on Ox")
    before = len(t.lines)
    while t.party.fight.round < 12:
        t.do("next")
    assert sum("Ox tests LUCK" in line.text for line in t.lines[before:]) == 2  # every 4 rounds


def test_a_timer_begun_in_one_fight_is_not_held_back_in_the_next():
    t = green("foe ogre", "fight --dice 1,1,1", "next", "condition Brann Prone --for 3 rounds")
    t.do("end", "foe ogre", "fight --dice 1,1,1")
    while t.party.fight.round < 3:
        assert "Prone" in t.effects("Brann")
        t.do("next")
    assert "Prone" not in t.effects("Brann")


def test_an_effect_in_its_last_round_ends_when_time_passes_instead_of_goes():
    t = green("foe ogre", "fight --dice 1,1,1", "next", "condition Ysolde Prone --for 1 round")
    assert until_go_of(t, "Brann").effects("Ysolde") == {"Prone": 0}
    assert t.do("wait 1 second").effects("Ysolde") == {}


@pytest.mark.parametrize("leaves", ["remove Odo", "bench Odo"])
def test_a_duration_that_began_on_a_leavers_go_ends_on_the_one_before(leaves):
    t = green("foe ogre", "fight --dice 1,1,1", "next", "condition Ogre Prone --for 1 round")
    t.do("next", "condition Ogre Dazed --for 1 round", leaves)
    assert set(until_go_of(t, "Brann").effects("Ogre")) == {"Prone", "Dazed"}
    assert set(t.do("next").effects("Ogre")) == {"Dazed"}


def test_a_duration_that_began_on_a_members_go_ends_on_its_swarms():
    t = green("foe 5 goblin", "fight --dice 20,20,20", "condition Ysolde Prone --for 1 round")
    until_go_of(t.do("swarm goblins", "next"), "Goblin Swarm")
    assert "Prone" in t.effects("Ysolde")
    assert "Prone" not in t.do("next").effects("Ysolde")


def test_a_chant_does_not_fall_on_a_newcomer_until_it_has_closed_in():
    t = ace("foe Ox --hp 9", "set Ox range distant", "cast Aldith chant")
    assert "Chant" not in t.do("set Ox range far-away").effects("Ox")
    assert "Chant" in t.do("set Ox range nearby").effects("Ox")


def test_a_long_wait_ends_a_shield_that_lasts_until_sleep():
    t = green("cast Ysolde shield", "slot Ysolde 1", "wait 2 days")
    assert t.effects("Ysolde") == {}


def test_a_short_wait_takes_real_dice_and_a_longer_one_asks_for_none():
    t = table(new("thief"), "gain Pim torches", "light Pim torch")
    assert len(fork(t).do("wait 1 hour", answers=["6"] * 6, real_dice=True).questions) == 6
    assert not t.do("wait 61 minutes", answers=[], real_dice=True).questions


def test_a_party_with_no_food_is_not_fed():
    assert not any("eat" in line for line in table(new("thief"), "sleep").log)


def test_a_repeat_comes_at_its_own_time_whatever_else_stops_the_clock():
    t = green("foe Ox --hd 1 --hp 99", "cast Odo plague --on Ox --dice 5,6", "wait 4 minutes")
    assert lost(fork(t).do("wait 16 minutes --dice 9,7"), "Ox") == 9 + 7
    assert lost(t.do("wait 6 minutes --dice 9", "wait 599 seconds"), "Ox") == 9


def test_every_turn_of_a_plague_is_logged():
    t = green("foe Ox --hd 1 --hp 999", "cast Odo plague --on Ox --dice 5,6")
    assert sum("Ox takes" in line for line in fork(t).do("wait 1 hour").log) == 6


def test_a_repeat_waits_for_its_bearers_go_to_end():
    t = ace("foe Ox --hp 50", "set Ox luck -30", "fight --dice 1,6")
    until_go_of(t, "Sael").do("cast Sael web --on Ox")
    while not any("Ox tests LUCK" in line for line in t.do("next").log):
        pass
    assert (t.party.fight.round, t.party.fight.turn) == (5, "Durn")


def test_a_duration_ends_on_the_go_of_one_who_has_fallen_since():
    t = green("foe ogre", "fight --dice 1,1,1", "next", "condition Ogre Prone --for 1 round")
    until_go_of(t.do("damage Odo 100", "next"), "Brann")
    assert (list(t.effects("Ogre")), t.do("next").effects("Ogre")) == (["Prone"], {})


def test_a_duration_that_began_on_the_first_go_ends_with_the_round_if_its_owner_leaves():
    t = green("foe ogre", "fight --dice 1,1,1", "condition Ogre Prone --for 1 round", "bench Brann")
    assert "Prone" in until_go_of(t, "Ogre").effects("Ogre")
    assert t.do("next").effects("Ogre") == {}


def test_one_who_sits_out_on_the_last_go_does_not_begin_the_next_round():
    t = table(new("warrior"), "foe ogre", "fight --dice 1", "damage ogre 99", "foe goblin")
    t.do("copy Brann Hild", "bench Brann")
    assert t.party.fight.turn == "Goblin"


def test_one_wait_has_a_limit():
    play = green().play
    with pytest.raises(Refused, match="1,000 years"):
        clock.pass_time(play, 1001 * 365 * DAY)


def test_a_latecomers_share_of_a_chant_ends_with_everyone_elses():
    t = ace("foe Ox --hp 99", "fight --dice 6,1", "next", "cast Aldith chant", "next")
    t.do("foe Elk --hp 99", "copy Durn Bede")
    while "Chant" in t.effects("Aldith"):
        assert "Chant" in t.effects("Elk")
        t.do("next")
    assert (t.effects("Elk"), t.party.fight.turn) == ({}, "Sael")


def test_a_timer_forgets_its_go_when_the_fight_ends():
    t = green("foe ogre", "fight --dice 1,1,1", "next", "condition Brann Prone --for 1 hour", "end")
    (prone,) = t.play["Brann"].effects
    assert (prone.began_on, prone.late) == ("", False)


def test_a_repeat_that_waits_for_a_go_comes_when_time_passes_instead():
    t = ace("foe Ox --hp 50", "set Ox luck -30", "fight --dice 1,6")
    until_go_of(t, "Sael").do("cast Sael web --on Ox")
    while t.party.fight.round < 5:
        t.do("next")
    assert any("Ox tests LUCK" in line for line in t.do("wait 1 second").log)


def test_one_who_steps_out_on_their_go_loses_no_later_go_and_no_time():
    t = green(
        "foe ogre",
        "fight --dice 20,1,1",
        "turn Brann",
        "attack ogre Odo --interpose Brann --dice 15,1",
    )
    t.do("condition Brann Prone --for 1 round", "bench Brann")
    assert "Interposed" not in t.effects("Brann")
    assert not any("Brann" in line and "Prone" in line for line in t.log)


def test_the_barred_and_the_unfed_do_not_make_a_long_wait_play_its_nights():
    t = green(
        "damage Brann 5", "foe mummy", "attack mummy Brann --dice 15,1,1", "remove mummy", "end"
    )
    assert t.do("gain Odo preserved rations", "wait 10 years").party.clock > 3650 * DAY


def test_a_second_shorter_dose_keeps_the_go_on_which_the_first_ends():
    t = green("foe ogre", "fight --dice 1,1,1", "next", "condition Ysolde Prone --for 2 rounds")
    first = t.play["Ysolde"].effects
    play = t.do("next").play
    effects.lay(play, "Ysolde", conditions.called("Prone", 60))
    assert play["Ysolde"].effects == first


def test_one_who_steps_out_on_the_last_go_has_no_go_in_the_next_round():
    t = ace("bench Sael", "bench Nim", "foe goblin", "house initiative-each-round on")
    t.do("fight --dice 1,6", "turn Aldith", "damage Durn 100", "damage goblin 1")
    assert t.do("bench Aldith --dice 6,1").party.fight.turn == "Goblin"


def test_initiative_rolled_afresh_begins_every_go_afresh():
    t = green(
        "foe ogre", "fight --dice 1,1,1", "turn Odo", "turn Brann", "fight --yes --dice 1,1,1"
    )
    assert t.party.fight.begun == ()


def test_a_long_wait_asks_nothing_about_food_when_there_is_none():
    t = green().do("wait 3 days", answers=[])
    assert t.party.clock == green().party.clock + 3 * 24 * 3600


def test_whatever_was_summoned_is_off_the_list_after_a_long_wait():
    t = green("cast Odo conjure elemental")
    assert t.party.summoned
    assert not t.do("wait 3 days").party.summoned


def test_an_effect_ends_on_its_go_beside_one_that_lasts():
    t = green(
        "foe goblin", "condition Brann Cursed", "fight --dice 20,1,20", "cast Odo prayer --dice 1"
    )
    assert "Prayer" in until_go_of(t.do("next"), "Odo").effects("Brann")
    assert list(t.do("next").effects("Brann")) == ["Cursed"]


def test_a_foes_chant_falls_on_a_character_who_joins():
    t = ace("foe Cultist --hp 9", "bench Durn", "cast Cultist chant", "bench Durn")
    assert "Chant" in t.effects("Durn")


def test_a_newcomer_under_a_chant_keeps_what_was_on_them():
    t = ace("foe goblin", "condition Durn Cursed", "bench Durn", "fight --dice 6,1")
    t.do("cast Aldith chant", "bench Durn")
    assert [(e.name, e.began_on) for e in t.play["Durn"].effects] == [
        ("Cursed", ""),
        ("Chant", "Aldith"),
    ]


def test_the_party_eats_from_a_hirelings_pack_and_a_stores_lantern_is_put_out_for_the_night():
    t = ace(
        "hire Tam", "gain Tam rations --count 9", "store Cart", "gain Cart lantern", "gain Cart oil"
    )
    t.do("light Cart lantern").do("sleep", answers=["Yes"])
    assert (t.items("Tam")["Rations"]["count"], t.items("Cart")["Oil"]["count"]) == (5, 1)


def test_rolling_initiative_again_keeps_the_round():
    t = green("foe goblin", "fight", *["next"] * 4, "fight --yes")
    assert t.party.fight.round == 2


def test_a_spell_ends_in_mid_wait_once_its_caster_cannot_keep_it_up():
    t = ace("cast Sael conjure elemental", "cast Nim killer nightmare --on Sael --yes --dice 1,1")
    began = t.party.clock
    t.do("wait 5 turns --dice 20")
    assert [line.clock - began for line in t.lines if "is gone" in line.text] == [10]
