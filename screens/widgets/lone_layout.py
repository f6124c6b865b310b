"""Where each part of a lone character's sheet goes, so that as much as possible is in sight."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.geometry import Region

from rules.views.lone import LoneSheet
from rules.views.sheets import character_sections
from screens.keymap import Keymap
from screens.widgets import lone_lines as draw
from screens.widgets.sections import table
from screens.widgets.spans import Line, Span, clamp, explained, prose, spaced_out

_FRAME = 4  # a box's borders, padding and scrollbar
_LOG_ROWS, _LEAST_LOG_ROWS = 5, 3  # with its borders; it shrinks before anything has to scroll
_ROOMY = (110, 32)


class Box(NamedTuple):
    title: str
    lines: list[Line]
    region: Region


class Layout(NamedTuple):
    boxes: list[Box]  # the first has the figures
    log: Region  # with the latest roll


_Part = tuple[str, list[Line]]


def _stacked(parts: Sequence[_Part], region: Region) -> list[Box]:
    """One above another. The last takes any spare rows, and the tallest give up what is short."""
    heights = [len(lines) + 2 for _, lines in parts]
    heights[-1] += max(0, region.height - sum(heights))
    for _ in range(sum(heights) - region.height):
        heights[heights.index(max(heights))] -= 1
    return [
        Box(title, lines, Region(region.x, region.y + sum(heights[:at]), region.width, heights[at]))
        for at, (title, lines) in enumerate(parts)
    ]


class Arranger:
    def __init__(self, lone: LoneSheet, keymap: Keymap, width: int, rows: int) -> None:
        self.lone, self.keymap, self.width, self.rows = lone, keymap, width, rows
        quick = [move.offer.label for move in lone.moves if move.id == "quick"]
        self.abilities = [
            draw.ability_phrase(entry, keymap.shown("quick") * (entry.name in quick))
            for entry in lone.abilities
        ]

    def layout(self) -> Layout:
        is_roomy = self.width >= _ROOMY[0] and self.rows >= _ROOMY[1]
        return self._roomy() if is_roomy else self._compact()

    def _supplies(self, width: int) -> _Part:
        empty = f"Nothing yet: {self.keymap.shown('gain')} gains loot."
        rows = draw.supply_rows(self.lone.supplies, width - _FRAME)
        return "Supplies", rows or prose(empty, width - _FRAME, "dim")

    def _gear(self, width: int) -> _Part:
        empty = f"Nothing yet: {self.keymap.shown('shop')} is the Shop."
        lines = draw.flowed(map(draw.phrase, self.lone.gear), width - _FRAME, " · ")
        return "Gear", lines or prose(empty, width - _FRAME, "dim")

    def _spells(self, width: int) -> _Part:
        return "Spells", draw.spell_rows(self.lone.levels, width - _FRAME)

    def _side_by_side(self, share: int) -> tuple[_Part, _Part]:
        """The left one is `share` wide."""
        first = self._spells(share) if self.lone.levels else self._gear(share)
        return first, self._supplies(self.width - share)

    def _in_one_box(self, room: int) -> _Part:
        lone, inner = self.lone, self.width - _FRAME
        supplies = draw.flowed(map(draw.supply_phrase, lone.supplies), inner, " · ")
        if not lone.levels:
            return "Supplies and gear", supplies + self._gear(self.width)[1]
        title = "Spells and supplies"
        for spells, most in ((draw.spell_rows, room), (draw.spells_run_on, room + 1)):
            if len(lines := spells(lone.levels, inner) + supplies) <= most:
                return title, lines
        slots, names = draw.slots_apart(lone.levels, inner)
        return title, slots + supplies + names

    def _compact(self) -> Layout:
        lone, width, inner = self.lone, self.width, self.width - _FRAME
        top = draw.figure_lines(lone, inner) + draw.fight_lines(lone, self.keymap, inner)
        top += draw.flowed([*self.abilities, *map(draw.phrase, lone.effects)], inner, "   ")
        y = min(len(top) + 2, self.rows - 7)
        boxes, free = [Box("", top, Region(0, 0, width, y))], self.rows - y

        def height(share: int) -> int:
            first, second = self._side_by_side(share)
            return 2 + max(len(first[1]) if lone.levels else min(4, len(first[1])), len(second[1]))

        share = min((width // 2, width - 37, width - 34), key=height)
        if width >= 72 and height(share) <= free - _LOG_ROWS:
            tall = max(height(share), min(2 + len(self._side_by_side(share)[0][1]), free - 7))
            first, second = self._side_by_side(share)
            boxes.append(Box(*first, Region(0, y, share, tall)))
            boxes.append(Box(*second, Region(share, y, width - share, tall)))
        else:
            part = self._in_one_box(free - _LEAST_LOG_ROWS - 3)
            log = _LEAST_LOG_ROWS if lone.levels else _LEAST_LOG_ROWS + 1  # gear can scroll
            tall = clamp(len(part[1]) + 2, 3, free - log)
            boxes.append(Box(*part, Region(0, y, width, tall)))
        return Layout(boxes, Region(0, y + tall, width, free - tall))

    def _features(self, width: int, room: int) -> _Part:
        """Each with its text, as far as there is room."""
        lone, inner = self.lone, width - _FRAME
        heads = [*self.abilities, *map(draw.phrase, lone.features)]
        entries = [*lone.abilities, *lone.features]
        for told in (len(heads), len(self.abilities), 0):
            blocks = [explained(heads[n], entries[n].note, inner) for n in range(told)]
            blocks += filter(None, [draw.flowed(heads[told:], inner, " · ")])
            if sum(map(len, blocks)) <= room:
                break
        return "Abilities", spaced_out(blocks, sum(len(block) + 1 for block in blocks) <= room)

    def _roomy(self) -> Layout:
        lone, width, inner = self.lone, self.width, self.width - _FRAME
        top = [*draw.figure_tiles(lone, inner), [], *draw.fight_lines(lone, self.keymap, inner)]
        if lone.effects:
            top += draw.flowed([[Span("Effects", "dim")], *map(draw.phrase, lone.effects)], inner)
        y = min(len(top) + 2, self.rows // 2)
        boxes, free = [Box("", top, Region(0, 0, width, y))], self.rows - y
        side = width - clamp(width * 2 // 5, 42, 90)
        below = Region(0, y, side, free)
        if lone.levels:
            part = self._spells(side)
            above, below = below.split_horizontal(min(len(part[1]) + 2, free - 10))
            boxes.append(Box(*part, above))
        first, second = below.split_vertical(side - clamp(side // 2, 36, 50))
        features = self._features(first.width, first.height - 2)
        numbers = table(character_sections(lone.sheet)["numbers"], first.width - _FRAME)[1]
        parts = [features] if features[1] else []
        if not parts or first.height - len(features[1]) >= 9:
            parts.append(("Numbers", [line for row in numbers for line in row]))
        supplies, gear = self._supplies(second.width), self._gear(second.width)
        if lone.gear and len(supplies[1]) + len(lone.gear) + 4 <= second.height:
            gear = (gear[0], draw.supply_rows(lone.gear, second.width - _FRAME))
        boxes += _stacked(parts, first) + _stacked([supplies, gear], second)
        return Layout(boxes, Region(side, y, width - side, free))
