"""Homebrew packs: TOML files that add entries to a game's book, or amend those in it."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import msgspec

from rules.base.errors import Malformed, Refused
from rules.base.games import GAMES
from rules.base.text import fold, listed, quoted, slug
from rules.model.book import SECTIONS, Book
from rules.model.entries import Gear, Monster, Pack
from rules.model.party import Party
from rules.readers.hit_dice import read_hit_dice
from saves.files import (
    Source,
    make_folder,
    read_file,
    read_if_present,
    read_sources,
    shown,
    write_file,
)
from saves.format.codec import Codec, entry_records
from saves.format.comments import join_records, read_comments
from saves.format.migrations import FORMAT, migrate
from saves.format.toml_reader import parse, take, take_format
from saves.format.toml_writer import table
from saves.history.folder import HistoryFolder
from saves.validation.cleaning import cleaned, key_of
from saves.validation.pack_check import check_mentions, checked_pack
from saves.validation.problems import Broken, Place, problems_in, suggestion
from saves.validation.shapes import required, shaped
from saves.validation.spelling import word

_STAND_IN: dict[str, dict[str, Any]] = {
    "gear": {"kind": "weapon"},
    "spells": {"list": "", "level": 1},
    "classes": {"hit_die": "", "start_hp": ""},
}


class PackHome(Protocol):
    """What packs need of the home folder."""

    homebrew_folder: Path
    history: HistoryFolder

    def book(self, party: Party) -> Book: ...


class PackFile:
    """A pack as written, which needs a book before its entries are whole."""

    def __init__(self, data: bytes, where: str) -> None:
        self.where, place = where, Place(where)
        self._document = parse(data, place)
        migrate(self._document, take_format(self._document, place), "pack")
        game = take(self._document, "game")
        if not isinstance(game, str):
            games = listed((f'game = "{game}"' for game in GAMES), "or")
            raise place.at("game").refusal(f"a pack must name its game. Put {games} at the top.")
        self.game = word(game, GAMES, "a game", place.at("game"))
        place.settle()

    def rows(self) -> dict[str, list[Any]]:
        """What is written under each section."""
        sections: dict[str, list[Any]] = {}
        for written, rows in self._document.items():
            sections.setdefault(key_of(written), []).extend(rows if type(rows) is list else [rows])
        return sections

    def over(self, book: Book) -> Pack:
        """Its entries, laid over those of the book. Raises `Broken`."""
        place = Place(self.where)
        sections: dict[str, tuple[Any, ...]] = {}
        # For entries that failed, so that nothing is blamed for naming one.
        stand_ins: list[Pack] = []
        for section, rows in self.rows().items():
            if section not in SECTIONS:
                hint = suggestion(section, SECTIONS)
                place.at(section).report(f"a pack has no such section. {hint}")
                continue
            entries: list[Any] = []
            for index, row in enumerate(rows):
                whole = _whole(row, section, book) if isinstance(row, dict) else {}
                at = place.at(section).row(index, whole.get("name") or whole.get("id"))
                if section == "monsters" and whole:
                    whole = _with_hit_dice(whole, set(map(key_of, row)), at)
                if entry := shaped(whole or row, SECTIONS[section], at):
                    entries.append(entry)
                else:
                    stand_ins.append(_stand_in(section, str(whole.get("id"))))
            sections[section] = tuple(entries)
        pack = Pack(**sections)
        if stand_ins:
            checked_pack(pack, place, Book(self.game, [*stand_ins, *book.packs, pack]))
        else:
            pack = checked_pack(pack, place, book.with_pack(pack))
            check_mentions(pack, place, book.with_pack(pack))
        place.settle()
        return pack


def _stand_in(section: str, id_: str) -> Pack:
    entry = SECTIONS[section](id=id_, name=id_, **_STAND_IN.get(section, {}))
    return Pack(**{section: (entry,)})


def _whole(row: dict[str, Any], section: str, book: Book) -> dict[str, Any]:
    """The row with an id, and with whatever it leaves out of an entry that it amends."""
    keys = [key_of(key) for key in row]
    if len(set(keys)) == len(keys):
        row = dict(zip(keys, row.values(), strict=True))
    called = row.get("id", row.get("name"))
    if not isinstance(called, str):
        return row if "id" in row else row | {"id": "without a name"}
    called = cleaned(called[:200])
    id_ = _as_id(called)
    base = getattr(book, section).get(id_)
    if base is None and "id" not in row:
        # Spells can share a name, and then differ in list or level.
        found = [
            entry
            for entry in book.called(section, called)
            if all(_agrees(row.get(key), getattr(entry, key, None)) for key in ("list", "level"))
        ]
        base = found[0] if len(found) == 1 else None
    if base is None:
        return row | {"id": id_}
    whole: dict[str, Any] = msgspec.to_builtins(base) | row | {"id": base.id}
    return whole if "id" in row else whole | {"name": base.name}


def _with_hit_dice(whole: dict[str, Any], given: set[str], place: Place) -> dict[str, Any]:
    """With `hd = "2+1"` spelt out as its keys, in place of those of an entry that it amends."""
    if "hd" not in given:
        return whole
    whole = {k: v for k, v in whole.items() if k in given or k not in ("hd_bonus", "hd_up_to")}
    if type(whole.get("hd")) not in (str, float):
        return whole
    try:
        keys = read_hit_dice(str(whole["hd"]))
    except Malformed as why:
        place.at("hd").report(str(why))
        keys = {"hd": 1}
    return whole | {key: value for key, value in keys.items() if key == "hd" or key not in given}


def _agrees(given: object, held: object) -> bool:
    return given is None or fold(str(given)) == fold(str(held))


class Stack(NamedTuple):
    book: Book  # with a game's good packs
    broken: dict[Path, Refused]


class PackFolder:
    """Some packs, each parsed once, and each game's laid over its book once."""

    def __init__(self, sources: Mapping[Path, Source | PackFile]) -> None:
        self.files: dict[Path, PackFile] = {}
        self.unreadable: dict[Path, Refused] = {}
        self._stacks: dict[str, Stack] = {}
        for path, source in sorted(sources.items()):
            try:
                if isinstance(source, str):
                    raise Refused(source)
                self.files[path] = (
                    source if isinstance(source, PackFile) else PackFile(source, shown(path))
                )
            except Refused as refusal:
                self.unreadable[path] = refusal

    def stack(self, game: str) -> Stack:
        if game not in self._stacks:
            self._stacks[game] = self._stacked(game)
        return self._stacks[game]

    def _stacked(self, game: str) -> Stack:
        """A pack that builds on a later file waits for it."""
        book = Book(game)
        waiting = [path for path, file in self.files.items() if file.game == game]
        while True:
            broken: dict[Path, Refused] = {}
            for path in waiting:
                try:
                    book = book.with_pack(self.files[path].over(book))
                except Broken as refusal:
                    broken[path] = refusal
            if len(broken) in (0, len(waiting)):
                return Stack(book, broken)
            waiting = list(broken)


def stack_with(file: PackFile, path: Path, home: PackHome, folder: PackFolder | None) -> Stack:
    """The packs of the file's game, as they would be if it were in the homebrew folder."""
    if folder is None or path not in folder.files:
        others = read_sources(home.homebrew_folder)
        folder = PackFolder({**others, home.homebrew_folder / path.name: file})
    return folder.stack(file.game)


def require_sound(
    file: PackFile, path: Path, home: PackHome, folder: PackFolder | None = None
) -> None:
    """Raises what would keep the file out, if it were in the homebrew folder."""
    broken = stack_with(file, path, home, folder).broken
    if refusal := broken.get(home.homebrew_folder / path.name):
        raise refusal


def check(path: Path, home: PackHome, folder: PackFolder | None = None) -> list[str]:
    """Every problem in a pack or a save. `folder` spares reading the other packs again."""
    try:
        data, place = read_file(path), Place(shown(path))
        document = parse(data, place)
        keys = set(map(key_of, document))
        of_a_party = keys & {"characters", "clock", "fight", "homebrew"} or (
            "name" in keys and keys.isdisjoint(SECTIONS)
        )
        if of_a_party:
            Codec(home.book).from_document(document, place)
        else:
            require_sound(PackFile(data, place.words), path, home, folder)
    except Refused as refusal:
        return problems_in(refusal)
    return []


def imported_pack(home: PackHome, game: str, source: str) -> Path:
    """Where the spreadsheet of this name goes."""
    return home.homebrew_folder / f"imported-{slug(source)[:40] or 'sheet'}-{game}.toml"


def encoded(game: str, rows: dict[str, list[dict[str, Any]]], before: bytes) -> bytes:
    """A pack of these entries, with the comments of the file that it replaces."""
    top = ("", ""), table({"format": FORMAT, "game": game}).encode()
    return join_records([top, *entry_records(rows)], read_comments(before))


def kept_pack(home: PackHome, game: str) -> Path:
    return home.homebrew_folder / f"kept-{game}.toml"


def keep(home: PackHome, game: str, entry: Gear | Monster) -> Path:
    """Adds the entry to the pack that tgh manages, in place of any with its id."""
    path = kept_pack(home, game)
    section = "gear" if isinstance(entry, Gear) else "monsters"
    place = Place(f"Cannot keep {quoted(entry.name)}")
    sound = required(msgspec.to_builtins(entry), type(entry), place)
    row = msgspec.to_builtins(sound)

    def add() -> None:
        rows: dict[str, list[dict[str, Any]]] = {}
        before = read_if_present(path)
        if path.exists():
            old = PackFile(before, shown(path))
            require_sound(old, path, home)  # a broken file is never overwritten
            rows = old.rows()
        others = [other for other in rows.get(section, []) if _id_of(other) != _id_of(row)]
        rows[section] = [*others, row]
        data = encoded(game, rows, before)
        require_sound(PackFile(data, place.words), path, home)
        make_folder(path.parent)
        write_file(path, data)

    home.history.locked(add)
    return path


def _id_of(row: dict[str, Any]) -> str:
    keys = {key_of(key): value for key, value in row.items()}
    return _as_id(str(keys.get("id", keys.get("name"))))


def _as_id(text: str) -> str:
    # Twice, because unfolding a symbol such as ℃ can leave a capital.
    return slug(slug(text[:200])) or fold(text[:200]).replace("|", "-")
