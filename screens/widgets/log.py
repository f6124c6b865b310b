"""The log: the newest line at the foot, and the last action's lines marked at the edge."""

import re
from collections.abc import Sequence

from textual.geometry import Region
from textual.strip import Strip

from rules.base.quantities import day_and_time, time_of_day
from rules.base.reports import Line as LogLine
from screens.widgets.panels import SelectablePanel
from screens.widgets.spans import Line, Span, left, wrap

_DICE = re.compile(r"(\[[0-9, ]+\])")


class LogPanel(SelectablePanel):
    def __init__(self, dated: bool = False) -> None:
        super().__init__()
        self.dated = dated  # each stamp has its day
        self.entries: Sequence[LogLine] = ()
        self.fresh, self.search, self.stamped = 0, "", True
        self._first_row: Line = []
        self._rows: list[tuple[int, int]] = []  # an entry, and which of its wrapped lines
        self._wrapped_for: object = None
        self._margin = self._room = 0

    def show(
        self, entries: Sequence[LogLine], fresh: int = 0, first_row: Line | None = None
    ) -> None:
        """`first_row` goes above the oldest entry."""
        first_row = first_row or ([] if entries else [Span("What happens is written here.", "dim")])
        if (entries, fresh, first_row) != (self.entries, self.fresh, self._first_row):
            self.entries, self.fresh, self._first_row = entries, fresh, first_row
            self._wrapped_for = None
            self._wrap()
            self.refresh()

    def _wrap(self) -> None:
        """Index the wrapped lines, and go to the foot, whenever the entries or the size change."""
        width, height = size = self.container_size
        if size == self._wrapped_for or not width:
            return
        self._wrapped_for, last = size, self.entries[-1].clock if self.entries else 0
        stamp = len(day_and_time(last) if self.dated else time_of_day(last))
        self._margin = stamp + 1 if width >= 56 and self.stamped else 0
        self._inline = self.stamped and not self._margin  # a new time goes in with its line
        room = self._room = width - 2 - self._margin
        rows = self._rows = [(-1, 0)] if self._first_row else []
        for at, entry in enumerate(self.entries):
            text = self._stamp(at) + entry.text if self._inline else entry.text
            if len(text) <= room and text.isascii() and "\n" not in text:
                rows.append((at, 0))
            else:
                rows += [(at, part) for part in range(len(wrap(text, room, 1)))]
        self.set_length(len(rows))
        self.jump_to(len(rows) - height)

    def _stamp(self, at: int) -> str:
        """The entry's time, if that is not the time of the one before."""
        clock = self.entries[at].clock
        if at and self.entries[at - 1].clock // 60 == clock // 60:
            return ""
        return f"{day_and_time(clock) if self.dated else time_of_day(clock)} "

    def row_at(self, index: int) -> Line:
        at, part = self._rows[index]
        if at < 0:
            return [Span(" "), *self._first_row]
        entry, is_fresh = self.entries[at], at >= len(self.entries) - self.fresh
        stamp, style = self._stamp(at), entry.tone if is_fresh or not self.fresh else "dim"
        inline = stamp if self._inline else ""
        text = wrap(inline + entry.text, self._room, 1)[part]
        text = f" {text}" if part else text[len(inline) :]
        gutter = left("" if part else stamp, self._margin or (0 if part else len(inline)))
        line = [Span("▏" if is_fresh else " ", "accent"), Span(gutter, "dim")]
        # What is searched for stands out, or else what the dice showed.
        marked = re.compile(f"({re.escape(self.search)})", re.IGNORECASE) if self.search else _DICE
        mark = "key reverse" if self.search else f"{style} bold"
        return line + [Span(p, mark if n % 2 else style) for n, p in enumerate(marked.split(text))]

    def render_lines(self, crop: Region) -> list[Strip]:
        self._wrap()
        return super().render_lines(crop)
