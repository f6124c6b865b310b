"""The Table of a party of one: a living character sheet, for play at someone else's table."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from rules.base.errors import Refused
from rules.base.quantities import gp
from rules.base.reports import Offer
from rules.views.lone import Entry, LoneSheet, lone_sheet
from screens import menus
from screens.bases.main import MainScreen
from screens.keys import ACTIONS
from screens.navigation import follow_party_size
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.lone_board import LoneBoard
from screens.widgets.lone_layout import Arranger
from screens.widgets.lone_lines import HOME
from screens.widgets.panels import set_titles
from screens.widgets.place_strip import PlaceStrip
from screens.widgets.spans import Span, clip

_ALWAYS_ASK = ("cast", "use", "feature")  # their keys are followed by a name, typed unseen


def _entries(lone: LoneSheet) -> dict[str, Entry]:
    spells = (entry for level in lone.levels for entry in (level.slots, *level.spells))
    found = [Entry(HOME, "HP"), lone.ac, *lone.stats, *lone.numbers, lone.foe, *lone.effects]
    found += (Entry(f"move {move.id}", move.offer.label) for move in lone.moves)
    found += (*lone.abilities, *lone.features, *spells, *lone.supplies, *lone.gear)
    return {entry.id: entry for entry in found}


class LoneTableScreen(MainScreen):
    CSS_PATH = "lone_table.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "go_home")]
    SHOWS_LOG = True
    HELP_TITLE = "your sheet"
    HELP = (
        "One character, at someone else's table. No foe need be listed: give the HD or AC that "
        "the GM calls, or roll without it and read out what you would hit. Each roll's key is "
        "beside it, with what the die must show.\n\n"
        "Pick anything with the arrows, [b]Tab[/] or a click, and use it with [b]Enter[/] or a "
        "second click. Once it is picked, a click on ● spends one and a click on ○ restores one. "
        "[b]Escape[/] lets go. ∞ marks a spell cast at will, and * one that is memorised."
    )

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.strip, self.board = PlaceStrip(), LoneBoard()
        self.entries = {HOME: Entry(HOME, "HP")}
        self._last_click = ""

    def compose_main(self) -> ComposeResult:
        yield from (self.strip, self.board)

    @property
    def picked(self) -> Entry:
        return self.entries[self.board.cursor]

    def arrive(self, subject: str, search: str | None = None) -> None:
        if self.state.play.active:
            self.state.select(self.state.play.active[0])

    def subject(self) -> str:
        return self.picked.subject or super().subject()

    def draw(self) -> None:
        state = self.state
        if follow_party_size(self.app, state, self) or state.character is None:
            return
        lone = lone_sheet(state.play, state.character, state.selection.target)
        width, height = self.app.size
        height -= self.strip.update(state)
        layout = Arranger(lone, state.keymap, max(width, 60), max(height - 3, 15)).layout()
        self.entries = _entries(lone)
        self.board.show(layout, self.entries)
        self._draw_titles(lone)
        self.board.happenings.show(state, *layout.log.size)

    def _draw_titles(self, lone: LoneSheet) -> None:
        s, fight = lone.sheet, self.state.play.fight
        title = [Span(clip(s.name, 24)), Span(f" {s.title}", "dim")]
        if word := "benched" if s.benched else s.fallen:
            title += [Span(" "), Span(f" {word} ", "bad reverse")]
        if fight:
            title.append(
                Span(f"  Round {fight.round}" if fight.round else "  Foes are near", "warn")
            )
        load = f"load {s.burden}{', encumbered' * bool(s.burden.excess)}"
        foot = [Span(f"{lone.xp} XP · " * (lone.xp is not None))]
        foot += [Span(load, "warn" if s.burden.excess else ""), Span(" · ")]
        set_titles(self.board.panels[0], title, [*foot, Span(gp(s.copper), "key")])

    def hints(self) -> Sequence[Hint]:
        entry, in_fight = self.picked, self.state.play.fight
        own: list[Hint] = []
        if entry.id != HOME:
            label = entry.use.label if entry.use else "more" if entry.selects else ""
            is_roll = entry.id.startswith("move ")
            label = "roll" if is_roll else "call" if entry.id == "foe" else label
            own += [Key("enter", label)] if label else []
            own += ["spend"] if entry.spend not in (None, entry.use) else []
            own += ["slot"] if entry.restore else []
            own.append(Key("escape", "let go"))
        rounds: list[Hint] = [("next", "round"), "end"] if in_fight else [("next", "fight")]
        cast = ["cast"] if any(id.startswith("spell ") for id in self.entries) else []
        time = () if in_fight else ("wait", "rest", "sleep")
        often = (*rounds, "hurt", *cast, *[Key("up", "pick")] * (not own), "menu", "undo")
        return (
            *own,
            *often,
            "test",
            "heal",
            *time,
            "use",
            "light",
            "gain",
            "invent",
            "dice",
            "level",
        )

    def selected_arguments(self) -> dict[str, Any]:
        return dict(self.picked.selects)

    # Keys

    def _do(self, offer: Offer) -> None:
        self.runner.do(offer.verb, offer.args)

    def action_send(self, id: str) -> None:
        action, entry = ACTIONS[id], self.picked
        if id in ("spend", "slot") and (entry.pips or entry.spend or entry.restore):
            self._adjust("spend" if id == "spend" else "restore")
        elif id == "next" and not self.state.play.fight:
            self.runner.do("fight", {})
        else:
            self.send(action.verb, action.given, ask=action.verb in _ALWAYS_ASK)

    def action_verb(self, verb: str) -> None:
        self.send(verb, ask=True)

    def action_menu(self) -> None:
        who, send = self.who, partial(self.send, ask=True)
        options = menus.for_one_player(self.state, who, send, self.runner.do, self.action_call)
        self.runner.choose(who, options)

    def _adjust(self, part: str) -> None:
        entry = self.picked
        offer = entry.spend if part == "spend" else entry.restore
        if offer is None:
            raise Refused(f"There is nothing there to {part}.")
        self._do(offer)

    def action_enter(self) -> None:
        entry = self.picked
        if entry.use:
            self._do(entry.use)
        elif entry.id == HOME:
            self.action_menu()
        elif entry.id == "foe":
            self.action_call()
        elif entry.id.startswith("move "):
            self.action_make_move(entry.id.removeprefix("move "))
        elif "item" in entry.selects:
            self.action_item_menu(entry.selects["item"])
        elif entry.restore:
            self._do(entry.restore)
        else:
            self.state.say(entry.about or f"{entry.name} is worked out from the rest.", "note")

    def _go_to(self, id: str) -> None:
        self._last_click = ""
        self.board.move_to(id)
        self.draw_footer()
        self.state.say(clip(self.picked.about, 2 * self.size.width - 20), "note")

    def action_go_home(self) -> None:
        self._go_to(HOME)

    def action_move(self, by: int) -> None:
        self._go_to(self.board.above_or_below(by))

    def action_sideways(self, by: int) -> None:
        self._go_to(self.board.beside(by))

    def action_tab(self, by: int) -> None:
        self._go_to(self.board.next_box(by))

    def action_pick_entry(self, id: str, part: str) -> None:
        """The first click on an entry only picks it."""
        if not id == self._last_click == self.board.cursor:
            self._go_to(id)
            self._last_click = id
        elif part == "use":
            self.action_enter()
        else:
            self._adjust(part)
