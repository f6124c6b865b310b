"""How real dice are asked for, and how what is typed for them is read."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from rules.base.dice import Term
from rules.base.errors import Malformed
from rules.base.quantities import read_numbers
from rules.base.text import fold, listed, plural
from rules.engine.answers import Result, Throw

_STATED = dict.fromkeys(("y", "yes", "pass", "success"), True)
_STATED |= dict.fromkeys(("n", "no", "fail", "failure"), False)


def dice_named(terms: Sequence[Term]) -> str:
    if len(terms) <= 2:
        return " and ".join(map(str, terms))
    runs = [(str(term), len(list(alike))) for term, alike in groupby(terms)]
    return ", ".join(f"{count} x {name}" if count > 1 else name for name, count in runs)


def purpose_and_need(throws: Sequence[Throw], why: str) -> tuple[str, str]:
    """`why` is that of several together. With a need, a question offers to state an outcome."""
    if len(throws) == 1:
        return throws[0].why, throws[0].need
    hint = _in_order_of_typing(throws)
    if all(each.need for each in throws):
        return why, hint
    return f"{why} ({hint})" if hint else why, ""


def purpose_for_a_player(throws: Sequence[Throw], why: str) -> str:
    if len(throws) == 1:
        return throws[0].why
    foes = _foes_in(throws)
    return f"{why} against {len(throws)} blows, from {foes}" if foes else why


def _foes_in(throws: Iterable[Throw]) -> str:
    return listed(dict.fromkeys(throw.label for throw in throws if throw.label), most=4)


def _foes_in_turn(throws: Iterable[Throw]) -> str:
    """`3 x Goblin, then Ogre`, or nothing if all come from one kind."""
    runs = [(label, len(list(run))) for label, run in groupby(t.label for t in throws if t.label)]
    named = (f"{count} x {label}" if count > 1 else label for label, count in runs)
    return ", then ".join(named) if len(runs) > 1 else ""


def _runs(throws: Sequence[Throw]) -> Iterator[list[Throw]]:
    return (list(run) for _, run in groupby(throws, lambda t: (t.terms, t.need, t.edge)))


def guide(throws: Sequence[Throw]) -> str:
    """What a player needs to know of the dice. Unlike rolls get a line each, in typing order."""
    runs, lines, typed = list(_runs(throws)), [], 0
    for run in runs:
        first, count = run[0], sum(len(throw.terms) for throw in run)
        edge = first.edge and ("In pairs, with " if len(run) > 1 else "With ") + first.edge
        foes = _foes_in_turn(run)
        if len(runs) == 1:
            each = "each " * bool(first.need and len(run) > 1)
            return "\n".join(filter(None, (each + first.need, edge, foes and f"In order: {foes}")))
        places = f"Die {typed + 1}" if count == 1 else f"Dice {typed + 1}-{typed + count}"
        heading = ", ".join(filter(None, (places, foes or _foes_in(run))))
        lines.append(". ".join(filter(None, (f"{heading}: {_need_or_dice(first)}", edge))))
        typed += count
    return "\n".join(lines)


def _whose(throws: Iterable[Throw]) -> str:
    labels = Counter(throw.label for throw in throws if throw.label)
    return listed((f"{n} x {label}" if n > 1 else label for label, n in labels.items()), most=4)


def _need_or_dice(throw: Throw) -> str:
    return throw.need or " and ".join(map(str, throw.terms))


def _in_order_of_typing(throws: Sequence[Throw]) -> str:
    """`3 x Goblin and Orc: needs 1-12 60%; then Ogre: needs 4-12 45%`."""
    parts = (": ".join(filter(None, (_whose(run), _need_or_dice(run[0])))) for run in _runs(throws))
    return "; then ".join(parts)


def reader(terms: Sequence[Term], may_state: bool) -> Callable[[str], Result | None]:
    """Nothing typed leaves the roll to the app."""

    def read(text: str) -> Result | None:
        if not text.strip():
            return None
        if may_state and fold(text) in _STATED:
            return _STATED[fold(text)]
        shown = read_numbers(text)
        if len(terms) == 1 and len(shown) > 1 and (terms[0].dice > 1 or terms[0].die):
            return [terms[0].added_up(shown)]
        if len(shown) != len(terms):
            raise Malformed(f"Type {plural(len(terms), 'number')}, for {dice_named(terms)}.")
        return [term.checked(_face(term, n)) for term, n in zip(terms, shown, strict=True)]

    return read


def _face(term: Term, shown: int) -> int:
    """A real d10 shows 0 for 10, and percentile dice 00 for 100."""
    is_tens = term.dice == 1 and not term.die and term.sides in (10, 100)
    return term.sides if is_tens and shown == 0 else shown
