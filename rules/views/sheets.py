"""Sheets and the party as tables of words, for the Sheet screen, `show` and Markdown alike."""

from collections.abc import Sequence
from typing import Literal

from rules.base.quantities import day_and_time, gp
from rules.base.reports import Offer, Row, Section
from rules.base.text import capitalised, plural
from rules.engine.game import Play
from rules.mechanics.characters import casting, creation
from rules.mechanics.creatures import foes, order
from rules.model.party import Character, Creature, Foe, hp_text
from rules.views import baggage, creatures
from rules.views.creatures import CharacterSheet, EffectEntry, FoeSheet, ItemEntry, SlotLevel
from rules.views.game_view import view_of
from rules.views.roster import slots_text
from rules.views.states import states

SectionId = Literal[
    "identity", "stats", "numbers", "effects", "story", "gear", "spells", "features"
]


def _joined(*words: str) -> str:
    return ", ".join(filter(None, words))


def _setting(who: str, field: str) -> Offer:
    return Offer("change", "set", {"who": who, "field": field})


def _field(who: str, label: str, value: object, field: str = "") -> Row:
    return Row((label, "" if value is None else str(value)), _setting(who, field or label.lower()))


def charges_left(item: ItemEntry) -> str:
    return "" if item.charges is None else plural(item.charges, "charge")


def item_state(item: ItemEntry) -> str:
    """As in `d6 lit`, `3 charges`, or `in hand`."""
    die = f"d{item.usage_die}" if item.usage_die else ""
    return " ".join(filter(None, (die, charges_left(item), "lit" if item.lit else "", item.place)))


def slot_label(sheet: CharacterSheet, slot: SlotLevel) -> str:
    """`Level 2`, or `Arcane 2` for someone who has two lists."""
    several = len({each.spell_list for each in sheet.slots}) > 1
    return f"{(slot.spell_list if several else sheet.spell_level_word).title()} {slot.level}"


def _effects(who: str, effects: Sequence[EffectEntry]) -> Section:
    rows = tuple(
        Row((e.label, e.text), Offer("end", "dismiss", {"who": who, "effect": e.name}))
        for e in effects
    )
    return Section("Effects", rows, named=True)


def _identity(s: CharacterSheet) -> Section:
    who = s.name
    rows = (
        _field(who, "Name", who),
        *([_field(who, "Race", s.race)] if s.race else []),
        _field(who, s.class_word.title(), "/".join(s.classes), "class"),
        _field(who, "Level", f"{s.level} ({s.drained} drained)" if s.drained else s.level),
        _field(who, "HP", _joined(str(s.hp), s.fallen)),
        _field(who, "Max HP", s.max_hp, "max_hp"),
        _field(who, "Purse", gp(s.copper), "gold"),
        *([Row(("Master", s.master))] if s.master else []),
    )
    return Section("Character", rows)


def _stats(s: CharacterSheet) -> Section:
    rows = tuple(
        Row((x.stat, str(x.value), f"{x.modifier} {x.working}".strip()), _setting(s.name, x.stat))
        for x in s.scores
    )
    return Section("Stats", rows)


def _with_bar(row: Row) -> Row:
    if row.progress is None:
        return row
    bar = ("█" * int(8 * row.progress)).ljust(8, "░")
    return row._replace(cells=(*row.cells[:-1], f"{bar} {row.cells[-1]}"))


def _numbers(s: CharacterSheet) -> Section:
    rows = [
        Row(
            (n.name, n.shown, n.working), _setting(s.name, n.name) if n.name in s.settable else None
        )
        for n in s.numbers
    ]
    return Section("Numbers", (*rows, *map(_with_bar, s.facts)))


def _story(s: CharacterSheet) -> Section:
    texts = {"Background": s.background, "Notes": s.notes, "Secret": s.secret}
    rows = (_field(s.name, label, text) for label, text in texts.items() if text is not None)
    return Section("Story", tuple(rows))


def _gear(s: CharacterSheet) -> Section:
    rows = tuple(
        Row(
            (
                i.label,
                _joined(
                    item_state(i), i.worth, i.misfit, i.notes, i.secret and f"secret: {i.secret}"
                ),
            ),
            Offer("edit", "item", {"who": s.name, "item": i.name}),
        )
        for i in s.items
    )
    return Section("Gear", rows, named=True)


def _spells(s: CharacterSheet) -> Section:
    slots = [
        Row(
            (f"{slot_label(s, slot)} slots", casting.pips(slot.left, slot.most)),
            Offer("restore", "slot", {"who": s.name, "level": f"{slot.spell_list} {slot.level}"}),
        )
        for slot in s.slots
    ]
    spells = [
        Row(
            (x.name, _joined(f"{s.spell_level_word} {x.level}", x.readiness, x.range, x.lasts)),
            Offer("cast", "cast", {"who": s.name, "spell": x.id}),
        )
        for x in s.spells
    ]
    return Section("Spells", (*slots, *spells), named=True)


def _power_rows(who: str, powers: Sequence[creatures.PowerEntry]) -> list[Row]:
    return [
        Row(
            (p.name, f"Back {p.back}. {p.text}" if p.back else p.text),
            Offer("use", "feature", {"who": who, "name": p.name}) if p.usable else None,
        )
        for p in powers
    ]


def _features(s: CharacterSheet) -> Section:
    rows = _power_rows(s.name, s.features)
    if s.detects:
        rows.append(Row(("Detect", s.detects)))
    if s.next_features:
        rows.append(Row(("Next", capitalised(s.next_features)), tone="note"))
    return Section("Features", tuple(rows), named=True)


def character_sections(s: CharacterSheet) -> dict[SectionId, Section]:
    """In reading order, without those that are empty."""
    sections: dict[SectionId, Section] = {
        "identity": _identity(s),
        "stats": _stats(s),
        "numbers": _numbers(s),
        "effects": _effects(s.name, s.effects),
        "story": _story(s),
        "gear": _gear(s),
        "spells": _spells(s),
        "features": _features(s),
    }
    return {id: section for id, section in sections.items() if section.rows}


def foe_sections(s: FoeSheet) -> dict[SectionId, Section]:
    who, numbers = s.name, {"hp": s.hp, "max_hp": s.max_hp, **s.numbers}
    rows = (
        _field(who, "Name", who),
        *(_field(who, key.replace("_", " ").upper(), n, key) for key, n in numbers.items()),
        _field(who, "Attacks", s.attacks),
        _field(who, "Range", s.range),
        _field(who, "Notes", s.notes),
    )
    sections: dict[SectionId, Section] = {
        "identity": Section(who, rows, s.text),
        "features": Section("Specials", tuple(_power_rows(who, s.specials)), named=True),
        "effects": _effects(who, s.effects),
    }
    return {id: section for id, section in sections.items() if section.rows}


def sheet(play: Play, c: Character, gm: bool = False) -> list[Section]:
    return list(character_sections(creatures.character_sheet(play, c, gm)).values())


def foe_sheet(play: Play, foe: Foe) -> list[Section]:
    return list(foe_sections(creatures.foe_sheet(play, foe)).values())


def party_sections(play: Play) -> list[Section]:
    game, party = play.game, play.party

    def state(creature: Creature) -> str:
        return ", ".join(each.text for each in states(play, creature))

    rows = tuple(
        Row(
            (
                c.name,
                creation.title(play, c),
                hp_text(c),
                str(game.armour_class(c).value),
                str(game.burden(c)),
                gp(c.copper),
                slots_text(creatures.slot_levels(play, c)),
                state(c),
            ),
            tone="" if c.status == "up" else "bad",
        )
        for c in party.characters
    )
    header = ("Name", game.class_word.title(), "HP", "AC", "Load", "Purse", "Slots", "State")
    empty = "" if rows else "Nobody yet. `tgh new` makes a character."
    found = [
        Section(f"{party.name}, {day_and_time(party.clock)}", rows, empty, header if rows else ())
    ]

    def row(name: str) -> Row:
        c = play[name]
        numbers = (
            f"{foes.numbers_text(play, c)}, {view_of(game).routine(play, c)}"
            if isinstance(c, Foe)
            else ""
        )
        go = "▶" if play.fight and play.fight.turn == name else ""
        return Row((go, name, hp_text(c), numbers, state(c)))

    if play.fight:
        title = f"Round {play.fight.round}" if play.fight.round else "Before initiative"
        found.append(Section(title, tuple(map(row, order.everyone(play)))))
    elif play.followers:
        found.append(Section("Followers", tuple(map(row, play.followers))))
    if party.stores:
        packs = (baggage.pack_of(play, name) for name in play.stores)
        stored = (Row((p.name, f"load {p.burden}", gp(p.copper))) for p in packs)
        found.append(Section("Stores", tuple(stored)))
    return found
