"""A sheet as one panel: boxes and text at set places, and a cursor that walks over its stops.

Only the lines in sight are put together, so a key costs the same however long the notes are.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from textual.geometry import Region

from rules.base.errors import Refused
from rules.base.reports import Offer
from screens.keys import FAR
from screens.widgets.panels import SelectablePanel
from screens.widgets.spans import Line, Span, clamp, fit, styled, width_of

_SCROLL_STEP = 3
_ROUND, _HEAVY, _JOINED = "╭─╮│ │╰─╯", "┏━┓┃ ┃┗━┛", "├─┤│ │╰─╯"


class Stop(NamedTuple):
    """Somewhere that the cursor can rest."""

    id: str
    edit: Offer | None = None
    about: str = ""  # what there was no room to show


class Patch(NamedTuple):
    """Lines at a place. A stop's first cell is left blank, for the cursor."""

    region: Region
    lines: Sequence[Line]
    stop: Stop | None = None


class Frame(NamedTuple):
    region: Region
    is_joined: bool = False  # its top is the foot of the one above
    tile: str = ""  # the id of the stop that fills it


class Picture:
    def __init__(self, width: int, ink: str = "faint") -> None:
        self.width, self.height, self.ink = width, 0, ink  # which is the frames'
        self.frames: list[Frame] = []
        self.patches: list[Patch] = []

    def put(self, x: int, y: int, line: Line, stop: Stop | None = None) -> int:
        """Gives the column after it."""
        self.patches.append(Patch(Region(x, y, width_of(line), 1), [line], stop))
        return x + width_of(line)

    def add(self, patches: Sequence[Patch], x: int, y: int) -> None:
        self.patches += [Patch(p.region.translate((x, y)), p.lines, p.stop) for p in patches]

    def box(self, frame: Frame, title: Line, note: Sequence[Span] = ()) -> None:
        """With the title at the left of its top, and a note at the right if that fits."""
        x, y, width, _ = frame.region
        self.frames.append(frame)
        self.height = max(self.height, frame.region.bottom)
        if title:
            title = fit(title, min(width_of(title), width - 5))
            self.put(x + 2, y, [Span(" "), *title, Span(" ")])
        if note and width_of([*title, *note]) + 9 <= width:
            self.put(x + width - 4 - width_of(note), y, [Span(" "), *note, Span(" ")])


class Canvas(SelectablePanel):
    def __init__(self) -> None:
        super().__init__()
        self.picture, self.stops = Picture(0), dict[str, Patch]()
        self.cursor = ""  # a stop's id. With none, it is only to look at
        self._rows: dict[int, Line] = {}
        self._last_click = ""

    @property
    def line_width(self) -> int:
        return self.picture.width

    @property
    def current(self) -> Stop | None:
        return self.stops[self.cursor].stop if self.cursor in self.stops else None

    def show(self, picture: Picture, home: str = "") -> None:
        """If the cursor's stop has gone it takes the one before, of that kind, or else `home`."""
        kind, before = self.cursor.partition(" ")[0], list(self.stops)
        self.picture, self._rows = picture, {}
        self.stops = {patch.stop.id: patch for patch in picture.patches if patch.stop}
        picture.patches.sort(key=lambda patch: patch.region.x)
        if self.cursor not in self.stops:
            earlier = before[: before.index(self.cursor)] if self.cursor in before else []
            kept = (id for id in earlier[::-1] if id in self.stops and id.startswith(f"{kind} "))
            self.cursor = next(kept, home)
        self.set_length(picture.height)
        self.jump_to(min(self.scroll_offset.y, picture.height - self.size.height))
        self.repaint_changes()

    def _borders(self, y: int) -> list[tuple[str, str]]:
        """Each cell of a line, and its style, before any patch is laid on it."""
        cells = [(" ", "")] * self.picture.width
        for (x, top, width, height), is_joined, tile in self.picture.frames:
            if top <= y < top + height:
                is_lit = tile and tile == self.cursor
                parts = _HEAVY if is_lit else _JOINED if is_joined else _ROUND
                at = 0 if y == top else 6 if y == top + height - 1 else 3
                start, middle, end = tuple(parts[at : at + 3])
                style = "accent" if is_lit else self.picture.ink
                inside = [(middle, style)] * (width - 2)
                cells[x : x + width] = [(start, style), *inside, (end, style)]
        return cells

    def _patch_line(self, patch: Patch, y: int) -> Line:
        at = y - patch.region.y
        line = fit(patch.lines[at], patch.region.width)
        if not (patch.stop and self.cursor):
            return line
        is_chosen = patch.stop.id == self.cursor
        if is_chosen and not at:
            line = [Span("▶", "accent"), line[0]._replace(text=line[0].text[1:]), *line[1:]]
        return styled(line, "chosen" * is_chosen, f"pick_stop({patch.stop.id!r})")

    def row_at(self, index: int) -> Line:
        if index not in self._rows:
            borders, line, x = self._borders(index), list[Span](), 0

            def fill(cells: Sequence[tuple[str, str]]) -> None:
                line.extend(Span(c * len(list(run)), style) for (c, style), run in groupby(cells))

            for patch in self.picture.patches:
                start, top, width, height = patch.region
                if top <= index < top + height and start >= x:
                    fill(borders[x:start])
                    line += self._patch_line(patch, index)
                    x = start + width
            fill(borders[x:])
            self._rows[index] = line
        return self._rows[index]

    def _place_cursor(self, id: str) -> None:
        moved = [self.stops[each].region.grow((1, 0, 1, 0)) for each in (self.cursor, id)]
        self._rows = {
            y: line
            for y, line in self._rows.items()
            if not any(region.y <= y < region.bottom for region in moved)
        }
        self.cursor = id
        self.repaint_changes()

    def _go_to(self, id: str, from_below: bool = False) -> None:
        self._place_cursor(id)
        region, height = self.stops[id].region.grow((1, 0, 1, 0)), self.size.height
        if region.height > height:
            top = region.bottom - height if from_below else region.y
        else:
            top = clamp(self.scroll_offset.y, region.bottom - height, region.y)
        self._scroll_to_line(top)

    def _scroll_to_line(self, top: int) -> None:
        self.jump_to(min(top, self.picture.height - self.size.height))

    def move(self, by: int) -> None:
        """A stop, a page or all the way. A stop too tall to see is scrolled through first."""
        if not self.current:
            return
        here, top, height = self.stops[self.cursor].region, self.scroll_offset.y, self.size.height
        if abs(by) == FAR:
            end = min if by < 0 else max
            self._go_to(end(self.stops, key=lambda id: self.stops[id].region.bottom), by > 0)
        elif abs(by) > 1:
            self._turn_page(top + (height - 2) * (1 if by > 0 else -1))
        elif here.height > 1 and (here.bottom > top + height if by > 0 else here.y < top):
            self._scroll_to_line(top + by * _SCROLL_STEP)
        else:
            self.walk(0, by)

    def _turn_page(self, top: int) -> None:
        """The cursor comes along, so that Enter never acts on what is out of sight."""
        self._scroll_to_line(top)
        page = Region(0, self.scroll_offset.y, self.picture.width, self.size.height)
        seen = {
            id: patch.region.x for id, patch in self.stops.items() if patch.region.overlaps(page)
        }
        if seen and self.cursor not in seen:
            x = self.stops[self.cursor].region.x
            self._place_cursor(min(seen, key=lambda id: abs(seen[id] - x)))

    def walk(self, dx: int, dy: int) -> None:
        """To the nearest stop in that direction; off the foot of a column, to the next."""
        if not self.current:
            return
        here, ids, ahead = self.stops[self.cursor].region, list(self.stops), []
        for number, (there, _, _) in enumerate(self.stops.values()):
            aside = max(0, there.x + 1 - here.right, here.x + 1 - there.right)
            apart = max(0, there.y + 1 - here.bottom, here.y + 1 - there.bottom)
            x, y = there.x - here.x, there.y - here.y
            if x * dx > 0 and aside:
                ahead.append((1000 * apart + 8 * aside + abs(y), number))
            elif y * dy > 0 and apart and (dy < 0 or aside < self.picture.width // 8):
                ahead.append((400 * apart + 200 * aside + abs(x), number))
        number = min(ahead)[1] if ahead else ids.index(self.cursor) + max(0, dy)
        self._go_to(ids[min(number, len(ids) - 1)], from_below=dy < 0)

    def chosen_edit(self) -> tuple[str, dict[str, Any]]:
        """The verb and arguments that change what is under the cursor."""
        if not (self.current and self.current.edit):
            raise Refused("That one is worked out from the rest, so it cannot be changed.")
        return self.current.edit.verb, self.current.edit.args

    def clicked(self, id: str) -> bool:
        """Move the cursor to a stop, and say whether the click before this one put it there."""
        again, self._last_click = id == self.cursor == self._last_click, id
        self._place_cursor(id)
        return again
