"""One version of the party, and the pages drawn from it. Each is drawn when it is first wanted."""

from functools import cached_property

import msgspec

from rules.base.reports import Line
from rules.base.text import plural
from rules.engine.game import Play
from rules.mechanics.creatures import order
from rules.views.handouts import for_players
from rules.views.player_moves import player_moves
from rules.views.players import players_view
from tgh_tui.phones import table_pages
from tgh_tui.phones.own_pages import OwnPages

Parts = dict[str, msgspec.Raw]
NOTHING = msgspec.Raw(b"null")


def encoded(**parts: object) -> Parts:
    return {name: msgspec.Raw(msgspec.json.encode(part)) for name, part in parts.items()}


class Scene:
    def __init__(self, play: Play, log: list[Line], shows_odds: bool) -> None:
        self.play, self.shows_odds = play, shows_odds
        self.view, self.handout = players_view(play, log), for_players(play)
        self._own: dict[str, tuple[OwnPages, Parts]] = {}

    @cached_property
    def shared_parts(self) -> Parts:
        return encoded(
            table=table_pages.table_page(self.view, self.handout),
            log=table_pages.log_page(self.view.log),
            journal=table_pages.journal_pages(self.view),
        )

    def _go_of(self, name: str) -> str:
        """What is left of their go, if they have it."""
        if not (self.view.fight and self.view.fight.turn == name):
            return ""
        made = order.swings_made(self.play, name)
        if not made:
            return "Your go"
        left = order.swings_in_go(self.play, name) - made
        return f"Your go: {plural(left, 'swing')} left" if left > 0 else "You have acted"

    def own(self, name: str) -> tuple[OwnPages, Parts]:
        if name not in self._own:
            moves = player_moves(self.play, self.handout, name, self.shows_odds)
            pages = OwnPages(self.handout, name, moves, self._go_of(name))
            self._own[name] = pages, encoded(sheet=pages.sheet, gear=pages.gear, magic=pages.magic)
        return self._own[name]
