import pytest

from rules.base.dice import parse
from rules.base.errors import Malformed
from rules.readers.stat_line import read_stat_line


def read(text):
    return read_stat_line(f"Wisp: HD 4, {text}")


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("Att 1 bite 1d4+1, 2 claws 1d3", "1 bite 1d4+1; 2 claws 1d3"),
        ("#AT 2 claws/1 bite, D 1-4/1-4/2-12", "2 claws 1d4; 1 bite 2d6"),
        ("#At 2 claws/1 bite, Dam 1d4/1d8", "2 claws 1d4; 1 bite 1d8"),
        ("#At 2 claws, 1 bite, Dam 1d8 bite, 1d4 claw", "2 claws 1d4; 1 bite 1d8"),
        ("#AT 1 horn/1 hoof, D 1-6 each", "1 horn 1d6; 1 hoof 1d6"),
        ("#AT 1 bite/1 gaze, D 1-6", "1 bite 1d6"),
        ("Dam 1d6 + 2 points Wisdom loss", "1 attack 1d6"),
        ("#At 1 grip, Dam 1d6 + 1d6/round", "1 grip 1d6"),
        ("#At 1 lash, Dam 1d6 + 2 lash", "1 lash 1d6+2"),
        ("Atk 2 hooves (1d4) and +2 spear (1d6+2)", "2 hooves 1d4; 1 spear 1d6+2"),
        ("Atk 2 kicks (1d6) and weapon", "2 kicks 1d6; 1 weapon"),
        ("Att 1 × spur or peck (1d10)", "1 spur 1d10"),
        ("Att 1 × gaze (sleep) or 1 × peck (1d4)", "1 peck 1d4"),
        ("Att [2 × hook (1d4), 1 × maw (2d8)] or breath", "2 hook 1d4; 1 maw 2d8"),
        ("Att 3 to 6 × maw (1d10)", "3 maw 1d10"),
        ("#AT 3 (2 hooks, 1 maw), D 1d3/1d3/1d6", "2 hooks 1d3; 1 maw 1d6"),
        ("#AT 8 (stingers), D 1d2", "8 stingers 1d2"),
        ("#AT 3 or 1, D 1-4/1-4/2-8 or 1-10", "2 attack 1d4; 1 attack 2d4"),
        ("#At 2 hooks + 1 maw, Dam 1d4 + 1d8", "2 hooks 1d4; 1 maw 1d8"),
        ("Atk 2 hooks (1d3) maw (1d6)", "2 hooks 1d3; 1 maw 1d6"),
        ("#AT 3, D 1 each", "3 attack 1"),
        ("#AT 1, D dirk (1-4)", "1 dirk 1d4"),
        (
            "#At 2 hooks/1 maw or breath/1 tail, Dam 1d4/1d4/2d6 or breath/1d8",
            "2 hooks 1d4; 1 maw 2d6; 1 tail 1d8",
        ),
        (
            "#At 1 maw, 1 tail or 2 hooks, 1 tail, Dam 2d8 maw, 1d6 tail, 1d4 hook",
            "1 maw 2d8; 1 tail 1d6",
        ),
        (
            "#At 2 hooves, 1 stinger, Dam 1d6 + poison sting, 1d4 hoof",
            "2 hooves 1d4; 1 stinger 1d6",
        ),
        ("#At 2 hooks, 1 maw, Dam 1d4 hook 1d8 maw", "2 hooks 1d4; 1 maw 1d8"),
        ("#At 2 hooks/1 maw + hug, Dam 1d4/1d4/1d6 + 2d6 hug", "2 hooks 1d4; 1 maw 1d6"),
        ("#At 1 maw + poison, Dam 1d4 + poison", "1 maw 1d4"),
        ("#At 1 maw or 1d8 quills, Dam 2d4 maw, 1d6 quill", "1 maw 2d4"),
        ("#At 1 horn, charge, or weapon, Dam 1d6, charge, or by weapon", "1 horn 1d6"),
        ("#At 1 maw, 1 tail, Dam 1d6 maw, special spit, 1d8 tail", "1 maw 1d6; 1 tail 1d8"),
        ("2 hooks (1d6) + 1 maw (2d6) + Hug for 2d8 if both hit", "2 hooks 1d6; 1 maw 2d6"),
        ("Touch (1d4 and -1 STR), only hit by magic weapons", "1 Touch 1d4"),
        ("Att 2 × fist (1d8), 1 × maw (2d6kh1)", "2 fist 1d8; 1 maw 2d6kh1"),
        ("Att claw/claw/bite (1d3/1d3/1d6)", "2 claw 1d3; 1 bite 1d6"),
        ("#AT 3 (1-3/1-3/1-6)", "2 attack 1d3; 1 attack 1d6"),
        ("D 1-3/1-3/1-6", "2 attack 1d3; 1 attack 1d6"),
        ("#AT 2, D 1-4 (x2)", "2 attack 1d4"),
        ("AT 1, DM 1D6 + 1d4 fire", "1 attack 1d6+1d4"),
        ("Atk sword +1 x2 (1d8+1) and shield bash (1d4)", "2 sword +1 1d8+1; 1 shield bash 1d4"),
        ("Atk 1 two-handed axe (1d10)", "1 two-handed axe 1d10"),
        ("Att 2 claws (+2, 1d4) and bite (+2, 1d6)", "2 claws 1d4; 1 bite 1d6"),
        ("Atk bite (1)", "1 bite 1"),
        ("Att 1d8", "1 attack 1d8"),
        ("1 attack, 1d6 damage", "1 attack 1d6"),
        ("Bite (d6), Sting (d4)", "1 Bite d6; 1 Sting d4"),
        ("#AT 3/2, D 1-8", "1 attack 1d8"),
        ("#AT 2-5 arms, D 1-6", "2 arms 1d6"),
        ("#AT 1, D by weapon", "1 attack"),
        ("Att 1 × gaze (2d4 turns of sleep)", "1 gaze"),
        ("#AT 1, D 1-8, S 16, D 15", "1 attack 1d8"),
        ("#AT 0, D nil", ""),
        ("Fighter 5, carries 2d6 gp", ""),
        ("(9)", ""),
    ],
)
def test_routines(text, attacks):
    found = (f"{a.count} {a.name} {a.damage}".strip() for a in read(text).attacks)
    assert "; ".join(found) == attacks


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Att 1 × bite (1d6 + poison)", "Att 1 × bite (1d6 + poison)"),
        ("Att bite (1d6) and poison", "Att bite (1d6) and poison"),
        ("Att bite (1d6, save or die)", "Att bite (1d6, save or die)"),
        ("#AT 1, D 1-6 plus rot", "D 1-6 plus rot"),
        ("Att sword (1d6) or bow (1d8)", "Att sword (1d6) or bow (1d8)"),
        ("#AT 1, D 1-6 or 2-8", "D 1-6 or 2-8"),
    ],
)
def test_riders_and_alternatives_go_to_the_notes(text, kept):
    line = read(text)
    assert [attack.damage for attack in line.attacks] == ["1d6"]
    assert line.notes({"name", "hd", "attacks"}) == kept


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Att sword (1d6) or bow (1d8)", "first choice"),
        ("#AT 3/2, D 1d8", "3/2 attacks read as 1"),
        ("#AT 3, D 1d4/1d6", "does not match"),
        ("#AT 1, D by weapon", "No damage dice"),
        ("Att bite (1d6), gaze", "no blow"),
        ("Att bite 1d6, CON test or paralysed", "no blow"),
        ("Att bite (1d6 + 2d4 per round)", "Dice not used, and kept in the notes: 2d4"),
        ("Att bite (1d6). It spits for 3d6.", "Dice not used, and kept in the notes: 3d6"),
        ("Bite (d6)", "read as its attacks"),
    ],
)
def test_guesses_are_remarked_on(text, remark):
    assert remark in read(text).remarks[0]


@pytest.mark.parametrize(
    ("printed", "dice"),
    [
        ("1-3", "1d3"),
        ("2-5", "1d4+1"),
        ("2-6", "2d3"),
        ("2-7", "1d6+1"),
        ("2-8", "2d4"),
        ("3-18", "3d6"),
        ("4-14", "2d6+2"),
        ("5-20", "5d4"),
        ("1-6+1", "1d6+1"),
        ("2-5 x 10", "(1d4+1)x10"),
    ],
)
def test_ranges_become_the_customary_dice(printed, dice):
    line = read(f"D {printed}")
    assert line.attacks[0].damage == dice
    assert line.remarks == (f"{printed} read as {dice}",)


def test_every_range_is_met_exactly():
    for high in range(1, 41):
        for low in range(high):
            dice = parse(read(f"D {low}-{high}").attacks[0].damage)
            (term,) = dice.terms
            assert (dice.total([term.dice]), dice.total([term.dice * term.sides])) == (low, high)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("D 8-2", "not a range"),
        ("D 10001d6", "10,000 dice"),
        ("#AT 101", "1 to 100 attacks"),
        ("Att 60 claws (1d4), 60 claws (1d4)", "1 to 100 attacks"),
        ("Att bite (1d6), Dmg 1d8", "both 1d6 and 1d8"),
    ],
)
def test_refusals_give_the_reason(text, why):
    with pytest.raises(Malformed, match=why):
        read(text)


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("Att two claws (1d3), one bite (1d6)", [("claws", 2, "1d3"), ("bite", 1, "1d6")]),
        ("Att claw (x2) (1d3)", [("claw", 2, "1d3")]),
        ("Att claw (3x) (1d3)", [("claw", 3, "1d3")]),
        ("Att 1 attack, 1d6 damage", [("attack", 1, "1d6")]),
        ("#AT 5/2, D 1d8", [("attack", 2, "1d8")]),
        ("Att 1 sting (1d4), claw/claw (1d3/1d3)", [("sting", 1, "1d4"), ("claw", 2, "1d3")]),
        ("Att 1 bite (1d6) or breath, 1 tail (1d8)", [("bite", 1, "1d6"), ("tail", 1, "1d8")]),
        ("Att 1 bite (1d6) or 2 claws (1d3), 1 tail (1d8)", [("bite", 1, "1d6")]),
        ("Att 1 bite (1d6) + hug 2d8", [("bite", 1, "1d6")]),
        ("Att 1 bite (1d6), 2d8 if held", [("bite", 1, "1d6")]),
        ("Att 1 gaze or peck (1d4)", [("peck", 1, "1d4")]),
        ("Att bite for 1d6", [("bite", 1, "1d6")]),
    ],
)
def test_each_blow_has_its_own_count_and_dice(text, attacks):
    assert [(a.name, a.count, a.damage) for a in read(text).attacks] == attacks


def test_words_that_give_no_attack_are_kept_in_the_notes():
    assert "none unless cornered" in read("Att none unless cornered").notes(
        {"name", "hd", "attacks"}
    )


def test_an_attack_with_no_dice_does_not_take_the_next_ones():
    assert [a.name for a in read("Att 1 howl, 1 bite (1d6)").attacks] == ["bite"]


def test_a_weapon_with_its_bonus_in_brackets_keeps_its_name():
    (attack,) = read_stat_line("Knight: AC 2, HD 3, Att 1 (sword +2, 1d8)").attacks
    assert (attack.name, attack.damage) == ("sword", "1d8")
