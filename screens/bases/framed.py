"""A screen with a footer of keys, which redraws itself from the app's state."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from textual import events
from textual.app import App
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from screens.navigation import screen_named
from screens.state import AppState
from screens.widgets.bars import Hint, KeyFooter


class FramedScreen(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)  # or all of it would be
    HELP: ClassVar[str] = ""  # in Textual's markup
    HELP_TITLE: ClassVar[str] = ""

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self.state, self.footer = state, KeyFooter()
        self._redraw_due, self._styled_in = False, self.app.theme

    @classmethod
    def installed(cls, app: App[Any], state: AppState) -> Self:
        """The app's one screen of this class, which is made on first use and then kept."""
        if not app.is_screen_installed(cls.__name__):
            screen = cls(state)
            # Read here, because Textual would restyle every widget of every screen after it.
            app.stylesheet.read_all([*screen.css_path])
            app.install_screen(screen, cls.__name__)
        return app.get_screen(cls.__name__, cls)

    def draw(self) -> None:
        """Show the state in this screen's own widgets."""

    def hints(self) -> Sequence[Hint]:
        """The keys for the footer, the commonest first."""
        return ()

    def help_text(self) -> tuple[str, str]:
        """A title and a few sentences about whatever has the focus."""
        return self.HELP_TITLE, self.HELP

    def show_help(self, title: str, about: str, hints: Sequence[Hint]) -> None:
        screen_named(self.app, self.state, "dialogs.help").show(title, about, hints)

    def action_help(self) -> None:
        self.show_help(*self.help_text(), self.hints())

    def draw_footer(self) -> None:
        self.footer.update(self.state.keymap, self.hints())

    def redraw(self) -> None:
        self._redraw_due = False
        self.draw()
        self.draw_footer()

    def redraw_soon(self) -> None:
        """Once, however many things change meanwhile."""
        if not self._redraw_due:
            self._redraw_due = True
            self.call_later(self.redraw)

    async def build_ahead(self) -> None:
        """Mount it without showing it, for which Textual has no public way."""
        await self.app._get_screen(self)[1]

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = self._styled_in != self.app.theme
        self._styled_in = self.app.theme
        self.redraw()

    def _compositor_refresh(self) -> None:
        """Textual would draw a frame in the middle of a batch, only to throw it away.

        And as a screen opens it would draw one for the layout, and then at once another.
        """
        if self.app._batch_count:
            self.refresh()
        elif not (self._layout_required and self._repaint_required):
            super()._compositor_refresh()

    def on_resize(self) -> None:
        if self in self.app.screen_stack:
            self.redraw_soon()
