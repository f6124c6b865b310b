"""Finding entries in a book, and the homebrew that a party must carry with it."""

import msgspec
import pytest
from msgspec.structs import replace

from rules.engine.registry import printed_book
from rules.model.book import Book, spell_in
from rules.model.entries import Monster, Pack
from rules.model.party import Item
from rules.model.vocabulary import Effect, Step
from tests.green_hack import new, table

PACK = msgspec.toml.decode(
    """
    gear = [{ id = "lamp", name = "Bell" }, { id = "bell", name = "Gong" }]
    spells = [{ id = "zap", name = "Zap", list = "arcane", level = 1 }]
    monsters = [{ id = "husk", name = "Husk" }, { id = "imp", name = "Imp" }]
    """,
    type=Pack,
)
BOOK = Book("green-hack", [PACK])


def test_an_id_in_any_case_wins_over_another_entrys_name():
    assert [gear.id for gear in BOOK.called("gear", "BELL")] == ["bell"]
    assert [gear.id for gear in BOOK.called("gear", "gong")] == ["bell"]


def test_a_book_holds_a_pack_only_if_every_entry_is_the_same():
    assert BOOK.holds(PACK)
    assert not BOOK.holds(replace(PACK, monsters=(Monster("husk", "Shell"),)))


def test_a_party_carries_the_homebrew_that_its_items_and_effects_name_and_no_more():
    party = table(new("warrior")).party
    brann = replace(
        party.characters[0],
        items=(Item("Bell", "lamp"), Item("Scroll of Zap")),
        effects=(Effect("Blight", on_death=(Step(becomes="husk"),)),),
    )
    assert BOOK.used_by(party) is None
    assert BOOK.used_by(replace(party, characters=(brann,))) == Pack(
        gear=PACK.gear[:1], spells=PACK.spells, monsters=PACK.monsters[:1]
    )


@pytest.mark.parametrize(
    ("name", "spell"),
    [
        ("Potion of Healing", "Cure Light Wounds"),
        ("Scroll of Sleep", "Sleep"),
        ("Scroll of Cure", None),
        ("Wand of Leep", None),
        ("Rod of Iron", None),
    ],
)
def test_an_item_casts_a_spell_only_if_its_name_picks_out_one(name, spell):
    found = spell_in(printed_book("green-hack"), Item(name))
    assert (found and found.name) == spell


@pytest.mark.parametrize(("hd", "is_own"), [(8, False), (9, True), (11, True), (12, False)])
def test_a_dragon_comes_in_9_to_11_hd(hd, is_own):
    assert Monster("dragon", "Dragon", hd=9, hd_up_to=11).comes_in(hd) is is_own


@pytest.mark.parametrize(
    ("name", "spell"),
    [
        ("Potion of power", None),
        ("Potion of fire", None),
        ("Elixir of stone", None),
        ("Potion of protection", "Protection from Evil"),
        ("Potion of sleep", "Sleep"),
        ("Wand of fireballs", "Fireball"),
        ("Scroll of charm", "Charm"),
    ],
)
def test_one_word_of_a_spells_name_does_not_make_a_potion_of_it(name, spell):
    found = spell_in(printed_book("green-hack"), Item(name))
    assert (found and found.name) == spell
