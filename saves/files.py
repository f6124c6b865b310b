"""Reading and writing whole files, so that a write happens completely or not at all."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from rules.base import limits
from rules.base.errors import Refused
from rules.base.text import clean

Stamp = tuple[int, ...]
Source = bytes | str  # what a file holds, or why it cannot be read
_T = TypeVar("_T")
_RETRIES = 80 if sys.platform == "win32" else 0
_RETRY_SECONDS = 0.025
_ADVICE = {
    errno.ENOSPC: "Free some space and try again.",
    errno.EFBIG: "Free some space and try again.",
    errno.EROFS: "Use a disk that can be written to.",
    errno.EACCES: "Check its permissions, and its folder's.",
    errno.ENOENT: "Check the name and the folder.",
}


def shown(path: Path) -> str:
    return clean(str(path))


@contextmanager
def refusing(verb: str, path: Path) -> Iterator[None]:
    """Turns the system's error into a refusal that gives the cause."""
    try:
        yield
    except OSError as error:
        advice = _ADVICE.get(error.errno or 0, "")
        raise Refused(
            f"Cannot {verb} {shown(path)}: {error.strerror or error}. {advice}".strip()
        ) from error


def retrying(attempt: Callable[[], _T]) -> _T:
    """Do something to a file, waiting up to two seconds if Windows says that it is busy.

    There a file cannot be replaced, moved or deleted while anything has it open, be it another
    tgh, a virus scanner or a sync tool. Nor can it be opened while it is being replaced.
    """
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            return attempt()
        time.sleep(_RETRY_SECONDS)
    return attempt()


def flush_to_disk(descriptor: int) -> None:
    """Wait until the disk has the file. On macOS, `fsync` leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # network and FAT disks have only `fsync`
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def resolved(path: Path) -> Path:
    return Path(os.path.realpath(path))


def stamp(path: Path | str) -> Stamp:
    """Differs whenever the file has been written. Empty if there is no file."""
    try:
        status = retrying(lambda: os.stat(path))
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def toml_files(folder: Path) -> list[Path]:
    return [folder / name for name in _toml_names(folder)]


def toml_stamps(folder: Path) -> dict[str, Stamp]:
    """By name. With no `Path` for each, since every key asks."""
    return {name: stamp(f"{folder}/{name}") for name in _toml_names(folder)}


def _toml_names(folder: Path) -> list[str]:
    with refusing("read", folder):
        names = os.listdir(folder) if os.path.isdir(folder) else []
    # Editors and file managers leave hidden files of their own.
    return [n for n in sorted(names) if n.lower().endswith(".toml") and n[0] != "."]


def read_file(path: Path, most: int = limits.FILE_BYTES + 1) -> bytes:
    """By default, one byte more than the limit allows, so that the parser can tell."""
    with refusing("read", path):
        status = retrying(lambda: os.stat(path))
        if not stat.S_ISREG(status.st_mode):
            raise Refused(f"{shown(path)} is not an ordinary file. Name a .toml file.")
        with retrying(lambda: path.open("rb")) as file:
            return file.read(most) if status.st_size >= most else file.read()


def read_if_present(path: Path) -> bytes:
    return read_file(path) if os.path.exists(path) else b""


def read_sources(folder: Path) -> dict[Path, Source]:
    """Every TOML file in the folder."""
    sources: dict[Path, Source] = {}
    for path in toml_files(folder):
        try:
            sources[path] = read_file(path)
        except Refused as refusal:
            sources[path] = str(refusal)
    return sources


def make_folder(folder: Path) -> None:
    with refusing("create", folder):
        folder.mkdir(parents=True, exist_ok=True)


def write_file(path: Path, data: bytes) -> Stamp:
    """Replaces the file, or the one that it links to, in one step. Returns its new stamp."""
    with refusing("write", path):
        if os.path.exists(path) and not os.path.isfile(path):
            path.write_bytes(data)  # a pipe or a device, which must not be replaced
            return ()
        target = resolved(path)
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, "The file is read-only")
        draft = target.with_name(f"{_draft_prefix(target)}{os.urandom(4).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                if mode is not None:
                    with suppress(OSError):  # some disks keep no permissions
                        os.chmod(draft, mode)
                file.write(data)
                file.flush()
                flush_to_disk(file.fileno())
            retrying(lambda: os.replace(draft, target))
        except BaseException:
            with suppress(OSError):
                draft.unlink()
            raise
    return stamp(target)


def sweep_drafts(target: Path) -> None:
    """Removes what killed writers left beside a file. Call it only with the lock held."""
    prefix = _draft_prefix(target)
    with suppress(OSError):
        for name in os.listdir(target.parent):
            if name.startswith(prefix) and name[len(prefix) + 8 :] == ".tmp":
                os.unlink(target.parent / name)


def _draft_prefix(target: Path) -> str:
    return f".{target.name[:55]}.tgh-"


def unused(folder: Path, stem: str, suffix: str) -> Path:
    """`stem.suffix`, else `stem-2.suffix`, and so on."""
    path, number = folder / f"{stem}{suffix}", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path
