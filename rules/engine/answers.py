"""What a port has been told and has rolled, each under what it was about.

So an action can be run again on a party that has changed, and keep whatever still applies.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from rules.base.dice import Term
from rules.base.errors import Refused
from rules.base.reports import Option

Key = tuple[Hashable, int]  # a topic, and which time it came up in one run
Result = Sequence[int] | bool  # a number for each term, or a stated outcome


class Outdated(Refused):
    """The party has changed, so that an answer or a roll no longer fits it."""

    def __init__(self, why: str, players: str = "") -> None:
        super().__init__(why)
        self.players = players or why  # which may yet name a foe that they cannot see


class Throw(NamedTuple):
    """One roll."""

    terms: tuple[Term, ...]
    why: str
    need: str = ""
    who: str = ""  # the character whose player makes it
    topic: Hashable = None  # what it is, if `why` may be worded otherwise next time
    heard: str = ""  # the players' wording of `why`, if it has another
    label: str = ""  # among several that are asked for together
    players_label: str = ""
    may_lapse: bool = False  # the action makes sense without it
    own_need: str = ""  # what can be said of `need` without any foe's numbers
    edge: str = ""  # for a player: why there are two dice, and which of them counts

    def outdated(self, how: str) -> Outdated:
        heard = f"“{self.heard or self.why}”" if self.who else "A roll"
        return Outdated(f"“{self.why}” {how}.", f"{heard} {how}.")


class Rolled(NamedTuple):
    throw: Throw
    result: Result

    def part_for(self, throw: Throw) -> Result | None:
        """A die holds whatever it now needs, but a stated outcome only for the same need."""
        if isinstance(self.result, bool):
            return self.result if throw.need == self.throw.need else None
        shared = min(len(throw.terms), len(self.throw.terms))
        return self.result[:shared] if throw.terms[:shared] == self.throw.terms[:shared] else None

    def is_like(self, throw: Throw) -> bool:
        """Whether it is the same person's same kind of roll, at any target."""
        return _kind_of(self.throw) == _kind_of(throw) and self.part_for(throw) is not None


def _kind_of(throw: Throw) -> tuple[str, str]:
    is_check = throw.need or throw.terms[0].sides == 20
    return throw.who, "" if is_check else re.sub("[0-9]", "", throw.why)


class Said(NamedTuple):
    """An answer, with the labels or the text that it came from."""

    value: Any
    question: str
    picked: tuple[Option, ...] | None = None
    typed: str | None = None
    current: str = ""  # what it was to replace
    may_lapse: bool = False

    def afresh(
        self, options: Sequence[Option], read: Callable[[str], Any] | None, several: bool
    ) -> Any:
        """The same answer, in the values of the party as it now is."""
        if self.picked is not None:
            values = tuple(_same_option(old, options).value for old in self.picked)
            return values if several else values[0]
        return read(self.typed) if read and self.typed is not None else self.value


def _same_option(old: Option, options: Sequence[Option]) -> Option:
    named = [option for option in options if option.label == old.label]
    found = [option for option in named if option.value == old.value] or named
    if len(found) != 1 and not (found and found[0].value == old.value):
        heard = old.players[0] if old.players else old.label
        raise Outdated(
            *(f"{label or 'That'} is no longer a choice." for label in (old.label, heard))
        )
    return found[0]


class Picked(NamedTuple):
    """Something random that is no roll of the game's."""

    value: Any


class Noted(NamedTuple):
    """How the questions were to be put."""

    value: bool


Answer = Rolled | Said | Picked | Noted
