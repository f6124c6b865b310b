"""The verb that checks packs, saves, settings and adventures."""

import os
from pathlib import Path

from rules.base.errors import Refused
from rules.base.games import DEFAULT_GAME
from rules.base.reports import Line, Report
from rules.base.text import listed, plural
from rules.model.book import Book
from rules.model.party import Party
from rules.verbs.call import Call
from saves import ignored_files
from saves.adventures import is_markdown
from saves.files import read_sources, shown, toml_files
from saves.format.heading import read_heading
from saves.home import Home
from saves.homebrew import packs
from saves.listings import missing_notice
from saves.session import Session
from saves.settings import read_settings
from saves.validation.problems import problems_in
from tgh_tui.cli.paths import read_path
from tgh_tui.cli.printing import told


def _settings_problems(path: Path) -> list[str]:
    from screens.settings_check import ignored_settings

    try:
        return ignored_settings(read_settings(path), shown(path))
    except Refused as refusal:
        return problems_in(refusal)


def _problems(path: Path, home: Home, folder: packs.PackFolder | None = None) -> list[str]:
    return packs.check(path, home, folder) or ignored_files.idle_keys(path, home, folder)


def _warnings(home: Home) -> list[str]:
    """Returns what needs no mending, but is worth knowing."""
    repaired = [
        f"{shown(path)} is a damaged history that has been repaired. It can be deleted."
        for path in sorted(home.history.path.glob("*.damaged"))
    ]
    return [*repaired, *map(missing_notice, home.missing())]


def _table_files(session: Session) -> tuple[list[str], list[str]]:
    """For the Markdown in the homebrew folder: why any is unread, and what was nearly."""
    problems, findings = [], []
    for file in session.adventures.homebrew():
        from tgh_tui.cli.adventures import findings_in

        try:
            findings += findings_in(Path(file), session.adventures.read(file, _book(session)))
        except Refused as refusal:
            problems.append(str(refusal))
    return problems, findings


def _book(session: Session) -> Book:
    """The party's, or the usual one if its save is broken."""
    try:
        return session.play().book
    except Refused:
        return session.home.book(Party("?", DEFAULT_GAME))


def check(session: Session, call: Call, file: str) -> Report:
    home, warnings = session.home, list[str]()
    if file:
        paths = [path := read_path(file)]
        checked = shown(path)
        if is_markdown(path.name):
            from tgh_tui.cli.adventures import check_file

            return check_file(path, _book(session))
        if path.name == home.settings_file.name and path.is_file():
            problems = _settings_problems(path)
        else:
            problems = _problems(path, home)
            problems += ignored_files.why_unread(path, home) if ignored_files.pack_at(path) else []
            if id_ := read_heading(path).id:
                problems += home.history.repair(id_)
    else:
        saves = toml_files(home.parties_folder)
        if session.save and session.save.path not in saves:
            saves.append(session.save.path)
        brews = toml_files(home.homebrew_folder)
        paths = [*brews, *saves]
        folder = packs.PackFolder(read_sources(home.homebrew_folder))
        problems = [problem for path in brews for problem in _problems(path, home, folder)]
        problems += [problem for path in saves for problem in packs.check(path, home, folder)]
        problems += ignored_files.stray_files(home)
        problems += home.history.repair(*home.history.ids())
        unread, findings = _table_files(session)
        problems += unread
        warnings = _warnings(home) + findings
        counts = [plural(len(brews), "pack"), plural(len(saves), "save")]
        if os.path.exists(home.settings_file):
            counts.append("the settings")
            problems += _settings_problems(home.settings_file)
        checked = listed(counts)
    if problems:
        raise Refused("\n".join(problems))
    report = told(f"No problems in {checked}", checked=list(map(str, paths)))
    return report._replace(lines=(*report.lines, *(Line(0, text, "warn") for text in warnings)))
