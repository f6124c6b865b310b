"""How far a party has come in an adventure. The adventure itself stays in its file."""

from rules.model.entries import Attack
from rules.model.vocabulary import (
    Alias,
    Count,
    Effect,
    HitDice,
    Number,
    Positive,
    Record,
    Seconds,
    Text,
)

EXAMPLE, SOLO = "example", "solo"  # in place of a file, for those that come with tgh


class Survivor(Record, frozen=True):
    """A foe who outlasted a fight, as it was left."""

    max_hp: Positive | None = None  # none, if it was left in another shape
    wounds: Count = 0
    heals_at: Seconds = 0  # by the clock
    hd: HitDice | None = None
    level: HitDice | None = None
    hidden: bool = False
    alias: Alias = ""
    name: Alias = ""  # if the GM gave it one
    notes: Text = ""
    # As the GM may have edited them. Like `max_hp`, they are not kept from another shape.
    ac: Number | None = None
    bab: Number | None = None
    luck: Number | None = None
    xp: Count | None = None
    morale: Count | None = None
    initiative: Number | None = None
    move: Count | None = None
    attacks: tuple[Attack, ...] = ()
    tags: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()  # with their timers as they stood at `left_at`
    left_at: Seconds = 0
    label: str = ""  # in that fight, by which its own spells name their source

    def __hash__(self) -> int:
        """Forecasts are kept by group, and an effect's steps cannot be hashed."""
        return hash((self.max_hp, self.wounds, self.heals_at, self.hd))


# In a stat line, what follows this is about the creature, and none of it is read for numbers.
BEFORE_DESCRIPTION = "\n¶ "


class FoeGroup(Record, frozen=True):
    """Foes who have yet to be met."""

    text: Text  # as the adventure has it
    count: Text  # a number, or dice
    name: Text  # of one
    monster: str = ""  # its id in the book, or else
    stat_line: Text = ""
    met_before: bool = False  # these are the survivors of a fight
    survivors: tuple[Survivor, ...] = ()


class MetGroup(Record, frozen=True):
    """One of a place's groups that is in the fight, or that outlasted one."""

    name: Text  # of one
    met_with: str = ""  # as its members have it, while the fight lasts
    standing: Count = 0  # once it is over
    monster: str = ""  # the id that its members began the fight with
    survivors: tuple[Survivor, ...] = ()  # but for those of a swarm that was in plain view


class PlaceRecord(Record, frozen=True):
    visited: bool = False
    met: tuple[str, ...] = ()  # a name for each group
    taken: tuple[str, ...] = ()
    unbeaten: tuple[MetGroup, ...] = ()


class Progress(Record, frozen=True):
    file: str = ""  # none, for a party that only rolls on tables
    title: str = ""
    place: str = ""  # the key of its heading
    entered: Seconds = 0  # the clock, when the party came in
    checked: Seconds = 0  # and at the last wandering check
    # From the tables, since the party last moved:
    rolled: Text = ""
    foes: tuple[FoeGroup, ...] = ()
    treasure: tuple[Text, ...] = ()
    pasted_table: Text = ""
    rooms: tuple[Text, ...] = ()  # of a solo delve, in Markdown
    places: dict[str, PlaceRecord] = {}  # by key
