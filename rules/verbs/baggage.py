"""Stores and hirelings, and sharing out a purse. Neither book has them, so these rules are ours."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import to_builtins
from msgspec.structs import asdict

from rules.base import limits
from rules.base.errors import Refused
from rules.base.quantities import gp, read_money
from rules.base.reports import Report
from rules.base.text import listed
from rules.engine.game import Play
from rules.engine.port import Question
from rules.mechanics.characters import creation
from rules.mechanics.creatures import foes
from rules.mechanics.gear import purses
from rules.model.entries import Monster
from rules.model.party import Hireling, Store
from rules.readers.typed import read_between, read_share
from rules.verbs import gear
from rules.views import baggage as baggage_view

T = TypeVar("T")
_HIRELING_CARRIES = 10


def _require_room(play: Play) -> None:
    if len(play.stores) + len(play.hirelings) >= limits.CHARACTERS:
        raise Refused(f"A party has up to {limits.CHARACTERS} stores and hirelings.")


def _ask(play: Play, text: str, hint: str, read: Callable[[str], T]) -> T | None:
    """A person may leave it empty, and a script is not asked."""
    question = Question(
        "type", text, hint=hint, read=lambda typed: read(typed) if typed.strip() else None
    )
    answer: T | None = play.port.ask(question, None)
    return answer


def store(play: Play, name: str, carries: int | None = None) -> None:
    _require_room(play)
    name = creation.new_name(play, name)
    if carries is None:
        carries = _ask(play, f"{name} carries", "a load, or nothing for no limit", read_between(0))
    made = Store(name=name, carries=carries)
    play.change_party(stores=(*play.party.stores, made))
    play.say(f"{made.name} is a new store{'' if carries is None else f', which carries {carries}'}")


def hire(
    play: Play,
    name: str,
    hd: int | None = None,
    hp: int | None = None,
    wage: int | None = None,
    share: float | None = None,
    by: str = "",
) -> None:
    _require_room(play)
    name, employer = creation.new_name(play, name), by or next(iter(play.living), "")
    if employer in play.hirelings or not employer:
        raise Refused("A hireling needs a character, or a store such as a common purse, to pay.")
    if wage is None and share is None:
        wage = _ask(play, f"{name}'s wage", f"gold a day from {employer}, or nothing", read_money)
        share = _ask(play, f"{name}'s share of treasure", "as in half, or nothing", read_share)
    wage, share = wage or 0, share or 0.0
    fighter = play.game.make_foe(play, Monster("", name), hd, hp)
    hired = Hireling(
        **asdict(fighter), carries=_HIRELING_CARRIES, employer=employer, wage=wage, share=share
    )
    play.change_party(hirelings=(*play.party.hirelings, hired))
    play.arrivals.append(name)
    play.data["name"] = name
    pay = [f"{gp(wage)} a day"] * bool(wage) + [f"{share:g} of a share"] * bool(share)
    numbers = f"{foes.numbers_text(play, play.foe(name))}, {fighter.max_hp} HP"
    play.say(f"{employer} hires {name} ({numbers}) for {listed(pay) or 'no pay'}", "good")


def share(play: Play, who: str) -> None:
    copper, among = play.holder(who).copper, purses.sharers(play)
    if copper <= 0:
        raise Refused(f"{who} has no money to share out.")
    if not among:
        raise Refused("Nobody is left to share it.")
    play.say(f"{who}'s {gp(copper)} is shared out")
    play.change(who, copper=0)
    for name, part in zip(among, purses.split(play, copper, among), strict=True):
        play.say(f"{name} takes {gp(part)}: {purses.credit(play, name, part)}", "good")


def cash(play: Play, who: str = "") -> None:
    holders = [who] if who else play.living + play.stores
    treasure = [(n, item) for n in holders for item in play.holder(n).items if item.value]
    if not treasure:
        play.say("There is no treasure to sell: nothing has a value of its own", "note")
    for name, item in treasure:
        gear.sell(play, name, item, all_=True)


def baggage(play: Play, words: str = "") -> Report:
    found = baggage_view.everything_carried(play, words)
    return Report((), to_builtins(found), tuple(baggage_view.sections(found)))
