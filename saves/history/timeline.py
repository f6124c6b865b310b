"""One party's steps: each is a version of its save, with the log lines that led to it.

Steps above the head have been undone. They are read newest first, and only as far as is needed.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.base.reports import Line
from rules.base.text import clean
from saves.history.deltas import apply_difference, checksum, difference
from saves.history.entries import Entry, Removal, Step, decode_entry
from saves.history.history_file import HistoryFile

_STEP_BYTES = 150  # about what an entry takes, apart from its differences and lines
_LEAST_ALLOWANCE, _MOST_ALLOWANCE = 25_000, 400_000


def make_step(old: bytes, new: bytes, lines: Sequence[Line], allowance: int) -> Step:
    """Stores a whole copy once the steps since the last one outweigh it four times over."""
    log = msgspec.json.encode(list(map(_fields_to_store, lines)))
    forward, backward = difference(old, new), difference(new, old)
    allowance -= len(forward) + len(backward) + len(log) + _STEP_BYTES
    if whole := allowance < 0:
        forward = difference(b"", new)
        allowance = min(max(4 * len(forward), _LEAST_ALLOWANCE), _MOST_ALLOWANCE)
    return Step(checksum(old), forward, backward, whole, allowance, msgspec.Raw(log))


def _fields_to_store(line: Line) -> list[Any]:
    """Without those at the end that are empty, as their defaults all are."""
    fields = list(map(_storable, line))
    while len(fields) > 2 and not fields[-1]:
        fields.pop()
    return fields


def _storable(value: Any) -> Any:
    return clean(value) if isinstance(value, str) and not value.isprintable() else value


class Timeline:
    """A history as it stood when it was opened, with what has been added through this object."""

    def __init__(self, path: Path) -> None:
        self.id, self.file = path.stem, HistoryFile(path)
        entries = self.file.newest_first()
        self.now = next(entries, Entry())
        self._unread = chain([self.now], entries)
        self._steps: dict[int, Entry] = {}
        self._lowest: float = float("inf")  # every step from this one up has been read
        self._top = 0
        self._removals: list[Removal] | None = None

    @property
    def head(self) -> int:
        return self.now.head

    @property
    def top(self) -> int:
        """The number of the last step that can be redone."""
        self.entry_at(self.head)
        return self._top

    def entry_at(self, number: int) -> Entry | None:
        """Returns the entry that made this step, or None if there is none or it is lost."""
        while self._lowest > number and (entry := next(self._unread, None)):
            if entry.step and entry.head < self._lowest:  # else a later step took its place
                self._steps[entry.head], self._lowest = entry, entry.head
                self._top = max(self._top, entry.head)
        return self._steps.get(number) if number <= self._top else None

    def lines_at(self, number: int) -> list[Line]:
        entry = self.entry_at(number)
        return entry.step.lines if entry and entry.step else []

    def log(self, limit: int | None) -> list[Line]:
        lines: list[Line] = []
        for number in range(self.head, 0, -1):
            if limit is not None and len(lines) >= limit:
                break
            lines += reversed(self.lines_at(number))
        return lines[: None if limit is None else max(limit, 0)][::-1]

    def lines_since(self, moment: int) -> list[Line]:
        """Returns those of the steps in force that were made after an entry's `time`."""
        lines: list[Line] = []
        for number in range(self.head, 0, -1):
            if (self.entry_at(number) or Entry()).time <= moment:
                break
            lines += reversed(self.lines_at(number))
        return lines[::-1]

    def version(self, number: int, present: bytes | None = None) -> bytes | None:
        """Returns the save as it was at a step, or None if that is lost.

        Given the `present` file, the step before or after it takes one difference to reach.
        """
        entry = self.entry_at(max(number, self.head))
        if present is not None and entry and entry.step and abs(number - self.head) == 1:
            if number < self.head:
                data = apply_difference(present, entry.step.backward, entry.step.before)
            else:
                data = apply_difference(present, entry.step.forward, entry.checksum)
            if data:
                return data
        deltas = []
        while (entry := self.entry_at(number)) and entry.step:
            deltas.append((entry.step.forward, entry.checksum))
            if entry.step.whole:
                data = b""
                for delta, expected in reversed(deltas):
                    data = apply_difference(data or b"", delta, expected)
                return data
            number -= 1
        return None

    def had_version(self, data: bytes) -> Entry | None:
        """Returns the latest entry at which the save was exactly this, undone or not."""
        wanted = checksum(data)
        entries = reversed(self.file.containing(b",%d," % wanted))
        return next((entry for entry in entries if entry.checksum == wanted), None)

    def removals(self) -> list[Removal]:
        """Returns every leaving and return of a character, oldest first."""
        if self._removals is None:
            entries = self.file.containing(b'"toml":')
            self._removals = [removal for entry in entries for removal in entry.removals]
        return self._removals

    def next_entry(self, **changes: Any) -> Entry:
        time_now = max(time.time_ns() // 10**6, self.now.time + 1)
        return replace(self.now, **{"time": time_now, "step": None, "removals": ()} | changes)

    def next_step(self, old: bytes, new: bytes, lines: Sequence[Line], **changes: Any) -> Entry:
        """Returns the entry for a step on from the head, whose version is `old`."""
        head = self.entry_at(self.head)
        allowance = head.step.allowance if head and head.step else 0
        step = make_step(old, new, lines, allowance * bool(head and head.checksum == checksum(old)))
        return self.next_entry(head=self.head + 1, checksum=checksum(new), step=step, **changes)

    @contextmanager
    def adding(self, entry: Entry) -> Iterator[None]:
        """Adds the entry if the body, which writes the save, is not refused. Needs the lock."""
        with self.file.adding(entry):
            yield
        self._take_in(entry)

    def add(self, entry: Entry) -> None:
        with self.adding(entry):
            pass

    def settle(self, present: bytes | None) -> None:
        """Keeps an entry that a kill left unfinished if the save has its change, else drops it."""
        if not self.file.unfinished:
            return
        entry = decode_entry(self.file.unfinished)
        held = None if present is None else checksum(present)
        if entry and entry.checksum == held:
            self.file.finish()
            self._take_in(entry)
        elif entry or (self.file.looks_interrupted() and self.now.checksum == held):
            self.file.drop_unfinished()
        else:
            self.file.damaged = True

    def repair(self, present: bytes | None) -> int:
        """Rewrites a damaged file with all that can be read, and returns how many steps that is."""
        entries = self.file.salvage()
        steps: dict[int, int] = {}  # where in `entries` each step that is in force stands
        head = 0
        for at, entry in enumerate(entries):
            if entry.step:
                # These were undone, and the entries that took their place are lost.
                for number in range(head + 1, entry.head):
                    if (stale := steps.pop(number, None)) is not None:
                        entries[stale] = replace(entries[stale], step=None)
                entries[at] = replace(entry, step=replace(entry.step, allowance=0))
                steps[entry.head] = at
            head = entry.head
        last = entries[steps[head]] if head in steps else None
        if last and last.step and present and last.checksum == checksum(present):
            whole = replace(last.step, forward=difference(b"", present), whole=True)
            entries[steps[head]] = replace(last, step=whole)
        self.file.replace_damaged(entries)
        return sum(number <= head for number in steps)

    def _take_in(self, entry: Entry) -> None:
        self.now = entry
        if entry.step:
            self._steps[entry.head], self._top = entry, entry.head
            self._lowest = min(self._lowest, entry.head)
        if self._removals is not None:
            self._removals += entry.removals
