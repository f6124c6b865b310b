"""What each game shows that the other does not. Each has a subclass, in its `view.py`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple

from rules.base.reports import Offer, Row
from rules.engine.game import Game, Play
from rules.model.party import Character, Creature, Foe


class MenuEntry(NamedTuple):
    """One of a game's own verbs, on a creature's menu."""

    applies: object
    words: str
    verb: str
    before: str  # the shared verb that it comes ahead of


class GameView(ABC):
    attack_numbers: ClassVar[tuple[str, ...]]  # the names of what says how well they hit

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def to_hit(self, play: Play, name: str) -> tuple[str, ...]:
        """The `attack_numbers` as they stand, with weapon and spells."""

    def to_hit_by_name(self, play: Play, name: str) -> dict[str, str]:
        return dict(zip(self.attack_numbers, self.to_hit(play, name), strict=True))

    @abstractmethod
    def facts(self, character: Character) -> list[Row]:
        """The sheet's lines that are no sums: damage, XP, what comes next."""

    def abilities(self, character: Character) -> dict[str, str]:
        """Limited abilities that everyone has, and when each spent one comes back."""
        return {}

    def stat_note(self, score: int) -> str:
        return ""

    @abstractmethod
    def json_fields(self, play: Play, creature: Creature) -> dict[str, Any]: ...

    def offers(self, play: Play, selected: str) -> list[Offer]:
        """What the moment calls for, so that nobody has to remember it."""
        return []

    @abstractmethod
    def routine(self, play: Play, foe: Foe) -> str: ...

    @abstractmethod
    def menu_entries(self, play: Play, creature: Creature) -> Iterable[MenuEntry]: ...


@lru_cache(maxsize=8)
def view_of(game: Game) -> GameView:
    view: GameView = game.part("view").VIEW(game)
    return view
