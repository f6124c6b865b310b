"""Making a character: the parts that both games share."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from rules.base import limits, names
from rules.base.dice import parse
from rules.base.errors import Malformed, Refused
from rules.base.quantities import gp, read_numbers
from rules.base.reports import Option
from rules.base.text import fold, listed, quoted
from rules.engine.character_spec import CharacterSpec
from rules.engine.game import Play
from rules.mechanics.gear import items
from rules.model.book import Book
from rules.model.entries import Class, Gear, Spell
from rules.model.party import Character
from rules.model.vocabulary import STATS
from rules.readers.typed import read_name

T = TypeVar("T")
STARTING_GOLD = "3d6 x 10"


def read_scores(text: str) -> tuple[int, ...]:
    scores = read_numbers(text)
    if len(scores) != len(STATS) or not all(1 <= score <= 99 for score in scores):
        raise Malformed(
            f"{quoted(text)} is not six scores from 1 to 99. "
            f"Give {', '.join(STATS)} in that order, as in 14,10,12,9,9,11."
        )
    return scores


def class_options(book: Book) -> list[Option]:
    return [Option(c.name, c, c.text, (c.id,)) for c in book.classes.values()]


def read_classes(play: Play, text: str) -> tuple[Class, ...]:
    options, what = class_options(play.book), play.game.class_word
    found = [names.find(part, options, what).value for part in text.replace("+", "/").split("/")]
    classes = tuple({class_.id: class_ for class_ in found}.values())
    if len(classes) > play.game.most_classes:
        most = f"one {what}" if play.game.most_classes == 1 else f"one {what} or two"
        raise Refused(f"A character has {most}, not {len(classes)}.")
    return classes


def new_name(play: Play, text: str, but: str = "") -> str:
    name = read_name(text[:1000])
    if clash := next((n for n in play.creatures if fold(n) == fold(name) and n != but), None):
        raise Refused(f"The name {clash} is already in use. Choose another.")
    return name


def unused_name(play: Play, stem: str) -> str:
    taken, name, number = {fold(name) for name in play.creatures}, stem, 1
    while fold(name) in taken:
        number += 1
        name = f"{stem[: limits.NAME - 5]} {number}"
    return name


def free_names(play: Play) -> list[str]:
    """Best of all with a first letter to itself, so that one letter picks it."""
    taken = {fold(name) for name in play.creatures}
    free = [name for name in play.book.about.names if fold(name) not in taken]
    initials = {name[0] for name in taken}
    return [name for name in free if fold(name)[0] not in initials] or free


def spell_options(spells: Iterable[Spell], word: str = "level") -> list[Option]:
    """A bare name is the lowest of the spells that share it; the others add their level."""
    options, seen = [], set[str]()
    for spell in sorted(spells, key=lambda spell: spell.level):
        numbered, listed_as = f"{spell.name} {spell.level}", f"{spell.name} ({spell.list})"
        label = next((n for n in (spell.name, numbered) if n not in seen), listed_as)
        seen |= {spell.name, numbered}
        forms = (listed_as, spell.id) if label == listed_as else (numbered, listed_as, spell.id)
        detail = f"{word} {spell.level}"
        options.append(Option(label, spell, detail, exact=label != spell.name, full_names=forms))
    return options


def spells_of(book: Book, classes: Iterable[Class]) -> list[Spell]:
    lists = {class_.spell_list for class_ in classes}
    return [spell for spell in book.spells.values() if spell.list in lists]


def chosen_spells(play: Play, classes: Sequence[Class], wanted: Sequence[str]) -> tuple[str, ...]:
    options = spell_options(spells_of(play.book, classes))
    if not options:
        raise Refused(f"A {'/'.join(c.name for c in classes)} casts no spells.")
    return tuple(dict.fromkeys(names.find(text, options, "spell").value.id for text in wanted))


def draw(play: Play, among: Sequence[T], count: int) -> list[T]:
    """So many by lot, or all if there are fewer."""
    left = list(among)
    return [left.pop(play.port.pick_index(len(left))) for _ in range(min(count, len(left)))]


def possible_classes(book: Book, spec: CharacterSpec) -> list[Class]:
    """Those that could know the spells asked for."""
    classes = list(book.classes.values())
    for text in spec.spells:
        knowing = [c for c in classes if names.matches(text, spell_options(spells_of(book, [c])))]
        classes = knowing or classes
    return classes


def best_class(play: Play, spec: CharacterSpec, fit: dict[str, float]) -> Class:
    """The one that the scores suit, leaning to those that the party lacks."""
    classes = [class_ for class_ in possible_classes(play.book, spec) if class_.id in fit]
    had = [class_ for character in play.characters for class_ in character.classes]
    return max(classes, key=lambda class_: fit[class_.id] - 6 * had.count(class_.id))


def starting_copper(play: Play, spec: CharacterSpec) -> int:
    if spec.copper is not None:
        return spec.copper
    return 100 * play.roll(parse(STARTING_GOLD), spec.their("starting gold"))


def _has_use_for(play: Play, name: str, gear: Gear) -> bool:
    carried = [other for _, other in play.profile(name).gear]
    if gear.kind == "gear":
        needing = [g for g in play.book.gear.values() if gear.id in (g.ammunition, g.fuel)]
        second_light = gear.light and any(g.light and g != gear for g in carried)
        return not second_light and (not needing or any(g in carried for g in needing))
    first_missile = "ranged" in gear.tags and not any("ranged" in g.tags for g in carried)
    fits = not play.game.misfit(play.character(name), gear)
    return (first_missile and fits) or items.worth_readying(play, name, gear)


def buy_kit(play: Play, name: str) -> list[str]:
    """The class's starter list, as far as purse and load allow, less what they already have."""
    game, bought = play.game, []
    had = {item.id for item in play.character(name).items}
    # Of two professions, the one with the freer choice of arms buys first.
    classes = sorted(
        play.profile(name).classes, key=lambda c: (c.weapons is not None, -len(c.weapons or ()))
    )
    kit = [
        line
        for at, c in enumerate(classes)
        for line in c.kit
        if not at or line not in classes[0].kit
    ]
    for line in kit:
        choices = [play.book.gear[gear_id] for gear_id in line.split("|")]
        if any(gear.id in had for gear in choices):
            continue
        for gear in choices:
            before = play.character(name)
            ready = items.worth_readying(play, name, gear)
            # Something is kept back from one dear thing, for light and food.
            reserve = 300 if gear.kind != "gear" and gear is not choices[-1] else 0
            if items.price(gear) + reserve > before.copper or not _has_use_for(play, name, gear):
                continue
            item = items.add(play, name, items.fresh(gear, gear.pack))
            burden = game.burden(play.character(name))
            if burden.excess or burden.over_limit:
                play.creatures[name] = before
                continue
            play.change(name, copper=before.copper - items.price(gear))
            if ready:
                items.equip(play, name, item)
            bought.append(gear.name)
            break
    return list(dict.fromkeys(bought))


def party_level(play: Play) -> int:
    """The middle level of the living, acolytes aside, which a newcomer is offered."""
    levels = sorted(c.level for c in play.characters if not (c.dead or c.master))
    return levels[(len(levels) - 1) // 2] if levels else 1


def require_game(play: Play, game: str) -> None:
    if game and game != play.book.game:
        raise Refused(f"{play.party.name} plays {play.book.about.title}. Leave out --party.")


def require_room(play: Play, count: int) -> None:
    if len(play.roster) + count > limits.CHARACTERS:
        raise Refused(f"A party holds up to {limits.CHARACTERS} characters. Start another party.")


def enlist(play: Play, character: Character) -> None:
    require_room(play, 1)
    play.change_party(characters=(*play.party.characters, character))
    play.arrivals.append(character.name)


def title(play: Play, character: Character, race: bool = False) -> str:
    """`Warrior 3`, or `Dwarf Warrior 3`."""
    profile = play.game.profile(character)
    folk = f"{profile.race.name} " if race and profile.race else ""
    return f"{folk}{'/'.join(class_.name for class_ in profile.classes)} {character.level}"


def _with_cantrips(play: Play, character: Character, spec: CharacterSpec) -> Character:
    """A new character, with as many level 0 spells as each class starts with, drawn by lot."""
    spells = list(character.spells)
    for class_ in (play.book.classes[id_] for id_ in character.classes):
        if class_.cantrips and not class_.knows_all:
            own = (class_.spell_list, 0)
            among = [s for s in play.book.spells.values() if (s.list, s.level) == own]
            left = [spell for spell in among if spell.id not in spells]
            count = (
                play.roll(parse(class_.cantrips), spec.their("level 0 spells"))
                - len(among)
                + len(left)
            )
            spells += [spell.id for spell in draw(play, left, count)]
    return replace(character, spells=tuple(spells))


def make_character(play: Play, spec: CharacterSpec) -> Character:
    made = play.game.create(play, spec)
    return made if spec.spells else _with_cantrips(play, made, spec)


def join(play: Play, spec: CharacterSpec) -> str:
    if spec.level > play.game.top_level:
        raise Refused(f"The last level is {play.game.top_level}.")
    if spec.name:
        name = new_name(play, spec.name)
    else:
        name = unused_name(play, play.pick(free_names(play) or play.book.about.names))
    enlist(play, make_character(play, spec._replace(name=name)))
    bought = [] if spec.bare else buy_kit(play, name)
    made = play.character(name)
    scores = " ".join(f"{stat} {made.stats[stat]}" for stat in STATS)
    play.say(f"{name} joins: {title(play, made, race=True)}, {made.max_hp} HP, {scores}", "good")
    if bought:
        play.say(f"{name} buys {listed(bought)}: {gp(made.copper)} left")
    return name
