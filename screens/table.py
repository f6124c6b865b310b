"""The Table, where the evening is spent: everyone at once, one of them closely, and the log."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rules import creation, sheets
from rules.party import Character, Creature
from rules.play import Play
from screens.view import MOVES, Hint, View, hinted
from screens.widgets import panels
from screens.widgets.lines import (
    Line,
    Span,
    beside,
    box,
    cells,
    folded,
    left,
    more,
    right,
    row,
    window,
)


class Entry(NamedTuple):
    """One row, before the columns have their widths."""

    creature: Creature
    role: str
    figures: tuple[str, ...]
    load: str
    pips: str
    counts: str
    states: list[Span]


def entry_for(play: Play, creature: Creature) -> Entry:
    game, states = play.game, panels.state_spans(play, creature)
    if not isinstance(creature, Character):
        blanks = ("",) * (1 + len(game.attack_numbers))
        return Entry(creature, game.foe_numbers(play, creature), blanks, "", "", "", states)
    return Entry(
        creature,
        creation.title(play, creature),
        (str(game.armour_class(creature).value), *game.to_hit(play, creature.name)),
        str(game.burden(creature)),
        sheets.slots_text(play, creature),
        sheets.slots_text(play, creature, numbers=True),
        states,
    )


class Roster:
    """The party's table. Columns take what their contents need, and give way as room runs out."""

    def __init__(self, play: Play, entries: Sequence[Entry], width: int) -> None:
        self.play, self.entries, self.width = play, entries, width

        def widest(texts: Iterable[str], least: int) -> int:
            return max([least, *map(cells, texts)])

        self.name = min(widest((e.creature.name for e in entries), 4), max(12, width // 7))
        self.role = widest((e.role for e in entries), len(play.game.class_word))
        self.digits = widest((panels.hp_text(e.creature) for e in entries), 2)
        self.load = widest((e.load for e in entries), 4)
        self.pips, self.bar = True, 6 if width < 100 else min(20, width // 10)
        self.slots = widest((e.pips for e in entries), 0)
        self.slots = self.slots and max(5, self.slots)
        wanted = min(17, widest((span.text for e in entries for span in e.states), 5))
        if self.state < wanted and self.slots > 8:
            self.pips, self.slots = False, widest((e.counts for e in entries), 5)
        if self.state < wanted:
            self.bar = 4 if self.state + 2 >= wanted else 0
        if self.state < wanted:
            self.role = max(5, self.role - (wanted - self.state))
        # Names take whatever the rest can spare.
        longest = widest((e.creature.name for e in entries), 4)
        self.name += max(0, min(longest - self.name, self.state - max(wanted, 12)))

    @property
    def state(self) -> int:
        figures = 4 * len(self.entries[0].figures) - 1
        columns = (
            self.name,
            self.role,
            self.digits + self.bar + bool(self.bar),
            figures,
            self.load,
            self.slots,
        )
        return self.width - 3 - sum(column + self.gap for column in columns if column)

    @property
    def gap(self) -> int:
        return 1 if self.width < 100 else 3

    def _line(
        self,
        name: Span,
        role: str,
        hp: Line,
        figures: Sequence[str],
        load: str,
        slots: str,
        style: str,
    ) -> Line:
        gap = " " * self.gap
        kind, _, level = role.rpartition(" ")
        role = (
            role
            if cells(role) <= self.role or not kind
            else f"{left(kind, self.role - len(level) - 1)} {level}"
        )
        shown = right(figures[0], 3) + "".join(right(figure, 4) for figure in figures[1:])
        return [
            name._replace(text=left(name.text, self.name) + gap),
            Span(left(role, self.role) + gap, "dim"),
            *hp,
            Span(f"{gap}{shown}{gap}{right(load, self.load)}{gap}", style),
            Span(left(f" {slots}", self.slots + 1) + gap * bool(self.slots), style or "note"),
        ]

    def header(self) -> Line:
        game = self.play.game
        hp = [Span(right("HP", self.digits + self.bar + bool(self.bar)), "dim")]
        line = self._line(
            Span("Name", "dim"),
            game.class_word.title(),
            hp,
            ("AC", *game.attack_numbers),
            "Load",
            "Slots",
            "dim",
        )
        return [Span("  "), *line, Span("State", "dim")]

    def rows(self, entry: Entry, chosen: bool, most: int) -> list[Line]:
        creature = entry.creature
        away = creature.status == "dead" or getattr(creature, "benched", False)
        name = Span(creature.name, "dim" if away else "bold" if chosen else "")
        hp = panels.hp_cells(creature, self.bar, self.digits)
        line = self._line(
            name,
            entry.role,
            hp,
            entry.figures,
            entry.load,
            entry.pips if self.pips else entry.counts,
            "",
        )
        states = folded(entry.states, self.state, most)
        indent = Span(" " * (self.width - self.state))
        lines = [
            [Span("▶ " if chosen else "  ", "accent"), *line, *states[0]],
            *([indent, *state] for state in states[1:]),
        ]
        return [row(each, self.width, chosen, ("select", creature.name)) for each in lines]


class Table(View):
    help = (
        "The whole party at a glance. Pick someone with the arrows, then hurt, heal, test, use or "
        "cast. Enter lists everything else that they can do."
    )
    top = 0
    _entries: dict[str, tuple[object, Entry]] = {}  # noqa: RUF012

    def entries(self) -> list[Entry]:
        """Sixty characters stay quick because only those who changed are worked out again."""
        play, known = self.desk.play, self._entries
        self._entries = {}
        for name in play.roster + play.summoned:
            key = (play[name], play.game, play.fight is None)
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
            rows = roster.rows(entries[n], n == at, 1 + -(-spare // (shown.stop - n)))
            spare -= len(rows) - 1
            lines += rows
        fight = desk.play.fight
        aside = (
            [
                Span(
                    f"in a fight, round {fight.round}" if fight.round else "foes are near",
                    "warn",
                    ("fight", None),
                )
            ]
            if fight
            else []
        )
        party = box(desk.party.name, lines, width, aside=aside, foot=more(shown, len(entries)))
        return party + self._below(character, width, height - len(party))

    def _below(self, character: Character, width: int, height: int) -> list[Line]:
        desk, play = self.desk, self.desk.play
        across, down = max(1, (width - 42) // 39), max(1, height // 13)
        # A large terminal has room for everyone's supplies at once.
        group = play.characters
        if character.name not in play.active or len(group) > across * down:
            group = [character]
        across = -(-len(group) // down)
        each = max(min(39, width // 2 - 1), min(52, (width - 60) // across))
        columns: list[list[Line]] = [[] for _ in range(across)]
        for at, c in enumerate(group):
            pile, column = len(group[at % across :: across]), columns[at % across]
            size = (height - len(column)) // (pile - at // across)
            column += panels.glance(play, c, each, size, lit=len(group) > 1 and c is character)
        log = panels.log_panel(desk.log, desk.fresh, width - across * each, height)
        return beside(*columns, log)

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
        if MOVES.get(action) and self.here:
            desk.select(names[max(0, min(len(names) - 1, names.index(self.here) + MOVES[action]))])
        elif action == "enter" or (action == "select" and argument == self.here):
            desk.act("menu" if self.here else "new")
        elif action in ("tab", "shift+tab"):
            desk.act("following" if action == "tab" else "previous")
        else:
            return False
        return True


SCREEN = Table
