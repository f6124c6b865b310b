"""How the players join, and who has."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical

from rules.base.reports import Option
from screens.bases.dialog import Dialog
from screens.keys import ACTIONS
from screens.phones import Phones
from screens.state import AppState
from screens.widgets.bars import Hint, Key
from screens.widgets.choices import ChoiceList
from screens.widgets.panels import TextPanel, set_titles
from screens.widgets.spans import Line, Span, at_most, prose

if TYPE_CHECKING:
    from saves.phones.seats import Seat

_PATIENCE_SECONDS = 30
_TYPING_PAUSE_SECONDS = 1.5  # after which a letter begins another name
_BESIDE_THE_CODE = 36  # columns
_PASSING = {
    "ask": ("ask me", "> in the roll's prompt passes it"),
    "always": ("always", "straight to the player's phone"),
    "never": ("never", "not unless I roll real dice"),
}
_NOBODY = (
    "No phone has got through. The usual causes: this computer's firewall, guest Wi-Fi that "
    "keeps devices apart, or a VPN on either. A phone's hotspot gets round the Wi-Fi."
)


class PhonesDialog(Dialog):
    CSS_PATH = "phones.tcss"
    HELP_TITLE = "the phones"
    HELP = (
        "Each player scans the code, on the same Wi-Fi, and picks a character or makes one. They "
        "stay joined after you close this. The network's traffic is not encrypted.\n\n"
        "When you call for a test or a foe attacks, > passes the roll to the player's phone. The "
        "status line then says who is awaited, and this screen's key takes the roll back. It also "
        "answers a player who would break a rule."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(ACTIONS["phones"].key.replace(",", "comma"), "close", id="phones"),
        Binding("escape", "back"),
    ]

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.qr, self.about, self.choices = TextPanel("qr"), TextPanel("about"), ChoiceList()
        self.box = Horizontal(self.qr, Vertical(self.about, self.choices), id="page")
        self.menu: Callable[[Phones], list[Option]] = self._main_menu
        self.menu_title = ""
        self._opened_from = ""  # the main menu's row
        self._typed, self._typed_at = "", 0.0

    def compose(self) -> ComposeResult:
        yield from (self.box, self.footer)

    def on_mount(self) -> None:
        self.set_interval(2, self.redraw_soon)

    def show(self, options: Mapping[str, Any] | None = None) -> None:
        """Turns the phones on, if they are not."""
        self.app.phones.start(options or {})  # type: ignore[attr-defined]
        self._go_to(self._main_menu)
        self.open()

    def _go_to(self, menu: Callable[[Phones], list[Option]], title: str = "") -> None:
        self.menu, self.menu_title = menu, title
        self._typed = ""
        self.choices.fill(())

    def _go_back(self) -> None:
        self._go_to(self._main_menu)
        self.redraw()
        self.choices.find(lambda option: option.label == self._opened_from)

    def _main_menu(self, phones: Phones) -> list[Option]:
        kept, seating = phones.seating.kept, phones.seating

        def row(seat: "Seat") -> Option:
            held = seat.character if phones.party.named(seat.character) else ""
            held = held or ("the whole table" if seat.is_watching else "choosing")
            is_here = bool(seating.connected.get(seat))
            menu = partial(self._go_to, partial(self._seat_menu, seat), f"{seat.label} holds")
            return Option(seat.label, menu, held + " (away)" * (not is_here), dim=not is_here)

        addresses = partial(self._go_to, self._address_menu, "Listen on")
        passing = partial(self._go_to, self._passing_menu, "Pass rolls to phones")
        odds = partial(self._set, "shows_odds", not kept.shows_odds)
        others = len(phones.other_addresses().keys() - {kept.host})
        return [
            *map(row, seating.seats),
            Option("Pass rolls", passing, _PASSING[kept.passing][0]),
            Option("Odds against foes", odds, "shown" if kept.shows_odds else "hidden"),
            *[Option("Another address", addresses, f"{others} more")] * bool(others),
            Option("Stop the phones", self._stop),
        ]

    def _seat_menu(self, seat: "Seat", phones: Phones) -> list[Option]:
        seating = phones.seating

        def holding(name: str) -> Option:
            holder = seating.holder_of(name)
            return Option(name, partial(seating.assign, seat, name), holder.label if holder else "")

        return [
            *(holding(character.name) for character in phones.party.active),
            Option("The whole table", partial(seating.assign, seat, "", True)),
            Option("Nobody", partial(seating.assign, seat, ""), "they choose again"),
            Option("Remove this phone", partial(seating.remove, [seat]), "changes the code"),
        ]

    def _address_menu(self, phones: Phones) -> list[Option]:
        return [
            Option(address, partial(phones.listen_on, address), adapter)
            for address, adapter in phones.other_addresses().items()
        ]

    def _passing_menu(self, phones: Phones) -> list[Option]:
        return [
            Option(word.capitalize(), partial(self._set, "passing", mode), detail)
            for mode, (word, detail) in _PASSING.items()
        ]

    def _set(self, setting: str, value: object) -> None:
        if phones := self.state.phones:
            setattr(phones.seating.kept, setting, value)
            phones.seating.keep()

    def _stop(self) -> None:
        self.action_close()
        self.app.call_later(self.app.phones.stop)  # type: ignore[attr-defined]
        self.state.say("The phones are off. They rejoin when you turn them on again.", "note")

    def _about(self, phones: Phones, has_qr: bool, width: int) -> list[Line]:
        code, (message, tone) = phones.seating.kept.code, self.state.message
        lines = [
            [Span("Scan, or open" if has_qr else "Open", "dim")],
            *prose(f"http://{phones.address}", width, "accent bold"),
            [Span("with the code ", "dim"), Span(f"{code[:3]} {code[3:]}", "key bold")],
            [],
        ]
        if message:
            lines += [*at_most(prose(message, width, tone), 5), []]
        elif not (phones.has_been_reached or self.menu_title):
            is_late = time.monotonic() - phones.since > _PATIENCE_SECONDS
            warning = phones.warning or _NOBODY * is_late
            waiting = warning or "Waiting for phones on the same Wi-Fi…"
            lines += [*prose(waiting, width, "warn" if warning else "dim"), []]
        return lines + prose(self.menu_title, width, "bold")

    def draw(self) -> None:
        if not (phones := self.state.phones):
            return
        rows, (width, height) = phones.qr_rows(), self.app.size
        has_qr = len(rows) + 3 <= height and len(rows[0]) + _BESIDE_THE_CODE <= width
        self.qr.display, self.qr.styles.width = has_qr, len(rows[0])
        self.qr.show(lambda _: [[Span(c, "reverse" * dark) for c, dark in row] for row in rows])
        self.about.show(partial(self._about, phones, has_qr))
        options = self.menu(phones)
        self.choices.align_to(options)
        self.choices.fill(options, keep_place=True)
        self.box.styles.height = min(height - 1, max(len(rows), 17) + 2)
        set_titles(
            self.box, f"Phones: {phones.party.name}", "" if has_qr else "Enlarge for a QR code"
        )

    def hints(self) -> Sequence[Hint]:
        back = Key("escape", "back" if self.menu_title else "close; they stay on")
        return (Key("up", "choose"), Key("enter", "change"), back, "help")

    def on_key(self, event: events.Key) -> None:
        """Typing finds a row, as in any list. Passed on, the letters of a name would be deeds."""
        character = (event.character or "").casefold() if event.is_printable else ""
        if event.time - self._typed_at > _TYPING_PAUSE_SECONDS or not character:
            self._typed = ""
        if not (character.isalpha() or self._typed):
            return
        typed, rows = self._typed + character, self.choices.entries
        found = [row for row in rows if row.label.casefold().startswith(typed)]
        found += [row for row in rows if row.detail.casefold().startswith(typed)]
        bound = self.active_bindings.get(event.key)
        if bound and not (found or self._typed or bound.binding.action.startswith("pass_on")):
            return  # the dialog's own, such as j, k and q
        event.stop()
        self._typed, self._typed_at = typed, event.time
        self.choices.find(lambda row: row in found[:1])

    def action_move(self, by: int) -> None:
        self.choices.move(by)

    def action_enter(self) -> None:
        if chosen := self.choices.current:
            if self.menu_title:
                self._go_back()
            else:
                self._opened_from = chosen.label
            with self.state.saying_refusals():
                chosen.value()
            if self.state.phones:
                self.state.phones.tell_everyone()
            self.redraw()

    def on_choice_list_clicked(self, event: ChoiceList.Clicked) -> None:
        self.choices.go_to(event.index)
        if event.chain == 2:
            self.action_enter()

    def action_back(self) -> None:
        if self.menu_title:
            self._go_back()
        else:
            self.action_close()
