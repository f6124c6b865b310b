"""Reading a list of things to buy, such as `leather, 40 arrows, oil x3`."""

import re
from math import ceil

from rules.base import limits, names
from rules.base.errors import Malformed
from rules.base.quantities import read_number
from rules.base.reports import Option
from rules.base.text import fold
from rules.engine.game import Play
from rules.mechanics.gear.baskets import Basket
from rules.model.entries import Gear
from rules.verbs.choices import Args, gear_options

Packs = tuple[Gear, int]

QUIVERFUL = 20
_SEPARATOR = re.compile(r"[;\n]|(?<![0-9]),|,(?![0-9]{3}\b)")  # but not the comma of 1,000
_COUNTED = (
    re.compile(r"(?P<number>[0-9,]+)(?P<packs> ?x)? (?P<ware>.+)"),
    re.compile(r"(?P<ware>.+) (?P<packs>x) ?(?P<number>[0-9,]+)"),
)


def _entry(text: str, shop: list[Option]) -> Packs:
    """With an x, a number counts packs. Without, it counts units, and enough packs are bought."""
    counted = next(filter(None, (form.fullmatch(text) for form in _COUNTED)), None)
    if not counted or names.matches(text, shop):
        return names.find(text, shop, "item in the shop").value, 1
    gear: Gear = names.find(counted["ware"], shop, "item in the shop").value
    shot = any(option.value.ammunition == gear.id for option in shop)
    in_quivers = shot and gear.usage_die and "quiver" not in text
    each = 1 if counted["packs"] else QUIVERFUL if in_quivers else gear.pack
    return gear, ceil(read_number(counted["number"], 1) / each)


def read_ware(play: Play, args: Args, text: str) -> Gear | Packs:
    gear, packs = _entry(fold(text[: limits.TEXT]), gear_options(play, args, for_sale=True))
    return gear if packs == 1 else (gear, packs)


def read(play: Play, args: Args, text: str) -> Basket:
    parts = [part for part in map(fold, _SEPARATOR.split(text[: limits.TEXT])) if part]
    if not 1 <= len(parts) <= limits.ITEMS or len(text) > limits.TEXT:
        raise Malformed(f"Name from 1 to {limits.ITEMS:,} things, with commas between them.")
    shop = gear_options(play, args, for_sale=True)
    return [_entry(part, shop) for part in parts]
