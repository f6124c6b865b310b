"""The danger of each place's fight, worked out between keys."""

import asyncio
import random
import time
from collections.abc import Callable, Iterable

from rules.engine.game import Play
from rules.model.party import Item
from rules.verbs.danger import Danger, Groups, estimate

_SLICE, _PROGRESS = 0.004, 0.2  # seconds


def _heft(item: Item) -> object:
    """Even what stays in the pack counts, since it can encumber."""
    return item.name, item.count, item.load, item.in_use, item.plus, item.ac, item.damage


def _strength(play: Play) -> object:
    """What a forecast depends on, without the timers that move at every turn."""
    return (
        play.game,
        play.party.house,
        [
            (c.name, c.hp, c.max_hp, c.dead, [effect.name for effect in c.effects])
            for c in map(play.__getitem__, play.allies(""))
        ],
        [(c.level, c.stats, c.starting, [*map(_heft, c.items)]) for c in play.characters],
        [(ally.hd, ally.ac, ally.bab, ally.attacks) for ally in map(play.foe, play.followers)],
    )


class Dangers:
    def __init__(self, seed: int | None) -> None:
        self.known: dict[Groups, Danger | None] = {}  # None where there can be no forecast
        self._seed = seed
        self._strength: object = None

    def follow(self, play: Play) -> bool:
        """Forgets everything if the party has changed, and says whether it did."""
        was, self._strength = self._strength, _strength(play)
        if was != self._strength:
            self.known = {}
        return was != self._strength

    async def work_out(
        self, play: Play, fights: Iterable[Groups], tell: Callable[[], None]
    ) -> None:
        """The first is told at once, and the rest a few at a time."""
        known, told = self.known, 0.0
        for groups in fights:
            await asyncio.sleep(0.001)
            if not groups or groups in known:
                continue
            danger, until = None, time.monotonic() + _SLICE
            for step in estimate(play, groups, random.Random(self._seed).random):
                danger = step
                if time.monotonic() > until:
                    await asyncio.sleep(0.001)
                    until = time.monotonic() + _SLICE
            known[groups] = danger
            if time.monotonic() > told + _PROGRESS:
                tell()
                told = time.monotonic()
        tell()
