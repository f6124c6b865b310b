"""What a character carries: stacks, hands, usage dice and load."""

from collections import Counter
from collections.abc import Callable
from math import ceil
from typing import Any

from msgspec.structs import replace

from rules.base import limits
from rules.base.dice import parse
from rules.base.errors import Refused
from rules.base.quantities import time_of_day
from rules.base.reports import Roll, Tone
from rules.base.text import fold
from rules.engine.game import Burden, Game, Play
from rules.model.entries import Gear
from rules.model.party import Character, Holder, Item
from rules.model.profile import answers_to, gear_of

USAGE_CHAIN = (20, 12, 10, 8, 6, 4)
_UNUSED: dict[str, Any] = {"worn_to": None, "burned": 0, "lit": False, "fired": False}
_STOWED: dict[str, Any] = {"equipped": False, "off_hand": False}


def usage_die(item: Item, gear: Gear) -> int | None:
    return item.worn_to or item.usage_die or gear.usage_die


def dice_from(die: int) -> tuple[int, ...]:
    """This usage die, and each smaller one that it wears down to."""
    return tuple(sides for sides in USAGE_CHAIN if sides <= die)


def average_uses(die: int) -> int:
    """Each die holds until a 1 or 2, so for half its sides."""
    return sum(sides // 2 for sides in dice_from(die))


def unit_name(item: Item, gear: Gear) -> str:
    return gear.unit if gear.unit and item.name == gear.name else item.name


def weight(game: Game, item: Item, gear: Gear) -> int:
    if item.load is not None:
        return item.load * item.count
    return ceil(item.count / game.bundle(gear)) * gear.load


def pack_bonus(game: Game, character: Character) -> int:
    return max((gear.carries for _, gear in game.profile(character).gear), default=0)


def _is_pack(item: Item, gear: Gear) -> bool:
    return item.load is None and bool(gear.carries or answers_to(gear, ("backpack",)))


def _free_pack(game: Game, holder: Holder) -> tuple[Item | None, int]:
    """The one pack that counts for nothing, and the load that it would be."""
    packs = ((item, gear.load) for item, gear in game.profile(holder).gear if _is_pack(item, gear))
    return max(packs, key=lambda pack: pack[1], default=(None, 0))


def weight_on(game: Game, holder: Holder, item: Item, gear: Gear) -> int:
    """What it adds to their load."""
    is_free = _is_pack(item, gear) and _free_pack(game, holder)[0] == item
    return weight(game, item, gear) - gear.load * is_free


def load(game: Game, character: Holder) -> int:
    carried = game.profile(character).gear
    _, free = _free_pack(game, character)
    # Stacks that are kept apart, such as two lit torches, still make up one bundle.
    counts = Counter[str]()
    for item, gear in carried:
        counts[gear.id] += item.count if item.load is None else 0
    kinds = {gear.id: gear for _, gear in carried}
    usual = sum(ceil(counts[id_] / game.bundle(gear)) * gear.load for id_, gear in kinds.items())
    return usual + sum((item.load or 0) * item.count for item, _ in carried) - free


def burden_of(play: Play, name: str) -> Burden:
    holder = play.holder(name)
    if isinstance(holder, Character):
        return play.game.burden(holder)
    return Burden(load(play.game, holder), None, holder.carries)


def worth(item: Item, gear: Gear) -> int:
    """What the stack would sell for, in copper."""
    return resale(gear, item.count) if item.value is None else item.value * item.count


def magic_tags(plus: int) -> tuple[str, ...]:
    """A +2 weapon also harms whatever a +1 does."""
    return ("magic", *(f"+{n}" for n in range(1, plus + 1))) if plus > 0 else ()


def weapon_tags(item: Item, gear: Gear) -> tuple[str, ...]:
    silver = ("silver",) if item.silver else ()
    return ("weapon", gear.id, *gear.tags, *magic_tags(item.plus), *silver)


def find_item(play: Play, name: str, item_name: str) -> Item | None:
    return next((item for item in play.holder(name).items if item.name == item_name), None)


def put(play: Play, name: str, old: Item, new: Item | None) -> None:
    items = (new if item.name == old.name else item for item in play.holder(name).items)
    play.change(name, items=tuple(item for item in items if item))


def _started(item: Item) -> bool:
    return bool(item.worn_to or item.burned or item.lit or item.fired)


def _kind(item: Item) -> Item:
    return replace(item, name=fold(item.name), count=1, **_UNUSED, **_STOWED)


def add(play: Play, name: str, new: Item) -> Item:
    """Onto a like stack where there is one. Two part-used units stay apart, each with its die."""
    items = play.holder(name).items
    alike = (i for i in items if _kind(i) == _kind(new) and not (_started(i) and _started(new)))
    old = next(alike, None) if new.charges is None else None  # each wand has its own charges
    if new.count + (old.count if old else 0) > limits.NUMBER:
        raise Refused(f"A stack holds up to {limits.NUMBER:,}.")
    if old:
        wear = {field: getattr(new if _started(new) else old, field) for field in _UNUSED}
        merged = replace(old, count=old.count + new.count, **wear)
        put(play, name, old, merged)
        return merged
    if len(items) >= limits.ITEMS:
        raise Refused(f"One pack holds up to {limits.ITEMS:,} kinds of item.")
    taken, label, number = {fold(item.name) for item in items}, new.name, 1
    while fold(label) in taken:
        number += 1
        label = f"{new.name} ({number})"
    new = replace(new, name=label)
    play.change(name, items=(*items, new))
    return new


def add_within_limit(play: Play, name: str, new: Item) -> Item:
    before = burden_of(play, name)
    added = add(play, name, new)
    warn_of_overload(play, name, before)
    return added


def warn_of_overload(play: Play, name: str, before: Burden) -> None:
    after = burden_of(play, name)
    if after.over_limit and after.load > before.load:
        play.warn(f"{name} would carry {after.load}, and the limit is {after.limit}.")


def take(play: Play, name: str, item: Item, count: int) -> Item:
    """Some of a stack, out of the pack. The fresh ones go first."""
    if count > item.count:
        raise Refused(f"{name} has {item.count} of {item.name}, not {count}.")
    if count == item.count:
        put(play, name, item, None)
        return replace(item, **_STOWED)
    left = item.count - count
    both_hands = item.off_hand and (left > 1 or not item.equipped)
    put(play, name, item, replace(item, count=left, off_hand=both_hands))
    return replace(item, count=count, **_UNUSED, **_STOWED)


def spend_one(play: Play, name: str, item: Item) -> None:
    """The unit in use is gone, and the next starts fresh and unlit."""
    left = replace(item, count=item.count - 1, **_UNUSED) if item.count > 1 else None
    put(play, name, item, left and replace(left, off_hand=left.off_hand and not left.equipped))


def roll_usage(play: Play, name: str, item: Item) -> bool:
    """Roll its die, and say whether the unit lasted."""
    gear = gear_of(play.book, item)
    die = usage_die(item, gear)
    assert die
    what = f"{name}'s {unit_name(item, gear)}"
    why = f"{what} at {time_of_day(play.clock)}, worn down by 1 or 2"
    roll = play.roll(parse(f"d{die}"), why, name, topic=what)
    outcome, tally = "holds", ""
    tone: Tone = ""
    if roll <= 2 and die > USAGE_CHAIN[-1]:
        lower: Any = USAGE_CHAIN[USAGE_CHAIN.index(die) + 1]
        put(play, name, item, replace(item, worn_to=lower))
        outcome, tone = f"drops to d{lower}", "warn"
    elif roll <= 2:
        spend_one(play, name, item)
        outcome, tone, tally = "is used up", "bad", f"{item.count - 1 or 'none'} left"
    doing = f"{what} d{die}"
    text = f"{doing} [{roll}] {outcome}{tally and f', {tally}'}"
    record = Roll.needing(doing, outcome, roll, die, 3, die, heard=doing)
    play.say_roll(record._replace(note=tally, is_swayed=not item.lit), text, tone)
    return not tally


def use_up(play: Play, name: str, item: Item) -> bool:
    """One use: a roll of its die, or one fewer. Says whether the unit lasted."""
    gear = gear_of(play.book, item)
    if usage_die(item, gear):
        return roll_usage(play, name, item)
    spend_one(play, name, item)
    play.say(f"{name}'s {unit_name(item, gear)}: one used, {item.count - 1 or 'none'} left")
    return False


def _stow(play: Play, name: str, clashes: Callable[[Item, Gear], bool], *hands: str) -> list[str]:
    stowed = []
    for item, gear in play.profile(name).gear:
        if clashes(item, gear) and any(getattr(item, hand) for hand in hands):
            put(play, name, item, replace(item, **dict.fromkeys(hands, False)))
            stowed.append(item.name)
    return stowed


def equip(play: Play, name: str, item: Item, off_hand: bool = False) -> list[str]:
    """Put it on or in hand, and give the names of whatever made way."""
    gear = gear_of(play.book, item)
    both = "two-handed" in gear.tags
    if off_hand and (gear.kind != "weapon" or both):
        raise Refused(f"Only a one-handed weapon goes in the off hand, and {item.name} is not one.")
    stowed = []
    if gear.kind != "gear" and not off_hand:
        stowed += _stow(play, name, lambda _, g: g.kind == gear.kind, "equipped")
    elif gear.id and not off_hand:  # of two kinds of arrow, the one to shoot
        stowed += _stow(play, name, lambda _, g: g.id == gear.id, "equipped")
    if both or off_hand or gear.kind == "shield":
        stowed += _stow(play, name, lambda *_: True, "off_hand")
        stowed += _stow(
            play, name, lambda _, g: g.kind == "shield" or "two-handed" in g.tags, "equipped"
        )
    now = find_item(play, name, item.name)
    assert now
    hand, other = ("off_hand", "equipped") if off_hand else ("equipped", "off_hand")
    hands = {hand: True, other: getattr(now, other) and now.count > 1}
    put(play, name, now, replace(now, **hands))
    return [other_name for other_name in stowed if other_name != item.name]


def worth_readying(play: Play, name: str, gear: Gear, plus: int = 0) -> bool:
    """Whether something new should go straight on: it fits, and it beats or fills the place."""
    if (
        gear.kind == "gear"
        or name not in play.roster
        or play.game.misfit(play.character(name), gear)
    ):
        return False
    profile = play.profile(name)
    weapon, held = profile.equipped("weapon"), profile.equipped(gear.kind)
    if gear.kind == "weapon":
        better = not held or (
            plus > held[0].plus and ("ranged" in gear.tags) == ("ranged" in held[1].tags)
        )
        return better and not ("two-handed" in gear.tags and profile.equipped("shield"))
    if gear.kind == "shield" and (
        profile.off_hand() or (weapon and "two-handed" in weapon[1].tags)
    ):
        return False
    return not held or gear.ac + plus > held[1].ac + held[0].plus


def fresh(gear: Gear, count: int = 1) -> Item:
    return Item(gear.name, gear.id, count)


def in_hand(gear: Gear) -> Item:
    return Item(gear.name, gear.id, equipped=True)


def price(gear: Gear) -> int:
    """Of a pack, in copper."""
    return round((gear.price or 0) * 100)


def resale(gear: Gear, count: int, refund: bool = False) -> int:
    """Half the price, rounded down; or all of it."""
    return price(gear) * count // (gear.pack * (1 if refund else 2))
