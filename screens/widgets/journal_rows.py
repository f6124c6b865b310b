"""The journal's lines under their game sessions, with a cursor on one."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from rules.views.journal import TONES, JournalLine, SessionPage
from screens.widgets.panels import LinePanel
from screens.widgets.spans import Line, Span, cells, clamp, left, prose, row, wrap

_PLACES_FROM = 110  # columns; with fewer, only the cursor's place is shown, on the border
_PLACE_WIDTH = 24


class JournalRows(LinePanel):
    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[SessionPage] = ()
        self.lines: list[JournalLine] = []
        self.cursor = 0  # an index of `lines`
        self._nothing = ""
        self._rows: list[Line | tuple[int, int]] = []  # a heading, or a line and which of its parts
        self._starts: list[int] = []  # each line's first row
        self._wrapped_for: object = None
        self._time_width = self._place_width = self._room = 0

    @property
    def current(self) -> JournalLine | None:
        return self.lines[self.cursor] if self.lines else None

    def show(self, pages: Sequence[SessionPage], number: int | None, nothing: str) -> None:
        """The cursor goes to the line of that number, or the next one, or else the last."""
        self.pages, self._nothing, self._wrapped_for = pages, nothing, None
        self.lines = [line for page in pages for line in page.lines]
        self.go_to(len(self.lines) if number is None else self.index_of(number))
        self.refresh()

    def index_of(self, number: int) -> int:
        return bisect_left(self.lines, number, key=lambda line: line.number)

    def go_to(self, index: int) -> None:
        self.cursor = clamp(index, 0, len(self.lines) - 1)
        self.fit_to_size()
        self._follow_cursor()
        self.repaint_changes()

    def go_to_session(self, by: int) -> None:
        """To the start of the next session, or of this one, or from there of the one before."""
        firsts = [self.index_of(page.lines[0].number) for page in self.pages if page.lines]
        stops = [*firsts, len(self.lines) - 1]
        at = bisect_right(stops, self.cursor) if by > 0 else bisect_left(stops, self.cursor) - 1
        self.go_to(stops[clamp(at, 0, len(stops) - 1)])
        if self._starts:
            self._scroll_to_top(self._starts[self.cursor] - 1)

    def _scroll_to_top(self, index: int) -> None:
        self.jump_to(min(index, len(self._rows) - self.container_size.height))

    def _follow_cursor(self) -> None:
        if self._wrapped_for and self.lines:
            after = [*self._starts[self.cursor + 1 : self.cursor + 2], len(self._rows)][0]
            first, height = self._starts[self.cursor], self.container_size.height
            # With its heading, unless it is so long that this would leave its start out of sight.
            self.keep_in_sight((first - 1 if self.cursor else 0, after - 1), height)
            if first >= self.scroll_offset.y + height:
                self._scroll_to_top(first - 1)

    def fit_to_size(self) -> None:
        width, _ = size = self.container_size
        if size == self._wrapped_for or not width:
            return
        self._wrapped_for = size
        self._time_width = max((len(line.time) + 1 for line in self.lines), default=0)
        places = {line.place for line in self.lines if line.place} if width >= _PLACES_FROM else ()
        self._place_width = max((min(cells(p), _PLACE_WIDTH) + 2 for p in places), default=0)
        room = self._room = width - 7 - self._time_width - self._place_width
        rows, starts = self._rows, self._starts = list[Line | tuple[int, int]](), list[int]()
        for page in self.pages:
            rows += [[]] * bool(rows) + [[Span(f" {page.title}", "accent bold")]]
            for at, line in enumerate(page.lines, len(starts)):
                starts.append(len(rows))
                parts = 1 if cells(line.text) <= room else len(wrap(line.text, room))
                rows += [(at, part) for part in range(parts)]
            rows += [] if page.lines else [[Span("   Nothing written.", "dim")]]
        rows += [] if rows else prose(f" {self._nothing}", width - 2, "dim")
        self.set_length(len(rows))
        self.jump_to(min(self.scroll_offset.y, len(rows) - size.height))
        self._follow_cursor()

    def row_at(self, index: int) -> Line:
        found = self._rows[index] if index < len(self._rows) else []
        if isinstance(found, list):
            return found
        at, part = found
        line, chosen = self.lines[at], at == self.cursor
        stamp = (line.time, line.place, "" if line.for_players else "GM")
        time, place, readers = ("", "", "") if part else stamp
        spans = [
            Span(" ▶ " if chosen and not part else "   ", "accent"),
            Span(left(time, self._time_width), "dim"),
            Span(f" {left(place, self._place_width - 2)} " * bool(self._place_width), "dim"),
            Span(left(readers, 3), "warn"),
            Span(wrap(line.text, self._room)[part], TONES.get(line.kind, "")),
        ]
        return row(spans, self.container_size.width - 1, chosen, f"pick_line({at})")
