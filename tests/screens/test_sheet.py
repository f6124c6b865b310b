"""The Sheet: all of a character in sight, and all of it within the cursor's reach."""

import pytest

from rules.base.games import GAMES
from rules.views.creatures import character_sheet
from rules.views.sheets import character_sections
from tests.screens.player import Player

SIZES = [(60, 18), (80, 24), (100, 35), (140, 45), (200, 60)]


def sheet_of(player):
    return character_sheet(player.state.play, player.state.character, gm=True)


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
@pytest.mark.parametrize("game", GAMES)
def test_each_of_the_demo_fills_the_window_and_names_all_that_they_have(tmp_path, game, size):
    player = Player(tmp_path, demo=game, size=size).press("2")
    for _ in player.saved.roster:
        sheet, text = sheet_of(player), player.text
        assert player.app.screen.grid.picture.height == size[1] - 3
        things = (*sheet.items, *sheet.spells, *sheet.features, *sheet.effects, *sheet.numbers)
        assert not [thing.name for thing in things if thing.name not in text], text
        player.press("]")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("game", GAMES)
def test_the_arrows_reach_all_that_can_be_changed(tmp_path, game, size):
    player = Player(tmp_path, demo=game, size=size).press("2")
    grid = player.app.screen.grid

    def step(start, way):
        grid.cursor = start
        grid.walk(*way)
        return grid.cursor

    def explore():
        reached, waiting = {grid.cursor}, [grid.cursor]
        while waiting:
            start = waiting.pop()
            near = {step(start, way) for way in ((0, 1), (0, -1), (1, 0), (-1, 0))}
            waiting += near - reached
            reached |= near
        return [grid.stops[id].stop.edit for id in reached]

    for _ in player.saved.roster:
        edits, sections = player.run(explore), character_sections(sheet_of(player))
        wanted = [row.edit for section in sections.values() for row in section.rows if row.edit]
        assert not [edit for edit in wanted if edit not in edits]
        player.press("]").assert_fits()


@pytest.mark.parametrize("size", SIZES)
def test_long_and_foreign_names_push_nothing_off(tmp_path, size):
    name = "李小龍 the Exceedingly Long-Winded"
    lines = (f'new "{name}" --game ace --race elf --class warrior/mage --level 9 --hp 120',)
    player = Player(tmp_path, *lines, f'damage "{name}" 121', size=size).press("2")
    player.assert_fits()
    assert all(word in player.text for word in ("李小龍", "Level 9", "HP -1", "of 120", "Purse"))


def test_a_usage_die_is_a_chain_with_the_size_in_use_marked(tmp_path):
    player = Player(tmp_path, "new Pim --class thief", "use pim preserved --dice 1").press("2")
    assert "d8›d6›d4" in player.row("Preserved")
    segments = player.strips[player.find("Preserved")[1]]
    assert [s.text for s in segments if s.style.reverse] == ["d6"]
    assert [s.text for s in segments if s.style.strike] == ["d8"]


def test_what_is_cut_short_is_told_when_the_cursor_reaches_it(tmp_path):
    player = Player(tmp_path, demo="ace").press("] ] 2")
    assert "…" in player.row("Stealth  41%")
    assert "Rogue 21 + Halfling 10 + DEX 10" in player.click("Stealth  41%").text


def test_the_sheet_follows_each_change(tmp_path):
    player = Player(tmp_path, "new Pim --class thief --hp 9").press("2")
    assert "HP 7  of 9" in player.press("- 2 enter").text
    assert "Prone" in player.command("condition pim prone").text
    assert "Ruby" in player.command("gain pim Ruby").text
    assert not {"Ruby", "Prone"} & set(player.press("z z w").text.split())


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
def test_charges_values_and_the_level_of_a_spell_with_no_slots_are_shown(tmp_path, size):
    lines = ("new Odo --class cleric --bare --yes --spell bless", "gain Odo ruby (55 gp)")
    player = Player(tmp_path, *lines, "gain Odo wand of sleep (3 charges)", size=size).press("2")
    assert all(fact in player.text for fact in ("3 charges", "55 gp", "Bless (level 2)"))
