"""A big fight, by keys and by mouse."""

import pytest

from tests.screens.player import Player

HORDE = ("foe 8 goblin --hp 5", "foe 4 hobgoblin", "foe 3 ghoul", "foe 2 ogre")


@pytest.fixture
def player(tmp_path):
    party = "new --count 6 --class thief --hp 90"
    return Player(tmp_path, party, *HORDE, "fight --dice 20,20,20,20,20,20").press("5")


def test_seventeen_foes_and_six_characters_all_show_with_their_marks(player):
    player.command("hide ghoul 2").command("hide ogres --as Monk").command("turn hobgoblin 3")
    player.command("foe 2 ghoul")
    assert all(name in player.text for name in player.saved.roster)
    assert "8 up" in player.row("Goblin ×8")
    assert "#3's go" in player.row("Hobgoblin ×4")
    assert "(2 unseen, 1 hidden)" in player.row("Ghoul ×5")
    assert "(as Monk)" in player.row("Ogre ×2")
    assert "┃" in player.row("Ogre ×2")
    assert "┃" not in player.row("hits")
    player.assert_fits()


def test_keys_act_on_the_group_or_on_one_of_it_once_it_is_open(player):
    assert "Damage to 8 x Goblin" in player.press("-").text
    player.press("1 enter enter down down - 2 enter")
    assert [foe.hp for foe in player.saved.foes[:8]] == [4, 2, 4, 4, 4, 4, 4, 4]
    assert "Goblin 2" in player.row("▶")
    assert "▸ Goblin ×8" in player.press("up up enter").row("▶")
    assert "HP 4 2 4" in player.text


def test_a_group_is_opened_aimed_at_and_picked_with_the_mouse(player):
    assert player.click("Ghoul ×3").state.selection.target == "Ghoul 1"
    assert "▸ Ghoul" in player.click("Ghoul ×3").row("▶")
    assert "▾ Ghoul" in player.click("Ghoul ×3").text
    assert "▸ Ghoul" in player.click("▾").text


def test_a_group_attacks_with_one_question_and_space_passes_them_all(player):
    player.press("a enter")
    assert "of 8 blows hit" in player.state.log[-1].text
    assert player.press("space").saved.fight.turn == "Hobgoblin 1"


def test_the_go_morale_a_rout_and_a_spell_are_a_few_keys_away(player):
    assert player.press("down down . take_the_go enter").saved.fight.turn == "Ghoul 1"
    assert player.press(". morale enter").state.log[-1].text.startswith("Ghoul morale")
    player.press("c light enter")
    assert any(line.text == "Ghoul 1 casts Light" for line in player.state.log)
    assert "Routed" in player.press("down . flee enter").row("Ogre ×2")


def test_tab_aims_at_the_next_kind(player):
    assert player.press("right tab tab").state.selection.target == "Ghoul 1"


def test_a_long_name_takes_the_room_that_a_foes_row_has(tmp_path):
    player = Player(tmp_path, "new --count 2", "foe 3 fire beetle").press("5")
    assert "Fire Beetle ×3" in player.text
    player.assert_fits()


def test_all_attack_before_initiative_names_the_key_that_moves_on(tmp_path):
    player = Player(tmp_path, "new --count 2", "foe 3 goblin").press("5 O")
    assert "`next` (Space, in the app)" in " ".join(player.text.split())


def test_one_who_died_before_the_fight_has_no_panel_in_it(tmp_path):
    party = ("new Ash --class thief", "new Birch --class thief", "new Cole --class thief")
    player = Player(tmp_path, *party, "condition Birch dead", "foe ogre", size=(140, 45)).press("5")
    assert "─ Cole " in player.text
    assert "─ Birch " not in player.text


def test_a_message_is_whole_in_a_window_that_has_narrowed_again(player):
    note = "note " + "a long way down " * 6 + "to the bottom"
    player.press("2").command("note short").resize(140, 45).command(note).resize(80, 24)
    assert "to the bottom" in "".join(player.text.splitlines()[-3:])


def test_the_mark_moves_to_a_foe_who_can_fight(tmp_path):
    lines = ("new Brann --class warrior --bare", "foe 3 goblin", "condition goblin 2 asleep")
    player = Player(tmp_path, *lines).press("5").command("damage goblin 1 50")
    assert player.state.selection.target == "Goblin 3"


def test_an_ace_foes_level_is_changed_in_its_editor(tmp_path):
    player = Player(tmp_path, "new Kael --game ace --class warrior --race human", "foe goblin")
    assert "LEVEL" in player.press("5").click("Goblin").press("enter").text
    player.press(" ".join(["down"] * 10)).press("enter ctrl+u 3 enter")
    assert player.saved.foes[0].level == 3
