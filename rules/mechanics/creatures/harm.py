"""Damage, healing, falling and dying."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec.structs import replace

from rules.base.reports import Option, Tone
from rules.engine.game import Play
from rules.mechanics.creatures import effects
from rules.model.party import Creature, Foe
from rules.model.vocabulary import Guard


def guard_against(play: Play, name: str, tags: Collection[str]) -> Guard | None:
    """The strongest immunity that applies."""
    guards = [
        guard
        for guard in play.profile(name).guards
        if any(tag in tags for tag in guard.against) and not any(t in tags for t in guard.unless)
    ]
    return min(guards, key=lambda g: ("none", "one", "half").index(g.takes), default=None)


def guard_text(guard: Guard) -> str:
    takes = {"none": "no harm", "one": "1 point", "half": "half"}[guard.takes]
    return guard.text.rstrip(".") or f"{takes} from {' or '.join(guard.against)}"


def immunity_to(play: Play, name: str, tags: Collection[str]) -> Literal["", "none", "half", "one"]:
    """How much of such a blow gets through, if not all."""
    guard = guard_against(play, name, tags)
    return guard.takes if guard else ""


def past_immunity(takes: str, amount: int) -> int:
    """What is left of a blow, given an `immunity_to` it."""
    return min(amount, {"": amount, "none": 0, "one": 1, "half": max(1, amount // 2)}[takes])


def _guarded(play: Play, name: str, amount: int, tags: Collection[str]) -> int:
    guard = guard_against(play, name, tags)
    if guard is None or amount <= 0:
        return amount
    left = past_immunity(guard.takes, amount)
    felt = f"{name} shrugs off {'some of it' if left else 'the blow'}"
    play.say_of(name, f"{name}: {guard_text(guard)}, so {amount} becomes {left}", "warn", felt)
    return left


def pools_by_kind(play: Play, name: str) -> dict[str, str]:
    """The kinds of harm that a pool of theirs is kept for, each with what the largest absorbs."""
    pools = sorted((e for e in play[name].effects if e.pool), key=lambda effect: effect.pool)
    return {tag: f"{e.name} absorbs {e.pool}" for e in pools for tag in e.pool_when}


def ask_kind(play: Play, who: str) -> Sequence[str]:
    """What dealt the damage, if one of the party resists any kind."""
    if play.is_hostile(who):
        return ()
    guards = play.profile(who).guards
    kinds = {tag: guard_text(guard) for guard in guards for tag in guard.against}
    kinds |= pools_by_kind(play, who)
    if not kinds:
        return ()
    options = [Option(tag.capitalize(), (tag,), text) for tag, text in kinds.items()]
    kind: Sequence[str] = play.choose(
        f"What hurts {who}?", [Option("Anything else", (), "all of the damage"), *options], play.by
    )
    return kind


def _absorbed(play: Play, name: str, amount: int, tags: Collection[str]) -> int:
    """Pools do not stack: each meets the whole blow, and what beats the largest gets through."""
    most = 0
    for effect in play[name].effects:
        applies = not effect.pool_when or any(tag in tags for tag in effect.pool_when)
        if effect.pool and applies:
            soaked = min(effect.pool, amount)
            most, left = max(most, soaked), effect.pool - soaked
            effects.swap(play, name, effect, replace(effect, pool=left) if left else None)
            absorbs = f"{name}'s {effect.name} absorbs {soaked}"
            play.say_of(name, f"{absorbs}, {left or 'none'} left", "note", absorbs)
    return amount - most


def hurt(
    play: Play,
    name: str,
    amount: int,
    tags: Collection[str] = (),
    overrule: bool = False,
    rolled: str = "",
) -> int:
    """Deal damage, and give back how much got through."""
    creature = play.creatures[name]
    if tags and not overrule and play.game.profile(creature).guards:
        amount = _guarded(play, name, amount, tags)
        if not amount:
            return 0
    if creature.effects and amount:
        amount = _absorbed(play, name, amount, tags)
        if not amount:
            return 0
        effects.lift_until(play, name, "hurt")
    lose_hp(play, name, amount, rolled)
    play.damage_dealt += amount
    return amount


def lose_hp(play: Play, name: str, amount: int, rolled: str = "") -> None:
    """Past any immunity or pool."""
    creature = play.creatures[name]
    hp, dead = play.game.wounded_to(creature, creature.hp - amount)
    play.creatures[name] = after = replace(creature, hp=hp)
    tone: Tone = "" if play.is_hostile(name) else "bad"
    how = f" ({rolled})" if rolled else ""
    left = f": {hp}/{creature.max_hp}"
    # The dice may be a foe's, so the players read none.
    heard = f"{name} takes {amount}{left if tone else ''}"
    play.say(f"{name} takes {amount}{how}{left}", tone, heard)
    if dead and not creature.dead:
        kill(play, name)
    elif creature.hp > 0 >= hp:
        play.say(f"{name} is {play.game.fallen(after)}", tone or "good")


def healing_bar(creature: Creature) -> str:
    """The name of what keeps them from healing, or nothing."""
    return next((e.name for e in creature.effects if e.no_healing or "petrified" in e.tags), "")


def barred_from_healing(play: Play, name: str) -> bool:
    """Logs why, if they are."""
    barrier = healing_bar(play[name])
    if barrier:
        play.say(f"{name} cannot heal: {barrier}", "warn")
    return bool(barrier)


def heal(play: Play, name: str, amount: int, how: str = "") -> None:
    creature = play[name]
    if creature.dead:
        play.warn(f"{name} is dead, and healing does not raise the dead.")
        revive(play, name, 0)
    elif barred_from_healing(play, name):
        return
    before = play[name].hp
    hp = min(creature.max_hp, before + amount)
    play.change(name, hp=hp)
    up = ", and is back up" if before <= 0 < hp else ""
    rolled = f" ({how})" if how else ""
    healed = f"{name} heals {hp - before}{rolled}: {hp}/{creature.max_hp}{up}"
    play.say_of(name, healed, "good", f"{name} heals{up}")


def revive(play: Play, name: str, hp: int) -> None:
    play.change(name, dead=False, hp=hp)
    if not isinstance(play[name], Foe):
        play.change(name, dead_for=0)


def knock_out(play: Play, name: str) -> None:
    play.change(name, hp=min(play[name].hp, 0))
    tone: Tone = "good" if play.is_hostile(name) else "bad"
    play.say(f"{name} is {play.game.fallen(play[name])}", tone)


def kill(play: Play, name: str) -> None:
    creature = play[name]
    kept = tuple(e for e in creature.effects if "unraisable" in e.tags or e.vanishes)
    play.change(name, dead=True, hp=min(creature.hp, 0), effects=kept)
    play.say(f"{name} dies", "good" if play.is_hostile(name) else "bad")
    play.deaths += [(name, effect) for effect in creature.effects if effect.on_death]
