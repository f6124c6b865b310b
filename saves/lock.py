"""The lock by which windows and commands that share a home folder take turns."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from rules.base.errors import Refused
from saves.files import make_folder, refusing, shown

PATIENCE = 20.0  # seconds to wait for it
_BUSY = (errno.EAGAIN, errno.EACCES, 0)  # Wine gives no code

if sys.platform == "win32":
    import msvcrt

    def _take(file: int) -> None:
        msvcrt.locking(file, msvcrt.LK_NBLCK, 1)

    def _release(file: int) -> None:
        msvcrt.locking(file, msvcrt.LK_UNLCK, 1)
else:
    import fcntl

    def _take(file: int) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _release(file: int) -> None:
        fcntl.flock(file, fcntl.LOCK_UN)


class Lock:
    """The system's lock on an empty file, so a process that is killed lets go of it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.among_threads = RLock()
        self._held = False

    @contextmanager
    def held(self, patience: float = PATIENCE) -> Iterator[None]:
        """Shuts every other writer out. Whoever holds it may take it again."""
        with self.among_threads:
            if self._held:
                yield
                return
            make_folder(self._path.parent)
            with refusing("use", self._path):
                file = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o666)
            try:
                self._wait_for(file, patience)
                self._held = True
                yield
            finally:
                self._held = False
                with suppress(OSError):
                    _release(file)
                os.close(file)

    def _wait_for(self, file: int, patience: float) -> None:
        deadline = time.monotonic() + patience
        with refusing("lock", self._path):
            while True:
                try:
                    return _take(file)
                except OSError as error:
                    if error.errno not in _BUSY:
                        raise
                    if time.monotonic() >= deadline:
                        raise Refused(
                            f"Nothing was changed. Cannot use {shown(self._path.parent)}: "
                            "another tgh is holding it. Try again, or close the other one."
                        ) from error
                time.sleep(0.005)
