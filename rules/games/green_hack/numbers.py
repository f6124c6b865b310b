"""MEL, RAN, AC and load."""

from collections.abc import Sequence

from rules.base.dice import Dice, parse
from rules.base.reports import Derived
from rules.engine.game import Burden, Game
from rules.mechanics.gear import items
from rules.model.entries import Gear
from rules.model.party import Character, Item
from rules.model.profile import PLAIN, Profile, applying, gear_of, manner_tags

UNARMOURED = 7


def _adjustment(score: int, low: int, high: int) -> int:
    """-2 below the usual range, and +2 above it."""
    if score < low:
        return -2
    return 2 if score > high else 0


def starting(strength: int, dexterity: int) -> dict[str, int]:
    return {"MEL": 13 + _adjustment(strength, 8, 13), "RAN": 13 + _adjustment(dexterity, 8, 16)}


def start_of(character: Character, which: str) -> int:
    fixed = character.starting.get(which)
    return (
        starting(character.stats["STR"], character.stats["DEX"])[which] if fixed is None else fixed
    )


def skill(game: Game, character: Character, which: str) -> Derived:
    """MEL or RAN with what levels add, and without weapon or spell."""
    lasting = applying(game.profile(character).lasting, ("attack",))
    parts = [(source, modifier.bonus) for source, modifier in lasting]
    return Derived.of(which, ("start", start_of(character, which)), *parts)


def plus_and_tags(
    game: Game, profile: Profile, held: tuple[Item, Gear] | None
) -> tuple[int, tuple[str, ...]]:
    """A weapon's, with its ammunition's."""
    item, gear = held or (Item("fists"), PLAIN)
    plus, tags = item.plus, items.weapon_tags(item, gear)
    if gear.ammunition and (quiver := profile.carried(gear.ammunition)):
        plus += quiver.plus
        tags += items.weapon_tags(quiver, gear_of(game.book, quiver))
    return plus, tags


def damage_with(
    game: Game,
    profile: Profile,
    held: tuple[Item, Gear] | None,
    backstab: Dice | None = None,
    about: Sequence[str] = (),
) -> Dice:
    """`about` are the tags of the foe, and of how they are struck."""
    gear, class_ = held[1] if held else PLAIN, profile.classes[0]
    plus, tags = plus_and_tags(game, profile, held)
    dice = parse((gear.damage or class_.damage) if held else class_.unarmed)
    dice = dice + backstab if backstab else dice
    flat = plus * sum(term.keep for term in dice.terms)
    if "two-handed" in gear.tags and "two-handed-bonus" in game.house:
        flat += 2
    return profile.with_damage_bonus(dice.plus(flat), (*tags, *manner_tags(gear), *about))


def weapon_for(profile: Profile, which: str) -> tuple[Item, Gear] | None:
    """The one in hand, if MEL or RAN is what it uses."""
    held = profile.weapon()
    return held if held and ("ranged" in held[1].tags) == (which == "RAN") else None


def skill_as_rolled(game: Game, character: Character, which: str) -> Derived:
    profile = game.profile(character)
    held = weapon_for(profile, which)
    plus, tags = plus_and_tags(game, profile, held)
    if held or which == "MEL":
        tags += manner_tags(held[1] if held else PLAIN)
    return Derived.of(
        which,
        ("start", start_of(character, which)),
        *profile.bonuses(("attack", "test"), tags),
        ("magic", plus),
    )


def added_to_tests(profile: Profile, number: str, *uses: str) -> list[tuple[str, int]]:
    """What is not in a stat or AC itself, but is added whenever it is rolled for these `uses`."""
    added = applying(profile.modifiers, (*uses, "test"))
    return [(source, m.bonus) for source, m in added if m.bonus and number not in m.to]


def defence_as_rolled(game: Game, character: Character) -> Derived:
    added = added_to_tests(game.profile(character), "AC", "defence")
    return Derived.of("AC", *armour_class(game, character).parts, *added)


def armour_class(game: Game, character: Character) -> Derived:
    profile = game.profile(character)
    dexterity = profile.score("DEX")
    return Derived.of(
        "AC",
        *profile.worn(UNARMOURED),
        ("DEX", _adjustment(dexterity, 7, 15)),
        *profile.bonuses(("AC",)),
    )


def burden(game: Game, character: Character) -> Burden:
    strength = game.profile(character).score("STR")
    easy = strength + items.pack_bonus(game, character)
    return Burden(items.load(game, character), easy, 2 * strength)


def damage_for(table: Sequence[str], hd: int, fixed: bool) -> str:
    if fixed:
        return str(hd + 1)
    if hd <= len(table):
        return table[hd - 1].replace(" ", "")
    return "2d12" + (f"+{hd - 11}" if hd > 11 else "")
