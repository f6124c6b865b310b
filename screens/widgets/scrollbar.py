"""A scrollbar half a cell wide, so that it never touches the text beside it."""

from typing import Any

from rich.segment import Segment, Segments
from rich.style import Style
from textual.scrollbar import ScrollBarRender


class SlimScrollBar(ScrollBarRender):
    @classmethod
    def render_bar(cls, *args: Any, **options: Any) -> Segments:
        bar = super().render_bar(*args, **options)
        if options["vertical"]:
            grab = {"@mouse.down": "grab"}
            style = Style(color=options["bar_color"], bgcolor=options["back_color"], meta=grab)
            thumb = Segment("▐" * options["thickness"], style)
            bar.segments = [thumb if s.style and s.style.meta == grab else s for s in bar.segments]
        return bar
