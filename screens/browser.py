"""What the Shop, Spells and Rules share: lists side by side, the first of which can be searched."""

from collections.abc import Sequence
from typing import Any

from screens.desk import Desk
from screens.view import MOVES, Hint, View
from screens.widgets.lines import Line, Span
from screens.widgets.picker import Cells, Picker

_ENDS_TYPING = ("enter", "escape", "tab")


def typing_hints(*own: Hint) -> Sequence[Hint]:
    return (("up", "choose"), *own, ("escape", "clear"))


class Browser(View):
    def __init__(self, desk: Desk, *panes: Picker) -> None:
        super().__init__(desk)
        self.panes, self.searched = panes, panes[0]
        self.pane = panes[0]
        self.typing = False
        self._stocked: object = None

    def restock(self) -> None:
        """Fill the lists, whenever the party or the selection has changed."""
        raise NotImplementedError

    def enter(self) -> None:
        """Do the obvious thing with the entry under the cursor."""

    def stock(self) -> None:
        now = (self.desk.play, self.desk.selected)
        if now != self._stocked:
            self._stocked = now
            self.restock()

    def search_line(self, width: int, what: str) -> Line:
        editor, click = self.searched.editor, ("search", None)
        key = Span(f"{self.desk.keymap.key('search')} ", "key bold", click)
        if self.typing:
            return [key, *editor.draw(width - 2, what)[0]]
        return [key, Span(editor.text or what, "" if editor.text else "dim", click)]

    def listing(
        self, pane: Picker, head: list[Line], width: int, height: int, cells_of: Cells
    ) -> list[Line]:
        """The inside of a pane's box: `head`, and under it as much of the list as fits."""
        return head + pane.draw(width - 4, height - 2 - len(head), self.pane is pane, cells_of)

    def typed(self, key: str) -> bool:
        if not self.typing:
            return False
        self.stock()
        self.typing = key not in _ENDS_TYPING
        if key == "escape":
            self.searched.clear()
        elif key == "enter":
            self.enter()
        elif self.typing:
            self.searched.key(key)
        return True

    def paste(self, text: str) -> bool:
        if self.typing:
            self.stock()
            self.searched.paste(text)
        return self.typing

    def opened(self, subject: str) -> None:
        self.typing = False

    def act(self, action: str, argument: Any = None) -> bool:
        self.stock()
        if self.typing and action in _ENDS_TYPING:
            return self.typed(action)
        self.typing = self.typing and action in MOVES
        clicked = next((pane for pane in self.panes if pane.id == action), None)
        if clicked and (clicked, argument) != (self.pane, self.pane.at):
            self.pane, clicked.at = clicked, argument
        elif clicked or action == "enter":
            self.enter()
        elif action in MOVES:
            self.pane.move(MOVES[action])
        elif action in ("tab", "shift+tab", "left", "right"):
            self.pane = self.panes[(self.panes.index(self.pane) + 1) % len(self.panes)]
        elif action == "search":
            self.typing, self.pane = True, self.searched
            self.searched.clear()
        elif action == "escape":
            self.searched.clear()
        else:
            return False
        return True
