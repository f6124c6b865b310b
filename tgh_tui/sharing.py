"""Verbs that send a character, a party or the log out, and bring the first two in."""

import os
from collections.abc import Sequence
from importlib import import_module
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from rules import limits, names
from rules.errors import Malformed, Misused, Refused
from rules.party import Party
from rules.port import Question
from rules.reports import Line, Option, Report
from rules.text import clean, fold, plural, slug
from rules.verbs.call import Call
from rules.verbs.kinds import KINDS
from saves.files import resolved, shown, toml_files, unused, write_file
from saves.save import Save
from saves.session import Session
from saves.timeline import Timeline
from saves.toml_format import Codec
from tgh_tui.exports import arrivals, markdown, merging, portable
from tgh_tui.history import told

# The value is the module that writes it, and the first alias is its files' ending.
_FORMATS = (
    Option("HTML", "printed", "a sheet to print", (".html", ".htm")),
    Option("Markdown", "markdown", "for notes and chat", (".md", ".markdown")),
    Option("TOML", "portable", "to import elsewhere", (".toml",)),
)
_, _MARKDOWN, _TOML = _FORMATS


def read_path(text: str) -> Path:
    if not text.strip() or "\0" in text:
        raise Malformed("That is no file name. Give one such as brann.toml.")
    return Path(os.path.abspath(os.path.expanduser(text)))


def _subject(session: Session, call: Call, who: str, guided: bool) -> tuple[str, str]:
    """`character`, `party` or `log`, and its name."""
    play = session.play(session.saved().load())
    party = play.party.name
    if call.given.get("log"):
        if who:
            raise Misused("The log is the whole party's. Leave out the name, or --log.")
        return "log", party
    if who and (fold(who) != "party" or "party" in map(fold, play.roster)):
        return "character", KINDS["character"].read(play, {}, who)
    if who or not guided:
        return "party", party
    options = [Option("The party", ("party", party), party)]
    if call.selected in play.roster:
        options.insert(0, Option(call.selected, ("character", call.selected)))
    if not call.given.get("format") or _format(call, "party", False) is _MARKDOWN:
        options.append(Option("The log", ("log", party), "as Markdown"))
    chosen: tuple[str, str] = call.port.ask(Question("choose", "Export", options), options[0].value)
    return chosen


def _format(call: Call, kind: str, guided: bool) -> Option:
    given = call.given.get("format")
    named = names.find(given, _FORMATS, "format") if given else None
    if kind == "log":
        if named not in (None, _MARKDOWN):
            raise Misused("The log comes only as Markdown. Leave out --format.")
        return _MARKDOWN
    if guided and not named:
        options = [form._replace(value=form) for form in _FORMATS]
        named = call.port.ask(Question("choose", "As", options), _TOML)
    ending = os.path.splitext(call.given.get("output") or "")[1].lower()
    return named or next((form for form in _FORMATS if ending in form.aliases), _TOML)


def _document(session: Session, kind: str, name: str, form: Option) -> str:
    if kind == "log":
        return markdown.log(name, session.saved().log())
    writer, play = import_module(f"tgh_tui.exports.{form.value}"), session.play()
    return str(writer.party(play) if kind == "party" else writer.character(play, play[name]))


def _is_save(session: Session, path: Path) -> bool:
    home, history = session.home, session.home.history
    own = (*toml_files(home.parties_folder), *toml_files(home.discarded_folder), history.path)
    if any(os.path.exists(file) and os.path.samefile(file, path) for file in own):
        return True
    return resolved(path) == resolved(session.saved().path) or (
        os.path.exists(history.path)
        and history.reading(lambda: Timeline.of(history, resolved(path))) is not None
    )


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
    document = _document(session, kind, name, form)
    if output in (None, "-"):
        return Report(document=document)
    # With the kind on its end, no name is one that Windows reserves.
    stem = f"{slug(name)[:50].removesuffix(f'-{kind}')}-{kind}".lstrip("-")
    path = _target(session, call, stem, form.aliases[0])
    if not call.dry_run:
        write_file(path, document.encode())
    what = f"The log of {name}" if kind == "log" else name
    return told(f"{what} is exported to {shown(path)}", file=str(path))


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

        expected, save = ours if save else None, save or session.home.first(theirs.game)
        save.change(action, expected)
        session.open(save)
    return Report(tuple(lines), {"name": name, "party": after.name})


def _import_party(session: Session, call: Call, theirs: Party) -> Report:
    home, name = session.home, theirs.name
    taken = {fold(listing.name): listing for listing in home.parties()}
    save = None
    if old := taken.get(fold(name)):
        numbered = (f"{clean(name[: limits.NAME - 5])} {number}" for number in count(2))
        free = next(other for other in numbered if fold(other) not in taken)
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
    if not call.dry_run:
        # Made empty and then filled, so that undo takes the import back.
        save = save or home.create(empty)
        save.change(lambda _: (party, lines))
        session.open(save)
    first = party.characters[0].name if party.characters else ""
    return Report(lines, {"name": first, "party": name})


def import_(session: Session, call: Call, file: str) -> Report:
    theirs = portable.read(read_path(file), session.home)
    bring_in = _import_characters if portable.is_characters(theirs) else _import_party
    return bring_in(session, call, theirs)
