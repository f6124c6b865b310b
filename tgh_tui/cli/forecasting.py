"""The forecast in the shell, where it can be watched, and stopped with Ctrl+C."""

import signal
import sys
import time

from rules.base.reports import Report
from rules.mechanics.combat.forecast import USUAL_FIGHTS, Forecast
from rules.verbs import binding
from rules.verbs.call import Call
from rules.views import forecast_report
from saves.session import Session
from tgh_tui.cli import printing
from tgh_tui.cli.columns import terminal_width

_PROGRESS = 0.25  # seconds


def forecast(session: Session, call: Call, as_json: bool, seeded: bool) -> Report:
    """For someone who watches and gives no count, it goes on until the margin is the finest."""
    play = session.play(port=call.port)
    fights = binding.bind(play, call).get("fights")
    tally = Forecast(play.game, play.party, play.port.random)
    watched = sys.stderr.isatty() and sys.stdout.isatty() and not as_json
    steps = tally.refine(fights or (None if watched and not seeded else USUAL_FIGHTS))
    stops, due = list[int](), 0.0
    # Not KeyboardInterrupt, which could strike while a fight is half counted.
    usual = signal.signal(signal.SIGINT, lambda number, _: stops.append(number))
    try:
        for _ in steps:
            if stops and forecast_report.verdict(tally):
                break
            if watched and time.monotonic() > due and forecast_report.verdict(tally):
                due = time.monotonic() + _PROGRESS
                _show_progress(f"{forecast_report.verdict(tally)} Ctrl+C stops.")
    finally:
        signal.signal(signal.SIGINT, usual)
        if due:
            _show_progress("")
    return forecast_report.report(tally)


def _show_progress(text: str) -> None:
    room = terminal_width() - 1
    printing.write(f"\r{text[:room]:{room}}\r".encode(), err=True)
