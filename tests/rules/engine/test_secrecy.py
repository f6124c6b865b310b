"""The names that the players read in place of the true ones."""

import pytest

from rules.engine.port import Asked
from rules.engine.secrecy import Censor
from rules.verbs.call import read_line
from tests.meeting import green
from tests.random_play import VERBS, attempt


@pytest.mark.parametrize("hidden", ["1", "2"])
def test_a_kind_of_which_none_is_plainly_seen_goes_by_the_false_name(hidden):
    t = green("foe 2 ghoul", "fight", "hide ghouls --as Monk", f"hide ghoul {hidden}")
    assert t.play.censor("Ghoul's claw").startswith("Monk")


def test_the_false_name_of_a_hidden_foe_does_not_unmask_a_hidden_one_of_that_name():
    t = green("foe ghoul", "foe ogre", "hide ghoul --as Ogre Chief", "hide ogre")
    assert t.play.censor("Ogre Chief waits") == ""


def test_the_longest_name_that_fits_is_the_one_replaced():
    censor = Censor({"Rat": "Dog", "Rat King": "Beggar"}, spared=["Rat Catcher"])
    assert censor("Rat King, Rat Catcher and Rat") == "Beggar, Rat Catcher and Dog"


def test_an_effect_is_renamed_only_if_it_is_named_after_the_foe():
    t = green("foe ghoul", "foe giant vampire bat", "fight", "hide ghoul --as Monk")
    assert t.play.censor("Brann is Paralysed") == "Brann is Paralysed"


def as_player(t, line, name):
    return attempt(t.party, read_line(line, VERBS, attended=True, by=name))


def test_a_players_spell_does_not_find_a_foe_that_they_cannot_see():
    t = green("foe 2 goblin", "reveal goblin 1")
    play = as_player(t, "cast Ysolde sleep", "Ysolde")
    assert [bool(foe.effects) for foe in play.foes] == [True, False]


def test_a_player_who_tries_to_banish_the_living_is_not_told_so():
    with pytest.raises(Asked) as asked:
        as_player(green("foe ogre", "reveal ogre"), "banish Odo ogre", "Odo")
    assert asked.value.for_players.text == "Odo tries to banish Ogre."
