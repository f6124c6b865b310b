"""A report's sections as lines that fit the terminal. Rich's tables take 20 times as long."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

from rules.base.reports import Section

_GAP = "  "


def terminal_width() -> int:
    """Even when the output goes through a pager."""
    if (stated := os.environ.get("COLUMNS", "")).isdecimal() and int(stated[:6]):
        return int(stated[:6])
    for descriptor in (1, 2, 0):
        with suppress(OSError):
            return os.get_terminal_size(descriptor).columns or 80
    return 80


def lay_out(sections: Sequence[Section], width: int) -> Iterator[tuple[str, str]]:
    """Each line, with "title", "header" or its row's tone."""
    for at, section in enumerate(sections):
        if section.title:
            title = f"\n{section.title}" if at else section.title
            yield from ((line, "title") for line in _wrapped(title, width))
        if section.text:
            yield from ((line, "") for line in _wrapped(section.text, width))
        if section.rows:
            rows: list[tuple[Sequence[str], str]] = [(r.cells, r.tone) for r in section.rows]
            yield from _table([(section.header, "header")] * bool(section.header) + rows, width)


def _table(rows: list[tuple[Sequence[str], str]], width: int) -> Iterator[tuple[str, str]]:
    columns = zip_longest(*(cells for cells, _ in rows), fillvalue="")
    widths = [max(map(_width, "\n".join(column).split("\n"))) or 1 for column in columns]
    widths = _narrowed(widths, width - len(_GAP) * (len(widths) - 1))
    for cells, style in rows:
        for parts in zip_longest(*map(_wrapped, cells, widths), fillvalue=""):
            yield _GAP.join(map(_padded, parts, widths)).rstrip(), style


def _narrowed(widths: list[int], room: int) -> list[int]:
    """The widest columns give way, until all fit."""
    most = max(1, min(room, max(widths, default=0)))
    while most > 1 and sum(min(width, most) for width in widths) > room:
        most -= 1
    return [min(width, most) for width in widths]


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _wrapped(text: str, width: int) -> list[str]:
    """Broken between words, or within one that is longer than a line."""
    lines = []
    for line in text.expandtabs().split("\n"):
        start = 0
        while _width(ahead := line[start : start + 8 * width + 8]) > width:
            fits = width if ahead.isascii() else max(1, len(chop_cells(ahead, width)[0]))
            kept = ahead[: ahead.rfind(" ", 0, fits + 1) + 1].rstrip(" ") or ahead[:fits]
            lines.append(kept)
            start += len(ahead) - len(ahead[len(kept) :].lstrip(" "))
        lines.append(line[start:])
    return lines
