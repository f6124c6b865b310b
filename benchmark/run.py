"""One run of the benchmark: its parties, its programs, and how many samples it takes."""

import time
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from benchmark.parties import USUAL, Parties, Size
from benchmark.programs import App, Bare


class Run(NamedTuple):
    parties: Parties
    games: list[str]
    quick: bool

    def times(self, full: int) -> int:
        return max(1, full // 4) if self.quick else full

    def medians(self, full: int, *timed: Callable[[], float]) -> list[float]:
        """Of each, sampled in turn."""
        rounds = [[each() for each in timed] for _ in range(self.times(full))]
        return list(map(median, zip(*rounds, strict=True)))

    def bare(self) -> Bare:
        return Bare(self.parties.folder)

    def app(self, game: str, size: Size = USUAL) -> App:
        return self.idle(App(self.parties.home(game, size)))

    def idle(self, app: App) -> App:
        """Once it has been idle for a second."""
        time.sleep(1)
        return app
