"""Any question can go out as JSON, and be answered by JSON."""

from random import Random

import msgspec
import pytest

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.base.reports import Line, Option
from rules.engine import replies
from rules.engine.port import Question
from rules.engine.replies import Reply, ShownQuestion
from tests import random_play


def through_json(record, kind):
    return msgspec.json.decode(msgspec.json.encode(record), type=kind)


@pytest.mark.parametrize("game", GAMES)
def test_random_play_can_be_answered_and_logged_through_json(game, monkeypatch):
    kinds = set()

    def answer(random, question):
        asked = through_json(replies.shown(question), ShownQuestion)
        kinds.add(asked.kind)
        picked = random.sample(range(len(asked.options)), min(asked.most, len(asked.options)))
        text = None if asked.options else "" if asked.kind == "roll" else "3"
        return replies.answer_in(through_json(Reply(tuple(picked), text, True), Reply), question)

    monkeypatch.setattr(random_play, "answer", answer)
    for _, _, play in random_play.steps(Random(game), random_play.adventure(game), 300, True):
        assert through_json(play.lines, list[Line]) == play.lines
    assert kinds >= {"roll", "choose", "confirm", "type"}


@pytest.mark.parametrize(
    "reply", [Reply(), Reply((2,)), Reply((-1,)), Reply((0, 1)), Reply(text="a")]
)
def test_a_reply_that_does_not_fit_is_refused(reply):
    question = Question("choose", "Which?", [Option("a", 1), Option("b", 2)])
    assert replies.answer_in(Reply((1,)), question) == 2
    with pytest.raises(Refused):
        replies.answer_in(reply, question)


THREE = [Option("a", "A"), Option("b", "B"), Option("c", "C")]


def test_a_reply_can_pick_the_first_option_and_as_many_as_are_allowed():
    several = Question("several", "Which?", THREE, most=2, chosen=("B",))
    assert replies.answer_in(Reply(picked=(0, 2)), several) == ("A", "C")
    assert replies.answer_in(Reply(picked=(0,)), Question("choose", "Which?", THREE)) == "A"


def test_only_a_roll_is_left_to_the_app_and_only_when_the_reply_says_so():
    roll, rest = Question("roll", "Roll d6", read=int), Reply(text="4", app_rolls_the_rest=True)
    assert replies.answer_in(Reply(text="4"), roll) == 4
    assert replies.answer_in(rest, roll) is replies.THE_REST
    assert replies.answer_in(rest, roll._replace(kind="type")) == 4


def test_a_reply_picks_no_more_than_it_may_and_nothing_unlisted():
    options = [Option(name, name) for name in "abc"]
    question = Question("several", "Whom?", options, most=2, chosen=("b",))
    assert replies.answer_in(Reply((0, 2)), question) == ("a", "c")
    for picked in ((0, 1, 2), (0, -1)):
        with pytest.raises(Refused):
            replies.answer_in(Reply(picked), question)


@pytest.mark.parametrize("agreed", [False, True])
def test_a_warning_is_overruled_only_by_agreeing(agreed):
    assert replies.answer_in(Reply(agreed=agreed), Question("confirm", "Sure?")) is agreed


@pytest.mark.parametrize(("kind", "most"), [("several", 2), ("choose", 1)])
def test_a_question_goes_out_with_its_ticks_and_how_many_may_be_picked(kind, most):
    asked = replies.shown(Question(kind, "Which?", THREE, most=2, chosen=("B",)))
    assert [option.ticked for option in asked.options] == [False, True, False]
    assert (asked.most, asked.takes_text) == (most, False)


def test_a_list_that_also_takes_text_can_be_answered_either_way():
    question = Question("choose", "Which?", THREE, read=str.title)
    assert replies.shown(question).takes_text
    assert replies.answer_in(Reply(picked=(1,)), question) == "B"
    assert replies.answer_in(Reply(text="rope"), question) == "Rope"
