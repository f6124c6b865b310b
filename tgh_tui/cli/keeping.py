"""The verb that keeps a foe or an item, made in play, as homebrew."""

from pathlib import Path

from rules.base import names
from rules.base.errors import Misused, Refused
from rules.base.reports import Line, Option, Report
from rules.base.text import fold, listed
from rules.engine.game import Play
from rules.engine.port import Question
from rules.model.book import Book
from rules.model.entries import Gear
from rules.model.party import Foe, Item, Party
from rules.model.profile import gear_of
from rules.verbs.call import Call
from saves.files import read_if_present, shown
from saves.home_steps import HomeSteps
from saves.homebrew import packs
from saves.homebrew.from_play import Entry, as_gear, as_monster, hidden_plus, item_label, namesake
from saves.session import Session


def _candidates(play: Play) -> list[Option]:
    """Each value is the entry, and the foe or item that it is made from."""
    found: dict[tuple[type, str], Option] = {}
    for foe in (*play.party.foes, *play.party.summoned):
        if not foe.swarm:
            monster = as_monster(play, foe)
            found[Foe, foe.name] = Option(foe.name, (monster, foe), "foe", (monster.name,))
    for character in play.party.characters:
        for item in character.items:
            gear = as_gear(play, item)
            if (Item, item.name) not in found or gear != gear_of(play.book, item):
                found[Item, item.name] = Option(item.name, (gear, item), f"{character.name}'s")
    return list(found.values())


def _chosen(call: Call, name: str, options: list[Option], shelf: Book) -> tuple[Entry, Foe | Item]:
    # One of each: three trolls differ only in their HP.
    custom: dict[tuple[type, str], Option] = {}
    for option in options:
        entry = option.value[0]
        if entry != namesake(shelf, entry):
            custom.setdefault((type(entry), entry.name), option)
    menu = list(custom.values())
    if not name:
        if not menu:
            raise Refused("Nothing here is custom. Make a foe or an item, or edit one, first.")
        chosen = call.port.ask(Question("choose", "Keep as homebrew", menu), None)
        if chosen is None:
            raise Misused(f"NAME is missing. Try {listed((o.label for o in menu), 'or')}.")
    elif exact := [option for option in options if fold(option.label) == fold(name)]:
        chosen = next((option for option in exact if option in menu), exact[0]).value
    elif names.matches(name, menu):
        chosen = names.find(name, menu, "foe or item").value
    else:
        found = names.matches(name, options) or [names.find(name, options, "foe or item")]
        chosen = found[0].value
    return chosen[0], chosen[1]


def _keep_undoably(session: Session, game: str, entry: Entry) -> Path:
    path = packs.kept_pack(session.home, game)
    before = read_if_present(path)
    packs.keep(session.home, game, entry)
    session.open(session.save)
    HomeSteps(session.home).file_edited(f"{entry.name} is kept", path, before, session.save)
    return path


def keep(session: Session, call: Call, name: str) -> Report:
    play = session.play()
    game = play.book.game
    shelf = session.home.book(Party(play.party.name, game))
    entry, source = _chosen(call, name, _candidates(play), shelf)
    again = f"gain WHO {item_label(source)}" if isinstance(source, Item) else f"foe {entry.name}"
    old = namesake(shelf, entry)
    if old == entry:
        raise Refused(
            f"`{again}` already gives it, in any party. Rename it to keep it as one of its own."
        )
    if old:
        call.port.confirm(
            f"This would change {old.name} in every party. To have both, rename this one first."
        )
    data = {"name": entry.name}
    lines = [Line(play.clock, f"{entry.name} is kept. `{again}` gives it, in any party", "good")]
    if not call.dry_run:
        path = session.home.history.locked(lambda: _keep_undoably(session, game, entry))
        data["file"] = str(path)
        lines.append(Line(play.clock, f"It is in {shown(path)}", "note"))
        if old and namesake(session.home.book(Party(play.party.name, game)), entry) == old:
            lines[0] = Line(play.clock, f"Another pack's {old.name} wins. Remove that one", "warn")
    plus = hidden_plus(source) if isinstance(source, Item) else 0
    if plus and isinstance(entry, Gear) and entry.kind == "weapon" and not entry.damage:
        advice = f"To have it counted, keep it with {plus:+} on the end of its name"
        lines.append(Line(play.clock, f"Its damage bonus is only noted. {advice}", "warn"))
    return Report(tuple(lines), data)
