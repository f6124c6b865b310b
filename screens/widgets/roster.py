"""The party in columns, a row each, for the Table and the players' window."""

from collections.abc import Iterable, Sequence
from math import ceil

from rules.views.roster import RosterRow, slots_text
from screens.widgets.meters import hp_cells
from screens.widgets.panels import LinePanel
from screens.widgets.spans import Line, Span, cells, clamp, folded, left, right, row

_STATE_WIDTH = 12  # what the other columns try to leave for states
_LEAST_STATE = 6  # in which one can still be read


def _widest(texts: Iterable[str], least: int) -> int:
    return max([least, *map(cells, texts)])


def _role(entry: RosterRow, width: int = 999) -> str:
    level = f" {entry.level}" if entry.level else ""  # which must not be lost
    return left(entry.role, min(cells(entry.role), width - len(level))) + level


class _Columns:
    """Each takes what its contents need. States take the rest, and never push another out."""

    def __init__(self, rows: Sequence[RosterRow], headings: Sequence[str], width: int) -> None:
        self.headings, self.width = headings, width
        self.gap = 1 if width < 100 else 3
        longest = _widest((each.name for each in rows), 4)
        self.name = min(longest, max(12 if width > 70 else 8, width // 7))
        self.role = _widest(map(_role, rows), len(headings[0]))
        self.digits = _widest((f"{each.hp}/{each.max_hp}" for each in rows), 2)
        self.load = _widest((str(each.burden or "") for each in rows), 4)
        self.bar = 6 if width < 100 else min(20, width // 10)
        self.pips = True
        self.slots = _widest((slots_text(each.slots) for each in rows if each.slots), 0)
        self.slots = self.slots and max(5, self.slots)
        if self.state < _STATE_WIDTH and self.slots > 5:
            self.pips = False
            self.slots = _widest((slots_text(each.slots, numbers=True) for each in rows), 5)
        if self.state < _STATE_WIDTH:
            self.bar = 4
            self.role = max(min(self.role, 9), self.role - (_STATE_WIDTH - self.state))
        if self.state < _LEAST_STATE:
            self.role = 0  # it never changes, and the Sheet has it
        self.name += clamp(longest - self.name, 0, self.state - _STATE_WIDTH)

    @property
    def state(self) -> int:
        figures = 4 * len(self.headings[1:]) - 1
        columns = (self.name, self.role, self.bar + 1 + self.digits, figures, self.load, self.slots)
        return self.width - 3 - sum(column + self.gap for column in columns if column)

    def _line(self, name: Span, role: str, hp: Line, figures: Sequence[str], *rest: Span) -> Line:
        gap, (load, slots) = " " * self.gap, rest
        numbers = " ".join(right(figure, 3) for figure in figures)
        return [
            name._replace(text=left(name.text, self.name) + gap),
            Span(left(role, self.role) + gap * bool(self.role), "dim"),
            *hp,
            Span(f"{gap}{numbers}{gap}{right(load.text, self.load)}{gap}", load.style),
            Span(left(f" {slots.text}", self.slots + 1) + gap * bool(self.slots), slots.style),
        ]

    def header(self) -> Line:
        hp = [Span(right("HP", self.bar + 1 + self.digits), "dim")]
        role, *figures = self.headings
        slots = Span("Slots" if self.slots else "", "dim")
        line = self._line(Span("Name", "dim"), role, hp, figures, Span("Load", "dim"), slots)
        return [Span("  "), *line, Span("State" if self.state >= 5 else "", "dim")]

    def lines(self, entry: RosterRow, chosen: bool, most: int) -> list[Line]:
        blank = [""] * len(self.headings[1:])
        figures = blank if entry.ac is None else [str(entry.ac), *entry.to_hit]
        line = self._line(
            Span(entry.name, "dim" if entry.absent else "bold" if chosen else ""),
            _role(entry, self.role),
            hp_cells(entry.hp, entry.max_hp, self.bar, self.digits),
            figures,
            Span(str(entry.burden or "")),
            Span(slots_text(entry.slots, numbers=not self.pips), "note"),
        )
        phrases = [Span(state.text, state.tone) for state in entry.states]
        # A long state starts further left, on a line of its own.
        longest = min(_widest((phrase.text for phrase in phrases), 0), self.width - 4)
        room = max(self.state, longest) if self.state >= 10 else self.width - 4
        first, *rest = folded(phrases, self.state, most, room - self.state)
        lines = [
            [Span("▶ " if chosen else "  ", "accent"), *line, *first],
            *([Span(" " * (self.width - room)), *more] for more in rest),
        ]
        return [row(each, self.width, chosen, f"pick({entry.name!r})") for each in lines]


class Roster(LinePanel):
    """Its header stays put while the rows scroll."""

    def __init__(self) -> None:
        super().__init__()
        self._header: Line = []
        self._rows: Sequence[RosterRow] = ()
        self._lines: list[Line] | None = None  # None for a party so large that it scrolls
        self._cursor: object = None

    def show(
        self, rows: Sequence[RosterRow], headings: Sequence[str], chosen: str, most: int
    ) -> int:
        """`headings` name the role and the figures. Gives the lines taken, `most` at most."""
        self._rows, self._chosen = rows, chosen
        self._columns = columns = _Columns(rows, headings, self.screen.size.width - 4)
        self._header, spare = columns.header(), most - 1 - len(rows)
        self._lines = [] if spare >= 0 else None
        for at, entry in enumerate(rows if spare >= 0 else ()):
            lines = columns.lines(entry, entry.name == chosen, 1 + ceil(spare / (len(rows) - at)))
            spare -= len(lines) - 1
            self._lines = [*(self._lines or ()), *lines]
        count = 1 + len(rows if self._lines is None else self._lines)
        height = min(count, most)
        self.styles.height = height + 2
        self.set_length(count)
        at = next((at for at, entry in enumerate(rows) if entry.name == chosen), 0)
        if (at, count, height) != self._cursor:  # otherwise leave it where the wheel put it
            self._cursor = (at, count, height)
            self.keep_in_sight((at, at + 1), height)
        self.repaint_changes()
        return height + 2

    def line_at(self, y: int) -> Line:
        return super().line_at(y) if y else self._header

    def row_at(self, index: int) -> Line:
        if self._lines is not None:
            return self._lines[index - 1]
        entry = self._rows[index - 1]
        return self._columns.lines(entry, entry.name == self._chosen, 1)[0]
