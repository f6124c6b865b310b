"""Lights, rests, recharges and long waits."""

import pytest

from rules.mechanics.gear import lights
from rules.views.offers import offers
from tests.green_hack import fork, lost, new, rolls_asked, table
from tests.meeting import green

START, HOUR = 8 * 3600, 3600


def die(t, name, item):
    return t.items(name)[item]["usage_die"]


@pytest.fixture
def t():
    return table(new("warrior"), new("cleric", 1, "light"), "buy Brann torches", "buy Odo torches")


@pytest.mark.parametrize(
    ("line", "seconds"),
    [
        ("wait 3 rounds", 180),
        ("wait 2 turns", 1200),
        ("wait 90 minutes", 5400),
        ("wait 2 days", 48 * HOUR),
        ("rest", HOUR),
        ("sleep", 8 * HOUR),
    ],
)
def test_spans(t, line, seconds):
    assert t.do(line).party.clock == START + seconds


def test_torches_roll_in_party_order(t):
    t.do("light Odo", "light Brann", "wait 1 turn --dice 6,1")
    assert (die(t, "Brann", "Torches"), die(t, "Odo", "Torches")) == (6, 4)


def test_rounds_burn_a_torch(t):
    t.do("light Brann", "foe goblin", "fight", *["next"] * 29)
    assert (t.party.clock, die(t, "Brann", "Torches")) == (START + 540, 6)
    assert die(t.do("next --dice 1"), "Brann", "Torches") == 4


def test_a_doused_torch_keeps_its_wear(t):
    t.do("light Brann", "wait 6 minutes", "douse Brann", "wait 1 day", "light Brann")
    assert die(t.do("wait 4 minutes --dice 2"), "Brann", "Torches") == 4


def test_the_next_torch_is_on_offer(t):
    t.do("light Brann", "wait 2 turns --dice 1,1")
    offer = offers(t.play, "Odo")[0]
    assert (offer.verb, offer.args["who"]) == ("light", "Brann")
    assert not offers(t.do("light Brann").play, "Odo")


def test_a_lantern_burns_its_oil(t):
    assert "Oil" in t.do("buy Odo lantern").refuses("light Odo lantern")
    t.do("buy Odo oil --count 2", "light Odo lantern", "wait 5 turns --dice 3,2,1,1,1")
    oil = t.items("Odo")["Flask of Oil"]
    assert (oil["count"], oil["usage_die"], t.items("Odo")["Lantern"]["lit"]) == (1, 6, False)


def test_a_beetles_gland_is_a_d8_light(t):
    t.do("gain Odo gland", "light Odo gland")
    assert rolls_asked(t, "wait 1 turn", 8) == ["d8"]


def test_the_hit_die_is_for_the_wounded_and_conscious(t):
    t.do("damage Odo 100", "rest --dice 5", "damage Brann 20")
    assert rolls_asked(t, "rest", 7) == ["d10"]
    assert (lost(t, "Brann"), t["Odo"]["status"]) == (13, "down")


def test_the_days_hit_die_comes_back_at_midnight(t):
    t.do("damage Brann 20", "rest --dice 1", "wait 839 minutes")
    assert lost(fork(t).do("rest --dice 1"), "Brann") == 19
    assert lost(t.do("wait 1 minute", "rest --dice 1"), "Brann") == 18


def test_sleep(t):
    t.do("buy Brann fresh rations --count 3", "light Brann", "cast Odo light", "damage Odo 9")
    assert fork(t).do("sleep").items("Brann")["Fresh Rations"]["count"] == 3
    t.do("sleep --dice 8,1,1", answers=["Yes"])
    carried = t.items("Brann")
    assert (carried["Torches"]["lit"], carried["Torches"]["count"]) == (False, 6)
    assert (carried["Fresh Rations"]["count"], t["Odo"]["slots"], lost(t, "Odo")) == (1, [2], 1)


@pytest.mark.parametrize("span", ["1 week", "10 years"])
def test_a_long_wait_asks_nothing_and_ends_everything(t, span):
    t.do("light Brann", "cast Odo light", "foe ghoul", "feature Brann second wind")
    t.do("attack ghoul Brann --dice 19,1,5,5,19")
    t.do(f"wait {span}", answers=[], real_dice=True)
    assert (t.effects("Brann"), t.effects("Odo"), t.play["Brann"].recharging) == ({}, {}, ())
    assert t.items("Brann")["Torches"]["count"] == 5
    for news in ("Light ends", "Paralysed ends", "Second Wind is ready", "goes out"):
        assert sum(news in line for line in t.log) == 1


def test_a_test_that_cannot_fail_does_not_fill_ten_years():
    t = table(new("conjurer", 1, "charm", stats="10,10,10,10,20,10"), "foe goblin")
    t.do("cast Ysolde charm", "wait 10 years")
    assert t.effects("Goblin") == {"Charm": None}
    assert len(t.log) < 20


def test_the_end_of_a_fight_rolls_for_the_fallen_and_then_quivers(t):
    t.do("gain Brann bow", "equip Brann bow", "gain Brann quiver", "foe ogre", "fight")
    t.do("attack Brann ogre --dice 1", "damage Odo 100")
    assert rolls_asked(t, "end", 1, 4, 2) == ["d6", "d4", "d10"]
    assert (t["Odo"]["hp"], t.party.clock) == (4, START + 60)


def test_a_quiver_is_rolled_only_after_a_fight_in_which_it_was_used():
    t = table(new("thief"), "gain Pim bow", "equip Pim bow", "gain Pim quiver", "foe ogre")
    t.do("attack Pim ogre --dice 19", "end --dice 1", "foe ogre", "end --dice 1")
    assert [item["usage_die"] for item in t["Pim"]["items"] if item["usage_die"]] == [8]


@pytest.mark.parametrize(
    "spoilt", [["rest --dice 1"], ["foe mummy", "attack mummy Brann --dice 19", "end"]]
)
def test_one_who_cannot_heal_by_resting_does_not_hold_up_the_rest(spoilt):
    t = table(new("warrior"), new("thief"), "damage Brann 20", *spoilt, "damage Pim 10")
    assert lost(t.do("rest --dice 4"), "Pim") == 6


def test_a_torch_lit_between_turns_is_rolled_a_turn_after_each_roll():
    t = table(new("warrior"), "gain Brann torches", "light Brann", "wait 4 minutes")
    assert rolls_asked(t, "wait 17 minutes", 6, 6) == ["d6", "d6"]
    assert rolls_asked(t, "wait 8 minutes") == []
    assert rolls_asked(t, "wait 1 minute", 6) == ["d6"]


def test_a_d6_torch_should_last_five_turns():
    play = table(new("warrior"), "gain Brann torches", "light Brann", "wait 4 minutes").play
    # A d6 holds for three rolls on average, and a d4 for two.
    assert lights.seconds_left(play.game, play.profile("Brann").lights[0]) == 46 * 60


def test_a_lantern_goes_out_once_its_oil_is_given_away():
    t = table(new("thief"), new("cleric"), "gain Pim lantern", "gain Pim oil", "light Pim lantern")
    assert not t.do("give Pim Odo oil", "wait 1 round").items("Pim")["Lantern"]["lit"]


def test_the_last_meal_does_not_put_out_the_torch():
    t = green("gain Odo torch", "light Odo", "gain Odo fresh rations", "use Odo rations --dice 1")
    assert "Fresh Rations" not in t.items("Odo")
    assert t.items("Odo")["Torches"]["lit"]
