"""The words in which books say what spells, features and monsters do.

An *amount* is dice notation in which a capital L is the user's level or HD: `Ld6`, `2d6 + L`.
A *span* is an amount and a unit: `1 hour`, `1d4 rounds`, `L x 10 minutes`.
A *tag* is a lower-case word for a circumstance: `poison`, `fire`, `evil`, `magic`, `axe`.
"""

from __future__ import annotations

from typing import Annotated, Literal

import msgspec

from rules.base import limits
from rules.base.dice import Dice, at_level, parse

STATS = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
NO_SPAN = ("dismissed", "special", "concentration", "instant", "permanent")  # as a duration

Name = Annotated[str, msgspec.Meta(min_length=1, max_length=limits.NAME + 20)]
Alias = Annotated[str, msgspec.Meta(max_length=limits.NAME + 20)]
Text = Annotated[str, msgspec.Meta(max_length=limits.TEXT)]
Number = Annotated[int, msgspec.Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Count = Annotated[int, msgspec.Meta(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=limits.NUMBER)]
Level = Annotated[int, msgspec.Meta(ge=1, le=limits.LEVEL)]
HitDice = Annotated[int, msgspec.Meta(ge=1, le=limits.DICE)]
Seconds = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
UsageDie = Literal[4, 6, 8, 10, 12, 20]
Growing = Number | str | tuple[Number, ...]  # a number, an amount, or a row for each level


def grown(value: Growing, level: int) -> int:
    """What a value with no dice in it comes to at this level."""
    if isinstance(value, int):
        return value
    if isinstance(value, str):
        return int(at_level(value, level).total(()))
    return value[min(level, len(value)) - 1]


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Everything that is read from TOML, or written to it."""


class Modifier(Record, frozen=True):
    """A change to a number, or to the rolls made with it.

    `to` takes the six stats, `AC`, `LUCK`, `attack` (MEL, RAN or BAB), `defence`, `save` (any
    test of the six stats), `resist` (such a test to escape harm), `spell` (a caster's test),
    `test` (every test), `attacks` (how many a go), `move`, a percent skill, `damage` (of a
    blow), `critical` (how many more numbers are one) or `reaction`.
    """

    to: tuple[str, ...]
    add: Growing = 0  # with dice in it only for `damage`
    times: Level = 1
    set: Number | None = None  # lowers a stat to this
    cap: Number | None = None  # `add` raises the number no further than this
    edge: Literal["", "advantage", "disadvantage"] = ""
    when: tuple[str, ...] = ()  # only if the foe, harm or weapon has one of these tags or ids

    def for_level(self, level: int) -> Modifier:
        """With `add` worked out, to a number or to plain dice."""
        if isinstance(self.add, int):
            return self
        dice = at_level(self.add, level) if isinstance(self.add, str) else None
        add = dice.text if dice and dice.terms else grown(self.add, level)
        return msgspec.structs.replace(self, add=add)

    @property
    def bonus(self) -> int:
        """`add`, once it has been worked out to a number."""
        return self.add if isinstance(self.add, int) else 0

    @property
    def dice(self) -> Dice:
        """`add`, once it has been worked out, with any dice."""
        return parse(str(self.add))


class Guard(Record, frozen=True):
    """An immunity. A blow is tagged `weapon`, with its gear's tags and `magic`, `+2` or `silver`
    as they apply; a spell is tagged `spell` and `magic`, with its own tags.
    """

    against: tuple[str, ...]
    unless: tuple[str, ...] = ()
    takes: Literal["none", "half", "one"] = "none"  # "none" also stops what is not damage
    text: Text = ""  # what the log says


class Effect(Record, frozen=True):
    """Something that lasts. A book leaves out the name to use that of the spell or power."""

    name: str = ""
    text: Text = ""
    # What cures it. With a rule behind them: `light`, `silence`, `charm`, `petrified`, `away`,
    # `concentration` and `unraisable`.
    tags: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    guards: tuple[Guard, ...] = ()
    helpless: bool = False  # cannot act
    no_healing: bool = False
    stacks: bool = False  # a second dose adds to the first
    vanishes: bool = False  # its bearer, a summoned creature, leaves when it ends
    until: Literal["", "sleep", "attack", "hurt", "fight", "source-go", "go"] = ""
    every: str = ""  # "go" or a span: how often `shake` and `repeat` happen
    shake: str = ""  # the stat whose test may end it; as `Step.save`
    repeat: tuple[Step, ...] = ()
    then: tuple[Step, ...] = ()  # when its time runs out, or its source's go comes
    on_death: tuple[Step, ...] = ()
    pool_when: tuple[str, ...] = ()  # the pool absorbs only harm with one of these tags
    # The rest is filled in during play.
    seconds_left: Seconds | None = None
    pool: Count = 0
    count: Count = 0
    source: str = ""
    source_level: Positive = 1
    elapsed: Seconds = 0  # since `every` last came round
    # Timers move as each round ends, and these hold one back to the right go of the next.
    began_on: str = ""  # whose go it was
    late: bool = False  # its bearer's go had come already
    repeat_due: bool = False
    on_arrival: tuple[Step, ...] = ()  # what its bearer's spell does to newcomers


class Summon(Record, frozen=True):
    name: str = ""
    monster: str = ""  # an id; without one, a plain creature of `hd` or `hp`
    count: str = "1"
    hd: str = ""
    hp: str = ""
    hostile: bool = False


class Step(Record, frozen=True):
    """One thing that happens to each target: who qualifies, how they avoid it, and what follows."""

    on: Literal["targets", "self", "allies", "foes"] = "targets"
    min_hd: str = ""
    max_hd: str = ""
    max_hp: str = ""
    max_str: Number | None = None  # spares a character who is stronger
    only: tuple[str, ...] = ()  # spares a creature whose tags include none of these
    # Only after a monster's routine:
    hits: Count = 1  # at least this many blows landed
    attack: str = ""  # the attack of this name landed
    roll_up_to: Count = 0  # a defence roll was this low
    felled: bool = False  # the target went down
    wounded: bool = False  # the target lost HP
    # Avoiding it:
    tags: tuple[str, ...] = ()
    save: str = ""  # a stat, LUCK, or "spell" for the caster's own stat
    half: bool = False  # a save halves the damage
    attack_roll: bool = False  # it must also hit, at `bab` or the attacker's own
    bab: Number | None = None
    chance: Count = 0  # percent that it works at all
    # What follows:
    cures: tuple[str, ...] = ()  # ends effects with these tags; a spell's has `spell` and its list
    cures_one: bool = False  # only one such effect, which the user picks
    raises: str = ""  # back to life with 1 HP, if dead no longer than this span, or "any"
    damage: str = ""
    missiles: str = ""  # this many lots of `damage`, shared among the targets
    heal: str = ""
    effect: Effect | None = None
    lasts: str = ""  # as `Power.duration`, which it replaces
    pool: str = ""  # the effect absorbs this much damage
    bonus: str = ""  # rolled, to be the `add` of the effect's modifiers
    tally: str = ""  # a number of `unit`s to announce, which the effect also keeps
    unit: str = ""
    fells: Literal["", "down", "dead", "routed"] = ""
    drains: Count = 0  # levels
    restores: bool = False  # every drained level
    lose: dict[str, Count] = {}  # points of stats, for good
    lower_to: dict[str, Count] = {}
    slot: bool = False  # one more spell slot, of a chosen level
    reaction: bool = False
    summon: Summon | None = None  # stays for the duration
    becomes: str = ""  # a monster's id
    say: Text = ""  # a line for the log; {name} is the target


class Power(Record, frozen=True, kw_only=True):
    """Something that a creature can do: the shape of spells, features and monsters' specials.

    With a duration and no `does`, it leaves a timer on its targets, or on its user.
    """

    name: Name
    text: Text = ""
    tags: tuple[str, ...] = ()
    # "self" and "party" ask nothing; "ally", "foe" and "anyone" are one creature;
    # "foes" is several opponents; "area" is several of either side, or nobody.
    targets: Literal["self", "party", "ally", "foe", "anyone", "foes", "area"] = "self"
    count: str = ""  # how many targets
    hd_budget: str = ""  # takes targets up to this many HD in all, weakest first
    hp_budget: Count = 0  # the same, up to this many times the user's maximum HP
    disbelieve: bool = False  # each target first gets a save against all of it
    # A span; "dismissed", "special" or "concentration" for no set end; "instant" or "permanent".
    duration: str = ""
    does: tuple[Step, ...] = ()
    times: Level = 1
    sustained: bool = False  # while its timer runs, it can be turned on new targets for free
    variations: tuple[Power, ...] = ()  # each replaces whichever of these keys it gives
    per: str = ""  # comes back after this span, or each "fight", "day" or "session"
    uses: str = "1"
    casts: str = ""  # a list and a level, as "arcane 1": the user picks one such spell

    @property
    def is_lasting(self) -> bool:
        """Whether it runs for a time, and is neither over at once nor for good."""
        return self.duration not in ("", "instant", "permanent")

    @property
    def is_offensive(self) -> bool:
        return self.targets in ("foe", "foes", "area")
