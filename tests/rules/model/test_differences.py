"""Finding what an action changed, and taking just that back out of a later party."""

import pytest
from msgspec.structs import replace

from rules.model.differences import changed_paths, overlap, taken_back
from rules.model.party import GameSession, Item
from tests.green_hack import fork, new, table

BRANN = ("characters", "Brann")


@pytest.fixture
def t():
    return table(
        new("warrior"), new("thief"), "gain Brann rope", "gain Brann pole", "foe 2 goblin --hp 5"
    )


@pytest.mark.parametrize(
    ("line", "paths"),
    [
        ("damage Brann 1", [(*BRANN, "hp")]),
        ("item Brann sword notes Old", [(*BRANN, "items", "Sword")]),
        ("drop Brann sword", [(*BRANN, "items", "Sword")]),
        ("gain Brann idol", [(*BRANN, "items", "idol")]),
        ("damage goblin 2 1", [("fight", "foes", "Goblin 2", "hp")]),
        ("end", [("fight",)]),
    ],
)
def test_a_change_is_placed_as_closely_as_it_can_be(t, line, paths):
    after = replace(fork(t).do(line).party, journal=(GameSession(1, text="Noted"),))
    assert [*changed_paths(t.party, after)] == paths


def test_paths_overlap_when_one_is_within_the_other():
    assert overlap(BRANN, (*BRANN, "hp")) and overlap((*BRANN, "hp"), BRANN)
    assert not overlap((*BRANN, "hp"), (*BRANN, "items"))


@pytest.mark.parametrize(
    "deed", ["drop Brann rope", "gain Brann idol", "damage goblin 1 2", "stow Brann sword"]
)
@pytest.mark.parametrize("later", ["gain Brann mirror", "damage Pim 1", "damage goblin 2 1"])
def test_taking_a_deed_back_leaves_what_the_later_one_alone_would_have(t, deed, later):
    done = fork(t).do(deed)
    now = fork(done).do(later)
    assert taken_back(now.party, t.party, done.party) == fork(t).do(later).party


def test_items_of_one_name_are_taken_back_together_and_in_their_place():
    a, b, c, d = Item("A"), Item("B"), Item("B", count=2), Item("D")
    assert taken_back((d, a, b), (a, b, c), (a, b), "items") == (d, a, b, c)
    assert taken_back((a, b, c, d), (a, b), (a, b, c), "items") == (a, b, d)
    assert [*changed_paths((a, b, c), (b, c), ("items",))] == [("items", "A")]


@pytest.mark.parametrize(
    ("before", "after", "now", "left"),
    [
        (["x", "a"], ["x", "a\nb"], ["x", "a\nb\nc"], ["x", "a\nc"]),
        (["b\nb"], ["b\nb\nb"], ["b\nb\nb", "b\nb"], ["b\nb", "b\nb"]),
        (["x\nb\ny"], ["x\nb\ny\nb"], ["x\nb\ny\nb\nc"], ["x\nb\ny\nc"]),
        ([], ["a"], ["a\nb"], ["b"]),
        (["a"], ["b"], ["b\nc"], ["b\nc"]),
        (["a"], ["a\nb"], ["a\nc"], ["a\nc"]),
    ],
)
def test_only_the_lines_that_a_deed_wrote_leave_the_journal(before, after, now, left):
    def journal(texts):
        return tuple(GameSession(n, text=text) for n, text in enumerate(texts, 1))

    assert taken_back(*map(journal, (now, before, after)), "journal") == journal(left)
