"""The `:` bar: every verb, with completion and history."""

from collections.abc import Sequence

from rules.base import names
from rules.base.errors import Refused
from rules.verbs.call import read_line, split, verb_options
from rules.verbs.completion import complete
from rules.verbs.verb import Verb
from saves import command_history
from screens.running import VerbRunner
from screens.widgets.bars import Hint, Key
from screens.widgets.field import as_pasted
from screens.widgets.prompt import Dialogue
from screens.widgets.spans import Line, clamp, prose

_ROWS = 6
_LONGEST = 400  # a longer line is a paste, which is not worth completing
_APP_WORDS = {"q": "quit", "quit": "quit", "help": "help"}


class CommandDialogue(Dialogue):
    help_title = "the command bar"
    help = (
        "It takes every verb of the shell, with no quotes: [b]damage goblin 2 5[/]. With nobody "
        "named, a verb means whoever is selected. Up recalls earlier commands."
    )

    def __init__(self, runner: VerbRunner, text: str = "") -> None:
        self.runner, self.state, self.initial = runner, runner.state, text
        self.history = command_history.recall(self.state.session.home)
        self.steps_back = 0  # up the history
        self.verb: Verb | None = None  # once its word is finished

    def start(self) -> None:
        self.prompt.field.placeholder = "damage brann 5"
        self.prompt.make_room(_ROWS)
        self._write(self.initial)

    def _write(self, text: str) -> None:
        self.prompt.field.set_text(text)
        self.typed()

    def typed(self) -> None:
        state, text = self.state, self.prompt.field.value
        verbs, self.words = state.session.verbs, split(text[:_LONGEST])
        if not self.words or text.endswith(" "):
            self.words.append("")  # the word about to be typed
        self.replaces, found = complete(state.play, verbs, self.words, state.selection.character)
        self.prompt.choices.align_to(found)
        self.prompt.choices.fill(found if len(text) <= _LONGEST else [])
        named = names.matches(self.words[0], verb_options(verbs)) if len(self.words) > 1 else []
        self.verb = named[0].value if len(named) == 1 else None
        self.title = self.verb.usage if self.verb else "Command"

    def lead(self, width: int) -> list[Line]:
        if self.verb and not self.prompt.choices.entries:
            return prose(f"{self.verb.help} As in: {self.verb.example}", width, "dim")
        return []

    def hints(self) -> Sequence[Hint]:
        return (
            Key("enter", "run"),
            Key("tab", "complete"),
            Key("up", "history, choices"),
            Key("escape", "cancel"),
        )

    def tab(self) -> None:
        if option := self.prompt.choices.current:
            self._write(" ".join([*self.words[: -self.replaces], option.label, ""]))

    def clicked(self) -> None:
        self.tab()

    def move(self, by: int) -> None:
        if (by == -1 and not self.prompt.choices.highlighted) or (by == 1 and self.steps_back):
            self.steps_back = clamp(self.steps_back - by, 0, len(self.history))
            self._write(self.history[-self.steps_back] if self.steps_back else "")
        else:
            super().move(by)

    def back(self) -> None:
        self.cancel()

    def submit(self) -> None:
        prompt, session = self.prompt, self.state.session
        text = prompt.field.value.strip()
        prompt.close()
        if text.lower() in _APP_WORDS:
            prompt.call_later(prompt.screen.run_action, _APP_WORDS[text.lower()])
        elif text:
            try:
                options = self.runner.call_options()
                self.runner.attempt(read_line(as_pasted(text), session.verbs, **options))
            except Refused:
                prompt.open(CommandDialogue(self.runner, text))  # so that a slip can be mended
                raise
            prompt.app.call_after_refresh(command_history.keep, session.home, text)
