"""What is recognised in an adventure. Positions count characters of a heading's `markdown`."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct


class Heading(Struct, frozen=True):
    """A place before it is read."""

    key: str  # unique, and unchanged by edits to other headings, except to namesakes above it
    title: str
    number: str  # "2", "14b", "A3", or ""
    name: str  # the title without its number
    level: int
    parent: str | None
    line: int  # of the file, where `markdown` starts
    markdown: str  # up to the next heading


class Mark(Struct, frozen=True, tag_field="kind", tag=str.lower):
    """Something to highlight. Marks never overlap."""

    start: int
    end: int
    text: str  # without markup
    dice: tuple[str, ...]  # to roll before it is used, left to right
    around_dice: tuple[str, ...]

    def with_totals(self, totals: Sequence[int]) -> str:
        """`3 goblins` for `1d4 goblins`, given a total for each of `dice`."""
        pairs = zip(self.around_dice, (*totals, ""), strict=True)
        return "".join(f"{words}{total}" for words, total in pairs)


class Foes(Mark, frozen=True):
    count: str  # a number, or dice
    name: str  # of one
    monster: str = ""  # its id in the book, or else
    stat_line: str = ""  # for `read_stat_line`


class Creature(Mark, frozen=True):
    """The stat line of foes that another mark counts."""

    name: str
    stat_line: str


class Treasure(Mark, frozen=True):
    """Its text is a phrase for `read_loot`, with or without its totals."""


class Roll(Mark, frozen=True):
    """Dice that belong to nothing else."""


class Exit(Mark, frozen=True):
    place: str


class TableLink(Mark, frozen=True):
    table: str


AnyMark = Foes | Creature | Treasure | Roll | Exit | TableLink


class Entry(Struct, frozen=True):
    low: int
    high: int
    start: int
    end: int
    parts: tuple[str | AnyMark, ...]  # its words and marks, left to right

    @property
    def text(self) -> str:
        return "".join(part if isinstance(part, str) else part.text for part in self.parts)


class RandomTable(Struct, frozen=True):
    key: str  # its place's, with "/2" after it for the second there
    name: str
    dice: str
    start: int
    end: int
    entries: tuple[Entry, ...]

    def entry_for(self, total: int) -> Entry | None:
        """The first that covers the total. A gap has none."""
        return next((entry for entry in self.entries if entry.low <= total <= entry.high), None)


class ReadAloud(Struct, frozen=True):
    start: int
    end: int
    text: str  # without markup or the targets of links, and so fit for players


class Finding(Struct, frozen=True):
    """Something that was nearly recognised."""

    kind: Literal[
        "unknown creature",
        "repeat",
        "uncounted",
        "each",
        "unread",
        "gap",
        "overlap",
        "off the die",
        "dead link",
        "loop",
    ]
    place: str
    line: int  # of the file
    message: str


class Place(Struct, frozen=True):
    heading: Heading
    read_aloud: tuple[ReadAloud, ...]
    marks: tuple[AnyMark, ...]  # in order, without those in its tables' entries
    tables: tuple[RandomTable, ...]
    findings: tuple[Finding, ...]
    named: tuple[
        Foes, ...
    ] = ()  # creatures that it names but does not count, in case they are there

    @property
    def foes(self) -> list[Foes]:
        return [mark for mark in self.marks if isinstance(mark, Foes)]

    @property
    def treasure(self) -> list[Treasure]:
        return [mark for mark in self.marks if isinstance(mark, Treasure)]

    @property
    def exits(self) -> list[Exit]:
        """One for each place that it leads to."""
        return list({mark.place: mark for mark in self.marks if isinstance(mark, Exit)}.values())


class Wandering(Struct, frozen=True):
    """Wanderers come on a roll of `chance` or less on a die of `sides`."""

    table: str
    chance: int = 1
    sides: int = 6
    every: int = 2
    unit: str = "turn"  # or round, minute, hour or day
