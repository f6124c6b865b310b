"""Using things up, and lighting them."""

from typing import Any, Unpack

from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.reports import Option
from rules.engine.game import Play
from rules.mechanics.gear import items, lights, supplies
from rules.mechanics.gear.items import USAGE_CHAIN
from rules.mechanics.magic import magic_items, steps
from rules.mechanics.magic.powers import Aim, Aimed
from rules.model.party import Item
from rules.model.profile import gear_of


def _fuel(play: Play, who: str, item: Item) -> Item:
    """What using it spends: a lantern's oil, or else the thing itself."""
    burner = lights.fuel(play.game, play.profile(who), item)
    if burner is None:
        fuel = play.book.gear[gear_of(play.book, item).fuel]
        raise Refused(f"{who}'s {item.name} needs {fuel.name}.")
    return burner


def _mark_down(play: Play, who: str, item: Item) -> None:
    """With no roll and no effect, for what was rolled or settled at the table."""
    gear = gear_of(play.book, item)
    die, what = items.usage_die(item, gear), f"{who}'s {items.unit_name(item, gear)}"
    smaller: list[Any] = [size for size in USAGE_CHAIN if die and size < die]
    if smaller:
        items.put(play, who, item, replace(item, worn_to=smaller[0]))
        play.say(f"{what} drops to d{smaller[0]}", "warn")
        return
    was_lit = bool(play.profile(who).lights)
    items.spend_one(play, who, item)
    play.say(f"{what}: one used, {item.count - 1 or 'none'} left", "warn")
    lights.put_out_unfuelled(play, who)
    if was_lit and not play.profile(who).lights:
        play.change(who, in_the_dark=True)


def use(play: Play, who: str, item: Item, spend: bool = False, **aim: Unpack[Aimed]) -> None:
    if not spend and (spell := magic_items.held_spell(play, who, item)):
        magic_items.use(play, who, item, spell, Aim(**aim))
        return
    if item.charges is not None:
        magic_items.spend(play, who, item)
        return
    item = _fuel(play, who, item)
    if spend:
        _mark_down(play, who, item)
        return
    gear = gear_of(play.book, item)
    if item.equipped and item.count == 1 and not supplies.is_spent_by_use(item, gear):
        play.warn(f"{who} has only one {item.name}, and using it spends it.")
    lights.use(play, who, item)
    cause = steps.Cause(item.name, who, play.game.hd(play[who]), gear.tags)
    steps.run(play, cause, gear.does, aim.get("on") or [who])


def _where_to_get_a_light(play: Play) -> str:
    """Spare torches often ride on the mule, which cannot light one itself."""
    for name in (*play.stores, *play.hirelings, *play.active):
        if spares := lights.ready(play.game, play.profile(name)):
            return f"{name} has {spares[0].name} to hand over, with `give`."
    return "The shop sells torches."


def light(play: Play, who: str, item: Item | None = None) -> None:
    game, profile = play.game, play.profile(who)
    if item is None:
        ready = lights.ready(game, profile)
        if not ready:
            burning = profile.lights and f"{who}'s light is already burning."
            raise Refused(burning or f"{who} has nothing to light. {_where_to_get_a_light(play)}")
        options = [Option(i.name, i, supplies.describe(game, profile, i)) for i in ready]
        item = play.choose(f"{who} lights", options, who)
        assert item
    gear = gear_of(play.book, item)
    if not gear.light:
        raise Refused(f"{item.name} is not a light. Try a torch or a lantern.")
    _fuel(play, who, item)
    items.put(play, who, item, replace(item, lit=True))
    play.change(who, in_the_dark=False)
    play.say(
        f"{who} lights the {items.unit_name(item, gear)}: {supplies.lasting(game, profile, item)}"
    )


def douse(play: Play, who: str, item: Item | None = None) -> None:
    if not play.profile(who).lights or (item and not item.lit):
        raise Refused(f"{who} has no such light burning.")
    lights.douse(play, who, item)
