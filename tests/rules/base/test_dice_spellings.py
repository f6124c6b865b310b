"""Dice as books and other tools write them, with ranges and means worked out by arithmetic."""

import random
from fractions import Fraction
from itertools import product

import pytest

from rules.base.dice import at_level, parse
from rules.base.errors import Malformed, Refused
from rules.base.odds import distribution, mean
from rules.engine.port import Asked, Port

SIDES = (4, 6, 8, 10, 12, 20)
ENDLESS = None

# The least, the most, the mean, and the ways to write it, parted by " | ".
WRITTEN = [
    (2, 8, 5, "2-8 | 2–8 | 2—8 | 2 - 8 | 2 to 8 | 2..8 | (2-8) | 2-8 hp | 2-8 [cold] | 2-8."),
    (2, 7, 4.5, "2-7 | 1-6+1 | 1-6 + 1 | (1-6)+1 | 1d6 plus 1 | 1 + 1-6"),
    (3, 9, 6, "2-8+1 | 2-8 + 1 | 3-9 | 2d4+1 | 2D4 + 1"),
    (5, 20, 12.5, "5-20 | 5d4"),
    (1, 100, 50.5, "1-100 | d% | 1d% | d100 | d00 | 01-100"),
    (0, 5, 2.5, "0-5 | d6-1 | d6 minus 1 | d{0..5}"),
    (1, 66, 33.5, "1-66 | d{1..66}"),
    (10, 60, 35, "10-60 | 1-6 x 10 | 1-6×10 | 10 x 1-6 | 10x1-6 | d6 times 10 | d6·10"),
    (20, 70, 45, "2-7 x 10 | (d6+1)*10 | 20-70"),
    (30, 300, 165, "30-300 | 3d10 x 10"),
    (2, 10, 6, "1-4 + 1-6 | 1-4+1-6 | d4+d6 | (1-4) + d6"),
    (1000, 6000, 3500, "1,000-6,000 | 1d6 x 1,000 | 1d6×1,000 gp | 1,000 x d6 | 1d6*1000gp"),
    (1250, 1250, 1250, "1,250 | 1250 | 1,000 + 250"),
    (1, 1000, 500.5, "d1,000 | 1-1,000"),
    (6, 6, 6, "8-2 | 10-3-1 | 5+2-1 | 7+2-3"),
    (0, 19, 9.5, "d20+2-3 | d20 + 2-3 | d20 + 2 - 3"),
    (-5, 0, -2.5, "1-d6 | 1-1d6 | 1 - 1 d6"),
    (11, 66, 38.5, "d66 | D66 | 1d66 | d 66"),
    (111, 666, 388.5, "d666 | 1D666"),
    (22, 132, 77, "2d66"),
    (-4, 4, 0, "4dF | 4df | 4d{-1,0,1} | 4dF fate"),
    (0, 1, 0.5, "dFr"),
    (2, 5, 3.5, "d{2,3,3,4,4,5} | d{2, 3, 3, 4, 4, 5}"),
    (
        3,
        18,
        Fraction(15869, 1296),
        "4d6dl1 | 4d6dl | 4d6d1 | 4d6kh3 | 4d6k3 | 4D6DL1 | 4d6pl1 | 4d6b3 | 4d6-L | 4d6 kh 3"
        " | 4d6 dl1 | 4d6 drop lowest | 4d6, drop the lowest | 4d6 drop lowest 1"
        " | 4d6 keep highest 3 | 4d6 keep the best three | 4d6 keep 3 highest"
        " | [highest 3 of 4d6] | output [highest 3 of 4d6] | 4d6dl1 strength",
    ),
    (3, 18, 21 - Fraction(15869, 1296), "4d6dh1 | 4d6kl3 | 4d6ph1 | 4d6-H | 4d6 drop highest"),
    (
        1,
        20,
        13.825,
        "2d20kh | 2d20kh1 | 2d20k | 2d20k1 | 2d20dl | 2d20 kh | d20 adv | 1d20 advantage"
        " | d20 with advantage | d20 (advantage) | 2d20 take higher | 2d20kh to hit",
    ),
    (1, 20, 7.175, "2d20kl | 2d20dh1 | 2d20w1 | d20 dis | d20 disadvantage | [lowest 1 of 2d20]"),
    (6, 25, 18.825, "2d20kh+5 | 1d20+5 adv | 2d20kh1 + 5 [attack] | d20 adv + 5"),
    (4, 12, 8, "2d6r1 | 2d6r | 2d6rr1 | 2d6r=1 | 2d6rr<2 | 2d6r<=1 | 2d6 reroll 1s"),
    (6, 12, 9, "2d6r1r2 | 2d6r<=2 | 2d6rr<3"),
    (2, 12, Fraction(47, 6), "2d6ro1 | 2d6ro | 2d6 reroll ones once"),
    (2, 12, Fraction(25, 3), "2d6ro<=2 | 2d6ro1ro2"),
    (4, 12, Fraction(22, 3), "2d6mi2 | 2d6min2"),
    (1, 4, 3, "d6ma4 | d6max4"),
    (2, ENDLESS, Fraction(20, 3), "2d4! | 2d4!! | 2d4x | 2d4e4 | 2d4!4 | 2d4x=4 | 2d4 exploding"),
    (1, ENDLESS, 4.2, "d6! | [explode d6] | exploding d6 | d6!>6 | d6x>5 | d6! fire"),
    (3, ENDLESS, 6.2, "d6!+2 | d6x+2 | d6e6 + 2"),
    (1, ENDLESS, 6.875, "d10!>9 | d10!>=9 | d10x>8 | d10x>=9 | d10e>8"),
    (1, ENDLESS, 4, "d6!p"),
    (1, 12, Fraction(49, 12), "d6xo"),
    (6, 36, 21, "d6x6 | d6 x 6"),
    (0, 3, 1.5, "d6/2 | d6 ÷ 2 | d6 divided by 2"),
    (
        2,
        9,
        5.5,
        "1d8+1 [cold] | 1d8[cold]+1 | 1d8 [Cold] + 1 [magic] | 1d8+1 cold | 1d8+1 (cold)"
        " | 1d8+1 # 2 or 3 foes | /r 1d8+1 | /roll 1d8+1 | !r 1d8+1 | [[1d8+1]] | roll 1d8+1"
        ' | Damage: 1d8+1 | output 1d8+1 named "axe" | 5 (1d8 + 1) | 5 (1d8 + 1) slashing damage'
        " | 1d8+1 [+1 sword] | 1d8+1 xp | 1d8+1 rounds | 1d8+1 days | 1d8+1 kobolds",
    ),
    (1, 12, 6.5, "d12 to shove | d12 damage | d12 dire wolves | d12 extra | d12 man-eaters"),
    (2, 14, 8, "1d8 slashing + 1d6 fire | 1d8[slashing]+1d6[fire] | 1d8 slashing plus 1d6 fire"),
]


def cases():
    for least, most, average, spellings in WRITTEN:
        for text in spellings.split(" | "):
            yield text, least, most, average
    for count, sides in product(range(1, 7), SIDES):
        yield f"{count}-{count * sides}", count, count * sides, count * (sides + 1) / 2
    for sides, bonus in product(SIDES, (1, 2)):
        yield f"{1 + bonus}–{sides + bonus}", 1 + bonus, sides + bonus, (sides + 1) / 2 + bonus
    for count, sides in product((1, 2, 3), SIDES):
        yield f"{count}d{sides}!", count, ENDLESS, count * sides * (sides + 1) / 2 / (sides - 1)
        yield f"{count}d{sides}r1", 2 * count, count * sides, count * (sides + 2) / 2
    for count, sides in product((2, 3), SIDES):
        throws = list(product(range(1, sides + 1), repeat=count))
        for suffix, kept, total in (
            ("kh", 1, max),
            ("kl", 1, min),
            ("dl1", count - 1, lambda throw: sum(throw) - min(throw)),
            ("dh1", count - 1, lambda throw: sum(throw) - max(throw)),
        ):
            average = sum(map(total, throws)) / len(throws)
            yield f"{count}d{sides}{suffix}", kept, kept * sides, average


@pytest.mark.parametrize(("text", "least", "most", "average"), list(cases()))
def test_odds_and_rolls_agree_with_the_arithmetic(text, least, most, average):
    dice = parse(text, worded=True)
    chances = distribution(dice)
    assert (min(chances), max(chances)) == (least, max(chances) if most is ENDLESS else most)
    assert dice.extremes == (min(chances), max(chances))
    assert mean(chances) == pytest.approx(float(average))
    chance = random.Random(1).random
    rolls = [dice.total([term.roll(chance) for term in dice.terms]) for _ in range(200)]
    spread = sum(p * (total - average) ** 2 for total, p in chances.items()) ** 0.5
    assert set(rolls) <= set(chances)
    assert abs(sum(rolls) / 200 - average) <= 4 * spread / 200**0.5
    assert parse(dice.text).terms == parse(dice.written).terms == dice.terms


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2-8", "2d4"),
        ("3–18", "3d6"),
        ("2-7", "1d6+1"),
        ("5-20", "5d4"),
        ("1-100", "1d100"),
        ("1-3", "1d3"),
        ("2-6", "2d3"),
        ("4-14", "2d6+2"),
        ("51-100", "1d50+50"),
        ("100-600", "1d6x100"),
        ("d8 + 1 [cold]", "1d8+1"),
        ("4d6dl1", "4d6kh3"),
    ],
)
def test_the_written_form_has_the_usual_dice(text, dice):
    assert parse(text).written == dice


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1d6 per level", '"per level" does to the roll'),
        ("2d6 twice", "does to the roll"),
        ("1d6 thousand gp", "does to the roll"),
        ("2d20 advantage", "does to the roll"),
        ("4d6 (drop the worst two or so)", "does to the roll"),
        ("d6 or d8", "not dice"),
        ("d20 + STR", "not dice"),
        ("d20 vs 15", "not dice"),
        ("2d6k", "not dice"),
        ("2d6ro<2", "in some tools and not in others"),
        ("5d10>7", "not counted"),
        ("5d10cs>=8", "not counted"),
        ("d6 x 1.5", "whole numbers"),
        ("3d", "sides is missing"),
        ("d6 x 1,00", "could be"),
        ("8 to 2", "lower number first"),
        ("d1!", "half"),
        ("d6r<=6", "too few faces"),
        ("d6r7", "no face"),
        ("d6dl1", "at least one"),
        ("4d6kh3dl1", "once"),
        ("4d6!kh3", "!!"),
        ("d5000!", "1,000 sides"),
        ("2 (3d6)", "needs a"),
        ("6#4d6", "not dice"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, why):
    with pytest.raises(Refused, match=why):
        parse(text, worded=True)


def test_bare_words_are_a_label_only_where_they_cannot_be_a_name():
    assert parse("d12 to shove", worded=True).label == "to shove"
    assert parse("d8 [cold]").label == "cold"
    with pytest.raises(Malformed, match="not dice"):
        parse("2 goblin")


@pytest.mark.parametrize(
    ("amount", "level", "extremes"),
    [
        ("L-3", 1, (-2, -2)),
        ("L - 3", 1, (-2, -2)),
        ("2-L", 5, (-3, -3)),
        ("2d6-L", 5, (-3, 7)),
        ("1-Ld6", 2, (-11, -1)),
        ("2-8 + L", 3, (5, 11)),
        ("4d6DL1 [Lightning]", 3, (3, 18)),
    ],
)
def test_the_level_makes_no_range(amount, level, extremes):
    assert at_level(amount, level).extremes == extremes


@pytest.mark.parametrize(
    ("built", "text", "extremes"),
    [
        (parse("2-8").plus(1), "2d4+1", (3, 9)),
        (parse("1").plus(-3), "-2", (-2, -2)),
        (parse("1") + parse("d6"), "d6+1", (2, 7)),
        (parse("d6 [cold]") + parse("2-7"), "d6+1d6+1", (3, 13)),
        (parse("2-7").times(2), "(1d6+1) x 2", (4, 14)),
        (parse("d4+1").repeated(3), "3d4+3", (6, 15)),
        (parse("2").repeated(3), "6", (6, 6)),
        (parse("d6 - d4").repeated(2), "d6 - d4+d6 - d4", (-6, 10)),
        (parse("2d6kh1").repeated(2), "2d6kh1+2d6kh1", (2, 12)),
        (parse("d4 x 10").repeated(2), "d4 x 10+d4 x 10", (20, 80)),
    ],
)
def test_dice_are_built_on_without_being_misread(built, text, extremes):
    assert (built.text, built.extremes, parse(text).extremes) == (text, extremes, extremes)


def typed_at_the_prompt(dice, text):
    with pytest.raises(Asked) as asked:
        Port(attended=True, real_dice=True).roll(parse(dice), "Damage")
    return asked.value.question.read(text)


@pytest.mark.parametrize(
    ("dice", "text", "total"),
    [
        ("2-8", "3 4", 7),
        ("d66", "35", 35),
        ("d66", "3 5", 35),
        ("4d6dl1", "4 1 6 2", 12),
        ("2d20kl", "17, 4", 4),
        ("d6!", "6 6 2", 14),
        ("d6!", "14", 14),
        ("2d6r1", "1 4 5", 9),
    ],
)
def test_real_dice_are_typed_as_a_total_or_one_by_one(dice, text, total):
    assert typed_at_the_prompt(dice, text) == [total]


@pytest.mark.parametrize(
    ("dice", "text"),
    [("2-8", "1"), ("d66", "38"), ("d66", "3 7"), ("d6!", "6"), ("d6!", "3 2"), ("2d6r1", "3")],
)
def test_real_dice_cannot_show_the_impossible(dice, text):
    with pytest.raises(Malformed):
        typed_at_the_prompt(dice, text)


def test_a_small_count_can_be_a_word():
    words = ("one", "two", "three", "four", "five", "six")
    assert [parse(f"7d6 keep highest {word}").terms[0].keep for word in words] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("20-80", "2d4x10"),
        ("20-120", "2d6x10"),
        ("1,000-4,000", "1d4x1000"),
        ("10,000-60,000", "1d6x10000"),
        ("20-90", "1d71+19"),
        ("20-60", "1d41+19"),
        ("21-84", "21d4"),
        ("7-42", "7d6"),
        ("8-38", "6d6+2"),
        ("1-666", "1d{1..666}"),
        ("10 x 2-7", "10x(1d6+1)"),
        ("100 - 2 to 7", "100-(1d6+1)"),
        ("d6 + 2 to 8", "1d6+2d4"),
    ],
)
def test_a_range_is_the_dice_with_just_that_range(text, dice):
    assert parse(text).written == dice


@pytest.mark.parametrize(
    ("text", "extremes"),
    [("5-5", (0, 0)), ("(5-5) + d6", (1, 6)), ("10x2-3", (17, 17)), ("d6 x 1-4", (-3, 2))],
)
def test_a_pair_that_is_no_range_is_a_subtraction(text, extremes):
    assert parse(text).extremes == extremes


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("5 to 5", "not a range"),
        ("8 (2d6)", "needs a"),
        ("2d6r1ro2", "but not both"),
        ("d6!5!6", "say once"),
        ("d100!>=90", "10 in a row"),
        ("d{a,b}", "list a die's faces"),
        ("d{9..0}", "at least one side"),
        ("d0", "from 1 to"),
        ("d6 / d4", "plain number above 0"),
        ("d6 + x 2", "is missing"),
    ],
)
def test_dice_that_make_no_sense_are_refused(text, why):
    with pytest.raises(Refused, match=why):
        parse(text)


@pytest.mark.parametrize("text", ["d1000!", "d100!>=91", "2d5000kh1", "d6ro<=6", "d20r<=19"])
def test_dice_at_a_stated_limit_are_read(text):
    assert parse(text).written.endswith(text)


def test_a_penetrating_die_loses_one_on_each_extra_roll_alone():
    chances = distribution(parse("d6!p"))
    assert (chances[1], chances[6]) == (pytest.approx(1 / 6), pytest.approx(1 / 36))


@pytest.mark.parametrize(("dice", "text"), [("3d6", "4 5"), ("2d6", "0 5"), ("2d66", "3 5")])
def test_too_few_real_dice_or_a_face_that_none_has_is_refused(dice, text):
    with pytest.raises(Malformed):
        typed_at_the_prompt(dice, text)


def test_a_total_of_several_odd_dice_need_be_no_face_of_one():
    assert typed_at_the_prompt("2d66", "47") == [47]
