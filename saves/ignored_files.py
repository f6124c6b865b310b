"""What a person has put in their data folder, and tgh will ignore."""

import os
from contextlib import suppress
from pathlib import Path

from rules.base.errors import Refused
from rules.model.book import SECTIONS
from saves.adventures import is_markdown
from saves.files import read_file, shown
from saves.home import Home
from saves.homebrew.packs import PackFile, PackFolder, stack_with
from saves.validation.idle_keys import report_idle_keys
from saves.validation.problems import MOST, Place

_LEFT_BY_SYSTEMS = ("thumbs.db", "desktop.ini", "__macosx", "icon\r")


def _visible(names: list[str]) -> list[str]:
    """Without what editors and file managers leave behind."""
    return sorted(
        name
        for name in names
        if name[0] not in ".#" and name[-1] != "~" and name.lower() not in _LEFT_BY_SYSTEMS
    )


def pack_at(path: Path) -> PackFile | None:
    with suppress(Refused):
        file = PackFile(read_file(path), shown(path))
        if file.rows().keys() <= SECTIONS.keys():
            return file
    return None


def why_unread(path: Path, home: Home) -> list[str]:
    """Why this file, in the homebrew folder or put there, is no pack to tgh."""
    stem, toml, rest = path.name.lower().partition(".toml")
    reasons = []
    if not (path.name.lower().endswith(".toml") or is_markdown(path.name)):
        proper = path.name[: len(stem)] if toml and rest else path.stem
        reasons.append(f"its name does not end in .toml. If it is a pack, call it {proper}.toml.")
    elif path.name[0] == ".":
        reasons.append("its name starts with a dot. Rename it.")
    if home.homebrew_folder.absolute() in path.absolute().parents[1:]:
        reasons.append(f"it is in a subfolder. Move it up into {shown(home.homebrew_folder)}.")
    return [f"{shown(path)} is not read: {reason}" for reason in reasons]


def stray_files(home: Home) -> list[str]:
    found: list[str] = []
    for folder, folders, files in os.walk(home.homebrew_folder):
        # A link to a folder is not walked, and tgh reads nothing in it either.
        links = [name for name in _visible(folders) if os.path.islink(Path(folder, name))]
        found += [f"{shown(Path(folder, name))} is not read: it is a subfolder." for name in links]
        folders[:] = _visible(folders)
        found += [why for name in _visible(files) for why in why_unread(Path(folder, name), home)]
        if len(found) >= MOST:
            return found[:MOST]
    for folder_path in (home.root, home.parties_folder):
        for name in _visible(os.listdir(folder_path) if os.path.isdir(folder_path) else []):
            path = folder_path / name
            if name.lower().endswith(".toml.txt"):
                found.append(f"{shown(path)} is not read: its name ends in .txt. Remove that.")
            elif name.lower().endswith(".toml") and (pack := pack_at(path)) and pack.rows():
                found.append(
                    f"{shown(path)} is not read: it is a pack. "
                    f"Move it into {shown(home.homebrew_folder)}."
                )
    return found


def idle_keys(path: Path, home: Home, folder: PackFolder | None = None) -> list[str]:
    """Remarks on a pack that loads. There are none on anything else."""
    file = pack_at(path)
    if file is None:
        return []
    place = Place(file.where)
    with suppress(Refused):
        book = stack_with(file, path, home, folder).book
        report_idle_keys(file.over(book), place, book)
    return place.problems[:MOST]
