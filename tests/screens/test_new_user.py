"""What someone who has not read the manual tries, and what must come of it."""

import pytest

from rules.base.reports import Line
from tests.screens.player import Player, open_session

BRANN = "new Brann --class warrior --stats 14,10,12,9,9,11 --hp 20 --gold 100 --bare"
YSOLDE = "new Ysolde --class conjurer --level 5 --stats 9,10,12,15,9,9 --hp 18 --bare"
SPELLS = " --spell sleep --spell shield --spell light --spell web"
PARAGRAPHS = "\n\n".join(f"Paragraph {n}: " + "and so the tale went on " * 6 for n in range(1, 13))


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path, BRANN, YSOLDE + SPELLS)


@pytest.fixture
def notes(player):
    return player.command("set brann notes owes Odo ten gold").command("set brann notes")


@pytest.mark.parametrize(
    ("screen", "word", "found"),
    [("3", "sword", "Buy Sword"), ("3", "quiver", "Buy Quiver"), ("4", "web", "▶ ✓ Web")],
)
def test_letters_search(player, screen, word, found):
    before = player.saved.party
    assert found in player.press(f"] {screen} {word}").text
    assert (player.saved.party, player.has_quit) == (before, False)


@pytest.mark.parametrize("screen", "346")
def test_no_letter_or_space_does_anything_but_search(player, screen):
    before = player.command("foe goblin").press(screen).saved.party
    letters = "abcdefghijklmnopqrstuvwxyz"
    player.press("space " + " ".join(f"{x} escape" for x in letters + letters.upper()))
    assert (player.saved.party, player.has_quit, player.asking) == (before, False, False)


def test_digits_change_screen_only_while_the_box_is_empty(player):
    assert "Brann's spells" in player.press("3 4").text
    assert "Buy 50' Rope" in player.press("3 / 50").text
    assert player.press("escape ro 2").state.screen == "shop"
    assert player.press("escape 2").state.screen == "sheet"


def test_the_shop_and_spells_have_their_actions_on_ctrl_keys(player):
    player.press("3 leather enter tab end ctrl+e")
    assert player["Brann"]["ac"] == 7
    assert len(player.press("ctrl+d")["Brann"]["items"]) < len(
        player.press("ctrl+z")["Brann"]["items"]
    )
    assert "Knock" in player.press("] 4 knock ctrl+l")["Ysolde"]["spells"]
    assert "Knock" not in player.press("ctrl+l")["Ysolde"]["spells"]


def test_help_opens_at_the_class_stage_and_typing_there_is_seen(tmp_path):
    player = Player(tmp_path).press("n enter enter ?")
    assert "Help: a new character, Class" in player.text
    assert "Nothing matches" in player.press("escape zzz").text
    assert "zzz" in player.text
    assert "Most start at level 1" in player.press("escape thi enter").text


def test_notes_have_an_editors_keys(notes):
    notes.press("ctrl+j and_a_mule up home ctrl+right ctrl+shift+right _Pim")
    assert "owes Pim ten gold" in notes.text
    assert "owes Odo ten gold" in notes.press("ctrl+z ctrl+z").text
    notes.click("ten gold").press("just_ enter")
    assert notes["Brann"]["notes"] == "owes Odo just ten gold\nand a mule"


def test_notes_break_between_words(notes):
    text = notes.paste("x " + "immeasurable " * 20).text
    assert text.count("immeasurable") == 20


@pytest.mark.parametrize("key", ["escape", "ctrl+c", "ctrl+q"])
def test_a_draft_is_never_dropped_unasked(notes, key):
    assert "Save what you have written?" in notes.press(f"! {key}").text
    assert not notes.has_quit
    notes.press(f"escape ! {key} enter")
    assert notes["Brann"]["notes"] == "owes Odo ten gold!!"
    assert notes.has_quit == (key != "escape")


def test_a_draft_can_be_thrown_away(notes):
    assert notes.press("! escape n")["Brann"]["notes"] == "owes Odo ten gold"
    assert "Name" in notes.text


def test_a_draft_outlives_a_change_made_elsewhere(notes, tmp_path):
    notes.press("!")
    open_session(tmp_path, "set Brann notes Theirs")
    assert "your text is kept" in " ".join(notes.press("enter").text.split())
    assert notes.command("set brann notes").press("enter")["Brann"]["notes"].endswith("gold!")


@pytest.mark.parametrize("keys", ["down " * 60, "pagedown " * 6, "end"])
def test_the_sheet_scrolls_to_the_last_paragraph(player, keys):
    player.command("set brann notes").paste(PARAGRAPHS).press("enter 2")
    assert any("Paragraph 12" in player.press(key).text for key in keys.split())


def test_a_characters_key_on_an_ally_or_a_foe_says_why_not(player):
    before = player.command("foe wolf --hd 1 --ally").command("foe goblin").saved.party
    assert "Goblin is a foe" in player.press("home D").text
    assert "Wolf is an ally" in player.press("1 end L").text
    for key in "ulbSigGKBmM*t":
        assert "Wolf is an ally" in player.press(key).text
    assert player.saved.party == before


@pytest.mark.parametrize("times", [1, 2])
def test_a_click_on_a_supply_spends_nothing(player, times):
    before = player.command("gain brann preserved rations").saved.party
    assert "Use it" in player.click("~9 meals", times=times).text
    assert player.saved.party == before
    assert "Brann's Preserved Rations" in player.press("enter").text


def test_the_wheel_scrolls_the_log_and_the_sheet_and_not_the_selection(player):
    player.press("- 1 enter + 1 enter " * 8)
    assert "joins" not in player.text
    assert "joins" in player.wheel("Brann takes", -20).text
    assert player.state.selection.character == "Brann"
    assert player.app.screen.company.happenings.log_panel.show_vertical_scrollbar
    assert "CHA" in player.command("set ysolde notes").paste(PARAGRAPHS).press("enter ] 2").text
    assert "CHA" not in player.wheel("Numbers", 3).text
    assert "▶Ysolde" in player.wheel("Gear", -3).text
    assert player.app.screen.grid.show_vertical_scrollbar


@pytest.mark.parametrize(
    ("screen", "text"), [("1", "Ysolde Conjurer"), ("2", "Purse"), ("3", "Axe")]
)
def test_the_row_under_the_mouse_lights_up(player, screen, text):
    y = player.press(screen).find(text)[1]
    before = player.strips[y]
    papers = [{s.style.bgcolor for s in line} for line in (before, player.hover(text).strips[y])]
    assert papers[1] - papers[0]


@pytest.mark.parametrize(
    ("keys", "text"), [("- 7 enter", "Brann takes 7"), ("2", "for levels and")]
)
def test_text_is_selected_with_the_mouse_and_copied(player, keys, text):
    x, y = player.press(keys).wait(0.1).find(text)  # a new screen mounts its prompt meanwhile
    player.drag((x, y), (x + len(text) - 1, y)).press("ctrl+c")
    assert player.app.clipboard.strip() == text
    assert not player.has_quit
    assert player.press("ctrl+c").has_quit


def test_a_long_log_ends_in_its_newest_line_and_starts_with_the_way_to_the_rest(player):
    old = [Line(0, f"Line {n} goes on" + " and on" * 12) for n in range(200)]
    player.state.session.save.change(lambda party: (party, old))
    assert "Brann takes 7" in player.press("- 7 enter").text
    assert "opens the earlier lines" in player.wheel("Brann takes 7", -100).text


def test_the_log_is_searched_where_it_is(player):
    text = player.press("- 7 enter w v / takes").text
    assert "Brann takes 7" in text
    assert "joins" not in text
    assert "joins" in player.press("escape").text
    assert player.press("escape").state.screen == "table"


def test_the_log_goes_back_to_its_first_line(player):
    lines = [player.state.log[-1]._replace(text=f"Line {n}") for n in range(3000)]
    player.state.session.save.change(lambda party: (party, lines))
    player.run(player.state.reload)
    assert "Line 2999" in player.send().press("v").text
    assert "Brann joins" in player.press("home").text


def test_a_lone_caster_under_two_spells_keeps_the_spell_list(tmp_path):
    player = Player(
        tmp_path, YSOLDE + SPELLS, "kit ysolde", "cast ysolde shield", "cast ysolde light"
    )
    assert all(spell in player.row("1 ●") for spell in ("Detect Magic", "Light"))
    assert "Web" in player.row("2 ●")


def test_luck_of_ten_is_shown(tmp_path):
    player = Player(tmp_path, "new Odo --game ace --class rogue --level 10 --bare")
    play = player.saved
    luck = next(n for n in play.game.numbers(play["Odo"]) if n.name == "LUCK")
    assert luck.value >= 10
    assert luck.shown in player.row("LUCK")


@pytest.mark.parametrize("size", [(80, 24), (60, 18)])
def test_a_long_condition_keeps_the_hp_bars(tmp_path, size):
    condition = "Cursed by the Witch of the Western Marsh"
    player = Player(tmp_path, BRANN, YSOLDE, f"condition brann {condition}", size=size)
    assert "▆▆▆▆ 20/20" in player.text
    assert "▆▆▆▆ 18/18" in player.text
    assert condition in player.row("Cursed")


def test_a_thiefs_menu_offers_what_applies_in_words(tmp_path):
    player = Player(tmp_path, "new Pim --class thief --hp 9", "foe ghoul").press("1 .")
    labels = [option.label for option in player.app.screen.prompt.choices.entries]
    assert labels[:2] == ["Attack", "Take damage"]
    assert not [label for label in labels if "Cast" in label or "Banish" in label]
    assert "Pim attacks Ghoul" in player.press("enter").text


def test_the_first_random_character_comes_with_the_way_to_the_other_game(tmp_path):
    player = Player(tmp_path).press("N")
    assert "This is The Green Hack. For the other game: n, then ^g." in player.text
    assert "other game" not in player.press("N").text
    assert player.press("n ctrl+g down N").saved.party.game == "ace"
