"""Where each part of a sheet goes: name and HP, the tiles, and then columns that fill the rest."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product

from msgspec.structs import replace
from textual.geometry import Region

from rules.base.quantities import gp
from rules.base.reports import Section
from rules.views import sheets
from rules.views.creatures import CharacterSheet, FoeSheet
from rules.views.sheets import SectionId
from screens.widgets import sheet_blocks
from screens.widgets.canvas import Frame, Patch, Picture, Stop
from screens.widgets.large_type import large
from screens.widgets.meters import hp_bar, hp_tone, meter
from screens.widgets.sheet_blocks import Block
from screens.widgets.spans import Line, Span, cells, centred, clip, width_of

HOME = "field name"  # where the cursor starts
_ROOMY = (100, 32)  # from which figures are large, and boxes stand apart
_SHORT_STORY = 400  # characters, for it to go in a column
_PARTS: dict[SectionId, Callable[[CharacterSheet, Section, int, int], Block]] = {
    "numbers": sheet_blocks.numbers,
    "gear": sheet_blocks.gear,
    "effects": sheet_blocks.effects,
    "spells": sheet_blocks.spells,
    "features": sheet_blocks.features,
    "story": sheet_blocks.story,
}
# Each step makes one part briefer, until the sheet fits.
_STEPS: Sequence[SectionId] = (
    *("spells", "story", "effects", "spells", "features", "gear"),
    *("numbers", "story", "numbers", "spells"),
)


def _title(text: str, tone: str = "accent") -> Line:
    return [Span(text, f"{tone} bold")]


def _shares(width: int, count: int) -> list[tuple[int, int]]:
    """The start and width of each of so many columns."""
    edges = [width * at // count for at in range(count + 1)]
    return [(start, end - start) for start, end in pairwise(edges)]


@lru_cache(maxsize=48)
def _kept(name: str, id: SectionId, width: int, brevity: int) -> list[tuple[object, Block]]:
    """Where a block waits with what it was drawn from, since most keys change few of them."""
    return []


@lru_cache(maxsize=64)
def _dealt(heights: tuple[int, ...], count: int) -> tuple[int, tuple[int, ...]]:
    """The tallest column, and each box's. The first boxes head them, and the rest even them out."""

    def sums(places: Sequence[int]) -> list[int]:
        totals = [0] * count
        for height, place in zip(heights, places, strict=True):
            totals[place] += height
        return sorted(totals, reverse=True)

    ways = product(range(count), repeat=len(heights) - count)
    best = min(((*range(count), *way) for way in ways), key=sums)
    return sums(best)[0], best


class _Layout:
    def __init__(self, s: CharacterSheet, width: int, height: int, party: Sequence[str]) -> None:
        self.s, self.width, self.height, self.party = s, width, height, party
        self.sections, self.picture = sheets.character_sections(s), Picture(width)
        self.is_roomy = width >= _ROOMY[0] and height >= _ROOMY[1]
        rows = (*self.sections["identity"].rows, *s.facts)
        edits = {row.edit.args["field"]: row.edit for row in rows if row.edit}
        self.fields = {field: Stop(f"field {field}", edit) for field, edit in edits.items()}

    def _put_fields(self, x: int, y: int, fields: Sequence[tuple[str, Line]]) -> int:
        for field, line in fields:
            x = self.picture.put(x, y, [Span(" "), *line, Span(" ")], self.fields.get(field))
        return x

    def _who(self, room: int) -> list[tuple[str, Line]]:
        """Name, race, class and level, cut short to fit."""
        s = self.s
        level = f"Level {s.level}{f' ({s.drained} drained)' * bool(s.drained)}"
        words = {"name": s.name, "race": s.race, "class": "/".join(s.classes)}
        while sum(cells(text) + 2 for text in (*words.values(), level) if text) > room:
            longest = max(words, key=lambda field: cells(words[field]))
            if cells(words[longest]) < 4:
                break
            words[longest] = clip(words[longest], cells(words[longest]) - 1)
        return [
            (field, [Span(text, "accent bold" if field == "name" else "")])
            for field, text in (words | {"level": level}).items()
            if text
        ]

    def _wealth(self, bar: int) -> list[tuple[str, Line]]:
        found = [("gold", [Span("Purse ", "dim"), Span(gp(self.s.copper), "key bold")])]
        for row in self.s.facts:
            if row.id == "xp":
                line = [Span("XP ", "dim"), Span(row.cells[1], "bold")]
                if row.progress is not None:
                    line += [Span(f" {row.cells[2]}", "dim"), Span(" " * bool(bar))]
                    line += meter(row.progress, bar, "note")
                found.insert(0, ("xp", line))
        return found

    def _standing(self) -> Line:
        s = self.s
        word = s.fallen or "benched" * s.benched
        line = [Span(f" {word} ", "bad bold reverse")] * bool(word)
        return line + [Span(f"{' ' * bool(word)}serves {clip(s.master, 20)}", "dim")] * bool(
            s.master
        )

    def _right_aligned(self, end: int, y: int, fields: Sequence[tuple[str, Line]]) -> int:
        """Gives where they start."""
        start = end - sum(width_of(line) + 2 for _, line in fields)
        self._put_fields(start, y, fields)
        return start

    def _small_header(self) -> None:
        s, picture, width = self.s, self.picture, self.width
        picture.box(Frame(Region(0, 0, width, 3)), [])
        *xp, purse = self._wealth(8 * (width >= 76))
        end = self._right_aligned(width - 2, 0, [purse])
        self._put_fields(2, 0, self._who(end - 3))
        if standing := self._standing():
            self._right_aligned(width - 2, 2, [("", standing)])
        end = self._right_aligned(width - 1, 1, xp)
        now = [Span("HP ", "dim"), Span(str(s.hp), f"{hp_tone(s.hp, s.max_hp)} bold")]
        x = self._put_fields(1, 1, [("hp", now), ("max_hp", [Span(f"of {s.max_hp}", "dim")])])
        picture.put(x, 1, hp_bar(s.hp, s.max_hp, max(0, end - x - 1)))

    def _large_header(self) -> None:
        s, picture = self.s, self.picture
        split = self.width * 5 // 9
        tabs = [
            Span(f" {name} ", "accent bold" if name == s.name else "dim", f"pick({name!r})")
            for name in self.party
        ]
        picture.box(Frame(Region(0, 0, split, 6)), [])
        if len(tabs) > 1 and width_of(tabs) <= split - 4:
            picture.put(2, 0, tabs)
        *xp, purse = self._wealth(16)
        end = self._right_aligned(split - 1, 4, [purse])
        self._put_fields(1, 4, self._who(end - 1))
        name = large(s.name, "accent", split - 4) or large(s.name.split()[0], "accent", split - 4)
        name = name or [[], [Span(s.name, "accent bold")]]
        picture.patches.append(Patch(Region(2, 1, split - 4, len(name)), name))
        self._right_aligned(split - 2, 5, xp)

        box, tone = Region(split, 0, self.width - split, 6), hp_tone(s.hp, s.max_hp)
        picture.box(Frame(box), _title("Hit points"), self._standing())
        figure = large(str(s.hp), tone)
        x = box.x + 4 + width_of(figure[0])
        picture.patches.append(Patch(Region(box.x + 2, 1, width_of(figure[0]), 3), figure))
        bar = hp_bar(s.hp, s.max_hp, box.right - 2 - x)
        full, empty = (cells(span.text) for span in bar)
        for y in (2, 3):
            picture.put(x, y, [Span("█" * full, tone), Span("░" * empty, "faint")])
        now = [Span("HP ", "dim"), Span(str(s.hp), "bold")]
        self._put_fields(box.x + 1, 4, [("hp", now), ("max_hp", [Span(f"of {s.max_hp}", "dim")])])

    def _tiles(self) -> None:
        """The six stats, and the three numbers that a fight asks for."""
        s, picture, y = self.s, self.picture, self.picture.height
        tiles = [
            (x.stat, str(x.value), x.modifier, row.edit, x.working, "note" * bool(x.working))
            for x, row in zip(s.scores, self.sections["stats"].rows, strict=True)
        ]
        if self.width >= 72:
            pairs = zip(s.numbers[:3], self.sections["numbers"].rows, strict=False)
            tiles += [(n.name, n.shown, "", row.edit, n.working, "key") for n, row in pairs]
        for tile, (x, width) in zip(tiles, _shares(self.width, len(tiles)), strict=True):
            name, value, modifier, edit, working, tone = tile
            stop = Stop(f"tile {name}", edit, working and f"{name} {value} = {working}")
            lines = large(value, tone, width - 4) if self.is_roomy else []
            height, note = 5 if self.is_roomy else 3, Span(f" {modifier}" * bool(modifier), "dim")
            if lines and width >= 14:  # which holds two digits and the modifier
                blank = Span(" " * len(note.text))
                lines = [
                    *([*line, blank] for line in lines[:-1]),
                    [*lines[-1], Span(note.text, "bold")],
                ]
            elif lines and modifier:
                picture.put(x + (width - 4) // 2, y + 4, [Span(f" {modifier} ", "bold")])
            elif not lines:
                line = [Span(value, f"{tone} bold"), note]
                lines = [[], line, []] if self.is_roomy else [line]
            picture.box(Frame(Region(x, y, width, height), tile=stop.id), [])
            label = _title(f" {name} ", "key" if tone == "key" else "accent")
            picture.put(x + (width - width_of(label)) // 2, y, label)
            lines = [[Span(" "), *centred(line, width - 3, -1)] for line in lines]
            picture.patches.append(Patch(Region(x + 1, y + 1, width - 2, height - 2), lines, stop))

    def _stack_height(self, blocks: Sequence[Block]) -> int:
        borders = 2 * len(blocks) if self.is_roomy else len(blocks) + 1
        return sum(block.height for block in blocks) + borders

    def _put_stack(self, blocks: Sequence[Block], region: Region) -> None:
        """The spare lines go to the gear or else the last box, ruled as on paper."""
        x, y, width, height = region
        spare = max(0, height - self._stack_height(blocks))
        growing = next((block for block in blocks if block.title == "Gear"), blocks[-1])
        for at, block in enumerate(blocks):
            extra = spare * (block is growing)
            frame = Frame(
                Region(x, y, width, block.height + extra + 2), bool(at and not self.is_roomy)
            )
            self.picture.box(frame, _title(block.title), block.note)
            self.picture.add(block.patches, x + 1, y + 1)
            if extra and block.title not in ("Numbers", "Features"):
                ruled = Region(x + 2, y + 1 + block.height, width - 4, extra)
                self.picture.patches.append(
                    Patch(ruled, [[Span("┈" * ruled.width, "faint")]] * extra)
                )
            y = frame.region.bottom - (not self.is_roomy)

    def _columns(self) -> None:
        s, top = self.s, self.picture.height
        sections = {"gear": Section("Gear")} | self.sections
        ids, room = [id for id in _PARTS if id in sections], self.height - top
        story_size = sum(len(row.cells[1]) for row in sections["story"].rows)
        is_apart = self.is_roomy or story_size > _SHORT_STORY
        ids = ids[:-1] if is_apart else ids
        if self.is_roomy and "effects" in ids:  # too slight to head a column
            ids = [*(id for id in ids if id != "effects"), "effects"]
        shares = _shares(self.width, min(len(ids), max(2, self.width // 44), 4))

        lasting = replace(s, hp=0, fallen="", copper=0, effects=[])

        @cache
        def block(id: SectionId, brevity: int) -> Block:
            width = self.width if is_apart and id == "story" else self.width // len(shares)
            kept, source = _kept(s.name, id, width, brevity), (lasting, sections[id])
            if not kept or kept[0][0] != source:
                kept[:] = [(source, _PARTS[id](s, sections[id], width - 2, brevity))]
            return kept[0][1]

        below = [block("story", 0)] if is_apart else []
        room -= min(7, self._stack_height(below)) if self.is_roomy else 0

        def dealt(brevity: Counter[SectionId]) -> tuple[int, tuple[int, ...]]:
            heights = tuple(block(id, brevity[id]).height + 1 + self.is_roomy for id in ids)
            tallest, places = _dealt(heights, len(shares))
            return tallest + (not self.is_roomy), places

        brevity = Counter[SectionId]()
        for id in _STEPS:
            brevity[id] += dealt(brevity)[0] > room
        for id in reversed(_STEPS):  # a later step may have made an earlier one needless
            if brevity[id] and dealt(fuller := brevity - Counter([id]))[0] <= room:
                brevity = fuller
        height, places = dealt(brevity)
        columns = [
            [block(id, brevity[id]) for id, place in zip(ids, places, strict=True) if place == at]
            for at in range(len(shares))
        ]
        if self.is_roomy:  # what is over is shared with the story
            height += max(0, room - height) * 2 // 3
        elif not is_apart:
            height = max(height, room)
        for blocks, (x, width) in zip(columns, shares, strict=True):
            self._put_stack(blocks, Region(x, top, width, height))
        if below:
            self._put_stack(below, Region(0, top + height, self.width, self.height - top - height))

    def draw(self) -> Picture:
        (self._large_header if self.is_roomy else self._small_header)()
        self._tiles()
        self._columns()
        return self.picture


def character_picture(
    sheet: CharacterSheet, width: int, height: int, party: Sequence[str] = ()
) -> Picture:
    """It fills the space. One that is taller leaves a column for the scrollbar."""
    if len(sheet.notes) < width * height:
        picture = _Layout(sheet, width, height, party).draw()
        if picture.height <= height:
            return picture
    return _Layout(sheet, width - 1, height, party).draw()


def foe_picture(sheet: FoeSheet, width: int) -> Picture:
    picture = Picture(width, "accent")
    for id, section in sheets.foe_sections(sheet).items():
        block, y = sheet_blocks.table_block(id, section, width - 2), max(0, picture.height - 1)
        bar = hp_bar(sheet.hp, sheet.max_hp, 16, hostile=True) if not y else []
        frame = Frame(Region(0, y, width, block.height + 2), is_joined=bool(y))
        picture.box(frame, _title(block.title), bar)
        picture.add(block.patches, 1, y + 1)
    return picture
