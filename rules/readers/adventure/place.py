"""Reading one place: its marks, its tables, and what was nearly recognised."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Container, Iterator
from functools import lru_cache

from rules.base import names
from rules.base.errors import Refused
from rules.base.text import plain
from rules.readers.adventure import tables
from rules.readers.adventure.amounts import DICE, STARTS, split_at_dice
from rules.readers.adventure.bestiary import spelling
from rules.readers.adventure.blocks import Blocks, Passage
from rules.readers.adventure.headcount import Headcount, checked_count
from rules.readers.adventure.marking import FIRST_ROLLED, ROLLED, Context, Findings, MarkedPassage
from rules.readers.adventure.records import (
    AnyMark,
    Creature,
    Entry,
    Exit,
    Foes,
    Heading,
    Place,
    RandomTable,
    Roll,
    TableLink,
)
from rules.readers.adventure.stat_blocks import StatBlock
from rules.readers.adventure.treasure import TreasureMarker

_ROLL = re.compile(rf"{STARTS}{DICE}(?!\w)", re.IGNORECASE)
_APPEARING = re.compile(rf"# ?: ?({ROLLED}|[0-9]{{1,4}})", re.IGNORECASE)
_WIDEST_ROW = 6  # how many cells before a value its name may stand


class PlaceReader:
    def __init__(self, heading: Heading, blocks: Blocks, context: Context) -> None:
        self.heading, self.blocks, self.context = heading, blocks, context
        self.findings = Findings(heading)
        self.stats = [block for block in blocks.stats if self._is_readable(block)]
        self.stat_ends = [block.end for block in self.stats]
        self.headcount = Headcount(context.bestiary, self.stats, self.findings)
        self.treasure = TreasureMarker(context, self.findings)

    def _stat_count(self, block: StatBlock) -> str:
        """As it says, or else empty."""
        listed = _count_in_stat_line(block.text)
        return checked_count(block.number) if block.number else listed

    def _is_readable(self, block: StatBlock) -> bool:
        with self.findings.noting(block.start):
            self._stat_mark(block, ())
            return True
        return False

    def _stats_in(self, start: int, end: int) -> Iterator[StatBlock]:
        for at in range(bisect_left(self.stat_ends, start + 1), len(self.stats)):
            if self.stats[at].start >= end:
                return
            yield self.stats[at]

    def _stat_mark(self, block: StatBlock, counted: Container[str]) -> AnyMark:
        name, count = block.name, self._stat_count(block)
        if not count and spelling(name) in counted:
            return Creature(block.start, block.end, block.said, (), (block.said,), name, block.text)
        dice = split_at_dice(block.said, plain(block.said), FIRST_ROLLED)
        if not block.number and count not in ("", "1"):
            name = names.singular(name)  # from "Imps: hp 4, 3"
        count = count or _number_appearing(block.text)
        return Foes(block.start, block.end, block.said, *dice, count, name, "", block.text)

    def _mark_links(self, passage: MarkedPassage, in_entry: bool, creatures: bool) -> None:
        """Either the links that bear a creature's name, or the others."""
        for link in passage.words.links:
            named = self.context.bestiary.named(passage.words.text[link.start : link.end])
            if bool(named) == creatures and passage.is_free(link.start, link.end):
                try:
                    target = self.context.follow(link, self.heading, in_entry)
                except Refused as refusal:
                    self.findings.add("dead link", passage.words.starts[link.start], str(refusal))
                    continue
                if target:
                    kind = TableLink if target[1] else Exit
                    passage.mark(kind, link.start, link.end, "", target[0])

    def _mark_dice(self, passage: MarkedPassage) -> None:
        words = passage.words
        for found in _ROLL.finditer(words.plain):
            if passage.is_free(*found.span()):
                with self.findings.noting(words.starts[found.start()]):
                    passage.mark(Roll, *found.span(), DICE)

    def _read(
        self, spans: list[Passage], stats: list[StatBlock], in_entry: bool
    ) -> tuple[list[MarkedPassage], list[AnyMark]]:
        """The passages of a place or of one entry, and the marks of their stat lines."""
        counted = {spelling(b.name): (n, False) for b in stats if (n := self._stat_count(b))}
        passages = [MarkedPassage(self.heading.markdown, span) for span in spans]
        mentions = self.headcount.mentions(passages, bool(stats))
        for span, passage, mentioned in zip(spans, passages, mentions, strict=True):
            starts, ends = passage.words.starts, passage.words.ends
            for block in self._stats_in(span.start, span.end):
                passage.claim(bisect_left(ends, block.start + 1), bisect_left(starts, block.end))
            self._mark_links(passage, in_entry, creatures=False)
            self.headcount.mark(passage, mentioned, counted)
            self._mark_links(passage, in_entry, creatures=True)
        stat_marks = [self._stat_mark(block, counted) for block in stats]
        marks = (*stat_marks, *(mark for passage in passages for _, _, mark in passage.marks))
        foes = [mark for mark in marks if isinstance(mark, Foes)]
        row, line = deque[MarkedPassage](maxlen=_WIDEST_ROW), -1
        for span, passage in zip(spans, passages, strict=True):
            if line != (line := self.findings.line_of(span.start)):
                row.clear()
            self.treasure.mark(passage, row, foes)
            self._mark_dice(passage)
            row.append(passage)
        return passages, stat_marks

    def _entry(self, row: tables.Row) -> Entry:
        start, end = (row.cells[0][0], row.cells[-1][1]) if row.cells else (0, 0)
        spans = [Passage(*cell, True) for cell in row.cells]
        stats = [b for b in self._stats_in(start, end) if start <= b.start and b.end <= end]
        passages, stat_marks = self._read(spans, stats, True)
        parts: list[str | AnyMark] = []
        for passage in filter(lambda passage: passage.words.text, passages):
            for mark in stat_marks:
                first, last = (bisect_left(passage.words.starts, n) for n in (mark.start, mark.end))
                if first < last:
                    passage.marks.append((first, last, mark))
            parts += ["; "] if parts else []
            parts += passage.parts()
        return Entry(row.low, row.high, start, end, tuple(parts))

    def _table(self, number: int, layout: tables.Layout) -> RandomTable:
        key, name = self.heading.key, self.heading.title
        if number > 1:
            key, name = f"{key}/{number}", f"{name}: {layout.caption or number}"
        for kind, message in tables.faults(layout):
            self.findings.add(kind, layout.start, message)
        entries = tuple(map(self._entry, layout.rows))
        return RandomTable(key, name, layout.dice, layout.start, layout.end, entries)

    def read(self) -> Place:
        layouts = self.blocks.tables
        rolled = {block for table in layouts for block in self._stats_in(table.start, table.end)}
        stats = [block for block in self.stats if block not in rolled]
        passages, marks = self._read(self.blocks.passages, stats, False)
        marks += [mark for passage in passages for _, _, mark in passage.marks]
        found = tuple(self._table(number, layout) for number, layout in enumerate(layouts, 1))
        return Place(
            self.heading,
            tuple(quote for quote in self.blocks.read_aloud if quote.text),
            tuple(sorted(marks, key=lambda mark: mark.start)),
            found,
            tuple(sorted(dict.fromkeys(self.findings), key=lambda finding: finding.line)),
            self.headcount.only_named(passages, marks),
        )


@lru_cache(maxsize=2048)
def _count_in_stat_line(text: str) -> str:
    from rules.readers.stat_line import read_stat_line

    line = read_stat_line(text)
    return str(line.count or (len(line.hp) if len(line.hp) > 1 else ""))


def _number_appearing(stat_line: str) -> str:
    """For a creature that nothing else counts: ACE's `#:1d6`, or else one."""
    found = _APPEARING.search(stat_line)
    return checked_count(found[1]) if found else "1"
