"""One character's living sheet: each thing on it, and the verbs that use, spend and restore it."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from rules.base.reports import Offer, Tone
from rules.base.text import capitalised, plural
from rules.engine.circumstances import Test
from rules.engine.game import Play
from rules.mechanics.gear import supplies
from rules.mechanics.magic import magic_items
from rules.model.party import Character, Item
from rules.model.profile import gear_of
from rules.views.creatures import CharacterSheet, ItemEntry, SlotLevel, SpellEntry, character_sheet
from rules.views.game_view import view_of
from rules.views.lone_moves import Move, moves
from rules.views.sheets import item_state


class Entry(Struct, frozen=True):
    """Anything that the cursor can rest on."""

    id: str
    name: str
    value: str = ""
    note: str = ""  # for where there is room
    tone: Tone = ""
    pips: tuple[int, int] | None = None  # how many are left, and of how many
    is_spent: bool = False
    about: str = ""
    subject: str = ""  # its page in the rules
    selects: Mapping[str, Any] = {}  # the verbs' arguments that it stands for
    use: Offer | None = None
    spend: Offer | None = None
    restore: Offer | None = None


class SpellLevel(Struct, frozen=True):
    title: str
    slots: Entry
    spells: list[Entry]


class LoneSheet(Struct, frozen=True):
    sheet: CharacterSheet
    ac: Entry
    stats: list[Entry]
    numbers: list[Entry]
    foe: Entry
    moves: list[Move]
    effects: list[Entry]
    abilities: list[Entry]
    features: list[Entry]  # those that are only had
    levels: list[SpellLevel]
    supplies: list[Entry]
    gear: list[Entry]
    xp: int | None


def _numbers(play: Play, s: CharacterSheet) -> Iterator[Entry]:
    tests = [option.value for option in play.game.tests(play, s.name)]

    def entry(name: str, value: str, about: str, note: str = "", tone: Tone = "") -> Entry:
        test = Offer("test", "test", {"who": s.name, "what": name}) if Test(name) in tests else None
        about = about and f"{name} {value} = {about}"
        return Entry(f"number {name}", name, value, note, tone, about=about, use=test)

    for x in s.scores:
        yield entry(x.stat, str(x.value), x.working, x.modifier, "note" if x.working else "")
    to_hit = view_of(play.game).to_hit_by_name(play, s.name)
    for number in s.numbers:
        now = to_hit.get(number.name, number.shown)
        if now == number.shown:
            yield entry(number.name, now, number.working)
        else:
            yield entry(number.name, now, f"{number.working}, with weapon and spells", tone="note")


def _foe(play: Play, c: Character, target: str) -> Entry:
    if target:
        return Entry("foe", "Against", target, about="The Fight screen chooses among listed foes.")
    word = play.game.called_number
    about = f"The {word} that the GM calls is kept until the fight ends. 0 forgets it."
    return Entry("foe", f"Foe's {word}", str(c.facing or "?"), about=about)


def _effects(s: CharacterSheet, c: Character) -> list[Entry]:
    return [
        Entry(
            f"effect {at} {entry.name}",
            entry.label,
            note=entry.text,
            tone="warn" if effect.helpless else "note",
            about=entry.text and f"{entry.name}: {entry.text}",
            selects={"effect": entry.name},
            use=Offer("end", "dismiss", {"who": s.name, "effect": entry.name}),
        )
        for at, (entry, effect) in enumerate(zip(s.effects, c.effects, strict=True))
    ]


def _features(play: Play, s: CharacterSheet, c: Character) -> Iterator[Entry]:
    profile, waits = play.profile(s.name), {a.name: a.back for a in s.abilities}
    used = {each.name: each.uses_left for each in c.recharging}

    def entry(name: str, text: str, use: Offer | None) -> Entry:
        args, back = {"who": s.name, "ability": name}, waits.get(name, "")
        spend = Offer("spend", "ready", args | {"spend": True}) if waits.get(name) == "" else None
        restore = Offer("restore", "ready", args) if name in used else None
        return Entry(
            f"feature {name}",
            name,
            back or (f"{used[name]} left" if used.get(name) else ""),
            text,
            pips=(not back, 1) if name in waits else None,
            is_spent=bool(back),
            about=f"{name}: {text}",
            use=use or spend,
            spend=spend,
            restore=restore,
        )

    for feature in profile.features:
        is_done = feature.does or feature.casts or (feature.tests and not feature.grants)
        is_done = is_done or feature.per or feature.grants == "acolyte"
        use = Offer("use", "feature", {"who": s.name, "name": feature.name})
        yield entry(feature.name, feature.text, use if is_done else None)
    for name in waits.keys() - {feature.name for feature in profile.features}:
        use = Offer("test with it", "test", {"who": s.name, "background": True})
        yield entry(name, s.background or "Advantage on one test that it bears on.", use)


def _spell(s: CharacterSheet, spell: SpellEntry, slots: Entry) -> Entry:
    free = spell.readiness == "at will"
    facts = ", ".join(filter(None, (spell.readiness, spell.range, spell.lasts)))
    return Entry(
        f"spell {spell.id}",
        spell.name,
        tone="good" if spell.readiness else "",
        value="∞" if free else "*" if spell.readiness else "",
        is_spent=slots.is_spent and not free,
        about=f"{spell.name} ({facts}): {spell.text}" if facts else f"{spell.name}: {spell.text}",
        subject=spell.id,
        selects={"spell": spell.id},
        use=Offer("cast", "cast", {"who": s.name, "spell": spell.id}),
        spend=slots.spend,
        restore=slots.restore,
    )


def _levels(s: CharacterSheet) -> Iterator[SpellLevel]:
    slots = {(slot.spell_list, slot.level): slot for slot in s.slots if slot.most or slot.left}
    keys = sorted({*slots, *((spell.spell_list, spell.level) for spell in s.spells)})
    lists = {spell_list for spell_list, _ in keys}
    letters = next((n for n in (1, 2) if len({each[:n] for each in lists}) == len(lists)), 3)
    for spell_list, level in keys:
        slot = slots.get((spell_list, level), SlotLevel(spell_list, level, 0, 0))
        args = {"who": s.name, "level": f"{spell_list} {level}"}
        spend = Offer("spend", "slot", args | {"spend": True}) if slot.left else None
        what = f"{spell_list.title()} {s.spell_level_word} {level}"
        entry = Entry(
            f"slots {spell_list} {level}",
            f"{spell_list[:letters].title() * (len(lists) > 1)}{level}",
            pips=(slot.left, slot.most),
            is_spent=bool(level) and not slot.left,
            about=f"{what}: {slot.left} of {plural(slot.most, 'slot')} left",
            use=spend,
            spend=spend,
            restore=Offer("restore", "slot", args) if slot.left < slot.most else None,
        )
        spells = (x for x in s.spells if (x.spell_list, x.level) == (spell_list, level))
        yield SpellLevel(what, entry, [_spell(s, spell, entry) for spell in spells])


def _supply(play: Play, who: str, item: Item, shown: ItemEntry) -> Entry:
    args, gear = {"who": who, "item": item.name}, gear_of(play.book, item)
    spell, pips = magic_items.held_spell(play, who, item), None

    def setting(field: str, value: object) -> Offer:
        return Offer("restore", "item", args | {"field": field, "value": str(value)})

    name, value, restore = shown.label, "", None
    if item.charges is not None:
        value, restore = plural(item.charges, "charge"), setting("charges", item.charges + 1)
    elif shown.usage_die:
        chain = sorted(shown.chain)
        value, pips = f"d{shown.usage_die}", (chain.index(shown.usage_die) + 1, len(chain))
        restore = setting("die", f"d{chain[pips[0]]}") if pips[0] < pips[1] else None
    elif not gear.fuel:
        name, value = item.name, f"x{item.count}"
        restore = setting("count", item.count + 1)
    use = Offer("roll" if pips and not spell else "use", "use", args)
    if gear.light:
        use = Offer("put out", "douse", args) if item.lit else Offer("light", "light", args)
    casts = f"casts {spell.name}: {spell.text}" if spell else ""
    told = (shown.lasts, casts, item.notes or gear.text)
    return Entry(
        f"item {item.name}",
        name,
        value,
        f"lit {shown.lasts}".strip() if item.lit else shown.lasts,
        "good" if item.lit else "",
        pips,
        item.charges == 0,
        f"{item.name}: {'. '.join(map(capitalised, filter(None, told)))}" if any(told) else "",
        item.id,
        {"item": item.name},
        use,
        Offer("spend", "use", args | {"spend": True}),
        restore,
    )


def _gear(item: ItemEntry) -> Entry:
    told = ". ".join(filter(None, (capitalised(item.misfit), item.notes)))
    return Entry(
        f"item {item.name}",
        item.label,
        item_state(item),
        tone="warn" if item.misfit and item.place else "",
        about=told and f"{item.name}: {told}",
        subject=item.id,
        selects={"item": item.name},
    )


def lone_sheet(play: Play, c: Character, target: str = "") -> LoneSheet:
    """`target` is a listed foe, if there is one to fight."""
    s = character_sheet(play, c)
    numbers, features = list(_numbers(play, s)), list(_features(play, s, c))
    stocks, gear = [], []
    for item, shown in zip(c.items, s.items, strict=True):
        is_stock = supplies.is_supply(item, gear_of(play.book, item))
        if is_stock or magic_items.held_spell(play, c.name, item):
            stocks.append(_supply(play, c.name, item, shown))
        else:
            gear.append(_gear(shown))
    return LoneSheet(
        sheet=s,
        ac=next(entry for entry in numbers if entry.name == "AC"),
        stats=numbers[: len(s.scores)],
        numbers=[entry for entry in numbers[len(s.scores) :] if entry.name != "AC"],
        foe=_foe(play, c, target),
        moves=moves(play, c.name, target),
        effects=_effects(s, c),
        abilities=[entry for entry in features if entry.use or entry.pips],
        features=[entry for entry in features if not (entry.use or entry.pips)],
        levels=list(_levels(s)),
        supplies=stocks,
        gear=sorted(gear, key=lambda entry: not entry.value),
        xp=c.xp if play.game.has_xp else None,
    )
