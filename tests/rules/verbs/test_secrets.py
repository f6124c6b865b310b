"""The false names that `hide` gives."""

import pytest

from tests.meeting import green


@pytest.mark.parametrize(
    ("lines", "aliases"),
    [
        (["hide goblin 2 --as Child"], ["", "Child 1"]),
        (["hide goblin 2 --as Child"] * 2, ["", "Child 1"]),
        (["hide goblin 2 --as Child", "hide goblin 1 --as Child"], ["Child 2", "Child 1"]),
        (["hide goblin 2 --as Guard 7"], ["", "Guard 7"]),
        (["remove goblin 1", "hide goblin 2 --as Child"], ["Child"]),
    ],
)
def test_a_disguise_is_numbered_afresh_and_only_among_fellows(lines, aliases):
    assert [foe.alias for foe in green("foe 2 goblin", *lines).party.foes] == aliases
