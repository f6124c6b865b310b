"""How real dice are asked for, and how what is typed is read."""

import pytest

from rules.base.dice import parse
from rules.base.errors import Malformed
from rules.engine.roll_prompts import reader


@pytest.mark.parametrize(
    ("dice", "typed", "read"),
    [
        ("d20", " ", None),
        ("d20", "Yes", True),
        ("d20", "fail", False),
        ("d10", "0", [10]),
        ("d100", "00", [100]),
        ("d10", "1", [1]),
        ("2d6", "3 4", [7]),
        ("2d6", "7", [7]),
        ("2d6 + d8", "7 4", [7, 4]),
    ],
)
def test_what_is_typed_for_real_dice(dice, typed, read):
    assert reader(parse(dice).terms, may_state=True)(typed) == read


@pytest.mark.parametrize(
    ("dice", "typed"), [("d6", "0"), ("2d10", "0"), ("d6", "3 2"), ("d6 + d8", "3"), ("d6", "y")]
)
def test_what_the_dice_cannot_show_is_refused(dice, typed):
    with pytest.raises(Malformed):
        reader(parse(dice).terms, may_state=False)(typed)


def test_two_numbers_for_one_plain_die_are_refused():
    with pytest.raises(Malformed):
        reader(parse("d20").terms, may_state=False)("3 4")


def test_a_ten_sided_die_with_a_face_of_0_shows_0():
    assert reader(parse("d{0..9}").terms, may_state=False)("0") == [0]
