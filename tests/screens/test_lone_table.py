"""The Table of a party of one. Keys are counted without the digits that the dice show."""

import pytest

from tests.screens.player import Player

STATS = "--stats 14,12,10,14,14,10 --hp 30"
WARRIOR = (f"new Brann --class warrior {STATS} --gold 300", "light Brann torch")
THIEF = (f"new Pim --class thief {STATS}",)
CLERIC = (f"new Odo --class cleric --level 3 --spell bless {STATS}", "light Odo torch")
CONJURER = (
    f"new Ysolde --class conjurer --level 10 --spell sleep --spell shield {STATS}",
    *(f"learn Ysolde {spell}" for spell in ("knock", "fireball", "teleport", "meteor swarm")),
    "gain Ysolde wand of magic missile (3 charges)",
    "gain Ysolde potion of healing",
    "light Ysolde torch",
    "cast Ysolde shield",
)
PRIEST = (f"new Mira --game ace --class priest --level 10 {STATS}", "light Mira torch")
ROGUE = (f"new Kael --game ace --class rogue {STATS}",)
TWO_LISTS = (f"new Mira --game ace --class mage/priest --race elf --level 10 {STATS} --yes",)


def real(folder, *lines):
    return Player(folder, *lines).press("d")


def says(player, *phrases):
    text = player.text
    assert not [phrase for phrase in phrases if phrase not in text], text


def item(player, who, word):
    return next(each for each in player[who]["items"] if word in each["name"])


@pytest.mark.parametrize("party", [WARRIOR, THIEF, CLERIC, CONJURER, PRIEST, ROGUE, TWO_LISTS])
def test_all_that_play_needs_is_in_sight_at_80x24(tmp_path, party):
    player = Player(tmp_path, *party)
    says(player, "30/30", "AC ", "STR 14", "CHA 1", " gp", "Foe's", "Log")
    play = player.saved
    character = play.characters[0]
    says(player, *(play.book.spells[id].name for id in character.spells))
    says(player, *(effect.name for effect in character.effects))
    screen = player.app.screen
    assert all(len(box.lines) <= box.region.height - 2 for box in screen.board.boxes[::2])
    assert player.text.count("●") >= sum(player[character.name].get("slots") or ())


def test_a_priests_whole_list_and_a_full_spellbook_fit(tmp_path):
    says(Player(tmp_path / "a", *PRIEST), "Command", "Resist Cold", "Raise Dead", "lit 1h")
    player = Player(tmp_path / "b", *CONJURER)
    for spell in player.saved.book.spells.values():
        if spell.list == "arcane" and spell.id not in player.saved.characters[0].spells:
            player.command(f"learn {spell.id} --yes")
    says(player, "1 ●●●○", "7 ●", "Torches x6 d6", "3 charges", "Shield 20 AP")
    assert "Meteor Swarm" in player.press("end").text


@pytest.mark.parametrize("size", [(60, 18), (72, 20), (100, 30), (110, 35), (200, 60)])
@pytest.mark.parametrize("party", [WARRIOR, CONJURER, TWO_LISTS])
def test_the_cursor_reaches_every_entry_at_any_size(tmp_path, party, size):
    player = Player(tmp_path, *party, size=size)
    player.assert_fits()
    board = player.app.screen.board
    reached, waiting = {board.cursor}, [board.cursor]
    while waiting:
        board.cursor = waiting.pop()
        near = {move(by) for move in (board.beside, board.above_or_below) for by in (-1, 1)}
        waiting += near - reached
        reached |= near
    assert reached == set(board.places)


@pytest.mark.parametrize(
    ("party", "keys", "result"),
    [
        (WARRIOR, "a 5 enter 3 enter", ("HITS", "deals 3")),
        (WARRIOR, "a 1 enter", ("MISSES",)),
        (WARRIOR, "! 5 enter", ("HOLDS",)),
        (WARRIOR, "! 19 enter 9 enter enter", ("IS HIT", "takes 9")),
        (THIEF, "! 20 enter 3 enter", ("IS HIT HARD", "takes 6")),
        (THIEF, "! 19 enter -4 enter", ("IS HIT", "takes 4")),
        (WARRIOR, ") 19 enter 3 enter", ("sunders",)),
        (WARRIOR, "^ 14 enter", ("STR manoeuvre", "PASSES  needs 1-14")),
        (THIEF, "( 19_5 enter 3_4 enter", ("HITS", "deals 7")),
        (CLERIC, "( 5 enter 4 enter", ("PASSES",)),
    ],
)
def test_each_roll_takes_one_key_and_the_dice(tmp_path, party, keys, result):
    player = real(tmp_path, *party).press("# 2 enter").press(keys)
    says(player, *result)
    assert not player.asking


def test_a_critical_is_called_out_until_it_is_undone(tmp_path):
    player = real(tmp_path, *WARRIOR)
    says(player.press(f"a {player['Brann']['mel']} enter 4 enter"), "CRITICAL!", "deals 8")
    assert "CRITICAL" in player.press("down").text
    assert "CRITICAL" not in player.press("z").text


def test_second_wind_is_one_key_and_is_restored_where_it_is_shown(tmp_path):
    player = real(tmp_path, *WARRIOR, "damage Brann 10", "fight").press("Q 6 enter")
    says(player, "26/30", "Second Wind ○ in 1h")
    says(player.click("Second Wind ○").press("*"), "Second Wind ●")
    says(player.press("M"), "Second Wind ○", "26/30")


def test_the_number_called_changes_the_odds_and_can_be_forgotten(tmp_path):
    player = Player(tmp_path / "a", *CLERIC)
    says(player.press("# 3 enter"), "Foe's HD 3", "Banish 3-16 70%")
    says(player.press("# enter"), "Foe's HD ?", "Banish 1-16 80%")
    says(player.press("# x enter"), "Foe's HD ?", "! ")
    player = real(tmp_path / "b", *ROGUE)
    says(player.press("a 10 enter 2 enter"), "up to AC 11")
    says(player.press("# 15 enter"), "Foe's AC 15", "14+ 35%")
    says(player.press("! 4 enter"), "26/30")


def test_a_key_that_does_not_apply_says_why(tmp_path):
    says(Player(tmp_path / "a", *CLERIC).press(")"), "sundering a shield, which Odo cannot do")
    says(Player(tmp_path / "c", *ROGUE).press("("), "banishing undead, which Kael cannot do")
    bare = Player(tmp_path / "b", "new Brann --class warrior --bare")
    says(bare.press(")"), "Brann has no shield")


@pytest.mark.parametrize("party", [CLERIC, PRIEST])
def test_space_starts_a_fight_and_passes_rounds_and_e_ends_it(tmp_path, party):
    player = Player(tmp_path, *party)
    assert "Round 1" in player.press("space").text.splitlines()[1]
    assert "Round 3" in player.press("space space").text.splitlines()[1]
    assert "Round 3" in Player(tmp_path).text.splitlines()[1]
    assert player.press("e").saved.fight is None


def test_one_click_picks_and_then_pips_spend_and_restore(tmp_path):
    player = Player(tmp_path, *CLERIC)
    x, y = player.find("1 ●●●")
    assert player.click_at(x + 2, y)["Odo"]["slots"] == [3, 2]
    assert player.click_at(x + 2, y)["Odo"]["slots"] == [2, 2]
    assert player.click_at(x + 4, y)["Odo"]["slots"] == [3, 2]
    assert player.click("Bless")["Odo"]["slots"] == [3, 2]
    assert player.click("Bless")["Odo"]["slots"] == [3, 1]


def test_a_click_on_what_the_keys_picked_still_only_picks(tmp_path):
    player = Player(tmp_path, *CLERIC).press("tab").click("1 ●●●")
    assert player["Odo"]["slots"] == [3, 2]


def test_slots_dice_and_charges_are_spent_and_restored_by_key(tmp_path):
    player = Player(tmp_path, *CONJURER)
    assert player.press("tab M")["Ysolde"]["slots"][0] == 2
    assert player.press("* *")["Ysolde"]["slots"][0] == 4
    says(player.press("*"), "nothing there to restore")
    assert item(player.click("Rations").press("M M"), "Ysolde", "Rations")["usage_die"] == 4
    assert item(player.press("*"), "Ysolde", "Rations")["usage_die"] == 6
    assert item(player.click("charges").press("enter"), "Ysolde", "wand")["charges"] == 2
    assert item(player.press("*"), "Ysolde", "wand")["charges"] == 3


def test_the_background_is_used_spent_and_restored(tmp_path):
    player = Player(tmp_path, *THIEF).click("Background")
    says(player.press("M"), "Background ○ next session")
    says(player.press("* enter dex enter"), "Advantage: background", "Background ○")


def test_cast_asks_for_its_spell_wherever_the_cursor_is(tmp_path):
    player = Player(tmp_path, *CONJURER).click("Fireball").press("c sleep enter")
    says(player, "Sleep takes up to")
    assert player["Ysolde"]["slots"][:3] == [2, 3, 3]


@pytest.mark.parametrize("keys", ["Y", ". make_up enter"])
def test_inventing_is_a_key_and_is_on_the_menu(tmp_path, keys):
    player = Player(tmp_path, *CLERIC).press(f"{keys} wand enter [Twig] enter 3 enter enter")
    says(player, "[Twig]", "3 charges")


def test_the_table_follows_the_size_of_the_party(tmp_path):
    player = Player(tmp_path)
    says(player, "someone else's table")
    says(player.command("new Odo --class cleric"), "Foe's HD")
    assert "Foe's HD" not in player.command("new Pim --class thief").text
    says(player.command("bench Pim"), "Foe's HD", "Odo Cleric 1")
    says(player.command("remove Pim").command("remove Odo"), "Nobody is here yet")


def test_listed_foes_go_to_the_fight_screen_and_the_sheet_aims_at_them(tmp_path):
    player = Player(tmp_path, *CLERIC).command("foe ogre --hp 50")
    assert player.state.screen == "fight"
    says(player.press("1 d"), "Against Ogre")
    assert player.press("a 6 enter 3 enter")["Ogre"]["hp"] == 47
