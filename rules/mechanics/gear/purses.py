"""Money changing hands: purses, shares and hirelings' wages."""

from collections.abc import Sequence

from rules.base import limits
from rules.base.errors import Refused
from rules.base.quantities import gp
from rules.base.text import plural
from rules.engine.game import Play


def credit(play: Play, who: str, copper: int) -> str:
    """Add to a purse, or take from it, and say what it now holds."""
    total = play.holder(who).copper + copper
    if abs(total) > limits.COPPER:
        raise Refused(f"A purse holds up to {limits.NUMBER:,} gp.")
    if copper < 0 and total < 0:
        play.warn(f"{who} has {gp(total - copper)}, and needs {gp(-copper)}.")
    play.change(who, copper=total)
    return gp(total)


def sharers(play: Play) -> list[str]:
    """The living who are not benched, and the hirelings who were promised a share."""
    hired = (play.hireling(name) for name in play.hirelings)
    return play.living + [each.name for each in hired if each.share and not each.dead]


def split(play: Play, copper: int, among: Sequence[str]) -> list[int]:
    """By their shares. Odd coppers go to the first."""
    weights = [
        max(1, round(10_000 * play.hireling(name).share)) if name in play.hirelings else 10_000
        for name in among
    ]
    parts = [copper * weight // sum(weights) for weight in weights]
    return [part + (place < copper - sum(parts)) for place, part in enumerate(parts)]


def count_as_treasure(play: Play, who: str, copper: int) -> None:
    """What goes into a store was found by everyone."""
    finders = play.living if who in play.stores else [who] if who in play.roster else []
    for name, part in zip(finders, split(play, copper, finders), strict=True):
        play.game.treasure_found(play, name, part)


def pay_wages(play: Play, days: int) -> None:
    """What an employer cannot pay is owed, and is paid first at the next midnight."""
    for hireling in map(play.hireling, play.hirelings):
        due = min(hireling.wage * days + hireling.owed, limits.COPPER)
        if hireling.dead or not due:
            continue
        name, payer = hireling.name, hireling.employer
        can_pay = payer in (*play.roster, *play.stores) and not play[payer].dead
        paid = min(due, max(0, play.holder(payer).copper)) if can_pay else 0
        paid = min(paid, limits.COPPER - max(0, hireling.copper))
        play.change(name, copper=hireling.copper + paid, owed=due - paid)
        if paid:
            left = credit(play, payer, -paid)
            play.say(f"{payer} pays {name} {gp(paid)} for {plural(days, 'day')}: {left} left")
        if paid < due:
            play.say(f"{name} is owed {gp(due - paid)} in wages", "bad")
