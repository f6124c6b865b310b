from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.errors import Malformed
from rules.model.entries import Attack
from rules.readers.stat_line import LONGEST, StatLine, is_stat_line, read_stat_line

GREEN_HACK = {"name", "count", "hd", "hp", "attacks"}
ACE = set(StatLine._fields) - {"hd"}
STALKER = (
    "Reed Stalker: AC 7 [12], HD 3* (13hp), Att 2 × claw (1d4), 1 × bite (1d6 + poison), "
    "MV 120' (40'), ML 8"
)
HOUND = "Ash Hound (AC 5; HD 2+1; hp 10; #AT 1; D 2-8; MV 150'; ML 9)"
GIANT = (
    "Hill Giant (#:1, AC:14, HP:24, INI:0, BAB:+2, ATK:1 giant club, DMG:2d6, ML:7, LUCK:+6, "
    "MV:90', XP:210)"
)
FAMILIES = {
    STALKER: StatLine(
        "Reed Stalker", None, "", 3, (13,), (Attack("claw", 2, "1d4"), Attack("bite", 1, "1d6")),
        ac=12, morale=8, move=120,
    ),
    HOUND: StatLine(
        "Ash Hound", None, "", 2, (10,), (Attack(damage="2d4"),), ac=14, morale=9, move=150
    ),
    "Gate Warden, AC 16, HD 4, #At 1 halberd, Dam 1d10, Mv 30', Sv F4, Ml 10": StatLine(
        "Gate Warden", None, "", 4, (), (Attack("halberd", 1, "1d10"),), ac=16, morale=10, move=30
    ),
    GIANT: StatLine(
        "Hill Giant", None, "1", 5, (24,), (Attack("giant club", 1, "2d6"),),
        ac=14, bab=2, luck=6, xp=210, morale=7, initiative=0, move=90,
    ),
    "Dire Wolf (#:1d6, AC:14, HP:17, INI:+1, BAB:+4, ATK:1 bite, DMG: 2d4, ML: 9, LUCK:+4, "
    "MV:180', XP:128) Alone, it has ML 2. Attacks at dusk.": StatLine(
        "Dire Wolf", None, "1d6", 4, (17,), (Attack("bite", 1, "2d4"),),
        ac=14, bab=4, luck=4, xp=128, morale=9, initiative=1, move=180,
    ),
    "Bog Imps (3) [AL C, MV 60' (20'), AC 6, HD 1-1, hp 5, 4, 3, #AT 1, DG 1d6, SV F1]": StatLine(
        "Bog Imps", 3, "", 1, (5, 4, 3), (Attack(damage="1d6"),), ac=13, move=60
    ),
    "Crypt Ape: HD 2; AC 6[13]; Atk 2 fists (1d3); Move 9; Save 16; CL/XP 3/60; "
    "Special: climbs.": StatLine(
        "Crypt Ape", None, "", 2, (), (Attack("fists", 2, "1d3"),), ac=13, xp=60, move=90
    ),
    "2 Mire Cats (AC 6; MV 15”; HD 3+2; hp 14, 9; #AT 3; D 1–3/1–3/1–6; SA rake, D 2-5; SZ M; "
    "XP 1,250)": StatLine(
        "Mire Cats", 2, "", 3, (14, 9), (Attack("attack", 2, "1d3"), Attack(damage="1d6")),
        ac=13, xp=1250, move=150,
    ),
    "Salt Wyrm\nA pale thing of the flats.\nAC 2 [17], HD 7** (31hp), Att [2 × claw (1d4)] or "
    "breath, THAC0 13 [+6], SV D8 W9 P10 B10 S12 (7), NA 1d4 (2d4)\n▶ Breath: Salt.": StatLine(
        "Salt Wyrm", None, "1d4", 7, (31,), (Attack("claw", 2, "1d4"),), ac=17, bab=6
    ),
    "2 Sump Rats: AC 14, HD 1d4 hp, #At 1 bite, Dam 1d4, XP 10 ea.\nHP 3 ☐☐☐\n2 ☐☐": StatLine(
        "Sump Rats", 2, "", 1, (3, 2), (Attack("bite", 1, "1d4"),), ac=14, xp=10
    ),
    "Fen Hag\nArmor Class: 6 No. Appearing: 2-8 (6-60)\nHit Dice: ½ Save As: Normal Man\n"
    "Attacks: 1 hook Treasure Type: R\nDamage: 1-6 Alignment: Chaotic": StatLine(
        "Fen Hag", None, "2d4", 1, (), (Attack("hook", 1, "1d6"),), ac=13
    ),
    "Lurker HD 2 2 barbs (1d3) + CON test or sleep": StatLine(
        "Lurker", None, "", 2, (), (Attack("barbs", 2, "1d3"),)
    ),
    "Lurker - HD2 - Barbs - STR (2 Close) 3 dmg": StatLine(
        "Lurker", None, "", 2, (), (Attack("Barbs", 2, "3"),)
    ),
    "Attack Dog 4 HD 19 hp, d10 damage": StatLine(
        "Attack Dog", None, "", 4, (19,), (Attack(damage="d10"),)
    ),
    "FEN KNIGHT\nA drowned rider in\nrusted mail.\nAC 9 (rags), HP 19,\n"
    "ATK 2 lance (close/near) +2\n(1d8 + 2) and 1 spell +4, MV near, S +2, D +0,\n"
    "C +1, AL C, LV 3\nSodden. Fire immune.": StatLine(
        "FEN KNIGHT", None, "", 3, (19,), (Attack("lance", 2, "1d8+2"),), ac=9, bab=2
    ),
    "# Reed Lurker\n\n9 HP, 1 Armor, 13 STR, 9 DEX, 6 WIL, hooks (d6+d6), maw (d10, _blast_)\n\n"
    "- **Critical Damage**: d6 STR damage.": StatLine(
        "Reed Lurker", None, "", 2, (9,), (Attack("hooks", 1, "2d6kh1"), Attack("maw", 1, "d10")),
        ac=12,
    ),
    "Marsh Light\n3 HP, 4 STR, 17 DEX, 13 WIL\n- Critical Damage: d6 STR damage.": StatLine(
        "Marsh Light", None, "", 1, (3,)
    ),
    "Slate Bear*\nArmor Class: 17 (m)\nHit Dice: 11** (AB +9)\nNo. of Attacks: – 2 paws, 1 bite –\n"
    "Damage: 1d6 paw, 2d6 bite\nSave As: Fighter: 11\nMorale: 9\nXP: 1,765": StatLine(
        "Slate Bear", None, "", 11, (), (Attack("paws", 2, "1d6"), Attack("bite", 1, "2d6")),
        ac=17, bab=9, xp=1765, morale=9,
    ),
    "GLASS CRANE\nFREQUENCY: Rare\nARMOR CLASS: 8\nMOVE: 18”\nHIT DICE: 3\n% IN LAIR: 10%\n"
    "NO. OF ATTACKS: 3\nDAMAGE/ATTACK: 1-4, 1-4, 1-2\nSPECIAL ATTACKS: Nil\n"
    "LEVEL/X.P.: 2 / 65 + 2/hp": StatLine(
        "GLASS CRANE", None, "", 3, (), (Attack("attack", 2, "1d4"), Attack(damage="1d2")),
        ac=11, xp=65, move=180,
    ),
    "Toll Taker (Ftr3): HP 30; AC 10[9]; Atk +1 pick (1d6+1) or sling x2 (1d4); Save 12": StatLine(
        "Toll Taker (Ftr3)", None, "", 3, (30,), (Attack("pick", 1, "1d6+1"),), ac=9
    ),
    "Moss Strider\n9' tall walkers.\nLed by a 5 HD elder.\n"
    "AC 6 [13], HD 3 to 5 (13/18/22hp)": StatLine(
        "Moss Strider", None, "", 3, (13,), ac=13
    ),
    "Tar Hound HD 4 AC 6 1d4/1d4/2d6 F4 MV 15 ML 9": StatLine(
        "Tar Hound", None, "", 4, (), (Attack("attack", 2, "1d4"), Attack(damage="2d6")),
        ac=13, morale=9, move=150,
    ),
}  # fmt: skip


def fields(text):
    return read_stat_line(text)._replace(parts=(), hp_dice="")


@pytest.mark.parametrize("text", FAMILIES)
def test_each_family(text):
    assert fields(text) == FAMILIES[text]


@pytest.mark.parametrize("text", FAMILIES)
def test_each_family_is_told_from_a_name(text):
    assert is_stat_line(text)


@pytest.mark.parametrize("text", ["3 goblins", "Guard 2", "Living Armour 2", "Level 3 Boss", "Hp"])
def test_names_are_no_stat_lines(text):
    assert not is_stat_line(text)


@pytest.mark.parametrize(
    ("printed", "hd", "hp", "hp_dice"),
    [
        ("HD 3", 3, (), "3d8"),
        ("HD 3+1*", 3, (), "3d8+1"),
        ("HD 1-1", 1, (), "1d8-1"),
        ("HD 3-7", 3, (), "3d8"),
        ("HD 8 + 1-2", 8, (), "8d8+1d2"),
        ("HD ½", 1, (), "1d4"),
        ("HD ½ (1d6 hit points)", 1, (), "1d6"),
        ("HD 1-4 hp", 1, (), "1d4"),
        ("HD 1hp", 1, (1,), ""),
        ("HD 140 hit points", 31, (140,), ""),
        ("hp 9", 2, (9,), ""),
        ("hp 4d8", 4, (), "4d8"),
        ("AC 12, LV 4", 4, (), "4d8"),
        ("AC 5; F6; hp 9", 6, (9,), ""),
        ("AC 5; Level 0; hp 9", 1, (9,), ""),
        ("hp 9; S 16, C 15", 2, (9,), ""),
        ("HD 2, LV 5", 2, (), "2d8"),
    ],
)
def test_hd_and_hp_are_worked_out_from_one_another(printed, hd, hp, hp_dice):
    line = read_stat_line(f"Wisp: {printed}")
    assert (line.hd, line.hp, line.hp_dice) == (hd, hp, hp_dice)


@pytest.mark.parametrize("text", [*FAMILIES, "Wisp: ATK: 1 sword, HP: 4, ATK: 1 sword"])
def test_with_no_field_used_the_notes_hold_everything(text):
    assert not Counter(filter(str.isalnum, text)) - Counter(read_stat_line(text).notes(()))


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(
    st.permutations(["AC 15", "HD 2", "hp 7", "#AT 2 claws", "Dmg 1-6", "MV 90'", "ML 8", "XP 20"]),
    st.sampled_from([", ", ",", "; ", " ", "\t", "\n", "\r\n", " | ", " — ", " / ", " • ", ". "]),
    st.sampled_from(["Wisp: {}", "Wisp ({})", "Wisp [{}].", "Wisp\n{}", "Wisp – {}", "Wisp ({}"]),
    st.sampled_from([str, str.upper, str.lower]),
)
def test_order_separators_and_case_do_not_matter(labels, separator, frame, case):
    attacks = (Attack(case("claws"), 2, "1d6"),)
    expected = StatLine("Wisp", None, "", 2, (7,), attacks, ac=15, xp=20, morale=8, move=90)
    text = frame.format(case(separator.join(labels)))
    assert fields(text) == expected
    assert read_stat_line(text).notes(StatLine._fields) == ""


@pytest.mark.parametrize(
    "text",
    [
        "Wisp: A.C. 15, H.D. 2, H.P. 7",
        "Wisp:AC15;HD2;hp7",
        "**Wisp** **AC** 15 **HD** 2 **hp** 7",
        "Wisp (HD 2), AC 15, hp 7",
        "Wisp (2 HD, 7 hp) AC=15",
        "Wisp: Armour\nClass 15, Hit Dice\n2 (hp 7)",
        "\ufeffWi\x1bsp: AC\xa015, HD 2, hp 7\x00",
    ],
)
def test_ways_of_writing_labels(text):
    assert fields(text) == StatLine("Wisp", hd=2, hp=(7,), ac=15)


@pytest.mark.parametrize(
    ("heading", "name", "count", "appearing"),
    [
        ("", "", None, ""),
        ("3 Goblins", "Goblins", 3, ""),
        ("Goblins (3)", "Goblins", 3, ""),
        ("3 × Goblin", "Goblin", 3, ""),
        ("Goblin x3", "Goblin", 3, ""),
        ("Three goblins", "goblins", 3, ""),
        ("2-8 Goblins", "Goblins", None, "2d4"),
        ("Goblins (2d4)", "Goblins", None, "2d4"),
        ("12. Goblin", "Goblin", None, ""),
        ("Guard 2", "Guard 2", None, ""),
        ("Two-Headed Dog", "Two-Headed Dog", None, ""),
        ("Al the Bold", "Al the Bold", None, ""),
        ("Rex, Attack Dog", "Rex, Attack Dog", None, ""),
        ("Spider (Giant)", "Spider (Giant)", None, ""),
        ("Þóra’s 鬼", "Þóra’s 鬼", None, ""),
    ],
)
def test_headings(heading, name, count, appearing):
    assert fields(f"{heading} HD 1") == StatLine(name, count, appearing, hd=1)


@pytest.mark.parametrize(
    ("printed", "hd"),
    [("½", 1), ("1/2", 1), ("0", 1), ("1-1", 1), ("2+1", 2), ("3*", 3), ("4d8", 4)],
)
def test_hd_is_the_whole_number_of_dice(printed, hd):
    line = read_stat_line(f"HD {printed}, ML 7")
    assert (line.hd, line.hp) == (hd, ())
    assert line.remarks == (f"HD {printed} read as {hd}",)
    assert line.notes({"hd", "morale"}) == f"HD {printed}"


@pytest.mark.parametrize(
    ("printed", "hp"),
    [
        ("hp 4 each", (4,)),
        ("hp 4, 3 and 5", (4, 3, 5)),
        ("hp 4 (x2), 6", (4, 4, 6)),
        ("(9hp), hp 3, 4", (3, 4)),
        ("hp 9, 2 claws (1d4)", (9,)),
        ("hp 2d8", ()),
        ("hp 1-4", ()),
        ("Att 1 bite (1d6), regenerates 3 hp a round", ()),
    ],
)
def test_printed_hp(printed, hp):
    assert read_stat_line(f"HD 2 {printed}").hp == hp


@pytest.mark.parametrize(
    ("text", "ac"),
    [
        ("HD 1, AC 7 [12]", 12),
        ("HD 1, AC 12 (7)", 12),
        ("HD 1, AC -2", 21),
        ("HD 1, AC 4, AAC 15", 15),
        ("HD 1, AC 15 (11)", 15),
        ("AC:8, HP:4, LUCK:0", 8),
    ],
)
def test_ac_ascends(text, ac):
    assert read_stat_line(text).ac == ac


def test_each_game_keeps_what_it_does_not_use():
    assert read_stat_line(STALKER).notes(GREEN_HACK) == (
        "AC 7 [12]; HD 3*; Att 2 × claw (1d4), 1 × bite (1d6 + poison); MV 120' (40'); ML 8"
    )
    assert read_stat_line(f"{GIANT} Clumsy, and fond of sheep.").notes(ACE) == (
        "Clumsy, and fond of sheep."
    )


def test_every_interpretation_is_remarked_on():
    line = read_stat_line(HOUND)
    assert line.remarks == ("AC 5 read as descending, so 14", "HD 2+1 read as 2", "2-8 read as 2d4")
    assert line.remarks_on(GREEN_HACK) == line.remarks[1:]
    assert read_stat_line(GIANT).remarks_on(ACE) == ()


def test_a_value_that_is_not_a_number_is_kept():
    line = read_stat_line("HD 1, Atk bite (1d4), ML steady (11-12)")
    assert (line.morale, len(line.attacks), line.notes(ACE)) == (None, 1, "HD 1; ML steady (11-12)")
    assert "not a plain number" in line.remarks[0]


def test_numbers_in_the_prose_are_not_the_creatures_own():
    line = read_stat_line("Bandit: HD 1, hp 4. The chief has HD 2, hp 9, ML 10.")
    assert (line.hd, line.hp, line.morale) == (1, (4,), None)
    assert line.notes(GREEN_HACK) == "The chief has HD 2, hp 9, ML 10."
    assert line.remarks == ("A second HD or HP is kept in the notes",)


@pytest.mark.parametrize(
    ("printed", "hp"),
    [("1,250", (1250,)), ("1,000", (1000,)), ("12,500", (12500,)), ("98,105", (98, 105))],
)
def test_a_comma_in_hit_points_marks_thousands_unless_it_parts_two_alike(printed, hp):
    assert read_stat_line(f"Titan: HD 30, hp {printed}").hp == hp


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "Try a line such as Ash Hound"),
        ("A damp and empty room.", "Try a line such as Ash Hound"),
        ("Wisp: AL C, SV F1", "no numbers"),
        ("Wisp: HD 2, HD 3", 'both "HD 2" and "HD 3"'),
        ("Wisp: HD 2, D 1-6, Dmg 1-8", 'both "D 1-6" and "Dmg 1-8"'),
        ("3 Wisps: HD 1, hp 4, 5", "2 creatures, but the line has 3"),
        ("1001 Wisps: HD 1", "1 to 1,000"),
        ("Wisp: HD 10001", "10,000"),
        ("Wisp: hp 0", "HP cannot be 0"),
        ("Wisp: hp 4 x 1000, 4", "1 to 1,000"),
        ("Wisp: HD 1, XP " + "9" * 5000, "too long"),
        ("W" * 81 + ": HD 1", "80 characters"),
        ("HD 1 " + "x" * LONGEST, "10,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals_give_the_reason(text, why):
    with pytest.raises(Malformed, match=why):
        read_stat_line(text)


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("Cur: HD 1, THAC0 15 [+5]", "bab", 5),
        ("Cur: HD 1, THAC0 15, BAB +2", "bab", 2),
        ("Cur: HD 1, BAB +2, Att 1 bite +5 (1d6)", "bab", 2),
        ("Cur: 4 HP, 1 Armor", "ac", 12),
        ("Cur: 4 HP, 3 Armor", "ac", 16),
        ("Cur: HD 1, Armour 14", "ac", 14),
        ("Cur: HD 1, AC 9", "ac", 10),
        ("Cur: HD 1, AC 10", "ac", 10),
        ("Cur: HD 1, AC 12 (2)", "ac", 12),
        ("Cur: HD 1, AC 7, LUCK +1", "ac", 7),
        ("Cur: HD 1, MV 24", "move", 240),
        ("Cur: HD 1, MV 25", "move", 25),
        ("Cur: HD 1, MV 20'", "move", 20),
        ('Cur: HD 1, MV 30"', "move", 300),
        ("Cur: HD 1, XP 0", "xp", 0),
        ("Cur: HD 1, hp 1", "hp", (1,)),
        ("Cur: HD 0", "hp_dice", "1d4"),
        ("Cur: HD 1+3", "hp_dice", "1d8+3"),
        ("2 Curs: hp 4, 18", "hd", 4),
        ("Cur, 3rd level: AC 12", "hd", 3),
        ("Cur (Fighter 5): HD 2", "hd", 2),
    ],
)
def test_one_number_of_a_line(text, field, value):
    assert getattr(read_stat_line(text), field) == value
