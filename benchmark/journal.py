"""What a long journal costs: the same party, with 2,000 lines and with none."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from msgspec.structs import replace

from benchmark.beside import beside_none
from benchmark.parties import USUAL, prose
from benchmark.programs import CHANGES, Change, Disk
from benchmark.report import Figure
from benchmark.run import Run
from benchmark.terminal import ENTER
from rules.mechanics.journal import entries
from saves.session import today

_SESSIONS, _LINES_EACH = 80, 25
_KEYS = (*(CHANGES[name] for name in ("attack", "wait", "undo")), Change("note", ENTER, "JBerta"))


def with_journal(home: Path, game: str, random: Random, sessions: int = _SESSIONS) -> Path:
    journal: entries.Journal = ()
    for day in range(1, sessions + 1):
        texts = (prose(game, random, 10) for _ in range(_LINES_EACH))
        lines = [entries.Entry(text, time=f"Day {day} 12:00", place="The Mill") for text in texts]
        journal = entries.with_entries(entries.with_new_session(journal, today()), lines, today())
    Disk(home).save.change(lambda party: (replace(party, journal=journal), []))
    return home


def journal(run: Run) -> Iterator[Figure]:
    for game in run.games:
        long = with_journal(run.parties.home(game, USUAL), game, Random(run.parties.seed))
        homes = long, run.parties.home(game, USUAL)
        yield from beside_none(run, game, "a 2,000-line journal", homes, _KEYS)
