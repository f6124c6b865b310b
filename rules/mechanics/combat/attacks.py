"""What every attack shares, in either game and on either side."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.engine.circumstances import PLAINLY, How
from rules.engine.game import Play
from rules.engine.secrecy import AFFLICTION
from rules.mechanics.combat import fights
from rules.mechanics.creatures import conditions, effects, order, reach
from rules.mechanics.magic import consequences, steps
from rules.model.entries import Attack
from rules.model.party import Foe


class Hit(NamedTuple):
    """A blow of a routine that landed."""

    attack: str
    defence_roll: int = 0  # none if it was stated, or the foe rolled


def reach_of(play: Play, name: str, off_hand: bool = False) -> int:
    """How far their weapon, or any attack of their routine, carries."""
    creature = play.creatures[name]
    if isinstance(creature, Foe):
        shoots = any(reach.is_missile(play, name, a) for a in play.game.blows(play, creature))
    else:
        held = play.game.profile(creature).weapon(off_hand)
        shoots = bool(held and "ranged" in held[1].tags)
    return reach.ANYWHERE if shoots else reach.NEARBY


def carrying_to(play: Play, name: str, target: str, routine: Sequence[Attack]) -> Sequence[Attack]:
    """From afar, only the missiles of a routine. With none, the GM has overruled the range."""
    if not reach.obstacle(play, name, target, reach.NEARBY):
        return routine
    return [attack for attack in routine if reach.is_missile(play, name, attack)] or routine


def worth_attacking(play: Play, name: str) -> list[str]:
    """The opponents who stand and are neither stone nor elsewhere, however far off."""
    found = []
    for other in play.known_to_caller(play.opponents(name)):
        creature = play.creatures[other]
        if creature.status == "up" and not (
            creature.effects and play.game.profile(creature).effect_tags & {"petrified", "away"}
        ):
            found.append(other)
    return found


def in_reach(play: Play, name: str) -> list[str]:
    """Whom they would attack, unless told otherwise."""
    return reach.within(play, name, worth_attacking(play, name), reach_of(play, name))


def attack(play: Play, attacker: str, target: str, how: How = PLAINLY) -> bool:
    """One swing or one routine, with a warning for whatever stands in its way."""
    play.require_able(attacker)
    if play.by:
        order.warn_out_of_turn(play, attacker)
    victim = play.creatures[target]
    if victim.status != "up":
        play.warn(f"{target} is already {play.game.fallen(victim)}.")
    for name in (attacker, target):
        if name in play.roster and name not in play.active:
            play.warn(f"{name} is sitting out.")
    conditions.require_willing(play, attacker, [target])
    reach.require(play, attacker, [target], reach_of(play, attacker, how.off_hand))
    consequences.break_concentration(play, attacker)
    play.mark_seen((attacker, target))
    return target in play.creatures and strike(play, attacker, target, how)


def attack_unlisted(play: Play, name: str, how: How = PLAINLY) -> bool | None:
    """A character's swing at someone who is not listed."""
    play.require_able(name)
    order.warn_out_of_turn(play, name)
    consequences.break_concentration(play, name)
    landed = play.game.attack_unlisted(play, name, how)
    effects.lift_until(play, name, "attack")
    order.use_swing(play, name)
    return landed


def strike(play: Play, attacker: str, target: str, how: How = PLAINLY) -> bool:
    """The attack itself, once nothing stands in its way. True if anything landed."""
    fight = play.fight
    if fight is None or not fight.round:
        fights.follow_up(play, attacker)  # with no goes, its next attack is its next go
    landed = play.game.attack(play, attacker, target, how)
    effects.lift_until(play, attacker, "attack")
    order.use_swing(play, attacker)
    if landed:
        consequences.settle(play)
    return landed


def side_effects(play: Play, foe: str, target: str, hits: Sequence[Hit], hp_before: int) -> None:
    """What follows a routine in which something landed."""
    monster, hp = play.profile(foe).monster, play[target].hp
    due = [
        step
        for step in monster.on_hit
        if len(hits) >= step.hits
        and (not step.attack or any(hit.attack == step.attack for hit in hits))
        and (not step.roll_up_to or any(0 < hit.defence_roll <= step.roll_up_to for hit in hits))
        and (not step.felled or hp <= 0)
        and (not step.wounded or hp < hp_before)
    ]
    if due and not play[target].dead:
        # An effect with no name of its own takes the foe's, and outlasts the fight.
        is_plain = not play.is_hostile(foe) or play.foe(foe).is_plain
        name = foe if is_plain else play.censor(foe) or AFFLICTION
        cause = steps.Cause(name, foe, play.game.hd(play[foe]), save_first=True)
        steps.run(play, cause, due, [target])
