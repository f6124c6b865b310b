"""Abilities that take time to come back once they are used."""

from msgspec.structs import replace

from rules.base.dice import at_level
from rules.base.quantities import DAY, span
from rules.engine.game import Play
from rules.mechanics.creatures.effects import roll_span
from rules.model.party import Creature, Recharge


def waiting_for(creature: Creature, ability: str) -> str:
    """When a spent ability comes back, or nothing if it is ready."""
    for used in creature.recharging:
        if used.name == ability and not used.uses_left:
            if used.seconds_left is not None:
                return f"in {span(used.seconds_left)}"
            return f"next {used.until or 'time'}"
    return ""


def spend(play: Play, name: str, ability: str, per: str, uses: str = "1") -> None:
    """One use of something that comes back after a span, or each fight, day or session."""
    creature = play[name]
    if when := waiting_for(creature, ability):
        play.warn(f"{name} has used {ability}; it comes back {when}.")
    used = next((r for r in creature.recharging if r.name == ability and r.uses_left), None)
    if used is None:
        level = play.game.hd(creature)
        count = play.roll(at_level(uses, level), f"Uses of {ability}", name)
        used = Recharge(ability, uses_left=count)
        if per in ("fight", "session"):
            used = replace(used, until=per)
        elif per == "day":
            used = replace(used, seconds_left=DAY - play.clock % DAY)
        else:
            used = replace(
                used, seconds_left=roll_span(play, per, level, f"{ability} recharges", name)
            )
    others = (r for r in creature.recharging if r.name != ability)
    play.change(name, recharging=(*others, replace(used, uses_left=max(0, used.uses_left - 1))))


def recharge(play: Play, name: str, event: str) -> list[str]:
    back = [used.name for used in play[name].recharging if used.until == event]
    if back:
        play.change(name, recharging=tuple(r for r in play[name].recharging if r.until != event))
    return back
