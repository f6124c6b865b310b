"""A party as one immutable value: all that a save holds, and nothing that can be derived.

Timers count down, so that a character can move to a party with another clock.
"""

from typing import Annotated, Literal

import msgspec

from rules.base import limits
from rules.base.quantities import HOUR
from rules.model.entries import Attack, Pack
from rules.model.progress import Progress
from rules.model.vocabulary import (
    Alias,
    Count,
    Effect,
    HitDice,
    Level,
    Name,
    Number,
    Positive,
    Record,
    Seconds,
    Text,
    UsageDie,
)

Score = Annotated[int, msgspec.Meta(ge=1, le=99)]
Fate = Literal["", "fell", "fled", "could not fight"]
Status = Literal["up", "down", "dead"]


class Item(Record, frozen=True):
    """A stack. The die, the flame and the hand belong to the one unit in use."""

    name: Name
    id: str = ""  # its gear entry; none for plain loot
    count: Positive = 1
    equipped: bool = False
    off_hand: bool = False
    plus: Annotated[int, msgspec.Meta(ge=-99, le=99)] = 0
    silver: bool = False
    load: Count | None = None  # for each, in place of the book's
    usage_die: UsageDie | None = None  # what a fresh one has, in place of the book's
    worn_to: UsageDie | None = None
    lit: bool = False
    burned: Seconds = 0
    fired: bool = False  # shot from, since its die was last rolled
    ac: Annotated[int, msgspec.Meta(ge=0, le=99)] | None = None  # in place of the book's
    damage: str = ""  # likewise
    spell: str = ""  # the id of what using it casts, if its name does not say
    charges: Count | None = None
    value: Annotated[int, msgspec.Meta(ge=0, le=limits.COPPER)] | None = None  # copper, for each
    notes: Text = ""
    secret: Text = ""  # the GM's note

    @property
    def in_use(self) -> bool:
        return self.equipped or self.off_hand


Items = Annotated[tuple[Item, ...], msgspec.Meta(max_length=limits.ITEMS)]
Copper = Annotated[int, msgspec.Meta(ge=-limits.COPPER, le=limits.COPPER)]


class Recharge(Record, frozen=True):
    """A limited ability that has been used, and when it comes back."""

    name: Name
    seconds_left: Seconds | None = None
    until: Literal["", "fight", "session"] = ""
    uses_left: Count = 0


class Character(Record, frozen=True, kw_only=True):
    name: Name
    classes: Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=5)]
    race: str = ""
    level: Level = 1
    xp: Count = 0
    hp: Number
    max_hp: Positive
    copper: Copper = 0
    background: Text = ""
    notes: Text = ""
    secret: Text = ""  # the GM's note
    dead: bool = False
    dead_for: Seconds = 0
    benched: bool = False
    master: str = ""  # whose acolyte this is
    facing: Count = 0  # the HD or AC that the GM last called, for a foe who is not listed
    in_the_dark: bool = False  # their light burnt out, and the next is on offer
    hp_rolls: tuple[Count, ...] = ()  # what the latest levels added, oldest first
    drained: tuple[Count, ...] = ()  # the same for levels lost, latest last
    spells: tuple[str, ...] = ()
    memorised: tuple[str, ...] = ()
    stats: dict[str, Score]
    starting: dict[str, Number] = {}  # numbers fixed at creation: MEL and RAN
    slots_spent: dict[str, tuple[Number, ...]] = {}  # by list, then level; below 0 is extra
    items: Items = ()
    effects: tuple[Effect, ...] = ()
    recharging: tuple[Recharge, ...] = ()

    @property
    def status(self) -> Status:
        return "dead" if self.dead else "up" if self.hp > 0 else "down"

    @property
    def has_secrets(self) -> bool:
        return bool(self.secret) or any(item.secret for item in self.items)


class Foe(Record, frozen=True, kw_only=True):
    """A monster in play, summoned ones too. Its numbers are its own, so the GM can edit them."""

    name: Name
    id: str = ""  # its monster entry; none for one made up in play
    group: str = ""  # its name without the number, if that differs
    hp: Number
    max_hp: Positive
    hd: HitDice | None = None
    level: HitDice | None = None  # in a game without HD, in place of the one that its HP gives
    ac: Number | None = None
    bab: Number | None = None
    luck: Number | None = None
    xp: Count | None = None
    morale: Count | None = None
    initiative: Number = 0
    move: Count | None = None
    attacks: tuple[Attack, ...] = ()  # in place of the entry's
    tags: tuple[str, ...] = ()  # likewise
    swarm: Count = 0  # how many it is made of
    member_hd: HitDice = 1
    member_attacks: tuple[Attack, ...] = ()  # for when a swarm splits
    range: str = ""
    notes: Text = ""  # the GM's
    seen: bool = False  # it has shown itself to the players
    hidden: bool = False  # the GM keeps it from them even so
    alias: Alias = ""  # what they take it for
    dead: bool = False
    routed: bool = False
    met_with: str = ""  # the first label of its group, if that belongs to an adventure's place
    effects: tuple[Effect, ...] = ()
    recharging: tuple[Recharge, ...] = ()

    @property
    def status(self) -> Status:
        return "dead" if self.dead else "up" if self.hp > 0 and not self.routed else "down"

    @property
    def kind(self) -> str:
        """Its name without the number."""
        return self.group or self.name

    @property
    def members_left(self) -> int:
        """A swarm dwindles with its HP. Any other foe is one."""
        return max(1, self.swarm * self.hp // self.max_hp)

    @property
    def in_sight(self) -> bool:
        return self.seen and not self.hidden

    @property
    def is_plain(self) -> bool:
        """Whether the players see it for what it is."""
        return self.in_sight and not self.alias


class Carrier(Foe, frozen=True, kw_only=True):
    """Someone or something on the party's side that holds items and money, but has no class."""

    carries: Count | None = None  # warned above this load
    copper: Copper = 0
    in_the_dark: bool = False
    items: Items = ()


class Hireling(Carrier, frozen=True, kw_only=True):
    """Fights as a monster does, whatever they carry."""

    employer: str = ""
    wage: Annotated[int, msgspec.Meta(ge=0, le=limits.COPPER)] = 0  # copper a day
    owed: Annotated[int, msgspec.Meta(ge=0, le=limits.COPPER)] = 0
    share: Annotated[float, msgspec.Meta(ge=0, le=100)] = 0.0  # of treasure; a character's is 1


class Store(Carrier, frozen=True, kw_only=True):
    """A mule, a cart, a chest or a common purse. It is in no fight."""

    hp: Number = 1
    max_hp: Positive = 1


Creature = Character | Foe
Holder = Character | Carrier
Foes = Annotated[tuple[Foe, ...], msgspec.Meta(max_length=limits.FOES)]


def hp_text(creature: Creature) -> str:
    return f"{creature.hp}/{creature.max_hp}"


class FoeMet(Record, frozen=True):
    """What the journal needs of a foe."""

    kind: Name
    known_as: str = ""  # to the players; empty if they never saw it
    fate: Fate = ""


class Fight(Record, frozen=True):
    round: Count = 0  # 0 before initiative
    turn: str | None = None
    swings: Count = 0  # made so far in this go
    acted_early: tuple[str, ...] = ()  # who has acted before their go, once for each swing
    begun: tuple[str, ...] = ()  # whose go had begun in this round, when the GM turned it back
    before: tuple[str, ...] = ()  # who acts before the foes, in order
    after: tuple[str, ...] = ()  # and after them; anyone in neither goes last
    began: Seconds = 0  # the clock, when the first foe was added
    removed: Count = 0  # beaten foes who were tidied off the list
    removed_xp: Count = 0  # and what they were worth
    departed: tuple[FoeMet, ...] = ()  # and who they were
    morale_checks: Count = 0
    only_falls: bool = False  # offer to stop a blow only if it would fell someone
    reaction_rolls: Count = 0
    reaction_shift: Number = 0
    left_unknown: tuple[str, ...] = ()  # the names of foes who left while hidden or disguised
    labels: dict[str, Count] = {}  # the highest number given out in each group
    foes: Foes = ()


class GameSession(Record, frozen=True):
    """An evening's play, and its part of the journal."""

    session: Count  # its number
    date: str = ""  # the real one, as 2027-01-31
    last_played: str = ""  # if that was later
    text: str = ""  # a line for each entry


class Party(Record, frozen=True):
    name: Name
    game: str
    clock: Seconds = 8 * HOUR  # since midnight before day 1
    house: tuple[str, ...] = ()
    notes: Text = ""
    place: str = ""  # the name of where it is, which is the GM's
    characters: Annotated[tuple[Character, ...], msgspec.Meta(max_length=limits.CHARACTERS)] = ()
    summoned: Foes = ()
    hirelings: Annotated[tuple[Hireling, ...], msgspec.Meta(max_length=limits.CHARACTERS)] = ()
    stores: Annotated[tuple[Store, ...], msgspec.Meta(max_length=limits.CHARACTERS)] = ()
    fight: Fight | None = None
    homebrew: Pack | None = None
    adventure: Progress | None = None
    past_adventures: tuple[Progress, ...] = ()
    journal: tuple[GameSession, ...] = ()

    @property
    def active(self) -> tuple[Character, ...]:
        return tuple(character for character in self.characters if not character.benched)

    @property
    def foes(self) -> tuple[Foe, ...]:
        return self.fight.foes if self.fight else ()

    @property
    def everyone(self) -> tuple[Creature, ...]:
        return (*self.characters, *self.hirelings, *self.summoned, *self.stores, *self.foes)

    @property
    def holders(self) -> tuple[Holder, ...]:
        return (*self.characters, *self.hirelings, *self.stores)

    def named(self, name: str | None) -> Creature | None:
        return next((creature for creature in self.everyone if creature.name == name), None)


def renames(before: Party, after: Party) -> dict[str, str]:
    """The new name of each creature that has kept its place and lost its name."""
    old, new = ([creature.name for creature in party.everyone] for party in (before, after))
    if old == new or len(old) != len(new):
        return {}
    both = set(old) & set(new)
    return {was: now for was, now in zip(old, new, strict=True) if both.isdisjoint((was, now))}
