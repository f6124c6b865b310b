"""Using a spell, a feature or a monster's special: its form, its targets and its timer."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import fields, replace

from rules import effects, harm, magic, names, steps
from rules.dice import at_level
from rules.entries import Feature, Spell
from rules.errors import Refused
from rules.play import Play
from rules.port import Question
from rules.quantities import read_span, span
from rules.reports import Option
from rules.steps import Cause
from rules.text import listed, plural
from rules.vocabulary import Effect, Power, Step

_BLANK = Power(name="")


class Aim(NamedTuple):
    """What the person has already said about how a power is used."""

    on: Sequence[str] = ()
    variation: str = ""
    overrule: bool = False


def usable(play: Play, name: str) -> list[Power]:
    """Features and specials that are done, not just had, and spells that are still running."""
    profile, creature = play.profile(name), play[name]
    found: list[Power] = [f for f in profile.features if f.does or f.tests or f.per or f.grants]
    found += profile.monster.powers
    running = {effect.name for effect in creature.effects if effect.source == name}
    if running:
        spells = play.book.spells.values()
        found += {
            spell.name: spell
            for spell in spells
            if spell.sustained and running & {spell.name, *(v.name for v in spell.variations)}
        }.values()
    return found


def duration_text(power: Power, level: int, round_seconds: int) -> str:
    """Worked out for the level: `30m`, `1d4 rounds`, `until dismissed`."""
    if power.duration in steps.UNTIMED:
        return "until dismissed" if power.duration == "dismissed" else power.duration
    amount, unit = read_span(power.duration, round_seconds, level)
    if amount.terms:
        return f"{amount} {power.duration.split()[-1]}"
    return span(amount.total(()) * unit, round_seconds if unit == round_seconds else 0)


def amounts(power: Power, what: str, level: int) -> list[str]:
    """Its damage or its healing, worked out for a level; with none, as the book would put it."""
    found = []
    for step in power.does:
        if amount := getattr(step, what):
            times = (
                f"{round(at_level(step.missiles, level).average)} x "
                if step.missiles and level
                else ""
            )
            general = (
                f"{amount[1:]} a level" if amount.startswith("Ld") else amount.replace("L", "level")
            )
            found.append(f"{times}{at_level(amount, level)}" if level else general)
    return found


def _varied(play: Play, power: Power, wanted: str) -> Power:
    if not power.variations:
        if wanted:
            raise Refused(f"{power.name} has no variations.")
        return power
    options = [Option(form.name, form, form.text) for form in power.variations]
    form = names.find(wanted, options, "variation").value if wanted else None
    form = form or play.choose(f"{power.name}: which?", options)
    given = (field.name for field in fields(Power))
    changes = {
        key: getattr(form, key) for key in given if getattr(form, key) != getattr(_BLANK, key)
    }
    # "Crippled" stays "Crippled" when its form is only "STR".
    name = form.name if " " in form.name else f"{power.name} ({form.name})"
    return replace(power, **changes | {"name": name, "variations": ()})


def creature_option(play: Play, name: str) -> Option:
    creature = play[name]
    states = [effect.name for effect in creature.effects]
    if creature.status != "up":
        states.insert(0, play.game.fallen(creature))
    return Option(name, name, "  ".join((f"{creature.hp}/{creature.max_hp}", *states)))


def _candidates(play: Play, user: str, power: Power) -> list[str]:
    """Likeliest first."""
    foes = play.standing(play.opponents(user))
    friends = sorted(play.allies(user), key=lambda name: name != user)
    if any(step.raises for step in power.does):
        return [name for name in (*friends, *play.roster) if play[name].dead] or friends
    friends = [name for name in friends if not play[name].dead]
    if any(step.heal for step in power.does):
        friends.sort(key=lambda name: play[name].hp / play[name].max_hp)
    cures = {tag for step in power.does for tag in step.cures}
    friends.sort(key=lambda name: not any(cures & set(e.tags) for e in play[name].effects))
    if power.targets in ("foe", "foes"):
        return foes
    if power.targets == "ally":
        return friends
    harmful = power.targets == "area" or any(s.damage or s.fells or s.save for s in power.does)
    return foes + friends if harmful else friends + foes


def _within_budget(play: Play, user: str, power: Power, among: Sequence[str]) -> list[str]:
    level = play.game.hd(play[user])
    if power.hd_budget:
        budget, shown = play.roll_shown(at_level(power.hd_budget, level), f"{power.name}, in HD")
        play.say(f"{power.name} takes up to {budget} levels ({shown})")
        cost = {name: play.game.hd(play[name]) for name in among}
    else:
        budget = power.hp_budget * play[user].max_hp
        play.say(f"{power.name} takes up to {budget} HP of creatures")
        cost = {name: max(1, play[name].hp) for name in among}
    taken = []
    for name in sorted(among, key=cost.__getitem__):
        fits = not power.does or any(steps.qualifies(play, level, s, name) for s in power.does)
        if fits and cost[name] <= budget:
            budget -= cost[name]
            taken.append(name)
    return taken


def _targets(play: Play, user: str, power: Power, named: Sequence[str]) -> list[str]:
    named = list(dict.fromkeys(named))
    budgeted = power.hd_budget or power.hp_budget
    if named:
        personal = power.does and all(s.on == "targets" and not s.summon for s in power.does)
        if len(named) > 1 and power.targets in ("self", "ally", "foe", "anyone"):
            play.warn(f"{power.name} takes one target, not {len(named)}.")
        elif power.targets == "self" and named != [user] and personal:
            play.warn(f"{power.name} is for {user} alone.")
        return _within_budget(play, user, power, named) if budgeted else named
    if power.targets == "self":
        return [user]
    if power.targets == "party":
        return [name for name in play.allies(user) if not play[name].dead]
    among = _candidates(play, user, power)
    if budgeted:
        return _within_budget(play, user, power, among)
    options = [creature_option(play, name) for name in among]
    if power.targets not in ("foes", "area"):
        return [play.choose(f"{power.name}: on whom?", options)] if among else []
    most = len(among)
    if power.count:
        dice = at_level(power.count, play.game.hd(play[user]))
        most, shown = play.roll_shown(dice, f"{power.name}'s targets")
        play.say(f"{power.name} reaches {plural(most, 'target')} ({shown})")
    foes = [name for name in among if play.is_hostile(name) != play.is_hostile(user)]
    volley = any(step.missiles for step in power.does)
    likely = tuple(foes[: 1 if volley else max(0, most)])
    # A rolled number that covers every foe leaves nothing to choose.
    if len(likely) == len(foes) and (power.count or len(among) <= 1 or not foes):
        return list(likely)
    question = Question("several", f"{power.name}: on whom?", options, most=most, chosen=likely)
    return list(play.port.ask(question, likely))


def _steps_of(power: Power, targets: Sequence[str]) -> Sequence[Step]:
    lasting = power.duration not in ("", "instant", "permanent")
    acts_alone = any(step.on != "targets" or step.damage or step.summon for step in power.does)
    if lasting and (not power.does or not (targets or acts_alone)):
        # Story, or aimed at someone who is not on the table: the clock still counts it down.
        return (Step(on="targets" if targets else "self", effect=Effect()),)
    return power.does


def use(play: Play, user: str, power: Power, aim: Aim, verb: str, cost: str = "") -> None:
    """Carry it out, its price already paid. A spell that is used, and not cast, is running."""
    power = _varied(play, power, aim.variation)
    tags = power.tags
    if isinstance(power, Spell):
        tags = (*tags, "spell", "magic", power.list)
    level = play.game.hd(play[user])
    cause = Cause(power.name, user, level, tags, power.duration, aim.overrule)
    play.say(f"{user} {verb} {power.name}{f' ({cost})' if cost else ''}")
    running = isinstance(power, Spell) and verb == "uses"
    opening = len(play.lines) - 1
    if not power.does and not power.casts and power.text:
        play.say(power.text, "note")
    if power.casts:
        _cast_from_list(play, user, power.casts, aim)
        return
    for _ in range(power.times):
        targets = _targets(play, user, power, aim.on)
        if power.disbelieve:
            resists = play.game.resists
            targets = [name for name in targets if not resists(play, user, name, "spell", tags)]
        todo = [s for s in _steps_of(power, targets) if not (running and s.on == "self")]
        steps.run(play, cause, todo, targets)
    if len(play.lines) == opening + 1 and power.does:
        whom = f" on {listed(aim.on)}" if aim.on else ""
        play.say(f"{power.name} has no effect{whom}" if targets else power.text, "note")


def _cast_from_list(play: Play, user: str, casts: str, aim: Aim) -> None:
    spells = [s for s in play.book.spells.values() if f"{s.list} {s.level}" == casts]
    if spells:
        options = [Option(spell.name, spell, spell.text) for spell in spells]
        spell = play.choose(f"Which spell does {user} cast?", options)
        use(play, user, spell, Aim(aim.on, "", aim.overrule), "casts")


def befall(play: Play, name: str, power: Power) -> None:
    """Something that happens to them, and that nobody does: a result on a table."""
    power = _varied(play, power, "")
    cause = Cause(power.name, name, play.game.hd(play[name]), power.tags, power.duration)
    steps.run(play, cause, power.does, [name])


def cast(play: Play, name: str, spell: Spell, aim: Aim) -> None:
    play.require_able(name)
    left = magic.pay_for(play, name, spell)
    use(play, name, spell, aim, "casts", left)


def invoke(play: Play, name: str, power: Power, aim: Aim) -> None:
    """A feature or special, with its costs and limits."""
    if isinstance(power, Feature):
        if power.in_fight and not play.fight:
            play.warn(f"{power.name} is for use in a fight.")
        if power.cost_hp and play[name].hp <= power.cost_hp:
            play.warn(f"{power.name} costs {power.cost_hp} HP, which would fell {name}.")
    if power.per:
        effects.spend(play, name, power.name, power.per, power.uses)
    use(play, name, power, aim, "uses")
    if isinstance(power, Feature) and power.cost_hp:
        harm.lose_hp(play, name, power.cost_hp)
