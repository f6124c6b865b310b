"""The spellbook and the slots, changed by hand."""

import pytest

from tests.green_hack import new, table
from tests.rules.games.ace.heroes import hero


def test_a_spell_that_is_known_is_not_learnt_again():
    assert "already knows" in table(new("conjurer", 1, "sleep")).refuses("learn Ysolde sleep")
    assert "already knows" in hero(profession="priest", level=3).refuses("learn Kael command")


def test_a_priest_cannot_forget_part_of_the_list():
    assert "not one that" in hero(profession="priest", level=3).refuses("forget Kael command")


def test_a_spell_that_is_cast_at_will_can_still_go_in_the_book():
    t = table(new("conjurer", 4, "sleep"), "learn Ysolde detect magic")
    assert len(t.party.characters[0].spells) == 2


def test_a_slot_that_is_gone_cannot_be_spent():
    t = table(new("conjurer", 3, "sleep"))
    for _ in range(t["Ysolde"]["max_slots"][1]):
        t.do("slot Ysolde 2 --spend")
    assert "no level 2 slot left" in t.refuses("slot Ysolde 2 --spend")


@pytest.mark.parametrize("line", ["learn Brann sleep", "cast Brann sleep"])
def test_a_warrior_has_no_spells(line):
    assert "no spellcaster" in table(new("warrior")).refuses(line)


def test_the_start_of_a_name_means_the_spell_that_is_known():
    t = table(new("conjurer", 3, "detect magic"), "cast Ysolde det")
    assert "Detect Magic" in t.log[0]


def test_a_few_letters_that_fit_a_character_and_a_foe_mean_the_caster():
    t = table(new("conjurer", 1, "shield", name="Gorm"), "foe goblin", "cast go shield")
    assert t.log[0].startswith("Gorm casts")
