"""The party that `demo` opens."""

import pytest

from rules.base.games import GAMES
from rules.mechanics.adventure import places
from rules.verbs import demo
from tests.table import Table


@pytest.mark.parametrize("game", GAMES)
def test_the_demo_has_met_the_foes_of_its_route_and_has_a_journal(game):
    play = Table(party=demo.in_the_example(demo.adventure(game)[0])).play
    adventure, now, here = places.here(play)
    route = [adventure.find_place(number) for number in play.book.demo["route"]]
    assert here == route[-1]
    assert not any(places.left_in(adventure, now, heading.key).groups for heading in route)
    assert play.party.journal[0].text.count("Came to") == len(route)
