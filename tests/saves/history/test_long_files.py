"""Differences between long versions, whose shared start and end are passed over."""

from random import Random

import pytest

from saves.history.deltas import apply_difference, checksum, difference


@pytest.mark.parametrize("seed", range(40))
def test_a_difference_gives_the_new_version_and_is_small(seed):
    random = Random(seed)
    old = b"".join(b"line %d\n" % (n * (seed % 4)) for n in range(random.randrange(5000)))
    at = random.choice([0, len(old), random.randrange(len(old) + 1)])
    new = old[:at] + random.choice([b"", b"new\n", b"line 0\n"]) + old[at + random.randrange(30) :]
    for before, after in ((old, new), (new, old)):
        delta = difference(before, after)
        assert apply_difference(before, delta, checksum(after)) == after
        assert len(delta) < 300 or not seed % 4


def test_edits_far_apart_in_one_long_line_are_stored_small():
    old = Random(1).randbytes(45_000).hex().encode()
    for new in (old[:300] + b"new" + old[300:80_000] + old[80_010:], old[45_001:] + old[:45_001]):
        delta = difference(old, new)
        assert apply_difference(old, delta, checksum(new)) == new
        assert len(delta) < 300
