"""Keys in the prompt, where a question has a long list or asks for real dice."""

from tests.screens.player import Player

MAGE = "new Ida --game ace --class mage --level 3 --spell web --stats 10,10,10,10,10,10 --bare"


def test_minus_unticks_a_crowd_so_that_a_few_can_be_picked(tmp_path):
    player = Player(tmp_path, MAGE, "foe 14 goblin").command("cast Ida web")
    assert "14 ticked" in player.text
    assert "0 ticked" in player.press("-").text
    assert "2 ticked" in player.press("space down space").text
    assert player.press("enter").state.play["Goblin 3"].effects == ()


def test_tab_keeps_a_die_that_has_been_typed(tmp_path):
    player = Player(tmp_path, MAGE, "foe hill giant").press("5 d").command("attack Ida giant")
    assert "[19]" in player.press("1 9 tab tab").text
