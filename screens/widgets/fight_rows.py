"""The rows of a fight: a character's needs against the chosen foe, and a foe's numbers."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.app import ComposeResult

from rules.base.reports import Odds
from rules.base.text import percent
from rules.engine.game import Matchup, Play
from rules.mechanics.creatures import order
from rules.model.party import hp_text
from rules.views.fight import FightRow, GroupRow, fight_row, foe_groups, group_row
from screens.widgets.meters import hp_cells
from screens.widgets.panels import LinePanel, Quiet
from screens.widgets.spans import (
    Line,
    Span,
    cells,
    clamp,
    clip,
    folded,
    left,
    right,
    row,
    styled,
    width_of,
    wrap,
)

_IMMUNITIES = {"none": "cannot harm", "one": "1 damage", "half": "half damage"}
_ALIGNED = 12  # a larger party's columns are sized by its first so many
LEAST_FOE_ROWS = 4
_MOST_HP = 10  # listed on a group's row


class Spot(NamedTuple):
    """A row: someone's, or a whole group's."""

    name: str  # a group's is its kind
    members: tuple[str, ...] = ()
    is_open: bool = False  # a group whose members have rows of their own
    in_group: bool = False  # such a member

    def stands_for(self, name: str) -> bool:
        return name in self.members and not self.is_open if self.members else name == self.name


def foe_spots(play: Play, room: int, opened: Mapping[str, bool]) -> list[Spot]:
    """Unless `opened` says otherwise, groups are open if every foe then has a row in `room`."""
    groups = foe_groups(play)
    all_fit = len(play.foe_names) + sum(len(names) > 1 for names in groups.values()) <= room
    spots = []
    for kind, names in groups.items():
        is_group, is_open = len(names) > 1, opened.get(kind, all_fit)
        if is_group:
            spots.append(Spot(kind, tuple(names), is_open))
        if is_open or not is_group:
            spots += [Spot(name, in_group=is_group) for name in names]
    return spots


def _need(verb: str, odds: Odds, width: int = 0) -> Line:
    """In `hits 2-16 75%`, the numbers to roll stand out."""
    chance = f" {percent(odds.chance)}" if odds.chance and not odds.automatic else ""
    spare = width - len(verb) - 1 - len(odds.window) - len(chance)
    gap = " " * (max(0, spare) + 2 * bool(width))
    return [Span(f"{verb} ", "dim"), Span(odds.window, "bold"), Span(chance + gap, "dim")]


def _needs(matchup: Matchup, widths: Sequence[int] = (0, 0)) -> tuple[Line, Line]:
    defends = "hit on" if matchup.foe_rolls else "defends"
    return _need("hits", matchup.hits, widths[0]), _need(defends, matchup.defence, widths[1])


def _warnings(entry: FightRow, matchup: Matchup) -> list[str]:
    notes = [_IMMUNITIES.get(matchup.immunity, "")]
    if entry.swings_made:
        allowed = f" of {matchup.swings}" * (entry.swings_made <= matchup.swings)
        notes.append(f"{entry.swings_made}{allowed} made")
    elif matchup.swings > 1:
        notes.append(f"{matchup.swings} attacks")
    edges = {"hit": matchup.hit_edge, "defend": matchup.defence_edge}
    if matchup.hit_edge == matchup.defence_edge != 0:
        notes.append("Advantage" if matchup.hit_edge > 0 else "Disadvantage")
    else:
        notes += [f"{'Adv' if n > 0 else 'Dis'}. to {what}" for what, n in edges.items() if n]
    return [note for note in notes if note]


def _title(spot: Spot) -> str:
    if spot.members:
        return f"{'▾' if spot.is_open else '▸'} {spot.name} ×{len(spot.members)}"
    return "  " * spot.in_group + spot.name


def _number(name: str, kind: str) -> str:
    return f"#{name.removeprefix(kind).strip() or 1}"


def _shortened(name: str, width: int) -> str:
    """A foe's number, or a group's size, is the part that must not be lost."""
    stem, _, number = name.rpartition(" ")
    if cells(name) > width and number.removeprefix("×").isdigit():
        name = f"{clip(stem, width - len(number) - 1)} {number}"
    return clip(name, width)


def _so_many(count: int, of: int, words: str) -> str:
    return "" if not count else words if count == of else f"{count} {words}"


def _secrets(*marks: str) -> list[Span]:
    return [Span(f"({', '.join(filter(None, marks))})", "key italic")] * any(marks)


def _lit_up(line: Line, tone: str) -> Line:
    """A solid band, which shows from across a table. Reversed, a bar of HP would read backwards."""
    return [
        Span(
            text.replace("▆", "■").replace("▁", "·"),
            f"{tone} reverse{' bold' * ('bold' in style)}",
            click,
        )
        for text, style, click in line
    ]


class _Drawing:
    """One moment of a fight, at one width. A row is worked out when it is first wanted."""

    def __init__(
        self,
        play: Play,
        foes: Sequence[Spot],
        cursor: Spot,
        target: str,
        against: str,
        width: int,
    ) -> None:
        self.play, self.against, self.width = play, against, width
        self.cursor, self.target = cursor, target
        self._rows: dict[str, FightRow] = {}
        side = play.active + play.followers
        foe_names = [cells(_title(spot)) for spot in foes]
        names = [*map(cells, side), *foe_names]
        self.name_width = min(max(12, width // 5), max(names, default=0))
        # A foe's row has no odds on it, which leaves room for a longer name.
        self.foe_name_width = max(self.name_width, min(width * 3 // 10, max([0, *foe_names])))
        sizes = [len(hp_text(play[name])) for name in side]
        sizes += [
            len(f"{len(spot.members)} up" if spot.members else hp_text(play[spot.name]))
            for spot in foes
        ]
        self.digits = max(sizes, default=0)
        ours = map(self.entry, side[:_ALIGNED])
        needs = [_needs(entry.matchup) for entry in ours if entry.matchup]
        self.widths = [max((width_of(pair[n]) for pair in needs), default=1) for n in (0, 1)]

    def entry(self, name: str) -> FightRow:
        if name not in self._rows:
            self._rows[name] = fight_row(self.play, name, self.against)
        return self._rows[name]

    def _details(self, entry: FightRow, in_group: bool) -> tuple[Line, list[Span]]:
        """The aligned part of a row, and the phrases that follow it, the most pressing first."""
        states = [Span(state.text, state.tone) for state in entry.states if state.kind != "light"]
        if entry.matchup:
            hits, defends = _needs(entry.matchup, self.widths)
            # Only being unable to act is more pressing than a warning.
            at = 1 if self.play.profile(entry.name).helpless else 0
            states[at:at] = [Span(note, "warn") for note in _warnings(entry, entry.matchup)]
            return [*hits, *defends], states
        marks = _secrets(entry.unseen, entry.alias and f"as {entry.alias}")
        if not entry.standing or not entry.numbers:
            return [], [*states, *marks]
        attacked = [Span("has acted", "warn")] * order.has_acted(self.play, entry.name)
        routine = [Span(part) for part in wrap(entry.routine, self.width // 2)]
        special = [Span(entry.special, "dim")] * bool(entry.special)
        if in_group:  # the group's row has it
            special = []
        phrases = [*marks, *attacked, *states[:1], *routine, *states[1:], *special]
        return [Span(f"{entry.numbers}  ", "dim")], phrases

    def _group_details(self, group: GroupRow, is_open: bool) -> tuple[Line, list[Span]]:
        up = len(group.hp)
        aligned = [Span(f"{group.numbers}  ", "dim")] * bool(up)
        routine = [Span(part) for part in wrap(group.routine, self.width // 2)] * bool(up)
        special = [Span(group.special, "dim")] * bool(group.special)
        if is_open:
            return aligned, [*routine, *special]
        marks = _secrets(
            _so_many(group.unseen, up, "unseen"),
            _so_many(group.hidden, up, "hidden"),
            *(_so_many(count, up, f"as {alias}") for alias, count in group.aliases.items()),
        )
        if group.whose_go:
            marks.insert(0, Span(f"{_number(group.whose_go, group.kind)}'s go", "key bold"))
        if self.target in self.play.creatures and self.play.foe(self.target).kind == group.kind:
            aimed = f"◆{_number(self.target, group.kind)} {hp_text(self.play[self.target])}"
            marks.append(Span(aimed, "bad"))
        if group.acted:
            marks.append(Span(_so_many(group.acted, up, "acted"), "warn"))
        states, fallen = list[Span](), list[Span]()
        for state, count in group.states:
            is_fall = state.kind == "fallen"
            text = _so_many(count, group.count if is_fall else up, state.text)
            (fallen if is_fall else states).append(Span(text, "dim" if is_fall else state.tone))
        hp = [Span(f"HP {' '.join(map(str, group.hp[:_MOST_HP]))}{' …' * (up > _MOST_HP)}")]
        return aligned, [*marks, *states, *routine, *hp * bool(up), *fallen, *special]

    def _start(self, spot: Spot, label: str, has_the_go: bool, is_up: bool) -> Line:
        """A row, as far as the end of its name."""
        hostile = bool(spot.members) or self.play.is_hostile(spot.name)
        marks = (
            (spot[:2] == self.cursor[:2], Span("▶", "accent")),
            (has_the_go, Span("»", "key")),
            (spot.stands_for(self.target), Span("◆", "bad")),
        )
        look = "bold" if has_the_go or not hostile else "foe"
        name_width = self.foe_name_width if hostile else self.name_width
        shown = _shortened(_title(spot), name_width)
        shown += " " * (cells(shown) < name_width)
        toggle = f"open_or_close({spot.name!r})" if spot.members else ""
        return [
            Span(left(label, 6 if self.width >= 70 else 0), "dim"),
            Span("┃" if hostile else " ", "bad"),
            next((mark for on, mark in marks if on), Span(" ")),
            Span(" "),
            Span(shown[:2], look if is_up else "dim", toggle),
            Span(shown[2:], look if is_up else "dim"),
            Span(" " * (name_width + 1 - cells(shown) + (self.width >= 100))),
        ]

    def lines(self, spot: Spot, label: str, spare: int = 0) -> list[Line]:
        """What does not fit on a row takes another, if there are `spare` ones and it matters."""
        bar = 12 if self.width >= 120 else 8 if self.width >= 100 else 0
        if spot.members:
            group = group_row(self.play, spot.members, self.against)
            has_the_go = bool(group.whose_go) and not spot.is_open
            start = self._start(spot, label, has_the_go, bool(group.hp))
            count = right(f"{len(group.hp)} up", self.digits + bar + bool(bar))
            start.append(Span(count, "bold" if group.hp else "dim"))
            aligned, phrases = self._group_details(group, spot.is_open)
            worth_it, click = self.against in spot.members, f"pick_group({spot.name!r})"
        else:
            entry = self.entry(spot.name)
            has_the_go = entry.has_the_go
            start = self._start(spot, label, has_the_go, entry.standing)
            start += hp_cells(entry.hp, entry.max_hp, bar, self.digits, entry.hostile)
            aligned, phrases = self._details(entry, spot.in_group)
            # A spell on the whole party is not worth a row apiece, nor is every goblin.
            pressing = any(span.style == "warn" for span in phrases[1:])
            worth_it = pressing if entry.matchup else spot.name == self.against
            click = f"pick({spot.name!r})"
        start.append(Span("  "))
        room, most = self.width - width_of([*start, *aligned]), 1 + min(spare, 2 * worth_it)
        first, *rest = folded(phrases, room, most, width_of(aligned))
        margin = [Span(" " * cells(start[0].text)), start[1], Span(" " * width_of(start[2:]))]
        rows = [[*start, *aligned, *first], *([*margin, *more] for more in rest)]
        is_foe, is_chosen = start[1].text != " ", spot[:2] == self.cursor[:2]
        rows = [row(r, self.width, is_chosen, click) for r in rows]
        if has_the_go:
            rows[0] = _lit_up(rows[0], "bad" if is_foe else "key")
        return [styled(r, "foes") for r in rows] if is_foe and not is_chosen else rows


Labelled = tuple[str, Sequence[Spot]]


class Band(LinePanel):
    """Those who go before the foes, the foes, or those who go after. Each scrolls by itself."""

    def __init__(self) -> None:
        super().__init__()
        self._spots: Sequence[Spot] = ()
        self._lines: list[Line] | None = None  # None for a band so long that it scrolls
        self._focus: object = None

    def show(self, drawing: _Drawing, groups: Sequence[Labelled], height: int, spare: int) -> int:
        """Gives the lines taken, which are more than `height` only if some are `spare`."""
        spots = [spot for _, group in groups for spot in group]
        self._drawing, self._label, self._spots = drawing, groups[0][0] if groups else "", spots
        self._drawn: dict[tuple[Spot, str], Line] = {}
        self._lines = None
        if height >= len(spots):
            self._lines = []
            for label, group in groups:
                for at, spot in enumerate(group):
                    lines = drawing.lines(spot, label * (at == 0), spare)
                    spare -= len(lines) - 1
                    self._lines += lines
            height = len(self._lines)
        self.display, self.styles.height = bool(height), height
        self.set_length(len(spots if self._lines is None else self._lines))
        aimed = (at for at, spot in enumerate(spots) if spot.stands_for(drawing.target))
        focus = spots.index(drawing.cursor) if drawing.cursor in spots else next(aimed, None)
        if (focus, len(spots), height) != self._focus:  # or leave it where the wheel put it
            self._focus = (focus, len(spots), height)
            first = self.scroll_offset.y if focus is None else focus
            opened = focus is not None and spots[focus].is_open
            self.keep_in_sight(
                [first, first + (len(spots[first].members) if opened else 0)], height
            )
        self.repaint_changes()
        return height

    def row_at(self, index: int) -> Line:
        if self._lines is not None:
            return self._lines[index]
        key = (self._spots[index], self._label * (index == self.scroll_offset.y))
        if key not in self._drawn:
            self._drawn[key] = self._drawing.lines(*key)[0]
        return self._drawn[key]


class FightOrder(Quiet):
    def __init__(self) -> None:
        super().__init__()
        self.bands = (Band(), Band(), Band())
        self._shown: object = None
        self._taken = 0

    def compose(self) -> ComposeResult:
        yield from self.bands

    def show(
        self, play: Play, foes: Sequence[Spot], cursor: Spot, target: str, against: str, most: int
    ) -> int:
        """Gives the lines taken, `most` at most. Foes scroll, and never push the party off."""
        width, moment = self.app.size.width - 4, (play.game, play.fight, [*play.creatures.values()])
        if (shown := (moment, foes, cursor, target, against, most, width)) == self._shown:
            return self._taken
        before, after = ([*map(Spot, band)] for band in order.bands(play))
        room = most - 2
        ours = min(len(before) + len(after), max(2, room - min(LEAST_FOE_ROWS, len(foes))))
        first = min(len(before), max(ours - len(after), ours // 2))
        heights = (first, clamp(room - ours, 0, len(foes)), ours - first)
        labels = ("Before", "Foes", "After") if before and after else ("Party", "Foes", "Party")
        drawing = _Drawing(play, foes, cursor, target, against, width)
        spare = room - sum(heights)
        groups: list[Labelled] = list(zip(labels, (before, foes, after), strict=True))
        shares = [[group] for group in groups]
        if sum(heights) == len(before) + len(foes) + len(after):
            # Nothing scrolls, and in one panel a row can gain a line with no new layout.
            shares, heights = [groups, [], []], (sum(heights), 0, 0)
        for band, share, height in zip(self.bands, shares, heights, strict=True):
            spare -= band.show(drawing, share, height, spare) - height
        self._shown, self._taken = shown, most - spare
        return self._taken
