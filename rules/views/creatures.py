"""Everything about one character or one foe, as records."""

from typing import Literal

from msgspec import Struct

from rules.base.reports import Derived, Row
from rules.engine.game import Burden, Play
from rules.mechanics.characters import casting, creation, levels
from rules.mechanics.creatures import effects, recharges
from rules.mechanics.gear import items, supplies
from rules.mechanics.magic import powers
from rules.model.entries import Gear, Spell
from rules.model.party import Character, Creature, Foe, Item
from rules.views.game_view import view_of
from rules.views.states import Ability, abilities, time_left


class Score(Struct, frozen=True):
    stat: str
    value: int
    modifier: str  # the game's own for it, or what a spell adds to its tests
    working: str  # its parts, if something has changed it


class ItemEntry(Struct, frozen=True):
    name: str
    id: str
    count: int
    label: str  # the name, with the count
    load: int
    place: str  # "in hand", "worn"; empty if it is stowed
    lit: bool
    usage_die: int | None
    chain: tuple[int, ...]  # the sizes of that die, from fresh to last
    charges: int | None
    worth: str  # as in `50 gp each`, if it has a value of its own
    is_supply: bool
    lasts: str
    misfit: str  # why it is not for them
    notes: str
    secret: str


class SlotLevel(Struct, frozen=True):
    spell_list: str
    level: int
    left: int
    most: int


class SpellEntry(Struct, frozen=True):
    id: str
    name: str
    spell_list: str
    level: int
    readiness: Literal["", "at will", "memorised"]
    range: str
    lasts: str
    text: str


class PowerEntry(Struct, frozen=True):
    """A class feature, or a foe's special."""

    name: str
    text: str
    usable: bool
    limited: bool
    back: str  # when it returns, if it is spent


class EffectEntry(Struct, frozen=True):
    name: str
    label: str  # the name, with what is left of it
    text: str


class CharacterSheet(Struct, frozen=True):
    name: str
    title: str  # "Dwarf Warrior 3"
    race: str
    class_word: str
    classes: list[str]
    level: int
    drained: int
    hp: int
    max_hp: int
    fallen: str  # the word for it, if they are not up
    benched: bool
    copper: int
    master: str
    scores: list[Score]
    numbers: list[Derived]
    settable: list[str]  # those of the numbers that are stored
    facts: list[Row]
    burden: Burden
    effects: list[EffectEntry]
    abilities: list[Ability]
    items: list[ItemEntry]
    spell_level_word: str
    slots: list[SlotLevel]
    spells: list[SpellEntry]
    features: list[PowerEntry]
    detects: str
    next_features: str
    background: str
    notes: str
    secret: str | None  # None unless the sheet is the GM's


class FoeSheet(Struct, frozen=True):
    name: str
    text: str
    hp: int
    max_hp: int
    numbers: dict[str, int | None]  # by the field that `set` takes
    attacks: str
    range: str
    notes: str
    specials: list[PowerEntry]
    effects: list[EffectEntry]


def item_entry(play: Play, owner: Character, item: Item, gear: Gear, gm: bool = False) -> ItemEntry:
    game, die = play.game, items.usage_die(item, gear)
    return ItemEntry(
        name=item.name,
        id=item.id,
        count=item.count,
        label=supplies.counted(item),
        load=items.weight_on(game, owner, item, gear),
        place=supplies.place_of(gear) if item.equipped else "off hand" * item.off_hand,
        lit=item.lit,
        usage_die=die,
        chain=items.dice_from(max(die or 0, item.usage_die or gear.usage_die or 0)),
        charges=item.charges,
        worth=supplies.worth(item),
        is_supply=supplies.is_supply(item, gear),
        lasts=time_left(play, owner, item),
        misfit=game.misfit(owner, gear),
        notes=item.notes,
        secret=item.secret if gm else "",
    )


def slot_levels(play: Play, character: Character) -> list[SlotLevel]:
    left = casting.slots(play.game, character)
    return [
        SlotLevel(spell_list, level, left[spell_list][level - 1], most)
        for spell_list, row in casting.max_slots(play.game, character).items()
        for level, most in enumerate(row, 1)
    ]


def spells_shown(play: Play, c: Character) -> list[Spell]:
    """A priest knows the whole list, but a sheet needs only the ranks within reach."""
    highest = max(1, len(casting.summed(casting.max_slots(play.game, c))))
    own = (*c.spells, *casting.at_will(play.game, c))
    return [s for s in casting.known(play.game, c) if s.level <= highest or s.id in own]


def _spells(play: Play, c: Character) -> list[SpellEntry]:
    free = casting.at_will(play.game, c)
    return [
        SpellEntry(
            s.id,
            s.name,
            s.list,
            s.level,
            "at will" if s.id in free else "memorised" if s.id in c.memorised else "",
            s.range,
            powers.duration_text(s, c.level, play.game.round_seconds),
            s.text,
        )
        for s in spells_shown(play, c)
    ]


def _powers(play: Play, creature: Creature) -> list[PowerEntry]:
    profile, usable = play.game.profile(creature), powers.usable(play, creature.name)
    return [
        PowerEntry(
            p.name, p.text, p in usable, bool(p.per), recharges.waiting_for(creature, p.name)
        )
        for p in (*profile.features, *profile.monster.powers)
    ]


def _effects(play: Play, creature: Creature) -> list[EffectEntry]:
    return [
        EffectEntry(
            effect.name,
            effects.describe(effect, play.game.round_seconds),
            effect.text or f"from {effect.source}" * (effect.source not in ("", creature.name)),
        )
        for effect in creature.effects
    ]


def _score(play: Play, c: Character, score: Derived) -> Score:
    added = sum(bonus for _, bonus in play.game.added_to_tests(c, score.name))
    note = f"{added:+}" if added else view_of(play.game).stat_note(score.value)
    return Score(score.name, score.value, note, score.working if score.parts[1:] else "")


def character_sheet(play: Play, c: Character, gm: bool = False) -> CharacterSheet:
    """Only with `gm` does it carry the secrets."""
    game, profile = play.game, play.game.profile(c)
    return CharacterSheet(
        name=c.name,
        title=creation.title(play, c, race=True),
        race=profile.race.name if profile.race else "",
        class_word=game.class_word,
        classes=[class_.name for class_ in profile.classes],
        level=c.level,
        drained=len(c.drained),
        hp=c.hp,
        max_hp=c.max_hp,
        fallen="" if c.status == "up" else game.fallen(c),
        benched=c.benched,
        copper=c.copper,
        master=c.master,
        scores=[_score(play, c, score) for score in profile.stats.values()],
        numbers=game.numbers_as_rolled(c),
        settable=list(game.fixed_numbers(c)),
        facts=view_of(game).facts(c),
        burden=game.burden(c),
        effects=_effects(play, c),
        abilities=abilities(play, c),
        items=[item_entry(play, c, item, gear, gm) for item, gear in profile.gear],
        spell_level_word=game.spell_level_word,
        slots=slot_levels(play, c),
        spells=_spells(play, c),
        features=_powers(play, c),
        detects=profile.race.detects if profile.race else "",
        next_features=levels.next_features(play.game, c),
        background=c.background,
        notes=c.notes,
        secret=c.secret if gm else None,
    )


def foe_sheet(play: Play, foe: Foe) -> FoeSheet:
    level = {"level": play.game.hd(foe)} if play.game.foes_have_levels else {}
    return FoeSheet(
        name=foe.name,
        text=play.game.profile(foe).monster.text,
        hp=foe.hp,
        max_hp=foe.max_hp,
        numbers={field: getattr(foe, field) for field in play.game.foe_fields} | level,
        attacks=view_of(play.game).routine(play, foe),
        range=foe.range,
        notes=foe.notes,
        specials=_powers(play, foe),
        effects=_effects(play, foe),
    )
