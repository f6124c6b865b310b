"""Buying, selling, handing over and wearing."""

import re
from typing import Literal

from msgspec.structs import replace

from rules.base.errors import Misused, Refused
from rules.base.quantities import gp, read_money, read_number
from rules.base.reports import Option
from rules.base.text import fold, listed
from rules.engine.game import Play
from rules.engine.port import Question
from rules.mechanics.characters import creation
from rules.mechanics.creatures import reach
from rules.mechanics.gear import baskets, items, lights, purses
from rules.mechanics.gear.supplies import burden_note, counted
from rules.model.entries import Gear
from rules.model.party import Item
from rules.model.profile import gear_of
from rules.verbs.shopping_list import Packs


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


def buy(play: Play, who: str, gear: Gear | Packs, count: int = 1, ready: bool = False) -> None:
    gear, packs = (gear, 1) if isinstance(gear, Gear) else gear
    count *= packs
    cost, bought = items.price(gear) * count, items.fresh(gear, gear.pack * count)
    wanted = ready and items.worth_readying(play, who, gear)
    left = purses.credit(play, who, -cost)
    item = items.add_within_limit(play, who, bought)
    play.say(f"{who} buys {counted(bought)} for {gp(cost)}: {left} left{burden_note(play, who)}")
    if wanted:
        equip(play, who, item)


def basket(play: Play, who: str, wares: baskets.Basket) -> None:
    before, cost = play.character(who), baskets.cost(wares)
    left = purses.credit(play, who, -cost)
    bought, readied = baskets.unpack(play, who, wares)
    items.warn_of_overload(play, who, play.game.burden(before))
    things = listed(map(counted, bought), most=30)
    play.say(f"{who} buys {things} for {gp(cost)}: {left} left, load {items.burden_of(play, who)}")
    ac = _ac_note(play, who, play.game.armour_class(before).value)
    if readied:
        play.say(f"{who} equips {listed(readied)}{ac}{burden_note(play, who)}")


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
        purses.count_as_treasure(play, who, price)


def kit(play: Play, who: str) -> None:
    bought = creation.buy_kit(play, who)
    if not bought:
        raise Refused(f"{who} has all of the starter kit that purse and load allow.")
    play.say(f"{who} buys {listed(bought)}: {gp(play.character(who).copper)} left")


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
    play.say(f"{doing}: {things}{burden_note(play, to)}")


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
    play.say(f"{who} gives {to} {_part_text(given, gift)}{burden_note(play, to)}")
    lights.put_out_unfuelled(play, to)


def _chooses_off_hand(play: Play, who: str, item: Item) -> bool:
    """Asks someone who can fight with two weapons which hand a second one is for."""
    profile = play.profile(who)
    held, gear = profile.equipped("weapon"), gear_of(play.book, item)
    if not (held and gear.kind == "weapon" and "two-weapons" in profile.granted):
        return False
    is_spare = item.count > item.equipped and not item.off_hand
    if not is_spare or {"two-handed", "ranged"} & {*gear.tags, *held[1].tags}:
        return False
    hands = (
        Option("The main hand", False, f"in place of the {held[0].name}"),
        Option("The off hand", True, f"beside the {held[0].name}, for two attacks a go"),
    )
    return bool(play.choose(f"Which hand takes the {item.name}?", hands, who))


def equip(play: Play, who: str, item: Item, off_hand: bool = False) -> None:
    off_hand = off_hand or _chooses_off_hand(play, who, item)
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
