"""What people and their tools do to saves: copying, renaming, deleting and syncing."""

import os
import shutil

import pytest

from rules.base.errors import Refused
from saves.format.heading import read_heading
from saves.home import Home
from saves.save import HAND_EDIT, OLDER_VERSION, Save
from tests.saves.samples import (
    CRYPT,
    earn,
    edit,
    notices,
    party,
    party_names,
    purse,
    run,
    texts,
)


def log(home, party=None):
    return run(home, "log", party=party).data["log"]


def test_the_folder_goes_to_a_laptop_and_comes_back(home, save, tmp_path):
    other = home.create(party("Pim", name="Other"))
    other.change(earn)
    save.change(earn)
    home.remember(save)
    laptop = Home(shutil.copytree(home.root, tmp_path / "laptop"))
    laptop.last().change(earn)
    shutil.copytree(laptop.root, home.root, dirs_exist_ok=True)
    assert (log(home), log(home, "Other")) == (["Earns 1", "Earns 2"], ["Earns 1"])
    assert (save.travel("undo"), notices(home)) == (["Earns 2"], "")
    assert {path.suffix for path in home.history.path.iterdir()} == {".history"}


def test_a_deleted_save_is_missed_and_comes_back_beside_its_successor(home):
    run(home, "new Brann --bare --gold 0", "earn Brann 5")
    home.last().path.unlink()
    run(home, "new Odo")
    assert '"First Party" is missing' in (told := notices(home))
    assert "`party back first-party`" in told
    assert notices(home) == ""
    assert run(home, "party back first-party").data["party"] == "First Party 2"
    assert purse(home.last()) == 500
    assert "Brann joins" in log(home)[0]
    assert (party_names(home), home.discarded()) == (["First Party", "First Party 2"], [])


def test_a_deleted_save_is_missed_by_whatever_comes_next(home, save):
    home.remember(save)
    save.path.unlink()
    assert '"Crypt" is missing' in notices(home)
    with pytest.raises(Refused, match="party back crypt"):
        home.find("Crypt")
    assert home.bring_back("crypt").path == save.path
    home.remember(save)
    save.path.unlink()
    assert '"Crypt" is missing' in notices(home)


def test_renaming_a_file_and_its_party_keeps_the_history(home, save):
    save.change(earn)
    home.remember(save)
    new = home.parties_folder / "tomb.toml"
    new.write_text(save.path.read_text().replace('"Crypt"', '"Tomb"'))
    save.path.unlink()
    assert (notices(home), log(home), home.missing()) == ("", ["Earns 1", HAND_EDIT], [])


def test_a_file_moved_over_another_keeps_its_own_history(home, save):
    other = home.create(party("Pim", name="Other"))
    run(home, "earn Pim 2", party="Other")
    save.change(earn)
    os.replace(save.path, other.path)
    assert texts(other.log()) == ["Earns 1"]
    assert '"Other" is missing' in notices(home)
    assert purse(home.bring_back("Other")) == 200


def test_a_stranger_with_no_id_moved_over_a_save_inherits_nothing(home, save):
    save.change(earn)
    save.path.write_text(CRYPT.replace('id = "5f0c2a9be1d47368"\n', ""))
    assert (save.log(), [each.name for each in home.missing()]) == ([], ["Crypt"])


def test_a_save_whose_id_is_deleted_gets_it_back(save):
    save.change(earn)
    id_ = read_heading(save.path).id
    edit(save.path, f'id = "{id_}"\n', "")
    save.change(earn)
    assert (read_heading(save.path).id, len(save.log())) == (id_, 3)


@pytest.mark.parametrize(
    ("file", "kind"),
    [
        ("crypt (conflicted copy 2025-03-01).toml", "conflict copy of crypt.toml"),
        ("crypt.sync-conflict-20250301-ABCDEF7.toml", "conflict copy of crypt.toml"),
        ("crypt-LAPTOP.toml", "a copy of crypt.toml"),
    ],
)
def test_a_conflict_copy_is_named_and_becomes_a_party_when_played(home, save, file, kind):
    save.change(earn)
    home.remember(save)
    copy = shutil.copy(save.path, home.parties_folder / file)
    first, second = (row.cells[2] for row in run(home, "list").sections[0].rows)
    assert ("copy" in first, kind in second) == (False, True)
    assert kind in (told := notices(home))
    assert f'party remove "{file}"' in told
    assert (notices(home), home.find("CRYPT").path) == ("", save.path)
    run(home, f'party open "{file}"', "earn Brann 1")
    assert read_heading(copy).id not in ("", read_heading(save.path).id)
    assert (len(log(home)), texts(save.log())) == (1, ["Earns 1"])
    assert len({row.cells[2] for row in run(home, "list").sections[0].rows}) == 2


def test_a_conflict_copy_can_take_the_originals_place_or_be_dropped(home, save):
    save.change(earn)
    for name in ("crypt 2.toml", "crypt 3.toml"):
        edit(shutil.copy(save.path, home.parties_folder / name), "copper = 1", "copper = 70")
    run(home, 'party open "crypt 2.toml"', "show", 'party remove "crypt 3.toml"')
    os.replace(home.parties_folder / "crypt 2.toml", save.path)
    assert (purse(save), notices(home), home.missing()) == (70, "", [])
    save.travel("undo")
    assert (purse(save), texts(save.log())) == (1, ["Earns 1"])


def test_a_backup_does_not_take_the_history_of_a_renamed_save(home, save, tmp_path):
    save.change(earn)
    backup = Save(home, shutil.copy(save.path, tmp_path / "backup.toml"))
    renamed = Save(home, save.path.rename(home.parties_folder / "tomb.toml"))
    backup.change(earn)
    assert (texts(renamed.log()), texts(backup.log())) == (["Earns 1"], ["Earns 2"])


def test_an_older_version_arriving_is_named_and_undone(home, save):
    save.change(earn)
    older = save.path.read_bytes()
    save.change(earn)
    save.path.write_bytes(older)
    assert log(home)[-1].startswith(OLDER_VERSION)
    assert "`undo` brings back the newer" in notices(home)
    run(home, "undo")
    assert (purse(save), notices(home)) == (2, "")


def test_new_line_ends_alone_are_no_step(home, save):
    save.change(earn)
    save.path.write_bytes(b"\xef\xbb\xbf" + save.path.read_bytes().replace(b"\n", b"\r\n"))
    assert (save.travel("undo"), purse(save), notices(home)) == (["Earns 1"], 0, "")


def test_a_save_from_elsewhere_stays_where_it_is(home, save, tmp_path):
    save.change(earn)
    away = save.path.rename(tmp_path / "away.toml")
    run(home, "party new Other")
    run(home, "party remove", party=str(away))
    assert (away.exists(), home.last().load().name, notices(home)) == (True, "Other", "")
    assert [each.path for each in home.discarded()] == [away]
    run(home, "party back crypt")
    assert (home.last().path, log(home), home.discarded()) == (away, ["Earns 1"], [])
    run(home, "party remove", "undo")
    assert home.last().path == away


@pytest.mark.parametrize("second", ["--class thief", "--class warrior"], ids=["unlike", "twins"])
def test_both_of_two_removed_namesakes_come_back(home, second):
    same = "--stats 10,10,10,10,10,10 --bare --seed 1"
    run(home, "new Brann", f"new Guard --class warrior {same}", "remove Guard")
    run(home, f"new Guard {second} {same}", "remove Guard", "back Guard")
    assert run(home, "back Guard").lines[0].players == "Guard 2 is back"
    save = home.last()
    assert [each.classes[0] for each in save.load().characters[1:]] == [second[8:], "warrior"]
    for verb, removed in (("undo", 1), ("undo", 2), ("undo", 1), ("redo", 2), ("redo", 1)):
        run(home, verb)
        assert [each.name for each in save.removed()] == ["Guard"] * removed
    run(home, "redo")
    assert save.removed() == []


def test_only_saves_and_histories_are_held_to_be_parties(home, save, tmp_path):
    (export := tmp_path / "export.toml").write_text(run(home, "export").document, "utf-8")
    away = shutil.copy(save.path, tmp_path / "away.toml")
    paths = (save.path, away, next(home.history.path.iterdir()), export)
    assert [home.holds_party(path) for path in paths] == [True, True, True, False]
