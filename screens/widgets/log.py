"""The log, as actions: what follows from each hangs under it, and rolls line up in columns.

The newest line is at the foot, and the last action's lines are marked at the edge.
"""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from rules.base.quantities import day_and_time, time_of_day
from rules.base.reports import Line as LogLine
from rules.base.reports import Roll
from screens.widgets.latest_roll import roll_tone
from screens.widgets.panels import SelectablePanel
from screens.widgets.spans import Line, Span, cells, left, width_of, wrap

_DICE = r"\[[0-9, ]+\]"
_INDENT = 2
_NO_NUMBERS = {"never": "(0%)", "always": "(auto)"}  # or a line would read "never is hit"
_KEPT = 100  # entries, ready drawn
_WIDEST_ROLL = 68  # or the eye would have far to go to the outcome
_WORDY_FROM = 52  # the width at which a roll has room to say "needs"


def _result(roll: Roll, tone: str, room: int, spare: int) -> Line:
    """The dice, the need and the outcome: each in its column, if `spare` cells hold that."""
    dice, need = str(list(roll.dice)) if roll.dice else "", roll.need
    need = _NO_NUMBERS.get(need, need)
    is_wordy = room >= _WORDY_FROM
    needs = f"needs {need}" if is_wordy and need[:1].isdigit() else need
    outcome = roll.outcome.ljust(11 if is_wordy else 6)
    # A long outcome takes its room from the need, and the outcome is the last to leave its column.
    needs = needs.ljust((22 if is_wordy else 11) - len(outcome))
    for texts in ((dice, needs, outcome), (dice, need, outcome), (dice, need, roll.outcome)):
        if sum(len(text) + 1 for text in texts if text) <= spare:
            break
    styles = ("bold", "dim", f"{tone} bold")
    return [Span(f" {text}", style) for text, style in zip(texts, styles, strict=True) if text]


def _roll_texts(entry: LogLine, roll: Roll, room: int) -> tuple[list[str], int]:
    """Its words, a line each, and which of those lines ends in its result."""
    texts = [*wrap(roll.doing, room, _INDENT)]
    spare = room - cells(texts[-1]) - _INDENT * (len(texts) > 1)
    if width_of(_result(roll, "", room, spare)) > spare:
        texts.append("")
    by = f"by {entry.by}" if entry.by and not entry.follows else ""
    aside = "; ".join(filter(None, (roll.extent, roll.note, by)))
    return texts + [*wrap(aside, room - _INDENT)] * bool(aside), len(texts) - 1


@lru_cache(maxsize=256)
def _roll_height(entry: LogLine, room: int) -> int:
    assert entry.roll
    return len(_roll_texts(entry, entry.roll, min(room, _WIDEST_ROLL))[0])


class LogPanel(SelectablePanel):
    def __init__(self, dated: bool = False) -> None:
        super().__init__()
        self.dated = dated  # each stamp has its day
        self.entries: Sequence[LogLine] = ()
        self.fresh, self.search, self.stamped = 0, "", True
        self._first_row: Line = []
        self._rows: list[tuple[int, int]] = []  # an entry, and which of its wrapped lines
        self._drawn: dict[tuple[LogLine, int, str], list[Line]] = {}
        self._wrapped_for: object = None
        self._margin = self._room = 0
        self._names: dict[str, str] = {}  # and the style of each
        self._marked = re.compile(f"({_DICE})")

    def know(self, names: Collection[str], foes: Collection[str]) -> None:
        """These stand out, wherever a line has them."""
        styles = dict.fromkeys(names, "bold") | dict.fromkeys(foes, "foe")
        if styles != self._names:
            longest_first = map(re.escape, sorted(styles, key=len, reverse=True))
            self._marked = re.compile(rf"((?<!\w)(?:{'|'.join((_DICE, *longest_first))})(?!\w))")
            self._names, self._drawn = styles, {}
            self.refresh()

    def show(
        self, entries: Sequence[LogLine], fresh: int = 0, first_row: Line | None = None
    ) -> None:
        """`first_row` goes at the top, in place of what is too old to be shown."""
        first_row = first_row or ([] if entries else [Span("What happens is written here.", "dim")])
        if (entries, fresh, first_row) != (self.entries, self.fresh, self._first_row):
            self.entries, self.fresh, self._first_row = entries, fresh, first_row
            self._wrapped_for = None
            self.fit_to_size()
            self.refresh()

    def fit_to_size(self) -> None:
        """Index the wrapped lines, and go to the foot, whenever the entries or the size change."""
        width, height = size = self.container_size
        if (size, self.search) == self._wrapped_for or not width:
            return
        self._wrapped_for, last = (size, self.search), self.entries[-1].clock if self.entries else 0
        stamp = len(day_and_time(last) if self.dated else time_of_day(last))
        self._margin = stamp + 1 if width >= 52 and self.stamped else 0
        room = self._room = width - 2 - self._margin
        rows = self._rows = [(-1, 0)] if self._first_row else []
        for at, entry in enumerate(self.entries):
            if self.stamped and not self._margin and self._stamp(at):
                rows.append((at, -1))  # with no margin, a new time has a line to itself
            text = entry.signed
            if entry.has_verdict and not self.search:
                count = _roll_height(entry, room)
            elif len(text) + _INDENT <= room and text.isascii() and "\n" not in text:
                rows.append((at, 0))
                continue
            else:
                count = len(self._texts(entry))
            rows += [(at, part) for part in range(count)]
        if self._first_row and len(self.entries) > height:
            # The rest is elsewhere anyway, and a steady length spares the scrollbar a repaint.
            del rows[1 : -len(self.entries)]
        self.set_length(len(rows))
        self.jump_to(len(rows) - height)

    def _stamp(self, at: int) -> str:
        """The entry's time, if that is not the time of the one before."""
        clock = self.entries[at].clock
        if at and self.entries[at - 1].clock // 60 == clock // 60:
            return ""
        return day_and_time(clock) if self.dated else time_of_day(clock)

    def _hangs(self, entry: LogLine) -> bool:
        return entry.follows and not (entry.has_verdict or self.search)

    def _texts(self, entry: LogLine) -> tuple[str, ...]:
        if self._hangs(entry):
            return wrap(entry.signed, self._room - _INDENT)
        return wrap(entry.signed, self._room, _INDENT)

    def _words(self, text: str, style: str) -> Line:
        """What is searched for stands out, or else the names and what the dice showed."""
        if self.search:
            parts = re.split(f"({re.escape(self.search)})", text, flags=re.IGNORECASE)
            return [Span(part, "key reverse" if n % 2 else style) for n, part in enumerate(parts)]
        return [
            Span(part, f"{style} {self._names.get(part, 'bold')}" if n % 2 else style)
            for n, part in enumerate(self._marked.split(text))
        ]

    def _lines(self, entry: LogLine) -> list[Line]:
        indent = Span(" " * _INDENT)
        if not (entry.roll and entry.has_verdict) or self.search:
            first, *rest = (self._words(text, entry.tone) for text in self._texts(entry))
            hook = [Span("╰ ", "faint")] * self._hangs(entry)
            return [[*hook, *first], *([indent, *line] for line in rest)]
        room = min(self._room, _WIDEST_ROLL)
        texts, last = _roll_texts(entry, entry.roll, room)
        lines = [
            [*[indent] * bool(at), *self._words(text, "dim" * (at > last))]
            for at, text in enumerate(texts)
        ]
        spare = room - width_of(lines[last])
        result = _result(entry.roll, roll_tone(entry), room, spare)
        lines[last] += [Span(" " * (spare - width_of(result))), *result]
        return lines

    def row_at(self, index: int) -> Line:
        at, part = self._rows[index]
        if at < 0:
            return [Span(" "), *self._first_row]
        entry = self.entries[at]
        edge = Span("▏" if at >= len(self.entries) - self.fresh else " ", "accent")
        if part < 0:
            return [edge, Span(f"{self._stamp(at)} ", "dim"), Span("─" * 6, "faint")]
        if (key := (entry, self._room, self.search)) not in self._drawn:
            self._drawn = {} if len(self._drawn) > _KEPT else self._drawn
            self._drawn[key] = self._lines(entry)
        gutter = Span(left("" if part else self._stamp(at), self._margin), "dim")
        return [edge, gutter, *self._drawn[key][part]]
