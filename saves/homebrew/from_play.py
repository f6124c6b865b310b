"""A foe or an item, as it stands in play, made into an entry for a pack."""

import re
from typing import Any

from msgspec.structs import replace

from rules.base.dice import parse
from rules.base.text import fold, slug
from rules.engine.game import Play
from rules.mechanics.gear import items
from rules.model.book import Book
from rules.model.entries import Gear, Monster
from rules.model.party import Foe, Item
from rules.model.profile import gear_of
from rules.model.vocabulary import Modifier

Entry = Gear | Monster


def namesake(book: Book, entry: Entry) -> Any:
    entries: dict[str, Any] = book.gear if isinstance(entry, Gear) else book.monsters
    return next((old for old in entries.values() if fold(old.name) == fold(entry.name)), None)


def _named(book: Book, base: Any, name: str) -> Any:
    """The entry under this name. One made from another still answers to that one's id."""
    entry = replace(base, name=name)
    old = namesake(book, entry)
    if old and old.id == base.id:
        return base
    taken = book.gear if isinstance(entry, Gear) else book.monsters
    id_ = old.id if old else slug(name) or fold(name).replace("|", "-")
    while not old and id_ in taken:
        id_ += "-kept"
    entry = replace(entry, id=id_, aliases=(), tags=(*base.tags, *filter(None, [base.id])))
    # It is found, and not for sale.
    return (
        replace(entry, price=None, ruled_price=False, pack=1, unit="")
        if isinstance(entry, Gear)
        else entry
    )


def _with_notes(text: str, notes: str) -> str:
    return text if notes in text else f"{text}\n{notes}".strip()


def as_monster(play: Play, foe: Foe) -> Monster:
    base = play.game.profile(foe).monster
    numbered = re.fullmatch(rf"{re.escape(foe.group)} [0-9]+", foe.name)
    entry: Monster = _named(play.book, base, foe.group if numbered else foe.name)
    usual = play.game.make_foe(play, base, foe.hd if base.comes_in(foe.hd) else None, foe.max_hp)
    numbers = {key: getattr(foe, key) for key in play.game.foe_fields}
    edited = any(getattr(usual, key) != number for key, number in numbers.items())
    entry = replace(
        entry, attacks=foe.attacks or base.attacks, text=_with_notes(base.text, foe.notes)
    )
    # HP alone tells nothing, since the book's are rolled.
    if not edited and entry == base:
        return base
    return replace(entry, hp=str(foe.max_hp), hd_bonus=0, hd_up_to=None, **numbers)


def item_label(item: Item) -> str:
    """Without the number that tells two stacks apart."""
    return re.sub(r" \([0-9]+\)$", "", item.name)


def hidden_plus(item: Item) -> int:
    """`gain` reads a plus from the end of a name, so only any other needs keeping."""
    return 0 if item_label(item).endswith(f" {item.plus:+}") else item.plus


def _enchanted(gear: Gear, plus: int) -> Gear:
    """A pack has no key for a plus, so it goes into the numbers that it would change."""
    if gear.kind in ("armour", "shield"):
        return replace(gear, ac=gear.ac + plus)
    if gear.kind != "weapon" and not gear.damage:
        return replace(gear, text=_with_notes(gear.text, f"{plus:+}"))
    return replace(
        gear,
        tags=(*gear.tags, *items.magic_tags(plus)),
        modifiers=(*gear.modifiers, Modifier(("attack",), plus, when=(gear.id,))),
        damage=gear.damage and parse(gear.damage).plus(plus).text,
        text=gear.text if gear.damage else _with_notes(gear.text, f"Add {plus:+} to its damage."),
    )


def as_gear(play: Play, item: Item) -> Gear:
    base = gear_of(play.book, item)
    name = item_label(item).removesuffix(f" {item.plus:+}")
    # `gain` takes these too for the entry's own name.
    usual = name in (base.unit, f"Silver {base.name}")
    gear: Gear = _named(play.book, base, base.name if usual else name)
    silver = ["silver"] if item.silver and not usual else []
    gear = replace(
        gear,
        text=_with_notes(base.text, item.notes),
        tags=tuple(dict.fromkeys((*gear.tags, *silver))),
        usage_die=item.usage_die or base.usage_die,
    )
    if item.load is not None:
        gear = replace(gear, load=item.load, bundle=1)
    if not item.id and not gear.usage_die:
        gear = replace(gear, counted=True)  # as plain loot is, when used
    return _enchanted(gear, item.plus) if hidden_plus(item) else gear
