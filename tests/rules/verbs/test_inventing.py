"""Spells and items that are made up at the table."""

import pytest

from rules.base.errors import Malformed
from tests.meeting import green

ZAP = "invent Ysolde spell Zap"


def invented(t):
    return t.party.homebrew.spells[-1]


@pytest.mark.parametrize(
    ("options", "targets", "duration", "steps"),
    [
        ("--damage 2d6", "foes", "instant", [("2d6", "", False)]),
        ("--damage 2d6 --lasts 1 round", "foes", "1 round", [("2d6", "", True)]),
        ("--heal d8", "ally", "instant", [("", "d8", False)]),
        ("--lasts 1 hour", "ally", "1 hour", []),
        ("--text A spark", "self", "instant", []),
    ],
)
def test_a_spell_is_aimed_and_timed_by_what_it_does(options, targets, duration, steps):
    spell = invented(green(f"{ZAP} --level 1 {options}"))
    assert (spell.targets, spell.duration) == (targets, duration)
    assert [(step.damage, step.heal, step.effect is not None) for step in spell.does] == steps


@pytest.mark.parametrize(
    ("options", "answers", "made"),
    [
        ("", ["0", "Ld6", "", "A bolt"], (0, "Ld6", "", "instant", "A bolt")),
        ("", ["9", "", "d8", "1 hour", ""], (9, "", "d8", "1 hour", "")),
        ("--damage d4 --lasts 1 turn --text Hot", ["2"], (2, "d4", "", "1 turn", "Hot")),
        ("--heal d4", ["2", "", "", ""], (2, "", "d4", "instant", "")),
    ],
)
def test_a_person_is_asked_only_for_what_was_not_given(options, answers, made):
    spell = invented(green().do(f"{ZAP} {options}", answers=answers))
    step = spell.does[0]
    assert (spell.level, step.damage, step.heal, spell.duration, spell.text) == made


def test_damage_that_is_no_dice_is_refused_at_its_prompt():
    t = green().do(ZAP, answers=["1", "d6", "", ""])
    with pytest.raises(Malformed):
        t.questions[1].read("lots")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (f"{ZAP} --level 10", "from 0 to 9"),
        (f"{ZAP} --level 1 --damage lots", "not dice"),
        (f"{ZAP} --level 1 --lasts d4-1 rounds", "lasts for some time"),
        ("invent Ysolde spell SLEEP --level 1", "already a spell"),
        ("invent Brann spell Zap --level 1", "no spellcaster"),
        ("invent Brann armour Shell --ac 100", "out of range"),
        ("invent Brann weapon Spike", "--damage is missing"),
    ],
)
def test_what_could_not_be_played_is_refused(line, why):
    assert why in green().refuses(line)


def test_a_spell_named_like_one_of_another_list_does_not_replace_it():
    t = green(f"{ZAP} --level 1 --damage d6", "invent Odo spell Zap --level 2 --heal d8")
    known = [t.play.book.spells[t.party.named(name).spells[-1]] for name in ("Ysolde", "Odo")]
    assert [(spell.list, spell.level) for spell in known] == [("arcane", 1), ("divine", 2)]


@pytest.mark.parametrize(("what", "number", "ac"), [("armour", 10, 10), ("shield", 3, 10)])
def test_armour_and_shields_give_their_own_ac(what, number, ac):
    t = green(f"invent Brann {what} Shell --ac {number}", "equip Brann shell")
    assert t["Brann"]["ac"] == ac


@pytest.mark.parametrize(
    ("said", "counts_as"),
    [
        ("weapon Mace of Dawn --damage d12", "Mace"),
        ("weapon Dagger Axe --damage d12", "Axe"),
        ("weapon Spike --damage d12", "Sword"),
        ("armour Shell --ac 9", "Leather"),
    ],
)
def test_an_item_counts_as_the_books_that_is_most_like_it(said, counts_as):
    assert f"counts as {counts_as} for" in green(f"invent Brann {said}").log[-1]


@pytest.mark.parametrize(
    ("said", "answers", "spell"),
    [
        ("Twig --charges 3 --casts sleep", [], "Sleep"),
        ("Twig --casts sleep", ["3"], "Sleep"),
        ("Wand of Sleep --charges 3", [], "Sleep"),
        ("Wand of Sleep", ["3"], "Sleep"),
        ("Twig", ["3", "No spell"], None),
    ],
)
def test_a_wand_casts_the_spell_given_or_else_the_one_in_its_name(said, answers, spell):
    t = green().do(f"invent Brann wand {said} --text Warm", answers=answers)
    wand = t.party.named("Brann").items[-1]
    assert (t.play.book.spells[wand.spell].name if wand.spell else None) == spell
    assert (wand.charges, wand.notes) == (3, "Warm")


def test_a_second_invention_keeps_the_first():
    t = green(f"{ZAP} --level 1", "invent Ysolde spell Zip --level 1")
    assert [spell.name for spell in t.party.homebrew.spells] == ["Zap", "Zip"]
