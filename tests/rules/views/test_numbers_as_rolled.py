"""The sheet's numbers are those that a roll would use."""

from rules.views.creatures import character_sheet
from tests.green_hack import new, table, wield
from tests.table import Table


def sheet(t, name):
    return character_sheet(t.play, t.play.character(name))


def test_bless_adds_1_to_attacks_and_saves_and_nothing_to_ac():
    t = table(new("cleric", 3, "bless"), *wield("Odo", "mace +1"), "cast Odo bless --yes")
    s = sheet(t, "Odo")
    assert {n.name: n.value for n in s.numbers} == {"MEL": 15, "RAN": 14, "AC": 7}
    assert s.numbers[0].working == "start 13 + Bless 1 + magic 1"
    assert {(score.value, score.modifier) for score in s.scores} == {(10, "+1")}
    for what, highest in (("MEL", 15), ("RAN", 14), ("AC", 7), ("STR", 11)):
        assert t.do(f"test Odo {what} --dice {highest}").data["success"]
        assert not t.do(f"test Odo {what} --dice {highest + 1}").data["success"]


def test_a_level_reports_the_bab_that_is_rolled():
    t = Table("ace").do(
        "new Kael --game ace --class warrior --race dwarf --stats 10,10,10,10,10,10 --bare",
        *wield("Kael", "hand axe"),
        "set Kael level 2",
        "level Kael --yes",
    )
    assert sheet(t, "Kael").numbers[0].shown == "+3"  # a level 3 warrior's 2, and 1 with an axe
    assert "BAB +3" in " ".join(t.log)
