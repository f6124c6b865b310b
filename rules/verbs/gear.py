"""Buying, selling, finding, handing over and wearing; and money."""

import re
from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from typing import Literal, TypedDict, Unpack

from msgspec.structs import replace

from rules.base import limits
from rules.base.dice import Dice
from rules.base.errors import Misused, Refused
from rules.base.quantities import gp, read_money, read_number
from rules.base.reports import Option
from rules.base.text import clean, fold, listed
from rules.engine.game import Play
from rules.engine.port import Question
from rules.mechanics.characters import creation
from rules.mechanics.creatures import reach
from rules.mechanics.gear import baskets, items, lights, purses
from rules.mechanics.gear.supplies import counted, worth
from rules.mechanics.magic import magic_items
from rules.model.entries import Gear
from rules.model.party import Item
from rules.model.profile import gear_of
from rules.model.vocabulary import UsageDie
from rules.readers.loot import Loot, Money, read_loot
from rules.verbs.choices import gear_options
from rules.verbs.shopping_list import QUIVERFUL

_CHARGES = re.compile(r"(?i)(?<=[^ ,])[ ,]+\(?(?:with )?([0-9]{1,4}) charges?\)?$")
_XP = re.compile(r"(?i)\+?([0-9][0-9,]{0,12}) ?(?:e?xps?|experience)(?: points?)?")
_PLURAL_MAGIC = re.compile(r"(?i)\b(potion|elixir|scroll|wand)s(?= of )")


def _burden_note(play: Play, who: str) -> str:
    burden = items.burden_of(play, who)
    return f", encumbered at {burden}" if burden.excess else ""


def _how_many(play: Play, item: Item, count: int | None, all_: bool) -> int:
    if all_:
        return item.count
    if count or item.count == 1:
        return count or 1
    question = Question(
        "type",
        f"How many of {item.count} {item.name}?",
        hint="a number, or all",
        read=lambda text: (
            item.count if fold(text) in ("a", "all") else read_number(text, 1, item.count)
        ),
        current="1",
        who=play.actor,
        topic=f"How many of {item.name}?",
    )
    return int(play.port.ask(question, 1))


def _part_with(play: Play, who: str, item: Item, count: int | None, all_: bool) -> Item:
    taken = items.take(play, who, item, _how_many(play, item, count, all_))
    lights.put_out_unfuelled(play, who)
    return taken


def _part_text(part: Item, stack: Item) -> str:
    """One out of several is counted too, since the stack's name may be a plural."""
    return f"{part.name} x{part.count}" if stack.count > 1 else part.name


def buy(play: Play, who: str, gear: Gear, count: int = 1, ready: bool = False) -> None:
    cost, bought = items.price(gear) * count, items.fresh(gear, gear.pack * count)
    wanted = ready and items.worth_readying(play, who, gear)
    left = purses.credit(play, who, -cost)
    item = items.add_within_limit(play, who, bought)
    play.say(f"{who} buys {counted(bought)} for {gp(cost)}: {left} left{_burden_note(play, who)}")
    if wanted:
        equip(play, who, item)


def basket(play: Play, who: str, wares: baskets.Basket) -> None:
    before, cost = play.character(who), baskets.cost(wares)
    left = purses.credit(play, who, -cost)
    bought, readied = baskets.unpack(play, who, wares)
    was, now = (play.game.burden(c) for c in (before, play.character(who)))
    if now.over_limit and now.load > was.load:
        play.warn(f"{who} would carry {now.load}, and the limit is {now.limit}.")
    things = listed(map(counted, bought), most=30)
    play.say(f"{who} buys {things} for {gp(cost)}: {left} left, load {now}")
    ac = _ac_note(play, who, play.game.armour_class(before).value)
    if readied:
        play.say(f"{who} equips {listed(readied)}{ac}{_burden_note(play, who)}")


def _ask_price(play: Play, sold: Item) -> int:
    def read(text: str) -> int:
        said = re.sub(r" ?\b(?:each|ea|apiece)$", "", fold(text))
        each = said != fold(text)
        return read_money(re.sub(" (?:in all|total)$", "", said)) * (sold.count if each else 1)

    what, hint = "it", "gold"
    if sold.count > 1:
        what, hint = f"all {sold.count}", "gold in all, or as in 5 each"
    question = Question("type", f"{sold.name} has no price. Sell {what} for", hint=hint, read=read)
    price: int | None = play.port.ask(question, None)
    if price is None:
        ways = "--for 50" if sold.count == 1 else "--for 50 for all of them or --each 5"
        raise Refused(f"{sold.name} has no price. Give one, as in {ways}, or `drop` it.")
    return price


def _price_text(copper: int, count: int) -> str:
    if count == 1:
        return gp(copper)
    return f"{gp(copper)} in all" + ("" if copper % count else f", {gp(copper // count)} each")


def sell(
    play: Play,
    who: str,
    item: Item,
    count: int | None = None,
    all_: bool = False,
    for_: int | None = None,
    each: int | None = None,
    refund: bool = False,
) -> None:
    if for_ is not None and each is not None:
        raise Misused("Give --for, the price of all, or --each, but not both.")
    gear = gear_of(play.book, item)
    sold = _part_with(play, who, item, count, all_)
    each = item.value if each is None else each
    if for_ is not None:
        price = for_
    elif each is not None:
        price = each * sold.count
    elif gear.price is None:
        price = _ask_price(play, sold)
    else:
        price = items.resale(gear, sold.count, refund)
    purse = purses.credit(play, who, price)
    play.say(f"{who} sells {_part_text(sold, item)} for {_price_text(price, sold.count)}: {purse}")
    # Treasure counts as found once it is gold. What the shop sells is not treasure.
    if not refund and (item.value is not None or gear.price is None):
        _count_as_treasure(play, who, price)


def kit(play: Play, who: str) -> None:
    bought = creation.buy_kit(play, who)
    if not bought:
        raise Refused(f"{who} has all of the starter kit that purse and load allow.")
    play.say(f"{who} buys {listed(bought)}: {gp(play.character(who).copper)} left")


def _rolled(play: Play, amount: Dice, what: str) -> int:
    total, shown = play.roll_shown(amount, what)
    if amount.terms:
        play.say(f"{what}: {shown} = {total}")
    return max(0, total)


def _copper(play: Play, money: Sequence[Money], what: str) -> int:
    return sum(_rolled(play, part.amount, what) * part.copper for part in money)


def _units(loot: Loot, number: int) -> int:
    """So many arrows as quivers, or so many meals as rations that have a usage die."""
    if loot.counts == "missiles":
        return max(1, (number + QUIVERFUL // 2 - 1) // QUIVERFUL)
    if loot.counts == "meals" and loot.gear and loot.gear.usage_die:
        return ceil(number / items.average_uses(loot.gear.usage_die))
    return number


def _value_of_each(play: Play, loot: Loot, number: int, units: int) -> int:
    copper = _copper(play, loot.money, f"Value of {loot.name}")
    priced = loot.priced
    if not priced and number > 1:
        options = [Option("for each", "each"), Option(f"for all {number}", "all")]
        priced = play.choose(f"{loot.name}: is {gp(copper)}", options)
    each = (copper if priced == "all" else copper * number) // units
    if each > limits.COPPER:
        raise Refused(f"Sums stop at {limits.NUMBER:,} gp.")
    return each


class _Details(TypedDict, total=False):
    count: int
    plus: int
    load: int
    silver: bool
    value: int
    charges: int


def _listed_loot(play: Play, who: str, text: str) -> list[str]:
    """The things in `2 torches, rope and 30 gp`, or none unless each is known for what it is.

    So `a cloak with a clasp and a hood` stays one thing, and `sword, 30 gp` a sword of that value.
    """
    parts = re.split(r"(?i),? and |, (?![0-9,.]+ ?[gscep]p\b)", clean(text[: 2 * limits.NAME + 1]))
    if len(parts) < 2 or len(text) > 2 * limits.NAME:
        return []
    options, goods = gear_options(play, {}), [part for part in parts if not _XP.fullmatch(part)]
    try:
        things = [read_loot(_CHARGES.sub("", part), options) for part in goods]
    except Refused:
        return []
    named = [thing for thing in things if thing.name]
    if (not named and goods == parts) or any(thing.money for thing in named):
        return []
    with suppress(Refused):
        if read_loot(text, options).gear:  # "flint and steel"
            return []
    known = (each.gear or magic_items.held_spell(play, who, Item(each.name)) for each in named)
    return parts if all(known) else []


def gain(
    play: Play,
    who: str,
    name: str,
    as_: Gear | None = None,
    die: UsageDie | None = None,
    **details: Unpack[_Details],
) -> None:
    if not (as_ or die or details) and (several := _listed_loot(play, who, name)):
        for each in several:
            gain(play, who, each)
        return
    if earned := _XP.fullmatch(clean(name[: limits.NAME])):
        if who not in play.roster:
            raise Refused(f"Only a character earns XP, and {who} is not one.")
        play.game.award_xp(play, who, read_number(earned[1].replace(",", ""), 1))
        return
    if charged := _CHARGES.search(name[:200]):
        name = name[: charged.start()]
        details.setdefault("charges", int(charged[1]))
    loot = read_loot(name, [] if as_ else gear_options(play, {}))
    if not loot.name:  # coins are no item, and no load
        if as_ or die or details:
            raise Misused("Coins go into the purse, and take no options. Give just the sum.")
        earn(play, [who], _copper(play, loot.money, "Coins"))
        return
    if "count" in details:
        number = units = details["count"]
    else:
        pack = as_.pack if as_ else 1
        number = _rolled(play, loot.number, f"How many {loot.name}") if loot.number else pack
        units = _units(loot, number)
    if not number:
        if not (loot.number and loot.number.terms):
            raise Refused("Gain at least one.")
        play.say(f"{who} finds no {loot.name}")
        return
    gear = as_ or loot.gear
    silvered = bool(as_ and as_.kind == "weapon") and fold(loot.name).startswith(
        ("silver ", "silvered ")
    )
    item = Item(
        loot.name,
        gear.id if gear else "",
        units,
        plus=loot.plus,
        silver=loot.silver or silvered,
        usage_die=die or loot.usage_die,
        value=_value_of_each(play, loot, number, units) if loot.money else None,
    )
    item = replace(item, **details)
    if abs(item.plus) > 99:
        raise Refused("A plus runs from -99 to 99.")
    label = item.name if not item.silver or "silver" in fold(item.name) else f"Silver {item.name}"
    item = replace(item, name=f"{label} {item.plus:+}" if item.plus else label)
    if spell := magic_items.held_spell(play, who, item):
        # In the singular, they stack with one that was found alone.
        item = replace(item, spell=spell.id, name=_PLURAL_MAGIC.sub(r"\1", item.name))
    items.add_within_limit(play, who, item)
    value = "" if item.value is None else f", worth {worth(item)}"
    play.say(f"{who} gains {counted(item)}{value}{_burden_note(play, who)}")


def drop(play: Play, who: str, item: Item, count: int | None = None, all_: bool = False) -> None:
    play.say(f"{who} drops {_part_text(_part_with(play, who, item, count, all_), item)}")


def _give_everything(play: Play, who: str, to: str) -> None:
    giver = play.holder(who)
    copper, before = max(0, giver.copper), items.burden_of(play, to)
    if not (copper or giver.items):
        raise Refused(f"{who} has nothing to give.")
    for item in giver.items:
        items.add(play, to, items.take(play, who, item, item.count))
    items.warn_of_overload(play, to, before)
    purses.credit(play, who, -copper)
    purses.credit(play, to, copper)
    things = listed([gp(copper)] * bool(copper) + [counted(item) for item in giver.items], most=8)
    doing = f"{who} gives {to} everything" if giver.status == "up" else f"{to} takes all of {who}'s"
    play.say(f"{doing}: {things}{_burden_note(play, to)}")


def give(
    play: Play,
    who: str,
    to: str,
    gift: Item | int | Literal["all"],
    count: int | None = None,
    all_: bool = False,
) -> None:
    if who == to:
        raise Refused(f"{who} has it already. Name someone else.")
    if not play.able([who, to]):  # one is enough, to take a fallen friend's things
        play.require_able(who)
    for one, other in ((who, to), (to, who)):
        reach.require(play, one, [other], reach.NEARBY)
    if isinstance(gift, str):
        _give_everything(play, who, to)
        return
    if isinstance(gift, int):
        left = purses.credit(play, who, -gift)
        play.say(f"{who} gives {to} {gp(gift)}: {left} and {purses.credit(play, to, gift)}")
        return
    given = _part_with(play, who, gift, count, all_)
    items.add_within_limit(play, to, given)
    play.say(f"{who} gives {to} {_part_text(given, gift)}{_burden_note(play, to)}")
    lights.put_out_unfuelled(play, to)


def equip(play: Play, who: str, item: Item, off_hand: bool = False) -> None:
    if item.off_hand if off_hand else item.equipped:
        play.say(f"{who} already has {item.name} ready")
        return
    gear = gear_of(play.book, item)
    if misfit := play.game.misfit(play.character(who), gear):
        play.warn(f"{item.name} is {misfit}.")
    ac = play.game.armour_class(play.character(who)).value
    stowed = items.equip(play, who, item, off_hand)
    swap = f", stowing {listed(stowed)}" if stowed else ""
    hand = " in the off hand" if off_hand else ""
    play.say(f"{who} equips {item.name}{hand}{swap}{_ac_note(play, who, ac)}")


def _ac_note(play: Play, who: str, before: int) -> str:
    after = play.game.armour_class(play.character(who)).value
    return f": AC {after}" if after != before else ""


def stow(play: Play, who: str, item: Item) -> None:
    ac = play.game.armour_class(play.character(who)).value
    items.put(play, who, item, replace(item, equipped=False, off_hand=False))
    play.say(f"{who} stows {item.name}{_ac_note(play, who, ac)}")


def _count_as_treasure(play: Play, who: str, copper: int) -> None:
    """What goes into a store was found by everyone."""
    finders = play.living if who in play.stores else [who] if who in play.roster else []
    for name, part in zip(finders, purses.split(play, copper, finders), strict=True):
        play.game.treasure_found(play, name, part)


def earn(play: Play, who: Sequence[str], amount: int) -> None:
    for name, part in zip(who, purses.split(play, amount, who), strict=True):
        play.say(f"{name} earns {gp(part)}: {purses.credit(play, name, part)}", "good")
        _count_as_treasure(play, name, part)


def pay(play: Play, who: Sequence[str], amount: int) -> None:
    payers = [name for name in who if name not in play.hirelings] or who
    for name, part in zip(payers, purses.split(play, amount, payers), strict=True):
        play.say(f"{name} pays {gp(part)}: {purses.credit(play, name, -part)}")
