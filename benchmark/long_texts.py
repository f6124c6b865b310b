"""What long notes and a long log cost."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace

from benchmark.measures import KEY_GOAL
from benchmark.parties import USUAL, perform, prose
from benchmark.programs import CHANGES, TGH, App, Disk, cold
from benchmark.report import Figure, ratio
from benchmark.run import Run
from benchmark.terminal import DOWN, UP
from rules.model.party import Party

_ACTIONS, _EDIT_EVERY, _LOG_LINES = 500, 5, 38_000


def _notes(game: str, random: Random, size: int) -> str:
    """Paragraphs, from one line to a page long."""
    paragraphs = (prose(game, random, random.randrange(5, 400)) for _ in range(size // 500))
    return "\n".join(paragraphs).encode()[:size].decode(errors="ignore").strip()


def _set_notes(disk: Disk, notes: str) -> None:
    def noted(party: Party) -> Party:
        """Those of the character whose go it is."""
        who = disk.fight.turn
        return replace(
            party,
            characters=tuple(
                replace(c, notes=notes) if c.name == who else c for c in party.characters
            ),
        )

    disk.save.change(lambda party: (noted(party), []))


def _history_bytes(home: Path, game: str, seed: int, size: int, edited: bool) -> int:
    disk, random = Disk(home), Random(seed)
    notes = _notes(game, random, size)
    notes = notes.replace("\n", " ") if edited else notes  # one long line is the harder
    _set_notes(disk, notes)
    first, last = (f'"{disk.save.load().characters[at].name}"' for at in (0, -1))
    usual = [f"damage {first} 1", "wait", f"heal {first} 1", f"earn {last} 1", f"pay {last} 1"]
    for _ in range(_ACTIONS // _EDIT_EVERY):
        perform(home, *usual[: _EDIT_EVERY - edited])
        if edited:  # in two places at once, each with a few words gone and a few new
            for at in (random.randrange(len(notes) + 1) for _ in range(2)):
                notes = f"{notes[:at]}{prose(game, random, 5)}{notes[at + 30 :]}".strip()
            _set_notes(disk, notes)
    return sum(file.stat().st_size for file in (home / "history").iterdir())


def history(run: Run) -> Iterator[Figure]:
    for edited, how in (
        (False, ""),
        (True, f", {_ACTIONS // _EDIT_EVERY} of them edits to the notes"),
    ):
        for game in run.games:
            ours, peer = (
                _history_bytes(run.parties.home(game, USUAL), game, run.parties.seed, size, edited)
                for size in (90_000, 0)
            )
            measure = f"History of {_ACTIONS} actions{how}: 90 KB of notes, beside none"
            yield ratio(measure, game, 3, ours, peer, unit="KB")


def notes(run: Run) -> Iterator[Figure]:
    for game in run.games:
        home = run.parties.home(game, USUAL)
        _set_notes(Disk(home), _notes(game, Random(run.parties.seed), 99_000))
        moves, saves, peer = [], [], []
        with run.bare() as bare, run.idle(App(home)) as app:
            app.press("2")
            for _ in range(run.times(8)):
                for arrow, change in ((DOWN, "wait"), (UP, "undo")):
                    peer.append(bare.key())
                    moves.append(app.press(arrow))
                    saves.append(app.by_keys(CHANGES[change]))
        for name, ours in (("An arrow", moves), ("A key that saves", saves)):
            measure = f"{name}: on a Sheet with 99 KB of notes"
            yield ratio(measure, game, KEY_GOAL, median(ours), median(peer))


def log(run: Run) -> Iterator[Figure]:
    commands = (TGH, "log", "--lines", str(_LOG_LINES)), (TGH, "export", "--log", "--gm")
    for game in run.games:
        home = run.parties.home(game, USUAL._replace(log=_LOG_LINES))
        ours, peer = run.medians(3, *(partial(cold, command, home) for command in commands))
        yield ratio(f"`log` of {_LOG_LINES:,} lines, beside `export --log`", game, 2, ours, peer)
