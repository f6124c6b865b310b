"""Scores as tiles, over a table of what each class makes of them."""

from rules.base.reports import Section
from rules.mechanics.characters.drafts import Board, Stage, Tile
from rules.model.vocabulary import STATS
from screens.widgets.large_type import large
from screens.widgets.rows import Rows
from screens.widgets.spans import (
    Line,
    Span,
    cells,
    centred,
    clip,
    fit,
    left,
    prose,
    spread,
    styled,
    width_of,
)

# The corners and sides: each state has its own, so that none shows by colour alone.
_PLAIN, _UNDER_CURSOR, _PICKED = "╭─╮│╰╯", "┏━┓┃┗┛", "╔═╗║╚╝"
_WIDEST_TILE, _LEAST_COLUMN = 22, 5
_LARGE_FROM = 24  # the rows in which the scores are in large type


def _figure(tile: Tile, width: int, is_large: bool) -> list[Line]:
    """As high as any two digits would be, so that the tiles are alike."""
    text, tone = str(tile.value), "faint" if tile.dropped else "bold"
    height = len(large("00", "", width - 2, 5)) if is_large else 0
    if not height:
        return [[Span(text, tone)]]
    lines = large(text, tone, width, height)
    lines = lines if len(lines) == height else [[Span(text, tone)], *[[]] * (height - 1)]
    return [*[[]] * (height == 5), *lines, []]


def _tile(tile: Tile, width: int, frame: str, click: str, is_large: bool) -> list[Line]:
    top_left, edge, top_right, side, bottom_left, bottom_right = tuple(frame)
    tone = {_PLAIN: "faint", _UNDER_CURSOR: "accent", _PICKED: "key"}[frame]
    inner = width - 2

    def border(start: str, words: str, style: str, end: str) -> Line:
        words = clip(f" {words} " if words and cells(words) + 2 <= inner else words, inner)
        before = (inner - cells(words)) // 2
        after = inner - cells(words) - before
        parts = ((start + edge * before, tone), (words, style), (edge * after + end, tone))
        return [Span(text, style, click) for text, style in parts]

    inside = (fit(centred(line, inner, -1), inner) for line in _figure(tile, inner, is_large))
    return [
        border(top_left, tile.label, "accent bold", top_right),
        *(styled([Span(side, tone), *line, Span(side, tone)], click=click) for line in inside),
        border(bottom_left, tile.note, "dim", bottom_right),
    ]


def _tile_lines(
    board: Board, width: int, cursor: int | None, picked: int | None, is_large: bool
) -> list[Line]:
    each = min(_WIDEST_TILE, width // len(board.tiles))
    frames = {cursor: _UNDER_CURSOR, picked: _PICKED}
    tiles = [
        _tile(tile, each, frames.get(at, _PLAIN), f"tile({at})", is_large)
        for at, tile in enumerate(board.tiles)
    ]
    return [[span for part in parts for span in part] for parts in zip(*tiles, strict=True)]


def _cell(was: str, now: str) -> Span:
    return Span(now) if was == now else Span(f"{was}→{now.rpartition(' ')[2]}", "key bold")


def _class_lines(classes: Section, before: Section, width: int) -> list[Line]:
    """With each number that differs from `before` shown as a change."""
    table = [[Span(heading, "dim") for heading in classes.header]]
    for old, new in zip(before.rows, classes.rows, strict=True):
        table.append([Span(new.cells[0], "bold"), *map(_cell, old.cells[1:], new.cells[1:])])
    columns = zip(*table, strict=True)
    widths = [max(_LEAST_COLUMN, *(cells(span.text) for span in column)) for column in columns]
    gap = max(1, min(3, (width - sum(widths)) // len(widths)))
    return [
        [s._replace(text=left(s.text, w) + " " * gap) for s, w in zip(line, widths, strict=True)]
        for line in table
    ]


class ScoreBoard(Rows):
    """While one tile is picked, the table shows what swapping it with the cursor's would do."""

    def begin(self, stage: Stage) -> None:
        self.stage, self.cursor = stage, 0
        self.picked: int | None = None
        self.before: Section | None = None  # the table before the last swap
        self._boards: dict[str, Board] = {}

    def board_for(self, answer: str) -> Board:
        assert self.stage.board
        if answer not in self._boards:
            self._boards[answer] = self.stage.board(answer)
        return self._boards[answer]

    def draw(self, typed: str | None) -> None:
        stage, cursor, picked = self.stage, self.cursor if self.stage.swap else None, self.picked
        answer = typed or stage.answer
        board = self.board_for(answer)
        classes, about = board.classes, board.tiles[min(self.cursor, len(board.tiles) - 1)].about
        before = classes if typed else self.before or classes
        status = Span(stage.reading(answer).detail.capitalize() if stage.reading else "", "note")
        if stage.swap and picked is not None:
            status = Span(f"Swap {STATS[picked]} with which?", "key bold")
            before = classes
            if picked != self.cursor:
                classes = self.board_for(stage.swap(picked, self.cursor)).classes
        buttons = [Span(" Roll again ", "chosen", "roll_again"), Span(" ")] * stage.can_reroll
        buttons.append(
            Span(" Keep " if picked is None else " Swap ", "accent bold chosen", "enter")
        )

        def lines(width: int) -> list[Line]:
            tiles = _tile_lines(
                board, width, cursor, picked, self.container_size.height >= _LARGE_FROM
            )
            top = [*tiles, spread([status], buttons, width_of(tiles[0]))]
            said, legend = prose(about, width), prose(classes.text, width, "dim")
            top += said + [[]] * (2 - len(said))  # so that the table holds still
            table = _class_lines(classes, before, width)
            spare = self.container_size.height - len(top + table + legend)
            return top + [[]] * (spare > 0) + table + [[]] * (spare > 1) + legend

        self.show(lines)
