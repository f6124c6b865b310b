"""What all who mark up a place share: its passages, its findings, and the rest of the file."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from rules.base.errors import Refused
from rules.base.reports import Option
from rules.base.text import plain
from rules.readers.adventure.amounts import DICE, RANGE, split_at_dice
from rules.readers.adventure.bestiary import Bestiary
from rules.readers.adventure.blocks import Passage
from rules.readers.adventure.markup import Link, Words
from rules.readers.adventure.records import AnyMark, Finding, Heading

ROLLED = rf"(?:{DICE}|{RANGE})"
FIRST_ROLLED = rf"(?:^|(?<=[(x] )|(?<=\()){ROLLED}"


class Context(NamedTuple):
    """What a place needs from the book and from the rest of the file."""

    bestiary: Bestiary
    gear: list[Option]
    gear_names: frozenset[str]
    # Where a link leads, and whether it rolls there. None if it leaves the file.
    follow: Callable[[Link, Heading, bool], tuple[str, bool] | None]


class MarkedPassage:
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


class Findings(list[Finding]):
    """Each is placed by a position in the heading's Markdown."""

    def __init__(self, heading: Heading) -> None:
        self.heading = heading
        self._line_ends = [found.start() for found in re.finditer("\n", heading.markdown)]

    def line_of(self, at: int) -> int:
        return self.heading.line + bisect_left(self._line_ends, at)

    def add(self, kind: Any, at: int, message: str) -> None:
        self.append(Finding(kind, self.heading.key, self.line_of(at), message))

    @contextmanager
    def noting(self, at: int) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.add("unread", at, str(refusal))
