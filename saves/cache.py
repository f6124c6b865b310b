"""The result of slow work, kept in a file for the next command. The file is safe to delete."""

import os
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec
import tomli

from rules.base.errors import Refused
from saves.files import Stamp, make_folder, read_file, stamp, sweep_drafts, write_file

T = TypeVar("T")
_MOST_BYTES = 500_000_000
_LOADED_AT = time.time_ns()


def cached(file: Path, inputs: object, kind: type[T], work: Callable[[], T]) -> T:
    """Returns what `work` would, which may depend only on `inputs` and on tgh itself.

    The file is a CRC, then the inputs whole, then the result. So it is used only if it is sound,
    and this very tgh made it from these very inputs. It is replaced in one step, and needs no lock.
    """
    if any(changed_at > _LOADED_AT for _, changed_at, *_ in _code_stamps()):
        return work()  # tgh was upgraded while it ran, so the stamps are not this code's
    versions = sys.version, msgspec.__version__, tomli.__version__
    key = msgspec.msgpack.encode((versions, _code_stamps(), inputs))
    with suppress(Refused, msgspec.DecodeError):
        data = read_file(file, _MOST_BYTES)
        if data.startswith(key, 4) and data[:4] == _crc(memoryview(data)[4:]):
            return msgspec.msgpack.decode(memoryview(data)[4 + len(key) :], type=kind)
    result = work()
    body = key + msgspec.msgpack.encode(result)
    with suppress(Refused):
        make_folder(file.parent)
        sweep_drafts(file)  # at worst another command's, which then keeps nothing
        write_file(file, _crc(body) + body)
    return result


def _crc(data: bytes | memoryview) -> bytes:
    return zlib.crc32(data).to_bytes(4)


@cache
def _code_stamps() -> list[Stamp]:
    """They differ after any upgrade or edit of the code and the books, whatever their version."""
    root, stamps = Path(__file__).parent.parent, []
    for package in ("rules", "saves"):
        for folder, folders, names in os.walk(root / package):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            stamps += [stamp(f"{folder}/{name}") for name in sorted(names)]
    return list(filter(None, stamps))
