"""The players' window."""

import re

import pytest
from rich.cells import cell_len

from tests.screens.player import Player, open_session

BRANN = "new Brann --class warrior --stats 9,10,12,9,9,11 --hp 20 --bare"


@pytest.fixture
def watch(tmp_path):
    return Player(tmp_path, BRANN, watching=True)


def after(watch, *lines):
    open_session(watch.folder, *lines)
    return watch.poll().text


def test_it_follows_the_game_and_hides_the_gms_side(watch):
    foe = ("foe ogre --hp 37", "set ogre notes a traitor", "set brann secret cursed")
    assert "Ogre" not in after(watch, *foe)
    text = after(watch, "fight", "damage ogre 20", "damage brann 3")
    assert all(shown in text for shown in ("17/20", "Ogre: badly hurt", "Brann takes 3"))
    assert not any(secret in text for secret in ("37", "HD", "traitor", "cursed", "hits"))


def test_a_long_name_leaves_a_foes_health_to_its_bar(watch):
    name = "Rafter Strangler"
    text = after(watch, f"foe {name} HD 3 --hp 14", "fight", "damage rafter 12")
    assert re.search(f"▰▱▱ {name} +┃", text)
    assert f"{name}: Prone" in after(watch, "condition rafter prone")


def test_a_hidden_or_disguised_foe_keeps_its_name_to_itself(watch):
    text = after(watch, "foe ogre", "foe ghoul", "fight", "hide ogre", "hide ghoul --as Beggar")
    assert "Beggar" in text
    assert "Ogre" not in text
    assert "Ghoul" not in text


def test_no_key_changes_anything(watch):
    before = watch.saved.party
    assert watch.press("w - 3 enter z : ctrl+p").saved.party == before
    assert watch.press("q").has_quit


def test_it_stays_on_its_party(watch):
    assert "Brann" in after(watch, "party new Villains --game ace", "new Mordred")
    assert "Mordred" not in watch.text


@pytest.mark.parametrize("size", [(80, 24), (60, 18)])
def test_it_always_shows_whose_go_it_is(tmp_path, size):
    watch = Player(tmp_path, "new --count 12", "foe 40 goblin", "fight", watching=True, size=size)
    for _ in range(3):
        top = after(watch, *["next"] * 15).splitlines()[0]
        assert f"{watch.saved.fight.turn}'s go" in top


def test_it_lines_up_wide_names(watch):
    lines = after(watch, "foe 李小龍 --hd 1", "foe 7 goblin", "fight").splitlines()
    starts = [cell_len(line[: line.rindex("▰▰▰")]) for line in lines if "▰▰▰" in line]
    assert len(starts) == 8
    assert len(set(starts)) == 1


def test_a_crowd_of_foes_is_counted_where_it_is_cut_off(watch):
    text = after(watch, "foe 60 goblin", "fight")
    assert text.count("▰▰▰") + int(re.search(r"… (\d+) more", text)[1]) == 60


def test_a_crowd_does_not_hide_its_leader(watch):
    assert "▰▰▰ Ogre" in after(watch, "foe 60 goblin", "foe ogre", "fight", "turn brann")


def test_in_a_crowd_the_sleepers_are_cut_off_before_those_who_fight(watch):
    after(watch, "foe 60 goblin", "foe ogre", "fight", "turn brann")
    assert "▰▰▰ Ogre" in after(watch, "condition goblins asleep")


def test_a_roll_is_shown_without_what_it_needed_against_a_foe(watch):
    text = after(watch, "foe ogre --hp 37", "fight", "attack brann ogre --dice 5,3")
    assert all(shown in text for shown in ("Brann attacks Ogre ─", " HITS ", "Ogre takes 3"))
    assert "needs" not in text
    assert " PASSES  needs 1-9" in after(watch, "test brann str --dice 4")


def test_it_waits_for_a_party(tmp_path):
    watch = Player(tmp_path, watching=True)
    assert "Waiting for the party" in watch.text
    assert "20/20" in after(watch, BRANN)


def test_a_foe_whom_the_go_will_pass_over_is_not_named_as_coming(watch):
    after(watch, "foe ogre", "foe ghoul", "fight", "turn brann")
    top = after(watch, "condition ogre asleep").splitlines()[0]
    assert "Ghoul" in top
    assert "Ogre" not in top


def test_what_stops_a_character_comes_before_their_other_conditions(watch):
    text = after(watch, "condition Brann muddy", "condition Brann asleep")
    assert "Asleep" in text.partition("Muddy")[0]
