"""One of the rules' questions, in the prompt."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from rules.base import names
from rules.base.errors import Refused
from rules.base.reports import Line as LogLine
from rules.base.reports import Option
from rules.base.text import capitalised
from rules.engine.port import THE_REST, Question
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.field import as_pasted
from screens.widgets.prompt import Dialogue
from screens.widgets.spans import Line, at_most, cells, prose

_COUNT = re.compile(r"\s*([0-9]+|[0-9]*d[0-9]+|some)(\s+|$)", re.IGNORECASE)
_AS_TYPED = object()
_HELP = {
    "roll": "Roll your own dice, and type what they show, before any modifier. Enter alone lets "
    "the app roll this one. Nothing happens until the last question is answered.",
    "choose": "Type a few letters to narrow the list, and press Enter.",
    "several": "Tick each one that you want. Minus unticks them all. To take just one, type its "
    "name and press Enter.",
    "confirm": "This breaks a rule of the game. It is your table: go ahead, and the log says so.",
    "type": "Type your answer, and press Enter. Where a number is wanted, dice will do.",
}


class QuestionDialogue(Dialogue):
    def __init__(
        self,
        state: AppState,
        question: Question,
        answered: Callable[[Any], object],
        so_far: Sequence[LogLine] = (),
        back: Callable[[], object] | None = None,
        pass_on: Callable[[], object] | None = None,
        cancelled: Callable[[], object] | None = None,
        put_off: Callable[[], object] | None = None,
    ) -> None:
        self.state, self.question, self.answered = state, question, answered
        self.so_far, self.ask_again = so_far[-3:], back
        self.pass_on, self.cancelled, self.put_off = pass_on, cancelled, put_off
        self._text_is_title = False
        self.help_title, self.help = "this question", _HELP[question.kind]
        if pass_on:
            self.help += f" > passes it to {question.who}'s phone."

    @property
    def text(self) -> str:
        return self.prompt.field.value

    def start(self) -> None:
        question, prompt = self.question, self.prompt
        choices, options, width = prompt.choices, question.options, prompt.inner_width
        fits = cells(question.text) <= width - 2 and "\n" not in question.text
        self._text_is_title = fits
        title = question.text if fits else "Roll" if question.kind == "roll" else ""
        self.title = "Go ahead anyway?" if question.kind == "confirm" else title
        hints = {"roll": "what the dice show", "confirm": "Enter goes ahead, and Escape cancels"}
        if self.put_off:
            hints["confirm"] = "Enter allows it, n refuses, and Escape puts it off"
        hint = hints.get(question.kind) or question.hint or "type to search" * bool(options)
        # A hint that would be cut short, or hidden by the text, goes above the field.
        self._hint_above = question.kind == "roll" or bool(question.current) or cells(hint) >= width
        prompt.field.placeholder = "" if self._hint_above and hint == question.hint else hint
        prompt.field.set_text(question.current, selected=not question.adds_to_current)
        if not options:
            prompt.make_room(0)
            return
        choices.ticked, choices.most_ticked = list(question.chosen), question.most
        choices.align_to(options)
        footnote = choices.is_cut_short(max(options, key=lambda o: len(o.detail)), width + 1)
        height = prompt.screen.size.height
        room = min(max(9, height // 2 - 3), height - 6 - len(self.lead(width))) - 2 * footnote
        prompt.make_room(max(1, min(len(options) + bool(question.read), room)), footnote)
        choices.fill(options)
        target = self.state.selection.target
        if self.state.play.is_hostile(options[0].label) and target in (o.label for o in options):
            # Where any foe would do, start from the one already chosen.
            choices.find(lambda option: option.label == target)
            if len(question.chosen) == 1:
                choices.ticked = [target]
        self._count_ticks()

    def _count_ticks(self) -> None:
        choices = self.prompt.choices
        if not choices.entries:
            self.subtitle = "Nothing matches"
        elif choices.most_ticked:
            is_limited = choices.most_ticked < len(self.question.options)
            limit = f", {choices.most_ticked} at most" * is_limited
            self.subtitle = f"{len(choices.ticked)} ticked{limit}"
        else:
            self.subtitle = ""

    def lead(self, width: int) -> list[Line]:
        question = self.question
        lines = [x for entry in self.so_far for x in prose(entry.text, width, entry.tone or "dim")]
        if question.kind == "confirm":
            return lines[-3:] + at_most(prose(question.text, width, "warn bold"), 8)
        lines = lines[-3:]
        if not self._text_is_title:
            lines += at_most(prose(question.text, width, "bold"), 6)
        if self._hint_above:
            lines += at_most(prose(capitalised(question.hint), width, "bold"), 4)
        return lines

    def hints(self) -> Sequence[Hint]:
        if self.put_off:
            return [Key("enter", "allow"), Key("n", "refuse"), Key("escape", "later")]
        to_phone = [Key(">", "to phone")] if self.pass_on else []
        return [*to_phone, *self._usual_hints()]

    def _usual_hints(self) -> Sequence[Hint]:
        kind, cancel = self.question.kind, Key("escape", "cancel")
        if kind == "roll":
            has_room = self.ask_again and not self.pass_on  # in 80 columns
            back = [Key("backspace", "back")] if has_room else []
            stated = [Key("y", "pass"), Key("n", "fail")] if self.question.hint else []
            enter = Key("enter", "ok" if self.text else "app rolls")
            rest = [] if self.text else [Key("tab", "and the rest")]
            return [enter, *rest, *stated, *back, cancel]
        ticking = [Key("space", "tick"), Key("-", "untick all")]
        return {
            "confirm": [Key("enter", "go ahead"), cancel],
            "several": [Key("up", "choose"), *ticking, Key("enter", "done"), cancel],
            "choose": [Key("up", "choose"), Key("enter", "ok"), cancel],
        }.get(kind, [Key("enter", "done"), cancel])

    def _count(self) -> str:
        found = self.question.counted and _COUNT.match(self.text)
        return found[0] if found else ""

    def typed(self) -> None:
        question = self.question
        if question.options:
            words = self.text.removeprefix(self._count())
            found = names.search(words[:200], question.options)
            if question.read and words.strip():
                found.append(Option(self.text.strip()[:200], _AS_TYPED, "as typed"))
            self.prompt.choices.fill(found)
            self._count_ticks()

    def _answer(self) -> Any:
        question, choices = self.question, self.prompt.choices
        chosen = choices.current if question.options else None
        if question.kind == "confirm":
            return True
        if question.kind == "several":
            return (chosen.value,) if self.text and chosen else tuple(choices.ticked)
        if chosen and chosen.value is not _AS_TYPED:
            counted = f"{self._count().strip()} {chosen.value}".strip()
            return counted if question.counted else chosen.value
        if question.read is None:
            raise Refused("Nothing matches. Try fewer letters.")
        return question.read(as_pasted(self.text))

    def _finish(self, then: Callable[[], object]) -> None:
        self.prompt.close()
        with self.state.saying_refusals():
            then()

    def submit(self) -> None:
        try:
            answer = self._answer()
        except Refused:
            self.prompt.field.select_all()  # so that typing replaces it
            raise
        self._finish(lambda: self.answered(answer))

    def is_key(self, character: str) -> bool:
        kind = self.question.kind
        states_outcome = kind == "roll" and bool(self.question.hint) and not self.text
        return (
            kind == "confirm"
            or (character == ">" and self.pass_on is not None)
            or (kind == "several" and character == " ")
            or (kind == "several" and character == "-" and not self.text)
            or (states_outcome and character in "yYnN")
        )

    def press(self, character: str) -> None:
        kind = self.question.kind
        if character == ">" and self.pass_on:
            self._finish(self.pass_on)
        elif kind == "several" and character == "-":
            self.prompt.choices.ticked = []
            self.prompt.choices.fill(self.question.options, keep_place=True)
            self._count_ticks()
        elif kind == "several":
            self.clicked()
        elif kind == "roll":
            self.prompt.field.set_text(character)
            self.submit()
        elif character in "yY":
            self.submit()
        elif character in "nN":
            self._decline()

    def clicked(self) -> None:
        if self.question.kind != "several":
            self.submit()
            return
        self.prompt.choices.tick()
        self.prompt.field.set_text("")
        self.prompt.choices.fill(self.question.options, keep_place=True)
        self._count_ticks()

    def tab(self) -> None:
        if self.question.kind != "roll":
            self.move(1)
        elif self.text:  # a die that was thrown is never rolled again
            self.submit()
        else:
            self._finish(lambda: self.answered(THE_REST))

    def back(self) -> None:
        if self.ask_again:
            self._finish(self.ask_again)

    def cancel(self) -> None:
        if self.put_off:
            self._finish(self.put_off)
        else:
            self._decline()

    def _decline(self) -> None:
        self.prompt.close()
        if self.cancelled:
            self.cancelled()
        self.state.say("Cancelled: none of it happened." if self.so_far else "")
