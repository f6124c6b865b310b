"""Foes who lose heart, by the dice or by the GM's word."""

from collections.abc import Sequence

from rules.base.dice import parse
from rules.base.reports import Odds, Roll
from rules.base.text import listed
from rules.engine.game import Play
from rules.mechanics.creatures import conditions

_2D6 = parse("2d6")


def critical_moments(play: Play) -> int:
    """How many of the two have come: the first foe down, and half of them."""
    fallen, standing = play.foe_tally()
    return (fallen > 0) + (fallen >= standing) if standing else 0


def rout(play: Play, names: Sequence[str]) -> None:
    for name in names:
        play.change(name, routed=True)
    seen = listed(filter(play.in_sight, names), most=6)
    play.say(f"{listed(names, most=6)} routed", "good", seen and f"{seen} routed")


def check(play: Play, names: Sequence[str], called: int | None = None) -> None:
    """One roll for all of a kind that have the same ML. A `called` ML replaces their own."""
    groups: dict[tuple[str, int | None], list[str]] = {}
    for foe in map(play.foe, conditions.fighters(play, names)):
        groups.setdefault((foe.kind, called or play.game.morale(play, foe)), []).append(foe.name)
    play.change_fight(morale_checks=critical_moments(play))
    play.data["routed"] = []
    for (group, score), members in groups.items():
        if score is None:
            play.tell_gm(f"{group} has no ML. Give it one with `set`.")
            continue
        roll = play.roll(_2D6, f"{group}'s morale, which holds on {Odds(2, score, 1).window}")
        doing, verdict = f"{group} morale", "holds" if roll <= score else "breaks"
        record = Roll.needing(doing, verdict, roll, 12, 2, score)
        text = f"{doing}: [{roll}] needs {record.need}, {verdict}"
        play.say_roll(record, text, "" if record.passed else "good", "")
        if not record.passed:
            rout(play, members)
            play.data["routed"] += members
