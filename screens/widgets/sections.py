"""Drawing the rules' titled tables, with or without a cursor on their rows."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from rules.reports import Row, Section
from screens.widgets.lines import Line, Span, beside, box, cells, left, more, prose, row, wrap


def _widths(section: Section, width: int) -> list[int]:
    table = [section.header, *(r.cells for r in section.rows)]
    columns = zip_longest(*table, fillvalue="")
    widths = [
        max(cells(line) for cell in column for line in cell[:400].split("\n")) for column in columns
    ]
    room = width - 2 * (sum(map(bool, widths)) - 1)
    # The widest column gives way first.
    while sum(widths) > room and max(widths) > 4:
        widest = max(reversed(range(len(widths))), key=widths.__getitem__)
        widths[widest] -= max(1, (sum(widths) - room) // (2 * len(widths)))
    return widths


def _row_lines(cells_: Sequence[str], widths: Sequence[int], styles: Sequence[str]) -> list[Line]:
    columns = [(wrap(c, w), w, s) for c, w, s in zip(cells_, widths, styles, strict=False) if w]
    return [
        [
            Span("  " * bool(x) + left(texts[y] if y < len(texts) else "", w), s)
            for x, (texts, w, s) in enumerate(columns)
        ]
        for y in range(max((len(texts) for texts, _, _ in columns), default=1))
    ]


def _stacked(section: Section, width: int) -> bool:
    """Long text reads better under its label than squeezed beside it."""
    if not section.named:
        return False
    label = max(cells(r.cells[0]) for r in section.rows)
    return (
        label > 8
        and width - label < 44
        and any(cells(r.cells[1]) > 1.6 * (width - label) for r in section.rows)
    )


def _stacked_row(source: Row, width: int) -> list[Line]:
    name, words = source.cells
    if cells(name) + 2 + cells(words) <= width and "\n" not in words:
        return [[Span(name, source.tone), Span(f"  {words}", "dim")]]
    under = ([Span("  "), *line] for line in prose(words, width - 2, "dim"))
    return [*prose(name, width, source.tone), *under]


def table(section: Section, width: int) -> tuple[list[Line], list[list[Line]]]:
    """What comes before the rows, and then each row's lines."""
    head = prose(section.text, width)
    if not section.rows:
        return head, []
    head += [[]] * bool(head)
    if _stacked(section, width):
        return head, [_stacked_row(r, width) for r in section.rows]
    widths = _widths(section, width)
    if section.header:
        head += _row_lines(section.header, widths, ["dim"] * len(widths))
    labelled = not section.header and len(widths) in (2, 3) and bool(widths[0])

    def styles(r: Row) -> list[str]:
        if r.cells[-1][:1] and r.cells[-1][0] in "█▏▎▍▌▋▊▉" and " " not in r.cells[-1]:
            return [""] * (len(widths) - 1) + ["accent"]
        plain = ["", "bold", "dim"] if len(widths) == 3 else ["dim", ""]
        plain = ["", "dim"] if section.named else plain
        return [r.tone or s for s in plain] if labelled else [r.tone] * len(widths)

    return head, [_row_lines(r.cells, widths, styles(r)) for r in section.rows]


def document(sections: Sequence[Section], width: int) -> list[Line]:
    lines: list[Line] = []
    for section in sections:
        head, rows = table(section, width)
        lines += [[]] * bool(lines) + prose(section.title, width, "accent bold") + head
        lines += [line for each in rows for line in each]
    return lines


class Stop(NamedTuple):
    x: int
    y: int
    height: int
    row: Row


class Grid:
    """Sections in boxes, in bands of columns, with a cursor that walks over their rows."""

    def __init__(self) -> None:
        self.at = self.top = 0
        self.stops: list[Stop] = []
        self.more = ""

    @property
    def current(self) -> Row | None:
        return self.stops[self.at].row if self.at < len(self.stops) else None

    def move(self, by: int) -> None:
        self.at = max(0, min(len(self.stops) - 1, self.at + by))

    def walk(self, dx: int, dy: int) -> None:
        """To the nearest row in that direction; off the foot of a column, to the next."""
        if not self.stops:
            return
        here = self.stops[self.at]
        offsets = [(stop.x - here.x, stop.y - here.y, at) for at, stop in enumerate(self.stops)]
        if dx:
            ahead = [(8 * abs(y) + abs(x), at) for x, y, at in offsets if x * dx > 0]
        else:
            ahead = [
                (40 * abs(y) + abs(x), at) for x, y, at in offsets if y * dy > 0 and abs(x) < 20
            ]
        if ahead:
            self.at = min(ahead)[-1]
        else:
            self.move(dy)

    def _boxed(
        self, section: Section, x: int, y: int, width: int, height: int | None = None
    ) -> list[Line]:
        lines, rows = table(section, width - 4)
        for source, each in zip(section.rows, rows, strict=True):
            number = len(self.stops)
            self.stops.append(Stop(x, y + 1 + len(lines), len(each), source))
            lines += [row(line, width - 4, number == self.at, ("row", number)) for line in each]
        boxed = box(section.title, lines, width, height and max(height, len(lines) + 2))
        for stop in self.stops[self.at : self.at + 1]:
            if stop.x == x and y < stop.y < y + len(boxed):
                boxed[stop.y - y][0] = Span("│▶", "accent")
        return boxed

    def draw(
        self, bands: Sequence[Sequence[tuple[int, Sequence[Section]]]], height: int
    ) -> list[Line]:
        """A band is columns, each a width and its sections. Its last boxes end level."""
        self.move(0)
        self.stops, lines = [], list[Line]()
        for number, band in enumerate(bands, 1):
            sizes = [
                [height_of(section, width) for section in sections] for width, sections in band
            ]
            depth = max(map(sum, sizes))
            if number == len(bands):
                depth = max(depth, height - len(lines))
            columns, x = [], 0
            for (width, sections), heights in zip(band, sizes, strict=True):
                column: list[Line] = []
                for section, size in zip(sections, heights, strict=True):
                    size = depth - len(column) if section is sections[-1] else size
                    column += self._boxed(section, x, len(lines) + len(column), width, size)
                columns.append(column)
                x += width
            lines += beside(*columns)
        if self.stops:
            self.move(0)
            stop = self.stops[self.at]
            self.top = max(
                min(self.top, stop.y - 1), min(stop.y - 1, stop.y + stop.height + 1 - height)
            )
        self.top = max(0, min(self.top, len(lines) - height))
        self.more = more(range(self.top, self.top + height), len(lines))
        return lines[self.top : self.top + height]


def height_of(section: Section, width: int) -> int:
    head, rows = table(section, width - 4)
    return len(head) + sum(map(len, rows)) + 2


def balanced(
    sections: Sequence[Section], width: int, columns: int
) -> list[tuple[int, Sequence[Section]]]:
    """Each section goes to the column that is shortest so far."""
    columns = max(1, min(columns, len(sections)))
    widths = [width // columns + (at < width % columns) for at in range(columns)]
    piles: list[list[Section]] = [[] for _ in widths]
    depths = [0] * columns
    for section in sections:
        at = depths.index(min(depths))
        piles[at].append(section)
        depths[at] += height_of(section, widths[at])
    return list(zip(widths, piles, strict=True))
