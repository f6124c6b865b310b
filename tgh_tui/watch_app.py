"""The players' window."""

from tgh_tui.window import POLL_SECONDS, Window

# isort: split
from rules.base.errors import Refused
from rules.views.players import LOG_LINES, PlayersView, players_view
from saves.session import Session
from screens.watch import WatchScreen


class WatchApp(Window):
    """It stays on the party that it opened with."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.home.settings().theme)
        self.session = session
        self.view_screen = WatchScreen(None)

    def on_mount(self) -> None:
        self.view_screen.view = self._players_view()
        self.push_screen(self.view_screen)
        self.set_interval(POLL_SECONDS, self.take_outside_changes)
        self.collect_garbage_from_here()

    def _players_view(self) -> PlayersView | None:
        try:
            play, save = self.session.play(), self.session.save
            return players_view(play, save.log(5 * LOG_LINES) if save else ())
        except Refused:
            return None  # the reason might quote the GM's notes

    def take_outside_changes(self) -> None:
        save = self.session.save
        edited = self.session.adventures.changed()
        if edited or (save.changed() if save else self.session.home.last()):
            self.view_screen.show(self._players_view())
