"""A party to the bytes of a save, and back."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.base.games import GAMES
from rules.model.book import Book
from rules.model.entries import Pack
from rules.model.party import Creature, GameSession, Party
from saves.format.comments import Comments, RecordKey, join_records
from saves.format.heading import PARTY_ID
from saves.format.journal import session_table, take_texts, with_texts
from saves.format.migrations import FORMAT, key_in, migrate
from saves.format.toml_reader import check_size, parse, take, take_format
from saves.format.toml_writer import table
from saves.validation.party_check import PartyCheck
from saves.validation.problems import Place
from saves.validation.shapes import required
from saves.validation.spelling import word

BookFor = Callable[[Party], Book]
_Records = list[tuple[RecordKey, bytes]]


def own_book(party: Party) -> Book:
    """The book with only the homebrew that the party carries."""
    return Book(party.game, [party.homebrew] if party.homebrew else [])


def encode(party: Party) -> bytes:
    """Returns the party as an export has it, with no id."""
    return Codec().encode(party)


def decode(data: bytes, where: str, book_for: BookFor = own_book) -> Party:
    """Raises `Broken`, whose problems each begin with `where`. `book_for` is `Home.book`."""
    return Codec(book_for).decode(data, where)


class Codec:
    """For one party as it changes: what it has checked or encoded once, it does not again."""

    def __init__(self, book_for: BookFor = own_book) -> None:
        self._book_for = book_for
        self._check: PartyCheck | None = None
        self._sound_homebrew: Pack | None = None
        # Each holds its record, so that no other can take the id.
        self._blocks: dict[tuple[str, int], tuple[object, _Records]] = {}

    def decode(self, data: bytes, where: str) -> Party:
        place = Place(where)
        return self.from_document(parse(data, place), place)

    def from_document(self, document: dict[str, Any], place: Place) -> Party:
        id_ = take(document, "id")
        written_in = take_format(document, place, unstated=1 if id_ is None else FORMAT)
        if id_ is not None and not (type(id_) is str and PARTY_ID.fullmatch(id_.strip().lower())):
            place.at("id").report("this is not an id that tgh gave. Remove the line.")
        if not document:
            raise place.refusal("the file is empty. A party needs at least a name and a game.")
        migrate(document, written_in, "party")
        texts = take_texts(document)
        party = required(document, Party, place)
        party = replace(party, journal=with_texts(party.journal, texts))
        return self._checked(party, place, typed=True)

    def prepared(self, party: Party, where: str) -> Party:
        """The party as it would be read back: checked, and carrying the homebrew that it uses."""
        party = self._checked(party, Place(where), typed=False)
        used = self._book_for(party).used_by(party)
        return party if used == party.homebrew else replace(party, homebrew=used)

    def _checked(self, party: Party, place: Place, typed: bool) -> Party:
        if party.game not in GAMES:
            party = replace(party, game=word(party.game, GAMES, "a game", place.at("game")))
            place.settle()
        if party.homebrew is not None and party.homebrew is not self._sound_homebrew:
            pack = party.homebrew
            if not self._book_for(replace(party, homebrew=None)).holds(pack):  # and so checked
                from saves.validation.pack_check import checked_pack

                pack = checked_pack(pack, place.at("homebrew"), self._book_for(party))
                place.settle()
            if pack != party.homebrew or pack == Pack():
                party = replace(party, homebrew=pack if pack != Pack() else None)
            self._sound_homebrew = party.homebrew
        book = self._book_for(party)
        if self._check is None or self._check.book is not book:
            self._check = PartyCheck(book)
        bare = replace(party, journal=())  # in which any text is sound
        checked = self._check.checked(bare, place, typed)
        return party if checked is bare else replace(checked, journal=party.journal)

    def encode(self, party: Party, id_: str = "", comments: Comments | None = None) -> bytes:
        known, self._blocks = self._blocks, {}
        frame = replace(party, characters=(), summoned=(), hirelings=(), stores=())
        frame = replace(frame, fight=None, homebrew=None, journal=())
        top: dict[str, object] = {"format": FORMAT, "id": id_} if id_ else {"format": FORMAT}
        top |= {"name": party.name, "game": party.game, "clock": party.clock}
        records: _Records = [(("", ""), table(top | msgspec.to_builtins(frame)).encode())]

        def add(path: str, *values: Creature | Pack | GameSession) -> None:
            for value in values:
                key = path, id(value)
                self._blocks[key] = block = known.get(key) or (value, _encoded(value, path))
                records.extend(block[1])

        add("characters", *party.characters)
        add("summoned", *party.summoned)
        add("hirelings", *party.hirelings)
        add("stores", *party.stores)
        if party.fight:
            fight = msgspec.to_builtins(replace(party.fight, foes=()))
            records.append((("fight", ""), table(fight, "[fight]").encode()))
            add("fight.foes", *party.foes)
        if party.homebrew:
            add("homebrew", party.homebrew)
        add("journal", *party.journal)
        data = join_records(records, comments or {})
        check_size(data, Place("Not saved"))
        return data


def entry_records(sections: dict[str, list[dict[str, Any]]], prefix: str = "") -> _Records:
    """Returns a pack's entries as TOML."""
    records: _Records = []
    for section, entries in sections.items():
        for entry in entries:
            name = entry.get(key_in(entry, "name")) or entry.get(key_in(entry, "id"))
            path = prefix + section
            records.append(((path, str(name)), table(entry, f"[[{path}]]").encode()))
    return records


def _encoded(value: Creature | Pack | GameSession, path: str) -> _Records:
    if isinstance(value, GameSession):
        return [((path, str(value.session)), session_table(value).encode())]
    values = msgspec.to_builtins(value)
    if isinstance(value, Pack):
        return entry_records(values, f"{path}.")
    return [((path, value.name), table(values, f"[[{path}]]").encode())]
