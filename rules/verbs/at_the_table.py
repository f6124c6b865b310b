"""What happens to people at the table: harm, healing, tests, features and conditions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Unpack

from msgspec.structs import replace

from rules.base import limits
from rules.base.dice import Dice
from rules.base.errors import Malformed, Refused
from rules.base.quantities import read_span
from rules.base.reports import Option
from rules.base.text import fold, listed
from rules.engine.circumstances import Called, How, Test
from rules.engine.game import Play
from rules.mechanics.combat import summaries
from rules.mechanics.creatures import conditions, effects, foes, harm, recharges
from rules.mechanics.magic import friends_spells, powers
from rules.mechanics.magic.powers import Aim, Aimed
from rules.model.entries import Feature
from rules.model.vocabulary import Power
from rules.readers.bonuses import read_bonuses
from rules.readers.typed import read_name

_DEATH = ("dead", "dies", "died", "killed", "slain")


def _rolled(play: Play, amount: Dice, why: str) -> tuple[int, str]:
    total, shown = play.roll_shown(amount, why, play.by)
    return min(max(0, total), limits.NUMBER), shown if amount.terms else ""


def damage(play: Play, who: str, amount: Dice, kind: Sequence[str] = ()) -> None:
    total, shown = _rolled(play, amount, f"Damage to {who}")
    tags = [fold(tag) for tag in kind] or harm.ask_kind(play, who)
    harm.hurt(play, who, total, tags, rolled=shown)


def heal(play: Play, who: str, amount: Dice) -> None:
    harm.heal(play, who, *_rolled(play, amount, f"Healing for {who}"))


def _is_a_struggle(play: Play, name: str, what: Test) -> bool:
    """Whether it is the test that shakes off what holds them, or one against just that."""
    holding = (effect for effect in play[name].effects if effect.helpless)
    return any(effect.shake == what.name or what.against in effect.tags for effect in holding)


def test(
    play: Play, who: Sequence[str], what: Test, how: bool = False, **called: Unpack[Called]
) -> None:
    way = How()
    plain = Test(what.name)
    skilled = [name for name in who if any(o.value == plain for o in play.game.tests(play, name))]
    testers = play.able(skilled) or skilled
    for name in testers:
        if not _is_a_struggle(play, name, Test(what.name, called.get("against") or what.against)):
            play.require_able(name)
    if how:
        way = play.choose(
            f"{listed(testers, most=3)} testing {what}",
            play.game.ways_to_test(play, testers[0], what),
            play.by,
        )
    way = way._replace(**called)
    results = {name: play.game.test(play, name, what, way) for name in testers}
    play.data |= {"success": all(results.values()), "results": results}
    tested = Test(what.name, way.against or what.against)
    summaries.tell_of_test(play, tested, results, [name for name in who if name not in results])


def feature(play: Play, who: str, name: Power, **aim: Unpack[Aimed]) -> None:
    power = name
    if isinstance(power, Feature) and power.level > play.game.hd(play[who]):
        play.warn(f"{power.name} comes at level {power.level}.")
    grants = power.grants if isinstance(power, Feature) else ""
    if isinstance(power, Feature) and play.game.use_feature(play, who, power):
        return
    passive = isinstance(power, Feature) and (
        grants or power.modifiers or power.guards or power.backstab
    )
    if passive and not power.does:
        raise Refused(f"{power.name} is offered, or counted, whenever it applies. {power.text}")
    powers.require_fit(play, who, power)
    if isinstance(power, Feature) and power.tests:
        stat = play.choose(f"{power.name} tests", [Option(stat, stat) for stat in power.tests], who)
        play.say(f"{who} tries {power.name}")
        play.data["success"] = play.game.test(play, who, Test(stat), How())
        if not (play.data["success"] and power.does):
            return
    powers.invoke(play, who, power, Aim(**aim))


def condition(play: Play, who: str, name: str, for_: str = "") -> None:
    if not for_ and (timed := re.fullmatch(r"(.+?) (?:for )?([0-9].*|an? \w+)", name)):
        with suppress(Malformed):
            if timed[2][-1].isalpha():
                read_span(timed[2], play.game.round_seconds)
                name, for_ = timed[1], timed[2]
    name = read_name(name)
    if fold(name) in _DEATH and not for_:  # as a mere label, it would leave them a share and a go
        if play[who].dead:
            raise Refused(f"{who} is dead already.")
        harm.kill(play, who)
        return
    seconds = effects.roll_span(play, for_, 1, name, play.by) if for_ else None
    if seconds == 0:
        raise Refused("That is no time at all. Try 2 rounds, or leave the time out.")
    old = next((e for e in play[who].effects if fold(e.name) == fold(name)), None)
    spell = None if play.is_hostile(who) else friends_spells.named(play, name)
    if spell and not (old and seconds):
        friends_spells.receive(play, who, spell, seconds)
        return
    effect = replace(conditions.called(name, seconds), modifiers=read_bonuses(name))
    if fold(name) in conditions.PARALYSED and not seconds and not play.is_hostile(who):
        test_to_end = play.game.test_to_end_paralysis
        effect = replace(effect, every="go", shake=test_to_end) if test_to_end else effect
    if old:
        # Naming what they already have changes only how long it lasts.
        effects.swap(play, who, old, None)
        if fold(name) in conditions.PARALYSED and not old.source:  # a time replaces the test
            old = replace(old, every=effect.every, shake=effect.shake)
        effect = replace(old, seconds_left=seconds, began_on="", late=False)
    effects.lay(play, who, effect)
    label = effects.describe(effect, play.game.round_seconds)
    play.say_of(who, f"{who}: {label}", "note", f"{who}: {effect.name}")
    is_reminder = not (old or effect.modifiers or effect.helpless or effect.tags)
    if (
        is_reminder
        and not play.is_hostile(who)
        and (meant := friends_spells.resembling(play, name))
    ):
        play.say(f"That is only a reminder. For the spell, name it {' or '.join(meant)}", "note")


def dismiss(play: Play, who: str, effect: str, count: int = 0) -> None:
    """`count` is how many to take off an effect that keeps a tally, as of images."""
    if tallied := next((e for e in play[who].effects if e.name == effect and e.count > 1), None):
        options = [Option(f"All {tallied.count}", tallied.count), Option("Just one", 1)]
        count = count or play.choose(f"End how much of {effect}?", options, play.by)
        if (left := tallied.count - count) > 0:
            effects.swap(play, who, tallied, replace(tallied, count=left))
            play.say_of(who, f"{who}'s {effect}: {left} left", "note")
            return
    effects.lift(play, who, lambda other: other.name == effect)
    foes.dismiss_the_gone(play)


def ready(play: Play, who: str, ability: str, spend: bool = False) -> None:
    if spend:
        power = next((p for p in powers.usable(play, who) if p.name == ability and p.per), None)
        recharges.spend(play, who, ability, *((power.per, power.uses) if power else ("session",)))
        play.say_of(who, f"{who}'s {ability} is marked as used", "note")
        return
    kept = tuple(used for used in play[who].recharging if used.name != ability)
    play.change(who, recharging=kept)
    play.say_of(who, f"{who}'s {ability} is ready again", "note")
