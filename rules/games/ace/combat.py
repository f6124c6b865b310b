"""Attacks, initiative, morale and reactions."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.base.dice import Dice, parse
from rules.base.reports import Derived, Option, Roll, Shown, Tone
from rules.engine.circumstances import PLAINLY, How
from rules.engine.game import Game, Play
from rules.engine.secrecy import UNSEEN
from rules.games.ace import checks, numbers
from rules.games.ace.checks import Check
from rules.mechanics import clock
from rules.mechanics.combat import attacks
from rules.mechanics.creatures import harm, reactions
from rules.mechanics.gear import items
from rules.model.entries import Attack, Gear
from rules.model.party import Character, Creature, Foe, Item
from rules.model.profile import manner_tags

USUAL_DAMAGE = "d6"
_ONE_ATTACK = (Attack(),)
_D6, _2D6 = parse("d6"), parse("2d6")
_LEAST_MORALE = 2
_REACTION_SHIFTS = {"Wary": -4, "Uncertain": 0, "Curious": 4}


class Swing(NamedTuple):
    bonus: Derived
    dice: Dice
    tags: tuple[str, ...]
    ammunition: str = ""


def armour_against(play: Play, target: str, attacker: str) -> int:
    profile = play.profile(target)
    tags = play.profile(attacker).tags if attacker in play.creatures else ()
    known: int | None = profile.memo.get(("ac", tags))
    if known is None:
        known = profile.memo["ac", tags] = numbers.armour_class(play.game, play[target], tags).value
    return known


def swing(play: Play, name: str, target: str, off_hand: bool = False) -> Swing:
    profile, facing = play.profile(name), play.profile(target).tags if target else ()
    key = ("swing", facing, off_hand)
    known: Swing | None = profile.memo.get(key)
    if known is None:
        known = profile.memo[key] = swing_of(play.game, play[name], facing, off_hand)
    return known


def swing_of(
    game: Game, creature: Creature, facing: Sequence[str] = (), off_hand: bool = False
) -> Swing:
    profile = game.profile(creature)
    if isinstance(creature, Foe):
        return Swing(numbers.bab(game, creature, facing), _D6, profile.tags)
    item, gear = profile.weapon(off_hand) or (Item("fists"), Gear("", "", tags=("blunt",)))
    tags, damage, plus = items.weapon_tags(item, gear), gear.damage, item.plus
    if gear.ammunition:
        missile = game.book.gear[gear.ammunition]
        shot = profile.carried(missile.id) or Item(missile.name)
        tags, damage = (*tags, *items.weapon_tags(shot, missile)), missile.damage or damage
        plus += shot.plus
    aimed = "ranged" in tags and "dex-to-missiles" in game.house
    about = (*tags, *facing, *manner_tags(gear))
    bab = numbers.bab(game, creature, about, "DEX" if aimed else "STR")
    bonus = Derived.of(item.name, *bab.parts, ("magic", plus), style=bab.style)
    flat = plus + (0 if aimed else numbers.modifier(profile.score("STR")))
    damage = damage or (USUAL_DAMAGE if gear.id else profile.classes[0].unarmed)
    dice = profile.with_damage_bonus(parse(damage).plus(flat), about)
    return Swing(bonus, dice, tags, gear.ammunition)


def to_hit(play: Play, attacker: str, target: str, how: How = PLAINLY) -> Check:
    """With no target, against the AC that was last called, or else an unarmoured one."""
    bonus = swing(play, attacker, target, how.off_hand).bonus.value + how.bonus
    ac = armour_against(play, target, attacker) if target else play.character(attacker).facing
    return checks.to_reach(how.ac or ac or (0 if target else numbers.UNARMOURED), bonus)


def roll_to_hit(play: Play, check: Check, attacker: str, what: str, target: str) -> bool:
    """`what` is the attacker, or their weapon or spell."""
    tones: tuple[Tone, Tone] = ("", "good" if play.is_hostile(target) else "bad")
    whom = target if play.in_sight(target) else UNSEEN
    doing, heard = f"{what} attacks {target}", f"{play.name_or_unseen(attacker)} attacks {whom}"
    shown: Shown = "outcome" if play.is_hostile(attacker) else "dice"
    return checks.make(play, attacker, check, doing, ("misses", "hits"), tones, heard, shown, True)


def _strike(
    play: Play, name: str, what: str, target: str, dice: Dice, tags: Sequence[str], how: How
) -> bool:
    phase = play.phase
    if phase:
        phase.begin_blow(name, target, what, is_defended=False)
    hit = roll_to_hit(play, to_hit(play, name, target, how), name, what, target)
    amount, shown = 0, ""
    if hit and dice.text != "0":
        amount, shown = play.roll_shown(dice, f"{what}: damage", name)
        amount = max(1, amount)
    if phase:
        phase.end_blow(amount if hit else None)
    if amount:
        harm.hurt(play, target, amount, tags, how.overrule, shown if dice.terms else "")
    return hit


def load_missile(play: Play, name: str, blow: Swing) -> Item | None:
    missile = play.profile(name).carried(blow.ammunition) if blow.ammunition else None
    if blow.ammunition and not missile:
        play.warn(f"{name} has no {play.book.gear[blow.ammunition].name}.")
    return missile


def spend_missile(play: Play, name: str, missile: Item | None) -> None:
    if missile:
        items.spend_one(play, name, missile)
        if missile.count <= 4:
            play.say(f"{name} has {missile.count - 1 or 'no'} {missile.name} left", "warn")


def character_attacks(play: Play, name: str, target: str, how: How) -> bool:
    blow = swing(play, name, target, how.off_hand)
    missile = load_missile(play, name, blow)
    hit = _strike(play, name, name, target, blow.dice, blow.tags, how)
    spend_missile(play, name, missile)
    return hit


def routine_of(play: Play, foe: Foe) -> Sequence[Attack]:
    return foe.attacks or play.game.profile(foe).monster.attacks or _ONE_ATTACK


def _blow_tags(play: Play, name: str, attack: Attack) -> tuple[str, ...]:
    weapon = play.book.gear.get(attack.name)
    return (*play.profile(name).tags, *(("weapon", *weapon.tags) if weapon else ()))


def foe_attacks(play: Play, name: str, target: str, how: How) -> bool:
    foe, before, hits = play.foe(name), play.creatures[target].hp, []
    haste = play.profile(name).times("attacks") if foe.effects else 1
    for attack in attacks.carrying_to(play, name, target, routine_of(play, foe)):
        what = name if attack.name == "attack" else f"{name}'s {attack.name}"
        dice, tags = parse(attack.damage or USUAL_DAMAGE), _blow_tags(play, name, attack)
        if foe.effects:
            dice = play.profile(name).with_damage_bonus(dice, (*tags, *play.profile(target).tags))
        for _ in range(attack.count * haste):
            felled = before > 0 and play.creatures[target].hp <= 0
            if not felled and _strike(play, name, what, target, dice, tags, how):
                hits.append(attacks.Hit(attack.name))
    if hits:
        attacks.side_effects(play, name, target, hits, before)
    return bool(hits)


def initiative(play: Play) -> list[str]:
    side = [name for name in play.active + play.followers if not play[name].dead]
    ours, theirs = (
        max((numbers.initiative(play.game, play[n]).value for n in play.able(names)), default=0)
        for names in (side, play.foe_names)
    )
    quickest = max(
        play.able(play.active),
        key=lambda n: numbers.initiative(play.game, play[n]).value,
        default="",
    )
    while True:
        a = play.roll(_D6, "The party's initiative", quickest)
        b = play.roll(_D6, "The foes' initiative")
        lead = (a + ours) - (b + theirs)
        first = "the party is first" if lead > 0 else "the foes are first"
        verdict = first if lead else "tied"
        sums = f"party [{a}]{ours:+}, foes [{b}]{theirs:+}"
        outcome = ("party first" if lead > 0 else "foes first") if lead else verdict
        record = Roll(
            "Initiative", outcome, lead > 0, (a,), a, 6, "", "Initiative", "outcome", "", sums
        )
        play.say_roll(record, f"Initiative: {sums}: {verdict}", "", f"Initiative: {verdict}")
        if lead:
            return side if lead > 0 else []


def morale_of(play: Play, foe: Foe) -> int | None:
    if (
        foe.morale is None
        or not play.game.profile(foe).monster.cowardly
        or foe.name not in play.foe_names
    ):
        return foe.morale
    fallen, standing = play.foe_tally()
    if foe.status == "up":
        standing -= 1
    else:
        fallen -= 1
    return max(_LEAST_MORALE, foe.morale - fallen) if standing else _LEAST_MORALE


def reaction(play: Play, speaker: str, whose: str) -> None:
    """One roll of the sequence. An encounter remembers its place; without one, it runs on."""
    talker = play.creatures.get(speaker)
    charm = (
        numbers.modifier(play.profile(speaker).score("CHA")) if isinstance(talker, Character) else 0
    )
    fight = None if whose else play.fight
    rolls, shift = (fight.reaction_rolls, fight.reaction_shift) if fight else (0, 0)
    sway = reactions.sway_over(play, whose)
    while True:
        if rolls and not (play.fight and play.fight.round):
            clock.pass_time(play, play.game.round_seconds)
        roll, dice = reactions.roll(play, _2D6, "Reaction", sway)
        parts = [(f"{speaker}'s CHA", charm), *sway.bonuses, ("reroll", shift)]
        total, rolls = min(12, max(2, roll + sum(n for _, n in parts))), rolls + 1
        mood = play.book.about.reactions[total - 2]
        sums = "".join(f" {why} {n:+}" for why, n in parts if n)
        shift = _REACTION_SHIFTS.get(mood, 0)
        settled = mood not in _REACTION_SHIFTS or rolls == 3
        then = ""
        if mood in _REACTION_SHIFTS:
            then = "they withdraw" if settled else "roll again next round"
        working = f"{sway.note}{sums} = {total}"
        note = working if sums else sway.note
        record = Roll("", mood, True, tuple(dice), total, 12, extent=then, note=note)
        reactions.tell(play, whose, record, f"{dice}{working}: {mood}{then and f'; {then}'}")
        if fight:
            play.change_fight(
                reaction_rolls=0 if settled else rolls, reaction_shift=0 if settled else shift
            )
        if settled or fight:
            return
        if not play.choose(
            "A round of talk passes", [Option("Roll again", True), Option("Stop", False)]
        ):
            return
