"""Making a character, a stage at a time. The game supplies the stages; any can be gone back to."""

import random
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input

from rules.base import names
from rules.base.errors import Refused
from rules.base.reports import Option, Section
from rules.mechanics.characters.drafts import AGAIN, Stage, spaced
from rules.model.vocabulary import STATS
from screens import keys
from screens.bases.asking import AskingScreen
from screens.creation_stages import Creation
from screens.navigation import show_screen
from screens.state import AppState
from screens.widgets.bars import Hint, Key, TopBar
from screens.widgets.choices import ChoiceList
from screens.widgets.drafting import CardRow, SoFar, crumb_lines, explanation
from screens.widgets.field import Field
from screens.widgets.panels import TextPanel, set_titles
from screens.widgets.spans import Line, Span, clamp, prose
from screens.widgets.tiles import ScoreBoard

_NUMBERS_ONLY = ("game", "stats", "assign")  # so letters there can be keys


class NewCharacterScreen(AskingScreen):
    CSS_PATH = "new_character.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        *keys.MOVE_BINDINGS,
        *keys.bindings(keys.ACTIONS[id] for id in ("up", "down", "help")),
        Binding(keys.ACTIONS["random"].key, "send('random')", id="random"),
        Binding("left", "sideways(-1)"),
        Binding("right", "sideways(1)"),
        Binding("shift+tab", "step(-1)"),
        Binding("tab", "step(1)"),
        Binding("space", "tick"),
        Binding("r", "roll_again"),
        Binding("ctrl+g", "stage(0)"),
        Binding("enter", "enter"),
        Binding("escape", "back"),
    ]
    HELP_TITLE = "a new character"
    HELP = (
        "[b]Enter[/] takes what is offered. For real dice, type what they show, before any "
        "modifier: each total, or each die. For a number that is already worked out, start with "
        "[b]=[/]. Any stage can be gone back to, and nothing is saved until the last."
    )

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.top_bar, self.head, self.footnote = TopBar(), TextPanel("head"), TextPanel("footnote")
        self.field, self.choices, self.cards = Field(), ChoiceList(), CardRow()
        self.so_far, self.board = SoFar(), ScoreBoard()
        parts = (self.head, self.field, self.board, self.choices, self.cards, self.footnote)
        self.box = Vertical(*parts, id="stage")
        self.field.is_key, self.typing_in = self._is_key, self.field
        self.error, self.at = "", 0
        self.held_back = False  # from a later stage
        self.unread = ""  # why the typed text is no answer yet
        self.line = -1  # of the chosen card, being explained

    def compose_body(self) -> ComposeResult:
        yield self.top_bar
        yield Vertical(self.box, self.so_far, id="body")

    def begin(self) -> None:
        seed = random.getrandbits(48) if self.state.seed is None else self.state.seed
        self.creation = Creation(self.state.session, self.state.party.game, seed)
        self.first = 1 if self.state.session.save else 0
        self._go(self.first)
        self.app.push_screen(self)

    @property
    def stage(self) -> Stage:
        return self.creation.stages[self.at]

    def _go(self, wanted: int) -> None:
        wanted = clamp(wanted, 0, len(self.creation.stages) - 1)
        self.at, self.line = self.creation.furthest(wanted), -1
        stage, choices = self.stage, self.choices
        self.error, self.held_back = "", self.at < wanted
        choices.ticked = stage.answer.split("\n") if stage.several else []
        choices.most_ticked = len(stage.options) if stage.several else 0
        self.options = sorted(stage.options, key=lambda option: option.value not in choices.ticked)
        choices.align_to(self.options)
        choices.fill(self.options)
        choices.find(lambda option: option.value == stage.answer)
        self.field.set_text("")
        self.field.placeholder = f"or type {stage.typing}" if stage.typing else "type to search"
        faces = stage.cards() if stage.cards else ()
        self.faces = dict(zip((o.value for o in stage.options), faces, strict=False))
        self.board.begin(stage)
        if self.is_mounted:
            self.redraw_soon()

    @property
    def face(self) -> Section | None:
        current = self.choices.current
        return self.faces.get(current.value) if current else None

    def _footnote(self, width: int) -> list[Line]:
        if self.face is None:
            if self.choices.current is None and not self.error:
                return prose(self.unread or "Nothing matches. Try fewer letters.", width, "dim")
            return self.choices.footnote(width)
        return explanation(self.face, self.line, width)

    def draw(self) -> None:
        choices, stage, error = self.choices, self.stage, self.error
        has_cards, has_board = bool(self.faces), bool(stage.board)
        crowded = has_cards or has_board
        self.top_bar.update(self.state, "")
        gap: list[Line] = [] if crowded and self.size.height < 28 else [[]]
        words, tone = (error, "bad") if error else (stage.prompt, "")
        if self.held_back and not error:
            words, tone = f"This comes first. {words}", "warn"
        crumbs = partial(crumb_lines, self.creation.stages, self.at)
        self.head.show(lambda width: [*crumbs(width), *gap, *prose(words, width, tone), *gap])
        choices.display, self.cards.display = not crowded, has_cards
        self.board.display, self.footnote.display = has_board, not has_board
        self.footnote.set_class(has_cards, "explaining")
        if has_cards:
            faces = [self.faces[option.value] for option in choices.entries]
            self.cards.show(faces, choices.highlighted or 0, self.line)
        if has_board:
            self.board.draw(choices.current.value if self.field.value and choices.current else None)
        self.footnote.show(self._footnote)
        title = [
            Span("New character"),
            Span(f" {self.creation.drafting.game.book.about.title}", "dim"),
        ]
        joins = f"joins {self.creation.party.name}" if self.creation.save else ""
        set_titles(self.box, title, f"{len(choices.ticked)} ticked" if stage.several else joins)
        # Tiles and cards say what the summary would, and need its room.
        classed = self.creation.drafting.is_chosen("class") and stage.id != "game"
        self.so_far.display = classed and (not crowded or self.size.height >= 30)
        if self.so_far.display:
            self.so_far.show(
                self.creation.drafting,
                self.creation.made,
                [s.id for s in self.creation.stages[: self.at + 1]],
            )

    def hints(self) -> Sequence[Hint]:
        stage = self.stage
        hints: list[Hint] = [Key("up", "choose")]
        enter = "finish" if stage.id == "done" else "next"
        if stage.board:
            picking = self.board.picked is not None
            hints = (
                [Key("left", "tile"), Key("space", "swap" if picking else "pick")]
                if stage.swap
                else []
            )
            hints += [Key("r", "reroll")] * (stage.can_reroll and not picking)
            enter = "swap" if picking else "keep"
        elif self.faces:
            hints, enter = [Key("left", "choose"), Key("up", "explain")], "take"
        searching = stage.several and self.field.value
        hints.append(Key("enter", "tick" if searching else enter))
        hints += [Key("space", "tick")] * (stage.several and not searching)
        hints.append(Key("escape", "cancel" if self._cancels else "back"))
        hints += [Key("ctrl+g", "game")] * (stage.id != "game")
        if self._takes_keys and stage.id != "assign":
            return [*hints, "random"]
        return [*hints, *[Key("tab", "skip")] * (not stage.required and stage.id != "done")]

    @property
    def _cancels(self) -> bool:
        return self.at <= self.first and self.board.picked is None and not self.field.value

    def last_hints(self) -> Sequence[Hint]:
        return () if self.field.value else ("help",)

    def help_text(self) -> tuple[str, str]:
        return f"{self.HELP_TITLE}, {self.stage.title}", self.HELP

    @property
    def _takes_keys(self) -> bool:
        return self.stage.id in _NUMBERS_ONLY and not self.field.value

    def _is_key(self, character: str) -> bool:
        key = self.state.keymap.keys
        own = (key["random"], key["up"], key["down"], "r", " ")
        return (
            (character == " " and self.stage.several and not self.field.value)
            or (character == key["help"] and not character.isalpha() and not self.field.value)
            or (self._takes_keys and character in own)
        )

    def _matches(self, text: str) -> Sequence[Option]:
        """On a stage that takes typing, the list shows how the text will be read."""
        stage, text, self.unread = self.stage, text.strip(), ""
        if not (stage.typing and text):
            return names.search(text[:200], self.options)
        try:
            stage.read(text)
        except Refused as refusal:
            self.unread = str(refusal)
            return []
        return [stage.reading(text) if stage.reading else Option(text, text)]

    def _answer(self, answer: str, stay: bool = False) -> None:
        stage = self.stage
        if stage.id == "done":
            self._finish(answer)
            return
        try:
            self.creation.answer(stage, answer)
        except Refused as refusal:
            self.error = str(refusal)
            self.field.select_all()  # so that typing replaces it
            self.redraw()
            return
        if answer == AGAIN or stay:
            self._go(self.at)
        else:
            self._go(self.at + 1 + self.creation.stages[self.at + 1].is_settled)
        if answer == AGAIN and not stage.board:
            self.choices.find(lambda option: option.value == AGAIN)

    def _finish(self, ending: str) -> None:
        selection = self.state.selection

        def made() -> None:
            show_screen(self.app, self.state, "shop" if ending == "shop" else "table")
            selection.newcomer = selection.character if ending == "shop" else ""

        def make() -> None:
            given = self.creation.drafting.arguments | {"bare": ending != "kit"}
            self.runner.do("new", given, made, dice=spaced(self.creation.drafting.dice))

        if ending == "random":
            self.runner.do("new", {"game": self.creation.game}, made)
        elif self.state.session.party_of(self.creation.game)[0]:
            make()
        else:
            self.runner.do(
                "party",
                {"action": "new", "name": self.creation.party_name, "game": self.creation.game},
                make,
            )

    def on_input_changed(self, event: Input.Changed) -> None:
        self.error, self.line, self.board.picked = "", -1, None
        self.choices.fill(self._matches(event.value))
        self.redraw()

    def on_input_submitted(self) -> None:
        self.action_enter()

    def action_enter(self) -> None:
        if self.board.picked is not None or (self.stage.several and self.field.value):
            self.action_tick()
        elif self.stage.several:
            self._answer("\n".join(self.choices.ticked))
        elif self.choices.current:
            # Typed dice stay on their tiles, where they can be seen and swapped.
            self._answer(
                self.choices.current.value, stay=bool(self.stage.swap and self.field.value)
            )
        elif self.stage.typing:
            self._answer(self.field.value)

    def on_choice_list_clicked(self, event: ChoiceList.Clicked) -> None:
        if event.chain == 1 and not self.prompt.dialogue:
            self.choices.go_to(event.index)
            if self.stage.several:
                self.action_tick()
            else:
                self.action_enter()

    def _clear(self) -> None:
        self.field.set_text("")
        self.choices.fill(self.options, keep_place=True)
        self.redraw()

    def action_tick(self) -> None:
        if self.stage.several:
            current = self.choices.current
            # Whoever searches for a spell wants it, so that never takes a tick away.
            if not (self.field.value and current and current.value in self.choices.ticked):
                self.choices.tick()
            if self.choices.ticked:
                with suppress(Refused):  # Enter says what is wrong
                    self.creation.answer(self.stage, "\n".join(self.choices.ticked))
            self._clear()
        elif self.stage.swap:
            self.action_tile(self.board.cursor)

    def action_tile(self, at: int) -> None:
        """The first picks a tile, and the second swaps the two."""
        if self.field.value and self.choices.current:  # typed scores are taken, to be swapped
            self._answer(self.choices.current.value, stay=True)
        board, swap, was = self.board, self.stage.swap, self.stage.answer
        first, board.cursor = board.picked, at
        board.picked = at if swap and first is None else None
        if swap and first is not None and first != at:
            before = board.board_for(was).classes
            self._answer(swap(first, at), stay=True)
            board.cursor, board.before = at, before
        self.redraw()

    def action_roll_again(self) -> None:
        if self.stage.can_reroll:
            self._answer(AGAIN)

    def action_card(self, at: int, line: int) -> None:
        """One click explains a line, and a second takes the card."""
        if (at, line) == (self.choices.highlighted, self.line):
            self.action_enter()
        else:
            self.choices.go_to(at)
            self.line = line
            self.redraw()

    def action_move(self, by: int) -> None:
        if self.face:
            self.line = clamp(self.line + by, -1, len(self.face.rows) - 1)
        elif self.stage.board:
            self.board.scroll_relative(y=by, animate=False, immediate=True)
        else:
            self.choices.move(by)
        self.redraw()

    def action_up(self) -> None:
        self.action_move(-1)

    def action_down(self) -> None:
        self.action_move(1)

    def action_sideways(self, by: int) -> None:
        if self.faces:
            self.choices.move(by)
            self.line = -1
            self.redraw()
        elif self.stage.swap:
            self.board.cursor = (self.board.cursor + by) % len(STATS)
            self.redraw()
        else:
            self.action_step(by)

    def action_step(self, by: int) -> None:
        self.action_stage(self.at + by)

    def action_stage(self, at: int) -> None:
        if self.stage.id == "game" and self.choices.current:
            self._answer(self.choices.current.value, stay=True)
        elif self.stage.several and self.choices.ticked:
            self._answer("\n".join(self.choices.ticked), stay=True)
        self._go(at)

    def action_back(self) -> None:
        if self.field.value:
            self._clear()
        elif self.board.picked is not None:
            self.action_tile(self.board.picked)
        elif self._cancels:
            self.app.pop_screen()
        else:
            self.action_step(-1)

    def action_send(self, id: str) -> None:
        """The key for a random character, in the game under the cursor."""
        if self.stage.id == "game" and self.choices.current:
            self.creation.game = self.choices.current.value
        self._finish("random")
