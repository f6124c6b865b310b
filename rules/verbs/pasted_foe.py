"""A creature from a pasted stat block, shown to the person for correction before it is added."""

import re
from collections.abc import Callable, Collection
from typing import Any

from rules.base import limits, names
from rules.base.dice import parse
from rules.base.errors import Malformed
from rules.base.quantities import read_number, read_numbers
from rules.base.reports import Option
from rules.base.text import quoted
from rules.engine.game import Play
from rules.engine.port import Question
from rules.mechanics.creatures import foes
from rules.model.entries import Monster
from rules.readers.stat_line import StatLine, read_attacks, read_stat_line
from rules.readers.typed import read_name, read_text

_LABELS = {"hd": "HD", "hp": "HP", "ac": "AC", "bab": "BAB", "luck": "LUCK", "xp": "XP"}
_LOWEST = {"count": 1, "hd": 1, "xp": 0, "morale": 0, "move": 0}
_CALLINGS = "mage|mirager|priest|warrior|rogue|cleric|wizard|witch|magic-user|caster|fighter|thief"
# Only as a note or a sentence opens, since "serves a 9th level mage" is about someone else.
_OWN_LEVEL = re.compile(
    r"(?:^|[.;] )(?:(?:s?he|it) )?(?:is |casts (?:spells )?as )?(?:an? )?"
    r"(?:([1-9][0-9]?)(?:st|nd|rd|th)[- ]level|(?:level|lvl?):? ?([1-9][0-9]?))"
    rf"(?:$|[.;,](?! spell)| (?:\w+ )?(?:{_CALLINGS})\b(?!'| spell| scroll))",
    re.IGNORECASE,
)


def _edited_fields(play: Play) -> tuple[str, ...]:
    own = tuple(play.game.foe_fields)
    return ("name", "count", *own[:1], "hp", "attacks", *own[1:])


def used_fields(play: Play) -> tuple[str, ...]:
    """Those of a stat line that this game's foes have."""
    return (*_edited_fields(play), "hp_dice")


def monster_of(play: Play, line: StatLine) -> Monster:
    numbers = {key: getattr(line, key) for key in play.game.foe_fields}
    given = {key: value for key, value in numbers.items() if value is not None}
    return Monster(
        "", line.name, hp=line.hp_dice, attacks=line.attacks, appearing=line.appearing, **given
    )


def level_in(notes: str) -> int | None:
    """The level that a foe's notes give it: `LVL 3`, or `She is a 3rd level mage`."""
    found = _OWN_LEVEL.search(notes)
    return int(found[1] or found[2]) if found else None


def _label(key: str) -> str:
    return _LABELS.get(key, key.capitalize())


def _shown(line: StatLine, key: str) -> str:
    """A field as it would be typed."""
    if key == "hp":
        return ", ".join(map(str, line.hp)) or line.hp_dice
    if key == "attacks":
        return foes.attacks_text(line.attacks, "(weapon)")
    value = getattr(line, key)
    return "" if value is None else str(value)


def _changes(key: str, text: str) -> dict[str, Any]:
    """What typing over a field changes."""
    if key == "name":
        return {key: read_name(text)}
    if key == "attacks":
        attacks = read_attacks(text)
        if text.strip() and "weapon" not in text and not any(one.damage for one in attacks):
            raise Malformed(f"{quoted(text)} names no damage. Try d8, or: 2 claws (d4), bite (d6)")
        return {key: attacks}
    if key == "hp" and "d" in text.lower():
        return {"hp": (), "hp_dice": parse(text).text}
    if key == "hp":
        each = read_numbers(text) or [read_number(text)]
        return {"hp": tuple(read_number(str(hp), 1) for hp in each), "hp_dice": ""}
    highest = limits.DICE if key == "hd" else limits.NUMBER
    return {key: read_number(text, _LOWEST.get(key, -limits.NUMBER), highest)}


def _reader(key: str) -> Callable[[str], dict[str, Any]]:
    return lambda text: _changes(key, text)


def overruled(line: StatLine, changes: dict[str, Any]) -> StatLine:
    """With some fields replaced, and without the remarks on how those had been read."""
    if "hd" in changes and "hp_dice" not in changes and line.hp_dice:
        changes = changes | {"hp_dice": f"{changes['hd']}d8"}
    stale: Collection[str] = {*changes, "hp_dice"} if "hp" in changes else changes
    parts = tuple(p._replace(remarks=()) if p.field in stale else p for p in line.parts)
    return line._replace(**changes, parts=parts)


def read_pasted(block: str) -> StatLine:
    """The block, with a name for one creature and a count."""
    line = read_stat_line(block)
    count = line.count or max(1, len(line.hp))
    return line._replace(name=names.singular(line.name) if count > 1 else line.name, count=count)


def reviewed(play: Play, line: StatLine) -> StatLine:
    """The line as the person leaves it. A script is not asked, and nor is `Troll HD 6`."""
    if {part.field for part in line.parts if part.text} <= {"name", "count", play.game.foe_size}:
        return line
    while True:
        options = [Option("Add", "", f"{line.count} × {line.name}")]
        for key in _edited_fields(play):
            remarks = [remark for p in line.parts if p.field == key for remark in p.remarks]
            value = _shown(line, key) or "the usual"
            options.append(Option(_label(key), key, " · ".join([value, *remarks])))
        if notes := line.notes(used_fields(play)):
            remarks = [remark for p in line.parts if not p.field for remark in p.remarks]
            after_attacks = [option.value for option in options].index("attacks") + 1
            options.insert(after_attacks, Option("Notes", "notes", " · ".join([*remarks, notes])))
        key = play.port.ask(Question("choose", f"Add {line.name} as read?", options), "")
        if not key:
            return line
        if key == "notes":
            question = Question("write", "Notes", read=read_text, current=notes)
            line = line.with_notes(play.port.ask(question, notes), used_fields(play))
        else:
            question = Question("type", _label(key), read=_reader(key), current=_shown(line, key))
            line = overruled(line, play.port.ask(question, {}))
