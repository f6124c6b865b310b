"""Whole evenings, by keys alone, through the real app and with real dice."""

from tests.screens.player import Player


def evening(folder, script):
    """One launch, with every key sent at once. Gives the last screen."""
    player = Player(folder).press(script)
    screen = "" if player.has_quit else player.text
    player.close()
    return screen


def made(scores, class_, hp, name, gold, spells="", party=""):
    """Scores, class, level, HP, background, name, weapon, spells, coins, and so to shop."""
    return (
        f"{scores} enter enter {class_} enter enter ={hp} enter 3 enter {name} enter enter "
        f"{spells} ={gold} enter {party} enter"
    )


def test_an_evening_of_the_green_hack(tmp_path):
    evening(
        tmp_path,
        f"""
        n enter {made("14_10_12_9_9_11", "war", 12, "Brann", 100, party="Crypt enter")}
        chain enter / torch enter small_sh enter ctrl+s torch enter all enter torch enter
        ctrl+n {made("11_9_13_10_15_12", "cle", 9, "Odo", 60, "enter")} ctrl+k
        ctrl+n {made("8_16_10_12_11_13", "thi", 7, "Pim", 50)} / leather enter
        ctrl+n {made("8_12_9_16_11_10", "con", 6, "Ysolde", 30, "magic_m enter enter")}
        1 d home l w 2 enter
        down down t dex enter 17 enter - 3 enter
        f ogre enter : set_ogre_max_hp_30 enter : set_ogre_hp_30 enter
        space 4 enter 19 enter 16 enter 20 enter
        a 15 enter 6 enter
        space a 9 enter 4 enter
        space a odo enter 20 enter 3 enter enter
        space q
        """,
    )
    table = Player(tmp_path)
    assert table["Brann"]["copper"] == 10000 - 7500 - 1000 - 50  # the first torches were refunded
    assert table["Brann"]["ac"] == 11 + 1
    assert {"name": "Torches", "usage_die": 4}.items() <= table["Brann"]["items"][-1].items()
    assert (table["Pim"]["hp"], table["Pim"]["ac"]) == (4, 9 + 2)
    assert table["Ogre"]["hp"] == 30 - 2 * 6 - 4
    assert table["Odo"]["hp"] == 9 - 2 * 3

    # They come back to the same go of the same round, still on real dice.
    screen = evening(tmp_path, "")
    assert "Round 1 Odo's go" in screen
    assert "real dice" in screen
    assert "Odo takes 6" in screen

    screen = evening(tmp_path, "space c magic_m enter 4 enter h 10 enter o")
    table = Player(tmp_path)
    assert table.saved.fight is None
    assert table["Ysolde"]["slots"] == [1]
    assert "The fight ends" in screen

    evening(tmp_path, "z z z")
    assert Player(tmp_path)["Ogre"]["hp"] == 14


def test_an_evening_of_ace(tmp_path):
    rolls = "10_9_8_7_6_5_4_3_2 enter"
    evening(
        tmp_path,
        f"""
        n down enter {rolls} dwarf enter warr enter enter enter enter
        Durn enter 10 enter enter enter
        / war_h enter / chainm enter / torch enter
        ctrl+n {rolls} human enter priest enter enter enter enter enter Aldith enter 5 enter
        down enter
        d home l w w
        f 3_goblin enter space 6 enter 1 enter
        a 11 enter 2 enter
        space space a durn enter 15 enter q
        """,
    )
    table = Player(tmp_path)
    # STR 16 + 1, CON 15 + 1, DEX 14 - 1: so +2 to hit and damage, +2 HP and +1 AC.
    assert (table["Durn"]["max_hp"], table["Durn"]["ac"]) == (12, 16)
    assert table["Goblin 1"]["hp"] == 0
    assert table["Durn"]["hp"] == 12  # 15 misses AC 16

    screen = evening(tmp_path, "")
    assert "Round 1 Goblin 2's go" in screen
    assert "check the foes' morale" in screen

    evening(tmp_path, "o 6 enter o - 5 enter ] c cure_light enter durn enter 2 enter")
    table = Player(tmp_path)
    assert table.saved.fight is None
    assert (table["Durn"]["xp"], table["Aldith"]["xp"]) == (12, 12)
    assert table["Aldith"]["slots"] == [0]
