import pytest

from rules.views import sheets
from tests.rules.games.ace.heroes import after, hero, new, offered, scores
from tests.table import Table

# XP, BAB, the profession's own columns, and LUCK. Level 10 and Mirager 8 are as ruled.
TABLES = {
    "warrior": """0 0 2, 2000 1 3, 4000 2 4, 8000 3 5, 16000 4 6, 32000 5 7, 64000 6 8, 125000 7 9,
        250000 8 10, 500000 9 11""",
    "mage": """0 0 1 5, 2500 0 2 5, 5000 1 2 1 6, 10000 1 3 2 6, 20000 2 4 2 1 7, 40000 2 4 3 2 8,
        75000 3 5 3 2 1 8, 150000 3 5 4 3 1 8, 300000 4 5 4 3 2 1 9, 600000 4 6 4 4 1 2 9""",
    "mirager": """0 0 1 5, 2000 0 1 1 5, 4000 1 2 1 6, 8000 1 2 2 1 6, 16000 2 3 2 1 7,
        32000 2 3 3 2 1 7, 64000 3 4 3 2 1 8, 125000 3 5 4 3 2 1 8, 250000 4 5 4 3 2 1 9,
        500000 4 5 5 4 3 2 9""",
    "priest": """0 0 1 4, 1500 1 2 5, 3000 1 2 1 5, 6000 2 3 2 6, 12000 3 3 3 1 6, 25000 3 4 3 2 7,
        50000 4 4 4 2 1 8, 100000 5 5 4 3 1 8, 200000 6 5 4 3 2 1 9, 400000 6 6 5 3 3 1 9""",
    "rogue": """0 0 7 25 4, 1250 0 14 30 5, 2500 1 21 35 6, 5000 1 28 40 7, 10000 2 35 45 8,
        20000 3 42 50 9, 40000 3 49 55 10, 75000 4 56 60 11, 150000 4 63 65 12,
        300000 5 70 70 13""",
}
ROWS = {
    name: [[int(number) for number in row.split()] for row in table.split(",")]
    for name, table in TABLES.items()
}
HIT_DICE = {"warrior": 10, "mage": 4, "mirager": 4, "priest": 6, "rogue": 6}
MODIFIERS = dict(
    zip(range(3, 19), (-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3), strict=True)
)


def sheet(table, name="Kael"):
    sections = sheets.sheet(table.play, table.play[name])
    return {row.cells[0]: row.cells[1:] for section in sections for row in section.rows}


@pytest.mark.parametrize("profession", TABLES)
@pytest.mark.parametrize("level", range(1, 11))
def test_each_row_of_each_table(profession, level):
    xp, bab, *own, luck = ROWS[profession][level - 1]
    table = hero("Kael", profession, level)
    made = table["Kael"]
    assert (made["xp"], made["bab"], made["luck"]) == (xp, bab, luck)
    assert made["next_level_xp"] == (ROWS[profession][level][0] if level < 10 else None)
    assert sheet(table)["ATK"][0] == ("3/2" if profession == "warrior" and level >= 6 else "1")
    if profession == "rogue":
        skills = {"stealth": own[0], "skill": own[1], "climb": 85 + level, "hear": 10 + 2 * level}
        assert (made["skills"], made["max_slots"]) == (skills, [])
    else:
        assert (made["skills"], made["max_slots"]) == ({}, own)


@pytest.mark.parametrize(("profession", "die"), HIT_DICE.items())
def test_hp_start_at_the_top_of_the_die_that_each_level_rolls(profession, die):
    table = hero("Kael", profession).do("xp Kael 2500")
    assert table["Kael"]["max_hp"] == die
    table.refuses(f"level Kael --dice {die + 1}")
    assert table.do(f"level Kael --dice {die}")["Kael"]["hp"] == 2 * die


@pytest.mark.parametrize(("score", "modifier"), MODIFIERS.items())
def test_each_score_changes_what_the_book_lists(score, modifier):
    stats = dict.fromkeys(("STR", "DEX", "CON", "INT", "WIS", "CHA"), score)
    table = hero("Kael", "rogue", **stats).do("level Kael --yes --dice 5")
    made = table["Kael"]
    assert (made["bab"], made["ac"], made["luck"]) == (modifier, 10 + modifier, 5 + modifier)
    assert made["max_hp"] == 6 + 5 + 2 * modifier
    assert made["skills"]["skill"] == 30 + 5 * modifier
    assert int(sheet(table)["INI"][0]) == modifier
    assert int(sheet(table)["Dies at"][0]) == -11 - modifier
    assert f"= {7 + modifier}:" in table.do("reaction Kael --dice 7").log[0]


def test_a_chance_stays_between_1_and_99():
    assert hero("Kael", "rogue", DEX=18)["Kael"]["skills"]["climb"] == 99
    assert hero("Kael", "rogue", DEX=3)["Kael"]["skills"]["stealth"] == 1


def test_skills_answer_to_the_books_names():
    table = hero("Kael", "rogue")
    assert table.do("test Kael climb walls --dice 86").data["success"]
    assert not table.do("test Kael hear noise --dice 13").data["success"]
    assert "LUCK" in hero().refuses("test Kael stealth")


@pytest.mark.parametrize(
    ("race", "pair", "hp"),
    [
        ("human", "warrior/priest", 8),
        ("gnome", "mirager/rogue", 5),
        ("halfling", "warrior/rogue", 8),
        ("elf", "warrior/mage", 7),
    ],
)
def test_the_four_pairings(race, pair, hp):
    made = Table("ace").do(f"new Kael --class {pair} --stats 9,9,9,9,9,9")["Kael"]
    assert (made["race"], made["max_hp"]) == (race, hp)
    for level, both in enumerate(zip(*map(ROWS.get, pair.split("/")), strict=True), 1):
        made = hero("Kael", pair, level, race)["Kael"]
        assert made["xp"] == sum(row[0] for row in both)
        assert made["bab"] == max(row[1] for row in both)
        assert made["luck"] == max(row[-1] for row in both) + (race == "halfling")


def test_two_professions_average_their_dice_and_add_con_once():
    table = hero("Kael", "warrior/mage", race="elf", CON=16).do("level Kael --yes --dice 8,3")
    assert table["Kael"]["max_hp"] == (7 + 2) + (6 + 2)


def test_two_professions_keep_each_ones_attacks_skills_and_gear():
    table = hero("Kael", "warrior/rogue", 6, "halfling")
    assert (sheet(table)["ATK"][0], table["Kael"]["skills"]["skill"]) == ("3/2", 50)
    table = hero("Kael", "warrior/priest").do("gain Kael plate mail", "equip Kael plate mail")
    assert table.do("cast Kael light")["Kael"]["ac"] == 17


def test_two_casters_keep_their_slots_apart():
    table = hero("Kael", "mage/priest", race="elf")
    assert table["Kael"]["max_slots"] == [2]
    assert table.do("cast Kael detect evil")["Kael"]["slots"] == [1]
    assert "no rank 1 slot" in table.refuses("cast Kael resist cold")


def test_other_pairings_need_the_referees_word():
    table = Table("ace")
    assert "no Elf is a Mage/Priest" in table.refuses("new --race elf --class mage/priest")
    assert "no Dwarf" in table.refuses("new --race dwarf --class warrior/priest")
    assert "one profession or two" in table.refuses("new --class mage/priest/rogue --yes")


def test_a_level_is_offered_and_never_forced():
    table = hero("Kael", "rogue").do(new("Wren"), "xp party 2499")
    assert (table["Kael"]["xp"], offered(table)) == (1249, [])
    table.do("xp Kael 1")
    assert (table["Kael"]["level"], offered(table)) == (1, ["level"])
    table.do("level party")
    assert (table["Kael"]["level"], table["Wren"]["level"]) == (2, 1)


def test_level_10_is_the_last():
    table = hero(level=10).do("xp Kael 9000000")
    assert "last" in table.refuses("level Kael --yes")
    assert "10" in table.refuses("new --level 11")


def test_a_change_of_con_is_not_retroactive():
    table = hero(CON=18)
    assert after(table, "set Kael CON 3")["Kael"]["max_hp"] == 13


def test_the_sheet_gives_each_number_its_parts():
    table = hero(level=3, race="dwarf", STR=16, DEX=13)
    table.do("gain Kael hide", "equip Kael hide", "gain Kael hand axe", "equip Kael hand axe")
    rows = sheet(table.do("xp Kael 2000"))
    assert rows["AC"] == ("14", "Hide 13 + DEX 1")
    assert rows["BAB"] == ("+5", "Warrior 2 + STR 2 + Dwarf 1")
    assert "Axes/hammers" not in rows  # or the axe would be counted twice
    assert rows["DMG"] == ("1d6+2", "Hand Axe")
    assert rows["XP"] == ("6000", "████░░░░ of 8000")
    assert rows["MV"][0] == "120'"


def test_a_new_character_keeps_their_background_and_each_levels_roll():
    table = Table("ace").do(f"{new(level=3)} --background Smith --dice 4,7")
    (kael,) = table.party.characters
    assert (kael.background, kael.hp_rolls, kael.max_hp) == ("Smith", (4, 7), 21)


@pytest.mark.parametrize(
    ("prime", "profession"),
    [("STR", "warrior"), ("INT", "mage"), ("CHA", "mirager"), ("WIS", "priest"), ("DEX", "rogue")],
)
def test_typed_scores_make_a_human_of_the_profession_that_they_suit(prime, profession):
    (made,) = Table("ace").do(f"new Kael --bare --stats {scores(**{prime: 17})}").party.characters
    assert (made.race, made.classes) == ("human", (profession,))


def test_a_random_character_may_be_of_any_race():
    table = Table("ace").do(*["new --bare"] * 25)
    assert len({character.race for character in table.party.characters}) == 5


def test_a_named_profession_is_a_humans_unless_a_race_is_named():
    table = Table("ace").do(*["new --class warrior --bare"] * 5)
    assert {character.race for character in table.party.characters} == {"human"}


@pytest.mark.parametrize(("effect", "bab"), [("chant", 3), ("'ring +1 to hit'", 4)])
def test_a_level_reports_its_numbers_without_what_will_wear_off(effect, bab):
    table = hero(level=3).do(f"condition Kael {effect}", "level Kael --yes")
    (brought,) = [line for line in table.log if "now has" in line]
    assert f"BAB +{bab}" in brought
