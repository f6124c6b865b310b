"""A party in the middle of an adventure, reached through the ordinary verbs."""

from msgspec.structs import replace

from rules.base.quantities import TURN
from rules.base.reports import Line
from rules.engine.game import Play
from rules.engine.registry import game_for, printed_book
from rules.mechanics.adventure import places
from rules.mechanics.journal.entries import Entry, stamped, with_entries
from rules.model.party import Party
from rules.model.progress import EXAMPLE
from rules.verbs import binding
from rules.verbs.call import read_line
from rules.verbs.catalog import VERBS


def in_the_example(party: Party, today: str = "") -> Party:
    """The same party, some way into the example adventure. It has met every foe so far."""
    play = Play(game_for(party), party)
    example, route = places.read(play, EXAMPLE), play.book.demo["route"]
    places.switch(play, EXAMPLE, example.title)
    began, story = play.clock - 2 * TURN, list[Entry]()
    for at, number in enumerate(route):
        heading = example.find_place(number)
        met = tuple(foes.name for foes in example.place(heading.key).foes)
        places.move(
            play, example, places.noted(places.progress(play), heading.key, met=met), heading
        )
        here = replace(play.party, clock=began + at * 2 * TURN // (len(route) - 1))
        told = (Entry(*line) for line in play.book.demo["journal"].get(number, ()))
        story += (stamped(here, each) for each in (Entry(f"Came to {here.place}", "place"), *told))
    places.change(play, entered=began)
    return replace(play.party, journal=with_entries((), story, today))


def adventure(game: str) -> tuple[Party, list[Line]]:
    script = printed_book(game).demo
    party, lines = Party(script["party"], game), []
    for number, command in enumerate(script["commands"]):
        call = read_line(f"{command} --seed {number}", VERBS)
        play = Play(game_for(party), party, call.port)
        binding.perform(play, call)
        party = play.party
        lines += play.lines
    return party, lines
