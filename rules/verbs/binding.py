"""From a call's words to a handler's arguments, asking for whatever is missing."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from copy import copy
from functools import partial

from rules.base import names
from rules.base.dice import Dice, parse
from rules.base.errors import Ambiguous, Misused, Refused, Unknown
from rules.base.text import capitalised, fold, quoted
from rules.engine.game import Play
from rules.engine.port import Asked, Question
from rules.mechanics.creatures import conditions
from rules.mechanics.magic import consequences
from rules.verbs.call import Call, blaming, wordless
from rules.verbs.choices import Args
from rules.verbs.kinds import KINDS
from rules.verbs.plurals import Group, WholeParty, means_whole_party, party_members
from rules.verbs.verb import Param, Verb

_LONGEST_NAME = 40  # in words
_SOMEONE = (
    "character",
    "characters",
    "caster",
    "creature",
    "foe",
    "listed",
    "holder",
    "holders",
    "other-holder",
)
_PEOPLE = (*_SOMEONE, "subject")
# With those that are actions, the verbs in which what is left open is the character's to decide.
_DEEDS = ("attack", "cast", "feature", "give", "drop", "douse", "banish", "manoeuvre", "memorise")
_NUMERIC = ("amount", "money", "payment", "number", "count")


class _Division:
    """Names have spaces and need no quotes, so try each way of sharing out the words."""

    def __init__(self, play: Play, call: Call, words: Sequence[str]) -> None:
        self.play, self.call, self.words = play, call, words
        self.failure: tuple[tuple[int, ...], Refused] | None = None

    def fail(self, words: Sequence[str], args: Args, fit: int, error: Refused) -> None:
        """Keep the error that got furthest, and among those the likeliest division."""
        rank = (len(args), -len(words), fit)
        if self.failure is None or rank > self.failure[0]:
            self.failure = rank, error

    def fit(self, error: Refused, length: int, rest: Sequence[Param], left: Sequence[str]) -> int:
        """How likely it is that these words, with so many `left`, were meant as one argument."""
        if left and len(rest) == 1 and rest[0].kind in _NUMERIC:
            with suppress(Refused):
                KINDS[rest[0].kind].read(self.play, {}, self.call.phrase(left))
                return 3 * _LONGEST_NAME - length
        if isinstance(error, Ambiguous):
            return _LONGEST_NAME + length
        needed = sum(bool(param.ask) for param in rest)
        return -length if needed or len(rest) == len(left) else -2 * _LONGEST_NAME + length

    def lengths(self, params: Sequence[Param], words: Sequence[str]) -> list[int]:
        if len(params) == 1:
            return [len(words)]
        lengths = [*range(min(len(words), _LONGEST_NAME), 0, -1)]
        if len(words) == len(params) and not self.call.typed:
            lengths = [1, *lengths[:-1]]  # the shell's quotes may already have divided them
        if params[0].kind in _PEOPLE:
            # A whole name is not cut in two: "dire wolf" is never the wolf, and then "wolf".
            known = set(map(fold, self.play.creatures))
            whole = [n for n in lengths if fold(self.call.phrase(words[:n])) in known]
            return [n for n in lengths if n in whole or n > max(whole, default=0)]
        return lengths

    def ways(self, params: Sequence[Param], words: Sequence[str], args: Args) -> Iterator[Args]:
        if not words:
            yield args
            return
        if not params:
            verb = self.call.verb
            extra = Misused(f"{quoted(' '.join(words))} is left over. Use: {verb.usage}")
            self.fail(words, args, 0, extra if verb.positional else wordless(verb))
            return
        param, rest = params[0], params[1:]
        for length in self.lengths(params, words):
            try:
                value = KINDS[param.kind].read(self.play, args, self.call.phrase(words[:length]))
            except Refused as error:
                self.fail(words, args, self.fit(error, length, rest, words[length:]), error)
            else:
                yield from self.ways(rest, words[length:], args | {param.keyword: value})

    def best(self, params: Sequence[Param], args: Args) -> Args:
        short = None
        for found in self.ways(params, self.words, args):
            if all(param.keyword in found for param in params if param.ask):
                return found
            short = short or found
        if short is None:
            assert self.failure
            error = self.failure[1]
            if isinstance(error, Unknown) and len(self.words) < sum(bool(p.ask) for p in params):
                raise Unknown(f"{error} Use: {self.call.verb.usage}")
            raise error
        return short


def _selected(play: Play, call: Call, param: Param) -> Args:
    """Who is meant when no one is named, if they will do."""
    if param.ask and param.kind in _PEOPLE and call.selected in play.creatures:
        with suppress(Refused):
            return {param.keyword: KINDS[param.kind].read(play, {}, call.selected)}
    return {}


def _names_someone(play: Play, word: str) -> bool:
    """Even with a typo."""
    parts = {part for name in play.creatures for part in fold(name).split()}
    return any(part.startswith(fold(word)) for part in parts) or bool(names.nearest(word, parts))


def positional(play: Play, call: Call, who: str = "") -> Args:
    """With a `who`, the call's words are those that follow it."""
    args: Args = {"who": who} if who else {}
    params, words = call.verb.positional[len(args) :], call.words
    while params and call.given.get(params[0].name) is not None:
        param = params.pop(0)
        args[param.keyword] = KINDS[param.kind].read(play, args, call.given[param.name])
    if words and params and params[0].kind in _SOMEONE and not play.creatures:
        raise Unknown("The party has nobody in it yet. `new` makes a character.")
    mine = _selected(play, call, params[0]) if params and not args else {}
    named = partial(_Division(play, call, words).best, params, args)
    if not mine:
        return named()
    implied = partial(_Division(play, call, words).best, params[1:], mine)
    # `damage 2` is 2 to whoever is selected, even when there is a Goblin 2.
    amount = len(params) > 1 and params[1].kind in _NUMERIC and words and words[0][:1].isdigit()
    first, second = (implied, named) if amount or not words else (named, implied)
    try:
        return first()
    except Refused as error:
        try:
            return second()
        except Refused as other:
            raise (
                error if amount or _names_someone(play, words[0]) or not params[1:] else other
            ) from None


def _actor(play: Play, call: Call, args: Args) -> str:
    who, verb = args.get("who"), call.verb
    if call.by:
        return "" if isinstance(who, str) and play.is_hostile(who) else call.by
    is_deed = verb.is_action or verb.name in _DEEDS
    return play.player_of(who) if is_deed and isinstance(who, str) else ""


def _ask(play: Play, call: Call, param: Param, args: Args) -> object:
    if not play.port.attended:
        raise call.verb.missing(param)
    kind = KINDS[param.kind]
    who = next(iter(args.values()), "")
    who = (who[0] if len(who) == 1 else "the party") if isinstance(who, list) else who
    who = who.label if isinstance(who, Group) and call.verb.name != "cast" else who
    text = param.ask.replace("{}", str(who or "the party"))
    text = text.replace("{item}", getattr(args.get("item"), "name", ""))
    text = capitalised(text) if text.startswith("the party") else text

    def read(typed: str) -> object:
        if not typed.strip():
            raise Refused(f"Type the {kind.what}.")
        return kind.read(play, args, typed)

    options, actor = kind.shown(play, args), _actor(play, call, args)
    if options:
        reader = read if kind.free else None
        return play.port.ask(Question("choose", text, options, read=reader, who=actor), None)
    if kind.free:
        return play.port.ask(Question("type", text, hint=kind.what, read=read, who=actor), None)
    if param.kind == "other-holder":
        raise Refused(
            "Nobody else is listed. To give to someone who is not, drop the item or spend the gold."
        )
    owner = f"{who} has" if who and param.kind not in _PEOPLE else "There is"
    raise Refused(f"{owner} no {kind.what} for that.")


def bind(play: Play, call: Call, who: str = "") -> Args:
    args = positional(play, call, who)
    for param in call.verb.params:
        said = call.given.get(param.name)
        if param.keyword in args:
            continue
        if said is None or said is False or (param.many and not said):
            if param.ask:
                args[param.keyword] = _ask(play, call, param, args)
        elif param.kind == "flag":
            args[param.keyword] = True
        else:
            read = partial(KINDS[param.kind].read, play, args)
            with blaming(param.name) if param.option else nullcontext():
                args[param.keyword] = list(map(read, said)) if param.many else read(said)
    return args


def perform(play: Play, call: Call) -> object:
    """Run a verb that needs only the party."""
    play.by = call.by
    try:
        result = _carry_out(play, call)
    except Asked as asked:
        asked.reword = partial(_for_players, play)
        raise
    play.port.require_all_used()
    play.record_amounts()
    return result


def _for_players(play: Play, question: Question) -> Question | None:
    from rules.engine.player_questions import for_players

    return for_players(play, question)


def _carry_out(play: Play, call: Call) -> object:
    verb = call.verb
    if not verb.is_in(play.book.game):
        raise play.game.lacks(verb.name)
    handler = verb.load()
    play.private = verb.is_private
    result = None
    for args in _for_each_meant(play, call):
        play.actor = _actor(play, call, args)
        if verb.is_action:
            play.require_able(args["who"])
        result = handler(play, **args) or result
        consequences.settle(play)
        if play.fight and not play.fight.foes and verb.reach != "reads":
            from rules.mechanics import clock

            clock.yield_to_unlisted_foes(play)
        if verb.reach == "reads":
            break
    play.retract()
    return result


def _without_party(play: Play, call: Call) -> Call | None:
    """The rest of a call that opens by naming the whole party. A player acts only for their own."""
    words = call.words
    if call.by or "who" in call.given or not (call.verb.takes_party and words):
        return None
    length = 2 if fold(words[0]) == "the" else 1
    if play.foe_names and fold(words[0]) == "all" and words[2:] and words[1].isalpha():
        return None  # as in `damage all the goblins 3`
    if not means_whole_party(play, call.phrase(words[:length])):
        return None
    rest = copy(call)
    rest.words = words[length:]
    return rest


def _for_each_meant(play: Play, call: Call) -> Iterator[Args]:
    verb, rest = call.verb, _without_party(play, call)
    if rest is None:
        return _for_each_named(play, verb, bind(play, call))
    kinds = {param.kind for param in verb.positional}
    members = play.living if "character" in kinds else party_members(play)
    members = play.able(members) if verb.is_action else members
    if verb.name == "douse":
        members = [name for name in members if play.profile(name).lights]
    party = WholeParty.of(play, members)
    if kinds.isdisjoint(("item", "supply")):
        return _for_each_named(play, verb, bind(play, rest, party))
    found: list[Args] = []
    lacks = []
    for name in members:  # each has an item of their own, or else is left out
        try:
            found += _for_each_named(play, verb, bind(play, rest, name))
        except Unknown as lack:
            lacks.append(lack)
    if not found:
        raise lacks[0]
    return iter(found)


def _for_each_named(play: Play, verb: Verb, args: Args) -> Iterator[Args]:
    """The arguments once, or once for each foe of a plural, with any amount rolled once for all."""
    who = args.get("who")
    args = {key: _without_groups(value) for key, value in args.items()}
    if not isinstance(who, Group):
        yield args
        return
    if verb.takes_group:
        yield args | {"who": who}
        return
    if isinstance(amount := args.get("amount"), Dice) and amount.terms:
        why = next(param.ask for param in verb.params if param.name == "amount")
        total, shown = play.roll_shown(amount, why.replace("{}", who.label))
        play.tell_gm(f"For each: {total} ({shown})")
        args["amount"] = parse(str(max(0, total)))
    members = who.members if verb.takes_fallen else who.standing
    if verb.name == "feature":
        members = conditions.fighters(play, members) or members
    for name in members:
        yield args | {"who": name}


def _without_groups(value: object) -> object:
    """Among targets a plural is all who stand; anywhere else it is the first of them."""
    if isinstance(value, list):
        return [
            one for each in value for one in (each.standing if isinstance(each, Group) else [each])
        ]
    return value.standing[0] if isinstance(value, Group) else value
