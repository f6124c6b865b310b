"""A player's moves against the foes that they can see, without those foes' numbers."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rules.base.reports import Odds, Offer
from rules.engine.game import Play
from rules.views.lone_moves import Move, moves
from rules.views.players import Health, health_of, names_known

MOST_TARGETS = 12  # after which a question lists them all
_USUAL_NUMBERS = (12, 15, 18)  # for a roll that has no odds until the GM calls a number


class Aim(Struct, frozen=True):
    foe: str  # as the players know it
    health: Health
    offer: Offer  # which has its true name, and so is not for their eyes
    odds: Odds | None


class AimedMove(Struct, frozen=True):
    move: Move  # on someone who is not listed
    aims: list[Aim]
    choosing_target: Offer | None  # the same, asking for the target
    scale: list[tuple[int, Odds]]  # the odds against some usual numbers
    odds_may_differ: bool


def _with(offer: Offer, **args: object) -> Offer:
    return offer._replace(args=offer.args | args)


def _scale(handout: Play, name: str, at: int) -> Iterator[tuple[int, Odds]]:
    for number in _USUAL_NUMBERS:
        trial = Play(handout.game, handout.party)
        trial.change(name, facing=number)
        if odds := moves(trial, name)[at].odds:
            yield number, odds


def player_moves(play: Play, handout: Play, name: str, shows_odds: bool) -> list[AimedMove]:
    """`handout` is the party as players may have it. A disguised foe's odds are never shown."""
    if play[name].status != "up":
        return []
    foes = [foe for foe in play.foes if foe.in_sight and foe.status == "up"]
    true_moves = {
        foe.name: moves(play, name, foe.name)
        for foe in foes[:MOST_TARGETS]
        if shows_odds and not foe.alias
    }
    found, known_as = [], names_known(play)
    for at, move in enumerate(moves(handout, name)):
        offer, aims = move.offer, list[Aim]()
        if move.id == "quick":  # which is among their abilities
            continue
        for foe in foes[:MOST_TARGETS] if "target" in offer.args else ():
            odds = true_moves[foe.name][at].odds if foe.name in true_moves else None
            aimed = _with(offer, target=foe.name)
            aims.append(Aim(known_as[foe.name], health_of(foe), aimed, odds))
        is_attack = offer.verb == "attack"
        found.append(
            AimedMove(
                replace(move, offer=_with(offer, elsewhere=True)) if is_attack else move,
                aims,
                offer if aims else None,
                list(_scale(handout, name, at)) if is_attack and not move.odds else [],
                any(aim.odds is None for aim in aims) and bool(move.odds),
            )
        )
    return found
