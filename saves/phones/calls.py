"""Actions that are waiting on someone: a player's own, and those that the GM has passed out."""

import time
from collections.abc import Callable
from copy import copy, deepcopy
from itertools import count
from typing import Any, NamedTuple

from rules.base.errors import Refused
from rules.base.reports import Offer, Report
from rules.engine.port import Asked, Question
from rules.engine.replies import Reply, answer_in
from rules.verbs import binding
from rules.verbs.call import Call
from saves.pending import GM_SECONDS
from saves.phones.seats import Seating
from saves.save import Changed
from saves.session import Session

# fmt: off
PLAYER_VERBS = frozenset((
    "test", "attack", "defend", "manoeuvre", "banish", "cast", "feature", "ready", "dismiss",
    "damage", "heal", "slot", "memorise", "level", "next",
    "use", "light", "douse", "equip", "stow", "give", "drop", "buy", "sell", "pay",
    "set", "item", "note", "roll", "new",
))
# fmt: on
# In which one player's roll does not hang on another's.
_ROLLED_AT_ONCE = ("test", "fight", "next", "turn", "level", "cast", "feature")
_OF_ONE_FIGHT = ("fight", "next", "turn", "attack", "onslaught", "manoeuvre", "banish", "end")


Early = dict[str, tuple[str, Reply]]  # by player, the GM's wording of a roll, and their reply


class Posed(NamedTuple):
    """A question that is on someone's phone."""

    number: int
    question: Question  # in the players' wording
    gm_text: str


class OpenCall:
    def __init__(
        self, call: Call, then: Callable[[Report], object] | None = None, tapped: str = ""
    ) -> None:
        self.call, self.then = call, then
        self.tapped = tapped  # what the player who began it read on their phone
        self.asked = Asked(Question("confirm", ""))
        self.posed: dict[str, Posed] = {}  # by player. With none, it waits on the GM
        self.early: Early = {}  # rolls made ahead of their turn
        self.players = {call.by} - {""}  # all who have had a hand in it
        self.is_taken_back = False
        self.handed_back: set[str] = set()  # by these players, whose part is now the GM's
        self.is_put_off = False  # by the GM, who has read it
        self.is_of_a_fight = False


class OpenCalls:
    """With no GM at a screen, a broken rule is refused, and the rest takes its first option."""

    def __init__(self, session: Session, seating: Seating, has_gm: bool) -> None:
        self.session, self.seating, self.has_gm = session, seating, has_gm
        self.open: list[OpenCall] = []
        self.on_change: Callable[[], None] = lambda: None
        self.on_end: Callable[[OpenCall, Report | Refused], None] = lambda *_: None
        self._verbs = {verb.name: verb for verb in session.verbs}
        self._numbers = count(1)
        self._unused_early: dict[str, tuple[float, Early]] = {}  # by verb, and since when

    def question_for(self, player: str) -> tuple[OpenCall, Posed] | None:
        """What the GM has asked comes before what they began themselves."""
        theirs = sorted((o for o in self.open if player in o.posed), key=lambda o: bool(o.call.by))
        return (theirs[0], theirs[0].posed[player]) if theirs else None

    def own_call(self, player: str) -> OpenCall | None:
        return next((each for each in self.open if each.call.by == player), None)

    def for_gm(self) -> list[OpenCall]:
        return [each for each in self.open if not each.posed]

    def passed_out(self) -> list[OpenCall]:
        """Those that wait on a player, other than the one who began them."""
        return [each for each in self.open if each.posed.keys() - {each.call.by}]

    def start(
        self,
        player: str,
        offer: Offer,
        own_dice: bool = False,
        then: Callable[[Report], object] | None = None,
    ) -> None:
        """A player's own action, in place of any that they had begun."""
        if offer.verb not in PLAYER_VERBS or offer.args.get("who", player) != player:
            raise Refused("A phone cannot do that.")
        if earlier := self.own_call(player):
            self.drop(earlier)
        verb, given = self._verbs[offer.verb], dict(offer.args)
        call = Call(verb, (), given, attended=True, real_dice=own_dice, by=player)
        call.port.dice_of = player
        if verb.name == "next" and self.seating.kept.passing != "never":
            # What starts the next go is no part of this player's deed.
            others = self.seating.at_hand() - {player}
            call.port.asks_of = others | {player} if own_dice else others
            call.port.dice_of, call.port.real_dice = None, False
        self._begin(OpenCall(call, then, offer.label))

    def pass_out(self, call: Call) -> None:
        """The GM's own action, whose rolls from here on are the players' to make."""
        call.port.asks_of = self.seating.at_hand()
        open_call = OpenCall(call)
        since, early = self._unused_early.pop(call.verb.name, (0, {}))
        if time.monotonic() - since < GM_SECONDS:
            open_call.early = early
            open_call.players |= early.keys()
        self._begin(open_call)

    def _begin(self, open_call: OpenCall) -> None:
        self.open.append(open_call)
        self._run(open_call)

    def reply(self, player: str, number: int, reply: Reply) -> None:
        open_call, posed = self._asked_of(player, number)
        answer_in(reply, posed.question)  # refuses what does not fit, and leaves it open
        if posed.question.kind == "confirm" and not reply.agreed:
            self.drop(open_call)
            return
        del open_call.posed[player]
        open_call.players.add(player)
        if player != (open_call.asked.question.who or open_call.call.by):
            open_call.early[player] = posed.gm_text, reply
            self.on_change()
            return
        self._take(open_call, reply)
        self._run(open_call)

    def decline(self, player: str, number: int | None) -> None:
        """Cancels their own action, or hands someone else's question to the GM."""
        open_call = self.own_call(player) if number is None else self._asked_of(player, number)[0]
        if open_call and open_call.call.by == player:
            self.drop(open_call)
        elif open_call:
            open_call.players.add(player)
            open_call.handed_back.add(player)
            self._run(open_call)

    def stop_waiting_for_all_but(self, players: set[str]) -> None:
        """Anyone else's action is dropped, and their rolls go back to the GM."""
        # Each of these may end other calls, so the list is read afresh.
        while gone := next((o for o in self.open if {o.call.by, *o.posed} - players - {""}), None):
            if gone.call.by and gone.call.by not in players:
                self.drop(gone)
            else:
                gone.posed = {name: posed for name, posed in gone.posed.items() if name in players}
                self._run(gone)

    def follow_fight(self, is_on: bool) -> None:
        """Drops whatever was waiting in a fight that has since ended."""
        for each in list(self.open):
            if is_on:
                each.is_of_a_fight = each.call.verb.name in _OF_ONE_FIGHT
            elif each.is_of_a_fight:
                self.drop(each, Changed("That fight is over."))

    def _asked_of(self, player: str, number: int) -> tuple[OpenCall, Posed]:
        for each in self.open:
            if (posed := each.posed.get(player)) and posed.number == number:
                return each, posed
        raise Refused("That question has been answered, or taken back.")

    def take_back(self, open_call: OpenCall) -> None:
        open_call.players |= open_call.posed.keys()  # who still want to hear how it went
        open_call.posed, open_call.is_taken_back = {}, True
        self.on_change()

    def pass_again(self, open_call: OpenCall) -> None:
        self._require_open(open_call)
        open_call.is_taken_back = False
        open_call.handed_back.discard(open_call.asked.question.who)
        self._run(open_call)

    def answer_as_gm(self, open_call: OpenCall, answer: Any) -> None:
        self._require_open(open_call)
        open_call.is_put_off = False
        open_call.call.port.answer(answer)
        self._run(open_call)

    def _require_open(self, open_call: OpenCall) -> None:
        if open_call not in self.open:
            raise Refused(f"{open_call.call.by or 'The player'} has withdrawn that.")

    def drop(self, open_call: OpenCall, why: Refused | None = None) -> None:
        if open_call in self.open:
            self._close(open_call, is_done=False)
            self.session.abandon(open_call.call)
            if why:
                self.on_end(open_call, why)
            self.on_change()

    def _close(self, open_call: OpenCall, is_done: bool) -> None:
        self.open.remove(open_call)
        if open_call.early and not is_done:
            self._unused_early[open_call.call.verb.name] = time.monotonic(), open_call.early

    def _take(self, open_call: OpenCall, reply: Reply) -> None:
        question = open_call.asked.for_players
        assert question
        open_call.call.port.answer(answer_in(reply, question))

    def _run(self, open_call: OpenCall) -> None:
        ending: Report | Refused | None = None
        while ending is None:
            try:
                ending = self.session.run(open_call.call)
            except Asked as asked:
                open_call.asked = asked
                if open_call.call.verb.reach == "alone":  # dice, with no party to be secret about
                    asked.question = asked.question._replace(who=open_call.call.by)
                    asked.reword = lambda question: question
                if not self._answer_unasked(open_call):
                    self._pose(open_call)
                    self.on_change()
                    return
            except Refused as refusal:
                ending = refusal
        self._close(open_call, is_done=isinstance(ending, Report))
        if open_call.then and isinstance(ending, Report):
            open_call.then(ending)
        self.on_end(open_call, ending)
        self.on_change()

    def _player_asked(self, open_call: OpenCall, asked: Asked) -> str:
        """Whose phone the question goes to, if anyone's."""
        question, by = asked.question, open_call.call.by
        is_plea = question.kind == "confirm" and not (by and question.who == by)
        if is_plea or not asked.for_players:
            return ""
        willing = self.seating.at_hand() - open_call.handed_back
        is_there = question.who in willing and not open_call.is_taken_back
        return question.who if question.who == by or is_there else ""

    def _answer_unasked(self, open_call: OpenCall) -> bool:
        """Gives the port a roll that was made early, or the answer of a GM who is not there."""
        question, port = open_call.asked.question, open_call.call.port
        text, reply = open_call.early.pop(question.who, ("", None))
        if reply and text == question.text:
            self._take(open_call, reply)
        elif self.has_gm or self._player_asked(open_call, open_call.asked):
            return False
        else:
            port.answer(question.options[0].value if question.options else None)
        return True

    def _pose(self, open_call: OpenCall) -> None:
        before, open_call.posed = open_call.posed, {}
        # The others can still roll while one that was handed back waits for the GM.
        is_handed_back = open_call.asked.question.who in open_call.handed_back
        if not (is_handed_back or self._player_asked(open_call, open_call.asked)):
            return
        for asked in (open_call.asked, *self._rolls_to_come(open_call)):
            player, question = self._player_asked(open_call, asked), asked.for_players
            if question and player and player not in (*open_call.posed, *open_call.early):
                was, text = before.get(player), asked.question.text
                number = was.number if was and was.gm_text == text else next(self._numbers)
                open_call.posed[player] = Posed(number, question, text)

    def _rolls_to_come(self, open_call: OpenCall) -> list[Asked]:
        """So that the whole party can roll at once. They are found by playing on, on a copy."""
        batch = open_call.asked.batch
        if open_call.call.by or not (batch or open_call.call.verb.name in _ROLLED_AT_ONCE):
            return []
        trial, asked, found = copy(open_call.call), open_call.asked, []
        trial.port = deepcopy(trial.port)
        while asked.question.kind == "roll":
            trial.port.answer(None)
            trial.port.rewind()
            try:
                binding.perform(self.session.play(port=trial.port), trial)
                break
            except Asked as next_asked:
                if next_asked.batch != batch:
                    break
                found.append(asked := next_asked)
            except Refused:
                break
        return [asked for asked in found if asked.question.kind == "roll"]
