"""What a save's top lines say, read quickly, and even if the rest is broken."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomli

from rules.base.errors import Refused
from rules.base.text import clean, slug
from saves.files import read_file

PARTY_ID = re.compile("[0-9a-f]{16}")
_TOP_BYTES = 500_000
_LONG_TEXT = rb"""(?s)"{3}(?:\\.|[^\\])*?"{3}|'{3}.*?'{3}"""
_KEY = re.compile(r"""(?im)^[ \t]*["']?(name|game|id|format)["']?[ \t]*(=.{,999})""")


class Heading(NamedTuple):
    """Each is empty if it is missing or cannot be read."""

    name: str = ""
    game: str = ""
    id: str = ""
    format: str = ""


def heading_of(data: bytes) -> Heading:
    top = data[:_TOP_BYTES].partition(b"\n[")[0]
    if b'"""' in top or b"'''" in top:  # notes, in which a line may look like anything
        top = re.sub(_LONG_TEXT, b"", data[:_TOP_BYTES]).partition(b"\n[")[0]
    found: dict[str, str] = {}
    for key, value in _KEY.findall(top.decode("utf-8-sig", "replace")):
        with suppress(tomli.TOMLDecodeError):
            found.setdefault(key.lower(), clean(str(tomli.loads(f"v{value}\n")["v"])))
    heading = Heading(**found)
    id_ = heading.id.lower()
    return heading._replace(game=slug(heading.game), id=id_ if PARTY_ID.fullmatch(id_) else "")


def read_heading(path: Path) -> Heading:
    with suppress(Refused):
        return heading_of(read_file(path, _TOP_BYTES))
    return Heading()
