"""Spells: the character's book and slots, beside the game's whole lists."""

from collections.abc import Sequence
from typing import Any

from rules import magic, reference
from rules.entries import Spell
from rules.party import Character
from rules.reports import Option
from screens import commands
from screens.browser import TYPING_HINTS, Browser
from screens.desk import Desk
from screens.view import Hint
from screens.widgets.lines import Line, Span, beside, box, flow, left, prose, styled
from screens.widgets.picker import Picker


class Spells(Browser):
    help = (
        "Enter casts a spell from the book, or learns one from the lists. Tab crosses between "
        "them. ✓ marks a spell that is known, and ◆ one that is memorised."
    )

    def __init__(self, desk: Desk) -> None:
        self.lists, self.book = Picker(id="lists"), Picker(id="book")
        super().__init__(desk, self.lists, self.book)
        self.known: set[str] = set()
        self._whose = ""

    def restock(self) -> None:
        play, character = self.desk.play, self.desk.character
        known = magic.known(play.game, character) if character else []
        own = magic.lists(play.game, character) if character else []
        self.known = {spell.id for spell in known}
        spells = sorted(
            play.book.spells.values(), key=lambda s: (s.list not in own, s.list, s.level)
        )

        def options(spells: Sequence[Spell]) -> list[Option]:
            return [
                Option(f"{s.name} {s.list} {s.level}", s, aliases=(s.name,), dim=s.list not in own)
                for s in spells
            ]

        self.lists.offer(options(spells))
        self.book.offer(options(known))
        if self._whose != self.desk.selected or not known:
            self.pane = self.book if known else self.lists
        if self._whose != self.desk.selected:
            self._whose, self.lists.at, self.book.at = self.desk.selected, 0, 0

    @property
    def spell(self) -> Spell | None:
        return self.pane.current.value if self.pane.current else None

    def _row(self, option: Option, width: int, listed: bool) -> Line:
        spell: Spell = option.value
        character = self.desk.character
        memorised = character and spell.id in character.memorised
        mark = "◆" if memorised else "✓" if listed and spell.id in self.known else " "
        place = (
            f" {spell.list} {spell.level}"
            if listed
            else f" {self.desk.play.game.spell_level_word} {spell.level}"
        )
        name = Span(left(spell.name, width - 2 - len(place)), "dim" if option.dim else "")
        return [Span(f"{mark} ", "note"), name, Span(place, "dim")]

    def _slots(self, character: Character, width: int) -> list[Line]:
        game, lines = self.desk.play.game, []
        for spell_list, row in magic.max_slots(game, character).items():
            left_now = magic.slots(game, character)[spell_list]
            pips = [
                Span(f"{n} {magic.pips(a, b)}", "note")
                for n, (a, b) in enumerate(zip(left_now, row, strict=True), 1)
            ]
            lines += flow([Span(spell_list.title(), "dim"), *pips], width)
        return [styled(line, click=("slot", None)) for line in lines] or [
            [Span("No spell slots.", "dim")]
        ]

    def _detail(self, width: int, height: int) -> list[Line]:
        spell, character = self.spell, self.desk.character
        if spell is None:
            return box("", [], width, height)
        facts = reference.spell_facts(
            self.desk.play.game, spell, character.level if character else 0
        )
        lines = flow(
            [Span(f"{r.cells[0]} {r.cells[1]}", "bold") for r in facts[1:]], width - 4, "   "
        )
        return box(
            spell.name, lines + prose(spell.text, width - 4), width, height, facts[0].cells[1]
        )

    def draw(self, width: int, height: int) -> list[Line]:
        self.stock()
        character, wide = self.desk.character, width >= 150
        first = width * 3 // 10 if wide else width * 9 // 20
        second = first if wide else width - first
        room = height if wide else height - 6
        head = self._slots(character, first - 4) if character else []
        rows = self.book.draw(
            first - 4,
            room - 2 - len(head),
            self.pane is self.book,
            lambda o, w: self._row(o, w, False),
        )
        casts = character and magic.lists(self.desk.play.game, character)
        empty = (
            f"{self.desk.keymap.key('following')} moves to the next character."
            if not casts
            else "Enter learns a spell from the lists."
        )
        title = f"{character.name}'s spells" if character else "Spells"
        memory = (
            f"◆ {len(character.memorised)} of {character.level}"
            if casts and character and self.desk.play.game.memorises
            else ""
        )
        book = box(
            title,
            head + (rows or prose(empty, first - 4, "dim")),
            first,
            room,
            memory,
            self.book.more,
            self.pane is self.book,
        )
        rows = self.lists.draw(
            second - 4, room - 3, self.pane is self.lists, lambda o, w: self._row(o, w, True)
        )
        rows = [self.search_line(second - 4, "search the lists"), *rows]
        lists = box(
            "All spells", rows, second, room, foot=self.lists.more, lit=self.pane is self.lists
        )
        if wide:
            return beside(book, lists, self._detail(width - first - second, room))
        return beside(book, lists) + self._detail(width, 6)

    def hints(self) -> Sequence[Hint]:
        known = self.spell and self.spell.id in self.known
        enter = ("enter", "cast" if known else "learn")
        if self.typing:
            return (TYPING_HINTS[0], enter, ("tab", "look"), TYPING_HINTS[2])
        memory = ["memorise"] if known and self.desk.play.game.memorises else []
        forget = [("learn", "forget")] if known else []
        return (
            enter,
            *memory,
            "spend",
            "slot",
            ("tab", "lists" if self.pane is self.book else "book"),
            *forget,
            "search",
            ("previous", "character"),
            "undo",
        )

    def context(self) -> dict[str, Any]:
        self.stock()
        return {"spell": self.spell.id} if self.spell else {}

    def subject(self) -> str:
        return self.spell.id if self.spell else super().subject()

    def enter(self) -> None:
        if self.spell:
            self.desk.act("cast" if self.spell.id in self.known else "learn")
            self.lists.clear()

    def act(self, action: str, argument: Any = None) -> bool:
        self.stock()
        spell, character = self.spell, self.desk.character
        if action == "learn" and spell and spell.id in self.known:
            commands.send(self.desk, "forget")
        elif action == "memorise" and spell and character and spell.id in character.memorised:
            commands.send(self.desk, "memorise", {"off": True})
        else:
            return super().act(action, argument)
        return True


SCREEN = Spells
