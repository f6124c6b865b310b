"""Importing a spreadsheet of monsters or gear as a homebrew pack."""

from contextlib import suppress
from pathlib import Path

from rules.base.errors import Malformed, Refused
from rules.base.reports import Line, Report, Tone
from rules.base.text import listed, plural, quoted
from rules.engine.registry import game_class
from rules.model.book import Book, printed
from rules.readers.spreadsheet import Spreadsheet
from rules.verbs.call import Call
from rules.verbs.kinds import read_game
from saves.files import make_folder, read_if_present, shown, write_file
from saves.home_steps import HomeSteps
from saves.homebrew import packs
from saves.session import Session
from saves.text_files import read_text


def _names_in(data: bytes) -> list[str]:
    with suppress(Refused):
        sections = packs.PackFile(data, "").rows().values()
        return [str(row.get("name")) for rows in sections for row in rows if type(row) is dict]
    return []


def _remarks(sheet: Spreadsheet, book: Book, dropped: list[str]) -> list[tuple[str, Tone]]:
    amended = [
        entry["name"]
        for section, entries in sheet.entries.items()
        for entry in entries
        if entry["id"] in printed(book.game, section)
    ]
    skipped = [f"{number} ({quoted(text)})" for number, text in sheet.skipped_rows]
    lists: list[tuple[str, list[str], Tone]] = [
        ("Columns ignored", sheet.ignored_columns, "warn"),
        ("Rows skipped, as headings or totals", skipped, "warn"),
        ("It amends the book's own", amended, "note"),
        ("No longer in it, and so removed", dropped, "warn"),
    ]
    remarks = [(f"{what}: {listed(names, most=30)}", tone) for what, names, tone in lists if names]
    if sheet.descending:
        remarks.append(("AC is read as descending, so 9 becomes 10", "note"))
    return remarks


def import_spreadsheet(session: Session, call: Call, source: Path) -> Report:
    home = session.home
    text = read_text(source, "Save the spreadsheet as CSV, and import that.")
    party = session.load()
    game = read_game(call.given.get("game") or party.game)
    book, path = Book(game), packs.imported_pack(home, game, source.stem)
    try:
        sheet = Spreadsheet(text, book, game_class(game).foe_fields)
    except Malformed as why:
        raise Malformed(f"Nothing is imported from {shown(source)}.\n{why}") from None
    names = [entry["name"] for entries in sheet.entries.values() for entry in entries]
    size = listed(
        plural(len(entries), "item" if section == "gear" else "monster")
        for section, entries in sheet.entries.items()
    )
    done = f"{source.name} is imported, with {size}"

    def write() -> list[str]:
        """Returns the names that the pack had before."""
        before = read_if_present(path)
        data = packs.encoded(game, sheet.entries, before)
        packs.require_sound(packs.PackFile(data, shown(source)), path, home)
        if data != before and not call.dry_run:
            make_folder(path.parent)
            write_file(path, data)
            HomeSteps(home).file_edited(done, path, before, session.save)
        return _names_in(before) if before and data != before else []

    before = write() if call.dry_run else home.history.locked(write)
    if not call.dry_run:
        session.open(session.save)
    said: list[tuple[str, Tone]] = [(f"{done}: {listed(names, most=6)}", "good")]
    said += _remarks(sheet, book, sorted(set(before) - set(names)))
    said.append((f"It is in {shown(path)}", "note"))
    data = {
        **{s: [entry["name"] for entry in sheet.entries.get(s, ())] for s in ("monsters", "gear")},
        "ignored_columns": sheet.ignored_columns,
        "skipped_rows": [number for number, _ in sheet.skipped_rows],
        "file": str(path),
    }
    return Report(tuple(Line(party.clock, words, tone) for words, tone in said), data)
