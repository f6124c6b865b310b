"""A game's book: its own TOML files, read on first use, with homebrew laid over them."""

import os
import re
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from typing import Any

import msgspec
import rtoml

from rules.base.games import GAMES
from rules.base.names import matches
from rules.base.reports import Option
from rules.base.text import fold
from rules.model.entries import About, Class, Gear, Monster, Pack, Page, Race, Spell
from rules.model.party import Item, Party

_HOLDS_A_SPELL = re.compile(
    r"(?:.* )?(?:potion|elixir|scroll|wand|staff|rod)s?(?: of|:) (.+?)(?: \([0-9]+\))?"
)
# What modules call a potion, and words from the name of its spell.
_USUAL_NAMES = {
    "healing": "cure light wounds",
    "extra healing": "cure serious wounds",
    "extra-healing": "cure serious wounds",
    "greater healing": "cure serious wounds",
    "invisibility": "invisibility",
    "levitation": "levitat",
    "flying": "fly",
    "speed": "haste",
    "fire resistance": "resist fire",
    "cold resistance": "resist cold",
}
SECTIONS: dict[str, type] = {
    "gear": Gear,
    "spells": Spell,
    "monsters": Monster,
    "classes": Class,
    "races": Race,
}


def _load(*parts: str) -> dict[str, Any]:
    path = os.path.join(os.path.dirname(__file__), os.pardir, "games", *parts)
    with open(path, encoding="utf-8") as file:
        return rtoml.loads(file.read())


def _read(game: str, name: str) -> dict[str, Any]:
    return _load(GAMES[game], "book", f"{name}.toml")


@cache
def shared_rulings() -> tuple[Page, ...]:
    return msgspec.convert(_load("rulings.toml")["pages"], tuple[Page, ...])


@cache
def printed(game: str, section: str) -> dict[str, Any]:
    """One section of the book as it ships, by id."""
    entries = _read(game, section).get(section, ())
    return {entry["id"]: msgspec.convert(entry, SECTIONS[section]) for entry in entries}


class Book:
    """Later packs win over earlier ones, and any pack over the printed book."""

    def __init__(self, game: str, packs: Sequence[Pack] = ()) -> None:
        self.game, self.packs = game, tuple(packs)

    def _homebrew(self, section: str) -> dict[str, Any]:
        return {entry.id: entry for pack in self.packs for entry in getattr(pack, section)}

    def _section(self, section: str) -> dict[str, Any]:
        return printed(self.game, section) | self._homebrew(section)

    @cached_property
    def gear(self) -> dict[str, Gear]:
        return self._section("gear")

    @cached_property
    def spells(self) -> dict[str, Spell]:
        return self._section("spells")

    @cached_property
    def monsters(self) -> dict[str, Monster]:
        return self._section("monsters")

    @cached_property
    def classes(self) -> dict[str, Class]:
        return self._section("classes")

    @cached_property
    def races(self) -> dict[str, Race]:
        return self._section("races")

    @cached_property
    def about(self) -> About:
        return msgspec.convert(_read(self.game, "about"), About)

    @cached_property
    def pages(self) -> tuple[Page, ...]:
        pages = _read(self.game, "rules")["pages"] + _read(self.game, "rulings")["pages"]
        return msgspec.convert(pages, tuple[Page, ...]) + shared_rulings()

    @cached_property
    def demo(self) -> dict[str, Any]:
        """A party's name, and the commands that bring it to the middle of an adventure."""
        return _read(self.game, "demo")

    def used_by(self, party: Party) -> Pack | None:
        """The homebrew that the party needs in order to open anywhere."""
        if not self.packs:
            return None
        homebrew = {section: self._homebrew(section) for section in SECTIONS}
        wanted = _ids_in(party, self)
        kept: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        # An entry can name others: a class its free weapon, a spell the monster that it summons.
        while found := [
            (section, entry)
            for section, entries in homebrew.items()
            for entry in entries.values()
            if entry.id in wanted and entry.id not in kept[section]
        ]:
            for section, entry in found:
                kept[section][entry.id] = entry
                wanted |= _words(msgspec.to_builtins(entry))
        used = Pack(
            **{section: tuple(v for _, v in sorted(kept[section].items())) for section in kept}
        )
        return used if used != Pack() else None


def _ids_in(party: Party, book: Book) -> set[str]:
    ids = {foe.id for foe in (*party.foes, *party.summoned)}
    for creature in party.everyone:
        ids |= _words(msgspec.to_builtins(creature.effects))
    for item in (item for holder in party.holders for item in holder.items):
        spell = spell_in(book, item)
        ids |= {item.id, spell.id if spell else ""}
    for character in party.characters:
        ids |= {*character.classes, character.race, *character.spells}
        for class_ in map(book.classes.__getitem__, character.classes):
            ids |= {feature.free_spell for feature in class_.features}
            if class_.knows_all:
                ids |= {s.id for s in book.spells.values() if s.list == class_.spell_list}
    return ids


def _words(value: object) -> set[str]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return {word for part in value for word in _words(part)}
    return set(value.split("|")) if isinstance(value, str) else set()


def spell_in(book: Book, item: Item, lists: Collection[str] = ()) -> Spell | None:
    """What a potion, scroll or wand casts. Of namesakes, one on these lists, or else the lowest."""
    if item.spell:
        return book.spells[item.spell]
    named = _HOLDS_A_SPELL.fullmatch(fold(item.name))
    if not named or (item.id and book.gear[item.id].does):
        return None
    options = [Option(spell.name, spell) for spell in book.spells.values()]
    wanted = _USUAL_NAMES.get(named[1], named[1])
    found: list[Spell] = [option.value for option in matches(wanted, options, whole_words=True)]
    if len({spell.name for spell in found}) > 1 and named[1] not in _USUAL_NAMES:
        return None
    return min(found, key=lambda spell: (spell.list not in lists, spell.level), default=None)
