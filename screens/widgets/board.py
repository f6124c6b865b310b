"""The one Textual widget: it shows a frame of lines, and repaints only those that changed."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from screens.theme import style
from screens.widgets.lines import Line, Span, cells


class Board(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.frame: Sequence[Line] = []
        self._theme = "dark"

    def show(self, frame: Sequence[Line], theme: str) -> None:
        before, self.frame = self.frame, frame
        if theme != self._theme or len(before) != len(frame):
            self._theme = theme
            self.refresh()
        elif changed := [y for y, line in enumerate(frame) if line != before[y]]:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        line = self.frame[y] if y < len(self.frame) else []
        # Each change of style costs escape codes, so neighbours that look alike are joined.
        segments: list[Segment] = []
        for text, words, _ in line:
            look = style(self._theme, words)
            if segments and (segments[-1].style is look or _blends(text, look, segments[-1])):
                segments[-1] = Segment(segments[-1].text + text, segments[-1].style)
            elif text:
                segments.append(Segment(text, look))
        return Strip(segments).adjust_cell_length(self.size.width, style(self._theme, ""))

    def span_at(self, x: int, y: int) -> Span | None:
        for span in self.frame[y] if 0 <= y < len(self.frame) else ():
            x -= cells(span.text)
            if x < 0:
                return span
        return None


def _blends(text: str, look: Style, before: Segment) -> bool:
    """Spaces have no ink."""
    other = before.style
    assert other
    return text.isspace() and look.bgcolor == other.bgcolor and not (look.reverse or other.reverse)
