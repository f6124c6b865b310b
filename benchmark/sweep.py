"""Every verb and screen, with ten times as much of everything, beside the usual amount."""

import shlex
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import mkdtemp

from msgspec.structs import replace

from benchmark.adventure import in_an_adventure
from benchmark.homebrew import add_packs
from benchmark.journal import with_journal
from benchmark.measures import DIALOGS, FIGHT, SCREENS, opened
from benchmark.parties import perform
from benchmark.programs import CHANGES, App, Disk, unasked
from benchmark.report import Figure, ratio
from benchmark.run import Run
from benchmark.terminal import ESCAPE
from rules.base.errors import Refused
from rules.engine.registry import printed_book
from rules.model.party import Party
from saves.home import Home
from tgh_tui.cli.verbs import VERBS

_GOAL = 3
# Those whose whole job is ten times the size.
_THROUGH_EVERYTHING = ("check", "forecast", "keep", "threats")
_CLASSES = {
    "green-hack": {"Brann": "warrior", "Odo": "cleric", "Pim": "thief", "Ysolde": "conjurer"},
    "ace": {"Brann": "warrior", "Odo": "priest", "Pim": "rogue", "Ysolde": "mage"},
}
# For a verb whose own example does not fit: any lines that lead up to it, and the one to time.
_SCRIPTS = {
    "new": ["new Hild --level 3"],
    "import": ["export Brann --output {home}/brann.toml", "import {home}/brann.toml"],
    "export": ["export --format html --gm"],
    "forecast": ["forecast --fights 10"],
    "dismiss": ["condition Brann Prone", "dismiss Brann Prone"],
    "recover": ["damage Ysolde 90", "recover Ysolde"],
    "kit": ["new Hild --bare", "earn Hild 100", "kit Hild"],
    "douse": ["light Brann torch", "douse Brann"],
    "onslaught": ['turn "Goblin 1"', "onslaught"],
    "split": ["swarm goblins", "split swarm 2"],
    "redo": ["wait", "undo", "redo"],
    "back": ["remove Pim", "back Pim"],
    "keep": ["invent Brann armour Beetle Shell --ac 10", "keep Beetle Shell"],
    "forget": ["learn Ysolde knock", "forget Ysolde knock"],
    "serve": [],  # which runs until it is stopped
    "test ace": ["test Pim LUCK"],
    "house ace": ["house item-slots on"],
    "feature ace": [],  # no profession of the book's has one to use
    "ready ace": [],
}


def _campaign(run: Run, game: str, times: int) -> Path:
    """Once over, it is 3 parties, 6 characters, 20 foes, 5,000 log lines, 200 journal lines,
    30 places and 300 homebrew entries."""
    folder, random = Path(mkdtemp(dir=run.parties.folder)), Random(run.parties.seed)
    home, book = Home(folder), printed_book(game)
    add_packs(folder, game, times, 300, run.parties.seed)
    home.remember(home.create(Party("Benchmark", game)))
    script = [f"new {name} --class {c} --level 3 --hp 90" for name, c in _CLASSES[game].items()]
    script += ["new --level 3 --hp 90"] * (6 * times - len(script))
    script += [f"gain Brann Trinket {n}" for n in range(10 * times)]
    script += [
        "earn party 6000",
        "gain Brann leather",
        "gain Brann 6 torches",
        "gain Odo 6 torches",
    ]
    perform(folder, *script)
    for line in ("learn Ysolde sleep", "learn Odo cure light wounds", "forget Ysolde knock"):
        with suppress(Refused):  # their spells are drawn at random
            perform(folder, line)
    for number in range(1, 3 * times):
        home.create(replace(Disk(folder).save.load(), name=f"Company {number}"))
    in_an_adventure(folder, 30 * times)
    foes = [random.choice(list(book.monsters.values())).name for _ in range(4 * times - 2)]
    perform(folder, *(f"foe 5 {name} --hp 90" for name in ("goblin", "ghoul", *foes)))
    perform(folder, "fight", "turn Brann")
    with_journal(folder, game, random, 8 * times)
    save = Disk(folder).save
    filler = list(islice(cycle(save.log()), 50))
    for _ in range(100 * times):
        save.change(lambda same: (same, filler))
    return folder


def _copy(run: Run, home: Path) -> Path:
    """Always in one place, so that what is cached about it still holds."""
    copy = home.with_name(f"{home.name}-copy")
    if not copy.exists():
        Home(shutil.copytree(home, copy)).parties()
        shutil.copytree(copy / "cache", home / "cache", dirs_exist_ok=True)
    shutil.rmtree(copy)
    return shutil.copytree(home, copy)


def _verb_seconds(run: Run, home: Path, script: list[str]) -> float:
    copy = _copy(run, home)
    *lead, line = (line.format(home=copy) for line in script)
    if line == "restore":
        Disk(copy).save.path.write_text("broken", "utf-8")
    return unasked([*shlex.split(line), "--seed", "1"], perform(copy, *lead))


def _screen_seconds(run: Run, home: Path) -> Iterator[tuple[str, float]]:
    with App(_copy(run, home)) as app:
        yield "First frame", app.first_frame
        run.idle(run.idle(app))
        for name in (*SCREENS, *DIALOGS):
            yield f"Opening: {name}", opened(app, name, "The Vaults" * (name == "Adventure"))
        for name, (key, _) in SCREENS.items():
            app.press(key)
            yield f"Saving: {name}", median(app.by_bar(CHANGES["wait"]) for _ in range(3))
        for place, keys in {
            "shop": "3/",
            "spells": "4/",
            "rules": "6/",
            "journal": "9/",
            "foe prompt": f"{FIGHT}f",
        }.items():
            for key in keys:
                app.press(key)
            yield f"A letter: {place}", median(app.press(letter) for letter in "gob")
            app.press(ESCAPE)


def sweep(run: Run) -> Iterator[Figure]:
    for game in run.games:
        homes = [_campaign(run, game, times) for times in (10, 1)]
        taken = defaultdict[str, tuple[list[float], list[float]]](lambda: ([], []))
        for _ in range(run.times(3)):
            for verb in (verb for verb in VERBS if verb.is_in(game)):
                script = _SCRIPTS.get(
                    f"{verb.name} {game}", _SCRIPTS.get(verb.name, [verb.example])
                )
                for at, home in enumerate(homes if script else ()):
                    taken[f"`{verb.name}`"][at].append(_verb_seconds(run, home, script))
            for at, home in enumerate(homes):
                for name, seconds in _screen_seconds(run, home):
                    taken[name][at].append(seconds)
        for name, (ours, peer) in taken.items():
            goal = 10 if name.strip("`") in _THROUGH_EVERYTHING else _GOAL
            yield ratio(name, game, goal, median(ours), median(peer))
