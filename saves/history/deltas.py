"""One version of a file, stored as its difference from another."""

import zlib
from functools import lru_cache
from itertools import accumulate

import msgspec

_PIECE = 2_000  # bytes; a longer paragraph is compared by its lines, and a longer line in parts
_BLOCK = 4_096
_NEAR = 100_000
_WINDOW = 32_768  # all that zlib looks back over
# In order, stretches of the old version as (start, end), and the lengths of new ones.
_Plan = list[tuple[int, int] | int]
_read_delta = msgspec.msgpack.Decoder(tuple[_Plan, bytes]).decode


@lru_cache(maxsize=4)  # a step asks for its two versions' several times
def checksum(data: bytes) -> int:
    return zlib.crc32(data) << 31 ^ zlib.adler32(data)


def as_tgh_writes(data: bytes) -> bytes:
    """Returns a file without the byte order mark and line ends that Windows tools give it."""
    return data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")


def difference(old: bytes, new: bytes) -> bytes:
    """Returns what `apply_difference` needs to make the new version from the old."""
    head, tail = _same_at_ends(old, new)
    pieces = _pieces(old[head : len(old) - tail])
    starts = dict(zip(pieces, accumulate(map(len, pieces), initial=head), strict=False))
    plan: _Plan = []
    fresh: list[bytes] = []
    start, end = 0, head  # of the stretch that is being kept
    for piece in _pieces(new[head : len(new) - tail]):
        if old.startswith(piece, end):
            end += len(piece)
            continue
        plan += [(start, end)] if end > start else []
        found = starts.get(piece, -1)
        if found < 0 and len(piece) == _PIECE:  # part of a long line, which an edit has shifted
            found = old.find(piece, max(0, end - _NEAR), end + _NEAR)
        if found >= 0:
            start, end = found, found + len(piece)
        else:
            start = end
            plan.append(len(piece))
            fresh.append(piece)
    plan += [(start, end)] if end > start else []
    plan += [(len(old) - tail, len(old))] if tail else []
    packer = zlib.compressobj(3, zdict=_dropped(old, plan))
    return msgspec.msgpack.encode((plan, packer.compress(b"".join(fresh)) + packer.flush()))


def apply_difference(old: bytes, delta: bytes, expected: int) -> bytes | None:
    """Returns the new version, or None unless it comes out with the expected checksum."""
    try:
        plan, packed = _read_delta(delta)
        fresh = zlib.decompressobj(zdict=_dropped(old, plan)).decompress(packed)
    except (msgspec.DecodeError, zlib.error):
        return None
    parts, at = [], 0
    for part in plan:
        if isinstance(part, int):
            parts.append(fresh[at : at + part])
            at += part
        else:
            parts.append(old[part[0] : part[1]])
    new = b"".join(parts)
    return new if checksum(new) == expected else None


def _same_at_ends(old: bytes, new: bytes) -> tuple[int, int]:
    """Returns the sizes of a start and an end that both share, such as most of a long journal."""
    most, head, tail = min(len(old), len(new)) - _BLOCK, 0, 0
    while head <= most and old.startswith(new[head : head + _BLOCK], head):
        head += _BLOCK
    while head + tail <= most and old.endswith(
        new[-tail - _BLOCK : len(new) - tail], 0, len(old) - tail
    ):
        tail += _BLOCK
    return head, tail


def _pieces(data: bytes) -> list[bytes]:
    *paragraphs, last = data.split(b"\n\n")
    pieces = []
    for paragraph in [*(paragraph + b"\n\n" for paragraph in paragraphs), last]:
        if len(paragraph) <= _PIECE:
            pieces.append(paragraph)
        else:
            for line in paragraph.splitlines(keepends=True):
                pieces += [line[at : at + _PIECE] for at in range(0, len(line), _PIECE)]
    return pieces


def _dropped(old: bytes, plan: _Plan) -> bytes:
    """Returns what was not kept. A new piece is mostly some of this, slightly changed."""
    dropped, at = [b"\n"], 0
    for start, end in sorted(part for part in plan if isinstance(part, tuple)):
        dropped.append(old[at:start])
        at = max(at, end)
    return b"".join([*dropped, old[at:]])[:_WINDOW]
