"""Opening a window: the table, the demo, or the players' view. Each gives the exit status."""

import os
import sys
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rules.base.errors import Misused, Refused
from rules.base.games import DEFAULT_GAME
from rules.base.reports import Report
from rules.verbs.call import Call
from rules.verbs.kinds import read_game
from saves.home import Home
from saves.session import Session, today
from tgh_tui.cli.verbs import VERBS
from tgh_tui.imports import import_without

if TYPE_CHECKING:
    from tgh_tui.window import Window


def _has_terminal() -> bool:
    """Textual reads stdin and draws on stderr, and spins if either is not a terminal."""
    return sys.stdin.isatty() and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def _require_terminal() -> None:
    if not _has_terminal():
        raise Refused("The app needs a terminal. Without one, use the verbs: tgh --help")


def _spare_memory() -> None:
    """Before Textual is imported."""
    import_without("asyncio", "ssl")  # OpenSSL holds 4 MB
    import_without("shutil", "bz2", "lzma")


def _run(app: "Window", session: Session) -> int:
    with closing(session):
        app.run()
    if app.crash:
        raise app.crash
    return app.return_code or 0


def _run_table(session: Session, serving: Mapping[str, Any] | None = None) -> int:
    _spare_memory()
    from tgh_tui.app import TghApp

    session.open(session.save)
    session.pinned = False  # in the app, another game's character switches party
    return _run(TghApp(session, serving=serving), session)


def table(party: str | None) -> int:
    _require_terminal()
    return _run_table(Session(Home(), VERBS, party))


def serve(session: Session, call: Call) -> Report:
    """At a terminal it is the app, where the GM can overrule and reassign."""
    if call.dry_run:
        raise Misused("`serve` has no dry run. To keep phones out, use --host 127.0.0.1.")
    if _has_terminal() and sys.stdout.isatty() and not call.given["json"]:
        sys.exit(_run_table(session, call.given))
    from tgh_tui.phones.alone import serve_alone

    serve_alone(session, call)
    sys.exit(0)


def watch(party: str | None) -> int:
    _require_terminal()
    _spare_memory()
    from tgh_tui.watch_app import WatchApp

    session = Session(Home(), VERBS, party)
    return _run(WatchApp(session), session)


def demo_session(folder: Path, game: str, exploring: bool = False) -> Session:
    from rules.verbs.demo import adventure, in_the_example

    home, (party, log) = Home(folder), adventure(game)
    home.remember(home.create(in_the_example(party, today()) if exploring else party, log))
    return Session(home, VERBS)


def demo(game: str | None) -> int:
    from tempfile import TemporaryDirectory

    game = read_game(game) if game else DEFAULT_GAME
    _require_terminal()
    with TemporaryDirectory(prefix="tgh-demo-") as folder:
        session = demo_session(Path(folder), game, exploring=True)
        session.home.settings_file = Home().settings_file  # their own theme and keys
        return _run_table(session)
