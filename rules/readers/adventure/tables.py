"""The rows and the die of a random table, from a Markdown table or a numbered list."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple

from rules.base.dice import parse
from rules.base.errors import Refused
from rules.base.text import plain
from rules.readers.adventure.markup import Span, bare, cells

_RESULTS = (
    r"(?P<low>[0-9]{1,4})(?:(?: ?[-–—−‑]{1,2} ?| to |, ?| or |/)(?P<high>[0-9]{1,4})(?![0-9d]))?"
    r"(?:(?P<up>\+| or (?:more|higher))|(?P<down> or (?:less|lower)))?"
)
_CELL = re.compile(rf"{_RESULTS}[.)]?")
_ITEM = rf" {{0,3}}(?:[-*+] )?\**{_RESULTS}"
_MARKED = re.compile(rf"{_ITEM}\**(?:[.):]\**(?:[ \t]+|(?=[^\W\d]))|\t)")
_PASTED = re.compile(rf"\s*+{_ITEM}\**(?:[.):]\**\s*|\s+(?:[-–—] )?)")
_DIE = re.compile(r"(?<![a-z0-9])[0-9]{0,2}d(?:[0-9]{1,4}|%)(?: ?\+ ?[0-9]?d?[0-9]+)?", re.I)
_NO_DIE = re.compile(r"(?:level|lvl|room|area|hd|day|year|score|hex|key|qty|xp|turn|round)s?", re.I)
_INTRODUCTION = re.compile(r"\broll\b|^\W*[0-9]?d[0-9]+\W*$|^\^[\w-]+$|^[-*_ ]+$", re.IGNORECASE)


class Row(NamedTuple):
    low: int
    high: int
    cells: list[Span]


class Layout(NamedTuple):
    """A table whose entries are yet to be read."""

    start: int
    end: int
    caption: str
    dice: str
    rows: list[Row]


def _number(digits: str) -> int:
    return int(digits) or (10 ** len(digits) if len(digits) > 1 else 0)


def _possible(dice: str) -> list[int]:
    if dice in ("d66", "d666"):
        return [int("".join(digits)) for digits in product("123456", repeat=len(dice) - 1)]
    least, most = parse(dice).extremes
    return list(range(least, most + 1))


def _die_in(words: str) -> str:
    try:
        dice = parse(found[0]) if (found := _DIE.search(words)) else None
    except Refused:
        return ""
    return dice.text if dice and dice.on_highest <= 10_000 else ""


def _die_for(rows: list[Row]) -> str:
    low, high = min(row.low for row in rows), max(row.high for row in rows)
    ends = "".join(f"{row.low}{row.high}" for row in rows)
    if (low, high) in ((11, 66), (111, 666)) and not ends.strip("123456"):
        return f"d{high}"
    if 1 < low < 6 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    return parse(f"1-{high}" if high in (66, 666) else f"d{max(high, 1)}").text


def _with_zero_as(top: int, first: Row) -> list[Row]:
    """The first row of a table that is numbered from 0, which its die shows for `top`."""
    rest = [first._replace(low=1)] if 0 < first.high < top else []
    return [first._replace(low=top, high=top), *rest]


def _layout(
    span: Span, caption: str, found: list[tuple[re.Match[str], list[Span]]], stated: str, hint: str
) -> Layout:
    """A `stated` die is the table's. One in the `hint` is, if it fits the rows."""
    rows = [Row(_number(m["low"]), _number(m["high"] or m["low"]), spans) for m, spans in found]
    if rows[-1].high == 0:  # a d10 shows 0 for 10
        rows[-1] = rows[-1]._replace(low=rows[-1].low or 10, high=10)
    is_open = found[0][0]["down"] or found[-1][0]["up"]
    could_be_d10 = not is_open and _die_in(stated) in ("", "d10", "1d10")
    if rows[0].low == 100 and len(rows) > 1 and rows[1].low < 100:  # 00 to 99
        rows[:1] = _with_zero_as(100, rows[0])
    elif (rows[0].low, rows[-1].high) == (0, 9) and could_be_d10:
        rows[:1] = _with_zero_as(10, rows[0])
    ends = (min(row.low for row in rows), max(row.high for row in rows))
    fitting = (d for d in map(_die_in, _DIE.findall(hint)[:9]) if d and parse(d).extremes == ends)
    dice = _die_in(stated) or next(fitting, "") or _die_for(rows)
    least, most = parse(dice).extremes
    if found[0][0]["down"]:
        rows[0] = rows[0]._replace(low=min(least, rows[0].low))
    if found[-1][0]["up"]:
        rows[-1] = rows[-1]._replace(high=max(most, rows[-1].high))
    return Layout(*span, caption, dice, rows)


def from_grid(text: str, lines: list[Span], hint: str) -> Layout | None:
    """A Markdown table, given its lines, if its first column is die results."""
    header = [bare(text[slice(*span)]) for span in cells(text, *lines[0])]
    if len(header) < 2 or _NO_DIE.fullmatch(header[0]):
        return None
    # A long table may be folded into several pairs of columns.
    firsts = [at for at, label in enumerate(header) if label == header[0] and (label or not at)]
    grid = [cells(text, *line) for line in lines[2:]]
    found, others = [], 0
    for first, stop in zip(firsts, [*firsts[1:], None], strict=True):
        for row in grid:
            label = plain(bare(text[slice(*row[first])])) if first < len(row) else ""
            if results := _CELL.fullmatch(label):
                found.append((results, row[first + 1 : stop]))
            else:
                others += bool(label)
    if not found or (others and not (_DIE.search(header[0]) and others < len(found))):
        return None
    return _layout((lines[0][0], lines[-1][1]), header[1], found, header[0], hint)


def from_list(text: str, title: str, pasted: bool, any_prose: bool) -> Layout | None:
    """A numbered list with nothing beside it but a word on how to roll, or else `any_prose`."""
    found: list[tuple[re.Match[str], list[Span]]] = []
    hint, start, after_blank = [title], 0, False
    for line in re.finditer(r"(?m)^.*$", text):
        if not line[0].strip():
            after_blank = True
            continue
        item = (_PASTED if pasted else _MARKED).match(line[0])
        indented = line[0].startswith(("  ", "\t")) and not pasted
        if item and not (found and indented and not text.startswith("  ", start)):
            start = start if found else line.start()
            found.append((item, [(line.start() + item.end(), line.end())]))
        elif found and (indented or not after_blank) and not line[0].startswith((">", "---")):
            found[-1][1][0] = (found[-1][1][0][0], line.end())
        elif any_prose or _INTRODUCTION.search(line[0]):
            hint.append(line[0])
        else:
            return None
        after_blank = False
    if len(found) < 2:
        return None
    span = (start, found[-1][1][0][1])
    if len({(item["low"], item["high"]) for item, _ in found}) == 1:  # Markdown numbers these
        rows = [Row(number, number, spans) for number, (_, spans) in enumerate(found, 1)]
        return Layout(*span, "", _die_for(rows), rows)
    return _layout(span, "", found, "", " ".join(hint))


def _runs(numbers: list[int]) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    words = [str(low) if low == high else f"{low}-{high}" for low, high in runs[:8]]
    return ", ".join(words) + ("…" if len(runs) > 8 else "")


def faults(table: Layout) -> Iterator[tuple[Literal["gap", "overlap", "off the die"], str]]:
    """What keeps each result of the die from having just one entry."""
    possible = _possible(table.dice)
    rows = sorted(table.rows, reverse=True)
    gaps, overlaps, reach, second_reach = [], [], -1, -1
    for total in possible:
        while rows and rows[-1].low <= total:
            second_reach, reach = sorted((reach, second_reach, rows.pop().high))[1:]
        if reach < total:
            gaps.append(total)
        elif second_reach >= total:
            overlaps.append(total)
    if gaps:
        yield "gap", f"No entry covers {_runs(gaps)} on {table.dice}."
    if overlaps:
        yield "overlap", f"More than one entry covers {_runs(overlaps)}. The first is used."
    if off := sorted({r.low for r in table.rows if r.low > possible[-1] or r.high < possible[0]}):
        yield "off the die", f"{table.dice} cannot roll {_runs(off)}."
