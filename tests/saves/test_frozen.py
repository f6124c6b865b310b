"""Files written in each format, which every later version must open."""

import json
import shutil
import tomllib
from contextlib import suppress

import pytest

from rules.base.errors import Refused
from saves.home import Home
from saves.phones.seats import Seating
from saves.settings import Settings
from tests.saves.history.test_format_1 import facts
from tests.saves.samples import FROZEN, notices, setting, texts

FORMAT_2 = FROZEN.with_name("format-2")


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
    save.travel("redo")
    assert save.load().characters[0].hp == 9
    for _ in range(10):
        save.travel("undo")
    assert save.load().characters == ()
    save.close()


@pytest.fixture
def home_2(tmp_path):
    """Two campaigns, in mid-fight. `seen.json` is what the version that wrote them read."""
    return Home(shutil.copytree(FORMAT_2 / "home", tmp_path / "home"))


@pytest.mark.parametrize("name", ["Crypt", "Road"])
def test_format_2_has_its_log_and_every_version(home_2, name):
    seen, save = json.loads((FORMAT_2 / "seen.json").read_text("utf-8"))[name], home_2.find(name)
    log, versions = save.log(), []
    assert [line.signed for line in log] == seen["log"]
    assert [line.players for line in log if line.players] == seen["players"]
    assert [list(line.roll.dice) for line in log if line.roll] == seen["rolls"]
    assert [each.name for each in save.removed()] == seen["removed"]
    save.travel("redo")
    with suppress(Refused):
        while True:
            versions.append(facts(save.load()))
            save.travel("undo")
    assert versions == seen["versions"]
    assert not notices(home_2)


@pytest.mark.parametrize("name", ["Crypt", "Road"])
def test_format_2_loses_no_field_when_it_is_rewritten(home_2, name):
    save = home_2.find(name)
    before = tomllib.loads(save.path.read_text("utf-8"))
    save.change(setting(notes="Rewritten"))
    text = save.path.read_text("utf-8")
    assert tomllib.loads(text) == before | {"notes": "Rewritten"}
    assert "# sits by the door" in text


def test_the_rest_of_a_format_2_home(home_2):
    assert (home_2.settings(), home_2.pack_problems()) == (
        Settings("light", True, {"hurt": "H"}),
        [],
    )
    assert [seat.character for seat in Seating(home_2, home_2.find("Road")).seats] == ["Durn"]
    home_2.bring_back("One Shot")
    assert home_2.find("One Shot").load().characters[0].name == "Fern"
