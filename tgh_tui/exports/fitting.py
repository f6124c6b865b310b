"""The largest type at which a sheet fits one page.

The page runs no script, so its height is worked out here. Lengths are in em, and follow the
styles in `sheet.html`; text is measured as Arial, which Helvetica and Liberation Sans match.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from tgh_tui.exports.page import Entry, Page

# In points, what A4 and Letter have in common inside the margins, less a little for error.
_WIDTH, _HEIGHT = 527, 718
_SIZES = [size / 4 for size in range(40, 19, -1)]
_READABLE = 7.25  # below this, descriptions go before the type shrinks further
_LINE, _HEADING, _GAP, _SPARE = 1.25, 2.6, 1.6, 3 * 1.9
_NARROWEST = 17  # for a column of entries


class Fit(NamedTuple):
    size: float  # points
    described: bool
    gear_share: float  # of the page's width
    gear_columns: int
    spell_columns: int


@lru_cache(maxsize=4096)
def _length(text: str) -> float:
    def width(letter: str) -> float:
        if letter in "\xa0 fijlrtI.,:;'!()/-":
            return 0.3
        if letter in "mwMW%@" or east_asian_width(letter) in "WF":
            return 0.87 if letter.isascii() else 1.2
        return 0.72 if letter.isupper() or not letter.isascii() else 0.55

    return sum(map(width, text))


@lru_cache(maxsize=4096)
def _lines(text: str, width: float, start: float = 0) -> int:
    lines, used = 0, start
    for paragraph in text.split("\n"):
        lines += 1
        for length in (_length(word) + 0.28 for word in paragraph.split(" ") if word):
            if used and used + length > width:
                lines, used = lines + 1, 0
            more, used = divmod(used + length, width)
            lines += int(more)
        used = 0
    return lines


def _boxes(entry: Entry) -> float:
    return sum(2.1 if box.label else 1.26 for box in entry.boxes)


def _entry(entry: Entry, width: float, described: bool) -> float:
    bold = (0.4 if entry.heading else 0.07) * _length(entry.name)
    words = f"{entry.name} {entry.detail}"
    lines = _lines(words, width, bold)
    if entry.boxes and bold + _length(words) + _boxes(entry) + 0.5 > width:
        lines += ceil(_boxes(entry) / width)
    text = 0.9 * _lines(entry.text, width / 0.9) if described and entry.text else 0
    return _LINE * (lines + text) + (0.83 if entry.heading else 0.53)


def _list(entries: Iterable[Entry], width: float, columns: int, described: bool) -> float:
    each = (width - _GAP * (columns - 1)) / columns
    heights = [_entry(entry, each, described) for entry in entries]
    # An entry is not split, so the columns come out uneven.
    return (sum(heights) + 0.6 * max(heights, default=0) * (columns - 1)) / columns


def _tallest(rows: Sequence[Sequence[str]], width: float) -> float:
    return 0.85 * _LINE * max((_lines(row[2], width / 0.85) for row in rows), default=0)


def _top(page: Page, width: float) -> float:
    name = 2.9 * _lines(page.name, (width - 18) / 2.9) + 3.6
    stats = 5.6 + _tallest(page.stats, width / 6 - 1.5)
    half = (width - _GAP) / 2
    main = 5.0 + _tallest(page.main_numbers, half / 3 - 1.3)
    rows = ceil(ceil(len(page.hp_boxes) / 5) / ((half - 1.4) // 6.7))
    numbers = _list((Entry(f"{a} {b}", c) for a, b, c in page.numbers), width, 3, False)
    return name + stats + max(main, 4.2 + 1.35 * rows) + 1.4 + numbers


def _height(page: Page, fit: Fit, notice: str) -> float:
    width = _WIDTH / fit.size
    left, right = ((width - _GAP) * share for share in (fit.gear_share, 1 - fit.gear_share))
    gear = _HEADING + _list(page.gear, left, fit.gear_columns, fit.described)
    others = sum(_HEADING + _list(entries, right, 1, False) for entries in page.others.values())
    spells = 0.0
    if page.spells:
        spells = _HEADING + _list(page.spells, width, fit.spell_columns, fit.described) + 2 * 1.9
    footer = 7.5 * _lines(notice, _WIDTH / 6) + 10
    return (_top(page, width) + max(gear, others) + _SPARE + spells) * fit.size + footer


def fit(page: Page, notice: str) -> Fit:
    """If even the smallest type is too large, the sheet runs on to another page."""
    tries = [(size, True) for size in _SIZES if size >= _READABLE]
    for size, described in (*tries, *((size, False) for size in _SIZES)):
        across = _WIDTH / size / (_NARROWEST + _GAP)
        spell_columns = 3 if described else max(3, int(across))
        fits = [
            Fit(size, described, share, columns, spell_columns)
            for share in (0.5, 0.4, 0.66)
            for columns in range(1, max(1, int(across * share + 0.2)) + 1)
        ]
        heights = {option: _height(page, option, notice) for option in fits}
        if plainest := next((option for option in fits if heights[option] <= _HEIGHT), None):
            return plainest
    return min(fits, key=heights.__getitem__)
