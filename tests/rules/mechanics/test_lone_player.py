"""One character at someone else's table, where no friend or foe is listed."""

import pytest

from rules.mechanics.magic.magic_items import held_spell
from rules.mechanics.magic.targets import creature_option
from rules.model.party import Item
from rules.views.creatures import character_sheet
from rules.views.offers import offers
from saves.format.codec import decode, encode
from tests.green_hack import fork, lost, new, rolls_asked, table, wield
from tests.meeting import ace, green
from tests.rules.games.ace.heroes import hero
from tests.table import Table


def test_an_attack_needs_only_the_hd_which_is_remembered_until_the_fight_ends():
    t = table(new("cleric"), "fight", "attack Odo --hd 3 --dice 13,4")
    assert t.data == {"critical": True, "roll": 13, "success": True, "damage": 8}
    assert "critical!" in t.log[0]
    assert not t.do("attack Odo --dice 2").data["success"]
    assert t.do("end", "attack Odo --dice 2,1").data["success"]


@pytest.mark.parametrize(("house", "highest"), [("off", 6), ("on", 5)])
@pytest.mark.parametrize("deed", ["attack Odo", "defend Odo", "banish Odo"])
def test_with_no_hd_a_success_says_what_it_beats(deed, house, highest):
    t = table(new("cleric"), f"house beat-hd {house}", f"{deed} --dice 6")
    assert t.log[0].endswith(f"anything up to HD {highest}")


def test_a_backstab_and_a_veterans_sure_hit():
    t = table(new("thief"), "attack Pim --behind --hd 2 --dice 19,5,3,4")
    assert t.data["damage"] == 7
    t = table(new("warrior", 10), "attack Brann --hd 2 --dice 5")
    assert t.data["damage"] == 5
    assert t.do("defend Brann").data["success"]


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("--hd 2 --dice 7", 0),
        ("--hd 2 --dice 1,3", 3),  # under the HD
        ("--hd 2 --dice 20,3", 6),
        ("--hd 3 --dice 15,8", 8),  # 2d4
        ("--hd 2 --damage 2d6+1 --dice 15,12", 13),
        ("--damage 5 --dice 20", 10),
        ("--dice 15", 0),
    ],
)
def test_defending(line, taken):
    t = table(new("cleric"), f"defend Odo {line}")
    assert lost(t, "Odo") == t.data["damage"] == taken


def test_a_defender_is_asked_the_damage_and_offered_the_sunder():
    t = table(new("warrior"), *wield("Brann", "small shield"))
    sundered = fork(t).do("defend Brann --hd 2 --sunder --dice 15,3")
    assert (lost(sundered, "Brann"), sundered["Brann"]["ac"]) == (0, 7)
    assert lost(t.do("defend Brann --dice 15", answers=["4", "Take 4"]), "Brann") == 4


def test_defence_counts_protection_from_evil_and_a_shield_spell():
    t = green("cast Odo protection from evil", "cast Ysolde shield", level=1)
    assert t.do("defend Odo --hd 1 --against evil --dice 15,3").data["success"]
    assert lost(t.do("defend Ysolde --hd 1 --dice 15,3"), "Ysolde") == 1


def test_banishing_keeps_the_timer_and_leaves_the_cleric_free():
    t = table(new("cleric"), "banish Odo --hd 2 --dice 5,4")
    assert (t.effects("Odo"), t.party.fight) == ({"Banishing": 240}, None)
    assert not t.do("banish Odo --dice 1").data["success"]


def test_an_attack_in_ace_is_against_the_ac_called_or_names_the_ac_it_hits():
    t = hero(level=3, STR=16).do("gain Kael sword", "equip Kael sword")
    assert fork(t).do("attack Kael --dice 10,3").data == {
        "up_to_ac": 14,
        "success": None,
        "damage": 5,
    }
    assert t.do("attack Kael --ac 15 --dice 10").data == {"success": False, "damage": 0}
    assert t.do("attack Kael --dice 11,3").data == {"success": True, "damage": 5}
    assert "referee" in t.refuses("defend Kael")


def test_rounds_pass_with_no_foes_and_quivers_are_rolled():
    t = table(new("warrior"), *wield("Brann", "bow"), "gain Brann quiver", "fight --dice 1")
    t.do("condition Brann Dazzled --for 1 round", "attack Brann --dice 19", "next")
    assert (t.party.fight.round, list(t.effects("Brann"))) == (2, ["Dazzled"])
    assert t.do("next").effects("Brann") == {}
    assert t.do("end --dice 1").items("Brann")["Quiver of Arrows / Bolts"]["usage_die"] == 8


def test_a_lone_healer_is_asked_on_whom():
    t = table(new("cleric", 3, "cure light wounds"), "damage Odo 10")
    t.do("cast Odo cure light --dice 5", answers=["Someone not listed"])
    assert (lost(t, "Odo"), t["Odo"]["slots"], t.data["heals"]) == (10, [2, 2], 5)


def test_a_spell_elsewhere_makes_the_casters_test_and_keeps_its_timer():
    t = green("set Ysolde facing 4")
    assert fork(t).do("cast Ysolde slumber --dice 3").effects("Ysolde") == {}
    assert t.do("cast Ysolde slumber --dice 4").effects("Ysolde") == {"Slumber": 3600}


@pytest.mark.parametrize("party", [green, ace])
def test_every_spell_can_be_cast_elsewhere_and_touches_nobody_listed(party):
    start = party()
    for caster in start.party.characters:
        for spell in map(start.play.book.spells.get, caster.spells):
            t = fork(start).do(f"cast {caster.name} {spell.id} --elsewhere --yes")
            assert len(t.log) > 1, spell.name
            assert t.play.able(t.play.active) == t.play.active, spell.name
            assert not [c for c in t.party.characters if c.hp < c.max_hp], spell.name
            assert "success" in t.do(f"attack {caster.name}").data


@pytest.mark.parametrize(("party", "drinker", "healed"), [(green, "Brann", 6), (ace, "Durn", 7)])
@pytest.mark.parametrize("name", ["potion of healing", "Potion of Cure Light Wounds"])
def test_a_potion_heals_its_drinker_once(party, drinker, healed, name):
    t = party(f"damage {drinker} 10", f"gain {drinker} 2 {name}".replace("otion", "otions"))
    t.do(f"use {drinker} potion --dice 6")
    assert lost(t, drinker) == 10 - healed
    assert [i["count"] for i in t[drinker]["items"] if "otion" in i["name"]] == [1]


def test_a_potion_can_be_given_to_the_fallen():
    t = green(
        "damage Odo 100", "gain Brann potion of healing", "use Brann potion --on Odo --dice 6"
    )
    assert t["Odo"]["hp"] == 6


def test_a_scroll_casts_at_the_lowest_level_with_no_slot():
    t = green("foe ogre --hp 90", "gain Ysolde scroll of fireball")
    before = t["Ysolde"]["slots"]
    assert "5d6 cannot show 31" in t.refuses("use Ysolde scroll --dice 1,31")
    assert "Silence" in fork(t).do("cast Odo silence --on Ysolde").refuses("use Ysolde scroll")
    t.do("use Ysolde scroll --dice 1,30")
    assert (lost(t, "Ogre"), t["Ysolde"]["slots"]) == (30, before)
    assert not [name for name in t.items("Ysolde") if "croll" in name]


def test_a_wand_spends_its_charges():
    t = green("foe ogre --hp 90", "gain Brann wand of magic missile (2 charges)")
    t.do("use Brann wand --dice 3", "use Brann wand --dice 4")
    assert lost(t, "Ogre") == 7
    assert "no charges left" in t.refuses("use Brann wand")


def test_invented_arms_count():
    t = green("invent Brann armour Beetle Shell --ac 10", "equip Brann beetle", "foe ogre --hp 90")
    t.do("invent Brann shield Door --ac 3", "equip Brann door")
    t.do("invent Brann weapon Bone Axe --damage d12", "equip Brann bone")
    assert (t["Brann"]["ac"], t.do("attack Brann ogre --dice 5,12").data["damage"]) == (13, 12)
    assert "not for Conjurer" in t.do("give Brann Ysolde beetle").refuses("equip Ysolde beetle")


def test_an_invented_spell_is_asked_for_saved_and_cast():
    t = table(new("conjurer", 3), "foe ogre --hp 90")
    t.do("invent Ysolde", answers=["spell", "Frost Lance", "2", "Ld6", "", "A spear of ice."])
    t = Table(party=decode(encode(t.party), "saved"))
    t.do("cast Ysolde frost lance --dice 18")
    assert (lost(t, "Ogre"), t["Ysolde"]["slots"]) == (18, [4, 1])


def test_an_invented_wand_is_asked_for():
    t = table(new("warrior"), "foe goblin")
    t.do("invent Brann wand Bone Twig", answers=["3", "Sleep"]).do("use Brann twig")
    assert (list(t.effects("Goblin")), t.items("Brann")["Bone Twig"]["charges"]) == (["Sleep"], 2)
    assert "--charges is missing" in t.refuses("invent Brann wand Rod")


def test_a_spent_ability_is_restored_by_hand():
    t = table(new("warrior"), "damage Brann 20", "fight", "feature Brann second wind --dice 1")
    assert lost(t.do("ready Brann second", "feature Brann second wind --dice 2"), "Brann") == 17


def test_an_ability_is_marked_as_spent_without_its_effect():
    t = table(new("warrior"), "damage Brann 5", "fight", "ready Brann second --spend")
    assert lost(t, "Brann") == 5
    assert "comes back in 1h" in t.refuses("feature Brann second wind")


def test_supplies_are_marked_down_with_no_roll_and_no_effect():
    t = table(new("warrior"), "gain Brann torches", "light Brann torch", "damage Brann 5")
    assert t.do("use Brann torch --spend").items("Brann")["Torches"]["usage_die"] == 4
    torches = t.do("use Brann torch --spend").items("Brann")["Torches"]
    assert (torches["count"], torches["usage_die"]) == (5, 6)
    assert t.party.characters[0].in_the_dark
    t.do("gain Brann potion of healing", "use Brann potion --spend")
    assert (lost(t, "Brann"), [name for name in t.items("Brann") if "otion" in name]) == (5, [])


def test_a_defender_can_be_asked_how():
    t = table(new("cleric"))
    assert t.do("defend Odo --how --dice 20,3", answers=["With Advantage"]).data["success"]


def test_a_newcomer_is_offered_the_partys_level():
    t = table(new("warrior", 4))
    assert fork(t).do("new Pim")["Pim"]["level"] == 1
    assert t.do("new Pim", answers=["Level 4"])["Pim"]["level"] == 4


def gained(text):
    t = hero()
    had, purse = len(t["Kael"]["items"]), t.party.characters[0].copper
    found = t.do(f'gain Kael "{text}"')["Kael"]["items"][had:]
    return {item["name"]: item["count"] for item in found}, t.party.characters[0].copper - purse


@pytest.mark.parametrize(
    ("text", "things", "copper"),
    [
        (
            "2 potions of healing, a scroll of hold person and 30 gp",
            {"potion of healing": 2, "scroll of hold person": 1},
            3000,
        ),
        ("10 gp, 5 sp, and a dagger", {"Dagger": 1}, 1050),
        ("wand of sleep (3 charges) and rope", {"wand of sleep": 1, "Rope": 1}, 0),
        ("dagger, 30 gp", {"Dagger": 1}, 0),
        ("cloak with a clasp and a dagger", {"cloak with a clasp and a dagger": 1}, 0),
    ],
)
def test_a_list_of_known_loot_is_gained_thing_by_thing(text, things, copper):
    assert gained(text) == (things, copper)


def test_potions_found_together_stack_with_one_found_alone():
    t = hero().do("gain Kael potion of healing", "gain Kael 2 potions of healing")
    assert [i["count"] for i in t["Kael"]["items"] if "otion" in i["name"]] == [3]
    assert t.do("drop Kael potions --all").log == ["Kael drops potion of healing x3"]


def test_the_number_called_and_a_supply_used_are_put_plainly():
    t = hero().do("gain Kael 3 rations")
    assert t.do("set Kael facing ac14").log == ["Kael: the foe's AC is 14"]
    assert t.do("set Kael facing none").log == ["Kael: the foe's AC is forgotten"]
    assert t.do("use Kael rations").log == ["Kael's Rations: one used, 2 left"]


@pytest.mark.parametrize(
    ("typed", "taken"), [("7", range(7, 8)), ("-7", range(7, 8)), ("", range(1, 5))]
)
def test_with_real_dice_the_gm_calls_the_damage_or_leaves_the_usual(typed, taken):
    t = table(new("thief")).do("defend Pim --hd 1", answers=["19", typed], real_dice=True)
    assert lost(t, "Pim") in taken
    assert t.questions[-1].text == "Damage to Pim"


def test_one_point_from_an_unlisted_foe_is_taken_or_sundered():
    t = table(new("warrior"), *wield("Brann", "small shield"))
    assert t.do("defend Brann --hd 1 --dice 19,1").data["damage"] == lost(t, "Brann") == 1
    assert not t.data["fumble"]
    assert t.do("defend Brann --damage 1 --sunder --dice 19").data["sundered"]
    assert t.do("defend Brann --damage 1 --dice 20").data["fumble"]


def test_armour_points_against_evil_meet_only_an_unlisted_foe_called_evil():
    t = green("cast Odo protection from evil 4")
    for called, taken in (("--against evil", 2), ("", 8)):
        assert lost(fork(t).do(f"defend Brann --damage 8 {called} --dice 19"), "Brann") == taken


@pytest.mark.parametrize(("spell", "damage"), [("fireball", "5d6"), ("magic missile", "d4")])
def test_a_scroll_is_of_the_level_of_its_own_lists_first_caster(spell, damage):
    t = green(f"gain Brann scroll of {spell}", "foe ogre", "use Brann scroll --on ogre")
    assert f"{damage} [" in " ".join(t.log)
    assert f"Brann casts {spell.title()}" in " ".join(t.log)


def test_a_potion_takes_a_go():
    t = green("gain Brann potion of healing", "fight --dice 1,1,1", "use Brann potion")
    assert t.party.fight.swings == 1


def test_a_potion_given_to_someone_not_listed_does_not_heal_its_owner():
    t = green("gain Brann potion of healing", "damage Brann 9", "use Brann potion --elsewhere")
    assert lost(t, "Brann") == 9


def test_reading_a_scroll_breaks_concentration():
    t = ace("gain Sael scroll of light", "cast Sael conjure elemental")
    assert t.party.summoned
    assert not t.do("use Sael scroll").party.summoned


def test_a_scroll_of_a_shared_name_is_of_its_readers_list():
    t = green("gain Odo scroll of conjure elemental", "gain Ysolde scroll of conjure elemental")
    assert fork(t).do("use Ysolde scroll --dice 4").party.summoned[0].hd == 4
    assert t.do("use Odo scroll").party.summoned[0].hd == 9


def test_with_no_foes_listed_a_spell_still_rolls_how_many_it_reaches():
    assert green("cast Ysolde fireball --dice 4").data["targets"] == 4


def test_a_lone_caster_learns_how_many_hd_a_sleep_takes():
    assert green("cast Ysolde sleep --dice 13").data["hd_budget"] == 13


def test_an_invented_spell_heals_and_leaves_nothing_behind():
    t = green("damage Brann 9", "invent Odo spell Balm --level 1 --heal 2d4 --text Soothes")
    assert lost(t.do("cast Odo balm --on Brann --dice 5"), "Brann") == 4
    assert (t.effects("Brann"), t.party.homebrew.spells[0].text) == ({}, "Soothes")


def test_an_invented_spell_does_not_replace_another_lists_namesake():
    t = green("invent Odo spell Fireball --level 1 --heal d4", "foe ogre --hp 50")
    assert lost(t.do("cast Ysolde fireball --on ogre --dice 30"), "Ogre") == 30


def test_invented_armour_is_for_those_who_may_wear_its_like():
    t = table(
        new("thief"),
        "invent Pim armour Hide --ac 9 --text Stinks",
        "invent Pim armour Scale --ac 11",
    )
    assert t.do("equip Pim hide").items("Pim")["Hide"]["notes"] == "Stinks"
    assert "not for Thief" in t.refuses("equip Pim scale")


def _pressing(t):
    return [offer.verb for offer in offers(t.play, "")]


@pytest.mark.parametrize("game", ["green-hack", "ace"])
def test_the_rounds_pass_while_the_one_character_is_down(game):
    t = hero("Odo", hp=5) if game == "ace" else table(new("cleric", hp=5))
    t.do("fight", "condition Odo dazed for 2 rounds", "damage Odo 5")
    assert "end" not in _pressing(t)
    t.do("next", "next", "next")
    assert (t.party.fight.round, t["Odo"]["hp"], t.effects("Odo")) == (4, 0, {})
    assert t.do("heal Odo 3", "next").party.fight.turn == "Odo"


def test_the_rounds_stop_once_the_one_character_is_dead():
    t = hero(hp=5).do("fight", "damage Kael 50")
    assert "end" in _pressing(t)
    assert "Nobody is standing" in t.refuses("next")


@pytest.mark.parametrize("pause", ["rest", "sleep", "wait 3 hours"])
def test_settling_down_ends_a_fight_with_no_foes_and_forgets_the_called_hd(pause):
    t = table(new("cleric"), "attack Odo --hd 3")
    assert fork(t).do(pause).play.character("Odo").facing == 0
    t.do("fight", pause)
    assert (t.party.fight, t.log[0]) == (None, "The fight ends")
    assert t.do("foe goblin", "fight", pause).party.fight


@pytest.mark.parametrize("said", ["1250 xp", "1,250XP", "+1250 experience points"])
def test_xp_is_earned_and_not_carried(said):
    t = hero().do(f"gain Kael {said}")
    assert (t["Kael"]["xp"], t.items("Kael")) == (1250, hero().items("Kael"))
    assert "no XP" in table(new("cleric")).refuses(f"gain Odo {said}")


def test_xp_may_be_one_of_a_list():
    t = hero().do("gain Kael 30 gp and 250 xp", "gain Kael rope, 50 xp")
    kael = t.play.character("Kael")
    assert (kael.xp, kael.copper, "Rope" in t.items("Kael")) == (300, 3000, True)


@pytest.mark.parametrize("xp", ["250 xp", "250XP", "250 experience", "250 experience points"])
def test_coins_after_xp_are_not_its_value(xp):
    t = hero().do(f"gain Kael {xp}, 40 gp")
    kael = t.play.character("Kael")
    assert (kael.xp, kael.copper, t.items("Kael")) == (250, 4000, hero().items("Kael"))


@pytest.mark.parametrize("said", ["ruby and 250 xp", "250 xp, ruby (50 gp)", "ruby, 50 gp, 250 xp"])
def test_xp_is_no_part_of_a_name(said):
    t = hero().do(f"gain Kael {said}")
    assert (t["Kael"]["xp"], "ruby" in t.items("Kael")) == (250, True)


def test_interposing_for_an_unlisted_friend_takes_the_blow_and_the_next_go():
    t = table(new("warrior"), *wield("Brann", "small shield"), "fight --dice 1")
    t.do("attack Brann --hd 2 --dice 20")
    t.do("feature Brann interpose", answers=["4"], real_dice=True)
    assert [question.text for question in t.questions] == ["Damage to Brann"]
    assert lost(t, "Brann") == 4
    assert "Interposed" in t.do("next").effects("Brann")
    assert "Interposed" not in t.do("next").effects("Brann")
    assert "comes back next fight" in t.refuses("feature Brann interpose")


def test_interposing_needs_a_fight_and_is_left_to_the_blow_among_listed_friends():
    assert "in a fight" in table(new("warrior")).refuses("feature Brann interpose")
    t = table(new("warrior"), new("cleric"), "fight")
    assert "is offered" in t.refuses("feature Brann interpose")


def test_the_loads_of_a_pack_add_up_with_one_backpack_free():
    t = table(new("cleric"), "gain Odo 2 backpacks", "gain Odo rope")
    sheet = character_sheet(t.play, t.play.character("Odo"))
    assert sum(item.load for item in sheet.items) == sheet.burden.load


def test_a_shield_and_the_spell_of_that_name_are_separate_parts_of_ac():
    t = hero(profession="warrior/mage", race="elf").do("gain Kael shield", "equip Kael shield")
    t.do("learn Kael shield --yes", "cast Kael shield --yes")
    ac = t.play.game.armour_class(t.play.character("Kael"))
    assert ac.working == "no armour 10 + Shield 1 + Shield spell 3"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("attack Odo --hd 2 --dice 5", "hits"),
        ("defend Odo --hd 2 --dice 15", "is hit"),
        ("defend Odo --hd 2 --dice 20", "Double damage"),
        ("banish Odo --hd 2 --dice 5", "passes"),
        ("banish Odo --hd 2 --dice 15", "fails"),
        ("banish Odo --dice 5", "banishes anything up to HD 5"),
    ],
)
def test_the_log_gives_the_verdict_of_the_die(line, said):
    first = table(new("cleric"), line).log[0]
    assert first.endswith(said) and "critical" not in first


@pytest.mark.parametrize(
    ("lines", "goes_on"),
    [
        ([], True),
        (["foe ogre", "damage ogre 99"], False),
        (["foe ogre", "damage ogre 99", "remove ogre"], False),
    ],
)
def test_rounds_pass_for_a_fallen_character_only_where_no_foe_was_listed(lines, goes_on):
    t = table(new("thief"), "fight", *lines, "damage Pim 100")
    assert t.do("next").party.fight.round == 2 if goes_on else "Nobody" in t.refuses("next")


@pytest.mark.parametrize(("weapon", "which"), [("sword", "MEL"), ("bow", "RAN")])
def test_the_sheet_says_what_a_magic_weapon_adds(weapon, which):
    t = table(new("warrior"), f"gain Brann {weapon} +2", f"equip Brann {weapon} +2")
    sheet = character_sheet(t.play, t.play.character("Brann"))
    assert {n.name: n.value for n in sheet.numbers} == {"MEL": 13, "RAN": 13, "AC": 7, which: 15}
    assert ("Damage", "d8+2", "d6 unarmed") in [row.cells for row in sheet.facts]


def test_a_banishing_that_fails_keeps_no_timer():
    assert not green("banish Odo --hd 2 --dice 19").effects("Odo")


def test_a_called_hd_banishes_the_unlisted_and_leaves_the_listed():
    t = green("foe ghoul", "banish Odo --hd 2 --dice 5,4")
    assert (t.effects("Ghoul"), t.effects("Odo")) == ({}, {"Banishing": 4 * 60})


def test_a_blast_elsewhere_gives_its_damage():
    assert ace("cast Sael fireball --elsewhere --dice 20").data["damage"] == 20


def test_a_wand_with_no_charges_and_no_die_lasts():
    t = green("gain Brann wand of light", "use Brann wand", "use Brann wand")
    assert "wand of light" in t.items("Brann")


def test_the_rounds_pass_while_any_of_the_fallen_lives():
    t = green("fight", "set Odo status dead", "damage Ysolde 100", "damage Brann 100")
    assert t.do("next").party.fight.round == 2


def test_a_friends_bless_changes_the_rolls_for_an_hour():
    t = table(new("cleric"), "condition Odo bless")
    assert t.effects("Odo") == {"Bless": 3600}
    assert t.do("attack Odo --hd 1 --dice 14,1").data["critical"]  # MEL 13 + 1
    assert t.do("wait 10m", "condition Odo BLESS").effects("Odo") == {"Bless": 3600}
    assert t.do("condition Odo bless for 2 hours").effects("Odo") == {"Bless": 7200}
    assert not t.do("wait 2h", "attack Odo --hd 1 --dice 14").data["success"]


@pytest.mark.parametrize(
    ("words", "effect", "seconds"),
    [
        ("haste", "Haste", 600),
        ("chant", "Chant", 600),
        ("protection from evil", "Protection From Evil", 30),
        ("protection from evil for 12 rounds", "Protection From Evil", 120),
    ],
)
def test_a_friends_spell_in_ace_has_its_numbers_and_its_time(words, effect, seconds):
    t = hero().do(f"condition Kael {words}")
    assert t.effects("Kael") == {effect: seconds}
    assert t.party.characters[0].effects[0].modifiers


def test_a_harmful_spells_name_is_only_a_reminder():
    assert hero().do("condition Kael blind").effects("Kael") == {"Blind": None}


def test_the_roll_for_a_spells_bonus_is_in_the_log():
    t = hero().do("condition Kael strength --dice 5")
    assert "Strength rolls 5 (1d8 [5])" in t.log


@pytest.mark.parametrize("own_go", [["attack Odo --dice 19"], []])
def test_an_effect_covers_as_many_goes_of_unlisted_foes_as_it_has_rounds(own_go):
    t = table(new("cleric"), "fight --dice 1", "condition Odo prayer for 2 rounds")
    helped = []
    for _ in range(3):
        t.do(*own_go, "defend Odo --damage 0")
        helped.append(any("Advantage: Prayer" in line for line in t.log))
        t.do("next")
    assert helped == [True, True, False]


def test_an_effect_lasts_through_the_go_of_unlisted_foes_who_are_first():
    t = table(new("cleric"), "fight --dice 20", "condition Odo prayer for 1 round", "next")
    assert any("Advantage: Prayer" in line for line in t.do("defend Odo --damage 0").log)


def test_an_ending_effect_helps_the_last_attack_and_is_gone_before_the_foes_strike():
    t = hero().do("fight --dice 6,1", "condition Kael chant for 1 round", "next")
    assert "Chant" in t.effects("Kael")
    assert not t.do("attack Kael --dice 10,1").effects("Kael")


def test_the_ways_to_attack_give_no_odds_until_an_ac_is_called():
    t = hero()

    def shown():
        return [option.detail for option in t.play.game.ways_to_attack(t.play, "Kael", "")]

    assert all(words.startswith("d20") for words in shown())
    t.do("attack Kael --ac 15 --dice 1")
    assert all("%" in words for words in shown())


def test_a_potion_of_invisibility_hides_its_drinker():
    t = hero().do("gain Kael potion of invisibility", "use Kael potion")
    assert list(t.effects("Kael")) == ["Limited Invisibility"]
    assert t["Kael"]["ac"] == hero()["Kael"]["ac"] + 5


@pytest.mark.parametrize(
    ("name", "spell"),
    [
        ("potion of poison", ""),
        ("potion of blindness", ""),
        ("potion of cold", ""),
        ("potion of cold resistance", "Resist Cold"),
        ("scroll of detect invisibility", "Detect Invisibility"),
        ("scroll of protection", "Protection From Evil"),
    ],
)
def test_an_item_never_casts_the_counter_to_its_name(name, spell):
    play = hero().play
    found = held_spell(play, "Kael", Item(name))
    assert (found.name if found else "") == spell


@pytest.mark.parametrize(("answer", "taken"), [("Fire", 3), ("Anything else", 6)])
def test_one_who_resists_fire_is_asked_what_hurt_them(answer, taken):
    t = hero().do("condition Kael resist fire")
    t.do("damage Kael 6", answers=[answer])
    assert lost(t, "Kael") == taken


@pytest.mark.parametrize(("kind", "rolls"), [("Evil", ["d20 and d20"]), ("Anything else", ["d20"])])
def test_a_warded_defender_is_asked_what_attacks(kind, rolls):
    t = table(new("cleric", 1, "protection-from-evil"), "cast Odo protection from evil")
    assert rolls_asked(t, "defend Odo --hd 2", kind, *["5 5" if kind == "Evil" else "5"]) == rolls


@pytest.mark.parametrize("blow", ["defend Brann --damage 8 --dice 15", "damage Brann 8"])
@pytest.mark.parametrize(("kind", "taken"), [("Evil", 2), ("Anything else", 8)])
def test_a_friends_six_points_against_evil_absorb_its_blows(blow, kind, taken):
    t = table(new("warrior"), "condition Brann protection from evil")
    assert lost(t.do(blow, answers=[kind]), "Brann") == taken


@pytest.mark.parametrize(("kind", "taken"), [("Evil", 2), ("Anything else", 8)])
def test_they_absorb_a_blow_that_is_taken_for_a_friend_too(kind, taken):
    t = table(new("warrior", 3), "condition Brann protection from evil", "fight --dice 5")
    assert lost(t.do("feature Brann interpose", answers=["8", kind]), "Brann") == taken


@pytest.mark.parametrize(
    ("said", "free"),
    [
        (["paralysed"], True),
        (["paralysed for 5 rounds"], False),
        (["paralysed", "paralysed for 5 rounds"], False),
        (["held"], False),
    ],
)
def test_paralysis_with_no_time_is_shaken_off_by_a_con_test(said, free):
    t = table(new("warrior"), "fight --dice 5", *(f"condition Brann {words}" for words in said))
    t.do("next --dice 10" if free else "next")
    assert t.play.profile("Brann").helpless != free


@pytest.mark.parametrize(
    ("typed", "spell"),
    [
        ("blessed", "Bless"),
        ("prot vs evil", "Protection from Evil"),
        ("invisible for 3 rounds", "Invisibility"),
    ],
)
def test_a_near_miss_of_a_friends_spell_is_said_to_be_a_reminder(typed, spell):
    t = table(new("cleric"), f"condition Odo {typed}")
    assert t.log[-1] == f"That is only a reminder. For the spell, name it {spell}"
    assert spell not in t.effects("Odo")


@pytest.mark.parametrize("typed", ["prone", "bless", "evil", "silenced", "blessed +1 to hit", "?"])
def test_other_conditions_get_no_word_of_a_spell(typed):
    assert "reminder" not in table(new("cleric"), f"condition Odo {typed}").log[-1]


def test_the_test_to_keep_a_spell_up_names_it():
    t = table(new("conjurer", 3), "cast Ysolde charm --yes", "cast Ysolde web --yes")
    assert t.do("wait 1 turn --dice 20").log[1].startswith("Ysolde tests WIS to keep Charm up")
    assert t.do("wait 1 hour --dice 20").log[1].startswith("Ysolde tests WIS to keep Web up")


def test_a_caster_is_not_listed_as_under_the_spell_whose_timer_they_keep():
    t = table(new("conjurer"), "cast Ysolde sleep --yes")
    assert creature_option(t.play, "Ysolde").detail.endswith("Sleep (cast)")
