"""Drawing the rules' titled tables."""

from collections.abc import Sequence
from itertools import zip_longest

from rules.base.reports import Row, Section
from screens.widgets.spans import Line, Span, cells, left, prose, wrap


def _widths(section: Section, width: int) -> list[int]:
    table = [section.header, *(r.cells for r in section.rows)]
    columns = zip_longest(*table, fillvalue="")
    widths = [
        max(cells(line) for cell in column for line in cell[:400].split("\n")) for column in columns
    ]
    room = width - 2 * (sum(map(bool, widths)) - 1)
    # The widest column gives way first.
    while sum(widths) > room and max(widths) > 4:
        widest = max(reversed(range(len(widths))), key=widths.__getitem__)
        widths[widest] -= max(1, (sum(widths) - room) // (2 * len(widths)))
    return widths


def _row_lines(cells_: Sequence[str], widths: Sequence[int], styles: Sequence[str]) -> list[Line]:
    columns = [(wrap(c, w), w, s) for c, w, s in zip(cells_, widths, styles, strict=False) if w]
    return [
        [
            Span(("  " if x else "") + left(texts[y] if y < len(texts) else "", w), s)
            for x, (texts, w, s) in enumerate(columns)
        ]
        for y in range(max((len(texts) for texts, _, _ in columns), default=1))
    ]


def _stacked(section: Section, width: int) -> bool:
    """Long text reads better under its label than squeezed beside it."""
    if not section.named:
        return False
    label = max(cells(r.cells[0]) for r in section.rows)
    return (
        label > 8
        and width - label < 44
        and any(cells(r.cells[1]) > 1.6 * (width - label) for r in section.rows)
    )


def _stacked_row(source: Row, width: int) -> list[Line]:
    name, words = source.cells
    if cells(name) + 2 + cells(words) <= width and "\n" not in words:
        return [[Span(name, source.tone), Span(f"  {words}", "dim")]]
    under = ([Span("  "), *line] for line in prose(words, width - 2, "dim"))
    return [*prose(name, width, source.tone), *under]


def _is_bar(cell: str) -> bool:
    return cell.startswith(tuple("█▏▎▍▌▋▊▉")) and " " not in cell


def table(section: Section, width: int) -> tuple[list[Line], list[list[Line]]]:
    """What comes before the rows, and then each row's lines."""
    head = prose(section.text, width)
    if not section.rows:
        return head, []
    if head:
        head.append([])
    if _stacked(section, width):
        return head, [_stacked_row(r, width) for r in section.rows]
    widths = _widths(section, width)
    if section.header:
        head += _row_lines(section.header, widths, ["dim"] * len(widths))
    labelled = not section.header and len(widths) in (2, 3) and bool(widths[0])

    def styles(r: Row) -> list[str]:
        if _is_bar(r.cells[-1]):
            return [""] * (len(widths) - 1) + [r.tone or "accent"]
        plain = ["", "bold", "dim"] if len(widths) == 3 else ["dim", ""]
        plain = ["", "dim"] if section.named else plain
        return [r.tone or s for s in plain] if labelled else [r.tone] * len(widths)

    return head, [_row_lines(r.cells, widths, styles(r)) for r in section.rows]


def document(sections: Sequence[Section], width: int) -> list[Line]:
    lines: list[Line] = []
    for section in sections:
        head, rows = table(section, width)
        if lines:
            lines.append([])
        lines += prose(section.title, width, "accent bold") + head
        lines += [line for each in rows for line in each]
    return lines
