"""What an ACE table with real dice does between fights."""

import pytest

from rules.base.dice import parse
from rules.base.errors import Malformed
from rules.engine.roll_prompts import reader
from tests.screens.player import Player

PARTY = (
    "new Dagna --game ace --class warrior --hp 12 --bare",
    "new Pip --class rogue --hp 8 --bare",
    "gain Dagna potion of healing",
)


@pytest.mark.parametrize("keys", [". share space xp enter", "P xp enter party enter"])
def test_xp_is_shared_with_no_command_line(tmp_path, keys):
    player = Player(tmp_path, *PARTY)
    for key in keys.split():
        player.press(key).finish_work()
    player.press("300 enter")
    assert [player[name]["xp"] for name in ("Dagna", "Pip")] == [150, 150]


@pytest.mark.parametrize("wounds", [("damage Pip 2",), ("damage Pip 8", "damage Dagna 1")])
def test_a_potion_can_go_to_a_friend_who_needs_it_more(tmp_path, wounds):
    player = Player(tmp_path, *PARTY, *wounds)
    before = player["Pip"]["hp"]
    assert "Who drinks the potion of healing?" in player.command("use Dagna potion").text
    assert player.press("down enter")["Pip"]["hp"] > before


def test_the_wounded_drink_their_own_potion_unasked(tmp_path):
    player = Player(tmp_path, *PARTY, "damage Pip 2", "damage Dagna 2").command("use Dagna potion")
    assert (player["Dagna"]["hp"], player["Pip"]["hp"]) == (12, 6)


def test_a_nought_is_the_top_face_of_ten_sided_dice_only():
    def read(dice, typed):
        return reader(parse(dice).terms, False)(typed)

    assert (read("d100", "00"), read("d100", "07"), read("d10", "0")) == ([100], [7], [10])
    for dice in ("d20", "2d10"):
        with pytest.raises(Malformed, match="cannot show 0"):
            read(dice, "0")
