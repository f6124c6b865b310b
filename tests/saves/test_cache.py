"""A command gets from the cache exactly what it would have got without it."""

import os
from random import Random

import pytest

from rules.base.games import GAMES
from rules.model.book import SECTIONS
from saves import cache
from saves.home import Home
from saves.homebrew import packs
from tests.saves.samples import ROOT, editing, party, write_pack

ORB = 'game = "green-hack"\n[[gear]]\nname = "Orb"\nprice = 1\n'


def price(home):
    """As a new command finds it."""
    return Home(home.root).book(party()).gear["orb"].price


@pytest.fixture
def checks(monkeypatch):
    """One for each time that the folder has been checked."""
    made, real = [], packs.PackFolder
    monkeypatch.setattr(packs, "PackFolder", lambda sources: made.append(1) or real(sources))
    return made


@pytest.fixture
def file(home):
    write_pack(home, ORB)
    assert price(home) == 1
    return home.root / "cache" / "homebrew"


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_entry_and_each_problem_comes_back_the_same(home, game, checks):
    for section in SECTIONS:
        text = (ROOT / "rules/games" / GAMES[game] / "book" / f"{section}.toml").read_text("utf-8")
        write_pack(home, f'game = "{game}"\n{text}', f"{section}.toml")
    write_pack(home, ORB.replace("1", '"dear"'), "bad.toml")
    (home.homebrew_folder / "folder.toml").mkdir()
    first, second = Home(home.root), Home(home.root)
    made, kept = (each.book(party(game=game)).packs for each in (first, second))
    assert len(made) == len(SECTIONS) and repr(made) == repr(kept)
    assert len(first.pack_problems()) == 2 and first.pack_problems() == second.pack_problems()
    assert len(checks) == 1


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(home, file):
    (pack,) = home.homebrew_folder.iterdir()
    before = pack.stat()
    pack.write_bytes(pack.read_bytes().replace(b"1", b"2"))
    os.utime(pack, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert price(home) == 2


def test_a_pack_that_comes_is_renamed_or_goes_is_seen(home, file):
    other = write_pack(home, ORB.replace("1", "3"), "z.toml")
    assert price(home) == 3
    other = other.rename(other.with_name("0.toml"))
    assert price(home) == 1
    for pack in list(home.homebrew_folder.iterdir()):
        pack.unlink()
    assert "orb" not in Home(home.root).book(party()).gear


def test_damage_anywhere_is_noticed_and_mended(home, file, checks):
    sound, random = file.read_bytes(), Random(1)
    spots = [*random.sample(range(len(sound)), 5), *range(len(sound) - 60, len(sound), 3)]
    flipped = [sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :] for at in spots]
    damaged = [b"", sound[:3], sound[:-1], sound + b"\0", *flipped]
    for data in damaged:
        file.write_bytes(data)
        assert price(home) == 1 and file.read_bytes() == sound
    assert len(checks) == len(damaged)


@pytest.mark.parametrize("obstacle", ["a folder", "a file for its folder", "read-only"])
def test_a_cache_that_cannot_be_written_is_done_without(home, file, obstacle):
    if obstacle == "read-only":
        file.chmod(0o444)
    else:
        file.unlink()
        file.mkdir() if obstacle == "a folder" else (file.parent.rmdir(), file.parent.touch())
    write_pack(home, ORB.replace("1", "2"))
    assert (price(home), price(home), Home(home.root).pack_problems()) == (2, 2, [])


def test_another_tgh_checks_for_itself(home, file, checks, monkeypatch):
    first, *rest = cache._code_stamps()
    monkeypatch.setattr(cache, "_code_stamps", lambda: [(1, *first[1:]), *rest])
    assert (price(home), price(home), len(checks)) == (1, 1, 1)


def test_a_tgh_that_was_upgraded_while_it_ran_keeps_nothing(home, file, monkeypatch):
    file.unlink()
    monkeypatch.setattr(cache, "_LOADED_AT", 0)
    assert price(home) == 1 and not file.exists()


def test_a_large_save_is_listed_afresh_once_it_or_a_pack_has_changed(home, file, monkeypatch):
    save = home.create(party("Brann"))
    save.change(editing(notes="long " * 15_000))

    def listed():
        (listing,) = Home(home.root).parties()
        return listing.characters, "globe" in listing.problem

    assert listed() == (1, False)
    with monkeypatch.context() as unread:
        unread.delattr("saves.home.decode")
        assert listed() == (1, False)
    text = save.path.read_text("utf-8")
    save.path.write_text(f'{text}\n[[characters.items]]\nname = "Globe"\nid = "globe"\n', "utf-8")
    assert listed() == (0, True)
    write_pack(home, ORB.replace("Orb", "Globe"))
    assert listed() == (1, False)
