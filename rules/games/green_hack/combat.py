"""Attack and defence. Characters make every roll but damage."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.dice import Dice, at_level, parse
from rules.base.reports import ALWAYS, Option, Tone
from rules.engine.circumstances import PLAINLY, How
from rules.engine.game import Matchup, Play
from rules.engine.secrecy import UNSEEN
from rules.games.green_hack import checks, interception, numbers
from rules.games.green_hack.checks import CRITICAL, FUMBLE, Check, Result
from rules.mechanics.combat import attacks
from rules.mechanics.creatures import conditions, harm
from rules.mechanics.gear import items
from rules.model.entries import Attack, Gear
from rules.model.party import Foe, Item, hp_text
from rules.model.profile import PLAIN, manner_tags
from rules.model.vocabulary import grown

SWARM_ATTACK = (Attack("swarm", damage="d6"),)
_ONE_ATTACK = (Attack(),)
NO_ROLL = Result(1, 0, "", "needs no roll,")


class Swing(NamedTuple):
    check: Check
    sure: bool  # the foe is outclassed
    dice: Dice
    times: int = 1
    tags: tuple[str, ...] = ("weapon",)
    ammunition: str = ""
    ranged: bool = False


def is_sure(play: Play, name: str, hd: int) -> bool:
    """Whether they hit and deflect this HD with no roll, as a veteran does who can fight."""
    profile = play.profile(name)
    able = hd > 0 and play[name].hp > 0 and profile.helpless in ("", interception.INTERPOSED.name)
    level = play.game.hd(play[name])
    return able and any(hd < grown(feature.outclasses, level) for feature in profile.features)


def off_class(
    play: Play, name: str, held: Sequence[tuple[Item, Gear] | None]
) -> list[tuple[str, str]]:
    character = play.character(name)
    wrong = [pair[0].name for pair in held if pair and play.game.misfit(character, pair[1])]
    return [("disadvantage", f"off-class {weapon}") for weapon in wrong]


def _memo_key(play: Play, what: str, name: str, foe: str, how: How) -> tuple[object, ...]:
    facing = play.creatures.get(foe)
    ours = (what, play.creatures[name].hp > 0, how, *checks.auras(play))
    if isinstance(facing, Foe):
        return (ours, facing.id, facing.tags, facing.hd, facing.range)
    return (ours, facing and facing.level)


def swing(play: Play, name: str, target: str, how: How = PLAINLY) -> Swing:
    """All about a character's attack on this target, short of rolling it."""
    profile, key = play.profile(name), _memo_key(play, "swing", name, target, how)
    known: Swing | None = profile.memo.get(key)
    if known is None:
        known = profile.memo[key] = _swing(play, name, target, how)
    return known


def _manner(gear: Gear, how: How) -> tuple[str, ...]:
    return (*manner_tags(gear), *(("behind",) if how.behind else ()))


def attack_check(
    play: Play, name: str, which: str, held: tuple[Item, Gear] | None, target: str, how: How
) -> tuple[Check, tuple[str, ...]]:
    """A test of MEL or RAN with this weapon; and its tags, with its ammunition's.

    `target` is a creature, a danger such as "evil", or nothing.
    """
    profile, facing = play.profile(name), play.creatures.get(target)
    gear = held[1] if held else PLAIN
    plus, tags = numbers.plus_and_tags(play.game, profile, held)
    edges = off_class(play, name, [held])
    if which == "RAN" and (how.close or (isinstance(facing, Foe) and facing.range == "Close")):
        edges.append(("disadvantage", "shooting Close"))
    if how.behind and any(feature.backstab for feature in profile.features):
        edges.append(("advantage", "backstab"))
    score = numbers.start_of(play.character(name), which) + plus
    hd, about = play.game.hd(facing) if facing else 0, tags if facing else (*tags, target)
    about += _manner(gear, how) if which == "MEL" or held else ()
    check = checks.build(play, name, score, ("attack",), how, target, about, hd, "attack", edges)
    return check, tags


def _swing(play: Play, name: str, target: str, how: How) -> Swing:
    profile = play.profile(name)
    held = profile.weapon(how.off_hand)
    gear = held[1] if held else PLAIN
    ranged = "ranged" in gear.tags
    check, tags = attack_check(play, name, "RAN" if ranged else "MEL", held, target, how)
    backstab, times = None, 1
    if how.behind and (extra := next((f.backstab for f in profile.features if f.backstab), "")):
        level = play.character(name).level
        backstab = at_level(extra, level)
        times = max(grown(feature.backstab_times, level) for feature in profile.features)
    sure = is_sure(play, name, how.hd or (play.game.hd(play[target]) if target else 0))
    facing = play.profile(target).tags if target else (how.against,)
    dice = numbers.damage_with(play.game, profile, held, backstab, (*facing, *_manner(gear, how)))
    return Swing(check, sure, dice, times, tags, gear.ammunition, ranged)


def defence(
    play: Play, name: str, how: How, foe: str, tags: Sequence[str] = (), hd: int = 0
) -> Check:
    profile, score = play.profile(name), play.game.armour_class(play.character(name)).value
    edges = off_class(play, name, [profile.equipped("weapon"), profile.off_hand()])
    return checks.build(play, name, score, ("AC", "defence"), how, foe, tags, hd, "defence", edges)


def guard(play: Play, name: str, attacker: str, how: How = PLAINLY) -> Check | None:
    """A character's defence against this attacker; none when they deflect without a roll."""
    profile, key = play.profile(name), _memo_key(play, "guard", name, attacker, how)
    if key not in profile.memo:
        hd = play.game.hd(play[attacker])
        sure = is_sure(play, name, hd)
        profile.memo[key] = None if sure else defence(play, name, how, attacker, hd=hd)
    known: Check | None = profile.memo[key]
    return known


def matchup(play: Play, name: str, blow: Swing, guard: Check | None) -> Matchup:
    """With no `guard`, they deflect without a roll."""
    return Matchup(
        ALWAYS if blow.sure else blow.check.odds,
        guard.odds if guard else ALWAYS,
        swings=play.game.swings(play, name),
        hit_edge=0 if blow.sure else blow.check.edge,
        defence_edge=guard.edge if guard else 0,
    )


def with_next_hand(play: Play, name: str, how: How = PLAINLY) -> How:
    """With two weapons, every second swing of a go is the off hand's."""
    second = play.fight and play.fight.turn == name and play.fight.swings % 2
    if second and "two-weapons" in play.profile(name).granted:
        return how._replace(off_hand=True)
    return how


def off_hand_note(play: Play, name: str, how: How) -> str:
    """Names the weapon of the coming swing, if it is the off hand's."""
    held = with_next_hand(play, name, how).off_hand and play.profile(name).off_hand()
    return f" with the {held[0].name}" if held else ""


def begin_swing(play: Play, name: str, target: str, how: How) -> Swing:
    """Take up the right hand's weapon, and draw any arrow."""
    blow = swing(play, name, target, with_next_hand(play, name, how))
    if blow.ammunition:
        _draw_arrow(play, name, blow.ammunition)
    return blow


def roll_damage(play: Play, name: str, blow: Swing, critical: bool) -> tuple[int, str]:
    """The damage of a hit, and its dice as the log writes them."""
    rolled, shown = play.roll_shown(blow.dice, f"{name}'s damage", name)
    times = blow.times * (2 if critical else 1)
    shown = f"{shown} x{times}" if times > 1 else shown if blow.dice.terms else ""
    return max(0, rolled) * times, shown


def roll_foes_damage(play: Play, dice: Dice, what: str, defence: Result) -> tuple[int, str]:
    amount, shown = play.roll_shown(dice, f"{what}: damage")
    if defence.grade == FUMBLE:
        return amount * 2, f"{shown} x2"
    return amount, shown if dice.terms else ""


def character_attacks(play: Play, name: str, target: str, how: How) -> bool:
    blow, facing = begin_swing(play, name, target, how), play.creatures[target]
    weapon = off_hand_note(play, name, how)
    doing = f"{name} attacks {target}{weapon}"
    heard = doing if play.in_sight(target) else f"{name} attacks {UNSEEN}{weapon}"
    result = NO_ROLL if blow.sure else checks.make(play, blow.check, doing, name, heard)
    critical = result.grade == CRITICAL
    verdict = "critical!" if critical else "hits" if result.passed else "misses"
    tone: Tone = "good" if result.passed else ""
    checks.log_result(play, result, doing, verdict, tone, heard)
    if not result.passed:
        return False
    amount, shown = roll_damage(play, name, blow, critical)
    dealt = harm.hurt(play, target, amount, blow.tags, how.overrule, shown)
    if dealt > facing.hp > 0 and "cleave" in play.profile(name).granted:
        _cleave(play, name, target, dealt - facing.hp, blow, how)
    return True


def _draw_arrow(play: Play, name: str, ammunition: str) -> None:
    quiver = play.profile(name).carried(ammunition)
    if quiver is None:
        play.warn(f"{name} has no {play.book.gear[ammunition].name}.")
    elif not quiver.fired:
        items.put(play, name, quiver, replace(quiver, fired=True))


def _cleave(play: Play, name: str, felled: str, excess: int, blow: Swing, how: How) -> None:
    """What one foe's immunity has halved, the next one's does not halve again."""
    halved = harm.immunity_to(play, felled, blow.tags) == "half"
    while excess > 0:
        close = [
            foe
            for foe in attacks.worth_attacking(play, name)
            if play.foe(foe).range in ("", "Close") and not conditions.charm_on(play, foe)
        ]
        if not close:
            return
        options = [Option(n, n, hp_text(play[n])) for n in close]
        options.append(Option("Nobody is Close", ""))
        target = play.choose(f"{excess} damage carries on", options, name, "Damage carries on")
        if not target:
            return
        hp, halves = play[target].hp, harm.immunity_to(play, target, blow.tags) == "half"
        past_immunity, halved = how.overrule or (halved and halves), halved or halves
        play.mark_seen([target])
        excess = harm.hurt(play, target, excess, blow.tags, past_immunity, "carried over") - hp


def routine_of(play: Play, foe: Foe) -> Sequence[Attack]:
    usual = SWARM_ATTACK if foe.swarm else play.game.profile(foe).monster.attacks
    return foe.attacks or usual or _ONE_ATTACK


def damage_by_hd(play: Play, hd: int) -> str:
    fixed = "fixed-damage" in play.game.house
    return numbers.damage_for(play.book.about.damage_by_hd, hd, fixed)


def usual_damage(play: Play, foe: Foe) -> str:
    return damage_by_hd(play, foe.hd or 1)


def monster_check(play: Play, attacker: str, target: str) -> Check:
    """Between two monsters somebody has to roll, so the attacker does, with a MEL of 10 + HD."""
    hd = play.game.hd
    return Check(10 + hd(play[attacker]), checks.floor_for(play, hd(play[target])))


def blow_lands(play: Play, attacker: str, target: str, how: How, what: str) -> tuple[bool, Result]:
    if isinstance(play.creatures[target], Foe):
        doing = f"{what} attacks {target}"
        result = checks.make(play, monster_check(play, attacker, target), doing)
        verdict = "hits" if result.passed else "misses"
        heard = f"{play.name_or_unseen(attacker)} attacks {target}"
        checks.log_result(play, result, doing, verdict, "", heard, "outcome")
        return result.passed, Result(1, 0)
    check, doing = guard(play, target, attacker, how), f"{target} defends against {what}"
    source = attacker if play.in_sight(attacker) else UNSEEN
    heard = f"{target} defends{f' against {source}' if attacker != target else ''}"
    result = checks.make(play, check, doing, target, heard) if check else NO_ROLL
    verdict = "holds" if result.passed else "is hit hard" if result.roll == 20 else "is hit"
    tone: Tone = "" if result.passed else "bad"
    checks.log_result(play, result, doing, verdict, tone, heard)
    return not result.passed, result


def foe_attacks(play: Play, name: str, target: str, how: How) -> bool:
    foe = play.foe(name)
    is_first = not (play.phase and play.phase.blows)  # a group's call is checked once
    if is_first and how.interpose and how.interpose not in interception.guardians(play, target):
        play.warn(f"{how.interpose} cannot interpose for {target} now.")
    if is_first and how.sunder and not interception.shield_to_sunder(play, target):
        play.say(f"{target} has no shield that they can sunder", "warn")
    if not foe.swarm or play.is_hostile(target):  # set on a fellow, it leaves the party alone
        return _make_routine(play, foe, target, how)
    others = [victim for victim in attacks.in_reach(play, name) if victim != target]
    landed = [_make_routine(play, foe, target, how)]
    # A sunder or an interposing friend was called for the one who was named.
    landed += [
        _make_routine(play, foe, v, how._replace(sunder=False, interpose="")) for v in others
    ]
    return any(landed)


def _make_routine(play: Play, foe: Foe, target: str, how: How) -> bool:
    landed: dict[str, list[attacks.Hit]] = {}  # by whoever took the blow
    before, phase = {target: play.creatures[target].hp}, play.phase
    for attack in attacks.carrying_to(play, foe.name, target, routine_of(play, foe)):
        plain = attack.name in ("attack", "swarm")
        what = foe.name if plain else f"{foe.name}'s {attack.name}"
        for _ in range(attack.count):
            if play.creatures[target].hp <= 0 < before[target]:
                break
            if phase:
                phase.begin_blow(foe.name, target, what, is_defended=target in play.roster)
            hit, result = blow_lands(play, foe.name, target, how, what)
            if not hit:
                if phase:
                    phase.end_blow(None)
                continue
            dice = parse(attack.damage or usual_damage(play, foe))
            if foe.effects:
                dice = play.profile(foe.name).with_damage_bonus(dice, play.profile(target).tags)
            amount, shown = roll_foes_damage(play, dice, what, result)
            if phase:
                phase.end_blow(amount)
            victim = interception.who_takes_it(play, target, amount, how) if amount > 0 else target
            if victim:
                before.setdefault(victim, play.creatures[victim].hp)
                landed.setdefault(victim, []).append(attacks.Hit(attack.name, result.roll))
                if amount > 0:
                    harm.hurt(
                        play, victim, amount, play.profile(foe.name).tags, how.overrule, shown
                    )
    if not foe.swarm:
        for victim, hits in landed.items():
            attacks.side_effects(play, foe.name, victim, hits, before[victim])
    return bool(landed)
