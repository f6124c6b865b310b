"""The journal's lines, read from a game session's text and written back into it.

A line is `Day 3 14:20 @ The Mill [note, players] Berta owes us`. All but the words can be left
out, so whatever someone types into the save is a line too, and is the GM's.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base import limits
from rules.base.errors import Refused
from rules.base.quantities import day_and_time
from rules.base.text import clean, plural
from rules.model.party import GameSession, Party

Journal = tuple[GameSession, ...]
KINDS = ("note", "place", "fight", "death", "level", "treasure")
_TAG = rf"(?:{'|'.join(KINDS)}|players?|gm)"
_LINE = (
    r"(?i)(?:day +([0-9]{1,12}) +([0-9]{1,2}:[0-9]{2})(?![\w:]) *+)?"
    rf"(?:(?:@([^\[]*+))?\[ *+((?:{_TAG}\b[, ]*+)++)\])?(.*)"
)


class Entry(NamedTuple):
    text: str
    kind: str = "note"
    for_players: bool = False
    time: str = ""  # the game's, as in "Day 3 14:20"
    place: str = ""  # the GM's even on a players' line, since a room's name can give it away


def read_entry(line: str) -> Entry:
    found = re.match(_LINE, line.strip())
    assert found
    day, time, place, tagged, text = found.groups("")
    tags = tagged.lower().replace(",", " ").split()
    kind = next((tag for tag in tags if tag in KINDS), "note")
    shared = "gm" not in tags and ("players" in tags or "player" in tags)
    return Entry(text.strip(), kind, shared, day and f"Day {day} {time:0>5}", place.strip())


def written(entry: Entry) -> str:
    """Returns a line for each paragraph of its text."""
    place = entry.place and "@ " + clean(entry.place).replace("[", "(").replace("]", ")")
    tags = f"[{entry.kind}{', players' * entry.for_players}]"
    stamp = " ".join(filter(None, (entry.time, place, tags)))
    return "\n".join(f"{stamp} {text}" for text in map(clean, entry.text.split("\n")) if text)


def lines_of(session: GameSession) -> Iterator[str]:
    return filter(str.strip, session.text.split("\n"))


def stamped(party: Party, entry: Entry) -> Entry:
    return entry._replace(time=day_and_time(party.clock), place=party.place)


def with_new_session(journal: Journal, today: str) -> Journal:
    number = journal[-1].session + 1 if journal else 1
    return (*journal, GameSession(min(number, limits.NUMBER), today))


def with_entries(journal: Journal, entries: Sequence[Entry], today: str) -> Journal:
    """Adds to the latest game session. The first line of all begins session 1."""
    *earlier, latest = journal or with_new_session((), today)
    text = "\n".join(filter(None, (latest.text, *map(written, entries))))
    return _within_limit((*earlier, replace(latest, text=text)))


def entry_numbered(journal: Journal, number: int) -> Entry:
    _, lines, at = _located(journal, number)
    return read_entry(lines[at])


def with_entry_changed(journal: Journal, number: int, entry: Entry | None) -> Journal:
    """With no entry, the line is taken out. The other lines stay just as they were typed."""
    index, lines, at = _located(journal, number)
    lines[at : at + 1] = [written(entry)] if entry else []
    changed = replace(journal[index], text="\n".join(lines).strip())
    journal = (*journal[:index], changed, *journal[index + 1 :])
    return _within_limit(journal) if entry else journal


def _located(journal: Journal, number: int) -> tuple[int, list[str], int]:
    """Returns which session has the line, that session's lines, and which of them it is."""
    passed = 0
    for index, session in enumerate(journal):
        lines = session.text.split("\n")
        filled = [at for at, line in enumerate(lines) if line.strip()]
        if number <= passed + len(filled):
            return index, lines, filled[number - passed - 1]
        passed += len(filled)
    raise Refused(f"There is no line {number}: the journal has {plural(passed, 'line')}.")


def _within_limit(journal: Journal) -> Journal:
    if sum(len(session.text.encode()) for session in journal) > limits.JOURNAL_BYTES:
        raise Refused(
            f"The journal is full, at {limits.JOURNAL_BYTES // 10**6} MB. Keep it with "
            "`export --journal --gm`, then delete its oldest sessions from the save.",
            plain="The journal is full. Tell the GM.",
        )
    return journal
