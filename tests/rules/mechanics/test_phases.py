"""Many foes' attacks as one action: few questions, and one summary."""

import re
from random import Random

import pytest

from rules.engine.port import THE_REST, Asked, Port
from rules.mechanics.combat.phases import Aims
from rules.verbs.call import read_line
from rules.verbs.catalog import VERBS
from tests.green_hack import lost, new
from tests.meeting import ace, green
from tests.random_play import answer, attempt
from tests.table import Table

SHIELD = ("gain Brann small shield", "equip Brann small shield --yes")
HORDE = ("foe 8 goblin", "foe 4 hobgoblin", "foe 3 ghoul", "foe 2 ogre")


def alone(*lines):
    """Brann has AC 7, or 8 with the shield, and the foes have the go."""
    return Table().do(new("warrior"), *lines, "fight --dice 20")


def test_a_script_rolls_each_blow_and_then_its_damage_and_gets_one_summary():
    t = alone("foe 3 goblin").do("onslaught --dice 15,3,5,15,4")
    assert [line for line in t.log if line.startswith("In all")] == [
        "In all, 2 of 3 blows hit: Brann -7 (93/100)"
    ]
    toll = {"name": "Brann", "blows": 3, "hits": 2, "lost": 7, "hp": 93, "max_hp": 100}
    tolls = [toll | {"status": "up", "gained": []}]
    assert t.data["summary"] == {"blows": 3, "hits": 2, "tolls": tolls}
    assert t.party.fight.turn == "Brann"


def test_the_summary_names_the_fallen_and_what_they_caught():
    t = alone("foe ghoul").do("onslaught --dice 15,1,5,5,20")
    assert "In all, 1 of 3 blows hit: Brann -1 (99/100, Paralysed)" in t.log
    t = alone("foe 2 goblin", "set Brann hp 2").do("onslaught --dice 15,3")
    assert t.log[-1] == "In all, 1 of 1 blow hit: Brann -2 (Out of Action)"


def test_one_question_covers_every_blow_and_the_chosen_one_is_stopped():
    t = alone(*SHIELD, "foe 3 goblin")
    t.do("onslaught --dice 15,1,15,4,15,2", answers=["Sunder: 4 from Goblin"])
    assert "Brann on 93/100" in t.questions[0].text
    assert (lost(t, "Brann"), t["Brann"]["ac"]) == (3, 7)


def test_a_blow_after_the_sunder_meets_the_lower_ac_with_the_same_die():
    t = alone(*SHIELD, "foe 2 goblin")
    t.do("onslaught --dice 15,4,8,1", answers=["Sunder: 4 from Goblin"])
    assert lost(t, "Brann") == 1


def test_a_warrior_who_sunders_a_felling_blow_faces_the_rest():
    t = alone(*SHIELD, "foe 2 goblin", "set Brann hp 3")
    t.do("onslaught --dice 15,4,15,1", answers=["Sunder: 4 from Goblin"])
    assert t["Brann"]["hp"] == 2


def test_a_group_attacks_with_one_question_and_a_friend_interposes():
    t = green("foe 3 goblin")
    t.do("attack goblins --dice 15,1,15,4,15,2", answers=["Odo", "Interpose: 4 to Odo from Goblin"])
    assert (lost(t, "Odo"), lost(t, "Brann")) == (3, 4)
    assert "Interposed" in t.effects("Brann")


def test_one_answer_can_both_sunder_and_interpose():
    t = green(*SHIELD, "bench Ysolde", "foe 4 goblin --swarm --hp 9", "fight --dice 20,20")
    call = read_line("onslaught --dice 15,5,15,5 --seed 1", VERBS, attended=True)
    with pytest.raises(Asked) as asked:
        attempt(t.party, call)
    (both,) = [o for o in asked.value.question.options if o.label.startswith("Both")]
    call.port.answer(both.value)
    t.party = attempt(t.party, call).party
    assert (lost(t, "Odo"), lost(t, "Brann"), t["Brann"]["ac"]) == (0, 5, 7)


def test_a_table_that_has_stopped_the_asking_is_asked_only_about_a_fall():
    t = alone(*SHIELD, "foe 2 goblin")
    t.do("onslaught --dice 15,1,15,1", answers=["Let them land, and stop asking"])
    t.do("next").do("onslaught --dice 15,1,15,1", answers=[])
    t.do("set Brann hp 2", "next").do("onslaught --dice 15,1,15,1", answers=["Let them land"])
    assert t["Brann"]["status"] == "down"


def test_real_dice_take_a_prompt_a_victim_and_one_for_all_the_damage():
    t = alone("foe 3 goblin", "foe ogre")
    t.do("onslaught", answers=["15 5 15 2", "3 4 9"], real_dice=True)
    defence, damage = t.questions
    assert defence.text == "Brann defends: roll 4 x d20"
    assert defence.hint == "3 x Goblin: needs 1-7 35%; then Ogre: needs 4-7 20%"
    assert (
        damage.text == "Damage (2 x Goblin on Brann: d4; then Ogre on Brann: d10): roll 2 x d4, d10"
    )
    assert lost(t, "Brann") == 16


def test_real_dice_in_the_game_where_foes_roll_to_hit():
    t = ace("foe 3 goblin").do("attack goblins Durn", answers=["20 1 20", "2 3"], real_dice=True)
    assert (t.questions[0].text, lost(t, "Durn")) == ("Attacks on Durn: roll 3 x d20", 5)


def test_a_stated_outcome_is_that_of_every_blow():
    t = alone("foe 3 goblin").do("onslaught", answers=["y"], real_dice=True)
    assert "In all, 0 of 3 blows hit: nobody is hurt" in t.log


def test_the_app_can_take_over_the_dice_part_way():
    t = alone("foe 3 goblin")
    call = read_line("onslaught --seed 1", VERBS, attended=True, real_dice=True)
    for said in ([15, 15, 15], THE_REST):
        with pytest.raises(Asked):
            attempt(t.party, call)
        call.port.answer(said)
    assert attempt(t.party, call).data["summary"]["hits"] == 3


@pytest.mark.parametrize("real_dice", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_seventeen_foes_ask_each_warrior_once_at_most(seed, real_dice):
    t = green(*SHIELD, "copy Brann Hild", "set Odo hp 6", *HORDE, "fight --dice 20,20,20,20")
    call = read_line(f"onslaught --seed {seed}", VERBS, attended=True, real_dice=real_dice)
    choices, rolls, random = [], 0, Random(seed)
    while True:
        try:
            play = attempt(t.party, call)
            break
        except Asked as asked:
            question = asked.question
            rolls += question.kind == "roll"
            choices += [question.text.split()[1]] * (question.kind != "roll")
            call.port.answer(None if question.kind == "roll" else answer(random, question))
    assert len(choices) == len(set(choices))
    assert set(choices) <= {"Brann", "Hild"}
    assert rolls <= 10 * real_dice
    for toll in play.data["summary"]["tolls"]:
        assert toll["lost"] == t[toll["name"]]["hp"] - play[toll["name"]].hp


def test_the_players_read_the_summary_and_nothing_of_a_hidden_foe():
    t = alone("foe mummy", "hide mummy").do("onslaught --dice 15,1,1")
    (heard,) = [line.players for line in t.lines if line.text.startswith("In all")]
    assert "Brann -2" in heard
    assert "Mummy" not in heard


def test_a_summary_of_blows_at_a_foe_keeps_its_hp_from_the_players():
    t = green("foe 2 wolf --hd 1 --ally", "foe ogre --hp 30").do("attack wolves ogre --dice 5,3,19")
    assert t.log[-1] == "In all, 1 of 2 blows hit: Ogre -3 (27/30)"
    assert t.lines[-1].players == "In all, 1 of 2 blows hit: Ogre -3"


def test_a_party_test_says_who_passed_and_who_failed():
    t = green("foe Lurker --hd 1", "condition Ysolde asleep", "copy Brann Hild")
    t.do("test party DEX --against Lurker --dice 5,15,6")
    fates = "Brann and Hild passed; Odo failed; Ysolde could not try"
    assert (t.log[-1], t.lines[-1].players) == (f"DEX against Lurker: {fates}", f"DEX: {fates}")
    assert (t.data["passed"], t.data["failed"]) == (["Brann", "Hild"], ["Odo"])
    assert len(t.do("test Brann DEX").log) == 1


def test_real_dice_of_two_sizes_are_typed_in_the_order_that_the_hint_gives():
    t = Table().do(new("thief"), "foe ogre", "foe goblin", "fight --dice 19")
    t.do("onslaught", answers=["19 19", "3 9"], real_dice=True)
    assert t.questions[-1].text.startswith("Damage (Goblin on Pim: d4; then Ogre on Pim: d10)")
    assert lost(t, "Pim") == 12


def test_a_summary_has_the_fallen_first_and_then_the_worst_hurt():
    t = green("set Ysolde hp 1", "foe 5 goblin --swarm", "fight --dice 20,20,20")
    tolls = t.do("onslaught --dice 15,2,15,2,15,2").data["summary"]["tolls"]
    assert tolls[0]["name"] == "Ysolde"
    t = green("foe 3 goblin", "attack goblins Odo --interpose Brann --dice 15,4,15,1,5")
    tolls = t.data["summary"]["tolls"]
    assert [(toll["name"], toll["lost"]) for toll in tolls] == [("Brann", 4), ("Odo", 1)]
    t = green("foe 2 goblin", "attack goblins Odo --dice 5,5")
    assert [(toll["name"], toll["blows"]) for toll in t.data["summary"]["tolls"]] == [("Odo", 2)]


def test_each_victim_of_a_swarm_has_dice_of_their_own():
    t = green("bench Ysolde", "foe 5 goblin --swarm", "fight --dice 20,20")
    t.do("onslaught", answers=["15", "15", "2 2", "Let them land"], real_dice=True)
    assert (lost(t, "Brann"), lost(t, "Odo")) == (2, 2)


def test_each_save_after_a_groups_blows_is_a_roll_of_its_own():
    t = Table().do(new("thief"), "foe 2 giant ant warrior", "fight --dice 20")
    t.do("onslaught --dice 15,1,5,15,1,20,7")
    assert lost(t, "Pim") == 1 + 1 + 7


def test_a_stated_outcome_does_not_pass_to_a_foes_next_victim():
    t = Table().do(new("thief", hp=1), new("cleric", hp=1), "foe 4 goblin", "fight --dice 20,20")
    call = read_line("onslaught --seed 1", VERBS, attended=True, real_dice=True)
    while True:
        try:
            play = attempt(t.party, call)
            break
        except Asked as asked:
            is_pims = asked.question.text.startswith("Pim defends")
            call.port.answer(None if "defends" not in asked.question.text else not is_pims)
    assert (play["Pim"].hp, play["Odo"].hp) == (0, 1)


def test_a_foe_keeps_to_its_first_pick_while_that_is_in_reach():
    aims = Aims(Port(seed=1))
    picks = [aims.pick("Imp", among) for among in (["Pim"], ["Odo"], ["Odo", "Pim"])]
    assert picks == ["Pim", "Odo", "Pim"]


def test_a_warning_in_a_groups_attack_is_put_to_the_gm_and_can_be_overruled():
    t = Table().do(new("thief"), new("cleric"), "foe 2 goblin", "bench Pim")
    t.do("attack goblins Pim --yes", answers=["15 5", "3"], real_dice=True)
    assert lost(t, "Pim") == 3
    t.do("attack goblins Pim", answers=["15 5", "3", True, True], real_dice=True)
    assert lost(t, "Pim") == 6
    assert lost(t.do("attack goblins Pim --yes --dice 15,3,5"), "Pim") == 9


def test_every_defence_is_asked_for_at_once_though_the_first_blow_might_fell():
    t = Table().do(new("thief", hp=1), "foe 3 ogre")
    t.do("attack ogres Pim", answers=["5 5 5"], real_dice=True)
    assert (t.questions[0].text, lost(t, "Pim")) == ("Pim defends: roll 3 x d20", 0)


def test_real_dice_come_in_order_and_poison_is_rolled_only_for_a_failed_save():
    t = Table().do(new("thief"), "foe 2 giant ant warrior", "fight --dice 20")
    t.do("onslaught", answers=["15 15", "1 2", "5 5"], real_dice=True)
    assert lost(t, "Pim") == 1 + 2
    t.do("next").do("onslaught", answers=["15 15", "1 2", "5 19", "7"], real_dice=True)
    assert lost(t, "Pim") == 3 + 1 + 2 + 7


def test_a_choice_that_follows_a_groups_blow_is_asked_once_and_is_kept():
    t = Table().do(new("thief"), "foe 2 wight")
    t.do("attack wights Pim", answers=["5 15", "4", "Dies"], real_dice=True)
    assert t["Pim"]["status"] == "dead"


def finished(party, call, answer_to):
    while True:
        try:
            return attempt(party, call)
        except Asked as asked:
            call.port.answer(answer_to(asked.question))


@pytest.mark.parametrize("has_a_phone", [False, True])
def test_the_die_of_a_fallen_friend_passes_on_only_to_one_who_does_not_roll_their_own(has_a_phone):
    t = Table().do(new("thief", hp=1), new("cleric"), "foe 8 goblin", "fight --dice 20,20")
    call = read_line("onslaught --seed 1", VERBS, attended=True, real_dice=True)
    call.port.asks_of = {"Odo"} if has_a_phone else ()

    def pim_fails_and_odo_holds(question):
        count = int((re.findall(r"(\d+) x d\d", question.text.split(": roll")[1]) or [1])[0])
        return [{"Pim": 15, "Odo": 5}.get(question.who, 1)] * count

    play = finished(t.party, call, pim_fails_and_odo_holds)
    assert play["Pim"].hp == 0
    assert (play["Odo"].hp == 100) == has_a_phone


def test_each_foe_keeps_its_own_die_when_another_leaves_while_the_question_is_out():
    t = Table().do(new("thief"), "foe 3 goblin")
    call = read_line("attack goblins Pim", VERBS, attended=True, real_dice=True)
    with pytest.raises(Asked):
        attempt(t.party, call)
    call.port.answer([15, 5, 5])
    call.port.party_changed = True
    summary = attempt(t.do("remove goblin 1").party, call).data["summary"]
    assert (summary["blows"], summary["hits"]) == (2, 0)
    call.port.require_all_used()


def test_the_summary_has_one_who_caught_something_and_lost_no_hp():
    t = alone("foe 2 carrion creeper").do("attack creepers Brann --dice 5,15,5,5,5,5,5,20")
    assert t.data["summary"]["tolls"][0]["gained"] == ["Paralysed"]


def test_a_test_of_two_is_summed_up():
    t = green("bench Ysolde", "test party DEX --dice 5,15")
    assert t.log[-1] == "DEX: Brann passed; Odo failed"
    assert green("bench Ysolde", "condition Odo asleep", "test party DEX --dice 5").log[-1] == (
        "DEX: Brann passed; Odo could not try"
    )


def test_the_players_summary_has_their_own_hp_and_only_what_is_new():
    t = alone("foe 2 goblin", "condition Brann Cursed").do("onslaught --dice 15,3,5")
    (heard,) = [line.players for line in t.lines if line.text.startswith("In all")]
    assert heard == "In all, 1 of 2 blows hit: Brann -3 (97/100)"


@pytest.mark.parametrize(("hp", "outlook"), [(20, "left on 13/100"), (7, "goes down")])
def test_interposing_says_what_it_would_leave_of_the_warrior(hp, outlook):
    t = green("bench Ysolde", f"set Brann hp {hp}", "foe 4 goblin --swarm --hp 9")
    t.do("fight --dice 20,20").do("onslaught --dice 15,3,15,4", answers=["Let them land"])
    (way,) = [o for o in t.questions[0].options if o.label.startswith("Interpose")]
    assert way.detail == f"loses a go, {outlook}"
