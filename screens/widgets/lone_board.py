"""A lone character's sheet in its boxes, with a cursor that walks over all that is on it."""

from collections.abc import Iterable

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Region
from textual.widget import Widget

from screens.keys import FAR
from screens.widgets.happenings import Happenings
from screens.widgets.lone_layout import Box, Layout
from screens.widgets.lone_lines import HOME, click_on
from screens.widgets.panels import LinePanel, set_titles
from screens.widgets.spans import Line, cells

_MOST_BOXES = 6


class EntryBox(LinePanel):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.picked: tuple[str, ...] = ()  # the clicks of the entry under the cursor

    def row_at(self, index: int) -> Line:
        return [
            span._replace(style=f"{span.style} chosen underline")
            if span.click in self.picked
            else span
            for span in self.lines[index]
        ]

    def show(self, lines: list[Line], height: int) -> None:
        self.lines = lines
        self.set_length(len(lines))
        self.jump_to(min(self.scroll_offset.y, len(lines) - height))
        self.repaint_changes()


def _place(widget: Widget, region: Region | None) -> None:
    widget.display = region is not None
    if region is not None and region != getattr(widget, "placed_at", None):
        widget.placed_at = region  # type: ignore[attr-defined]
        widget.styles.offset = region.offset
        widget.styles.width, widget.styles.height = region.size


class LoneBoard(Container):
    def __init__(self) -> None:
        super().__init__()
        self.panels = [EntryBox() for _ in range(_MOST_BOXES)]
        self.happenings = Happenings()
        self.happenings.log_panel.stamped = False  # the clock is above, and the width is needed
        self.boxes: list[Box] = []
        self.cursor = HOME
        self.places: dict[str, tuple[int, Region]] = {}  # each entry's box, and its place in that

    def compose(self) -> ComposeResult:
        yield from (*self.panels, self.happenings)

    def show(self, layout: Layout, ids: Iterable[str]) -> None:
        self.boxes = layout.boxes
        self._find_entries(ids)
        _place(self.happenings, layout.log)
        for panel in self.panels[len(self.boxes) :]:
            _place(panel, None)
        for panel, box in zip(self.panels, self.boxes, strict=False):
            _place(panel, box.region)
            panel.show(box.lines, box.region.height - 2)
            if box.title:
                set_titles(panel, box.title)
        self.move_to(self.cursor if self.cursor in self.places else HOME, scroll=False)

    def _find_entries(self, ids: Iterable[str]) -> None:
        by_click, self.places = {click_on(id): id for id in ids}, {}
        for at, box in enumerate(self.boxes):
            for y, line in enumerate(box.lines):
                x = 0
                for span in line:
                    if id := by_click.get(span.click):
                        here = Region(x, y, cells(span.text), 1)
                        first = self.places.get(id, (at, here))[1]
                        self.places[id] = (at, first.union(here) if first.y == y else first)
                    x += cells(span.text)

    def move_to(self, id: str, scroll: bool = True) -> None:
        self.cursor = id
        at, place = self.places[id]
        picked = tuple(click_on(id, part) for part in ("use", "spend", "restore"))
        if scroll:
            self.panels[at].keep_in_sight([place.y], self.boxes[at].region.height - 2)
        for panel in self.panels[: len(self.boxes)]:
            panel.picked = () if id == HOME else picked
            panel.repaint_changes()

    def _on_board(self, id: str) -> tuple[int, int, int, int]:
        """Its left and right, its box's top, and its line in that box."""
        at, place = self.places[id]
        x, y = self.boxes[at].region.offset
        return x + place.x, x + place.right, y, place.y

    def step(self, by: int) -> str:
        """The next entry in reading order, box by box."""
        ids = list(self.places)
        return ids[(ids.index(self.cursor) + by) % len(ids)]

    def next_box(self, by: int) -> str:
        firsts = {at: id for id, (at, _) in reversed(self.places.items())}
        filled = sorted(firsts)
        return firsts[filled[(filled.index(self.places[self.cursor][0]) + by) % len(filled)]]

    def beside(self, by: int) -> str:
        """The nearest to the left or right, on this line or in the box alongside."""
        start, _, top, y = self._on_board(self.cursor)
        box, ahead = self.places[self.cursor][0], []
        for id, (at, _) in self.places.items():
            x, _, their_top, their_y = self._on_board(id)
            if (x - start) * by > 0 and (their_y == y if at == box else their_top == top):
                ahead.append((at != box, abs(their_y - y), abs(x - start), id))
        return min(ahead)[-1] if ahead else self.step(by)

    def above_or_below(self, by: int) -> str:
        if abs(by) == FAR:
            return HOME if by < 0 else list(self.places)[-1]
        if abs(by) > 1:
            return self.next_box(1 if by > 0 else -1)
        start, _, top, y = self._on_board(self.cursor)
        box, ahead = self.places[self.cursor][0], []
        for id, (at, _) in self.places.items():
            x, end, their_top, their_y = self._on_board(id)
            region, aside = self.boxes[at].region, max(0, x - start, start - end + 1)
            if (their_y - y if at == box else their_top - top) * by > 0:
                in_line = region.x <= start < region.right
                ahead.append((not in_line, their_top * by, their_y * by, aside, id))
        return min(ahead)[-1] if ahead else self.cursor
