"""Terminal frames as one SVG: a still, or a recording that loops.

Boxes and blocks are drawn as shapes, so they join up in whatever monospaced font the reader has.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate, groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

_WIDTH, _HEIGHT, _MARGIN = 8, 16, 10  # of a cell, and round them all
_FONT = "13.3px ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace"
# Each is the left, top, width and height of a rectangle in the cell.
_BLOCKS = {chr(0x2580 + n): (0, 16 - 2 * n, 8, 2 * n) for n in range(1, 9)}
_BLOCKS |= {chr(0x2590 - n): (0, 0, n, 16) for n in range(1, 8)}
_BLOCKS |= {"▀": (0, 0, 8, 8), "━": (0, 7, 8, 2), "┃": (3, 0, 2, 16)}
# Each is a path from the cell's top left.
_STROKES = {
    "│": "m4 0v16",
    "╭": "m8 8q-4 0-4 4v4",
    "╮": "m0 8q4 0 4 4v4",
    "╰": "m8 8q-4 0-4-4v-4",
    "╯": "m0 8q4 0 4-4v-4",
    "├": "m4 0v16m0-8h4",
    "┤": "m4 0v16m0-8h-4",
    "┏": "m8 8h-4v8",
    "┓": "m0 8h4v8",
    "┗": "m8 8h-4v-8",
    "┛": "m0 8h4v-8",
}


class Frame(NamedTuple):
    rows: Sequence[Sequence[Segment]]
    seconds: float = 0


def _colours(style: Style, background: str) -> tuple[str, str]:
    ink, paper = (c.get_truecolor().hex if c else background for c in (style.color, style.bgcolor))
    return (paper, ink) if style.reverse else (ink, paper)


def _kind(letter: str) -> str:
    """Letters of one kind are drawn together."""
    return "text" if letter.isascii() else letter


def _text(text: str, x: int, ink: str, style: Style) -> str:
    looks = {"b": style.bold, "i": style.italic, "u": style.underline, "s": style.strike}
    classes = " ".join(name for name, is_on in looks.items() if is_on)
    place = f'x="{x}" y="12" textLength="{cell_len(text) * _WIDTH}" fill="{ink}"'
    return f"<text {place}{f' class={classes!r}' * bool(classes)}>{escape(text, False)}</text>"


def _row(segments: Sequence[Segment], background: str) -> str:
    papers, fills, strokes = (defaultdict[str, str](str) for _ in range(3))
    texts, x = [], 0
    for words, style, _ in Segment.simplify(segments):
        assert style
        ink, paper = _colours(style, background)
        if paper != background:
            papers[paper] += f"M{x} 0h{cell_len(words) * _WIDTH}v{_HEIGHT}H{x}z"
        for kind, letters in groupby(words, _kind):
            run = "".join(letters)
            width, starts = cell_len(run) * _WIDTH, range(x, x + len(run) * _WIDTH, _WIDTH)
            if kind in _BLOCKS:
                left, top, wide, tall = _BLOCKS[kind]
                shapes = [(x, width)] if wide == _WIDTH else [(at + left, wide) for at in starts]
                fills[ink] += "".join(f"M{at} {top}h{w}v{tall}H{at}z" for at, w in shapes)
            elif kind == "─":
                strokes[ink] += f"M{x} 8h{width}"
            elif kind in _STROKES:
                strokes[ink] += "".join(f"M{at} 0{_STROKES[kind]}" for at in starts)
            elif run.strip():
                indent = len(run) - len(run.lstrip())
                texts.append(_text(run.strip(), x + indent * _WIDTH, ink, style))
            x += width
    filled = [*papers.items(), *fills.items()]
    parts = [f'<path class="f" fill="{colour}" d="{path}"/>' for colour, path in filled]
    parts += (f'<path fill="none" stroke="{ink}" d="{path}"/>' for ink, path in strokes.items())
    return "".join(parts + texts)


def _timing(frames: Sequence[Frame]) -> Iterator[str]:
    """Where nothing moves, as in print or by the reader's wish, the first frame stays."""
    ends = list(accumulate(frame.seconds for frame in frames))
    yield "@media (prefers-reduced-motion:no-preference){"
    for at, (start, end) in enumerate(zip([0, *ends], ends, strict=False)):
        shown, hidden = (f"{100 * moment / ends[-1]:.2f}%" for moment in (start, end))
        yield f"#f{at}{{animation:f{at} {ends[-1]:.1f}s step-end infinite}}"
        yield f"@keyframes f{at}{{{shown}{{opacity:1}}{hidden},to{{opacity:0}}}}"
    yield "}"


def svg(frames: Sequence[Frame], background: str, title: str) -> str:
    """A row that several frames share is written once."""
    rows: dict[str, int] = {}
    groups = []
    for at, frame in enumerate(frames):
        ids = (rows.setdefault(_row(row, background), len(rows)) for row in frame.rows)
        uses = "".join(f'<use href="#r{id}" y="{y * _HEIGHT}"/>' for y, id in enumerate(ids))
        groups.append(f'<g id="f{at}" opacity="{int(not at)}">{uses}</g>')
    width = sum(segment.cell_length for segment in frames[0].rows[0]) * _WIDTH + 2 * _MARGIN
    height = len(frames[0].rows) * _HEIGHT + 2 * _MARGIN
    lines = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" viewBox="0 0 {width} {height}">',
        f"<title>{escape(title)}</title>",
        f"<style>text{{font:{_FONT};white-space:pre}}.f{{shape-rendering:crispEdges}}",
        ".b{font-weight:700}.i{font-style:italic}",
        ".u{text-decoration:underline}.s{text-decoration:line-through}",
        *(_timing(frames) if len(frames) > 1 else ()),
        f'</style><rect width="{width}" height="{height}" rx="8" fill="{background}"/><defs>',
        *(f'<g id="r{id}">{row}</g>' for row, id in rows.items()),
        f'</defs><g transform="translate({_MARGIN} {_MARGIN})">',
        *groups,
        "</g></svg>\n",
    )
    return "\n".join(lines)
