"""What each screen is for."""

import pytest

from tests.screens.player import Player

BRANN = "new Brann --class warrior --stats 9,10,12,9,9,11 --hp 20 --gold 100 --bare"
YSOLDE = "new Ysolde --class conjurer --stats 9,10,12,15,9,9 --hp 8 --spell sleep --bare"


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path, BRANN, YSOLDE)


def test_the_shop_shows_what_a_purchase_would_do(player):
    row = player.press("3 / chain").row("Purse")
    assert all(part in row for part in ("Purse 25 gp", "Load 1/9 → 2/9", "AC 7 → 11", "Fits"))
    assert "d8, about 9 meals" in player.press("escape / preserved").text
    assert "Not for Conjurer" in player.press("escape ] / leather").text
    assert player["Brann"]["copper"] == 10000


def test_the_pack_sells_for_half_and_gives(player):
    player.press("3 / leather enter / rope enter tab end ctrl+g enter end ctrl+s")
    assert player["Brann"]["copper"] == 10000 - 500 - 50 + 250
    assert player["Ysolde"]["items"][-1]["name"] == "50' Rope"


def test_the_sheet_shows_parts_and_edits(player):
    player.command("buy brann leather --ready").press("2")
    assert "Leather 9" in player.row("AC    ")
    assert player.press("down down enter 16 enter")["Brann"]["stats"]["STR"] == 16
    player.press("end").click("Notes").click("Notes").press("owes ctrl+j Odo enter")
    assert player["Brann"]["notes"] == "owes\nOdo"


def test_spells_are_learnt_memorised_cast_and_restored(player):
    player.press("] 4 / magic_m enter ctrl+r")
    assert player["Ysolde"]["memorised"] == ["Magic Missile"]
    assert "●○" in player.press("enter").row("Arcane  1")
    assert player.press("* enter")["Ysolde"]["slots"] == [2]


@pytest.mark.parametrize("size", [(80, 24), (60, 18)])
def test_twenty_foes_never_push_the_party_off(tmp_path, size):
    player = Player(tmp_path, "new --count 6", "foe 20 goblin", "fight", size=size)
    names = player.saved.roster
    for _ in range(12):
        rows = [line for line in player.press("space space").text.splitlines() if "hits" in line]
        assert all(any(name in row for row in rows) for name in names)
        assert player.state.selection.cursor.removeprefix("Goblin ") in player.row("▶")


def test_the_chosen_foe_sets_everyones_numbers(player):
    player.command("foe goblin").command("foe ogre")
    assert "hits 1-13 65%  defends 1-7 35%" in player.row("Brann ")
    assert "hits 4-13 50%  defends 4-7 20%" in player.press("right").row("Brann ")


def test_a_pasted_stat_line_becomes_a_foe(player):
    player.press("5").paste("Ash Hound (AC 5; HD 2+1; hp 10;\r\n#AT 1; D 2-8; MV 150'; ML 9)")
    player.press("enter")
    assert (player["Ash Hound"]["hd"], player["Ash Hound"]["hp"]) == (2, 10)


def test_one_key_lights_the_next_torch(player):
    player.command("gain brann torches").press("l d w 1 enter w 2 enter j")
    assert "light Brann's next Torch" in player.text
    torches = player.press("o")["Brann"]["items"][-1]
    assert (torches["count"], torches["usage_die"], torches["lit"]) == (5, 6, True)


def test_the_forecast_fills_in_and_gives_way_to_any_key(player):
    before = player.command("foe 2 goblin").saved.party
    assert "over 300 fights" in player.command("forecast --fights 300").finish_work().text
    player.press("escape F 1").finish_work()
    assert (player.state.screen, player.saved.party) == ("table", before)
    assert "Forecast" not in player.text


def test_the_rules_open_on_what_is_selected_and_mark_rulings(player):
    assert "Ogre" in player.command("foe ogre").press("6").row("▶")
    assert "Our ruling" in player.press("/ sleep").text


def test_parties_are_made_and_switched(player):
    player.press("p new enter Second enter adv enter N")
    assert (player.saved.party.name, player.saved.party.game) == ("Second", "ace")
    assert "Brann" in player.press("p first enter").text


def test_a_spell_shows_its_test_before_the_target_is_chosen(tmp_path):
    odo = "new Odo --class cleric --level 9 --stats 9,9,9,9,14,9 --spell finger of death --bare"
    player = Player(tmp_path, odo, "foe ogre", "foe ghoul").press("1")
    assert "Odo banishes Ghoul: needs 2-14 65%" in player.text
    assert "Odo tests WIS on Ogre: needs 4-14 55%" in player.press("c enter").text


def test_a_swarm_is_added_by_name(player):
    assert player.press("f 100_goblin_swarm enter")["Goblin Swarm"]["hd"] == 20


def test_foes_who_cannot_act_cost_no_keys(player):
    player.command("foe 3 goblin").command("fight --dice 20,1")
    player.command("cast ysolde sleep --dice 10")
    assert "end the fight" in player.text
    assert player.press("space").saved.fight.turn == "Brann"


def test_one_key_makes_every_remaining_foe_attack(player):
    player.command("set ysolde max_hp 50").command("heal ysolde 50").command("remove brann")
    player.command("foe 4 goblin").command("fight --dice 20").press("a O")
    log = [line.text for line in player.state.log]
    assert all(sum(f"against Goblin {n}:" in text for text in log) == 1 for n in range(1, 5))
    assert player.saved.fight.turn == "Ysolde"


def test_a_table_can_stop_being_asked_about_blows_that_fell_nobody(player):
    player.command("buy brann small shield --ready").command("foe ogre")
    player.command("attack ogre brann --dice 15,2").press("stop enter")
    assert not player.command("attack ogre brann --dice 15,9").asking
    assert "Sunder" in player.command("attack ogre brann --dice 15,9").text


def test_a_row_warns_of_an_immunity(player):
    assert "cannot harm" in player.command("foe wight").row("Brann ")


def test_better_loot_is_offered(player):
    assert player.press("g chain_mail enter o")["Brann"]["ac"] == 11


def test_a_slot_is_spent_without_a_casting(player):
    assert player.press("j M enter")["Ysolde"]["slots"] == [1]


@pytest.mark.parametrize("watching", [False, True])
def test_a_window_opens_despite_an_unknown_theme(player, tmp_path, watching):
    (tmp_path / "settings.toml").write_text('theme = "purple"')
    assert "Brann" in Player(tmp_path, watching=watching).text


def test_a_foes_stated_blow_asks_who_takes_it(player):
    player.command("foe ogre --hp 30").press("k")
    assert player.state.selection.cursor == "Ogre"
    player.press("h yso enter 3 enter")
    assert (player["Ysolde"]["hp"], player["Ogre"]["hp"]) == (5, 30)


def test_the_table_follows_a_foes_aura(tmp_path):
    (tmp_path / "homebrew").mkdir()
    (tmp_path / "homebrew" / "dread.toml").write_text(
        'game = "green-hack"\n[[monsters]]\nname = "Dread"\nhd = 1\n'
        'aura = [{ to = ["attack"], add = -5 }]'
    )
    player = Player(tmp_path, BRANN, "foe dread --hp 4", "foe ogre").press("1")
    assert "MEL 8   RAN 8" in player.text
    assert " 8   8 " in player.command("new Pim").press("up").row("▶")
    assert " 13  13 " in player.command("damage dread 4").row("▶")


def test_a_click_on_someone_elses_panel_selects_them_and_does_no_more(tmp_path):
    player = Player(tmp_path, BRANN, YSOLDE, size=(200, 60)).click("Staff")
    assert (player.state.selection.character, player.asking) == ("Ysolde", False)


BLOCK = "Bog Hag\nArmour Class\t5 [14]\nHit Dice\t3 (13hp)\nAttacks\t2 x claw (1d6)\nMorale\t9"


@pytest.mark.parametrize("keys", ["5", "f", ": foe_", ": foe_--block_"])
def test_a_paste_keeps_its_lines_and_tabs_and_is_shown_before_it_is_added(player, keys):
    player.press(keys).paste(BLOCK.replace("\n", "\r\n")).press("" if keys == "5" else "enter")
    assert "Add Bog Hag as read?" in player.text
    player.press("hd enter 4 enter notes enter _and_green enter enter")
    assert (player["Bog Hag"]["hd"], player["Bog Hag"]["hp"]) == (4, 13)
    assert player["Bog Hag"]["notes"].endswith("and green")


def test_foes_are_hidden_disguised_and_revealed_with_a_key_and_marked(player):
    assert "(unseen)" in player.command("foe ogre").press("home").row("Ogre ")
    assert "unseen" not in player.press("V").text
    assert "(hidden)" in player.press("H").text
    assert "(as Beggar)" in player.press("@ Beggar enter").text
    assert player.press("V").saved.foes[0].alias == ""
    assert "Brann is no foe" in player.press("down H").text


def test_a_foes_sheet_is_edited_and_gives_way_to_any_key(player):
    player.command("foe ogre --hp 30").press("home enter down enter 12 enter")
    assert player["Ogre"]["hp"] == 12
    assert player.press("- 2 enter")["Ogre"]["hp"] == 10


def test_the_sheet_shows_and_edits_secrets(player):
    player.command("item brann sword secret cursed").press("2")
    assert "secret: cursed" in player.text
    player.press("end").click("Secret").click("Secret").press("a_spy enter")
    assert player.saved["Brann"].secret == "a spy"
    assert "a spy" in player.row("Secret")


def test_a_large_party_scrolls_under_its_header(tmp_path):
    player = Player(tmp_path, "new --count 30").press("end")
    assert player.saved.roster[-1] in player.row("▶")
    assert "Name" in player.text
    assert player.saved.roster[0] in player.press("home").row("▶")
