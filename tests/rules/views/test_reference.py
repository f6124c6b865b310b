import pytest

from rules.base.games import GAMES
from rules.model.book import SECTIONS
from rules.verbs import demo
from rules.verbs.catalog import VERBS
from rules.views import reference, sheets
from tests.table import Table


@pytest.fixture(params=GAMES)
def game(request):
    return Table(request.param).play.game


def words(sections):
    return " ".join(
        " ".join(
            (section.title, section.text, *(cell for row in section.rows for cell in row.cells))
        )
        for section in sections
    )


def ids(book):
    return {key for section in SECTIONS for key in getattr(book, section)}


def test_every_article_renders_and_is_found_by_its_name(game):
    for option in reference.index(game):
        article, sections = option.value, reference.article_sections(game, option.value)
        assert any(section.text for section in sections), article.name
        assert "None" not in [c for section in sections for row in section.rows for c in row.cells]
        assert reference.search(game, article.name)[0].name.lower() == article.name.lower()


def test_every_entry_and_house_rule_has_an_article(game):
    articles = [option.value for option in reference.index(game)]
    assert {article.id for article in articles} - {""} == ids(game.book)
    assert {switch.id for switch in game.book.about.switches} <= {a.name for a in articles}


def test_a_ruling_is_marked_as_one_and_shown_with_what_it_bears_on(game):
    articles = [option.value for option in reference.index(game)]
    for page in (page for page in game.book.pages if page.reason):
        own = next(a for a in articles if (a.name, a.kind) == (page.name, "ruling"))
        assert "not the book's" in words(reference.article_sections(game, own))
        assert set(page.about) <= ids(game.book)
        for article in (a for a in articles if a.id in page.about):
            assert page.reason in words(reference.article_sections(game, article))


def test_a_search_looks_through_the_text_too(game):
    assert "Fireball" in [article.name for article in reference.search(game, "spell fireball")]
    assert reference.search(game, "xyzzy") == []


def test_each_verb_that_a_game_lacks_has_advice(game):
    lacking = {v.name for v in VERBS if not v.is_in(game.book.game)}
    assert lacking == set(game.book.about.instead)


def test_ace_credits_the_srd():
    game = Table("ace").play.game
    licence = reference.article_sections(game, reference.search(game, "licence")[0])
    assert "Creative Commons Attribution 4.0" in words(licence)


@pytest.mark.parametrize("name", GAMES)
def test_the_demo_is_in_mid_fight_with_a_sheet_for_everyone(name):
    play = Table(party=demo.adventure(name)[0]).play
    assert play.fight.round
    for character in play.characters:
        assert character.name in words(sheets.sheet(play, character))
    for foe in play.foes:
        assert foe.name in words(sheets.foe_sheet(play, foe))


def test_players_look_up_neither_the_bestiary_nor_treasure_that_they_have_not_found():
    t = Table().do("new Pim --class thief --bare")

    def names(words):
        return [article.name for article in reference.search_for_players(t.play, words)]

    assert ("Ghoul" in names("ghoul"), "Sleep" in names("sleep")) == (False, True)
    assert not any("Dragon" in name for name in names("dragon"))
    assert any(article.is_ruling for article in reference.search_for_players(t.play, ""))
    assert ("50' Rope" in names("rope"), names("gland")) == (True, [])
    t.do("gain Pim gland")
    assert len(names("gland")) == 1


def article(game, name):
    rules = Table(game).play.game
    return reference.article_sections(rules, reference.search(rules, name)[0])


def test_a_professions_table_is_the_books_level_by_level():
    (table,) = [section for section in article("ace", "rogue") if section.title == "By level"]
    rows = [dict(zip(table.header, row.cells, strict=True)) for row in table.rows]
    assert [row[""] for row in rows] == [str(level) for level in range(1, 11)]
    assert [rows[6][column] for column in ("XP", "BAB", "LUCK", "Stealth")] == [
        "40000",
        "3",
        "10",
        "49",
    ]


def test_a_creatures_page_has_its_printed_numbers():
    facts = dict(row.cells for row in article("ace", "dire wolf")[0].rows)
    assert (facts["Numbers"], facts["Moves"], facts["XP"]) == ("HP 17, AC 14 ML 9", "180'", "128")


def test_a_house_rules_page_is_its_own():
    assert "HD" in article("green-hack", "beat-hd")[0].text
    assert "torch" in article("green-hack", "single-torches")[0].text.lower()


def test_a_search_wants_every_word():
    rules = Table("ace").play.game
    names = [found.name for found in reference.search(rules, "cold luck")]
    assert ("Resist Cold" in names, "Resist Fire" in names) == (True, False)
