"""What the party's features, gear and spells do to a reaction roll."""

from collections.abc import Callable
from typing import NamedTuple

from rules.base.dice import Dice
from rules.base.reports import Roll
from rules.engine.game import Play
from rules.model.profile import applying


class Sway(NamedTuple):
    edge: int  # 1 for Advantage, -1 for Disadvantage
    bonuses: list[tuple[str, int]]
    note: str  # why it has an edge, as the log writes it


def sway_over(play: Play, whose: str) -> Sway:
    """Everyone who is there and able counts, and two with the same feature count once."""
    met = [whose] if whose in play.creatures else play.standing(play.foe_names)
    tags = {tag for name in met for tag in play.profile(name).tags}
    bonuses: dict[str, int] = {}
    edges: dict[str, dict[str, None]] = {"advantage": {}, "disadvantage": {}, "": {}}
    for name in play.able(play.active):
        own: dict[str, int] = {}
        for source, modifier in applying(play.profile(name).modifiers, ("reaction",), tags):
            own[source] = own.get(source, 0) + modifier.bonus
            edges[modifier.edge][source] = None
        bonuses |= {source: max(n, bonuses.get(source, n)) for source, n in own.items()}
    edge = bool(edges["advantage"]) - bool(edges["disadvantage"])
    word = "advantage" if edge > 0 else "disadvantage"
    note = f" ({word.title()}: {', '.join(edges[word])})" if edge else ""
    return Sway(edge, [pair for pair in bonuses.items() if pair[1]], note)


def roll(
    play: Play, dice: Dice, why: str, sway: Sway, friendliness: Callable[[int], int] = int
) -> tuple[int, list[int]]:
    """The roll that is kept, and all the rolls."""
    rolls = [play.roll(dice, why) for _ in range(2 if sway.edge else 1)]
    return (max if sway.edge > 0 else min)(rolls, key=friendliness), rolls


def tell(play: Play, whose: str, record: Roll, text: str) -> None:
    """It is the GM's alone. `text` follows the words that say whose reaction it is."""
    doing = f"Reaction of {whose}" if whose else "Reaction"
    play.say_roll(
        record._replace(doing=doing, note=record.note.strip()), f"{doing} {text}", "note", ""
    )
