"""What each game must answer, and an action played under one.

Outside a game's folder, nothing asks which game it is.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from importlib import import_module
from types import ModuleType
from typing import ClassVar, Literal, NamedTuple

from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.base.reports import Derived, Odds, Option
from rules.engine.action import Action
from rules.engine.character_spec import CharacterSpec
from rules.engine.circumstances import How, Test
from rules.engine.phase import Phase
from rules.engine.port import Port
from rules.model.book import Book
from rules.model.entries import Attack, Class, Feature, Gear, Monster, Spell
from rules.model.party import Character, Creature, Foe, Party
from rules.model.profile import Profile, ProfileCache, answers_to


class Burden(NamedTuple):
    load: int
    easy: int | None = None  # encumbered above this
    limit: int | None = None  # warned above this

    @property
    def excess(self) -> int:
        return 0 if self.easy is None else max(0, self.load - self.easy)

    @property
    def over_limit(self) -> bool:
        return self.limit is not None and self.load > self.limit

    def __str__(self) -> str:
        most = self.limit if self.easy is None else self.easy
        return str(self.load) if most is None else f"{self.load}/{most}"


class Matchup(NamedTuple):
    """What a character needs against one foe, for those who roll real dice."""

    hits: Odds
    defence: Odds
    foe_rolls: bool = False  # `defence` is the foe's roll to hit, not theirs to defend
    swings: int = 1
    immunity: Literal["", "none", "half", "one"] = ""  # what gets through it
    hit_edge: int = 0  # 1 for Advantage, -1 for Disadvantage
    defence_edge: int = 0


class FoeNumber(NamedTuple):
    """The bounds of one of a foe's numbers, and what the book calls it."""

    low: int = -99
    high: int = 99
    printed_as: tuple[str, ...] = ()


class Game(ABC):
    """A game's rules, where the games differ. Its wording is in its `view.py`."""

    round_seconds: ClassVar[int]
    lowest_hp: ClassVar[int]
    top_level: ClassVar[int]
    most_classes: ClassVar[int] = 1
    class_word: ClassVar[str]
    called_number: ClassVar[str]  # what a GM calls of a foe who is not listed: "HD" or "AC"
    test_to_end_paralysis: ClassVar[str] = ""  # made on each go, where the cause sets no time
    has_xp: ClassVar[bool] = False
    daily_rests: ClassVar[tuple[str, ...]]  # what rest gives once a day; no news when it is back
    fixed_number_names: ClassVar[tuple[str, ...]] = ()  # those that are set at creation, and stored
    grants: ClassVar[tuple[str, ...]] = ()  # the rules that a class feature can switch on
    spell_level_word: ClassVar[str]
    foe_size: ClassVar[str]  # all that a new foe needs: "hd" or "hp"
    foe_fields: ClassVar[dict[str, FoeNumber]]  # the numbers that this game's foes have
    side_initiative: ClassVar[bool] = False  # the party goes first or last, as one
    resists_every_spell: ClassVar[bool] = False  # a character tests against any that a foe casts
    ranges: ClassVar[tuple[str, ...]] = ()

    def __init__(self, book: Book, house: Collection[str] = ()) -> None:
        self.book, self.house = book, frozenset(house)
        self.profile = ProfileCache(book).profile_of

    def part(self, name: str) -> ModuleType:
        """A module of this game's folder, imported on use: its `view`, or its `creation`."""
        return import_module(f"rules.games.{GAMES[self.book.game]}.{name}")

    def lacks(self, verb: str) -> Refused:
        about = self.book.about
        return Refused(f"{about.title} has no `{verb}`. {about.instead.get(verb, '')}".strip())

    # Characters

    @abstractmethod
    def create(self, play: Play, spec: CharacterSpec) -> Character:
        """The game's own part of `creation.make_character`."""

    @abstractmethod
    def armour_class(self, character: Character) -> Derived: ...

    @abstractmethod
    def numbers(self, character: Character) -> list[Derived]:
        """What the sheet derives, the two or three most used first."""

    @abstractmethod
    def numbers_as_rolled(self, character: Character) -> list[Derived]:
        """`numbers` as a roll would now use them: with the weapon in hand, and every spell."""

    def added_to_tests(self, character: Character, stat: str) -> list[tuple[str, int]]:
        """What a test of it adds to a score, by source."""
        return []

    def fixed_numbers(self, character: Character) -> dict[str, int]:
        """The stored starting values of any `numbers` that are fixed at creation."""
        return {}

    @abstractmethod
    def burden(self, character: Character) -> Burden: ...

    def bundle(self, gear: Gear) -> int:
        return gear.bundle

    def misfit(self, character: Character, gear: Gear) -> str:
        """Why this is not for them, or nothing."""
        if gear.kind == "gear":
            return ""
        profile = self.profile(character)
        lists = [c.weapons if gear.kind == "weapon" else c.armour for c in profile.classes]
        if not any(allowed is None or answers_to(gear, allowed) for allowed in lists):
            return f"not for {'/'.join(class_.name for class_ in profile.classes)}"
        if profile.race and answers_to(gear, profile.race.barred):
            return f"not for {profile.race.name}"
        return ""

    @abstractmethod
    def level_up(self, play: Play, name: str) -> None: ...

    @property
    def foes_have_levels(self) -> bool:
        """In place of HD."""
        return "hd" not in self.foe_fields

    def earned_level(self, character: Character) -> bool:
        """Whether they share in a level given to the party. An acolyte follows their master."""
        return not character.master and not character.dead

    def award_xp(self, play: Play, name: str, xp: int) -> None:
        raise Refused("This game has no XP. When the GM gives a level, take it with `level`.")

    def treasure_found(self, play: Play, name: str, copper: int) -> None:
        return

    @abstractmethod
    def rest(self, play: Play, slept: bool) -> None:
        """The healing that follows a rest or a sleep."""

    def heals_by_rest(self, creature: Creature) -> bool:
        return not creature.dead

    def use_feature(self, play: Play, name: str, feature: Feature) -> bool:
        """Carry out a feature that `grants` something to do. False if it grants no such thing."""
        return False

    # Magic

    def slot_row(self, character: Character, class_: Class) -> tuple[int, ...]:
        return class_.slots[min(character.level, len(class_.slots)) - 1] if class_.slots else ()

    def regains_slots(self, play: Play, name: str) -> bool:
        """Whether this sleep restores the slots that they have spent."""
        return True

    def memory(self, character: Character) -> int:
        """How many spells they can memorise."""
        return 0

    def casting_warning(self, character: Character, spell: Spell) -> str:
        return ""

    # Tests

    @abstractmethod
    def tests(self, play: Play, name: str) -> list[Option]:
        """What can be tested, with the odds. A value is what `test` takes."""

    @abstractmethod
    def odds_of_test(self, play: Play, name: str, what: Test) -> Odds: ...

    @abstractmethod
    def test(self, play: Play, name: str, what: Test, how: How) -> bool: ...

    @abstractmethod
    def resists(
        self, play: Play, source: str, target: str, save: str, tags: Sequence[str], effect: str = ""
    ) -> bool:
        """Whether the target escapes something that `source`, who may be gone, did to them.

        `effect` names it, if it is one that they already bear.
        """

    @abstractmethod
    def takes_hold_elsewhere(self, play: Play, caster: str, spell: str, save: str) -> bool:
        """Make, or announce, the test for a spell on someone who is not listed."""

    @abstractmethod
    def ways_to_test(self, play: Play, name: str, what: Test) -> list[Option]:
        """The `How`s on offer, with the odds of each."""

    @abstractmethod
    def ways_to_attack(self, play: Play, name: str, target: str) -> list[Option]:
        """The `How`s on offer, with the odds of each. With no target, for one not listed."""

    # Fights

    @abstractmethod
    def hd(self, creature: Creature) -> int:
        """Hit Dice, or level: the measure by which spells choose."""

    @abstractmethod
    def wounded_to(self, creature: Creature, hp: int) -> tuple[int, bool]:
        """The HP at which a blow leaves them, and whether they are dead."""

    def fallen(self, creature: Creature) -> str:
        """The word for someone who is not up."""
        if isinstance(creature, Foe) and creature.routed and not creature.dead:
            return "routed"
        return "dead" if creature.dead else "down"

    @abstractmethod
    def make_foe(self, play: Play, monster: Monster, hd: int | None, hp: int | None) -> Foe: ...

    def add_swarm(
        self, play: Play, monster: Monster, count: int, hd: int | None, hp: int | None
    ) -> str:
        raise self.lacks("swarm")

    @abstractmethod
    def main_numbers(self, play: Play, foe: Foe) -> dict[str, int]:
        """The one or two that are needed to fight it, under the book's names."""

    @abstractmethod
    def blows(self, play: Play, foe: Foe) -> list[Attack]:
        """A foe's routine, with the damage of each attack filled in."""

    @abstractmethod
    def matchup(self, play: Play, name: str, foe: str) -> Matchup: ...

    @abstractmethod
    def swings(self, play: Play, name: str) -> int:
        """How many attacks a character has in this round."""

    @abstractmethod
    def attack(self, play: Play, attacker: str, target: str, how: How) -> bool:
        """A character's one swing, or a foe's whole routine. True if anything landed."""

    def can_stop_blows(self, play: Play) -> bool:
        """Whether anyone might choose to stop a blow that has landed."""
        return False

    def offer_stops(self, play: Play, phase: Phase, asked: set[str]) -> bool:
        """Ask those not yet `asked` which blows they stop. True as soon as one stops any."""
        return False

    @abstractmethod
    def morale(self, play: Play, foe: Foe) -> int | None:
        """The most that 2d6 can show with the foe still fighting."""

    @abstractmethod
    def attack_unlisted(self, play: Play, name: str, how: How) -> bool | None:
        """One swing at someone who is not listed. None if only the GM can say whether it hit."""

    @abstractmethod
    def unlisted_matchup(self, play: Play, name: str) -> Matchup:
        """Against the number last called, or against none."""

    @abstractmethod
    def lands(self, play: Play, source: str, target: str, bab: int | None, why: str) -> bool:
        """One more attack roll, as for a sting."""

    @abstractmethod
    def initiative(self, play: Play) -> list[str]:
        """Those of the party who act before the foes."""

    @property
    def initiative_each_round(self) -> bool:
        return False

    @abstractmethod
    def reaction(self, play: Play, speaker: str, whose: str = "") -> None: ...

    @abstractmethod
    def after_fight(self, play: Play, subdued: Collection[str]) -> None:
        """Settle up, while the foes are still listed. `subdued` could not fight as it was ended."""


class Play(Action):
    """An action in progress, under one game's rules. Every rule takes one."""

    def __init__(self, game: Game, party: Party, port: Port | None = None) -> None:
        self.game = game
        self.phase: Phase | None = None  # while several foes attack together
        super().__init__(game.book, party, port)

    def profile(self, name: str) -> Profile:
        return self.game.profile(self.creatures[name])

    def able(self, names: Sequence[str]) -> list[str]:
        """Those who are standing, and free to act."""
        return [name for name in self.standing(names) if not self.profile(name).helpless]

    def require_able(self, name: str) -> None:
        creature = self.creatures[name]
        if creature.status != "up":
            self.warn(f"{name} is {self.game.fallen(creature)}.")
        elif creature.effects and (held := self.game.profile(creature).helpless):
            self.warn(f"{name} cannot act: {held}.")
