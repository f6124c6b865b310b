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
