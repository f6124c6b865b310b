"""Dice that need no party."""

from rules.base.dice import parse
from rules.base.reports import Line, Report, Roll
from rules.engine.port import Port


def roll(port: Port, text: str) -> Report:
    dice = parse(text, worded=True)
    total, shown = port.roll(dice, "Your roll", unprompted=True)
    working = f" {list(shown)}" if shown and list(shown) != [total] else ""
    said = f"{dice}{working} = {total} {dice.label}".rstrip()
    doing = f"{dice} {dice.label}".rstrip()
    record = Roll(doing, "rolled", True, tuple(shown), total, extent=working.strip())
    return Report(
        (Line(0, said, roll=record if shown else None),), {"total": total, "rolls": list(shown)}
    )


def odds(port: Port, text: str) -> Report:
    from rules.base.odds import distribution, mean
    from rules.views.odds_chart import chart

    dice = parse(text, worded=True)
    chances = distribution(dice)
    return Report((), {"mean": mean(chances), "chances": chances}, (chart(dice, chances),))
