"""A picture of every screen and dialog, in both games."""

from pathlib import Path

import pytest
from textual import events

from tests.screens.player import key_event, keys_in, send
from tgh_tui.app import TghApp
from tgh_tui.launch import demo_session
from tgh_tui.watch_app import WatchApp

GAMES = ["green-hack", "ace"]
STAT_LINE = "Ash Hound (AC 5; HD 2+1; hp 10; #AT 1; D 2-8; MV 150'; ML 9)"
# The keys that lead to each from the demo.
SCREENS = {
    "table": "1",
    "sheet": "] 2",
    "shop": "] ] 3 down down",
    "spells": "[ 4",
    "fight": "5",
    "rules": "6",
    "new": "n enter",
    "watch": "",
}
DIALOGS = {
    "new-stats": "n",
    "empty-table": ": party_new_Empty enter enter 1",
    "empty-fight": "e 5",
    "broken": "",
    "choose": "1 t",
    "type": "1 -",
    "roll": "d a",
    "confirm": "3 plate enter",
    "menu": "1 .",
    "foes": "f 3_g",
    "paste": "",
    "secrets": "down down down down H down @ Beggar enter f goblin enter",
    "foe": "down down down down enter",
    "command": ": give_",
    "palette": "P",
    "help": "?",
    "log": "v",
    "report": ": odds_2d6 enter",
    "forecast": ": forecast_--fights_100 enter",
    "notes": "1 : set_notes enter Owes_the_ferryman. escape",
    "light": "1 ~",
}


@pytest.fixture
def picture(snap_compare, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def picture(game, name, size=(80, 24)):
        session = demo_session(Path("home"), game)
        if name == "broken":
            text = session.save.path.read_text("utf-8")
            session.save.path.write_text(text.replace("max_hp", "max_hpp", 1), "utf-8")
        inputs = [*map(key_event, keys_in((SCREENS | DIALOGS)[name]))]
        inputs += [events.Paste(STAT_LINE)] * (name == "paste")

        async def play(pilot):
            await send(pilot, *inputs)
            await pilot.app.workers.wait_for_complete()
            await send(pilot)

        app = WatchApp(session) if name == "watch" else TghApp(session, seed=1)
        if name == "broken":  # the same words wherever this runs
            app.state.problem = app.state.problem.replace(str(tmp_path), "~").replace("\\", "/")
        return snap_compare(app, terminal_size=size, run_before=play)

    return picture


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("name", SCREENS | DIALOGS)
def test_at_80x24(picture, game, name):
    assert picture(game, name)


@pytest.mark.parametrize("name", SCREENS)
def test_at_140x45(picture, name):
    assert picture("ace", name, (140, 45))


@pytest.mark.parametrize("name", SCREENS)
def test_at_60x18(picture, name):
    assert picture("green-hack", name, (60, 18))


@pytest.mark.parametrize("name", ["fight", "sheet", "shop", "palette"])
def test_with_no_colour(picture, name, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert picture("green-hack", name)


@pytest.mark.parametrize("name", ["table", "sheet", "fight", "shop"])
def test_at_200x60(picture, name):
    assert picture("green-hack", name, (200, 60))
