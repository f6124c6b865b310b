"""What is on offer for each kind of argument, for prompts, completion and matching names."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from rules.base.errors import Refused
from rules.base.quantities import gp
from rules.base.reports import Option
from rules.base.text import fold
from rules.engine.circumstances import Test
from rules.engine.game import Play
from rules.mechanics.characters import casting, creation
from rules.mechanics.creatures import effects, foes, recharges
from rules.mechanics.gear import items, purses, supplies
from rules.mechanics.magic import powers
from rules.mechanics.magic.targets import creature_option
from rules.model.entries import Feature, Gear, Spell
from rules.model.party import Character, Item
from rules.model.vocabulary import Power
from rules.verbs.plurals import Group

Args = dict[str, Any]  # the arguments read so far
EVERYONE = "party"


def creatures(play: Play, args: Args) -> list[Option]:
    return named(play, [name for name in play.creatures if name not in play.stores])


def anyone_or_store(play: Play, args: Args) -> list[Option]:
    return named(play, list(play.creatures))


def holders(play: Play, args: Args) -> list[Option]:
    return named(play, play.roster + play.hirelings + play.stores)


def other_holders(play: Play, args: Args) -> list[Option]:
    among = play.active + play.hirelings + play.stores
    return named(play, [name for name in among if name != args["who"]])


def holders_or_party(play: Play, args: Args) -> list[Option]:
    each = [option._replace(value=[option.value]) for option in holders(play, args)]
    sharers = purses.sharers(play)
    whole = Option(_everyone(play), sharers, "by shares", ("all", "everyone"), exact=True)
    return [*each, whole] if sharers else each


def gifts(play: Play, args: Args) -> list[Option]:
    everything = Option("Everything", "all", "money too", ("all",), exact=True)
    return [*carried_items(play, args), everything]


def listed_foes(play: Play, args: Args) -> list[Option]:
    return named(play, play.foe_names)


def character_in(play: Play, args: Args) -> Character:
    who = args["who"]
    return play.character(who if isinstance(who, str) else who[0])


def named(play: Play, among: Sequence[str]) -> list[Option]:
    return [creature_option(play, name) for name in among]


def _everyone(play: Play) -> str:
    """Someone may be called Party."""
    return f"the {EVERYONE}" if EVERYONE in map(fold, play.creatures) else EVERYONE


def characters_or_party(play: Play, args: Args) -> list[Option]:
    each = [option._replace(value=[option.value]) for option in named(play, play.roster)]
    whole = Option(_everyone(play), play.living, "everyone", ("all", "everyone"), exact=True)
    return [*each, whole] if play.living else each


def creatures_or_party(play: Play, args: Args) -> list[Option]:
    return [*named(play, list(play.creatures)), Option(_everyone(play), "", exact=True)]


def groups_of_foes(play: Play, args: Args) -> list[Option]:
    groups: dict[str, list[str]] = {}
    for foe in play.foes:
        if foe.status == "up":
            groups.setdefault(foe.kind, []).append(foe.name)
    singles = [Option(n, [n], exact=True) for n in play.standing(play.foe_names) if n not in groups]
    return [Option(name, members, f"{len(members)}") for name, members in groups.items()] + singles


def _other_names(item: Item, gear: Gear) -> tuple[str, ...]:
    if item.spell:
        return (item.name.replace(" of ", "s of ", 1),)  # "potions of healing"
    return (*gear.aliases, *filter(None, [gear.unit])) if item.name == gear.name else ()


def carried_items(
    play: Play, args: Args, keep: Callable[..., object] = lambda *_: True
) -> list[Option]:
    profile = play.profile(args["who"])
    return [
        Option(
            item.name,
            item,
            supplies.describe(play.game, profile, item),
            _other_names(item, gear),
        )
        for item, gear in profile.gear
        if keep(item, gear)
    ]


def gear_options(play: Play, args: Args, for_sale: bool = False) -> list[Option]:
    return [
        Option(
            gear.name,
            gear,
            "" if gear.price is None else gp(items.price(gear)),
            (*gear.aliases, *filter(None, [gear.unit])),
            full_names=(gear.id, f"{gear.name} ({gear.pack})", f"{gear.pack} {gear.name}"),
        )
        for gear in play.book.gear.values()
        if gear.price is not None or not for_sale
    ]


def monster_options(play: Play, args: Args) -> list[Option]:
    return [
        Option(m.name, m, f"{foes.size_text(play, m):<7}{m.special}", m.aliases)
        for m in play.book.monsters.values()
    ]


def listed_spells(play: Play, args: Args) -> list[Option]:
    if not isinstance(character_in(play, args), Character):
        return all_spells(play, args)
    classes = play.game.profile(character_in(play, args)).classes
    spells = creation.spells_of(play.book, classes)
    if not spells:
        raise Refused(f"{character_in(play, args).name} is no spellcaster.")
    return creation.spell_options(spells, play.game.spell_level_word)


def known_spells(play: Play, args: Args) -> list[Option]:
    game, character = play.game, character_in(play, args)
    if not isinstance(character, Character):  # a foe can cast any, and likely one in its notes
        notes = fold(character.notes)
        listed = sorted(
            all_spells(play, args),
            key=lambda o: not re.search(rf"\b{re.escape(fold(o.value.name))}\b", notes),
        )
        return [o._replace(detail=f"{o.detail}  {o.value.text}") for o in listed]
    free = casting.at_will(game, character)
    most, left = casting.max_slots(game, character), casting.slots(game, character)

    def spent(spell: Spell) -> bool:
        return spell.id not in free and casting.slot_for(game, character, spell) != spell.level

    def cost(spell: Spell) -> str:
        if spell.id in free:
            return "at will"
        row = list(zip(left.get(spell.list, ()), most.get(spell.list, ()), strict=True))
        pips = casting.pips(*row[spell.level - 1]) if spell.level <= len(row) else "-"
        return f"{spell.level} {pips}"

    options = creation.spell_options(sorted(casting.known(game, character), key=spent))
    options = [
        o._replace(detail=f"{cost(o.value):<8} {o.value.text}", dim=spent(o.value)) for o in options
    ]
    return sorted(options, key=lambda option: option.dim)


def usable_powers(play: Play, args: Args) -> list[Option]:
    creature = play[args["who"]]

    def about(power: Power) -> str:
        stats = power.tests if isinstance(power, Feature) else ()
        needs = (
            f"{s}: needs {play.game.odds_of_test(play, creature.name, Test(s))}." for s in stats
        )
        return " ".join((*needs, power.text))

    return [
        Option(power.name, power, f"back {when}" if when else about(power), dim=bool(when))
        for power in powers.usable(play, creature.name)
        for when in [recharges.waiting_for(creature, power.name)]
    ]


def tests(play: Play, args: Args) -> list[Option]:
    found = {o.label: o for name in args["who"] for o in play.game.tests(play, name)}
    return [o._replace(detail="") if len(args["who"]) > 1 else o for o in found.values()]


def running_effects(play: Play, args: Args) -> list[Option]:
    who = args["who"]
    bearers = who.members if isinstance(who, Group) else [who]
    return [
        Option(e.name, e.name, effects.details(e))
        for e in {e.name: e for name in bearers for e in play[name].effects}.values()
    ]


def races(play: Play, args: Args) -> list[Option]:
    return [Option(race.name, race) for race in play.book.races.values()]


def house_rules(play: Play, args: Args) -> list[Option]:
    return [Option(switch.id, switch, switch.text) for switch in play.book.about.switches]


def characters(play: Play, args: Args) -> list[Option]:
    return named(play, play.roster)


def whole_groups(play: Play, args: Args) -> list[Option]:
    return [option for option in groups_of_foes(play, args) if not option.exact]


def wearable_items(play: Play, args: Args) -> list[Option]:
    return carried_items(play, args, lambda item, gear: gear.kind != "gear")


def usable_items(play: Play, args: Args) -> list[Option]:
    return carried_items(play, args, supplies.is_spent_by_use)


def slots(play: Play, args: Args) -> list[Option]:
    return casting.slot_options(play.game, character_in(play, args))


def spent_abilities(play: Play, args: Args) -> list[Option]:
    creature = play[args["who"]]
    waits = (
        (used.name, recharges.waiting_for(creature, used.name)) for used in creature.recharging
    )
    return [Option(name, name, when and f"back {when}") for name, when in waits]


def limited_abilities(play: Play, args: Args) -> list[Option]:
    from rules.views.states import abilities

    limited = (ability.name for ability in abilities(play, play[args["who"]]))
    spent = {option.label: option for option in spent_abilities(play, args)}
    return list(({name: Option(name, name) for name in limited} | spent).values())


def all_spells(play: Play, args: Args) -> list[Option]:
    return creation.spell_options(play.book.spells.values(), play.game.spell_level_word)


def inventions(play: Play, args: Args) -> list[Option]:
    return [
        Option("spell", "spell", "one that the book lacks, into the spellbook"),
        Option("armour", "armour", "with an AC of its own", ("armor",)),
        Option("shield", "shield", "with a bonus of its own"),
        Option("weapon", "weapon", "with damage of its own"),
        Option("wand", "wand", "or anything else that has charges"),
    ]
