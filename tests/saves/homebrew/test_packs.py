import re

import pytest

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.model.book import SECTIONS
from rules.model.entries import Attack, Class, Feature, Gear, Monster, Race, Spell
from rules.model.party import Item
from rules.model.vocabulary import Effect, Guard, Modifier, Step, Summon
from saves.format.codec import decode
from saves.home import Home
from saves.homebrew.packs import check, keep
from tests.saves.samples import (
    CRYPT,
    ROOT,
    earn,
    edit,
    editing,
    examples,
    party,
    setting,
    write_pack,
)

GREEN, ACE, _ = examples("homebrew.md")
HEAD = 'game = "green-hack"\n'
GEAR = '[[gear]]\nname = "Orb"\n'
SPELL = '[[spells]]\nname = "Zap"\nlist = "arcane"\nlevel = 2\n'
MONSTER = '[[monsters]]\nname = "Imp Lord"\n'
CLASS = '[[classes]]\nname = "Bard"\nhit_die = "d6"\nstart_hp = "d6"\n'


def book(home, game="green-hack"):
    return home.book(party(game=game))


@pytest.mark.parametrize("section", SECTIONS)
@pytest.mark.parametrize("game", GAMES)
def test_the_books_pass_as_packs(home, game, section):
    text = (ROOT / "rules/games" / GAMES[game] / "book" / f"{section}.toml").read_text(
        encoding="utf-8"
    )
    printed = getattr(book(home, game), section)
    assert check(write_pack(home, f'game = "{game}"\n{text}'), home) == []
    assert getattr(book(home, game), section) == printed


def test_the_documented_packs_load_into_their_own_games(home):
    rope = book(home).gear["rope"]
    write_pack(home, GREEN, "green.toml")
    write_pack(home, ACE, "ace.toml")
    green, ace = book(home), book(home, "ace")
    assert home.pack_problems() == []
    assert (green.gear["rope"].price, green.gear["rope"].text) == (2, rope.text)
    assert green.classes["warden"].slots[2] == (2, 1)
    assert (ace.monsters["goblin"].morale, ace.monsters["goblin"].ac) == (8, 14)
    assert "marshling" in ace.races
    assert "whip" not in green.gear


@pytest.mark.parametrize(
    "record",
    [Gear, Spell, Monster, Class, Feature, Race, Attack, Step, Summon, Effect, Modifier, Guard],
)
def test_every_key_is_documented(record):
    text = (ROOT / "docs/homebrew.md").read_text(encoding="utf-8")
    quoted = " ".join(re.findall(r"`([^`\n]+)`", text))
    assert set(record.__struct_fields__) - set(re.findall(r"\w+", quoted)) == set()


def test_loose_spellings_make_the_same_entry(home):
    text = 'Game = "Green Hack"\n[Gear]\nName = "Elf Coat"\nKind = "Armor"\ntags = "Two Handed"\n'
    write_pack(
        home,
        text + 'fuel = "Flask of Oil"\ndoes = { Heal = 3, save = "con" }'.replace("Flask of ", ""),
    )
    assert book(home).gear["elf-coat"] == Gear(
        "elf-coat",
        "Elf Coat",
        kind="armour",
        tags=("two-handed",),
        fuel="oil",
        does=(Step(heal="3", save="CON"),),
    )


def test_a_name_amends_the_spell_of_that_list(home):
    write_pack(home, 'game = "ace"\n[[spells]]\nname = "light"\nlist = "priest"\nrange = "Far"')
    spells = book(home, "ace").spells
    assert (spells["priest-light"].name, spells["priest-light"].range) == ("Light", "Far")
    assert spells["mage-light"].range == "60'"


@pytest.mark.parametrize(
    ("text", "place", "fix"),
    [
        ("[[spels]]", "key `spels`", '"spells"?'),
        ("[[gear]]\nprice = 1", "key `name`", "missing"),
        (GEAR + "prise = 1", 'gear "Orb", key `prise`', '"price"?'),
        (GEAR + "price = nan", "key `price`", "from 0"),
        (GEAR + 'kind = "wand"', "key `kind`", '"weapon"'),
        (GEAR + 'damage = "Ld6"', "key `damage`", "plain dice"),
        (GEAR + 'fuel = "oyl"', "key `fuel`", '"oil"?'),
        (GEAR + 'burns = "d4 - 1 turns"', "key `burns`", "can come to 0"),
        (GEAR + "modifiers = [{ to = [] }]", "modifier 1, key `to`", "empty"),
        (f'{GEAR}load = -1\n{CLASS}kit = ["orb"]\nweapons = ["orb"]', "key `load`", "from 0"),
        (SPELL + "does = [{ effect = { vanishes = true } }]", "key `effect`", "`summon`"),
        (SPELL + f'does.summon.name = "{"x" * 90}"', "summon, key `name`", "to 80"),
        (GEAR + GEAR, "key `id`", "its own id"),
        (SPELL + 'duration = "a while"', 'spell "Zap", key `duration`', "instant"),
        (SPELL + 'duration = "9999 years"', "key `duration`", "to 1,000"),
        (SPELL + 'does = [{ damage = "Ld6 + 9950d6" }]', "step 1, key `damage`", "10,000 dice"),
        (SPELL + 'does = [{ missiles = "3" }]', "key `damage`", "missiles need it"),
        (SPELL + 'does = [{ save = "will" }]', "key `save`", "STR"),
        (SPELL + "does = [{ chance = 150 }]", "key `chance`", "up to 100"),
        (SPELL + "does = [{ lose = { LCK = 1 } }]", "key `lose`", "STR"),
        (SPELL + "does = [{ effect = { seconds_left = 6 } }]", "key `effect`", "lasts"),
        (SPELL + 'does = [{ summon = { count = "5000" } }]', "key `count`", "to 1,000"),
        (SPELL + "does = " + "{ effect = { then = " * 8 + "[]" + " } }" * 8, "step", "Flatten"),
        (SPELL + 'casts = "arcane 2"', "key `casts`", "lower level"),
        (SPELL + 'casts = "arcana 1"', "key `casts`", '"arcane 1"?'),
        (MONSTER + 'on_hit = [{ summon = { monster = "imp-lord" } }]', "key `summon`", "`per`"),
        (MONSTER + 'on_hit = [{ becomes = "gobln" }]', "key `becomes`", '"goblin"?'),
        (CLASS + 'kit = ["sword|spaer"]', 'class "Bard", key `kit`', '"spear"?'),
        (CLASS + 'weapons = ["bowz"]', "key `weapons`", '"bow'),
        (CLASS + 'weapon = "rope"', "key `weapon`", "no weapon"),
        (CLASS + 'prime = ""', "key `prime`", "empty"),
        (CLASS + "slots = [[1]]", "key `spell_list`", "needs one"),
        (CLASS + 'spell_list = "arcan"', "key `spell_list`", '"arcane"?'),
        (CLASS + "xp = [5, 0]", "key `xp`", "start at 0"),
        (CLASS + "skills.climb = []", "key `climb`", "empty"),
        ('[[races]]\nname = "Elf"', "key `races`", "no races"),
    ],
)
def test_check_names_the_file_the_entry_the_key_and_the_fix(home, text, place, fix):
    (problem,) = check(write_pack(home, HEAD + text), home)
    assert "pack.toml" in problem
    assert place in problem
    assert fix in problem
    assert home.pack_problems() == [problem]


def test_an_ace_class_needs_its_tables_to_fit_ten_levels(home):
    path = write_pack(home, f'game = "ace"\n{CLASS}xp = [0, 100]\nbab = {[0] * 11}')
    assert [re.search("`(.*?)`", problem)[1] for problem in check(path, home)] == ["bab", "xp"]


def test_a_monster_may_summon_its_own_kind_within_a_limit(home):
    power = '{ name = "Gate", per = "day", does = [{ summon = { monster = "Imp Lord" } }] }'
    assert check(write_pack(home, f"{HEAD}{MONSTER}powers = [{power}]"), home) == []


def test_check_lists_every_problem_of_a_pack_or_a_save(home, tmp_path):
    path = tmp_path / "some.toml"
    path.write_text(f'{HEAD}{GEAR}prise = 1\nload = "x"\n{SPELL}count = "many"')
    assert len(check(path, home)) == 3
    path.write_text(GEAR)
    assert 'game = "ace"' in check(path, home)[0]
    path.write_text(CRYPT)
    assert check(path, home) == []
    path.write_text(CRYPT.replace("cleric", "clerk").replace("hp = 5", "hp = 50"))
    assert len(check(path, home)) == 2
    assert "Cannot read" in check(tmp_path / "missing.toml", home)[0]


def test_a_broken_pack_is_skipped_whole_and_the_others_load(home):
    write_pack(home, f"{HEAD}{GEAR}{SPELL}level = 3", "bad.toml")
    write_pack(home, HEAD + MONSTER)
    assert ("orb" in book(home).gear, "imp-lord" in book(home).monsters) == (False, True)
    assert ["bad.toml" in problem for problem in home.pack_problems()] == [True]


def test_packs_build_on_each_other_in_either_order(home):
    first = write_pack(home, f'{HEAD}{CLASS}kit = ["orb"]', "a.toml")
    write_pack(home, f"{HEAD}{GEAR}price = 5", "b.toml")
    write_pack(home, f"{HEAD}{GEAR}load = 3", "c.toml")
    assert check(first, home) == home.pack_problems() == []
    assert book(home).gear["orb"] == Gear("orb", "Orb", price=5, load=3)


def test_the_book_is_one_object_until_a_pack_changes(home):
    path = write_pack(home, HEAD + GEAR)
    first = book(home)
    assert book(home) is first
    path.unlink()
    assert "orb" not in book(home).gear


def test_a_save_carries_what_it_uses_and_opens_without_the_pack(home, save, tmp_path):
    write_pack(home, GREEN + MONSTER)
    after = save.change(editing(classes=("warden",)))
    assert [monster.id for monster in after.homebrew.monsters] == ["bog-hound"]
    assert decode(save.path.read_bytes(), "", Home(tmp_path / "bare").book) == after
    assert save.change(editing(classes=("thief",))).homebrew is None


def test_a_pack_wins_over_the_copy_in_a_save(home, save):
    write_pack(home, HEAD + GEAR)
    save.change(editing(items=(Item("Orb", "orb"),)))
    write_pack(home, f"{HEAD}{GEAR}load = 4")
    assert save.change(setting(clock=0)).homebrew.gear[0].load == 4


def test_a_pack_that_moves_a_class_to_another_list_does_not_block_saving(home, save):
    pack = write_pack(home, GREEN)
    save.change(editing(classes=("warden",), slots_spent={"wild": (1,)}))
    edit(pack, "wild", "woodland")
    after = save.change(earn)
    assert after.characters[0].slots_spent == {}
    assert decode(save.path.read_bytes(), "") == after


def test_someone_brought_back_brings_their_homebrew(home, save):
    pack = write_pack(home, GREEN)
    save.change(editing(classes=("warden",)))
    save.change(setting(characters=()))
    pack.unlink()
    brann = next(each for each in save.removed() if each.name == "Brann")
    after = save.change(setting(characters=(brann,)), returning=brann)
    assert after.homebrew.classes[0].id == "warden"


def test_keeping_adds_and_replaces(home):
    keep(home, "ace", Gear("orb", "Orb", load=2))
    keep(home, "ace", Monster("ash-hound", "Ash Hound", hp="10", attacks=(Attack("bite"),)))
    path = keep(home, "ace", Gear("orb", "Orb", usage_die=6))
    assert path.name == "kept-ace.toml"
    assert book(home, "ace").gear["orb"] == Gear("orb", "Orb", usage_die=6)
    assert book(home, "ace").monsters["ash-hound"].hp == "10"


def test_keeping_never_breaks_the_file_nor_overwrites_a_broken_one(home):
    path = keep(home, "ace", Gear("orb", "Orb"))
    with pytest.raises(Refused, match='Cannot keep "Rod"'):
        keep(home, "ace", Gear("rod", "Rod", damage="lots"))
    assert home.pack_problems() == []
    broken = path.read_text() + "prise = 1"
    path.write_text(broken)
    with pytest.raises(Refused, match="prise"):
        keep(home, "ace", Gear("rod", "Rod"))
    assert path.read_text() == broken


def test_a_name_follows_the_entry_that_a_later_pack_renames(home):
    write_pack(home, f'{HEAD}{GEAR}[[gear]]\nid = "rope"\nname = "Cord"\n', "1.toml")
    write_pack(home, f'{HEAD}[[gear]]\nid = "orb"\nname = "Globe"\n{MONSTER}hd = 0', "2-bad.toml")
    write_pack(
        home, f'{HEAD}[[gear]]\nname = "CORD"\nprice = 7\n[[gear]]\nname = "Globe"', "3.toml"
    )
    gear = book(home).gear
    assert (gear["rope"].price, gear["orb"].name, gear["globe"].name) == (7, "Orb", "Globe")
    assert "cord" not in gear
