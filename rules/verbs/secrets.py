"""Hiding, disguising and revealing foes."""

from itertools import count

from rules.engine.game import Play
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


def reveal(play: Play, who: str) -> None:
    before = play.foe(who)
    known_as = before.alias and play.censor(who)
    play.change_sight(who, seen=True, hidden=False, alias="")
    if before.alias and before.in_sight:
        play.say(f"{before.alias} is revealed as {who}", "note", f"{known_as} is revealed as {who}")
    else:
        play.say(f"{who} is in sight", "note")
