"""The two ways in which lines reach the screen: as Textual's text, or through its line API."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Region, Size
from textual.reactive import Reactive
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from screens.theme import text_style
from screens.widgets.spans import Line, Span, click_at, fit, hovering, to_content

Draw = Callable[[int], list[Line]]  # the lines for a width


class Quiet(Widget):
    """Spares Textual two habits that would each cost a key another frame."""

    # It would lay the whole screen out again whenever this changed,
    virtual_size = Reactive(Size(0, 0), layout=False, repaint=False)
    _scrolled_for: object = None

    # and repaint the scrollbar after every layout.
    def _scroll_update(self, virtual_size: Size) -> None:
        if (virtual_size.height, self.container_size) != self._scrolled_for:
            self._scrolled_for = (virtual_size.height, self.container_size)
            super()._scroll_update(virtual_size)


class Stack(Vertical):
    """Holds other widgets, and has no border or text of its own to paint."""

    BLANK = True


class Page(VerticalScroll, Quiet, can_focus=False):
    """A box whose contents scroll, by the wheel or by its screen's keys."""


def set_titles(widget: Widget, title: Line | str, subtitle: Line | str = "") -> None:
    """Put words on a border. Textual's own properties would repaint all that is inside it."""
    words = [[Span(each)] if isinstance(each, str) else each for each in (title, subtitle)]
    before = getattr(widget, "titles_shown", (None, None))
    widget.titles_shown = words  # type: ignore[attr-defined]
    edges = {"_border_title": 0, "_border_subtitle": widget.outer_size.height - 1}
    for (name, y), line, was in zip(edges.items(), words, before, strict=True):
        if line != was:
            setattr(widget, name, to_content([line]).split(allow_blank=True)[0] or None)
            edge = Region(0, max(0, y), widget.outer_size.width, 1)
            widget.refresh(edge.translate(-widget.content_offset))


def to_strip(line: Line, base: Style, looks: dict[str, RichStyle]) -> Strip:
    """`looks` caches what the words of a style come to on this `base`."""
    segments: list[Segment] = []
    for text, words, _ in line:
        if words not in looks:
            looks[words] = (base + Style.parse(text_style(words))).rich_style
        look = looks[words]
        # Each change of style costs escape codes, so neighbours that look alike are joined.
        if segments and segments[-1].style is look:
            segments[-1] = Segment(segments[-1].text + text, look)
        elif text:
            segments.append(Segment(text, look))
    return Strip(segments)


class Clickable(Quiet):
    """Lights up the span under the mouse, and runs its action on a click."""

    hovered = ""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.set_reactive(Widget.auto_links, False)

    def line_at(self, y: int) -> Line:
        raise NotImplementedError

    def _click_under(self, event: events.MouseEvent) -> str:
        at = event.get_content_offset(self)
        return click_at(self.line_at(at.y), at.x) if at is not None else ""

    def _hover(self, click: str) -> None:
        if click != self.hovered:
            self.hovered = click
            self.refresh()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._click_under(event))

    def on_leave(self) -> None:
        self._hover("")

    async def on_click(self, event: events.Click) -> None:
        dragged = self.text_selection is not None and event.chain == 1
        if not dragged and (click := self._click_under(event)):
            event.prevent_default()  # or a second click would select the text
            await self.screen.run_action(click)


class TextPanel(Clickable):
    """Text that is drawn to fit the panel's width, and can be selected."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw: Draw = lambda width: []
        self._width, self.lines = 0, list[Line]()

    def show(self, draw: Draw) -> None:
        before, self._draw = self.lines, draw
        if not self._width:
            return
        self.lines = draw(self._width)
        if self.lines != before:
            # Textual keeps a height for each window size, and the new text may not fit those.
            self._box_model_cache.clear()
            self.refresh(layout=len(self.lines) != len(before) and self.styles.auto_dimensions)

    def lines_for(self, width: int) -> list[Line]:
        if width != self._width:
            self._width, self.lines = width, self._draw(width) if width else []
        return self.lines

    def line_at(self, y: int) -> Line:
        return self.lines[y] if y < len(self.lines) else []

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines_for(width))

    def render(self) -> Content:
        return to_content(hovering(line, self.hovered) for line in self.lines_for(self.size.width))


class LinePanel(ScrollView, Clickable, can_focus=False, inherit_bindings=False):
    """Dense rows that scroll. Only those in sight are drawn, and only changes repaint."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._painted: dict[int, Line] = {}
        self._looks: dict[str, RichStyle] = {}

    @property
    def line_width(self) -> int:
        return self.container_size.width - 1  # the scrollbar's

    def row_at(self, index: int) -> Line:
        """A line of the whole, as it would be with no scrolling."""
        raise NotImplementedError

    def line_at(self, y: int) -> Line:
        index = y + self.scroll_offset.y
        return self.row_at(index) if index < self.virtual_size.height else []

    def set_length(self, count: int) -> None:
        if count != self.virtual_size.height:
            self.virtual_size = Size(0, count)
            self._scroll_update(self.virtual_size)

    def keep_in_sight(self, rows: Sequence[int], height: int) -> None:
        """Scroll no further than it takes. `height` may be ahead of the layout."""
        top = min(max(self.scroll_offset.y, rows[-1] + 1 - height), rows[0])
        self.jump_to(min(top, self.virtual_size.height - height))

    def jump_to(self, top: int) -> None:
        top = max(0, top)
        if top != self.scroll_offset.y:
            self.set_scroll(None, top)
            self.scroll_target_y = top
            self.watch_scroll_y(-1, top)

    def repaint_changes(self) -> None:
        changed = [y for y, line in self._painted.items() if line != self.line_at(y)]
        if changed:
            width = self.size.width
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def notify_style_update(self) -> None:
        self._looks.clear()
        super().notify_style_update()

    def on_resize(self) -> None:
        self._painted = {y: line for y, line in self._painted.items() if y < self.size.height}
        self.fit_to_size()
        self.vertical_scrollbar.position = self.scroll_y

    def fit_to_size(self) -> None:
        """Lay the lines out again, if the size is not the one that they were made for."""

    def render_lines(self, crop: Region) -> list[Strip]:
        self.fit_to_size()  # the news of a resize comes only after a frame has been painted
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = self._painted[y] = self.line_at(y)
        line = fit(hovering(line, self.hovered), self.line_width)
        return to_strip(line, self.visual_style, self._looks)


class SelectablePanel(LinePanel):
    """Its text can be selected with the mouse, and copied."""

    ALLOW_SELECT = True
    _is_painting = False

    def render_lines(self, crop: Region) -> list[Strip]:
        """Offsets double a line's cost, and Textual reads them only from a lone `render_line`."""
        self._is_painting = True
        strips = super().render_lines(crop)
        self._is_painting = False
        return strips

    def render_line(self, y: int) -> Strip:
        strip, index = super().render_line(y), y + self.scroll_offset.y
        if self.text_selection and (span := self.text_selection.get_span(index)):
            start, end = span[0], strip.cell_length if span[1] < 0 else span[1]
            chosen = strip.crop(start, end)
            look = self.screen.get_component_rich_style("screen--selection")
            chosen = Strip([s._replace(style=look) for s in chosen], chosen.cell_length)
            strip = Strip.join([strip.crop(0, start), chosen, strip.crop(end)])
        return strip if self._is_painting else strip.apply_offsets(0, index)

    def get_selection(self, selection: Selection) -> tuple[str, str] | None:
        rows = map(self.row_at, range(self.virtual_size.height))
        text = selection.extract("\n".join("".join(s.text for s in row) for row in rows))
        return "\n".join(line.strip(" ▏│") for line in text.splitlines()), "\n"
