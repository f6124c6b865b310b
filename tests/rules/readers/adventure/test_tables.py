"""Random tables and wandering checks."""

import pytest

from rules.base.errors import Malformed
from rules.readers.adventure.records import Foes, Roll, TableLink, Treasure
from tests.rules.readers.adventure.reading import adventure, findings, room


def grid(die, *results):
    return f"| {die} | What |\n|---|---|\n" + "".join(f"| {cell} | x |\n" for cell in results)


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        (grid("d6", "1–3", "4 to 5", "**6**"), "d6", [(1, 3), (4, 5), (6, 6)]),
        (grid("Roll", "01-60", "61-99", "00"), "d100", [(1, 60), (61, 99), (100, 100)]),
        (grid("", "01-95", "96-00"), "d100", [(1, 95), (96, 100)]),
        (grid("`dice: 2d6`", "6 or less", "7+"), "2d6", [(2, 6), (7, 12)]),
        (grid("Roll", "2-7", "8-12"), "2d6", [(2, 7), (8, 12)]),
        (grid("Roll", "11-36", "41-66"), "d66", [(11, 36), (41, 66)]),
        ("d4|A|d4|A\n-|-|-|-\n1|a|3|c\n2|b|4|d", "d4", [(1, 1), (2, 2), (3, 3), (4, 4)]),
        ("1. a\n1. b\n1. c", "d3", [(1, 1), (2, 2), (3, 3)]),
        ("Roll a d4:\n\n1) a\n   more\n\n2-4) b", "d4", [(1, 1), (2, 4)]),
    ],
)
def test_forms(text, dice, rows):
    place = room(text)
    (table,) = place.tables
    assert (table.dice, [(e.low, e.high) for e in table.entries]) == (dice, rows)
    assert not place.findings


@pytest.mark.parametrize(
    "text", ["The levers:\n\n1. a\n2. b", grid("Level", 1, 2), grid("Who", "Al")]
)
def test_other_lists_and_tables_are_text(text):
    assert not room(text).tables


def test_an_entry_keeps_its_order_and_is_not_the_places():
    text = "# A\nd2|x\n-|-\n1|For d4 turns, 1d4 goblins drop [[B|loot]] and 2d6 sp\n2|-"
    place = adventure(f"{text}\n# B\n1. a\n2. b").place("a")
    entry = place.tables[0].entry_for(1)
    marks = [type(part) for part in entry.parts if not isinstance(part, str)]
    assert marks == [Roll, Foes, TableLink, Treasure]
    assert entry.text == "For d4 turns, 1d4 goblins drop loot and 2d6 sp"
    assert not place.marks


def test_a_stat_line_in_an_entry_is_its_foe():
    place = room("d2|x\n-|-\n1|1d4 eels (AC 7, HD 1), hungry\n2|Crab: AC 3, HD 2")
    eels, crab = (entry.parts[0] for entry in place.tables[0].entries)
    assert (eels.with_totals([3]), crab.name, place.foes) == ("3 eels", "Crab", [])


def test_a_second_table_is_found_by_its_column():
    found = adventure(f"# Fen\n{grid('d2', 1, 2)}\n{grid('d4', '1-4').replace('What', 'Weather')}")
    assert (found.find_table("fen").dice, found.find_table("weather").key) == ("d2", "fen/2")


@pytest.mark.parametrize(
    "text", ["1. a\n2. 3 goblins", "1 a\r\n\r\n2\t3 goblins", "Loot\n1: a\n2) 3 goblins"]
)
def test_a_pasted_list(text):
    table = adventure("").pasted_table(text)
    assert (table.dice, [entry.text for entry in table.entries]) == ("d2", ["a", "3 goblins"])


def test_pasted_prose_is_refused():
    with pytest.raises(Malformed, match="numbered"):
        adventure("").pasted_table("a key")


def test_faults():
    assert findings(f"# A\n{grid('d6', '1-3', '3-4', 7)}") == [
        ("gap", 2),
        ("overlap", 2),
        ("off the die", 2),
    ]
    loop = "# A\n1. [[B]]\n2. [[A]]\n# B\n1. [[A]]\n2. {}"
    assert findings(loop.format("[[B]]")) == [("loop", 2), ("loop", 5)]
    assert findings(loop.format("the end")) == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", (1, 6, 2, "turn")),
        ("**2-in-8** every three turns", (2, 8, 3, "turn")),
        ("One in ten, each hour.", (1, 10, 1, "hour")),
        ("15% every 30 minutes", (15, 100, 30, "minute")),
        ("Every other turn, on 1–2 on a d6.", (2, 6, 2, "turn")),
        ("Roll 1d12 every turn: they come on a 1 or 2.", (2, 12, 1, "turn")),
    ],
)
def test_the_chance_of_wanderers(words, expected):
    found = adventure(f"# A\n# Random Encounters\n{words}\n\n1. 3-in-4 flee\n2. b")
    check = found.wandering("a")
    assert (check.chance, check.sides, check.every, check.unit) == expected
    assert found.table(check.table).dice == "d2"


def test_the_nearest_wandering_table_applies():
    table = "Wandering\n1. a\n2. b\n"
    found = adventure(f"# Up\n## A\n### Nook\n## {table}# Down\n## B\n## {table}# Town\n## Inn")
    checks = [found.wandering(key) for key in ("a", "nook", "b", "inn")]
    assert [c and c.table for c in checks] == ["wandering", "wandering", "wandering-1", None]


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        (grid("d10", "1-9", "0"), "d10", [(1, 9), (10, 10)]),
        (grid("d10", "1-7", "8-0"), "d10", [(1, 7), (8, 10)]),
        (grid("d%", "00-49", "50-99"), "d%", [(100, 100), (1, 49), (50, 99)]),
        (grid("d%", "00", "01-99"), "d%", [(100, 100), (1, 99)]),
        (grid("d8", "2 or less", "3-5", "6+"), "d8", [(1, 2), (3, 5), (6, 8)]),
        (grid("d8", "2-3", "4-5"), "d8", [(2, 3), (4, 5)]),
        (grid("Roll", "111-366", "411-666"), "d666", [(111, 366), (411, 666)]),
        (grid("Roll", "1-2", "3-6"), "d6", [(1, 2), (3, 6)]),
        (grid("Roll", "2-3", "4-7"), "d7", [(2, 3), (4, 7)]),
        ("Roll d4+d8:\n\n2-6. a\n7-12. b", "d4+d8", [(2, 6), (7, 12)]),
        ("Roll d20:\n\n1-2. a\n3-4. b", "d4", [(1, 2), (3, 4)]),
        ("1. a\n   1. aa\n   2. ab\n2. b", "d2", [(1, 1), (2, 2)]),
    ],
)
def test_a_zero_an_open_end_and_a_die_that_is_only_implied(text, dice, rows):
    (table,) = room(text).tables
    assert (table.dice, [(entry.low, entry.high) for entry in table.entries]) == (dice, rows)


@pytest.mark.parametrize("count", [2, 3, 5])
@pytest.mark.parametrize("sides", [4, 8, 10, 12, 20])
def test_results_that_start_above_1_are_those_of_several_dice(count, sides):
    (table,) = room(grid("Roll", count, f"{count + 1}-{count * sides}")).tables
    assert table.dice == f"{count}d{sides}"


@pytest.mark.parametrize(
    ("text", "is_table"),
    [
        (grid("d4", "1-2", "3-4", "Note"), True),
        (grid("Who", "1", "2", "Bob"), False),
        (grid("d4", "1", "Ann", "Bob"), False),
        ("1. Only one", False),
        ("1. a\n2. b\n\nThe door is locked.", False),
    ],
)
def test_what_is_mostly_not_results_is_no_table(text, is_table):
    assert bool(room(text).tables) is is_table


def test_an_entry_runs_on_over_its_own_lines_and_cells():
    (listed,) = room("1. Rain\nand fog\n\n   by night\n2. Sun").tables
    assert listed.entries[0].parts == ("Rain and fog by night",)
    (wide,) = room("|d2|Sky|Wind|\n|-|-|-|\n|1|Rain|Gale|\n|2|Sun|Calm|").tables
    assert wide.entries[0].parts == ("Rain", "; ", "Gale")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (grid("d10", "1", "5", "7", "10"), "No entry covers 2-4, 6, 8-9 on d10."),
        (grid("2d4", "1", "2-8"), "2d4 cannot roll 1."),
    ],
)
def test_a_fault_names_the_results(text, message):
    assert [finding.message for finding in room(text).findings] == [message]


def test_a_wandering_heading_with_one_entry_is_reported():
    assert findings("# Wandering monsters\n1. An ogre") == [("unread", 2)]


def test_foes_in_an_entry_are_not_the_places():
    place = room("1. 2 ghouls\n2. **rope**")
    assert (place.foes, place.treasure) == ([], [])


@pytest.mark.parametrize(
    ("rule", "read"), [("6-in-6 each turn", (6, 6, 1)), ("On 7/3, every 3 turns", (1, 6, 3))]
)
def test_a_chance_may_be_certain_and_no_more(rule, read):
    found = adventure(f"# Wandering\n{rule}\n\n1. a\n2. b\n# Hall").wandering("hall")
    assert (found.chance, found.sides, found.every) == read


TWO_TABLES = "# Well\n|d2|Sky|\n|-|-|\n|1|a|\n|2|b|\n\n|d4|Wind|\n|-|-|\n|1-2|c|\n|3-4|d|"


def test_a_places_second_table_is_found_by_its_key_and_by_its_column():
    read = adventure(TWO_TABLES)
    assert read.table("well/2").dice == read.find_table("wind").dice == "d4"


def test_an_entry_holds_gear_by_name_and_rolls_on_a_rooms_table():
    read = adventure("# Finds\n1. rope\n2. [[Well]]\n# 2. Well\n1. a\n2. b")
    first, second = read.table("finds").entries
    assert [type(part) for part in (*first.parts, *second.parts)] == [Treasure, TableLink]


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        (grid("d10", "1-3", "4-7", "8-0"), "d10", [(1, 3), (4, 7), (8, 10)]),
        ("|d4|What|\n|-|-|\n|1-2|a|\n||\n|3-4|b|", "d4", [(1, 2), (3, 4)]),
    ],
)
def test_a_last_row_may_end_in_0_and_a_row_may_be_empty(text, dice, rows):
    (table,) = room(text).tables
    assert (table.dice, [(entry.low, entry.high) for entry in table.entries]) == (dice, rows)


def test_only_a_wandering_heading_wanders():
    assert adventure("# Rumours\n1. a\n2. b\n# Hall").wandering("hall") is None


def test_a_quote_after_a_list_is_no_part_of_its_last_entry():
    (table,) = adventure("# Wandering\n1. a\n2. b\n> Dark.").place("wandering").tables
    assert table.entries[-1].text == "b"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (grid("d10", "0", "1-9"), [(10, 10), (1, 9)]),
        (grid("Roll", "0-4", "5-9"), [(10, 10), (1, 4), (5, 9)]),
        ("0. a\n1-9. b", [(10, 10), (1, 9)]),
    ],
)
def test_a_table_numbered_0_to_9_is_a_d10_whose_0_is_10(text, rows):
    place = room(text)
    (table,) = place.tables
    assert (table.dice, [(entry.low, entry.high) for entry in table.entries]) == ("d10", rows)
    assert not place.findings


def test_a_0_stays_0_at_an_open_end():
    (table,) = room(grid("d10", "0 or less", "1-8", "9+")).tables
    assert [(entry.low, entry.high) for entry in table.entries] == [(0, 0), (1, 8), (9, 10)]


@pytest.mark.parametrize(
    ("line", "is_checked"),
    [
        ("No wandering monsters.", False),
        ("A dry cell. **No random encounters here.** It is quiet.", False),
        ("- no wandering checks", False),
        ("No wandering monsters unless the door is left open.", True),
        ("No monsters.", True),
    ],
)
def test_a_place_can_say_that_nothing_wanders_in(line, is_checked):
    read = adventure(f"# Keep\n## Cell\n{line}\n## Hall\n## Wandering\n1. A rat\n2. A cat")
    assert (bool(read.wandering("cell")), bool(read.wandering("hall"))) == (is_checked, True)
