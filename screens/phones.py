"""The GM's side of the phones: passing rolls out, taking them back, and hearing players' pleas."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from rules.base.errors import Refused
from rules.base.reports import Line, Option
from rules.base.text import listed
from rules.engine.port import Asked
from rules.verbs.call import Call

if TYPE_CHECKING:
    from rules.model.party import Party
    from saves.phones.calls import OpenCall, OpenCalls
    from saves.phones.seats import Seating
    from saves.save import Save

# Those in which a player would expect to be the one who rolls.
PASSED_VERBS = (
    *("test", "attack", "onslaught", "fight", "next", "cast", "feature", "end"),
    *("defend", "manoeuvre", "banish", "contest", "recover", "turn", "level"),
)
_MOVING_THE_GO = ("fight", "next", "turn")


class Phones(Protocol):
    """The server, as the screens need it."""

    seating: Seating
    calls: OpenCalls
    save: Save
    address: str
    since: float

    @property
    def party(self) -> Party: ...

    @property
    def has_been_reached(self) -> bool: ...

    @property
    def warning(self) -> str: ...

    def qr_rows(self) -> list[list[tuple[str, bool]]]: ...

    def other_addresses(self) -> dict[str, str]: ...

    def listen_on(self, host: str | None, port: str | None = None) -> None: ...

    def tell_everyone(self) -> None: ...


def ask_players_for_rolls(phones: Phones, call: Call) -> None:
    """Has the call stop at each roll of a character whose phone is at hand."""
    if (
        call.verb.name in PASSED_VERBS
        and not call.dry_run
        and phones.seating.kept.passing != "never"
    ):
        call.port.asks_of = phones.seating.at_hand()


def require_go_settled(phones: Phones, call: Call) -> None:
    """To move the go again would have the app roll what the players are rolling."""
    out = [each for each in phones.calls.passed_out() if each.call.verb.name in _MOVING_THE_GO]
    if call.verb.name in _MOVING_THE_GO and out:
        raise Refused(
            f"The go waits for {listed(out[0].posed, most=5)} to roll. `,` takes the roll back."
        )


def quitting_warning(phones: Phones) -> str:
    players = dict.fromkeys(
        name for each in phones.calls.open for name in (*each.posed, each.call.by) if name
    )
    whose = f" with {listed(players, most=5)}" if players else ""
    return f"An action is still open{whose}, and would be dropped. Quit again to drop it."


def can_pass(phones: Phones, call: Call, asked: Asked) -> bool:
    question = asked.question
    is_theirs = question.who in phones.seating.at_hand() and question.kind != "confirm"
    return is_theirs and call.verb.reach == "changes" and asked.for_players is not None


def waiting_text(phones: Phones) -> str:
    """What the status line says for as long as anything waits."""
    calls = phones.calls
    if pleas := calls.for_gm():
        more = f" (and {len(pleas) - 1} more)" * (len(pleas) > 1)
        return f"{asker(pleas[0])}{more}: {pleas[0].asked.question.text}"
    players = dict.fromkeys(name for each in calls.passed_out() for name in each.posed)
    return f"Waiting for {listed(players, most=5)}" if players else ""


def asker(open_call: OpenCall) -> str:
    return f"{open_call.call.by} asks" if open_call.call.by else "Back with you"


def lead_in(open_call: OpenCall) -> list[Line]:
    """What the GM reads above a question from the phones: who is trying what, and how it stands."""
    call = open_call.call
    heading = Line(0, f"{call.by} asks: {open_call.tapped}", "note")
    return [heading] * bool(call.by) + list(call.so_far[-2:])


def pleas_put_off(phones: Phones, answer: Callable[[OpenCall], Any]) -> list[Option]:
    return [
        Option(f"Answer {each.call.by}", partial(answer, each), each.tapped)
        for each in phones.calls.for_gm()
    ]


def ways_to_take_back(phones: Phones, then: Callable[[OpenCall], Any]) -> list[Option]:
    def take_back(open_call: OpenCall) -> None:
        if open_call not in phones.calls.open:
            raise Refused("That has been rolled meanwhile.")
        phones.calls.take_back(open_call)
        then(open_call)

    return [
        Option(f"Take it back from {listed(each.posed)}", partial(take_back, each), first.gm_text)
        for each in phones.calls.passed_out()
        for first in [next(iter(each.posed.values()))]
    ]
