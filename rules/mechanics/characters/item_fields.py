"""What can be changed by hand about an item: how each field is shown, read and set."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from rules.base import limits, names
from rules.base.dice import parse
from rules.base.errors import Refused
from rules.base.quantities import gp, read_money, read_number
from rules.base.reports import Option
from rules.base.text import fold
from rules.engine.game import Play
from rules.mechanics.characters import creation
from rules.mechanics.characters.fields import Field, as_options
from rules.mechanics.gear import items
from rules.model.entries import Gear
from rules.model.party import Item
from rules.model.profile import gear_of
from rules.readers.typed import read_between, read_die, read_flag, read_name, read_text


def _read_value(text: str) -> int | None:
    return None if fold(text) == "none" else read_money(text)


def _magic_and_arms(play: Play, item: Item, gear: Gear, change: Callable[..., None]) -> list[Field]:
    spells = [Option("none", None), *creation.spell_options(play.book.spells.values())]

    def read_spell(text: str) -> str:
        spell = names.find(text, spells, "spell").value
        return spell.id if spell else ""

    def read_charges(text: str) -> int | None:
        return None if fold(text) == "none" else read_number(text, 0, 9999)

    casts = play.book.spells[item.spell].name if item.spell else "none"
    charges = "none" if item.charges is None else str(item.charges)
    found = [
        Field("spell", casts, read_spell, lambda spell: change(spell=spell)),
        Field("charges", charges, read_charges, lambda number: change(charges=number)),
    ]
    if gear.kind in ("armour", "shield"):
        found.append(Field("ac", str(gear.ac), read_between(0, 99), lambda ac: change(ac=ac)))
    elif gear.kind == "weapon":
        found.append(Field("damage", gear.damage, parse, lambda dice: change(damage=dice.text)))
    return found


def of_item(play: Play, item: Item, who: str = "") -> list[Field]:
    gear = gear_of(play.book, item)

    def change(**changes: Any) -> None:
        new = replace(item, **changes)
        others = (other for other in play.holder(who).items if other.name != item.name)
        if any(fold(other.name) == fold(new.name) for other in others):
            raise Refused(f"{who} already has something called {new.name}.")
        items.put(play, who, item, new)

    def set_die(die: int | None) -> None:
        fresh = item.usage_die or gear.usage_die
        if gear.usage_die and not die:
            raise Refused(f"{gear.name} always has a usage die. Try d{gear.usage_die}.")
        if die and fresh and die <= fresh:
            change(worn_to=None if die == fresh else die)
        else:
            change(usage_die=die, worn_to=None)

    def set_plus(plus: int) -> None:
        stem = item.name.removesuffix(f" {item.plus:+}")
        change(plus=plus, name=f"{stem[: limits.NAME]} {plus:+}" if plus else stem)

    die = items.usage_die(item, gear)
    load = gear.load if item.load is None else item.load
    value = "none" if item.value is None else gp(item.value)
    return [
        Field("name", item.name, read_name, lambda name: change(name=name)),
        Field(
            "count",
            str(item.count),
            read_between(1),
            lambda n: change(count=n, off_hand=item.off_hand and (n > 1 or not item.equipped)),
        ),
        Field("load", str(load), read_between(0, 1000), lambda load: change(load=load)),
        Field("die", f"d{die}" if die else "none", read_die, set_die, ("usage_die", "usage die")),
        Field("plus", str(item.plus), read_between(-99, 99), set_plus),
        Field("silver", "yes" if item.silver else "no", read_flag, lambda on: change(silver=on)),
        *_magic_and_arms(play, item, gear, change),
        Field("value", value, _read_value, lambda copper: change(value=copper), ("worth",)),
        Field("notes", item.notes, read_text, lambda notes: change(notes=notes), long=True),
        Field(
            "secret",
            item.secret,
            read_text,
            lambda text: change(secret=text),
            long=True,
            is_secret=True,
        ),
    ]


def options(play: Play, item: Item) -> list[Option]:
    return as_options(of_item(play, item))
