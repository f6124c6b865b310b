"""How a character's things are described: what is left of them, and how long it should last."""

from rules.base.quantities import gp, span
from rules.base.text import plural
from rules.engine.game import Game, Play
from rules.mechanics.gear import items, lights
from rules.model.entries import Gear
from rules.model.party import Item
from rules.model.profile import Profile, gear_of


def is_spent_by_use(item: Item, gear: Gear) -> bool:
    return bool(
        items.usage_die(item, gear)
        or gear.counted
        or gear.does
        or not gear.id
        or item.spell
        or item.charges is not None
    )


def is_supply(item: Item, gear: Gear) -> bool:
    return bool(
        items.usage_die(item, gear)
        or gear.counted
        or gear.light
        or item.spell
        or item.charges is not None
    )


def counted(item: Item) -> str:
    return item.name if item.count == 1 else f"{item.name} x{item.count}"


def lasting(game: Game, profile: Profile, item: Item, about: str = "about ") -> str:
    """How long a supply should last. `about` goes before what a die decides."""
    gear = gear_of(game.book, item)
    die = items.usage_die(item, gear)
    if gear.light:
        burner = lights.fuel(game, profile, item)
        if burner is None:
            return "no fuel"
        seconds = lights.seconds_left(game, burner)
        rolled = items.usage_die(burner, gear_of(game.book, burner))
        return f"{about if rolled else ''}{span(seconds)}" if seconds else ""
    return f"{about}{plural(items.average_uses(die), gear.use or 'use')}" if die else ""


def place_of(gear: Gear) -> str:
    """Where it is when it is equipped."""
    return {"weapon": "in hand", "shield": "on arm"}.get(gear.kind, "worn")


def state(item: Item, gear: Gear) -> str:
    die = items.usage_die(item, gear)
    words = (
        die and f"d{die}",
        item.charges is not None and plural(item.charges, "charge"),
        item.lit and "lit",
        item.equipped and place_of(gear),
        item.off_hand and "off hand",
    )
    return " ".join(word for word in words if isinstance(word, str))


def worth(item: Item) -> str:
    return "" if item.value is None else f"{gp(item.value)}{' each' * (item.count > 1)}"


def describe(game: Game, profile: Profile, item: Item) -> str:
    count = f"x{item.count}" if item.count > 1 else ""
    gear = gear_of(game.book, item)
    words = (count, state(item, gear), lasting(game, profile, item), worth(item))
    return "  ".join(filter(None, words))


def of_gear(gear: Gear) -> str:
    """The numbers that the shop and the reference give for it."""
    words = []
    if gear.ac:
        words.append(f"AC {gear.ac:+}" if gear.kind == "shield" else f"AC {gear.ac}")
    words.append(gear.damage)
    words += [tag for tag in ("two-handed", "ranged") if tag in gear.tags]
    if gear.ammunition:
        words.append(f"needs {gear.ammunition.replace('-', ' ')}")
    if gear.usage_die:
        uses = plural(items.average_uses(gear.usage_die), gear.use or "use")
        words.append(f"d{gear.usage_die}, about {uses}")
    words.append(gear.burns)
    if gear.carries:
        words.append(f"carries {gear.carries:+}")
    return ", ".join(filter(None, words))


def burden_note(play: Play, who: str) -> str:
    """For the end of a line about what they have taken on."""
    burden = items.burden_of(play, who)
    return f", encumbered at {burden}" if burden.excess else ""
