"""The verb that opens an adventure, and the check of one."""

import os
from copy import copy
from pathlib import Path

from rules.base.errors import Misused, Refused
from rules.base.reports import Line, Report, Row, Section
from rules.base.text import fold, listed, plural
from rules.mechanics.adventure import places
from rules.model.book import Book
from rules.model.progress import EXAMPLE, SOLO, PlaceRecord
from rules.readers.adventure import shipped
from rules.readers.adventure.check import check_adventure
from rules.readers.adventure.document import Adventure
from rules.readers.adventure.records import Roll, TableLink
from rules.verbs.adventure_catalog import OPEN
from rules.verbs.call import Call
from saves.adventures import is_markdown, read_adventure
from saves.files import shown, write_file
from saves.session import Session
from tgh_tui.cli.paths import read_path
from tgh_tui.cli.printing import told


def _contents(session: Session) -> Report:
    adventure, now = places.opened(session.play())
    rows, data = [], []
    for key, heading in adventure.headings.items():
        visited = now.places.get(key, PlaceRecord()).visited
        rows.append(Row((heading.title, "here" if key == now.place else "visited" * visited)))
        data.append({"name": heading.title, "visited": visited, "here": key == now.place})
    about: dict[str, object] = {"title": adventure.title, "file": now.file, "places": data}
    sections = [Section(adventure.title, tuple(rows))]
    if now.place in adventure.headings:
        left, parts = places.left_in(adventure, now, now.place), adventure.parts(now.place)
        ways = (way.place for part in parts for way in adventure.place(part).exits)
        here = {
            "foes": [group.text for _, group in left.groups],
            "treasure": [mark.text for _, mark in left.treasure],
            "exits": [adventure.headings[key].title for key in ways],
        }
        rows = [Row((label.title(), listed(all_))) for label, all_ in here.items() if all_]
        aloud = adventure.read_aloud(now.place)
        sections.append(
            Section(adventure.headings[now.place].title, tuple(rows), "\n\n".join(aloud))
        )
        about |= here | {"read_aloud": aloud}
    return Report((), about, tuple(sections))


def _copy_example(session: Session, call: Call, path: Path) -> Report:
    path = path if is_markdown(path.name) else path.with_name(f"{path.name}.md")
    if os.path.lexists(path):
        raise Refused(f"{shown(path)} is there already. Give the copy another name.")
    if not call.dry_run:
        write_file(path, shipped.example_path(session.load().game).read_bytes())
    return told(f"Copied the example to {shown(path)}. `adventure FILE` opens it", file=str(path))


def adventure(session: Session, call: Call, file: str) -> Report:
    if target := call.given.get("copy"):
        if fold(file) not in ("", EXAMPLE):
            raise Misused("--copy writes out the example. Use: adventure --copy mine.md")
        return _copy_example(session, call, read_path(target))
    if call.given.get("close"):
        if file:
            raise Misused("--close puts aside the one that is open. Leave out the file.")
    elif not file:
        return _contents(session)
    elif fold(file) in (EXAMPLE, SOLO) and not os.path.isfile(file):
        file = fold(file)
    else:
        path = read_path(file)
        file = f"{path}.md" if not path.exists() and os.path.isfile(f"{path}.md") else str(path)
    opening = copy(call)
    opening.verb, opening.words, opening.given = OPEN, [], {"file": file or None}
    return session.run(opening)


def _recognised(adventure: Adventure, key: str) -> dict[str, list[str]]:
    try:
        place = adventure.place(key)
    except Refused:  # which is among the findings
        return {}
    links = [mark.text for mark in place.marks if isinstance(mark, TableLink)]
    found = {
        "read aloud": [plural(len(quote.text.split()), "word") for quote in place.read_aloud],
        "foes": [foes.text for foes in place.foes],
        "treasure": [treasure.text for treasure in place.treasure],
        "dice": [mark.text for mark in place.marks if isinstance(mark, Roll)],
        "exits": [adventure.headings[way.place].title for way in place.exits],
        "tables": [*links, *(f"{t.dice} with {len(t.entries)} entries" for t in place.tables)],
    }
    if (rule := adventure.wandering(key)) and rule.table == key:
        found["wandering"] = [
            f"{rule.chance}-in-{rule.sides} every {plural(rule.every, rule.unit)}"
        ]
    return {label: things for label, things in found.items() if things}


def findings_in(path: Path, adventure: Adventure) -> list[str]:
    return [f"{shown(path)}, line {f.line}: {f.message}" for f in check_adventure(adventure)]


def check_file(path: Path, book: Book) -> Report:
    """What was nearly recognised is no failure, since the adventure plays all the same."""
    adventure, lines, data = read_adventure(path, book), [], []
    for key, heading in adventure.headings.items():
        found = _recognised(adventure, key)
        lines.append(Line(0, heading.title, "note"))
        lines += [Line(0, f"  {label}: {listed(all_, most=50)}") for label, all_ in found.items()]
        data.append({"name": heading.title} | {k.replace(" ", "_"): v for k, v in found.items()})
    findings = findings_in(path, adventure) if data else ["The file is empty."]
    lines += [Line(0, finding, "warn") for finding in findings]
    if any(finding.kind == "unknown creature" for finding in check_adventure(adventure)):
        advice = "For another game's, open a party of that game first."
        lines.append(Line(0, f"The creatures known are those of {book.about.title}. {advice}"))
    verdict = f"{plural(len(findings), 'thing')} to look at" if findings else "No problems"
    lines.append(Line(0, f"{verdict} in {shown(path)}"))
    return Report(tuple(lines), {"checked": [str(path)], "places": data, "findings": findings})
