"""`python -m benchmark`: prints each measured figure beside its goal."""

import compileall
import gc
import os
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import click

from benchmark import measures, report
from benchmark.adventure import adventure
from benchmark.forecasts import forecast
from benchmark.homebrew import homebrew
from benchmark.journal import journal
from benchmark.long_texts import history, log, notes
from benchmark.parties import USUAL, Parties
from benchmark.phones import phones
from benchmark.programs import D20, cold
from benchmark.run import Run
from benchmark.sweep import sweep
from benchmark.terminal import ROOT, Failed
from rules.base.games import GAMES

_OTHERS = (forecast, journal, adventure, homebrew, history, notes, log, phones)
MEASURES = measures.MEASURES | {measure.__name__: measure for measure in _OTHERS}


def _warm_up(run: Run) -> None:
    """So that no program pays for compiling, or for a first read from the disk."""
    ours = [ROOT / name for name in ("tgh_tui", "screens", "saves", "rules", "benchmark")]
    for folder in (*ours, Path(sysconfig.get_path("purelib"))):
        compileall.compile_dir(folder, quiet=2)
    cold(D20, run.parties.folder)
    with run.bare(), run.app(run.games[0], USUAL):
        pass


@click.command()
@click.option("--seed", default=1, help="Picks the characters, the foes and the words typed.")
@click.option("--quick", is_flag=True, help="Take a quarter of the samples.")
@click.option("--only", type=click.Choice(list(MEASURES)), multiple=True, help="Can be repeated.")
@click.option("--sweep", "sweeping", is_flag=True, help="Time everything at ten times the size.")
@click.option("--write", is_flag=True, help="Put the table in docs/performance.md.")
def main(seed: int, quick: bool, only: tuple[str, ...], sweeping: bool, write: bool) -> None:
    """Time tgh in a pseudo-terminal, beside a bare Textual app and the d20 package."""
    if write and (quick or only or sweeping):
        raise click.UsageError(
            "--write needs the usual run. Leave out --quick, --only and --sweep."
        )
    load, figures = os.getloadavg()[0], list[report.Figure]()
    gc.disable()  # a collection here would be charged to the program being timed
    # Not the system's temporary folder, which may be in memory and so make fsync free.
    with TemporaryDirectory(prefix="benchmark-", dir=sys.prefix) as folder:
        run = Run(Parties(Path(folder), seed), list(GAMES), quick)
        try:
            _warm_up(run)
            chosen = [MEASURES[name] for name in only or (() if sweeping else MEASURES)]
            for measure in chosen + [sweep] * sweeping:
                began = perf_counter()
                figures += measure(run)
                click.echo(f"{measure.__name__}: {perf_counter() - began:.0f} s", err=True)
                gc.collect()
        except Failed as failure:
            raise click.ClickException(str(failure)) from failure
    setting = f"{report.machine()} Seed {seed}; load average {load:.1f} at the start."
    results = f"{report.table(figures, run.games)}\n\n{setting}"
    click.echo(results)
    if write:
        report.write(results)


main(prog_name="python -m benchmark")
