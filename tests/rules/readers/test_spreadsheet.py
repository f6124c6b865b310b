import pytest

from rules.base.errors import Malformed
from rules.engine.registry import game_class
from rules.model.book import Book
from rules.readers.spreadsheet import Spreadsheet


def read(text, game="green-hack"):
    return Spreadsheet(text, Book(game), game_class(game).foe_fields)


def entries(text, game="green-hack"):
    found = [entry for rows in read(text, game).entries.values() for entry in rows]
    return [{k: v for k, v in entry.items() if k not in ("id", "name")} for entry in found]


@pytest.mark.parametrize(
    "text",
    [
        "Name,HD\nCur,3",
        "sep=;\nBeasts, by me;\n;\n HIT DICE ; monster \n\n3.0;Cur\n;\nTotal;\n",
        "Monster\tH.D.\rCur\t'3\rMonster\tH.D.\rcur\t'3\r",
        '"Name", "HD",,\n"Cur", "3",,',
        "Name,HD\n,dice\nCur,3E+00",
        "Name,HD\nCur,３**",
        "|Name|HD|\n|---|---|\n|Undead||\n|Cur|3|",
    ],
)
def test_layouts(text):
    assert read(text).entries == {"monsters": [{"id": "cur", "name": "Cur", "hd": 3}]}


@pytest.mark.parametrize(
    ("cell", "keys"),
    [
        ("2 + 1", {"hd": 2, "hd_bonus": 1}),
        ("1-1", {"hd": 1, "hd_bonus": -1}),
        ("9–11", {"hd": 9, "hd_up_to": 11}),
        ("½", {"hd": 1, "hp": "d4"}),
        ("0,5", {"hd": 1, "hp": "d4"}),
        ("2d6", {"hd": 2, "hp": "2d6"}),
        ("3+1* (14hp)", {"hd": 3, "hd_bonus": 1, "text": "HD: 3+1* (14hp)"}),
    ],
)
def test_hit_dice(cell, keys):
    assert entries(f"Name;HD\nCur;{cell}") == [keys]


def test_hit_points_keep_their_thousands():
    assert entries('Name,HP\nTitan,"1,250"', "ace")[0]["hp"] == "1250"


def test_an_old_school_list_in_ace():
    text = "Name,AC,HD,#AT,Dmg,THAC0,ML,MV\nCur,7,2+1,2,1-4,18,8,120'\nRat,10,1,,,,,"
    cur, rat = entries(text, "ace")
    assert (cur["ac"], cur["hp"], cur["bab"], cur["morale"]) == (12, "2d8+1", 1, 8)
    assert (cur["attacks"], cur["move"]) == ([{"count": 2, "damage": "1d4"}], 120)
    assert rat["ac"] == 9
    assert read(text).ignored_columns == ["AC", "THAC0", "ML", "MV"]


def test_one_low_ac_in_an_ascending_column_stays():
    assert [e["ac"] for e in entries("Name,HP,AC\nOoze,9,8\nCrab,9,16", "ace")] == [8, 16]


def test_gear():
    text = (
        "Item;Cost (sp);Damage;AC;Slots;UD;Properties\n"
        "Weapons\nPike;1,5;1d10;;2;;2H\nBark Coat;3 gp;;+2;;;\nBuckler;1.200,00;;1;;;\n"
        "Chalk Dust;free;;;1/4;Ud6;\nOdd Stone;;;;;;"
    )
    assert entries(text) == [
        {"price": 0.15, "load": 2, "damage": "1d10", "kind": "weapon", "tags": ["two-handed"]},
        {"price": 3, "kind": "armour", "ac": 9},
        {"price": 120, "kind": "shield", "ac": 1},
        {"price": 0, "load": 1, "bundle": 4, "usage_die": 6},
        {},
    ]


def test_names_that_are_alike_stay_apart_and_the_books_are_amended():
    gear = read("Name,Price\nAxe +1,9\nAxe -1,1\nChain,1\nROPE,2").entries["gear"]
    assert len({entry["id"] for entry in gear}) == 4
    assert [entry["id"] in Book("green-hack").gear for entry in gear] == [False] * 3 + [True]


def test_two_tables_in_one_sheet():
    sheet = read("Name,HD\nCur,3\n\nItem,Price\nWhistle,2")
    assert {section: len(rows) for section, rows in sheet.entries.items()} == {
        "monsters": 1,
        "gear": 1,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,HD\nCur,11-Sep", "Row 2 .* is a date"),
        ("Name,HD\nCur,01/02/2024", "Row 2 .* is a date"),
        ("Name,HD\n\nCur,3\nCur,4", "Row 4 .* row 3 has that name"),
        ("Name,HD,Notes\nCur,3,big, bad", "Row 2 .* more cells"),
        ('Name,HD,Notes\nCur,3,"big\nRat,1,', "Row 2 opens a quote"),
        ("Name,HD,Notes\n,3,big", "Row 2: it needs a name"),
        ("Name,HD,Notes\nCur,,big", "Row 2 .* no HD or HP"),
        ("Name,Price\nRope,1.250", "Row 2 .* thousands or decimals"),
        ("Name,Price\nRope,dear", "Row 2 .* not a price"),
        ("Name,Price,Cost\nRope,1,2", "give the same thing"),
        ("Name,HD", "no monster or item"),
        ("Cur,3", "No row names the columns"),
    ],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(Malformed, match=message):
        read(text)


@pytest.mark.parametrize(
    ("titles", "cells", "keys"),
    [
        ("Level", "3", {"hd": 3}),
        ("HP", "18", {"hd": 4, "hp": "18"}),
        ("HD;HP", "2;2d6", {"hd": 2, "hp": "2d6"}),
        ("HD;HP", "2;9 in daylight", {"hd": 2, "hp": "9", "text": "HP: 9 in daylight"}),
        ("HD;No. Appearing", "2;1-6", {"hd": 2, "appearing": "1d6", "text": "No. Appearing: 1-6"}),
        ("HD;Special", "2;Howls", {"hd": 2, "special": "Howls"}),
        ("HD;Notes;Description", "2;Lean;Grey", {"hd": 2, "text": "Lean\nGrey"}),
        ("HD;Type;Tags", "2;Undead;evil,", {"hd": 2, "tags": ["undead", "evil"]}),
        ("HD;AKA", "2;dog, hound", {"hd": 2, "aliases": ["dog", "hound"]}),
        ("HD;Attacks", "2;none", {"hd": 2}),
    ],
)
def test_each_column_of_a_monster_is_kept(titles, cells, keys):
    assert entries(f"Name;{titles}\nCur;{cells}") == [keys]


def test_what_a_routine_leaves_unsaid_is_kept_in_the_notes():
    (cur,) = entries("Name;HD;Attacks\nCur;2;bite (1d6 + poison)")
    assert (cur["attacks"][0]["damage"], "poison" in cur["text"]) == ("1d6", True)


@pytest.mark.parametrize(
    ("titles", "cells", "keys"),
    [
        ("AC (descending)", "12", {"ac": 7}),
        ("AC (ascending)", "7", {"ac": 7}),
        ("AC", "10", {"ac": 10}),
        ("AC;LUCK", "7;2", {"ac": 7, "luck": 2}),
        ("AAC;DAC", "14;7", {"ac": 14}),
        ("ML", "9 with a chief", {"morale": 9, "text": "ML: 9 with a chief"}),
        ("ML", "fearless", {"text": "ML: fearless"}),
        ("XP", "1,250", {"xp": 1250}),
    ],
)
def test_each_number_of_an_ace_creature_is_read_the_right_way_up(titles, cells, keys):
    assert entries(f"Name;HP;{titles}\nCur;9;{cells}", "ace") == [{"hp": "9", **keys}]


def test_an_attacks_bonus_is_the_bab_unless_a_column_gives_one():
    text = "Name;HP;Attacks;BAB\nCur;9;bite +3 (1d6);\nRat;9;bite +3 (1d6);1"
    assert [entry["bab"] for entry in entries(text, "ace")] == [3, 1]
    assert "bab" not in entries(text)[0]


@pytest.mark.parametrize(
    ("titles", "cells", "keys"),
    [
        ("Price", "12.5", {"price": 12.5}),
        ("Price", "1.01", {"price": 1.01}),
        ("Load", "0", {"load": 0}),
        ("Load", "1/3", {"load": 1, "bundle": 3}),
        ("Load", "0.25", {"load": 1, "bundle": 4}),
        ("Load", "½", {"load": 1, "bundle": 2}),
        ("Quantity", "1", {"pack": 1}),
        ("Price;Special", "1;Glows", {"price": 1, "text": "Glows"}),
        ("Damage", "d6/d8", {"damage": "d6", "kind": "weapon", "text": "Damage: d6/d8"}),
        ("Damage", "d6 fire", {"damage": "d6", "kind": "weapon", "text": "Damage: d6 fire"}),
        ("Damage;AC", "d6;0", {"damage": "d6", "kind": "weapon"}),
        ("Damage;AC", "d6;1", {"damage": "d6", "kind": "weapon", "text": "AC: 1"}),
        ("Type", "Missile weapon", {"kind": "weapon", "tags": ["missile-weapon", "ranged"]}),
        ("Type;AC", "Shield;-1", {"kind": "shield", "ac": 1}),
        ("AC", "10", {"kind": "armour", "ac": 10}),
        ("AC", "7", {"kind": "armour", "ac": 7}),
        ("AC", "+2", {"kind": "armour", "ac": 9}),
    ],
)
def test_each_column_of_an_item_is_kept(titles, cells, keys):
    assert entries(f"Name;{titles}\nThing;{cells}") == [keys]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Name;AC\nThing;6", "worse than the 7 of no armour"),
        ("Name;AC\nThing;good", "not an AC"),
        ("Name;Price\nThing;2d6", "not a price"),
        ("Name;Usage\nThing;d7", "not a usage die"),
        ("Name;HP\nCur;many", "not hit points"),
        ("Name;HD\nCur;2.7", "not Hit Dice"),
        ("Name;HD\nCur;5 to 3", "not Hit Dice"),
        ("Name;HD;NA\nCur;2;5000", "out of range"),
    ],
)
def test_a_cell_that_cannot_be_right_is_refused_with_its_row(text, why):
    with pytest.raises(Malformed, match=f"Row 2.*{why}"):
        read(text)


def test_an_amended_entry_keeps_its_id_its_kind_and_its_tags():
    ((ghoul,),) = read("Name;HD;Tags\nghoul;3;fast").entries.values()
    assert (ghoul["id"], {"undead", "fast"} <= set(ghoul["tags"])) == ("ghoul", True)
    assert entries("Name;AC\nLarge Shield;3") == [{"ac": 3}]


def test_a_plain_chain_does_not_replace_chain_mail():
    assert read("Name;Price\nChain;5").entries["gear"][0]["id"] not in Book("green-hack").gear


def test_totals_and_footnotes_are_skipped_and_listed():
    sheet = read("Name;Price\nThing;5\nTotal:;5\n* in town")
    assert (len(sheet.entries["gear"]), sheet.skipped_rows) == (
        1,
        [(3, "Total:"), (4, "* in town")],
    )


def test_a_column_called_name_wins_over_one_called_item():
    assert read("Item;Name;Price\n7;Thing;5").entries["gear"][0]["name"] == "Thing"
    assert read("Armour;AC\nScale;10").entries["gear"][0]["name"] == "Scale"


def test_an_attack_with_no_bonus_gives_no_bab():
    assert "bab" not in entries("Name;HP;Attacks\nCur;9;bite (1d6)", "ace")[0]
