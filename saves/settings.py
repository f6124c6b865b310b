"""The settings file, which people edit by hand."""

import re
from pathlib import Path
from typing import Any

import msgspec

from rules.model.vocabulary import Record
from saves.files import make_folder, read_if_present, shown, write_file
from saves.format.toml_reader import parse, take_format
from saves.format.toml_writer import table
from saves.validation.problems import Broken, Place
from saves.validation.shapes import required


class Settings(Record, frozen=True):
    theme: str = "dark"
    real_dice: bool = False
    keys: dict[str, str] = msgspec.field(default_factory=dict)  # an action's id, and its key


def read_settings(path: Path) -> Settings:
    return _decoded(read_if_present(path), path)


def write_settings(path: Path, changes: dict[str, Any]) -> Settings:
    """Refuses to touch a broken file, and keeps a good one's comments where it can."""
    data = read_if_present(path)
    old, place = _decoded(data, path), Place("Not saved")
    new = required(msgspec.to_builtins(old) | changes, Settings, place)
    if new != old:
        make_folder(path.parent)
        write_file(path, _edited(data, new, list(changes), path) or _encoded(new))
    return new


def _decoded(data: bytes, path: Path) -> Settings:
    place = Place(shown(path))
    document = parse(data, place)
    take_format(document, place)
    return required(document, Settings, place)


def _encoded(settings: Settings) -> bytes:
    values = msgspec.structs.asdict(settings)
    keys = table(values.pop("keys"), "[keys]")
    return f"{table(values)}\n{keys}".encode()


def _edited(data: bytes, wanted: Settings, keys: list[str], path: Path) -> bytes | None:
    """The file with only these keys' values changed, if that is enough."""
    text = data.decode("utf-8-sig")
    for key in keys:
        line = table({key: getattr(wanted, key)})
        found = re.search(rf"""(?im)^{key} *= *("[^"\n]*"|'[^'\n]*'|\w+)""", text)
        text = text[: found.start()] + line[:-1] + text[found.end() :] if found else line + text
    try:
        return text.encode() if data and _decoded(text.encode(), path) == wanted else None
    except Broken:
        return None
