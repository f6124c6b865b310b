"""The names that the players read in place of the true ones."""

import pytest

from rules.base.errors import Refused
from rules.engine.port import Asked
from rules.engine.secrecy import Censor, retractions
from rules.verbs.call import read_line
from tests.green_hack import fork
from tests.meeting import ace, green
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


@pytest.mark.parametrize(
    ("before", "line", "changed"),
    [
        (["foe ogre"], "hide ogre", {"Ogre": ""}),
        (["foe ogre"], "hide ogre --as Monk", {"Ogre": "Monk"}),
        (["foe ogre", "hide ogre --as Monk"], "hide ogre", {"Monk": ""}),
        (["foe ogre", "hide ogre --as Monk"], "reveal ogre", {}),
        (["foe ogre", "hide ogre --as Monk"], "hide ogre --as Beggar", {"Monk": "Beggar"}),
        (["foe ogre", "foe ghoul"], "hide ogre", {"Ogre": ""}),
        (["foe 3 ghoul"], "hide ghoul 3", {"Ghoul 3": ""}),
        (["foe 2 ghoul"], "hide ghouls", {"Ghoul 1": "", "Ghoul 2": "", "Ghoul": ""}),
        (["foe 2 ghoul", "hide ghoul 1"], "reveal ghoul 1", {}),
    ],
)
def test_what_players_have_read_is_taken_back_only_where_it_is_now_secret(before, line, changed):
    t = green(*before, "fight")
    assert retractions(t.play.book, t.party, fork(t).do(line).party) == changed


@pytest.mark.parametrize(
    ("lines", "heard"),
    [
        (["hide ghoul 1", "hide ghoul 2 --as Monk"], "Monk is revealed as Ghoul"),
        (["hide ghoul 2 --as Monk", "hide ghoul 2"], "Ghoul 2 is in sight"),
    ],
)
def test_an_unmasking_tells_of_no_fellow_or_disguise_that_was_not_seen(lines, heard):
    t = green("foe 2 ghoul", "fight", *lines, "reveal ghoul 2")
    assert t.lines[-1].players == heard


@pytest.mark.parametrize(
    ("lines", "known"),
    [
        ([], "Ghoul"),
        (["hide ghoul 2 --as Monk"], "Monk"),
        (["rename ghoul 2 Snaga"], "Snaga"),
        (["hide ghoul 2"], "something unseen"),
    ],
)
def test_a_foes_blows_are_put_down_to_what_the_players_take_it_for(lines, known):
    play = green("foe 2 ghoul", "fight", *lines).play
    assert play.censor(play.kind_for_players(play.foe_names[1])) == known


def test_a_player_may_take_the_name_of_a_hidden_foe_but_not_of_one_in_sight():
    t = green("foe ogre", "foe ghoul", "fight", "hide ghoul")
    play = as_player(t, "new Ghoul --class thief --level 1 --bare", "Brann")
    assert "Ghoul" in play.roster
    assert [(foe.kind, foe.hidden) for foe in play.foes] == [("Ogre", False), ("Ghoul", True)]
    with pytest.raises(Refused, match="in use"):
        as_player(t, "new ogre --class thief --level 1 --bare", "Brann")


@pytest.mark.parametrize("how", ["", "--as Monk"])
def test_a_fellow_who_leaves_unknown_is_not_given_away_by_a_number(how):
    t = green("foe 2 ghoul", "fight", f"hide ghoul 1 {how}", "remove ghoul 1")
    assert t.play.censor("Ghoul 2 waits") == "Ghoul waits"


@pytest.mark.parametrize("party", [green, ace])
def test_players_are_shown_no_amount_whose_dice_they_were_not_told(party):
    t = party("foe Ox --hd 3 --hp 50" if party is green else "foe Ox --hp 50", "fight")
    t.do("heal Ox 2d6 --dice 7")
    assert [(line.roll.kept, line.roll.heard) for line in t.lines[-1:]] == [(7, "")]


def test_a_hidden_fellows_false_name_is_not_given_away_by_a_number():
    t = green("foe 2 ghoul", "fight", "hide ghouls --as Monk")
    assert t.play.censor("Ghoul 2 waits") == "Monk 2 waits"
    assert t.do("hide ghoul 1").play.censor("Ghoul 2 waits") == "Monk waits"


def test_a_foe_with_a_long_name_loses_its_number_too():
    t = green("foe 2 Cave Troll --hd 5", "fight", "hide cave troll 1")
    assert t.play.censor("Cave Troll 2 waits") == "Cave Troll waits"


def test_a_fellow_who_leaves_in_plain_sight_still_counts():
    t = green("foe 2 ghoul", "foe ogre", "fight", "hide ogre", "remove ghoul 1")
    assert t.play.censor("Ghoul 2 waits") == "Ghoul 2 waits"


def test_a_character_named_like_a_hidden_kind_is_still_spoken_of():
    t = green("foe 2 ghoul", "hide ghouls", "rename Brann Ghoul")
    assert t.play.censor("Ghoul waits") == "Ghoul waits"
