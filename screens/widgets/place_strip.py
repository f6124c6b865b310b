"""One line on where the party is: the place, the turns spent, the next check and the light."""

from math import ceil

from rules.base.quantities import MINUTE, TURN, span
from rules.base.text import plural
from rules.views.exploring import Whereabouts, whereabouts
from screens.state import AppState
from screens.widgets.panels import TextPanel
from screens.widgets.spans import Line, Span, spread, styled


def _turns(seconds: int) -> str:
    """How many times to pass a turn before it comes."""
    return span(seconds) if seconds > 12 * TURN else plural(ceil(seconds / TURN), "turn")


def _line(now: Whereabouts, light_key: str, width: int, is_read: bool) -> Line:
    """Until the adventure `is_read`, it is not known whether the place has light of its own."""
    facts = [Span(f"{plural(now.turns, 'turn')} spent", "", "wait_for")]
    is_dark = is_read and not now.is_lit
    if now.problem:
        facts.append(Span("cannot be read", "warn", "show('adventure')"))
    elif now.next_check:
        soon = "warn" if now.next_check <= TURN else ""
        facts.append(Span(f"check in {_turns(now.next_check)}", soon))
    if is_dark:
        facts.append(Span(f"IN THE DARK: {light_key} lights", "bold", "light"))
    elif is_read and now.light_left is None:
        facts.append(Span("lit", "good"))
    elif is_read and now.light_left is not None:
        left = span(ceil(now.light_left / MINUTE) * MINUTE)
        facts.append(Span(f"light ~{left}", "good" if now.light_left > TURN else "warn"))
    end = [each for fact in facts for each in (Span(" · ", "dim"), fact)][1:]
    place = [Span(f" {now.place}", "accent bold", "show('adventure')")]
    line = spread(place, [Span("  "), *end, Span(" ")], width)
    return styled(line, "bad reverse") if is_dark else line


class PlaceStrip(TextPanel):
    """It takes no room while the party is in no place."""

    ALLOW_SELECT = False
    _reads_file = False  # not before the first frame

    def update(self, state: AppState) -> int:
        """Returns how many rows it takes."""
        now = whereabouts(state.play, self._reads_file) if state.party.adventure else None
        self.display = now is not None
        if now is None:
            return 0
        if not self._reads_file:
            self.call_after_refresh(self._read_file, state)
        key, is_read = state.keymap.shown("light"), self._reads_file
        self.show(lambda width: [_line(now, key, width, is_read)])
        return 1

    def _read_file(self, state: AppState) -> None:
        PlaceStrip._reads_file = True
        self.update(state)
