"""Keys in a sound pack that have no effect where they stand. They never keep a pack out."""

from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from typing import Any

import msgspec

from rules.base import limits
from rules.base.dice import at_level
from rules.base.games import GAMES
from rules.base.text import listed, quoted
from rules.model.book import SECTIONS, Book, printed
from rules.model.entries import Attack, Class, Feature, Gear, Monster, Pack
from rules.model.vocabulary import STATS, Effect, Guard, Modifier, Power, Record, Step, Summon
from saves.validation.problems import Place

Remark = tuple[str, str]  # a key, and what is wrong with it

# A key that is read only beside one of some others.
_NEEDS: dict[type, dict[str, tuple[str, ...]]] = {
    Gear: {"ruled_price": ("price",), "fuel": ("light",), "use": ("usage_die", "counted")},
    Class: {"casts_with": ("spell_list",), "knows_all": ("spell_list",)},
    Power: {
        "uses": ("per",),
        "sustained": ("duration", "variations"),
        "times": ("does", "variations"),
    },
    Step: {
        "half": ("save",),
        "bab": ("attack_roll",),
        "cures_one": ("cures",),
        "unit": ("tally",),
        "pool": ("effect",),
        "bonus": ("effect",),
        "lasts": ("effect", "summon"),
    },
    Effect: {"shake": ("every",), "repeat": ("every",), "every": ("shake", "repeat")},
}
_ONLY_ON_HIT = ("hits", "attack", "roll_up_to", "felled", "wounded")
_SET_IN_PLAY = (
    "pool",
    "count",
    "source",
    "source_level",
    "elapsed",
    "late",
    "began_on",
    "repeat_due",
    "on_arrival",
)
_NOT_OUTCOMES = {"on", "min_hd", "max_hd", "max_hp", "max_str", "only", "tags", "lasts", "unit"}
_NOT_OUTCOMES |= {"half", "bab", *_ONLY_ON_HIT}


_fields = cache(msgspec.structs.fields)  # which reads the annotations each time


def _given(record: Record) -> list[str]:
    """The keys that are not at their defaults."""
    values = ((field, getattr(record, field.name)) for field in _fields(type(record)))
    return [field.name for field, value in values if value != field.default and value != {}]


def _never_above_zero(amount: str) -> bool:
    return all(at_level(amount, level).extremes[1] <= 0 for level in (1, limits.LEVEL))


def _of_gear(gear: Gear, book: Book) -> Iterator[Remark]:
    others = book.gear.values()
    if gear.kind in ("armour", "shield") and not (gear.ac or gear.modifiers or gear.guards):
        usual = "the AC of its wearer" if gear.kind == "armour" else "what it adds, such as 1"
        yield "ac", f"without it, this {gear.kind} protects nobody. Give {usual}."
    if gear.ac and gear.kind not in ("armour", "shield"):
        yield "ac", 'only armour and shields have one. Add kind = "armour" or kind = "shield".'
    if gear.kind != "weapon":
        if gear.damage and all(other.ammunition != gear.id for other in others):
            yield "damage", 'only weapons and their ammunition deal it. Add kind = "weapon".'
        if gear.ammunition:
            yield "ammunition", 'only a weapon shoots. Add kind = "weapon".'
    if gear.burns and (gear.fuel or not (gear.light or any(g.fuel == gear.id for g in others))):
        yield "burns", "only fuel, or a light that is its own fuel, burns. Add light = true."
    if gear.counted and gear.usage_die:
        yield "counted", "the usage die is rolled instead. Keep one of the two."


def _of_modifier(modifier: Modifier, within: str, parent: Record | None) -> Iterator[Remark]:
    on_a_stat = any(to in STATS for to in modifier.to)
    for key in ("set", "cap"):
        if getattr(modifier, key) is not None and not on_a_stat:
            yield key, "only the six stats take it. Use `add`."
    if modifier.set is not None and modifier.add:
        yield "add", "`set` is used instead. Keep one of the two."
    multiplied = {"attacks", "move"}
    if modifier.times > 1 and not multiplied & set(modifier.to):
        yield "times", "only attacks and move are multiplied. Use `add`."
    if modifier.add and multiplied >= set(modifier.to):
        yield "add", "attacks and move are only multiplied. Use `times`."
    if modifier.edge and {"damage", "critical"} >= set(modifier.to):
        yield "edge", "damage and criticals are only added to. Use `add`."
    rolled = isinstance(parent, Step) and parent.bonus
    if not (rolled or {"add", "times", "set", "edge"} & set(_given(modifier))):
        yield "to", "nothing is done to it. Give `add`, `edge`, `set` or `times`."


def _of_step(step: Step, within: str, parent: Record | None) -> Iterator[Remark]:
    given = _given(step)
    for key in _ONLY_ON_HIT:
        if key in given and within != "on_hit":
            yield key, "only a monster's on_hit steps read it. Leave it out."
    if step.half and not step.damage:
        yield "half", "there is no `damage` to halve. Add some, or leave it out."
    if step.bonus and step.effect and not step.effect.modifiers:
        yield "bonus", "the effect has no modifiers to take it. Add one."
    if step.effect and step.effect.pool_when and not step.pool:
        yield "pool", "without it, the effect's `pool_when` absorbs nothing. Give an amount."
    if set(given) <= _NOT_OUTCOMES:
        yield "", "nothing follows from it. Add `damage`, `heal`, `effect`, `say` or the like."


def _of_power(power: Power, within: str, parent: Record | None) -> Iterator[Remark]:
    if power.hd_budget and power.hp_budget:
        yield "hp_budget", "`hd_budget` is used instead. Keep one of the two."
    if power.casts and power.does:
        yield "does", "the spell that `casts` picks is used instead. Keep one of the two."
    if within == "variations":
        return
    if power.count and power.targets not in ("foes", "area") and not power.variations:
        yield "count", 'it takes one target, or the party. Add targets = "foes" or "area".'
    if power.per and within == "spells":
        yield "per", "a spell is limited by slots. Use it on a feature, or a monster's power."
    if power.sustained and within != "spells":
        yield "sustained", "only a spell can be kept up. Leave it out."


def _of_other(record: Record, book: Book) -> Iterator[Remark]:
    match record:
        case Gear():
            yield from _of_gear(record, book)
        case Class(spell_list=spell_list) if spell_list:
            if any((s.list, s.level) == (spell_list, 0) for s in book.spells.values()):
                return
            if record.cantrips:
                yield "cantrips", "its list has no spell of level 0. Add some, or leave it out."
            if not record.slots:
                yield (
                    "slots",
                    "without them, the class can cast nothing. Give a row for each level.",
                )
        case Effect():
            for key in (key for key in _given(record) if key in _SET_IN_PLAY):
                yield key, "it is filled in during play. Leave it out."
        case Guard(against=against, unless=unless) if set(against) <= set(unless):
            yield "unless", "it lets through all that `against` stops. Name something else."


_BY_PLACE: dict[type, Callable[[Any, str, Record | None], Iterator[Remark]]] = {
    Modifier: _of_modifier,
    Step: _of_step,
    Power: _of_power,
}
_AMOUNTS: dict[type, tuple[str, ...]] = {
    Gear: ("damage",),
    Attack: ("damage",),
    Class: ("damage", "unarmed"),
    Feature: ("backstab",),
    Monster: ("hp",),
    Step: ("damage", "heal", "missiles", "pool"),
    Summon: ("count", "hd", "hp"),
    Power: ("count", "hd_budget", "uses"),
}


class _Survey:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.unread = import_module(f"rules.games.{GAMES[book.game]}.unread")

    def remarks(self, record: Record, within: str, parent: Record | None) -> Iterator[Remark]:
        given, title = _given(record), self.book.about.title
        for kind in type(record).__mro__:
            for key in (key for key in self.unread.KEYS.get(kind, ()) if key in given):
                yield key, f"{title} does not use it. Leave it out, or put it in `text`."
            for key, others in _NEEDS.get(kind, {}).items() if within != "variations" else ():
                if key in given and not any(other in given for other in others):
                    needed = listed((f"`{other}`" for other in others), "or")
                    yield key, f"it does nothing without {needed}. Add that, or leave it out."
            for key in (key for key in _AMOUNTS.get(kind, ()) if key in given):
                amount = getattr(record, key)
                # A plain 0 is how to say that a blow only delivers its `on_hit`.
                if _never_above_zero(amount) and (amount != "0" or kind is not Attack):
                    yield key, f"{quoted(amount)} never comes to more than 0. Try dice, as 2d4."
            if kind in _BY_PLACE:
                yield from _BY_PLACE[kind](record, within, parent)
        if isinstance(record, Modifier):
            if record.edge and not self.unread.EDGES and "reaction" not in record.to:
                yield "edge", f"{title} does not use it, but on reactions. Use `add`."
            for to in (to for to in record.to if to in self.unread.MODIFIERS_TO):
                yield "to", f"{title} has no {quoted(to)} to change. Leave it out."
        yield from _of_other(record, self.book)

    def walk(self, record: Record, place: Place, within: str, parent: Record | None) -> None:
        named = set()
        for key, remark in self.remarks(record, within, parent):
            if key not in named:
                named.add(key)
                place.at(key).report(remark)
        for key in (key for key in record.__struct_fields__ if key not in named):
            value = getattr(record, key)
            if isinstance(value, Record):
                self.walk(value, place.at(key), key, record)
            for index, part in enumerate(value if isinstance(value, tuple) else ()):
                if isinstance(part, Record):
                    row = place.at(key).row(index, getattr(part, "name", None))
                    # An effect's modifiers answer to the step that lays it.
                    self.walk(part, row, key, parent if isinstance(record, Effect) else record)


def report_idle_keys(pack: Pack, place: Place, book: Book) -> None:
    """`book` holds the pack. What an entry merely takes over from the book's is not its fault."""
    survey = _Survey(book)
    for section in SECTIONS:
        for index, entry in enumerate(getattr(pack, section)):
            row = place.at(section).row(index, entry.name)
            found, inherited = Place(row.words), Place(row.words)
            if original := printed(book.game, section).get(entry.id):
                survey.walk(original, inherited, section, None)
            try:
                survey.walk(entry, found, section, None)
            finally:
                place.problems += [p for p in found.problems if p not in inherited.problems]
