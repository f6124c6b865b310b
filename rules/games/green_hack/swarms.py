"""Many foes fighting as one, and breaking up again."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.base.errors import Refused
from rules.engine.game import Play
from rules.mechanics.combat import fights
from rules.mechanics.creatures import conditions, foes
from rules.model.entries import Monster
from rules.model.party import Foe

_SHARE_OF_HD = 5
# What is as true of a swarm as of its members.
_SHARED = ("tags", "range", "notes", "seen", "hidden", "alias")


def _swarm_of(play: Play, monster: Monster, count: int, total_hd: int, hp: int | None) -> Foe:
    whole = Monster(monster.id, f"{monster.name} Swarm")
    made = play.game.make_foe(play, whole, max(1, total_hd // _SHARE_OF_HD), hp)
    return replace(made, swarm=count, member_hd=round(total_hd / count))


def add_swarm(play: Play, monster: Monster, count: int, hd: int | None, hp: int | None) -> str:
    each = hd or foes.rolled_hd(play, monster) or monster.hd or 1
    made = _swarm_of(play, monster, count, count * each, hp)
    if not monster.id:
        made = replace(made, member_attacks=monster.attacks, tags=monster.tags)
    return foes.enter(play, [made])[0]


def swarm(play: Play, group: Sequence[str]) -> None:
    """Whoever is asleep, charmed or otherwise out of the fight stays apart."""
    members = [foe for foe in map(play.foe, conditions.fighters(play, group)) if not foe.swarm]
    if len(members) < 2:
        raise Refused("A swarm takes two or more foes of one kind who can fight.")
    first = members[0]
    kind = replace(play.profile(first.name).monster, name=first.kind)
    made = _swarm_of(play, kind, len(members), sum(map(play.game.hd, members)), None)
    on_all = [
        e for e in first.effects if all(e.name in {o.name for o in m.effects} for m in members)
    ]
    shared = {key: getattr(first, key) for key in _SHARED}
    made = replace(made, member_attacks=first.attacks, effects=tuple(on_all), **shared)
    fights.replace_foes(play, [foe.name for foe in members], foes.enter(play, [made]))


def split(play: Play, target: str, count: int | None = None) -> None:
    whole = play[target]
    if not isinstance(whole, Foe) or not whole.swarm:
        raise Refused(f"{target} is not a swarm.")
    if whole.status != "up":
        play.warn(f"{target} is already {play.game.fallen(whole)}.")
    count = count or whole.members_left
    kind = replace(play.profile(target).monster, name=whole.kind.removesuffix(" Swarm"))
    play.say(f"{target} breaks up")
    added = foes.add(play, kind, count, whole.member_hd)
    shared = {key: getattr(whole, key) for key in _SHARED}
    for name in added:
        play.change_sight(name, attacks=whole.member_attacks, effects=whole.effects, **shared)
    fights.replace_foes(play, [target], added)
