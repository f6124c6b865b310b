"""Styled lines of exact widths. Text is never parsed here, so `[cursed]` stays as it was typed."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

Click = tuple[str, Any]  # an action, and its argument


class Span(NamedTuple):
    text: str
    style: str = ""
    click: Click | None = None


Line = list[Span]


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
    text = clip(text, width)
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


def padded(lines: Sequence[Line], height: int) -> list[Line]:
    """Exactly `height` lines: the first, and then blank ones."""
    blank: Line = []
    return [*lines[:height], *[blank] * (height - len(lines))]


def styled(line: Iterable[Span], style: str = "", click: Click | None = None) -> Line:
    return [
        Span(s.text, f"{s.style} {style}" if style else s.style, s.click or click) for s in line
    ]


def row(line: Sequence[Span], width: int, chosen: bool = False, click: Click | None = None) -> Line:
    """A line that can be picked."""
    return styled(fit(line, width), "chosen" if chosen else "", click)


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


def flow(spans: Iterable[Span], width: int, gap: str = "  ", wider: int = 0) -> list[Line]:
    """Whole phrases, as many to a line as fit. Lines after the first can be `wider`."""
    lines: list[Line] = []
    for span in spans:
        between = " " if lines and lines[-1][-1].text.endswith(",") else gap
        room = width + wider if len(lines) > 1 else width
        if lines and width_of(lines[-1]) + len(between) + cells(span.text) <= room:
            lines[-1] += [Span(between), span]
        else:
            lines.append([span])
    return lines


def folded(spans: Iterable[Span], width: int, most: int, wider: int = 0) -> list[Line]:
    """`flow`, on one to `most` lines, ending in an ellipsis if whole phrases were left out."""
    lines = flow(spans, width, wider=wider) or [[]]
    if len(lines) > most:
        del lines[most:]
        lines[-1].append(Span(" …", "dim"))
    return lines


def spaced_out(blocks: Iterable[Sequence[Line]], roomy: bool) -> list[Line]:
    """One after another, with blank lines between if there is room."""
    lines: list[Line] = []
    for at, block in enumerate(blocks):
        if roomy and at:
            lines.append([])
        lines += block
    return lines


def _edge(corners: str, start: Sequence[Span], end: Sequence[Span], width: int, style: str) -> Line:
    def spaced(spans: Sequence[Span], room: int) -> Line:
        if not spans or room < 4:
            return []
        return [Span(" "), *fit(spans, min(room - 2, width_of(spans))), Span(" ")]

    first = spaced(start, width - 3)
    last = spaced(end, width - 4 - width_of(first))
    rule = "─" * (width - 3 - width_of(first) - width_of(last))
    return [
        Span(corners[0], style),
        *first,
        Span(rule, style),
        *last,
        Span(f"─{corners[1]}", style),
    ]


def box(
    title: str | Sequence[Span],
    lines: Sequence[Line],
    width: int,
    height: int | None = None,
    aside: str | Sequence[Span] = "",
    foot: str | Sequence[Span] = "",
    lit: bool = False,
) -> list[Line]:
    """A frame round lines that are `width - 4` wide."""

    def spans(text: str | Sequence[Span], style: str) -> Sequence[Span]:
        return ([Span(text, style)] if text else []) if isinstance(text, str) else text

    style = "accent" if lit else "border"
    inner = len(lines) if height is None else height - 2
    body = padded(lines, inner)
    start, end = Span("│ ", style), Span(" │", style)
    return [
        _edge("╭╮", spans(title, "accent bold"), spans(aside, "dim"), width, style),
        *([start, *fit(line, width - 4), end] for line in body),
        _edge("╰╯", [], spans(foot, "dim"), width, style),
    ]


def notice(title: str, text: str, width: int, height: int) -> list[Line]:
    """A box with nothing to show but why."""
    return box(title, prose(text, width - 4, "dim"), width, height)


def beside(*columns: Sequence[Line]) -> list[Line]:
    """Each column's first line gives its width."""
    blanks = [[Span(" " * width_of(column[0]))] if column else [] for column in columns]
    return [
        [
            span
            for column, blank in zip(columns, blanks, strict=True)
            for span in (column[y] if y < len(column) else blank)
        ]
        for y in range(max(map(len, columns)))
    ]


def cut(line: Sequence[Span], start: int, end: int) -> Line:
    """The cells from `start` to `end`. Half of a wide character becomes a space."""
    kept, at = [], 0
    for span in line:
        text, size = span.text, cells(span.text)
        if at + size > start and at < end:
            wanted = min(end, at + size) - max(start, at)
            text = set_cell_size(text, min(size, end - at))
            while cells(text) > wanted:
                text = text[1:]
            kept.append(Span(" " * (wanted - cells(text)) + text, span.style))
        at += size
    return kept


def overlay(frame: list[Line], patch: Sequence[Line], x: int, y: int) -> None:
    for at, line in enumerate(patch, y):
        if 0 <= at < len(frame):
            under = frame[at]
            frame[at] = [*cut(under, 0, x), *line, *cut(under, x + width_of(line), 10_000)]


def window(count: int, at: int, size: int, top: int = 0) -> range:
    """The `size` rows to show, scrolled from `top` no further than it takes to show row `at`."""
    top = max(0, min(top, at, count - size), at - size + 1)
    return range(top, min(count, top + size))


def more(shown: range, count: int) -> str:
    """What is out of sight above and below."""
    hidden = (("↑", shown.start), ("↓", count - shown.stop))
    return "  ".join(f"{arrow} {number} more" for arrow, number in hidden if number > 0)
