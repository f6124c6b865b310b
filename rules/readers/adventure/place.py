"""Reading one place: its marks, its tables, and what was nearly recognised."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from rules.base import limits, names
from rules.base.errors import Refused
from rules.base.reports import Option
from rules.base.text import plain, quoted
from rules.readers.adventure import tables
from rules.readers.adventure.amounts import DICE, RANGE, STARTS, read_count, split_at_dice
from rules.readers.adventure.blocks import Blocks, Passage
from rules.readers.adventure.foes import Bestiary, Kind, Mention, find_mentions, spelling
from rules.readers.adventure.markup import Link, Words
from rules.readers.adventure.records import (
    AnyMark,
    Creature,
    Entry,
    Exit,
    Finding,
    Foes,
    Heading,
    Place,
    RandomTable,
    Roll,
    TableLink,
    Treasure,
)
from rules.readers.adventure.stat_blocks import StatBlock
from rules.readers.adventure.treasure import (
    coins_for_all,
    find_treasure,
    is_value_of,
    whose_each,
    with_value_in_brackets,
    without_asides,
)
from rules.readers.loot import read_loot

_ROLL = re.compile(rf"{STARTS}{DICE}(?!\w)", re.IGNORECASE)
_OF_HAVING = re.compile(r"each|has|have|carr\w+|holds?|holding|with|who|also", re.IGNORECASE)
_ROLLED = rf"(?:{DICE}|{RANGE})"
_FIRST_ROLLED = rf"(?:^|(?<=[(x] )|(?<=\()){_ROLLED}"
_APPEARING = re.compile(rf"# ?: ?({_ROLLED}|[0-9]{{1,4}})", re.IGNORECASE)
_WIDEST_ROW = 6  # how many cells before a value its name may stand


class Context(NamedTuple):
    """What a place needs from the book and from the rest of the file."""

    bestiary: Bestiary
    gear: list[Option]
    gear_names: frozenset[str]
    # Where a link leads, and whether it rolls there. None if it leaves the file.
    follow: Callable[[Link, Heading, bool], tuple[str, bool] | None]


class _Passage:
    """Words, and the marks that have claimed some of them."""

    def __init__(self, markdown: str, passage: Passage) -> None:
        self.words, self.is_item = Words(markdown, passage.start, passage.end), passage.is_item
        self.marks: list[tuple[int, int, AnyMark]] = []
        self.taken = bytearray(len(self.words.text))

    def is_free(self, start: int, end: int) -> bool:
        return start < end <= len(self.taken) and not any(self.taken[start:end])

    def claim(self, start: int, end: int) -> None:
        self.taken[start:end] = b"\1" * len(self.taken[start:end])

    def mark(
        self, kind: Any, start: int, end: int, rolled: str, *fields: str, text: str = ""
    ) -> None:
        text = text or self.words.text[start:end]
        dice = split_at_dice(text, plain(text), rolled) if rolled else ((), (text,))
        mark = kind(*self.words.source_span(start, end), text, *dice, *fields)
        # The words of a link share its position, so it holds one mark.
        starts = self.words.starts
        self.claim(bisect_left(starts, mark.start), bisect_left(starts, mark.end))
        self.marks.append((start, end, mark))

    def parts(self) -> Iterator[str | AnyMark]:
        at = 0
        for start, end, mark in sorted(self.marks, key=lambda marked: marked[0]):
            yield from filter(None, (self.words.text[at:start], mark))
            at = end
        yield from filter(None, [self.words.text[at:]])


class PlaceReader:
    def __init__(self, heading: Heading, blocks: Blocks, context: Context) -> None:
        self.heading, self.blocks, self.context = heading, blocks, context
        self.findings: list[Finding] = []
        self.treasures = 0
        self.line_ends = [found.start() for found in re.finditer("\n", heading.markdown)]
        self.stats = [block for block in blocks.stats if self._is_readable(block)]
        self.stat_ends = [block.end for block in self.stats]
        self.own = {spelling(b.name): Kind(b.name, "", b.text) for b in reversed(self.stats)}

    def _report(self, kind: Any, at: int, message: str) -> None:
        line = self.heading.line + bisect_left(self.line_ends, at)
        self.findings.append(Finding(kind, self.heading.key, line, message))

    @contextmanager
    def _reporting(self, at: int) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self._report("unread", at, str(refusal))

    def _stat_count(self, block: StatBlock) -> str:
        """As it says, or else empty."""
        listed = _count_in_stat_line(block.text)
        return _checked_count(block.number) if block.number else listed

    def _is_readable(self, block: StatBlock) -> bool:
        with self._reporting(block.start):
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
        dice = split_at_dice(block.said, plain(block.said), _FIRST_ROLLED)
        if not block.number and count not in ("", "1"):
            name = names.singular(name)  # from "Imps: hp 4, 3"
        count = count or _number_appearing(block.text)
        return Foes(block.start, block.end, block.said, *dice, count, name, "", block.text)

    def _count_foes(self, passage: _Passage, counted: dict[str, tuple[str, bool]]) -> None:
        """`counted` has the count first given for each creature, and whether it was in a list."""
        words, last = passage.words, dict[str, int]()
        for mention in find_mentions(words.plain, self.context.bestiary):
            start, end = mention.start, mention.end
            if not passage.is_free(start, end):
                continue
            said, at = quoted(words.text[start:end]), words.starts[start]
            if not mention.kind:
                advice = f"Did you mean {mention.guess}?" if mention.guess else "Add a stat line."
                self._report("unknown creature", at, f"{said} is no known creature. {advice}")
                continue
            if not mention.number:
                if spelling(mention.kind.name) not in counted:
                    self._report("unread", at, f"{said} are left out. Say how many there are.")
                continue
            with self._reporting(at):
                name, count = spelling(mention.kind.name), _checked_count(mention.number)
                joined = name in last and not re.search("[.!?:]", words.text[last[name] : start])
                listed = passage.is_item and start == 0
                last[name] = end
                if name in counted and not _adds(mention, count, counted[name], joined, listed):
                    passage.claim(start, end)
                    if count not in ("1", counted[name][0]) and not mention.is_definite:
                        message = f'{said} is read as some of those above. If not, add "more".'
                        self._report("repeat", at, message)
                    continue
                counted.setdefault(name, (count, listed))
                kind = self.own.get(name, mention.kind)
                if (
                    count != "1"
                    and spelling(words.text[start:end]).endswith(name)
                    and kind.stat_line
                ):
                    kind = kind._replace(name=names.singular(kind.name))  # from "Zombies: AC 8"
                passage.mark(Foes, start, end, _FIRST_ROLLED, count, *kind)

    def _mark_links(self, passage: _Passage, in_entry: bool, creatures: bool) -> None:
        """Either the links that bear a creature's name, or the others."""
        for link in passage.words.links:
            named = self.context.bestiary.named(passage.words.text[link.start : link.end])
            if bool(named) == creatures and passage.is_free(link.start, link.end):
                try:
                    target = self.context.follow(link, self.heading, in_entry)
                except Refused as refusal:
                    self._report("dead link", passage.words.starts[link.start], str(refusal))
                    continue
                if target:
                    kind = TableLink if target[1] else Exit
                    passage.mark(kind, link.start, link.end, "", target[0])

    def _for_each(self, coins: str, lead: str, foes: Sequence[Foes], at: int) -> str:
        """The coins of all the foes that `lead` ends by naming, or else just as they are."""
        words = re.findall(r"[\w-]+", lead)[-8:]
        while words and _OF_HAVING.fullmatch(words[-1]):
            words.pop()
        kinds = (self.context.bestiary.named(" ".join(words[n:])) for n in range(len(words)))
        kind = next(filter(None, kinds), None)
        called = (kind.name, names.singular(kind.name)) if kind else ()
        counts = [mark.count for mark in foes if mark.name in called]
        is_known = counts and all(count.isdigit() for count in counts)
        if is_known and (total := coins_for_all(coins, sum(map(int, counts)))):
            return total
        self._report("unread", at, f"{quoted(coins)} each is taken only once. Write the total.")
        return coins

    def _mark_treasure_and_dice(
        self, passage: _Passage, row: Sequence[_Passage], foes: Sequence[Foes]
    ) -> None:
        """`row` has the cells before this one, if it is in a table."""
        words, context = passage.words, self.context
        priced = [c.words for c in row if not c.marks and is_value_of(c.words.plain, words.plain)]
        for span in find_treasure(words.plain, words.bold, passage.is_item, context.gear_names):
            if passage.is_free(*span):
                self.treasures += 1
                if self.treasures > limits.ITEMS:
                    self._report("unread", 0, f"Treasure stops at {limits.ITEMS:,} in one place.")
                    break
                with self._reporting(words.starts[span[0]]):
                    at = slice(*span)
                    phrase = with_value_in_brackets(words.text[at], words.plain[at])
                    phrase = without_asides(phrase)
                    if priced:
                        span, phrase = (0, len(words.text)), f"{priced[0].text} ({words.text})"
                    elif (lead := whose_each(words.plain, *span)) is not None:
                        phrase = self._for_each(phrase, lead, foes, words.starts[span[0]])
                    read_loot(phrase, context.gear)
                    passage.mark(Treasure, *span, rf"{_ROLLED}(?=[ a-z])", text=phrase)
        for found in _ROLL.finditer(words.plain):
            if passage.is_free(*found.span()):
                with self._reporting(words.starts[found.start()]):
                    passage.mark(Roll, *found.span(), DICE)

    def _read(
        self, spans: list[Passage], stats: list[StatBlock], in_entry: bool
    ) -> tuple[list[_Passage], list[AnyMark]]:
        """The passages of a place or of one entry, and the marks of their stat lines."""
        counted = {spelling(b.name): (n, False) for b in stats if (n := self._stat_count(b))}
        passages = [_Passage(self.heading.markdown, span) for span in spans]
        for span, passage in zip(spans, passages, strict=True):
            starts, ends = passage.words.starts, passage.words.ends
            for block in self._stats_in(span.start, span.end):
                passage.claim(bisect_left(ends, block.start + 1), bisect_left(starts, block.end))
            self._mark_links(passage, in_entry, creatures=False)
            self._count_foes(passage, counted)
            self._mark_links(passage, in_entry, creatures=True)
        stat_marks = [self._stat_mark(block, counted) for block in stats]
        marks = (*stat_marks, *(mark for passage in passages for _, _, mark in passage.marks))
        foes = [mark for mark in marks if isinstance(mark, Foes)]
        row, line = deque[_Passage](maxlen=_WIDEST_ROW), -1
        for span, passage in zip(spans, passages, strict=True):
            if line != (line := bisect_left(self.line_ends, span.start)):
                row.clear()
            self._mark_treasure_and_dice(passage, row, foes)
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
            self._report(kind, layout.start, message)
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
        )


@lru_cache(maxsize=2048)
def _count_in_stat_line(text: str) -> str:
    from rules.readers.stat_line import read_stat_line

    line = read_stat_line(text)
    return str(line.count or (len(line.hp) if len(line.hp) > 1 else ""))


def _number_appearing(stat_line: str) -> str:
    """For a creature that nothing else counts: ACE's `#:1d6`, or else one."""
    found = _APPEARING.search(stat_line)
    return _checked_count(found[1]) if found else "1"


def _checked_count(words: str) -> str:
    count = read_count(words)
    if count.isdigit() and not 0 < int(count) <= limits.FOES:
        raise Refused(f"A fight takes from 1 to {limits.FOES:,} foes, not {count}.")
    return count


def _adds(
    mention: Mention, count: str, first: tuple[str, bool], joined: bool, listed: bool
) -> bool:
    """Whether a creature's second mention is of others, and not of the same ones again."""
    if mention.is_definite:
        return False
    if mention.is_more or (listed and first[1]) or (joined and count != "1"):
        return True
    return count.isdigit() and first[0].isdigit() and int(count) > int(first[0])
