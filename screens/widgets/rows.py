"""Lines that are handed over whole, of which only those that changed are painted again."""

from screens.widgets.panels import Draw, LinePanel
from screens.widgets.spans import Line


class Rows(LinePanel):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw: Draw = lambda width: []
        self.lines: list[Line] = []
        self._cursor: int | None = None
        self._drawn_at: object = None

    def show(self, draw: Draw, cursor: int | None = None) -> None:
        """`cursor` is a line to keep in sight."""
        self._draw, self._cursor = draw, cursor
        width, height = self._drawn_at = self.container_size
        self.lines = draw(width - 1) if width else []
        self.set_length(len(self.lines))
        if cursor is not None and height:
            self.keep_in_sight([cursor], height)
        self.repaint_changes()

    def row_at(self, index: int) -> Line:
        return self.lines[index] if index < len(self.lines) else []

    def fit_to_size(self) -> None:
        if self._drawn_at != self.container_size:
            self.show(self._draw, self._cursor)
