"""A program in an 80x24 pseudo-terminal, and a stopwatch on what it draws."""

import os
import re
import select
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import Self

import pexpect  # type: ignore[import-untyped]
import pyte

ROOT = Path(__file__).parent.parent
COLUMNS, ROWS = 80, 24
ENTER, ESCAPE, UP, DOWN = "\r", "\x1b", "\x1b[A", "\x1b[B"
# After a repaint, Textual's 60 Hz timer holds the next one back for up to two frames.
QUIET = 0.04
_PATIENCE = 30
_LAST_PAGE = 20_000  # bytes, since pyte would take a minute over a long log
_KEYBOARD_MODES = re.compile(rb"\x1b\[[<>][0-9]*u")  # pyte would print these


class Failed(Exception):
    """A program did not do what was about to be timed."""


class Terminal:
    def __init__(self, command: Sequence[str], home: Path) -> None:
        env = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "TGH_HOME": str(home),
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LANG": "C.UTF-8",
        }
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)
        self._child = pexpect.spawn(
            command[0], list(command[1:]), env=env, cwd=ROOT, dimensions=(ROWS, COLUMNS)
        )
        self._since = perf_counter()  # spawn returns at exec, so the fork is not counted
        self._child.ptyproc.delayafterclose = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._child.isalive():
            self._child.terminate(force=True)
        self._child.close()

    @property
    def lines(self) -> list[str]:
        buffer = self._screen.buffer
        return ["".join(buffer[y][x].data for x in range(COLUMNS)) for y in range(ROWS)]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def require(self, holds: object, what: str) -> None:
        if not holds:
            raise Failed(f"Expected {what}. The screen shows:\n{self.text}")

    def press(self, keys: str, shows: str = "") -> float:
        self._send(keys)
        return self.painted(shows)

    def painted(self, shows: str) -> float:
        """Seconds from the launch or the key to the last bytes that changed the screen."""
        changes: list[float] = []
        while not (changes and shows in self.text) and (chunk := self._read(_PATIENCE)):
            chunks = []
            while chunk:
                chunks.append((perf_counter(), chunk))
                chunk = self._read(QUIET)
            # Nothing is parsed until the program has gone quiet, and every arrival has its time.
            changes += [at for at, data in chunks if self._changes_screen(data)]
        self.require(changes and shows in self.text, f"a repaint that shows {shows!r}")
        return changes[-1] - self._since

    def first_shows(self, text: str, keys: str = "") -> float:
        """Seconds from the launch or the keys to this text, in a program that goes on drawing."""
        self._send(keys)
        arrived = 0.0
        while text not in self.text and (chunk := self._read(_PATIENCE)):
            chunks = [chunk, *iter(lambda: self._read(0), b"")]
            arrived = perf_counter()
            self._stream.feed(_KEYBOARD_MODES.sub(b"", b"".join(chunks)))
        self.require(arrived and text in self.text, f"to see {text!r}")
        return arrived - self._since

    def finished(self, keys: str = "") -> float:
        """Seconds from the launch or the key until the program has gone."""
        self._send(keys)
        output = b"".join(iter(lambda: self._read(_PATIENCE), b""))
        seconds = perf_counter() - self._since
        self._changes_screen(output[-_LAST_PAGE:])
        self.require(seconds < _PATIENCE and self._child.wait() == 0, "a clean exit")
        return seconds

    def quit(self) -> None:
        self.finished("\x11")

    def memory(self) -> int:
        """Resident bytes."""
        pages = Path(f"/proc/{self._child.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    def cpu(self) -> float:
        """Seconds of processor time so far, in all threads."""
        fields = Path(f"/proc/{self._child.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def _send(self, keys: str) -> None:
        if keys:
            self._since = perf_counter()
            os.write(self._child.child_fd, keys.encode())

    def _read(self, wait: float) -> bytes:
        """Nothing, if the program is silent for that long or has gone."""
        if not select.select([self._child.child_fd], [], [], wait)[0]:
            return b""
        try:
            return os.read(self._child.child_fd, 1 << 16)
        except OSError:
            return b""

    def _changes_screen(self, data: bytes) -> bool:
        buffer = self._screen.buffer
        before = [dict(buffer[y]) for y in range(ROWS)]
        self._stream.feed(_KEYBOARD_MODES.sub(b"", data))
        return any(buffer[y] != row for y, row in enumerate(before))
