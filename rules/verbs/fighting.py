"""Running a fight."""

from collections.abc import Sequence
from functools import partial
from typing import Unpack

from rules.base.errors import Misused, Refused
from rules.base.reports import Option
from rules.base.text import listed, plural
from rules.engine.circumstances import PLAINLY, Called, How
from rules.engine.game import Play
from rules.mechanics.combat import attacks, fights, morale, phases
from rules.mechanics.creatures import conditions, order, reach, recharges
from rules.mechanics.magic import consequences, powers
from rules.mechanics.magic.targets import NOT_LISTED
from rules.model.party import Foe, hp_text
from rules.model.vocabulary import Power
from rules.verbs.plurals import Group, one_of, standing_in

_AT_RANDOM = Option("Each picks at random", "")


def fight(play: Play) -> None:
    fights.begin(play)


def _point_out_swings_left(play: Play) -> None:
    fight = play.fight
    if not (fight and fight.turn and fight.swings and conditions.will_fight(play, fight.turn)):
        return
    left = order.swings_in_go(play, fight.turn) - fight.swings
    if left > 0 and (attacks.in_reach(play, fight.turn) or not play.foe_names):
        play.say(f"{fight.turn} had {plural(left, 'swing')} left", "warn")


def next_(play: Play, skip: bool = False) -> None:
    if play.by:  # or the next one's go would be signed as theirs
        play.say(f"{play.by} ends their go")
    _point_out_swings_left(play)
    foes = set(play.foe_names if skip else ())
    fights.next_go(play, skip=foes)
    for _ in foes:  # one may be stopped only as their go begins
        if not fights.is_idle(play, fights.open_fight(play).turn or ""):
            break
        fights.next_go(play, skip=foes)


def turn(play: Play, who: str) -> None:
    who = one_of(play, who)
    if play.fight and play.fight.turn != who:
        _point_out_swings_left(play)
    fights.give_go(play, who)


def _attack_anyone(play: Play, aims: phases.Aims, foe: str, how: How = PLAINLY) -> bool:
    if spells := consequences.concentrating_on(play, foe):
        play.tell_gm(f"{foe} keeps up {listed(spells)}", "note")
    elif victims := attacks.in_reach(play, foe):
        return attacks.attack(play, foe, aims.pick(foe, victims), how)
    else:
        play.say(f"{foe} has nobody in reach", "note")
    return False


def _play_the_foes_goes(play: Play, aims: phases.Aims) -> None:
    """Up to the end of the last foe's attack, or of the party."""
    while foe := fights.open_fight(play).turn:
        if conditions.will_fight(play, foe) and not fights.open_fight(play).swings:
            _attack_anyone(play, aims, foe)
        waiting = play.foe_names[play.foe_names.index(foe) + 1 :]
        last = next((name for name in reversed(waiting) if play[name].status == "up"), "")
        if not (last and play.any_standing(play.opponents(foe))):
            return
        before = fights.open_fight(play).round
        # The last keeps its go, so that the round does not end before the blows are summed up.
        fights.next_go(play, skip=waiting[: waiting.index(last)])
        after = fights.open_fight(play)
        if after.round != before or not play.is_hostile(after.turn or ""):
            return  # the rest fell as their goes began


def onslaught(play: Play) -> None:
    started = fights.open_fight(play)
    if not play.is_hostile(started.turn or ""):
        raise Refused("It is not the foes' go. Move on to it with `next` (Space, in the app).")
    party = play.opponents(started.turn or "")
    if not play.any_standing(party):
        raise Refused("Nobody is left to attack. End the fight with `end`.")
    phases.resolve(play, _play_the_foes_goes)
    now = fights.open_fight(play)
    if now.round == started.round and play.is_hostile(now.turn or "") and play.any_standing(party):
        fights.next_go(play)


def rout(play: Play, who: str) -> None:
    if not (names := play.standing(standing_in(who))):
        if isinstance(who, Group):
            raise Refused("None of them is still standing.")
        raise Refused(f"{who} is already {play.game.fallen(play[who])}.")
    morale.rout(play, names)


def morale_(play: Play, group: Sequence[str] = (), ml: int | None = None) -> None:
    fights.open_fight(play)
    if ml is not None and not 2 <= ml <= 12:
        raise Refused("Morale is rolled on 2d6, so --ml is from 2 to 12.")
    if not conditions.fighters(play, group or play.foe_names):
        raise Refused("No foe is left who could run.")
    morale.check(play, group or play.foe_names, ml)


def end(play: Play) -> None:
    fights.end(play)


def order_(play: Play, who: str, later: bool = False) -> None:
    fights.move_in_band(play, who, 1 if later else -1)


def reaction(play: Play, who: str = "") -> None:
    if who:
        play.require_able(who)
    speakers = play.able(play.active)
    play.game.reaction(
        play, who or max(speakers, key=lambda n: play.profile(n).score("CHA"), default="")
    )


def _aim(play: Play, who: str, group: str = "") -> str | Power:
    """Whom they attack, or the special that a lone foe uses. Empty: not listed, or at random."""
    game, attacker = play.game, play[who]
    among = attacks.in_reach(play, who) or play.standing(play.known_to_caller(play.opponents(who)))
    if conditions.charm_on(play, who):  # it would turn on its own side first
        fellows = [name for name in play.standing(play.allies(who)) if name != who]
        among = reach.within(play, who, fellows, reach.ANYWHERE) or among
    if not among:
        why = f"{who} has nobody left to attack."
        raise Refused(f"{why} Add a foe, or `end` the fight.", plain=why)

    def odds(name: str) -> str:
        if play.is_hostile(who) and not play.is_hostile(name):
            matchup = game.matchup(play, name, who)
            return f"{'hit on' if matchup.foe_rolls else 'defends'} {matchup.defence}"
        return f"hits {game.matchup(play, who, name).hits}"

    def option(name: str) -> Option:
        chance = odds(name)
        detail = f"{hp_text(play[name])}  {chance}  {play.profile(name).helpless}".rstrip()
        return Option(name, name, detail, players=(name, chance))

    options = [option(name) for name in among]
    if isinstance(attacker, Foe) and attacker.swarm:
        options = [Option("Everyone", among[0])]
    elif len(among) > 1 and not play.port.attended:
        raise Misused(f"TARGET is missing. {who} can attack {listed(among, 'or')}.")
    elif len(among) > 1 and who in play.roster:
        options.append(NOT_LISTED)
    if group:
        at_random = len(options) > 1 and not play.is_hostile(among[0])
        return str(play.choose(f"{group} attack", [*[_AT_RANDOM] * at_random, *options]))
    specials = play.profile(who).monster.powers
    options += [
        Option(p.name, p, p.text) for p in specials if not recharges.waiting_for(attacker, p.name)
    ]
    aim: str | Power = play.choose(f"{who} attacks", options, who)
    return aim


def _attack_together(
    play: Play, group: Group, target: str | None, how: bool, called: Called
) -> None:
    """Those of a group who can fight, less any who have had their go, unless all have."""
    able = conditions.fighters(play, group.standing) or group.standing
    now = play.fight and play.fight.turn
    waiting = [
        name
        for name in able
        if not order.has_acted(play, name) and (name == now or not order.has_gone(play, name))
    ]
    members = [name for name in waiting or able if name != target]
    if not members:
        raise Refused(f"{target} cannot attack themselves. Use `damage`.")
    aim = target or str(_aim(play, members[0], f"{len(members)} x {group.kind}"))
    way = PLAINLY
    if how:
        ways = play.game.ways_to_attack(play, members[0], aim or play.opponents(members[0])[0])
        way = play.choose(f"{group.label} attack {aim}".strip(), ways)
    phases.resolve(play, partial(_each_attacks, members, aim, way._replace(**called)))


def _each_attacks(
    members: Sequence[str], target: str, how: How, play: Play, aims: phases.Aims
) -> None:
    landed = False
    for name in members:
        if name != members[0] and not play.any_standing(
            [target] if target else play.opponents(name)
        ):
            break
        note = _excess_note(play, name)
        if target:
            landed |= attacks.attack(play, name, target, how)
        else:
            landed |= _attack_anyone(play, aims, name, how)
        if note:
            play.tell_gm(note, "warn")
    play.data |= {"success": landed, "damage": play.damage_dealt}


def _excess_note(play: Play, who: str) -> str:
    """What to point out if they attack now, with their go used up."""
    if not order.has_acted(play, who):
        return ""
    if who not in play.roster:
        return f"That is one attack too many: {who} had acted this round"
    return f"That is one swing too many: {who} has {order.swings_in_go(play, who)} this round"


def attack(
    play: Play,
    who: str,
    target: str | None = None,
    how: bool = False,
    elsewhere: bool = False,
    **called: Unpack[Called],
) -> None:
    elsewhere = elsewhere or "hd" in called or "ac" in called
    if elsewhere and (target or who not in play.roster):
        raise Misused("--hd, --ac and --elsewhere are for a character's attack with no TARGET.")
    if isinstance(who, Group):
        _attack_together(play, who, target, how, called)
        return
    if not target:
        play.require_able(who)  # before a target is asked for
    unlisted = elsewhere or (who in play.roster and not play.known_to_caller(play.foe_names))
    aim = target or ("" if unlisted else _aim(play, who))
    if isinstance(aim, Power):
        powers.invoke(play, who, aim, powers.Aim())
        return
    if aim == who:
        why = f"{who} cannot attack themselves."
        raise Refused(f"{why} Use `damage`.", plain=why)
    way = PLAINLY
    if how:
        ways = play.game.ways_to_attack(play, who, aim)
        way = play.choose(f"{who} attacks {aim}".strip(), ways, who)
    way, note = way._replace(**called), _excess_note(play, who)
    landed = attacks.attack(play, who, aim, way) if aim else attacks.attack_unlisted(play, who, way)
    if note:
        (play.say if play.by else play.tell_gm)(note, "warn")
    play.data |= {"success": landed, "damage": play.damage_dealt}
