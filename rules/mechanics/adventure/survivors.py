"""What foes who are left in a place keep, from one fight to the next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.quantities import DAY
from rules.engine.game import Play
from rules.engine.players_names import without_number
from rules.mechanics.characters import fields
from rules.mechanics.creatures import effects
from rules.model.party import Foe
from rules.model.progress import MetGroup, Progress, Survivor
from rules.model.vocabulary import STATS, Effect


def _caster_tests(effect: Effect) -> bool:
    """Between fights, the caster of such a spell bears its timer and makes its tests."""
    return effect.shake in STATS and effect.every not in ("", "go")


def _outlasts_fight(effect: Effect) -> bool:
    """Nobody rolls for a foe who is off the list, so what it could shake off is over."""
    return (
        effect.until in ("", "attack", "hurt")
        and not {"concentration", "elsewhere"} & {*effect.tags}
        and (not effect.shake or _caster_tests(effect))
    )


def _with_effects_of(play: Play, survivor: Survivor, foe: Foe) -> Survivor:
    if lasting := tuple(filter(_outlasts_fight, foe.effects)):
        return replace(survivor, effects=lasting, left_at=play.clock, label=foe.name)
    return survivor


def as_left(play: Play, foe: Foe, group: MetGroup) -> Survivor:
    """One that has changed shape goes back to its own, with the same wounds."""
    kept = ["level", "hidden", "alias", "notes"]
    if group.name not in (foe.name, without_number(foe.name)):
        kept.append("name")
    if foe.id == group.monster:
        kept += ["max_hp", "attacks", "tags", *play.game.foe_fields]
    wounded = Survivor(wounds=max(0, foe.max_hp - foe.hp), heals_at=play.clock + DAY)
    left = replace(wounded, **{key: getattr(foe, key) for key in kept})
    return _with_effects_of(play, left, foe)


def restore_edits(play: Play, name: str, survivor: Survivor) -> None:
    keys = ("level", "notes", "attacks", "tags", *play.game.foe_fields)
    kept = {key: getattr(survivor, key) for key in keys}
    play.change(name, **{key: value for key, value in kept.items() if value not in (None, "", ())})


def _casters_timer(play: Play, spell: Effect) -> Effect | None:
    borne = play[spell.source].effects if spell.source in play.roster else ()
    return next((e for e in borne if e.name == spell.name and "elsewhere" in e.tags), None)


def _holds(play: Play, survivor: Survivor, effect: Effect) -> bool:
    if _caster_tests(effect) and not _casters_timer(play, effect):
        return False
    return effect.seconds_left is None or survivor.left_at + effect.seconds_left > play.clock


def _left_under_effects(now: Progress) -> Iterator[tuple[str, Survivor]]:
    for key, record in now.places.items():
        for group in record.unbeaten:
            yield from ((key, each) for each in group.survivors if each.effects)


def without_lapsed(play: Play, now: Progress) -> Progress:
    def survivor(each: Survivor) -> Survivor:
        return replace(each, effects=tuple(e for e in each.effects if _holds(play, each, e)))

    def group(met: MetGroup) -> MetGroup:
        return replace(met, survivors=tuple(map(survivor, met.survivors)))

    changed = {
        key: replace(now.places[key], unbeaten=tuple(map(group, now.places[key].unbeaten)))
        for key in dict(_left_under_effects(now))
    }
    return replace(now, places=now.places | changed) if changed else now


def effects_note(group: MetGroup) -> str:
    """` (Sleep)`, ` (2 under Sleep)`, or nothing."""
    counts = Counter(effect.name for each in group.survivors for effect in each.effects)
    words = [name if n >= group.standing else f"{n} under {name}" for name, n in counts.items()]
    return f" ({', '.join(words)})" if words else ""


def restore_effects(play: Play, name: str, survivor: Survivor) -> None:
    """Put back what still holds, less the time that has passed."""
    restored = []
    for effect in survivor.effects:
        if not _holds(play, survivor, effect):
            continue
        timer = _casters_timer(play, effect) if _caster_tests(effect) else None
        gone = max(0, play.clock - survivor.left_at)
        restored.append(
            replace(
                effect,
                seconds_left=effect.seconds_left and effect.seconds_left - gone,
                elapsed=(timer or effect).elapsed,
                source=name if effect.source == survivor.label else effect.source,
            )
        )
    if restored:
        play.change(name, effects=(*play[name].effects, *restored))
        held = ", ".join(effects.describe(each, play.game.round_seconds) for each in restored)
        play.tell_gm(f"{name} is still under {held}", "note")


def restore_name(play: Play, label: str, survivor: Survivor) -> str:
    """Returns what it is now called. Its name may be all that the players know of it."""
    with suppress(Refused):  # someone else has it by now
        if survivor.name:
            fields.rename(play, label, survivor.name)
            return survivor.name
    return label


def restore_secrecy(play: Play, name: str, survivor: Survivor) -> None:
    """What the GM kept from the players stays kept."""
    if not (survivor.hidden or survivor.alias):
        return
    play.change_sight(name, hidden=survivor.hidden, alias=survivor.alias)
    how = "hidden from the players"
    if not survivor.hidden:
        how = f"shown to the players as {survivor.alias}"
    play.tell_gm(f"{name} is still {how}", "note")


def take_back_timers(play: Play, now: Progress, met: Sequence[str]) -> None:
    """A spell whose bearers are all listed again is tested there, and not twice over."""
    away = {(e.source, e.name) for _, each in _left_under_effects(now) for e in each.effects}
    for name in met:
        for spell in filter(_caster_tests, play[name].effects):
            if (spell.source, spell.name) not in away and (timer := _casters_timer(play, spell)):
                effects.swap(play, spell.source, timer, None)
