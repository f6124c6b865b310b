"""The forecast, which fills in while the keys still answer."""

import asyncio
import random
import time
from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from rules.mechanics.combat.forecast import Forecast
from rules.views import forecast_report
from screens.bases.dialog import ReadingDialog
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.panels import Page, TextPanel, set_titles
from screens.widgets.sections import document
from screens.widgets.spans import prose

_SLICE, _PAINTING, _PROGRESS = 0.003, 0.008, 0.25  # seconds
_HOPS = 6  # passes of the loop that take a key from its thread to the app


class ForecastDialog(ReadingDialog):
    CSS_PATH = "forecast.tcss"
    HELP_TITLE = "the forecast"
    HELP = (
        "The fight as it stands, played over and over by the tactics shown, until you stop it or "
        "the margin is half a percent. It changes nothing."
    )

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.verdict, self.tactics = TextPanel(), TextPanel()
        self.rounds, self.downs = TextPanel(), TextPanel()
        charts = HorizontalGroup(self.rounds, self.downs)
        self.page = Page(self.verdict, charts, self.tactics, id="page")
        self.running = False

    def compose(self) -> ComposeResult:
        yield from (self.page, self.footer)

    def show(self, fights: int | None = None) -> None:
        state, self.fights = self.state, fights
        self.tally = Forecast(state.play.game, state.party, random.Random(state.seed).random)
        self._steps, self.running = self.tally.refine(fights), True
        self.open()
        self.call_after_refresh(self.run_worker, self._play_fights, exclusive=True)

    async def _play_fights(self) -> None:
        """In slices, and none while a key is being dealt with."""
        tally, due = self.tally, 0.0
        while self.running and self in self.app.screen_stack:
            until = time.monotonic() + _SLICE
            self.running = any(time.monotonic() > until for _ in self._steps)
            if not self.running or (until > due and forecast_report.verdict(tally)):
                due = until + _PROGRESS
                self.redraw()
            await self._give_way()

    async def _give_way(self) -> None:
        """Briefly, since any timed wait on the loop would last a millisecond."""
        time.sleep(1e-5)  # for the threads that read keys and write frames
        for _ in range(_HOPS):
            await asyncio.sleep(0)
        while getattr(self.app, "has_input", False):
            await asyncio.sleep(_PAINTING)

    def draw(self) -> None:
        tally = self.tally
        verdict, rounds, downs, tactics = forecast_report.sections(tally)
        reddened = (row._replace(tone="bad") if row.cells[-1] else row for row in downs.rows)
        downs = downs._replace(rows=tuple(reddened))
        text = verdict.text or "Sizing up the two sides…"
        self.verdict.show(lambda width: prose(text, width, "bold"))
        for panel, section in ((self.rounds, rounds), (self.downs, downs), (self.tactics, tactics)):
            panel.show(partial(document, [section]))
        progress = f"{tally.fights:,} of {self.fights:,}" if self.fights else "refining"
        set_titles(self.page, verdict.title, progress * self.running)

    def hints(self) -> Sequence[Hint]:
        stop = [Key("enter", "stop here")] if self.running else []
        return (*stop, Key("up", "scroll"), Key("escape", "close"))

    def action_enter(self) -> None:
        if self.running:
            self.running = False
            self.redraw()
        else:
            self.action_close()
