"""How fast the forecast plays, how soon it says something, and whether keys still answer."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from benchmark.measures import KEY_GOAL
from benchmark.parties import LARGE, SKIRMISHES
from benchmark.programs import TGH
from benchmark.report import Figure, ratio
from benchmark.run import Run
from benchmark.terminal import DOWN, ENTER, UP, Terminal

_ESTIMATE, _CTRL_C = "give or take", "\x03"


def _rates(run: Run) -> Iterator[Figure]:
    fights = run.times(2000)
    for foes, size in SKIRMISHES.items():
        for game in run.games:
            with run.app(game, size) as app:
                app.type(f":forecast --fights {fights}")
                rate = fights / app.press(ENTER, f"over {fights:,} fights")
            measure = f"Forecast, fights a second: 4 characters, {foes}"
            yield Figure(measure, game, "1,000 or more", f"{rate:,.0f}", rate >= 1000)


def _first_estimates(run: Run) -> Iterator[Figure]:
    size = LARGE._replace(log=0)
    for game in run.games:
        taken = defaultdict[str, list[float]](list)
        for _ in range(run.times(3)):
            with run.bare() as bare, run.app(game, size) as app:
                taken["start"].append(bare.first_frame)
                taken["the app"].append(app.first_shows(_ESTIMATE, "F"))
                app.painted("█")  # the charts, without which there is nothing to scroll
                for arrow in (DOWN, UP) * 4:
                    taken["key"].append(app.press(arrow))
                app.quit()
                taken["bare key"] += (bare.key() for _ in range(8))
            with Terminal((TGH, "forecast"), app.disk.home) as shell:
                taken["a cold shell"].append(shell.first_shows(_ESTIMATE))
                shell.finished(_CTRL_C)
                shell.require("Tactics" in shell.text, "Ctrl+C to keep the estimate")
        typical = {name: median(each) for name, each in taken.items()}
        for where in ("the app", "a cold shell"):
            measure = f"Forecast of 60 against 200: first estimate in {where}, beside start-up"
            yield ratio(measure, game, 1, typical[where], typical["start"])
        yield ratio("An arrow while it runs", game, KEY_GOAL, typical["key"], typical["bare key"])


def forecast(run: Run) -> Iterator[Figure]:
    yield from _rates(run)
    yield from _first_estimates(run)
