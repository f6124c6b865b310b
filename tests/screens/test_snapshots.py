import pytest

from screens.watch import Watch
from tests.screens.player import Player
from tgh_tui.app import Tgh

SIZES = {"80x24": (80, 24), "120x40": (120, 40)}
SCREENS = {
    "table": "1",
    "sheet": "] 2",
    "shop": "] ] 3 down down",
    "spells": "[ 4",
    "fight": "5",
    "rules": "6",
    "new": "n enter enter",
}
DIALOGS = {
    "test": "1 t",
    "roll": "d a",
    "foes": "f 3_g",
    "command": ": give_",
    "help": "?",
    "light": "1 ~",
}


@pytest.fixture(autouse=True)
def _in_colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.mark.parametrize("game", ["green-hack", "ace"])
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("screen", [*SCREENS, "watch"])
def test_screen(snap_compare, tmp_path, game, size, screen):
    desk = Player(tmp_path, demo=game, size=SIZES[size]).press(SCREENS.get(screen, "")).desk
    window = Watch(desk.session) if screen == "watch" else desk
    assert snap_compare(Tgh(window), terminal_size=SIZES[size])


@pytest.mark.parametrize("screen", ["table", "sheet", "fight", "new"])
def test_a_large_terminal(snap_compare, tmp_path, screen):
    desk = Player(tmp_path, demo="green-hack", size=(200, 60)).press(SCREENS[screen]).desk
    assert snap_compare(Tgh(desk), terminal_size=(200, 60))


@pytest.mark.parametrize("dialog", DIALOGS)
def test_dialog(snap_compare, tmp_path, dialog):
    desk = Player(tmp_path, demo="green-hack").press(DIALOGS[dialog]).desk
    assert snap_compare(Tgh(desk), terminal_size=(80, 24))
