"""A player's moves against the foes that they can see, without those foes' numbers."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.base.reports import Odds, Offer
from rules.engine.game import Play
from rules.model.party import Foe
from rules.views.lone_moves import Move, moves
from rules.views.players import names_known, state_of

MOST_TARGETS = 12  # after which a question lists them all
_USUAL_NUMBERS = (12, 15, 18)  # for a roll that has no odds until the GM calls a number


class Aim(Struct, frozen=True):
    foe: str  # as the players know it
    state: list[str]
    offer: Offer  # which has its true name, and so is not for their eyes
    odds: Odds | None


class AimedMove(Struct, frozen=True):
    move: Move  # on someone who is not listed
    aims: list[Aim]
    choosing_target: Offer | None  # the same, asking for the target
    scale: list[tuple[int, Odds]]  # the odds against some usual numbers
    odds_may_differ: bool
    has_more_targets: bool  # than `aims` has room for, and it can ask for one


def _with(offer: Offer, **args: object) -> Offer:
    return offer._replace(args=offer.args | args)


def _scale(handout: Play, name: str, at: int) -> Iterator[tuple[int, Odds]]:
    for number in _USUAL_NUMBERS:
        trial = Play(handout.game, handout.party)
        trial.change(name, facing=number)
        if odds := moves(trial, name)[at].odds:
            yield number, odds


def _shortlist(foes: list[Foe], known_as: Mapping[str, str]) -> list[Foe]:
    """Of a horde, some of each kind that the players see, and the wounded before the rest."""
    counted, rank = Counter[str](), {}
    for foe in sorted(foes, key=lambda foe: foe.hp >= foe.max_hp):
        kind = known_as[foe.name].rstrip("0123456789 ")
        counted[kind] += 1
        rank[foe.name] = counted[kind]
    chosen = sorted(rank, key=rank.__getitem__)[:MOST_TARGETS]
    return [foe for foe in foes if foe.name in chosen]


def player_moves(play: Play, handout: Play, name: str, shows_odds: bool) -> list[AimedMove]:
    """`handout` is the party as players may have it. A disguised foe's odds are never shown."""
    if play[name].status != "up":
        return []
    in_sight = [foe for foe in play.foes if foe.in_sight and foe.status == "up"]
    known_as = names_known(play)
    foes = _shortlist(in_sight, known_as)
    true_moves = {
        foe.name: moves(play, name, foe.name) for foe in foes if shows_odds and not foe.alias
    }
    found = []
    for at, move in enumerate(moves(handout, name)):
        offer, aims = move.offer, list[Aim]()
        if move.id == "quick":  # which is among their abilities
            continue
        for foe in foes if "target" in offer.args else ():
            odds = true_moves[foe.name][at].odds if foe.name in true_moves else None
            aimed = _with(offer, target=foe.name)
            aims.append(Aim(known_as[foe.name], state_of(play, foe), aimed, odds))
        is_attack = offer.verb == "attack"
        found.append(
            AimedMove(
                replace(move, offer=_with(offer, elsewhere=True)) if is_attack else move,
                aims,
                offer if aims else None,
                list(_scale(handout, name, at)) if is_attack and not move.odds else [],
                any(aim.odds is None for aim in aims) and bool(move.odds),
                is_attack and len(aims) < len(in_sight),
            )
        )
    return found
