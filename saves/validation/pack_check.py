"""Whether a set of whole entries makes sense together, in a pack or inside a save."""

from collections.abc import Iterator
from functools import cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules.base.text import quoted
from rules.engine.registry import game_class
from rules.model.book import SECTIONS, Book, printed
from rules.model.entries import Class, Monster, Pack, Race, Spell
from rules.model.vocabulary import Power, Record, Step
from saves.validation.meaning import checked_records
from saves.validation.problems import Place, suggestion
from saves.validation.spelling import word

_TABLES = ("slots", "xp", "bab", "luck", "attacks_in_two_rounds")


def checked_pack(pack: Pack, place: Place, book: Book) -> Pack:
    """The pack with its words respelt. `book` holds it, and all that it may refer to."""
    checked = Pack(**{s: checked_records(getattr(pack, s), place.at(s), book) for s in SECTIONS})
    seen = set()
    for entry, row in _rows(checked, place):
        if (type(entry), entry.id) in seen:
            row.at("id").report(f"{quoted(entry.id)} is used twice. Give each its own id.")
        seen.add((type(entry), entry.id))
        if isinstance(entry, Class):
            _check_class(entry, row, book)
        elif isinstance(entry, Spell):
            _check_spell(entry, row)
    _check_summons(checked.monsters, place.at("monsters"), book)
    return checked


def check_mentions(pack: Pack, place: Place, book: Book) -> None:
    """Tags and lists that match nothing. Not for a save, which carries only what it uses."""
    if pack.races and not printed(book.game, "races"):
        place.at("races").report("this game has no races. Use a class, or a background.")
    gear_words = cache(lambda: {w for gear in book.gear.values() for w in (gear.id, *gear.tags)})
    lists = cache(lambda: sorted({spell.list for spell in book.spells.values()}))
    levels = cache(lambda: sorted({f"{s.list} {s.level}" for s in book.spells.values()}))
    for entry, row in _rows(pack, place):
        for key in ("weapons", "armour", "barred") if isinstance(entry, Class | Race) else ():
            for text in getattr(entry, key, None) or ():
                if text not in gear_words():
                    hint = suggestion(text, sorted(gear_words()))
                    row.at(key).report(f"no gear has the id or tag {quoted(text)}. {hint}")
        if isinstance(entry, Class) and entry.spell_list:
            word(entry.spell_list, lists(), "the list of any spell", row.at("spell_list"))
        for power in _within(entry):
            if isinstance(power, Power) and power.casts:
                word(power.casts, levels(), "a list and level with spells", row.at("casts"))


def _rows(pack: Pack, place: Place) -> Iterator[tuple[Any, Place]]:
    for section in SECTIONS:
        for index, entry in enumerate(getattr(pack, section)):
            yield entry, place.at(section).row(index, entry.name)


def _within(record: Record, limited: bool = True) -> Iterator[Record]:
    """The record and those inside it. Without `limited`, only what can happen over and over."""
    once = isinstance(record, Step) and (record.felled or record.chance)
    if not limited and (once or (isinstance(record, Power) and record.per)):
        return
    yield record
    for key in record.__struct_fields__:
        value = getattr(record, key)
        for part in value if isinstance(value, tuple) else (value,):
            if isinstance(part, Record) and (limited or key != "on_death"):
                yield from _within(part, limited)


def _check_class(class_: Class, place: Place, book: Book) -> None:
    top = game_class(book.game).top_level
    tables = {key: getattr(class_, key) for key in _TABLES} | class_.skills
    for key, table in tables.items():
        if len(table) > top:
            place.at(key).report(f"it has {len(table)} rows, and levels stop at {top}. Cut it.")
    # A last row that held above it would make every later level free.
    if len(class_.xp) < top and any(c.xp for c in printed(book.game, "classes").values()):
        place.at("xp").report(f"it has {len(class_.xp)} totals. Give one for each of {top} levels.")
    weapon = book.gear.get(class_.weapon) if class_.weapon else None
    if weapon and weapon.kind != "weapon":
        place.at("weapon").report(f'{weapon.name} is no weapon. Name gear with kind = "weapon".')


def _check_spell(spell: Spell, place: Place) -> None:
    for power in _within(spell):
        if isinstance(power, Power) and power.casts[-1:] >= str(spell.level):
            place.at("casts").report("it could loop. A spell casts only those of a lower level.")


def _check_summons(monsters: tuple[Monster, ...], place: Place, book: Book) -> None:
    """Refuses a monster that can summon its own kind without end, however indirectly."""
    own = {monster.id: monster for monster in monsters}
    calls: dict[str, list[str]] = {}
    waiting = list(own)
    while waiting:
        id_ = waiting.pop()
        if id_ not in calls:
            monster = own.get(id_) or book.monsters.get(id_)
            parts = _within(monster, limited=False) if monster else ()
            summons = (part.summon for part in parts if isinstance(part, Step))
            calls[id_] = [summon.monster for summon in summons if summon and summon.monster]
            waiting += calls[id_]
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        index = next((i for i, monster in enumerate(monsters) if monster.id in loop), 0)
        place.row(index, monsters[index].name).at("summon").report(
            f"it loops without end: {' summons '.join(map(quoted, loop[:6]))}. "
            "Limit the power with `per`, or the step with `chance`."
        )
