import os
import shutil
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.errors import Refused
from rules.base.reports import Line
from rules.model.party import Item
from saves.format.migrations import FORMAT
from saves.home import Home
from saves.save import HAND_EDIT, Changed, Save
from saves.validation.problems import Broken, Newer
from tests.saves.samples import (
    character,
    earn,
    edit,
    editing,
    history_file,
    party,
    purse,
    setting,
    texts,
)


def reopened(save):
    save.close()
    return Save(Home(save.home.root), save.path)


def test_a_change_is_on_disk_and_is_not_parsed_again(save):
    after = save.change(earn)
    assert save.load() is after
    assert reopened(save).load() == after


def test_untouched_characters_stay_the_same_objects(save):
    odo = save.load().characters[1]
    assert save.change(earn).characters[1] is odo


def test_undo_redo_and_the_log_survive_a_restart(save):
    for _ in range(3):
        save.change(earn)
    assert reopened(save).travel("undo") == ["Earns 3"]
    assert texts(reopened(save).log()) == ["Earns 1", "Earns 2"]
    assert reopened(save).travel("redo") == ["Earns 3"]
    assert purse(save) == 3
    assert texts(save.log(2)) == ["Earns 2", "Earns 3"]


def test_a_new_action_clears_redo(save):
    save.change(earn)
    save.travel("undo")
    save.change(setting("Rests", clock=0))
    with pytest.raises(Refused, match="nothing to redo"):
        save.travel("redo")
    assert texts(save.log()) == ["Rests"]


def test_there_is_nothing_to_undo_at_the_start(save):
    with pytest.raises(Refused, match="nothing to undo"):
        save.travel("undo")


def test_a_long_step_is_summed_up_when_undone(save):
    save.change(setting(*"abcdefghi"))
    assert save.travel("undo")[3:] == ["d", "5 more lines"]


def test_lines_alone_are_a_step_that_other_windows_notice(save):
    other = reopened(save)
    other.load()
    save.change(setting("Tests DEX"))
    assert other.changed()
    assert texts(other.log()) == ["Tests DEX"]
    assert save.travel("undo") == ["Tests DEX"]


def test_no_change_and_no_lines_is_no_step(save):
    save.change(earn)
    save.change(setting())
    save.travel("undo")
    assert purse(save) == 0


@pytest.mark.parametrize("error", [Refused("no"), OSError("no"), KeyboardInterrupt()])
def test_an_actions_exception_passes_through_and_nothing_is_written(save, error):
    def action(_):
        raise error

    before = save.path.read_bytes()
    with pytest.raises(type(error)) as raised:
        save.change(action)
    assert raised.value is error
    assert save.path.read_bytes() == before
    assert save.change(earn).characters[0].copper == 1


@pytest.mark.parametrize(
    "changes", [{"hp": 10}, {"hp": None}, {"level": "x"}, {"name": "ODO"}, {"classes": ("bard",)}]
)
def test_an_impossible_party_is_never_written(save, changes):
    before = save.path.read_bytes()
    with pytest.raises(Refused, match="Not saved"):
        save.change(editing(**changes))
    assert save.path.read_bytes() == before


def test_unsafe_text_never_blocks_saving(save):
    after = save.change(editing(name="Br\x1b[2Jann\ud800", items=(Item("a\0b"),)))
    save.change(setting("\x1b[2Jwipe\udfff"))
    assert (after.characters[0].name, after.characters[0].items[0].name) == ("Br[2Jann", "ab")
    assert reopened(save).load() == after
    assert texts(save.log()) == ["[2Jwipe"]


def test_an_action_begun_on_an_older_party_is_refused(save):
    seen = save.load()
    reopened(save).change(earn)
    with pytest.raises(Changed):
        save.change(earn, expected=seen)
    assert save.changed()
    assert save.change(earn, expected=save.load()).characters[0].copper == 2


def test_an_edit_saved_during_an_action_is_not_overwritten(save):
    def action(old):
        edit(save.path, "Odo", "Odette")
        return earn(old)

    with pytest.raises(Changed):
        save.change(action)
    assert save.load().characters[1].name == "Odette"


def test_changed_holds_until_the_party_is_loaded(save):
    save.change(earn)
    assert not save.changed()
    edit(save.path, "Odo", "Odette")
    save.log(), save.removed()
    assert save.changed()
    save.load()
    assert not save.changed()


def test_a_hand_edit_is_one_undoable_step_and_its_comments_stay_in_history(save):
    save.change(earn)
    edit(save.path, "copper = 1", "copper = 50  # a gift")
    save.change(earn)
    assert texts(save.log()) == ["Earns 1", HAND_EDIT, "Earns 51"]
    save.travel("undo")
    assert "# a gift" in save.path.read_text()
    save.travel("undo")
    assert purse(save) == 1


def test_a_hand_edit_back_to_an_earlier_version_is_still_a_step(save):
    before = save.path.read_bytes()
    save.change(earn)
    save.path.write_bytes(before)
    save.travel("undo")
    assert purse(save) == 1


@pytest.mark.parametrize("wreck", [b"", b"name = ", b"\xff\xfe", b'name = "x"\ngame = "chess"'])
def test_a_broken_file_is_left_alone_until_restored(save, wreck):
    save.change(earn)
    save.path.write_bytes(wreck)
    for attempt in (
        save.load,
        lambda: save.travel("undo"),
        lambda: save.travel("redo"),
        lambda: save.change(earn),
    ):
        with pytest.raises(Broken, match="tgh restore"):
            attempt()
    assert save.path.read_bytes() == wreck
    assert reopened(save).restore().read_bytes() == wreck
    assert purse(save) == 1
    assert save.travel("undo") == ["Earns 1"]


def test_restore_keeps_every_broken_file(save):
    kept = []
    for wreck in (b"one", b"two"):
        save.path.write_bytes(wreck)
        kept.append(save.restore())
    assert [path.read_bytes() for path in kept] == [b"one", b"two"]
    assert len(save.home.parties()) == 1


def test_restore_knows_a_good_edit_that_was_only_looked_at(save):
    edit(save.path, "Odo", "Odette")
    save.load()
    edit(save.path, "max_hp", "mx_hp")
    save.restore()
    assert save.load().characters[1].name == "Odette"


def test_restore_refuses_a_good_file_and_one_with_no_past(save, tmp_path):
    with pytest.raises(Refused, match="not broken"):
        save.restore()
    (tmp_path / "new.toml").write_text("?")
    with pytest.raises(Refused, match="No good version"):
        Save(save.home, tmp_path / "new.toml").restore()


def test_a_deleted_file_is_restored_by_its_path(home, save):
    save.change(earn)
    save.path.unlink()
    home.find(str(save.path)).restore()
    assert purse(save) == 1


def test_a_newer_format_is_refused_untouched(save):
    edit(save.path, f"format = {FORMAT}", f"format = {FORMAT + 1}\nmoons = 3")
    before = save.path.read_bytes()
    for attempt in (
        save.load,
        lambda: save.travel("undo"),
        save.restore,
        lambda: save.change(earn),
    ):
        with pytest.raises(Newer, match="Upgrade tgh"):
            attempt()
    assert save.path.read_bytes() == before


@pytest.mark.parametrize("how", ["renamed", "renamed and edited", "moved to another disk"])
def test_history_follows_a_file(home, save, tmp_path, how):
    save.change(earn)
    new = tmp_path / "elsewhere.toml"
    if how == "moved to another disk":
        shutil.copy(save.path, new)
        save.path.unlink()
    else:
        save.path.rename(new)
    if how == "renamed and edited":
        edit(new, "Odo", "Odette")
    assert texts(Save(home, new).log())[0] == "Earns 1"


def test_a_new_party_does_not_take_the_history_of_a_renamed_one(home, save, tmp_path):
    save.change(earn)
    moved = save.path.rename(tmp_path / "old.toml")
    new = home.create(party("Pim"))
    assert (new.path, new.log()) == (save.path, [])
    assert texts(Save(home, moved).log()) == ["Earns 1"]


def test_a_copy_starts_its_own_history(home, save, tmp_path):
    save.change(earn)
    copy = Save(home, shutil.copy(save.path, tmp_path / "copy.toml"))
    copy.change(earn)
    assert (texts(save.log()), texts(copy.log())) == (["Earns 1"], ["Earns 2"])


def test_a_copy_of_the_whole_folder_keeps_history(home, save, tmp_path):
    save.change(earn)
    save.close()
    backup = Home(shutil.copytree(home.root, tmp_path / "backup")).last()
    backup.travel("undo")
    assert (purse(save), purse(backup)) == (1, 0)


@pytest.mark.skipif(os.name == "nt", reason="links and modes differ")
def test_a_link_stays_a_link_and_a_private_file_private(home, save, tmp_path):
    link = tmp_path / "link.toml"
    link.symlink_to(save.path)
    save.path.chmod(0o600)
    Save(home, link).change(earn)
    assert link.is_symlink()
    assert save.path.stat().st_mode & 0o777 == 0o600
    assert save.travel("undo") == ["Earns 1"]


def test_removed_gives_the_latest_version_of_each_who_left(save):
    save.change(earn)
    brann, odo = save.load().characters
    save.change(setting(characters=(odo,)))
    save.change(setting(characters=()))
    assert reopened(save).removed() == [odo, brann]
    save.change(setting(characters=(brann,)), returning=brann)
    assert save.removed() == [odo]


def test_a_rename_is_not_a_removal(save):
    before = save.load().characters
    save.change(setting(characters=before[1:]))
    save.change(setting(characters=before), returning=before[0])
    save.change(editing(name="Bran"))
    edit(save.path, "Odo", "Odette")
    assert save.removed() == []


def test_those_lost_to_undo_or_a_hand_edit_count_as_removed(save):
    text = save.path.read_text()
    save.change(setting(characters=(*save.load().characters, character("Pim"))))
    save.travel("undo")
    save.path.write_text(text[: text.rindex("[[characters]]")])
    assert [each.name for each in save.removed()] == ["Odo", "Pim"]


def test_history_grows_by_little_and_undoes_all_the_way(home):
    save = home.create(party(*(f"Hero {n}" for n in range(60))))
    start = save.path.read_bytes()
    save.close()
    empty = history_file(save).stat().st_size
    for _ in range(250):
        save.change(earn)
    save.close()
    assert (history_file(save).stat().st_size - empty) / 250 < len(start) / 30
    for _ in range(250):
        save.travel("undo")
    assert save.path.read_bytes() == start


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize("holder", [setting, editing])
def test_long_notes_are_not_stored_again_with_each_action(home, gap, holder):
    random = Random(1)
    notes = gap.join(random.randbytes(30).hex() for _ in range(1_470))
    sizes = []
    for name, text in (("Bare", ""), ("Wordy", notes)):
        save = home.create(party("Brann", name=name))
        save.change(holder(notes=text))
        for number in range(500):
            save.change(earn if number % 2 else setting("Waits", clock=number))
        sizes.append(history_file(save).stat().st_size)
    assert sizes[1] <= 3 * sizes[0]


def test_a_line_comes_back_whole_and_only_while_it_stands(save):
    line = Line(5, "The Lurker bites", "bad", "Something bites")
    save.change(lambda old: (old, [line]))
    assert reopened(save).log() == [line]
    save.travel("undo")
    assert reopened(save).log() == []


def test_the_end_of_a_long_log(save):
    save.change(lambda old: (old, [Line(n, f"Line {n}", "note") for n in range(50_000)]))
    assert save.log(1) == [Line(49_999, "Line 49999", "note")]
    assert save.log(0) == []


@settings(derandomize=True, database=None, deadline=None, max_examples=25)
@given(st.lists(st.sampled_from(["act", "act", "edit", "undo", "redo", "restart"]), max_size=25))
def test_any_mix_of_steps_behaves_as_a_stack(tmp_path_factory, moves):
    save = Home(tmp_path_factory.mktemp("home")).create(party("Brann"))
    stack, at = [save.load()], 0
    for number, move in enumerate(moves):
        if move == "restart":
            save = reopened(save)
        elif move in ("undo", "redo"):
            to = at + (1 if move == "redo" else -1)
            if 0 <= to < len(stack):
                save.travel(move)
                at = to
            else:
                with pytest.raises(Refused):
                    save.travel(move)
        else:
            if move == "act":
                save.change(earn)
            else:
                edit(save.path, f"clock = {stack[at].clock}", f"clock = {number}")
            stack[at + 1 :] = [save.load()]
            at += 1
        assert save.load() == stack[at]
    save.close()
