"""A place's text, with whatever can be used in it highlighted."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from rich.cells import chop_cells

from rules.base.errors import Refused
from rules.mechanics.adventure import places
from rules.model.progress import Progress
from rules.readers.adventure import records
from rules.readers.adventure.document import Adventure
from rules.readers.adventure.layout import Block, Piece, lay_out
from screens.widgets.panels import LinePanel
from screens.widgets.spans import Line, Span, cells, fit, prose, styled, width_of

Usable = records.AnyMark | records.RandomTable
_LOOKS: dict[type, str] = {
    records.Foes: "bad",
    records.Creature: "bad",
    records.Treasure: "key",
    records.Roll: "note",
    records.Exit: "accent",
    records.TableLink: "note",
}
_WIDEST = 96


class Shown(NamedTuple):
    adventure: Adventure
    progress: Progress
    key: str


def wrapped(spans: Sequence[Span], width: int) -> list[Line]:
    """A word stays whole even where its style changes, as it does before a full stop."""
    words: list[Line] = [[]]
    for span in spans:
        for text in re.findall(r" +|[^ ]+", span.text):
            for piece in chop_cells(text, width) if cells(text) > width else (text,):
                after_space = words[-1] and words[-1][-1].text[0] == " "
                if after_space or piece[0] == " " or width_of(words[-1]) + cells(piece) > width:
                    words.append([])
                words[-1].append(span._replace(text=piece))
    lines, used = [list[Span]()], 0
    for word in filter(None, words):
        size = width_of(word)
        if used + size > width:
            if word[0].text[0] == " ":
                used = width
                continue
            if lines[-1] and lines[-1][-1].text[0] == " ":
                lines[-1].pop()
            lines.append([])
            used = 0
        lines[-1] += word
        used += size
    return lines


def _column_widths(rows: Sequence[Sequence[Line]], width: int) -> list[int]:
    """Narrow columns get all that they need, and the others share the rest."""
    wanted = [max(map(width_of, column)) for column in zip_longest(*rows, fillvalue=())]
    room, widths = width - 2 * (len(wanted) - 1), wanted[:]
    for done, at in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[at] = max(2, min(wanted[at], room // (len(wanted) - done)))
        room -= widths[at]
    return widths


class _Drawing:
    def __init__(self, shown: Shown, width: int) -> None:
        self.width, self.usable = width, list[Usable]()
        self._numbers: dict[int, int] = {}
        self.lines: list[Line] = []
        adventure, now, key = shown
        try:
            left = places.left_in(adventure, now, key)
            self._left = {id(mark) for _, mark in (*left.foes, *left.treasure)}
            for part in adventure.parts(key):
                if part != key:
                    self.lines += [*prose(adventure.headings[part].title, width, "accent bold")]
                for _, blocks in groupby(lay_out(adventure.place(part)), lambda b: b.group):
                    self.lines += [*self._group(list(blocks)), []]
        except Refused as refusal:
            self.lines = [*prose(str(refusal), width, "warn"), []]
        del self.lines[-1:]

    def _click(self, thing: Usable) -> str:
        if id(thing) not in self._numbers:
            self._numbers[id(thing)] = len(self.usable)
            self.usable.append(thing)
        return f"use({self._numbers[id(thing)]})"

    def _span(self, piece: Piece, block: Block) -> Span:
        mark, look = piece.mark, "bold " * piece.bold + "italic " * piece.italic
        if block.kind == "aloud":
            look += "italic"
        if mark and not block.table:
            if isinstance(mark, records.Foes | records.Treasure) and id(mark) not in self._left:
                return Span(piece.text, f"{look} dim strike")
            return Span(piece.text, f"{look} {_LOOKS[type(mark)]} underline", self._click(mark))
        look += _LOOKS[type(mark)] if mark else "dim" * (block.kind == "header")
        return Span(piece.text, look, self._click(block.table) if block.table else "")

    def _group(self, blocks: list[Block]) -> Iterator[Line]:
        for is_grid, run in groupby(blocks, lambda block: block.kind in ("header", "row")):
            own = list(run)
            table = next((block.table for block in own if block.table), None)
            if table and id(table) not in self._numbers:
                yield [Span(f"Roll {table.dice}", "note underline", self._click(table))]
            rows = [[[self._span(p, b) for p in cell] for cell in b.cells] for b in own]
            if is_grid:
                yield from self._grid(rows)
            else:
                for block, row in zip(own, rows, strict=True):
                    yield from self._text(block, row[0] if row else [])

    def _grid(self, rows: list[list[Line]]) -> Iterator[Line]:
        widths = _column_widths(rows, self.width)
        for row in rows:
            for parts in zip_longest(*map(wrapped, row, widths), fillvalue=()):
                pairs = zip(parts, widths, strict=False)
                yield [span for part, room in pairs for span in (*fit(part, room), Span("  "))][:-1]

    def _text(self, block: Block, spans: Line) -> Iterator[Line]:
        if block.kind == "rule":
            yield [Span("─" * self.width, "faint")]
            return
        edges = {"aloud": Span("┃ ", "accent"), "quote": Span("│ ", "dim"), "code": Span("  ")}
        edge, indent = edges.get(block.kind, Span("")), min(block.indent, self.width // 2)
        for at, line in enumerate(wrapped(spans, max(4, self.width - indent - len(edge.text)))):
            yield [edge, Span(("" if at else block.bullet).rjust(indent), "dim"), *line]


class PlaceText(LinePanel):
    """`cursor` is which of the `usable` things Enter would use."""

    def __init__(self) -> None:
        super().__init__()
        self.usable: list[Usable] = []
        self.cursor: int | None = None
        self._shown: Shown | str = ""
        self._lines: list[Line] = []
        self._drawn_for: object = None

    def show(self, shown: Shown | str) -> None:
        """A place, or else a message."""
        old = self._shown
        if isinstance(old, str) or isinstance(shown, str) or old.key != shown.key:
            self.jump_to(0)
        self._shown = shown
        self._draw()

    def _draw(self) -> None:
        shown, width = self._shown, min(_WIDEST, (self.container_size.width or 48) - 1)
        now = shown if isinstance(shown, str) else (shown[0], shown[1].places, shown.key)
        if (now, width) == self._drawn_for:
            return
        if isinstance(shown, str):
            self._lines, usable = prose(shown, width), []
        else:
            drawing = _Drawing(shown, max(8, width))
            self._lines, usable = drawing.lines, drawing.usable
        if usable != self.usable:
            self.cursor = None
        self._drawn_for, self.usable = (now, width), usable
        self.set_length(len(self._lines))
        self.scroll_by(0)
        self.refresh()

    def fit_to_size(self) -> None:
        self._draw()

    def scroll_by(self, rows: int) -> None:
        self.jump_to(min(self.scroll_offset.y + rows, len(self._lines) - self.size.height))

    def step(self, by: int) -> None:
        """To the next thing that can be used. Past either end, none is picked."""
        stops = [None, *range(len(self.usable))]
        self.pick(stops[(stops.index(self.cursor) + by) % len(stops)])

    def pick(self, cursor: int | None) -> None:
        self.cursor, click = cursor, f"use({cursor})"
        rows = [y for y, line in enumerate(self._lines) if any(s.click == click for s in line)]
        if rows:
            self.keep_in_sight(rows, self.size.height)
        self.refresh()

    def row_at(self, index: int) -> Line:
        click = f"use({self.cursor})"
        return [
            styled([span], "reverse")[0]
            if span.click == click and "underline" in span.style
            else span
            for span in self._lines[index]
        ]
