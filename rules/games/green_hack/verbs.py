"""The handlers of the verbs that only this game has."""

from collections.abc import Callable, Sequence
from typing import Unpack

from rules.base.errors import Refused
from rules.base.reports import Option
from rules.base.text import listed, plural
from rules.engine.character_spec import CharacterSpec
from rules.engine.circumstances import Called, How
from rules.engine.game import Play
from rules.games.green_hack import aftermath, checks, unlisted
from rules.mechanics.characters import creation, levels
from rules.mechanics.creatures import conditions, order, reach
from rules.mechanics.creatures.unlisted import foe_of
from rules.mechanics.magic.steps import Cause, run
from rules.model.entries import Spell
from rules.model.vocabulary import STATS, Effect, Step

_BANISHED = Effect("Banished", "Does nothing but flee the cleric.", helpless=True)


def undead_in_reach(play: Play, who: str) -> dict[str, list[str]]:
    """By group, less those who are already fleeing."""
    groups: dict[str, list[str]] = {}
    foes = play.standing(play.known_to_caller(play.foe_names))
    for name in reach.within(play, who, foes, reach.NEARBY):
        fleeing = any(effect.name == _BANISHED.name for effect in play[name].effects)
        if "undead" in play.profile(name).tags and not fleeing:
            groups.setdefault(play.foe(name).kind, []).append(name)
    return groups


def _banish_unlisted(play: Play, who: str, how: How) -> None:
    how = unlisted.with_called_hd(play, who, how)
    check = checks.stat_check(play, who, "WIS", how, tags=("banish",))
    order.use_go(play, who)
    doing = f"{who} banishes {foe_of(play, how.hd)}"
    play.data["success"] = unlisted.test(play, who, check, doing, how, "banishes")
    if play.data["success"]:
        # The cleric keeps the timer, under a name that does not say they are the one banished.
        cause = _banishing(play, who)._replace(name="Banishing", elsewhere=True)
        run(play, cause, [Step(effect=_BANISHED)], [])


def _banishing(play: Play, who: str) -> Cause:
    return Cause(_BANISHED.name, who, play.character(who).level, duration="2d4 rounds")


def banish(play: Play, who: str, group: Sequence[str] = (), **how: Unpack[Called]) -> None:
    play.require_able(who)
    if "banish" not in play.profile(who).granted:
        play.warn(f"{who} has no power over the undead.")
    if not group and ("hd" in how or not play.known_to_caller(play.foe_names)):
        _banish_unlisted(play, who, How(**how))
        return
    near = reach.within(play, who, group, reach.NEARBY)
    if not near:
        reach.require(play, who, group, reach.NEARBY)
    groups = [near or group] if group else list(undead_in_reach(play, who).values())
    # A refusal would tell a player, for nothing, what a disguised foe is not.
    is_in_vain = not groups and play.by and any(f.alias and f.in_sight for f in play.foes)
    if not (groups or is_in_vain):
        advice = "" if play.by else " Name a foe to try it on anything else."
        raise Refused(f"There are no undead Nearby to banish.{advice}")
    play.data["success"] = False
    order.use_go(play, who)
    if is_in_vain:
        check = checks.stat_check(play, who, "WIS", How(**how), tags=("banish",))
        checks.announce(play, who, check, f"{who} banishes, with no undead near", f"{who} banishes")
    for members in groups:
        conditions.require_willing(play, who, members)
        play.mark_seen(members)
        first = play.foe(members[0])
        if "undead" not in play.profile(first.name).tags and first.id:
            play.warn(f"{first.name} is not undead.", f"{who} tries to banish {first.name}.")
        hd = max(play.game.hd(play[name]) for name in members)
        check = checks.stat_check(play, who, "WIS", How(**how), first.name, ("banish",), hd)
        label = first.name if len(members) == 1 else f"{len(members)} x {first.kind}"
        # To name a disguised foe that nobody picked would tell the players that it is undead.
        known = [n for n in members if play.in_sight(n) and (group or not play.foe(n).alias)]
        heard = f"{who} banishes {listed(known, most=4)}".strip()
        if checks.announce(play, who, check, f"{who} banishes {label}", heard).passed:
            run(play, _banishing(play, who), [Step(effect=_BANISHED)], members)
            play.data["success"] = True


def contest(
    play: Play,
    who: str,
    rival: str,
    stat: str,
    rival_stat: str | None = None,
    rival_adv: bool = False,
    rival_dis: bool = False,
    **how: Unpack[Called],
) -> None:
    if who == rival:
        raise Refused("A contest takes two different characters.")
    play.require_able(who)
    play.require_able(rival)
    grades = {}
    sides = ((who, stat, How(**how)), (rival, rival_stat or stat, How(rival_adv, rival_dis)))
    for name, tested, called in sides:
        check = checks.stat_check(play, name, tested, called)
        grades[name] = max(0, checks.announce(play, name, check, f"{name} tests {tested}").grade)
    winner = None if grades[who] == grades[rival] else max(grades, key=grades.__getitem__)
    play.data["winner"] = winner
    play.say(f"{winner} wins" if winner else "No winner: roll again", "note")


def manoeuvre(
    play: Play, who: str, target: str | None = None, stat: str | None = None, **how: Unpack[Called]
) -> None:
    play.require_able(who)
    order.warn_out_of_turn(play, who)
    if target:
        conditions.require_willing(play, who, [target])
        reach.require(play, who, [target], reach.NEARBY)
        play.mark_seen([target])
    profile = play.profile(who)
    feature, held = profile.granted.get("manoeuvre"), profile.equipped("weapon")
    called = How(**how)
    called = called._replace(bonus=called.bonus + (held[0].plus if held else 0))
    free = feature.tests if feature else ()
    by_stat = {s: checks.stat_check(play, who, s, called, target or "") for s in (*free, *STATS)}
    options = [
        Option(s, s, f"{c.odds}  with an attack", players=(f"{s}, with an attack", str(c.odds)))
        if s in free
        else Option(s, s, str(c.odds))
        for s, c in by_stat.items()
    ]
    stat = stat or play.choose(f"{who}'s manoeuvre tests", options, who)
    doing = f"{who}'s {stat} manoeuvre{f' on {target}' if target else ''}"
    play.data["success"] = checks.announce(play, who, by_stat[str(stat)], doing).passed
    if stat not in free:
        order.use_swing(play, who)


def acolyte(play: Play, who: str) -> None:
    master = play.character(who)
    if master.master:
        play.warn(f"{who} is an acolyte, and gets none of their own.")
    elif had := next((c.name for c in play.party.characters if c.master == who and not c.dead), ""):
        play.warn(f"{who} already has an acolyte, {had}.")
    name = creation.join(
        play, CharacterSpec(classes=tuple(play.profile(who).classes), called="The acolyte")
    )
    play.change(name, master=who)
    play.say(f"{name} is {who}'s acolyte", "note")


def recover(play: Play, who: str) -> None:
    character = play.character(who)
    if character.status != "down":
        raise Refused(f"{who} is {'dead' if character.dead else 'not Out of Action'}.")
    if conditions.fighters(play, play.foe_names):
        play.warn("Out of Action is rolled when the danger is over, and `end` does it then.")
    aftermath.out_of_action(play, who)


def drain(play: Play, who: str) -> None:
    levels.drain(play, who)


def memorise(play: Play, who: str, spell: Spell, off: bool = False) -> None:
    character = play.character(who)
    others = tuple(other for other in character.memorised if other != spell.id)
    if off:
        play.change(who, memorised=others)
        play.say(f"{who} no longer has {spell.name} by heart")
        return
    if not spell.level:
        raise Refused(f"{spell.name} is cast at will, and takes no place in memory.")
    if spell.id not in character.spells:
        raise Refused(f"{spell.name} is not in {who}'s book. Add it with `learn`.")
    places = play.game.memory(character)
    if len(others) >= places:
        play.warn(f"{who} can hold {plural(places, 'spell')} in memory.")
    play.change(who, memorised=(*others, spell.id))
    play.say(f"{who} memorises {spell.name}: {len(others) + 1} of {places}")


def use_feature(play: Play, who: str, grants: str) -> bool:
    """Do what a feature grants, if it is a thing to do."""
    uses: dict[str, Callable[[Play, str], None]] = {
        "acolyte": acolyte,
        "banish": banish,
        "manoeuvre": manoeuvre,
    }
    if list(play.active) == [who]:  # among listed friends, it is offered when one is hit
        uses["interpose"] = unlisted.interpose
    if grants in uses:
        uses[grants](play, who)
    return grants in uses
