"""A modal screen that dims what is behind it once, and not again for each of its own repaints."""

from typing import Any, Self

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.screen import ModalScreen
from textual.strip import Strip

_FAINT = Style(dim=True, bold=False, reverse=False)


class DimmingScreen(ModalScreen[Any], inherit_bindings=False):
    _backdrop: list[Strip] | None = None

    def refresh(self, *regions: Region, **options: Any) -> Self:
        if regions:  # which is how the screen behind says that it has changed
            self._backdrop = None
        return super().refresh(*regions, **options)

    def on_screen_suspend(self) -> None:
        self._backdrop = None

    def render_line(self, y: int) -> Strip:
        (width, height), lines = self.size, self._backdrop
        if not lines or (lines[0].cell_length, len(lines)) != (width, height):
            lines = [*map(super().render_line, range(height))]
            if self.app.current_theme.ansi:  # whose colours cannot be blended
                lines = [Strip(Segment.apply_style(line, post_style=_FAINT)) for line in lines]
            self._backdrop = lines
        # While the window is being resized, a line can be asked for before the size is known.
        return lines[y] if y < height else Strip.blank(width)
