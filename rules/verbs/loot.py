"""Taking loot as a GM says it: things, coins or XP."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from math import ceil
from typing import TypedDict, Unpack

from msgspec.structs import replace

from rules.base import limits
from rules.base.dice import Dice
from rules.base.errors import Ambiguous, Misused, Refused
from rules.base.quantities import Payment, gp, read_number
from rules.base.reports import Option
from rules.base.text import clean, fold
from rules.engine.game import Play
from rules.mechanics.gear import items
from rules.mechanics.gear.supplies import burden_note, counted, worth
from rules.mechanics.magic import magic_items
from rules.model.entries import Gear
from rules.model.party import Item
from rules.model.vocabulary import UsageDie
from rules.readers.loot import Loot, Money, WhichGear, read_loot
from rules.verbs.choices import gear_options
from rules.verbs.money import earn
from rules.verbs.shopping_list import QUIVERFUL

_CHARGES = re.compile(r"(?i)(?<=[^ ,])[ ,]+\(?(?:with )?([0-9]{1,4}) charges?\)?$")
_XP = re.compile(r"(?i)\+?([0-9][0-9,]{0,12}) ?(?:e?xps?|experience)(?: points?)?")
_SUM = r"[0-9,.]+ ?[gscep]p\b"
_COMMA_AND_SUM = re.compile(rf"(?i), {_SUM}")
# Money after a comma is the value of what came before, unless that was XP, its value is complete,
# or the list goes on.
_BETWEEN_THINGS = re.compile(
    rf"(?i),? and |, (?!{_SUM})|(?:(?<=xp)|(?<=xps)|(?<=experience)|(?<=points)), "
    r"|(?:(?<=[gscep]p\))|(?<=p each)|(?<=p each\))|(?<=p total)|(?<=p total\))), "
    rf"|(?<![gscep]p), (?={_SUM}(?:,? and |, )(?!{_SUM}|each\b|[0-9,]+ ?e?xp))"
)
_PARTS = re.compile(r",? and |, ")
_VALUE_AFTER_COMMA = re.compile(rf"(?i)(?<![gscep]p)(?<!\)), ({_SUM})")
_VALUE_ENDS = (")", " each", " total")
_PLURAL_MAGIC = re.compile(r"(?i)\b(potion|elixir|scroll|wand)s(?= of )")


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


def _values_stand_alone(parts: list[str], goods: list[str], things: list[Loot]) -> bool:
    """Whether each value in a list is plainly that of one thing, and no sum could be another."""
    named = (part for part, thing in zip(goods, things, strict=True) if thing.name)
    if any(_COMMA_AND_SUM.search(part) for part in named):  # "sword, 30 gp, shield, 10 gp"
        return False
    for part, (thing, after) in zip(goods, pairwise(things), strict=False):
        if thing.name and thing.money and not after.name and not part.endswith(_VALUE_ENDS):
            return False  # "ruby worth 10 gp and 5 sp"
    # "sword and scabbard worth 50 gp" is one thing.
    return len(parts) > 2 or all(thing.money for thing in things)


def _listed_loot(play: Play, who: str, text: str) -> list[str]:
    """The things in `2 torches, rope and 30 gp`, or none unless each is known for what it is.

    So `a cloak with a clasp and a hood` stays one thing, and `sword, 30 gp` a sword of that value.
    """
    parts = _BETWEEN_THINGS.split(clean(text[: 2 * limits.NAME + 1]))
    if len(parts) < 2 or len(text) > 2 * limits.NAME:
        return []
    options, goods = gear_options(play, {}), [part for part in parts if not _XP.fullmatch(part)]
    if len(goods) < 2:  # the rest is XP, which is no part of any name
        return parts
    try:
        things = [read_loot(_CHARGES.sub("", part), options) for part in goods]
    except Refused:
        return []
    named = [thing for thing in things if thing.name]
    if not named and goods == parts:
        return []
    if any(thing.money for thing in named) and not _values_stand_alone(parts, goods, things):
        return []
    with suppress(Refused):
        if read_loot(text, options).gear:  # "flint and steel"
            return []
    return parts if all(_is_known(play, who, each) for each in named) else []


def _is_known(play: Play, who: str, thing: Loot) -> bool:
    return bool(thing.gear or thing.money or magic_items.held_spell(play, who, Item(thing.name)))


def _ask_if_listed(play: Play, who: str, text: str) -> list[str]:
    """The things in `sword, 30 gp` or `rope, map and key`, if the person says it is a list."""
    parts = _PARTS.split(clean(text[: 2 * limits.NAME + 1]))
    if len(parts) < 2 or len(text) > 2 * limits.NAME or not play.port.attended:
        return []
    options = gear_options(play, {})
    try:
        things = [read_loot(_CHARGES.sub("", part), options) for part in parts]
    except Refused:
        return []
    several = Option(f"{len(parts)} things", parts, " · ".join(parts))
    try:
        whole = read_loot(text, options)
    except Ambiguous:  # it has money in the middle, and so cannot be one thing
        valued = _PARTS.split(_VALUE_AFTER_COMMA.sub(r" (\1)", clean(text)))
        readings = [Option("Coins", parts, several.detail)]
        readings += [Option("A value", valued, " · ".join(valued))] * (valued != parts)
        return list(play.choose("What is the money?", readings, play.by))
    known = [_is_known(play, who, each) for each in things]
    may_be_list = any(known[:-1]) if len(parts) > 2 else all(known) and whole.money and "," in text
    if (whole.gear and not whole.money) or not (whole.name and may_be_list):
        return []
    one = Option("One thing", [], whole.name + ", with that value" * bool(whole.money))
    return list(play.choose("Is that one thing, or a list?", [one, several], play.by))


def with_gear_named(play: Play, text: str) -> str:
    """`Large Shield +1` for `shield +1`, if the person picks that. A script gets the first."""
    try:
        read_loot(text, gear_options(play, {}))
    except WhichGear as doubt:
        options = [Option(option.label, option.label) for option in doubt.options]
        return text.replace(doubt.said, play.choose(f"{text}: which?", options, play.by), 1)
    except Refused:  # `gain` may yet read it as a list
        pass
    return text


def gain(
    play: Play,
    who: str,
    name: str,
    as_: Gear | None = None,
    die: UsageDie | None = None,
    **details: Unpack[_Details],
) -> None:
    if not (as_ or die or details) and (
        several := _listed_loot(play, who, name) or _ask_if_listed(play, who, name)
    ):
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
    if play.port.attended and not as_:
        name = with_gear_named(play, name)
    loot = read_loot(name, [] if as_ else gear_options(play, {}))
    if not loot.name:  # coins are no item, and no load
        if as_ or die or details:
            raise Misused("Coins go into the purse, and take no options. Give just the sum.")
        earn(play, [who], Payment(_copper(play, loot.money, "Coins")))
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
    play.say(f"{who} gains {counted(item)}{value}{burden_note(play, who)}")
