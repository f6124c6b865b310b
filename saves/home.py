"""The folder that holds a person's parties, history, settings and homebrew."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rules.base import limits
from rules.base.errors import Refused
from rules.base.reports import Line
from rules.base.text import clean, fold, quoted
from rules.model.book import Book
from rules.model.party import Party
from saves import files
from saves.cache import cached
from saves.files import make_folder, read_file, refusing, resolved, shown, stamp, toml_files
from saves.format.codec import decode
from saves.history.deltas import checksum
from saves.history.folder import HistoryFolder, new_id, same_file
from saves.homebrew.shelf import Shelf
from saves.listings import (
    Listing,
    copy_notice,
    file_stem,
    find_party,
    find_removed,
    glance,
    missing_notice,
)
from saves.save import Save
from saves.settings import Settings, read_settings, write_settings

FIRST_PARTY = "First Party"
_REMEMBERED = 50
_LARGE_SAVE = 50_000  # bytes


class Home:
    def __init__(self, root: Path | None = None) -> None:
        if root is None and os.environ.get("TGH_HOME"):
            root = Path(os.path.expanduser(os.environ["TGH_HOME"]))
        if root is None:
            from platformdirs import user_data_path

            root = user_data_path("tgh", appauthor=False)
        self.root = resolved(root)
        self.parties_folder = self.root / "parties"
        self.discarded_folder = self.root / "discarded"
        self.homebrew_folder = self.root / "homebrew"
        self.reports_folder = self.root / "reports"
        self.settings_file = self.root / "settings.toml"
        self.history = HistoryFolder(self.root)
        self._recent_file = self.root / "recent.txt"
        self._cache_folder = self.root / "cache"
        self._shelf = Shelf(self.homebrew_folder, self._cache_folder / "homebrew")

    def parties(self) -> list[Listing]:
        return [self._opened(listing) for listing in self.glances()]

    def glances(self) -> list[Listing]:
        """As `parties`, from their top lines alone: without their sizes and problems."""
        listings = self._with_copies(toml_files(self.parties_folder))
        return sorted(listings, key=lambda listing: (fold(listing.name), bool(listing.copy_of)))

    def find(self, text: str) -> Save:
        path = Path(os.path.expanduser(text) if "\0" not in text else "")
        # A stray file in the working folder must not hide a party of the same name.
        if os.path.isfile(path) and (path.suffix.lower() == ".toml" or path.name != text):
            return Save(self, path)
        try:
            listings = self._with_copies(toml_files(self.parties_folder))
            return Save(self, find_party(text, listings).path)
        except Refused:
            if os.path.isfile(path):
                return Save(self, path)
            if path.suffix.lower() == ".toml":
                if self.history.id_of_file(path):  # deleted, but it can be restored
                    return Save(self, path)
                raise Refused(f"There is no file {shown(path)}. Check its name.") from None
            for missing in self.missing():
                if fold(text) in (fold(missing.name), file_stem(missing.name)):
                    raise Refused(missing_notice(missing)) from None
            raise

    def last(self) -> Save | None:
        return next((Save(self, path) for path in self._by_use()), None)

    def remember(self, save: Save) -> None:
        recent = self._recent()
        if recent[:1] != [save.path]:
            self._write_recent([save.path, *recent])

    def require_unused(self, name: str) -> None:
        if fold(name) in self._names():
            raise Refused(f"There is already a party called {quoted(name)}. Pick another name.")

    def unused_name(self, name: str) -> str:
        """Returns the name, with a number after it if a party has it."""
        taken = self._names()
        numbered = (f"{clean(name[: limits.NAME - 5])} {number}" for number in count(2))
        return (
            name if fold(name) not in taken else next(n for n in numbered if fold(n) not in taken)
        )

    def create(self, party: Party, lines: Sequence[Line] = ()) -> Save:
        def create() -> Save:
            self.require_unused(party.name)
            save = Save(self, self._unused_file(self.parties_folder, party.name))
            save.start(party, lines)
            return save

        return self.history.locked(create)

    def first(self, game: str) -> Save:
        def existing() -> Save | None:
            return next((Save(self, p) for p in self._by_use() if glance(p).game == game), None)

        return existing() or self.history.locked(
            lambda: existing() or self.create(Party(self.unused_name(FIRST_PARTY), game))
        )

    def discard(self, save: Save) -> Path:
        """Removes a party, and returns where its file now is. One from elsewhere stays there."""

        def discard() -> Path:
            with suppress(Refused):
                save.load()
            own = same_file(save.path.parent, self.parties_folder)
            path = self._relocate(save.path, self.discarded_folder if own else None, removed=True)
            self._write_recent([other for other in self._recent() if other != save.path])
            return path

        return self.history.locked(discard)

    def discarded(self) -> list[Listing]:
        """Returns the parties that were removed or are missing, the latest first."""
        entries = self.history.latest_entries()
        paths = toml_files(self.discarded_folder)
        for entry in entries.values():
            path = self.history.save_of(entry)
            if entry.removed and os.path.isfile(path) and not path.is_relative_to(self.root):
                paths += [] if any(same_file(path, other) for other in paths) else [path]
        present = [
            self._opened(glance(path))._replace(id=self.history.id_of_file(path) or "")
            for path in paths
        ]
        times = {id_: entry.time for id_, entry in entries.items()}
        return sorted([*present, *self.missing()], key=lambda p: -times.get(p.id, 0))

    def missing(self) -> list[Listing]:
        """Returns the parties that have a history, were not removed, and have no file."""
        history = self.history
        lost = {
            id_: entry
            for id_, entry in history.latest_entries().items()
            if not entry.removed and (entry.has_id or entry.head > 1)
        }
        recorded = map(history.save_of, lost.values())
        saves = [*toml_files(self.parties_folder), *toml_files(self.discarded_folder), *recorded]
        for path in filter(os.path.exists, dict.fromkeys(saves)):
            lost.pop(history.id_of_file(path) or "", None)
        return [
            Listing(entry.name, "", history.save_of(entry), id=id_, missing=True)
            for id_, entry in lost.items()
        ]

    def find_discarded(self, text: str) -> Listing:
        return find_removed(text, self.discarded())

    def bring_back(self, text: str) -> Save:
        return self.history.locked(lambda: self.reinstate(self.find_discarded(text)))

    def reinstate(self, removed: Listing) -> Save:
        """Brings back one of `discarded`, with a number if its name is taken. Needs the lock."""
        path, name = removed.path, self.unused_name(removed.name)
        if removed.missing:
            if os.path.lexists(path) or not os.path.isdir(path.parent):
                path = self._unused_file(self.parties_folder, name)
            Save(self, path).restore(id_=removed.id)
        else:
            own = same_file(path.parent, self.discarded_folder)
            path = self._relocate(path, self.parties_folder if own else None, removed=False)
        save = Save(self, path)
        if name != removed.name and path.parent == self.parties_folder and not removed.problem:
            text = f"{removed.name} is back, as {name}"
            save.change(lambda old: (replace(old, name=name), [Line(old.clock, text, "note")]))
        return save

    def holds_party(self, path: Path) -> bool:
        """Whether this file is a save, or part of a history. An export is neither."""
        folders = (self.parties_folder, self.discarded_folder)
        return (
            resolved(path).parent == resolved(self.history.path)
            or any(same_file(path, save) for folder in folders for save in toml_files(folder))
            or bool(glance(path).id)
            or any(
                not entry.has_id and same_file(path, self.history.save_of(entry))
                for entry in self.history.latest_entries().values()
            )
        )

    def report_missing(self, path: Path) -> None:
        """Posts a notice for each party that was last seen at this path, and is now nowhere."""
        with suppress(Refused), self.history.lock.held():
            for missing in self.missing():
                if missing.path == resolved(path):
                    subject = f"{missing.id} {self.history.timeline(missing.id).now.time}"
                    self.history.notices.post(missing_notice(missing), subject)

    def notices(self, open_save: Save | None = None) -> list[str]:
        """Returns what has gone wrong with the saves, and has not been told yet."""
        with suppress(Refused):
            recent = self._recent()
            if gone := [path for path in recent if not os.path.exists(path)]:
                for path in gone:
                    self.report_missing(path)
                self._write_recent([path for path in recent if path not in gone])
            if open_save:  # whose copies have its name in theirs
                stem = open_save.path.stem
                alike = [
                    p for p in toml_files(self.parties_folder) if stem in p.stem or p.stem in stem
                ]
                for listing in self._with_copies(alike) if len(alike) > 1 else ():
                    if listing.copy_of:
                        self.history.notices.post(copy_notice(listing), clean(listing.path.name))
        return self.history.notices.take()

    def settings(self) -> Settings:
        return self._settings()[0]

    @property
    def settings_problem(self) -> str:
        return self._settings()[1]

    def change_settings(self, **changes: Any) -> Settings:
        return self.history.locked(lambda: write_settings(self.settings_file, changes))

    def book(self, party: Party) -> Book:
        return self._shelf.book(party.game, party.homebrew)

    def pack_problems(self) -> list[str]:
        return self._shelf.problems()

    def _settings(self) -> tuple[Settings, str]:
        try:
            return read_settings(self.settings_file), ""
        except Refused as refusal:
            return Settings(), str(refusal)

    def _opened(self, listing: Listing) -> Listing:
        """With its size or its problem. A large save is not read through again until it changes."""
        try:
            data = read_file(listing.path)
        except Refused as refusal:
            return listing._replace(problem=str(refusal))

        def read_through() -> tuple[str, str, int, str]:
            try:
                party = decode(data, shown(listing.path), self.book)
            except Refused as refusal:
                return listing.name, listing.game, 0, str(refusal).partition("\n")[0]
            return party.name, party.game, len(party.characters), ""

        if len(data) < _LARGE_SAVE:
            found = read_through()
        else:
            file = self._cache_folder / f"party-{checksum(bytes(listing.path)):x}"
            inputs = bytes(listing.path), len(data), checksum(data), self._shelf.fingerprint()
            found = cached(file, inputs, tuple[str, str, int, str], read_through)
        name, game, characters, problem = found
        return listing._replace(name=name, game=game, characters=characters, problem=problem)

    def _with_copies(self, paths: list[Path]) -> list[Listing]:
        """Glances at saves, marking each with another's id, or with no id and another's name."""
        listings = sorted(map(glance, paths), key=lambda p: (not p.id, len(p.path.name)))
        ids = [listing.id for listing in listings]
        named: dict[str, Path] = {}
        for at, listing in enumerate(listings):
            first = named.setdefault(fold(listing.name), listing.path)
            if not listing.id and first != listing.path:
                listings[at] = listing._replace(copy_of=first)
            elif listing.id and ids.count(listing.id) > 1:
                original = self.history.original_of(listing.id, listing.path)
                listings[at] = listing._replace(copy_of=original)
        return sorted(listings, key=lambda listing: listing.path.name)

    def _names(self) -> set[str]:
        return {fold(glance(path).name) for path in toml_files(self.parties_folder)}

    def _recent(self) -> list[Path]:
        with suppress(Refused, ValueError):
            lines = read_file(self._recent_file, 100_000).splitlines()
            return [self.root / os.fsdecode(line) for line in lines]
        return []

    def _write_recent(self, paths: list[Path]) -> None:
        paths = list(dict.fromkeys(paths))[:_REMEMBERED]
        short = (p.relative_to(self.root) if p.is_relative_to(self.root) else p for p in paths)
        with suppress(Refused):
            make_folder(self.root)
            lines = (os.fsencode(path.as_posix()) for path in short)
            files.write_file(self._recent_file, b"\n".join(lines))

    def _by_use(self) -> Iterator[Path]:
        """Yields the parties, the last used first, then those never used, the newest first."""
        yield from filter(os.path.isfile, self._recent())
        yield from sorted(filter(os.path.isfile, toml_files(self.parties_folder)), key=stamp)[::-1]

    def _unused_file(self, folder: Path, name: str) -> Path:
        make_folder(folder)
        return files.unused(folder, file_stem(name), ".toml")

    def _relocate(self, path: Path, folder: Path | None, removed: bool) -> Path:
        """Moves a save to the folder, if one is given, and notes it in its history."""
        import shutil

        history = self.history
        id_ = history.id_of_file(path)
        new = self._unused_file(folder, path.stem) if folder else path
        with refusing("move", path):
            if folder and path.is_symlink():  # the link moves, and what it points to stays
                new.symlink_to(resolved(path))
                path.unlink()
            elif folder:
                files.retrying(lambda: shutil.move(path, new))
        with suppress(Refused):  # the move has happened, and the history will follow its id
            timeline = history.settled(id_ or new_id(), read_file(new))
            timeline.add(
                timeline.next_entry(
                    file=history.key_for(new), name=glance(new).name, removed=removed
                )
            )
        return new
