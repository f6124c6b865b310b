"""Carrying out the books' vocabulary: each step of a spell, feature, bite or lingering effect."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from msgspec.structs import replace

from rules.base.dice import Dice, at_level, parse
from rules.base.quantities import read_span, span
from rules.base.reports import Option, Roll
from rules.base.text import listed, plural
from rules.engine.game import Play
from rules.mechanics.characters import casting, levels
from rules.mechanics.creatures import effects, foes, harm, order, reach
from rules.mechanics.gear.supplies import burden_note
from rules.model.party import Character, Foe
from rules.model.vocabulary import NO_SPAN, STATS, Effect, Step

_BINDING_TAGS = ("away", "charm", "petrified", "silence")


class Cause(NamedTuple):
    """What is being done, and by whom."""

    name: str
    source: str
    level: int
    tags: tuple[str, ...] = ()
    duration: str = ""
    overrule: bool = False
    save_first: bool = False  # a bite's poison is saved against before it is rolled
    feet: int = reach.ANYWHERE  # how far it carries
    spared: Collection[str] = ()  # targets who saw through it
    elsewhere: bool = False  # its target is someone who is not listed
    running: Effect | None = None  # for a late arrival: the spell whose timer they share


def follow(play: Play, bearer: str, effect: Effect, steps: Sequence[Step]) -> None:
    """What an effect goes on to do to whoever bears it."""
    if steps:
        cause = Cause(effect.name, effect.source, effect.source_level, effect.tags)
        run(play, cause, steps, [bearer])


def run(play: Play, cause: Cause, steps: Sequence[Step], targets: Sequence[str]) -> None:
    for step in steps:
        _StepInProgress(play, cause, step).carry_out(_subjects(play, cause, step, targets))
        follow_deaths(play)


def follow_deaths(play: Play) -> None:
    """What effects do when their bearers die."""
    while play.deaths:
        name, effect = play.deaths.pop(0)
        follow(play, name, effect, effect.on_death)


def _subjects(play: Play, cause: Cause, step: Step, targets: Sequence[str]) -> list[str]:
    if step.on == "self":
        targets = [cause.source]
    elif step.on != "targets":
        side = play.allies(cause.source) if step.on == "allies" else play.opponents(cause.source)
        side = [name for name in side if name in targets] if cause.running else side
        targets = [name for name in side if not play[name].dead]
        if cause.source in play.creatures:
            targets = reach.within(play, cause.source, targets, cause.feet)
    return [name for name in targets if name in play.creatures]


def _is_of_kind(play: Play, name: str, kinds: Collection[str]) -> bool:
    creature, profile = play[name], play.profile(name)
    if isinstance(creature, Character):
        return any(kind in kinds for kind in ("humanoid", creature.race, *creature.classes))
    # A foe that was made up with no tags might be anything.
    unknown = play.is_hostile(name) and not any(profile.tags)
    return unknown or any(tag in kinds for tag in profile.tags)


def timer_for(effect: Effect | None) -> Effect:
    """What its user keeps of an effect that nobody listed bears: its time, and their own test."""
    timer = Effect(text="On a place, or on someone who is not listed.", tags=("elsewhere",))
    if effect and effect.shake in STATS:
        return replace(timer, every=effect.every, shake=effect.shake)
    return timer


def qualifies(play: Play, level: int, step: Step, name: str) -> bool:
    def bound(amount: str) -> float:
        return at_level(amount, level).average

    creature = play[name]
    hd = play.game.hd(creature)
    strength = play.profile(name).score("STR") if isinstance(creature, Character) else 0
    return not (
        (step.min_hd and hd < bound(step.min_hd))
        or (step.max_hd and hd > bound(step.max_hd))
        or (step.max_hp and creature.hp > bound(step.max_hp))
        or (step.max_str is not None and strength > step.max_str)
        or (step.only and not _is_of_kind(play, name, step.only))
    )


class _StepInProgress:
    """One step. Each of its amounts is rolled at most once, whoever it falls on."""

    def __init__(self, play: Play, cause: Cause, step: Step) -> None:
        self.play, self.cause, self.step = play, cause, step
        self.tags = (*cause.tags, *step.tags)
        self.dealt: int | None = None
        self.tally = 0
        self.laid: dict[tuple[str, str], list[str]] = {}  # by the effect's name and label

    def roll(self, amount: str, what: str) -> tuple[int, str]:
        dice = at_level(amount, self.cause.level)
        total, shown = self.play.roll_shown(dice, f"{self.cause.name} {what}", self.cause.source)
        return max(0, total), shown

    def damage(self) -> int:
        if self.dealt is None:
            self.dealt = self._roll_damage(at_level(self.step.damage, self.cause.level))
        return self.dealt

    def _roll_damage(self, dice: Dice) -> int:
        total, shown = self.play.roll_shown(dice, f"{self.cause.name} damage", self.cause.source)
        total = max(0, total)
        self.play.say_of(self.cause.source, f"{self.cause.name} deals {total} ({shown})")
        return total

    @cached_property
    def seconds(self) -> int | None:
        lasts = self.step.lasts or self.cause.duration
        if self.cause.running and not self.step.lasts:
            return self.cause.running.seconds_left
        if not lasts or lasts in NO_SPAN:
            return None
        return effects.roll_span(
            self.play, lasts, self.cause.level, f"{self.cause.name} lasts", self.cause.source
        )

    def carry_out(self, subjects: list[str]) -> None:
        play, cause, step = self.play, self.cause, self.step
        if step.chance:
            roll = play.roll(
                parse("d%"), f"{cause.name}, which works on 1-{step.chance}", cause.source
            )
            works = roll <= step.chance
            verdict = "works" if works else "fails"
            record = Roll.needing(cause.name, verdict, roll, 100, 1, step.chance, cause.name)
            text = f"{cause.name} {step.chance}% [{roll}] {verdict}"
            play.say_roll(record, text, "", "" if play.is_hostile(cause.source) else None)
            if not works:
                return
        if step.tally:
            self.tally = self.roll(step.tally, f"{step.unit}s")[0]
            play.say_of(cause.source, f"{cause.name}: {plural(self.tally, step.unit)}", "note")
        if step.summon:
            self.summon()
        victims = [name for name in subjects if qualifies(play, cause.level, step, name)]
        if step.missiles:
            self.volley(victims)
            return
        if cause.elsewhere and step.on == "targets" and not step.summon:
            self.announce_elsewhere()
        victims = [name for name in victims if name not in cause.spared]
        if step.damage and not cause.save_first and (victims or not subjects):
            self.damage()
        self.apply_to(victims, self.damage)
        for (name, label), names in self.laid.items():
            shown = listed(filter(play.in_sight, names), most=6)
            heard = shown and f"{shown}: {name if play.is_hostile(cause.source) else label}"
            play.say(f"{listed(names, most=6)}: {label}", "note", heard)

    def announce_elsewhere(self) -> None:
        """Roll all that can be rolled here, and keep the timer of anything that lasts."""
        play, cause, step = self.play, self.cause, self.step
        if step.damage:
            play.data["damage"] = self.damage()
        if step.save and not play.game.takes_hold_elsewhere(
            play, cause.source, cause.name, step.save
        ):
            return
        for amount, what in ((step.heal, "heals"), (step.pool, "absorbs"), (step.bonus, "adds")):
            if amount:
                total, shown = self.roll(amount, what)
                play.data[what] = total
                play.say(f"{cause.name} {what} {total} ({shown})", "good")
        lasts = step.lasts or cause.duration
        if step.effect and lasts not in ("instant", "permanent"):
            timer = self.made(timer_for(step.effect))
            effects.lay(play, cause.source, timer)
            play.say(f"{cause.source}: {effects.describe(timer, play.game.round_seconds)}", "note")

    def volley(self, victims: list[str]) -> None:
        count = self.roll(self.step.missiles, "missiles")[0]
        each = at_level(self.step.damage, self.cause.level)
        for place, name in enumerate(victims[:count] or [""]):
            if name in self.cause.spared:
                continue
            share = len(range(place, count, max(1, len(victims))))
            total = self._roll_damage(each.repeated(share))
            if name:
                self.apply_to([name], partial(int, total))

    def apply_to(self, victims: Sequence[str], damage: Callable[[], int]) -> None:
        """Every save comes before what follows from them, such as a rolled duration."""
        step = self.step
        for name in [name for name in victims if self.catches(name, damage)]:
            cured = step.cures and self.cure(name)
            self.mend(name)
            reverses = step.effect and any(tag in step.cures for tag in step.effect.tags)
            if not (cured and reverses):
                self.afflict(name)

    def catches(self, name: str, damage: Callable[[], int]) -> bool:
        """Deal any damage, and say whether the rest of the step applies."""
        play, cause, step = self.play, self.cause, self.step
        friendly = play.is_hostile(name) == play.is_hostile(cause.source) and not step.save
        guard = None if cause.overrule else harm.guard_against(play, name, self.tags)
        if guard and guard.takes == "none" and (step.damage or not friendly):
            untouched = f"{name} is untouched by {cause.name}"
            play.say_of(name, f"{untouched}: {harm.guard_text(guard)}", "warn", untouched)
            return False
        if "sound" in self.tags and "silence" in play.profile(name).effect_tags:
            play.say(f"{name} cannot hear {cause.name}", "note")
            return False
        saved = bool(step.save) and play.game.resists(
            play, cause.source, name, step.save, self.tags
        )
        if saved and not step.half:
            return False
        if step.attack_roll and not play.game.lands(play, cause.source, name, step.bab, cause.name):
            return False
        if step.damage:
            amount = min(damage(), max(1, damage() // 2)) if saved else damage()
            nature = (
                play.profile(cause.source).monster.tags if cause.source in play.creatures else ()
            )
            harm.hurt(play, name, amount, (*self.tags, *nature), cause.overrule)
        return not saved

    def cure(self, name: str) -> list[Effect]:
        play, step = self.play, self.step
        ailments = [] if play[name].dead else effects.curable(play[name], step.cures)
        if ailments and step.cures_one:
            options = [Option(effect.name, effect.name) for effect in ailments]
            chosen = play.choose(
                f"{self.cause.name} ends which of {name}'s?", options, self.cause.source
            )
            ailments = [effect for effect in ailments if effect.name == chosen]
        if not (ailments or step.heal or step.effect):
            play.say(f"{name} has nothing on record for {self.cause.name} to end")
        return effects.lift(play, name, ailments.__contains__)

    def mend(self, name: str) -> None:
        play, step = self.play, self.step
        if step.raises:
            self.raise_dead(name)
        if step.heal:
            harm.heal(play, name, *self.roll(step.heal, "healing"))
        if isinstance(play[name], Character):
            if step.restores:
                levels.restore(play, name)
            if step.slot:
                casting.gain_slot(play, name)

    def raise_dead(self, name: str) -> None:
        play, creature = self.play, self.play[name]
        if not creature.dead:
            play.say(f"{name} is not dead")
            return
        if barrier := next((e.name for e in creature.effects if "unraisable" in e.tags), ""):
            play.warn(f"{name} cannot be raised after {barrier}.")
        if self.step.raises != "any" and isinstance(creature, Character):
            amount, unit = read_span(self.step.raises, play.game.round_seconds, self.cause.level)
            if creature.dead_for > amount.average * unit:
                ago = span(creature.dead_for)
                play.warn(f"{name} died {ago} ago, which is more than {self.step.raises}.")
        harm.revive(play, name, 1)
        play.change(name, effects=())
        play.say_of(name, f"{name} lives again: 1/{creature.max_hp}", "good", f"{name} lives again")

    def afflict(self, name: str) -> None:
        play, step, creature = self.play, self.step, self.play[name]
        if step.say:
            play.say(step.say.replace("{name}", name), "note")
        if step.effect:
            self.lay(name, step.effect)
        if step.reaction:
            play.game.reaction(play, self.cause.source, name)
        if isinstance(creature, Character):
            self.weaken(creature)
        elif step.becomes:
            foes.transform(play, name, play.book.monsters[step.becomes])
        if step.fells == "routed" and isinstance(creature, Foe):
            play.change(name, routed=True)
            play.say(f"{name} is driven off", "good")
        elif step.fells == "dead" and not creature.dead:
            harm.kill(play, name)
        elif step.fells and creature.status == "up":
            harm.knock_out(play, name)

    def weaken(self, character: Character) -> None:
        name, stats = character.name, character.stats
        lower = {stat: stats[stat] - points for stat, points in self.step.lose.items()}
        lower |= {stat: min(stats[stat], score) for stat, score in self.step.lower_to.items()}
        for stat, score in lower.items():
            self.play.change(name, stats=self.play.character(name).stats | {stat: max(1, score)})
            load = burden_note(self.play, name) * (stat == "STR")
            self.play.say(f"{name}'s {stat} is now {max(1, score)}, for good{load}", "bad")
        for _ in range(min(self.step.drains, character.level)):
            levels.drain(self.play, name)

    def made(self, effect: Effect) -> Effect:
        cause = self.cause
        # What a spell has done for good is no longer a spell, to be dispelled.
        inherited = () if self.step.lasts == "permanent" else cause.tags
        if "elsewhere" in effect.tags:  # whoever keeps a Maze's timer is not in it
            inherited = tuple(tag for tag in inherited if tag not in _BINDING_TAGS)
        return replace(
            effect,
            name=effect.name or cause.name,
            tags=tuple(dict.fromkeys((*effect.tags, *inherited))),
            modifiers=tuple(m.for_level(cause.level) for m in effect.modifiers),
            seconds_left=self.seconds,
            count=self.tally,
            source=cause.source,
            source_level=cause.level,
        )

    def lay(self, name: str, template: Effect) -> None:
        play, step, effect = self.play, self.step, self.made(template)
        if step.pool:
            effect = replace(effect, pool=self.roll(step.pool, "absorbs")[0])
        if step.bonus:
            bonus, shown = self.roll(step.bonus, "bonus")
            if not play.is_hostile(self.cause.source):
                play.say_of(name, f"{self.cause.name} rolls {bonus} ({shown})", "good")
            effect = replace(
                effect, modifiers=tuple(replace(m, add=bonus) for m in effect.modifiers)
            )
        effects.lay(play, name, effect)
        laid = play[name].effects[-1]
        if running := self.cause.running:
            effects.swap(play, name, laid, _ending_with(play, name, laid, running))
        label = effects.describe(laid, play.game.round_seconds)
        self.laid.setdefault((laid.name, label), []).append(name)

    def summon(self) -> None:
        summon = self.step.summon
        assert summon
        count = self.roll(summon.count, "number")[0]
        hd = max(1, self.roll(summon.hd, "HD")[0]) if summon.hd else None
        hp = max(1, self.roll(summon.hp, "HP")[0]) if summon.hp else None
        tie = self.made(Effect(vanishes=True))
        hostile = summon.hostile or self.play.is_hostile(self.cause.source)
        monster = foes.summoned_kind(self.play, summon, self.cause.name)
        play, source = self.play, self.cause.source
        called = foes.add(play, monster, count, hd, [hp] if hp else [], hostile)
        if not hostile:
            order.join_band(play, called, source)
        if source in play.creatures and play.in_sight(source):
            play.mark_seen(called)
        for name in () if summon.hostile else called:
            effects.lay(play, name, tie)


def _ending_with(play: Play, name: str, effect: Effect, running: Effect) -> Effect:
    """A newcomer's effect, timed to end on the same go as the spell that reached them."""
    line, go = order.everyone(play), running.began_on
    late = go in line and line.index(name) <= line.index(go)
    return replace(effect, began_on=go, late=late)
