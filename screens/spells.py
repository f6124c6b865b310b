"""Spells: the character's book and slots, beside the game's whole lists."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Horizontal

from rules.base.reports import Option
from rules.mechanics.characters import casting
from rules.model.entries import Spell
from rules.views import reference
from rules.views.creatures import SlotLevel, slot_levels
from screens import keys
from screens.bases.searching import SEARCH_HELP, Pane, SearchScreen
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.panels import Page, TextPanel, set_titles
from screens.widgets.spans import Line, Span, cells, flow, left, prose

_NAME_WIDTH, _GIST_FROM = 22, 46  # a row so wide has the start of the spell's text too


def _slot_lines(slots: Sequence[SlotLevel], advice: str, width: int) -> list[Line]:
    lines = []
    for name, levels in groupby(slots, lambda slot: slot.spell_list):
        pips = (
            Span(f"{s.level} {casting.pips(s.left, s.most)}", "note", "send('slot')")
            for s in levels
        )
        lines += flow([Span(name.title(), "dim"), *pips], width)
    return (lines or [[Span("No spell slots.", "dim")]]) + prose(advice, width, "dim")


class SpellsScreen(SearchScreen):
    CSS_PATH = "spells.tcss"
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings(keys.SEARCH_GROUPS["In Spells"])
    enough_rows = 42
    HELP_TITLE = "Spells"
    HELP = (
        "[b]Enter[/] casts a spell that is known, or learns one from the lists. ✓ marks a spell "
        "that is known, and ◆ one that is memorised."
    ) + SEARCH_HELP

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "the lists")
        self.slots, self.text = TextPanel(), TextPanel()
        self.lists = Pane(self.field, partial(self._row, listed=True), "lists")
        self.book = Pane(self.slots, partial(self._row, listed=False), "book")
        self.panes, self.details = (self.lists, self.book), Page(self.text, id="details")
        self.known: set[str] = set()
        self._whose = ""

    def compose_main(self) -> ComposeResult:
        yield Container(Horizontal(self.book, self.lists), self.details, id="browser")

    @property
    def spell(self) -> Spell | None:
        current = self.pane.choices.current
        return current.value if current else None

    def restock(self) -> None:
        play, character = self.state.play, self.state.character
        known = casting.known(play.game, character) if character else []
        own = casting.lists(play.game, character) if character else []
        self.known = {spell.id for spell in known}

        def options(spells: Sequence[Spell]) -> list[Option]:
            return [
                Option(f"{s.name} {s.list} {s.level}", s, aliases=(s.name,), dim=s.list not in own)
                for s in spells
            ]

        spells = play.book.spells.values()
        self.entries = options(sorted(spells, key=lambda s: (s.list not in own, s.list, s.level)))
        same = self._whose == self.who
        self.book.choices.fill(options(known), keep_place=same)
        if not (same and known):
            self.active = 1 if known else 0
        if not same:
            self._whose = self.who
            self.lists.choices.fill(self.entries)
        advice = "" if known else "Enter learns a spell from the lists."
        if not own:
            advice = f"{self.state.keymap.shown('following')} moves to the next character."
        slots = slot_levels(play, character) if character else []
        self.slots.show(partial(_slot_lines, slots, advice))
        places = character and own and play.game.memory(character)
        memory = f"◆ {len(character.memorised)} of {places}" if character and places else ""
        set_titles(self.book, f"{self.who}'s spells" if character else "Spells", memory)
        set_titles(self.lists, "All spells")

    def _row(self, option: Option, width: int, listed: bool) -> Line:
        spell: Spell = option.value
        character = self.state.character
        mark = "✓" if listed and spell.id in self.known else " "
        if character and spell.id in character.memorised:
            mark = "◆"
        place = f" {spell.list if listed else self.state.play.game.spell_level_word} {spell.level}"
        room = width - 2 - len(place)
        named = max(_NAME_WIDTH, cells(spell.name) + 1) if room >= _GIST_FROM else room
        name = Span(left(spell.name, min(named, room)), "dim" if option.dim else "")
        gist = left(spell.text[:room].replace("\n", " "), room - named - 1) + " " * (room > named)
        return [Span(f"{mark} ", "note"), name, Span(gist + place, "dim")]

    def draw_details(self) -> None:
        spell, character = self.spell, self.state.character
        if spell is None:
            set_titles(self.details, "")
            self.text.show(lambda width: prose("Nothing matches. Try fewer letters.", width, "dim"))
            return
        level = character.level if character else 0
        place, *rest = reference.spell_facts(self.state.play.game, spell, level)
        facts = [Span(" ".join(row.cells), "bold") for row in rest]
        set_titles(self.details, spell.name, place.cells[1])
        self.text.show(lambda width: flow(facts, width, "   ") + prose(spell.text, width))
        self.details.scroll_y = 0

    def hints(self) -> Sequence[Hint]:
        known, character = self.spell and self.spell.id in self.known, self.state.character
        enter = Key("enter", "cast" if known else "learn")
        if self.searching:
            return self.typing_hints(enter)
        memorises = known and character and self.state.play.game.memory(character)
        return (
            enter,
            *(["spells-memorise"] if memorises else []),
            "spells-spend",
            "slot",
            Key("tab", "lists" if self.pane is self.book else "book"),
            *([("spells-learn", "forget")] if known else []),
            ("previous", "character"),
            Key("ctrl+z", "undo"),
        )

    def selected_arguments(self) -> dict[str, Any]:
        return {"spell": self.spell.id} if self.spell else {}

    def subject(self) -> str:
        return self.spell.id if self.spell else super().subject()

    def action_send(self, id: str) -> None:
        spell, character = self.spell, self.state.character
        if id == "learn" and spell and spell.id in self.known:
            self.send("forget")
        elif id == "memorise" and spell and character and spell.id in character.memorised:
            self.send("memorise", {"off": True})
        else:
            super().action_send(id)

    def action_enter(self) -> None:
        if self.spell:
            self.action_send("cast" if self.spell.id in self.known else "learn")
            self.action_clear()
