"""Full and read-only disks."""

import errno
import os
import shutil

import pytest

from rules.base.errors import Refused
from saves.files import write_file
from saves.home import Home
from tests.saves.samples import child, earn, notices, party, purse, setting, texts

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX")


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EIO])
def test_a_failed_write_is_refused_with_its_cause(home, save, monkeypatch, call, code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    before = save.change(earn)
    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        for attempt in (
            lambda: save.change(earn),
            lambda: save.travel("undo"),
            lambda: home.create(party(name="B")),
        ):
            with pytest.raises(Refused, match=os.strerror(code)):
                attempt()
    assert save.load() is before
    assert os.listdir(home.parties_folder) == [save.path.name]
    assert texts(save.log()) == ["Earns 1"]
    save.travel("undo")
    assert purse(save) == 0


@posix
@pytest.mark.parametrize("room", [0, 1_000, 2_000, 2_500, 60_000])
def test_on_a_filling_disk_the_file_holds_exactly_what_was_shown(home, save, room):
    save.change(setting(notes="Long notes. " * 100))
    save.close()
    code = f"""
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))
save = home.last()
for _ in range(10):
    try:
        save.change(earn)
        print("done")
    except Refused as refusal:
        print(refusal)
print(purse(save))
"""
    *answers, seen = child(home, code).communicate()[0].splitlines()
    assert purse(save) == int(seen) == answers.count("done")
    assert all(answer == "done" or "Free some space" in answer for answer in answers)
    for copper in reversed(range(int(seen))):
        save.travel("undo")
        assert purse(save) == copper
    assert (len(save.log()), notices(home)) == (0, "")


def test_a_read_only_file_opens_and_is_not_replaced(save):
    save.path.chmod(0o444)
    with pytest.raises(Refused, match="read-only"):
        save.change(earn)
    assert purse(save) == 0


def test_a_home_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refused, match="Cannot create"):
        Home(tmp_path / "file" / "home").first("ace")


def test_an_export_to_a_missing_folder_or_onto_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "no" / "x.toml", tmp_path):
        with pytest.raises(Refused, match="Cannot write"):
            write_file(path, b"")


@posix
def test_an_export_goes_through_a_pipe_and_does_not_replace_it(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write_file(tmp_path / "pipe", b"sheet")
    assert os.read(reader, 10) == b"sheet"
    os.close(reader)


def test_history_deleted_under_an_open_window(home, save):
    shutil.rmtree(home.history.path)
    Home(home.root).last().change(earn)
    save.change(earn)
    assert texts(save.log()) == ["Earns 1", "Earns 2"]
