"""What holds on every screen: saving before showing, settings, prompts and the mouse."""

import errno
import os
import re

import pytest

from rules.base.reports import Line
from tests.screens.player import Player, open_session

BRANN = "new Brann --class warrior --stats 14,10,12,9,9,11 --hp 20 --gold 100 --bare"
YSOLDE = "new Ysolde --class conjurer --stats 9,10,12,15,9,9 --hp 8 --spell sleep --bare"


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path, BRANN, YSOLDE)


def test_the_selection_stays_across_screens(player):
    player.press("j")
    assert "Ysolde's pack" in player.press("3").text
    assert "Ysolde's spells" in player.press("4").text
    assert "Ysolde" in player.press("1").row("▶")


def test_no_key_fires_while_someone_types(player):
    before = player.saved.party
    player.press("3 / qwz-n escape : qwz escape")
    assert player.saved.party == before
    assert not player.has_quit


def test_escape_drops_the_whole_action(player):
    player.command("foe ogre --hp 30").press("d")
    before = player.saved.party
    assert "hits" in player.press("a 9 enter").text
    assert player.press("escape").saved.party == before


def test_backspace_goes_back_one_roll(player):
    player.command("foe ogre --hp 30").press("d a 9 enter backspace 15 enter 4 enter")
    assert player["Ogre"]["hp"] == 30 - 2 * 4


def test_a_bad_answer_says_why_and_keeps_the_prompt(player):
    assert "cannot show 21" in player.press("d t str enter 21 enter").text
    assert "passes" in player.press("14 enter").text


def test_an_outcome_can_be_stated_or_left_to_the_app(player):
    assert player.press("d t str enter n").state.log[-1].text.endswith("fails")
    assert not player.press("t dex enter enter").asking


def test_the_app_can_take_over_the_rest_of_an_actions_rolls(player):
    player.command("foe ogre").press("d space 3 enter tab")
    assert player.saved.fight.before[0] == "Brann"
    assert player.state.real_dice


def test_a_broken_rule_gets_one_warning(player):
    assert "needs 400 gp" in player.press("3 / plate enter").text
    assert player.press("enter")["Brann"]["ac"] == 13


def test_a_change_made_elsewhere_is_shown(player, tmp_path):
    open_session(tmp_path, "damage Brann 6")
    assert "14/20" in player.poll().row("▶")


def test_an_action_goes_on_past_a_change_that_does_not_bear_on_it(player, tmp_path):
    player.command("foe ogre --hp 30").press("d a 9 enter")
    open_session(tmp_path, "damage Brann 6")
    player.press("4 enter")
    assert (player["Ogre"]["hp"], player["Brann"]["hp"]) == (26, 14)


def test_a_change_that_bears_on_a_question_stops_the_action(player, tmp_path):
    player.command("foe ogre --hp 30").press("d a 9 enter")
    open_session(tmp_path, "damage Brann 60")
    text = player.press("4 enter").text
    assert "changed elsewhere" in text
    assert "[9]" in text
    assert player["Ogre"]["hp"] == 30


def test_what_could_not_be_saved_is_not_shown(player, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    player.press("- 6 enter")
    assert "20/20" in player.row("▶")
    assert "takes 6" not in player.text
    assert player.state.message[1] == "bad"


def test_a_broken_save_is_explained_left_alone_and_restored(player, tmp_path):
    path = player.state.session.save.path
    broken = path.read_text(encoding="utf-8").replace("max_hp = 20", "max_hpp = 20")
    path.write_text(broken, encoding="utf-8")
    again = Player(tmp_path)
    assert "max_hpp" in again.press("w").text
    assert path.read_text(encoding="utf-8") == broken
    assert "20/20" in again.command("restore").text


def test_dice_and_theme_are_remembered(player, tmp_path):
    player.press("d ~")
    again = Player(tmp_path)
    assert (again.state.real_dice, again.app.theme) == (True, "light")


def test_keys_can_be_moved(tmp_path):
    (tmp_path / "settings.toml").write_text('[keys]\nhurt = "w"\nwait = "V"\nhurtt = "x"\n')
    player = Player(tmp_path, BRANN)
    assert "hurtt" in player.text
    assert "w hurt" in player.text
    assert player.press("w 3 enter")["Brann"]["hp"] == 17
    assert player.press("V").saved.clock == 8 * 3600 + 600


def test_the_mouse_alone_makes_equips_and_fights(tmp_path):
    player = Player(tmp_path).click("step by step").click("The Green Hack")
    player.click("Class").click("Second Wind").click("Second Wind").click("Done")
    player.click("▶").click("Done").click("First Party").click("Go shopping")
    player.click("Leather").click("Leather")
    (character,) = player.saved.party.characters
    assert [item.name for item in character.items if item.equipped] == ["Sword", "Leather"]
    player.click("Fight").click("Add foes:").click("Goblin").click("initiative")
    assert player.saved.fight.round == 1


def test_a_click_picks_the_row_that_is_drawn_there(player):
    assert player.click("Ysolde").state.selection.character == "Ysolde"
    assert "Cast a spell" in player.click("Ysolde").text


def test_a_double_click_does_not_land_on_what_it_opened(player):
    before = player.saved.party
    player.click("t test", times=2)
    assert player.saved.party == before
    assert "Brann tests" in player.text


def test_the_command_bar_completes_remembers_and_keeps_a_slip(player, tmp_path):
    player.press(": dam tab ys tab 3 enter")
    assert player["Ysolde"]["hp"] == 5
    assert Player(tmp_path).press(": up enter")["Ysolde"]["hp"] == 2
    assert "Did you mean Brann?" in player.press(": heal_brnan_3 enter").text
    assert "heal brnan 3" in player.text


def test_the_command_bar_means_the_selected_character(player):
    assert player.press("j : damage_2 enter")["Ysolde"]["hp"] == 6


def test_the_palette_finds_any_action(player):
    assert player.press("ctrl+p bench enter")["Brann"]["benched"]


def test_a_tiny_terminal_gets_one_line(player):
    assert player.press("t").resize(59, 10).text.strip() == (
        "tgh needs 60x18, and is best at 80x24 or more."
    )
    assert "Brann tests" in player.resize(80, 24).press("down").text


@pytest.mark.parametrize("name", ["[bold]x[/]", "李小龍" * 12, "W" * 80, "🐉 Þórr é"])
@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
def test_any_name_fits_every_screen(tmp_path, name, size):
    player = Player(tmp_path, BRANN, YSOLDE, "foe 2 goblin", "fight", size=size)
    player.run(lambda: player.app.screen.runner.do("rename", {"who": "Brann", "name": name}))
    player.run(lambda: player.app.screen.runner.do("gain", {"who": name, "name": name}))
    for screen in "12345":
        player.press(screen).assert_fits()
        assert name[:3] in player.text
        player.press(".").assert_fits()
        player.press("escape")


def test_the_palette_has_every_verb_of_the_game(player):
    from screens.keys import ACTIONS
    from screens.palette import Commands

    listed = {alias for option in Commands(player.app.screen).options for alias in option.aliases}
    lacking = set(player.state.play.book.about.instead)
    assert set(player.state.verbs) - listed == lacking
    assert {"hurt", "wait-for", "table"} <= listed & set(ACTIONS)


def test_textuals_themes_are_offered_and_remembered(player, tmp_path):
    player.press("P themes enter").press("nord enter")
    assert Player(tmp_path).app.theme == "nord"


def test_every_theme_draws_every_screen(player):
    for name in player.app.available_themes:
        player.run(lambda name=name: setattr(player.app, "theme", name))
        assert "Brann" in player.press("2").text
        player.press("1")


@pytest.mark.parametrize(("written", "key"), [("shift+h", "H"), ("^R", "ctrl+r"), (",", ",")])
def test_a_moved_key_is_read_as_people_write_it(tmp_path, written, key):
    (tmp_path / "settings.toml").write_text(f'[keys]\nhurt = "{written}"\n')
    player = Player(tmp_path, BRANN)
    assert player.state.message[0] == ""
    assert player.press(f"{key} 3 enter - 3 enter")["Brann"]["hp"] == 17


def test_a_key_moved_to_ctrl_works_where_letters_search(tmp_path):
    (tmp_path / "settings.toml").write_text('[keys]\nwait = "ctrl+t"\n')
    assert Player(tmp_path, BRANN).press("3 rope ctrl+t").saved.clock == 8 * 3600 + 600


def test_help_is_about_what_has_the_focus_with_its_keys_first(player):
    text = player.press("?").text
    assert "Help: the Table" in text
    assert text.index("Hurt, by") < text.index("Use a supply")
    assert "Help: the pack" in player.press("escape 3 tab ?").text
    assert "And the rest" in player.press("escape 1 d t enter ?").text
    assert "passes" in player.press("escape 3 enter").text
    assert "Help: the log" in player.press("v ?").text
    assert "searches the log" in player.press("?").text


def test_the_rules_verb_opens_the_rules_on_its_match(player):
    assert "Fireball" in player.command("rules fireball").row("▶")
    assert player.press("1").state.screen == "table"


def test_a_dialogs_backdrop_follows_what_is_behind_it(player, tmp_path):
    player.command("odds d2")
    open_session(tmp_path, "damage Brann 6")
    player.poll()  # the screen behind then repaints on its own timer
    assert any("14/20" in player.wait(0.01).text for _ in range(500))


def test_a_save_that_breaks_while_open_is_explained_until_it_is_mended(player):
    path = player.state.session.save.path
    good = path.read_text(encoding="utf-8")
    path.write_text(good + "\n[[", encoding="utf-8")
    assert "cannot be opened" in player.poll().press("3").text
    path.write_text(good, encoding="utf-8")
    assert "20/20" in player.poll().text


def test_undo_says_once_what_it_took_back(player):
    assert player.press("- 3 enter z").text.count("Undid: Brann takes 3") == 1


def test_screens_that_are_built_ahead_show_the_party_as_it_is_now(player):
    player.run(player.app.build_ahead)
    assert "HP 13  of 20" in player.press("- 7 enter 2").text
    assert "Brann's pack" in player.press("3").text


@pytest.fixture
def long_log(tmp_path):
    player = Player(tmp_path, BRANN)
    for step in range(25):
        lines = [Line(0, f"Entry {step * 100 + n}.") for n in range(100)]
        player.state.session.save.change(lambda same, lines=lines: (same, lines))
    return player.press("v")


def test_a_long_log_is_searched_to_its_start(long_log):
    assert "the latest 2,000 lines" in long_log.text
    assert "Entry 7." in long_log.press("/ Entry space 7.").text


def test_home_goes_to_the_start_of_a_long_log(long_log):
    assert "Entry 0." in long_log.press("home").text


def test_scrolling_back_through_a_long_log_skips_nothing(long_log):
    page = long_log.app.screen.page
    long_log.press(" ".join(["left"] * (2_000 // (page.size.height - 1) - 3)))
    seen = set()
    for _ in range(6):
        seen |= set(map(int, re.findall(r"Entry (\d+)", long_log.press("left").text)))
    assert seen >= set(range(490, 530))
    assert "the latest" not in long_log.text
