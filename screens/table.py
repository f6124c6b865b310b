"""The Table, where the evening is spent: everyone at once, one of them closely, and the log."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from screens.desk import Desk
from screens.view import MOVES, TABS, Hint, View, hinted, stepped
from screens.widgets.company import company
from screens.widgets.lines import (
    Line,
    Span,
    box,
    more,
    window,
)
from screens.widgets.roster import Entry, Roster, entry_for


class Table(View):
    help = (
        "The whole party at a glance. Pick someone with the arrows, then hurt, heal, test, use or "
        "cast. Enter lists everything else that they can do."
    )

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.top = 0
        self._entries: dict[str, tuple[object, Entry]] = {}

    def entries(self) -> list[Entry]:
        """Sixty characters stay quick because only those who changed are worked out again."""
        play, known = self.desk.play, self._entries
        self._entries = {}
        # A standing foe's aura changes everyone's numbers.
        foes = {foe.id for foe in play.foes if foe.status == "up"} if play.has_auras else None
        for name in play.roster + play.summoned:
            key = (play[name], play.game, play.fight is None, foes)
            old = known.get(name)
            self._entries[name] = (
                old if old and old[0] == key else (key, entry_for(play, play[name]))
            )
        return [entry for _, entry in self._entries.values()]

    @property
    def here(self) -> str:
        desk = self.desk
        return desk.cursor if desk.cursor in desk.play.summoned else desk.selected

    def draw(self, width: int, height: int) -> list[Line]:
        desk, character = self.desk, self.desk.character
        if character is None:
            return self.nobody(desk.party.name, width, height)
        entries = self.entries()
        room = max(2, height - 3 - max(8, height // 3))
        at = [entry.creature.name for entry in entries].index(self.here)
        shown = window(len(entries), at, room, self.top)
        self.top = shown.start
        roster = Roster(desk.play, entries, width - 4)
        lines, spare = [roster.header()], room - len(shown)
        for n in shown:
            rows = roster.rows(entries[n], n == at, 1 + ceil(spare / (shown.stop - n)))
            spare -= len(rows) - 1
            lines += rows
        aside = []
        if fight := desk.play.fight:
            text = f"in a fight, round {fight.round}" if fight.round else "foes are near"
            aside = [Span(text, "warn", ("fight", None))]
        party = box(desk.party.name, lines, width, aside=aside, foot=more(shown, len(entries)))
        return party + company(desk, character, width, height - len(party))

    def hints(self) -> Sequence[Hint]:
        if not self.desk.selected:
            return hinted("new, random, parties, quit")
        return hinted(
            "hurt, heal, test, use, cast, wait, undo, menu, "
            "light, foe, rest, sleep, level, feature, new, dice, quit"
        )

    def context(self) -> dict[str, Any]:
        return {"who": self.here} if self.here else {}

    def act(self, action: str, argument: Any = None) -> bool:
        desk = self.desk
        names = desk.play.roster + desk.play.summoned
        if action in MOVES and self.here:
            desk.select(stepped(names, self.here, MOVES[action]))
        elif action == "enter" or (action == "select" and argument == self.here):
            desk.act("menu" if self.here else "new")
        elif action in TABS:
            desk.act(TABS[action])
        else:
            return False
        return True


SCREEN = Table
