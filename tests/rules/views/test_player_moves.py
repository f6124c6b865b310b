"""A player's moves show only the foes, and the odds, that the player may know."""

import pytest

from rules.views.player_moves import MOST_TARGETS, player_moves
from tests.green_hack import fork, new, table
from tests.rules.games.ace.heroes import hero

FOES = ("foe ogre", "foe ghoul", "foe wight", "foe goblin", "fight", "damage goblin 9")


def moves_of(t, name, shows_odds=True):
    handout = fork(t).do("end").play if t.party.fight else t.play
    return {found.move.id: found for found in player_moves(t.play, handout, name, shows_odds)}


@pytest.mark.parametrize("shows_odds", [True, False])
def test_the_hidden_and_the_fallen_are_no_targets_and_the_disguised_have_no_odds(shows_odds):
    t = table(new("warrior"), *FOES, "hide wight", "hide ghoul --as Beggar")
    found = moves_of(t, "Brann", shows_odds)
    attack, defend = found["attack"], found["defend"]
    aims = [(a.foe, a.offer.args["target"], a.odds and a.odds.window) for a in attack.aims]
    assert aims == [("Ogre", "Ogre", "4-13" if shows_odds else None), ("Beggar", "Ghoul", None)]
    assert attack.odds_may_differ and attack.move.offer.args["elsewhere"]
    assert attack.choosing_target.args == {"who": "Brann", "target": None}
    assert (defend.aims, defend.choosing_target, defend.odds_may_differ) == ([], None, False)
    assert (list(found), defend.move.offer.args) == (
        ["attack", "defend", "manoeuvre", "sunder"],
        {"who": "Brann"},
    )


def test_a_horde_is_cut_short_and_the_fallen_have_no_moves():
    t = table(new("warrior"), "foe 20 goblin", "fight")
    attack = moves_of(t, "Brann")["attack"]
    assert (len(attack.aims), attack.odds_may_differ, attack.scale) == (MOST_TARGETS, False, [])
    assert player_moves(t.do("damage Brann 100").play, t.play, "Brann", True) == []


def test_a_horde_leaves_room_for_each_kind_and_for_the_wounded():
    foes = ("foe 20 goblin --hp 4", "foe 2 ghoul", "fight", "damage 'Goblin 19' 1")
    found = moves_of(table(new("warrior"), *foes), "Brann")
    goblins = [f"Goblin {n}" for n in (*range(1, 10), 19)]
    assert [aim.foe for aim in found["attack"].aims] == [*goblins, "Ghoul 1", "Ghoul 2"]
    assert found["attack"].has_more_targets and not found["defend"].has_more_targets


def test_with_no_ac_called_an_attack_has_a_scale():
    found = moves_of(hero(level=3), "Kael")
    assert [(ac, odds.window) for ac, odds in found["attack"].scale] == [
        (12, "10+"),
        (15, "13+"),
        (18, "16+"),
    ]
    assert found["defend"].scale == []
