"""The bars round a screen: the tabs and clock, the status line, and the keys in the footer."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.style import Style
from textual.strip import Strip

from rules.base.quantities import day_and_time
from rules.base.text import plural
from screens.keymap import Keymap, key_text
from screens.keys import ACTIONS, SCREENS
from screens.phones import waiting_text
from screens.state import AppState
from screens.widgets.panels import TextPanel, to_strip
from screens.widgets.spans import Line, Span, fit, hovering, prose, spread, width_of


class Key(NamedTuple):
    """A hint for a key that cannot be moved, such as Enter."""

    key: str
    label: str


Hint = str | tuple[str, str] | Key  # an action's id; that and another label for it; or a key
_STATUS_LINES = 8
_CLOCK_WIDTH = len(" Day 365 12:00  real dice ")


def hint_parts(hint: Hint, keymap: Keymap) -> tuple[str, str, str]:
    """The key as it is printed, its label, and what a click on it does."""
    if isinstance(hint, Key):
        return key_text(hint.key), hint.label, f"app.press({hint.key!r})"
    id, label = (hint, ACTIONS[hint].label) if isinstance(hint, str) else hint
    if id == "previous":
        return f"{keymap.shown(id)} {keymap.shown('following')}", label, "following"
    return keymap.shown(id), label, ACTIONS[id].call


class Bar(TextPanel):
    """Most keys change one, and it cannot be selected, so it is painted by the line API."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self._looks: dict[str, Style] = {}

    def notify_style_update(self) -> None:
        self._looks.clear()
        super().notify_style_update()

    def render_line(self, y: int) -> Strip:
        self.lines_for(width := self.size.width)
        line = fit(hovering(self.line_at(y), self.hovered), width)
        return to_strip(line, self.visual_style, self._looks)


def _clock_and_dice(state: AppState) -> Line:
    whose, tone = ("real", "warn") if state.real_dice else ("app", "dim")
    clock = Span(f"{day_and_time(state.play.clock)} ", "bold", "wait_for")
    line = [clock, Span(f" {whose} dice", tone, "dice")]
    if state.phones:
        joined = sum(map(bool, state.phones.seating.connected.values()))
        line.append(Span(f"  {plural(joined, 'phone')}", "note", ACTIONS["phones"].call))
    return line


def _names_width(keymap: Keymap) -> int:
    """Of every tab's key and name, with one space between tabs."""
    return sum(len(f" {keymap.shown(screen)} {ACTIONS[screen].label}") for screen in SCREENS)


def _tabs_fill(keymap: Keymap, width: int) -> bool:
    """Whether the tabs' names fit only if the clock goes down to the status line."""
    return 0 <= width - _names_width(keymap) < _CLOCK_WIDTH + len(SCREENS)


def _tabs(keymap: Keymap, current: str, width: int) -> Line:
    """Where the names do not fit, every tab keeps its key, and the current one its name."""
    spare = width - _names_width(keymap)
    roomy, tabs = spare >= len(SCREENS), list[Span]()
    for at, screen in enumerate(SCREENS):
        key, action = keymap.shown(screen), ACTIONS[screen]
        if screen == current:
            end = " " * (spare != 0 or screen != SCREENS[-1])
            tabs.append(Span(f" {key} {action.label}{end}", "accent bold reverse", action.call))
        else:
            gap = " " * (roomy or not at or SCREENS[at - 1] != current)
            tabs.append(Span(gap + key, "key", action.call))
            tabs += [Span(f" {action.label}{' ' * roomy}", "dim", action.call)] * (spare >= 0)
    return tabs


class TopBar(Bar):
    def update(self, state: AppState, current: str) -> None:
        game, clock = Span(f"{state.play.book.about.title}   ", "dim"), _clock_and_dice(state)

        def draw(width: int) -> list[Line]:
            tabs = _tabs(state.keymap, current, width)
            end = [] if _tabs_fill(state.keymap, width) else [*clock, Span(" ")]
            has_room = end and width_of([*tabs, game, *end]) < width
            return [spread(tabs, [game, *end] if has_room else end, width)]

        self.show(draw)


class StatusLine(Bar):
    """The latest message, which grows upwards if it is long; or else what is on offer."""

    def update(self, state: AppState, offer_key: str = "", with_clock: bool = False) -> None:
        text, tone = state.message
        offers = state.offers()[:3] if offer_key and not text else []
        line = [Span(f"{offer_key} ", "key bold", "offer(0)")] if offers else []
        for at, offer in enumerate(offers):
            line += [Span("  ·  ", "dim")] if at else []
            line.append(Span(offer.label, "dim" if at else "note", f"offer({at})"))
        waiting = waiting_text(state.phones) if state.phones else ""
        if waiting:
            key, call = state.keymap.shown("phones"), ACTIONS["phones"].call
            line = [Span(f" {key} ", "key bold reverse", call), Span(f" {waiting}", "warn", call)]

        def draw(width: int) -> list[Line]:
            lines = prose(text, width, tone)
            if len(lines) > _STATUS_LINES:
                lines[_STATUS_LINES - 1 :] = [[Span("…", tone)]]
            if waiting:
                return [*lines, fit(line, width)]
            clock = [Span("  "), *_clock_and_dice(state)]
            shown = with_clock and _tabs_fill(state.keymap, width + self.gutter.width)
            if not shown or (lines and width_of([*lines[-1], *clock]) > width):
                return lines or [fit(line, width)]
            return [*lines[:-1], spread(lines[-1] if lines else line, clock, width)]

        self.show(draw)


class KeyFooter(Bar):
    """Textual's own footer rebuilds its children whenever the focus moves, which is too slow."""

    def update(self, keymap: Keymap, hints: Sequence[Hint], last: Sequence[Hint] = ()) -> None:
        """As many whole hints as fit, and always the `last`."""

        def spans(hint: Hint) -> Line:
            key, label, click = hint_parts(hint, keymap)
            return (
                [Span(f" {key}", "key bold", click), Span(f" {label} ", "", click)] if key else []
            )

        def draw(width: int) -> list[Line]:
            line, end = list[Span](), [span for hint in last for span in spans(hint)]
            room = width - width_of(end)
            for each in map(spans, hints):
                room -= width_of(each)
                if room < -1:  # its last space can go
                    break
                line += each
            if width_of([*line, *end]) > width:
                line[-1] = line[-1]._replace(text=line[-1].text.rstrip())
            return [spread(line, end, width)]

        self.show(draw)
