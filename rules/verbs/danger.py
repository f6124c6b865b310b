"""How a place's fight would go for this party, from the forecast."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.reports import Report, Row, Section, Tone
from rules.base.text import listed, percent
from rules.engine.game import Play
from rules.engine.port import Port
from rules.mechanics.adventure import places
from rules.mechanics.combat.forecast import Forecast
from rules.model.progress import FoeGroup, Progress
from rules.readers.adventure.document import Adventure
from rules.verbs.encounter import add_group

Groups = tuple[FoeGroup, ...]
Grade = Literal["easy", "risky", "hard", "deadly"]
_TONES: dict[Grade, Tone] = {"easy": "good", "risky": "note", "hard": "warn", "deadly": "bad"}
METHOD = "Weapons only, from the party's present HP: no spells, morale or flight."
_MUSTERS, _FIGHTS_EACH, _CROWD = 20, 5, 30


class Danger(NamedTuple):
    win: float
    fallen: float  # how many characters go down, on average

    @property
    def grade(self) -> Grade:
        if self.win < 0.9:
            return "deadly" if self.win < 0.5 else "hard"
        return "risky" if self.fallen >= 0.5 else "easy"

    @property
    def tone(self) -> Tone:
        return _TONES[self.grade]

    @property
    def cells(self) -> tuple[str, str, str]:
        return self.grade, percent(self.win), f"{self.fallen:.1f}"


def foes_left(adventure: Adventure, now: Progress, key: str) -> Groups:
    """Empty where the place cannot be read."""
    try:
        return tuple(group for _, group in places.left_in(adventure, now, key).groups)
    except Refused:
        return ()


def rooms(adventure: Adventure) -> list[str]:
    """The keys of all but those headings that are part of another."""
    parts = {part for key in adventure.headings for part in adventure.parts(key)[1:]}
    return [key for key in adventure.headings if key not in parts]


def estimate(play: Play, groups: Groups, random: Callable[[], float]) -> Iterator[Danger | None]:
    """Pauses often, and ends with the result, if there can be one.

    The foes' number and HP are rolled afresh every few fights.
    """
    party, fights, wins, fallen = replace(play.party, fight=None), 0, 0, 0
    for _ in range(_MUSTERS):
        trial = Play(play.game, party, Port(yes=True))
        trial.port.random = random
        try:
            for group in groups:
                add_group(trial, group)
            tally = Forecast(trial.game, trial.party, random)
        except Refused:  # nobody is standing, or no foes came
            continue
        yield from tally.run(_FIGHTS_EACH if len(trial.foe_names) < _CROWD else 1)
        fights, wins = fights + tally.fights, wins + tally.wins
        fallen += sum(tally.downs.values())
    if fights:
        yield Danger(wins / fights, fallen / fights)


def worst_first(danger: Danger | None) -> tuple[float, float]:
    return (danger.win, -danger.fallen) if danger else (2, 0)


def foes_text(groups: Sequence[FoeGroup]) -> str:
    return listed(group.text for group in groups)


def threats(play: Play) -> Report:
    adventure, now = places.opened(play)
    if not play.standing(play.active):
        raise Refused("A forecast needs someone standing. `new` makes a character.")
    fights = {key: foes for key in rooms(adventure) if (foes := foes_left(adventure, now, key))}
    dangers = {
        groups: next(filter(None, estimate(play, groups, play.port.random)), None)
        for groups in dict.fromkeys(fights.values())
    }
    rows, data = [], []
    for key in sorted(fights, key=lambda key: worst_first(dangers[fights[key]])):
        title, foes, danger = adventure.headings[key].title, fights[key], dangers[fights[key]]
        cells = danger.cells if danger else ("?", "", "")
        rows.append(Row((title, *cells, foes_text(foes)), tone=danger.tone if danger else ""))
        numbers = {"danger": danger.grade, **danger._asdict()} if danger else {}
        data.append({"place": title, "foes": [group.text for group in foes], **numbers})
    header = ("Place", "Danger", "Win", "Down", "Foes")
    text = METHOD if rows else "No foes are left in any place."
    return Report((), {"places": data}, (Section(adventure.title, tuple(rows), text, header),))
