"""The one clock. It jumps from event to event, so ten years take no longer than what happens."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules.base import limits
from rules.base.errors import Refused
from rules.base.quantities import DAY, HOUR, read_span
from rules.engine.game import Play
from rules.mechanics.creatures import effects, foes, order
from rules.mechanics.gear import lights, purses
from rules.mechanics.magic import consequences, steps
from rules.model.party import Character, Holder
from rules.model.vocabulary import Effect

if TYPE_CHECKING:
    from rules.mechanics.adventure.wandering import Checks

# A test that nobody can pass must not be made for ten years.
_MOST_REPEATS = 200


class Interrupted(Exception):
    """Something has come wandering, before the time was up."""


class Clock:
    """One stretch of passing time."""

    def __init__(self, play: Play, goes_are_played: bool = False) -> None:
        self.play, self.goes_are_played = play, goes_are_played
        self.repeats: Counter[tuple[str, str]] = Counter()
        self.checks: Checks | None = None
        self.end = 0

    def watch_for_wanderers(self, seconds: int) -> None:
        """Any who come before so long has passed make `run` raise `Interrupted`."""
        if self.play.party.adventure:
            from rules.mechanics.adventure.wandering import checks_to_make

            self.checks, self.end = checks_to_make(self.play), self.play.clock + seconds

    def interval(self, name: str, effect: Effect) -> int | None:
        """Seconds between its repeats. Where nobody is taking goes, a go is a round."""
        if self.repeats[name, effect.name] >= _MOST_REPEATS:
            return None
        round_seconds = self.play.game.round_seconds
        if effect.every == "go" or effect.until in ("go", "source-go"):
            return None if self.goes_are_played else round_seconds
        if not effect.every:
            return None
        amount, unit = read_span(effect.every, round_seconds, effect.source_level)
        return max(1, round(amount.average * unit))

    def timed(self) -> list[str]:
        game = self.play.game
        return [
            name
            for name, c in self.play.creatures.items()
            if c.effects
            or c.recharging
            or (isinstance(c, Character) and c.dead)
            or (isinstance(c, Holder) and game.profile(c).lights)
        ]

    def next_due(self, name: str) -> list[int]:
        creature = self.play[name]
        timers = [e.seconds_left for e in creature.effects]
        timers += [used.seconds_left for used in creature.recharging]
        due = [seconds for seconds in timers if seconds]
        for effect in creature.effects:
            if interval := self.interval(name, effect):
                due.append(interval - effect.elapsed)
        return due + lights.next_due(self.play, name)

    def until_next_event(self, most: int) -> int:
        return max(1, min([most, *(due for name in self.timed() for due in self.next_due(name))]))

    def run(self, seconds: int) -> None:
        play = self.play
        for name in waiting_on_goes(play):  # their go is not coming
            for effect in play[name].effects:
                _catch_up(play, name, effect, late=False, began_on="")
        while seconds:
            timed = self.timed()
            step = self.until_next_event(seconds) if timed else seconds
            if self.checks:
                step = min(step, self.checks.due - play.clock)
            later = play.clock + step
            midnights = later // DAY - play.clock // DAY
            if midnights and play.hirelings:
                play.clock = later // DAY * DAY  # so that the log has the wages at midnight
                purses.pay_wages(play, midnights)
            play.clock = later
            seconds -= step
            # Every timer moves before anything fires, so that what begins now is not yet aged.
            due = [(name, self.age(name, step)) for name in timed]
            for name, repeating in due:
                if name not in play.creatures:  # it vanished with its summoner's concentration
                    continue
                lights.burn(play, name, step)
                for effect in repeating:
                    self.come_round(name, effect)
                self.expire(name)
            if timed:
                consequences.settle(play)
            checks = self.checks
            if checks and checks.due == play.clock and checks.make() and play.clock < self.end:
                raise Interrupted

    def age(self, name: str, seconds: int) -> list[Effect]:
        """Move a creature's timers on, and give back the effects whose repeat is due."""
        play, creature = self.play, self.play[name]
        aged, due = [], []
        for effect in creature.effects:
            if effect.seconds_left:
                effect = replace(effect, seconds_left=max(0, effect.seconds_left - seconds))
            if interval := self.interval(name, effect):
                elapsed = effect.elapsed + seconds
                effect = replace(effect, elapsed=elapsed if elapsed < interval else 0)
                if elapsed >= interval and effect.late and self.goes_are_played:
                    effect = replace(effect, repeat_due=True)
                elif elapsed >= interval:
                    due.append(effect)
            aged.append(effect)
        recharging = []
        for used in creature.recharging:
            if used.seconds_left is None:
                recharging.append(used)
            elif used.seconds_left > seconds:
                recharging.append(replace(used, seconds_left=used.seconds_left - seconds))
            elif not (creature.dead or used.name in play.game.daily_rests):
                play.say_of(name, f"{name}'s {used.name} is ready again", "note")
        play.change(name, effects=tuple(aged), recharging=tuple(recharging))
        if isinstance(creature, Character) and creature.dead:
            play.change(name, dead_for=creature.dead_for + seconds)
        return due

    def come_round(self, name: str, effect: Effect) -> None:
        self.repeats[name, effect.name] += 1
        if effect.until in ("go", "source-go"):
            run_out(self.play, name, effect)
            return
        mark = len(self.play.lines)
        repeat(self.play, name, effect)
        nothing_new = not effect.repeat and effect in self.play[name].effects
        if nothing_new and self.repeats[name, effect.name] > 6:
            del self.play.lines[mark:]

    def expire(self, name: str) -> None:
        for effect in self.play[name].effects:
            held = self.goes_are_played and (effect.late or effect.began_on)
            if effect.seconds_left == 0 and not held:
                run_out(self.play, name, effect)


def waiting_on_goes(play: Play) -> list[str]:
    """Those with an effect whose time has come, and which waits for the right go to end."""
    return [
        name
        for name, creature in play.creatures.items()
        if creature.effects and any(e.seconds_left == 0 or e.repeat_due for e in creature.effects)
    ]


def _catch_up(play: Play, name: str, effect: Effect, late: bool, began_on: str) -> None:
    """Do what was held back, given the goes that it still waits for."""
    if effect.repeat_due and not late:
        effects.swap(play, name, effect, effect := replace(effect, repeat_due=False))
        repeat(play, name, effect)
    if effect.seconds_left == 0:
        effects.swap(play, name, effect, effect := replace(effect, late=late, began_on=began_on))
        if not (late or began_on):
            run_out(play, name, effect)


def end_go(play: Play, bearers: Sequence[str], whose: str) -> None:
    """A go ends, or is passed over, and so do the durations that began on it."""
    for name in bearers:
        for effect in play[name].effects:
            began_on = "" if effect.began_on == whose else effect.began_on
            _catch_up(play, name, effect, effect.late and name != whose, began_on)


def yield_to_unlisted_foes(play: Play, foes_strike: bool = False) -> None:
    """Foes who are not listed get no go, so theirs follows unannounced once the party has acted.

    What was due to end with the go before theirs must not last through their blows.
    """
    fight = play.fight
    if not fight or fight.foes or not fight.turn or fight.before[-1:] != (fight.turn,):
        return
    if (foes_strike or order.has_acted(play, fight.turn)) and (bearers := waiting_on_goes(play)):
        end_go(play, bearers, fight.turn)
        consequences.settle(play)


def begin_go(play: Play, name: str) -> None:
    """If the order has changed, a bearer still gets no more goes under an effect than it lasts."""
    for effect in play[name].effects:
        if effect.seconds_left == 0 and not effect.late:
            run_out(play, name, effect)
        elif effect.every == "go":
            repeat(play, name, effect)


def forget_goes(play: Play) -> None:
    """With the fight over, timers go by the clock alone."""
    for name, creature in play.creatures.items():
        if creature.effects:
            plain = (replace(effect, late=False, began_on="") for effect in creature.effects)
            play.change(name, effects=tuple(plain))


def repeat(play: Play, name: str, effect: Effect) -> None:
    """An effect comes round: the test to shake it off, and then whatever it does."""
    if effect not in play[name].effects or play[name].dead:
        return
    if effect.shake and play.game.resists(
        play, effect.source, name, effect.shake, effect.tags, effect.name
    ):
        effects.lift(play, name, lambda other: other == effect)
    else:
        steps.follow(play, name, effect, effect.repeat)


def run_out(play: Play, name: str, effect: Effect) -> None:
    if effect not in play[name].effects:
        return
    if not effect.then:
        effects.lift(play, name, lambda other: other == effect)
        return
    effects.swap(play, name, effect, None)
    steps.follow(play, name, effect, effect.then)


def pass_round(play: Play) -> None:
    Clock(play, goes_are_played=True).run(play.game.round_seconds)


def require_within_limit(seconds: int) -> None:
    if seconds > limits.YEARS * 365 * DAY:
        raise Refused(f"One wait lasts up to {limits.YEARS:,} years.")


def pass_time(play: Play, seconds: int, wanderers: bool = False) -> None:
    """Past an hour the app makes the rolls, so that a week asks nothing twice."""
    require_within_limit(seconds)
    time = Clock(play)
    if wanderers:
        time.watch_for_wanderers(seconds)
    try:
        with play.without_asking(seconds > HOUR):
            time.run(seconds)
    finally:
        foes.dismiss_the_gone(play)
