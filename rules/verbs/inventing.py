"""Making up a spell or an item at the table. A person is asked for whatever was not given."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from rules.base import names
from rules.base.dice import at_level, parse
from rules.base.errors import Malformed, Misused, Refused
from rules.base.quantities import read_number, read_span
from rules.base.reports import Option
from rules.base.text import fold, slug
from rules.engine.game import Play
from rules.engine.port import Question
from rules.mechanics.characters import casting
from rules.mechanics.gear import items
from rules.model.book import spell_in
from rules.model.entries import Gear, Pack, Spell
from rules.model.party import Item
from rules.model.vocabulary import Effect, Step
from rules.readers.typed import read_between, read_name, read_text
from rules.verbs import choices

T = TypeVar("T")


def _needed(play: Play, option: str, question: str, read: Callable[[str], T]) -> T:
    answer: T | None = play.port.ask(Question("type", question, read=read), None)
    if answer is None:
        raise Misused(f"--{option} is missing. {question}?")
    return answer


def _optional(play: Play, question: str, hint: str, check: Callable[[str], object]) -> str:
    def read(text: str) -> str:
        if text.strip():
            check(text)
        return read_text(text)

    return str(play.port.ask(Question("type", question, hint=f"{hint}, or nothing", read=read), ""))


def _unused_id(play: Play, name: str) -> str:
    id_ = slug(name) or "spell"
    while id_ in play.book.spells:
        id_ += "-found"
    return id_


def _spell(
    play: Play,
    who: str,
    name: str,
    level: int | None,
    damage: str,
    heal: str,
    lasts: str,
    text: str,
) -> None:
    lists, word = casting.lists(play.game, play.character(who)), play.game.spell_level_word
    if not lists:
        raise Refused(f"{who} is no spellcaster. Try a wand, or `gain` a scroll.")
    if any(fold(s.name) == fold(name) and s.list in lists for s in play.book.spells.values()):
        raise Refused(f"There is already a spell called {name}. `learn` adds it to the book.")
    if level is None:
        level = _needed(play, "level", f"{name}'s {word}", read_between(0, 9))
        damage = damage or _optional(
            play, "Its damage", "as 2d6, or Ld6 for a d6 a level", lambda t: at_level(t, 1)
        )
        if not (damage or heal):
            heal = _optional(play, "Its healing", "as d8", lambda t: at_level(t, 1))
        lasts = lasts or _optional(
            play, "How long it lasts", "as 1 hour", lambda t: read_span(t, 1)
        )
        text = text or _optional(play, "What it does", "a line", str)
    if level > 9:
        raise Malformed(f"A spell's {word} runs from 0 to 9.")
    for amount in filter(None, (damage, heal)):
        at_level(amount, 1)
    if lasts and read_span(lasts, 1)[0].extremes[0] < 1:
        raise Malformed("A spell lasts for some time. Try 1 hour, or leave it out.")
    step = Step(damage=damage, heal=heal, effect=Effect() if lasts else None)
    spell = Spell(
        id=_unused_id(play, name),
        name=name,
        list=lists[0],
        level=level,
        text=text,
        duration=lasts or "instant",
        targets="foes" if damage else "ally" if heal or lasts else "self",
        does=(step,) if damage or heal else (),
    )
    # It goes into the party's own homebrew, and so wherever the character is exported.
    pack = play.party.homebrew or Pack()
    play.change_party(homebrew=replace(pack, spells=(*pack.spells, spell)))
    play.change(who, spells=(*play.character(who).spells, spell.id))
    play.say(f"{who} learns {name}, a {word} {level} spell of the table's own")


def _likest(play: Play, kind: str, name: str, ac: int = 0) -> Gear:
    """The book's item that decides who may use it: the nearest in AC, or one in its name."""
    among = [gear for gear in play.book.gear.values() if gear.kind == kind]
    if kind != "weapon":
        return min(among, key=lambda gear: (abs(gear.ac - ac), gear.ac))
    options = [Option(gear.name, gear, aliases=gear.aliases) for gear in among]
    for said in (name, *reversed(name.split()), "sword"):
        if len(found := names.matches(said, options, whole_words=True)) == 1 and len(said) > 2:
            gear: Gear = found[0].value
            return gear
    return among[0]


def _wand(play: Play, name: str, casts: Spell | None, charges: int | None) -> Item:
    if charges is None:
        charges = _needed(play, "charges", f"{name}'s charges", read_between(0, 9999))
        options = [Option("No spell", "", "only count the charges"), *choices.all_spells(play, {})]
        casts = casts or spell_in(play.book, Item(name)) or play.choose(f"{name} casts", options)
    casts = casts or spell_in(play.book, Item(name))
    return Item(name, spell=casts.id if casts else "", charges=charges)


def invent(
    play: Play,
    who: str,
    what: str,
    name: str,
    ac: int | None = None,
    damage: str = "",
    heal: str = "",
    level: int | None = None,
    lasts: str = "",
    casts: Spell | None = None,
    charges: int | None = None,
    text: str = "",
) -> None:
    name = read_name(name)
    if what == "spell":
        _spell(play, who, name, level, damage, heal, lasts, text)
        return
    if what == "wand":
        item = _wand(play, name, casts, charges)
    elif what == "weapon":
        dice = parse(damage) if damage else _needed(play, "damage", f"{name}'s damage", parse)
        item = Item(name, _likest(play, what, name).id, damage=dice.text)
    else:
        number = "AC" if what == "armour" else "bonus to AC"
        ac = _needed(play, "ac", f"{name}'s {number}", read_between(0, 99)) if ac is None else ac
        item = Item(name, _likest(play, what, name, ac).id, ac=read_number(str(ac), 0, 99))
    added = items.add_within_limit(play, who, replace(item, notes=text))
    like = f", which counts as {play.book.gear[item.id].name} for who may use it" if item.id else ""
    play.say(f"{who} gains {added.name}{like}")
