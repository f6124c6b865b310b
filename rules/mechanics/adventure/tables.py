"""Finding a random table, and rolling on it and on those that it leads to."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec.structs import replace

from rules.base import limits, names
from rules.base.dice import parse
from rules.base.errors import Refused, Unknown
from rules.base.reports import Option, Roll
from rules.base.text import clean, fold
from rules.engine.game import Play
from rules.mechanics.adventure import places
from rules.model.progress import SOLO, FoeGroup
from rules.readers.adventure.document import Adventure
from rules.readers.adventure.records import AnyMark, Foes, RandomTable, TableLink, Treasure
from rules.readers.adventure.shipped import is_for_other_levels

MOST_ROLLS, DEEPEST = 200, 20
_MOST_SHOWN = 400  # letters of an entry, in the record of its roll
_MOST_TREASURE = 100  # kept waiting to be taken


def _run_together(pieces: Iterator[tuple[str, bool]]) -> Iterator[tuple[str, bool]]:
    """An entry that lands in mid-sentence loses the capital of its "A" or "The"."""
    before = ""
    for words, is_treasure in pieces:
        if re.search(r"[\w,] $", before) and re.match("(?:An?|The) ", words):
            words = words[0].lower() + words[1:]
        yield words, is_treasure
        before = words


class Rolling:
    """One roll on a table: its die, and then the entry's dice and links, left to right.

    An entry whose words are among the `used` gives way to the next that is not.
    """

    def __init__(
        self, play: Play, adventure: Adventure, table: RandomTable, used: Collection[str] = ()
    ) -> None:
        self.play, self.adventure, self.name, self.used = play, adventure, table.name, used
        self.foes: list[FoeGroup] = []
        self.treasure: list[str] = []
        self.shown: list[str] = []  # each roll of a table's die
        self.total = 0  # of the first
        self.cut_short = False
        # The words, and whether each stretch of them is treasure.
        self.pieces = list(_run_together(self._table(table, 1)))
        self.text = "".join(words for words, _ in self.pieces).strip()[: limits.TEXT // 2]

    def _table(self, table: RandomTable, depth: int) -> Iterator[tuple[str, bool]]:
        if len(self.shown) >= MOST_ROLLS or depth > DEEPEST:
            self.cut_short = True
            yield table.name, False
            return
        total, shown = self.play.roll_shown(parse(table.dice), table.name)
        self.total = self.total if self.shown else total
        self.shown.append(shown)
        entry = table.entry_for(total)
        if entry and entry.text in self.used:
            at = table.entries.index(entry)
            onward = (*table.entries[at:], *table.entries[:at])
            entry = next((other for other in onward if other.text not in self.used), entry)
        for part in entry.parts if entry else (f"({table.name} has no entry for {total})",):
            if isinstance(part, str):
                yield part, False
            elif isinstance(part, TableLink):
                yield from self._table(self.adventure.table(part.table), depth + 1)
            else:
                yield self._mark(part), isinstance(part, Treasure)

    def _mark(self, mark: AnyMark) -> str:
        totals = [max(0, self.play.roll(parse(dice), mark.text)) for dice in mark.dice]
        text = mark.with_totals(totals)
        if isinstance(mark, Foes):
            count = str(totals[0]) if totals and not mark.count.isdigit() else mark.count
            if count == "1" and text.startswith("1 ") and not mark.stat_line:
                text = f"1 {mark.name.lower()}"
            if count != "0":
                self.foes.append(replace(places.group_of(mark), text=text, count=count))
        elif isinstance(mark, Treasure) and all(totals):
            self.treasure.append(text)
        return text

    def offer(self) -> None:
        """Keeps its foes for `meet`, and its treasure for `take`."""
        now = places.progress(self.play)
        places.change(
            self.play,
            rolled=f"{self.name}: {self.text}",
            foes=tuple(self.foes) or now.foes,
            treasure=(*now.treasure, *self.treasure)[-_MOST_TREASURE:],
        )

    def log(self, is_sequel: bool = False) -> None:
        """One that `is_sequel` to another roll leaves that as the roll to show."""
        text = f"{self.name}, {self.shown[0]}: {self.text}"
        if is_sequel:
            self.play.tell_gm(text, "note")
        else:
            extent = clean(self.text[:_MOST_SHOWN])
            record = Roll(self.name, "", True, (self.total,), self.total, extent=extent)
            self.play.say_roll(record, text, "note", "")
        if self.cut_short:
            self.play.tell_gm(
                f"These tables keep rolling each other, so they were stopped at {MOST_ROLLS} "
                f"rolls or {DEEPEST} deep",
                "warn",
            )
        self.play.data |= {
            "table": self.name,
            "result": self.text,
            "foes": [group.text for group in self.foes],
            "treasure": self.treasure,
        }


def sources(play: Play) -> tuple[list[Adventure], list[str]]:
    """The open adventure, the homebrew and the solo tables; and why any cannot be read."""
    now, found, problems = places.progress(play), [], []
    for file in dict.fromkeys(filter(None, (now.file, *play.adventure_files.homebrew(), SOLO))):
        try:
            found.append(places.read(play, file, now.rooms))
        except Refused as refusal:
            problems.append(str(refusal))
    return found, problems


def _pasted(play: Play, among: list[Adventure]) -> list[tuple[Adventure, RandomTable]]:
    if text := places.progress(play).pasted_table:
        with suppress(Refused):
            return [(among[0], among[0].pasted_table(text))]
    return []


def options(play: Play, among: list[Adventure]) -> list[Option]:
    """Every table, each with the adventure that it is in."""
    found = _pasted(play, among) + [(a, table) for a in among for table in a.tables()]
    return [
        Option(table.name, (adventure, table), f"{table.dice}, {adventure.title}")
        for adventure, table in found
        if not is_for_other_levels(adventure, table.name)
    ]


def find(play: Play, among: list[Adventure], text: str) -> tuple[Adventure, RandomTable]:
    """A whole name wins. Then comes this place's wandering table, and then each source in turn."""
    whole = [a for a in among if any(fold(h.name) == fold(text) for h in a.headings.values())]
    with suppress(Refused):
        adventure, _, heading = places.here(play)
        if (rule := adventure.wandering(heading.key)) and whole[:1] in ([], [adventure]):
            own = adventure.headings[rule.table].name
            if fold(own) == fold(text) or (not whole and fold(text) in ("wandering", "random")):
                return adventure, adventure.table(rule.table)
    if re.fullmatch("pasted(?: table)?", fold(text)) and (pasted := _pasted(play, among)):
        return pasted[0]
    for adventure in (*whole, *among):
        with suppress(Unknown):
            return adventure, adventure.find_table(text)
    found: tuple[Adventure, RandomTable] = names.find(text, options(play, among), "table").value
    return found
