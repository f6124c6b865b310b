"""The blows of several foes, which are resolved together."""

from typing import NamedTuple

from msgspec import Struct, field


class BlowId(NamedTuple):
    """Names a blow in every playing of a phase."""

    attacker: str
    target: str
    number: int  # among this attacker's blows at this target


class Blow(Struct):
    id: BlowId
    what: str  # the attacker, or its attack: "Ghoul 2's bite"
    is_defended: bool  # its target rolls, so that a pass is a miss
    is_open: bool = True  # its dice are being rolled
    damage: int | None = None  # None for a miss
    stoppers: tuple[str, ...] = ()  # who could keep it from its target

    def with_attacker_as(self, kind: str) -> str:
        """`Ghoul's bite`, so that the blows of like foes read alike."""
        return self.what.replace(self.id.attacker, kind, 1)


class Phase(Struct):
    """One playing of the blows. A game's attacks report to it."""

    stops: dict[BlowId, str]  # who has chosen to stop which
    blows: list[Blow] = field(default_factory=list)

    def begin_blow(self, attacker: str, target: str, what: str, is_defended: bool) -> None:
        last = self.blows[-1].id if self.blows else None
        number = last.number + 1 if last and last[:2] == (attacker, target) else 0
        self.blows.append(Blow(BlowId(attacker, target, number), what, is_defended))

    def end_blow(self, damage: int | None) -> None:
        self.blows[-1].is_open, self.blows[-1].damage = False, damage
