"""What is for sale, and what buying or wearing a thing would do, found on a copy of the party."""

from msgspec import Struct
from msgspec.structs import replace

from rules.base.errors import Refused
from rules.engine.game import Burden, Play
from rules.mechanics.characters.builds import table_for
from rules.mechanics.gear import items, supplies
from rules.model.entries import Gear
from rules.model.party import Character, Item
from rules.model.profile import gear_of


class Ware(Struct, frozen=True):
    name: str
    pack: int
    copper: int
    ruled_price: bool
    affordable: bool
    figures: str
    main_figure: str  # for where there is no room for them all
    misfit: str  # why it is not for them


class Preview(Struct, frozen=True):
    """Each pair is the number now, and the number after."""

    copper: tuple[int, int]
    burden: tuple[Burden, Burden]
    ac: tuple[int, int]
    protects: bool  # armour or a shield
    wearable: bool  # that, or a weapon
    misfit: str
    refusal: str = ""  # why it cannot be bought at all
    lasts: str = ""
    sells_for: int | None = None  # copper, for each


def _main_figure(gear: Gear) -> str:
    if gear.ac:
        return f"AC {gear.ac:+}" if gear.kind == "shield" else f"AC {gear.ac}"
    figures = (
        gear.damage,
        "2-hand" * ("two-handed" in gear.tags),
        "ranged" * ("ranged" in gear.tags),
        f"d{gear.usage_die}" if gear.usage_die else gear.burns,
        f"load {gear.carries:+}" if gear.carries else "",
    )
    return next(filter(None, figures), "")


def ware(play: Play, buyer: Character, gear: Gear) -> Ware:
    price = items.price(gear)
    return Ware(
        gear.name,
        gear.pack,
        price,
        gear.ruled_price,
        price <= buyer.copper,
        supplies.of_gear(gear),
        _main_figure(gear),
        play.game.misfit(buyer, gear),
    )


def _wearing(scratch: Play, before: Character, item: Item, gear: Gear, cost: int = 0) -> Preview:
    if gear.kind != "gear":
        items.equip(scratch, before.name, item)
    game, after = scratch.game, scratch.character(before.name)
    return Preview(
        copper=(before.copper, before.copper - cost),
        burden=(game.burden(before), game.burden(after)),
        ac=(game.armour_class(before).value, game.armour_class(after).value),
        protects=gear.kind in ("armour", "shield"),
        wearable=gear.kind != "gear",
        misfit=game.misfit(before, gear),
    )


def preview_of_buying(play: Play, buyer: Character, gear: Gear) -> Preview:
    scratch = table_for(play.game, buyer)
    try:
        bought = items.add(scratch, buyer.name, items.fresh(gear, gear.pack))
    except Refused as refusal:
        unchanged = _wearing(scratch, buyer, items.fresh(gear), replace(gear, kind="gear"))
        return replace(unchanged, refusal=str(refusal))
    return _wearing(scratch, buyer, bought, gear, items.price(gear))


def preview_of_owning(play: Play, owner: Character, item: Item, refund: bool) -> Preview:
    """What it would do if it were put on, and what it would fetch."""
    gear = gear_of(play.book, item)
    listed = None if gear.price is None else items.resale(gear, 1, refund)
    return replace(
        _wearing(table_for(play.game, owner), owner, item, gear),
        lasts=supplies.lasting(play.game, play.game.profile(owner), item),
        sells_for=listed if item.value is None else item.value,
    )
