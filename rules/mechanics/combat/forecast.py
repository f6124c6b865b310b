"""Playing the open encounter many times, through the same actions as the table uses."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import chain
from math import sqrt
from random import Random
from typing import Any

from rules.base.dice import Term
from rules.base.errors import Refused
from rules.base.quantities import TURN
from rules.base.reports import Roll, Tone
from rules.engine.game import Game, Play
from rules.engine.port import Port
from rules.mechanics.combat import attacks, attrition, fights
from rules.mechanics.combat.attrition import Estimate, Pace
from rules.mechanics.creatures import conditions, order, reach
from rules.mechanics.magic import consequences
from rules.model.party import Party

USUAL_FIGHTS, MOST_FIGHTS, MOST_ROUNDS = 1_000, 1_000_000, 100
FINEST_MARGIN = 0.005  # past which the whole percentage that is shown would hardly move
_Z = 1.96  # for 95% confidence
_SAMPLED_GOES = 64  # of each side


class _Unrecorded(Port):
    """Nobody is asked and nothing is replayed, so nothing need be kept."""

    def __init__(self, random: Callable[[], float]) -> None:
        super().__init__(yes=True)
        self.random = random

    def throw(self, terms: Sequence[Term], *_: Any, **__: Any) -> list[int]:
        if len(terms) == 1:
            return [terms[0].roll(self.random)]
        return [term.roll(self.random) for term in terms]


class _Unlogged(Play):
    def say(self, text: str, tone: Tone = "", players: str | None = None) -> None:
        return

    def say_roll(self, roll: Roll, text: str, tone: Tone, players: str | None = None) -> None:
        return


def _is_beaten(play: Play, side: Sequence[str]) -> bool:
    """Whether all are down, stone, or charmed for longer than a fight lasts."""
    for name in side:
        creature = play.creatures[name]
        if creature.status != "up":
            continue
        if not creature.effects:
            return False
        charm = conditions.charm_on(play, name)
        won_over = charm and (charm.seconds_left is None or charm.seconds_left >= TURN)
        if not (won_over or conditions.is_statue(play, name)):
            return False
    return True


def _fighting_hp(play: Play, names: Sequence[str]) -> int:
    return sum(play[name].hp for name in conditions.fighters(play, names))


class Forecast:
    def __init__(self, game: Game, party: Party, random: Callable[[], float]) -> None:
        self.game, self.port = game, _Unrecorded(random)
        play = Play(game, party)
        fights.open_fight(play)
        if not play.standing(play.foe_names) or not play.standing(play.active):
            raise Refused("A forecast needs someone standing on each side.")
        play.mark_seen(play.foe_names)
        self.party = play.party
        # Neither can begin in a fight with no casting and no retreat, so most never look.
        self.has_distance = any(reach.feet_away(play, name) for name in play.creatures)
        self.concentrating = {n for n in play.creatures if consequences.concentrating_on(play, n)}
        self.fights = self.wins = 0
        self.rounds: Counter[int] = Counter()
        self.downs = dict.fromkeys(play.standing(play.active), 0)
        self._rough: Estimate | None = None
        self._goes_a_pause = max(1, 400 // len(play.creatures))

    def run(self, count: int) -> Iterator[None]:
        """Pauses every few goes, so that a caller can do other things, or stop."""
        if count > MOST_FIGHTS:
            raise Refused(f"A forecast plays up to {MOST_FIGHTS:,} fights.")
        return chain.from_iterable(self._fight() for _ in range(count))

    def refine(self, count: int | None = None) -> Iterator[None]:
        """As `run`, for someone who watches. With no count, until the margin is the finest."""
        return chain(self._size_up(), self.run(count or USUAL_FIGHTS), self._finish(not count))

    def _finish(self, to_finest: bool) -> Iterator[None]:
        self._rough = None
        while to_finest and self.margin > FINEST_MARGIN:
            yield from self._fight()

    def _size_up(self) -> Iterator[None]:
        """One large fight can take seconds, so the first estimate comes from a sample of goes."""
        play = Play(self.game, self.party)
        ours = yield from self._pace(play.standing(play.active + play.followers))
        theirs = yield from self._pace(play.standing(play.foe_names))
        self._rough = attrition.estimate(ours, theirs, MOST_ROUNDS)
        yield

    def _pace(self, side: list[str]) -> Generator[None, None, Pace]:
        port = _Unrecorded(Random(0).random)  # its own, so a seed gives the same fights as in `run`
        play, taken, blows = _Unlogged(self.game, self.party, port), 0, 0
        whole, start = _fighting_hp(play, play.opponents(side[0])), dict(play.creatures)
        targets = conditions.fighters(play, attacks.worth_attacking(play, side[0]))
        for go in range(_SAMPLED_GOES if targets else 0):
            name = side[go * len(side) // _SAMPLED_GOES]
            target = targets[int(port.random() * len(targets))]
            play.change_fight(round=1, turn=name, swings=0)
            for _ in range(order.swings_in_go(play, name) * conditions.will_fight(play, name)):
                if play.creatures.keys() >= {name, target} and play[target].status == "up":
                    attacks.strike(play, name, target)
            lost = start[target].hp - _fighting_hp(play, [target] * (target in play.creatures))
            taken, blows = taken + max(0, lost), blows + (lost > 0)
            if play.creatures.keys() != start.keys():
                play.party = self.party
            play.creatures.update(start)
            yield
        if not targets:
            return Pace(1, _SAMPLED_GOES)  # nobody fights back
        return Pace(taken / _SAMPLED_GOES * len(side) / whole, blows)

    def _fight(self) -> Iterator[None]:
        play = _Unlogged(self.game, self.party, self.port)
        assert play.fight
        if not play.fight.turn:
            fights.next_go(play)
        first, goes = play.fight.round, 0
        while play.fight.round - first < MOST_ROUNDS:
            self._take_go(play)
            ours = not (_is_beaten(play, play.active) and _is_beaten(play, play.followers))
            if not ours or _is_beaten(play, play.foe_names):
                self.wins += ours
                break
            fights.next_go(play)
            goes += 1
            if not goes % self._goes_a_pause:
                yield
        self.fights += 1
        self.rounds[min(play.fight.round - first + 1, MOST_ROUNDS)] += 1
        for name in self.downs:
            self.downs[name] += _is_beaten(play, (name,))
        yield

    def _take_go(self, play: Play) -> None:
        assert play.fight
        name = play.fight.turn
        if name is None:
            return
        if not conditions.will_fight(play, name):
            return
        if name in self.concentrating and self._holds_spell(play, name):
            return
        hostile = play.is_hostile(name)
        for _ in range(order.swings_in_go(play, name) - play.fight.swings):
            targets = attacks.worth_attacking(play, name)
            if targets and self.has_distance:
                targets = self._in_reach(play, name, targets)
            if not targets:
                return
            if hostile:
                target = targets[int(self.port.random() * len(targets))]
            else:
                target = min(targets, key=lambda foe: play.creatures[foe].hp)
                if play.creatures[target].effects:  # the charmed are left for last
                    unmoved = [foe for foe in targets if not conditions.charm_on(play, foe)]
                    target = min(unmoved or targets, key=lambda foe: play.creatures[foe].hp)
            attacks.strike(play, name, target)

    def _holds_spell(self, play: Play, name: str) -> bool:
        """They keep it up while anyone else on their side can fight."""
        helped = any(other != name for other in conditions.fighters(play, play.allies(name)))
        if not helped:
            consequences.break_concentration(play, name)
        return bool(consequences.concentrating_on(play, name))

    def _in_reach(self, play: Play, name: str, targets: list[str]) -> list[str]:
        """With nobody in reach, the go is spent on closing in."""
        near = reach.within(play, name, targets, attacks.reach_of(play, name))
        if not near:
            nearest = min(targets, key=lambda other: reach.feet_away(play, other))
            reach.move_closer(play, name if reach.feet_away(play, name) else nearest)
        return near

    @property
    def win(self) -> float:
        return self.wins / max(1, self.fights)

    @property
    def margin(self) -> float:
        """The further end of Wilson's interval, which stays honest near 0% and 100%."""
        n, p = max(1, self.fights), self.win
        centre = (p + _Z**2 / (2 * n)) / (1 + _Z**2 / n)
        return abs(centre - p) + _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n)) / (1 + _Z**2 / n)

    @property
    def rough_estimate(self) -> Estimate | None:
        """From the sample of goes, while that says more than the fights so far, and agrees."""
        rough = self._rough
        if rough is None or not self.fights:
            return rough
        return rough if abs(self.win - rough.win) <= rough.margin < self.margin else None
