"""One foe's numbers, any of which the GM can change."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from rules.model.party import Foe
from rules.views.creatures import foe_sheet
from screens.bases.asking import AskingScreen
from screens.bases.dialog import Dialog
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.canvas import Canvas
from screens.widgets.sheet_layout import foe_picture

_WIDEST = 72


class FoeDialog(AskingScreen, Dialog):
    CSS_PATH = "foe.tcss"
    HELP_TITLE = "a foe"
    HELP = "Its numbers are its own, so a change here touches no other foe, nor the bestiary."
    DEFAULT_CLASSES = "dialog"
    BINDINGS: ClassVar[list[BindingType]] = Dialog.BINDINGS

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.grid = Canvas()

    def compose_body(self) -> ComposeResult:
        yield self.grid

    @property
    def who(self) -> str:
        return self.state.selection.cursor

    def draw(self) -> None:
        foe = self.state.play.creatures.get(self.who)
        if isinstance(foe, Foe):
            width, height = min(_WIDEST, self.app.size.width - 1), self.app.size.height - 2
            picture = foe_picture(foe_sheet(self.state.play, foe), width)
            self.grid.styles.width = width + (picture.height > height)
            self.grid.styles.height = min(height, picture.height)
            self.grid.show(picture, "identity 0")
        else:  # removed in another window
            self.prompt.close()
            self.action_close()

    def hints(self) -> Sequence[Hint]:
        edit = self.grid.current and self.grid.current.edit
        enter = Key("enter", edit.label if edit else "change")
        return (Key("up", "choose"), enter, Key("escape", "close"))

    def action_move(self, by: int) -> None:
        self.grid.move(by)
        self.draw_footer()

    def action_enter(self) -> None:
        self.runner.do(*self.grid.chosen_edit())

    def action_pick_stop(self, id: str) -> None:
        if self.grid.clicked(id):
            self.action_enter()
        self.draw_footer()
