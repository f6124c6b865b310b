"""The whole log, to read back through or to search."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input

from rules.base.reports import Line
from rules.base.text import fold
from screens.bases.dialog import ReadingDialog
from screens.keys import ACTIONS, FAR
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.field import Field
from screens.widgets.log import LogPanel
from screens.widgets.panels import set_titles
from screens.widgets.spans import Span

_AT_FIRST = 2_000  # lines. Laying out years of them would hold up the first keys


class LogDialog(ReadingDialog):
    CSS_PATH = "log.tcss"
    HELP_TITLE = "the log"
    HELP = "Everything that has happened, less what was undone. Drag to select, and ^c copies."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(ACTIONS["search"].key, "search", id="search"),
        Binding(ACTIONS["log"].key, "close", id="log"),
        Binding("escape", "back"),
    ]
    page: LogPanel

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.field, self.page = Field(), LogPanel(dated=True)
        self.box = Vertical(self.page, self.field, id="page")
        self.lines: Sequence[Line] = ()
        self.has_earlier = False  # than those that have been read

    def compose(self) -> ComposeResult:
        yield from (self.box, self.footer)

    def on_mount(self) -> None:
        self.watch(self.page, "scroll_y", self._scrolled, init=False)

    def show(self, most: int | None = None) -> None:
        """It opens on the latest lines, which are at hand, and reads more as they are wanted."""
        self.has_earlier = False
        self.lines = self.state.log[-most:] if most else self.state.log
        self.field.set_text("")
        self.field.placeholder = f"{self.state.keymap.shown('search')} searches the log"
        self.set_focus(None)
        self.open()
        self.call_after_refresh(self._read, most or _AT_FIRST, may_read_on=not most)

    def _read(self, most: int | None, may_read_on: bool = False) -> None:
        with self.state.saying_refusals():
            if save := self.state.session.save:
                self.lines = save.log(most)
                self.has_earlier = may_read_on and len(self.lines) == most
                self.redraw()

    def _read_earlier(self) -> None:
        """The lines in sight stay where they are."""
        if self.has_earlier:
            self.has_earlier, from_foot = False, self.page.virtual_size.height - self.page.scroll_y
            self._read(None)
            self.page.jump_to(int(self.page.virtual_size.height - from_foot))

    def _scrolled(self, was: float, now: float) -> None:
        if now < min(was, self.page.size.height):
            self.call_later(self._read_earlier)

    def draw(self) -> None:
        wanted, lines = fold(self.field.value), self.lines
        count = f"{len(lines):,} lines" if len(lines) != 1 else "1 line"
        if self.has_earlier:
            count = f"the latest {count}"
        if wanted:
            lines = [line for line in lines if wanted in line.text.casefold()]
            count = f"{len(lines):,} of {count}"
        self.page.search = wanted
        self.page.know(self.state.play.creatures, self.state.play.foe_names)
        nothing = "Nothing matches." if wanted else "Nothing has happened yet."
        self.page.show(lines, first_row=None if lines else [Span(nothing, "dim")])
        self.page.refresh()
        set_titles(self.box, "Log", count)

    def hints(self) -> Sequence[Hint]:
        if self.focused is self.field:
            return (Key("up", "scroll"), Key("enter", "keep"), Key("escape", "clear"))
        back = Key("escape", "clear" if self.field.value else "close")
        return (Key("up", "scroll"), Key("space", "page"), "search", back)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "pass_on" or self.focused is not self.field

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value:
            self._read_earlier()
        self.redraw()

    def on_input_submitted(self) -> None:
        self.set_focus(None)
        self.draw_footer()

    def action_move(self, by: int) -> None:
        if by == -FAR:
            self._read_earlier()
        super().action_move(by)

    def action_search(self) -> None:
        self.set_focus(self.field)
        self.field.select_all()
        self.draw_footer()

    def action_back(self) -> None:
        if self.field.value or self.focused is self.field:
            self.field.set_text("")
            self.set_focus(None)
            self.redraw()
        else:
            self.action_close()
