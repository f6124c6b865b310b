"""Writing in the journal, and reading it."""

from collections.abc import Sequence

import msgspec

from rules.base.errors import Misused, Refused
from rules.base.reports import Report, Section
from rules.base.text import clean, quoted
from rules.engine.game import Play
from rules.engine.port import Question
from rules.mechanics.journal import entries
from rules.mechanics.journal.entries import Entry
from rules.readers.typed import read_text
from rules.views import journal as view
from rules.views.lone_moves import is_alone


def _readers(for_players: bool) -> str:
    return "for the players" if for_players else "for the GM"


def _asked_for(play: Play, title: str, for_players: bool, current: str = "") -> str:
    # A lone character may have a GM who uses tgh too, so a note is never shared unasked.
    private = 'private: "the GM" here is you' if is_alone(play) else "only the GM sees this"
    readers = "the players can see this" if for_players else private
    question = Question(
        "type", f"{title} ({readers})", read=read_text, current=current, adds_to_current=True
    )
    return str(play.port.ask(question._replace(who=play.by), ""))


def note(play: Play, text: str = "", players: bool = False) -> None:
    text = text or _asked_for(play, "Write in the journal", players)
    if not text:
        raise Misused('There is nothing to write. Try: note "Berta owes us a night"')
    party = play.party
    entry = entries.stamped(party, Entry(text, for_players=players))
    play.change_party(journal=entries.with_entries(party.journal, [entry], play.today))
    # Never in the players' log, where it would outlast being amended or erased.
    play.tell_gm(f"Noted {_readers(players)}: {clean(text)}", "note")


def amend(play: Play, line: int, text: str = "", players: bool = False, gm: bool = False) -> None:
    if players and gm:
        raise Misused("A line is the players' or the GM's. Give --players or --gm, not both.")
    old = entries.entry_numbered(play.party.journal, line)
    if not (text or players or gm):
        text = _asked_for(play, f"Line {line}", old.for_players, old.text)
    if not (text or players or gm):
        raise Misused(f"Give the line's new words. To take it out: erase {line}")
    new = old._replace(text=text or old.text, for_players=players or (old.for_players and not gm))
    play.change_party(journal=entries.with_entry_changed(play.party.journal, line, new))
    play.tell_gm(f"Line {line} is now {_readers(new.for_players)}: {clean(new.text)}", "note")


def erase(play: Play, line: int) -> None:
    old = entries.entry_numbered(play.party.journal, line)
    play.change_party(journal=entries.with_entry_changed(play.party.journal, line, None))
    play.tell_gm(f"Erased from the journal: {old.text}", "note")


def _report(pages: Sequence[view.SessionPage], sections: Sequence[Section]) -> Report:
    return Report((), {"journal": msgspec.to_builtins(pages)}, tuple(sections))


def journal(
    play: Play, words: str = "", session: int | None = None, players: bool = False
) -> Report:
    pages = view.pages(play.party.journal, players)
    if session is not None:
        latest = f"The latest is {pages[-1].session}." if pages else "`session` starts one."
        if not (pages := [page for page in pages if page.session == session]):
            raise Refused(f"There is no game session {session}. {latest}")
    pages = view.matching(pages, words)
    nothing = f"No line has {quoted(words)}." if words else "It is empty. `note` writes a line."
    return _report(pages, view.sections(pages, players) or [Section("Journal", text=nothing)])


def recap(play: Play, players: bool = False) -> Report:
    pages = view.recap_pages(play.party.journal, play.today, players)
    return _report(pages, view.recap_sections(play.party, pages, players))
