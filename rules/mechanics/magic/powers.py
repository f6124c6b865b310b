"""Using a spell, a feature or a monster's special: its form, its price and its timer."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from msgspec.structs import fields, replace

from rules.base import names
from rules.base.dice import at_level
from rules.base.errors import Refused
from rules.base.quantities import read_span, span
from rules.base.reports import Option
from rules.base.text import listed
from rules.engine.game import Play
from rules.mechanics.characters import casting
from rules.mechanics.creatures import conditions, effects, foes, harm, order, reach, recharges
from rules.mechanics.magic import consequences, steps, targets
from rules.mechanics.magic.steps import Cause
from rules.model.entries import Feature, Spell
from rules.model.party import Creature
from rules.model.vocabulary import NO_SPAN, Effect, Power, Step, grown

_BLANK = Power(name="")


class Aim(NamedTuple):
    """What the person has already said about how a power is used."""

    on: Sequence[str] = ()
    variation: str = ""
    overrule: bool = False
    elsewhere: bool = False  # on someone who is not listed
    level: int = 0  # in place of its user's, as for a scroll


class Aimed(TypedDict, total=False):
    """The fields of an `Aim` that are a verb's options."""

    on: Sequence[str]
    variation: str
    overrule: bool
    elsewhere: bool


def usable(play: Play, name: str) -> list[Power]:
    """Features and specials that are done, not just had, and spells that are still running."""
    profile, creature = play.profile(name), play[name]
    found: list[Power] = [f for f in profile.features if f.does or f.tests or f.per or f.grants]
    found += profile.monster.powers
    running = {effect.name for effect in creature.effects if effect.source == name}
    if running:
        sustained = {spell.name: spell for spell in play.book.spells.values() if spell.sustained}
        for spell in sustained.values():
            forms = tuple(form for form in spell.variations if _name_of(spell, form) in running)
            if forms or spell.name in running:
                found.append(replace(spell, variations=forms))
    return found


def _name_of(power: Power, form: Power) -> str:
    # "Crippled" stays "Crippled" when its form is only "STR", as an illusion keeps its own name.
    stands_alone = " " in form.name and not power.disbelieve
    return form.name if stands_alone else f"{power.name} ({form.name})"


def duration_text(power: Power, level: int, round_seconds: int) -> str:
    """Worked out for the level: `30m`, `1d4 rounds`, `until dismissed`."""
    if not power.duration or power.duration in NO_SPAN:
        return "until dismissed" if power.duration == "dismissed" else power.duration
    amount, unit = read_span(power.duration, round_seconds, level)
    if amount.terms:
        return f"{amount} {power.duration.split()[-1]}"
    return span(amount.total(()) * unit, round_seconds if unit == round_seconds else 0)


def amounts(power: Power, what: str, level: int) -> list[str]:
    """Its damage or its healing, worked out for a level; with none, as the book would put it."""
    found = []
    for step in power.does:
        amount = getattr(step, what)
        if not amount:
            continue
        if level:
            times = f"{round(at_level(step.missiles, level).average)} x " if step.missiles else ""
            found.append(f"{times}{at_level(amount, level)}")
        elif amount.startswith("Ld"):
            found.append(f"{amount[1:]} a level")
        else:
            found.append(amount.replace("L", "level"))
    return found


def _varied(play: Play, power: Power, wanted: str, chooser: str) -> Power:
    if not power.variations:
        if wanted:
            raise Refused(f"{power.name} has no variations.")
        return power
    options = [Option(form.name, form, form.text) for form in power.variations]
    form = names.find(wanted, options, "variation").value if wanted else None
    form = form or play.choose(f"{power.name}: which?", options, chooser)
    given = (field.name for field in fields(Power))
    changes = {
        key: getattr(form, key) for key in given if getattr(form, key) != getattr(_BLANK, key)
    }
    return replace(power, **changes | {"name": _name_of(power, form), "variations": ()})


def _steps_of(power: Power, aimed: bool, running: bool) -> Sequence[Step]:
    if power.sustained and power.does and (running or not aimed):
        # Its own part is done once, at the casting; the rest waits for someone to come near.
        return [step for step in power.does if (step.on == "self") != running]
    if power.is_lasting and not power.does:
        return (Step(on="targets" if aimed else "self", effect=Effect()),)
    acts_alone = any(step.on != "targets" or step.damage or step.summon for step in power.does)
    if aimed or acts_alone or not power.is_lasting:
        return power.does
    # Nobody on the table bears it, so its user keeps the timer, and any test that is theirs.
    lasting_effect = next((step.effect for step in power.does if step.effect), None)
    return (Step(on="self", effect=steps.timer_for(lasting_effect)),)


def _sum_up(play: Play, power: Power, before: Sequence[Creature]) -> None:
    """One line for a blast, whose details scroll away."""
    fates = Counter(
        "hurt" if now.status == was.status else play.game.fallen(now)
        for was in before
        if (now := play.creatures.get(was.name, was)).hp < was.hp or (now.dead and not was.dead)
    )
    if fates:
        tally = listed(f"{count} {fate}" for fate, count in fates.items())
        play.tell_gm(f"{power.name}, of {len(before)} caught: {tally}", "note")


def _cause_of(play: Play, user: str, power: Power, aim: Aim) -> Cause:
    tags = power.tags
    if isinstance(power, Spell):
        tags = (*tags, "spell", "magic", power.list)
    if power.duration == "concentration":
        tags = (*tags, "concentration")
    level, feet = aim.level or play.game.hd(play[user]), reach.of_power(power)
    return Cause(power.name, user, level, tags, power.duration, aim.overrule, feet=feet)


def use(
    play: Play,
    user: str,
    power: Power,
    aim: Aim,
    *,
    is_cast: bool = False,
    cost: str = "",
    doing: str = "",
) -> None:
    """Carry it out, its price already paid. A spell that is used, and not cast, is running.

    `doing` is for one who neither casts nor uses it, as in `Tam drinks a potion`.
    """
    power = _varied(play, power, "" if power.casts else aim.variation, play.actor)
    cause = _cause_of(play, user, power, aim)
    if power.targets not in ("self", "party", "ally") or aim.on:
        play.mark_seen((user, *aim.on))
    # A power with steps names its targets as it reaches them.
    whom = f" on {listed(aim.on)}" if aim.on and not power.does else ""
    doing = doing or f"{user} {'casts' if is_cast else 'uses'} {power.name}"
    price = f" ({cost})" if cost else ""
    # Without HD on its row, nothing else tells the GM how strongly a foe casts.
    is_unshown = is_cast and user not in play.roster and play.game.foes_have_levels
    rank = f", as level {cause.level}" if is_unshown and not aim.level else ""
    play.say(doing + whom + price + rank, "", doing + price)
    if power.casts:
        _cast_from_list(play, user, power, aim)
        return
    if not power.does and power.text:
        play.say_of(user, power.text, "note")
    running = isinstance(power, Spell) and not is_cast
    for again in range(power.times):
        opponents = play.standing(play.known_to_caller(play.opponents(user)))
        near = reach.within(play, user, opponents, cause.feet)
        if again and play.known_to_caller(play.foe_names) and not aim.on and not near:
            break
        _strike(play, power, cause, aim, running)
    _remember_for_arrivals(play, power, cause)
    consequences.settle(play)
    foes.dismiss_the_gone(play)


def _strike(play: Play, power: Power, cause: Cause, aim: Aim, running: bool) -> None:
    """Choose the targets, and do the power's steps to them once."""
    user = cause.source
    if aim.elsewhere and aim.on:
        raise Refused("Give --on or --elsewhere, and not both.")
    aiming = targets.Aiming(play, user, power, cause.level)
    if aim.elsewhere:
        aiming.unlisted()
    aimed = None if aim.elsewhere else aiming.choose(aim.on)
    if aimed is None:
        _strike_elsewhere(play, power, cause, aiming, running)
        return
    conditions.require_willing(play, user, aimed)
    caught = aiming.within_budget(aimed)
    play.mark_seen(name for name in caught if name != user)
    mark, before = len(play.lines), [play[name] for name in caught]
    if power.disbelieve:
        resists = play.game.resists
        spared = [name for name in caught if resists(play, user, name, "spell", cause.tags)]
        cause = cause._replace(spared=spared)
    if len(caught) > len(cause.spared) or not aimed:
        steps.run(play, cause, _steps_of(power, bool(aimed), running), caught)
    if len(play.lines) == mark and power.does:
        whom = f" on {listed(aim.on)}" if aim.on else ""
        play.say_of(user, f"{power.name} has no effect{whom}" if aimed else power.text, "note")
    if len(before) > 2:
        _sum_up(play, power, before)
    if not set(aimed).isdisjoint(play.opponents(user)):
        effects.lift_until(play, user, "attack")


def _strike_elsewhere(
    play: Play, power: Power, cause: Cause, aiming: targets.Aiming, running: bool
) -> None:
    if power.does and power.text and not any(step.damage or step.heal for step in power.does):
        play.say_of(cause.source, power.text, "note")  # since nobody listed will show what it does
    aiming.within_budget([])
    steps.run(play, cause._replace(elsewhere=True), _steps_of(power, True, running), [])
    if power.is_offensive:
        effects.lift_until(play, cause.source, "attack")


def _remember_for_arrivals(play: Play, power: Power, cause: Cause) -> None:
    """A lasting effect on a whole side is kept with its user's timer, for those who come later."""
    sided = tuple(step for step in power.does if step.on in ("allies", "foes") and step.effect)
    if not sided or not power.is_lasting:
        return
    user = cause.source

    def own_timer() -> Effect | None:
        return next(
            (e for e in play[user].effects if (e.name, e.source) == (power.name, user)), None
        )

    if not own_timer():
        steps.run(play, cause, [Step(on="self", effect=Effect())], [])
    if timer := own_timer():
        effects.swap(play, user, timer, replace(timer, on_arrival=sided))


def _cast_from_list(play: Play, user: str, power: Power, aim: Aim) -> None:
    spells = [s for s in play.book.spells.values() if f"{s.list} {s.level}" == power.casts]
    if spells:
        options = [Option(spell.name, spell, spell.text) for spell in spells]
        spell = names.find(aim.variation, options, "spell").value if aim.variation else None
        spell = spell or play.choose(f"Which spell does {user} cast?", options, user)
        if power.disbelieve and spell.is_offensive:
            spell = replace(spell, disbelieve=True)
        use(play, user, spell, Aim(aim.on, "", aim.overrule), is_cast=True)


def suffer(play: Play, name: str, power: Power) -> None:
    """Something that happens to them, and that nobody does: a result on a table."""
    power = _varied(play, power, "", name)
    cause = Cause(power.name, name, play.game.hd(play[name]), power.tags, power.duration)
    steps.run(play, cause, power.does, [name])


def cast(play: Play, name: str, spell: Spell, aim: Aim) -> None:
    play.require_able(name)
    left = casting.pay_for(play, name, spell)
    consequences.break_concentration(play, name)
    order.use_go(play, name)
    use(play, name, spell, aim, is_cast=True, cost=left)


def require_fit(play: Play, name: str, power: Power) -> None:
    """What is for use in a fight takes no action, so being conscious is enough."""
    creature = play[name]
    conscious = creature.status == "up" and all(
        "paralysis" in e.tags or e.until == "go" for e in creature.effects if e.helpless
    )
    if not (conscious and isinstance(power, Feature) and power.in_fight):
        play.require_able(name)


def invoke(play: Play, name: str, power: Power, aim: Aim) -> None:
    """A feature or special, with its costs and limits."""
    cost_hp = grown(power.cost_hp, play.game.hd(play[name])) if isinstance(power, Feature) else 0
    if isinstance(power, Feature):
        if power.free_spell and not power.does:
            cast(play, name, play.book.spells[power.free_spell], aim)
            return
        is_fighting = play.fight and (play.fight.round or play.known_to_caller(play.foe_names))
        if power.in_fight and not is_fighting:
            play.warn(f"{power.name} is for use in a fight.")
        if cost_hp > 0 and play[name].hp <= cost_hp:
            play.warn(f"{power.name} costs {cost_hp} HP, which would fell {name}.")
    if fault := conditions.casting_fault(play, name, power, is_spell=False):
        play.warn(fault)
    if not isinstance(power, Feature | Spell):  # a special, in place of the routine
        consequences.break_concentration(play, name)
        order.use_go(play, name)
    if power.per:
        recharges.spend(play, name, power.name, power.per, power.uses)
    use(play, name, power, aim)
    if cost_hp > 0:
        harm.lose_hp(play, name, cost_hp)
