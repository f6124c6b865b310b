"""What is wanted of a new character."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.model.entries import Class


class CharacterSpec(NamedTuple):
    """What was asked for. The rest is rolled, or chosen well."""

    name: str = ""
    classes: tuple[Class, ...] = ()
    race: str = ""
    level: int = 1
    stats: tuple[int, ...] = ()
    hp: int | None = None
    copper: int | None = None
    spells: Sequence[str] = ()
    weapon: str = ""
    background: str | None = None
    bare: bool = False
    called: str = ""  # in prompts, for one whose name nobody has heard yet

    def their(self, roll: str) -> str:
        """`Brann's STR`, for a prompt."""
        return f"{self.called or self.name}'s {roll}"
