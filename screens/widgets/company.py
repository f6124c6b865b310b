"""The selected character beside the log; or, where there is room, the whole party."""

from math import ceil

from textual.app import ComposeResult
from textual.containers import Grid, Horizontal

from rules.mechanics.creatures import order
from screens.state import AppState
from screens.widgets.glance import Glance
from screens.widgets.happenings import Happenings
from screens.widgets.panels import Stack
from screens.widgets.spans import clamp

_PANEL_WIDTH, _PANEL_HEIGHT, _LOG_WIDTH = 39, 12, 42  # the least
_FOE_HEIGHT = 9


class Company(Horizontal):
    BLANK = True

    def __init__(self) -> None:
        super().__init__()
        self.glances, self.grid = list[Glance](), Grid(id="glances")
        self.foe: Glance | None = None
        self.happenings = Happenings()
        self.side = Stack(self.happenings)

    def compose(self) -> ComposeResult:
        yield from (self.grid, self.side)

    def show(
        self,
        state: AppState,
        height: int,
        who: str,
        foe: str = "",
        cursor: str = "",
        with_roll: bool = True,
    ) -> None:
        """With no `who`, the log has the whole width. A `foe` gets a panel above the log."""
        self.grid.display = bool(who)
        width = self.app.size.width
        if who:
            width -= self._show_party(state, width, height, who, cursor or who)
        if foe and not self.foe:
            self.foe = Glance("foe")
            self.foe.styles.height = _FOE_HEIGHT
            self.side.mount(self.foe, before=0)
        if self.foe:
            self.foe.display = bool(foe)
            if foe:
                self.foe.show(state.play, foe, _FOE_HEIGHT)
        self.happenings.show(state, width, height - _FOE_HEIGHT * bool(foe), with_roll)

    def _show_party(self, state: AppState, width: int, height: int, who: str, cursor: str) -> int:
        """Gives the width taken."""
        across, down = max(1, (width - _LOG_WIDTH) // _PANEL_WIDTH), max(1, height // _PANEL_HEIGHT)
        names = state.play.active
        if state.play.fight:  # in which the long dead have no place
            shown = {who, *order.everyone(state.play)}
            names = [name for name in names if name in shown]
        if who not in names or len(names) > across * down:
            names = [who]
        across = ceil(len(names) / down)
        each = clamp((width - 60) // across, min(_PANEL_WIDTH, width // 2), 52)
        self.grid.styles.width = each * across
        if self.grid.styles.grid_size_columns != across:
            self.grid.styles.grid_size_columns = across
        while len(self.glances) < len(names):
            self.glances.append(Glance())
            self.grid.mount(self.glances[-1])
        for at, glance in enumerate(self.glances):
            glance.display = at < len(names)
        for glance, name in zip(self.glances, names, strict=False):
            glance.show(state.play, name, height // ceil(len(names) / across), name == cursor)
            glance.set_class(name == who and len(names) > 1, "lit")
        return each * across
