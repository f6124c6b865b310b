"""Correcting a pasted stat line before its creature is added."""

import pytest

from rules.base.errors import Malformed
from tests.meeting import ace, green

HOUND = "Ash Hound (AC 5; HD 2; hp 10; #AT 1; D 2-8; ML 9)"


def corrected(party, *answers, options=""):
    return party().do(f"foe --block {HOUND} {options}", answers=[*answers, "Add"])


@pytest.mark.parametrize(
    ("typed", "options", "hps"),
    [("1", "", [1]), ("2D6", "--dice 7", [7])],
)
def test_hp_is_corrected_to_a_number_or_to_dice(typed, options, hps):
    t = corrected(green, "HP", typed, options=options)
    assert [foe.max_hp for foe in t.party.foes] == hps


def test_a_number_may_be_corrected_to_one_below_nothing():
    assert corrected(ace, "BAB", "-1")["Ash Hound"]["bab"] == -1


@pytest.mark.parametrize(
    ("field", "good", "bad"),
    [("HP", "3", "0"), ("HP", "3", ""), ("HD", "3", "10001"), ("Attacks", "weapon", "bite")],
)
def test_a_correction_that_could_not_be_played_is_refused(field, good, bad):
    with pytest.raises(Malformed):
        corrected(green, field, good).questions[1].read(bad)


def test_a_correction_starts_from_what_was_read():
    t = corrected(green, "HD", "3", "HP", "4")
    assert [q.current for q in t.questions if q.kind == "type"] == ["2", "10"]


def test_a_new_hd_replaces_the_printed_hp_dice():
    t = green("foe --block Ash Hound (AC 5; HD 2+1; D 2-8) --hd 5 --dice 40")
    assert t["Ash Hound"]["max_hp"] == 40


def test_a_list_of_hp_is_so_many_of_one_creature():
    t = green("foe --block Ash Hounds (AC 5; HD 2; hp 10, 7; D 2-8)")
    assert [(foe.kind, foe.max_hp) for foe in t.party.foes] == [("Ash Hound", 10), ("Ash Hound", 7)]


@pytest.mark.parametrize(
    ("start", "kinds"), [("3 Ash Hounds", ["Ash Hound"] * 3), ("Old Bones", ["Old Bones"])]
)
def test_a_name_is_made_singular_only_for_several(start, kinds):
    t = green(f"foe --block {start} (AC 5; HD 2; D 2-8)")
    assert [foe.kind for foe in t.party.foes] == kinds


def test_some_of_a_pasted_creature_is_its_own_number_appearing():
    t = ace("foe some Imp (#:2d6, AC:12, HP:4, BAB:+1, ATK:1 bite, DMG:1d4) --dice 11")
    assert len(t.party.foes) == 11


def test_a_stat_line_with_no_count_or_hp_is_one_creature():
    t = green().do("foe --block Imp (AC 5; HD 2; D 2-8)", answers=["Add"])
    assert t.questions[0].options[0].detail == "1 × Imp"
