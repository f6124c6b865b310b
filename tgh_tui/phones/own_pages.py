"""One player's Sheet, Gear and Spells pages, and the shop as it is for them."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rules.base.errors import Refused
from rules.base.quantities import gp
from rules.base.reports import Odds, Offer
from rules.base.text import capitalised, percent
from rules.engine.game import Play
from rules.model.profile import gear_of
from rules.views import shop
from rules.views.creatures import ItemEntry
from rules.views.lone import Entry, LoneSheet, lone_sheet
from rules.views.player_moves import AimedMove
from rules.views.shelves import shelves
from tgh_tui.phones.cards import Card, Deed, DeedList, Group, filled

_EDGES = {1: "Advantage", -1: "Disadvantage", 0: ""}
_CHOOSING_HOW = ("attack", "defend", "test")


def _spent_by_hand(ability: Entry) -> Offer | None:
    """Beside "Use", a bare "Spend" would not say how they differ."""
    spend = ability.spend
    return spend._replace(label="Mark as used, with no effect") if spend and ability.use else spend


class SheetPage(Struct, frozen=True):
    name: str
    title: str
    purse: str
    hp: Card
    ac: Card
    groups: list[Group]
    go: str  # what the banner says, if it is theirs
    end_go: Deed | None
    write: Deed


def _joined(*words: str) -> str:
    return " · ".join(filter(None, words))


def _odds_text(odds: Odds | None) -> str:
    return str(odds or "").replace(" ", " · ")


class OwnPages:
    """`play` is the party as players may have it, with no foes and no secrets."""

    def __init__(self, play: Play, name: str, moves: Sequence[AimedMove], go: str) -> None:
        self.play, self.name, self.deeds = play, name, DeedList()
        self.character = play.character(name)
        self.lone: LoneSheet = lone_sheet(play, self.character)
        self.sheet = self._sheet(moves, go)
        self.gear, self.magic = self._gear(), self._magic()

    def offer(self, deed: str) -> Offer:
        """The verb behind a deed, if they have it now, labelled with its card for the GM."""
        if deed not in self.deeds.offers and not (self.shop and deed in self.deeds.offers):
            raise Refused("That is no longer on your sheet.")
        offer = self.deeds.offers[deed]
        for card in self._cards():
            for each in card.deeds:
                if each.id == deed:
                    return offer._replace(label=_joined(card.name, each.label))
        return offer

    def _cards(self) -> Iterator[Card]:
        yield from (self.sheet.hp, self.sheet.ac)
        for group in (*self.sheet.groups, *self.gear, *self.magic):
            yield from group.cards
        for group in self.shop:  # last, since it is built on first use
            yield from group.cards

    def _offer(self, label: str, verb: str, **args: object) -> Offer:
        return Offer(label, verb, {"who": self.name, **args})

    def _card(self, entry: Entry, *offers: Offer | None) -> Card:
        about = entry.about.removeprefix(f"{entry.name}: ")
        return Card(
            entry.name,
            entry.value,
            entry.note,
            entry.id,
            about,
            entry.tone,
            is_spent=entry.is_spent,
            pips=entry.pips and (int(entry.pips[0]), entry.pips[1]),
            deeds=self.deeds.add_all(entry.id, offers),
        )

    def _plain(self, name: str, value: str, about: str, *offers: Offer | None) -> Card:
        return self._card(Entry(f"own {name}", name, value, about=about), *offers)

    def _tested(self, entry: Entry, odds: Odds | None) -> Card:
        """A number, and its test if it has one."""
        card = self._card(entry)
        if not (entry.use and odds):
            return card
        how = entry.use._replace(args=entry.use.args | {"how": True})
        deeds = (
            self.deeds.add(entry.id, entry.use, f"Test {entry.name}", _odds_text(odds)),
            self.deeds.add(entry.id, how, "Test, choosing how"),
        )
        chance = percent(odds.chance)
        return replace(
            card, note=_joined(entry.note, chance * (chance != entry.value)), deeds=deeds
        )

    def _move(self, aimed: AimedMove) -> Card:
        move = aimed.move
        id, offer = f"move {move.id} {move.offer.label}", move.offer
        deeds = [
            self.deeds.add(
                id, aim.offer, f"On {aim.foe}", _joined(*aim.state, _odds_text(aim.odds))
            )
            for aim in aimed.aims
        ]
        if aimed.has_more_targets and aimed.choosing_target:
            deeds.append(self.deeds.add(id, aimed.choosing_target, "On another foe"))
        label = "On someone not listed" if aimed.aims else "Roll" if move.odds else ""
        deeds.append(self.deeds.add(id, offer, label, _odds_text(move.odds)))
        if move.id == offer.verb in _CHOOSING_HOW:
            offer = aimed.choosing_target or offer
            how = offer._replace(args=offer.args | {"how": True})
            deeds.append(self.deeds.add(id, how, f"{capitalised(offer.verb)}, choosing how"))
        word = self.play.game.called_number
        scale = ", ".join(f"{word} {n} {percent(odds.chance)}" for n, odds in aimed.scale)
        note = _joined(move.hindrance, move.detail, _EDGES[move.edge], scale)
        caveat = f"A foe's {word} may change the odds." if aimed.odds_may_differ else ""
        name = f"Attack: {offer.label}" if move.id == "attack" else move.offer.label
        return Card(
            name,
            _odds_text(move.odds),
            note,
            id,
            "\n".join(filter(None, (note, caveat))),
            is_spent=bool(move.hindrance),
            deeds=() if move.hindrance else tuple(deeds),
        )

    def _effects(self) -> Iterator[Card]:
        """They can end what they began. The rest is for the GM to lift."""
        for entry, effect in zip(self.lone.effects, self.character.effects, strict=True):
            yield self._card(entry, entry.use if effect.source == self.name else None)

    def _writing(self, label: str, field: str, text: str) -> Card:
        card = self._plain(label, "", text, self._offer("Change", "set", field=field))
        return replace(card, note=text[:100] or "Nothing written")

    def _others(self) -> Iterator[Card]:
        lone, sheet, c = self.lone, self.lone.sheet, self.character
        for name, value, note in (row.cells for row in sheet.facts):
            yield Card(name, value, note)
        yield self._card(lone.foe, self._offer("Change", "set", field="facing"))
        yield self._plain("Any test", "", "", self._offer("Choose a test", "test"))
        yield self._plain("Any dice", "", "Only you see the roll.", Offer("Roll", "roll", {}))
        if c.level < self.play.game.top_level:
            rise = self._offer(f"Gain level {c.level + 1}", "level")
            coming = sheet.next_features and f"Still to come, at {sheet.next_features}"
            yield replace(self._plain("Level up", "", coming, rise), note=coming)

    def _sheet(self, moves: Sequence[AimedMove], go: str) -> SheetPage:
        lone, sheet, play = self.lone, self.lone.sheet, self.play
        odds = {
            option.label: play.game.odds_of_test(play, self.name, option.value)
            for option in play.game.tests(play, self.name)
        }
        stats, numbers = (
            [self._tested(entry, odds.get(entry.name)) for entry in entries]
            for entries in (lone.stats, lone.numbers)
        )
        hurt, heal = self._offer("Take damage", "damage"), self._offer("Regain HP", "heal")
        hp = self._plain("HP", f"{sheet.hp}/{sheet.max_hp}", "", hurt, heal)
        state = capitalised(sheet.fallen or "benched" * sheet.benched)
        writings = [
            self._writing("Background", "background", sheet.background),
            self._writing("Notes", "notes", sheet.notes),
        ]
        groups = filled(
            Group("Stats", stats, is_tiles=True),
            Group("Effects", list(self._effects())),
            Group("Moves", list(map(self._move, moves))),
            Group("Abilities", [self._card(e, e.use, _spent_by_hand(e)) for e in lone.abilities]),
            Group("Numbers", numbers, is_tiles=True),
            Group("More", list(self._others())),
            Group("Features", list(map(self._card, lone.features))),
            Group("Story", writings),
        )
        end_go = Offer("End my go", "next", {"skip": True})
        held, has_go = play.profile(self.name).helpless, bool(go) and self.character.status == "up"
        return SheetPage(
            name=sheet.name,
            title=sheet.title,
            purse=f"{gp(sheet.copper)} in the purse, load {sheet.burden}",
            hp=replace(hp, note=state, hp=(sheet.hp, sheet.max_hp)),
            ac=self._tested(lone.ac, odds.get("AC")),
            groups=groups,
            go=(f"You lose this go: {held}" if held else go) * has_go,
            end_go=self.deeds.add("", end_go) if has_go else None,
            write=self.deeds.add("", Offer("Write in the journal", "note", {"players": True})),
        )

    def _item(self, entry: Entry, shown: ItemEntry) -> Card:
        item = next(item for item in self.character.items if item.name == shown.name)
        gear = gear_of(self.play.book, item)

        def offer(applies: object, label: str, verb: str, **args: object) -> Offer | None:
            return self._offer(label, verb, item=item.name, **args) if applies else None

        card = self._card(
            entry,
            entry.use,
            entry.spend and entry.spend._replace(label="Mark down, with no roll"),
            offer(gear.kind != "gear" and not item.in_use, "Equip", "equip"),
            offer(item.in_use, "Stow", "stow"),
            self._offer("Give", "give", gift=item.name),
            # What has no price is haggled over with the GM.
            offer(gear.price is not None or item.value is not None, "Sell", "sell"),
            offer(True, "Write a note on it", "item", field="notes"),
            offer(True, "Drop", "drop"),
        )
        about = card.about.removeprefix(f"{item.name}: ") or gear.text
        worth = f"Worth {shown.worth}" * bool(shown.worth and shown.worth not in about)
        card = replace(card, about="\n".join(filter(None, (about, worth))))
        if entry.pips and shown.chain and item.charges is None:
            return replace(card, value="", chain=shown.chain[::-1])
        return replace(card, note=_joined(card.note or item.notes[:100], shown.worth))

    def _gear(self) -> list[Group]:
        lone, sheet = self.lone, self.lone.sheet
        shown = {item.name: item for item in sheet.items}
        paying = (self._offer("Pay", "pay"), self._offer("Give gold, or a thing", "give"))
        load = Card("Load", str(sheet.burden), "Encumbered" * bool(sheet.burden.excess))
        return filled(
            Group("Purse", [self._plain("Gold", gp(sheet.copper), "", *paying), load]),
            Group("Supplies", [self._item(e, shown[e.selects["item"]]) for e in lone.supplies]),
            Group("Gear", [self._item(e, shown[e.selects["item"]]) for e in lone.gear]),
        )

    def _magic(self) -> list[Group]:
        spells, groups = {f"spell {s.id}": s for s in self.lone.sheet.spells}, []
        has_memory = bool(self.play.game.memory(self.character))
        for level in self.lone.levels:
            slots = level.slots
            cards = [replace(self._card(slots, slots.spend), name="Slots", look="heading")]
            cards *= bool(slots.pips and slots.pips[1])
            for entry in level.spells:
                spell, by_heart = spells[entry.id], None
                if has_memory and spell.readiness != "at will":
                    label = "Free its place in memory" if spell.readiness else "Memorise"
                    by_heart = self._offer(
                        label, "memorise", spell=spell.id, off=bool(spell.readiness)
                    )
                about = f"{capitalised(_joined(spell.range, spell.lasts))}\n{spell.text}".strip()
                card = self._card(entry, entry.use, by_heart)
                cards.append(replace(card, value=spell.readiness, note=spell.text, about=about))
            groups.append(Group(level.title, cards))
        return filled(*groups)

    @cached_property
    def shop(self) -> list[Group]:
        play, buyer = self.play, self.character

        def card(gear_id: str) -> Card:
            gear = play.book.gear[gear_id]
            ware, id = shop.ware(play, buyer, gear), f"ware {gear_id}"
            buy = self._offer(f"Buy for {gp(ware.copper)}", "buy", gear=gear_id, ready=True)
            name = f"{ware.name} x{ware.pack}" if ware.pack > 1 else ware.name
            about = "\n".join(filter(None, (ware.figures, capitalised(ware.misfit), gear.text)))
            deeds = self.deeds.add_all(id, [buy])
            price, is_dear = gp(ware.copper), not ware.affordable
            return Card(name, price, ware.figures, id, about, is_spent=is_dear, deeds=deeds)

        for_sale = (gear for gear in play.book.gear.values() if gear.price is not None)
        return [
            Group(heading, [card(gear.id) for gear in wares])
            for heading, wares in shelves(play, buyer, for_sale).items()
        ]
