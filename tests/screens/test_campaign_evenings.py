"""What a GM with no notebook reaches for between the dungeon's door and the inn."""

import pytest

from tests.screens.player import Player
from tests.table import Table

PARTY = ("new Brann --class warrior --gold 0 --bare", "new Pim --class thief --gold 0 --bare")
TAM = ("hire Tam --hp 4 --wage 2 --share 0.5 --by Brann", "gain Tam torches")


@pytest.mark.parametrize("word", ["dead", "Dead", "KILLED", "slain"])
def test_whoever_is_called_dead_takes_no_share_and_no_level(word):
    table = Table().do(*PARTY, f"condition Pim {word}", "earn party 100", "level party")
    assert (table["Pim"]["status"], table["Pim"]["copper"], table["Pim"]["level"]) == ("dead", 0, 1)
    assert table["Brann"]["copper"] == 10_000
    assert table.refuses("condition Pim dead") == "Pim is dead already."


def test_playing_dead_for_a_while_is_only_a_condition():
    table = Table().do(*PARTY, "condition Pim dead --for 1h")
    assert (table["Pim"]["status"], table.effects("Pim")) == ("up", {"Dead": 3600})


@pytest.mark.parametrize("word", ["dead", "kill"])
def test_the_menu_records_a_death(tmp_path, word):
    player = Player(tmp_path, *PARTY).click("Pim").press(f". {word} enter")
    assert [player[name]["status"] for name in ("Brann", "Pim")] == ["up", "dead"]
    assert "[death, players] Pim" in player.saved.party.journal[0].text


def test_morale_is_checked_with_the_cursor_on_a_character(tmp_path):
    player = Player(tmp_path, *PARTY, "foe 4 goblins", "fight", "turn Brann")
    assert "Goblin morale" in player.press("5 . morale enter").text


def test_wanderers_are_offered_before_a_torch_that_went_out(tmp_path):
    file = tmp_path / "cave.md"
    file.write_text(
        "# Cave\n## 1. Mouth\n## Wandering\n6-in-6 every 60 turns\n\n1. 2 goblins\n2. 2 ghouls\n"
    )
    lines = (f"adventure {file}", "go 1", "gain Brann torches", "light Brann", "wait 11h")
    player = Player(tmp_path / "home", *PARTY, *lines)
    assert [offer.verb for offer in player.state.offers()] == ["meet", "light"]
    assert len(player.press("o").saved.foe_names) == 2


def test_typing_adds_to_a_journal_line(tmp_path):
    player = Player(tmp_path, *PARTY, "note Berta owes us").press("9 enter _a_bed enter")
    assert player.saved.party.journal[0].text.endswith("[note] Berta owes us a bed")


def test_the_table_shows_what_a_hireling_carries_and_costs(tmp_path):
    player = Player(tmp_path, *PARTY, *TAM).click("Tam").press(". light enter")
    assert "Load 1/10" in player.text
    assert "Torches x6 d6 lit" in player.text
    assert "2 gp a day from Brann" in player.text


def test_a_list_that_can_all_be_ticked_states_no_limit(tmp_path):
    player = Player(tmp_path, *PARTY, "adventure example", "go 2").press("7 g")
    assert "3 ticked ─" in player.text


def test_a_hireling_makes_no_tests(tmp_path):
    assert "Tam is a hireling" in Player(tmp_path, *PARTY, *TAM).press("end t").text


def test_in_the_dark_the_light_key_finds_whoever_has_a_torch(tmp_path):
    player = Player(tmp_path, *PARTY, *TAM)
    assert "Tam lights the Torch" in player.press("l").text
    assert "Brann has nothing to light" in player.press("l").text


@pytest.mark.parametrize("name", ["mine.md", "mine"])
def test_a_copy_of_the_example_opens_in_its_place(tmp_path, name):
    player = Player(tmp_path / "home", *PARTY, "adventure example").press("7 . copy enter")
    player.paste(str(tmp_path / name)).press("enter")
    assert player.saved.party.adventure.file == str((tmp_path / "mine.md").resolve())


def test_copying_the_example_in_mid_delve_leaves_the_party_where_it_is(tmp_path):
    player = Player(tmp_path / "home", *PARTY, "adventure example", "go 2").press("7 . copy enter")
    player.paste(str(tmp_path / "mine.md")).press("enter")
    assert (tmp_path / "mine.md").exists()
    assert player.saved.party.place == "2. Belfry"
