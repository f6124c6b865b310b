"""A home folder that was used with format 1. `seen.json` is what that version read from it."""

import json
import os
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from rules.base.errors import Refused
from saves.format.heading import read_heading
from saves.format.migrations import FORMAT
from saves.home import Home
from saves.save import HAND_EDIT, Save
from saves.settings import Settings
from tests.saves.samples import FROZEN, child, edit, notices, run, texts, together

SEEN = json.loads((FROZEN / "used-home/seen.json").read_text("utf-8"))


@pytest.fixture
def home(tmp_path):
    return Home(shutil.copytree(FROZEN / "used-home", tmp_path / "used") / "home")


def facts(party):
    each = (f"{c.name}:{c.hp}:{len(c.effects)}:{getattr(c, 'copper', 0)}" for c in party.everyone)
    return " ".join([str(party.clock), *each])


def assert_whole(home):
    home.bring_back("One Shot")
    for name, seen in SEEN.items():
        save = home.find(str(home.root.parent / name) if "." in name else name)
        assert texts(save.log()) == seen["log"]
        assert [each.name for each in save.removed()] == seen["removed"]
        for _ in range(seen["undone"]):
            save.travel("redo")
        versions = []
        with suppress(Refused):
            while True:
                versions.append(facts(save.load()))
                save.travel("undo")
        assert versions == seen["versions"]
        for _ in versions[1:]:
            save.travel("redo")
        assert facts(save.load()) == versions[0]
        assert read_heading(save.path).id or len(versions) == 1
    assert "damaged" not in notices(home)
    assert len(list(home.history.path.glob("*.history"))) == len(SEEN) + 1
    assert [p.name for p in home.history.path.glob("format-1*")] == ["format-1.backup"]


def test_everything_opens_whole(home):
    assert (home.root / "history/format-1.sqlite-wal").stat().st_size
    assert (home.settings(), home.pack_problems()) == (Settings("light", True, {"hurt": "H"}), [])
    assert "ash-hound" in home.book(home.find("Road").load()).monsters
    assert {line.players for line in home.last().log()} == {""}
    assert_whole(home)


def test_a_party_that_was_deleted_and_succeeded_can_now_come_back(home):
    assert run(home, "party back Deleted").data["party"] == "Deleted 2"
    lost = Save(home, home.root.parent / "deleted.toml").load()
    assert home.last().load().characters == lost.characters


def test_a_removed_character_and_an_export_come_in(home):
    run(home, "back Tobb", f"import {home.root.parent / 'durn.toml'}", party="Road")
    assert [c.name for c in home.last().load().characters] == ["Durn", "Sael", "Tobb", "Durn 2"]


def test_a_save_that_has_no_id_yet_keeps_its_history_through_renames(home):
    folder = home.parties_folder
    edit((folder / "crypt.toml").rename(folder / "tomb.toml"), '"Crypt"', '"Tomb"')
    os.replace(folder / "road.toml", folder / "away.toml")
    assert texts(home.find("Tomb").log()) == [*SEEN["Crypt"]["log"], HAND_EDIT]
    assert texts(home.find("Road").log()) == SEEN["Road"]["log"]


def test_an_old_step_comes_back_in_this_format_with_its_comments(home):
    save = home.last()
    while "changed by hand" not in save.log(1)[0].text:
        save.travel("undo")
    assert 'name = "Odo"  # played by the host' in save.path.read_text("utf-8")
    assert read_heading(save.path).format == str(FORMAT)


def test_many_first_opens_at_once(home):
    logs = together(home, "print(len(home.last().log()))", 6)
    assert logs == [f"{len(SEEN['Crypt']['log'])}\n"] * 6
    assert_whole(home)


@pytest.mark.parametrize(("call", "count"), [("replace", 1), ("replace", 4), ("rename", 1)])
def test_a_kill_during_the_conversion(home, call, count):
    code = f"""
real, calls = os.{call}, []
def dying(*paths):
    calls.append(paths)
    if len(calls) == {count}:
        os._exit(9)
    real(*paths)
os.{call} = dying
home.last().load()
"""
    with child(home, code) as process:
        assert process.wait() == 9
    assert_whole(home)


def test_converted_on_a_laptop_and_copied_back(home, tmp_path):
    laptop = Home(shutil.copytree(home.root, tmp_path / "laptop"))
    evening = texts(run(laptop, "earn Brann 1").lines)
    shutil.copytree(laptop.root, home.root, dirs_exist_ok=True)
    assert texts(home.last().log()) == SEEN["Crypt"]["log"] + evening
    assert len(list(home.history.path.glob("*.history"))) == len(SEEN) + 1


def test_damage_to_the_old_history_spares_the_rest(home):
    with closing(sqlite3.connect(home.history.format_1_file)) as db, db:
        db.execute("UPDATE steps SET delta = x'00ff' WHERE save = 1")
    assert texts(home.last().log()) == SEEN["Crypt"]["log"]
    assert "was damaged" in notices(home)


def test_an_old_history_of_junk_stops_nothing(home):
    (home.root / "history/format-1.sqlite-wal").unlink()
    home.history.format_1_file.write_bytes(b"junk" * 5000)
    run(home, "earn Brann 1", "undo")
    assert "was damaged" in notices(home)
    assert (home.history.path / "format-1.backup").read_bytes()[:4] == b"junk"
