"""The lines of a lone character's sheet. Each entry's spans carry its id, as their click."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from rules.base.text import percent
from rules.mechanics.characters.casting import pips as pip_text
from rules.views.lone import Entry, LoneSheet, SpellLevel
from rules.views.lone_moves import Move
from screens.keymap import Keymap
from screens.widgets.large_type import large
from screens.widgets.meters import hp_bar, hp_cells
from screens.widgets.spans import Line, Span, cells, clip, fit, spread, styled, width_of

HOME = "hp"  # where the cursor rests
_EDGES = {1: " Adv", -1: " Dis", 0: ""}
_LONGEST_NAME = 26
T = TypeVar("T")
_Rows = Callable[[Sequence[T], int], list[Line]]


def click_on(id: str, part: str = "use") -> str:
    return f"pick_entry({id!r}, {part!r})"


def _remembered(draw: _Rows[T]) -> _Rows[T]:
    """A layout tries several widths, and most keys change neither spells nor supplies."""
    known: dict[int, tuple[Sequence[T], list[Line]]] = {}

    def rows(entries: Sequence[T], width: int) -> list[Line]:
        if width not in known or known[width][0] != entries:
            known[width] = (entries, draw(entries, width))
        return known[width][1]

    return rows


def flowed(phrases: Iterable[Line], width: int, gap: str = "  ", indent: int = 0) -> list[Line]:
    """Whole phrases, as many to a line as fit."""
    lines: list[Line] = []
    used = 0
    for phrase in phrases:
        size = width_of(phrase)
        if lines and used + len(gap) + size <= width:
            lines[-1] += [Span(gap, "faint"), *phrase]
            used += len(gap) + size
        else:
            lines.append([Span(" " * indent), *phrase] if lines else list(phrase))
            used = width_of(lines[-1])
    return lines


def _pips(entry: Entry) -> Line:
    """A full one spends, and an empty one restores. A bare count has a plus instead."""
    if entry.pips is None:
        return [Span("+", "faint", click_on(entry.id, "restore"))] if entry.restore else []
    text = pip_text(*entry.pips)
    full = text.rstrip("○")
    return [
        Span(full, "accent", click_on(entry.id, "spend")),
        Span(text[len(full) :], "dim", click_on(entry.id, "restore")),
    ]


def _spaced(entry: Entry, *parts: Line) -> Line:
    line = [span for part in parts if width_of(part) for span in (Span(" "), *part)]
    return styled(line[1:], click=click_on(entry.id))


def _name(entry: Entry, most: int = _LONGEST_NAME) -> Line:
    return [Span(clip(entry.name, most), "dim" if entry.is_spent else entry.tone)]


def _value(entry: Entry) -> Line:
    return [Span(entry.value, "dim" if entry.is_spent else f"{entry.tone} bold")]


def phrase(entry: Entry) -> Line:
    return _spaced(entry, _name(entry, 54), _value(entry), _pips(entry))


def supply_phrase(entry: Entry) -> Line:
    burning = [Span(entry.note * bool(entry.tone), entry.tone)]
    return _spaced(entry, phrase(entry), burning)


def ability_phrase(entry: Entry, key: str) -> Line:
    pips = _pips(entry) if entry.pips else []
    return _spaced(entry, [Span(key, "key bold")], _name(entry), pips, _value(entry))


def _number(entry: Entry) -> Line:
    value = [Span(entry.value, f"{entry.tone} bold"), Span(entry.note, "dim")]
    return _spaced(entry, [Span(entry.name, "dim")], value)


@_remembered
def supply_rows(entries: Sequence[Entry], width: int) -> list[Line]:
    """What is left of each at the right, and before that how long it should last, if it fits."""
    most_pips = max((width_of(_pips(entry)) for entry in entries), default=0)
    rows = []
    for entry in entries:
        state = _spaced(entry, _value(entry), fit(_pips(entry), most_pips))
        room = width - 1 - width_of(state)
        if entry.note and (entry.tone or cells(entry.name) + cells(entry.note) + 2 < room):
            state = [Span(f"{entry.note}  ", entry.tone or "dim"), *state]
        name = _name(entry, width - 1 - width_of(state))
        rows.append(styled(spread(name, state, width), click=click_on(entry.id)))
    return rows


def _spell(entry: Entry) -> Line:
    return styled([*_name(entry), Span(entry.value, entry.tone)], click=click_on(entry.id))


def _slots(level: SpellLevel) -> Line:
    return _spaced(level.slots, [Span(level.slots.name, "note bold")], _pips(level.slots))


@_remembered
def spell_rows(levels: Sequence[SpellLevel], width: int) -> list[Line]:
    """Each level starts a row."""
    margin = 1 + max((width_of(_slots(level)) for level in levels), default=0)
    return [
        [*fit([] if at else _slots(level), margin), *line]
        for level in levels
        for at, line in enumerate(flowed(map(_spell, level.spells), width - margin, " · ") or [[]])
    ]


@_remembered
def spells_run_on(levels: Sequence[SpellLevel], width: int) -> list[Line]:
    """For more than a row a level would have room for."""
    phrases = []
    for level in levels:
        first, *rest = [*map(_spell, level.spells)] or [[]]
        phrases += [[*_slots(level), Span(" " * bool(first)), *first], *rest]
    return flowed(phrases, width, " · ")


def slots_apart(levels: Sequence[SpellLevel], width: int) -> tuple[list[Line], list[Line]]:
    """The slots, and then the spells, for when those will have to scroll."""
    names = [
        line
        for level in levels
        for line in flowed(
            [[Span(level.slots.name, "note bold")], *map(_spell, level.spells)], width, " · ", 2
        )
        if level.spells
    ]
    return flowed(map(_slots, levels), width), names


def _move(move: Move, key: str, chances: bool) -> Line:
    odds, tone = move.odds, "dim" if move.hindrance else ""
    line = [Span(f"{key} " * bool(key), "key bold"), Span(clip(move.offer.label, 22), tone)]
    if odds:
        line += [Span(f" {odds.window}", "bold"), Span(_EDGES[move.edge], "note")]
        if chances and odds.chance and not odds.automatic:
            line.append(Span(f" {percent(odds.chance)}", "dim"))
    if detail := move.hindrance or move.detail:
        line.append(Span(f" {detail}", "dim"))
    return styled(line, click=click_on(f"move {move.id}"))


def fight_lines(lone: LoneSheet, keymap: Keymap, width: int) -> list[Line]:
    """The number called, and what each roll needs against it."""
    foe = lone.foe
    called = [Span(foe.name), Span(f" {clip(foe.value, 24)}", "bad bold")]
    head = _spaced(foe, [Span(keymap.shown("call"), "key bold")], called)
    moves = [move for move in lone.moves if move.id != "quick"]
    full, short = (
        flowed([head, *(_move(m, keymap.shown(m.id), chances) for m in moves)], width, "   ")
        for chances in (True, False)
    )
    return short if len(short) < len(full) else full


def figure_lines(lone: LoneSheet, width: int) -> list[Line]:
    """HP, AC, the stats and the other numbers, in as few lines as they go into."""
    s = lone.sheet
    stats, ways = [*map(_number, lone.stats)], []
    for bar in (20, 14, 8):
        hp = styled([Span("HP ", "dim"), *hp_cells(s.hp, s.max_hp, bar, 0)], click=click_on(HOME))
        first = [hp, *map(_number, (lone.ac, *lone.numbers))]
        ways += [flowed(first, width, gap) + flowed(stats, width, gap) for gap in ("   ", "  ")]
    return min([*ways, flowed([*first, *stats], width)], key=len)


def figure_tiles(lone: LoneSheet, width: int) -> list[Line]:
    """The same, where there is room for large figures."""
    s, entries = lone.sheet, (lone.ac, *lone.stats)
    each = min(13, (width - 30) // len(entries))
    first = width - each * len(entries)
    bar = hp_bar(s.hp, s.max_hp, first - 4 * len(str(s.hp)) - 8)
    digits = large(str(s.hp), bar[0].style)
    tile = [[Span("HP", "dim")], digits[0], [*digits[1], Span(" "), *bar], digits[2]]
    tile[3].append(Span(f" of {s.max_hp}", "dim"))
    lines = [fit(styled(line, click=click_on(HOME)), first) for line in tile]
    for entry in entries:
        label = [Span(entry.name, "dim"), Span(f" {entry.note}", "bold")]
        tile = [label, *large(entry.value, "key" if entry is lone.ac else entry.tone)]
        for line, part in zip(lines, tile, strict=True):
            line += fit(styled(fit(part, max(7, width_of(part))), click=click_on(entry.id)), each)
    return lines + flowed(map(_number, lone.numbers), width, "   ")
