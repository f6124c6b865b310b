"""Plans and comparisons, against numbers worked out from the books."""

import pytest
from pytest import approx

from rules.mechanics.characters import builds
from tests.green_hack import new
from tests.table import Table

TENS = "--stats 10,10,10,10,10,10 --bare"


def levels(table, line):
    return {at["level"]: at for at in table.do(line).report.data["levels"]}


def measures(table, line):
    return {row["name"]: row for row in table.do(line).report.data["measures"]}


@pytest.fixture
def table():
    return Table().do(
        "new Sir Kay --class warrior --hp 12 --stats 14,10,10,10,10,10 --gold 200 --bare",
        f"new Pim --class thief --hp 8 {TENS}",
    )


@pytest.fixture
def ace():
    return Table("ace").do(
        "new Durn --race dwarf --class warrior --stats 16,13,16,10,10,10 --gold 200 --bare",
        "basket Durn war hammer, chainmail",
        "new Wren --class mage --stats 4,10,4,16,10,10 --bare",
    )


def test_a_plan_runs_from_the_present_level_and_changes_nothing(table):
    before = table.do("level Pim").party
    assert list(levels(table, "plan Pim --to 5")) == [2, 3, 4, 5]
    assert (table.party, table.log) == (before, [])


@pytest.mark.parametrize(("who", "top"), [("warrior", 13), ("Pim", 16), ("conjurer", 20)])
def test_it_ends_at_the_last_level_that_brings_anything(table, who, top):
    assert max(levels(table, f"plan {who}")) == top


def test_a_warriors_numbers(table):
    plan = levels(table, "plan sir kay")
    # MEL 15 against HD 1: 1-15 hits, and the 15 doubles a d8. AC 7: 1-7 defends.
    assert (plan[1]["hit"], plan[1]["defend"]) == (0.75, 0.35)
    assert plan[1]["damage"] == approx(16 / 20 * 4.5)
    # Two attacks from level 2, and MEL 15 + 3 against HD 7 at level 7.
    assert plan[2]["damage"] == approx(2 * 15 / 20 * 4.5)
    assert (plan[7]["hit"], plan[7]["defend"], plan[7]["numbers"]["MEL"]) == (0.6, 0.05, 18)
    assert (plan[7]["hp"], plan[7]["hp_least"], plan[7]["hp_most"]) == (12 + 6 * 5.5, 18, 72)
    assert plan[7]["gains"] == ["MEL and RAN +2", "Cleave"]


def test_an_outclassed_foe_is_always_hit_and_never_critically(table):
    plan = levels(table, "plan sir kay --against 2")
    assert (plan[10]["hit"], plan[10]["defend"], plan[10]["damage"]) == (1, 1, 9)
    assert plan[9]["hit"] == 17 / 20


def test_a_second_weapon_counts_from_the_thiefs_fourth_level(table):
    plan = levels(table, "plan Pim --against 1 --change off-hand dagger +2")
    assert plan[3]["damage"] == approx(14 / 20 * 3.5)
    assert plan[4]["damage"] == approx(14 / 20 * 3.5 + 16 / 20 * 5.5)


def test_disadvantage_and_immunity_count(table):
    # An off-class axe: both dice must hit, and both be 13 for a critical.
    first = levels(table, "plan Pim --change axe")[1]
    assert first["hit"] == approx(0.65**2)
    assert first["damage"] == approx((0.65**2 + 0.05**2) * 3.5, abs=1e-4)
    assert levels(table, "plan Pim --against wight")[1]["damage"] == 0


def test_spells_and_wounds_of_the_moment_do_not_count(table):
    before = levels(table, "plan Pim")
    table.do("new Odo --class cleric --level 3 --spell bless", "cast Odo bless", "damage Pim 8")
    assert levels(table, "plan Pim") == before


def test_a_class_has_average_hp_and_the_books_slots(table):
    plan = levels(table, "plan conjurer")
    assert (plan[1]["hp"], plan[3]["hp"], plan[1]["xp"]) == (6.5, 11.5, None)
    assert plan[3]["slots"] == {"arcane": (4, 2)}
    assert plan[5]["gains"] == ["Arcane level 3"]


def test_a_dwarf_warriors_numbers(ace):
    plan, hammer = levels(ace, "plan Durn"), 3.5 + 2
    # STR +2 and a dwarf's +1 need 11 for AC 14. Chainmail 15 and DEX +1 are hit on 16.
    assert (plan[1]["hit"], plan[1]["defend"], plan[1]["damage"]) == (0.5, 0.75, 0.5 * hammer)
    assert plan[6]["damage"] == approx(1.5 * 0.75 * hammer)
    assert (plan[6]["defend"], plan[6]["xp"], plan[6]["hp"]) == (0.5, 32_000, 12 + 5 * 7.5)
    assert max(plan) == 10


def test_a_level_and_a_hit_each_give_at_least_one(ace):
    plan = levels(ace, "plan Wren")
    assert plan[2]["hp"] - plan[1]["hp"] == (1 + 1 + 1 + 2) / 4  # d4 - 2
    assert plan[1]["damage"] == approx(0.25)  # 16 or more hits, for d2 - 2


def test_a_pairing_averages_hp_rounding_up_and_sums_xp(ace):
    plan = levels(ace, "plan warrior / priest")
    assert (plan[1]["hp"], plan[2]["xp"], plan[1]["numbers"]["LUCK"]) == (8, 3500, 4)
    assert plan[2]["hp"] == 8 + (5.5 + 3.5) / 2 + 0.25


def test_a_race_can_come_before_the_profession(ace):
    assert levels(ace, "plan halfling rogue")[1]["numbers"]["Stealth"] == 17


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("plan Durn --to 11", "last level is 10"),
        ("plan Durn --change level 4 --to 2", "level 4 already"),
        ("plan Durm", "Did you mean Durn"),
        ("plan", "WHO is missing"),
        ("plan Durn --against gobblin", "Did you mean Goblin"),
        ("plan Durn --change STR", "no change"),
        ("plan Durn --change STR lots", "lots"),
        ("compare Durn", "two to four"),
        ("compare Durn Wren mage rogue priest", "two to four"),
    ],
)
def test_refusals_name_the_cause(ace, line, why):
    assert why in ace.refuses(line)


@pytest.mark.parametrize(
    "names", ["Sir Kay Pim", "sir kay, pim", "kay,pim", '"Sir Kay" "Pim"', "sir kay vs pi", ""]
)
def test_names_are_read_as_people_list_them(table, names):
    assert table.do(f"compare {names}").report.data["who"] == ("Sir Kay", "Pim")


def test_differences_are_from_the_first(table):
    found = measures(table, "compare Pim Sir Kay conjurer")
    assert found["HP"]["values"] == (8, 12, 6.5)
    assert found["HP"]["differences"] == ("", "better", "worse")
    assert found["Class"]["differences"] == ("", "other", "other")
    assert found["Level"]["differences"] == ("", "", "")


@pytest.mark.parametrize(
    ("change", "name", "values"),
    [
        ("chain mail", "AC", (7, 11)),
        ("Leather +1, large shield", "AC", (7, 12)),
        ("level 4", "HP", (12, 28.5)),
        ("dex=16", "AC", (7, 9)),
        ("swap STR and DEX", "MEL", (15, 13)),
        ("STR 9", "MEL", (15, 15)),  # fixed at creation
        ("cleric", "HP", (12, 8.5)),
        ("hp 20", "HP", (12, 20)),
        ("no sword", "Damage a round", (3.6, 2.8)),
    ],
)
def test_a_changed_copy(table, change, name, values):
    before = table.party
    assert measures(table, f"compare Sir Kay --change {change}")[name]["values"] == values
    assert table.party == before


def test_another_race_brings_its_own_adjustments(ace):
    found = measures(ace, "compare Durn --change elf")
    assert (found["CON"]["values"], found["INT"]["values"]) == ((16, 14), (10, 11))


def test_a_basket_is_paid_once_and_puts_on_what_is_better(table):
    table.do("basket Sir Kay leather, chain mail, small shield, 12 torches, oil x3, 50' rope")
    kay = table["Sir Kay"]
    assert (kay["copper"], kay["ac"]) == (20_000 - 500 - 7500 - 1000 - 100 - 300 - 50, 12)
    assert table.items("Sir Kay")["Torches"]["count"] == 12


def test_a_basket_beyond_the_purse_buys_nothing(table):
    assert "needs 405 gp" in table.refuses("basket Sir Kay leather, plate")


@pytest.mark.parametrize(
    ("game", "wares", "count"),
    [
        ("ace", "40 arrows", 40),
        ("ace", "1,000 Sling Stones,", 1000),
        ("ace", "2 x arrows", 40),
        ("ace", "oil,100 oil", 101),
        ("green-hack", "2 torches", 6),
        ("green-hack", "torches x2", 12),
        ("green-hack", "20 arrows", 1),
        ("green-hack", "2 quivers", 2),
    ],
)
def test_a_number_counts_units_and_with_an_x_packs(game, wares, count):
    table = Table(game).do(f"new Tam --class warrior --gold 50 {TENS}", f"basket Tam {wares}")
    assert table["Tam"]["items"][-1]["count"] == count


def build(table, who, *changes):
    play = table.play
    return builds.changed(play.game, builds.read(play, who), changes)


@pytest.mark.parametrize(
    ("changes", "hp"),
    [
        ([], (9.5, 5, 14)),
        (["level 3"], (20.5, 7, 34)),
        (["level 3", "level 1"], (9.5, 5, 14)),
        (["level 3", "conjurer"], (11.5, 7, 16)),
        (["hp 20"], (20, 20, 20)),
    ],
)
def test_a_classs_hp_is_that_of_its_dice(table, changes, hp):
    assert build(table, "warrior", *changes).hp == approx(hp)


@pytest.mark.parametrize(
    ("level", "hp", "rolls"), [(4, 17, (2, 3, 4)), (3, 13, (2, 3)), (1, 8, ())]
)
def test_a_lower_level_gives_back_the_rolls(table, level, hp, rolls):
    table.do(*(f"level Pim --dice {n}" for n in (2, 3, 4)))
    character, points, _ = build(table, "Pim", f"level {level}")
    assert (points.likely, character.hp, character.max_hp, character.hp_rolls) == (
        hp,
        hp,
        hp,
        rolls,
    )


@pytest.mark.parametrize("change", ["level 3", "cleric"])
def test_old_rolls_say_nothing_of_other_levels_or_another_class(table, change):
    assert build(table.do("level Pim"), "Pim", change).character.hp_rolls == ()


def test_a_plan_sets_aside_death_the_bench_and_the_hd_called(table):
    rested = table.party.characters[1]
    table.do("set Pim facing 5", "set Pim status dead", "bench Pim")
    assert build(table, "Pim").character == rested


def test_a_class_has_its_races_changes_and_the_kit_that_105_gp_buys(table, ace):
    dwarf = build(ace, "dwarf warrior").character
    assert (dwarf.name, list(dwarf.stats.values())) == ("Dwarf Warrior", [12, 10, 12, 11, 11, 10])
    elf = build(ace, "dwarf warrior", "elf").character
    assert list(elf.stats.values()) == [11, 11, 10, 12, 11, 11]
    warrior = build(table, "warrior").character
    assert [item.name for item in warrior.items if item.equipped] == [
        "Sword",
        "Chain Mail",
        "Large Shield",
    ]
    assert warrior.copper == 10_500 - (200 + 50 + 500 + 7500 + 1500 + 100 + 20 + 50)


def test_a_changed_score_counts_from_creation_for_a_class_alone(table, ace):
    assert levels(table, "plan warrior --change STR 14")[1]["numbers"]["MEL"] == 15
    assert levels(table, "plan Pim --change STR 14")[1]["numbers"]["MEL"] == 13
    assert build(ace, "warrior", "CON 18").hp.likely == 13
    assert build(ace, "Durn", "CON 18").hp.likely == 12


def test_a_rounds_damage_counts_each_hand_in_turn():
    t = Table().do(new("thief", 4), "gain Pim dagger --plus 1", "equip Pim dagger --off-hand")
    # Against HD 4, the sword hits on 4-13 and the dagger on 4-14; a critical counts twice.
    assert levels(t, "plan Pim")[4]["damage"] == approx(11 / 20 * 3.5 + 12 / 20 * 4.5, abs=0.01)


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("compare Durn elf warrior/mage", ["Durn", "Elf Warrior/Mage"]),
        ("compare dwarf warrior rogue", ["Dwarf Warrior", "Rogue"]),
    ],
)
def test_a_race_goes_with_the_class_after_it(ace, line, who):
    assert [*ace.do(line).report.data["who"]] == who


def test_the_party_the_classes_and_any_pairs_are_offered(table, ace):
    offered = [option.label for option in builds.options(table.play)]
    assert offered == ["Sir Kay", "Pim", "Warrior", "Thief", "Cleric", "Conjurer"]
    assert len(builds.options(ace.play)) == 2 + 5 + 10


def test_a_change_of_hp_is_to_the_maximum(table):
    assert build(table, "Pim", "hp 5").hp == (5, 5, 5)


def test_a_comparison_has_the_next_levels_xp_the_slots_and_what_is_in_use(ace):
    found = measures(ace.do("gain Durn sword"), "compare Durn Wren")
    assert found["XP to level"]["values"] == (2000, 2500)
    assert (found["Slots"]["values"], found["Slots"]["differences"]) == ((None, 1), ("", "better"))
    assert (found["Weapon"]["values"][0], found["Armour"]["values"]) == (
        "War Hammer",
        ("Chainmail", ""),
    )


def test_to_die_at_fewer_hp_is_better_and_at_more_is_worse(ace):
    dies_at = measures(ace, "compare Durn Wren")["Dies at"]
    assert (dies_at["values"], dies_at["differences"]) == ((-13, -9), ("", "worse"))


def test_a_comparisons_foe_suits_the_first_unless_one_is_named(table):
    table.do("set Pim level 5")
    assert measures(table, "compare Sir Kay Pim")["Hits"]["values"] == (0.75, 0.65)
    assert measures(table, "compare Sir Kay Pim --against ogre")["Hits"]["values"] == (0.6, 0.5)


def test_a_plan_past_the_last_feature_runs_on(table):
    assert max(levels(table.do("set Pim level 17"), "plan Pim")) > 17
