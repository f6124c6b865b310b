"""Gold that comes and goes with nothing bought or sold."""

from collections.abc import Sequence

from rules.base.quantities import gp
from rules.engine.game import Play
from rules.mechanics.gear import purses


def earn(play: Play, who: Sequence[str], amount: int) -> None:
    for name, part in zip(who, purses.split(play, amount, who), strict=True):
        play.say(f"{name} earns {gp(part)}: {purses.credit(play, name, part)}", "good")
        purses.count_as_treasure(play, name, part)


def pay(play: Play, who: Sequence[str], amount: int) -> None:
    payers = [name for name in who if name not in play.hirelings] or who
    for name, part in zip(payers, purses.split(play, amount, payers), strict=True):
        play.say(f"{name} pays {gp(part)}: {purses.credit(play, name, -part)}")
