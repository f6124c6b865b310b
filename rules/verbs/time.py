"""Waiting, resting and sleeping."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.base.errors import Refused
from rules.base.quantities import HOUR, day_and_time
from rules.base.quantities import span as span_text
from rules.base.text import listed
from rules.engine.game import Play
from rules.mechanics import clock, resting
from rules.mechanics.combat import fights
from rules.mechanics.creatures import effects, recharges, unlisted
from rules.mechanics.journal import entries


@contextmanager
def _passing(play: Play, verb: str, intent: str, lost: str = "") -> Iterator[None]:
    """Logs what the party does. If wanderers cut it short, the line says only what it did, and
    what is `lost` is said last, where a short log still shows it."""
    at, began = len(play.lines), play.clock
    play.say(f"The party {verb} {intent}")
    try:
        yield
    except clock.Interrupted:
        did = f"The party {verb} for {span_text(play.clock - began)}"
        play.lines[at] = play.lines[at]._replace(text=f"{did}, and is interrupted", players=did)
        play.data["interrupted"] = True
        if lost:
            play.tell_gm(f"The {lost} is cut short, and gives nothing", "warn")


def _stand_down(play: Play) -> None:
    """With no foe listed, nothing shows that a fight is over but that the party has settled."""
    if play.fight and not play.foes:
        fights.end(play)
    elif play.fight and play.fight.round and play.port.attended:
        play.warn("The fight has not ended, so this time would pass in the middle of it.")
    elif not play.fight:
        unlisted.forget_calls(play)


def wait(play: Play, span: str = "1 turn", eat: bool = False) -> None:
    seconds = effects.roll_span(play, span, 1, "The wait")
    if not seconds:
        raise Refused("That is no time at all. Try 1 turn; `undo` takes time back.")
    if seconds > HOUR:
        _stand_down(play)
    until = f", until {day_and_time(play.clock + seconds)}" if seconds > HOUR else ""
    with _passing(play, "waits", f"{span_text(seconds)}{until}"):
        if seconds >= resting.LONG_WAIT:
            resting.wait_for_days(play, seconds, eat)
        elif eat:
            raise Refused("--eat is for a wait of two days or more. Try `sleep --eat`, or `use`.")
        else:
            clock.pass_time(play, seconds, wanderers=True)


def rest(play: Play) -> None:
    _stand_down(play)
    with _passing(play, "rests", "for an hour", lost="rest"):
        clock.pass_time(play, HOUR, wanderers=True)
        play.game.rest(play, slept=False)


def sleep(play: Play, eat: bool = False) -> None:
    _stand_down(play)
    with _passing(
        play, "sleeps", f"until {day_and_time(play.clock + resting.NIGHT)}", lost="sleep"
    ):
        resting.sleep(play, eat)


def session(play: Play) -> None:
    back = {
        ability for name in play.roster for ability in recharges.recharge(play, name, "session")
    }
    journal = entries.with_new_session(play.party.journal, play.today)
    play.change_party(journal=journal)
    ready = f": {listed(sorted(back))} ready again" if back else ""
    play.say(f"A new game session, number {journal[-1].session}{ready}", "note")
