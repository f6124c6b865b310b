import pytest

from rules.base.games import GAMES
from rules.mechanics.gear import items, supplies
from tests.green_hack import new
from tests.rules.games.ace.heroes import hero
from tests.table import Table

NEW = "--class warrior --stats 12,10,10,10,10,10 --gold 100 --bare"


@pytest.fixture(params=GAMES)
def table(request):
    return Table(request.param).do(f"new Brann {NEW}", f"new Hild {NEW}")


@pytest.fixture
def hack():
    return Table().do(f"new Brann {NEW}", f"new Hild {NEW}")


def purses(table):
    return table["Brann"]["copper"], table["Hild"]["copper"]


def counts(table, name="Brann"):
    return {name: item["count"] for name, item in table.items(name).items()}


def ready(table):
    return {name for name, item in table.items("Brann").items() if item["equipped"]}


def test_buying_pays_and_stacks_but_does_not_equip(table):
    table.do("buy Brann chainmail", "buy Brann backpack --count 2", "buy Brann backpack")
    assert (purses(table), counts(table)["Backpack"]) == ((1900, 10000), 3)
    assert table["Brann"]["ac"] == table["Hild"]["ac"]


def test_going_into_debt_takes_a_warning(table):
    assert "has 100 gp, and needs 150 gp" in table.refuses("buy Brann chainmail --count 2")
    table.do("buy Brann chainmail --count 2 --yes")
    assert "Overruled" in table.log[0]
    assert purses(table)[0] == -5000


def test_ready_puts_on_only_what_is_better(table):
    table.do("buy Brann chainmail --ready", "buy Brann leather --ready")
    assert "Leather" not in ready(table)
    assert table["Brann"]["ac"] > table["Hild"]["ac"]


def test_selling_pays_half_or_all_or_what_was_agreed(table):
    table.do("gain Brann chainmail --count 3", "sell Brann chainmail")
    assert purses(table)[0] == 13750
    assert purses(table.do("sell Brann chainmail --refund"))[0] == 21250
    assert purses(table.do("sell Brann chainmail --for 1"))[0] == 21350
    table.refuses("sell Brann chainmail")


def test_part_of_a_pack_sells_for_its_share_rounded_down(hack):
    hack.do("buy Brann torches --count 2", "sell Brann torches --count 5")
    assert (counts(hack)["Torches"], purses(hack)[0]) == (7, 10000 - 100 + 20)


def test_loot_with_no_price_asks_for_one(table):
    table.do("gain Brann Jade Idol")
    assert "--for" in table.refuses("sell Brann idol")
    assert purses(table.do("sell Brann idol", answers=["40"]))[0] == 14000


@pytest.mark.parametrize(
    ("said", "name", "count", "known"),
    [
        ("mace --plus 2", "Mace +2", 1, True),
        ("+1 mace", "Mace +1", 1, True),
        ("mace -1", "Mace -1", 1, True),
        ("silver dagger", "Silver Dagger", 1, True),
        ("3 daggers", "Dagger", 3, True),
        ("Skullbreaker --as mace", "Skullbreaker", 1, True),
        ("silver key", "silver key", 1, False),
        ("4 gems", "gems", 4, False),
        ("[cursed] ring", "[cursed] ring", 1, False),
    ],
)
def test_loot_is_free(table, said, name, count, known):
    item = table.do(f"gain Brann {said}").play["Brann"].items[-1]
    assert (item.name, item.count, bool(item.id), purses(table)[0]) == (name, count, known, 10000)


def test_coins_found_go_in_the_purse(table):
    assert purses(table.do("gain Brann 50 gp 5 sp"))[0] == 15050
    assert counts(table) == counts(table, "Hild")


def test_loot_can_have_a_usage_die(table):
    table.do("gain Brann salve d6", "use Brann salve --dice 3", "use Brann salve --dice 2")
    assert table.items("Brann")["salve"]["usage_die"] == 4
    assert "salve" not in counts(table.do("use Brann salve --dice 1"))


def test_using_anything_with_no_die_spends_one(table):
    table.do("gain Brann dagger --count 2", "gain Brann lantern", "gain Brann backpack")
    table.do("equip Brann dagger", "use Brann dagger", "use Brann backpack")
    assert (counts(table)["Dagger"], "Backpack" in counts(table)) == (1, False)
    assert "only one" in table.refuses("use Brann dagger")


def test_a_stack_has_a_limit(table):
    table.do("gain Brann sand --count 1000000000 --load 0")
    assert "A stack holds" in table.refuses("gain Brann sand --load 0")


def test_so_many_packs_that_they_overflow_a_stack(hack):
    assert "A stack holds" in hack.refuses("buy Brann torches --count 1000000000 --yes")


def test_giving_and_dropping_take_one_unless_told(table):
    table.do("gain Brann gem --count 9", "give Brann Hild gem", "drop Brann gem --count 2")
    assert (counts(table)["gem"], counts(table, "Hild")["gem"]) == (6, 1)
    assert "has 6" in table.refuses("drop Brann gem --count 7")
    table.do("give Brann Hild gem", answers=["all"])
    assert ("gem" in counts(table), counts(table, "Hild")["gem"]) == (False, 7)
    table.refuses("give Hild Hild gem")


def test_a_gift_comes_off_the_giver_and_not_on_to_the_taker(table):
    bare = table["Brann"]["ac"]
    table.do("gain Brann leather", "equip Brann leather", "give Brann Hild leather")
    assert table["Brann"]["ac"] == table["Hild"]["ac"] == bare


def test_part_used_supplies_keep_their_own_dice(hack):
    hack.do("gain Brann oil", "gain Hild oil", "use Brann oil --dice 1", "use Hild oil --dice 1")
    hack.do("gain Brann oil", "give Hild Brann oil")
    flasks = [item for name, item in hack.items("Brann").items() if "Oil" in name]
    assert [(item["count"], item["usage_die"]) for item in flasks] == [(2, 4), (1, 4)]


def test_a_lantern_goes_out_when_its_oil_is_given_away(table):
    table.do("gain Brann lantern", "gain Brann oil", "light Brann")
    assert table.items("Brann")["Lantern"]["lit"]
    assert not table.do("give Brann Hild oil").items("Brann")["Lantern"]["lit"]
    table.refuses("douse Brann")


def test_equipping_replaces_and_twice_is_harmless(table):
    table.do("gain Brann mace", "gain Brann spear", "equip Brann mace", "equip Brann spear")
    assert ready(table.do("equip Brann spear")) == {"Spear"}
    assert ready(table.do("stow Brann spear", "stow Brann spear")) == set()


def test_two_hands_hold_a_shield_a_second_weapon_or_a_great_one(table):
    shield = next(gear.name for gear in table.play.book.gear.values() if gear.kind == "shield")
    table.do(*(f"gain Brann {name}" for name in (shield, "mace", "dagger", "crossbow")))
    assert ready(table.do("equip Brann mace", f"equip Brann {shield}")) == {"Mace", shield}
    assert ready(table.do("equip Brann dagger --off-hand")) == {"Mace", "Dagger"}
    assert ready(table.do("equip Brann crossbow")) == {"Crossbow"}
    assert ready(table.do(f"equip Brann {shield}")) == {shield}
    table.refuses("equip Brann crossbow --off-hand")


def test_money(table):
    assert purses(table.do("earn Brann 12.5", "pay Hild 3gp 5sp")) == (11250, 9650)
    assert purses(table.do("earn party 0.03")) == (11252, 9651)
    assert purses(table.do("give Brann Hild 2gp", "pay party 10")) == (10552, 9351)
    for line in ("pay Brann 500", "give Brann Hild 500gp", "earn Brann -5", "earn Brann 0.001"):
        table.refuses(line)


def test_the_kit_fills_only_the_gaps(table):
    table.do("buy Brann mace --ready", "gain Brann backpack", "kit Brann")
    assert counts(table)["Backpack"] == 1
    assert counts(table).get("Sword") == counts(table, "Hild").get("Sword")
    assert "starter kit" in table.refuses("kit Brann")


def require_well_equipped(table, name):
    play = table.play
    character, profile = play[name], play.profile(name)
    gear = [gear for _, gear in profile.gear]
    ids = {each.id for each in gear}
    assert profile.equipped("weapon")
    assert any(each.light for each in gear)
    assert any("food" in each.tags for each in gear)
    assert {each.ammunition or each.fuel for each in gear} - {""} <= ids
    launchers = [g for g in play.book.gear.values() if g.ammunition in ids]
    assert {g.ammunition for g in launchers} == {g.ammunition for g in launchers if g.id in ids}
    assert not any(play.game.misfit(character, each) for each in gear)
    assert character.copper >= 0
    assert not play.game.burden(character).excess


@pytest.mark.parametrize("game", GAMES)
def test_random_parties_come_out_varied_and_ready_to_go(game):
    for seed in range(75):
        table = Table(game).do(f"new --count 4 --seed {seed}")
        assert len({character.classes for character in table.party.characters}) >= 2
        for name in table.play.roster:
            require_well_equipped(table, name)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("gold", [30, 60, 80, 180])
def test_even_the_weakest_and_poorest_are_equipped(game, gold):
    book = Table(game).play.book
    pairs = ["/".join(pair) for race in book.races.values() for pair in race.pairings]
    for class_ in (*book.classes, *pairs):
        table = Table(game).do(f"new Pim --class {class_} --stats 3,9,9,9,9,9 --gold {gold}")
        require_well_equipped(table, "Pim")


@pytest.mark.parametrize("verb", ["buy", "gain"])
@pytest.mark.parametrize(
    ("typed", "gear"), [("Holy Symbol, wood", "holy-symbol"), ("pack", "backpack")]
)
def test_the_books_own_wording_and_plain_speech_both_find_an_item(verb, typed, gear):
    table = Table().do("new Odo --class cleric --gold 9 --bare", f"{verb} odo {typed}")
    assert table.party.characters[0].items[-1].id == gear


@pytest.mark.parametrize(
    ("count", "hands", "off_hand"),
    [
        (2, ["", "--off-hand"], False),
        (3, ["", "--off-hand"], True),
        (2, ["--off-hand"], True),
        (3, [""], False),
    ],
)
def test_a_dropped_dagger_empties_a_hand_only_if_none_was_spare(table, count, hands, off_hand):
    table.do(
        f"gain Brann dagger --count {count}", *(f"equip Brann dagger {hand}" for hand in hands)
    )
    assert bool(table.do("drop Brann dagger").play.profile("Brann").off_hand()) == off_hand


def test_a_shield_is_not_readied_beside_a_two_handed_weapon(hack):
    hack.do("gain Brann maul", "equip Brann maul", "buy Brann small shield --ready")
    assert ready(hack) == {"Maul"}


def test_a_magic_shield_adds_its_plus(hack):
    assert hack.do("gain Brann small shield --plus 2", "equip Brann shield")["Brann"]["ac"] == 10


def test_the_kit_is_paid_for(table):
    before = counts(table)
    play = table.do("kit Brann").play
    new = [(item, gear) for item, gear in play.profile("Brann").gear if item.name not in before]
    cost = sum(round(gear.price * 100) * item.count // gear.pack for item, gear in new)
    assert 0 < cost == 10_000 - table["Brann"]["copper"]


def test_an_edited_load_counts_for_each_of_a_stack(hack):
    before = hack["Brann"]["load"]
    assert hack.do("gain Brann ingot --count 3 --load 2")["Brann"]["load"] == before + 6
    ingots = hack.play.profile("Brann").gear[-1]
    assert items.weight(hack.play.game, *ingots) == 6


def test_a_worn_supply_stays_worn_in_a_fresh_stack(hack):
    hack.do("gain Brann wineskin", "use Brann wineskin --dice 1", "gain Hild wineskin")
    wineskins = hack.do("give Brann Hild wineskin").items("Hild")["Wineskin"]
    assert (wineskins["count"], wineskins["usage_die"]) == (2, 4)


def test_a_third_wand_of_one_name_gets_a_name_of_its_own(table):
    table.do(*["gain Brann wand of sleep --charges 3"] * 3)
    assert [name[-3:] for name in counts(table) if "wand" in name] == ["eep", "(2)", "(3)"]


def test_one_dagger_cannot_be_in_both_hands(table):
    table.do("gain Brann dagger", "equip Brann dagger", "equip Brann dagger --off-hand")
    assert table.play.profile("Brann").equipped("weapon") is None


@pytest.mark.parametrize(("plus", "ac"), [(1, 11), (2, 11), (3, 12)])
def test_new_armour_goes_on_only_if_it_beats_the_old_with_its_plus(hack, plus, ac):
    hack.do(f"gain Brann leather --plus {plus}", "equip Brann leather", "buy Brann chain --ready")
    assert (hack["Brann"]["ac"], "Chain Mail" in ready(hack)) == (ac, plus == 1)


def test_one_of_two_lights_can_be_put_out(table):
    table.do("gain Brann torch", "gain Brann lantern", "gain Brann oil")
    table.do("light Brann torch", "light Brann lantern", "douse Brann torch")
    assert [light.name for light in table.play.profile("Brann").lights] == ["Lantern"]


def test_giving_all_hands_over_the_purse_to_the_copper(table):
    table.do("give Brann Hild all")
    assert purses(table) == (0, 20_000)
    assert purses(table.do("gain Brann rope", "give Brann Hild all")) == (0, 20_000)


def test_a_lit_lantern_given_to_someone_with_no_oil_goes_out(table):
    table.do("gain Brann lantern", "gain Brann oil", "light Brann", "give Brann Hild lantern")
    assert not table.play.profile("Hild").lights


@pytest.mark.parametrize("line", ["give Brann Hild all", "basket Hild 30 x rope"])
def test_many_things_at_once_do_not_pass_the_limit_unwarned(hack, line):
    assert "the limit is 24" in hack.do("gain Brann ingot --count 23").refuses(line)


def test_a_person_who_types_a_number_parts_with_that_many(table):
    table.do("gain Brann ingot --count 5").do("drop Brann ingot", answers=["2"])
    assert counts(table)["ingot"] == 3


def test_a_charged_thing_with_no_spell_spends_a_charge(table):
    assert (
        table.do("gain Brann orb --charges 3", "use Brann orb").items("Brann")["orb"]["charges"]
        == 2
    )


def test_a_weapon_in_the_off_hand_can_move_to_the_other(table):
    table.do("gain Brann dagger", "equip Brann dagger --off-hand", "equip Brann dagger")
    assert (table.play.profile("Brann").off_hand(), ready(table)) == (None, {"Dagger"})


@pytest.mark.parametrize(
    ("gold", "bought"),
    [
        (82.5, {"Leather", "Large Shield"}),  # Chain Mail would leave nothing
        (85.5, {"Chain Mail"}),
        (12.5, {"Leather"}),
    ],
)
def test_a_kit_buys_the_dearer_choice_only_with_3_gp_to_spare(gold, bought):
    t = Table().do(new("warrior"), f"set Brann gold {gold}", "kit Brann")
    assert {name for name, item in t.items("Brann").items() if item["equipped"]} == bought | {
        "Sword"
    }


@pytest.mark.parametrize(
    ("profession", "lines", "has", "lacks"),
    [
        ("rogue", [], {"Short Sword", "Sling", "Sling Stones"}, set()),
        ("rogue", ["gain Kael short bow"], {"Leather"}, {"Sling", "Sling Stones"}),
        ("mage", ["gain Kael torch"], {"Quarterstaff"}, {"Lantern", "Oil"}),
        ("warrior/priest", [], {"Sword", "Holy Symbol"}, {"Quarterstaff"}),
    ],
)
def test_a_kit_has_one_missile_weapon_and_one_light_and_what_they_need(
    profession, lines, has, lacks
):
    kit = hero("Kael", profession).do("set Kael gold 500", *lines, "kit Kael").items("Kael")
    assert kit.keys() & (has | lacks) == has


def test_a_pairs_kit_does_not_buy_twice_what_both_list():
    t = hero("Kael", "warrior/priest").do("set Kael gold 500", "kit Kael")
    assert t.items("Kael")["Torch"]["count"] == 3


@pytest.mark.parametrize(
    ("held", "found", "ready"),
    [
        (["sword"], "axe", True),
        (["sword"], "bow", False),
        (["bow"], "crossbow", True),
        (["sword"], "great-axe", True),
        (["sword", "small shield"], "great-axe", False),
        (["sword", "small shield"], "axe", True),
    ],
)
def test_a_magic_weapon_is_readied_if_of_the_same_use_and_the_hands_are_free(held, found, ready):
    lines = (f"{verb} Brann {item}" for item in held for verb in ("gain", "equip"))
    play = Table().do(new("warrior"), *lines).play
    assert items.worth_readying(play, "Brann", play.book.gear[found], plus=1) == ready


def test_two_lit_torches_stay_apart():
    t = Table().do(new("thief"), new("cleric"))
    for name in ("Pim", "Odo"):
        t.do(f"gain {name} torches --count 1", f"light {name} torch")
    assert sum(item["lit"] for item in t.do("give Odo Pim torches")["Pim"]["items"]) == 2


def test_a_count_of_one_leaves_a_weapon_in_one_hand():
    t = Table().do(new("thief"), "gain Pim dagger --count 3", "equip Pim dagger --off-hand")

    def has_off_hand(*lines):
        return bool(t.do(*lines).play.profile("Pim").off_hand())

    assert has_off_hand("item Pim dagger count 1")
    assert has_off_hand("item Pim dagger count 3", "equip Pim dagger", "item Pim dagger count 2")
    assert not has_off_hand("item Pim dagger count 1")
    assert not has_off_hand("item Pim dagger count 2")


def test_a_bundle_of_torches_weighs_one():
    play = Table().do(new("thief"), "gain Pim torches --count 7").play
    torches = play.character("Pim").items[-1]
    assert items.weight(play.game, torches, play.book.gear[torches.id]) == 2


def test_each_torch_burns_its_whole_hour():
    t = hero().do("gain Kael torch --count 2", "gain Kael lantern", "gain Kael oil --count 2")
    t.do("light Kael torch", "wait 1 hour", "light Kael torch", "wait 3599 seconds")
    assert t.items("Kael")["Torch"]["lit"]


def test_a_rolled_torch_is_rolled_at_each_whole_turn():
    t = Table().do(new("thief"), "gain Pim torches", "light Pim torch")
    assert t.do("wait 1199 seconds --dice 6,1").items("Pim")["Torches"]["usage_die"] == 6


def test_a_purse_in_debt_can_be_paid_nothing_or_paid_into(table):
    name = table.play.roster[0]
    assert (
        table.do(f"set {name} copper 0", f"pay {name} 1 --yes", f"earn {name} 0.5")[name]["copper"]
        == -50
    )


def test_the_last_spare_dagger_that_is_used_up_empties_the_off_hand():
    t = Table().do(new("thief"), "gain Pim dagger --count 2", "equip Pim dagger --off-hand")
    for lines, is_held in (([], True), (["equip Pim dagger"], False)):
        play = Table(party=t.party).do(*lines).play
        items.spend_one(play, "Pim", items.find_item(play, "Pim", "Dagger"))
        assert bool(play.profile("Pim").off_hand()) == is_held


def test_loot_stacks_whatever_its_case():
    t = Table().do(new("thief"), "gain Pim Idol", "gain Pim IDOL")
    assert t.items("Pim")["Idol"]["count"] == 2


def test_better_magic_armour_is_readied_by_its_plus():
    play = Table().do(new("warrior"), "gain Brann leather", "equip Brann leather").play
    assert items.worth_readying(play, "Brann", play.book.gear["leather"], plus=1)


def test_someone_with_nothing_has_no_packs_bonus():
    t = Table().do(new("thief"), "drop Pim sword", "drop Pim clothes")
    assert t.play.game.burden(t.party.characters[0]).easy == 10


def test_a_usage_die_lasts_half_its_sides_at_each_step():
    assert [items.average_uses(die) for die in (4, 6, 8, 10, 12, 20)] == [2, 5, 9, 14, 20, 30]


def test_a_plus_2_weapon_is_no_plus_3():
    assert items.magic_tags(2) == ("magic", "+1", "+2")


def test_putting_out_lights_ends_the_offer_of_the_next():
    t = hero().do("gain Kael torch --count 2", "light Kael torch", "wait 1 hour")
    assert t.party.characters[0].in_the_dark
    assert not t.do("sleep").party.characters[0].in_the_dark


@pytest.mark.parametrize(
    ("gained", "is_spent", "is_supply"),
    [
        ("rope", False, False),
        ("idol", True, False),
        ("idol --die d6", True, True),
        ("rations", True, True),
        ("lantern", False, True),
        ("mirror --charges 2", True, True),
    ],
)
def test_what_is_spent_by_use_and_what_is_a_supply(gained, is_spent, is_supply):
    ((item, gear),) = hero().do(f"gain Kael {gained}").play.profile("Kael").gear
    assert supplies.is_spent_by_use(item, gear) == is_spent
    assert supplies.is_supply(item, gear) == is_supply


@pytest.mark.parametrize(
    ("gear", "numbers"),
    [
        ("chain-mail", "AC 11"),
        ("large-shield", "AC +2"),
        ("bow", "two-handed, ranged, needs quiver"),
        ("backpack", "carries +2"),
        ("fresh-rations", "d4, about 2 meals"),
    ],
)
def test_the_shop_gives_the_books_numbers(gear, numbers):
    assert supplies.of_gear(Table().play.book.gear[gear]) == numbers


def test_what_is_handed_over_is_fresh_and_in_no_hand():
    t = Table().do(
        new("warrior"), new("thief"), "gain Brann dagger", "equip Brann dagger --off-hand"
    )
    t.do("gain Brann quiver --count 2", "gain Brann torches", "light Brann torch", "wait 1 minute")
    t.do("give Brann Pim dagger", "give Brann Pim quiver", "give Brann Pim torches")
    for item in t.party.characters[1].items[-3:]:
        assert not (item.in_use or item.fired or item.burned or item.lit)


def test_only_a_plain_pack_weighs_nothing():
    t = hero().do("gain Kael backpack", "gain Kael rope")
    profile, game = t.play.profile("Kael"), t.play.game
    assert [items.weight_on(game, t.play["Kael"], *pair) for pair in profile.gear] == [0, 1]
    assert t.do("item Kael backpack load 3")["Kael"]["load"] == 4


def test_a_die_set_back_to_a_fresh_ones_is_fresh_again():
    t = Table().do(
        new("thief"), "gain Pim torches", "item Pim torches die d4", "item Pim torches die d6"
    )
    torches = t.party.characters[0].items[-1]
    assert (torches.worn_to, torches.usage_die) == (None, None)


def two_weapon_thief(*gains):
    return Table().do(new("thief", 4), *(f"gain Pim {gain}" for gain in gains))


def test_a_thief_with_two_weapons_is_asked_which_hand_takes_the_second():
    t = two_weapon_thief("dagger").do("equip Pim dagger", answers=["The off hand"])
    held = [(item.name, item.off_hand) for item in t.party.named("Pim").items if item.in_use]
    assert held == [("Sword", False), ("Dagger", True)]


@pytest.mark.parametrize("item", ["bow", "leather", "sword"])
def test_no_hand_is_asked_about_for_a_bow_armour_or_the_weapon_in_hand(item):
    t = two_weapon_thief("bow", "leather").do(f"equip Pim {item}", answers=[])
    assert t.items("Pim")[item.title()]["equipped"]


def test_a_gift_is_offered_to_everyone_else_who_can_hold_it(table):
    table.do("hire Tam --wage 1", "store Mule", "give Brann Tam 1gp")
    table.do("give Brann", answers=["Mule", "2gp"])
    assert [option.label for option in table.questions[0].options] == ["Hild", "Tam", "Mule"]
    assert table["Mule"]["copper"] == 200


@pytest.mark.parametrize(
    ("gained", "sold", "xp"),
    [
        ("ruby (50 gp)", "ruby", 50),
        ("idol", "idol --for 30", 30),
        ("dagger --value 40", "dagger", 40),
        ("ruby (50 gp)", "ruby --refund", 0),
        ("plate mail", "plate mail", 0),
    ],
)
def test_a_sale_earns_xp_only_for_treasure(gained, sold, xp):
    t = hero().do("house xp-for-gold on", f"gain Kael {gained}", f"sell Kael {sold}")
    assert t["Kael"]["xp"] == xp


def test_part_of_a_gold_piece_can_be_given_with_no_0_before_it(table):
    assert purses(table.do("give Brann Hild .5")) == (9950, 10050)


def test_a_basket_counts_missiles_singly_where_the_game_does():
    assert (
        hero().do("earn Kael 9", "basket Kael 21 arrows, 1 rope").items("Kael")["Arrows"]["count"]
        == 40
    )


@pytest.mark.parametrize("pair", ["priest/warrior", "warrior/priest"])
def test_a_pairs_kit_has_the_better_arms_in_either_order(pair):
    kit = hero("Kael", pair).do("set Kael gold 500", "kit Kael").items("Kael")
    assert {name for name, item in kit.items() if item["equipped"]} == {
        "Sword",
        "Chainmail",
        "Shield",
    }


def test_nobodys_last_ration_goes_to_a_friend():
    t = hero("Kael", "mage").do("new Durn --class warrior --race dwarf --bare", "gain Durn rations")
    assert "Kael has nothing to eat" in t.do("sleep --eat").log


@pytest.mark.parametrize("buyer", ["Ysolde", "Tam"])
def test_armour_is_not_readied_for_one_who_may_not_wear_it(buyer):
    t = Table().do(new("conjurer"), "hire Tam --wage 1", "earn Tam 500")
    assert not t.do(f"buy {buyer} leather --ready").items(buyer)["Leather"]["equipped"]


def test_a_shield_is_not_readied_beside_a_second_weapon():
    t = two_weapon_thief("dagger").do("equip Pim dagger --off-hand", "buy Pim small shield --ready")
    assert not t.items("Pim")["Small Shield"]["equipped"]


def test_changing_armour_stows_only_what_was_worn(hack):
    hack.do("gain Brann gambeson", "gain Brann chain mail", "gain Brann leather")
    hack.do("equip Brann gambeson", "equip Brann leather")
    assert "stowing Gambeson:" in hack.log[0]


def test_one_who_is_overloaded_may_take_what_weighs_nothing(hack):
    hack.do("gain Brann anvil --load 30 --yes", "gain Brann feather --load 0")
    assert "feather" in hack.items("Brann")


@pytest.mark.parametrize(
    ("words", "name", "count"),
    [
        ("2 oil", "Flask of Oil", 2),
        ("oil x3", "Flask of Oil", 3),
        ("12 torches", "Torches", 12),
        ("2 x torches", "Torches", 12),
        ("20 arrows", "Quiver of Arrows / Bolts", 1),
        ("10' pole", "10' Pole", 1),
        ("50' rope", "50' Rope", 1),
    ],
)
def test_buying_takes_a_count_as_a_basket_does(hack, words, name, count):
    assert counts(hack.do(f"buy Brann {words}"))[name] == count


@pytest.mark.parametrize(
    ("line", "said", "left"),
    [
        ("pay Brann 10 gp for the Inn", "Brann pays 10 gp for the Inn: ", (9000, 10000)),
        ("pay party 3 to Hild's aunt", "Brann pays 1.5 gp to Hild's aunt: ", (9850, 9850)),
        ("earn Brann 2 gp 5 sp at dice", "Brann earns 2.5 gp at dice: ", (10250, 10000)),
    ],
)
def test_a_payment_can_say_what_it_is_for(table, line, said, left):
    assert table.do(line).log[0].startswith(said)
    assert purses(table) == left
