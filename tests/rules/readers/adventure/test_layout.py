"""A place's Markdown as blocks to draw."""

import pytest

from rules.readers.adventure.layout import lay_out
from tests.rules.readers.adventure.reading import room


def cells_of(block):
    return ["".join(piece.text for piece in cell) for cell in block.cells]


def drawn(text):
    return [(block.kind, *cells_of(block)) for block in lay_out(room(text))]


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        ("One\nline.", [("text", "One line.")]),
        ("Two  \nlines.", [("text", "Two"), ("text", "lines.")]),
        ("> Dark.\nA pit.", [("aloud", "Dark."), ("quote", "A pit.")]),
        ("> GM: a pit.\n\nDeep.", [("quote", "GM: a pit."), ("text", "Deep.")]),
        (
            "> Dark.\n\nA pit.\n\n> Wet.",
            [("aloud", "Dark."), ("text", "A pit."), ("aloud", "Wet.")],
        ),
        ("One\n\n***\n\nTwo", [("text", "One"), ("rule",), ("text", "Two")]),
        ("```\n#..#\n####\n```", [("code", "#..#"), ("code", "####")]),
        (
            "|d2|What|\n|-|-|\n|1|a|\n|2|b|",
            [("header", "d2", "What"), ("row", "1", "a"), ("row", "2", "b")],
        ),
        ("1-2. Rain\n3-4. Fog", [("text", "1-2. Rain"), ("text", "3-4. Fog")]),
        ("Imp: AC 5, HD 1\nMorale: 7", [("text", "Imp: AC 5, HD 1"), ("text", "Morale: 7")]),
    ],
)
def test_each_block_has_its_kind_and_its_words(text, blocks):
    assert drawn(text) == blocks


def test_a_list_is_one_group_with_its_bullets_and_indents():
    blocks = lay_out(room("Here:\n\n- a\n  1. b\n- c\n\nDone."))
    assert [(block.group, block.indent, block.bullet) for block in blocks] == [
        (1, 0, ""),
        (2, 2, "• "),
        (2, 5, "1. "),
        (2, 2, "• "),
        (3, 0, ""),
    ]


def test_emphasis_and_marks_cover_just_their_words():
    (block,) = lay_out(room("A *low*, **red** *hall*: 4 goblins wait."))
    (pieces,) = block.cells
    assert [piece.text for piece in pieces if piece.italic] == ["low", "hall"]
    assert [piece.text for piece in pieces if piece.bold] == ["red"]
    assert [piece.text for piece in pieces if piece.mark] == ["4 goblins"]


def test_only_a_tables_own_rows_roll_it_and_its_entries_are_marked():
    blocks = lay_out(room("Roll:\n\n|d2|What|\n|-|-|\n|1|2 ghouls|\n|2|b|\n\nDone."))
    assert [bool(block.table) for block in blocks] == [False, True, True, True, False]
    assert blocks[2].cells[1][0].mark.name == "Ghoul"
