"""A note that the phones are on, so that they come back if tgh is closed in mid-evening."""

import os
import time
from contextlib import suppress
from pathlib import Path

from saves.home import Home

HOURS = 6


def _note(home: Home) -> Path:
    return home.root / "phones" / "serving.txt"


def note_serving(home: Home, party_id: str) -> None:
    with suppress(OSError):
        _note(home).write_text(party_id, "utf-8")


def note_stopped(home: Home) -> None:
    with suppress(OSError):
        _note(home).unlink()


def was_serving_lately(home: Home) -> str:
    """The id of the party that was being served, if there was one."""
    with suppress(OSError, ValueError):
        if 0 <= time.time() - os.path.getmtime(_note(home)) < HOURS * 3600:
            return _note(home).read_text("utf-8")
    return ""
