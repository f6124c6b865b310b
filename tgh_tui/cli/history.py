"""Verbs that look back, or go back."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base import names
from rules.base.errors import Refused
from rules.base.quantities import day_and_time, read_number
from rules.base.reports import Line, Option, Report, Row, Section
from rules.base.text import fold
from rules.engine.port import Question
from rules.mechanics.characters import creation
from rules.model.party import Party
from rules.verbs.call import Call, blaming
from saves.files import shown
from saves.session import Session
from tgh_tui.cli.paths import as_meant
from tgh_tui.cli.printing import told


def undo(session: Session, call: Call) -> Report:
    return session.travel("undo", call.dry_run)


def redo(session: Session, call: Call) -> Report:
    return session.travel("redo", call.dry_run)


def log(session: Session, call: Call) -> Report:
    with blaming("lines"):
        most = read_number(call.given.get("lines") or "200", 1)
    lines = session.save.log(most) if session.save else []
    rows = tuple(Row((day_and_time(line.clock), line.signed), tone=line.tone) for line in lines)
    section = Section("Log", rows, "" if rows else "Nothing has happened yet.")
    data = {"log": [line.text for line in lines], "by": [line.by for line in lines]}
    return Report((), data, (section,))


def back(session: Session, call: Call, name: str) -> Report:
    save = session.saved()
    options = [Option(c.name, c, f"level {c.level}") for c in save.removed()]
    if not options:
        raise Refused("Nobody has been removed from this party.")
    if name:
        latest = {fold(option.label): option for option in reversed(options)}
        character = names.find(name, list(latest.values()), "removed character").value
    else:
        character = call.port.ask(Question("choose", "Bring back", options), options[0].value)
    lines: list[Line] = []

    def action(party: Party) -> tuple[Party, Sequence[Line]]:
        play = session.play(party)
        label = creation.unused_name(play, character.name)
        creation.enlist(play, replace(character, name=label))
        text = f"{label} is back"
        lines[:] = [Line(party.clock, text, "good", players=text)]
        return play.party, lines

    if call.dry_run:
        action(save.load())
    else:
        save.change(action, returning=character)
    return Report(tuple(lines))


def restore(session: Session, call: Call, party: str) -> Report:
    save = session.home.find(as_meant(party)) if party else session.saved()
    kept = save.restore(call.dry_run)
    if call.dry_run:
        return told(f"{shown(save.path)} has a good version to go back to.")
    session.open(save)
    broken = f" The broken file is kept as {shown(kept)}." if kept != save.path else ""
    return told(f"{save.load().name} is back at its last good version.{broken}")
