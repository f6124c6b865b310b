"""Running a verb from a screen: asking its questions, and showing what came of it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import App

from rules.base.errors import Ambiguous, Malformed, Refused
from rules.base.quantities import read_number
from rules.base.reports import Line, Option, Report, Tone
from rules.engine.port import THE_REST, Asked, Question
from rules.verbs.call import Call
from screens import phones
from screens.navigation import screen_named, show_screen
from screens.prompts.question import QuestionDialogue
from screens.state import AppState
from screens.widgets.prompt import Prompt

if TYPE_CHECKING:
    from saves.phones.calls import OpenCall

Then = Callable[[], object]
RESTS = ("rest", "sleep")


class VerbRunner:
    def __init__(
        self, app: App[Any], state: AppState, prompt: Prompt, who: Callable[[], str], logs: bool
    ) -> None:
        self.app, self.state, self.prompt, self.who, self.shows_log = app, state, prompt, who, logs
        self.last_result: tuple[str, Mapping[str, Any]] = ("", {})  # a verb, and its JSON

    def call_options(self) -> dict[str, Any]:
        return {"attended": True, "real_dice": self.state.real_dice, "selected": self.who()}

    def do(
        self, verb: str, given: Mapping[str, Any], then: Then | None = None, **common: Any
    ) -> None:
        state = self.state
        if state.seed is not None:
            state.seed += 1
            common["seed"] = str(state.seed)
        with state.saying_refusals():
            call = Call(state.verbs[verb], (), dict(given), common=common, **self.call_options())
            self.attempt(call, then)

    def attempt(
        self, call: Call, then: Then | None = None, retype: Callable[[str], None] | None = None
    ) -> None:
        """Run a call until it is done or has a question. Raises `Refused`.

        `retype` is told why instead, if what was just typed cannot be read.
        """
        state = self.state
        if self._has_a_screen(call):
            return
        had_fight = bool(state.party.fight)
        if state.phones_here:
            phones.require_go_settled(state.phones_here, call)
            phones.ask_players_for_rolls(state.phones_here, call)
        try:
            report = state.session.run(call)
        except Asked as asked:
            self._ask_for(call, asked, then)
            return
        except Refused as refusal:
            state.reload()
            if not (retype and isinstance(refusal, Malformed | Ambiguous)):
                raise
            retype(str(refusal))
            return
        state.reload()
        self._show(call, report)
        state.tell_notices()
        # The Adventure shows nothing of a fight that an undo has brought back.
        opens = call.verb.name in ("foe", "meet") or (state.screen == "adventure" and not had_fight)
        if opens and state.party.fight and state.screen != "fight":
            show_screen(self.app, state, "fight")
        elif had_fight and not state.party.fight and state.screen == "fight":
            if state.party.place:  # the Adventure has no log to tell who lived
                self._say_outcome(report.lines)
            show_screen(self.app, state, "adventure" if state.party.place else "table")
        elif call.verb.name in ("adventure", "delve") and state.screen != "adventure":
            show_screen(self.app, state, "adventure")
        if then:
            then()

    def follow_fights_end(self, lines: Sequence[Line]) -> None:
        """For one whose last roll came from a phone. The GM is not moved from other work."""
        state = self.state
        state.say("")
        self._say_outcome(lines)
        if state.screen == "fight" and len(self.app.screen_stack) == 2 and not self.prompt.dialogue:
            show_screen(self.app, state, "adventure" if state.party.place else "table")

    def _say_outcome(self, lines: Sequence[Line]) -> None:
        """All of a fight's end, ahead of any notice, in the tone of the worst of it."""
        tones = {line.tone for line in lines}
        tone: Tone = "bad" if "bad" in tones else "warn" if "warn" in tones else ""
        outcome = " · ".join(line.text for line in lines)
        self.state.say("\n".join(filter(None, (outcome, self.state.message[0]))), tone)

    def ask(
        self,
        question: Question,
        answered: Callable[[Any], object],
        so_far: Sequence[Line] = (),
        back: Then | None = None,
        pass_on: Then | None = None,
        cancelled: Then | None = None,
        put_off: Then | None = None,
    ) -> None:
        """`answered` may raise `Refused`. `back` asks the question before this one again.

        `pass_on` sends the question to a player's phone. With `put_off`, Escape is no answer.
        """
        if question.kind == "write":
            screen_named(self.app, self.state, "dialogs.writing").show(question, answered, so_far)
        else:
            self.prompt.open(
                QuestionDialogue(
                    self.state, question, answered, so_far, back, pass_on, cancelled, put_off
                )
            )

    def choose(self, title: str, options: Sequence[Option]) -> None:
        """A menu, whose values are things to do."""
        self.ask(Question("choose", title, options), lambda deed: deed())

    def _ask_for(self, call: Call, asked: Asked, then: Then | None) -> None:
        on_phones, pass_on = self.state.phones_here, None
        if on_phones and phones.can_pass(on_phones, call, asked):
            pass_on = partial(on_phones.calls.pass_out, call)
            if on_phones.seating.kept.passing == "always" and call.port.asks_of:
                pass_on()
                return

        def answered(answer: object) -> None:
            if answer is THE_REST:
                call.port.stop_asking_for_rolls()
            call.port.answer(self._as_meant(asked.question, answer))
            is_text = asked.question.kind == "type" and isinstance(answer, str)
            self.attempt(call, then, partial(retype, str(answer)) if is_text else None)

        def retype(text: str, reason: str) -> None:
            call.port.take_back()
            asked.question = asked.question._replace(current=text)
            self._ask_for(call, asked, then)
            self.prompt.error = reason

        def back() -> None:
            call.port.take_back()
            self.attempt(call, then)

        can_go_back = call.port.has_answers
        self.ask(asked.question, answered, call.so_far, back if can_go_back else None, pass_on)

    def _as_meant(self, question: Question, answer: object) -> object:
        """With app dice, a roll is asked for only to offer it to a phone, and once is enough."""
        is_declined = question.kind == "roll" and answer is None and not self.state.real_dice
        return THE_REST if is_declined else answer

    def _attend_to_phones(self, call: Call) -> None:
        """Whatever waits on the GM comes first, then what they have passed out."""
        on_phones = self.state.phones
        dialog = screen_named(self.app, self.state, "dialogs.phones")
        if call.given or not on_phones:
            dialog.show(call.given)
            return
        answer = partial(self._answer_for, on_phones)
        if unread := [each for each in on_phones.calls.for_gm() if not each.is_put_off]:
            answer(unread[0])
        elif ways := phones.pleas_put_off(on_phones, answer) + phones.ways_to_take_back(
            on_phones, answer
        ):
            self.choose("Phones", [*ways, Option("Who has joined, and the code", dialog.show)])
        else:
            dialog.show()

    def _answer_for(self, on_phones: phones.Phones, open_call: OpenCall) -> None:
        """Asks the GM a question that came from the phones, and any that follow it."""
        calls, call, question = on_phones.calls, open_call.call, open_call.asked.question

        def answered(answer: object) -> None:
            if answer is THE_REST:
                call.port.stop_asking_for_rolls(except_of=open_call.early)
            calls.answer_as_gm(open_call, self._as_meant(question, answer))
            if open_call in calls.for_gm():
                self._answer_for(on_phones, open_call)

        def put_off() -> None:
            open_call.is_put_off = True

        can_pass = phones.can_pass(on_phones, call, open_call.asked)
        self.ask(
            question,
            answered,
            phones.lead_in(open_call),
            pass_on=partial(calls.pass_again, open_call) if can_pass else None,
            cancelled=partial(calls.drop, open_call, Refused("The GM says no.")),
            put_off=put_off if call.by and question.kind == "confirm" else None,
        )

    def _has_a_screen(self, call: Call) -> bool:
        """A few verbs have a better form in the app than a page of text, and this opens it."""
        name, app, state = call.verb.name, self.app, self.state
        if name == "forecast":
            fights = call.given.get("fights")
            screen_named(app, state, "dialogs.forecast").show(fights and read_number(fights, 1))
        elif name == "threats" or (name == "adventure" and not (call.words or call.given)):
            show_screen(app, state, "adventure", "" if name == "threats" else None)
        elif name == "serve":
            self._attend_to_phones(call)
        elif name == "log":
            most = call.given.get("lines")
            screen_named(app, state, "dialogs.log").show(most and read_number(most, 1))
        elif name in ("plan", "compare") and not call.given.get("game"):
            screen_named(app, state, f"dialogs.{name}").show(call)
        elif name == "rules" and not call.given.get("game"):
            show_screen(app, state, "rules", call.phrase(call.words))
        elif name == "journal" and not call.given:
            show_screen(app, state, "journal", call.phrase(call.words))
        else:
            if name == "export":  # there is no standard output, so it asks for a file
                call.given.setdefault("output", "")
            return False
        return True

    def _show(self, call: Call, report: Report) -> None:
        state, data = self.state, report.data or {}
        logged = call.verb.reach == "changes" and not call.dry_run
        state.fresh_lines = len(report.lines) if logged else 0
        self.last_result = (call.verb.name, data)
        if call.verb.name == "roll":
            state.keep_loose_roll(report.lines[0])
        if report.sections:
            screen_named(self.app, state, "dialogs.report").show(report.sections)
            return
        if (name := data.get("name")) in state.play.creatures:
            state.select(name)
        if not report.lines or (logged and self.shows_log):
            return
        lines = report.lines[-3:]
        if call.verb.name in RESTS:  # all that it did, without the checks that came to nothing
            lines = tuple(line for line in report.lines if line.players or line.tone) or lines
        text = " · ".join(line.text for line in lines)
        for key, word in (("undone", "Undid"), ("redone", "Redid")):
            if data.get(key):
                text = f"{word}: {' · '.join(data[key][:2])}"
        state.say(f"Not saved: {text}" if call.dry_run else text, lines[-1].tone)
