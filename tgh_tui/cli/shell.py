"""The `tgh` command line: runs a verb, opens a window, or gives help."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Sequence
from functools import partial

from rules.base import limits, names
from rules.base.errors import Misused, Refused
from rules.base.reports import Report
from rules.base.text import clean_keeping_layout, quoted
from rules.engine.port import Asked, Warned
from rules.verbs.call import Call, read_options, wordless
from rules.verbs.verb import COMMON, Param, Verb, flag, option
from tgh_tui.cli import printing
from tgh_tui.cli.verbs import VERBS
from tgh_tui.imports import import_without

PARTY = option(
    "party", "text", "The party to act on, by name or file. The default is the last used."
)
SHELL_ONLY = (PARTY, flag("json", "Print one JSON object."))
WINDOWS = {
    "demo": "Open a throwaway party in mid-adventure.",
    "watch": "Follow the party on a second screen, without the GM's numbers.",
}
_ABOUT = "A table companion for old-school role-playing. With no verb, it opens the app."
_GAME = option("game", "game", "The game to try.")
APP = Verb("tgh", "tgh_tui.launch:table", _ABOUT, "tgh", (PARTY,))
WINDOW_VERBS = tuple(
    Verb(name, f"tgh_tui.launch:{name}", WINDOWS[name], name, (param,), group="Windows")
    for name, param in (("demo", _GAME), ("watch", PARTY))
)
COMMANDS = (*WINDOW_VERBS, *VERBS)


def find_command(word: str) -> Verb:
    """A script must go on working as verbs are added, so the shell takes no abbreviations."""
    by_name = {name: verb for verb in COMMANDS for name in (verb.name, *verb.aliases)}
    if word.lower() not in by_name:
        guess = names.nearest(word, by_name)
        raise Misused(f"{quoted(word)} is not a verb.{f' Did you mean {guess}?' if guess else ''}")
    return by_name[word.lower()]


def common_options(verb: Verb) -> tuple[Param, ...]:
    return () if verb is APP or verb in WINDOW_VERBS else (*COMMON, *SHELL_ONLY)


def _party_meant(text: str | None) -> str | None:
    from tgh_tui.cli.paths import as_meant

    return text and as_meant(text)


def _run_asking(call: Call, run: Callable[[], Report]) -> Report:
    told = 0
    while True:
        try:
            return run()
        except Asked as asked:
            from tgh_tui.cli import asking

            call.port.answer(asking.ask(asked.question, call.so_far[told:]))
            told = len(call.so_far)


def _tell(notices: Sequence[str]) -> None:
    for notice in notices:
        printing.write(notice, err=True)


def _run_verb(verb: Verb, args: Sequence[str]) -> None:
    words, given, common = read_options(verb, args, common_options(verb))
    as_json, attended = "json" in common, sys.stdin.isatty() and sys.stderr.isatty()
    if verb.name == "serve":  # which prints as it goes
        given["json"] = as_json
    call = Call(verb, words, given, common=common, attended=attended)
    if verb.reach == "alone":
        report = _run_asking(call, call.run_alone)
    else:
        import_without("msgspec", "typing_extensions")  # which adds a thirtieth to a verb
        from saves.home import Home
        from saves.session import Session

        session = Session(Home(), VERBS, _party_meant(common.get("party")))
        if not gc.isenabled():  # start-up is over, and a forecast can run for minutes
            gc.freeze()
            if verb.name != "serve":  # where a long collection would hold up a key
                gc.set_threshold(100_000)  # more objects than most verbs ever make
            gc.enable()
        run = partial(session.run, call)
        if verb.name == "forecast":
            from tgh_tui.cli.forecasting import forecast

            run = partial(forecast, session, call, as_json, "seed" in common)
        try:
            report = _run_asking(call, run)
        except Refused:
            _tell(session.notices())  # which may be the cause
            raise
        _tell(session.notices())
        if not as_json and verb.name != "check":
            for problem in session.home.pack_problems()[:3]:
                printing.write(f"Homebrew skipped: {problem}", err=True)
    printing.show(report, as_json, call.dry_run)


def _open_window(verb: Verb, args: Sequence[str]) -> None:
    if verb is APP and args and args[0] in (f"--{p.name}" for p in (*COMMON, *SHELL_ONLY[1:])):
        raise Misused(f"Options follow the verb: tgh VERB ... {args[0]}")
    # Read as a common option, whose value does not run on into a misplaced verb.
    words, _, given = read_options(verb._replace(params=()), args, verb.params)
    if words and verb is APP:
        raise Misused(
            f"Options follow the verb: tgh {find_command(words[0]).name} ... --party NAME"
        )
    if words:
        raise wordless(verb)
    (param,) = verb.params
    value = given.get(param.name)
    sys.exit(verb.load()(_party_meant(value) if param is PARTY else value))


def _dispatch(verb: Verb, args: list[str]) -> None:
    options = args[: args.index("--")] if "--" in args else args
    if "--help" in options or "-h" in options:
        from tgh_tui.cli.help import help_page

        printing.write(help_page(verb, common_options(verb), COMMANDS if verb is APP else ()))
    elif verb is APP and "--version" in options:
        from importlib.metadata import version

        printing.write(f"tgh, version {version('tgh')}")
    elif common_options(verb):
        _run_verb(verb, args)
    else:
        _open_window(verb, args)


def run_command(args: Sequence[str]) -> None:
    """Do what the arguments say. Exits with 1 if it is refused, and 2 if it is malformed."""
    verb = APP
    try:
        if sum(map(len, args)) > 2 * limits.TEXT:
            raise Refused(f"A command takes up to {2 * limits.TEXT:,} characters.")
        args = [arg if arg.isprintable() else clean_keeping_layout(arg) for arg in args]
        if args[:1] in (["help"], ["-h"]):
            args = [*args[1:2], "--help"]
        if args and not args[0].startswith("-"):
            verb = find_command(args.pop(0))
        _dispatch(verb, args)
    except Misused as error:
        command = "tgh" if verb is APP else f"tgh {verb.name}"
        printing.write(f"{error}\nFor help: {command} --help", err=True)
        sys.exit(2)
    except Refused as error:
        advice = " Add --yes to go ahead." if isinstance(error, Warned) else ""
        printing.write(f"{error}{advice}", err=True)
        sys.exit(1)
    except KeyboardInterrupt:
        printing.write("\nInterrupted.", err=True)
        sys.exit(1)
