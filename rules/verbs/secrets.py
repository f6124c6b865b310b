"""Hiding, disguising and revealing foes."""

from itertools import count

from rules.base.reports import Retraction
from rules.engine.game import Play
from rules.engine.secrecy import stand_ins
from rules.mechanics.combat import fights
from rules.readers.typed import read_name


def hide(play: Play, who: str, as_: str = "") -> None:
    before = play.foe(who)
    if as_:
        alias = read_name(as_)
        # Not its own number, which would show whose fellow it is.
        taken = {foe.alias for foe in play.foes if foe.name != who}
        number = next(f" {n}" for n in count(1) if f"{alias} {n}" not in taken)
        shared = sum(foe.kind == before.kind for foe in play.foes) > 1 and not alias[-1].isdigit()
        is_numbered = shared and who[-1].isdigit()
        play.change_sight(who, hidden=False, alias=alias + number if is_numbered else alias)
        play.tell_gm(f"{who} is shown to the players as {play.foe(who).alias}", "note")
    else:
        play.change_sight(who, hidden=True)
        play.tell_gm(f"{who} is hidden from the players", "note")
    if before.in_sight:  # they have read of it already
        names = stand_ins(play.book, play.foes)
        retracted = {name: names[name] for name in (who, before.kind) if name in names}
        if before.alias:
            retracted[before.alias] = names[who]
        retraction = Retraction(fights.open_fight(play).began, tuple(retracted.items()))
        play.lines[-1] = play.lines[-1]._replace(retraction=retraction)


def reveal(play: Play, who: str) -> None:
    before = play.foe(who)
    play.change_sight(who, seen=True, hidden=False, alias="")
    unmasked = before.alias and before.in_sight
    play.say(f"{before.alias} is revealed as {who}" if unmasked else f"{who} is in sight", "note")
