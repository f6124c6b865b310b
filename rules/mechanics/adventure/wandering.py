"""Wandering checks, which the clock makes while the party is in a place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rules.base.dice import parse
from rules.base.errors import Refused
from rules.base.quantities import read_span
from rules.base.reports import Roll
from rules.engine.game import Play
from rules.mechanics.adventure import places

if TYPE_CHECKING:
    from rules.readers.adventure.document import Adventure
    from rules.readers.adventure.records import Wandering

_MISSES_LOGGED = 12


class Checks:
    """Those of one stretch of time, in one place."""

    def __init__(self, play: Play, adventure: Adventure, rule: Wandering) -> None:
        self.play, self.adventure, self.rule = play, adventure, rule
        self.every = rule.every * read_span(rule.unit, play.game.round_seconds)[1]
        self.last = min(places.progress(play).checked, play.clock)
        self.due = self.last + self.every
        if self.due <= play.clock:  # it fell due in a fight
            self.due = play.clock + play.game.round_seconds
        self.misses = 0

    def make(self) -> bool:
        """Whether something comes."""
        play, rule = self.play, self.rule
        self.last = play.clock - (play.clock - self.last) % self.every
        self.due = self.last + self.every
        places.change(play, checked=self.last)
        why = f"Wandering check, {rule.chance} in {rule.sides}"
        total, shown = play.roll_shown(parse(f"d{rule.sides}"), why)
        outcome = "nothing comes" if total > rule.chance else "something comes"
        record = Roll.needing("Wandering check", outcome, total, rule.sides, 1, rule.chance)
        if not record.passed:
            self.misses += 1
            if self.misses <= _MISSES_LOGGED:
                play.say_roll(record, f"No wanderers: {shown}", "", "")
            return False
        from rules.mechanics.adventure.tables import Rolling

        play.say_roll(record, f"Wandering check, {shown}: {outcome}", "warn", "")
        try:
            table = self.adventure.table(rule.table)
        except Refused as refusal:
            play.tell_gm(str(refusal), "warn")
        else:
            rolling = Rolling(play, self.adventure, table)
            rolling.log(is_sequel=True)
            rolling.offer()
        return True


def checks_here(play: Play) -> Checks | None:
    """Raises `Refused` if the party's place cannot be read."""
    if not places.progress(play).place:
        return None
    adventure, _, heading = places.here(play)
    rule = adventure.wandering(heading.key)
    return Checks(play, adventure, rule) if rule and rule.chance else None


def checks_to_make(play: Play) -> Checks | None:
    """There are none during a fight. Without the file, time passes all the same."""
    if play.fight and play.fight.round:
        return None
    try:
        return checks_here(play)
    except Refused as refusal:
        play.tell_gm(f"No wandering checks: {refusal}", "warn")
        return None
