"""The verb that brings a character, a party or a spreadsheet in."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.reports import Line, Report
from rules.base.text import fold, plural
from rules.model.party import Party
from rules.verbs.call import Call
from saves.files import shown
from saves.format.codec import Codec
from saves.home_steps import HomeSteps
from saves.save import Save
from saves.session import Session
from tgh_tui.cli.paths import read_path
from tgh_tui.exports import arrivals, merging, portable

_SPREADSHEETS = (".csv", ".tsv", ".tab")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def _import_characters(session: Session, call: Call, theirs: Party) -> Report:
    save, ours = session.party_of(theirs.game)
    after, lines, name = arrivals.join(session, call.port, ours, theirs)
    Codec(session.home.book).prepared(after, "Not imported")
    if not call.dry_run:
        # Again under the lock, where a party that has just been made has its own name.
        def action(party: Party) -> tuple[Party, Sequence[Line]]:
            nonlocal after, lines, name
            call.port.rewind()
            after, lines, name = arrivals.join(session, call.port, party, theirs)
            return after, lines

        def join() -> None:
            home = session.home
            # Undo takes back the party too, if it is made for them.
            is_new = not save and all(listing.game != theirs.game for listing in home.glances())
            joined = save or home.first(theirs.game)
            joined.change(action, ours if save else None)
            session.open(joined)
            if is_new:
                HomeSteps(home).party_added(lines[0].text, joined)

        session.home.history.locked(join)
    return Report(tuple(lines), {"name": name, "party": after.name})


def _import_party(session: Session, call: Call, theirs: Party) -> Report:
    home, name = session.home, theirs.name
    taken = {fold(listing.name): listing for listing in home.parties() if not listing.copy_of}
    save = None
    if old := taken.get(fold(name)):
        free = home.unused_name(name)
        alike = old.game == theirs.game and not old.problem
        if (
            alike and Save(home, old.path).load() == Party(old.name, old.game)
        ) or arrivals.replaces(call.port, f"a party called {old.name}", free, alike):
            save = Save(home, old.path)
        else:
            name = free
    empty = Party(name, theirs.game)
    here = replace(empty, clock=theirs.clock)
    party, warnings = merging.merged(replace(theirs, name=name), here, home.book(empty))
    Codec(home.book).prepared(party, "Not imported")
    alias = f" as {name}" if name != theirs.name else ""
    size = plural(len(party.characters), "character")
    lines = (Line(party.clock, f"{theirs.name} is imported{alias}, with {size}", "good"), *warnings)

    def create() -> Save:
        created = home.create(party, lines)
        HomeSteps(home).party_added(lines[0].text, created)
        return created

    if not call.dry_run:
        if save:
            save.change(lambda _: (party, lines))
        session.open(save or home.history.locked(create))
    first = party.characters[0].name if party.characters else ""
    return Report(lines, {"name": first, "party": name})


def import_(session: Session, call: Call, file: str) -> Report:
    path = read_path(file)
    suffix = path.suffix.lower()
    if suffix in _WORKBOOKS:
        raise Refused(f"{shown(path)} is a workbook. Save it as CSV, and import that.")
    # Excel calls its tab-separated files .txt, and so does Notepad an export.
    if suffix in _SPREADSHEETS or (suffix == ".txt" and not portable.looks_like_toml(path)):
        from tgh_tui.cli.spreadsheets import import_spreadsheet

        return import_spreadsheet(session, call, path)
    theirs = portable.read(path, session.home)
    bring_in = _import_characters if portable.is_characters(theirs) else _import_party
    return bring_in(session, call, theirs)
