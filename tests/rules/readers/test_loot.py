"""Loot phrases, through `gain`, since a phrase means what ends up in the pack."""

import pytest

from rules.base.games import GAMES
from tests.table import Table


def party(game="green-hack"):
    return Table(game).do("new Tam --class warrior --stats 18,10,10,10,10,10 --gold 0 --bare")


def gained(said, game="green-hack"):
    return party(game).do(f"gain Tam {said} --yes").play["Tam"].items[-1]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("said", "name", "count", "value"),
    [
        ("25 gp ring", "ring", 1, 2500),
        ("25gp ring", "ring", 1, 2500),
        ("a 25 GP ring", "ring", 1, 2500),
        ("25 gold piece ring", "ring", 1, 2500),
        ("1,000 gp crown", "crown", 1, 100_000),
        ("twenty five gp ring", "ring", 1, 2500),
        ("5 sp spoon", "spoon", 1, 50),
        ("25 gp chain", "chain", 1, 2500),
        ("3 50gp gems", "gems", 3, 5000),
        ("3 x 50 gp gems", "gems", 3, 5000),
        ("two 50 gp gems", "gems", 2, 5000),
        ("500 gp worth of silk", "silk", 1, 50_000),
        ("ruby (250 gp)", "ruby", 1, 25_000),
        ("ruby(250gp)", "ruby", 1, 25_000),
        ("ruby [250 g.p.]", "ruby", 1, 25_000),
        ("ruby, 250 gp", "ruby", 1, 25_000),
        ("ruby – 250 gp", "ruby", 1, 25_000),
        ("ruby 2 gp 5 sp", "ruby", 1, 250),
        ("ruby (12.5 gp)", "ruby", 1, 1250),
        ("ruby worth 1,250 gold", "ruby", 1, 125_000),
        ("ruby worth 250", "ruby", 1, 25_000),
        ("ruby (worth 2 pp)", "ruby", 1, 1000),
        ("ruby valued at 250 gp.", "ruby", 1, 25_000),
        ("ruby (250 gp value)", "ruby", 1, 25_000),
        ("ruby --value 250", "ruby", 1, 25_000),
        ("ruby (1d6 x 100 gp) --dice 4", "ruby", 1, 40_000),
        ("3 garnets (50 gp each)", "garnets", 3, 5000),
        ("3 garnets (50 gp)", "garnets", 3, 5000),
        ("3 garnets @ 50gp ea.", "garnets", 3, 5000),
        ("3 garnets, each worth 50 gp", "garnets", 3, 5000),
        ("3 garnets worth 150 gp in all", "garnets", 3, 5000),
        ("3 garnets (150 gp total)", "garnets", 3, 5000),
        ("garnets x3 (50 gp apiece)", "garnets", 3, 5000),
        ("garnet (50 gp) x3", "garnet", 3, 5000),
        ("garnets (150 gp total) --count 3", "garnets", 3, 5000),
        ("sword +1 (500 gp)", "Sword +1", 1, 50_000),
        ("3 gold rings", "gold rings", 3, None),
        ("3 stones (10 gp each)", "stones", 3, 1000),
        ("3x gems", "gems", 3, None),
        ("gems (3)", "gems", 3, None),
        ("three gems", "gems", 3, None),
        ("a dozen candles", "candles", 12, None),
        ("half a dozen eggs", "eggs", 6, None),
        ("twenty-four beads", "beads", 24, None),
        ("1,200 beads", "beads", 1200, None),
        ("2d4 gems --dice 5", "gems", 5, None),
        ("2–8 gems (10 gp each) --dice 7", "gems", 7, 1000),
        ("a pair of daggers", "Dagger", 2, None),
        ("a pair of boots", "pair of boots", 1, None),
        ("a pair of candlesticks worth 75 gp each", "candlesticks", 2, 7500),
        ("matched pair of earrings (10 gp apiece)", "earrings", 2, 1000),
        ("a couple of rubies (50 gp each)", "rubies", 2, 5000),
        ("a set of six goblets worth 10 gp each", "goblets", 6, 1000),
        ("a pouch with 5 gems (10 gp each)", "gems", 5, 1000),
        ("a pair of boots worth 5 gp", "pair of boots", 1, 500),
        ("a 5 gp pair of boots", "pair of boots", 1, 500),
        ("2 pairs of boots worth 5 gp each", "pairs of boots", 2, 500),
        ("three statues of two lovers (5 gp each)", "statues of two lovers", 3, 500),
        ("10 foot chain", "10 foot chain", 1, None),
        ("10' chain", "10' chain", 1, None),
        ("ten-foot ladder", "ten-foot ladder", 1, None),
        ("30 feet of wire", "30 feet of wire", 1, None),
        ("2 lb cheese", "2 lb cheese", 1, None),
        ("2 lbs of saffron (30 gp)", "2 lbs of saffron", 1, 3000),
        ("3 10 foot chains", "10 foot chains", 3, None),
        ("100 ft rope", "100 ft rope", 1, None),
        ("Nine Lives Stealer", "Nine Lives Stealer", 1, None),
        ("A Book of Owls", "A Book of Owls", 1, None),
        ("Odo’s ring", "Odo’s ring", 1, None),
        ("3 bolts of silk", "bolts of silk", 3, None),
        ("potion of healing", "potion of healing", 1, None),
        ("sword+1", "Sword +1", 1, None),
        ("2 +1 daggers", "Dagger +1", 2, None),
        ("dagger (silver)", "Silver Dagger", 1, None),
        ("a silver +1 dagger", "Silver Dagger +1", 1, None),
        ("3 vials of holy water", "Holy Water", 3, None),
    ],
)
def test_a_phrase_gives_a_name_a_count_and_a_value(game, said, name, count, value):
    item = gained(said, game)
    assert (item.name, item.count, item.value) == (name, count, value)


@pytest.mark.parametrize(
    ("said", "green_hack", "ace"),
    [
        ("20 arrows", ("quiver", 1), ("arrows", 20)),
        ("1 arrow", ("quiver", 1), ("arrows", 1)),
        ("arrows", ("quiver", 1), ("arrows", 20)),
        ("arrows (12)", ("quiver", 1), ("arrows", 12)),
        ("30 crossbow bolts", ("quiver", 1), ("bolts", 30)),
        ("60 arrows", ("quiver", 3), ("arrows", 60)),
        ("2 quivers of arrows", ("quiver", 2), ("arrows", 40)),
        ("a quiver of 12 arrows", ("quiver", 1), ("arrows", 12)),
        ("2 quivers", ("quiver", 2), ("", 2)),
        ("3 days of rations", ("preserved-rations", 1), ("rations", 3)),
        ("2 weeks' rations", ("preserved-rations", 2), ("rations", 14)),
        ("50 ft rope", ("rope", 1), ("rope", 1)),
        ("50 feet of rope", ("rope", 1), ("rope", 1)),
        ("rope (50')", ("rope", 1), ("rope", 1)),
        ("2 10' poles", ("pole", 2), ("pole", 2)),
        ("ten foot pole", ("pole", 1), ("pole", 1)),
        ("3 flasks of oil", ("oil", 3), ("oil", 3)),
        ("6 torches", ("torch", 6), ("torch", 6)),
        ("a torch", ("torch", 1), ("torch", 1)),
        ("two handed sword +1", ("two-handed-sword", 1), ("two-handed-sword", 1)),
        ("10 foot chain", ("", 1), ("", 1)),
    ],
)
def test_the_books_gear_is_counted_as_each_game_counts_it(said, green_hack, ace):
    for game, expected in (("green-hack", green_hack), ("ace", ace)):
        item = gained(said, game)
        assert (item.id, item.count) == expected


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("said", "silver", "plus"),
    [
        ("10 silver arrows", True, 0),
        ("arrows +1", False, 1),
        ("5 +2 arrows", False, 2),
        ("quiver of silver-tipped arrows +1", True, 1),
    ],
)
def test_silver_and_magic_arrows(game, said, silver, plus):
    item = gained(said, game)
    assert (item.id in ("quiver", "arrows"), item.silver, item.plus) == (True, silver, plus)


def test_a_quiver_is_worth_all_of_its_arrows():
    assert gained("10 silver arrows (5 gp each)").value == 5000


@pytest.mark.parametrize(
    ("said", "copper"),
    [
        ("100 sp", 1000),
        ("100", 10_000),
        ("1,250 gold pieces", 125_000),
        ("30 silver", 300),
        ("fifty copper coins", 50),
        ("two thousand five hundred cp", 2500),
        ("2d6 x 10 sp --dice 7", 700),
        ("1-6 × 1,000 cp --dice 2", 2000),
        ("10 gp, 5 sp and 3 cp", 1053),
        ("4 ep + 2 pp", 1200),
        ("a pouch of 30 gp", 3000),
    ],
)
def test_coins_go_into_the_purse(said, copper):
    table = party()
    before = table.items("Tam")
    assert (table.do(f"gain Tam {said}")["Tam"]["copper"], table.items("Tam")) == (copper, before)


@pytest.mark.parametrize(
    ("said", "why"),
    [
        ("50 gp and a ring", "one thing at a time"),
        ("100 gp, 3 gems", "one thing at a time"),
        ("3 gems and 50 gp", "one thing at a time"),
        ("ruby (1,25 gp)", "without the comma"),
        ("0 gems", "at least one"),
        ("2.5 gems", "whole numbers"),
        ("100 sp --count 2", "no options"),
        ("x" * 81, "80 characters"),
    ],
)
def test_what_is_unclear_is_refused(said, why):
    assert why in party().refuses(f"gain Tam {said}")


def test_a_person_is_asked_whether_a_value_is_for_each():
    table = party().do("gain Tam 3 garnets worth 150 gp", answers=["for all 3"])
    assert table.log == ["Tam gains garnets x3, worth 50 gp each"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("", "garnets x1 for 50 gp: 50 gp"),
        ("--all", "garnets x3 for 150 gp in all, 50 gp each: 150 gp"),
        ("--all --for 100", "garnets x3 for 100 gp in all: 100 gp"),
        ("--count 2 --each 40", "garnets x2 for 80 gp in all, 40 gp each: 80 gp"),
    ],
)
def test_treasure_sells_for_its_value_or_the_price_agreed(options, said):
    table = party().do("gain Tam 3 garnets (50 gp each)", f"sell Tam garnets {options}")
    assert table.log == [f"Tam sells {said}"]


@pytest.mark.parametrize(("answer", "copper"), [("30", 3000), ("30 each", 9000)])
def test_the_price_that_is_asked_for_is_for_all_unless_it_says_each(answer, copper):
    table = party().do("gain Tam 3 idols").do("sell Tam idols --all", answers=[answer])
    assert table.questions[0].text == "idols has no price. Sell all 3 for"
    assert table["Tam"]["copper"] == copper


def test_two_prices_are_refused():
    assert "not both" in party().do("gain Tam idol").refuses("sell Tam idol --for 1 --each 2")


def test_xp_for_gold_comes_when_treasure_is_sold_and_not_from_gear():
    table = party("ace").do("house xp-for-gold on", "gain Tam 25 gp ring", "gain Tam sword")
    assert table.do("sell Tam sword")["Tam"]["xp"] == 0
    assert table.do("sell Tam ring")["Tam"]["xp"] == 25


def test_one_out_of_several_is_counted_and_the_last_is_not():
    table = party().do("gain Tam 3 garnets (50 gp each)", "store Mule")
    assert table.do("drop Tam garnets").log == ["Tam drops garnets x1"]
    assert table.do("give Tam Mule garnets").log == ["Tam gives Mule garnets x1"]
    assert table.do("drop Tam garnets").log == ["Tam drops garnets"]


@pytest.mark.parametrize(
    "things",
    [
        ("2 potions of healing", "35 gp", "mace +1", "silver ring worth 50gp", "scroll of light"),
        ("potion of healing", "35 gp", "rope"),
        ("ruby (50 gp)", "opal worth 25 gp"),
        ("30 gp", "ruby (50 gp)"),
        ("ruby (50 gp)", "30 gp"),
        ("sword +2", "potion of healing", "3 gems worth 50 gp each", "300 sp"),
        ("sword +2", "3 gems (50 gp each)", "300 sp"),
        ("rope", "3 gems (150 gp total)", "10 gp", "5 sp"),
        ("rope", "ruby (50 gp)", "30 gp", "lantern"),
    ],
    ids=", ".join,
)
def test_a_haul_gives_what_its_parts_would(things):
    apart = party().do(*(f"gain Tam {each}" for each in things))
    whole = party().do(f"gain Tam {', '.join(things)}")
    assert (whole.items("Tam"), whole["Tam"]["copper"]) == (
        apart.items("Tam"),
        apart["Tam"]["copper"],
    )


@pytest.mark.parametrize(
    "said",
    [
        "sword and scabbard worth 50 gp",
        "ruby worth 10 gp and 5 sp",
        "ruby worth 10 gp, 5 sp and 3 cp",
        "sword, 10 gp, 5 sp",
        "sword, 30 gp",
        "3 swords, 30 gp, each",
    ],
)
def test_a_value_is_not_taken_for_coins(said):
    table = party()
    before = len(table.items("Tam"))
    table.do(f"gain Tam {said}")
    assert (len(table.items("Tam")), table["Tam"]["copper"]) == (before + 1, 0)


@pytest.mark.parametrize(
    "things",
    [
        ("sword +2", "300 sp"),
        ("potion of healing", "30 gp"),
        ("sword +2", "ruby worth 50 gp", "300 sp"),
        ("rope", "3 gems worth 50 gp each"),
    ],
    ids=", ".join,
)
def test_what_could_be_one_thing_or_a_list_is_asked_about(things):
    apart = party().do(*(f"gain Tam {each}" for each in things))
    line = f"gain Tam {', '.join(things)}"
    listed = party().do(line, answers=[f"{len(things)} things"])
    assert listed.play["Tam"] == apart.play["Tam"]
    one = party().do(line, answers=["One thing"])
    assert (len(one.items("Tam")), one["Tam"]["copper"]) == (len(party().items("Tam")) + 1, 0)


def test_a_price_list_is_not_taken_for_a_haul():
    assert "one thing at a time" in party().refuses("gain Tam sword, 30 gp, rope, 1 gp")


@pytest.mark.parametrize(
    ("said", "count", "value"),
    [
        ("500 gp worth of 5 furs", 5, 10_000),
        ("5 furs, in all 500 gp", 5, 10_000),
        ("5 furs, each 500 gp", 5, 50_000),
    ],
)
def test_a_value_is_for_each_or_is_shared_out(said, count, value):
    assert (gained(said).count, gained(said).value) == (count, value)


@pytest.mark.parametrize(
    ("said", "count", "plus"),
    [
        ("2 quivers of arrows", 40, 0),
        ("quiver of 12 +1 arrows", 12, 1),
        ("3 days of rations", 3, 0),
        ("10 quarrels", 10, 0),
    ],
)
def test_a_holder_of_counted_gear_gives_its_units(said, count, plus):
    item = gained(said, "ace")
    assert (bool(item.id), item.count, item.plus) == (True, count, plus)


@pytest.mark.parametrize("said", ["silver mirror", "3 days of rope"])
def test_a_phrase_that_only_looks_like_the_books_gear_is_plain_loot(said):
    assert not gained(said, "ace").id


@pytest.mark.parametrize(
    ("said", "is_the_books"),
    [("50 feet of rope", True), ("fifty feet of rope", True), ("100 feet of rope", False)],
)
def test_only_the_books_length_of_rope_takes_its_name(said, is_the_books):
    assert gained(said).name == ("50' Rope" if is_the_books else said)


@pytest.mark.parametrize(("arrows", "quivers"), [(1, 1), (30, 1), (31, 2), (50, 2), (51, 3)])
def test_a_quiver_holds_about_twenty(arrows, quivers):
    assert gained(f"{arrows} arrows").count == quivers


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("rope, ruby (50 gp), dagger", ["50' Rope", "ruby", "Dagger"]),
        ("dagger and scabbard worth 50 gp", ["dagger and scabbard"]),
        ("flint and steel", ["Flint & Steel"]),
        ("rope and dagger --load 2", ["rope and dagger"]),
    ],
)
def test_a_value_or_an_option_decides_whether_a_list_is_one_thing(said, names):
    assert [item.name for item in party().do(f"gain Tam {said}").play["Tam"].items[2:]] == names


@pytest.mark.parametrize("said", ["potion d4", "potion --die d4"])
def test_a_usage_die_is_given_in_words_or_as_an_option(said):
    assert gained(said).usage_die == 4


@pytest.mark.parametrize(("as_", "is_silver"), [("dagger", True), ("rope", False)])
def test_a_thing_called_silver_harms_as_silver_only_if_it_is_a_weapon(as_, is_silver):
    item = gained(f"Silver Fang --as {as_}")
    assert (item.name, item.silver) == ("Silver Fang", is_silver)


def test_a_thing_that_works_as_gear_comes_in_its_pack():
    assert gained("Elf Darts --as arrows", "ace").count == 20


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("gain Mule 250 xp", "Only a character"),
        ("gain Tam 0 gems", "at least one"),
        ("gain Tam sword --plus 100", "-99 to 99"),
        ("gain Tam 10 gp --die d4", "take no options"),
    ],
)
def test_loot_that_makes_no_sense_is_refused(line, why):
    assert why in party("ace").do("store Mule").refuses(line)


def test_dice_may_come_to_no_loot():
    assert party().do("gain Tam d4-1 gems --dice 1").log[-1] == "Tam finds no gems"


@pytest.mark.parametrize(
    ("said", "answers", "things", "gold"),
    [
        ("rope, 30 gp, old map", ["Coins"], 2, 30),
        ("idol, 35 gp, key", ["A value"], 2, 0),
        ("old map and 30 gp", [], 1, 30),
        ("30 gp, old map, rope", [], 2, 30),
        ("rope, old map and a key", ["3 things"], 3, 0),
        ("rope, frayed and wet", ["One thing"], 1, 0),
        ("a cloak with a clasp and a hood", [], 1, 0),
        ("flint and steel", [], 1, 0),
        ("old map, 30 gp", [], 1, 0),
    ],
)
def test_a_person_is_asked_about_a_haul_with_an_unknown_thing(said, answers, things, gold):
    t = Table().do("new Tam --class warrior --gold 0 --bare")
    before = len(t.party.named("Tam").items)
    t.do(f'gain Tam "{said}"', answers=answers)
    assert (len(t.party.named("Tam").items) - before, t["Tam"]["copper"]) == (things, gold * 100)


def test_a_person_is_asked_whether_the_value_of_two_is_of_each():
    t = party().do("gain Tam 2 garnets (50 gp)", answers=["for all 2"])
    assert t.play["Tam"].items[-1].value == 2500


def test_a_list_may_have_just_two_things():
    assert set(party().do("gain Tam dagger and mace").items("Tam")) >= {"Dagger", "Mace"}


def test_a_thing_that_works_as_other_gear_keeps_the_name_that_was_typed():
    item = gained("Pole and Hook --as spear")
    assert (item.name, item.id) == ("Pole and Hook", "spear")
