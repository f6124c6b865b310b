"""The latest roll with the log: above it, beside it, or on its border, as there is room."""

from collections.abc import Sequence

from textual.app import ComposeResult

from rules.base.reports import Line as LogLine
from screens.state import RECENT_LINES, AppState
from screens.widgets.latest_roll import HEIGHT, RollCard, latest_in, summary_line
from screens.widgets.log import LogPanel
from screens.widgets.panels import Quiet, set_titles
from screens.widgets.spans import Span

_BESIDE_FROM = 76  # columns


class Happenings(Quiet):
    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self.card, self.log_panel = RollCard(), LogPanel()
        self.card.display = False

    def compose(self) -> ComposeResult:
        yield from (self.card, self.log_panel)

    def show_roll(self, log: Sequence[LogLine], now: int, width: int, height: int) -> None:
        """With an empty `log` there is no card."""
        latest, is_tall = latest_in(log, now), height >= 2 * HEIGHT
        is_beside = not is_tall and height >= HEIGHT and width >= _BESIDE_FROM
        self.set_class(is_beside, "beside")
        self.card.display = bool(latest) and (is_tall or is_beside)
        if self.card.display:
            self.card.update(latest, height if is_beside else HEIGHT + (height >= 20))
        on_border = latest and not (self.card.display or latest.is_old)
        set_titles(self.log_panel, summary_line(latest) if latest and on_border else "Log")

    def show(self, state: AppState, width: int, height: int, with_roll: bool = True) -> None:
        earlier = [Span(f"{state.keymap.shown('log')} opens the earlier lines", "dim", "log")]
        more = len(state.log) == RECENT_LINES
        self.log_panel.know(state.play.creatures, state.play.foe_names)
        self.log_panel.show(state.log, state.fresh_lines, earlier if more else None)
        self.show_roll(state.rolls if with_roll else (), state.play.clock, width, height)
