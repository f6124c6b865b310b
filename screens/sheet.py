"""The Sheet: everything about one character, and anything stored can be changed."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult

from rules.mechanics.gear import items
from rules.views.creatures import character_sheet
from screens import menus
from screens.bases.main import EMPTY_HINTS, MainScreen
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.canvas import Canvas
from screens.widgets.sheet_layout import HOME, character_picture
from screens.widgets.spans import clip


class SheetScreen(MainScreen):
    CSS_PATH = "sheet.tcss"
    HELP_TITLE = "the Sheet"
    HELP = (
        "Every number with its parts. Move with the arrows, and press [b]Enter[/] to change what "
        "is under the cursor, cast it or use it. What there is no room for is told at the foot, as "
        "the cursor reaches it. The menu has copy, rename, bench and remove.\n\n"
        "[i]Notes[/] are the player's. A [i]secret[/] is the GM's, and no player sees it."
    )
    enough_rows = 44

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.grid = Canvas()
        self._drawn_for: object = None

    def compose_main(self) -> ComposeResult:
        yield self.grid

    def draw(self) -> None:
        if self.state.character is None:
            self.grid.cursor, self._drawn_for = "", None
            self.show_nobody("Sheet")
            return
        self.show_body()
        play, size = self.state.play, (self.app.size.width, self.own_rows)
        sheet = character_sheet(play, self.state.character, gm=True)
        if (sheet, size, play.roster) != self._drawn_for:
            self._drawn_for = (sheet, size, play.roster)
            self.grid.show(character_picture(sheet, *size, play.roster), HOME)

    def _cursor_moved(self) -> None:
        self.draw_footer()
        about = self.grid.current.about if self.grid.current else ""
        self.state.say(clip(about, 2 * self.size.width - 20), "note")

    def hints(self) -> Sequence[Hint]:
        if not self.who:
            return EMPTY_HINTS
        edit = self.grid.current and self.grid.current.edit
        more = (("previous", "character"), ("menu", "copy or bench"), "undo", "level", "export")
        return (Key("enter", edit.label), *more) if edit else more

    def selected_arguments(self) -> dict[str, Any]:
        edit = self.grid.current and self.grid.current.edit
        args = edit.args if edit else {}
        return {key: args[key] for key in ("item", "spell", "effect") if key in args}

    def subject(self) -> str:
        selected = self.selected_arguments()
        item = "item" in selected and items.find_item(self.state.play, self.who, selected["item"])
        return selected.get("spell") or (item and item.id) or super().subject()

    def action_menu(self) -> None:
        self.runner.choose(self.require_someone(), menus.for_sheet(self.state, self.send))

    def action_move(self, by: int) -> None:
        self.grid.move(by)
        self._cursor_moved()

    def action_sideways(self, by: int) -> None:
        self.grid.walk(by, 0)
        self._cursor_moved()

    def action_enter(self) -> None:
        self.require_someone()
        self.runner.do(*self.grid.chosen_edit())

    def action_pick_stop(self, id: str) -> None:
        if self.grid.clicked(id):
            self.action_enter()
        else:
            self._cursor_moved()
