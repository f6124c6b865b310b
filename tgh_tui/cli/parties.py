"""Verbs for having several parties."""

from collections.abc import Sequence

from rules.base.errors import Misused, Refused
from rules.base.games import DEFAULT_GAME, GAMES
from rules.base.reports import Option, Report, Row, Section
from rules.base.text import clean, fold, plural
from rules.engine.port import Question
from rules.engine.registry import printed_book
from rules.model.party import Party
from rules.readers.typed import read_name
from rules.verbs.call import Call
from rules.verbs.kinds import read_game
from saves.files import shown
from saves.home_steps import HomeSteps
from saves.listings import Listing, copy_notice, describe_copy, file_stem, glance
from saves.save import Save
from saves.session import Session
from tgh_tui.cli.paths import as_meant
from tgh_tui.cli.printing import told
from tgh_tui.cli.verbs import PARTY_ACTIONS


def _about(listing: Listing, among: Sequence[Listing] = ()) -> str:
    if listing.missing:
        return "its file is missing"
    if listing.problem:
        about = f"Broken: {listing.problem}"
    else:
        title = printed_book(listing.game).about.title
        about = f"{title}, {plural(listing.characters, 'character')}"
    if listing.copy_of:
        return f"{about}; {describe_copy(listing)}"
    namesakes = [p for p in among if fold(p.name) == fold(listing.name) and not p.copy_of]
    return f"{about}; in {clean(listing.path.name)}" if len(namesakes) > 1 else about


def list_(session: Session, call: Call) -> Report:
    listings, current = session.home.parties(), session.save and session.save.path
    rows = tuple(
        Row(
            ("▶" if p.path == current else "", p.name, _about(p, listings)),
            tone="bad" if p.problem else "warn" if p.copy_of else "",
        )
        for p in listings
    )
    data = [
        {
            "name": p.name,
            "game": p.game,
            "file": str(p.path),
            "characters": p.characters,
            "problem": p.problem or None,
            "copy_of": p.copy_of and str(p.copy_of),
        }
        for p in listings
    ]
    text = "" if rows else "None yet. `tgh new` makes a character, and a party for them."
    sections = [Section("Parties", rows, text)]
    if copies := [copy_notice(p) for p in listings if p.copy_of]:
        sections.append(Section("Copies", text="\n".join(copies)))
    return Report((), {"parties": data}, tuple(sections))


def _menu(session: Session, call: Call) -> tuple[str, str] | None:
    home = session.home
    current = session.save and session.save.path
    listings = sorted(home.parties(), key=lambda listing: listing.path != current)
    options = [
        Option(
            p.name,
            ("open", str(p.path)),
            f"{'open: ' if p.path == current else ''}{_about(p, listings)}",
            dim=bool(p.problem),
        )
        for p in listings
    ]
    options.append(Option("New party", ("new", "")))
    if session.save:
        options.append(Option("Remove open party", ("remove", ""), "it can be brought back"))
    removed = home.discarded()
    options += [
        Option(f"Bring back {p.name}", ("back", p.id or p.path.name), _about(p, removed))
        for p in removed
    ]
    chosen: tuple[str, str] | None = call.port.ask(Question("choose", "Parties", options), None)
    return chosen


def _new(session: Session, call: Call, name: str) -> Party:
    name = name or call.port.ask(Question("type", "The new party's name", read=read_name), "")
    if not name:
        raise Misused("NAME is missing. Use: party new NAME")
    try:
        usual = session.load().game
    except Refused:
        usual = DEFAULT_GAME
    games = [
        Option(printed_book(g).about.title, g) for g in sorted(GAMES, key=lambda g: g != usual)
    ]
    game = call.given.get("game") or call.port.ask(Question("choose", "Which game?", games), usual)
    return Party(read_name(name), read_game(game))


def _rehearsed(session: Session, call: Call, action: str, name: str) -> str:
    home = session.home
    if action == "new":
        made = _new(session, call, name)
        home.require_unused(made.name)
        return f"{made.name} would be made"
    if action == "back":
        return f"{shown(home.find_discarded(name).path)} would be brought back"
    save = home.find(as_meant(name)) if name else session.saved()
    return f"{shown(save.path)} would be {'removed' if action == 'remove' else 'opened'}"


def _remove(session: Session, save: Save) -> Report:
    home = session.home
    name, path = glance(save.path).name, home.discard(save)
    session.open(home.last())
    HomeSteps(home).party_removed(f"{name} is removed", path, session.save)
    stays = f" Its file stays at {shown(path)}." if path == save.path else ""
    return told(f"The party is removed.{stays} `party back {file_stem(name)}` brings it back.")


def party(session: Session, call: Call, action: str, name: str) -> Report:
    if not action:
        chosen = _menu(session, call)
        if chosen is None:
            return list_(session, call)
        action, name = chosen
    elif fold(action) not in PARTY_ACTIONS:
        action, name = "open", f"{action} {name}".strip()
    home, action = session.home, fold(action)
    if not name and action in ("open", "back"):
        raise Misused(f"NAME is missing. Use: party {action} NAME")
    if call.dry_run:
        return told(_rehearsed(session, call, action, name))
    if action == "remove":
        save = home.find(as_meant(name)) if name else session.saved()
        return home.history.locked(lambda: _remove(session, save))
    if action == "new":
        save = home.create(_new(session, call, name))
    else:
        save = home.bring_back(name) if action == "back" else home.find(as_meant(name))
    opened = save.load()
    session.open(save)
    return told(f"{opened.name} is open", party=opened.name, file=str(save.path))
