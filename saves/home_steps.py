"""Undo for what changes the home folder and not a party: removing, importing and keeping.

Such a step is marked with where the open party stood after it. Undo takes it back when that party
stands there again, so the two kinds of step come off in the order in which they were made.
"""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from rules.base.errors import Refused
from saves.files import (
    make_folder,
    read_file,
    read_if_present,
    refusing,
    retrying,
    shown,
    write_file,
)
from saves.history.deltas import apply_difference, checksum, difference
from saves.home import Home
from saves.save import Save

_KEPT = 100


class HomeStep(msgspec.Struct):
    """It describes what the next undo, or redo, must do."""

    text: str
    does: Literal["remove", "bring back", "edit"]
    id: str = ""  # of the party to bring back
    file: bytes = b""  # to edit
    delta: bytes = b""  # the edit
    checksums: tuple[int, int] = (0, 0)  # before and after it
    undone: bool = False
    position: tuple[str, str] = ("", "")


class HomeSteps:
    def __init__(self, home: Home) -> None:
        self._home, self._history = home, home.history
        self._path = home.history.path / "home-steps.json"

    def party_removed(self, text: str, path: Path, now_open: Save | None) -> None:
        """`path` is where its file now is."""
        id_ = self._history.id_of_file(path) or ""
        self._add(HomeStep(text, "bring back", id_), now_open)

    def party_added(self, text: str, save: Save) -> None:
        self._add(HomeStep(text, "remove"), save)

    def file_edited(self, text: str, path: Path, before: bytes, now_open: Save | None) -> None:
        step = HomeStep(text, "edit", file=self._history.key_for(path))
        _aim(step, read_file(path), before)
        self._add(step, now_open)

    def travel(self, verb: str, save: Save | None, dry_run: bool) -> tuple[str, Save | None] | None:
        """Undoes or redoes the step that is due, if any. Returns its text and the party to open."""
        steps, redoing = self._read(), verb == "redo"
        waiting = [step for step in reversed(steps) if step.undone == redoing]
        head, latest = _position(save) if waiting else ("", "")
        for step in waiting:
            # A new action ends what could be redone.
            if step.position[0] != head or (redoing and step.position[1] != latest):
                continue
            if step.does == "bring back" and step.id not in (p.id for p in self._home.discarded()):
                continue
            if not dry_run:
                steps.remove(step)
                save = self._carry_out(step, save, steps)
                step.undone, step.position = not redoing, _position(save)
                self._write([*steps, step])
            return step.text, save
        return None

    def _carry_out(self, step: HomeStep, save: Save | None, others: list[HomeStep]) -> Save | None:
        home = self._home
        if step.does == "bring back":
            step.does = "remove"
            return home.bring_back(step.id)
        if step.does == "remove":
            assert save
            step.does, step.id = "bring back", self._history.id_of_file(home.discard(save)) or ""
            return home.last()
        path = home.root / os.fsdecode(step.file)
        old = read_if_present(path)
        new = apply_difference(old, step.delta, step.checksums[1])
        if new is None or checksum(old) != step.checksums[0]:
            self._write(others)
            raise Refused(
                f"{shown(path)} has been edited since, so it is left as it is, and this stands: "
                f"{step.text}. The next undo goes on past it."
            )
        if new:
            make_folder(path.parent)
            write_file(path, new)
        else:
            with refusing("remove", path):
                retrying(path.unlink)
        _aim(step, new, old)
        return save

    def _add(self, step: HomeStep, now_open: Save | None) -> None:
        step.position = _position(now_open)
        others = (old for old in self._read() if not (old.undone or (old.id and old.id == step.id)))
        self._write([*others, step])

    def _read(self) -> list[HomeStep]:
        with suppress(Refused, ValueError, msgspec.DecodeError):
            return msgspec.json.decode(read_file(self._path), type=list[HomeStep])
        return []

    def _write(self, steps: list[HomeStep]) -> None:
        with suppress(Refused):  # what it records has happened
            make_folder(self._path.parent)
            write_file(self._path, msgspec.json.encode(steps[-_KEPT:]))


def _position(save: Save | None) -> tuple[str, str]:
    return save.position() if save else ("", "")


def _aim(step: HomeStep, now: bytes, wanted: bytes) -> None:
    step.delta, step.checksums = difference(now, wanted), (checksum(now), checksum(wanted))
