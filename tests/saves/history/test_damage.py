"""Damage to a history touches one party, keeps what can be read, and is told."""

import random
import shutil
from contextlib import suppress

import pytest

from rules.base.errors import Refused
from saves.home import Home
from tests.saves.samples import earn, history_file, notices, party, purse, run, setting, texts

STEPS = 12
LOG = [f"Earns {n}" for n in range(1, STEPS + 1)]


def rewrite(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def spoil_line(number):
    def change(data):
        lines = data.split(b"\n")
        lines[number] = lines[number][:30] + b"\0\0\0" + lines[number][33:]
        return b"\n".join(lines)

    return rewrite(change)


DAMAGE = {
    "junk": rewrite(lambda data: b"junk" * 5000),
    "zeros": rewrite(lambda data: bytes(len(data))),
    "cut short": rewrite(lambda data: data[: data.index(b"\n", len(data) // 2) - 20]),
    "junk added": rewrite(lambda data: data + b"junk"),
    "emptied": rewrite(lambda data: b""),
    "a folder": lambda path: (path.unlink(), path.mkdir()),
    "first line": spoil_line(0),
    "a middle line": spoil_line(6),
    "last line": spoil_line(-2),
    "a line end": rewrite(lambda data: data.replace(b"\n", b"?", 1)),
}


@pytest.fixture
def played(save):
    save.change(setting(characters=save.load().characters[:1]))
    for _ in range(STEPS):
        save.change(earn)
    save.home.remember(save)
    return save


def purses_undoing(save):
    purses = []
    with suppress(Refused):
        while save.travel("undo"):
            purses.append(purse(save))
    return purses


@pytest.mark.parametrize("how", DAMAGE)
def test_damage_is_told_once_and_touches_one_party(home, played, how):
    other = home.create(party("Pim", name="Other"))
    other.change(earn)
    DAMAGE[how](history_file(played))
    save = Home(home.root).last()
    assert purse(save) == STEPS
    assert 'The history of "Crypt" was damaged' in notices(home)
    save.change(earn)
    assert save.travel("undo") == [f"Earns {STEPS + 1}"]
    assert (purse(save), notices(home)) == (STEPS, "")
    assert other.travel("undo") == ["Earns 1"]
    assert len(list(home.history.path.glob("*.damaged"))) == 1


@pytest.mark.parametrize("how", DAMAGE)
@pytest.mark.parametrize("one_file", [False, True])
def test_check_reports_it_and_then_where_the_damaged_file_is(home, played, how, one_file):
    line = f"check {played.path}" if one_file else "check"
    assert len(run(home, line).lines) == 1
    DAMAGE[how](history_file(played))
    with pytest.raises(Refused, match='The history of "Crypt" was damaged'):
        run(home, line)
    assert ".damaged is a damaged history" in run(home, "check").lines[1].text


def test_a_damaged_line_costs_only_its_own_step(home, played):
    DAMAGE["a middle line"](history_file(played))
    save = Home(home.root).last()
    assert texts(save.log()) == LOG[:4] + LOG[5:]
    assert [each.name for each in save.removed()] == ["Odo"]
    assert purses_undoing(save) == [*range(STEPS - 1, -1, -1), 0]


def test_the_steps_after_a_damaged_start_are_undone_and_restored(home, played):
    DAMAGE["first line"](history_file(played))
    save = Home(home.root).last()
    assert texts(save.log()) == LOG
    save.path.unlink()
    assert purses_undoing(home.bring_back("crypt"))[:STEPS] == [*range(STEPS - 1, -1, -1)]


def test_undo_says_when_it_crosses_lost_steps(home, played):
    for number in (5, 6, 7):
        spoil_line(number)(history_file(played))
    save = Home(home.root).last()
    while purse(save) > 6:
        save.travel("undo")
    assert "3 steps at once" in save.travel("undo")[0]
    assert purse(save) == 3


def test_damage_does_not_bring_back_the_lines_of_an_undone_step(home, played):
    played.travel("undo")
    played.change(setting("In its place", clock=0))
    played.change(setting("And on", clock=1))
    spoil_line(-3)(history_file(played))
    assert texts(Home(home.root).last().log()) == [*LOG[:-1], "And on"]


def test_damage_far_back_is_found_when_it_is_reached(home, played):
    for _ in range(3):
        played.change(setting("x" * 90_000))
    spoil_line(6)(history_file(played))
    assert len(Home(home.root).last().log()) == STEPS + 2
    assert "was damaged" in notices(home)


def test_one_wrong_byte_anywhere_loses_a_line_at_most(home, played):
    path, draw = history_file(played), random.Random(1)
    history, text = path.read_bytes(), played.path.read_bytes()
    for _ in range(60):
        at = draw.randrange(len(history))
        path.write_bytes(history[:at] + bytes([history[at] ^ 1]) + history[at + 1 :])
        played.path.write_bytes(text)
        save = Home(home.root).last()
        assert len(set(LOG) - set(texts(save.log()))) <= 1
        assert purses_undoing(save)[: STEPS - 1] == [*range(STEPS - 1, 0, -1)]
        assert "was damaged" in notices(home)


def test_windows_line_ends_are_no_damage(home, played):
    rewrite(lambda data: data.replace(b"\n", b"\r\n"))(history_file(played))
    assert (texts(Home(home.root).last().log()), notices(home)) == (LOG, "")


def test_a_write_that_a_kill_cut_short_is_no_damage(home, played):
    rewrite(lambda data: data + data[:40])(history_file(played))
    save = Home(home.root).last()
    save.change(earn)
    assert (texts(save.log())[:-1], notices(home)) == (LOG, "")


def test_play_goes_on_with_a_spoilt_lock_and_a_file_for_a_folder(home, played):
    shutil.rmtree(home.history.path)
    for name in ("history", ".lock", "notices.json"):
        (home.root / name).write_bytes(b"junk")
    assert Home(home.root).last().change(earn).characters[0].copper == STEPS + 1
    assert "history folder" in notices(home)
