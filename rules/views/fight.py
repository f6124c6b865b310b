"""A fight as the GM sees it: a record for each one who is in it."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rules.engine.game import Matchup, Play
from rules.engine.players_names import without_number
from rules.mechanics.creatures import foes, order
from rules.model.party import Foe
from rules.views.game_view import view_of
from rules.views.states import State, states


class FightRow(Struct, frozen=True):
    name: str
    hp: int
    max_hp: int
    standing: bool
    hostile: bool
    has_the_go: bool
    swings_made: int  # in this go
    states: list[State]
    unseen: Literal["", "unseen", "hidden"] = ""  # a foe whom the players cannot see
    alias: str = ""  # what they take it for
    matchup: Matchup | None = None  # against the chosen foe, for the party's side
    numbers: str = ""  # the rest is a standing foe's
    routine: str = ""
    special: str = ""


class GroupRow(Struct, frozen=True):
    """Like foes, taken together."""

    kind: str
    count: int
    hp: list[int]  # of each who stands
    whose_go: str  # if it is a member's
    acted: int  # how many have used up the go that they have, or are about to get
    unseen: int  # of those who stand, as are the rest
    hidden: int
    aliases: dict[str, int]  # what the players take them for, without the numbers
    states: list[tuple[State, int]]  # and how many are in each; the fallen too
    numbers: str
    routine: str
    special: str


def foe_groups(play: Play) -> dict[str, list[str]]:
    """The foes by kind, in the order in which the kinds first come."""
    groups: dict[str, list[str]] = {}
    for foe in play.foes:
        groups.setdefault(foe.kind, []).append(foe.name)
    return groups


def group_row(play: Play, members: Sequence[str], against: str = "") -> GroupRow:
    """Its numbers are those of `against`, if that is a member, or else of the first who stands."""
    assert play.fight
    everyone, turn = [play.foe(name) for name in members], play.fight.turn or ""
    standing = [foe for foe in everyone if foe.status == "up"]
    sample = fight_row(play, against if against in members else (standing or everyone)[0].name)
    found: Counter[State] = Counter()
    for foe in everyone:
        if foe.status != "up":
            found[states(play, foe)[0]] += 1
        elif foe.effects or foe.range:
            found.update(states(play, foe))
    aliases = (without_number(foe.alias) for foe in standing if foe.alias)
    marks = Counter(map(_unseen, standing))
    return GroupRow(
        kind=everyone[0].kind,
        count=len(members),
        hp=[foe.hp for foe in standing],
        whose_go=turn if turn in members else "",
        acted=sum(order.has_acted(play, foe.name) for foe in standing),
        unseen=marks["unseen"],
        hidden=marks["hidden"],
        aliases=Counter(aliases),
        states=sorted(found.items(), key=lambda pair: pair[0].kind == "fallen"),
        numbers=sample.numbers,
        routine=sample.routine,
        special=sample.special,
    )


def _unseen(foe: Foe) -> Literal["", "unseen", "hidden"]:
    return "hidden" if foe.hidden else "" if foe.seen else "unseen"


def _known_as(play: Play, foe: Foe) -> str:
    """What the players call it, where the GM could not tell from its name."""
    theirs = play.censor(foe.name) or foe.alias
    return "" if theirs in (foe.name, foe.kind) and not foe.alias else theirs


def fight_row(play: Play, name: str, against: str = "") -> FightRow:
    """`against` is the chosen foe."""
    assert play.fight
    game, creature = play.game, play[name]
    standing, hostile, go = creature.status == "up", play.is_hostile(name), play.fight.turn == name
    matchup = game.matchup(play, name, against) if against and standing and not hostile else None
    numbers = routine = special = ""
    if isinstance(creature, Foe) and standing and not matchup:
        numbers, routine = foes.numbers_text(play, creature), view_of(game).routine(play, creature)
        special = play.profile(name).monster.special or " ".join(creature.notes[:200].split())
    return FightRow(
        name=name,
        hp=creature.hp,
        max_hp=creature.max_hp,
        standing=standing,
        hostile=hostile,
        has_the_go=go,
        swings_made=play.fight.swings if go else 0,
        states=states(play, creature),
        unseen=_unseen(play.foe(name)) if hostile else "",
        alias=_known_as(play, play.foe(name)) if hostile else "",
        matchup=matchup,
        numbers=numbers,
        routine=routine,
        special=special,
    )
