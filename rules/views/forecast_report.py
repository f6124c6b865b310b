"""A forecast as far as it has got: in a sentence, as charts, and as JSON."""

from collections import Counter
from math import ceil
from typing import Any

from rules.base.odds import bar
from rules.base.reports import Report, Row, Section
from rules.base.text import percent
from rules.mechanics.combat.forecast import MOST_ROUNDS, Forecast

TACTICS = (
    "Each character attacks the foe with the fewest HP, with every swing of the weapon in hand. "
    "Each foe makes its routine on someone at random. Running effects count, and whoever is "
    "charmed or concentrating holds back. Those out of reach close by a range band a go. "
    "Left out: casting, features that are chosen, foes' alternatives such as breath, morale, "
    "fleeing and running out of missiles. "
    f"A fight that outlasts {MOST_ROUNDS} rounds is not a win."
)
_CHART_ROWS = 8


def verdict(tally: Forecast) -> str:
    """Empty until there is something to go on."""
    played = f"{tally.fights:,} fight{'s' * (tally.fights != 1)}"
    if rough := tally.rough_estimate:
        basis = f"roughly, after {played}" if tally.fights else "at a first guess"
        return f"The party wins {percent(rough.win)}, give or take {rough.margin:.0%}, {basis}."
    odds = f"The party wins {percent(tally.win)}, give or take {tally.margin:.1%}"
    return f"{odds}, over {played}." if tally.fights else ""


def _lengths(tally: Forecast) -> list[Row]:
    if not tally.rounds:
        return []
    lengths = sorted(tally.rounds.elements())
    low, high = lengths[0], lengths[len(lengths) * 98 // 100]
    size = ceil((high - low + 1) / _CHART_ROWS)
    starts = range(low, high + 1, size)
    counts = Counter(min((length - low) // size, len(starts) - 1) for length in lengths)
    rows = []
    for at, start in enumerate(starts):
        label = str(start) if size == 1 else f"{start}-{start + size - 1}"
        if start == starts[-1] and lengths[-1] >= start + size:
            label = f"{start}+"
        share, length = counts[at] / tally.fights, counts[at] / max(counts.values())
        rows.append(Row((label, percent(share), bar(length, 16))))
    return rows


def sections(tally: Forecast) -> list[Section]:
    n = max(1, tally.fights)
    downs = tuple(
        Row((name, percent(count / n), bar(count / n, 12))) for name, count in tally.downs.items()
    )
    return [
        Section("Forecast", text=verdict(tally)),
        Section("Rounds", tuple(_lengths(tally))),
        Section("Goes down", downs if tally.fights else ()),
        Section("Tactics", text=TACTICS),
    ]


def as_json(tally: Forecast) -> dict[str, Any]:
    n = max(1, tally.fights)
    win, margin = tally.rough_estimate or (tally.win, tally.margin)
    return {
        "win": win,
        "margin": margin,
        "fights": tally.fights,
        "rounds": {length: count / n for length, count in sorted(tally.rounds.items())},
        "down": {name: count / n for name, count in tally.downs.items()},
        "tactics": TACTICS,
    }


def report(tally: Forecast) -> Report:
    return Report((), as_json(tally), tuple(sections(tally)))
