"""From a call's words to a handler's arguments, asking for whatever is missing."""

from collections.abc import Iterator, Sequence

from rules.errors import Misused, Refused
from rules.play import Play
from rules.port import Question
from rules.text import quoted
from rules.verbs.call import Call
from rules.verbs.kinds import KINDS, Args
from rules.verbs.verb import GAMES_OWN, Param

_LONGEST_NAME = 16  # in words
_PEOPLE = ("character", "characters", "creature", "subject")


class _Division:
    """Names have spaces and need no quotes, so try each way of sharing out the words."""

    def __init__(self, play: Play, call: Call) -> None:
        self.play, self.call = play, call
        self.failure: tuple[tuple[int, int], Refused] | None = None

    def fail(self, args: Args, fit: int, error: Refused) -> None:
        """Keep the error that got furthest, and among those the likeliest division."""
        if self.failure is None or (len(args), fit) >= self.failure[0]:
            self.failure = (len(args), fit), error

    def ways(self, params: Sequence[Param], words: Sequence[str], args: Args) -> Iterator[Args]:
        if not words:
            yield args
            return
        if not params:
            verb = self.call.verb
            extra = quoted(" ".join(words))
            self.fail(args, -1, Misused(f"{extra} is one too many. Use: {verb.usage}"))
            return
        param, rest = params[0], params[1:]
        lengths = [*range(min(len(words), _LONGEST_NAME), 0, -1)] if rest else [len(words)]
        if len(words) == len(params) > 1 and not self.call.typed:
            lengths = [1, *lengths[:-1]]  # the shell's quotes have already divided them
        for length in lengths:
            try:
                value = KINDS[param.kind].read(self.play, args, self.call.phrase(words[:length]))
            except Refused as error:
                self.fail(
                    args,
                    len(words) - length >= sum(bool(p.ask) for p in rest) and length == 1,
                    error,
                )
            else:
                yield from self.ways(rest, words[length:], args | {param.keyword: value})

    def best(self, params: Sequence[Param], args: Args) -> Args | None:
        partial = None
        for found in self.ways(params, self.call.words, args):
            if all(param.keyword in found for param in params if param.ask):
                return found
            partial = partial or found
        return partial


def positional(play: Play, call: Call) -> Args:
    args: Args = {}
    params = call.verb.positional
    while params and call.given.get(params[0].name) is not None:
        param = params.pop(0)
        args[param.keyword] = KINDS[param.kind].read(play, args, call.given[param.name])
    division = _Division(play, call)
    found = division.best(params, args)
    first = params[0] if params and not args else None
    implied = first and first.ask and first.kind in _PEOPLE and call.selected in play.creatures
    if first and implied and not found:
        try:
            mine = {first.keyword: KINDS[first.kind].read(play, {}, call.selected)}
        except Refused:
            mine = {}
        found = (_Division(play, call).best(params[1:], mine) if mine else None) or found
    if found is None:
        assert division.failure
        raise division.failure[1]
    return found


def _ask(play: Play, call: Call, param: Param, args: Args) -> object:
    if not play.port.attended:
        raise call.verb.missing(param)
    kind = KINDS[param.kind]
    who = next(iter(args.values()), "")
    who = (who[0] if len(who) == 1 else "the party") if isinstance(who, list) else who
    text = param.ask.replace("{}", str(who or "the party"))
    text = text[0].upper() + text[1:] if text.startswith("the party") else text

    def read(typed: str) -> object:
        if not typed.strip():
            raise Refused(f"Type the {kind.what}.")
        return kind.read(play, args, typed)

    options = kind.shown(play, args)
    if options:
        return play.port.ask(
            Question("choose", text, options, read=read if kind.free else None), None
        )
    if kind.free:
        return play.port.ask(Question("type", text, hint=kind.what, read=read), None)
    raise Refused(f"{f'{who} has' if who else 'There is'} no {kind.what} for `{call.verb.name}`.")


def bind(play: Play, call: Call) -> Args:
    args = positional(play, call)
    for param in call.verb.params:
        said = call.given.get(param.name)
        if param.keyword in args:
            continue
        if said is None or said is False or (param.many and not said):
            if param.ask:
                args[param.keyword] = _ask(play, call, param, args)
        elif param.kind == "flag":
            args[param.keyword] = True
        elif param.many:
            args[param.keyword] = [KINDS[param.kind].read(play, args, text) for text in said]
        else:
            args[param.keyword] = KINDS[param.kind].read(play, args, said)
    return args


def perform(play: Play, call: Call) -> object:
    """Run a verb that needs only the party."""
    verb = call.verb
    handler = play.game.own_verb(verb.name) if verb.handler == GAMES_OWN else verb.load()
    if handler is None:
        raise play.game.lacks(verb.name)
    return handler(play, **bind(play, call))
