"""What a lone player reaches for when their friends and foes are not listed."""

import pytest

from rules.base.errors import Refused
from rules.views.lone_moves import moves
from tests.screens.player import Player
from tests.table import Table

ILSE = "new Ilse --class conjurer --spell sleep --gold 10 --bare"
PRIEST = (
    "new Borin --game ace --class priest --race human --level 3 --stats 10,10,10,10,10,10 --bare"
)


def test_a_ward_against_evil_is_in_what_the_foes_need(tmp_path):
    player = Player(tmp_path, PRIEST)
    assert "(foes need 10+)" in player.text
    assert "(foes need 10+, or 12+ if evil)" in player.press("c protection enter enter").text


@pytest.mark.parametrize("foe", ["Goblin", "Skeleton"])
def test_a_listed_foe_has_only_its_own_need(foe):
    table = Table("ace").do(PRIEST, "cast Borin protection from evil --on Borin", f"foe {foe}")
    assert moves(table.play, "Borin", foe)[1].detail.count("+") == 1


def test_giving_with_nobody_listed_says_what_to_do():
    with pytest.raises(Refused, match="drop the item or spend the gold"):
        Table().do(ILSE).do("give Ilse", answers=[])


@pytest.mark.parametrize("word", ["drop", "away"])
def test_the_menu_parts_with_an_item(tmp_path, word):
    player = Player(tmp_path, ILSE, "gain Ilse idol").press(f". {word} enter idol enter")
    assert "idol" not in [item["name"] for item in player["Ilse"]["items"]]


def test_a_lone_players_note_is_said_to_be_theirs_and_is_not_shared(tmp_path):
    player = Player(tmp_path, ILSE).press("J")
    assert '"the GM" here is you' in player.text
    player.press("Aldous_lies enter")
    assert player.saved.party.journal[0].text.endswith("[note] Aldous lies")


def test_each_game_measures_a_spells_victims_in_its_own_unit():
    green = Table().do(ILSE, "cast Ilse sleep --dice 15")
    assert any("takes up to 15 HD (" in line for line in green.log)
    for die, amount in ((1, "1 level"), (3, "3 levels")):
        ace = Table("ace").do(PRIEST, f"cast Borin hold person --dice {die}")
        assert any(f"takes up to {amount} (" in line for line in ace.log)


def test_the_summary_follows_each_tick_of_a_spell(tmp_path):
    player = Player(tmp_path).press(
        "n enter enter conjurer enter enter enter enter Ilse enter enter"
    )

    def summary():
        return player.text.partition("Ilse Conjurer 1")[2]

    before = summary()
    player.press("space")
    assert summary() != before


def thief(level):
    return (
        f"new Pim --class thief --level {level} --stats 10,10,10,10,10,10 --bare",
        *("gain Pim sword", "equip Pim sword", "gain Pim dagger --plus 1", "equip Pim sword"),
    )


def hands(player):
    items = player.saved.party.characters[0].items
    return [i.name for i in items if i.equipped], [i.name for i in items if i.off_hand]


@pytest.mark.parametrize(
    ("level", "keys", "held"),
    [
        (4, "off enter", (["Sword"], ["Dagger +1"])),
        (4, "enter", (["Dagger +1"], [])),
        (3, "", (["Dagger +1"], [])),
    ],
)
def test_only_a_thief_with_two_weapons_is_asked_which_hand(tmp_path, level, keys, held):
    player = Player(tmp_path, *thief(level)).press(f"i dagger enter {keys}")
    assert not player.asking
    assert hands(player) == held


def test_a_bow_is_never_a_second_weapon(tmp_path):
    player = Player(tmp_path, *thief(4), "gain Pim bow").press("i bow enter")
    assert hands(player) == (["Bow"], [])


def test_the_sheet_and_the_log_name_the_off_hands_weapon_when_it_is_next(tmp_path):
    player = Player(tmp_path, *thief(4), "equip Pim dagger --off-hand", "fight --dice 1")
    assert "a Sword 1-13" in player.text
    assert "a Dagger +1 1-14" in player.press("d a 19 enter").text
    assert "hits 1-14" in player.press("A").row("As it stands")
    assert "with the Dagger +1" in player.press("escape a").text
    assert "a Sword 1-13" in player.press("19 enter").text


def test_a_listed_foe_is_also_struck_with_a_named_off_hand():
    table = Table().do(*thief(4), "equip Pim dagger --off-hand", "foe ogre", "fight --dice 1")
    play = table.do("attack Pim ogre --dice 19").play
    assert str(play.game.matchup(play, "Pim", "Ogre").hits).startswith("4-14")
    table.do("attack Pim ogre --dice 19")
    assert ["with the Dagger +1" in line for line in table.log if "attacks" in line][-1]


def test_loot_that_cannot_be_read_stays_to_be_mended(tmp_path):
    player = Player(tmp_path, ILSE).press("g").paste("idol 35 gp key 2 gp").press("enter")
    assert "Cannot tell" in player.text
    assert "▌ idol 35 gp key 2 gp" in player.text
    player.press("end " + "backspace " * 9 + "enter")
    assert not player.asking
    assert [i.value for i in player.saved.party.characters[0].items if i.name == "idol"] == [3500]
