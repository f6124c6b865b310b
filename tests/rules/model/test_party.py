"""What follows from a party's records alone."""

import pytest

from rules.model.party import Foe, renames
from tests.green_hack import fork, new, table


@pytest.mark.parametrize(
    ("line", "has_secrets"),
    [
        ("set Brann notes Tall", False),
        ("set Brann secret A spy", True),
        ("item Brann rope secret Frayed", True),
    ],
)
def test_a_secret_on_a_character_or_on_any_one_item_counts(line, has_secrets):
    t = table(new("warrior"), "gain Brann rope", line)
    assert t.party.named("Brann").has_secrets is has_secrets


@pytest.mark.parametrize(("hp", "left"), [(10, 20), (5, 10), (3, 6), (0, 1)])
def test_a_swarm_dwindles_with_its_hp(hp, left):
    assert Foe(name="Rats", swarm=20, hp=hp, max_hp=10).members_left == left


@pytest.mark.parametrize(
    ("lines", "renamed"),
    [
        (["rename Pim Pip"], {"Pim": "Pip"}),
        (["damage Pim 1"], {}),
        (["remove Brann"], {}),
        (["remove Brann", new("cleric")], {}),
    ],
)
def test_only_one_who_keeps_their_place_under_a_new_name_is_renamed(lines, renamed):
    t = table(new("warrior"), new("thief"))
    assert renames(t.party, fork(t).do(*lines).party) == renamed
