"""What the log and the prompts say in everyday play."""

import pytest

from rules.views.offers import offers
from tests.green_hack import new, table
from tests.meeting import ace, green
from tests.table import Table

ILSE = "new Ilse --game ace --class priest --race human --level 3 --hp 20 --bare"


def test_a_new_day_says_nothing_of_what_rest_gives():
    t = Table("ace").do(ILSE, "damage Ilse 9", "slot Ilse 1 --spend", "sleep", "wait 20 hours")
    assert not [line.text for line in t.lines if "ready again" in line.text]
    t = table(new("warrior"), "damage Brann 50", "rest", "wait 1 day")
    assert not [line.text for line in t.lines if "ready again" in line.text]


def test_a_potion_is_drunk_and_not_cast():
    t = table(new("warrior"), new("thief"), "gain Brann potion of healing", "damage Pim 100")
    t.do("use Brann potion --on Pim")
    assert t.log[0].lower() == "pim drinks brann's potion of healing (cure light wounds)"


def test_the_paralysed_may_test_against_paralysis_but_not_climb():
    t = table(new("warrior"), "condition Brann paralysed")
    assert t.do("test Brann CON --against paralysis --dice 10").data["success"]
    assert "cannot act" in t.refuses("test Brann STR")


def test_nobody_who_is_down_is_offered_their_next_torch():
    t = table(new("warrior"), "gain Brann torch --count 3", "light Brann torch", "wait 1 day")
    assert "light" in [offer.verb for offer in offers(t.play, "Brann")]
    t.do("damage Brann 100")
    assert "light" not in [offer.verb for offer in offers(t.play, "Brann")]


def test_a_foes_list_of_targets_says_who_is_asleep():
    t = table(new("warrior"), new("thief"), "foe goblin", "condition Pim asleep")
    t.do("attack goblin --dice 1", answers=["Brann"])
    details = {option.label: option.detail.lower() for option in t.questions[0].options}
    assert "asleep" in details["Pim"]
    assert "asleep" not in details["Brann"]


def test_real_dice_for_an_acolyte_say_whose_they_are():
    t = table(new("cleric", 4))
    t.do("feature Odo acolyte", answers=[""] * 9, real_dice=True)
    assert all(question.text.startswith("The acolyte's ") for question in t.questions)


def test_a_spell_can_be_cast_on_the_party():
    t = table(new("warrior"), new("cleric", 3, "cure-light-wounds"), "hire Tam")
    t.do("damage Brann 9", "damage Odo 9", "cast Odo cure light --on party --yes")
    assert t["Brann"]["hp"] > 91 < t["Odo"]["hp"]


def test_the_item_editor_names_its_item():
    t = table(new("warrior"), "gain Brann rope")
    t.do("item Brann rope", answers=["count", "2"])
    assert t.questions[0].text == "Change what about the 50' Rope?"


def test_an_onslaughts_damage_prompt_says_whom_the_blows_hit():
    t = table(new("warrior"), "foe 2 goblin", "fight --dice 20")
    t.do("onslaught", answers=["19 19", ""], real_dice=True)
    assert "on Brann" in t.questions[-1].text


def test_a_party_succeeds_only_if_everyone_does():
    t = green()
    assert t.do("test party STR --dice 1,1,1").data["success"]
    assert not t.do("test party STR --dice 1,1,19").data["success"]


@pytest.mark.parametrize(
    ("said", "effects"),
    [
        ("prone for 2 rounds", {"Prone": 120}),
        ("Doom 2", {"Doom 2": None}),
        ("Lost an eye", {"Lost an eye": None}),
        ("dead --for 1 hour", {"Dead": 3600}),
    ],
)
def test_a_conditions_last_words_are_its_time_only_if_they_are_a_span(said, effects):
    t = green(f"condition Brann {said}")
    assert (t.effects("Brann"), t["Brann"]["status"]) == (effects, "up")


def test_a_condition_cannot_last_no_time():
    assert "no time at all" in green().refuses("condition Brann prone --for 0 rounds")


def test_an_ability_marked_as_spent_comes_back_in_its_own_time():
    t = green("ready Brann second wind --spend")
    assert [used.seconds_left for used in t.party.named("Brann").recharging] == [3600]


def test_dismissing_some_images_leaves_the_rest_and_other_effects():
    t = ace("condition Sael prone", "cast Sael mirror image --dice 3")
    t.do("dismiss Sael mirror image --count 2")
    assert [effect.count for effect in t.party.named("Sael").effects] == [0, 1]


def test_naming_a_foes_condition_casts_no_spell_on_it():
    t = green("foe ogre", "condition ogre bless")
    assert t.party.foes[0].effects[0].modifiers == ()


def test_a_dead_character_does_not_share_in_the_partys_level():
    t = green("condition Brann dead", "level party")
    assert (t["Brann"]["level"], t["Odo"]["level"]) == (1, 11)
