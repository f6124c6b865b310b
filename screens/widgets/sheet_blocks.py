"""The parts of a sheet. Each is drawn in full, or more briefly where room is short."""

import re
from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region

from rules.base.reports import Row, Section
from rules.views.creatures import CharacterSheet, ItemEntry
from rules.views.sheets import charges_left, slot_label
from screens.widgets.canvas import Patch, Stop
from screens.widgets.meters import meter, slot_pips
from screens.widgets.sections import table
from screens.widgets.spans import (
    Line,
    Span,
    cells,
    clip,
    explained,
    fit,
    left,
    right,
    spread,
    width_of,
    wrap,
)

_MARGIN = Span(" ")  # for the cursor
_TIE = "\N{BRAILLE PATTERN BLANK}"


class Block:
    """What goes in one box, from the top down."""

    def __init__(self, title: str, width: int, note: Sequence[Span] = ()) -> None:
        self.title, self.note, self.width = title, note, width
        self.patches: list[Patch] = []
        self.height = self._x = 0

    @property
    def room(self) -> int:
        """For text, between the margins."""
        return self.width - 2

    def add_lines(self, lines: Sequence[Line], stop: Stop | None = None) -> None:
        """They have their margin already."""
        self.patches.append(Patch(Region(0, self.height, self.width, len(lines)), lines, stop))
        self.height, self._x = self.height + len(lines), 0

    def add_row(self, lines: Sequence[Line], stop: Stop | None = None) -> None:
        self.add_lines([[_MARGIN, *line] for line in lines], stop)

    def add_phrase(self, line: Line, stop: Stop, starts_line: bool = False) -> None:
        """After the last phrase, if it fits there."""
        width = min(self.width, width_of(line) + 2)
        if starts_line or not self._x or self._x + width > self.width:
            self.height, self._x = self.height + 1, 0
        line = [_MARGIN, *fit(line, width - 2)]
        self.patches.append(Patch(Region(self._x, self.height - 1, width, 1), [line], stop))
        self._x += width


def _stop(kind: str, at: int, row: Row, is_brief: bool = False) -> Stop:
    name, *rest = row.cells
    about = ", ".join(filter(None, rest))[:400]
    return Stop(f"{kind} {at}", row.edit, f"{name}: {about}" if is_brief and about else "")


def table_block(kind: str, section: Section, width: int) -> Block:
    block = Block(section.title, width)
    head, rows = table(section, block.room)
    if head:
        block.add_row(head)
    for at, (row, lines) in enumerate(zip(section.rows, rows, strict=True)):
        block.add_row(lines, _stop(kind, at, row))
    return block


def _wrapped_sum(parts: str, width: int) -> list[str]:
    """No number is parted from the word before it."""
    tied = re.sub(r" (?=[0-9])", _TIE, parts)
    return [line.replace(_TIE, " ") for line in wrap(tied, width)]


def numbers(s: CharacterSheet, section: Section, width: int, brevity: int) -> Block:
    """With their parts; then with those cut to a line; then the lesser ones run on."""
    block = Block("Numbers", width)
    changed = [Row((x.stat, str(x.value), x.working)) for x in s.scores if x.working]
    # XP and load have places of their own.
    facts = [row for row in s.facts if row.id != "xp" and not (brevity and row.id == "load")]
    rows = [*section.rows[: len(s.numbers)], *changed, *facts]
    listed = len(rows) - len(facts) * (brevity > 1)
    name, value = (max(cells(row.cells[n]) for row in rows[:listed]) for n in (0, 1))
    room = max(8, block.room - name - value - 3)
    for at, row in enumerate(rows):
        label, number, parts = row.cells
        stop = _stop("number", at, row, at >= listed or bool(brevity and cells(parts) > room))
        if at >= listed:
            block.add_phrase([Span(f"{label} ", "dim"), Span(number or parts, "bold")], stop)
            continue
        head = [
            Span(left(label, name + 1), row.tone),
            Span(right(number, value), f"{row.tone} bold"),
        ]
        first, *rest = (clip(parts, room),) if brevity else _wrapped_sum(parts, room)
        under = ([Span(" " * (name + value + 3) + part, "dim")] for part in rest)
        block.add_row([[*head, Span(f"  {first}", "dim")], *under], stop)
    return block


def usage_chain(item: ItemEntry) -> Line:
    """Each size from fresh to last: those that are used up, the one in use, and those to come."""
    now, line = item.usage_die or 0, []
    for die in item.chain:
        tone = "warn" if die == item.chain[-1] else "good"
        style = f"{tone} bold reverse" if die == now else "dim strike" if die > now else tone
        line += [Span("›", "faint"), Span(f"d{die}", style)]
    return line[1:]


def _item_facts(item: ItemEntry) -> str:
    return " ".join(filter(None, ("lit" * item.lit, item.place, charges_left(item), item.worth)))


def _item_lines(item: ItemEntry, room: int, is_brief: bool) -> list[Line]:
    name = Span(item.label, "good bold" if item.lit else "bold" * bool(item.place))
    state, chain = _item_facts(item), usage_chain(item)
    if width_of(chain) + min(12, cells(item.label)) >= room:
        chain = [Span(f"d{item.usage_die}", "good bold reverse")]
    end = [Span(state, "good" if item.lit else "note"), Span(" " * bool(state and chain)), *chain]
    if item.lasts and cells(item.label) + width_of(end) + len(item.lasts) + 2 <= room:
        end.insert(0, Span(item.lasts + " " * bool(width_of(end)), "dim"))
    lines = [spread([name], [Span(" "), *end], room)]
    if not is_brief and cells(item.label) + width_of(end) >= room:
        lines = [*([name._replace(text=t)] for t in wrap(item.label, room)), spread([], end, room)]
    told = (
        (item.misfit, "warn"),
        (item.notes, "dim"),
        (item.secret and f"secret: {item.secret}", "key"),
    )
    for text, style in told:
        lines += ([Span(f"  {part}", style)] for part in wrap(text, room - 2) if text)
    return lines


def gear(s: CharacterSheet, section: Section, width: int, brevity: int) -> Block:
    """A row each; then with plain things run on, under the rest."""
    load, most, tone = (
        s.burden.load,
        s.burden.easy or s.burden.limit,
        "warn" * bool(s.burden.excess),
    )
    note = [Span(f"{'encumbered' if tone else 'load'} {s.burden}", tone or "dim")]
    if most and width >= 44:
        note += [Span(" "), *meter(load / most, 10, tone or "note")]
    block, plain = Block("Gear", width, note), []
    pairs = enumerate(zip(s.items, section.rows, strict=True))
    for at, (item, row) in sorted(pairs, key=lambda p: (not p[1][0].place, not p[1][0].is_supply)):
        stop = _stop("item", at, row)
        if brevity and item.lasts:
            stop = stop._replace(about=f"{item.label}: {item.lasts}")
        if not brevity or item.usage_die or item.lit or item.misfit or item.notes or item.secret:
            block.add_row(_item_lines(item, block.room, bool(brevity)), stop)
        else:
            style = "bold" if item.place else "" if item.is_supply else "dim"
            facts = Span(f" {_item_facts(item)}".rstrip(), "note")
            plain.append(([Span(item.label, style), facts], stop))
    for line, stop in plain:
        block.add_phrase(line, stop)
    return block


def spells(s: CharacterSheet, section: Section, width: int, brevity: int) -> Block:
    """Under each level's slots: with their text; then a row each; then run on."""
    block, count = Block("Spells", width), len(s.slots)
    order = [(slot.spell_list, slot.level, at) for at, slot in enumerate(s.slots)]
    order += [(x.spell_list, x.level, at) for at, x in enumerate(s.spells, count)]
    headed = {(slot.spell_list, slot.level) for slot in s.slots}
    for spell_list, level, at in sorted(order):
        row = section.rows[at]
        if at < count:
            slot, stop = s.slots[at], _stop("slots", at, row)
            line = [Span(f"{slot_label(s, slot)} ", "note bold"), *slot_pips(slot.left, slot.most)]
            if not brevity and block.height:
                block.add_row([[]])
            block.add_phrase(line, stop, starts_line=brevity < 3)
            continue
        spell = s.spells[at - count]
        mark = {"at will": "∞", "memorised": "*", "": ""}[spell.readiness]
        name, stop = (
            [Span(spell.name, "good" * bool(mark)), Span(mark, "good")],
            _stop("spell", at, row),
        )
        if level and (spell_list, level) not in headed:  # it has no slots to stand under
            name.append(Span(f" ({s.spell_level_word} {level})", "dim"))
        if brevity:
            stop = stop._replace(about=f"{spell.name} ({row.cells[1]}): {spell.text}")
        if brevity > 1:
            block.add_phrase(name, stop)
            continue
        facts = ", ".join(filter(None, (spell.range, spell.lasts)))
        lines = [
            spread(name, [Span(clip(facts, block.room - width_of(name) - 1), "dim")], block.room)
        ]
        if not brevity:
            lines += ([Span(f"  {part}", "dim")] for part in wrap(spell.text, block.room - 2))
        block.add_row(lines, stop)
    return block


def features(s: CharacterSheet, section: Section, width: int, brevity: int) -> Block:
    """With their text; then run on. One with a limit shows whether it is ready."""
    block, waits = Block("Features", width), {each.name: each.back for each in s.abilities}
    for at, row in enumerate(section.rows):
        name, text = row.cells
        head = [Span(name, row.tone or "bold" * (not brevity))]
        if name in waits:
            head.append(Span(" ○", "dim") if waits[name] else Span(" ●", "good"))
        if brevity:
            head += [Span(f" {text}", "dim")] * bool(row.tone)  # what the next level brings
            block.add_phrase(head, _stop("feature", at, row, True))
        else:
            block.add_row(explained(head, text, block.room), _stop("feature", at, row))
    return block


def effects(s: CharacterSheet, section: Section, width: int, brevity: int) -> Block:
    block = Block("Effects", width)
    for at, row in enumerate(section.rows):
        head, stop = [Span(row.cells[0], "note")], _stop("effect", at, row, bool(brevity))
        if brevity:
            block.add_phrase(head, stop)
        else:
            block.add_row(explained(head, row.cells[1], block.room), stop)
    return block


@lru_cache(maxsize=6)
def _writing(label: str, text: str, room: int) -> list[Line]:
    indent = len("Background  ") if room >= 60 or not text else 0
    style = "key" if label == "Secret" else ""
    if not indent:
        first, *rest = wrap(f"{label} {text}", room, 2)
        head = [_MARGIN, Span(label, "dim"), Span(first[len(label) :], style)]
        return [head, *([Span(f"   {part}", style)] for part in rest)]
    first, *rest = wrap(text, room - indent)
    head = [_MARGIN, Span(left(label, indent), "dim"), Span(first, style)]
    return [head, *([Span(" " * (1 + indent) + part, style)] for part in rest)]


def story(s: CharacterSheet, section: Section, width: int, brevity: int) -> Block:
    """A row each; then with the empty ones run on; then cut to a line apiece."""
    block = Block("Story", width)
    for at, row in enumerate(section.rows):
        (label, text), stop = row.cells, _stop("story", at, row, brevity > 1)
        if brevity and not text:
            block.add_phrase([Span(label, "dim")], stop)
        elif brevity > 1:
            words = Span(" ".join(text.split()), "key" * (label == "Secret"))
            block.add_row([fit([Span(f"{label} ", "dim"), words], block.room)], stop)
        else:
            block.add_lines(_writing(label, text, block.room), stop)
    return block
