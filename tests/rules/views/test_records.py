"""The views are records that can be written as JSON, and say what the rules say."""

import json

import msgspec
import pytest

from rules.base.dice import parse
from rules.base.games import GAMES
from rules.base.odds import distribution
from rules.verbs import demo
from rules.views import baggage, odds_chart, reference, sheets, shop
from rules.views.creatures import character_sheet, foe_sheet
from rules.views.fight import fight_row
from rules.views.loadouts import preview_of_basket
from rules.views.offers import actions_for, offers
from rules.views.roster import roster_row
from rules.views.shelves import shelves
from rules.views.states import states
from tests.meeting import ace, green
from tests.table import Table

PIM = "new Pim --class thief --stats 9,14,10,9,9,9 --hp 8 --gold 10 --bare"


@pytest.mark.parametrize("game", GAMES)
def test_every_view_can_be_written_as_json(game):
    play = Table(party=demo.adventure(game)[0]).play
    first = play.characters[0]
    views = {
        "sheets": [character_sheet(play, c) for c in play.characters],
        "foes": [foe_sheet(play, foe) for foe in play.foes],
        "roster": [roster_row(play, name) for name in play.roster],
        "fight": [fight_row(play, name, play.foe_names[0]) for name in play.creatures],
        "wares": [shop.ware(play, first, gear) for gear in play.book.gear.values()],
        "previews": [shop.preview_of_owning(play, first, item, False) for item in first.items],
        "reference": reference.search(play.game, ""),
    }
    read = json.loads(msgspec.json.encode(views))
    assert read["sheets"][0]["hp"] == read["roster"][0]["hp"] == first.hp
    assert all(read.values())


def test_only_the_gms_sheet_has_secrets():
    play = Table().do(PIM).play
    pim = play.character("Pim")
    dagger = msgspec.structs.replace(pim.items[0], secret="MARKER")
    pim = msgspec.structs.replace(pim, secret="MARKER", items=(dagger,))
    assert b"MARKER" not in msgspec.json.encode(character_sheet(play, pim))
    assert msgspec.json.encode(sheets.sheet(play, pim, gm=True)).count(b"MARKER") == 2


def test_a_preview_has_the_numbers_before_and_after():
    play = Table().do(PIM).play
    leather = next(gear for gear in play.book.gear.values() if gear.name == "Leather")
    preview = shop.preview_of_buying(play, play.character("Pim"), leather)
    assert preview.copper == (1000, 500)
    assert preview.ac[1] - preview.ac[0] == 9 - 7


def test_a_thief_is_offered_what_a_thief_can_do():
    table = Table().do(PIM)
    verbs = [offer.verb for offer in actions_for(table.play, "Pim")]
    assert verbs[:2] == ["damage", "test"]
    assert not {"cast", "banish", "attack", "heal", "douse", "dismiss", "recover"} & set(verbs)
    assert actions_for(table.do("foe ghoul").play, "Pim")[0].verb == "attack"
    assert actions_for(table.do("damage Pim 8").play, "Pim")[0].verb == "heal"


def test_a_ware_is_affordable_to_the_last_copper():
    for gold, affordable in ((5, True), (4.99, False)):
        play = Table().do(PIM, f"set Pim gold {gold}").play
        assert shop.ware(play, play["Pim"], play.book.gear["leather"]).affordable == affordable


def test_each_of_a_stack_sells_for_half_its_price_or_for_its_own_value():
    play = Table().do(PIM, "gain Pim lantern", "gain Pim 3 garnets (50 gp each)").play
    previews = [
        shop.preview_of_owning(play, play["Pim"], item, False) for item in play["Pim"].items[-2:]
    ]
    assert [preview.sells_for for preview in previews] == [350, 5000]


def test_a_baskets_preview_has_the_purse_load_and_ac_that_it_would_leave():
    play = Table().do(PIM).play
    gear = play.book.gear
    preview = preview_of_basket(play, play["Pim"], [(gear["leather"], 1), (gear["oil"], 2)])
    assert (preview.copper, preview.ac) == ((1000, 300), (7, 9))
    assert preview.burden[1].load - preview.burden[0].load == 3


@pytest.mark.parametrize(("who", "arrows"), [("Durn", "Weapons"), ("Sael", "Not for Sael")])
def test_missiles_are_shelved_with_weapons_only_for_one_who_may_shoot_them(who, arrows):
    play = ace().play
    shelved = shelves(play, play[who], play.book.gear.values())
    heading = {gear.name: title for title, shelf in shelved.items() for gear in shelf}
    found = [heading[name] for name in ("Arrows", "Dagger", "Oil", "Rations", "Rope")]
    assert found == [arrows, "Weapons", "Light and food", "Light and food", "Other gear"]


def test_the_partys_coin_has_the_stores_and_not_the_hirelings_own():
    t = green(
        "store Mule", "earn Mule 5", "hire Tam --wage 1 --share 0.5 --by Odo", "give Odo Tam 7gp"
    )
    carried = baggage.everything_carried(t.play)
    assert carried.copper == (3000 + 5 - 7) * 100
    assert [(pack.kind, pack.terms) for pack in carried.packs[2:]] == [
        ("character", ""),
        ("hireling", "1 gp a day from Odo, 0.5 share"),
        ("store", ""),
    ]


def test_a_search_of_the_baggage_gives_the_items_with_every_word():
    t = green("gain Odo Red Key", "gain Odo Red Cloak", "gain Brann Iron Key")
    (pack,) = baggage.everything_carried(t.play, "red key").packs
    assert [item.name for item in pack.items] == ["Red Key"]


def test_the_rare_totals_of_a_die_that_explodes_share_the_last_row():
    dice = parse("d6!")
    rows = [
        [cell.strip() for cell in row.cells[:3]]
        for row in odds_chart.chart(dice, distribution(dice)).rows
    ]
    assert rows[0] == ["1", "16.67%", "100.00%"]
    # Four sixes and then a 4 or more: 1 in 2,592.
    assert rows[-1] == ["28 or more", "0.04%", "0.04%"]


def test_states_come_worst_first():
    t = ace("gain Durn torch", "light Durn", "condition Durn Cursed", "condition Durn asleep")
    t.do("damage Durn 100")
    assert [state.text for state in states(t.play, t.play["Durn"])] == [
        "Down",
        "Asleep",
        "Cursed",
        "Torch 1h",
    ]
    t = green("gain Odo Rock --load 11")
    assert [state.text for state in states(t.play, t.play["Odo"])] == ["Encumbered +3"]


def test_the_end_of_a_fight_is_offered_once_no_foe_can_fight():
    def is_offered(t):
        return "end" in [offer.verb for offer in offers(t.play, "Brann")]

    t = green("foe goblin", "fight")
    assert not is_offered(t)
    assert is_offered(t.do("condition goblin asleep"))
    assert not is_offered(t.do("end"))


def test_each_row_of_a_foes_sheet_changes_its_own_field():
    t = green("foe ogre")
    rows = sheets.foe_sheet(t.play, t.play["Ogre"])[0].rows
    fields = {row.cells[0]: row.edit.args["field"] for row in rows}
    assert (fields["Name"], fields["MAX HP"]) == ("name", "max_hp")
