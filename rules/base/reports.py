"""What the rules hand back: plain values that a screen, the shell or a page can draw."""

from typing import Any, Literal, NamedTuple

from rules.base.text import percent

# A handover says whose go it is, and an arrival that foes have come.
Tone = Literal["", "good", "bad", "warn", "note", "handover", "arrival"]
Shown = Literal["outcome", "dice", "need"]  # what players see of a roll, with those before it


class Retraction(NamedTuple):
    """Names to take out of what the players have read since a moment. An empty stand-in hides."""

    since: int
    stand_ins: tuple[tuple[str, str], ...]


class Roll(NamedTuple):
    """A roll that the table watches, for a front end to lay out as it likes."""

    doing: str  # `Brann attacks Goblin 2`
    outcome: str  # `hits`; empty for an amount or a table's entry, which its line tells
    passed: bool
    dice: tuple[int, ...] = ()  # none when the outcome was stated, or needed no roll
    kept: int = 0  # the one that counts
    sides: int = 20
    need: str = ""  # as `Odds.window`
    heard: str = ""  # `doing`, as the players may read it
    shown: Shown = "dice"
    extent: str = ""  # with no foe's number to meet: `anything up to HD 7`
    note: str = ""  # for the GM: `Advantage: backstab`
    window: tuple[int, int] | None = None  # the lowest and highest faces that meet `need`
    is_swayed: bool = True  # by the state of those whom its line names; a burning torch's is not

    @classmethod
    def needing(
        cls, doing: str, outcome: str, face: int, sides: int, low: int, high: int, heard: str = ""
    ) -> "Roll":
        """One that passes from `low` to `high`. With no `heard`, it is the GM's alone."""
        odds = Odds(low, None if 2 < low <= high == sides else high, low <= high)
        window = (low, high) if low <= high else None
        numbers = (low <= face <= high, (face,), face, sides, odds.window)
        return cls(doing, outcome, *numbers, heard, "need", window=window)


class Line(NamedTuple):
    """A line of the log. Histories hold its fields in this order, so a new one goes last."""

    clock: int
    text: str
    tone: Tone = ""
    players: str = ""  # what the players may read of it; empty for nothing
    retraction: Retraction | None = None
    follows: bool = False  # it is not the first line of its action
    roll: Roll | None = None
    by: str = ""  # the character whose player did it. Empty: the GM
    takes_back: bool = False  # it reverses that player's previous action

    @property
    def has_verdict(self) -> bool:
        """Whether it has a roll whose record tells as much as its text."""
        return bool(self.roll and self.roll.outcome)

    @property
    def signed(self) -> str:
        """The text, and on an action's first line the player who made it."""
        return f"{self.text} (by {self.by})" if self.by and not self.follows else self.text


class Odds(NamedTuple):
    """What a die must show, and how likely that is."""

    low: int
    high: int | None  # None: `low` or more
    chance: float
    automatic: bool = False  # no die is rolled

    @property
    def window(self) -> str:
        """`2-16`, `12+`, `always` or `never`."""
        if self.automatic or not self.chance:
            return "always" if self.automatic else "never"
        if self.high is None:
            return f"{self.low}+"
        return str(self.high) if self.low == self.high else f"{self.low}-{self.high}"

    def __str__(self) -> str:
        rolled = self.chance and not self.automatic
        return f"{self.window} {percent(self.chance)}" if rolled else self.window


ALWAYS = Odds(1, None, 1.0, automatic=True)


class Derived(NamedTuple):
    """A number with its parts: AC 12 = Leather 9 + Small Shield 1 + DEX 2."""

    name: str
    value: int
    parts: tuple[tuple[str, int], ...] = ()
    style: str = "{}"
    note: str = ""  # in place of a sum that would only puzzle

    @classmethod
    def of(cls, name: str, *parts: tuple[str, int], style: str = "{}") -> "Derived":
        """The sum. After the first, like parts are merged and those that add nothing left out."""
        merged: dict[str, int] = {}
        for why, value in parts[1:]:
            merged[why] = merged.get(why, 0) + value
        kept = (parts[0], *(part for part in merged.items() if part[1]))
        return cls(name, sum(value for _, value in kept), kept, style)

    @property
    def shown(self) -> str:
        return self.style.format(self.value)

    @property
    def working(self) -> str:
        if self.note or not self.parts:
            return self.note
        (label, first), *rest = self.parts
        more = "".join(f" {'-' if n < 0 else '+'} {why} {abs(n)}" for why, n in rest)
        return f"{label} {first}{more}"


class Option(NamedTuple):
    """One thing that can be picked, by a key, a click, or its name."""

    label: str
    value: Any
    detail: str = ""
    aliases: tuple[str, ...] = ()
    exact: bool = False  # typed, it needs its whole name
    full_names: tuple[str, ...] = ()  # other names, which count only when typed whole
    dim: bool = False  # possible, but it would draw a warning
    players: tuple[str, str] | None = None  # their label and detail, if these differ


GM_ONLY = ("", "")  # as an option's `players`


class Offer(NamedTuple):
    """Something that applies just now, and the verb that does it."""

    label: str
    verb: str
    args: dict[str, Any]


class Row(NamedTuple):
    cells: tuple[str, ...]
    edit: Offer | None = None  # what changes it
    tone: Tone = ""
    progress: float | None = None  # towards what its last cell names, from 0 to 1
    id: Literal["", "xp", "load"] = ""  # of one that a sheet may give a place of its own


class Section(NamedTuple):
    """A titled table, or prose, or both."""

    title: str
    rows: tuple[Row, ...] = ()
    text: str = ""
    header: tuple[str, ...] = ()
    named: bool = False  # a row is a thing and a word about it, not a label and its value


class Report(NamedTuple):
    """What a verb did or found. `data` is its JSON, beside the log."""

    lines: tuple[Line, ...] = ()
    data: dict[str, Any] | None = None
    sections: tuple[Section, ...] = ()
    document: str = ""  # an export, for standard output
