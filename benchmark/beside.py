"""What something long costs: one party with it, beside the same party without."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from statistics import median

from benchmark.programs import CHANGES, App, Change, Disk
from benchmark.report import Figure, ratio
from benchmark.run import Run

_GOAL = 1.5
Cold = Callable[[Path], float]  # times a command in a home folder


def _first_frame(home: Path) -> float:
    with App(home) as app:
        app.quit()
        return app.first_frame


def _wait(home: Path) -> float:
    return Disk(home).by_shell(CHANGES["wait"])


def beside_none(
    run: Run,
    game: str,
    what: str,
    homes: Sequence[Path],
    keys: Sequence[Change],
    more: Mapping[str, Cold] | None = None,
    screen: str = "",
) -> Iterator[Figure]:
    """The first of `homes` has `what`, and the second has not."""
    taken = defaultdict[str, tuple[list[float], list[float]]](lambda: ([], []))
    colds = {"First frame": _first_frame, "A cold shell verb": _wait, **(more or {})}
    for _ in range(run.times(5)):
        for name, timed in colds.items():
            for at, home in enumerate(homes):
                taken[name][at].append(timed(home))
    with App(homes[0]) as long, App(homes[1]) as plain:
        time.sleep(1)
        for app in (long, plain) if screen else ():
            app.press(screen)
        for change in [*keys] * run.times(8):
            name = f"The Enter that saves a {change.command}" if change.lead else "A key that saves"
            for at, app in enumerate((long, plain)):
                taken[name][at].append(app.by_keys(change))
    for name, (ours, peer) in taken.items():
        yield ratio(f"{name}: {what}, beside none", game, _GOAL, median(ours), median(peer))
