"""The latest roll, whose go it is, and the log that goes with them."""

import pytest

from rules.base.reports import Line, Roll
from rules.views.players import players_log
from screens.watch import _log_line
from screens.widgets.large_type import large
from screens.widgets.latest_roll import RollCard, latest_in
from tests.screens.player import Player

PARTY = (
    "new Brann --class warrior --stats 13,10,12,9,9,11 --hp 20 --bare",
    "new Pim --class thief --stats 9,15,12,9,9,11 --hp 20 --bare",
)


def shows_large(player, text):
    return all(line[0].text in player.text for line in large(text))


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
@pytest.mark.parametrize("screen", "157")
def test_a_roll_has_its_die_need_and_outcome(tmp_path, screen, size):
    lines = ("adventure example", "go 1", "foe goblin", "test brann str --dice 17")
    player = Player(tmp_path, *PARTY, *lines, size=size).press(screen)
    assert shows_large(player, "17")
    assert all(part in player.text for part in ("─ Brann tests STR", " FAILS ", "needs 1-13"))
    player.assert_fits()


def test_the_track_shows_the_faces_that_pass_and_both_dice(tmp_path):
    player = Player(tmp_path, *PARTY, "test brann str --adv --dice 3,20")
    assert "━━●━━━━━━━━━━······○" in player.text


def test_a_roll_goes_on_the_logs_border_where_there_is_no_room(tmp_path):
    player = Player(tmp_path, *PARTY, "foe 4 goblin", "test pim dex --dice 4", size=(60, 18))
    assert "─ 4  PASSES  needs 1-15 ─" in player.text


def test_each_roll_of_the_whole_party_is_tallied_and_undo_takes_them_away(tmp_path):
    player = Player(tmp_path, *PARTY, size=(140, 45)).command("test party dex --dice 12,12")
    assert "✗12 ✓12" in player.text
    assert "✓" not in player.press("z").text


@pytest.mark.parametrize(
    ("screen", "line", "ending"),
    [("7", "attack brann ogre --dice 10,4", " 4"), ("1", "test party dex --dice 12,12", "failed")],
)
def test_a_small_box_keeps_the_end_of_what_came_of_the_roll(tmp_path, screen, line, ending):
    lines = ("adventure example", "go 1", "foe ogre --hp 30", "rename ogre Ironjaw Ogre", line)
    player = Player(tmp_path, *PARTY, *lines).press(screen)
    (card,) = (each for each in player.app.screen.query(RollCard) if each.display)
    assert "".join(span.text for span in card.lines[-1]).rstrip().endswith(ending)


def test_whose_go_it_is_is_large_and_a_foe_is_called_one(tmp_path):
    player = Player(tmp_path, *PARTY, "foe ogre", "fight --dice 1,20", size=(140, 45))
    assert shows_large(player, "Brann")
    assert " FOE " not in player.text
    assert shows_large(player.press("space"), "Ogre")
    assert " FOE " in player.text


def test_large_type_drops_accents_and_gives_way_to_other_scripts():
    assert large("Éowyn") == large("EOWYN") != []
    assert large("李小龍") == large("Brann", width=10) == []


def test_what_follows_from_an_action_hangs_under_it(tmp_path):
    player = Player(tmp_path, *PARTY, "foe ogre --hp 30", "attack brann ogre --dice 9,3")
    assert "╰ Ogre takes 3" in player.text
    assert "╰ Brann attacks" not in player.text


def test_with_no_colour_a_dialog_still_dims_what_is_behind_it(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    player = Player(tmp_path, *PARTY, size=(140, 45)).command("odds 2d6")
    assert all(segment.style.dim for segment in player.strips[0])


def test_a_usage_die_is_a_roll_too(tmp_path):
    player = Player(tmp_path, *PARTY, "gain pim wineskin", "use pim wineskin --dice 2")
    assert all(part in player.text for part in (" DROPS TO D4 ", "·●━━━━ "))


def test_loose_dice_take_the_place_until_something_is_logged(tmp_path):
    player = Player(tmp_path, *PARTY, "test brann str").command("roll 2d6+1 --dice 11")
    assert shows_large(player, "12")
    assert "─ Brann tests STR" in player.command("damage pim 1").text
    player.command("roll 1000d1000").assert_fits()


def test_the_log_lines_its_rolls_up_and_says_who_made_one_from_a_phone(tmp_path):
    lines = ("test brann str --dice 3", "test pim dex --dice 16")
    player = Player(tmp_path, *PARTY, *lines, size=(140, 45))
    assert player.find(" passes")[0] == player.find(" fails")[0]
    player.state.log = [*player.state.log[:-1], player.state.log[-1]._replace(by="Pim")]
    assert "by Pim" in player.press("down").text


def test_the_gms_roll_box_keeps_a_disguised_foes_true_name(tmp_path):
    gm = Player(
        tmp_path,
        "new Brann --class warrior --stats 16,12,14,9,10,11",
        "foe ghoul --hp 30",
        "foe 8 goblin",
        "hide ghoul --as Beggar",
        "fight --dice 1",
        "attack Brann ghoul --dice 5,3",
    ).press("5")
    assert "HITS" in gm.text
    assert "Beggar takes" not in gm.text


def test_a_faded_roll_no_longer_says_what_came_of_it(tmp_path):
    lines = ("foe ogre --hp 30", "attack brann ogre --dice 9,3")
    player = Player(tmp_path, *PARTY, *lines, size=(140, 45))
    assert player.text.count("Ogre takes 3") == 2
    player.command("end").command("wait 1h")
    assert player.text.count("Ogre takes 3") == 1  # in the log
    assert " HITS " in player.text


def test_a_long_title_runs_on_inside_the_box(tmp_path):
    player = Player(tmp_path, "new Oda Marshwiggle --class warrior --bare")
    player.command("attack oda --hd 3 --dice 20")
    top = player.find("─ Oda Marshwiggle attacks")[1]
    assert "HD 3" in "".join(line[:40] for line in player.text.splitlines()[top : top + 2])


def test_out_of_action_is_not_displaced_by_the_quivers_after_it(tmp_path):
    lines = ("gain pim bow", "gain pim arrows", "equip pim bow --yes", "foe goblin")
    fight = ("attack pim goblin --dice 20", "damage brann 30", "end --yes --dice 3,1,5")
    player = Player(tmp_path, *PARTY, *lines, *fight)
    assert all(part in player.text for part in ("─ Brann, Out of Action", " CRACKED BONES "))


@pytest.mark.parametrize("watching", [False, True])
def test_the_box_leaves_out_whose_go_it_is(tmp_path, watching):
    lines = ("foe goblin", "fight --dice 20,20", "onslaught --dice 5")
    player = Player(tmp_path, *PARTY, *lines, size=(140, 45), watching=watching)
    if not watching:
        player.press("5")
    [card] = [card for card in player.app.screen.query("RollCard") if card.lines]
    text = "".join(span.text for line in card.lines for span in line)
    assert "HOLDS" in text
    assert "'s go" not in text


def test_a_table_shows_its_die_and_its_entry(tmp_path):
    player = Player(tmp_path, *PARTY).command('table "1. Rain 2. Snow" --dice 2')
    assert shows_large(player, "2")
    assert player.text.count("Snow") >= 2  # there, and in the log


def test_a_long_title_is_marked_and_never_parts_a_foe_from_its_number(tmp_path):
    lines = ("adventure example", "go 1", "foe 2 goblin", 'attack brann "goblin 2" --dice 5,1')
    player = Player(tmp_path, *PARTY, *lines).press("7")
    assert "─ Brann attacks… ─" in player.text


def test_the_logs_dice_and_outcomes_keep_their_columns(tmp_path):
    player = Player(tmp_path, demo="green-hack", size=(140, 45), watching=True)
    outcomes = ("holds", "drops to d4", "passes", "fails")
    assert len({player.find(outcome)[0] for outcome in outcomes}) == 1
    assert player.find("[2]")[0] == player.find("[6]")[0]


def test_a_narrow_roster_gives_up_the_class_before_the_states(tmp_path):
    player = Player(tmp_path, demo="green-hack", size=(60, 18)).press("1")
    assert "Bless 50m" in player.row("11/11")


def test_a_faded_amount_still_says_what_it_was(tmp_path):
    player = Player(tmp_path, *PARTY, "damage brann 9", "heal brann d6 --dice 4", size=(140, 45))
    assert player.text.count("Brann heals 4") >= 2
    player.command("wait 1h")
    assert player.text.count("Brann heals 4") == 2  # in the log, and in the box


@pytest.mark.parametrize("for_players", [False, True])
def test_a_roll_that_a_player_takes_back_leaves_the_box(for_players):
    def said(text, rolled=False, **more):
        roll = Roll(text, "hits", True, (5,), 5, heard=text) if rolled else None
        return Line(0, text, players=text, roll=roll, **more)

    def in_the_box(*log):
        latest = latest_in([*map(_log_line, players_log(log))] if for_players else log)
        return latest and latest.roll.doing

    first, other = said("Pim shoots", True, by="Pim"), said("Odo swings", True, by="Odo")
    spell = said("Pim casts", by="Pim"), said("Sleep", True, by="Pim", follows=True)
    purchase, undo = said("Pim buys", by="Pim"), said("Undone", by="Pim", takes_back=True)
    assert in_the_box(first, undo) is None
    assert in_the_box(first, *spell, said("Odo buys", by="Odo"), undo) == "Pim shoots"
    assert in_the_box(first, other, undo) == "Odo swings"
    assert in_the_box(first, purchase, undo) == "Pim shoots"
    assert in_the_box(first, undo, *spell) == "Sleep"


def test_a_roll_is_old_once_other_foes_have_come(tmp_path):
    player = Player(tmp_path, *PARTY, "foe goblin", "reaction Pim")
    assert not latest_in(player.state.rolls).is_old
    assert latest_in(player.command("end").command("foe ghoul").state.rolls).is_old
