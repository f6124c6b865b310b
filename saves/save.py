"""One party's file, and the only way in which it changes."""

from __future__ import annotations

import os
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.reports import Line
from rules.base.text import plural, quoted
from rules.model.book import Book
from rules.model.party import Character, Party
from saves import files
from saves.files import Stamp, read_file, refusing, resolved, shown, stamp, write_file
from saves.format.codec import Codec
from saves.format.comments import Comments, follow_renames, read_comments
from saves.format.heading import Heading, heading_of
from saves.format.migrations import FORMAT
from saves.history import removals
from saves.history.deltas import as_tgh_writes, checksum
from saves.history.entries import Entry
from saves.history.folder import HistoryFolder, new_id
from saves.history.timeline import Timeline
from saves.validation.problems import Broken, Newer

T = TypeVar("T")
Action = Callable[[Party], tuple[Party, Sequence[Line]]]
HAND_EDIT = "The file was changed outside tgh"
OLDER_VERSION = "An older version of the file arrived"
_HOW_TO_RECOVER = "Mend the file, or go back to its last good version with tgh restore."
_GLANCE = 0.25  # seconds that a reader waits for a writer to finish


class Changed(Refused):
    """The party has changed since the action was begun, in a way that bears on it."""

    def __init__(self, *details: str) -> None:
        why = "The party was changed elsewhere meanwhile, so this was not done. Try again."
        super().__init__("\n".join((why, *details)))


class SaveHome(Protocol):
    """What a save needs of the home folder."""

    history: HistoryFolder

    def book(self, party: Party) -> Book: ...

    def report_missing(self, path: Path, /) -> None: ...


class _Version(NamedTuple):
    data: bytes
    party: Party
    heading: Heading
    comments: Comments | None = None  # once they have been read


class Save:
    def __init__(self, home: SaveHome, path: Path) -> None:
        self.home, self.path = home, Path(os.path.abspath(path))
        self._history = home.history
        self._codec = Codec(home.book)
        self._held: _Version | None = None
        self._lately: deque[_Version] = deque(maxlen=12)  # so that undo need not parse
        self._seen: Stamp | None = None  # when the caller was last given the party
        self._recorded: Stamp | None = None  # when history was last brought up to date
        self._id: str | None = None  # of that history
        self._swept = False

    def load(self) -> Party:
        self._seen = stamp(self.path)
        party = self._read().party
        self._keep_up()
        return party

    def changed(self) -> bool:
        return stamp(self.path) != self._seen

    def change(
        self, action: Action, expected: Party | None = None, returning: Character | None = None
    ) -> Party:
        """Saves what the action does as one step. `returning` is one of `removed` that it adds."""

        def step() -> Party:
            before_reading = stamp(self.path)
            old, timeline = self._caught_up()
            party = old.party
            if expected is not None and expected is not party and expected != party:
                raise Changed
            after, lines = action(party)
            moves = removals.departures(party, after, self.home.book)
            if returning:
                after, came_back = removals.bring_back(timeline, returning, after, self.home.book)
                moves.append(came_back)
            after = self._codec.prepared(after, "Not saved")
            if after == party and not lines:
                self._seen = before_reading
                return party
            new = self._rewritten(old, after, timeline.id)
            entry = timeline.next_step(old.data, new.data, lines, removals=tuple(moves))
            # Written even if it is the same, so that other windows notice the new lines.
            self._write(new, timeline, entry, before_reading)
            return new.party

        return self._history.locked(step)

    def start(self, party: Party, lines: Sequence[Line]) -> None:
        """Writes a new file, with a new id. For `Home`, which holds the lock."""
        timeline = self._history.timeline(new_id())
        new = self._encoded(self._codec.prepared(party, "Not saved"), timeline.id, {})
        self._write(new, timeline, timeline.next_step(b"", new.data, lines))
        self.home.report_missing(self.path)

    def travel(self, verb: str, dry_run: bool = False) -> list[str]:
        """Takes one step by `undo` or `redo`, and returns the texts of its first few lines."""

        def travel() -> list[str]:
            before_reading = stamp(self.path)
            old, timeline = self._caught_up()
            head, undoing = timeline.head, verb == "undo"
            # Past any steps that damage has taken.
            numbers = range(head - 1, 0, -1) if undoing else range(head + 1, timeline.top + 1)
            versions = ((number, timeline.version(number, old.data)) for number in numbers)
            number, data = next((found for found in versions if found[1]), (head, None))
            if timeline.file.damaged:
                return travel()
            if not data:
                raise Refused(f"There is nothing to {verb}.")
            where = f"Cannot {verb}: that version of {shown(self.path)}"
            new = next((v for v in self._lately if v.data == data), None)
            new = new or self._decoded(data, where)
            crossed = range(min(head, number) + 1, max(head, number) + 1)
            lines = [line for step in crossed for line in timeline.lines_at(step)]
            players = dict.fromkeys(line.by for line in lines if line.by)
            texts = [*(f"{by}'s action" for by in players), *(line.text for line in lines)]
            if len(texts) > 5:
                texts[4:] = [plural(len(texts) - 4, "more line")]
            if len(crossed) > 1:
                texts.insert(0, f"{len(crossed)} steps at once, since the history was damaged")
            if not dry_run:
                moves = removals.retraced(
                    timeline, crossed[-1], old.party, new.party, self.home.book
                )
                entry = timeline.next_entry(head=number, removals=tuple(moves))
                new = self._rewritten(new, new.party, timeline.id)
                self._write(new, timeline, entry, before_reading)
            return texts or ["a change"]

        return self._history.locked(travel)

    def log(self, limit: int | None = None) -> list[Line]:
        """Returns the latest lines that stand, oldest first. Those of undone steps do not."""
        return self.recall(lambda timeline: timeline.log(limit))

    def removed(self) -> list[Character]:
        """Returns those who left and have not been brought back, the latest first."""
        book = self.home.book
        return self.recall(lambda t: [one.characters[0] for _, one in removals.absent(t, book)])

    def timeline(self) -> Timeline:
        """Returns the history. For an action that `change` is running."""
        assert self._id
        return self._history.timeline(self._id)

    def party_at(self, timeline: Timeline, number: int) -> Party | None:
        """Returns the party as it was at a step, or None if that is lost."""
        wanted = (timeline.entry_at(number) or Entry()).checksum
        at_hand = filter(None, (self._held, *reversed(self._lately)))
        version = next((v for v in at_hand if checksum(v.data) == wanted), None)
        if version is None and (version := self._readable(timeline.version(number))):
            self._lately.append(version)
        return version and version.party

    def position(self) -> tuple[str, str]:
        """Returns marks for the step in force, and for the latest step that was made."""
        try:
            timeline = self._history.locked(self._caught_up)[1]
        except Broken:
            return str(self.path), ""
        head, top = (timeline.entry_at(n) or Entry() for n in (timeline.head, timeline.top))
        return f"{timeline.id} {head.head} {head.time}", str(top.time)

    def restore(self, dry_run: bool = False, id_: str | None = None) -> Path:
        """Puts back the last good version of a broken or missing file. Returns the broken one."""

        def put_back() -> Path:
            self._require_broken()
            found = id_ or self._history.id_of_file(self.path)
            if not (found and os.path.exists(self._history.file_of(found))):
                found = self._history.id_for(self.path, b"", Heading())  # its id is garbled too
            timeline = self._history.settled(found or new_id(), None)
            for number in range(timeline.head, 0, -1):
                if good := self._readable(timeline.version(number)):
                    if dry_run:
                        return self.path
                    kept = self._copy_aside()
                    good = self._rewritten(good, good.party, timeline.id)
                    self._write(good, timeline, timeline.next_entry(head=number))
                    return kept
            raise Refused(
                f"No good version of {shown(self.path)} is on record. "
                "Mend it by hand: tgh check lists its problems."
            )

        return self._history.locked(put_back)

    def close(self) -> None:
        self._history.close()

    def _read(self) -> _Version:
        data = read_file(self.path)
        if self._held is None or self._held.data != data:
            try:
                self._held = self._decoded(data, shown(self.path))
            except Newer:
                raise
            except Broken as broken:
                raise Broken(broken.problems, _HOW_TO_RECOVER) from None
        return self._held

    def _decoded(self, data: bytes, where: str) -> _Version:
        return _Version(data, self._codec.decode(data, where), heading_of(data))

    def _readable(self, data: bytes | None) -> _Version | None:
        with suppress(Broken):
            return self._decoded(data, shown(self.path)) if data else None
        return None

    def _encoded(self, party: Party, id_: str, comments: Comments) -> _Version:
        heading = Heading(party.name, party.game, id_, str(FORMAT))
        return _Version(self._codec.encode(party, id_, comments), party, heading, comments)

    def _rewritten(self, old: _Version, party: Party, id_: str) -> _Version:
        """Returns the party in today's format, under this id, with the old version's comments."""
        if party == old.party and (old.heading.id, old.heading.format) == (id_, str(FORMAT)):
            return old
        comments = read_comments(old.data) if old.comments is None else old.comments
        return self._encoded(party, id_, follow_renames(comments, old.party, party))

    def _write(
        self, new: _Version, timeline: Timeline, entry: Entry, unless_since: Stamp | None = None
    ) -> None:
        target = resolved(self.path)
        if not self._swept:
            files.sweep_drafts(target)
            self._swept = True
        with timeline.adding(replace(self._located(entry, new, timeline), removed=False)):
            if unless_since is not None and stamp(self.path) != unless_since:
                raise Changed  # editors take no lock
            written = write_file(target, new.data)
        self._seen = self._recorded = written
        self._lately.extend(filter(None, [self._held]))
        self._held, self._id = new, timeline.id

    def _located(self, entry: Entry, version: _Version, timeline: Timeline) -> Entry:
        return replace(
            entry,
            checksum=checksum(version.data),
            file=self._history.key_for(self.path),
            name=version.party.name,
            has_id=version.heading.id == timeline.id,
        )

    def _caught_up(self) -> tuple[_Version, Timeline]:
        """Returns the file, and its history with that file as the head. Needs the lock."""
        version, history = self._read(), self._history
        self._id = history.id_for(self.path, version.data, version.heading) or new_id()
        timeline = history.settled(self._id, version.data)
        now = timeline.now
        moved = now.file != history.key_for(self.path)
        if now.checksum != checksum(version.data):
            entry = self._outside_change(version, timeline)
        elif moved:
            entry = timeline.next_entry()
        else:
            return version, timeline
        timeline.add(
            replace(self._located(entry, version, timeline), removed=now.removed and not moved)
        )
        if moved:
            self.home.report_missing(self.path)
        return self._caught_up() if timeline.file.damaged else (version, timeline)

    def _outside_change(self, new: _Version, timeline: Timeline) -> Entry:
        if not timeline.head:
            return timeline.next_step(b"", new.data, [])
        old = self._readable(timeline.version(timeline.head))
        if old and as_tgh_writes(old.data) == as_tgh_writes(new.data):
            return timeline.next_entry()
        text = HAND_EDIT
        if earlier := timeline.had_version(as_tgh_writes(new.data)):
            day = time.strftime("%Y-%m-%d %H:%M", time.localtime(earlier.time / 1000))
            text = OLDER_VERSION + (f", from {day}" if earlier.time > 10**9 else "")
            self._history.notices.post(
                f"{text}, in place of {quoted(new.party.name)}. "
                "A sync tool or a backup may have put it there. `undo` brings back the newer one."
            )
        moves = old and removals.comings_and_goings(timeline, old.party, new.party, self.home.book)
        lines = [Line(new.party.clock, text, "note")]
        return timeline.next_step(
            old.data if old else b"", new.data, lines, removals=tuple(moves or ())
        )

    def _keep_up(self) -> None:
        """Records a version that was only read, so that it can be restored. Never in the way."""
        now, history = stamp(self.path), self._history
        if now == self._recorded or not os.path.exists(history.path):
            return
        with suppress(Refused):
            self._id = history.id_of_file(self.path)
            # A copy starts a history only when it is changed.
            if self._id or not self._read().heading.id:
                history.locked(self._caught_up, _GLANCE)
            self._recorded = now

    def recall(self, read: Callable[[Timeline], list[T]]) -> list[T]:
        """Returns what `read` finds in the history, or nothing if it refuses."""
        self._keep_up()
        if not self._id:
            return []
        found: list[T] = []
        with suppress(Refused), self._history.lock.among_threads:
            timeline = self._history.timeline(self._id)
            found = read(timeline)
            if timeline.file.damaged:
                found = read(self._history.locked(self._caught_up, _GLANCE)[1])
        return found

    def _require_broken(self) -> None:
        try:
            self._read()
        except Newer:
            raise
        except Broken:
            return
        except Refused:
            if os.path.exists(self.path):
                raise
        else:
            raise Refused(f"{shown(self.path)} is not broken. To step back, use tgh undo.")

    def _copy_aside(self) -> Path:
        import shutil

        if not os.path.exists(self.path):
            return self.path
        kept = files.unused(self.path.parent, f"{self.path.stem}.broken", ".txt")
        with refusing("keep the broken file as", kept):
            shutil.copyfile(self.path, kept)
        return kept
