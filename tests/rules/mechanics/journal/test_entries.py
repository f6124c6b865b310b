"""Reading a line of the journal that was edited by hand."""

import pytest

from rules.mechanics.journal.entries import read_entry


@pytest.mark.parametrize(
    ("tags", "kind", "for_players"),
    [("players, fight", "fight", True), ("Player", "note", True), ("players, gm", "note", False)],
)
def test_tags_come_in_any_order_and_gm_wins_over_players(tags, kind, for_players):
    entry = read_entry(f"[{tags}] A secret door")
    assert (entry.text, entry.kind, entry.for_players) == ("A secret door", kind, for_players)
