import os
import random

import pytest

from screens.keys import ACTIONS
from tests.screens.player import NAMED, Player

RUNS = int(os.environ.get("TGH_KEY_RUNS", "6"))
SIZES = [(80, 24), (60, 18), (120, 40), (200, 60), (81, 25), (99, 30)]
KEYS = [action.key for action in ACTIONS.values() if action.id not in ("quit", "export")]
MOVING = sorted(NAMED)
PASTES = [
    "3 goblin",
    "李小龍 🐉 [bold]x[/]",
    "W" * 80,
    "\x1b[2J\x07bell\r\nsecond line",
    "1,250",
    "d6",
    "20 skeleton",
    "Ash Hound (AC 5; HD 2+1; hp 10; #AT 1; D 2-8; MV 150'; ML 9)",
    "999999999",
]


@pytest.mark.parametrize("game", ["green-hack", "ace", None])
@pytest.mark.parametrize("seed", range(RUNS))
def test_no_run_of_keys_crashes_or_breaks_the_layout(tmp_path, monkeypatch, game, seed):
    monkeypatch.chdir(tmp_path)
    dice = random.Random(f"{game}{seed}")
    player = Player(tmp_path / "home", demo=game, size=SIZES[seed % len(SIZES)])
    desk = player.desk
    for _ in range(400):
        luck = dice.random()
        clicks = [span.click for line in player.frame for span in line if span.click]
        if luck < 0.02:
            player.size = dice.choice(SIZES)
        elif luck < 0.10 and clicks:
            desk.click(*dice.choice(clicks))
        elif luck < 0.16:
            desk.paste(dice.choice(PASTES))
        elif luck < 0.35:
            desk.key(dice.choice(MOVING))
        elif desk.dialogs:
            desk.key(dice.choice(["enter"] * 8 + ["down", "down", "escape", "3", "a", "space"]))
        else:
            desk.key(dice.choice(KEYS))
        if desk.working:
            next(desk.working.work, None)
        player.look()
        player.assert_fits()
    assert player.saved.party == desk.party
