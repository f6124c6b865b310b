"""A game's book: its own TOML files, read on first use, with homebrew laid over them."""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

import msgspec
import tomli

from rules.base.games import GAMES
from rules.base.names import matches
from rules.base.reports import Option
from rules.base.text import fold, slug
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
    "polymorph": "polymorph",
    "protection": "protection from evil",
    "speed": "haste",
    "fire resistance": "resist fire",
    "cold resistance": "resist cold",
}
# A potion of invisibility is not Detect Invisibility, nor one of poison Neutralize Poison.
_COUNTER_WORD = re.compile(r"(?:anti|cure|detect|dispel|neutrali[sz]e|protection|remove|resist)\b")
SECTIONS: dict[str, type] = {
    "gear": Gear,
    "spells": Spell,
    "monsters": Monster,
    "classes": Class,
    "races": Race,
}
_Spellings = dict[str, tuple[str, ...]]  # the ids that each has meant


def _load(*parts: str) -> dict[str, Any]:
    path = os.path.join(os.path.dirname(__file__), os.pardir, "games", *parts)
    with open(path, encoding="utf-8") as file:
        return tomli.loads(file.read())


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


@lru_cache(maxsize=8192)
def loose(text: str) -> str:
    """The form in which an id and a name, however they are typed, are equal."""
    return slug(text) or fold(text)


def _with_spellings(known: _Spellings, entries: Iterable[Any]) -> _Spellings:
    known = known.copy()
    for entry in entries:
        for spelling in (loose(entry.id), loose(entry.name)):
            if entry.id not in (ids := known.get(spelling, ())):
                known[spelling] = (*ids, entry.id)
    return known


class Book:
    """Later packs win over earlier ones, and any pack over the printed book."""

    def __init__(self, game: str, packs: Sequence[Pack] = ()) -> None:
        self.game, self.packs = game, tuple(packs)
        self._spellings: dict[str, _Spellings] = {}
        self._mentions: dict[tuple[str, str], set[str]] = {}  # the words in each homebrew entry

    def with_pack(self, pack: Pack) -> "Book":
        """This book under one more pack, without going through the earlier ones again."""
        book = Book(self.game, (*self.packs, pack))
        for section in SECTIONS:
            entries, spellings = getattr(self, section), self._spellings_in(section)
            if added := getattr(pack, section):
                entries = entries | {entry.id: entry for entry in added}
                spellings = _with_spellings(spellings, added)
            setattr(book, section, entries)
            book._spellings[section] = spellings
        return book

    def holds(self, pack: Pack) -> bool:
        """Whether every entry of the pack is here already, just as it stands."""
        return all(
            self._homebrew[section].get(entry.id) == entry
            for section in SECTIONS
            for entry in getattr(pack, section)
        )

    def called(self, section: str, text: str) -> list[Any]:
        """The entries with this id, or else with this name, in any letter case."""
        entries = getattr(self, section)
        if text in entries:
            return [entries[text]]
        wanted = loose(text)
        found = [entries[id_] for id_ in self._spellings_in(section).get(wanted, ())]
        by_id = [entry for entry in found if loose(entry.id) == wanted]
        return by_id or [entry for entry in found if loose(entry.name) == wanted]

    def _spellings_in(self, section: str) -> _Spellings:
        if section not in self._spellings:
            self._spellings[section] = _with_spellings({}, getattr(self, section).values())
        return self._spellings[section]

    @cached_property
    def _homebrew(self) -> dict[str, dict[str, Any]]:
        return {
            section: {entry.id: entry for pack in self.packs for entry in getattr(pack, section)}
            for section in SECTIONS
        }

    def _section(self, section: str) -> dict[str, Any]:
        return printed(self.game, section) | self._homebrew[section]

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
        wanted, seen = _ids_in(party, self), set[str]()
        kept: dict[str, dict[str, Any]] = {section: {} for section in SECTIONS}
        # An entry can name others: a class its free weapon, a spell the monster that it summons.
        while wanted:
            seen.add(id_ := wanted.pop())
            for section, entries in self._homebrew.items():
                if entry := entries.get(id_):
                    kept[section][id_] = entry
                    if (section, id_) not in self._mentions:
                        self._mentions[section, id_] = _words(msgspec.to_builtins(entry))
                    wanted |= self._mentions[section, id_] - seen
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


@lru_cache(maxsize=256)  # every save asks again, for every potion
def _spells_matching(book: Book, text: str) -> list[Spell]:
    options = [
        Option(spell.name, spell)
        for spell in book.spells.values()
        if not (counter := _COUNTER_WORD.match(fold(spell.name))) or counter[0] in text
    ]
    return [option.value for option in matches(text, options, whole_words=True)]


def spell_in(book: Book, item: Item, lists: Collection[str] = ()) -> Spell | None:
    """What a potion, scroll or wand casts. Of namesakes, one on these lists, or else the lowest."""
    if item.spell:
        return book.spells[item.spell]
    named = _HOLDS_A_SPELL.fullmatch(fold(item.name))
    if not named or (item.id and book.gear[item.id].does):
        return None
    found = _spells_matching(book, _USUAL_NAMES.get(named[1], named[1]))
    is_drunk = "potion" in named[0] or "elixir" in named[0]
    if is_drunk and " " not in named[1] and named[1] not in _USUAL_NAMES:
        # Nobody means a potion of power to be Power Word, Kill on its drinker.
        found = [spell for spell in found if named[1].startswith(fold(spell.name))]
    if len({spell.name for spell in found}) > 1 and named[1] not in _USUAL_NAMES:
        return None
    return min(found, key=lambda spell: (spell.list not in lists, spell.level), default=None)
