"""Every monster against every class, with its side effects, powers and immunities."""

import re

import pytest

from rules.engine.registry import printed_book
from tests.green_hack import EVERY_CLASS, dice, fork, lost, new, rolls_asked, table, wield

# HD, each blow's damage, and what follows when all of them land and any CON or DEX test fails.
BOOK = {
    "Fire Beetle": (1, "d4", ""),
    "Giant Vampire Bat": (1, "d4", "Bat Attached"),
    "Deadly Centipede": (1, "0", "save down"),
    "Manes Demon": (1, "d2 d2 d4", ""),
    "Goblin": (1, "d4", ""),
    "Hobgoblin": (1, "d4", ""),
    "Human Berserker": (1, "d4", ""),
    "Giant Ant Warrior": (2, "d6", "save 2d6"),
    "Carrion Creeper": (2, "1 0 0 0 0 0 0", "save Paralysed"),
    "Ghoul": (2, "d3 d3 d4", "save Paralysed"),
    "Giant Leech": (2, "d6", "Leech Attached"),
    "Bugbear": (3, "2d4", ""),
    "Harpy": (3, "2d4", ""),
    "Wererat": (3, "2d4", ""),
    "Shadow": (3, "d4", "Weakened"),
    "Doppleganger": (3, "2d4", ""),
    "Wight": (3, "2d4", "drain"),
    "Blink Dog": (4, "d10", ""),
    "Grizzly Bear": (4, "d3 d3", "d8"),
    "Gargoyle": (4, "d3 d3 d4 d6", ""),
    "Gelatinous Cube": (4, "d10", "save Paralysed"),
    "Werewolf": (4, "d10", ""),
    "Ogre": (4, "d10", ""),
    "Cockatrice": (5, "d3", "save Petrified"),
    "Owlbear": (5, "d6 d6 2d6", ""),
    "Basilisk": (6, "d6+d8", ""),
    "Succubus/Incubus": (6, "d3 d3", ""),
    "Mummy": (6, "d6+d8", "Mummy Rot"),
    "Banshee": (7, "2d8", ""),
    "Djinni": (7, "2d8", ""),
    "Spectre": (8, "3d6", ""),
    "Chimera": (8, "d3 d3 d4 d4 2d4 3d4", ""),
    "Balor Demon": (9, "d12+2 0", "save 3d6"),
    "Hezrou Demon": (9, "d3 d3 2d8", ""),
    "Black Pudding": (10, "d10+d12", ""),
    "Frost Giant": (10, "d10+d12", ""),
    "Stone Golem": (12, "2d12+1", ""),
    "Giant Slug": (12, "2d12+1", ""),
    "Dragon": (10, "d8 d8 d10", ""),
}
DICE = re.compile(r"(\d*)d(\d+)")


def highest(damage):
    """What each handful shows at most, and the damage that makes."""
    shown = [int(count or 1) * int(sides) for count, sides in DICE.findall(damage)]
    return shown, sum(shown) + sum(int(part) for part in damage.split("+") if part.isdigit())


def test_the_bestiary():
    monsters = printed_book("green-hack").monsters.values()
    assert [(m.name, m.hd) for m in monsters] == [(name, row[0]) for name, row in BOOK.items()]


@pytest.mark.parametrize("name", BOOK)
def test_hit_points(name):
    most = {"Goblin": 6, "Deadly Centipede": 2}.get(name, 8 * BOOK[name][0])
    t = table(f"foe {name} --dice {most}")
    assert t[name]["hp"] == most
    t.refuses(f"foe {name} --dice {most + 1}")


@pytest.mark.parametrize("class_", EVERY_CLASS)
@pytest.mark.parametrize("name", BOOK)
def test_every_routine(name, class_):
    hd, blows, follows = BOOK[name]
    start = table(new(class_, 2, name="Ada"), *wield("Ada", "plate & mail"), f"foe {name}")
    defences = 2 if name == "Human Berserker" else 1
    held = fork(start).do(f"attack {name} Ada {dice(*[hd] * 7 * defences)}")
    assert held.party.characters == start.party.characters

    rolls, damage = [], 0
    for shown, amount in map(highest, blows.split()):
        rolls += [14] * defences + shown
        damage += amount
    saves = 0
    if follows.startswith("save"):
        hardy = class_ == "cleric" and name not in ("Cockatrice", "Balor Demon")
        saves, follows = 1 + hardy, follows.removeprefix("save ")
        saved = fork(start).do(f"attack {name} Ada {dice(*rolls, *[11] * hardy, 10)}")
        assert (lost(saved, "Ada"), saved.effects("Ada")) == (damage, {})
    more, extra = highest(follows)
    t = start.do(f"attack {name} Ada {dice(*rolls, *[11] * saves, *more)}")
    assert t["Ada"]["hp"] == {"down": 0, "drain": 50}.get(follows, 100 - damage - extra)
    assert t["Ada"]["level"] == 2 - (follows == "drain")
    assert list(t.effects("Ada")) == [follows] * follows[:1].isupper()


@pytest.fixture
def t():
    return table(new("warrior", 3), new("cleric", 1, "cure light"), new("conjurer", 1, "missile"))


def test_a_20_doubles_only_that_blow(t):
    assert lost(t.do("foe gargoyle", "attack gargoyle Odo --dice 20,3,19,3,5,5"), "Odo") == 9


def test_the_hugs(t):
    t.do("foe bear", "foe owlbear")
    assert lost(fork(t).do("attack grizzly Brann --dice 19,3,5,8"), "Brann") == 3
    assert lost(fork(t).do("attack owlbear Brann --dice 4,1,1,1,5,16"), "Brann") == 18
    assert rolls_asked(t, "attack owlbear Brann", "fail", 1, "pass", "pass").count("2d8") == 0


def test_the_bat_and_the_leech_follow_up_on_their_next_go():
    t = table(new("thief", 2), "foe bat", "foe leech", "fight --dice 19")
    t.do("attack bat Pim --dice 19,1", "next", "attack leech Pim --dice 19,1", "next")
    assert (lost(t, "Pim"), t["Pim"]["level"]) == (2, 2)
    slain = fork(t).do("damage bat 99", "damage leech 99", "next", "end")
    assert (lost(slain, "Pim"), slain["Pim"]["level"], slain.effects("Pim")) == (2, 2, {})
    assert lost(t.do("next --dice 6"), "Pim") == 8
    assert (t.do("next")["Pim"]["level"], t.effects("Pim")) == (1, {})


def test_paralysis_ends_with_a_con_test_or_a_cure(t):
    t.do("foe cube", "fight --dice 19,19,19", "attack cube Brann --dice 19,1,11")
    assert "cannot act" in t.refuses("attack Brann cube")
    assert fork(t).do("next --dice 10").effects("Brann") == {}
    assert t.do("next --dice 11").effects("Brann") == {"Paralysed": None}
    assert t.do("cast Odo cure light --on Brann").effects("Brann") == {}


def test_a_shadow_takes_str_with_each_hit(t):
    t.do("foe shadow", *["attack shadow Odo --dice 19,1"] * 2, "end", "sleep")
    assert t["Odo"]["stats"]["STR"] == 8


def test_a_mummy_stops_healing_until_a_cure(t):
    t.do("foe mummy", "attack mummy Brann --dice 19,6,8", "end", "heal Brann 5", "rest")
    assert lost(t, "Brann") == 14
    assert lost(t.do("cast Odo cure light --on Brann --dice 2", "rest --dice 3"), "Brann") == 9


def test_the_spectres_slain_rise(t):
    t.do("set Odo hp 1", "foe spectre", "attack spectre Odo --dice 19,3")
    assert fork(t).do("end --dice 1,1").effects("Odo") == {}
    assert not t.do("end --dice 6,4", "wait 3 minutes").party.foes
    assert [foe.id for foe in t.do("wait 1 minute").party.foes] == ["spectre"]


def test_foes_that_change_tests(t):
    t.do("foe berserker", "foe ogre")
    assert t.do("attack berserker Odo --dice 5,19").data["success"]
    assert t.do("test Odo CHA --against ogre --dice 19,5").data["success"]
    assert not t.do("test Odo CHA --dice 19,5").data["success"]
    assert not t.do("foe bugbear", "test Odo DEX --dice 5,19").data["success"]
    assert fork(t).do("fight --dice 5,19,5,19,5,5").party.fight.turn == "Ysolde"
    assert t.do("damage bugbear 99", "test Odo DEX --dice 5,19").data["success"]


@pytest.mark.parametrize("name", ["Doppleganger", "Succubus/Incubus"])
def test_foes_that_resist_magic(name):
    t = table(new("conjurer", 8, "slumber"), f"foe {name}")
    assert t.do("cast Ysolde slumber --dice 8,19").effects(name) == {}


WEAPONS = ("dagger", "silver dagger", "dagger +1", "dagger +2")


@pytest.mark.parametrize(
    ("name", "taken"),
    [
        ("Manes Demon", (2, 2, 6, 7, 3)),
        ("Shadow", (0, 0, 6, 7, 3)),
        ("Wight", (0, 5, 6, 7, 3)),
        ("Werewolf", (0, 5, 0, 0, 3)),
        ("Succubus/Incubus", (0, 0, 6, 7, 3)),
        ("Mummy", (0, 0, 3, 3, 3)),
        ("Stone Golem", (0, 0, 0, 7, 0)),
    ],
)
def test_immunities(t, name, taken):
    t.do(f"foe {name} --hp 50")
    blow = f"attack Brann {name} --dice 12,5"
    found = [lost(fork(t).do(*wield("Brann", weapon), blow), name) for weapon in WEAPONS]
    assert (*found, lost(fork(t).do("cast Ysolde missile --dice 3"), name)) == taken
    assert re.search("immune|half", "".join(fork(t).do(blow).log))
    assert lost(t.do(f"{blow} --overrule"), name) == 5


def test_half_damage_is_at_least_1(t):
    assert lost(t.do("foe manes --hp 5", "attack Brann manes --dice 5,1"), "Manes Demon") == 1


def test_the_cube_and_the_golem():
    t = table(new("conjurer", 10, "stone to flesh", "disintegrate"), "foe cube", "foe golem")
    t.do("damage cube 1 --kind cold", "damage cube 1 --kind lightning", "damage cube 1 --kind fire")
    assert lost(t, "Gelatinous Cube") == 1
    assert fork(t).do("cast Ysolde disintegrate --on golem")["Stone Golem"]["status"] == "up"
    assert t.do("cast Ysolde stone to flesh --on golem").effects("Stone Golem")


@pytest.mark.parametrize(
    ("power", "stat", "rolls", "effect"),
    [
        ("harpy song", "CHA", "", {"Lured": None}),
        ("basilisk gaze", "CON", "", {"Petrified": None}),
        ("banshee shriek", "CON", ",12", {"Paralysed": 720}),
        ("hezrou cause fear", "WIS", ",8", {"Afraid": 480}),
        ("succubus charm", "CHA", ",1", {"Charm": None}),
    ],
)
def test_powers_that_are_resisted(t, power, stat, rolls, effect):
    t.do(f"foe {power.split()[0]}", f"set Brann {stat} 15")
    assert fork(t).do(f"feature {power} --on Brann --dice 15{rolls}").effects("Brann") == {}
    assert t.do(f"feature {power} --on Brann --dice 16{rolls}").effects("Brann") == effect


@pytest.mark.parametrize("name", ["dragon", "chimera"])
def test_fire_breath(t, name):
    assert rolls_asked(t.do(f"foe {name}"), f"feature {name} breath", 1, 24) == ["d4", "3d8"]
    assert [100 - c.hp for c in t.party.characters] == [24] * 3


def test_acid_is_halved_by_dex(t):
    t.do("foe slug", "feature slug spit --dice 1,11,10,11,10")
    assert [100 - c.hp for c in t.party.characters] == [5, 11, 5]


def test_a_kiss_drains(t):
    assert t.do("foe succubus", "feature succubus kiss --on Brann")["Brann"]["level"] == 2


@pytest.mark.parametrize("power", ["blink teleport", "hezrou fear", "hezrou darkness"])
def test_once_a_fight(t, power):
    t.do(f"foe {power.split()[0]}", f"feature {power}", "wait 1 day")
    assert "next fight" in t.refuses(f"feature {power}")


def test_a_succubus_charms_once_an_hour(t):
    t.do("foe succubus", "feature succubus charm", "wait 59 minutes")
    t.refuses("feature succubus charm")
    assert "uses Charm" in t.do("wait 1 minute", "feature succubus charm").log[0]


def test_a_djinnis_powers(t):
    t.do("foe djinni", *(f"feature djinni {p}" for p in ("gas", "objects", "illusions", "invis")))
    assert set(t.effects("Djinni")) == {"Gaseous Form", "Invisibility"}
    assert set(t.do("attack djinni Odo").effects("Djinni")) == {"Gaseous Form"}


def test_a_dragons_spells_are_counted_and_resisted_with_int(t):
    assert t.do("foe dragon --hd 9")["Dragon"]["hd"] == 9
    missile = "feature dragon level 1 --variation missile"
    assert lost(t.do(f"{missile} --on Ysolde --dice 3,11,10"), "Ysolde") == 0
    assert lost(t.do(f"{missile} --on Odo --dice 11,36"), "Odo") == 36
    assert t.do("feature dragon level 1 --variation shield").effects("Dragon") == {"Shield": None}
    t.refuses(missile)
    t.refuses("feature dragon level 2 --dice 3")


@pytest.mark.parametrize(
    ("name", "word"),
    [
        ("beetle", "Gland"),
        ("hobgoblin", "shield"),
        ("wererat", "surprise"),
        ("doppleganger", "shape"),
        ("pudding", "melts"),
        ("frost giant", "hurl"),
    ],
)
def test_what_is_left_to_the_gm_shows_on_the_foes_go(name, word):
    assert word in table(new("thief"), f"foe {name}", "fight --dice 19").log[-1]


@pytest.mark.parametrize(("foes", "hd"), [("4 goblin", 1), ("14 goblin", 2), ("9 ogre", 7)])
def test_a_swarms_numbers(foes, hd):
    added = table(f"foe {foes} --swarm --dice {8 * hd}").party.foes
    formed = table(f"foe {foes}", f"swarm {foes.split()[1]} --dice {8 * hd}").party.foes
    assert [(foe.hd, foe.hp) for foe in (*added, *formed)] == [(hd, 8 * hd)] * 2


def test_a_swarm_counts_every_members_hd():
    t = table(
        "foe 2 dragon --hd 9", "foe dragon --hd 11", "foe dragon --hd 11", "foe dragon --hd 9"
    )
    assert t.do("swarm dragon")["Dragon Swarm"]["hd"] == 9


def test_a_swarm_attacks_everyone_and_splits(t):
    t.do("foe 15 ghoul --swarm", "attack swarm Odo --dice 19,6,7,20,2")
    assert [(100 - c.hp, c.effects) for c in t.party.characters] == [(0, ()), (6, ()), (4, ())]
    assert "already down" in fork(t).do("damage swarm 99").refuses("split swarm")
    t.do("split swarm 3")
    assert [(foe.name, foe.hd) for foe in t.party.foes] == [(f"Ghoul {n}", 2) for n in (1, 2, 3)]


@pytest.mark.parametrize(("roll", "paralysed"), [(12, True), (13, False)])
def test_a_monsters_side_effect_on_another_takes_the_same_roll(roll, paralysed):
    t = table(new("warrior"), "foe ogre --hp 50", "foe ghoul --ally")
    assert bool(t.do(f"attack ghoul ogre --dice 9,1,19,19,{roll}").effects("Ogre")) == paralysed


def test_a_routine_stops_at_a_fall_and_its_side_effect_still_follows():
    t = table(new("warrior"), "foe ghoul", "set Brann hp 1")
    assert rolls_asked(t, "attack ghoul Brann --dice 19,1,19") == []
    assert list(t.effects("Brann")) == ["Paralysed"]


def test_a_swarms_attack_lands_if_it_hits_only_its_target():
    t = table(new("warrior"), new("thief"), "foe 10 goblin --swarm")
    assert t.do("attack swarm Brann --dice 19,1,5").data["success"]


@pytest.mark.parametrize(("hp", "left"), [(20, 10), (15, 7), (1, 1)])
def test_a_wounded_swarm_splits_into_its_share_of_members(hp, left):
    t = table(new("warrior"), "foe 10 goblin --swarm --hp 20", f"set swarm hp {hp}", "split swarm")
    assert [foe.kind for foe in t.party.foes] == ["Goblin"] * left


def test_a_swarm_is_of_the_hd_given():
    assert table(new("warrior"), "foe 10 goblin --hd 3 --swarm")["Goblin Swarm"]["hd"] == 6


def test_a_swarm_bears_only_what_all_its_members_did():
    t = table(new("warrior"), "foe 5 goblin", "condition goblins Soaked", "condition Goblin 1 Lame")
    assert list(t.do("swarm goblins").effects("Goblin Swarm")) == ["Soaked"]


@pytest.mark.parametrize(("roll", "hugs"), [(1, True), (4, True), (19, False)])
def test_an_owlbear_hugs_on_1_to_4(roll, hugs):
    t = table(new("warrior"), "foe owlbear", f"attack owlbear Brann --dice {roll},1,19,1,19,2,9")
    assert lost(t, "Brann") == 4 + 9 * hugs


def test_each_bat_follows_up_its_own_bite():
    t = table(
        new("warrior"),
        "foe 2 bat",
        *(f'attack "Giant Vampire Bat {n}" Brann --dice 19,1' for n in (1, 2)),
    )
    assert lost(t.do("wait 1 round --yes --dice 3,3"), "Brann") == 8


def test_with_no_goes_a_leech_drains_as_it_attacks_again():
    t = table(new("warrior", 3), "foe leech", "attack leech Brann --dice 19,1")
    assert t.do("attack leech Brann --dice 5")["Brann"]["level"] == 2


def test_a_leech_drains_nothing_after_a_blow_that_was_absorbed():
    t = table(new("conjurer", 3, "shield"), "cast Ysolde shield", "foe leech")
    assert t.do("attack leech Ysolde --dice 19,1", "wait 1 round --yes")["Ysolde"]["level"] == 3


def test_a_routines_damage_is_the_sum_of_its_blows():
    t = table(new("warrior"), "foe manes", "attack manes Brann --dice 19,1,19,2,19,4")
    assert t.data["damage"] == 7


def test_what_a_foe_imposes_adds_to_what_another_does_to_everyone():
    t = table(new("warrior"), "foe bugbear", "foe ogre")
    assert rolls_asked(t, "test Brann DEX --against ogre", "5 5") == ["d20 and d20"]


def test_a_swarm_of_made_up_foes_is_still_of_their_kind():
    t = table(new("cleric"), "foe Husk --hd 1", "set Husk tags undead", "foe 10 Husk --swarm")
    assert "undead" in t.play.profile("Husk Swarm").tags


def test_a_swarm_takes_two_and_only_a_swarm_splits():
    t = table(new("cleric"), "foe 2 goblin", "damage goblin 1 99")
    assert "two or more" in t.refuses("swarm goblin")
    assert "not a swarm" in t.refuses("split goblin 2")
    assert table(new("cleric"), "foe 2 goblin", "swarm goblin")["Goblin Swarm"]["hd"] == 1
