"""A place's Markdown as blocks of styled words, for a front end to draw."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from rules.readers.adventure.blocks import after_lead, block_parser
from rules.readers.adventure.markup import Span, Words, cells, line_spans
from rules.readers.adventure.records import AnyMark, Creature, Foes, Place, RandomTable

Kind = Literal["text", "aloud", "quote", "code", "rule", "header", "row"]


class Piece(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False
    mark: AnyMark | None = None


class Block(NamedTuple):
    kind: Kind
    cells: tuple[tuple[Piece, ...], ...]  # one, except in a table
    group: int  # shared by the blocks of one paragraph, list, quote or table
    indent: int = 0
    bullet: str = ""
    table: RandomTable | None = None  # the one that it is part of


class _Layout:
    def __init__(self, place: Place) -> None:
        self.place, self.text = place, place.heading.markdown
        self.lines = line_spans(self.text)
        parts = (part for t in place.tables for entry in t.entries for part in entry.parts)
        self.marks: list[AnyMark | None] = [None] * (len(self.text) + 1)
        for mark in (*place.marks, *(part for part in parts if not isinstance(part, str))):
            self.marks[mark.start : mark.end] = [mark] * (mark.end - mark.start)

    def table_at(self, at: int) -> RandomTable | None:
        return next((t for t in self.place.tables if t.start <= at <= t.end), None)

    def is_aloud(self, at: int) -> bool:
        return any(quote.start <= at <= quote.end for quote in self.place.read_aloud)

    def words(self, start: int, end: int) -> tuple[Piece, ...]:
        words = Words(self.text, start, end)
        bold, italic = ({n for span in s for n in range(*span)} for s in (words.bold, words.italic))
        looks = (
            (n in bold, n in italic, self.marks[words.starts[n]]) for n in range(len(words.text))
        )
        pieces, at = [], 0
        for look, run in groupby(looks):
            size = len(list(run))
            pieces.append(Piece(words.text[at : at + size], *look))
            at += size
        return tuple(pieces)

    def code(self, start: int, end: int) -> tuple[Piece, ...]:
        return tuple(
            Piece("".join(self.text[n] for n in run).expandtabs(4), mark=mark)
            for mark, run in groupby(range(start, end), self.marks.__getitem__)
        )

    def stretches(self, lines: list[Span]) -> Iterator[Span]:
        """A paragraph, broken where its lines must stay apart."""
        start = after_lead(self.text, lines[0])
        for (_, end), (following, last) in pairwise(lines):
            mark, line = self.marks[end], self.text[following:last].lstrip("> \t")
            if (
                self.text[end - 2 : end] == "  "
                or (isinstance(mark, Foes | Creature) and mark.stat_line and mark.end > last - 2)
                or (self.table_at(last) and line[:1].isdigit())
                or self.is_aloud(end) != self.is_aloud(last)
            ):
                yield start, end
                start = last - len(line)
        yield start, lines[-1][1]

    def blocks(self) -> Iterator[Block]:
        group = quotes = 0
        indents, bullet = [0], ""
        for token in block_parser().parse(self.text):
            lines = self.lines[slice(*token.map)] if token.map else []
            group += token.level == 0 and token.nesting >= 0
            if token.tag == "blockquote":
                quotes += token.nesting
            elif token.type == "list_item_open":
                bullet = f"{token.info}. " if token.info else "• "
                indents.append(indents[-1] + len(bullet))
            elif token.type == "list_item_close":
                indents.pop()
            elif token.type == "hr":
                yield Block("rule", (), group)
            elif token.type == "fence":
                for start, end in lines[1:]:
                    if not self.text[start:end].lstrip("> \t").startswith(token.markup):
                        yield Block("code", (self.code(start, end),), group)
            elif token.type == "table_open":
                table = self.table_at(lines[-1][0])
                for line in (lines[0], *lines[2:]):
                    row = tuple(self.words(*cell) for cell in cells(self.text, *line))
                    yield Block("header" if line is lines[0] else "row", row, group, table=table)
            elif token.type in ("paragraph_open", "heading_open"):
                for start, end in self.stretches(lines):
                    kind: Kind = "aloud" if self.is_aloud(start) else "quote" if quotes else "text"
                    words = (self.words(start, end),)
                    yield Block(kind, words, group, indents[-1], bullet, self.table_at(start))
                    bullet = ""


def lay_out(place: Place) -> list[Block]:
    return list(_Layout(place).blocks())
