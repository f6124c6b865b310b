"""What is measured. Each sample of tgh is taken next to one of its peer."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from random import Random
from statistics import median, quantiles

from benchmark.parties import LARGE, LONE, USUAL, Size
from benchmark.programs import CHANGES, D20, TGH, USUAL_KEYS, App, Bare, Change, Disk, cold
from benchmark.report import Figure, ratio
from benchmark.run import Run
from benchmark.terminal import DOWN, ENTER, ESCAPE
from rules.engine.registry import printed_book

Samples = dict[str, list[float]]
_USUAL, _LARGE = "6 characters, 20 foes", "60 characters, 200 foes, 50,000 log lines"
FIGHT = "5"
# The key that opens each, and text that proves it.
SCREENS = {
    "Table": ("1", "Benchmark"),
    "Sheet": ("2", "Numbers"),
    "Shop": ("3", "prices in gp"),
    "Spells": ("4", "All spells"),
    "Rules": ("6", "search the rules"),
    "Adventure": ("7", "─ Adventure"),
    "Baggage": ("8", "─ Baggage"),
    "Journal": ("9", "─ Journal"),
}
DIALOGS = {
    "new character": ("n", "New character"),
    "plan": ("%", "nothing is saved"),
    "compare": ("&", "─ Compare"),
    "help": ("?", "Help: "),
    "log": ("v", "space page"),
    "parties": ("p", "Parties"),
    "export": ("E", "Export"),
    "palette": ("P", "Hurt, by a number"),
    "command bar": (":", "Command"),
    "menu": (".", "esc cancel"),
    "foe prompt": ("f", "Add foes"),
    "damage prompt": ("-", "Damage to"),
    "test prompt": ("t", " tests"),
    "forecast": ("F", "Forecast"),
}
# The key that opens each, text that proves it, and what is typed before the Enter that saves.
_PROMPTS = {"damage": ("-", "Damage to", "1"), "test": ("t", " tests", "")}
KEY_GOAL, _PROMPT_GOAL, _LARGE_GOAL = 4, 5, 6


def _pooled(samples: Mapping[str, list[float]]) -> list[float]:
    return [seconds for each in samples.values() for seconds in each]


def _slowest(samples: Mapping[str, list[float]]) -> tuple[float, str]:
    return max((median(each), name) for name, each in samples.items())


def _p95(samples: list[float]) -> float:
    return quantiles(samples, n=20, method="inclusive")[-1]


def start(run: Run) -> Iterator[Figure]:
    cases = [(game, size) for size in (USUAL, LARGE, LONE) for game in run.games]
    frames, memory = defaultdict[object, list[float]](list), defaultdict[object, list[int]](list)
    for _ in range(run.times(7)):
        for case in (None, *cases):
            with App(run.parties.home(*case)) if case else run.bare() as app:
                time.sleep(1 if case and case[1] == USUAL else 0)  # whose memory is reported
                frames[case].append(app.first_frame)
                memory[case].append(app.memory())
                app.quit()
    for case in cases:
        game, size = case
        seconds = median(frames[case]), median(frames[None])
        if size == USUAL:
            yield ratio("First frame", game, 1.2, *seconds)
            yield ratio(
                "Memory, a second later",
                game,
                1.4,
                median(memory[case]),
                median(memory[None]),
                unit="MB",
            )
        elif size == LONE:
            yield ratio("First frame: one player's sheet", game, 1.2, *seconds)
        else:
            yield ratio(f"First frame: {_LARGE}", game, 2, *seconds)


def _keys(
    run: Run, game: str, size: Size, rounds: int, names: Iterable[str]
) -> tuple[Samples, list[float]]:
    ours, peer = defaultdict[str, list[float]](list), []
    with run.bare() as bare, run.app(game, size) as app:
        for _ in range(run.times(rounds)):
            for name in names:
                change = CHANGES[name]
                peer.append(bare.key())
                ours[name].append(app.by_keys(change))
    return ours, peer


def _key_median(measure: str, game: str, goal: int, ours: Samples, peer: list[float]) -> Figure:
    seconds, name = _slowest(ours)
    note = f"slowest: {name}, {seconds * 1000:.1f} ms"
    return ratio(measure, game, goal, median(_pooled(ours)), median(peer), note)


def keys(run: Run) -> Iterator[Figure]:
    for game in run.games:
        ours, peer = _keys(run, game, USUAL, 16, USUAL_KEYS)
        yield _key_median(f"A key that saves, median: {_USUAL}", game, KEY_GOAL, ours, peer)
        yield ratio("The same, p95", game, 8, _p95(_pooled(ours)), _p95(peer))


def prompts(run: Run) -> Iterator[Figure]:
    for game in run.games:
        opened, saved = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
        peer = []
        with run.bare() as bare, run.app(game) as app:
            for _ in range(run.times(12)):
                for name, (key, shows, answer) in _PROMPTS.items():
                    peer.append(bare.key())
                    opened[name].append(app.press(key, shows))
                    saved[name].append(app.by_keys(Change(name, ENTER, answer)))
        yield _key_median("Opening a prompt, median", game, _PROMPT_GOAL, opened, peer)
        yield _key_median("The Enter that saves it", game, _PROMPT_GOAL, saved, peer)


def large(run: Run) -> Iterator[Figure]:
    for game in run.games:
        ours, peer = _keys(run, game, LARGE, 5, CHANGES)
        yield _key_median(f"A key that saves, median: {_LARGE}", game, _LARGE_GOAL, ours, peer)


def lone(run: Run) -> Iterator[Figure]:
    for game in run.games:
        ours, peer = _keys(run, game, LONE, 16, USUAL_KEYS)
        yield _key_median("One player's sheet: a key that saves", game, KEY_GOAL, ours, peer)
        taken = defaultdict[str, list[float]](list)
        with run.bare() as bare, run.app(game, LONE) as app:
            for _ in range(run.times(12)):
                taken["bare"].append(bare.key())
                taken["moving the cursor"].append(app.press("j", "let go"))
                app.press(ESCAPE)
                taken["opening a prompt"].append(app.press("-", "Damage to"))
                taken["the Enter that saves"].append(app.by_keys(Change("damage", ENTER, "1")))
        key = median(taken.pop("bare"))
        for name, each in taken.items():
            goal = KEY_GOAL if "cursor" in name else _PROMPT_GOAL
            yield ratio(f"One player's sheet: {name}", game, goal, median(each), key)


def opened(app: App, name: str, shows: str = "") -> float:
    """From the Fight, and back to it."""
    key, usual = (SCREENS | DIALOGS)[name]
    shows = shows or usual
    seconds = app.first_shows(shows, key) if name == "forecast" else app.press(key, shows)
    app.press(FIGHT if name in SCREENS else ESCAPE, "a attack")
    return seconds


def opening(run: Run) -> Iterator[Figure]:
    random = Random(run.parties.seed)
    for game in run.games:
        ours, peer = defaultdict[str, list[float]](list), []
        for _ in range(run.times(3)):
            with run.bare() as bare:
                peer.append(bare.first_frame)
            with run.app(game) as app:
                names = [*SCREENS, *DIALOGS]
                for name in random.sample(names, len(names)):
                    ours[name].append(opened(app, name))
                while app.disk.fight.turn not in {foe.name for foe in app.disk.fight.foes}:
                    app.by_keys(CHANGES["next"])
                if "enter close" not in app.text:
                    app.press(ENTER, "enter close")
                app.press(DOWN)  # from the group's row to one of its foes
                ours["foe sheet"].append(app.press(ENTER, "enter change"))
                app.press(ESCAPE)
                app.type(":set notes")
                ours["notes"].append(app.press(ENTER, "new line"))
        seconds, name = _slowest(ours)
        measure = "Slowest screen or dialog to open, beside start-up"
        yield ratio(measure, game, 0.25, seconds, median(peer), name)


def building(run: Run) -> Iterator[Figure]:
    for game in run.games:
        stages = defaultdict[str, list[float]](list)
        starts, moves, peer = [], [], []
        for _ in range(run.times(3)):
            with run.bare() as bare, run.app(game) as app:
                starts.append(bare.first_frame)
                app.press(*DIALOGS["plan"])
                for _ in range(5):
                    peer.append(bare.key())
                    moves.append(app.press(DOWN))
                app.press(ESCAPE)
                app.press(*DIALOGS["new character"])
                for stage in range(2, 5):
                    stages[f"stage {stage}"].append(app.press(ENTER, "New character"))
        seconds, name = _slowest(stages)
        measure = "Slowest stage of creation to open, beside start-up"
        yield ratio(measure, game, 0.25, seconds, median(starts), name)
        yield ratio("An arrow in Plan, median", game, KEY_GOAL, median(moves), median(peer))


def search(run: Run) -> Iterator[Figure]:
    random = Random(run.parties.seed)
    for game in run.games:
        book = printed_book(game)
        gear = [entry.name for entry in book.gear.values()]
        spells = [entry.name for entry in book.spells.values()]
        foes = [entry.name for entry in book.monsters.values()]
        # The screen, the key that starts a search, and what someone might type.
        places = {
            "shop": ("3", "/", gear),
            "spells": ("4", "/", spells),
            "rules": ("6", "/", gear + spells + foes),
            "foe prompt": (FIGHT, "f", foes),
            "command bar": ("1", ":", [f"foe {name}" for name in foes]),
        }
        with run.bare() as bare, run.app(game) as app:
            for place, (screen, key, names) in places.items():
                ours, peer = [], []
                app.press(screen)
                for name in random.sample(names, run.times(2)):
                    app.press(key)
                    word = name.lower()[:7].strip()
                    for at, letter in enumerate(word, 1):
                        peer.append(bare.key())
                        ours.append(app.press(letter, word[:at]))
                    app.press(ESCAPE)
                measure, note = f"A letter, median: {place}", f"slowest {max(ours) * 1000:.1f} ms"
                yield ratio(measure, game, KEY_GOAL, median(ours), median(peer), note)


def routes(run: Run) -> Iterator[Figure]:
    for game in run.games:
        taken = defaultdict[str, list[float]](list)
        shell = Disk(run.parties.home(game, USUAL))
        with run.bare() as bare, run.app(game) as app:
            in_app = {"keys": app.by_keys, "the command bar": app.by_bar}
            for _ in range(run.times(2)):
                for names in (("attack", "undo"), ("hurt", "wait")):
                    changes = [CHANGES[name] for name in names]
                    for route, make in [*in_app.items()] * 2:
                        for change in changes:
                            taken["bare"].append(bare.key())
                            taken[route].append(make(change))
                    taken["d20"] += (cold(D20, shell.home) for _ in changes)
                    taken["shell"] += map(shell.by_shell, changes)
        typical = {route: median(each) for route, each in taken.items()}
        for route in in_app:
            yield ratio(f"The same changes by {route}", game, 5, typical[route], typical["bare"])
        measure = "The same changes by a cold shell verb, beside `d20`"
        yield ratio(measure, game, 0.7, typical["shell"], typical["d20"])


def roll(run: Run) -> Iterator[Figure]:
    home = run.parties.folder
    ours, peer = run.medians(9, lambda: cold((TGH, "roll", "3d6"), home), lambda: cold(D20, home))
    yield ratio("Cold `tgh roll`, beside `d20`", "", 0.4, ours, peer)


def idle(run: Run) -> Iterator[Figure]:
    with ExitStack() as stack:
        apps: dict[str, App | Bare] = {"": stack.enter_context(run.bare())}
        apps |= {game: stack.enter_context(run.app(game)) for game in run.games}
        time.sleep(0.5)
        before, seconds = {game: app.cpu() for game, app in apps.items()}, run.times(10)
        time.sleep(seconds)
        share = {game: (app.cpu() - before[game]) / seconds for game, app in apps.items()}
    for game in run.games:
        text = f"{share[game]:.1%} (bare {share['']:.1%})"
        yield Figure("Idle CPU", game, "under 1%", text, share[game] < 0.01)


MEASURES: dict[str, Callable[[Run], Iterator[Figure]]] = {
    measure.__name__: measure
    for measure in (
        start,
        keys,
        prompts,
        large,
        lone,
        opening,
        building,
        search,
        routes,
        roll,
        idle,
    )
}
