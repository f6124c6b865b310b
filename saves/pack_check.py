"""Whether a set of whole entries makes sense together, in a pack or inside a save."""

from graphlib import CycleError, TopologicalSorter
from typing import Any

from rules.book import SECTIONS, Book
from rules.entries import Class, Monster, Pack
from rules.text import quoted
from rules.vocabulary import Summon
from saves.meaning import all_sensible, within
from saves.problems import Place


def checked_pack(pack: Pack, place: Place, book: Book) -> Pack:
    """The pack with its words respelt. `book` holds it, and all that it may refer to."""
    sections: dict[str, Any] = {}
    for section in SECTIONS:
        at = place.at(section)
        sections[section] = all_sensible(getattr(pack, section), at, book)
        ids = set()
        for index, entry in enumerate(sections[section]):
            row = at.row(index, entry.name)
            if entry.id in ids:
                row.at("id").report(f"{quoted(entry.id)} is used twice. Give each its own id.")
            ids.add(entry.id)
            if isinstance(entry, Class):
                _check_class(entry, row)
    _check_summons(sections["monsters"], place.at("monsters"), book)
    return Pack(**sections)


def _check_class(class_: Class, place: Place) -> None:
    if not class_.spell_list and (class_.slots or class_.starting_spells or class_.knows_all):
        place.at("spell_list").report("a class that casts needs one. Name its list.")


def _check_summons(monsters: tuple[Monster, ...], place: Place, book: Book) -> None:
    """Refuses a monster that summons itself, however indirectly: its numbers would never end."""
    own = {monster.id: monster for monster in monsters}
    calls: dict[str, set[str]] = {}
    waiting = list(own)
    while waiting:
        id_ = waiting.pop()
        if id_ not in calls:
            monster = own.get(id_) or book.monsters.get(id_)
            parts = within(monster) if monster else ()
            calls[id_] = {p.monster for p in parts if isinstance(p, Summon) and p.monster}
            waiting += calls[id_]
    try:
        TopologicalSorter({id_: sorted(called) for id_, called in calls.items()}).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        index = next((i for i, monster in enumerate(monsters) if monster.id in loop), 0)
        path = " summons ".join(map(quoted, loop[:6]))
        place.row(index, monsters[index].name).at("summon").report(
            f"it loops: {path}. Summon a lesser creature that cannot summon it back."
        )
