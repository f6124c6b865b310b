"""What a book or a homebrew pack lists. Ids are permanent: saves refer to them."""

from typing import Annotated, Literal

import msgspec

from rules.base import limits
from rules.model.vocabulary import (
    Count,
    Growing,
    Guard,
    HitDice,
    Level,
    Modifier,
    Name,
    Number,
    Positive,
    Power,
    Record,
    Step,
    Text,
    UsageDie,
)

SpellLevel = Annotated[int, msgspec.Meta(ge=0, le=9)]  # level 0 is cast at will


class Gear(Record, frozen=True):
    id: Name
    name: Name
    text: Text = ""
    kind: Literal["gear", "weapon", "armour", "shield"] = "gear"
    # In gp, for a pack. Without one, it is only found.
    price: Annotated[float, msgspec.Meta(ge=0, le=limits.NUMBER)] | None = None
    ruled_price: bool = False  # the book gives none
    pack: Positive = 1
    unit: str = ""  # what one of them is called, if not `name`
    aliases: tuple[str, ...] = ()
    # With a rule behind them: `two-handed`, `ranged`, `food`, `spellbook`, `silver`, `magic`.
    tags: tuple[str, ...] = ()
    load: Count = 1
    bundle: Positive = 1  # this many together count as one load
    carries: Count = 0  # the best one carried adds to what can be borne, and counts as nothing
    ac: Number = 0  # armour's AC, or a shield's bonus
    damage: str = ""
    ammunition: str = ""  # an id
    usage_die: UsageDie | None = None
    use: str = ""  # what one use is called: "meal"
    counted: bool = False  # using it spends one
    light: bool = False
    fuel: str = ""  # the id of what a light burns, if not itself
    burns: str = ""  # how long one burns; without this, its usage die is rolled every turn
    modifiers: tuple[Modifier, ...] = ()  # while equipped; for plain gear, while carried
    guards: tuple[Guard, ...] = ()  # likewise
    does: tuple[Step, ...] = ()  # to whoever uses it


class Spell(Power, frozen=True, kw_only=True):
    id: Name
    list: Name
    level: SpellLevel
    range: str = ""


class Feature(Power, frozen=True, kw_only=True):
    """Part of a class. One with `does`, `tests` or `per` can be used; the rest is always on."""

    level: Level = 1
    modifiers: tuple[Modifier, ...] = ()
    guards: tuple[Guard, ...] = ()
    grants: str = ""  # a rule that the game itself carries out: one of its `grants`
    tests: tuple[str, ...] = ()  # using it is a test of one of these stats
    in_fight: bool = False
    cost_hp: Growing = 0
    attacks: Growing = 1
    outclasses: Growing = 0  # hits and deflects anything under this HD without a roll
    backstab: str = ""  # an amount: extra damage from behind, with Advantage
    backstab_times: Growing = 1
    free_spell: str = ""  # an id, cast at will


class Class(Record, frozen=True):
    """A class, or a profession. Tables have a row a level, and their last row holds above it."""

    id: Name
    name: Name
    hit_die: str
    start_hp: str
    text: Text = ""
    prime: str = "STR"
    damage: str = "d6"
    unarmed: str = "d4"
    # Ids or tags of what it may use. Left out, anything; empty, nothing.
    weapons: tuple[str, ...] | None = None
    armour: tuple[str, ...] | None = None  # shields too
    weapon: str = ""  # the free one
    # Bought in order while purse and load allow. "a|b" is the first that can be had.
    kit: tuple[str, ...] = ()
    features: tuple[Feature, ...] = ()
    guards: tuple[Guard, ...] = ()
    spell_list: str = ""
    casts_with: str = "INT"
    slots: tuple[tuple[Count, ...], ...] = ()
    starting_spells: str = ""  # how many, from spell levels 1 and 2
    cantrips: str = ""  # how many level 0 spells it starts with
    knows_all: bool = False
    xp: tuple[Count, ...] = ()  # the total for each level
    bab: tuple[Number, ...] = ()
    luck: tuple[Number, ...] = ()
    attacks_in_two_rounds: tuple[Level, ...] = ()  # 2, or 3 for "3/2"
    skills: dict[str, tuple[Number, ...]] = {}  # percent


class Race(Record, frozen=True):
    id: Name
    name: Name
    text: Text = ""
    adjust: dict[str, Number] = {}
    free_points: Annotated[int, msgspec.Meta(ge=0, le=20)] = 0
    classes: tuple[str, ...] | None = None  # left out, any
    pairings: tuple[tuple[str, str], ...] = ()
    barred: tuple[str, ...] = ()  # ids or tags of weapons
    modifiers: tuple[Modifier, ...] = ()
    guards: tuple[Guard, ...] = ()
    detects: Text = ""  # what the `detect` skill finds
    skills: dict[str, tuple[Number, ...]] = {}  # by level, unless a profession has the skill
    skill_bonus: dict[str, Number] = {}  # if a profession has it


class Attack(Record, frozen=True):
    name: str = "attack"
    count: Level = 1
    damage: str = ""  # left out, the game's damage for the creature's HD


class Monster(Record, frozen=True):
    id: Name
    name: Name
    text: Text = ""
    aliases: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    hd: HitDice | None = None
    hd_bonus: Number = 0  # the 1 of "2+1", which adds to its HP
    hd_up_to: HitDice | None = None  # the 11 of "9-11"
    hp: str = ""  # an amount; left out, a d8 for each HD
    attacks: tuple[Attack, ...] = ()  # left out, one
    on_hit: tuple[Step, ...] = ()  # once, after a routine in which a blow landed
    powers: tuple[Power, ...] = ()  # in place of the routine
    guards: tuple[Guard, ...] = ()
    imposes: tuple[Modifier, ...] = ()  # on tests made against it
    aura: tuple[Modifier, ...] = ()  # on every character's tests while it stands
    special: Text = ""  # a few words for its row in a fight
    reminder: Text = ""  # shown on its go: what is left to the GM
    appearing: str = ""
    ac: Number | None = None
    bab: Number | None = None
    luck: Number | None = None
    xp: Count | None = None
    morale: Count | None = None
    cowardly: bool = False  # morale falls with each ally
    initiative: Number = 0
    move: Count | None = None

    def comes_in(self, hd: int | None) -> bool:
        """Whether this is a size of its own, and not one that the GM has made up."""
        return hd is None or (self.hd is not None and self.hd <= hd <= (self.hd_up_to or self.hd))


class Pack(Record, frozen=True):
    """Whole entries from outside the book, as a save carries them."""

    gear: tuple[Gear, ...] = ()
    spells: tuple[Spell, ...] = ()
    monsters: tuple[Monster, ...] = ()
    classes: tuple[Class, ...] = ()
    races: tuple[Race, ...] = ()


class Page(Record, frozen=True):
    """A page of the reference. One with a `reason` is our ruling, and not the book's."""

    name: Name
    text: Text
    reason: Text = ""
    about: tuple[str, ...] = ()  # ids of the entries that it bears on


class Switch(Record, frozen=True):
    id: Name
    text: Text


class HpRow(Record, frozen=True):
    up_to: int
    bab: int
    luck: int
    xp: int


class About(Record, frozen=True):
    """A game's name and small tables."""

    title: str
    notice: str  # the credit that printed sheets carry
    names: tuple[str, ...]
    switches: tuple[Switch, ...]
    instead: dict[str, str]  # for each verb that this game lacks, what to use
    reactions: tuple[str, ...]  # from the lowest roll up
    backgrounds: tuple[str, ...] = ()
    out_of_action: tuple[Power, ...] = ()
    damage_by_hd: tuple[str, ...] = ()
    hp_table: tuple[HpRow, ...] = ()
    only_save: str = ""  # what every danger tests, in a game whose stats are never rolled against
