"""When things end and recur, whoever won initiative, and what a long wait brings."""

from collections import Counter
from random import Random

import pytest

from rules.base.quantities import DAY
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
