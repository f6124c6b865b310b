"""A rough chance of winning, from the pace at which each side wears the other down."""

from math import erf, hypot, log, sqrt
from typing import NamedTuple

# Fitted to forecasts of random fights with up to 200 foes. Each is a logarithm of strength.
_PARTY_EDGE = 0.4  # it fells one foe at a time, while the foes spread their blows
_LUCK = 0.3  # how far one fight strays from the average
_DOUBT = 0.45  # what a sample of goes cannot show
_LEAST_MARGIN = 0.15


class Estimate(NamedTuple):
    win: float
    margin: float


class Pace(NamedTuple):
    """What a sample of one side's goes took from the other."""

    hp_taken: float  # by the whole side in a round, as a share of the other's
    blows: int  # how many of the goes took any


def _normal(value: float) -> float:
    return (1 + erf(value / sqrt(2))) / 2


def estimate(ours: Pace, theirs: Pace, most_rounds: int) -> Estimate:
    """By Lanchester's square law. Time alone wears the party down, since a draw is no win."""
    lead = log(max(ours.hp_taken, 1e-9) / hypot(theirs.hp_taken, 1 / most_rounds)) + _PARTY_EDGE
    doubt = sqrt(_DOUBT**2 + 1.5 / (ours.blows + 1) + 1.5 / (theirs.blows + 1))
    win = _normal(lead / hypot(_LUCK, doubt))
    ends = (_normal((lead + side * 2 * doubt) / _LUCK) for side in (-1, 1))
    return Estimate(win, max(_LEAST_MARGIN, *(abs(end - win) for end in ends)))
