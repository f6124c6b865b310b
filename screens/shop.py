"""The Shop, beside the pack, with what a purchase would do before it is made."""

from collections.abc import Sequence
from typing import Any

from rules import items, previews, supplies
from rules.entries import Gear
from rules.party import Character, Item
from rules.profile import gear_of
from rules.quantities import gp
from rules.reports import Option
from rules.verbs.kinds import KINDS
from screens import commands
from screens.browser import TYPING_HINTS, Browser
from screens.desk import Desk
from screens.view import Hint, hinted
from screens.widgets.lines import Line, Span, beside, box, cells, flow, left, prose, right
from screens.widgets.picker import Picker


class Shop(Browser):
    help = (
        "Enter buys, and puts on what is better. Tab crosses to the pack, where Enter lists all "
        "that can be done with an item. A character who has just been made gets a full refund."
    )

    def __init__(self, desk: Desk) -> None:
        self.shelf, self.pack = Picker(id="shelf"), Picker(id="pack")
        super().__init__(desk, self.shelf, self.pack)

    def restock(self) -> None:
        desk = self.desk
        if desk.selected:
            self.shelf.offer(KINDS["gear"].options(desk.play, {}))
            self.pack.offer(KINDS["item"].options(desk.play, {"who": desk.selected}))

    @property
    def gear(self) -> Gear | None:
        return self.shelf.current.value if self.pane is self.shelf and self.shelf.current else None

    @property
    def item(self) -> Item | None:
        return self.pack.current.value if self.pane is self.pack and self.pack.current else None

    @property
    def refunds(self) -> bool:
        return self.desk.newcomer == self.desk.selected

    def _shelf_row(self, character: Character, option: Option, width: int) -> Line:
        gear: Gear = option.value
        misfit = self.desk.play.game.misfit(character, gear)
        name = gear.name + (f" ({gear.pack})" if gear.pack > 1 else "")
        figures = supplies.of_gear(gear)
        room = min(max(21, width // 2), width - 16)
        figures = (
            figures
            if cells(figures) <= width - room - 12
            else figures.partition(",")[0].replace("two-handed", "2-hand")
        )
        price = right(option.detail.removesuffix(" gp"), 5) + ("*" if gear.ruled_price else " ")
        return [
            Span(left(name, room), "dim" if misfit else ""),
            Span("✗ " if misfit else "  ", "bad"),
            Span(left(figures, width - room - 8), "dim"),
            Span(price, "bad" if items.price(gear) > character.copper else "key"),
        ]

    def _pack_row(self, character: Character, option: Option, width: int) -> Line:
        item: Item = option.value
        game = self.desk.play.game
        gear = gear_of(game.book, item)
        state = supplies.state(item, gear)
        room = width - 3 - (cells(state) + 1 if state else 0)
        return [
            Span(left(supplies.counted(item), room), "bad" if game.misfit(character, gear) else ""),
            Span(f" {state}" if state else "", "good" if item.equipped or item.lit else "dim"),
            Span(right(str(items.weight(game, item, gear)), 3), "dim"),
        ]

    def _preview(self, character: Character, width: int, height: int) -> list[Line]:
        play, gear, item = self.desk.play, self.gear, self.item
        if gear:
            title, changes = f"Buy {gear.name}", previews.of_buying(play, character, gear)
        elif item:
            gear = gear_of(play.book, item)
            title, changes = item.name, previews.of_owning(play, character, item, self.refunds)
        else:
            return box(
                "",
                prose("Nothing here. Loot of any name can be added.", width - 4, "dim"),
                width,
                height,
            )
        lines = flow([Span(text, f"{tone} bold") for text, tone in changes], width - 4, "   ")
        lines += prose(f"{gear.text} {item.notes[:500] if item else ''}".strip(), width - 4, "dim")
        foot = "* not the book's price" if gear.ruled_price else ""
        return box(title, lines, width, height, supplies.of_gear(gear), foot)

    def draw(self, width: int, height: int) -> list[Line]:
        character, game = self.desk.character, self.desk.play.game
        if character is None:
            return self.nobody("Shop", width, height)
        self.stock()
        wide = width >= 150
        first = width * 2 // 5 if wide else width * 11 // 20
        second = width * 3 // 10 if wide else width - first
        room = height if wide else height - 5
        rows = self.shelf.draw(
            first - 4,
            room - 3,
            self.pane is self.shelf,
            lambda o, w: self._shelf_row(character, o, w),
        )
        rows = [self.search_line(first - 4, "search the shop"), *rows]
        shelf = box("Shop", rows, first, room, "gp", self.shelf.more, self.pane is self.shelf)
        burden = game.burden(character)
        totals = [
            Span(gp(character.copper), "key bold"),
            Span("  AC ", "dim"),
            Span(str(game.armour_class(character).value), "bold"),
            Span("  Load ", "dim"),
            Span(str(burden), "warn bold" if burden.excess else "bold"),
        ]
        rows = self.pack.draw(
            second - 4,
            room - 3,
            self.pane is self.pack,
            lambda o, w: self._pack_row(character, o, w),
        )
        foot = self.pack.more or ("encumbered" if burden.excess else "")
        pack = box(
            f"{character.name}'s pack",
            [totals, *rows],
            second,
            room,
            "load",
            foot,
            self.pane is self.pack,
        )
        if wide:
            return beside(shelf, pack, self._preview(character, width - first - second, room))
        return beside(shelf, pack) + self._preview(character, width, 5)

    def hints(self) -> Sequence[Hint]:
        if self.typing:
            return (TYPING_HINTS[0], ("enter", "buy"), ("tab", "look"), TYPING_HINTS[2])
        if self.pane is self.shelf:
            return hinted(
                "enter: buy, search, tab: pack, kit, gain, table: done, undo, previous: character"
            )
        return hinted(
            "equip, sell, drop, give, enter: more, tab: shop, gain, undo, previous: character"
        )

    def context(self) -> dict[str, Any]:
        self.stock()
        if not self.desk.selected:
            return {}
        if self.item:
            return {"item": self.item.name, "gift": self.item.name, "refund": self.refunds}
        return ({"gear": self.gear.name} if self.gear else {}) | {"refund": self.refunds}

    def subject(self) -> str:
        chosen = self.gear or self.item
        return chosen.id if chosen else super().subject()

    def enter(self) -> None:
        desk, item = self.desk, self.item
        if self.gear and desk.selected:
            desk.act("buy")
            self.shelf.clear()
        elif item and desk.selected:
            worn = item.equipped or item.off_hand
            verbs = ("stow" if worn else "equip", "use", "sell", "drop", "give", "item")
            options = [commands.verb_option(desk, verb) for verb in verbs]
            if gear_of(desk.play.book, item).kind == "weapon":
                second = commands.verb_option(desk, "equip", {"off-hand": True})
                options.insert(
                    1, second._replace(label="off hand", detail="   As a second weapon.")
                )
            commands.choose(desk, item.name, options)

    def act(self, action: str, argument: Any = None) -> bool:
        self.stock()
        if action == "equip" and self.item and (self.item.equipped or self.item.off_hand):
            commands.send(self.desk, "stow")
            return True
        return super().act(action, argument)


SCREEN = Shop
