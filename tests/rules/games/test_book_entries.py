"""The dice and spans of each entry. A roll typed in cannot show that a die is too large."""

import re

import msgspec
import pytest

from rules.engine.registry import printed_book

AMOUNTS = (
    "damage",
    "heal",
    "bonus",
    "tally",
    "count",
    "hd",
    "hd_budget",
    "uses",
    "lasts",
    "duration",
)
# Each entry's dice, in any order.
DICE = {
    ("green-hack", "monsters"): """
        Giant Vampire Bat: d6; Manes Demon: d2 d4; Giant Ant Warrior: d6 2d6; Ghoul: d3 d4;
        Shadow: d4; Grizzly Bear: d3 d8; Gargoyle: d3 d4 d6; Cockatrice: d3; Owlbear: d6 2d6 2d8;
        Succubus/Incubus: d3; Banshee: 2d6; Spectre: d6; Chimera: d3 d4 2d4 3d4 3d8 d4+2;
        Balor Demon: d12+2 3d6; Hezrou Demon: d3 2d8 2d4; Giant Slug: d4+2 d12;
        Dragon: d8 d10 d4+2 3d8 d4 d2""",
    ("green-hack", "spells"): """
        Cure Light Wounds: d8; Hold Person: d4; Prayer: d4; Cure Serious Wounds: 3d8+3;
        Plague: 2d8 d6; Blade Barrier: 3d8; Holy Word: d4; Magic Missile: Ld4; Sleep: 4d6;
        Fireball: d6 Ld6; Confusion: 2d6; Wall of Fire/Ice: 3d6; Animate Dead: 2d4;
        Conjure Elemental: 3d4; Death Spell: 2d8; Meteor Swarm: d6 Ld6; Time Stop: d4+1""",
    ("ace", "monsters"): """
        Hill Giant: 2d6; Giant Ant: d6; Dire Wolf: 2d4; Skeleton: d8; Goblin: d8; Giant Rat: d4;
        Werewolf: d8""",
    ("ace", "spells"): """
        Burning Hands: Ld6; Magic Missile: d4+1; Sleep: 4d4; Mirror Image: d4; Strength: d8;
        Fireball: Ld6; Lightning Bolt: Ld6; Confusion: 2d4; Ice Storm: 3d10; Wall of Fire: 2d6+L;
        Cure Light Wounds: d8+1; Hold Person: d4; Cure Serious Wounds: 2d8+2;
        Cure Critical Wounds: 3d8+3; Flame Wind: 6d8; Color Spray: 2d4; Hypnosis: d6; Blind: 3d4;
        Mirage Blast: d4+1 Ld6""",
}
# Whose victims cannot act.
HELPLESS = {
    ("green-hack", "monsters"): "Carrion Creeper, Ghoul, Gelatinous Cube, Cockatrice, Basilisk, "
    "Banshee, Hezrou Demon",
    ("green-hack", "spells"): "Hold Person, Holy Word, Sleep, Slumber, Stone to Flesh, Time Stop",
    ("ace", "spells"): "Sleep, Web, Confusion, Fear, Hold Person, Color Spray, Hypnosis, "
    "Fog Cloud, Paralysis, Emotion, Maze, Chaotic Sensory Overload",
}


def values(part, *keys):
    """Under any of these keys, however deep."""
    if isinstance(part, dict):
        found = [part[key] for key in keys if key in part]
        return found + values([*part.values()], *keys)
    is_list = isinstance(part, list | tuple)
    return [value for each in part for value in values(each, *keys)] if is_list else []


def entries(game, section):
    return [msgspec.to_builtins(entry) for entry in getattr(printed_book(game), section).values()]


@pytest.mark.parametrize(("game", "section"), DICE)
def test_each_entry_has_the_books_dice(game, section):
    rows = (row.strip().split(": ") for row in DICE[game, section].split(";"))
    found = set()
    for entry in entries(game, section):
        amounts = " ".join(map(str, values(entry, *AMOUNTS))).replace(" + ", "+")
        if dice := re.findall(r"\b(?:1(?=d))?([0-9L]*d[0-9]\S*)", amounts):
            found.add((entry["name"], frozenset(dice)))
    assert found == {(name, frozenset(dice.split())) for name, dice in rows}


@pytest.mark.parametrize(("game", "section"), HELPLESS)
def test_what_leaves_its_victim_helpless(game, section):
    names = set(HELPLESS[game, section].split(", "))
    for entry in entries(game, section):
        assert any(values(entry, "helpless")) == (entry["name"] in names), entry["name"]


@pytest.mark.parametrize(
    ("game", "section", "id", "key", "printed"),
    [
        ("green-hack", "monsters", "succubus", "per", ["1 hour"]),
        ("green-hack", "monsters", "succubus", "every", ["1 turn"]),
        ("green-hack", "monsters", "succubus", "drains", [1]),
        ("green-hack", "monsters", "wight", "drains", [1]),
        ("green-hack", "monsters", "giant-leech", "drains", [1]),
        ("green-hack", "monsters", "giant-leech", "wounded", [True]),
        ("green-hack", "monsters", "owlbear", "roll_up_to", [4]),
        ("green-hack", "monsters", "giant-slug", "half", [True]),
        ("green-hack", "monsters", "dragon", "disbelieve", [True, True]),
        ("green-hack", "monsters", "hezrou-demon", "duration", ["2d4 rounds", "1 hour"]),
        ("green-hack", "spells", "holy-word", "max_hd", ["4", "10"]),
        ("green-hack", "spells", "power-word-kill", "max_hp", ["50", "50"]),
        ("green-hack", "spells", "commune", "tally", ["3"]),
        ("green-hack", "spells", "dispel-evil", "cures_one", [True]),
        ("ace", "monsters", "giant-rat", "lasts", ["1 day", "1 week"]),
        ("ace", "spells", "priest-resist-fire", "add", [3]),
        ("ace", "spells", "mirager-limited-invisibility", "add", [5, 3]),
        ("ace", "spells", "mirager-mirage-blast", "half", [True, True]),
        ("green-hack", "gear", "backpack", "carries", [2]),
        ("green-hack", "gear", "fire-beetle-gland", "usage_die", [8]),
        ("green-hack", "gear", "fire-beetle-gland", "light", [True]),
        ("ace", "monsters", "giant-ant", "attack_roll", [True]),
        ("ace", "monsters", "giant-rat", "add", [-1]),
        ("ace", "gear", "sling-stones", "damage", ["1d4"]),
        ("ace", "gear", "arrows", "damage", ["1d6"]),
        ("ace", "gear", "bolts", "damage", ["1d6"]),
    ],
)
def test_an_entrys_other_numbers(game, section, id, key, printed):
    (entry,) = [entry for entry in entries(game, section) if entry["id"] == id]
    assert values(entry, key) == printed


def test_the_dice_of_the_classes_and_of_damage_by_hd():
    green, ace = printed_book("green-hack"), printed_book("ace")
    sides = {"warrior": 10, "thief": 6, "cleric": 8, "conjurer": 4}
    dice = {c.id: (c.hit_die, c.start_hp) for c in green.classes.values()}
    assert dice == {id: (f"d{n}", f"d{n} + 4") for id, n in sides.items()}
    assert [c.starting_spells for c in green.classes.values()] == ["", "", "1d4", "1d4 + 2"]
    by_hd = "d4, d6, 2d4, d10, d12, d6 + d8, 2d8, 3d6, 2d10, d10 + d12"
    assert ", ".join(green.about.damage_by_hd) == by_hd
    assert {c.unarmed for c in ace.classes.values()} == {"d2"}


def test_what_ace_counts_is_spent_by_use():
    counted = {gear.id for gear in printed_book("ace").gear.values() if gear.counted}
    assert counted == {
        "sling-stones",
        "arrows",
        "bolts",
        "holy-water",
        "iron-spike",
        "oil",
        "rations",
        "torch",
    }


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("green-hack", {"Blade Barrier", "Wall of Fire/Ice", "Cloudkill"}),
        ("ace", {"Wall of Fire", "Dispel Evil", "Fog Cloud"}),
    ],
)
def test_the_spells_that_go_on_harming_whoever_comes_near(game, names):
    assert {spell.name for spell in printed_book(game).spells.values() if spell.sustained} == names
