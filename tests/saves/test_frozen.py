"""Files written by the first version, which every later one must open."""

import shutil

import pytest

from saves.home import Home
from tests.saves.samples import FROZEN, texts


@pytest.mark.parametrize(
    ("game", "names", "removed", "foe"),
    [
        ("green-hack", ["Brann", "Odo", "Fern"], "Pim", "bog-hound"),
        ("ace", ["Durn", "Sael", "Wick"], "Tobb", "cinder-moth"),
    ],
)
def test_format_1(tmp_path, game, names, removed, foe):
    home = Home(shutil.copytree(FROZEN / game, tmp_path / "home"))
    assert home.pack_problems() == []
    save = home.last()
    party = save.load()
    assert [character.name for character in party.characters] == names
    assert [(each.id, each.hp) for each in party.foes] == [(foe, 6), (foe, 6)]
    assert texts(save.log(1)) == [f"{names[0]} takes 4: 11/15"]
    assert [character.name for character in save.removed()] == [removed]

    shutil.rmtree(home.homebrew_folder)
    save.redo()
    assert save.load().characters[0].hp == 9
    for _ in range(10):
        save.undo()
    assert save.load().characters == ()
    save.close()
