"""An adventure: its headings at once, and each place when it is asked for."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from rules.base import names
from rules.base.errors import Malformed, Unknown
from rules.base.reports import Option
from rules.base.text import fold, quoted, slug
from rules.model.book import Book
from rules.readers.adventure.markup import Link
from rules.readers.adventure.outline import LONGEST_PLACE, cleaned, split_at_headings
from rules.readers.adventure.records import Heading, Place, RandomTable, Wandering
from rules.readers.adventure.wandering import is_safe, is_wandering, may_hold_table, read_wandering

if TYPE_CHECKING:
    from rules.readers.adventure.blocks import Blocks
    from rules.readers.adventure.marking import Context

_PART_OF_A_ROOM = re.compile(
    r"(?:the |hidden )?(?:treasures?|loot|rewards?|hoard|contents|monsters?|creatures?|foes"
    r"|enemies|occupants|inhabitants|encounter|traps?|tactics|exits|secrets?|stats)\W*",
    re.IGNORECASE,
)
_LIGHT = re.compile(
    r"^[-+*_ \t]*light(?:ing)?[*_ ]*:[*_ \t]*(daylight|outdoors|lit)\b",
    re.IGNORECASE | re.MULTILINE,
)


def _anchor(text: str) -> str:
    """Editors differ in the punctuation that they keep in an anchor."""
    return slug(text).replace("-", "")


def _option(heading: Heading) -> Option:
    return Option(heading.title, heading, aliases=(heading.name,), full_names=(heading.key,))


class Adventure:
    """`name` is the file's, without its ending. Text past a limit raises `Malformed`."""

    def __init__(self, text: str, book: Book, name: str = "Adventure") -> None:
        self.book, self.name = book, name
        self.headings = split_at_headings(text, name)
        self._places: dict[str, Place] = {}
        self._divided: dict[str, Blocks] = {}

    @property
    def title(self) -> str:
        """Its only top heading, or else its file's name."""
        tops = [h for h in self.headings.values() if h.parent is None and h.level < 8]
        return tops[0].title if len(tops) == 1 else self.name

    def _heading(self, key: str) -> Heading:
        if key not in self.headings:
            raise Unknown(f"{self.title} has no heading {quoted(key)}.")
        return self.headings[key]

    def _blocks(self, key: str) -> Blocks:
        from rules.readers.adventure.blocks import divide

        if key not in self._divided:
            self._divided[key] = divide(self._heading(key))
        return self._divided[key]

    def place(self, key: str) -> Place:
        from rules.readers.adventure.place import PlaceReader

        if key not in self._places:
            reader = PlaceReader(self._heading(key), self._blocks(key), self._context)
            self._places[key] = reader.read()
        return self._places[key]

    def read_aloud(self, key: str) -> list[str]:
        return [quote.text for quote in self._blocks(key).read_aloud if quote.text]

    @cached_property
    def _parts(self) -> dict[str, list[str]]:
        parts = defaultdict(list)
        chapters = {heading.parent for heading in self.headings.values() if heading.number}
        for heading in self.headings.values():
            parent = heading.parent
            if not parent or parent in chapters or is_wandering(heading):
                continue
            if self.headings[parent].number and heading.level > 2:
                is_part = not re.search(r"(?m)^ *>", heading.markdown)
            else:
                is_part = bool(_PART_OF_A_ROOM.fullmatch(heading.name))
                is_part = is_part and not may_hold_table(heading)
            if is_part:
                parts[parent].append(heading.key)
        return parts

    def parts(self, key: str) -> list[str]:
        """A place's key, and those of its subheadings that are no places, such as Treasure."""
        return [key, *self._parts.get(key, ())]

    def light(self, key: str) -> Literal["", "lit", "daylight"]:
        """What a place's "Light:" line says, if it has one."""
        for part in self.parts(key):
            if found := _LIGHT.search(self._heading(part).markdown):
                return "lit" if found[1].lower() == "lit" else "daylight"
        return ""

    def _find(self, text: str, among: list[Heading], what: str) -> Heading:
        number = re.sub(r"^(?:room |area |hex |#)?0*|[.)]$", "", fold(text))
        numbered = [h for h in among if h.number and fold(h.number).lstrip("0") == number]
        if len(numbered) == 1:
            return numbered[0]
        if number.isdigit() and not numbered:  # 2 is no part of "12. Crypt"
            among = [h for h in among if re.search(rf"\b{number}\b", h.title)]
            if not among:
                raise Unknown(f"No {what} has the number {quoted(text)}.")
        options = [_option(heading) for heading in numbered or among]
        found = names.matches(text, options) or names.search(text, options)
        if len({option.label for option in found}) < len(found):
            found = [o._replace(label=self._full_title(o.value), aliases=(text,)) for o in found]
        elif not found:
            found = [o for o in options if fold(self._full_title(o.value)) == fold(text)]
        heading: Heading = (
            found[0] if len(found) == 1 else names.find(text, found or options, what)
        ).value
        return heading

    def _full_title(self, heading: Heading) -> str:
        above = self.headings[heading.parent].title if heading.parent else self.name
        return f"{above}: {heading.title}"

    def find_place(self, text: str) -> Heading:
        """By its number, any part of its name, or "Parent: Name" among namesakes."""
        return self._find(text, list(self.headings.values()), "place")

    def _has_table(self, key: str) -> bool:
        try:
            return may_hold_table(self.headings[key]) and bool(self._blocks(key).tables)
        except Malformed:
            return False

    def table(self, key: str) -> RandomTable:
        for table in self.place(key.partition("/")[0]).tables:
            if table.key == key:
                return table
        raise Unknown(f"{self.title} has no table {quoted(key)}.")

    def tables(self) -> list[RandomTable]:
        """All of them, which reads every place that has one."""
        keys = filter(self._has_table, self.headings)
        return [table for key in keys for table in self.place(key).tables]

    def find_table(self, text: str) -> RandomTable:
        likely = [_option(h) for h in self.headings.values() if may_hold_table(h)]
        found = [o.value for o in names.matches(text, likely) if self._has_table(o.value.key)]
        if found:
            return self.table(self._find(text, found, "table").key)
        options = [Option(table.name, table) for table in self.tables()]
        table: RandomTable = names.find(text, options, "table").value
        return table

    @cached_property
    def _wandering(self) -> dict[str | None, Heading]:
        found = (h for h in reversed(self.headings.values()) if is_wandering(h))
        return {heading.parent: heading for heading in found if may_hold_table(heading)}

    def wandering(self, key: str) -> Wandering | None:
        """From the nearest wandering table: under the place, beside it, or further up."""
        scope: str | None = self._heading(key).key
        if is_safe(self._heading(key)):
            return None
        while scope not in self._wandering:
            if scope is None:
                return None
            scope = self.headings[scope].parent
        return read_wandering(self._wandering[scope])

    @cached_property
    def _anchors(self) -> dict[str, dict[str | None, str]]:
        """For each way to name a heading, the first that has it under each parent."""
        anchors: dict[str, dict[str | None, str]] = defaultdict(dict)
        for field in ("title", "key", "name", "number"):
            for heading in self.headings.values():
                if anchor := _anchor(getattr(heading, field)):
                    anchors[anchor].setdefault(heading.parent, heading.key)
        return anchors

    def _follow(self, link: Link, source: Heading, in_entry: bool) -> tuple[str, bool] | None:
        from urllib.parse import unquote

        target = unquote(link.target).partition(' "')[0].strip("<> ")
        page, _, anchor = target.partition("#")
        is_here = _anchor(page.removesuffix(".md")) in ("", _anchor(self.name), _anchor(self.title))
        if not is_here and (anchor or not link.is_wiki or re.search(r"\.[a-z]{2,4}$", page)):
            return None
        wanted = anchor.rpartition("#")[2] or page
        keys = self._anchors.get(_anchor(wanted))
        if not link.is_wiki and wanted in self.headings:
            key = wanted
        elif keys:
            key = keys.get(source.key) or keys.get(source.parent) or next(iter(keys.values()))
        elif wanted.startswith("^") or self._context.bestiary.named(wanted):
            return None
        else:
            raise Unknown(f"No heading matches the link to {quoted(wanted)}.")
        rolls = self._has_table(key)
        is_room = rolls and (self.headings[key].number or self._blocks(key).read_aloud)
        return key, rolls and (in_entry or not is_room)

    @cached_property
    def _context(self) -> Context:
        from rules.readers.adventure.bestiary import Bestiary, Kind
        from rules.readers.adventure.goods import gear_names
        from rules.readers.adventure.marking import Context
        from rules.readers.adventure.stat_blocks import find_stat_blocks
        from rules.readers.loot import Catalogue

        own = (
            Kind(block.name, "", block.text)
            for heading in self.headings.values()
            for block in find_stat_blocks(heading.markdown, heading.name)
        )
        gear = self.book.gear.values()
        options = Catalogue(Option(one.name, one, aliases=one.aliases) for one in gear)
        bestiary = Bestiary(self.book.monsters.values(), own)
        return Context(bestiary, options, gear_names(gear), self._follow)

    def pasted_table(self, text: str) -> RandomTable:
        """A numbered list or a Markdown table. Its links and creatures may be this adventure's."""
        from rules.readers.adventure.blocks import divide
        from rules.readers.adventure.place import PlaceReader

        if len(text) > LONGEST_PLACE:
            raise Malformed(f"A table takes up to {LONGEST_PLACE:,} characters.")
        heading = Heading("", "Pasted table", "", "Pasted table", 1, None, 1, cleaned(text))
        found = PlaceReader(heading, divide(heading, pasted=True), self._context).read().tables
        if not found:
            raise Malformed(
                "Found no table. Paste two or more numbered lines, as in 1. A brass key"
            )
        return found[0]
