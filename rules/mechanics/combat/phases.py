"""Many foes' attacks as one action, with few questions and one summary.

The attacks are rehearsed on a copy of the table, to learn which dice they need and which blows
land. People are asked about all of those at once. Then the attacks are played with the same dice.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from rules.engine.answers import Result, Throw
from rules.engine.game import Play
from rules.engine.phase import BlowId, Phase
from rules.engine.port import Asked, Port, Question
from rules.mechanics.combat import summaries

_TO_HIT, _DAMAGE, _AFTERMATH = range(3)  # the order in which real dice are asked for


class _Wanted(NamedTuple):
    """A roll that a rehearsal went without."""

    stage: int
    prompt: str  # those that share one are asked for together
    key: Hashable
    throw: Throw
    target: str = ""


class Aims:
    """Whom each foe has picked. It keeps to its first pick for as long as that is in reach."""

    def __init__(self, port: Port) -> None:
        self._port, self._picks = port, dict[str, list[str]]()

    def pick(self, foe: str, among: Sequence[str]) -> str:
        picks = self._picks.setdefault(foe, [])
        if not (still := [name for name in picks if name in among]):
            picks.append(self._port.pick_among(among, foe))
        return still[0] if still else picks[-1]


Attacks = Callable[[Play, Aims], object]


class _SameDice(Port):
    """Gives each roll the result that it had in earlier playings."""

    def __init__(self, run: "_Run", play: Play, phase: Phase, is_final: bool) -> None:
        real = run.port
        super().__init__(attended=real.attended, yes=real.yes or not is_final)
        self.run, self.play, self.phase, self.is_final = run, play, phase, is_final
        self.wanted: list[_Wanted] = []
        self._times: Counter[Hashable] = Counter()

    def _describe(self, throw: Throw) -> _Wanted:
        blow = self.phase.blows[-1] if self.phase.blows else None
        if not (blow and blow.is_open):
            self._times[throw.why] += 1
            return _Wanted(_AFTERMATH, throw.why, (throw, self._times[throw.why]), throw)
        attacker, target, number = blow.id
        foe = self.play.foe(attacker)
        throw = throw._replace(
            topic=(blow.id, bool(throw.need)),
            label=blow.with_attacker_as(foe.kind),
            players_label=self.play.kind_for_players(attacker),
        )
        # A foe whose victim has fallen takes its dice to the next, so that nobody rolls again.
        key = (attacker, target if foe.swarm else "", number, throw.terms, bool(throw.need))
        if not throw.need:
            throw = throw._replace(label=f"{throw.label} on {target}")
            return _Wanted(_DAMAGE, "Damage", key, throw)
        prompt = f"{target} defends" if blow.is_defended else f"Attacks on {target}"
        return _Wanted(_TO_HIT, prompt, key, throw, target)

    def result_of(self, throw: Throw, unprompted: bool) -> Result:
        roll, run = self._describe(throw._replace(may_lapse=True)), self.run
        known = run.known(roll)
        if known is not None:
            return known
        if self.is_final or unprompted or not run.has_real_dice:
            return run.keep(roll, run.port.result_of(roll.throw, unprompted))
        self.wanted.append(roll)
        if not throw.need:
            return [term.least for term in throw.terms]
        # Whichever outcome calls for no more dice.
        return roll.stage != _TO_HIT or self.phase.blows[-1].is_defended

    def ask(self, question: Question, default: Any, is_settled: bool = False) -> Any:
        return self.run.port.ask(question, default, is_settled) if self.is_final else default


class _Run:
    def __init__(self, play: Play, attacks: Attacks) -> None:
        self.play, self.port, self.attacks = play, play.port, attacks
        asks = any(map(self.port.asks_for_rolls_of, ("", *play.active)))
        self.has_real_dice, self.aims = self.port.as_before("real dice", asks), Aims(self.port)
        self.rolled: dict[Hashable, Sequence[int]] = {}
        self.by_target: dict[Hashable, Result | None] = {}
        self.stops: dict[BlowId, str] = {}

    def keep(self, roll: _Wanted, result: Result) -> Result:
        self.by_target[roll.key, roll.target] = result
        if not isinstance(result, bool):  # a stated outcome holds for its target alone
            self.rolled[roll.key] = result
        return result

    def known(self, roll: _Wanted) -> Result | None:
        """Its result so far. A player who rolls their own is not given a die of someone else's."""
        place = (roll.key, roll.target)
        if place not in self.by_target and roll.key in self.rolled:
            is_theirs = self.port.as_before(place, roll.throw.who in self.port.asks_of)
            self.by_target[place] = None if is_theirs else self.rolled[roll.key]
        return self.by_target.get(place)

    def play_on(self, play: Play) -> tuple[Phase, list[_Wanted]]:
        phase = Phase(self.stops)
        port = _SameDice(self, play, phase, is_final=play is self.play)
        play.phase, play.port = phase, port
        try:
            self.attacks(play, self.aims)
        finally:
            play.phase, play.port = None, self.port
        return phase, port.wanted

    def _place_for_a_player(self, roll: _Wanted) -> tuple[int, str]:
        """By the name that they know, since the order of the needs would rank the foes' HD."""
        return sum(term.dice for term in roll.throw.terms), self.play.censor(
            roll.throw.players_label
        )

    def ask_for(self, wanted: Sequence[_Wanted]) -> None:
        prompts: dict[str, list[_Wanted]] = {}
        for roll in wanted:
            prompts.setdefault(roll.prompt, []).append(roll)
        for prompt, rolls in prompts.items():
            rolls.sort(key=lambda r: ([t[:3] for t in r.throw.terms], r.throw.need, r.throw.label))
            if self.port.as_before(("order", prompt), rolls[0].throw.who in self.port.asks_of):
                rolls.sort(key=self._place_for_a_player)
            try:
                results = self.port.throw_together([r.throw for r in rolls], prompt)
            except Asked as asked:
                asked.batch = frozenset((roll.key, roll.target) for roll in wanted)
                raise
            for roll, result in zip(rolls, results, strict=True):
                self.keep(roll, result)

    def rehearse(self) -> None:
        """Until every die has been rolled, and everyone who can stop a blow has been asked."""
        play, asked = self.play, set[str]()
        while True:
            phase, wanted = self.play_on(Play(play.game, play.party))
            stage = min((roll.stage for roll in wanted), default=_AFTERMATH)
            if stage == _AFTERMATH and play.game.offer_stops(play, phase, asked):
                continue
            if not wanted:
                return
            self.ask_for([roll for roll in wanted if roll.stage == stage])


def resolve(play: Play, attacks: Attacks) -> None:
    """Carry out the attacks, and sum them up."""
    run, before = _Run(play, attacks), dict(play.creatures)
    if run.has_real_dice or (play.port.attended and play.game.can_stop_blows(play)):
        run.rehearse()
    summaries.tell_of_phase(play, run.play_on(play)[0], before)
