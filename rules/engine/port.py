"""The one way in which rules ask: roll this, choose among these, confirm this warning.

With no answer at hand the action stops with `Asked`. The caller asks the person, gives the answer
to the port, and runs the action again from the start; the port replays all that went before.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, NoReturn

from rules.base.dice import Dice, Term
from rules.base.errors import Refused
from rules.base.reports import Option
from rules.engine import roll_prompts
from rules.engine.answers import Answer, Key, Noted, Outdated, Picked, Result, Rolled, Said, Throw

THE_REST = object()  # as the answer to a roll: the app makes this one, and all that follow


class Question(NamedTuple):
    """The answer is an option's value, a tuple of them for "several", or what `read` returns."""

    kind: Literal["roll", "choose", "several", "confirm", "type", "write"]
    text: str
    options: Sequence[Option] = ()
    hint: str = ""
    read: Callable[[str], Any] | None = None
    current: str = ""  # text to start from
    most: int = 0  # of "several"
    chosen: tuple[Any, ...] = ()  # ticked from the start
    counted: bool = False  # a number may come first, as in "5 goblin"
    purpose: str = ""  # of a roll: what it is for
    adds_to_current: bool = False  # typing goes on from `current`, and does not replace it
    who: str = ""  # the character whose player rolls or decides. Empty: the GM
    topic: str = ""  # what it is about, if `text` has numbers that may move while it is out
    players: tuple[str, str] | None = None  # a text and a hint that give less away
    own_need: str = ""  # of a roll: the hint, without any foe's numbers


class Asked(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question
        self.reword: Callable[[Question], Question | None] = lambda _: None
        self.batch: Hashable = None  # shared by rolls that are all due, however each comes out

    @cached_property
    def for_players(self) -> Question | None:
        """The question as a player may read it, with the same values. None if it is not for one."""
        return self.reword(self.question)


class Warned(Refused):
    """A rule's warning, with nobody there to overrule it."""


class _Due(NamedTuple):
    """A roll that has yet to be made, or has gained a die since it was."""

    key: Key
    throw: Throw
    so_far: Sequence[int] = ()

    @property
    def rest(self) -> Throw:
        terms, edge = self.throw.terms[len(self.so_far) :], self.throw.edge
        if edge and self.so_far:
            edge += f", and the first was {self.so_far[0]}"
        return self.throw._replace(terms=terms, edge=edge)


class Port:
    asks_of: Collection[str] = ()  # whose rolls are asked for even without `real_dice`
    dice_of: str | None = None  # if set, the app makes every roll but this character's
    party_changed = False  # since some of the answers were given
    spare_fits_any_target = False  # as a player's must, or they could shop for a better die

    def __init__(
        self,
        dice: Iterable[int] = (),
        seed: int | None = None,
        *,
        attended: bool = False,
        real_dice: bool = False,
        yes: bool = False,
    ) -> None:
        self.attended, self.real_dice, self.yes = attended, real_dice, yes
        self._dice, self._seed = tuple(dice), seed
        self._left_to_app: set[str] = set()
        self.spare: dict[Key, Answer] = {}  # rolled for an earlier try, and used before new dice
        self.restart()

    def restart(self) -> None:
        """Forget the answers, for running the action on a party that they were not about."""
        self._answers: dict[Key, Answer] = {}
        self._given: list[int] = []  # where the person's own answers begin
        self._out: tuple[Question, Key | list[_Due], int] | None = None
        self._last_read: tuple[str, Any] | None = None
        self.script = list(self._dice)[::-1]
        self.random = random.Random(self._seed).random
        self.rewind()

    def rewind(self) -> None:
        self._times: dict[Hashable, int] = {}
        self._need_changed = False

    def answer(self, answer: Any) -> None:
        """Answers the question that was last asked, in place of any answer that it has had."""
        assert self._out
        question, about, at = self._out
        self._forget_from(at)
        self._given.append(at)
        if isinstance(about, list):
            self._take_rolls(about, question.who, answer)
            return
        values = answer if question.kind == "several" else [answer]
        found = [next((o for o in question.options if o.value == v), None) for v in values]
        picked = tuple(filter(None, found)) if all(found) else None
        typed = self._last_read[0] if self._last_read and self._last_read[1] == answer else None
        may_lapse = question.kind == "confirm"
        said = Said(answer, question.text, picked, typed, question.current, may_lapse)
        self._answers[about] = said

    def _take_rolls(self, due: Sequence[_Due], who: str, answer: Any) -> None:
        if answer is THE_REST and who in self.asks_of:
            self._left_to_app.add(who)
        elif answer is THE_REST:
            self.real_dice = False
        if answer is None or answer is THE_REST:
            answer = [term.roll(self.random) for each in due for term in each.rest.terms]
        numbers = iter(()) if isinstance(answer, bool) else iter(answer)
        for each in due:
            result: Result = answer
            if not isinstance(answer, bool):
                result = [*each.so_far, *(next(numbers) for _ in each.rest.terms)]
            self._answers[each.key] = Rolled(each.throw, result)

    @property
    def has_answers(self) -> bool:
        return bool(self._given)

    def take_back(self) -> None:
        """Forget the person's last answer and what followed it, so that it is asked again."""
        self._forget_from(self._given[-1])

    def _forget_from(self, place: int) -> None:
        while len(self._answers) > place:
            self._answers.popitem()
        self._given = [at for at in self._given if at < place]

    def dice_so_far(self) -> dict[Key, Answer]:
        """All that chance has decided, to be the `spare` of another try."""
        made = {key: a for key, a in self._answers.items() if isinstance(a, Rolled | Picked)}
        return made | {key: a for key, a in self.spare.items() if key not in made}

    def _key(self, topic: Hashable) -> Key:
        times = self._times[topic] = self._times.get(topic, 0) + 1
        return topic, times

    def require_all_used(self, instead: Outdated | None = None) -> None:
        """Refuses a run that has passed by something that was rolled or answered."""
        if not self.party_changed or self._need_changed:  # a hit may have become a miss
            return
        for (topic, times), answer in self._answers.items():
            if self._times.get(topic, 0) >= times:
                continue
            if isinstance(answer, Rolled) and not answer.throw.may_lapse:
                raise instead or answer.throw.outdated("no longer applies")
            if isinstance(answer, Said) and not answer.may_lapse:
                raise instead or Outdated(
                    f"“{answer.question}” no longer applies.", "An answer no longer applies."
                )

    def _put(self, question: Question, about: Key | list[_Due]) -> NoReturn:
        warning = Outdated(question.text, question.players[0] if question.players else "")
        self.require_all_used(warning if question.kind == "confirm" else None)
        # Until it is answered, the question may be put in another way.
        while self._answers and isinstance(next(reversed(self._answers.values())), Noted):
            self._answers.popitem()
        self._out, self._last_read = (question, about, len(self._answers)), None
        if read := question.read:

            def read_and_keep(text: str) -> Any:
                self._last_read = text, read(text)
                return self._last_read[1]

            question = question._replace(read=read_and_keep)
        raise Asked(question)

    def stop_asking_for_rolls(self, except_of: Container[str] = ()) -> None:
        """Leaves everyone's to the app, where `THE_REST` leaves only one of `asks_of`'s."""
        self.real_dice = False
        self._left_to_app.update(who for who in self.asks_of if who not in except_of)

    def asks_for_rolls_of(self, who: str) -> bool:
        if self.script or not self.attended or who in self._left_to_app:
            return False
        return self.dice_of in (None, who) and (self.real_dice or who in self.asks_of)

    def as_before(self, topic: Hashable, now: bool) -> bool:
        """`now`, unless an earlier run got past this point: then what it was there."""
        noted = self._answers.setdefault(self._key(("noted", topic)), Noted(now))
        assert isinstance(noted, Noted)
        return noted.value

    def throw(
        self,
        terms: Sequence[Term],
        why: str,
        need: str = "",
        unprompted: bool = False,
        who: str = "",
        heard: str = "",
        topic: str = "",
        own_need: str = "",
        edge: str = "",
    ) -> Result:
        """One number a term. A roll with a `need` may come back as its stated outcome."""
        throw = Throw(tuple(terms), why, need, who, topic, heard, own_need=own_need, edge=edge)
        return self.result_of(throw, unprompted)

    def result_of(self, throw: Throw, unprompted: bool) -> Result:
        return self.throw_together([throw], throw.why, unprompted)[0]

    def throw_together(
        self, throws: Sequence[Throw], why: str, unprompted: bool = False
    ) -> list[Result]:
        """Several rolls, with one question for the GM and one for each of `asks_of`."""
        keys = [self._key((each.who, each.topic or each.why)) for each in throws]
        asked = []
        for each in filter(None, map(self._still_due, keys, throws)):
            if not unprompted and self.asks_for_rolls_of(each.throw.who):
                asked.append(each)
            else:
                fresh = map(self._next_number, each.throw.terms[len(each.so_far) :])
                self._answers[each.key] = Rolled(each.throw, [*each.so_far, *fresh])
        if asked:
            rollers = [d.throw.who if d.throw.who in self.asks_of else "" for d in asked]
            first = [d for d, roller in zip(asked, rollers, strict=True) if roller == rollers[0]]
            self._put(_roll_question([each.rest for each in first], why), first)
        return [self._result(key, throw) for key, throw in zip(keys, throws, strict=True)]

    def _next_number(self, term: Term) -> int:
        return term.checked(self.script.pop()) if self.script else term.roll(self.random)

    def _result(self, key: Key, throw: Throw) -> Result:
        result: Result = self._answers[key].result  # type: ignore[union-attr]
        return result if isinstance(result, bool) else result[: len(throw.terms)]

    def _still_due(self, key: Key, throw: Throw) -> _Due | None:
        rolled = self._answers.get(key) or self._from_spare(key, throw)
        if not isinstance(rolled, Rolled):
            return _Due(key, throw)
        self._need_changed |= rolled.throw.need != throw.need
        part = rolled.part_for(throw)
        if part is None and not (isinstance(rolled.result, bool) or throw.may_lapse):
            raise throw.outdated("now takes other dice")
        if isinstance(part, bool) or len(part or ()) == len(throw.terms):
            return None
        return _Due(key, throw, part or ())

    def _from_spare(self, key: Key, throw: Throw) -> Rolled | None:
        if not self.spare or self.script:
            return None
        for place in (key, *(self.spare if self.spare_fits_any_target else ())):
            rolled = self.spare.get(place)
            if isinstance(rolled, Rolled) and rolled.is_like(throw):
                self._answers[key] = self.spare.pop(place)
                return rolled
        return None

    def roll(
        self, dice: Dice, why: str, unprompted: bool = False, who: str = "", topic: str = ""
    ) -> tuple[int, Sequence[int]]:
        """The total, and what each term showed."""
        shown = self.throw(dice.terms, why, "", unprompted, who, "", topic) if dice.terms else ()
        assert not isinstance(shown, bool)
        return dice.total(shown), shown

    def pick_index(self, count: int) -> int:
        """A random index that is no roll of the game's, such as for a name."""
        return int(self.pick_among(range(count), "index"))

    def pick_among(self, among: Sequence[Any], topic: str) -> Any:
        """One at random, and the same one in a later run for as long as it is among them."""
        key = self._key(("pick", topic))
        picked = self._answers.get(key) or self.spare.pop(key, None)
        if not (isinstance(picked, Picked) and picked.value in among):
            picked = Picked(among[int(self.random() * len(among))])
        self._answers[key] = picked
        return picked.value

    def ask(self, question: Question, default: Any, is_settled: bool = False) -> Any:
        """The person's answer, or `default` when a script is playing or it `is_settled`."""
        if not self.attended:
            return default
        key = self._key((question.kind, question.topic or question.text))
        said = self._answers.get(key)
        if not isinstance(said, Said):
            if not is_settled:
                self._put(question, key)
            only = tuple(question.options)
            said = self._answers[key] = Said(default, question.text, only, may_lapse=True)
        if not self.party_changed:
            return said.value
        if said.current != question.current:
            raise Outdated(f"Someone else has changed “{question.text}”.")
        several = question.kind == "several"
        if several and len(said.value) > question.most:
            raise Outdated(f"“{question.text}” now takes only {question.most}.")
        return said.afresh(question.options, question.read, several)

    def confirm(self, warning: str, who: str = "", players: str = "") -> None:
        """It is the GM's to overrule, unless `who` may. `players` is their wording, if another."""
        question = Question("confirm", warning, who=who, players=(players, "") if players else None)
        if not (self.yes or self.ask(question, False)):
            raise Warned(warning)


def _roll_question(throws: Sequence[Throw], why: str) -> Question:
    terms = [term for each in throws for term in each.terms]
    purpose, need = roll_prompts.purpose_and_need(throws, why)
    discreet = [t._replace(why=t.heard or t.why, label=t.players_label) for t in throws]
    their_purpose = roll_prompts.purpose_for_a_player(discreet, why)
    dice, owners = roll_prompts.dice_named(terms), {each.who for each in throws}
    return Question(
        "roll",
        f"{purpose}: roll {dice}",
        hint=need,
        read=roll_prompts.reader(terms, may_state=bool(need)),
        purpose=purpose,
        who=owners.pop() if len(owners) == 1 else "",
        players=(f"{their_purpose}: roll {dice}", roll_prompts.guide(discreet)),
        own_need=roll_prompts.guide([each._replace(need=each.own_need) for each in discreet]),
    )
