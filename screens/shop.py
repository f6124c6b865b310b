"""The Shop, beside the pack, with what a purchase would do before it is made."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical

from rules.base.errors import Refused
from rules.base.quantities import gp
from rules.base.reports import Option
from rules.base.text import capitalised
from rules.engine.game import Burden
from rules.mechanics.gear import baskets, supplies
from rules.model.entries import Gear
from rules.model.party import Item
from rules.model.profile import gear_of
from rules.verbs.kinds import KINDS
from rules.views import shop
from rules.views.creatures import item_entry
from rules.views.loadouts import preview_of_basket
from rules.views.sheets import item_state
from rules.views.shelves import shelves
from screens import keys
from screens.bases.main import EMPTY_HINTS
from screens.bases.searching import SEARCH_HELP, Pane, SearchScreen
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.panels import Page, TextPanel, set_titles
from screens.widgets.spans import Line, Span, cells, flow, left, prose, right, spread

_PACK_HELP = "What they carry, with its load. [b]Enter[/] lists all that can be done with an item."


def _burden_note(burden: Burden) -> tuple[str, str]:
    if burden.over_limit:
        return ", over the limit", "bad"
    return (", encumbered", "warn") if burden.excess else ("", "")


def _changes(preview: shop.Preview, count: int = 1) -> list[Span]:
    if preview.refusal:
        return [Span(preview.refusal, "bad")]
    found, (copper, left_over) = [], preview.copper
    if left_over != copper:
        short = Span(f"{gp(-left_over)} short", "bad")
        found.append(short if left_over < 0 else Span(f"Purse {gp(left_over)}"))
    old, new = preview.burden
    if new != old:
        note, tone = _burden_note(new)
        found.append(Span(f"Load {old} → {new}{note}", tone))
    was, now = preview.ac
    if preview.protects or now != was:
        text = f"AC {was} → {now}{' if worn' * (now < was)}" if now != was else f"AC {now}"
        found.append(Span(text, "good" * (now > was)))
    if preview.wearable:
        misfit = Span(capitalised(preview.misfit), "bad")
        found.append(misfit if preview.misfit else Span("Fits", "good"))
    if preview.lasts:
        found.append(Span(capitalised(preview.lasts)))
    if preview.sells_for is not None:
        found.append(Span(f"Sells for {gp(preview.sells_for)}{' each' * (count > 1)}"))
    return [span._replace(style=f"{span.style} bold") for span in found]


def _basket_totals(preview: shop.Preview) -> list[Line]:
    """Purse and AC, and under them the load, which has no room to say what it was."""
    if preview.refusal:
        return [[Span(preview.refusal, "bad")]]
    first = _changes(replace(preview, burden=(preview.burden[1],) * 2))
    burden = preview.burden[1]
    note, tone = _burden_note(burden)
    return [flow(first, 99, "   ")[0], [Span(f"Load {burden}{note}", f"{tone} bold")]]


class ShopScreen(SearchScreen):
    CSS_PATH = "shop.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        *keys.bindings(keys.SEARCH_GROUPS["In the Shop"]),
        Binding("space", "shop_basket"),
    ]
    enough_rows = 42
    HELP_TITLE = "the Shop"
    HELP = (
        "[b]Enter[/] buys, and puts on what is better. [b]Space[/] starts a basket instead: Enter "
        "then adds to it, and nothing is spent until you pay. ✗ marks what the class may not use, "
        "and * a price that is not the book's. A character just made gets a full refund."
    ) + SEARCH_HELP

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "the shop")
        self.totals, self.preview = TextPanel(), TextPanel()
        self.shelf = Pane(self.field, self._shelf_row, "shelf")
        self.pack = Pane(self.totals, self._pack_row, "pack")
        self.trial = TextPanel("trial")
        self.till = Pane(self.trial, self._basket_row, "basket")
        self.panes, self.details = (self.shelf, self.pack), Page(self.preview, id="details")
        self.baskets: dict[object, Counter[str]] = {}  # each buyer's packs, by the gear's id

    def compose_main(self) -> ComposeResult:
        yield Container(
            Horizontal(self.shelf, Vertical(self.till, self.pack, id="owned")),
            self.details,
            id="browser",
        )

    @property
    def gear(self) -> Gear | None:
        current = self.shelf.choices.current
        return current.value if current and self.pane is self.shelf and self.who else None

    @property
    def item(self) -> Item | None:
        current = self.pack.choices.current
        return current.value if current and self.pane is self.pack and self.who else None

    @property
    def refunds(self) -> bool:
        return self.state.selection.newcomer == self.who

    @property
    def packs(self) -> Counter[str]:
        return self.baskets.setdefault((self.state.party.name, self.who), Counter())

    @property
    def basket(self) -> baskets.Basket:
        gear = self.state.play.book.gear
        return [(gear[id], count) for id, count in self.packs.items() if id in gear]

    def _basket_row(self, option: Option, width: int) -> Line:
        if not isinstance(option.value, Gear):
            return [Span(option.label, "accent bold" if option.value == "pay" else "dim")]
        misfit = self.state.play.game.misfit(self.customer, option.value)
        name = Span(option.label + " ✗" * bool(misfit), "bad" if misfit else "")
        return spread([name], [Span(f" {option.detail}", "key")], width)

    def _shelf_row(self, option: Option, width: int) -> Line:
        if option.value is None:
            return [
                Span(f"{option.label} ", "accent bold"),
                Span("─" * (width - 1 - cells(option.label)), "faint"),
            ]
        if option.value.id not in self.wares:
            self.wares[option.value.id] = shop.ware(self.state.play, self.customer, option.value)
        ware = self.wares[option.value.id]
        room = min(max(21, width // 2), width - 15)
        figures = ware.figures
        while cells(figures) > width - room - 9 and figures != ware.main_figure:
            figures = figures.rpartition(", ")[0] or ware.main_figure
        price = right(f"{ware.copper / 100:,.2f}".rstrip("0").rstrip("."), 5)
        price += "*" if ware.ruled_price else " "
        name = ware.name + (f" ({ware.pack})" if ware.pack > 1 else "")
        name = f"{taken}× {name}" if (taken := self.packs[option.value.id]) else name
        return [
            Span(left(name, room), "note" if taken else "dim" if ware.misfit else ""),
            Span("✗ " if ware.misfit else "  ", "bad"),
            Span(left(figures, width - room - 2 - len(price)), "dim"),
            Span(price, "key" if ware.affordable else "bad"),
        ]

    def _pack_row(self, option: Option, width: int) -> Line:
        play = self.state.play
        item = item_entry(play, self.customer, option.value, gear_of(play.book, option.value))
        state = f" {item_state(item)}".rstrip() + right(f" {item.load}", 3)
        return [
            Span(left(item.label, width - cells(state)), "bad" if item.misfit else ""),
            Span(state, "good" if item.place or item.lit else "dim"),
        ]

    def draw(self) -> None:
        if self.who:
            super().draw()
        else:
            self.show_nobody("Shop")

    def restock(self) -> None:
        play = self.state.play
        customer = self.customer = play.character(self.who)
        wares = {option.value.id: option for option in KINDS["gear"].options(play, {})}
        self.wares: dict[str, shop.Ware] = {}  # as they come into sight
        self.shelved: list[Option] = []
        for heading, shelf in shelves(play, customer, (o.value for o in wares.values())).items():
            self.shelved += [Option(heading, None), *(wares[gear.id] for gear in shelf)]
        self.entries = [option for option in self.shelved if option.value]
        self._draw_basket()
        self.pack.choices.fill(KINDS["item"].options(play, {"who": self.who}), keep_place=True)
        burden = play.game.burden(customer)
        totals = [
            Span(gp(customer.copper), "key bold"),
            Span("  AC ", "dim"),
            Span(str(play.game.armour_class(customer).value), "bold"),
            Span("  Load ", "dim"),
            Span(str(burden), "warn bold" if burden.excess else "bold"),
        ]
        self.totals.show(lambda width: [totals])
        set_titles(self.shelf, "Shop", "prices in gp")
        set_titles(self.pack, f"{customer.name}'s pack", "encumbered" if burden.excess else "load")

    def arrive(self, subject: str, search: str | None = None) -> None:
        if self.refunds:  # a newcomer starts at the top
            self.active = 0
            self.shelf.choices.go_to(0)
        super().arrive(subject, search)

    def matches(self, text: str) -> Sequence[Option]:
        return super().matches(text) if text.strip() else self.shelved

    def _draw_basket(self) -> None:
        basket, pane = self.basket, self.pane
        self.panes = (self.shelf, self.till, self.pack) if basket else (self.shelf, self.pack)
        self.active = self.panes.index(pane) if pane in self.panes else 0
        self.till.display = bool(basket)
        if not basket:
            return
        rows = [
            Option(f"{count}× {gear.name}", gear, gp(baskets.cost([(gear, count)])))
            for gear, count in basket
        ]
        pay = Option(f"Pay {gp(baskets.cost(basket))}", "pay")
        self.till.choices.fill([pay, *rows, Option("Empty the basket", "empty")], keep_place=True)
        totals = _basket_totals(preview_of_basket(self.state.play, self.customer, basket))
        self.trial.show(lambda width: totals)
        set_titles(self.till, "Basket", "not yet paid")

    def _leave_heading(self, by: int) -> None:
        choices = self.shelf.choices
        if choices.current and choices.current.value is None:
            choices.scroll_to_highlight()
            choices.move(-1 if by < 0 and choices.highlighted else 1)

    def draw_details(self) -> None:
        self._leave_heading(1)
        play, gear, item = self.state.play, self.gear, self.item
        if self.pane is self.till:
            advice = "Enter on a thing takes one out. Paying is one step, which undo takes back."
            set_titles(self.details, "The basket")
            self.preview.show(lambda width: prose(advice, width, "dim"))
            return
        if gear and self.basket:
            more = preview_of_basket(play, self.customer, [*self.basket, (gear, 1)])
            fit = replace(
                more, wearable=gear.kind != "gear", misfit=play.game.misfit(self.customer, gear)
            )
            title, changes = f"The basket, with {gear.name}", _changes(fit)
        elif gear:
            title, changes = (
                f"Buy {gear.name}",
                _changes(shop.preview_of_buying(play, self.customer, gear)),
            )
        elif item:
            gear, title = gear_of(play.book, item), item.name
            changes = _changes(
                shop.preview_of_owning(play, self.customer, item, self.refunds), item.count
            )
        else:
            advice = f"Nothing here. {self.state.keymap.shown('shop-gain')} adds loot of any name."
            set_titles(self.details, "")
            self.preview.show(lambda width: prose(advice, width, "dim"))
            return
        text = f"{gear.text} {item.notes[:2000] if item else ''}".strip()
        foot = (supplies.of_gear(gear), "* not the book's price" * gear.ruled_price)
        set_titles(self.details, title, " · ".join(filter(None, foot)))
        self.preview.show(lambda width: flow(changes, width, "   ") + prose(text, width, "dim"))

    def hints(self) -> Sequence[Hint]:
        if not self.who:
            return EMPTY_HINTS
        start = "shop-basket" if self.searching else Key("space", "basket")
        buy: Sequence[Hint] = (Key("enter", "buy"), start)
        if self.basket:
            buy = (Key("enter", "add"), "shop-pay")
        if self.searching:
            return self.typing_hints(*buy)
        if self.pane is self.till:
            chosen = self.till.choices.current
            enter = chosen.value if chosen and isinstance(chosen.value, str) else "take out"
            return (
                Key("enter", enter),
                *["shop-pay"] * (enter != "pay"),
                Key("left", "shop, pack"),
            )
        last: Sequence[Hint] = ("shop-gain", Key("ctrl+z", "undo"), ("previous", "character"))
        if self.pane is self.shelf:
            tab = Key("tab", "basket" if self.basket else "pack")
            first = (*buy, tab, "shop-kit", ("table", "done"))
            return (*first, *last, Key("ctrl+n", "new character"))
        own = ("shop-equip", "shop-sell", "shop-drop", "shop-give")
        return (*own, Key("enter", "more"), Key("tab", "shop"), *last)

    def help_text(self) -> tuple[str, str]:
        in_pack = self.pane is self.pack
        return ("the pack", _PACK_HELP + SEARCH_HELP) if in_pack else super().help_text()

    def selected_arguments(self) -> dict[str, Any]:
        if self.item:
            return {"item": self.item.name, "gift": self.item.name, "refund": self.refunds}
        return ({"gear": self.gear.name} if self.gear else {}) | {"refund": self.refunds}

    def subject(self) -> str:
        chosen = self.gear or self.item
        return chosen.id if chosen else super().subject()

    def action_send(self, id: str) -> None:
        if id == "equip" and self.item and self.item.in_use:
            self.send("stow")
        else:
            super().action_send(id)

    def action_move(self, by: int) -> None:
        if self.body.display and self.pane is self.shelf:
            self.shelf.choices.move(by)
            self._leave_heading(by)
            by = 0
        super().action_move(by)

    def _change_basket(self, gear: Gear | None, by: int = 0) -> None:
        """With no gear, empty it."""
        packs = self.packs
        if gear:
            packs[gear.id] += by
        for id in [id for id, count in packs.items() if not (gear and count)]:
            del packs[id]
        self._draw_basket()
        self.shelf.choices.fill(self.shelf.choices.entries, keep_place=True)
        self._cursor_moved()

    def action_shop_basket(self) -> None:
        if not self.gear:
            raise Refused("Put the cursor on something in the shop, to add it to the basket.")
        self._change_basket(self.gear, 1)
        if self.searching:
            self.action_clear()

    def action_shop_pay(self) -> None:
        if not self.basket:
            raise Refused(
                f"The basket is empty. {self.state.keymap.shown('shop-basket')} adds to it."
            )
        wares = ", ".join(f"{count} x {gear.id}" for gear, count in self.basket)
        self.runner.do(
            "basket", {"who": self.who, "wares": wares}, lambda: self._change_basket(None)
        )

    def action_enter(self) -> None:
        if self.pane is self.till and (chosen := self.till.choices.current):
            if chosen.value == "pay":
                self.action_shop_pay()
            else:
                self._change_basket(None if chosen.value == "empty" else chosen.value, -1)
        elif self.gear and self.basket:
            self.action_shop_basket()
        elif self.gear:
            self.action_send("buy")
            self.action_clear()
        elif self.item:
            self.action_item_menu(self.item.name)
