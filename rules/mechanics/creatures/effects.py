"""Putting effects on creatures and taking them off."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from rules.base.quantities import read_span, span
from rules.base.text import fold, listed
from rules.engine.game import Play
from rules.mechanics.creatures import order
from rules.model.party import Creature
from rules.model.vocabulary import Effect, Modifier


def _added_up(old: Modifier, new: Modifier) -> Modifier:
    if isinstance(old.add, str) or isinstance(new.add, str):
        return new  # dice do not pile up
    return replace(new, add=old.bonus + new.bonus)


def _is_same(play: Play, old: Effect, new: Effect) -> bool:
    if fold(old.name) != fold(new.name):
        return False
    sided = old.source in play.creatures and new.source in play.creatures
    return not (
        # Two bats each have their own bite to follow up.
        (new.until == "source-go" and old.source != new.source)
        # Keeping the timer of a Web is not being caught in one.
        or ("elsewhere" in old.tags) != ("elsewhere" in new.tags)
        # A ghoul's paralysis is no way out of a banshee's.
        or (old.every, old.shake) != (new.every, new.shake)
        # Each side has its own Chant.
        or (sided and play.is_hostile(old.source) != play.is_hostile(new.source))
    )


def timed_from_now(play: Play, name: str, effect: Effect) -> Effect:
    """Marks the go on which it begins, so that it ends on that go too."""
    turn = play.fight.turn if play.fight else None
    if not turn or not (effect.seconds_left or effect.every not in ("", "go")):
        return effect
    # A change that takes two rounds is complete as its maker's third go begins.
    is_own_delay = bool(effect.then) and name == turn == effect.source
    return replace(effect, began_on=turn, late=order.has_gone(play, name) and not is_own_delay)


def _second_dose(old: Effect, new: Effect) -> Effect:
    if new.stacks and len(old.modifiers) == len(new.modifiers):
        pairs = zip(old.modifiers, new.modifiers, strict=True)
        new = replace(new, modifiers=tuple(_added_up(a, b) for a, b in pairs))
    if new.repeat:
        new = replace(new, elapsed=old.elapsed, repeat_due=old.repeat_due)
    if old.seconds_left is None or new.seconds_left is None:
        return new
    # What is coming comes no later, and what has come goes no sooner.
    if (old.seconds_left <= new.seconds_left) if new.then else old.seconds_left > new.seconds_left:
        return replace(new, seconds_left=old.seconds_left, began_on=old.began_on, late=old.late)
    return new


def lay(play: Play, name: str, effect: Effect) -> None:
    """Put an effect on someone. A second dose replaces the first, unless it stacks."""
    effects, effect = play[name].effects, timed_from_now(play, name, effect)
    old = next((other for other in effects if _is_same(play, other, effect)), None)
    if old:
        effect = _second_dose(old, effect)
    play.change(name, effects=(*(other for other in effects if other is not old), effect))


def swap(play: Play, name: str, old: Effect, new: Effect | None) -> None:
    effects = (new if effect == old else effect for effect in play[name].effects)
    play.change(name, effects=tuple(effect for effect in effects if effect))


def _say_it_ends(play: Play, name: str, effect: Effect) -> None:
    """Foes who are freed of it one after another share a line, if all or none are in sight."""
    if effect.source == name:
        play.say(f"{name}'s {effect.name} ends", "note")
        return
    freed, what = [name], (effect.name, play.in_sight(name)) if play.is_hostile(name) else None
    at, last, others = play.last_ending
    if what and play.lines and (at, last) == (len(play.lines), what):
        freed = [*others, name]
        play.lines.pop()
    play.say(f"{effect.name} ends for {listed(freed, most=4)}", "note")
    play.last_ending = len(play.lines), what, freed


def lift(play: Play, name: str, ending: Callable[[Effect], bool]) -> list[Effect]:
    ended = [effect for effect in play[name].effects if ending(effect)]
    for effect in ended:
        swap(play, name, effect, None)
        if not effect.vanishes:
            _say_it_ends(play, name, effect)
    if any(effect.vanishes for effect in ended):
        play.change(name, routed=True)
        play.say(f"{name} is gone", "note")
    return ended


def curable(creature: Creature, cures: Collection[str]) -> list[Effect]:
    """A condition put on by hand has no tags, so its name counts: Poisoned, Paralysed, Cursed."""
    stems = tuple(tag[:5] for tag in cures)
    return [
        effect
        for effect in creature.effects
        if any(tag in cures for tag in effect.tags)
        or (not effect.source and fold(effect.name).startswith(stems))
    ]


def lift_until(play: Play, name: str, event: str) -> None:
    if play.creatures[name].effects:
        lift(play, name, lambda effect: effect.until == event)


def describe(effect: Effect, round_seconds: int = 0) -> str:
    """`Bless 40m`, `Shield 6 AP`, `Mirror Image x3 8m`."""
    return f"{effect.name} {details(effect, round_seconds)}".rstrip()


def details(effect: Effect, round_seconds: int = 0) -> str:
    words = []
    if "elsewhere" in effect.tags:
        words.append("(cast)")
    if effect.count:
        words.append(f"x{effect.count}")
    if effect.pool:
        words.append(f"{effect.pool} AP")
    if effect.stacks and effect.modifiers:
        add = effect.modifiers[0].add
        words.append(f"{add:+}" if isinstance(add, int) else f"+{add}")
    if effect.seconds_left:
        words.append(span(effect.seconds_left, round_seconds))
    elif effect.seconds_left == 0:
        words.append("ending")
    return " ".join(words)


def roll_span(play: Play, text: str, level: int, why: str, who: str = "") -> int:
    amount, unit = read_span(text, play.game.round_seconds, level)
    return max(0, play.roll(amount, f"{why} ({text})", who)) * unit


def move_timing(play: Play, old: str, new: str) -> None:
    """What was to end on one creature's go ends on another's."""
    for name, creature in play.creatures.items():
        for effect in creature.effects:
            if effect.began_on == old:
                swap(play, name, effect, replace(effect, began_on=new))
