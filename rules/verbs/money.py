"""Gold that comes and goes with nothing bought or sold."""

from collections.abc import Sequence

from rules.base.quantities import Payment, gp
from rules.engine.game import Play
from rules.mechanics.gear import purses


def _share(whole: Payment, copper: int) -> str:
    return f"{gp(copper)} {whole.reason}".rstrip()


def earn(play: Play, who: Sequence[str], amount: Payment) -> None:
    for name, part in zip(who, purses.split(play, amount.copper, who), strict=True):
        play.say(f"{name} earns {_share(amount, part)}: {purses.credit(play, name, part)}", "good")
        purses.count_as_treasure(play, name, part)


def pay(play: Play, who: Sequence[str], amount: Payment) -> None:
    payers = [name for name in who if name not in play.hirelings] or who
    for name, part in zip(payers, purses.split(play, amount.copper, payers), strict=True):
        play.say(f"{name} pays {_share(amount, part)}: {purses.credit(play, name, -part)}")
