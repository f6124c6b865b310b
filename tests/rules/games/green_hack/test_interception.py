"""Who is asked to stop which blow, and in what order."""

import pytest

from tests.green_hack import lost, new, table, wield
from tests.meeting import green

SHIELD = wield("Brann", "small shield")
LAND = "Let them land"


def swarmed(*lines):
    """A swarm has the go, and makes one blow at each: Brann, Odo and then Pim."""
    party = (new("warrior"), new("cleric"), new("thief"))
    return table(*party, "foe 5 goblin --swarm", *lines, "fight --dice 20,20,20,20")


@pytest.mark.parametrize(("hp", "first"), [(3, "5 to Pim"), (2, "2 to Odo")])
def test_a_felling_blow_is_offered_first_and_then_the_heaviest(hp, first):
    t = swarmed(f"set Odo hp {hp}").do("onslaught --dice 5,15,2,15,5", answers=[LAND])
    assert t.questions[0].options[1].label == f"Interpose: {first} from Goblin Swarm"


def test_sunders_are_listed_from_the_heaviest_blow_down():
    t = table(new("warrior"), *SHIELD, "foe 4 goblin", "fight --dice 20")
    (question,) = t.do("onslaught --dice 15,1,15,4,5,15,2", answers=[LAND]).questions
    sunders = [f"Sunder: {amount} from Goblin" for amount in (4, 2, 1)]
    assert [option.label for option in question.options][1:-1] == sunders
    assert "Brann on 93/100" in question.text


def two_warriors(*lines):
    party = (new("cleric"), new("warrior"), new("warrior", name="Hild"))
    return table(*party, "foe 2 goblin", *lines, "fight --dice 20,20,20")


def test_a_second_warrior_is_asked_only_about_blows_that_still_land():
    t = two_warriors()
    answers = ["Interpose: 4 to Odo from Goblin", "Interpose: 1 to Odo from Goblin"]
    t.do("attack goblins Odo --dice 15,1,15,4", answers=answers)
    assert [option.label for option in t.questions[1].options][1:-1] == answers[1:]
    assert [lost(t, name) for name in ("Odo", "Brann", "Hild")] == [0, 4, 1]


def test_a_hushed_table_is_not_asked_about_a_blow_that_leaves_1_hp():
    t = table(new("warrior"), *SHIELD, "foe 2 goblin", "fight --dice 20")
    t.do("onslaught --dice 15,1,15,1", answers=[f"{LAND}, and stop asking"])
    assert t.do("set Brann hp 3", "next").do("onslaught --dice 15,1,15,1", answers=[])


def test_a_blow_of_no_damage_is_not_offered():
    t = table(new("warrior"), *SHIELD, "foe deadly centipede")
    assert not t.do("attack centipede Brann --dice 15,1", answers=[]).questions


def test_a_warrior_called_to_interpose_takes_one_blow_of_a_routine_or_a_swarm():
    t = table(new("cleric"), new("warrior"), "foe gargoyle")
    t.do("attack gargoyle Odo --interpose Brann --dice 15,3,15,2,5,5")
    assert (lost(t, "Brann"), lost(t, "Odo")) == (3, 2)
    t = swarmed().do("attack swarm Odo --interpose Brann --dice 5,5,15,4")
    assert (lost(t, "Brann"), lost(t, "Pim")) == (0, 4)


def test_interposing_comes_back_with_the_next_fight():
    t = table(new("cleric"), new("warrior"), "foe goblin")
    t.do("attack goblin Odo --interpose Brann --dice 15,3", "end", "foe goblin")
    assert lost(t.do("attack goblin Odo --interpose Brann --dice 15,3"), "Brann") == 6


def test_interposing_in_ones_own_go_before_acting_costs_that_go_alone():
    t = table(new("warrior"), new("cleric"), "foe goblin", "fight --dice 1,1")
    t.do("attack goblin Odo --interpose Brann --dice 15,3", "next")
    assert "Interposed" not in t.effects("Brann")


def test_a_spare_shield_is_not_on_the_arm_after_a_sunder():
    t = table(new("warrior"), *SHIELD, "item Brann shield count 2", "foe goblin")
    t.do("attack goblin Brann --sunder --dice 15,3")
    assert (t["Brann"]["ac"], t.items("Brann")["Small Shield"]["count"]) == (7, 1)


def test_a_second_warrior_is_told_what_the_first_has_taken_on():
    t = table(new("warrior"), new("cleric"), new("warrior", name="Hild"), "foe 5 goblin --swarm")
    t.do("fight --dice 20,20,20")
    t.do("onslaught --dice 15,3,15,3,15,3", answers=["Interpose: 3 to Odo from Goblin Swarm", LAND])
    assert "Brann on 94/100" in t.questions[1].text


def test_a_blow_that_is_carried_on_can_stop_at_nobody():
    t = table(new("warrior", 7), "foe 2 goblin --hp 1")
    assert not lost(
        t.do("attack Brann goblin 1 --dice 5,8", answers=["Nobody is Close"]), "Goblin 2"
    )


def test_both_pairs_the_heaviest_of_ones_own_blows_with_each_of_a_friends():
    t = table(
        new("warrior"), new("cleric"), *SHIELD, "foe 10 goblin --swarm", "foe 5 ghoul --swarm"
    )
    t.do("fight --dice 20,20", "set Brann hp 50")
    (question,) = t.do("onslaught --dice 15,1,15,3,15,5,15,4", answers=[LAND]).questions
    both = [o.label.partition(" to")[0] for o in question.options if o.label.startswith("Both")]
    assert both == ["Both: 5, and 4", "Both: 5, and 3"]


def test_interposing_before_ones_go_costs_one_go_whoever_has_just_swung():
    t = table(new("cleric"), new("warrior"), "foe goblin --hp 99", "fight --dice 1,1")
    t.do("attack Odo goblin", "attack goblin Odo --interpose Brann --dice 15,3", "next", "next")
    assert "Interposed" not in t.effects("Brann")


def test_a_warrior_who_is_asleep_is_not_asked_to_interpose():
    t = green("foe goblin", "condition Brann asleep")
    assert lost(t.do("attack goblin Odo --dice 15,3", answers=[]), "Odo") == 3


def test_taking_one_blow_does_not_stop_the_asking():
    t = green("foe goblin")
    t.do(*["attack goblin Odo --dice 15,3"] * 2, answers=["Take 3"])
    assert lost(t, "Odo") == 6


def test_nobody_is_asked_to_interpose_for_a_hireling_or_a_foe():
    t = green("hire Tam --hp 9", "foe goblin", "foe ogre --hp 9")
    t.do("attack goblin Tam --dice 5,3", "attack goblin ogre --dice 5,3", answers=[])
    assert (lost(t, "Tam"), lost(t, "Ogre")) == (3, 3)


def test_each_way_to_stop_a_blow_says_what_hp_it_leaves():
    t = swarmed(*SHIELD, "set Brann hp 20").do("onslaught --dice 19,5,19,4,19,3", answers=[LAND])
    costs = {o.label.partition(" from")[0]: o.detail for o in t.questions[0].options}
    assert "11/100" in costs["Interpose: 5 to Odo"]
    assert "15/100" in costs["Both: 4, and 5 to Odo"]


def test_interposing_for_one_blow_says_what_hp_it_leaves():
    t = green("foe goblin").do("attack goblin Odo --dice 15,3", answers=["Take 3"])
    assert "97/100" in t.questions[0].options[1].detail
