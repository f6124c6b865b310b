"""What Plan and Compare share: a foe to measure against, and changes to try. Nothing is saved."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widget import Widget

from rules.base.errors import Refused
from rules.base.reports import Option
from rules.engine.port import Question
from rules.verbs import binding
from rules.verbs.call import Call
from rules.verbs.choices import monster_options
from screens.bases.asking import AskingScreen
from screens.bases.dialog import Dialog
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.spans import Span, clamp

_HARDEST = 20  # in HD, for the arrows
_CHANGES = "STR 16, level 5, swap STR DEX, a class, leather, no shield"


class WhatIfDialog(AskingScreen, Dialog):
    DEFAULT_CLASSES = "dialog"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "who"),
        Binding("f", "foe"),
        Binding("c", "change"),
        Binding("backspace", "take_back"),
        Binding("left", "harder(-1)"),
        Binding("right", "harder(1)"),
        *Dialog.BINDINGS,
    ]

    box: Widget

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.asked: dict[str, Any] = {}  # the verb's arguments
        self._worked_for: object = None

    def compose_body(self) -> ComposeResult:
        yield self.box

    def work_out(self, **asked: Any) -> None:
        """Find what there is to show. Raises `Refused`."""
        raise NotImplementedError

    def usual_hd(self) -> int:
        """Of the foe being shown, from which the arrows start."""
        raise NotImplementedError

    def try_out(self, **changes: Any) -> None:
        """What is refused leaves everything as it was."""
        self.work_out(**self.asked | changes)
        self.asked, self._worked_for = self.asked | changes, self.state.play
        self.redraw_soon()

    def arguments_of(self, call: Call) -> dict[str, Any]:
        self.asked = {}
        return {"change": [], "against": "", "who": ""} | binding.bind(self.state.play, call)

    def redraw(self) -> None:
        if self._worked_for is not self.state.play:  # changed in another window
            try:
                self.try_out()
            except Refused:
                self.prompt.close()
                self.action_close()
                return
        super().redraw()

    def last_hints(self) -> Sequence[Hint]:
        return (Key("escape", "close"),)

    def change_hints(self) -> list[Hint]:
        return [Key("c", "change"), *([Key("backspace", "unchange")] * bool(self.asked["change"]))]

    def changes_span(self) -> Span:
        changes = ", ".join(self.asked["change"])
        return Span(f"Changed: {changes}. " if changes else "", "warn", "change")

    def ask(self, question: Question, attempt: Callable[[Any], object]) -> None:
        """Typed text that is refused stays in the prompt, to be mended."""

        def read(text: str) -> None:
            attempt(text)

        self.runner.ask(question._replace(read=read), lambda value: value and attempt(value))

    def action_who(self) -> None:
        """Ask who is to be shown."""
        raise NotImplementedError

    def action_enter(self) -> None:
        self.action_who()

    def action_foe(self) -> None:
        creatures = [o._replace(value=o.label) for o in monster_options(self.state.play, {})]
        options = [Option("Typical", "typical", "a foe that suits the level"), *creatures]
        question = Question("choose", "Against", options, "a creature, or a number of Hit Dice")
        self.ask(question, lambda text: self.try_out(against=text))

    def action_harder(self, by: int) -> None:
        against = self.asked["against"]
        hd = int(against) if against.isdecimal() else self.usual_hd()
        self.try_out(against=str(clamp(hd + by, 1, _HARDEST)))

    def action_change(self) -> None:
        def attempt(text: str) -> None:
            if text.strip():
                self.try_out(change=[*self.asked["change"], text.strip()])

        self.ask(Question("type", "What if? Nothing is saved", hint=_CHANGES), attempt)

    def action_take_back(self) -> None:
        self.try_out(change=self.asked["change"][:-1])
