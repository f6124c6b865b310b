"""The Adventure screen, by keys and by mouse."""

from pathlib import Path

import pytest
from textual import events

from rules.verbs.call import read_line
from screens.widgets.place_strip import PlaceStrip
from tests.screens.player import Player, key_event, keys_in, send
from tgh_tui.app import TghApp
from tgh_tui.cli.verbs import VERBS
from tgh_tui.launch import demo_session
from tgh_tui.watch_app import WatchApp

KEEP = """\
# Keep

## 1. Gate

> Ivy hides the *hinges*.

The bar does d6. Up to the [[Hall]], or see [a page](https://example.com) and [bold red]this[/].

## 2. Hall

> Smoke hangs under the beams.

3 goblins play dice for [[Stakes]].

- 40 gp
- Opal (80 gp)

## 3. Roof

Gale Hag: HD 9, hp 60, Att 3 × claw (2d8)

## Stakes

| d4 | Stake |
|---|---|
| 1-4 | 2d6 sp |
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "keep.md").write_text(KEEP, "utf-8")
    return tmp_path / "keep.md"


@pytest.fixture
def p(tmp_path, file):
    lines = ("new Brann --class warrior --gold 0 --bare", "new Odo", f"adventure {file}", "go 1")
    return Player(tmp_path / "home", *lines).press("7")


def test_markup_is_rendered_and_other_text_stays_text(p):
    assert "┃ Ivy hides the hinges." in p.text
    assert "[bold red]this[/]" in p.text
    assert "example.com" not in p.text
    p.click("a page").assert_fits()
    assert p.saved.party.place == "1. Gate"


def test_one_key_each_goes_on_fights_and_takes(p):
    p.press("x")
    assert "✓ 1. Gate" in p.text
    assert "@ 2. Hall" in p.text
    assert (len(p.press("f").saved.foes), p.state.screen) == (3, "fight")
    p.press("e g space enter")
    assert (p.state.screen, p["Brann"]["copper"]) == ("adventure", 0)
    assert "Brann takes 40 gp " in p.text


def test_someone_on_the_bench_is_not_offered_the_treasure(p):
    p.command("bench Odo").press("x")
    assert all("Brann takes 40 gp" in p.press("]").text for _ in range(2))


def test_undoing_the_end_of_a_fight_goes_back_to_it(p):
    assert p.press("x f space e").state.screen == "adventure"
    assert p.press("z").state.screen == "fight"


def test_a_look_at_foes_with_old_wounds_is_not_journalled_as_a_fight(p):
    p.press("x f").command("set 'Goblin 1' max_hp 8").command("set 'Goblin 1' hp 4")
    journal = p.press("space e").saved.party.journal
    assert p.press("f").saved.foes[0].hp == 4
    assert p.press("e").saved.party.journal == journal


def test_the_dead_are_passed_over_where_there_is_no_treasure(p):
    p.command("condition Odo dead")
    assert [p.press("]").state.character.name for _ in range(2)] == ["Brann", "Brann"]


@pytest.mark.parametrize("place", [1, 2])  # without treasure, and with
def test_a_chosen_hireling_is_the_one_who_is_hurt_and_healed(p, place):
    p.command("hire Tam --hp 4 --wage 0 --share 0 --by Brann").command(f"go {place}").press(
        "escape ] ]"
    )
    assert p.press("- 4 enter").saved["Tam"].hp == 0
    assert p.press("+ 1 enter").saved["Tam"].hp == 1
    assert p.saved["Odo"].hp == p.saved["Odo"].max_hp


def test_help_gives_a_key_only_the_meaning_that_it_has_here(p):
    text = p.resize(120, 60).press("?").text
    assert "Exit" in text
    assert "Use a supply" in text
    assert "Use a feature" not in text


def test_a_fight_elsewhere_takes_the_party_there(p):
    party = p.press("down down f").saved.party
    assert (party.place, party.foes[0].name, party.foes[0].seen) == ("3. Roof", "Gale Hag", False)


def test_clicks_roll_and_read_on_but_spend_nothing(p):
    assert "d6" in p.click("d6").state.message[0]
    assert p.click("Hall,").saved.party.place == "1. Gate"
    assert "Stakes: " in p.click("Stakes.").text
    assert p.click("3 goblins").asking
    assert not p.saved.foes


def test_the_danger_of_every_place_is_listed_worst_first(p):
    p.press("F").finish_work()
    assert "deadly" in p.row("3. Roof")
    assert p.find("3. Roof")[1] < p.find("2. Hall")[1]
    assert "fight Gale Hag" in p.press("enter").finish_work().row("deadly, 0% to win")


def test_an_edit_or_a_loss_shows_at_once_here_and_to_the_players(p, file):
    watch = Player(p.folder, watching=True)
    assert "Ivy hides the hinges" in watch.text
    assert "Gate" not in watch.text
    file.write_text(KEEP.replace("Ivy", "Moss"), "utf-8")
    assert all("Moss hides" in each.poll().text for each in (p, watch))
    file.unlink()
    assert "missing" in p.poll().text
    assert "keep.md" not in watch.poll().text
    assert "cannot be read" in p.press("1").row("1. Gate")
    file.write_text(KEEP, "utf-8")
    assert "cannot be read" not in p.poll().text


@pytest.mark.parametrize("friends", [(), ("new Odo",)])
def test_either_table_shows_turns_checks_and_darkness(tmp_path, friends):
    p = Player(tmp_path, "new Brann --class warrior", *friends, "adventure example", "go 2")
    assert "0 turns spent · check in 2 turns · IN THE DARK" in p.row("2. Belfry")
    p.press("l").command("wait --dice 6")
    assert "1 turn spent · check in 1 turn · light ~" in p.row("turn spent")


def test_treasure_can_go_to_a_store_and_not_unasked_to_the_fallen(p):
    p.command("store Mule --carries 20").command("set Brann hp 0").press("escape down")
    p.state.select("Brann")
    assert "Odo takes" in p.press("up down").text
    assert "Brann takes" in p.press("[").text
    assert "Mule takes" in p.press("[").text
    assert p.press("g enter").saved.party.stores[0].copper == 4000


def test_a_roll_whose_foes_were_met_is_no_longer_shown(p):
    assert "Pasted table: " in p.paste("1. 2 orcs\n2. 2 orcs\n").text
    assert "Pasted table: " not in p.press("f e 7 down").text


def test_a_rest_says_what_it_did(tmp_path):
    p = Player(tmp_path, "new Brann --class warrior", "adventure example", "go 2").press("7")
    message = p.command("rest --dice 6,6,6").state.message[0]
    assert "rests" in message
    assert "No wanderers" not in message
    p.command("set Brann hp 1").command("rest --dice 6,6,6,2")
    assert "Brann" in p.state.message[0]
    assert "is interrupted" in p.command("rest --dice 1").state.message[0]


def test_a_place_may_have_light_of_its_own(tmp_path, file):
    file.write_text("# Moor\n\nLight: daylight\n\n# Inn\n\n- **Light:** Lit by lamps\n", "utf-8")
    p = Player(tmp_path / "home", "new Brann --class warrior", "adventure example", "go 1")
    assert "light ~10" in p.row("turns spent")
    p.command(f"adventure {file}").command("go moor").command("wait 10 hours").press("1")
    assert "IN THE DARK" in p.text
    assert "spent · lit" in p.command("go inn").text


def test_a_pasted_list_is_rolled(p):
    assert "Pasted table: Rain" in p.paste("1. Rain\n2. Rain\n").text


def test_a_fresh_install_delves_by_keys(tmp_path):
    p = Player(tmp_path).press("N 7 down down enter x x x x 0 Trapped? enter enter")
    assert len(p.saved.party.adventure.rooms) >= 3
    assert "Trapped? " in p.text


@pytest.mark.parametrize("size", [(60, 16), (200, 60)])
@pytest.mark.parametrize(
    "text", ["#", "# 龙\n\n|a|\n|-|\n||||\n\n-\n- - - - x\n\n```\n\tx", ">" * 99]
)
def test_odd_files_draw_at_any_size(p, file, text, size):
    file.write_text(text, "utf-8")
    p.poll().resize(*size).press(
        "right enter down pagedown F F end x escape R escape"
    ).assert_fits()


PICTURES = {
    "place": "e 7 down down down right",
    "table": "e 7 end up",
    "threats": "e F",
    "dark": "e 1 : douse_Brann enter : douse_Durn enter escape",
    "solo": "e . leave enter . delve enter x x",
    "watch": "",
}


@pytest.mark.parametrize("game", ["green-hack", "ace"])
@pytest.mark.parametrize("name", PICTURES)
def test_picture(snap_compare, tmp_path, monkeypatch, game, name):
    monkeypatch.chdir(tmp_path)
    session = demo_session(Path("home"), game, exploring=True)
    if name == "watch":
        session.run(read_line("end --seed 1", VERBS))
    inputs: list[events.Event] = [*map(key_event, keys_in(PICTURES[name]))]

    async def play(pilot):
        await send(pilot, *inputs)
        while any(not worker.is_finished for worker in pilot.app.workers):
            await pilot.pause(0.01)
        await send(pilot)

    app = WatchApp(session) if name == "watch" else TghApp(session, seed=1)
    assert snap_compare(app, terminal_size=(80, 24), run_before=play)


def test_a_lit_place_is_never_said_to_be_dark(tmp_path, monkeypatch):
    monkeypatch.setattr(PlaceStrip, "_reads_file", False)
    monkeypatch.setattr(PlaceStrip, "_read_file", lambda *_: None)  # so the first frame stays
    player = Player(tmp_path, "new --count 2 --game ace", "adventure example", "go 2")
    assert "Toll Room" in player.text
    assert "DARK" not in player.text


@pytest.mark.parametrize("game", ["green-hack", "ace"])
def test_the_demo_has_a_journal(tmp_path, game):
    demo_session(tmp_path, game, exploring=True)
    assert "Came to 2." in Player(tmp_path).press("9").text


@pytest.fixture
def in_the_hall(tmp_path, file):
    lines = [
        f"new {name} --class warrior --stats 10,10,10,10,10,10 --hp 8 --gold 0 --bare"
        for name in ("Brann", "Odo")
    ]
    return Player(tmp_path / "home", *lines, f"adventure {file}", "go 2").press("7")


def test_a_death_as_the_fight_ends_is_told_on_the_adventure(in_the_hall):
    p = in_the_hall.press("f space").command("damage Odo 8").press("d e 6 enter")
    assert p.state.screen == "adventure"
    assert "Odo dies" in " ".join(p.text.split())
    assert p.state.message[1] == "bad"


@pytest.mark.parametrize("size", [(80, 24), (60, 18), (140, 45)])
def test_a_long_message_leaves_the_fight_on_offer_in_view(in_the_hall, size):
    p = in_the_hall.resize(*size)
    p.run(lambda: p.state.say("The torch holds. " * 20 + "Done."))
    p.send().assert_fits()
    assert p.find("f fight 3 goblins")[1] < p.find("Done.")[1]


@pytest.mark.parametrize("change", ["gain Brann 15 bricks", "house fixed-damage on"])
def test_the_danger_is_worked_out_afresh_when_the_odds_change(in_the_hall, change):
    dangers = in_the_hall.finish_work().app.screen.dangers
    before = dangers.known
    assert in_the_hall.command("wait 1 round").finish_work() and dangers.known is before
    in_the_hall.command(f"{change} --yes").finish_work()
    assert dangers.known and dangers.known is not before


def test_choosing_a_character_says_who_where_the_party_is_not_shown(p):
    assert "Odo is selected" in p.press("]").text
    assert "Brann is selected" in p.press("[").text


def test_a_click_lands_on_what_it_was_aimed_at_above_a_long_message(in_the_hall):
    p = in_the_hall
    p.run(lambda: p.state.say("The torch holds. " * 6))
    place = p.send().find("takes 40 gp")
    p.send(p.mouse(events.MouseDown, *place)).wait(0.05).send(p.mouse(events.MouseUp, *place))
    assert p.asking
    assert not p.saved.foes
    assert "The torch holds" not in p.state.message[0]


def test_the_fights_key_offers_one_who_is_only_mentioned(p, file):
    file.write_text("# Keep\n## 1. Gate\nAt moonrise the porter turns werewolf.\n", "utf-8")
    assert "f fight werewolf?" in p.command("go 1").text
    assert "1 × Werewolf" in p.press("f").text
    assert [foe.kind for foe in p.press("enter").saved.foes] == ["Werewolf"]


def test_counted_foes_still_take_one_key_and_the_rest_are_pointed_out(p, file):
    file.write_text("# Keep\n## 1. Gate\nSix goblin servants fear the werewolf.\n", "utf-8")
    assert "f fight six goblin" in p.command("go 1").text
    assert "Also mentioned: werewolf." in p.press("f").text
    assert len(p.saved.foes) == 6
