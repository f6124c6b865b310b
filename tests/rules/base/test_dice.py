import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.dice import Term, at_level, parse
from rules.base.errors import Ambiguous, Malformed, Refused


def extremes(dice):
    low = dice.total([term.keep for term in dice.terms])
    return low, dice.total([term.keep * term.sides for term in dice.terms])


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("3d6 x 10", 30, 180),
        ("3d6×10", 30, 180),
        ("3d6*10", 30, 180),
        ("3D6X10", 30, 180),
        ("d6 + d8", 2, 14),
        ("4d6kh3", 3, 18),
        ("4d6k3", 3, 18),
        ("2d20kl1", 1, 20),
        ("d%", 1, 100),
        ("3 D6", 3, 18),
        ("D20", 1, 20),
        ("+5", 5, 5),
        ("−7", -7, -7),
        ("d4 – 1", 0, 3),
        ("2 + d4 x 3", 5, 14),
        ("(2 + d4) x 3", 9, 18),
        ("10 - 3 - 2", 5, 5),
        ("d6 / 2", 0, 3),
        ("\ufeff 2d6\n", 2, 12),
        ("10000d1000000", 10_000, 10**10),
    ],
)
def test_dice_as_people_type_them(text, low, high):
    assert extremes(parse(text)) == (low, high)


def test_terms_are_in_the_order_written():
    terms = parse("d6 + 4d8kl2 - 3d4").terms
    assert terms == (Term(1, 6, 1), Term(4, 8, 2, lowest=True), Term(3, 4, 3))
    assert [str(term) for term in terms] == ["d6", "4d8kl2", "3d4"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "missing"),
        ("d6 +", "missing"),
        ("fireball", "not dice"),
        ("d6 d8", "needs a"),
        ("(d6", "not closed"),
        ("d0", "sides"),
        ("d1000001", "1,000,000 sides"),
        ("0d6", "at least one"),
        ("2d6kh3", "keep no more"),
        ("10001d6", "10,000 dice"),
        ("6000d6 + 6000d6", "10,000 dice"),
        ("d6 / 0", "above 0"),
        ("6 / d6", "plain number"),
        ("1000000001", "numbers stop"),
        ("999999999 x 999999999", "totals stop"),
        ("(d6 - d6) x 999999999 x 9", "totals stop"),
        ("1+" * 100 + "1", "200 characters"),
        ("(" * 21 + "1" + ")" * 21, "20 brackets"),
    ],
)
def test_refusals_give_the_reason(text, why):
    with pytest.raises(Malformed, match=why):
        parse(text)


def test_a_comma_is_ambiguous():
    with pytest.raises(Ambiguous, match=r'"125" or "1\.25"'):
        parse("1,25")


@pytest.mark.parametrize(("text", "mean"), [("3d6 x 10", 105), ("d6 + d8", 8), ("d% - 1", 49.5)])
def test_average(text, mean):
    assert parse(text).average == mean


@pytest.mark.parametrize("text", ["4d6kh3", "2d20kh1", "2d20kl1", "5d4kl2"])
def test_the_average_of_kept_dice_is_near_a_full_count(text):
    (term,) = parse(text).terms
    throws = itertools.product(range(1, term.sides + 1), repeat=term.dice)
    totals = [sum(sorted(faces, reverse=not term.lowest)[: term.keep]) for faces in throws]
    assert parse(text).average == pytest.approx(sum(totals) / len(totals), abs=0.15)


@pytest.mark.parametrize(("text", "total"), [("4d6", 13), ("4d6kh3", 12), ("4d6kl1", 1)])
def test_rolling_keeps_the_right_dice(text, total):
    chances = iter([0.5, 0.0, 0.999, 0.2])  # 4, 1, 6 and 2
    assert parse(text).terms[0].roll(lambda: next(chances)) == total


def test_a_die_shows_every_face_and_no_other():
    chance = random.Random(1).random
    assert {Term(1, 6, 1).roll(chance) for _ in range(200)} == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("shown", [2, 19])
def test_real_dice_cannot_show_the_impossible(shown):
    assert Term(4, 6, 3).checked(18) == 18
    with pytest.raises(Malformed, match="from 3 to 18"):
        Term(4, 6, 3).checked(shown)


@pytest.mark.parametrize(
    ("amount", "low", "high"),
    [("Ld6", 5, 30), ("2d6 + L", 7, 17), ("1 + L / 2", 3, 3), ("2d20KL1", 1, 20)],
)
def test_a_capital_l_is_the_level(amount, low, high):
    assert extremes(at_level(amount, 5)) == (low, high)


@pytest.mark.parametrize("amount", ["2L", "L0", "LL"])
def test_the_level_never_runs_into_other_digits(amount):
    with pytest.raises(Malformed, match="2 x L"):
        at_level(amount, 5)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("0123456789dkhl%+-x*/() ,", max_size=12))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        dice = parse(text)
    except Refused as refusal:
        assert str(refusal).endswith(".")
    else:
        assert extremes(parse(str(dice))) == extremes(dice)


@pytest.mark.parametrize(
    ("text", "average"), [("2d{1,1,4}", 4), ("4dF", 0), ("d6r1", 4), ("d66", 38.5)]
)
def test_the_average_of_odd_dice(text, average):
    assert parse(text).average == pytest.approx(average)


@pytest.mark.parametrize(
    ("text", "shown", "total"),
    [
        ("d6 x 10", [1, 2, 3], 60),
        ("d6 - d4", [6, 1, 5, 2, 4, 3], 9),
        ("d4+1", [7], 10),
        ("2", [], 6),
    ],
)
def test_three_rolls_of_the_same_dice_add_up(text, shown, total):
    dice = parse(text).repeated(3)
    assert (len(dice.terms), dice.total(shown)) == (len(shown), total)
    assert parse(dice.text).total(shown) == total


def test_a_bonus_and_a_multiplier_apply_to_the_whole_roll():
    assert parse("2").plus(3).total(()) == 5
    assert parse("d6+1").times(3).total([4]) == 15


def test_dice_typed_one_by_one_are_faces_of_the_die():
    assert parse("2d6").terms[0].added_up([1, 6]) == 7
    assert parse("2d{0,9}").terms[0].added_up([0, 9]) == 9
    with pytest.raises(Malformed, match="can show 7"):
        parse("2d6").terms[0].added_up([1, 7])


def test_each_extra_roll_of_a_penetrating_die_loses_1():
    assert parse("d6!p").terms[0].added_up([6, 6, 3]) == 6 + 5 + 2


@pytest.mark.parametrize("text", ["d10!>=9", "d6!5", "d6r2", "d20!>=11"])
def test_the_faces_that_explode_or_reroll_are_kept_in_the_spelling(text):
    assert parse(text).text == text
