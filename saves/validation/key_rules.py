"""What each key of an entry, an effect or an attack may hold."""

from collections.abc import Callable
from typing import Any

from rules.base import limits
from rules.base.dice import Dice, at_level
from rules.base.errors import Refused
from rules.base.games import GAMES
from rules.base.quantities import DAY, MINUTE, read_span
from rules.base.text import fold, listed, quoted
from rules.engine.registry import game_class
from rules.model.book import Book
from rules.model.entries import Attack, Class, Feature, Gear, Monster, Race, Spell
from rules.model.vocabulary import (
    NO_SPAN,
    STATS,
    Effect,
    Growing,
    Guard,
    Modifier,
    Power,
    Step,
    Summon,
    grown,
)
from saves.validation.problems import Place
from saves.validation.spelling import entry_id, keyed, tag, word

# Reports what is wrong with a value, and returns it respelt.
Rule = Callable[[Any, Place, Book], Any]

SKILLS = ("stealth", "skill", "climb", "hear", "detect")
_NUMBERS = ("AC", "LUCK", "attack", "defence", "save", "resist", "spell", "test", "attacks", "move")
_OUTCOMES = ("damage", "critical", "reaction")
FROM_ONE = ("attacks", "backstab_times")
_MOST_HP = limits.NUMBER // (2 * limits.LEVEL)  # for one level


def has_dice(amount: str) -> bool:
    try:
        return bool(at_level(amount, 1).terms)
    except Refused:
        return False  # which its own rule reports


def _in_range(text: str, dice: Dice, low: int, high: int, level: int) -> None:
    least, most = dice.extremes
    if least < low or most > high:
        when = f" at level {level}" if "L" in text else ""
        beyond = least if least < low else most
        reached = f"{beyond:,}" if abs(beyond) < 10**15 else "a vast number"
        raise Refused(
            f"{quoted(text)} can come to {reached}{when}. Keep it from {low:,} to {high:,}."
        )


def _amount(low: int = -limits.NUMBER, high: int = limits.NUMBER, by_level: bool = True) -> Rule:
    def rule(text: str, place: Place, _: Book) -> str:
        try:
            if not by_level and at_level(text, 1).text != at_level(text, 2).text:
                raise Refused(f"{quoted(text)} uses L, and this key takes plain dice. Try 2d6.")
            for level in (1, limits.LEVEL):
                _in_range(text, at_level(text, level), low, high, level)
        except Refused as refusal:
            place.report(str(refusal))
        return text

    return rule


def _growing(low: int, high: int, dice: bool = False) -> Rule:
    """For a number, an amount, or a row for each level."""

    def rule(value: Growing, place: Place, book: Book) -> Growing:
        if not isinstance(value, str):
            if not all(low <= grown(value, n) <= high for n in range(1, limits.LEVEL + 1)):
                place.report(f"it is out of range. Keep it from {low:,} to {high:,}.")
        elif has_dice(value) and not dice:
            place.report(f'{quoted(value)} has dice. Give a number, or an amount such as "L/2".')
        else:
            _amount(low, high)(value, place, book)
        return value

    return rule


def _span(*words: str, low: int = 0) -> Rule:
    def rule(text: str, place: Place, _: Book) -> str:
        if fold(text) in words:
            return fold(text)
        try:
            for level in (1, limits.LEVEL):
                dice, unit = read_span(text, MINUTE, level)
                _in_range(text, dice, low, limits.YEARS * 365 * DAY // unit, level)
        except Refused as refusal:
            place.report(f"{refusal} Or use {listed(words, 'or')}." if words else str(refusal))
        return text

    return rule


def _one_of(what: str, *choices: str) -> Rule:
    return lambda text, place, _: word(text, choices, what, place)


def _id_in(section: str) -> Rule:
    return lambda text, place, book: entry_id(text, section, place, book)


def _each(rule: Rule) -> Rule:
    return lambda values, place, book: tuple(rule(value, place, book) for value in values)


def _by(what: str, *keys: str) -> Rule:
    return lambda table, place, _: keyed(table, keys, what, place)


def _tag(text: str, place: Place, _: Book) -> str:
    return tag(text)


def _label(name: str, place: Place, _: Book) -> str:
    """A name that play adds a number or a plus to."""
    if len(name) > limits.NAME:
        place.report(f"it has {len(name):,} characters. Shorten it to {limits.NAME}.")
    return name


def _kit_choice(text: str, place: Place, book: Book) -> str:
    return "|".join(entry_id(part.strip(), "gear", place, book) for part in text.split("|"))


def _casts(text: str, place: Place, _: Book) -> str:
    spell_list, _space, level = fold(text).rpartition(" ")
    if not spell_list or " " in spell_list or level not in tuple("0123456789"):
        place.report(f'{quoted(text)} is not a spell list and a level. Write it as "arcane 1".')
    return fold(text)


def _skill_tables(tables: dict[str, tuple[int, ...]], place: Place, _: Book) -> dict[str, Any]:
    for skill in (skill for skill, table in tables.items() if not table):
        place.at(skill).report("the table is empty. Give a percentage for each level.")
    return keyed(tables, SKILLS, "a skill", place)


def _xp_table(table: tuple[int, ...], place: Place, _: Book) -> tuple[int, ...]:
    if table[0] != 0 or list(table) != sorted(set(table)):
        place.report("the totals must start at 0 and rise with each level.")
    return table


def _slot_table(table: tuple[tuple[int, ...], ...], place: Place, _: Book) -> object:
    if any(len(row) > 9 or max(row, default=0) > 99 for row in table):
        place.report("a row holds up to 9 spell levels, with up to 99 slots each.")
    return table


def _adjustments(table: dict[str, int], place: Place, _: Book) -> dict[str, Any]:
    if max(map(abs, table.values())) > 20:
        place.report("a race moves a stat by up to 20 either way.")
    return keyed(table, STATS, "a stat", place)


def _source_level(level: int, place: Place, _: Book) -> int:
    if level > limits.DICE:
        place.report(f"{level:,} is out of range. Give a level or HD up to {limits.DICE:,}.")
    return level


def _grant(text: str, place: Place, _: Book) -> str:
    known = [grant for game in GAMES for grant in game_class(game).grants]
    return word(text, known, "a rule that a feature grants", place)


def _percent(chance: int, place: Place, _: Book) -> int:
    if chance > 100:
        place.report(f"{chance} is out of range. Give a percentage up to 100.")
    return chance


_AMOUNT = _amount()
_DAMAGE = _amount(by_level=False)
_TAGS = _each(_tag)
_STAT = _one_of("a stat", *STATS)
_BY_STAT = _by("a stat", *STATS)
_SAVE = _one_of("a save", *STATS, "LUCK", "spell")
_DURATION = _span(*NO_SPAN)
_POWER: dict[str, Rule] = {
    "tags": _TAGS,
    "count": _AMOUNT,
    "hd_budget": _AMOUNT,
    "duration": _DURATION,
    "per": _span("fight", "day", "session"),
    "uses": _amount(0),
    "casts": _casts,
}
KEY_RULES: dict[type, dict[str, Rule]] = {
    Modifier: {
        "to": _each(_one_of("something to modify", *STATS, *_NUMBERS, *_OUTCOMES, *SKILLS)),
        "add": _growing(-limits.NUMBER, limits.NUMBER, dice=True),
        "when": _TAGS,
    },
    Guard: {"against": _TAGS, "unless": _TAGS},
    Effect: {
        "tags": _TAGS,
        "every": _span("go", low=1),
        "shake": _SAVE,
        "pool_when": _TAGS,
        "source_level": _source_level,
    },
    Summon: {
        "name": _label,
        "monster": _id_in("monsters"),
        "count": _amount(0, limits.FOES),
        "hd": _amount(0, limits.DICE),
        "hp": _amount(0),
    },
    Step: {
        **dict.fromkeys(("min_hd", "max_hd", "max_hp", "damage", "heal", "bonus"), _AMOUNT),
        "tally": _amount(0),
        "pool": _amount(0),
        "missiles": _amount(0, limits.DICE),
        "tags": _TAGS,
        "only": _TAGS,
        "cures": _TAGS,
        "save": _SAVE,
        "chance": _percent,
        "raises": _span("any"),
        "lasts": _DURATION,
        "lose": _BY_STAT,
        "lower_to": _BY_STAT,
        "becomes": _id_in("monsters"),
    },
    Power: _POWER,
    Spell: _POWER | {"list": _tag},
    Feature: _POWER
    | {
        "tests": _each(_STAT),
        "grants": _grant,
        "backstab": _AMOUNT,
        **dict.fromkeys(FROM_ONE, _growing(1, limits.LEVEL)),
        **dict.fromkeys(("cost_hp", "outclasses"), _growing(0, limits.NUMBER)),
        "free_spell": _id_in("spells"),
    },
    Gear: {
        "name": _label,
        "tags": _TAGS,
        "damage": _DAMAGE,
        "ammunition": _id_in("gear"),
        "fuel": _id_in("gear"),
        "burns": _span(low=1),
    },
    Class: {
        "hit_die": _amount(0, _MOST_HP, by_level=False),
        "start_hp": _amount(1, _MOST_HP, by_level=False),
        "prime": _STAT,
        "damage": _DAMAGE,
        "unarmed": _DAMAGE,
        "weapons": _TAGS,
        "armour": _TAGS,
        "weapon": _id_in("gear"),
        "kit": _each(_kit_choice),
        "spell_list": _tag,
        "casts_with": _STAT,
        "slots": _slot_table,
        "starting_spells": _amount(0, limits.ITEMS, by_level=False),
        "cantrips": _amount(0, limits.ITEMS, by_level=False),
        "xp": _xp_table,
        "skills": _skill_tables,
    },
    Race: {
        "adjust": _adjustments,
        "classes": _each(_id_in("classes")),
        "pairings": _each(_each(_id_in("classes"))),
        "barred": _TAGS,
        "skills": _skill_tables,
        "skill_bonus": _by("a skill", *SKILLS),
    },
    Attack: {"damage": _DAMAGE},
    Monster: {"name": _label, "tags": _TAGS, "hp": _AMOUNT, "appearing": _amount(1, limits.FOES)},
}
