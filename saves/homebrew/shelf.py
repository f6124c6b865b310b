"""The homebrew folder, checked again only when a file in it changes."""

import zlib
from pathlib import Path

import msgspec

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.model.book import Book
from rules.model.entries import Pack
from saves.cache import cached
from saves.files import Source, Stamp, read_sources, toml_stamps

_BOOKS_KEPT = 8


class _Checked(msgspec.Struct):
    packs: dict[str, list[Pack]]  # the good ones, by game
    problems: list[str]  # the first of each of the rest


def _checked(sources: dict[Path, Source]) -> _Checked:
    from saves.homebrew.packs import PackFolder

    folder = PackFolder(sources)
    packs, broken = {}, dict(folder.unreadable)
    for game in GAMES:
        packs[game] = list(folder.stack(game).book.packs)
        broken |= folder.stack(game).broken
    return _Checked(packs, [str(broken[path]).partition("\n")[0] for path in sorted(broken)])


class Shelf:
    def __init__(self, folder: Path, cache_file: Path) -> None:
        self._folder, self._cache_file = folder, cache_file
        self._stamps: dict[str, Stamp] | None = {}
        self._packs: dict[str, list[Pack]] = {}
        self._problems: list[str] = []
        self._fingerprint = 0
        self._books: list[tuple[Pack | None, Book]] = []

    def book(self, game: str, carried: Pack | None) -> Book:
        self._refresh()
        for pack, book in self._books:
            if book.game == game and (pack is carried or pack == carried):
                return book
        book = Book(game, [*([carried] if carried else []), *self._packs.get(game, ())])
        self._books = [(carried, book), *self._books[: _BOOKS_KEPT - 1]]
        return book

    def problems(self) -> list[str]:
        """The first problem of each pack that is being skipped."""
        self._refresh()
        return self._problems

    def fingerprint(self) -> int:
        """Differs whenever a pack has changed."""
        self._refresh()
        return self._fingerprint

    def _refresh(self) -> None:
        try:
            stamps = toml_stamps(self._folder)
            if stamps != self._stamps:
                sources = read_sources(self._folder)
                inputs = [(bytes(path), source) for path, source in sources.items()]
                found = cached(self._cache_file, inputs, _Checked, lambda: _checked(sources))
                self._packs, self._problems = found.packs, found.problems
                self._stamps, self._books = stamps, []
                self._fingerprint = zlib.crc32(msgspec.msgpack.encode(inputs))
        except Refused as refusal:
            self._stamps, self._problems = None, [str(refusal)]
