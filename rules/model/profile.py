"""Everything that bears on one creature's numbers, gathered once for as long as it holds."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from rules.base.dice import Dice
from rules.base.reports import Derived
from rules.model.book import Book
from rules.model.entries import Class, Feature, Gear, Monster, Race
from rules.model.party import Carrier, Character, Creature, Foe, Item
from rules.model.vocabulary import STATS, Guard, Modifier

PLAIN = Gear(id="", name="")
MADE_UP = Monster(id="", name="")

_PROFILES_KEPT = 2_000

Sourced = tuple[str, Modifier]
_IN_NO_NUMBER = frozenset(("damage", "critical", "reaction"))

_NAMED_BONUS = re.compile(r"(?:^|[ :(]+)[-+\N{MINUS SIGN}][0-9].*")
_UNDEAD_NAME = re.compile(
    r"\b(?:undead|skeleton|skeletal|zombie)\b"
    r"|\b(?:banshee|ghast|ghost|ghoul|lich|mummy|specter|spectre|vampire|wight|wraith)$",
    re.IGNORECASE,
)
_UNDEAD_NOTE = re.compile(r"(?:^|[;,.:(\n]) ?(not )?undead ?(?:$|[;,.:()\n])", re.IGNORECASE)


def is_level_bonus(feature: Feature) -> bool:
    """Whether it only raises a sheet's numbers as levels come, so that its name tells nothing."""
    numbers = [m.bonus and _IN_NO_NUMBER.isdisjoint(m.to) for m in feature.modifiers]
    return feature.level > 1 and bool(numbers) and all(numbers) and not feature.guards


def gear_of(book: Book, item: Item) -> Gear:
    gear = book.gear[item.id] if item.id else PLAIN
    if item.ac is None and not item.damage:
        return gear
    return replace(
        gear, ac=gear.ac if item.ac is None else item.ac, damage=item.damage or gear.damage
    )


def answers_to(gear: Gear, words: Collection[str]) -> bool:
    return gear.id in words or any(tag in words for tag in gear.tags)


def manner_tags(gear: Gear) -> tuple[str, ...]:
    """What a modifier's `when` may say of an attack with this, beside the gear's own tags."""
    if "ranged" in gear.tags:
        return ()
    return ("melee",) if gear.name or gear.id else ("melee", "unarmed")


def applying(
    modifiers: Iterable[Sourced], to: Collection[str], tags: Collection[str] = ()
) -> Iterator[Sourced]:
    for source, modifier in modifiers:
        if any(word in to for word in modifier.to) and (
            not modifier.when or any(tag in tags for tag in modifier.when)
        ):
            yield source, modifier


def _as_source(name: str) -> str:
    """A sum gives each part's number, so `Ring +1 AC` is just `Ring` there."""
    return _NAMED_BONUS.sub("", name) or "condition"


def _is_plainly_undead(foe: Foe) -> bool:
    """For a foe with no entry: by a note that says just that, or else by its name."""
    note = _UNDEAD_NOTE.search(foe.notes)
    return not note[1] if note else bool(_UNDEAD_NAME.search(foe.kind))


def basis(creature: Creature) -> tuple[Any, ...]:
    """What a profile is made from. HP is not part of it, so a blow keeps the profile."""
    c = creature
    if isinstance(c, Character):
        return (c.items, c.effects, c.stats, c.level, c.classes, c.race, c.starting)
    if isinstance(c, Carrier):
        return (c.items, c.effects, c.attacks, c.hd, c.ac, c.bab, c.luck, c.max_hp, c.tags)
    nature = c.id or (c.kind, c.notes)
    return (c.effects, nature, c.attacks, c.hd, c.ac, c.bab, c.luck, c.max_hp, c.swarm, c.tags)


class Profile:
    def __init__(self, book: Book, creature: Creature) -> None:
        self.basis = basis(creature)
        self.memo: dict[Any, Any] = {}  # a game's own derived numbers
        self.modifiers: list[Sourced] = []
        self.guards: list[Guard] = [g for effect in creature.effects for g in effect.guards]
        self.lasting_guards: list[tuple[str, Guard]] = []  # a character's, each with its source
        self.helpless = next((effect.name for effect in creature.effects if effect.helpless), "")
        self.effect_tags = {tag for effect in creature.effects for tag in effect.tags}
        self.monster: Monster = MADE_UP
        self.classes: list[Class] = []
        self.race: Race | None = None
        self.features: list[Feature] = []
        self.gear: list[tuple[Item, Gear]] = []
        self.stats: dict[str, Derived] = {}
        if isinstance(creature, Foe):
            self.monster = book.monsters[creature.id] if creature.id else MADE_UP
            if creature.tags:
                self.monster = replace(self.monster, tags=creature.tags)
            self.guards += self.monster.guards
            if isinstance(creature, Carrier):
                self.gear = [(item, gear_of(book, item)) for item in creature.items]
            elif not creature.id and _is_plainly_undead(creature):
                self.monster = replace(self.monster, tags=(*creature.tags, "evil", "undead"))
        else:
            self._gather(book, creature)
        self.passing = [
            (_as_source(e.name), m.for_level(e.source_level))
            for e in creature.effects
            for m in e.modifiers
        ]
        self.lasting = list(self.modifiers)
        self.modifiers += self.passing
        self.tags = (self.monster.id, *self.monster.tags)
        self.granted = {feature.grants: feature for feature in self.features if feature.grants}
        self.lights = [item for item, _ in self.gear if item.lit]
        if isinstance(creature, Character):
            self.stats = {stat: self._stat(stat, creature.stats[stat]) for stat in STATS}

    def _gather(self, book: Book, character: Character) -> None:
        self.classes = [book.classes[class_] for class_ in character.classes]
        self.features = [f for c in self.classes for f in c.features if f.level <= character.level]
        self.gear = [(item, gear_of(book, item)) for item in character.items]
        self.modifiers = [
            ("levels" if is_level_bonus(feature) else feature.name, modifier)
            for feature in self.features
            for modifier in feature.modifiers
        ]
        if character.race:
            self.race = book.races[character.race]
            self.modifiers += [(self.race.name, modifier) for modifier in self.race.modifiers]
        worn = {
            gear.id: (item, gear)  # two holy symbols are no holier than one
            for item, gear in self.gear
            if item.in_use or gear.kind == "gear"
        }
        self.modifiers += [(item.name, m) for item, gear in worn.values() for m in gear.modifiers]
        self.modifiers = [(source, m.for_level(character.level)) for source, m in self.modifiers]
        innate: list[Class | Feature | Race | None] = [*self.classes, *self.features, self.race]
        self.lasting_guards = [(part.name, g) for part in innate if part for g in part.guards]
        self.lasting_guards += [(item.name, g) for item, gear in worn.values() for g in gear.guards]
        self.guards += [guard for _, guard in self.lasting_guards]

    def _stat(self, stat: str, score: int) -> Derived:
        parts = [("score", score)]
        for source, modifier in applying(self.modifiers, (stat,)):
            changed = score + modifier.bonus if modifier.set is None else min(score, modifier.set)
            if modifier.cap is not None:
                changed = min(changed, max(score, modifier.cap))
            changed = max(changed, 0)
            parts.append((source, changed - score))
            score = changed
        return Derived.of(stat, *parts)

    def score(self, stat: str) -> int:
        return self.stats[stat].value

    def bonuses(self, to: Collection[str], tags: Collection[str] = ()) -> list[tuple[str, int]]:
        return [(source, m.bonus) for source, m in applying(self.modifiers, to, tags)]

    def with_damage_bonus(self, dice: Dice, tags: Collection[str]) -> Dice:
        for _, modifier in applying(self.modifiers, ("damage",), tags):
            dice += modifier.dice
        return dice

    def times(self, to: str) -> int:
        return max((m.times for _, m in applying(self.modifiers, (to,))), default=1)

    def equipped(self, kind: str) -> tuple[Item, Gear] | None:
        return next(((i, g) for i, g in self.gear if i.equipped and g.kind == kind), None)

    def off_hand(self) -> tuple[Item, Gear] | None:
        return next(((item, gear) for item, gear in self.gear if item.off_hand), None)

    def weapon(self, off_hand: bool = False) -> tuple[Item, Gear] | None:
        main, other = self.equipped("weapon"), self.off_hand()
        return (other or main) if off_hand else (main or other)

    def worn(self, unarmoured: int) -> list[tuple[str, int]]:
        """The parts of AC that are armour and a shield."""
        armour = self.equipped("armour")
        body = ("no armour", unarmoured)
        if armour:  # a pack may give it no AC
            body = (armour[0].name, max(armour[1].ac, unarmoured) + armour[0].plus)
        shields = [
            (i.name, g.ac + i.plus) for i, g in self.gear if i.equipped and g.kind == "shield"
        ]
        return [body, *shields]

    def carried(self, word: str) -> Item | None:
        """The first item with this id or tag, preferring the one already in use."""
        found = [item for item, gear in self.gear if answers_to(gear, (word,))]
        return max(found, key=lambda i: (i.equipped, bool(i.worn_to or i.burned)), default=None)


class ProfileCache:
    """Gives a creature's profile, making it again only when its basis has changed."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._latest: dict[str, tuple[Creature, Profile]] = {}
        self._profiles: dict[object, Profile] = {}

    def profile_of(self, creature: Creature) -> Profile:
        seen, known = self._latest.get(creature.name) or (None, None)
        if known is None or (seen is not creature and known.basis != basis(creature)):
            known = self._recalled(creature)
        if seen is not creature:
            self._latest[creature.name] = creature, known
        return known

    def _recalled(self, creature: Creature) -> Profile:
        """A forecast passes through the same few states again and again, so they are kept."""
        timers = [(effect.name, effect.seconds_left, effect.source) for effect in creature.effects]
        key = (creature.name, isinstance(creature, Character) and creature.items, *timers)
        known = self._profiles.get(key)
        if known is None or known.basis != basis(creature):
            if len(self._profiles) >= _PROFILES_KEPT:
                self._profiles.clear()
            known = self._profiles[key] = Profile(self.book, creature)
        return known
