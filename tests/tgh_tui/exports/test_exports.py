import os
import re
import shutil
import subprocess
import tomllib
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from rules.base.games import GAMES
from rules.base.reports import Line
from rules.mechanics.characters import casting
from rules.model.party import Item
from rules.verbs import demo
from rules.views import sheets
from tests.table import Table
from tgh_tui.exports import licences, markdown, printed

HOSTILE = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=y>',
    "a|b \\| c\\",
    "[x](http://a.test) ![y](z) <http://a.test>",
    "# *a* _b_ `c` ~~d~~ &amp; #",
    "1. one",
    "- {{ 7*7 }}",
    "one\n\n# two\n---\n| three |",
]


class Read(HTMLParser):
    """A document as a reader meets it."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.classes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.text += "\n" * (tag == "br")
        self.tags += [tag] * (tag != "br")
        self.classes.append(dict(attrs).get("class"))

    def handle_data(self, data):
        self.text += data.replace("\xa0", " ")


def rendered(text):
    return Read(MarkdownIt().enable(["table", "strikethrough"]).render(text))


def saying(text):
    party = Table().do("new Brann").party
    line = text.replace("\n", " ")
    who = replace(party.characters[0], name=line, notes=text, items=(Item(line, notes=text),))
    return Table(party=replace(party, name=line, notes=text, characters=(who,))).play


@pytest.mark.parametrize("text", HOSTILE)
@pytest.mark.parametrize(
    "export",
    [
        lambda play: Read(printed.party(play)),
        lambda play: rendered(markdown.party(play)),
        lambda play: rendered(markdown.log(play.party.name, [Line(0, play.party.notes)])),
    ],
    ids=["html", "markdown", "log"],
)
def test_text_stays_text(export, text):
    read = export(saying(text))
    assert read.tags == export(saying("plain")).tags
    assert text in read.text


def test_bare_addresses_are_not_left_for_github_to_link():
    assert markdown.escaped("www.a.test https://a.test") == r"www\.a.test https\://a.test"


def test_the_log_is_divided_into_days():
    lines = [Line(8 * 3600, "Off"), Line(9 * 3600, "On"), Line(25 * 3600, "Back")]
    assert markdown.log("Ours", lines) == (
        "# Ours: the log\n\n## Day 1\n\n- **08:00** Off\n- **09:00** On\n\n"
        "## Day 2\n\n- **01:00** Back\n"
    )


@pytest.mark.parametrize("game", GAMES)
def test_every_row_of_the_sheet_is_exported(game):
    play = Table(party=demo.adventure(game)[0]).play
    for who in play.characters:
        page, notes = Read(printed.character(play, who)), rendered(markdown.character(play, who))
        assert play.book.about.notice in page.text and play.book.about.notice in notes.text
        for section in sheets.sheet(play, who):
            for row in section.rows:
                assert all(cell in notes.text for cell in row.cells)
                key = row.cells[section.title == "Character"].removesuffix(" slots")
                assert key in page.text


def test_boxes_for_hp_slots_and_usage_dice():
    table = Table().do(
        "new Odo --class cleric --hp 7 --bare --spell cure light wounds",
        "cast Odo cure light wounds --on Odo",
        "damage Odo 3",
        "gain Odo Dust d8",
        "use Odo dust --dice 1",
    )
    html = printed.party(table.play)
    boxes = Read(html).classes
    # 4 HP of 7, one slot of a level 1 Cleric's two, and a d8 that has dropped to d6.
    assert (boxes.count("box"), boxes.count("box crossed")) == (4 + 1, 3 + 1)
    assert (boxes.count("box die"), boxes.count("box die crossed")) == (2, 1)
    assert not re.search(r"<script|<link|src=|href=|url\((?!\"data:)", html)


@pytest.mark.parametrize("export", [printed.party, markdown.party])
def test_the_open_game_license_travels_with_the_rules_text(export):
    licence = (Path(__file__).parents[3] / "OGL.txt").read_text("utf-8")
    document = export(Table(party=demo.adventure("green-hack")[0]).play)
    assert licence in (Read(document).text if export is printed.party else document)
    assert export is printed.party or "COPYRIGHT NOTICE" not in rendered(document).text


@pytest.mark.parametrize("export", [printed.party, markdown.party])
def test_the_srds_credit_says_that_it_was_changed(export):
    document = export(Table(party=demo.adventure("ace")[0]).play)
    assert "has been changed" in document
    assert "OPEN GAME LICENSE" not in document


def test_a_toml_file_can_carry_the_licence():
    comment = licences.as_toml_comment(Table().play.book)
    assert "# 15. COPYRIGHT NOTICE" in comment
    assert tomllib.loads(f"a = 1{comment}") == {"a": 1}


def laden(game):
    """The demo party, and each kind of caster at level 10 with every spell and 40 more things."""
    table = Table(party=demo.adventure(game)[0])
    casters = [c for c in table.play.book.classes.values() if c.spell_list]
    table.do(*(f"new --class {class_.id} --level 10 --yes" for class_ in casters))
    play, loot = table.play, [Item(f"Tarnished locket {n}", usage_die=8) for n in range(40)]
    for name in play.roster[-len(casters) :]:
        lists = casting.lists(play.game, play[name])
        spells = tuple(spell.id for spell in play.book.spells.values() if spell.list in lists)
        play.change(name, spells=spells, items=(*play[name].items, *loot), notes="A debt. " * 60)
    return play


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("paper", ["A4", "letter"])
def test_a_browser_prints_one_page_for_each_character(tmp_path, game, paper):
    play = laden(game)
    html, pdf = tmp_path / "sheet.html", tmp_path / "sheet.pdf"
    html.write_text(printed.party(play).replace("@page {", f"@page {{ size: {paper};"), "utf-8")
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --no-pdf-header-footer"
    )
    as_root = ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    places = [f"--user-data-dir={tmp_path / 'profile'}", f"--print-to-pdf={pdf}", html.as_uri()]
    subprocess.run(["chromium", *flags.split(), *as_root, *places], check=True, capture_output=True)
    assert len(re.findall(rb"/Type /Page\b", pdf.read_bytes())) == len(play.roster)


def test_a_sheet_has_charges_values_and_the_numbers_of_made_up_gear():
    play = (
        Table()
        .do(
            "new Odo --class warrior --bare --yes",
            "gain Odo wand of magic missile (3 charges)",
            "gain Odo 2 garnets (55 gp each)",
            "invent Odo armour Hide --ac 10",
            "invent Odo weapon Cleaver --damage 3d4",
        )
        .play
    )
    odo = play.character("Odo")
    on_paper = Read(printed.character(play, odo)).text
    assert all(fact in on_paper for fact in ("3 charges", "55 gp each", "AC 10", "3d4"))
    assert all(fact in markdown.character(play, odo) for fact in ("3 charges", "55 gp each"))
