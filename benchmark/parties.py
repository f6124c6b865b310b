"""The parties to time, made from a seed by the product's own verbs."""

import shutil
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from typing import NamedTuple

from rules.base.reports import Line
from rules.engine.game import Play
from rules.engine.registry import game_for, printed_book
from rules.model.party import Party
from rules.verbs import binding
from rules.verbs.call import read_line
from saves.home import Home
from saves.session import Session
from tgh_tui.cli.verbs import VERBS

_LOG_STEPS = 100


class Size(NamedTuple):
    characters: int
    foes: int
    log: int = 0
    sturdy: bool = True  # so that nobody falls, and the last key has as much to do as the first
    foe: str = ""  # else drawn from the bestiary
    caster: bool = False  # of level 10, with the fullest sheet that one player has


USUAL, LARGE = Size(6, 20), Size(60, 200, 50_000)
LONE = Size(1, 0, caster=True)
_CASTERS = {"green-hack": "conjurer", "ace": "priest"}
SKIRMISHES = {"6 goblins": Size(4, 6, 0, False, "goblin"), "6 mixed foes": Size(4, 6, 0, False)}


class Parties:
    def __init__(self, folder: Path, seed: int) -> None:
        self.folder, self.seed = folder, seed

    def home(self, game: str, size: Size) -> Path:
        """A fresh copy of a home folder that holds this one party."""
        original = self.folder / "-".join(map(str, (game, *size)))
        if not original.exists():
            _store(original, *_played(game, size, Random(self.seed)), size.log)
        return shutil.copytree(original, Path(mkdtemp(dir=self.folder)), dirs_exist_ok=True)


def prose(game: str, random: Random, words: int) -> str:
    """The rules' own words in a random order, which compress about as well as English."""
    return " ".join(random.choices(_words(game), k=words))


@cache
def _words(game: str) -> list[str]:
    return " ".join(page.text for page in printed_book(game).pages).split()


def perform(home: Path, *commands: str) -> Path:
    """Untimed, and saved as the command bar would."""
    session = Session(Home(home), VERBS)
    for seed, command in enumerate(commands):
        session.run(read_line(f"{command} --yes --seed {seed}", VERBS))
    return home


def _played(game: str, size: Size, random: Random) -> tuple[Party, list[Line]]:
    party, lines = Party("Benchmark", game), list[Line]()

    def do(command: str) -> Play:
        nonlocal party
        call = read_line(f"{command} --yes --seed {random.randrange(10**6)}", VERBS)
        play = Play(game_for(party), party, call.port)
        binding.perform(play, call)
        party = play.party
        lines.extend(play.lines)
        return play

    hp = " --hp 90" * size.sturdy
    for _ in range(size.characters):
        do(f"new --level 10 --class {_CASTERS[game]}{hp}" if size.caster else f"new --level 3{hp}")
    bestiary = [monster.name for monster in printed_book(game).monsters.values()]
    group = max(1, size.foes // 4) if size.sturdy else 2
    for _ in range(size.foes // group):
        do(f"foe {group} {size.foe or random.choice(bestiary)}{hp}")
    play = do("fight")
    while size.sturdy and play.fight and play.fight.turn not in play.roster:
        play = do("next")
    return party, lines


def _store(folder: Path, party: Party, lines: list[Line], log: int) -> None:
    home = Home(folder)
    save = home.create(party, lines)
    home.remember(save)
    if log:
        filler = list(islice(cycle(lines), log // _LOG_STEPS))
        for _ in range(_LOG_STEPS):
            save.change(lambda same: (same, filler))
    save.close()
