"""Comments typed in a save or a kept pack outlast tgh's rewriting of it."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from rules.base.games import GAMES
from rules.model.entries import Gear
from saves.format.codec import decode, encode
from saves.format.comments import read_comments
from saves.home import Home
from saves.homebrew.packs import keep
from saves.save import Save
from tests.random_play import adventure
from tests.saves.samples import CRYPT, edit, editing, run, setting


@pytest.fixture
def crypt(home, tmp_path):
    text = "# Tuesdays\n" + CRYPT + "\n# the end\n"
    for old, new in {
        "[[characters]]": "# the healer\n[[characters]]",
        "copper = 1250": "copper = 1250  # owes 3 gp",
        '"bless"]\nmem': '"bless"]  # from the abbey\nmem',
        '  { name = "Jade': '  # do not sell\n  { name = "Jade',
        "Warm to the": "Warm # to the",
        "hd = 2": "hd = 2 # it's \"tough",
    }.items():
        text = text.replace(old, new)
    (tmp_path / "crypt.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    return Save(home, tmp_path / "crypt.toml")


def test_comments_stay_in_place(crypt):
    crypt.change(editing(copper=7))
    text = crypt.path.read_text("utf-8")
    assert text.startswith("# Tuesdays\nformat") and text.endswith("\n# the end\n")
    for kept in (
        "# the healer\n[[characters]]",
        "copper = 7  # owes 3 gp\n",
        "spells = [  # from the abbey\n",
        '# do not sell\n  { name = "Jade',
        "hd = 2  # it's \"tough\n",
    ):
        assert kept in text
    assert text.count("#") == 8


def test_an_inline_table_may_run_over_several_lines(crypt):
    text = crypt.path.read_text("utf-8-sig")
    spread = text.replace('  { name = "Jade', '  {  # cold\n    name = "Jade')
    spread = spread.replace("stats = { ", "stats = {  # rolled\n  ")
    assert spread.count("#") == 10
    crypt.path.write_text(spread, "utf-8")
    crypt.change(editing(copper=7))
    assert crypt.path.read_text("utf-8").count("#") == 10
    assert decode(crypt.path.read_bytes(), "").characters[0].copper == 7


def test_comments_follow_a_rename(home, crypt):
    run(home, "rename Odo Otto", party=str(crypt.path))
    assert '# the healer\n[[characters]]\nname = "Otto"' in crypt.path.read_text("utf-8")


def test_a_comment_whose_subject_goes_says_what_it_was_about(crypt):
    crypt.change(editing(copper=0, items=()))
    crypt.change(setting(fight=None))
    for _ in range(2):
        text = crypt.path.read_text("utf-8")
        assert "# (copper) owes 3 gp\n" in text
        assert "# (items, jade idol) do not sell\n" in text
        assert "# (Ghoul, hd) it's \"tough\n" in text
        Save(Home(crypt.home.root), crypt.path).change(setting("Waits", notes=str(len(text))))


def test_a_comment_stays_with_an_item_that_outgrows_its_line(crypt):
    *others, idol = crypt.load().characters[0].items
    crypt.change(editing(items=(*others, replace(idol, notes="Warm.\n# Very warm."))))
    text = crypt.path.read_text("utf-8")
    assert '# do not sell\n[[characters.items]]\nname = "Jade Idol"' in text


@pytest.mark.parametrize("game", GAMES)
def test_no_comment_is_lost_or_doubled_wherever_it_stands(home, tmp_path, game):
    lines, random = encode(adventure(game)).decode().splitlines(), Random(game)
    marked = [random.choice([f"{x}  # <{n}>", f"# <{n}>\n{x}"]) for n, x in enumerate(lines)]
    (path := tmp_path / "all.toml").write_text("\n".join(marked), "utf-8")
    save = Save(home, path)
    for change in ({"clock": 0}, {"fight": None}, {"characters": ()}):
        after = save.change(setting(**change))
        found = re.findall("<([0-9]+)>", path.read_text("utf-8"))
        assert sorted(map(int, found)) == list(range(len(lines)))
        assert decode(path.read_bytes(), "") == after


def test_keeping_leaves_the_comments_in_its_pack(home):
    path = keep(home, "ace", Gear("orb", "Orb", load=2))
    edit(path, "load = 2", "# from the vault\nload = 2  # heavy")
    keep(home, "ace", Gear("rod", "Rod"))
    keep(home, "ace", Gear("orb", "Orb", load=3))
    assert "# from the vault\nload = 3  # heavy\n" in path.read_text()


def test_a_hash_in_a_text_is_no_comment_and_hides_none():
    texts = b"""a = "# \\" #"\nb = '#'\nc = '''\n# it's\n'''\n"""
    assert read_comments(texts) == {}
    assert [c.text for c in read_comments(texts + b"d = 1 # real")["", ""]] == ["# real"]
