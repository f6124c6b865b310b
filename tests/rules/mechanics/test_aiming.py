"""Whom a spell is offered, and what a foe's spell lets them resist."""

import pytest

from tests.green_hack import lost
from tests.meeting import ace, green


def labels(t):
    return [option.label for option in t.questions[0].options]


def test_a_helpful_spell_offers_its_caster_first_and_a_harmful_one_the_foes():
    t = green("foe ogre").do("cast Ysolde invisibility", answers=["Ysolde"])
    assert labels(t)[0] == "Ysolde"
    assert labels(t.do("cast Ysolde polymorph", answers=["Ogre"]))[0] == "Ysolde"
    t = ace("foe goblin").do("cast Nim emotion --variation hate", answers=["Goblin"])
    assert labels(t)[0] == "Goblin"


def test_a_cure_that_also_heals_is_offered_to_more_than_the_paralysed():
    t = green("condition Brann paralysed").do("cast Odo cure light wounds", answers=["Odo"])
    assert labels(t)[:3] == ["Brann", "Odo", "Ysolde"]


def test_a_volley_goes_to_one_foe_unless_it_is_shared_out():
    t = ace("foe 2 Ox --hp 99", "cast Sael magic missile --dice 5")
    assert (lost(t, "Ox 1"), lost(t, "Ox 2")) == (10, 0)


def test_sleep_asks_who_is_in_reach_only_among_two_kinds():
    t = green("foe 2 goblin", "foe hobgoblin")
    t.do("cast Ysolde sleep --dice 24", answers=[["Goblin 1", "Hobgoblin"]])
    assert t.questions[0].most == len(t.questions[0].chosen) == 3
    assert [name for name in t.play.foe_names if t.effects(name)] == ["Goblin 1", "Hobgoblin"]


def test_the_odds_of_resisting_count_what_the_harm_is():
    t = green("foe banshee", "foe ogre")
    t.do("feature banshee shriek", answers=[["Odo"]])
    odds = {option.label: option.detail for option in t.questions[0].options}
    assert ("75%" in odds["Odo"], "50%" in odds["Brann"]) == (True, True)


def test_a_spell_with_only_a_duration_is_timed_on_its_target():
    t = ace("cast Sael fly --on Durn")
    assert (t.effects("Durn"), t.effects("Sael")) == ({"Fly": 9 * 600}, {})


def test_a_spell_on_the_unlisted_rolls_its_number_and_keeps_its_timer():
    assert green("foe ogre", "cast Ysolde fireball --elsewhere --dice 3").data["targets"] == 3
    t = ace("cast Aldith cure light wounds --elsewhere", "cast Sael fireball --elsewhere")
    assert t.effects("Aldith") == t.effects("Sael") == {}


@pytest.mark.parametrize(("roll", "told"), [(75, True), (76, False)])
def test_augury_answers_three_times_in_four(roll, told):
    assert any("is told" in line for line in ace(f"cast Aldith augury --dice {roll}").log) == told


def test_half_of_a_small_blast_is_1():
    t = ace("foe Imp --hp 4", "cast Imp fireball --on Durn --dice 2,20")
    assert lost(t, "Durn") == 1


def test_a_dragon_casts_the_spell_that_is_picked():
    t = green("foe dragon", "feature dragon level 1 spell --variation light")
    assert "Dragon casts Light" in t.log


def test_a_shell_stops_a_magical_special_that_silence_does_not():
    t = green("foe djinni", "condition djinni silenced", "feature djinni gaseous form")
    assert "Gaseous Form" in t.effects("Djinni")
    assert "Shell" in t.do("dismiss djinni silenced", "cast djinni anti magic shell").refuses(
        "feature djinni gaseous form"
    )


def test_a_special_ends_its_users_concentration():
    t = ace("foe werewolf", "cast werewolf complete illusion", "feature werewolf change")
    assert list(t.effects("Werewolf")) == ["Change"]


def test_a_spell_that_fells_a_concentrating_foe_frees_its_victims_at_once():
    t = ace("foe Imp --hp 3", "cast Imp hypnosis --on Durn --dice 1")
    assert t.do("cast Sael magic missile --on Imp").effects("Durn") == {}


def test_a_scroll_is_cast_at_its_own_lists_lowest_level():
    # A Conjurer has a level 2 slot at 2, and a Cleric at 3.
    t = green("gain Odo scroll of levitate", "use Odo scroll")
    assert t.effects("Odo") == {"Levitate": 2 * 600}


def test_each_side_has_its_own_chant_and_one_side_only_one():
    t = ace("foe Imp --hp 40", "cast Aldith chant", "copy Aldith Bede", "cast Bede chant")
    assert (t["Durn"]["bab"], t.do("cast Imp chant")["Durn"]["bab"]) == (1, 0)


def test_two_casters_of_one_spell_do_not_stack():
    assert len(green("copy Odo Bede", "cast Odo bless", "cast Bede bless")["Brann"]["effects"]) == 1


def test_those_killed_together_under_a_spectres_mark_all_rise():
    t = green("foe spectre", "set Brann hp 1", "set Odo hp 1")
    t.do("attack spectre Brann --dice 15,3", "attack spectre Odo --dice 15,3", "end --dice 6,1,6,1")
    assert list(t.effects("Brann")) == list(t.effects("Odo")) == ["Rising as a Spectre"]
    assert len(t.do("wait 6 minutes").play.standing(t.play.foe_names)) == 2


def test_one_left_on_1_hp_is_not_felled_by_a_spectre():
    t = green("foe spectre", "set Brann hp 4", "attack spectre Brann --dice 15,3")
    assert t.effects("Brann") == {}


@pytest.mark.parametrize("roll", [1, 20])
def test_a_foe_does_not_resist_the_shell_that_it_casts_on_its_own_side(roll):
    t = green("foe djinni", "foe ogre", f"cast djinni anti magic shell --dice {roll},{roll}")
    assert list(t.effects("Djinni")) == list(t.effects("Ogre")) == ["Anti Magic Shell"]


@pytest.mark.parametrize(
    ("potion", "lines", "offered"),
    [
        ("healing", [], []),
        ("healing", ["damage Odo 1", "damage Ysolde 2"], ["Brann", "Ysolde", "Odo"]),
        ("healing", ["damage Brann 1", "damage Odo 99"], []),
        ("healing", ["damage Brann 1", "damage Odo 100"], ["Brann", "Odo"]),
        ("healing", ["set Odo status dead"], []),
        ("invisibility", ["damage Odo 100"], []),
    ],
)
def test_a_healing_potion_is_offered_to_a_friend_who_plainly_needs_it_more(potion, lines, offered):
    t = green(f"gain Brann potion of {potion}", *lines)
    t.do("use Brann potion", answers=offered[-1:])
    assert (labels(t) if t.questions else []) == offered


def test_a_nightmare_attacks_at_its_own_bab():
    t = ace("set Nim STR 3", "foe Ox --hp 9", "cast Nim killer nightmare --on Ox --dice 1")
    assert t.do("wait 1 round --dice 6")["Ox"]["status"] == "dead"  # 6 + 4 reaches AC 10


def test_a_far_reaching_spell_picks_a_distant_foe_unasked():
    assert lost(green("foe ogre", "set ogre range distant", "cast Ysolde magic missile"), "Ogre")


def test_a_foes_spell_on_the_unlisted_keeps_its_timer():
    assert "Slumber" in green("foe ogre", "cast ogre slumber --elsewhere").effects("Ogre")


def test_an_instant_spell_on_the_unlisted_times_the_step_that_lasts():
    assert green("cast Odo holy word --elsewhere --dice 3").effects("Odo") == {"Holy Word": 1800}


def test_the_odds_of_resisting_a_spell_count_a_conjurers_advantage_against_magic():
    t = green("foe Hag --hd 9", "bench Brann")
    t.do("cast Hag slumber --dice 1,1", answers=["Ysolde"])
    odds = {option.label: option.detail for option in t.questions[0].options}
    assert ("75%" in odds["Ysolde"], "50%" in odds["Odo"]) == (True, True)


def test_a_foe_keeps_up_a_spell_on_the_unlisted_with_a_monsters_roll():
    t = green("foe Hag --hd 5", "cast Hag web --elsewhere")
    assert "Web" in t.do("wait 1 hour --dice 10").effects("Hag")
    assert not t.do("wait 1 hour --dice 19").effects("Hag")
