import pytest

from rules.engine.registry import printed_book
from rules.views import reference
from tests.rules.games.ace.heroes import after, hero, least_to_hit, lost, new, wielding

# Price, damage die, and what a skeleton takes from a roll of 4.
WEAPONS = {
    "Club": (0.1, 4, 4), "Dagger": (2, 4, 1), "Hand Axe": (5, 6, 2), "Javelin": (0.5, 6, 1),
    "Mace": (5, 6, 4), "Quarterstaff": (0.2, 6, 4), "War Hammer": (15, 6, 4),
    "Battle Axe": (10, 6, 2), "Flail": (10, 8, 4), "Lance": (10, 8, 1), "Morning Star": (15, 8, 4),
    "Sword": (15, 8, 2), "Pole Arm": (20, 10, 2), "Short Sword": (10, 6, 2), "Spear": (1, 6, 1),
    "Two Handed Axe": (30, 10, 2), "Two Handed Sword": (50, 10, 2), "Sling": (0.1, 4, 4),
    "Short Bow": (25, 6, 1), "Long Bow": (50, 6, 1), "Crossbow": (25, 6, 1),
}  # fmt: skip
ARMOUR = {
    "Cloth": (5, 11), "Leather": (10, 12), "Quilted Cloth": (10, 12), "Studded Leather": (45, 13),
    "Hide": (45, 13), "Metal Scale": (50, 14), "Chainmail": (75, 15), "Lamellar": (200, 16),
    "Elven Chainmail": (200, 16), "Plate Mail": (750, 17), "Full Metal Plate": (1500, 18),
    "Shield": (10, 11),
}  # fmt: skip
MISSILES = {"Sling Stones": 0.1, "Arrows": 1, "Bolts": 1}
GEAR = {
    "Backpack": 2, "Bedroll": 1, "Crowbar": 2, "Grappling Hook": 2, "Holy Symbol": 5,
    "Holy Water": 25, "Iron Spike": 0.1, "Lantern": 5, "Mirror": 5, "Oil": 0.1, "Pole": 0.1,
    "Rations": 0.5, "Rope": 1, "Sack": 0.1, "Spellbook": 50, "Thieves' Tools": 25,
    "Tinderbox": 0.5, "Torch": 0.1, "Waterskin": 0.2,
}  # fmt: skip
PRICES = {name: row[0] for name, row in (WEAPONS | ARMOUR).items()} | MISSILES | GEAR


def test_the_shop_sells_just_these_and_says_whose_prices_they_are():
    stock = printed_book("ace").gear.values()
    assert {gear.name for gear in stock} == set(PRICES)
    assert all("not the book" in reference.price_text(gear) for gear in stock)


@pytest.mark.parametrize(("name", "price"), PRICES.items())
def test_prices(name, price):
    table = hero().do(f"earn Kael {price}", f"buy Kael {name}")
    assert table["Kael"]["copper"] == 0
    assert table.items("Kael")[name]["count"] == (20 if name in MISSILES else 1)


@pytest.mark.parametrize("name", WEAPONS)
def test_weapons(name):
    _, die, on_bone = WEAPONS[name]
    table = wielding(name).do("foe skeleton")
    table.refuses(f"attack Kael Dummy --dice 20,{die + 1}")
    table.do(f"attack Kael Dummy --dice 20,{die}", "attack Kael skeleton --dice 20,4")
    assert (lost(table, "Dummy"), lost(table, "Skeleton")) == (die, on_bone)


@pytest.mark.parametrize("name", ARMOUR)
def test_armour(name):
    assert hero().do(f"gain Kael {name}", f"equip Kael {name}")["Kael"]["ac"] == ARMOUR[name][1]


EVERYTHING = {*WEAPONS, *ARMOUR}
LARGE = {"Battle Axe", "Pole Arm", "Two Handed Axe", "Two Handed Sword", "Lance", "Long Bow"}
LIGHT = {"Dagger", "Club", "Sling", "Short Sword", "Hand Axe", "Cloth", "Leather", "Quilted Cloth"}


@pytest.mark.parametrize(
    ("race", "profession", "allowed"),
    [
        ("human", "warrior", EVERYTHING),
        ("elf", "warrior/mage", EVERYTHING),
        ("halfling", "warrior", EVERYTHING - LARGE),
        ("human", "rogue", LIGHT),
        ("gnome", "mirager/rogue", LIGHT | {"Quarterstaff"}),
        *(("human", name, {"Dagger", "Quarterstaff"}) for name in ("mage", "mirager", "priest")),
    ],
)
def test_limits_warn_on_equipping_alone(race, profession, allowed):
    start = hero("Kael", profession, race=race).do("earn Kael 1500")
    for name in sorted(EVERYTHING):
        table = after(start, f"buy Kael {name}")
        if name not in allowed:
            assert "not for" in table.refuses(f"equip Kael {name}")
        table.do(f"equip Kael {name}" + " --yes" * (name not in allowed))
        assert table.items("Kael")[name]["equipped"]


@pytest.mark.parametrize(
    ("weapon", "missile"),
    [
        ("sling", "Sling Stones"),
        ("short bow", "Arrows"),
        ("long bow", "Arrows"),
        ("crossbow", "Bolts"),
    ],
)
def test_a_shot_spends_a_missile_hit_or_miss(weapon, missile):
    table = wielding(weapon).do("attack Kael Dummy --dice 1", "attack Kael Dummy --dice 20")
    assert table.items("Kael")[missile]["count"] == 18
    table.do(f"drop Kael {missile} --count 17", "attack Kael Dummy")
    assert f"no {missile}" in table.refuses("attack Kael Dummy")


def test_magic_gear_adds_its_plus():
    table = wielding("long bow").do("gain Kael arrows +1", "gain Kael arrows +2")
    table.do("equip Kael arrows +1", "equip Kael arrows +2", "attack Kael Dummy --dice 8,3")
    assert (lost(table, "Dummy"), table.items("Kael")["Arrows +2"]["count"]) == (5, 19)
    table.do("gain Kael mace +1", "equip Kael mace", "gain Kael hide +2", "equip Kael hide")
    assert (least_to_hit(table, "Kael", "Dummy"), table["Kael"]["ac"]) == (9, 15)


def test_a_torch_burns_six_turns_and_keeps_what_is_left_when_doused():
    table = hero().do("gain Kael torch --count 2", "light Kael torch", "wait 4 turns")
    table.do("douse Kael", "wait 1 day", "light Kael torch", "wait 19 minutes")
    assert table.items("Kael")["Torch"]["lit"]
    torch = table.do("wait 1 minute").items("Kael")["Torch"]
    assert (torch["count"], torch["lit"], torch["usage_die"]) == (1, False, None)


def test_a_flask_feeds_a_lantern_for_24_turns():
    table = hero().do("gain Kael lantern")
    assert "needs Oil" in table.refuses("light Kael lantern")
    assert "needs Oil" in table.refuses("use Kael lantern")
    table.do("gain Kael oil --count 2", "light Kael lantern", "wait 23 turns")
    assert table.items("Kael")["Oil"]["count"] == 2
    carried = table.do("wait 1 turn").items("Kael")
    assert (carried["Oil"]["count"], carried["Lantern"]["lit"]) == (1, False)


def test_load_has_no_limit():
    assert hero(STR=3).do("gain Kael rope --count 99")["Kael"]["load"] == 99


def test_item_slots_warn_above_str():
    table = hero(STR=4).do("house item-slots on", "gain Kael backpack", "gain Kael arrows")
    table.do("gain Kael torch --count 6", "gain Kael rope --count 2")
    assert table["Kael"]["load"] == 4
    for more in ("torch", "backpack", "arrow"):
        assert "limit is 4" in table.refuses(f"gain Kael {more}")


def test_xp_for_gold():
    table = hero().do(new("Wren"), "earn Kael 50")
    assert table["Kael"]["xp"] == 0
    table.do("house xp-for-gold on", "earn party 61", "give Kael Wren 10gp")
    assert (table["Kael"]["xp"], table["Wren"]["xp"]) == (30, 30)


def test_a_magic_bow_and_magic_arrows_both_add():
    table = hero().do("gain Kael long bow --plus 1", "equip Kael bow", "foe Dummy --hp 99")
    table.do("gain Kael arrows --plus 2")
    assert least_to_hit(table, "Kael", "Dummy") == 7
    assert lost(table.do("attack Kael Dummy --dice 20,1"), "Dummy") == 4


def test_part_of_a_gold_piece_earns_no_xp():
    assert hero().do("house xp-for-gold on", "earn Kael 2.5").log[-1] == "Kael earns 2 XP: 2"


def test_there_is_no_free_weapon():
    assert "no free weapon" in hero().refuses("new Bo --class warrior --weapon flail")
    assert hero().do("new Bo --class warrior --weapon flail --yes").items("Bo")["Flail"]["equipped"]


def test_gold_earns_xp_for_its_finder_or_from_a_store_for_all_and_never_for_a_hireling():
    table = hero().do(new("Bo"), "store Chest", "hire Tam", "house xp-for-gold on")
    table.do("earn Chest 10", "earn Tam 50", "earn Bo 3")
    assert [table[name]["xp"] for name in ("Kael", "Bo")] == [5, 8]


def test_a_shot_at_an_unlisted_foe_spends_a_missile():
    assert wielding("sling").do("attack Kael --ac 12").items("Kael")["Sling Stones"]["count"] == 19
