"""Spells known and slots left."""

from itertools import zip_longest

from rules.base.errors import Refused
from rules.base.reports import Option
from rules.base.text import listed, plural
from rules.engine.game import Game, Play
from rules.mechanics.creatures import conditions
from rules.model.entries import Spell
from rules.model.party import Character

Slots = dict[str, tuple[int, ...]]  # by spell list, then level


def lists(game: Game, character: Character) -> list[str]:
    return [c.spell_list for c in game.profile(character).classes if c.spell_list]


def max_slots(game: Game, character: Character) -> Slots:
    found = {}
    for class_ in game.profile(character).classes:
        row = game.slot_row(character, class_)
        while row and not row[-1]:
            row = row[:-1]
        found[class_.spell_list] = row
    return {name: row for name, row in found.items() if name and row}


def slots(game: Game, character: Character) -> Slots:
    def left(name: str, row: tuple[int, ...]) -> tuple[int, ...]:
        spent = character.slots_spent.get(name, ())[: len(row)]
        return tuple(max(0, a - b) for a, b in zip_longest(row, spent, fillvalue=0))

    return {name: left(name, row) for name, row in max_slots(game, character).items()}


def summed(rows: Slots) -> list[int]:
    return [sum(column) for column in zip_longest(*rows.values(), fillvalue=0)]


def pips(left: int, most: int) -> str:
    return f"{left}/{most}" if max(left, most) > 9 else "●" * left + "○" * (most - left)


def slot_options(game: Game, character: Character) -> list[Option]:
    """Each level of each list; a value is the pair."""
    most, left = max_slots(game, character), slots(game, character)
    word = game.spell_level_word
    return [
        Option(
            f"{name.title()} {level}" if len(most) > 1 else f"{word.title()} {level}",
            (name, level),
            pips(left[name][level - 1], count),
            (str(level), f"{name} {level}"),
        )
        for name, row in most.items()
        for level, count in enumerate(row, 1)
    ]


def change_slot(play: Play, name: str, spell_list: str, level: int, by: int) -> int:
    """Gain or spend slots, and give back how many are left."""
    character = play.character(name)
    most = max_slots(play.game, character)[spell_list]
    # Only this level's count moves: what was spent of slots since drained away is still spent.
    kept = character.slots_spent.get(spell_list, ())
    row = [*kept, *[0] * (len(most) - len(kept))]
    row[level - 1] = min(min(row[level - 1], most[level - 1]) - by, most[level - 1])
    spent = character.slots_spent | {spell_list: tuple(row)}
    play.change(name, slots_spent={key: row for key, row in spent.items() if any(row)})
    return most[level - 1] - row[level - 1]


def forget_excess(play: Play, name: str) -> None:
    """After a loss of levels, the spells memorised last no longer fit."""
    character = play.character(name)
    places = play.game.memory(character)
    if lost := character.memorised[places:]:
        play.change(name, memorised=character.memorised[:places])
        spells = listed(play.book.spells[spell].name for spell in lost)
        play.say(f"{name} no longer has {spells} by heart", "warn")


def gain_slot(play: Play, name: str) -> None:
    options = slot_options(play.game, play.character(name))
    if not options:
        raise Refused(f"{name} has no spell slots.")
    spell_list, level = play.choose(f"Which slot does {name} gain?", options, name)
    left = change_slot(play, name, spell_list, level, 1)
    play.say(f"{name} gains a {play.game.spell_level_word} {level} slot: {left} now", "good")


def free_spells(game: Game, character: Character) -> list[str]:
    return [f.free_spell for f in game.profile(character).features if f.free_spell]


def at_will(game: Game, character: Character) -> list[str]:
    """The ids of what they cast with no slot: their features' spells, and those of level 0."""
    cantrips = [spell.id for spell in known(game, character) if not spell.level]
    return [*free_spells(game, character), *cantrips]


def known(game: Game, character: Character) -> list[Spell]:
    profile = game.profile(character)
    ids = {*character.spells, *free_spells(game, character)}
    whole = {class_.spell_list for class_ in profile.classes if class_.knows_all}
    if not ids and not whole:
        return []
    found = [s for s in game.book.spells.values() if s.id in ids or s.list in whole]
    return sorted(found, key=lambda spell: spell.level)


def slot_for(game: Game, character: Character, spell: Spell) -> int | None:
    """The spell's own level if a slot of it is left, else the lowest higher one."""
    row = slots(game, character).get(spell.list, ()) if spell.level else ()
    return next((n for n in range(spell.level or 1, len(row) + 1) if row[n - 1]), None)


def pay_for(play: Play, name: str, spell: Spell) -> str:
    """Spend what a casting costs, and say what is left."""
    game, character = play.game, play.character(name)
    silenced = conditions.casting_fault(play, name, spell, is_spell=True)
    if not spell.level or spell.id in free_spells(game, character):
        unknown = "" if spell in known(game, character) else f"{name} does not know {spell.name}."
        if unknown or silenced:
            play.warn(f"{unknown} {silenced}".strip())
        return "at will"
    word, level = game.spell_level_word, slot_for(game, character, spell)
    faults = [
        f"{name} does not know {spell.name}."
        if spell not in known(game, character)
        else game.casting_warning(character, spell),
        silenced,
    ]
    if level != spell.level:
        higher = f", and would spend one of {word} {level}" if level else ""
        faults.append(f"{name} has no {word} {spell.level} slot left{higher}.")
    if any(faults):
        play.warn(" ".join(filter(None, faults)))
    if level is None:
        return "no slot"
    left = change_slot(play, name, spell.list, level, -1)
    # This heads the casting's prompts too, where "no slots left" would read as a refusal.
    return f"{word} {level}: " + (f"{plural(left, 'slot')} left" if left else "the last slot")
