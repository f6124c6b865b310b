"""What a lone player does with one key."""

from typing import Literal

from msgspec import Struct

from rules.base.reports import Odds, Offer
from rules.engine.game import Matchup, Play
from rules.mechanics.creatures import recharges

MoveId = Literal["attack", "defend", "special", "manoeuvre", "sunder", "quick"]


class Move(Struct, frozen=True):
    id: MoveId
    offer: Offer
    odds: Odds | None = None
    edge: int = 0  # 1 for Advantage, -1 for Disadvantage
    detail: str = ""  # its damage, or what it tests
    hindrance: str = ""  # why it cannot be done just now


def is_alone(play: Play) -> bool:
    """Whether the party is one player's: a single character, whom nobody follows."""
    return len(play.active) == 1 and not play.followers


def matchup_with(play: Play, name: str, target: str) -> Matchup:
    game = play.game
    return game.matchup(play, name, target) if target else game.unlisted_matchup(play, name)


def _quick_feature(play: Play, name: str) -> list[Move]:
    """The feature that is wanted in a hurry: one for use in a fight, or else a limited one."""
    done = [f for f in play.profile(name).features if f.does and (f.per or f.cost_hp or f.in_fight)]
    return [
        Move("quick", Offer(feature.name, "feature", {"who": name, "name": feature.name}))
        for feature in sorted(
            done, key=lambda f: (not f.in_fight, bool(recharges.waiting_for(play[name], f.name)))
        )[:1]
    ]


def moves(play: Play, name: str, target: str = "") -> list[Move]:
    """Against a listed `target`, or else the number that the GM last called."""
    own: list[Move] = play.game.part("lone_moves").moves(play, name, target)
    return own + _quick_feature(play, name)
