import shutil

import pytest

from saves.format import migrations
from saves.format.codec import decode
from saves.format.migrations import key_in, tables_at
from saves.home import Home
from tests.saves.samples import FROZEN, run
from tests.table import Table


@pytest.fixture
def marking(monkeypatch):
    """A further migration, which leaves its mark on every character and on gear in packs."""

    def mark(document, kind):
        key = "notes" if kind == "party" else "text"
        for table in tables_at(document, "characters" if kind == "party" else "gear"):
            table[key_in(table, key)] = "migrated"

    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, mark])


def test_a_migration_reaches_saves_steps_removals_exports_and_packs(marking, tmp_path):
    folder = shutil.copytree(FROZEN / "used-home", tmp_path / "used")
    home = Home(folder / "home")
    save = home.find("Road")
    assert home.book(save.load()).gear["whip"].text == "migrated"
    characters = [save.load().characters[0], *save.removed()]
    save.travel("undo")
    characters.append(save.load().characters[0])
    run(home, f"import {folder / 'durn.toml'}", party="Road")
    characters.append(save.load().characters[-1])
    assert [each.notes for each in characters] == ["migrated"] * 4


def test_tables_are_found_however_they_were_typed():
    document = {"Fight": {"FOES": [{"Max HP": 1}, "junk"]}, "characters": {"name": "Odo"}}
    (foe,) = tables_at(document, "fight", "foes")
    assert (key_in(foe, "max_hp"), key_in(foe, "hp")) == ("Max HP", "hp")
    assert tables_at(document, "characters") == [{"name": "Odo"}]
    assert tables_at(document, "summoned", "effects") == []


_MID_FIGHT = """format = 1
name = "Old"
game = "ace"
[[characters]]
name = "Nim"
classes = ["mirager"]
hp = 4
max_hp = 4
stats = { STR = 9, DEX = 9, CON = 9, INT = 9, WIS = 9, CHA = 9 }
[fight]
round = 1
turn = "Nim"
[[fight.foes]]
name = "Goblin"
id = "goblin"
hp = 4
max_hp = 4
effects = [
  { name = "Charm Person", tags = ["spell", "magic"], seconds_left = 600, source = "Nim" },
  { name = "Confusion", helpless = true, seconds_left = 10, source = "Nim", late = true },
]
"""


def test_a_format_1_fight_goes_on_under_todays_rules():
    t = Table(party=decode(_MID_FIGHT.encode(), "old"))
    assert t["Goblin"]["seen"]
    assert "Confusion" in t.do("next").effects("Goblin")
    assert list(t.do("next").effects("Goblin")) == ["Charm Person"]
    assert "would not attack" in t.refuses("attack goblin Nim")


def test_format_1_foes_who_wait_in_ambush_stay_unseen():
    waiting = _MID_FIGHT.replace('round = 1\nturn = "Nim"\n', "")
    assert not decode(waiting.encode(), "old").foes[0].seen
