"""The numbers that sheets, lists and the log put into words."""

import pytest

from rules.mechanics.characters import casting
from rules.mechanics.creatures import effects, foes
from rules.mechanics.gear import supplies
from rules.mechanics.magic import powers
from rules.model.vocabulary import Effect
from rules.views.game_view import view_of
from tests.green_hack import new, table, wield
from tests.meeting import ace, green
from tests.rules.games.ace.heroes import hero


@pytest.mark.parametrize(
    ("left", "most", "shown"), [(1, 3, "●○○"), (0, 2, "○○"), (3, 2, "●●●"), (4, 10, "4/10")]
)
def test_slots_are_pips_until_there_are_too_many_to_count(left, most, shown):
    assert casting.pips(left, most) == shown


def described(t, name):
    return [effects.describe(effect) for effect in t.play[name].effects]


def test_mirror_images_go_one_at_a_time_or_all_at_once():
    t = ace("cast Sael mirror image --dice 4", "dismiss Sael mirror --count 1")
    assert described(t, "Sael") == ["Mirror Image x3 10m"]
    t.do("dismiss Sael mirror", answers=["Just one"])
    assert described(t, "Sael") == ["Mirror Image x2 10m"]
    assert not described(t.do("dismiss Sael mirror --count 2"), "Sael")
    assert not described(ace("cast Sael mirror image --dice 4", "dismiss Sael mirror"), "Sael")


def test_an_effect_shows_its_count_its_armour_points_and_its_time():
    assert described(green("cast Ysolde shield", level=3), "Ysolde") == ["Shield 6 AP"]
    assert described(ace("cast Sael mirror image --dice 3"), "Sael") == ["Mirror Image x3 10m"]
    assert effects.describe(Effect("Web", seconds_left=0)) == "Web ending"
    assert effects.describe(Effect("Prone")) == "Prone"


@pytest.mark.parametrize(
    ("name", "what", "level", "shown"),
    [
        ("Fireball", "damage", 5, ["5d6"]),
        ("Fireball", "damage", 0, ["d6 a level"]),
        ("Magic Missile", "damage", 4, ["3 x 1d4+1"]),
        ("Wall of Fire", "damage", 7, ["2d6+7"]),
        ("Cure Serious Wounds", "heal", 0, ["2d8+2"]),
        ("Cure Serious Wounds", "damage", 7, []),
    ],
)
def test_a_spells_dice_are_worked_out_for_the_level(name, what, level, shown):
    spell = next(spell for spell in ace().play.book.spells.values() if spell.name == name)
    assert powers.amounts(spell, what, level) == shown


def test_a_blast_counts_the_hurt_and_the_fallen_and_not_the_untouched():
    t = green("foe 2 goblin --hp 1", "foe ogre --hp 99", "foe stone golem")
    t.do("cast Ysolde fireball --on goblin 1 --on goblin 2 --on ogre --on golem --dice 10")
    assert t.log[-1] == "Fireball, of 4 caught: 2 down and 1 hurt"


def test_the_log_says_that_someone_falls_at_0_hp_and_only_then():
    t = green("set Odo hp 2")
    for falls in (False, True, False):
        assert ("Odo is Out of Action" in t.do("damage Odo 1 --yes").log) == falls


def test_an_item_shows_what_is_left_of_it_and_where_it_is():
    t = table(new("thief"), *wield("Pim", "sword"), "gain Pim torch", "light Pim")
    t.do("gain Pim dagger", "equip Pim dagger --off-hand", "gain Pim Orb --charges 3")
    states = {item.name: supplies.state(item, gear) for item, gear in t.play.profile("Pim").gear}
    assert states == {
        "Sword": "in hand",
        "Clothes": "",
        "Torches": "d6 lit",
        "Dagger": "off hand",
        "Orb": "3 charges",
    }


def test_the_shop_gives_a_weapons_damage_and_how_long_a_light_burns():
    gear = ace().play.book.gear
    assert (supplies.of_gear(gear["sword"]), supplies.of_gear(gear["torch"])) == ("1d8", "6 turns")


def facts(t, name):
    rows = view_of(t.play.game).facts(t.play[name])
    return {row.cells[0]: row.cells[1:] for row in rows}


def test_the_sheet_says_what_a_backpack_adds_to_the_load():
    t = table(new("thief"), *wield("Pim", "sword"))
    assert facts(t, "Pim")["Load"][1] == "STR 10; limit 20"
    assert "Weapon" not in facts(t, "Pim")
    assert facts(t.do("gain Pim backpack"), "Pim")["Load"][1] == "STR 10 + pack 2; limit 20"


def test_the_sheet_gives_a_races_bonus_to_hit_and_no_other():
    assert facts(hero(race="halfling"), "Kael")["Slings"] == ("+1", "to hit: Halfling, with sling")
    assert facts(hero(race="elf"), "Kael")["Bows"][0] == "+1"
    warded = ace("cast Aldith protection from evil --on Durn", "cast Aldith chant")
    assert not any("to hit" in str(fact) for fact in facts(warded, "Durn").values())


def routine(t, name):
    return view_of(t.play.game).routine(t.play, t.play[name])


def test_a_foes_routine_gives_each_attack_with_its_count_and_dice():
    assert routine(green("foe ghoul"), "Ghoul") == "2 claws 1d3, bite 1d4"
    assert routine(green("foe ogre"), "Ogre") == "d10"
    assert routine(green("foe 10 goblin --swarm"), "Goblin Swarm") == "swarm d6 to all, 10 strong"


def test_a_monsters_size_is_in_its_games_unit():
    for t, id, size in (
        (green(), "goblin", "HD 1"),
        (green(), "ogre", "HD 4"),
        (ace(), "goblin", "HP 4"),
    ):
        assert foes.size_text(t.play, t.play.book.monsters[id]) == size


def test_a_supply_says_how_long_it_should_last():
    def lasting(t, name):
        profile = t.play.profile(name)
        return [supplies.lasting(t.play.game, profile, item) for item, _ in profile.gear]

    t = table(new("thief"), "gain Pim torch", "gain Pim lantern", "gain Pim fresh rations")
    assert lasting(t, "Pim")[-3:] == ["about 50m", "no fuel", "about 2 meals"]
    assert lasting(hero().do("gain Kael torch"), "Kael")[-1] == "1h"
