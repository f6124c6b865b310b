"""A port replays what it was told, and keeps only what still fits."""

import pytest

from rules.base.dice import parse
from rules.base.reports import Option
from rules.engine.answers import Outdated, Throw
from rules.engine.port import THE_REST, Asked, Port, Question, Warned

D6, D20 = parse("d6").terms, parse("d20").terms


def person():
    return Port(seed=1, attended=True, real_dice=True)


def asked(port, action):
    port.rewind()
    with pytest.raises(Asked) as caught:
        action(port)
    return caught.value.question


def answered(action, answer, changed=True):
    """A port that has had one answer, ready for the action to be run again."""
    port = person()
    question = asked(port, action)
    port.answer(question.read(answer) if isinstance(answer, str) and question.read else answer)
    port.party_changed = changed
    port.rewind()
    return port


def throwing(terms=D20, why="Test", **more):
    return lambda port: port.throw_together([Throw(terms, why, **more)], why)[0]


def asking(kind, *options, **more):
    return lambda port: port.ask(
        Question(kind, "Which?", [Option(*o) for o in options], **more), None
    )


def two_rolls(port):
    return throwing(why="First")(port), throwing(why="Second")(port)


def test_an_answer_can_be_replaced_or_taken_back_one_at_a_time():
    port = person()
    assert not port.has_answers
    for wrong, right in ((1, 5), (2, 6)):
        asked(port, two_rolls)
        port.answer([wrong])
        port.answer([right])
    port.rewind()
    assert two_rolls(port) == ([5], [6])
    for purpose, more in (("Second", True), ("First", False)):
        port.take_back()
        assert (asked(port, two_rolls).purpose, port.has_answers) == (purpose, more)


def test_a_restart_forgets_the_answers_and_begins_the_script_again():
    port = answered(throwing(), [5])
    port.restart()
    assert asked(port, throwing()).purpose == "Test"
    port = Port([3, 4])
    two_rolls(port)
    port.restart()
    assert two_rolls(port) == ([3], [4])


@pytest.mark.parametrize(("who", "still_asked"), [("Pim", ["", "Odo"]), ("", ["Pim", "Odo"])])
def test_the_rest_are_left_to_the_app_by_whoever_says_so(who, still_asked):
    port = person()
    port.asks_of = {"Pim", "Odo"}
    asked(port, throwing(who=who))
    port.answer(THE_REST)
    assert list(filter(port.asks_for_rolls_of, ("", "Pim", "Odo"))) == still_asked
    port.stop_asking_for_rolls(except_of={"Odo"})
    assert list(filter(port.asks_for_rolls_of, ("", "Pim", "Odo"))) == ["Odo"]


def test_rolls_made_together_are_asked_of_each_player_apart_in_their_own_words():
    port = person()
    port.asks_of = {"Pim"}
    throws = [
        Throw(D20, "Pim against Imp", "needs 3+", "Pim", heard="Pim defends", own_need="needs 1+"),
        Throw(D20, "Odo", "needs 3+", "Odo", own_need="needs 1+"),
        Throw(D20, "Bede", "needs 3+", "Bede", own_need="needs 2+"),
    ]
    first = asked(port, lambda port: port.throw_together(throws, "All"))
    assert (first.who, first.players[0], first.own_need) == (
        "Pim",
        "Pim defends: roll d20",
        "needs 1+",
    )
    port.answer([9])
    second = asked(port, lambda port: port.throw_together(throws, "All"))
    assert (second.who, second.text) == ("", "All: roll d20 and d20")
    assert second.own_need == "Die 1: needs 1+\nDie 2: needs 2+"


@pytest.mark.parametrize(
    ("action", "answer", "is_refused"),
    [
        (throwing(), [5], True),
        (throwing(may_lapse=True), [5], False),
        (asking("choose", ("A", 1)), 1, True),
        (lambda port: port.confirm("Sure?"), True, False),
    ],
)
@pytest.mark.parametrize("changed", [False, True])
def test_a_changed_party_may_not_pass_by_what_was_rolled_or_chosen(
    action, answer, is_refused, changed
):
    port = answered(action, answer, changed)
    if is_refused and changed:
        with pytest.raises(Outdated, match="no longer applies"):
            port.require_all_used()
        with pytest.raises(Outdated, match="Really"):
            port.confirm("Really?")
        action(port)
    port.require_all_used()


def test_a_hit_that_has_become_a_miss_may_leave_its_damage_unused():
    def attack(port):
        return throwing(need="needs 5+")(port), throwing(D6, "Damage")(port)

    port = answered(attack, [9])
    asked(port, attack)
    port.answer([3])
    port.rewind()
    assert throwing(need="needs 10+")(port) == [9]
    port.require_all_used()


def test_a_die_that_is_lost_keeps_the_first_and_other_dice_are_refused():
    assert throwing()(answered(throwing(D20 * 2), [5, 9])) == [5]
    with pytest.raises(Outdated, match="other dice"):
        throwing(D6)(answered(throwing(), [5]))
    assert asked(answered(throwing(), [5]), throwing(D6, may_lapse=True)).text.endswith("d6")


@pytest.mark.parametrize(
    ("who", "heard", "told"), [("", "", "A roll"), ("Pim", "Pim defends", "“Pim defends”")]
)
def test_a_roll_that_has_lapsed_is_named_as_the_players_know_it(who, heard, told):
    assert (
        Throw(D20, "The Imp", who=who, heard=heard).outdated("is gone").players
        == f"{told} is gone."
    )


@pytest.mark.parametrize(
    ("then", "now", "any_target", "is_used"),
    [
        ({}, {}, False, True),
        ({}, {"why": "Other"}, False, False),
        ({}, {"why": "Other"}, True, True),
        ({}, {"why": "Other", "who": "Odo"}, True, False),
        ({}, {"terms": D6}, True, False),
        ({"terms": D6, "why": "Imp 1"}, {"terms": D6, "why": "Imp 2"}, True, True),
        ({"terms": D6, "why": "Damage"}, {"terms": D6, "why": "Healing"}, True, False),
        ({"terms": D6, "need": "3+"}, {"terms": D6, "why": "Other", "need": "4+"}, True, True),
    ],
)
def test_a_spare_die_is_used_for_the_same_kind_of_roll(then, now, any_target, is_used):
    port = person()
    port.spare, port.spare_fits_any_target = (
        answered(throwing(**then), [5]).dice_so_far(),
        any_target,
    )
    if is_used:
        assert throwing(**now)(port) == [5]
    else:
        asked(port, throwing(**now))
    assert [rolled.result for rolled in port.dice_so_far().values()] == [[5]]


def test_a_pick_holds_for_as_long_as_it_can_and_a_choice_is_no_spare():
    port = Port(seed=1)
    picked = port.pick_among(range(1000), "aim")
    again = Port(seed=2)
    again.spare = port.dice_so_far()
    assert again.pick_among(range(1000), "aim") == picked
    again.rewind()
    assert again.pick_among(["only"], "aim") == "only"
    assert {Port(seed=n).pick_among(range(3), "aim") for n in range(30)} == {0, 1, 2}
    assert not answered(asking("choose", ("A", 1)), 1).dice_so_far()


@pytest.mark.parametrize(
    ("options", "value"),
    [
        ([("B", 1), ("A", 7)], 7),
        ([("A", 7), ("A", 1)], 1),
        ([("A", 1), ("A", 1)], 1),
        ([("A", 7), ("A", 8)], None),
        ([("B", 1)], None),
    ],
)
def test_a_choice_is_found_again_by_its_label(options, value):
    port = answered(asking("choose", ("A", 1), ("B", 2)), 1)
    if value:
        assert asking("choose", *options)(port) == value
    else:
        with pytest.raises(Outdated, match="A is no longer a choice"):
            asking("choose", *options)(port)


def test_a_choice_that_is_gone_is_named_as_the_players_know_it():
    option = Option("Imp", 1, players=("Beggar", ""))
    port = answered(lambda port: port.ask(Question("choose", "Which?", [option]), None), 1)
    with pytest.raises(Outdated) as gone:
        asking("choose", ("B", 2))(port)
    assert gone.value.players == "Beggar is no longer a choice."


def test_several_choices_are_found_again_if_there_is_still_room():
    first = asking("several", ("A", 1), ("B", 2), most=2)
    assert asking("several", ("A", 3), ("B", 4), most=2)(answered(first, (1, 2))) == (3, 4)
    with pytest.raises(Outdated, match="only 1"):
        asking("several", ("A", 1), ("B", 2), most=1)(answered(first, (1, 2)))


@pytest.mark.parametrize(("changed", "value"), [(True, 20), (False, 10)])
def test_what_was_typed_is_read_again_for_a_changed_party(changed, value):
    port = answered(asking("type", read=lambda text: int(text) * 2), "5", changed)
    assert asking("type", read=lambda text: int(text) * 4)(port) == value


def test_a_warning_stands_unless_someone_overrules_it():
    with pytest.raises(Warned):
        Port().confirm("Sure?")
    question = asked(person(), lambda port: port.confirm("The Imp!", "Pim", "Sure?"))
    assert (question.who, question.players) == ("Pim", ("Sure?", ""))


def test_a_warning_that_overtakes_a_roll_is_told_in_the_players_words():
    with pytest.raises(Outdated) as overtaken:
        answered(throwing(), [5]).confirm("The Imp!", players="Someone!")
    assert overtaken.value.players == "Someone!"
    with pytest.raises(Outdated, match="no longer applies"):
        throwing(why="Other")(answered(throwing(), [5]))


def test_a_roll_that_was_used_does_not_excuse_a_later_one_that_was_not():
    port = answered(two_rolls, [5])
    asked(port, two_rolls)
    port.answer([6])
    port.rewind()
    throwing(why="First")(port)
    with pytest.raises(Outdated, match="Second"):
        port.require_all_used()


def test_a_question_is_known_by_its_topic_while_its_words_change():
    port = answered(asking("choose", ("A", 1), topic="blow"), 1)
    assert port.ask(Question("choose", "Now?", [Option("A", 1)], topic="blow"), None) == 1


def test_a_script_is_not_asked_and_takes_its_own_dice_before_any_spare():
    port = Port([7], attended=True, real_dice=True)
    port.spare = answered(throwing(), [5]).dice_so_far()
    assert throwing()(port) == [7]
    assert throwing(need="3+")(answered(throwing(need="3+"), True)) is True
