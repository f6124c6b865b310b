import pytest

from rules.base.games import GAMES
from rules.model.entries import Attack
from tests.meeting import green
from tests.table import Table

NEW = "new Brann --class warrior --stats 10,10,10,10,10,10 --hp 50 --bare"
HOUND = "Ash Hound (AC 5; HD 2; hp 10; #AT 1; D 2-8; MV 150'; ML 9)"
GIANT = (
    "Fen Giant (#:1, AC:15, HP:24, INI:+1, BAB:+2, ATK:1 giant club, DMG:2d6, ML:8, LUCK:+6, "
    "MV:90', XP:210)"
)


@pytest.fixture(params=GAMES)
def table(request):
    return Table(request.param).do(NEW)


def test_labels_run_on_and_are_never_reused(table):
    table.do("foe goblin", "foe 2 goblins", "remove goblin 3", "foe goblin")
    assert table.play.foe_names == ["Goblin", "Goblin 2", "Goblin 4"]
    assert table.do("end", "foe 2 goblin").play.foe_names == ["Goblin 1", "Goblin 2"]


def test_a_label_avoids_a_characters_name(table):
    assert table.do("rename Brann Goblin", "foe goblin").play.foe_names == ["Goblin 1"]


def test_the_number_can_be_rolled(table):
    table.do("foe 2d4 goblin --hp 3 --dice 5")
    assert [foe.hp for foe in table.party.foes] == [3] * 5


@pytest.mark.parametrize("said", ["0 goblin", "1001 goblin", "goblin --hp 0", "", "goblni"])
def test_what_cannot_be_added(table, said):
    assert table.refuses(f"foe {said}")


def test_a_new_creature_needs_one_number(table):
    size = table.play.game.foe_size
    assert f"--{size}" in table.refuses("foe mire beast")
    assert "Did you mean Goblin" in table.refuses("foe goblni")
    assert table.do("foe mire beast", answers=["6"])["Mire Beast"][size] == 6
    assert table.do(f"foe goblin --custom --{size} 6").play["Goblin"].id == ""


def test_an_ally_opens_no_fight(table):
    table.do("foe goblin --ally")
    assert (table.party.fight, table.play.followers) == (None, ["Goblin"])


@pytest.mark.parametrize("line", [f'foe --block "{HOUND}"', f"foe {HOUND}"])
def test_a_stat_line_gives_name_hp_and_attacks(table, line):
    hound = table.do(line).play["Ash Hound"]
    assert (hound.hp, hound.attacks) == (10, (Attack(damage="2d4"),))
    roll = 19  # too high to defend with, and high enough to hit with
    assert table.do(f"attack hound Brann --dice {roll},8")["Brann"]["hp"] == 42


def test_a_count_and_a_name_go_with_a_stat_line(table):
    assert table.do(f'foe 2 --block "{HOUND}"').play.foe_names == ["Ash Hound 1", "Ash Hound 2"]
    assert table.do(f'foe Fang --hp 3 --block "{HOUND}"')["Fang"]["hp"] == 3


def test_the_green_hack_keeps_what_it_has_no_use_for_as_notes():
    hound = Table().do(NEW, f'foe --block "{HOUND}"')["Ash Hound"]
    assert hound["hd"] == 2
    assert "ML 9" in hound["notes"]


def test_ace_takes_its_own_numbers_and_fills_in_the_rest():
    table = Table("ace").do(NEW, f'foe --block "{GIANT}"', f'foe --block "{HOUND}"')
    keys = ("hp", "ac", "bab", "luck", "xp", "morale")
    assert [table["Fen Giant"][key] for key in keys] == [24, 15, 2, 6, 210, 8]
    assert [table["Ash Hound"][key] for key in keys] == [10, 14, 2, 3, 32, 9]
    assert table.play["Fen Giant"].initiative == 1


def test_a_stat_line_with_no_size_asks_for_it(table):
    size = table.play.game.foe_size
    assert f"gives no {size.upper()}" in table.refuses('foe --block "Imp: AC 13, ML 8"')
    assert table.do(f'foe --{size} 5 --block "Imp: AC 13, ML 8"')["Imp"][size] == 5


def test_hd_comes_from_hp_unless_it_is_given():
    assert Table().do(NEW, f'foe --block "{GIANT}"')["Fen Giant"]["hd"] == 5  # 24 / 4.5
    giant = Table().do(NEW, f'foe --hd 8 --block "{GIANT}"')["Fen Giant"]
    assert (giant["hd"], giant["hp"]) == (8, 24)


def test_hp_is_rolled_from_hd(table):
    assert table.do('foe --block "Imp: AC 13, HD 2+1" --dice 16')["Imp"]["hp"] == 17
    assert table.refuses('foe --block "Mite: HD 1d4 hp" --dice 5')


def test_spelt_out_labels_need_no_block_option(table):
    assert table.do("foe Bog Eel Armor Class: 15 Hit Dice: 3 --dice 9")["Bog Eel"]["hp"] == 9


def test_dice_before_a_typed_stat_line_are_the_number(table):
    assert len(table.do("foe 2d4 Mire Troll hp 6 --dice 5").party.foes) == 5


def test_a_person_accepts_what_was_read_with_one_answer(table):
    table.do(f'foe --block "{HOUND}"', answers=["Add"])
    (question,) = table.questions
    shown = {option.label: option.detail for option in question.options}
    assert (question.options[0].value, shown["HP"]) == ("", "10")
    assert "2-8 read as 2d4" in shown["Attacks"]
    assert table["Ash Hound"]["hp"] == 10


def test_a_person_corrects_what_was_read(table):
    edits = {"Name": "Ember", "Count": "2", "HP": "7, 9", "Attacks": "2 claws 1d4, bite d6"}
    answers = [answer for edit in (edits | {"Notes": "Shy."}).items() for answer in edit]
    table.do(f'foe --block "{HOUND}"', answers=[*answers, "Add"])
    attacks = (Attack("claws", 2, "1d4"), Attack("bite", 1, "d6"))
    assert [(foe.name, foe.hp, foe.attacks, foe.notes) for foe in table.party.foes] == [
        ("Ember 1", 7, attacks, "Shy."),
        ("Ember 2", 9, attacks, "Shy."),
    ]


@pytest.mark.parametrize("printed", ["D 1-4/1-4/2-8", "Atk 2 hooves (1d6) and weapon", "D 1"])
def test_attacks_left_as_they_are_shown_do_not_change(printed):
    line = f'foe --block "Imp: HD 1, {printed}"'
    table = Table().do(NEW).do(line, answers=["Attacks", "d4", "Add"])
    again = Table().do(NEW).do(line, answers=["Attacks", table.questions[1].current, "Add"])
    assert again["Imp"]["damage"] == Table().do(NEW, line)["Imp"]["damage"]


def test_a_name_and_a_size_are_not_asked_about():
    table = Table().do(NEW).do("foe Cave Troll HD 6", answers=[])
    assert (table.questions, table["Cave Troll"]["hd"]) == ([], 6)


def test_more_of_a_made_up_foe_have_its_tags():
    table = Table().do("foe Urchin --hd 1", "set urchin tags undead", "foe urchin")
    assert [foe.tags for foe in table.party.foes] == [("undead",)] * 2


def test_a_stat_line_can_swarm():
    swarm = Table().do(NEW, f'foe 20 --swarm --block "{HOUND}"').play["Ash Hound Swarm"]
    assert (swarm.swarm, swarm.hd, swarm.member_attacks) == (20, 8, (Attack(damage="2d4"),))


@pytest.mark.parametrize(("game", "size"), [("green-hack", "--hd 1"), ("ace", "--hp 7")])
def test_more_of_a_made_up_foe_are_added_by_name(game, size):
    table = Table(game).do(f"foe Urchin {size}", "set urchin attacks d12", "foe 2 urchin")
    first, *later = table.party.foes
    assert [foe.name for foe in later] == ["Urchin 2", "Urchin 3"]
    assert {(f.id, f.hd, f.max_hp, f.attacks) for f in later} == {
        ("", first.hd, first.max_hp, first.attacks)
    }


def test_a_beaten_foe_tidied_off_the_list_still_gives_its_xp():
    table = Table("ace").do("new Durn --class warrior --bare", "foe 3 goblin", "damage goblin 1 4")
    assert table.do("remove goblin 1", "remove goblin 2", "end")["Durn"]["xp"] == 8


def test_every_save_is_rolled_before_a_spells_duration():
    table = Table("ace").do("new Nim --class mirager --spell color spray --bare", "foe 3 goblin")
    table.do("cast nim color --on goblin 1 --on goblin 2 --on goblin 3 --dice 3,20,19,5")
    lasts = [list(table.effects(f"Goblin {n}").values()) for n in (1, 2, 3)]
    assert lasts == [[50], [], [50]]


def test_a_volley_takes_no_more_targets_than_it_has_missiles():
    mage = "new Sael --class mage --level 3 --spell magic missile --bare"  # 1 + 3 // 2 arrows
    table = Table("ace").do(mage, "foe 4 goblin")
    assert "up to 2 targets" in table.refuses(
        "cast sael magic --on goblin 1 --on goblin 2 --on goblin 3"
    )
    table.do("cast sael magic", answers=[["Goblin 1", "Goblin 2"]])
    assert table.questions[0].most == 2


@pytest.mark.parametrize("how", ["", "--block "])
def test_a_row_of_a_table_keeps_its_tabs(how):
    table = Table().do(f'foe {how}"Barrow Rat\t2\t2 claws (1d3)"')
    assert (table["Barrow Rat"]["hd"], table["Barrow Rat"]["damage"]) == (2, ["1d3", "1d3"])


@pytest.mark.parametrize("dash", "-–")
def test_a_range_is_a_number_appearing(dash):
    assert len(Table().do(f"foe 2{dash}8 goblins --dice 7").party.foes) == 7


def test_colour_codes_in_a_paste_are_dropped_whole():
    table = Table().do('foe --block "\x1b[32mOrc\x1b[0m: HD \x1b[1m3\x1b[0m, AC 6"')
    assert table["Orc"]["hd"] == 3


def test_a_save_against_death_is_not_a_die():
    table = Table().do(
        'foe --block "Orc: AC 6 [13], HD 1, Att 1 x axe (1d6), SV D12 W13 P14 B15 S16"'
    )
    assert not [line for line in table.log if "Dice not used" in line]


def test_no_label_is_given_twice_in_a_fight_nor_is_a_characters_name():
    t = green(
        "rename Odo Goblin 2",
        "foe ogre",
        "foe goblin",
        "remove ogre --yes",
        "foe ogre",
        "foe goblin",
    )
    assert t.play.foe_names == ["Goblin", "Ogre 2", "Goblin 3"]


def test_more_of_a_made_up_foe_take_its_numbers_unless_given_others():
    t = green("foe Blob --hd 3 --hp 11", "foe blob", "foe blob --hp 7", "foe blob --hd 5 --hp 2")
    assert [(foe.hd, foe.max_hp) for foe in t.party.foes] == [(3, 11), (3, 11), (3, 7), (5, 2)]


def test_a_count_with_the_word_swarm_makes_one_swarm():
    assert [(foe.id, foe.swarm) for foe in green("foe 20 goblin swarm").party.foes] == [
        ("goblin", 20)
    ]


def test_allies_do_not_swarm():
    assert "Only foes swarm" in green().refuses("foe 20 goblin --swarm --ally")


def test_some_of_a_creature_with_no_number_appearing_is_a_d6():
    assert len(green("foe some Blob --hd 1 --dice 6").party.foes) == 6


def test_a_person_can_give_a_new_creature_1_hd():
    assert green().do("foe Blob", answers=["1"])["Blob"]["hd"] == 1


def test_a_made_up_name_keeps_its_own_capitals():
    assert green("foe McGrub the Vile --hd 2").party.foes[0].name == "McGrub the Vile"


def test_even_a_swarm_has_a_limit():
    assert "Even a swarm stops" in green().refuses("foe 10000d1000000 goblin --swarm")
