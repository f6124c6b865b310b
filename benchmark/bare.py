"""The peer: a bare Textual app with a footer, whose key changes one line."""

from typing import ClassVar

from textual.app import App, ComposeResult
from textual.binding import BindingType
from textual.widgets import Footer, Static


class Bare(App[None]):
    BINDINGS: ClassVar[list[BindingType]] = [("space", "count", "one more")]

    def __init__(self) -> None:
        super().__init__()
        self.line, self.count = Static("Count 0"), 0

    def compose(self) -> ComposeResult:
        yield self.line
        yield Footer()

    def action_count(self) -> None:
        self.count += 1
        self.line.update(f"Count {self.count}")
