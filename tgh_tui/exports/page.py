"""What goes on a character's printed page: their sheet, with boxes to tick."""

import re
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from rules.base.quantities import gp
from rules.engine.game import Play
from rules.mechanics.gear import supplies
from rules.model.book import printed
from rules.model.entries import Gear
from rules.model.party import Character
from rules.views import sheets
from rules.views.creatures import CharacterSheet, ItemEntry, character_sheet

_MOST_HP_BOXES = 150
_MOST_BOXES = 20
_OTHER_SECTIONS: Sequence[sheets.SectionId] = ("features", "effects", "story")


class Box(NamedTuple):
    crossed: bool = False
    label: str = ""


class Entry(NamedTuple):
    name: str
    detail: str = ""
    boxes: tuple[Box, ...] = ()
    text: str = ""  # the book's own description, left out when room is short
    heading: bool = False


class Page(NamedTuple):
    name: str
    title: str
    master: str
    stats: Sequence[tuple[str, ...]]
    main_numbers: Sequence[tuple[str, ...]]
    numbers: Sequence[tuple[str, ...]]
    hp: str
    max_hp: int
    hp_boxes: tuple[Box, ...]
    hp_a_box: int
    purse: str
    gear: list[Entry]
    spells: list[Entry]
    others: dict[str, list[Entry]]


def _boxes(left: int, most: int) -> tuple[Box, ...]:
    return tuple(Box(crossed=n >= left) for n in range(max(left, most)))


def _joined(*words: str) -> str:
    return ", ".join(filter(None, words))


def _item(play: Play, item: ItemEntry, gear: Gear) -> Entry:
    boxes: tuple[Box, ...] = ()
    if item.usage_die:
        boxes = tuple(Box(sides > item.usage_die, f"d{sides}") for sides in item.chain)
    elif item.charges is not None and item.charges <= _MOST_BOXES:
        boxes = _boxes(item.charges, item.charges)
    elif (gear.counted or gear.burns or gear.pack > 1) and item.count <= _MOST_BOXES:
        boxes = _boxes(item.count, item.count)
    detail = _joined(
        supplies.of_gear(gear) if gear.kind != "gear" or gear.damage else "",
        sheets.charges_left(item),
        item.worth,
        "lit" * item.lit,
        item.place,
        item.misfit,
        item.notes,
        item.secret and f"secret: {item.secret}",
    )
    text = "" if gear.id in printed(play.book.game, "gear") else gear.text
    return Entry(item.label, detail, boxes, text)


def _spells(sheet: CharacterSheet) -> list[Entry]:
    """Under a heading for each level, which has that level's slots."""
    groups = dict[tuple[str, int], list[Entry]]()
    for slot in sheet.slots:
        few = max(slot.left, slot.most) <= _MOST_BOXES
        detail, boxes = (
            ("", _boxes(slot.left, slot.most)) if few else (f"{slot.left}/{slot.most}", ())
        )
        heading = Entry(sheets.slot_label(sheet, slot), detail, boxes, heading=True)
        groups[slot.spell_list, slot.level] = [heading]
    for spell in sheet.spells:
        cost = "no slots" if spell.level else "at will"
        heading = Entry(f"{sheet.spell_level_word.title()} {spell.level}", cost, heading=True)
        entry = Entry(
            spell.name,
            _joined(spell.readiness if spell.level else "", spell.range, spell.lasts),
            (),
            spell.text,
        )
        groups.setdefault((spell.spell_list, spell.level), [heading]).append(entry)
    cantrips_first = sorted(groups, key=lambda key: key[1] > 0)
    return [entry for key in cantrips_first for entry in groups[key]]


def _number(name: str, value: str, working: str) -> tuple[str, str, str]:
    """A part of the working stays on one line with its number."""
    return name, value, re.sub(r" (?=-?[0-9])", "\xa0", working)


def page(play: Play, who: Character) -> Page:
    sheet = character_sheet(play, who, gm=who.has_secrets)  # a handout has none
    sections, carried = sheets.character_sections(sheet), play.game.profile(who).gear
    numbers = [_number(number.name, number.shown, number.working) for number in sheet.numbers]
    numbers += [_number(*fact.cells) for fact in sheet.facts]
    limited = {feature.name for feature in sheet.features if feature.limited}
    others = {
        sections[id].title: [
            Entry(
                row.cells[0],
                row.cells[1],
                (Box(),) * (id == "features" and row.cells[0] in limited),
            )
            for row in sections[id].rows
        ]
        for id in _OTHER_SECTIONS
        if id in sections
    }
    a_box = 1
    while who.max_hp > a_box * _MOST_HP_BOXES:
        a_box *= 10
    return Page(
        name=who.name,
        title=sheet.title + (f" ({sheet.drained} drained)" if sheet.drained else ""),
        master=who.master,
        stats=[row.cells for row in sections["stats"].rows],
        main_numbers=numbers[:3],
        numbers=numbers[3:],
        hp=_joined(str(sheet.hp), sheet.fallen),
        max_hp=who.max_hp,
        hp_boxes=_boxes(ceil(who.hp / a_box), ceil(who.max_hp / a_box)),
        hp_a_box=a_box,
        purse=gp(sheet.copper),
        gear=[
            _item(play, item, gear) for item, (_, gear) in zip(sheet.items, carried, strict=True)
        ],
        spells=_spells(sheet),
        others=others,
    )
