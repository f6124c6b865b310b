"""Whether a party is possible, each id and name in its one spelling. Run on reading and writing."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from rules.base import limits
from rules.base.text import fold, listed, quoted
from rules.engine.registry import game_class
from rules.model.book import Book, printed
from rules.model.entries import Attack, Gear
from rules.model.party import Carrier, Character, Creature, Fight, Foe, Item, Party
from rules.model.vocabulary import STATS, Effect
from saves.validation.meaning import checked_records
from saves.validation.problems import Place, suggestion
from saves.validation.shapes import required, shaped
from saves.validation.spelling import entry_id, keyed, tag, word

C = TypeVar("C", bound=Creature)
_ENCHANTED = re.compile(r"(silver )?(.*?)( [-+][0-9]+)?")


class PartyCheck:
    """Checks parties against one book, and skips the creatures that it passed last time."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self._passed: dict[int, Creature] = {}

    def checked(self, party: Party, place: Place, typed: bool = False) -> Party:
        """Raises `Broken`, with every problem. `typed` says that the types are known to hold."""
        passed: dict[int, Creature] = {}

        def each(creatures: tuple[C, ...], at: Place, check: Callable[[C, Place], Any]) -> Any:
            result = []
            for index, creature in enumerate(creatures):
                if id(creature) not in self._passed:
                    row = at.row(index, creature.name)
                    sound = creature if typed else _retyped(creature, row)
                    if sound is not None and (respelt := check(sound, row)) != creature:
                        creature = respelt
                passed[id(creature)] = creature
                result.append(creature)
            return tuple(result)

        frame = party if typed else _retyped_frame(party, place)
        fight = frame.fight
        if fight and party.fight:
            fight = replace(fight, foes=each(party.foes, place.at("fight").at("foes"), self._foe))
        result = replace(
            frame,
            game=self.book.game,
            house=self._house(frame.house, place.at("house")),
            characters=each(party.characters, place.at("characters"), self._character),
            summoned=each(party.summoned, place.at("summoned"), self._foe),
            hirelings=each(party.hirelings, place.at("hirelings"), self._carrier),
            stores=each(party.stores, place.at("stores"), self._carrier),
            fight=fight,
            homebrew=party.homebrew,
        )
        result = _with_names_checked(result, place)
        place.settle()
        self._passed = passed
        return party if result == party else result

    def _house(self, switches: tuple[str, ...], place: Place) -> tuple[str, ...]:
        known = [switch.id for switch in self.book.about.switches] if switches else []
        return tuple(dict.fromkeys(word(s, known, "a house rule", place) for s in switches))

    def _character(self, character: Character, place: Place) -> Character:
        book, game = self.book, game_class(self.book.game)
        classes = tuple(
            entry_id(text, "classes", place.at("classes"), book) for text in character.classes
        )
        if len(set(classes)) < len(classes):
            place.at("classes").report("one class is listed twice. Remove one.")
        elif len(classes) > game.most_classes:
            place.at("classes").report(f"this game allows {game.most_classes}. Remove the rest.")
        if character.level > game.top_level:
            place.at("level").report(f"this game's levels stop at {game.top_level}. Lower it.")
        self._hp(character, place, game.lowest_hp)
        lists = [book.classes[id_].spell_list for id_ in classes if id_ in book.classes]
        spells = self._spells(character.spells, lists, place.at("spells"))
        memorised = self._spells(character.memorised, lists, place.at("memorised"), spells)
        for spell in memorised:
            if spell not in spells and spell in book.spells:
                place.at("memorised").report(
                    f"{quoted(spell)} is not among this character's `spells`. Add it there."
                )
        race = character.race and entry_id(character.race, "races", place.at("race"), book)
        return replace(
            character,
            classes=classes,
            race=race,
            spells=spells,
            memorised=memorised,
            stats=_stats(character.stats, place.at("stats")),
            starting=keyed(
                character.starting,
                game.fixed_number_names,
                "a number set at creation",
                place.at("starting"),
            ),
            slots_spent=self._slots(character.slots_spent, lists, place.at("slots_spent")),
            items=self._items(character.items, place.at("items")),
            effects=self._effects(character, place.at("effects")),
        )

    def _foe(self, foe: Foe, place: Place) -> Foe:
        game = game_class(self.book.game)
        self._hp(foe, place, game.lowest_hp)
        return replace(
            foe,
            id=foe.id and entry_id(foe.id, "monsters", place.at("id"), self.book),
            tags=tuple(map(tag, foe.tags)),
            attacks=checked_records(foe.attacks, place.at("attacks"), self.book),
            effects=self._effects(foe, place.at("effects")),
            range=foe.range
            and word(foe.range, game.ranges or [foe.range], "a range", place.at("range")),
        )

    def _carrier(self, carrier: Carrier, place: Place) -> Foe:
        return replace(
            self._foe(carrier, place), items=self._items(carrier.items, place.at("items"))
        )

    def _effects(self, creature: Creature, place: Place) -> tuple[Effect, ...]:
        for index, effect in enumerate(creature.effects):
            if not effect.name:
                place.row(index).at("name").report('it is missing. Add one such as "Poisoned".')
            if effect.vanishes and isinstance(creature, Character):
                place.row(index, effect.name).at("vanishes").report(
                    "only a summoned creature vanishes. Remove it."
                )
        return checked_records(creature.effects, place, self.book)

    def _hp(self, creature: Creature, place: Place, lowest: int) -> None:
        if creature.hp > creature.max_hp:
            place.at("hp").report(
                f"{creature.hp} is above max_hp, {creature.max_hp}. Lower it, or raise max_hp."
            )
        elif creature.hp < lowest:
            place.at("hp").report(f"{creature.hp} is too low. This game's HP stop at {lowest}.")

    def _spells(
        self, texts: tuple[str, ...], lists: list[str], place: Place, known: tuple[str, ...] = ()
    ) -> tuple[str, ...]:
        ids = []
        for text in dict.fromkeys(texts):
            # A bare name means one that they know, else their own list's lowest.
            found = self.book.called("spells", text)
            found = [spell for spell in found if spell.id in known] or found
            own = [spell for spell in found if spell.list in lists]
            best = min(own, key=lambda spell: spell.level).id if own else text
            ids.append(entry_id(best, "spells", place, self.book))
        return tuple(dict.fromkeys(ids))

    def _slots(
        self, spent: dict[str, tuple[int, ...]], own: list[str], place: Place
    ) -> dict[str, Any]:
        if not spent:
            return spent
        # Since these were spent, a pack may have moved the class to another list.
        book = self.book
        classes = [
            *printed(book.game, "classes").values(),
            *(c for p in book.packs for c in p.classes),
        ]
        lists = dict.fromkeys(class_.spell_list for class_ in classes if class_.spell_list)
        if any(len(row) > 9 or min(row, default=0) < -limits.ITEMS for row in spent.values()):
            place.report(
                f"give up to 9 spell levels, each with up to {limits.ITEMS:,} extra slots."
            )
        return {k: row for k, row in keyed(spent, lists, "a spell list", place).items() if k in own}

    @cached_property
    def _gear_by_name(self) -> dict[str, Gear]:
        gear = self.book.gear.values()
        return {fold(g.unit): g for g in gear if g.unit} | {fold(g.name): g for g in gear}

    def _items(self, items: tuple[Item, ...], place: Place) -> tuple[Item, ...]:
        result: dict[str, Item] = {}
        for index, item in enumerate(items):
            gear = self.book.gear.get(item.id)
            if not gear or item.name not in (gear.name, gear.unit):
                item = self._respelt(item, place.row(index, item.name))
            if item.spell or item.damage:
                item = self._with_own_rules(item, place.row(index, item.name))
            if result.setdefault(fold(item.name), item) is not item:
                place.row(index, item.name).at("name").report(
                    "an earlier item has this name. Rename one, or raise the first one's count."
                )
        return tuple(result.values())

    def _with_own_rules(self, item: Item, place: Place) -> Item:
        checked_records((Attack(damage=item.damage),), place, self.book)
        spell = item.spell and entry_id(item.spell, "spells", place.at("spell"), self.book)
        return replace(item, spell=spell)

    def _respelt(self, item: Item, place: Place) -> Item:
        if item.id:
            gear = self.book.gear.get(entry_id(item.id, "gear", place.at("id"), self.book))
        else:
            gear = self._gear_by_name.get(fold(item.name))
        if gear is None:
            return item
        parts = _ENCHANTED.fullmatch(fold(item.name))
        assert parts
        spellings = [name for name in (gear.name, gear.unit) if name]
        spellings += [f"{(parts[1] or '').title()}{name}{parts[3] or ''}" for name in spellings]
        name = next((name for name in spellings if fold(name) == parts[0]), item.name)
        return replace(item, id=gear.id, name=name)


def _retyped(creature: C, place: Place) -> C | None:
    return shaped(msgspec.to_builtins(creature), type(creature), place)


def _retyped_frame(party: Party, place: Place) -> Party:
    """All but the creatures and homebrew, as it would be read back."""
    for key, noun, creatures, most in (
        ("characters", "characters", party.characters, limits.CHARACTERS),
        ("summoned", "summoned creatures", party.summoned, limits.FOES),
        ("fight", "foes", party.foes, limits.FOES),
    ):
        if len(creatures) > most:
            raise place.at(key).refusal(f"a party holds up to {most:,} {noun}. Remove some.")
    fight = party.fight and replace(party.fight, foes=())
    bare = replace(
        party, characters=(), summoned=(), hirelings=(), stores=(), fight=fight, homebrew=None
    )
    return required(msgspec.to_builtins(bare), Party, place)


def _stats(written: dict[str, int], place: Place) -> dict[str, int]:
    if tuple(written) == STATS:
        return written
    known = len(place.problems)
    stats = keyed(written, STATS, "a stat", place)
    missing = [stat for stat in STATS if stat not in stats]
    if missing and len(place.problems) == known:
        place.report(f"it lacks {listed(missing)}. Give all six, as {missing[0]} = 10.")
    return {stat: stats[stat] for stat in STATS if stat in stats}


def _with_names_checked(party: Party, place: Place) -> Party:
    names: dict[str, str] = {}
    for creature in party.everyone:
        if (folded := fold(creature.name)) in names:
            place.report(f"two creatures are called {quoted(creature.name)}. Rename one.")
        names[folded] = creature.name
    fight = party.fight and _ordered(party.fight, names, place.at("fight"))
    characters = tuple(
        replace(c, master=names[fold(c.master)])
        if c.master and names.get(fold(c.master), c.master) != c.master
        else c
        for c in party.characters
    )
    for character in characters:
        if character.benched and fight and fight.turn == character.name:
            place.at("fight").at("turn").report(
                f"{character.name} is benched, and has no go. Name someone else, or leave it out."
            )
    return replace(party, characters=characters, fight=fight)


def _ordered(fight: Fight, names: dict[str, str], place: Place) -> Fight:
    def present(name: str, key: str) -> str:
        if fold(name) not in names:
            hint = suggestion(name, names.values())
            place.at(key).report(f"nobody here is called {quoted(name)}. {hint}")
        return names.get(fold(name), name)

    before = tuple(present(name, "before") for name in fight.before)
    after = tuple(present(name, "after") for name in fight.after)
    if len({*before, *after}) < len(before) + len(after):
        place.report("someone is listed twice in `before` and `after`. Give each one go.")
    turn = None if fight.turn is None else present(fight.turn, "turn")
    return replace(fight, turn=turn, before=before, after=after)
