"""Headings, finding them, and the limits."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.base.errors import Ambiguous, Malformed, Unknown
from rules.readers.adventure.check import check_adventure
from rules.readers.adventure.records import Place
from tests.rules.readers.adventure.reading import adventure

STYLES = """---
title: x
# no heading
---
Top
===
One
---
```
# no heading
```
#tag
### *Two* ###
**3. Three**
<h2>Four</h2>
"""


@pytest.mark.parametrize("text", [STYLES, "\ufeff" + STYLES.replace("\n", " \r\n")])
def test_headings_of_every_style(text):
    assert [(h.title, h.parent) for h in adventure(text).headings.values()] == [
        ("Top", None),
        ("One", "top"),
        ("Two", "one"),
        ("3. Three", "two"),
        ("Four", "top"),
    ]


def test_finding_a_place():
    found = adventure(
        "# 12. Café\n## Loot\n# Room 2: Miller’s Hall\n## Loot\n# A3 - Pit\n# 21 Pit Head"
    )
    wanted = {
        "12": "12-cafe",
        "cafe": "12-cafe",
        "2": "room-2-millers-hall",
        "MILLER'S": "room-2-millers-hall",
        "a3": "a3-pit",
        "pit": "a3-pit",
        "12. Café: Loot": "loot",
    }
    assert {text: found.find_place(text).key for text in wanted} == wanted
    with pytest.raises(Unknown):
        found.find_place("1")
    with pytest.raises(Ambiguous, match="Café: Loot"):
        found.find_place("loot")


@pytest.mark.parametrize(
    "text", ["x" * 2_000_001, "# a\n" * 5_001, "# a\n" + "x" * 100_001], ids=len
)
def test_too_much_is_refused(text):
    with pytest.raises(Malformed):
        adventure(text)


@pytest.mark.parametrize("text", ["> " * 21, "AC 5 " * 1001, "d2|a\n-|-\n1|a\n\n" * 101], ids=len)
def test_a_place_past_a_limit_spares_the_others(text):
    found = adventure(f"# A\n{text}x\n# B\n2 ghouls")
    assert [(f.kind, f.place) for f in check_adventure(found)] == [("unread", "a")]
    assert found.place("b").foes


PIECES = [
    *("\n", "\n\n", "\n# A\n", "\n## Wandering\n", "\n> ", "\n- ", "\n1. ", "\n2. ", "\n|1|", "|"),
    *(
        "\nd6|x\n-|-\n",
        "**",
        "[[A]]",
        "[",
        "](#a)",
        "(",
        ")",
        " ",
        ", ",
        ": ",
        "4 ",
        "a ",
        "0",
        "-",
    ),
    *(
        "1d6 ",
        "d0",
        "goblins",
        "Eel",
        "AC 5",
        "HD 2",
        "hp 3",
        " gp",
        "rope",
        "%%",
        "```",
        "İ",
        "\\",
    ),
]


def assert_sound(text):
    found = adventure(text)
    check_adventure(found)
    for key, heading in found.headings.items():
        place = found.place(key)
        found.wandering(key)
        assert msgspec.json.decode(msgspec.json.encode(place), type=Place) == place
        parts = [part for table in place.tables for e in table.entries for part in e.parts]
        marks = [*place.marks, *(part for part in parts if not isinstance(part, str))]
        at = 0
        for mark in sorted([*marks, *place.read_aloud], key=lambda mark: mark.start):
            assert at <= mark.start < mark.end <= len(heading.markdown)
            at = mark.end


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_marks_that_do_not_overlap(text):
    assert_sound(text)


@pytest.mark.parametrize(
    ("text", "outline"),
    [
        ("Top\n===\na\n\nOne\n---\nb", [("Top", "a"), ("One", "b")]),
        ("<h2>One</h2>\na\n**2. Two**\nb", [("One", "a"), ("2. Two", "b")]),
        ("Opening\n\n# One\na", [("Adventure", "Opening"), ("One", "a")]),
        ("# One\nA sentence.\n---", [("One", "A sentence.\n---")]),
        ("# One\ntwo\nlines\n---", [("One", "two\nlines\n---")]),
        ("# One\n```\n- a\n# b\n```", [("One", "```\n- a\n# b\n```")]),
        ("# One\n50%% off\n# Two\nb", [("One", "50%% off"), ("Two", "b")]),
    ],
)
def test_each_heading_has_all_of_its_own_text_and_no_more(text, outline):
    headings = adventure(text).headings.values()
    assert [(heading.title, heading.markdown.strip()) for heading in headings] == outline


@pytest.mark.parametrize(
    ("text", "title"),
    [("Opening\n\n# Tower\n## Hall", "Tower"), ("# Gate\n# Hall", "Adventure")],
)
def test_the_title_is_the_only_top_heading_or_else_the_files_name(text, title):
    assert adventure(text).title == title


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("## 1. Hall\n### Alcove\nDust.", ["alcove"]),
        ("## 1. Hall\n### Alcove\n> Dust.", []),
        ("## 1. Hall\n### Wandering monsters\n1. a\n2. b", []),
        ("## 1. Hall\n### Treasure\n5 gp\n### 2. Cell", []),
        ("# 1. Hall\n## Alcove\nDust.", []),
        ("## Hall\n### Alcove\nDust.\n### Treasure\n5 gp", ["treasure"]),
        ("## Hall\n### Treasure\n1. a\n2. b", []),
    ],
)
def test_which_subheadings_are_part_of_the_room_above(text, parts):
    read = adventure(text)
    assert read.parts(next(iter(read.headings)))[1:] == parts


def test_a_number_that_no_place_has_is_not_found_inside_another():
    with pytest.raises(Unknown, match="has the number"):
        adventure("# 12. Crypt").find_place("2")
    assert adventure("# 12. Crypt\n# Cell 2").find_place("2").title == "Cell 2"


def test_a_link_among_namesakes_leads_to_the_nearest():
    read = adventure("# East\n## Cell\n# West\n[[Cell]]\n## Hall\n[[Cell]]\n## Cell")
    assert [read.place(key).exits[0].place for key in ("west", "hall")] == ["cell-1", "cell-1"]


@pytest.mark.parametrize(
    "link", ["[[Other#Hall]]", "[[map.png]]", "[hall](other)", "[[#^block]]", "[[Ogre]]"]
)
def test_a_link_to_another_file_or_a_creature_is_no_exit_and_no_fault(link):
    place = adventure(f"# Gate\n{link}\n# Hall").place("gate")
    assert (place.exits, place.findings) == ([], ())


@pytest.mark.parametrize(("heading", "text"), [("2. Well", ""), ("Well", "> Deep.\n\n")])
def test_a_link_to_a_room_that_has_a_table_is_an_exit(heading, text):
    read = adventure(f"# Gate\n[[Well]]\n# {heading}\n{text}|d2|What|\n|-|-|\n|1|a|\n|2|b|")
    assert len(read.place("gate").exits) == 1


@pytest.mark.parametrize(
    ("said", "title"), [("7", "07. Well"), ("hall great", "Great Dark Hall"), ("b2", "B2. Pit")]
)
def test_a_place_is_found_by_a_padded_number_or_by_words_in_any_order(said, title):
    read = adventure("# 07. Well\n# 70. Cell\n# Great Dark Hall\n# B2. Pit\n# B20. Cave")
    assert read.find_place(said).title == title


def test_a_place_that_cannot_be_read_does_not_stop_the_check():
    read = adventure(f"# Deep\n{'> ' * 30}x\n# Hall\n[[Nowhere]]")
    assert [finding.kind for finding in check_adventure(read)] == ["unread", "dead link"]


def test_a_dead_link_does_not_hide_the_exit_after_it():
    place = adventure("# Gate\n[[Nowhere]] or [[Hall]]\n# Hall").place("gate")
    assert [way.place for way in place.exits] == ["hall"]


def test_a_room_named_for_a_creature_can_be_linked_to():
    place = adventure("# Gate\nNorth: [[Ogre]]\n# Ogre").place("gate")
    assert [way.place for way in place.exits] == ["ogre"]
