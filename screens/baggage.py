"""The Baggage: everything that anyone carries, beside each holder's load and purse."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal

from rules.base.quantities import gp
from rules.base.reports import Option
from rules.views.baggage import Carried, Pack, everything_carried
from screens import keys
from screens.bases.searching import SEARCH_HELP, Pane, SearchScreen
from screens.prompts.numbered import NumberedMenu
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.panels import TextPanel, set_titles
from screens.widgets.spans import Line, Span, cells, clip, left, right, spread

_ON_ONE_HOLDER = ("give", "sell", "drop", "gain")


class Thing(NamedTuple):
    pack: Pack
    item: Carried | None  # none for the coins


def _short_gp(copper: int) -> str:
    """To the gold piece once there are many, to fit a column."""
    return f"{copper // 100:,} gp" if copper >= 100_000 else gp(copper) if copper else ""


class BaggageScreen(SearchScreen):
    CSS_PATH = "baggage.tcss"
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings(keys.SEARCH_GROUPS["In the Baggage"])
    HELP_TITLE = "the Baggage"
    HELP = (
        "Everything that anyone carries. Type to find a thing, or a holder's things. [b]Enter[/] "
        "and a number move it to someone else. [b]Tab[/] goes to the holders, where [b]Enter[/] "
        "hands over everything, sells treasure or shares out a purse, and adds a store or a "
        "hireling. ◆ marks treasure, which sells for its whole value."
    ) + SEARCH_HELP

    def __init__(self, state: AppState) -> None:
        super().__init__(state, "what is carried")
        self.heading = TextPanel()
        self.things = Pane(self.field, self._thing_row, "things")
        self.holders = Pane(self.heading, self._holder_row, "holders")
        self.panes = (self.things, self.holders)
        self._name_width = 0

    def compose_main(self) -> ComposeResult:
        yield Horizontal(self.things, self.holders)

    @property
    def thing(self) -> Thing | None:
        current = self.things.choices.current
        return current.value if current and self.pane is self.things else None

    @property
    def holder(self) -> str:
        """Whose thing, or who, the cursor is on."""
        current = self.pane.choices.current
        value = current and current.value
        pack = value.pack if isinstance(value, Thing) else value
        return pack.name if isinstance(pack, Pack) else ""

    def restock(self) -> None:
        baggage = everything_carried(self.state.play)
        self.entries = []
        for pack in baggage.packs:
            things = [(item.name, item) for item in pack.items]
            for name, item in (*things, *[("Coins", None)] * (pack.copper > 0)):
                self.entries.append(Option(f"{name} {pack.name}", Thing(pack, item)))
        self._name_width = min(12, max((cells(pack.name) for pack in baggage.packs), default=0))
        additions = [Option("+ A mule, cart or chest", "store"), Option("+ A hireling", "hire")]
        holders = [Option(pack.name, pack) for pack in baggage.packs]
        self.holders.choices.fill(holders + additions, keep_place=True)
        self.heading.show(
            lambda width: [[Span(right(f"Load {right('Purse', 9)}", width - 1), "dim")]]
        )
        set_titles(self.things, "Baggage", f"would sell for {_short_gp(baggage.worth) or '0 gp'}")
        set_titles(self.holders, "Holders", f"{_short_gp(baggage.copper) or '0 gp'} in coin")

    def _thing_row(self, option: Option, width: int) -> Line:
        pack, item = option.value
        whose = Span(f" {left(pack.name, self._name_width)}", "bad" if pack.dead else "dim")
        worth = Span(right(_short_gp(item.worth if item else pack.copper), 10), "dim")
        if item is None:
            return spread([Span("  Coins", "note")], [whose, worth], width)
        mark = Span("◆ " if item.is_treasure else "  ", "accent")
        details = " ".join(filter(None, (f"x{item.count}" * (item.count > 1), item.state)))
        return spread([mark, Span(item.name), Span(f" {details}", "dim")], [whose, worth], width)

    def _holder_row(self, option: Option, width: int) -> Line:
        pack = option.value
        if not isinstance(pack, Pack):
            return [Span(clip(option.label, width), "note")]
        heavy = pack.burden.excess or pack.burden.over_limit
        load = Span(f" {'!' if heavy else ''}{pack.burden}", "warn" if heavy else "")
        role = "dead" if pack.dead else {"hireling": "hired", "store": "store"}.get(pack.kind, "")
        name = [Span(pack.name), Span(f" {role}", "dim")]
        return spread(name, [load, Span(right(_short_gp(pack.copper), 10))], width)

    def hints(self) -> Sequence[Hint]:
        enter = Key("enter", "move" if self.pane is self.things else "choose")
        if self.searching:
            return self.typing_hints(enter)
        other = Key("tab", "holders" if self.pane is self.things else "things")
        on_a_thing = ("baggage-give", "baggage-sell", "baggage-drop") if self.thing else ()
        return (enter, other, *on_a_thing, "baggage-gain", "treasure", Key("ctrl+z", "undo"))

    def send(self, verb: str, given: Mapping[str, Any] | None = None, ask: bool = False) -> None:
        if verb not in _ON_ONE_HOLDER or not self.holder:
            super().send(verb, given, ask)
            return
        item = self.thing and self.thing.item
        named = {"item": item.name, "gift": item.name} if item and verb != "gain" else {}
        self.runner.do(verb, {"who": self.holder, **named, **(given or {})})

    def _holder_menu(self, pack: Pack) -> list[Option]:
        def entry(words: str, verb: str, detail: str = "", **given: Any) -> Option:
            return Option(words, partial(self.runner.do, verb, {"who": pack.name, **given}), detail)

        has_things = pack.items or pack.copper > 0
        everything = partial(self._move, pack.name, "all", "everything")
        entries = (
            (has_things, Option("Hand over everything", everything)),
            (any(item.is_treasure for item in pack.items), entry("Sell the treasure", "cash")),
            (pack.copper > 0, entry("Share out the purse", "share", gp(pack.copper))),
            (True, entry("Pick up loot", "gain")),
            (True, entry("Gain gold", "earn")),
            (pack.copper > 0, entry("Spend gold", "pay")),
            (pack.kind != "character", entry("Change something", "set", pack.terms)),
            (pack.kind != "character", entry("Remove", "remove")),
        )
        return [option for applies, option in entries if applies]

    def _move(self, giver: str, gift: str, words: str) -> None:
        given = {"who": giver, "gift": gift, "all": True}
        takers = [
            Option(
                pack.name,
                partial(self.runner.do, "give", given | {"to": pack.name}, self.action_clear),
                f"load {pack.burden}",
            )
            for pack in (option.value for option in self.holders.choices.entries)
            if isinstance(pack, Pack) and pack.name != giver and not pack.dead
        ]
        if takers:
            self.prompt.open(NumberedMenu(self.state, f"{giver} gives {words} to", takers))
        else:
            self.state.say(
                "Nobody else could carry it. Tab goes to the holders, to add one.", "note"
            )

    def action_enter(self) -> None:
        current = self.pane.choices.current
        value = current and current.value
        if isinstance(value, Thing):
            gift = value.item.name if value.item else gp(value.pack.copper)
            self._move(value.pack.name, gift, gift)
        elif isinstance(value, Pack):
            self.runner.choose(value.name, self._holder_menu(value))
        elif value:
            self.runner.do(value, {})

    def action_menu(self) -> None:
        packs = (option.value for option in self.holders.choices.entries)
        if pack := next((p for p in packs if isinstance(p, Pack) and p.name == self.holder), None):
            self.runner.choose(pack.name, self._holder_menu(pack))
