"""The verb that sends a character, a party, the log or the journal out."""

import os
from importlib import import_module
from pathlib import Path

from rules.base import names
from rules.base.errors import Misused, Refused
from rules.base.reports import Line, Option, Report
from rules.base.text import fold, slug
from rules.engine.game import Play
from rules.engine.port import Question
from rules.verbs.call import Call
from rules.verbs.kinds import KINDS
from rules.views import handouts, journal, players
from saves.files import resolved, shown, unused, write_file
from saves.session import Session
from tgh_tui.cli.paths import as_meant, read_path
from tgh_tui.cli.printing import told
from tgh_tui.exports import markdown

# The value is the module that writes it, and the first alias is its files' ending.
_FORMATS = (
    Option("HTML", "printed", "a sheet to print", (".html", ".htm")),
    Option("Markdown", "markdown", "for notes and chat", (".md", ".markdown")),
    Option("TOML", "portable", "to import elsewhere", (".toml",)),
)
_, _MARKDOWN, _TOML = _FORMATS
_WRITINGS = ("log", "journal")


def _subject(session: Session, call: Call, who: str, guided: bool) -> tuple[str, str]:
    """`character`, `party`, `log` or `journal`, and its name."""
    play = session.play(session.saved().load())
    party = play.party.name
    if asked := [kind for kind in _WRITINGS if call.given.get(kind)]:
        if asked[1:]:
            raise Misused("The log and the journal are two exports. Give --log or --journal.")
        if who:
            kind = asked[0]
            raise Misused(f"The {kind} is the whole party's. Leave out the name, or --{kind}.")
        return asked[0], party
    if who and (fold(who) != "party" or "party" in map(fold, play.roster)):
        return "character", KINDS["character"].read(play, {}, who)
    if who or not guided:
        return "party", party
    options = [Option("The party", ("party", party), party)]
    if call.selected in play.roster:
        options.insert(0, Option(call.selected, ("character", call.selected)))
    if not call.given.get("format") or _format(call, "party", False) is _MARKDOWN:
        options += [Option(f"The {kind}", (kind, party), "as Markdown") for kind in _WRITINGS]
    chosen: tuple[str, str] = call.port.ask(Question("choose", "Export", options), options[0].value)
    return chosen


def _format(call: Call, kind: str, guided: bool) -> Option:
    given = call.given.get("format")
    named = names.find(given, _FORMATS, "format") if given else None
    if kind in _WRITINGS:
        if named not in (None, _MARKDOWN):
            raise Misused(f"The {kind} comes only as Markdown. Leave out --format.")
        return _MARKDOWN
    if guided and not named:
        options = [form._replace(value=form) for form in _FORMATS]
        named = call.port.ask(Question("choose", "As", options), _TOML)
    ending = os.path.splitext(as_meant(call.given.get("output") or ""))[1].lower()
    return named or next((form for form in _FORMATS if ending in form.aliases), _TOML)


def _is_for_gm(play: Play, call: Call, kind: str, name: str, form: Option) -> bool:
    if call.given.get("gm") or (kind == "party" and form.value == _TOML.value):  # a backup
        return True
    guided = call.given.get("output") == ""
    if not guided or (kind == "character" and not play.character(name).has_secrets):
        return False
    options = [
        Option("The players", False, "without secrets, foes or the GM's notes"),
        Option("The GM", True, "with everything"),
    ]
    return bool(call.port.ask(Question("choose", "For whom?", options), False))


def _document(session: Session, kind: str, name: str, form: Option, gm: bool) -> str:
    play = session.play()
    if kind == "log":
        lines = session.saved().log()
        if not gm:
            lines = [
                Line(seen.clock, seen.text) for seen in players.players_log(lines, play.roster)
            ]
        return markdown.log(name, lines)
    if kind == "journal":
        return markdown.journal(name, journal.pages(play.party.journal, players=not gm), gm)
    writer = import_module(f"tgh_tui.exports.{form.value}")
    play = play if gm else handouts.for_players(play)
    return str(writer.party(play) if kind == "party" else writer.character(play, play[name]))


def _is_save(session: Session, path: Path) -> bool:
    return resolved(path) == resolved(session.saved().path) or session.home.holds_party(path)


def _target(session: Session, call: Call, stem: str, ending: str) -> Path:
    output = call.given["output"]
    if not output:
        usual = unused(Path(), stem, ending).name
        question = Question(
            "type", "Save as", hint=shown(Path.cwd()), read=str.strip, current=usual
        )
        output = call.port.ask(question, usual) or usual
    path = read_path(output)
    if os.path.isdir(path):
        return unused(path, stem, ending)
    if os.path.isfile(path):
        if _is_save(session, path):
            raise Refused(
                f"{shown(path)} holds a party, and is never overwritten. Name another file."
            )
        call.port.confirm(f"{shown(path)} exists, and would be overwritten.")
    return path


def export(session: Session, call: Call, who: str) -> Report:
    output = call.given.get("output")
    kind, name = _subject(session, call, who, guided=output == "")
    form = _format(call, kind, guided=output == "")
    gm = _is_for_gm(session.play(), call, kind, name, form)
    document = _document(session, kind, name, form, gm)
    if output in (None, "-"):
        return Report(document=document)
    # With the kind on its end, no name is one that Windows reserves.
    stem = f"{slug(name)[:50].removesuffix(f'-{kind}')}-{kind}".lstrip("-")
    path = _target(session, call, stem, form.aliases[0])
    if not call.dry_run:
        write_file(path, document.encode())
    what = f"The {kind} of {name}" if kind in _WRITINGS else name
    readers = "with the GM's secrets" if gm else "fit for the players"
    return told(f"{what} is exported to {shown(path)}, {readers}", file=str(path))
