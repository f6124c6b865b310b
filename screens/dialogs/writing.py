"""An editor for notes, and any other answer of several lines. It never drops a draft unasked."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import TextArea

from rules.base.errors import Refused
from rules.base.reports import Line
from rules.engine.port import Question
from screens.bases.backdrop import DimmingScreen
from screens.bases.framed import FramedScreen
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.panels import TextPanel, set_titles
from screens.widgets.spans import at_most, prose


class WritingDialog(FramedScreen, DimmingScreen, inherit_bindings=False):
    CSS_PATH = "writing.tcss"
    DEFAULT_CLASSES = "dialog"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,ctrl+s", "save", priority=True),
        Binding("ctrl+j,shift+enter", "new_line", priority=True),
        Binding("escape", "leave", priority=True),
        Binding("y", "save"),
        Binding("n", "discard"),
    ]

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.editor = TextArea(compact=True, highlight_cursor_line=False)
        self.editor.cursor_blink = False
        self.lead, self.warning = TextPanel(), TextPanel()
        self.box = Vertical(self.lead, self.editor, self.warning, id="page")
        self.error = ""
        self.leaving: Callable[[], object] | None = None  # what follows, while it asks

    def compose(self) -> ComposeResult:
        yield from (self.box, self.footer)

    def show(
        self, question: Question, answered: Callable[[Any], object], so_far: Sequence[Line]
    ) -> None:
        self.question, self.answered, self.so_far = question, answered, so_far[-3:]
        self.error, self.leaving = "", None
        self.app.push_screen(self)
        self.call_later(self._load, self.state.unsaved_texts.pop(question.text, question.current))

    def _load(self, text: str) -> None:
        self.editor.load_text(text)
        self.editor.move_cursor(self.editor.document.end)
        self.set_focus(self.editor)
        self.call_after_refresh(self.editor.scroll_cursor_visible)

    @property
    def has_draft(self) -> bool:
        return self.editor.text != self.question.current

    def draw(self) -> None:
        question, so_far = self.question, self.so_far
        fits = len(question.text) < min(self.size.width, 100) - 6 and "\n" not in question.text
        above = [*(line.text for line in so_far), question.text * (not fits), question.hint]
        warning = "Save what you have written?" if self.leaving else self.error
        tone = "warn bold" if self.leaving else "bad"
        set_titles(self.box, question.text * fits)
        self.lead.show(
            lambda width: at_most(prose("\n".join(filter(None, above)), width, "dim"), 8)
        )
        self.warning.show(lambda width: at_most(prose(warning, width, tone), 4))

    def hints(self) -> Sequence[Hint]:
        if self.leaving:
            return (Key("enter", "save"), Key("n", "throw it away"), Key("escape", "keep writing"))
        keys = (Key("enter", "save"), Key("ctrl+j", "new line"), Key("ctrl+z", "undo"))
        return (*keys, Key("escape", "cancel"))

    def ask_before(self, then: Callable[[], object]) -> None:
        """Ask what is to become of the draft, and `then` leave."""
        self.leaving = then
        self.set_focus(None)
        self.redraw()

    def on_descendant_focus(self) -> None:
        self.leaving = None
        self.redraw()

    def action_new_line(self) -> None:
        if not self.leaving:
            self.editor.replace("\n", *self.editor.selection, maintain_selection_offset=False)

    def action_save(self) -> None:
        question, text, then = self.question, self.editor.text, self.leaving
        try:
            answer = question.read(text) if question.read else text
        except Refused as refusal:
            self.error, self.leaving = str(refusal), None
            self.set_focus(self.editor)
            self.redraw()
            return
        self.app.pop_screen()
        try:
            self.answered(answer)
        except Refused as refusal:
            self.state.unsaved_texts[question.text] = text
            self.state.say(f"! {refusal} Open it again: your text is kept.", "bad")
            return
        if then:
            then()

    def action_discard(self) -> None:
        then = self.leaving
        self.app.pop_screen()
        if then:
            then()

    def action_leave(self) -> None:
        if self.leaving:
            self.set_focus(self.editor)
        elif self.has_draft:
            self.ask_before(lambda: None)
        else:
            self.app.pop_screen()
