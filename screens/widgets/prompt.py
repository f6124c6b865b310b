"""The prompt: one small question at the foot of the screen, with the party still in sight."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Input

from rules.base.errors import Refused
from screens.keys import FAR, MOVE_BINDINGS
from screens.widgets.bars import Hint
from screens.widgets.choices import ChoiceList
from screens.widgets.field import Field
from screens.widgets.panels import Quiet, TextPanel, set_titles
from screens.widgets.spans import Line, at_most, prose


class Dialogue:
    """What a prompt is asking, and what its keys then mean."""

    prompt: Prompt
    help_title = help = ""
    title = subtitle = ""

    def start(self) -> None:
        """Set the prompt's field and list up."""

    def lead(self, width: int) -> list[Line]:
        """What goes above the field."""
        return []

    def hints(self) -> Sequence[Hint]:
        return ()

    def is_key(self, character: str) -> bool:
        return False

    def press(self, character: str) -> None:
        """One for which `is_key` holds."""

    def typed(self) -> None:
        """The field's text has changed."""

    def submit(self) -> None:
        """May raise `Refused`, which leaves the prompt open with the reason."""

    def move(self, by: int) -> None:
        self.prompt.choices.move(by)

    def tab(self) -> None:
        self.move(1)

    def clicked(self) -> None:
        self.submit()

    def back(self) -> None:
        """Backspace, in an empty field."""

    def cancel(self) -> None:
        self.prompt.close()


class Prompt(Quiet):
    """It stays mounted, since a modal screen for each question would be three times as slow."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *MOVE_BINDINGS,
        Binding("shift+tab", "move(-1)"),
        Binding("tab", "tab"),
        Binding("backspace", "back"),
        Binding("escape", "cancel"),
        *(Binding(key, f"press({key!r})") for key in "yYnN?>123456789"),
        Binding("minus", "press('-')"),
        Binding("space", "press(' ')"),
    ]

    class Changed(Message):
        """It has opened or closed, or its keys are different."""

    class HelpWanted(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.dialogue: Dialogue | None = None
        self.error = ""

    def build(self) -> None:
        """Its parts wait until its screen has been shown, to keep start-up short."""
        if not self.children:
            self.lead, self.field = TextPanel("lead"), Field()
            self.choices, self.footnote = ChoiceList(), TextPanel("footnote")
            self.field.is_key = self._is_key
            self.mount(self.lead, self.field, self.choices, self.footnote)

    @property
    def inner_width(self) -> int:
        return self.screen.size.width - 4

    def open(self, dialogue: Dialogue) -> None:
        self.build()
        self.dialogue, dialogue.prompt, self.error = dialogue, self, ""
        self.choices.ticked, self.choices.most_ticked = [], 0
        dialogue.start()
        self.styles.offset = (0, -1)
        self.screen.set_focus(self.field, scroll_visible=False)
        self.redraw()

    def make_room(self, rows: int, footnote: bool = False) -> None:
        """The list keeps its height as it narrows, so that the field holds still."""
        self.choices.display, self.footnote.display = bool(rows), footnote
        if rows:
            self.choices.styles.height = rows

    def close(self) -> None:
        if self.dialogue:
            # Slid off the screen, since hiding it would repaint everything under it and around it.
            self.dialogue, self.styles.offset = None, (0, FAR)
            self.screen.set_focus(None)
            self.post_message(self.Changed())

    def redraw(self) -> None:
        if dialogue := self.dialogue:
            error = self.error
            set_titles(self, dialogue.title, dialogue.subtitle)
            self.lead.show(
                lambda width: dialogue.lead(width) + at_most(prose(error, width, "bad"), 6)
            )
            if self.footnote.display:
                self.footnote.show(self.choices.footnote)
            self.post_message(self.Changed())

    def _tell(self, method: str, *arguments: object) -> None:
        """Pass a key on to the dialogue, and show what came of it."""
        if self.dialogue:
            self.error = ""
            try:
                getattr(self.dialogue, method)(*arguments)
            except Refused as refusal:
                self.error = str(refusal)
            self.redraw()

    def _is_key(self, character: str) -> bool:
        wants_help = character == "?" and not self.field.value
        return wants_help or bool(self.dialogue and self.dialogue.is_key(character))

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self._tell("typed")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        self._tell("submit")

    def on_choice_list_clicked(self, event: ChoiceList.Clicked) -> None:
        event.stop()
        if event.chain == 1:  # the rest of a double click must not answer the next question
            self.choices.go_to(event.index)
            self._tell("clicked")

    def action_press(self, character: str) -> None:
        if character == "?":
            self.post_message(self.HelpWanted())
        else:
            self._tell("press", character)

    def action_move(self, by: int) -> None:
        self._tell("move", by)

    def action_tab(self) -> None:
        self._tell("tab")

    def action_back(self) -> None:
        self._tell("back")

    def action_cancel(self) -> None:
        self._tell("cancel")
