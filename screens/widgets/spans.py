"""Lines of styled text. Text is never parsed here, so `[cursed]` stays as it was typed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from textual import content
from textual.content import Content

from screens.theme import text_style


class Span(NamedTuple):
    text: str
    style: str = ""  # words for `theme.text_style`
    click: str = ""  # an action of the screen


Line = list[Span]


def to_content(lines: Iterable[Sequence[Span]]) -> Content:
    texts, spans, at = [], [], 0
    for line in lines:
        for text, words, _ in line:
            if words and text:
                spans.append(content.Span(at, at + len(text), text_style(words)))
            texts.append(text)
            at += len(text)
        texts.append("\n")
        at += 1
    return Content("".join(texts[:-1]), spans)


def click_at(line: Iterable[Span], x: int) -> str:
    for span in line:
        x -= cells(span.text)
        if x < 0:
            return span.click
    return ""


def hovering(line: Line, click: str) -> Line:
    """The line, with whatever the mouse would do lit up."""
    if not click:
        return line
    return [s._replace(style=f"hover {s.style}") if s.click == click else s for s in line]


def clamp(number: int, low: int, high: int) -> int:
    """`low` wins when the range is empty, as it is for an empty list."""
    return max(low, min(number, high))


def cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width_of(line: Iterable[Span]) -> int:
    return sum([cells(span.text) for span in line])


def clip(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def left(text: str, width: int) -> str:
    text = clip(text, width)
    return text + " " * (width - cells(text))


def right(text: str, width: int) -> str:
    """For numbers, which are never cut short."""
    return " " * (width - cells(text)) + text


def fit(line: Sequence[Span], width: int) -> Line:
    """Padded, or cut short with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, Span(" " * spare)] if spare else list(line)
    fitted: Line = []
    for span in line:
        if cells(span.text) >= width:
            return [*fitted, span._replace(text=left(span.text.rstrip() + "  ", width))]
        fitted.append(span)
        width -= cells(span.text)
    return fitted


def styled(line: Iterable[Span], style: str = "", click: str = "") -> Line:
    return [
        Span(s.text, f"{s.style} {style}" if style else s.style, s.click or click) for s in line
    ]


def row(line: Sequence[Span], width: int, chosen: bool = False, click: str = "") -> Line:
    """A line that can be picked."""
    return styled(fit(line, width), "chosen" if chosen else "", click)


def centred(line: Sequence[Span], width: int, shift: int = 0) -> Line:
    return [Span(" " * ((width - width_of(line) + 1 + shift) // 2)), *line]


def at_most(lines: Sequence[Line], count: int) -> list[Line]:
    """If some are left out, the last ends in an ellipsis."""
    if len(lines) <= count:
        return list(lines)
    if not count:
        return []
    last = lines[count - 1]
    is_marked = bool(last) and last[-1].text.endswith("…")
    return [*lines[: count - 1], last if is_marked else [*last, Span(" …", "dim")]]


def spread(start: Sequence[Span], end: Sequence[Span], width: int) -> Line:
    return [*fit(start, max(0, width - width_of(end))), *end]


@lru_cache(maxsize=4096)
def wrap(text: str, width: int, hanging: int = 0) -> tuple[str, ...]:
    """`hanging` cells are kept free on every line but the first, for an indent."""
    lines, width = [], max(2 + hanging, width)
    for paragraph in text.split("\n"):
        if cells(paragraph) <= width:
            lines.append(paragraph)
            continue
        line, used = "", 0
        for word in paragraph.split():
            for piece in chop_cells(word, width - hanging) if cells(word) >= width else (word,):
                room = width - hanging if lines else width
                if line and used + 1 + cells(piece) > room:
                    lines.append(line)
                    line, used = "", 0
                used += cells(piece) + (1 if line else 0)
                line = f"{line} {piece}" if line else piece
        lines.append(line)
    return tuple(lines)


def prose(text: str, width: int, style: str = "") -> list[Line]:
    return [[Span(line, style)] for line in wrap(text, width)] if text else []


def explained(head: Line, text: str, width: int) -> list[Line]:
    """A name, with its text running on from it."""
    if width_of(head) > width - 8:
        return [head, *([Span(f"  {part}", "dim")] for part in wrap(text, width - 2) if text)]
    first, *rest = wrap(f"{'#' * width_of(head)} {text}", width, 2)
    return [[*head, Span(first[width_of(head) :], "dim")], *([Span(f"  {t}", "dim")] for t in rest)]


def flow(spans: Iterable[Span], width: int, gap: str = "  ", wider: int = 0) -> list[Line]:
    """Whole phrases, as many to a line as fit. Lines after the first can be `wider`."""
    lines: list[Line] = []
    for span in spans:
        room = width + wider if len(lines) > 1 else width
        if lines and width_of(lines[-1]) + len(gap) + cells(span.text) <= room:
            lines[-1] += [Span(gap, "dim"), span]
        else:
            lines.append([span])
    return lines


def folded(spans: Sequence[Span], width: int, most: int, wider: int = 0) -> list[Line]:
    """`flow`, on one to `most` lines, ending in an ellipsis if whole phrases were left out."""
    if spans and most > 1 and wider and cells(spans[0].text) > width:
        return [[], *folded(spans, width + wider, most - 1)]
    return at_most(flow(spans, width, wider=wider) or [[]], most)


def spaced_out(blocks: Iterable[Sequence[Line]], roomy: bool) -> list[Line]:
    """One after another, with blank lines between if there is room."""
    lines: list[Line] = []
    for at, block in enumerate(blocks):
        if roomy and at:
            lines.append([])
        lines += block
    return lines
