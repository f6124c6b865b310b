"""The phones that have joined a party, kept on disk so that they stay joined after a restart."""

import hashlib
import os
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal
from weakref import WeakKeyDictionary

import msgspec

from rules.base.errors import Refused
from rules.base.text import slug
from saves.files import read_file, refusing, write_file
from saves.format.heading import read_heading
from saves.home import Home
from saves.save import Save

MOST_PHONES = 24
CODE_LENGTH = 6
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that is taken for another
Passing = Literal["ask", "always", "never"]


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_LENGTH))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Seat(msgspec.Struct, eq=False, weakref=True):
    """One phone."""

    number: int
    digest: str  # of its cookie, so that the file lets nobody in
    device: str
    character: str = ""
    is_watching: bool = False  # it shows the whole table, and holds nobody
    host: str = ""  # the address that it joined at, and to which its cookie belongs

    @property
    def label(self) -> str:
        return f"{self.device} {self.number}"


class _Stored(msgspec.Struct):
    code: str = msgspec.field(default_factory=_new_code)
    host: str = ""
    port: int = 0
    passing: Passing = "ask"  # whether the GM's rolls for a character go to their phone
    shows_odds: bool = False  # against foes, which gives their numbers away
    seats: list[Seat] = []


class Seating:
    """A damaged file costs only a new code, and a scan from each phone."""

    def __init__(self, home: Home, save: Save) -> None:
        self.name = read_heading(save.path).id or slug(save.path.stem)
        self._path = home.root / "phones" / f"{self.name}.json"
        self.kept = _Stored()
        with suppress(Refused, msgspec.DecodeError):
            self.kept = msgspec.json.decode(read_file(self._path), type=_Stored)
        self.connected = WeakKeyDictionary[Seat, int]()  # how many streams each has open

    @property
    def seats(self) -> list[Seat]:
        return self.kept.seats

    def keep(self) -> None:
        with refusing("create", self._path.parent):
            os.makedirs(self._path.parent, 0o700, exist_ok=True)
        write_file(self._path, msgspec.json.encode(self.kept))

    def _keep_if_possible(self) -> None:
        """On a full disk the seats still hold until tgh closes."""
        with suppress(Refused):
            self.keep()

    def is_code(self, typed: str) -> bool:
        said = "".join(filter(str.isalnum, typed)).upper()
        return secrets.compare_digest(said.encode(), self.kept.code.encode())

    def join(self, device: str) -> str:
        """Seats a phone, and returns its cookie. At a full table, one that is away makes room."""
        if len(self.seats) >= MOST_PHONES:
            away = [seat for seat in self.seats if not self.connected.get(seat)]
            if not away:
                raise Refused(f"{MOST_PHONES} phones have joined, which is the most.")
            self.seats.remove(min(away, key=lambda seat: bool(seat.character)))
        token, taken = secrets.token_urlsafe(32), {seat.number for seat in self.seats}
        number = min(set(range(1, MOST_PHONES + 1)) - taken)
        self.seats.append(Seat(number, _digest(token), device, host=self.kept.host))
        self._keep_if_possible()
        return token

    def seat_with(self, token: str) -> Seat | None:
        digest = _digest(token)
        return next((seat for seat in self.seats if seat.digest == digest), None)

    def holder_of(self, character: str) -> Seat | None:
        return next((s for s in self.seats if character and s.character == character), None)

    def taken(self) -> set[str]:
        """The characters that no other phone may pick. One left at an old address keeps none."""
        here = ("", self.kept.host)
        return {s.character for s in self.seats if s.host in here or self.connected.get(s)} - {""}

    def at_hand(self) -> set[str]:
        """The characters whose phones are connected."""
        return {s.character for s in self.seats if s.character and self.connected.get(s)}

    def assign(self, seat: Seat, character: str, is_watching: bool = False) -> None:
        """Whoever held that character lets go."""
        if holder := self.holder_of(character):
            holder.character = ""
        seat.character, seat.is_watching = character, is_watching and not character
        self._keep_if_possible()

    def remove(self, seats: Sequence[Seat]) -> None:
        """The code changes too, or they could walk back in."""
        self.kept.seats = [seat for seat in self.seats if seat not in seats]
        self.kept.code = _new_code()
        self.keep()

    def follow_renames(self, renamed: dict[str, str]) -> None:
        """A phone that held an earlier owner of the new name lets go."""
        names = renamed | dict.fromkeys(renamed.values(), "")
        moved = [seat for seat in self.seats if seat.character in names]
        for seat in moved:
            seat.character = names[seat.character]
        if moved:
            self._keep_if_possible()
