"""Modifiers, AC, BAB, LUCK, skills and XP."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from math import ceil

from rules.base.reports import Derived
from rules.engine.game import Game
from rules.model.entries import Class, HpRow
from rules.model.party import Character, Creature, Foe
from rules.model.profile import Profile

UNARMOURED = 10
SIGNED = "{:+}"
_MODIFIER_STEPS = (3, 5, 8, 12, 15, 17)  # the highest score of -3, -2, and so on


def modifier(score: int) -> int:
    return bisect_left(_MODIFIER_STEPS, score) - 3


def ability(profile: Profile, stat: str, times: int = 1) -> tuple[str, int]:
    return stat, times * modifier(profile.score(stat))


def row(table: Sequence[int], level: int, otherwise: int = 0) -> int:
    return table[min(level, len(table)) - 1] if table else otherwise


def hp_row(table: Sequence[HpRow], hp: int) -> int:
    """Its place in the table, from 0. The last row holds above it."""
    return min(bisect_left(table, hp, key=lambda line: line.up_to), len(table) - 1)


def _best(profile: Profile, column: str, level: int) -> tuple[str, int]:
    return max(
        ((c.name, row(getattr(c, column), level)) for c in profile.classes), key=lambda p: p[1]
    )


def armour_class(game: Game, creature: Creature, tags: Collection[str] = ()) -> Derived:
    profile = game.profile(creature)
    if isinstance(creature, Foe):
        base = [("AC", UNARMOURED if creature.ac is None else creature.ac)]
    else:
        base = [*profile.worn(UNARMOURED), ability(profile, "DEX")]
    worn = {why for why, _ in base}  # a Shield on the arm is not the spell of that name
    bonuses = profile.bonuses(("AC", "defence"), tags)
    return Derived.of(
        "AC", *base, *((f"{why} spell" if why in worn else why, n) for why, n in bonuses)
    )


def bab(game: Game, creature: Creature, tags: Collection[str] = (), stat: str = "STR") -> Derived:
    profile = game.profile(creature)
    if isinstance(creature, Foe):
        base = [("BAB", creature.bab or 0)]
    else:
        base = [_best(profile, "bab", creature.level), ability(profile, stat)]
    return Derived.of("BAB", *base, *profile.bonuses(("attack", "test"), tags), style=SIGNED)


def luck(game: Game, creature: Creature, tags: Collection[str] = ()) -> Derived:
    profile = game.profile(creature)
    if isinstance(creature, Foe):
        base = [("LUCK", creature.luck or 0)]
    else:
        base = [_best(profile, "luck", creature.level), ability(profile, "WIS")]
    return Derived.of("LUCK", *base, *profile.bonuses(("LUCK", "save", "test"), tags), style=SIGNED)


def initiative(game: Game, creature: Creature) -> Derived:
    if isinstance(creature, Foe):
        return Derived.of("INI", ("INI", creature.initiative), style=SIGNED)
    return Derived.of("INI", ability(game.profile(creature), "DEX"), style=SIGNED)


def dies_at(game: Game, creature: Creature) -> Derived:
    """A creature dies at -10. A character lives down to -(10 + CON), and dies below it."""
    if isinstance(creature, Foe):
        return Derived("Dies at", -10)
    lasts = Derived.of("", ("base", 10), ability(game.profile(creature), "CON"))
    return Derived("Dies at", -lasts.value - 1, note=f"lives to -{lasts.value}: {lasts.working}")


def skills(game: Game, character: Character) -> dict[str, Derived]:
    profile, level = game.profile(character), character.level
    race = profile.race
    parts: dict[str, list[tuple[str, int]]] = {}
    for class_ in profile.classes:
        for skill, table in class_.skills.items():
            bonus = [(race.name, race.skill_bonus.get(skill, 0))] if race else []
            parts[skill] = [(class_.name, row(table, level)), *bonus]
    for skill, table in race.skills.items() if race else ():
        parts.setdefault(skill, [(race.name if race else "", row(table, level))])
    found = {}
    for skill, base in parts.items():
        if skill != "detect":
            base.append(ability(profile, "DEX", 5))
        base += profile.bonuses((skill,))
        total = sum(value for _, value in base)
        kept = ("cap", min(99, max(1, total)) - total)
        found[skill] = Derived.of(skill.title(), *base, kept, style="{}%")
    return found


def xp_for(classes: Sequence[Class], level: int) -> int:
    return sum(row(class_.xp, level) for class_ in classes)


def attacks_in_two_rounds(profile: Profile, level: int) -> int:
    return max(row(class_.attacks_in_two_rounds, level, 2) for class_ in profile.classes)


def hp_gain(classes: Sequence[Class], rolls: Sequence[int], constitution: int) -> int:
    """The professions' average, rounded up, and CON once."""
    return max(1, ceil(sum(rolls) / len(classes)) + modifier(constitution))
