"""The Baggage screen: finding a thing, moving it, and what is done with a whole purse."""

import pytest

from rules.verbs.call import read_line
from tests.screens.player import Player, key_event, keys_in, send
from tgh_tui.app import TghApp
from tgh_tui.cli.verbs import VERBS
from tgh_tui.launch import demo_session

LOOT = (
    "store Mule --carries 20",
    "hire Hob --wage 1 --share 0.5 --hp 4",
    "gain Mule 3 garnets (50 gp each)",
    "earn Mule 300",
)


@pytest.fixture
def player(tmp_path):
    people = ("new Brann --class warrior --gold 0 --bare", "new Odo --class cleric --gold 0 --bare")
    return Player(tmp_path, *people, "gain Brann rope", *LOOT).press("8")


def carried(player, name):
    return [item["name"].lower() for item in player[name]["items"]]


def test_a_stack_is_found_and_moved_in_two_keys(player):
    assert "Rope" not in player.press("garn").text
    player.press("enter 2")
    assert [(i["count"], i["value"]) for i in player["Odo"]["items"] if i["value"]] == [(3, 5000)]
    assert carried(player, "Mule") == []


def test_typing_a_holder_shows_their_things_and_coins_move_too(player):
    assert "Sword" not in player.press("mule").text
    player.press("escape coins enter 1")
    assert (player["Brann"]["copper"], player["Mule"]["copper"]) == (30_000, 0)


def test_the_widest_sum_stands_apart_from_the_longest_name(tmp_path):
    player = Player(tmp_path, "new Brann --class warrior --gold 0 --bare", "earn Brann 798.82")
    assert "Brann 798.82 gp" in player.press("8").text


def test_treasure_is_sold_and_shared_out_from_the_holders(player):
    player.press("tab down down down enter sell enter enter share enter")
    assert [player[name]["copper"] for name in ("Brann", "Odo", "Hob")] == [18_000, 18_000, 9_000]


def test_a_store_and_a_hireling_are_added_by_keys(player):
    player.press("tab end enter Ida enter 2 enter enter")
    assert (player["Ida"]["wage"], player["Ida"]["share"]) == (200, 0)
    player.press("end up enter Chest enter enter")
    assert player["Chest"]["carries"] is None


def test_keys_act_on_the_thing_under_the_cursor_and_one_click_only_picks(player):
    player.click("arnet")
    assert not player.asking
    player.press("ctrl+s enter")
    assert player["Mule"]["copper"] == 35_000


def test_with_nobody_it_offers_a_store(tmp_path):
    assert "A mule, cart or chest" in Player(tmp_path).press("8 enter").text


@pytest.mark.parametrize("keys", ["8 end", "8 garn enter"])
@pytest.mark.parametrize("game", ["green-hack", "ace"])
def test_picture(snap_compare, tmp_path, game, keys):
    session = demo_session(tmp_path, game)
    for line in LOOT:
        session.run(read_line(f"{line} --seed 1", VERBS))

    async def play(pilot):
        await send(pilot, *map(key_event, keys_in(keys)))

    assert snap_compare(TghApp(session, seed=1), terminal_size=(80, 24), run_before=play)
