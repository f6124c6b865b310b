from random import Random

from rich.cells import cell_len

from rules.base.reports import Row, Section
from tgh_tui.cli.columns import lay_out


def test_columns_line_up_and_the_widest_gives_way():
    rows = (Row(("竜", "bites twice and then flees", "2"), tone="bad"), Row(("Orc", "a\nb")))
    sections = [Section("", text="Hm"), Section("Foes", rows, header=("Who", "What", "HD"))]
    assert list(lay_out(sections, 24)) == [
        ("Hm", ""),
        ("", "title"),
        ("Foes", "title"),
        ("Who  What             HD", "header"),
        ("竜   bites twice and  2", "bad"),
        ("     then flees", "bad"),
        ("Orc  a", ""),
        ("     b", ""),
    ]


def test_no_letter_is_lost_and_no_line_is_too_wide():
    random = Random(1)
    for _ in range(200):
        text = "".join(random.choices(["a", "bc", " ", "  ", "竜", "é", "\n", "x" * 30], k=80))
        width = random.randrange(8, 60)
        lines = [line for line, _ in lay_out([Section("", (Row(("1", text)),))], width)]
        assert max(map(cell_len, lines)) <= width
        assert "".join("".join(lines).split()) == "1" + "".join(text.split())
