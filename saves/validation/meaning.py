"""Whether well-typed entries, effects and attacks also make sense."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from rules.base.text import fold
from rules.model.book import Book
from rules.model.entries import Class, Feature, Gear, Monster
from rules.model.vocabulary import (
    Effect,
    Guard,
    Modifier,
    Power,
    Record,
    Step,
    Summon,
)
from saves.validation.key_rules import FROM_ONE, KEY_RULES, has_dice
from saves.validation.problems import Place

R = TypeVar("R", bound=Record)


_DEEPEST = 14  # so that, wherever it lands in a save, the file is not nested too deep to open
_GROWING = {Modifier: ("add",), Feature: ("cost_hp", "outclasses", *FROM_ONE)}


def checked_record(record: R, place: Place, book: Book, depth: int = 1) -> R:
    """The record with its words respelt. Whatever makes no sense in it is reported."""
    if depth > _DEEPEST:
        raise place.refusal(f"steps and effects nest up to {_DEEPEST} deep. Flatten them.")
    rules = KEY_RULES.get(type(record), {})
    changes = {}
    for key in record.__struct_fields__:
        value = getattr(record, key)
        if not value:
            if key in _GROWING.get(type(record), ()) and (value != 0 or key in FROM_ONE):
                place.at(key).report('it is empty. Give a number, or an amount such as "L".')
            continue
        if key in rules:
            checked = rules[key](value, place.at(key), book)
        elif isinstance(value, Record):
            checked = checked_record(value, place.at(key), book, depth + 1)
        elif isinstance(value, tuple) and isinstance(value[0], Record):
            checked = checked_records(value, place.at(key), book, depth + 1)
        else:
            continue
        if checked != value:
            changes[key] = checked
    for key, problem in _gaps(record):
        place.at(key).report(problem)
    return replace(record, **changes) if changes else record


def _gaps(record: Record) -> Iterator[tuple[str, str]]:
    """Keys that cannot stand as they are, alone or given the others."""
    match record:
        case Modifier(to=()):
            yield "to", 'it is empty. Name what changes, as ["AC"].'
        case Modifier(add=str(add), to=to) if has_dice(add) and set(map(fold, to)) != {"damage"}:
            yield "add", 'only "damage" takes dice. Give a number, or an amount such as "L/2".'
        case Monster(hd_up_to=int(most), hd=hd) if not hd or most <= hd:
            yield "hd_up_to", 'it must be above `hd`. Write the range as hd = "9-11".'
        case Monster() if any(type(m.add) is not int for m in (*record.imposes, *record.aura)):
            yield "add", "in `imposes` and `aura` it is a whole number. Write one such as -2."
        case Guard(against=()):
            yield "against", 'it is empty. Name what is stopped, as ["fire"].'
        case Step(missiles=missiles, damage="") if missiles:
            yield "damage", 'missiles need it. Give the damage of one, as "d4".'
        case Step(effect=Effect(seconds_left=int())):
            yield "effect", '`seconds_left` is filled in during play. Use lasts = "1 hour".'
        case Step(effect=Effect(vanishes=True)):
            yield "effect", "`vanishes` is filled in during play. Use `summon`, with a duration."
        case Gear(id=id_) if "|" in id_:
            yield "id", "`|` parts the choices in a kit. Leave it out."
        case Class():
            for key in ("hit_die", "start_hp", "damage", "unarmed", "prime", "casts_with"):
                if not getattr(record, key):
                    yield key, "it is empty. Fill it in."
            if not record.spell_list and (
                record.slots or record.starting_spells or record.cantrips
            ):
                yield "spell_list", "a class that casts needs one. Name its list."
        case Summon(count=""):
            yield "count", "it is empty. Give a number, or leave it out."
        case Power(uses=""):
            yield "uses", "it is empty. Give a number, or leave it out."


def checked_records(
    records: tuple[R, ...], place: Place, book: Book, depth: int = 1
) -> tuple[R, ...]:
    return tuple(
        checked_record(record, place.row(index, getattr(record, "name", None)), book, depth)
        for index, record in enumerate(records)
    )
