"""One action in progress: the party as it stands, the log so far, and the port to ask through.

Creatures are immutable, so rules pass their names around and read them afresh with `play[name]`.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, Self

from msgspec.structs import replace

from rules.base.dice import Dice
from rules.base.reports import Line, Option, Retraction, Roll, Tone
from rules.base.text import clean
from rules.engine.adventure_files import AdventureFiles
from rules.engine.port import Asked, Port, Question
from rules.engine.secrecy import UNSEEN, Censor, aliases_in_sight, retractions, stand_ins
from rules.model.book import Book
from rules.model.party import Character, Creature, Fight, Foe, Hireling, Holder, Party
from rules.model.vocabulary import Effect

_AMOUNTS_KEPT = 50
_TOLD_WITHIN = 4  # lines, of an amount being rolled


class Action:
    adventure_files = AdventureFiles()

    def __init__(self, book: Book, party: Party, port: Port | None = None) -> None:
        self.book, self.port = book, port or Port()
        self.lines: list[Line] = []
        self.data: dict[str, Any] = {}
        self.unprompted = False  # a long wait: the app rolls, and nobody is asked
        self.private = False  # the whole action is the GM's business
        self.by = ""  # the character whose player called for it. Empty: the GM did
        self.actor = ""  # that character, or the one who does what the GM called for
        self.read_log: Callable[[], Sequence[Line]] = tuple  # what came before this action
        self.today = ""  # the real date, as 2027-01-31
        self.damage_dealt = 0
        # Each is the log's length then, what it was for, whose it was, its total and its wording.
        self._amounts: deque[tuple[int, str, str, int, str]] = deque(maxlen=_AMOUNTS_KEPT)
        # The party before the players' sight first changed, and how many lines had been said.
        self._as_last_read: tuple[Party, int] | None = None
        # The log's length when an effect last ended, which it was, and for whom.
        self.last_ending: tuple[int, object, list[str]] = 0, None, []
        # Left for `consequences.settle`.
        self.deaths: list[tuple[str, Effect]] = []
        self.arrivals: list[str] = []
        self.party = party

    @property
    def party(self) -> Party:
        get: Any = self.creatures.__getitem__
        return replace(
            self._party,
            clock=self.clock,
            characters=tuple(map(get, self.roster)),
            summoned=tuple(map(get, self.summoned)),
            hirelings=tuple(map(get, self.hirelings)),
            stores=tuple(map(get, self.stores)),
            fight=self.fight and replace(self.fight, foes=tuple(map(get, self.foe_names))),
        )

    @party.setter
    def party(self, party: Party) -> None:
        self._party, self.clock = party, party.clock
        self.fight = party.fight  # whose `foes` goes stale: read `play.foes`
        self.creatures: dict[str, Creature] = {c.name: c for c in party.everyone}
        self.roster = [character.name for character in party.characters]
        self.active = [character.name for character in party.active]
        self.summoned = [ally.name for ally in party.summoned]
        self.hirelings = [hireling.name for hireling in party.hirelings]
        self.followers = self.hirelings + self.summoned  # who fight beside the characters
        self.stores = [store.name for store in party.stores]
        self.foe_names = [foe.name for foe in party.foes]
        self._hostile = set(self.foe_names)
        self.orders: dict[object, list[str]] = {}  # for `order`, until someone comes or goes
        self._censor: Censor | None = None
        self.aura_foes = [f.name for f in party.foes if f.id and self.book.monsters[f.id].aura]

    def __getitem__(self, name: str) -> Creature:
        return self.creatures[name]

    # Unchecked, since even a `cast` is a call, and these run on every go of a forecast.
    def character(self, name: str) -> Character:
        return self.creatures[name]  # type: ignore[return-value]

    def holder(self, name: str) -> Holder:
        return self.creatures[name]  # type: ignore[return-value]

    def hireling(self, name: str) -> Hireling:
        return self.creatures[name]  # type: ignore[return-value]

    def foe(self, name: str) -> Foe:
        return self.creatures[name]  # type: ignore[return-value]

    @property
    def characters(self) -> list[Character]:
        """Those who are not on the bench."""
        return [self.character(name) for name in self.active]

    @property
    def living(self) -> list[str]:
        return [name for name in self.active if not self.creatures[name].dead]

    @property
    def foes(self) -> list[Foe]:
        return [self.foe(name) for name in self.foe_names]

    def foe_tally(self) -> tuple[int, int]:
        """How many have fallen, listed or not, and how many stand."""
        standing = len(self.standing(self.foe_names))
        removed = self.fight.removed if self.fight else 0
        return len(self.foe_names) - standing + removed, standing

    def is_hostile(self, name: str) -> bool:
        return name in self._hostile

    def allies(self, name: str) -> list[str]:
        return self.foe_names if name in self._hostile else self.active + self.followers

    def opponents(self, name: str) -> list[str]:
        return self.active + self.followers if name in self._hostile else self.foe_names

    def standing(self, names: Sequence[str]) -> list[str]:
        creatures = self.creatures
        return [name for name in names if creatures[name].status == "up"]

    def any_standing(self, names: Sequence[str]) -> bool:
        for name in names:  # noqa: SIM110, since a generator would slow every go of a forecast
            if self.creatures[name].status == "up":
                return True
        return False

    def change(self, name: str, /, **changes: Any) -> None:
        self.creatures[name] = replace(self.creatures[name], **changes)

    def change_party(self, **changes: Any) -> None:
        self.party = replace(self.party, **changes)

    def change_fight(self, **changes: Any) -> None:
        self.fight = replace(self.fight or Fight(), **changes)

    def say(self, text: str, tone: Tone = "", players: str | None = None) -> None:
        """Log a line. The players read it too, or else `players`, unless it names a hidden foe."""
        heard = "" if self.private else self.censor(text if players is None else players)
        self.lines.append(Line(self.clock, text, tone, heard, follows=bool(self.lines)))

    def retract(self) -> None:
        """Has the players' log of this fight call each foe what they now do, or not name it."""
        if not (self._as_last_read and self.fight and self.lines):
            return
        before, at = self._as_last_read
        if changes := retractions(self.book, before, self.party):
            retraction = Retraction(self.fight.began, tuple(changes.items()))
            at = min(at, len(self.lines) - 1)
            self.lines[at] = self.lines[at]._replace(retraction=retraction)

    def say_roll(self, roll: Roll, text: str, tone: Tone, players: str | None = None) -> None:
        """Log a line, with the record of the roll that it tells of."""
        self.say(text, tone, players)
        if self.lines:  # a forecast keeps none
            line = self.lines[-1]
            heard = line.players and clean(self.censor(roll.heard))
            self.lines[-1] = line._replace(roll=roll._replace(doing=clean(roll.doing), heard=heard))

    def tell_gm(self, text: str, tone: Tone = "") -> None:
        """Log a line that the players never read."""
        self.say(text, tone, "")

    def say_of(self, name: str, text: str, tone: Tone = "", if_foe: str = "") -> None:
        """Log a line with someone's numbers in it. If they are a foe, the players read `if_foe`."""
        self.say(text, tone, if_foe if name in self._hostile else None)

    @property
    def censor(self) -> Censor:
        if self._censor is None:
            spared = (*self.creatures, *aliases_in_sight(self.foes))
            self._censor = Censor(stand_ins(self.book, self.party), spared)
        return self._censor

    def kind_for_players(self, name: str) -> str:
        """What to call a foe among its like, in a text that is yet to be censored."""
        foe = self.foe(name)
        if not foe.in_sight:
            return UNSEEN
        is_usual = foe.is_plain and name.startswith(foe.kind)
        return foe.kind if is_usual and self.censor(foe.kind) == foe.kind else name

    def in_sight(self, name: str) -> bool:
        return name not in self._hostile or self.foe(name).in_sight

    def known_to_caller(self, names: Sequence[str]) -> Sequence[str]:
        """Those who can be aimed at. A player's own action knows of no foe that they cannot see."""
        return list(filter(self.in_sight, names)) if self.by else names

    def name_or_unseen(self, name: str) -> str:
        """For the players' side of a blow, which they feel even from a hidden foe."""
        return name if self.in_sight(name) else "Something unseen"

    def change_sight(self, name: str, **changes: Any) -> None:
        """Change a foe's `seen`, `hidden` or `alias`."""
        self._as_last_read = self._as_last_read or (self.party, len(self.lines))
        self.change(name, **changes)
        self._censor = None

    def mark_seen(self, names: Iterable[str]) -> None:
        """These have shown themselves. One that the GM hides stays hidden."""
        for name in names:
            if name in self._hostile and not self.foe(name).seen:
                self.change_sight(name, seen=True)

    def player_of(self, name: str) -> str:
        """The name, if it is a character's. The GM rolls and decides for everyone else."""
        return name if name in self.roster else ""

    @contextmanager
    def without_asking(self, applies: bool = True) -> Iterator[None]:
        """For a while, the app makes every roll and every choice."""
        was, self.unprompted = self.unprompted, self.unprompted or applies
        try:
            yield
        finally:
            self.unprompted = was

    def roll(self, dice: Dice, why: str, who: str = "", topic: str = "") -> int:
        return self.port.roll(dice, why, self.unprompted, self.player_of(who), topic)[0]

    def roll_shown(self, dice: Dice, why: str, who: str = "", topic: str = "") -> tuple[int, str]:
        """The total, and the roll as the log writes it: `2d4+1 [5]`."""
        who = who if who in self.roster else ""  # `player_of`, whose call would slow a forecast
        total, shown = self.port.roll(dice, why, self.unprompted, who, topic)
        if not shown:
            return total, dice.text
        worded = f"{dice.text} {list(shown)}"
        self._amounts.append((len(self.lines), why, who, total, worded))
        return total, worded

    def record_amounts(self) -> None:
        """In an action with no other roll, its healing, damage or count is the roll to show.

        The players are shown one only if their own line has its dice.
        """
        if any(line.roll for line in self.lines):
            return
        for since, why, who, total, worded in self._amounts:
            for at, line in enumerate(self.lines[since : since + _TOLD_WITHIN], since):
                if worded in line.text and not line.roll:
                    heard = self.censor(why) if who else worded.partition(" [")[0]
                    heard = clean(heard) if worded in line.players else ""
                    roll = Roll(clean(why), "", True, (total,), total, heard=heard)
                    self.lines[at] = line._replace(roll=roll)
                    break

    def odds_of(self, action: Callable[[Self], object]) -> str:
        """The action's first test and its need."""
        test = self.first_test(action)
        return f"{test.purpose}: {test.hint}" if test else ""

    def first_test(self, action: Callable[[Self], object]) -> Question | None:
        """Found by starting the action on a copy of the table."""
        trial = copy(self)
        trial.creatures, trial.lines, trial.data = dict(self.creatures), [], {}
        trial.deaths, trial.arrivals = [], []
        trial.port, trial.unprompted = Port(attended=True, real_dice=True, yes=True), False
        try:
            action(trial)
        except Asked as asked:
            question = asked.question
            if question.kind == "roll" and question.hint:
                return question
        return None

    def choose(self, text: str, options: Sequence[Option], who: str = "", topic: str = "") -> Any:
        """The first option is the one that spends nothing. One alone is no choice.

        A `topic` is the text without its numbers.
        """
        if self.unprompted or not self.port.attended:
            return options[0].value
        question = Question("choose", text, options, who=self.player_of(who), topic=topic)
        return self.port.ask(question, options[0].value, is_settled=len(options) == 1)

    def pick(self, among: Sequence[Any]) -> Any:
        return self.port.pick_among(among, "")

    def warn(self, warning: str, players: str = "") -> None:
        """A broken rule gets one warning, and then the GM's word goes."""
        said = f"Overruled: {warning}"
        if not (self.lines and self.lines[-1].text == said):
            self.port.confirm(warning, players=players)
            self.tell_gm(said, "warn")
